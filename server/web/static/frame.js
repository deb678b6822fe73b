// The frame: theme, language, sign-in, removal, the search key, and completion in word boxes.

import { $, $$, attempt, isShortcut, on, renew, request, showSignedIn, signedIn, t, toast } from "./common.js";
import { addCompletion } from "./completion.js";

$$("[data-complete]").forEach(addCompletion);

on("click", "#theme", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  document.cookie = `vazheh-theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

// A live form changes the address after the page was rendered.
on("click", "#language", (link) => {
  const address = new URL(location);
  address.searchParams.set("ui", link.lang);
  link.href = address;
});

// Signing in without leaving the page keeps what was typed or chosen on it.
on("submit", "#sign-in form", (form, event) => {
  event.preventDefault();
  attempt(form, async () => {
    const { ok } = await fetch(`/?${new URLSearchParams(new FormData(form))}`);
    $(".problem", form).hidden = ok;
    if (!ok) return;
    form.reset();
    $("#sign-in").hidePopover();
    showSignedIn(true);
  });
});

on("click", "[data-delete]", (button) => {
  if (!signedIn() || !confirm(button.dataset.confirm)) return;
  attempt(button, async () => {
    toast(t("Removing…"), 600);
    await request(button.dataset.delete, { method: "DELETE" });
    await renew();
    toast(t("Removed."));
  });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") $(".menu[open]")?.removeAttribute("open");
  if (event.key !== "/" || !isShortcut(event)) return;
  event.preventDefault();
  const box = $(".searchbox input");
  if (!box) return location.assign("/");
  box.focus();
  box.select();
});
