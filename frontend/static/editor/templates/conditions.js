// Builds a `when` from selects. The server reads conditions, and this writes them.

import { html } from "../../kit/dom.js";
import { button } from "../news.js";
import { fixed, group, newId, offer, onTyping, rebuilt, refill, tool } from "./controls.js";

/** @import { Control, Options, Value } from "./controls.js" */
/** @import { Design } from "./design.js" */
/** @import { Test } from "./types.js" */
/** @typedef {{joint: string, column: string, asks: string, value: string}} Line `asks` is the sign, after any "not ". */

/** @type {Options} */
const ASKS = [["", "is filled"], ["not ", "is empty"], ["=", "is"], ["!=", "is not"], ["has", "contains"], ["not has", "does not contain"], [">", "is over"], [">=", "is at least"], ["<", "is under"], ["<=", "is at most"]];
/** @type {Options} */
const JOINTS = [["and", "and"], ["or", "or"]];

/** @param {string} word */
export function quotedWord(word) {
  if (/^[\p{L}\p{N}_+.|-]+$/u.test(word) && !/^(and|or|not?|is|has)$/i.test(word)) return word;
  return `"${word.replace(/["“”„]/g, "")}"`;
}

/** @param {Line} line */
const signOf = ({ asks }) => asks.replace("not ", "");

/** @param {Line} line */
const isWhole = (line) => !signOf(line) || (/[<>]/.test(line.asks) ? /^[+-]?\d+([.,]\d+)?%?$/ : /./).test(line.value.trim());

/** A line that still lacks its value only asks whether the cell is filled. @param {Line[]} lines */
function written(lines) {
  return lines.map((line, at) => {
    const test = isWhole(line) ? [line.asks.startsWith("not ") && (signOf(line) ? "not" : "no"), quotedWord(line.column), signOf(line), signOf(line) && quotedWord(line.value.trim())] : [quotedWord(line.column)];
    return [at > 0 && line.joint, ...test].filter(Boolean).join(" ");
  }).join(" ");
}

/** @param {Design} design @param {Test[][]} groups @returns {Line[]} */
const linesOf = (design, groups) => groups.flatMap((tests) => tests.map(([columns, sign, value, negated], at) => {
  const column = columns.join("|");
  return { joint: at ? "and" : "or", column: design.column(column)?.key ?? column, asks: `${negated ? "not " : ""}${sign}`, value };
}));

/** A look asks about several columns at once, as in "might|hp". @param {Design} design @param {string} present @returns {Options} */
function testable(design, present) {
  const keys = [...design.deck.columns.map(({ key }) => key), ...(present.includes("|") ? [present] : [])];
  return keys.map((key) => [key, key.split("|").map((each) => design.column(each)?.heading ?? each).join(" or ")]);
}

/** @param {Design} design @param {Line} line @param {boolean} first @param {() => void} changed @param {() => void} removed @returns {Control} */
function lineControl(design, line, first, changed, removed) {
  const [joint, column, asks] = ["And or or", "Column to test", "Test"].map((label) => html("select", { "aria-label": label }));
  const cells = html("datalist", { id: newId() });
  const value = html("input", { type: "text", list: cells.id, "aria-label": "Value to test for", dir: "auto" });
  const take = () => {
    Object.assign(line, { joint: joint.value, column: column.value, asks: asks.value, value: value.value });
    changed();
  };
  joint.onchange = column.onchange = asks.onchange = take;
  onTyping(value, take);
  joint.hidden = first;
  return {
    element: html("div", { class: "test" }, joint, column, asks, value, cells, tool("×", "Remove this test", removed)),
    draw() {
      offer(joint, JOINTS, line.joint);
      offer(column, testable(design, line.column), line.column);
      offer(asks, ASKS, line.asks);
      refill(value, line.value);
      value.hidden = !signOf(line);
      if (cells.dataset.of === `${design.deck.token} ${line.column}`) return;
      cells.dataset.of = `${design.deck.token} ${line.column}`;
      cells.replaceChildren(...(new Map(design.deck.values).get(line.column) ?? []).map((each) => html("option", { value: each })));
    },
  };
}

/** @param {Design} design @param {string} always What no condition means. @param {Value<string>} value @returns {Control} */
export function condition(design, always, { get, put }) {
  /** @type {Line[]} */
  let lines = [];
  // The text that the lines stand for, and how often they were read from another.
  let [known, readings] = ["", 0];
  const changed = () => put((known = written(lines)));
  const add = () => {
    const column = design.deck.columns.find(({ use }) => use === "label") ?? design.deck.columns[0];
    if (column) lines.push({ joint: "and", column: column.key, asks: "", value: "" });
    changed();
  };
  const list = rebuilt(() => [readings, lines.length], () => group(
    html("div", { class: "tests" }, !lines.length && html("p", { class: "help" }, always)),
    ...lines.map((line, at) => lineControl(design, line, at === 0, changed, () => (lines.splice(at, 1), changed()))),
    fixed(button("Add a test", add)),
  ));
  return {
    element: list.element,
    draw() {
      const groups = get() ? design.conditions.get(get()) : [];
      if (get() !== known && groups) [lines, known, readings] = [linesOf(design, groups), get(), readings + 1];
      list.draw();
    },
  };
}
