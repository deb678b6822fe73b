// A glossary's page: save a pair.

import { api, attempt, json, on, renew, signedIn } from "./common.js";

on("submit", "#pair", (form, event) => {
  event.preventDefault();
  if (!signedIn()) return;
  attempt(form, async () => {
    const pair = Object.fromEntries(new FormData(form));
    await api(form.dataset.address, json({ ...pair, forbidden: pair.forbidden || null }));
    await renew();
    form.reset();
    form.elements.en.focus();
  });
});
