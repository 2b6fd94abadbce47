// The form for a version: marks what changed, checks it as it is typed, and previews a row's card.

import { fill, html, set } from "../kit/dom.js";
import { ask, counted, described, reason } from "./server.js";
import { SheetEditor } from "./sheet.js";

/** @typedef {import("./server.js").Problem} Problem */

const PAUSE_MS = 350;
const POLL_MS = 200;

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));
let unsaved = "unsaved" in form.dataset;
let timer = 0;
// Counts changes, so that a late answer to an older state is dropped.
let turn = 0;
/** @type {SheetEditor | undefined} */
let active;
let activeRow = -1;

const settings = [...form.querySelectorAll(".setting")].map((element) => watch(/** @type {HTMLElement} */ (element)));
const sheets = [...form.querySelectorAll("[data-sheet]")].map(
  (section) => new SheetEditor(/** @type {HTMLElement} */ (section), form, (editor, changed) => {
    if (!changed && editor === active && editor.grid.row === activeRow) return;
    [active, activeRow] = [editor, editor.grid.row];
    unsaved ||= changed;
    checkSoon();
  }),
);

/** @param {HTMLElement} element */
function watch(element) {
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input, select, textarea"));
  const undo = set(/** @type {HTMLButtonElement} */ (element.querySelector("button")), { hidden: false });
  const before = element.dataset.before ?? "";
  const mark = () => element.classList.toggle("changed", (input.type === "checkbox" ? String(input.checked) : input.value.trim()) !== before);
  input.oninput = () => {
    mark();
    unsaved = true;
    checkSoon();
  };
  undo.onclick = () => {
    if (input.type === "checkbox") input.checked = before === "true";
    else input.value = before;
    input.dispatchEvent(new Event("input"));
    input.focus();
  };
  mark();
  const errors = element.querySelector(".errorlist") ?? html("ul", { class: "errorlist" });
  input.closest(".field")?.after(errors);
  return { element, input, errors };
}

function checkSoon() {
  clearTimeout(timer);
  const mine = ++turn;
  if (active) set(active.preview, { "aria-busy": "true" });
  timer = setTimeout(() => check(mine).catch((error) => mine === turn && say(reason(error), true)), PAUSE_MS);
}

/** @param {string} text @param {boolean} bad */
function say(text, bad) {
  fill(set(verdict, { class: bad && "bad" }), text);
}

/** @param {number} mine */
async function check(mine) {
  const body = new FormData(form);
  const [editor, place] = [active, active?.gridded ? active.sheet.place(active.grid.row) : -1];
  for (const sheet of sheets) body.delete(sheet.file.name);
  if (editor && place >= 0) {
    body.set("sheet", editor.name);
    body.set("place", String(place));
  }
  /** @type {{problems: Problem[], preview?: string}} */
  const { problems, preview } = await ask(form.dataset.check ?? "", body);
  if (mine !== turn) return;
  report(problems);
  if (!editor) return;
  if (!preview) return showPreview(editor, "", [problems.length ? "Mend the problems to see the card." : "This row is left out."]);
  while (mine === turn) {
    const { pending, image, warnings } = await ask(preview);
    if (!pending && mine === turn) return showPreview(editor, image, image || warnings.length ? warnings : ["No piece shows this row."]);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {SheetEditor} editor @param {string} image @param {string[]} words */
function showPreview(editor, image, words) {
  const alt = `Preview of ${editor.sheet.keys()[editor.grid.row]}`;
  const notes = words.map((text) => html("div", { class: image ? "notice warning" : "gap" }, text));
  fill(set(editor.preview, { "aria-busy": false }), Boolean(image) && html("img", { src: image, alt }), ...notes);
}

/** @param {Problem[]} problems */
function report(problems) {
  for (const { input, errors } of settings) {
    const own = problems.filter((problem) => `set-${problem.setting}` === input.name);
    set(input, { "aria-invalid": own.length > 0 && "true" });
    fill(errors, ...own.map((problem) => html("li", {}, problem.message)));
  }
  for (const sheet of sheets) sheet.show(problems.filter((problem) => problem.sheet === sheet.name));
  if (problems.length) {
    const [first] = problems;
    const place = first.setting || first.sheet;
    return say(`${counted(problems.length, "problem")}${place ? `, first in ${place}` : ""}. ${described(first)}`, true);
  }
  const changed = settings.filter(({ element }) => element.classList.contains("changed")).length;
  const rows = sheets.reduce((sum, { sheet }) => sum + sheet.changes(), 0);
  say(changed + rows ? `${counted(changed, "setting")} and ${counted(rows, "row")} changed.` : "Nothing is changed yet.", false);
}

form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
if (unsaved) checkSoon();
