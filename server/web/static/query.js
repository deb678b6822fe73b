// The SPARQL editor: highlighting, the line of an error, and downloads.

import { $, attempt, download, el, on, request } from "./common.js";
import { live } from "./live.js";

const TOKEN = new RegExp(
  [
    String.raw`(?<iri><[^\s<>"{}]*>)`,
    String.raw`(?<comment>#.*)`,
    String.raw`(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"(?:@[\w-]+)?|'(?:\\.|[^'\\\n])*'(?:@[\w-]+)?)`,
    String.raw`(?<variable>[?$][\p{L}\d_]+)`,
    String.raw`(?<name>[\w-]*:[\p{L}\d_%-]*)`,
    String.raw`(?<keyword>[A-Za-z_]\w*)`,
    String.raw`(?<plain>[^])`,
  ].join("|"),
  "gu",
);
const EXTENSIONS = { turtle: "ttl", ntriples: "nt", rdfxml: "rdf" };
const [area, copy] = [$(".editor textarea"), $(".editor pre")];

function highlight() {
  const lines = [el("span", { class: "line" })];
  for (const { groups, 0: text } of area.value.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    text.split("\n").forEach((piece, place) => {
      if (place) lines.push(el("span", { class: "line" }));
      lines.at(-1).append(kind === "plain" ? piece : el("span", { class: kind }, piece));
    });
  }
  copy.replaceChildren(...lines);
}

function showError() {
  highlight();
  const { line, column } = $("#result .problem")?.dataset ?? {};
  if (!line) return;
  copy.children[line - 1]?.classList.add("wrong");
  const before = area.value.split("\n").slice(0, line - 1);
  const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
  area.focus();
  area.setSelectionRange(offset, offset);
}

$(".editor").classList.add("lit");
area.addEventListener("input", highlight);
area.addEventListener("restored", highlight);
live(showError);

on("submit", "[data-download]", (form, event) => {
  event.preventDefault();
  const format = event.submitter.value;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  attempt(event.submitter, async () => {
    const reply = await request("/sparql", { method: "POST", body });
    download(await reply.blob(), `results.${EXTENSIONS[format] ?? format}`);
  });
});
