// A text whose words can be chosen by pointer or arrow keys. It is one stop for the Tab key.

import { el, percent } from "./common.js";

/** The API counts code points, and JavaScript counts UTF-16 units. */
export const slice = (letters, start, end) => letters.slice(start, end).join("");

/** Fill `container` with `text`. Gives the elements of each token; a verb whose parts are apart has several. */
export function layOut(container, text, tokens, onChosen) {
  const letters = [...text];
  const spans = tokens.flatMap((token) =>
    (token.parts.length ? token.parts : [[token.start, token.end]]).map(([start, end]) => ({ token, start, end })),
  );
  const elements = new Map(tokens.map((token) => [token, []]));
  const [words, content] = [[], new DocumentFragment()];
  let done = 0;
  for (const { token, start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start < done) continue;
    const word = el("span", { class: "word", role: "button", tabindex: words.length ? -1 : 0 }, slice(letters, start, end));
    word.token = token;
    content.append(slice(letters, done, start), word);
    words.push(word);
    elements.get(token).push(word);
    done = end;
  }
  content.append(slice(letters, done));
  container.replaceChildren(content);

  container.addEventListener("focusin", ({ target }) => {
    container.closest(".desk").classList.add("in-use");
    setStop(target);
    onChosen(target.token);
  });
  container.addEventListener("keydown", (event) => {
    const forward = getComputedStyle(container).direction === "rtl" ? -1 : 1;
    const at = words.indexOf(event.target);
    const next = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: words.length - 1 }[event.key];
    if (event.altKey || event.metaKey) return;
    if (next !== undefined) words[next]?.focus();
    else if (event.key === "Enter" || event.key === " ") document.querySelector("#panel button")?.focus();
    else return;
    event.preventDefault();
  });
  return elements;
}

function setStop(word) {
  word.parentElement.querySelector('[tabindex="0"]').tabIndex = -1;
  word.tabIndex = 0;
}

export function markCurrent(words) {
  document.querySelectorAll(".word[aria-current]").forEach((word) => word.removeAttribute("aria-current"));
  words.forEach((word) => word.setAttribute("aria-current", "true"));
  if (words.length) setStop(words[0]);
}

/** A bar filled to `share`, from 0 to 1, with its figure. */
export function bar(share, figure = percent(share)) {
  const filled = el("span");
  filled.style.width = `${Math.max(0, Math.min(1, share)) * 100}%`;
  return el("span", { class: "share" }, el("span", { class: "bar" }, filled), el("bdi", {}, figure));
}

/** A sentence with one stretch of it marked, cut at a word to about `context` characters on each side. */
export function marked(text, start, end, context = Infinity) {
  if (start == null) return [text];
  const letters = [...text];
  let [before, after] = [slice(letters, 0, start), slice(letters, end)];
  if (before.length > context) before = before.slice(-context).replace(/^\S*/, "…");
  if (after.length > context) after = after.slice(0, context).replace(/\S*$/, "…");
  return [before, el("mark", {}, slice(letters, start, end)), after];
}

export const wordHeading = (lemma, lang, kind) =>
  el("h2", {}, el("a", { class: "headword", lang, href: `/?q=${encodeURIComponent(lemma)}` }, lemma), el("small", {}, kind));
