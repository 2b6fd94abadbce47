// The form for a version: checks it as it is typed, previews a row's card and the table, and saves it.

import { fill, html, set } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { CardDesign, DESIGN_PAUSE_MS } from "./card-design.js";
import { cardText, cardTextLabel, changedCardTexts, onCardText } from "./card-texts.js";
import { Draft, announceDraft, pointToDraft } from "./draft.js";
import { adding } from "./files.js";
import { SignedOut, ask, described, reason } from "./server.js";
import { Setting } from "./setting.js";
import { SheetEditor } from "./sheet.js";

/** @typedef {import("./server.js").Problem} Problem */

// Short, since a row's card is to follow a key within half a second.
const PAUSE_MS = 20;
// Dealing and drawing the table would slow the next card, so while rows are typed it waits for a longer pause.
const TABLE_PAUSE_MS = 250;
const TABLE_AFTER_ROW_MS = 2000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));
const draft = new Draft(form);
const restored = !("unsaved" in form.dataset) && draft.restore();
let unsaved = restored || "unsaved" in form.dataset;
let saving = false;
let timer = 0;
// Counts changes, so that a late answer to an older state is dropped.
let turn = 0;
/** @type {SheetEditor | undefined} */
let active;
let activeRow = -1;
/** @type {import("./table.js").TablePreview | undefined} */
let table;
let tableIsStale = false;
// One check runs at a time, so that quick typing in a large deck does not pile them up.
let checking = Promise.resolve();

const settings = [...form.querySelectorAll(".setting")].map((element) => new Setting(/** @type {HTMLElement} */ (element), edited));
const sheets = [...form.querySelectorAll("[data-sheet]")].map(
  (section) => new SheetEditor(/** @type {HTMLElement} */ (section), form, settings, (editor, changed) => {
    if (!changed && editor === active && editor.grid.row === activeRow) return;
    [active, activeRow] = [editor, editor.grid.row];
    if (!changed) return checkSoon();
    offerChoices(editor);
    edited();
  }),
);

const designBox = document.getElementById("designer");
const design = designBox && new CardDesign(designBox, () => new FormData(form), false);

/** @param {SheetEditor} editor */
function offerChoices(editor) {
  if (editor.gridded) for (const setting of settings) setting.offer(editor.name, editor.sheet);
}

function edited() {
  unsaved = tableIsStale = true;
  checkSoon();
  design?.follow();
}

function designed() {
  unsaved = tableIsStale = true;
  checkSoon(DESIGN_PAUSE_MS);
  foldPlainSettings();
}

/** Templates take the place of the settings for the plain face. */
function foldPlainSettings() {
  for (const group of form.querySelectorAll("details[data-plain]")) set(group, { open: !cardText("templates") });
}

function checkSoon(pause = PAUSE_MS) {
  if (saving) return;
  const mine = dropChecks();
  if (active) set(active.preview, { "aria-busy": "true" });
  timer = setTimeout(async () => {
    await checking;
    if (mine !== turn) return;
    await check(mine).catch((error) => mine === turn && fail("", error));
    const wait = document.activeElement?.closest(".grid") ? TABLE_AFTER_ROW_MS : TABLE_PAUSE_MS;
    if (mine === turn && tableIsStale) timer = setTimeout(refreshTable, wait);
  }, pause);
}

function refreshTable() {
  tableIsStale = false;
  table?.refresh();
}

function dropChecks() {
  clearTimeout(timer);
  return ++turn;
}

function keepDraft() {
  if (unsaved) draft.keepOrWarn(form.querySelector(".save-bar"));
}

/** @param {boolean} bad @param {...(string | Node | false)} words */
function say(bad, ...words) {
  fill(set(verdict, { class: bad && "bad" }), ...words);
}

/** @param {string} lead @param {unknown} error */
function fail(lead, error) {
  const signIn = html("a", { href: form.dataset.signIn, target: "_blank" }, "Sign in again in another tab");
  say(true, `${lead}${reason(error)} `, error instanceof SignedOut && signIn);
}

