// The rows of the strategy editor: preferences that can be added, reordered and removed.

import { fill, html, set } from "../kit/dom.js";

/** @typedef {[string, string, string]} Condition */
/** @typedef {{kind: string, words: string, conditions: Condition[]}} Row */
/** @typedef {{signs: string[], offers: string[], mostConditions: number}} Choices */

const KINDS = { prefer: "Prefer", never: "Never", note: "Note" };

/** @param {string} label @param {string} value @param {(value: string) => void} keep @param {import("../kit/dom.js").Attributes} more */
function textField(label, value, keep, more) {
  const input = html("input", { type: "text", "aria-label": label, value, autocomplete: "off", autocapitalize: "none", spellcheck: "false", ...more });
  input.oninput = () => keep(input.value);
  return input;
}

/** @param {string} label @param {[string, string][]} options @param {string} value @param {(value: string) => void} keep */
function choice(label, options, value, keep) {
  const select = html("select", { "aria-label": label }, ...options.map(([key, text]) => html("option", { value: key, selected: key === value }, text)));
  select.onchange = () => keep(select.value);
  return select;
}

/** @param {string} text @param {string} label @param {() => void} press */
function button(text, label, press, possible = true) {
  // Not `disabled`, which would drop the focus when a row reaches an end.
  const element = html("button", { type: "button", "aria-label": label, title: label, "aria-disabled": !possible && "true" }, text);
  element.onclick = () => possible && press();
  return element;
}

export class Rows {
  /** @param {HTMLElement} list @param {HTMLElement} adder @param {Choices} choices @param {() => void} changed */
  constructor(list, adder, choices, changed) {
    this.list = list;
    this.adder = adder;
    this.choices = choices;
    this.changed = changed;
    /** @type {Row[]} */
    this.rows = [];
    adder.onclick = () => this.#change(`Move of line ${this.rows.push({ kind: "prefer", words: "", conditions: [] })}`);
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.rows = rows;
    fill(this.list, ...rows.map((row, place) => this.#row(row, place)));
  }

  /** Returns the element for what is said of a line, if that has a row. @param {number} line */
  told(line) {
    return this.list.children[line - 1]?.querySelector(".told");
  }

  /** Draws the rows again, and puts the focus on the control with this label. @param {string} label */
  #change(label) {
    this.show(this.rows);
    const control = this.list.querySelector(`[aria-label="${label}"]`);
    (control instanceof HTMLElement ? control : this.adder).focus();
    this.changed();
  }

  /** @param {Row} row @param {number} place */
  #row(row, place) {
    const line = place + 1, note = row.kind === "note";
    const shift = (/** @type {number} */ by, /** @type {string} */ way) => {
      this.rows.splice(place + by, 0, ...this.rows.splice(place, 1));
      this.#change(`Move line ${line + by} ${way}`);
    };
    const kind = choice(`Kind of line ${line}`, Object.entries(KINDS), row.kind, (value) => {
      row.kind = value;
      this.#change(`Kind of line ${line}`);
    });
    const words = textField(`${note ? "Words" : "Move"} of line ${line}`, row.words, (value) => (row.words = value), {
      list: !note && "moves", placeholder: !note && "Pick or type a move", "aria-describedby": `told-${line}`,
    });
    const addCondition = () => this.#change(`Subject of condition ${row.conditions.push(["", "<", ""])} of line ${line}`);
    const remove = () => {
      this.rows.splice(place, 1);
      this.#change(`Remove line ${Math.min(line, this.rows.length)}`);
    };
    const tools = html("span", { class: "tools" },
      !note && button("+ if", `Add a condition to line ${line}`, addCondition, row.conditions.length < this.choices.mostConditions),
      button("↑", `Move line ${line} up`, () => shift(-1, "up"), place > 0),
      button("↓", `Move line ${line} down`, () => shift(1, "down"), line < this.rows.length),
      button("✕", `Remove line ${line}`, remove));
    return html("li", { class: "panel" },
      html("div", { class: "line" }, html("span", { class: "lead-word" }, line), kind, words, tools),
      ...(note ? [] : row.conditions.map((_, at) => this.#condition(row, at, line))),
      html("div", { class: "told", id: `told-${line}` }));
  }

  /** @param {Row} row @param {number} at @param {number} line */
  #condition(row, at, line) {
    const condition = row.conditions[at], which = `condition ${at + 1} of line ${line}`, { signs, offers } = this.choices;
    const left = textField(`Subject of ${which}`, condition[0], (value) => (condition[0] = value), { list: "subjects", placeholder: "A number, or a move" });
    const right = textField(`Amount of ${which}`, condition[2], (value) => (condition[2] = value), { list: "numbers", class: "right", placeholder: "5" });
    const keep = (/** @type {string} */ value) => set(right, { hidden: offers.includes((condition[1] = value)) });
    keep(condition[1]);
    const remove = () => {
      row.conditions.splice(at, 1);
      this.#change(`Add a condition to line ${line}`);
    };
    return html("div", { class: "line condition" },
      html("span", { class: "lead-word" }, at ? "and" : "if"), left,
      choice(`Test of ${which}`, [...signs, ...offers].map((each) => [each, each]), condition[1], keep), right,
      html("span", { class: "tools" }, button("✕", `Remove ${which}`, remove)));
  }
}
