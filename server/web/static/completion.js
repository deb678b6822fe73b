// A word box as an ARIA combobox, filled from /api/complete.

import { api, el, fill, langOf, t } from "./common.js";

export function addCompletion(input, index) {
  const id = `completions-${index}`;
  const list = el("ul", { id, class: "card completions", role: "listbox", "aria-label": t("Suggestions") });
  input.form.append(list);
  let words = [];
  let active = -1;

  function show(completions) {
    words = completions.map((item) => item.lemma);
    list.replaceChildren(
      ...completions.map(({ lemma, lang, equivalent }, place) =>
        el(
          "li",
          { id: `${id}-${place}`, role: "option", lang, onclick: () => choose(place) },
          lemma,
          el("span", { class: "muted", lang: langOf(equivalent) }, equivalent),
        ),
      ),
    );
    list.hidden = !words.length;
    input.ariaExpanded = !list.hidden;
    highlight(-1);
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight, form } = input;
    const share = (pixels) => `${(pixels / form.offsetWidth) * 100}%`;
    Object.assign(list.style, { left: share(offsetLeft), width: share(offsetWidth), top: `${offsetTop + offsetHeight + 6}px` });
  }

  function highlight(place) {
    active = place;
    [...list.children].forEach((item, other) => (item.ariaSelected = other === place));
    if (place < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${id}-${place}`);
  }

  function choose(place) {
    input.value = words[place];
    show([]);
    if (input.dataset.complete === "submit") input.form.requestSubmit();
  }

  async function oninput() {
    const typed = input.value;
    // Without completions the box still works, so a failure is not worth a message.
    const reply = await api(`/api/complete?q=${encodeURIComponent(typed.slice(0, 100).toWellFormed())}`).catch(() => null);
    if (input.value === typed && document.activeElement === input) show(reply?.completions ?? []);
  }

  function onkeydown(event) {
    if (list.hidden) return;
    const step = { ArrowDown: 1, ArrowUp: words.length }[event.key];
    if (step) highlight(((active + 1 + step) % (words.length + 1)) - 1);
    else if (event.key === "Enter" && active >= 0) choose(active);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  }

  list.addEventListener("mousedown", (event) => event.preventDefault());
  const role = { role: "combobox", "aria-autocomplete": "list", "aria-controls": id };
  fill(input, { ...role, oninput, onkeydown, onblur: () => show([]) }, []);
  show([]);
}