/** @param {number} mine */
async function check(mine) {
  const body = new FormData(form);
  const editor = active?.gridded && active.grid.chosen ? active : undefined;
  const place = editor?.sheet.place(editor.grid.row) ?? -1;
  if (active && !editor) active.showPreview("", [`Choose a row to see its ${active.noun}.`]);
  if (editor && place >= 0) {
    body.set("sheet", editor.name);
    body.set("place", String(place));
  }
  for (const sheet of sheets) sheet.refreshOffer();
  const asking = ask(form.dataset.check ?? "", body);
  checking = asking.catch(() => {});
  keepDraft();
  /** @type {{problems: Problem[], preview?: string}} */
  const { problems, preview } = await asking;
  if (mine !== turn) return;
  report(problems, "");
  editor?.showCard(preview, problems.length > 0, () => mine === turn).catch((error) => mine === turn && fail("", error));
}

/** @param {Problem[]} problems @param {string} lead */
function report(problems, lead) {
  for (const setting of settings) setting.show(problems.filter((problem) => setting.owns(problem)));
  for (const sheet of sheets) sheet.show(problems.filter((problem) => problem.sheet === sheet.name));
  if (problems.length) {
    const [first] = problems;
    const place = settings.find((setting) => setting.owns(first))?.label ?? cardTextLabel(first.text) ?? first.sheet;
    return say(true, `${lead}${counted(problems.length, "problem")}${place ? `, first in ${place}` : ""}. ${described(first)}`);
  }
  const changed = settings.filter((setting) => setting.isChanged());
  const texts = [...changed.filter(({ isText }) => isText).map(({ label }) => label), ...changedCardTexts()].map((label) => `${label}, `);
  const values = changed.filter(({ isText }) => !isText).length;
  const rows = sheets.reduce((sum, { sheet }) => sum + sheet.changes(), 0);
  say(false, texts.length + values + rows ? `${texts.join("")}${counted(values, "setting")} and ${counted(rows, "row")} changed.` : "Nothing is changed yet.");
}

/** Sends the form without leaving the page. Returns the new version's address, if it was saved. */
async function save() {
  const strays = () => sheets.reduce((sum, { pictures }) => sum + pictures.strays, 0);
  const known = strays();
  await Promise.all([adding.done, ...sheets.map(({ pictures }) => pictures.done)]);
  const behind = await design?.settle();
  keepDraft();
  if (behind) return say(true, `Not saved yet. ${behind}`);
  if (strays() > known) return say(true, "Not saved yet. A picture is on no row. Put it on one, or save again without it.");
  const undecided = sheets.find(({ offer }) => offer.name)?.offer;
  if (undecided) {
    undecided.element.scrollIntoView({ block: "center" });
    return say(true, `Not saved yet. First use or discard ${undecided.name}.`);
  }
  /** @type {{problems: Problem[], saved?: string}} */
  const { problems, saved } = await ask(location.pathname, new FormData(form));
  if (saved) return saved;
  report(problems, "Not saved. ");
  form.querySelector("[aria-invalid]")?.scrollIntoView({ block: "center" });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (saving) return;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // The form is locked, since anything typed during the save would be lost.
  saving = form.inert = true;
  dropChecks();
  say(false, "Saving.");
  const saved = await save().catch((error) => fail("Not saved. ", error));
  if (saved) {
    forget();
    return location.replace(saved);
  }
  saving = form.inert = false;
  focused?.focus({ preventScroll: true });
});

function forget() {
  unsaved = false;
  draft.drop();
}

for (const field of form.querySelectorAll("[name=name], [name=note]")) field.addEventListener("input", edited);
onCardText((name) => (name === "templates" ? designed() : edited()));
foldPlainSettings();
// A phone may end a hidden tab with no further event.
document.addEventListener("visibilitychange", keepDraft);
addEventListener("pagehide", keepDraft);
// Closing the tab would end the draft.
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("focus", () => verdict.querySelector("a") && checkSoon());
sheets.forEach(offerChoices);
if (restored) form.before(announceDraft(form, forget));
form.before(...draft.others().map(pointToDraft));
if (unsaved) checkSoon();

const tableBox = document.getElementById("table");
// Only a game with a layout needs the felt's code, and the form does not wait for it.
if (tableBox) {
  import("./table.js").then(({ TablePreview }) => {
    table = new TablePreview(tableBox, form);
    table.refresh();
  });
}
