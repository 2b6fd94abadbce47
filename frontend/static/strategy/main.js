// The strategy editor's page. It saves without leaving, so that no refusal loses what was typed.

import { ask, described, formData, reason } from "../editor/server.js";
import { fill, html } from "../kit/dom.js";
import { Rows } from "./rows.js";

/** @typedef {import("../editor/server.js").Problem} Problem */

const MOST_SAID = 3;
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const start = JSON.parse(field("start").textContent ?? "");
const rows = new Rows(field("rows"), field("add"), start, () => fill(field("said")));
const asText = () => !field("as-text").hidden;
const typed = () => /** @type {Record<string, string>} */ (
  asText() ? { text: field("text").value } : { rows: JSON.stringify({ rows: rows.rows, otherwise: field("otherwise").value }) });
const snapshot = () => JSON.stringify([field("name").value, typed()]);

/** The stored text that a save may replace, and the editor's content when it last matched what is stored. */
let seen = start.seen, saved = "", last = Promise.resolve();

/** @param {{rows: import("./rows.js").Row[], otherwise: string}} content */
function showRows(content) {
  rows.show(content.rows);
  const select = /** @type {HTMLSelectElement} */ (document.getElementById("otherwise"));
  if (![...select.options].some((each) => each.value === content.otherwise)) select.append(html("option", {}, content.otherwise));
  select.value = content.otherwise;
}

/** @param {string} text @param {string} tone */
const say = (text, tone) => field("said").append(html("p", { class: `notice ${tone}` }, text));

/** @param {Problem[]} problems @param {string} tone */
function point(problems, tone) {
  // Rows show each at its line, so a few are enough above the buttons.
  const said = asText() ? problems : problems.slice(0, MOST_SAID), more = problems.length - said.length;
  for (const problem of said) say(described(problem), tone);
  if (more) say(`${more} more ${more === 1 ? "is shown at its line" : "are shown at their lines"}.`, tone);
  for (const { line, message } of asText() ? [] : problems) rows.told(line)?.append(html("p", { class: `notice ${tone}` }, message));
}

/** Returns the server's answer, or null after showing why there is none. @param {string} action */
async function send(action) {
  const sent = snapshot();
  const answer = await ask(form.action, formData({ action, name: field("name").value, seen, ...typed() }));
  seen = answer.seen ?? seen;
  // An answer about an older list would point at the wrong lines, or replace what was typed since.
  if (action !== "save" && sent !== snapshot()) return null;
  point(answer.problems, "error");
  return answer.problems.length ? null : answer;
}

async function tryIt() {
  const answer = await send("try");
  if (!answer) return;
  for (const { line, uses } of asText() ? [] : answer.lines) {
    if (uses) rows.told(line)?.append(html("p", { class: "quiet" }, `Uses: ${uses.toLocaleString("en")}`));
  }
  const games = `${answer.games} sample game${answer.games === 1 ? "" : "s"}`;
  say(answer.remarks.length ? `In ${games} against itself, some lines did nothing:` : `Every line was used in ${games} against itself.`, "");
  point(answer.remarks, "warning");
}

async function save() {
  const content = typed(), answer = await send("save");
  if (!answer) return;
  field("name").value = answer.name;
  saved = JSON.stringify([answer.name, content]);
  history.replaceState(null, "", answer.url);
  field("tournament").hidden = false;
  say(`Saved. Among bots, its name is strategy:${answer.name}.`, "success");
  await tryIt();
}

async function switchView() {
  const toText = !asText(), clean = saved === snapshot();
  const answer = !toText && !field("text").value.trim() ? { rows: [], otherwise: "random" } : await send(toText ? "text" : "rows");
  if (!answer) return;
  if (toText) field("text").value = answer.text;
  else showRows(answer);
  field("as-text").hidden = !toText;
  field("as-rows").hidden = toText;
  field("switch").textContent = toText ? "Edit as rows" : "Edit as text";
  if (clean) saved = snapshot();
}

/** Makes a handler that waits for the work before it, so that no press is lost. @param {() => Promise<void>} work */
const inTurn = (work) => (/** @type {Event} */ event) => {
  event.preventDefault();
  last = last.then(() => {
    for (const each of form.querySelectorAll("#said, .told")) fill(each);
    return work().catch((error) => say(reason(error), "error"));
  });
};

async function offerNames() {
  const names = await ask(form.action, formData({ action: "names" }));
  if (names.problems.length) throw new Error(names.problems[0].message);
  const offer = (/** @type {string} */ id, /** @type {string[]} */ values) => fill(field(id), ...values.map((value) => html("option", { value })));
  const counts = names.moves.map((/** @type {string} */ move) => `times ${move}`);
  offer("moves", names.moves);
  offer("numbers", names.numbers);
  offer("subjects", ["times", ...names.numbers, ...names.moves, ...counts]);
  field("columns").textContent = names.columns.length ? `: ${names.columns.join(", ")}` : "";
}

showRows(start);
saved = snapshot();
form.onsubmit = inTurn(save);
field("try").onclick = inTurn(tryIt);
field("switch").onclick = inTurn(switchView);
addEventListener("beforeunload", (event) => saved !== snapshot() && event.preventDefault());
offerNames().catch((error) => say(`This game's moves cannot be listed now, but you can type them. ${reason(error)}`, "warning"));
