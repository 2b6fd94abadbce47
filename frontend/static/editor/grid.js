// A sheet as a grid of cells, a page of rows at a time.

import { fill, html, set } from "../kit/dom.js";
import { holdsFocus, isShortcut } from "../kit/input.js";
import { MAX_ROWS } from "./rows.js";

/** @typedef {{name: string, help: string, choices: string[], numeric: boolean}} Column */

const PAGE = 100;
// A spreadsheet's first row holds the column names, and errors count as it does.
export const FIRST_ROW = 2;

export class Grid {
  /**
   * @param {string} name
   * @param {import("./rows.js").Rows} sheet
   * @param {Column[]} columns
   * @param {{changed(): void, chosen(): void, pasted(text: string): void}} on
   */
  constructor(name, sheet, columns, on) {
    this.name = name;
    this.sheet = sheet;
    /** @type {Map<string, Column>} */
    this.columns = new Map();
    /** @type {Map<string, {heading: string, isNote: boolean}>} */
    this.headings = new Map();
    this.lists = html("div", { hidden: true });
    this.setColumns(columns);
    this.on = on;
    // Until a row is chosen, `row` only says which page is shown.
    this.chosen = false;
    this.row = 0;
    this.column = 0;
    this.first = 0;
    this.typing = false;
    /** @type {import("./server.js").Problem[]} */
    this.problems = [];
    /** @type {(HTMLInputElement | HTMLButtonElement)[][]} */
    this.inputs = [];
    this.table = html("table", { "aria-label": `Rows of ${name}` });
    this.undo = this.button("Undo", () => sheet.undo(), false);
    this.pager = html("select", { "aria-label": `Page of ${name}` });
    this.pager.onchange = () => {
      [this.row, this.chosen] = [Number(this.pager.value), false];
      this.draw();
    };
    /** Inserts a row after the chosen one, or else at the end, and goes to its name. @param {string[]} row */
    const add = (row) => {
      if (sheet.rows.length >= MAX_ROWS) return;
      this.row = this.chosen ? this.row + 1 : sheet.rows.length;
      this.column = Math.max(0, sheet.columns.indexOf("name"));
      this.chosen = true;
      sheet.rows.splice(this.row, 0, row);
    };
    this.rowTools = [
      this.button("Copy the row", () => add([...sheet.rows[this.row]])),
      this.button("Remove the row", () => sheet.rows.splice(this.row, 1, ...(sheet.rows.length > 1 ? [] : [sheet.blank()]))),
    ];
    this.tools = html("div", { class: "actions" }, this.button("Add a row", () => add(sheet.blank())), ...this.rowTools, this.undo);
    this.help = html("p", { class: "help" }, "Type in a cell, or paste cells from a spreadsheet. Changed cells are bold.");
    this.element = html("div", {}, this.pager, html("div", { class: "grid" }, this.table), this.tools, this.help, this.lists);
    this.draw();
  }

  /** @param {Column[]} columns */
  setColumns(columns) {
    this.columns = new Map(columns.map((column) => [column.name, column]));
    const lists = columns.map((column) =>
      html("datalist", { id: `${this.name}-${column.name}-choices` }, ...column.choices.map((value) => html("option", { value }))),
    );
    fill(this.lists, ...lists);
  }

  /** Shows the designer's own headings, in their order. No cell changes. @param {import("./headings.js").Heading[]} headings */
  setHeadings(headings) {
    // eslint-disable-next-line no-restricted-properties -- A column's role, not an element's.
    const used = headings.filter(({ key }) => key).map(({ key, heading, role }) => ({ key, heading, isNote: role === "note" }));
    if (JSON.stringify(used) === JSON.stringify([...this.headings.values()])) return;
    const [name, focused] = [this.sheet.columns[this.column], this.table.contains(document.activeElement)];
    this.headings = new Map(used.map((each) => [each.key, each]));
    this.sheet.reorder([...this.headings.keys()]);
    this.column = this.chosen ? this.sheet.columns.indexOf(name) : 0;
    this.draw();
    if (focused && this.chosen) this.go(this.row, this.column);
  }

  /** Returns what a column is called in a sentence: its heading, if that is another word than its key. @param {string} name */
  called(name) {
    const heading = this.headings.get(name)?.heading ?? name;
    return heading.toLowerCase() === name ? name : heading;
  }

  /** @param {string} name */
  isPrivate(name) {
    return Boolean(this.headings.get(name)?.isNote);
  }

  /** @param {string} name */
  head(name) {
    const mark = this.isPrivate(name) && html("span", { class: "private", title: "No player sees this column." }, "private");
    return html("th", { scope: "col", class: this.columns.get(name)?.numeric && "number" }, this.headings.get(name)?.heading ?? name, mark && " ", mark);
  }

  /** Builds the controls that add a column of the designer's own. An empty one is dropped on saving. */
  offerOwnColumns() {
    const title = html("input", { type: "text", "aria-label": `A new column of ${this.name}`, placeholder: "Column name", maxlength: 40 });
    const add = this.button("Add the column", () => {
      const name = title.value.trim().toLowerCase().replace(/[\s-]+/g, "_");
      if (name) this.sheet.load([[...this.sheet.columns, name], ...this.sheet.rows]);
      this.column = Math.max(0, this.sheet.columns.indexOf(name));
      title.value = "";
    });
    title.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      add.click();
    };
    this.tools.append(title, add);
  }

  /** @param {string} label @param {() => unknown} act */
  button(label, act, undoable = true) {
    const button = html("button", { type: "button" }, label);
    button.onclick = () => {
      if (undoable) this.sheet.remember();
      act();
      this.redraw();
      if (this.chosen) this.go(this.row, this.column);
    };
    return button;
  }

  chosenRow() {
    return this.chosen ? this.sheet.rows[this.row] : undefined;
  }

  /** Call it after any change other than typing in one cell. */
  redraw() {
    this.problems = [];
    this.draw();
    this.on.changed();
  }

  draw() {
    const { rows, columns } = this.sheet;
    this.row = Math.min(this.row, rows.length - 1);
    this.column = Math.min(this.column, columns.length - 1);
    this.first = this.row - (this.row % PAGE);
    const starts = Array.from({ length: Math.ceil(rows.length / PAGE) }, (_, page) => page * PAGE);
    const options = starts.map((start) =>
      html("option", { value: start, selected: start === this.first }, `Rows ${start + FIRST_ROW} to ${Math.min(start + PAGE, rows.length) + FIRST_ROW - 1}`),
    );
    fill(set(this.pager, { hidden: starts.length < 2 }), ...options);
    const shown = rows.slice(this.first, this.first + PAGE);
    const widths = columns.map((name, x) => Math.min(name === "art" ? 12 : 30, Math.max(name.length, ...shown.map((row) => row[x].length))));
    this.inputs = shown.map((_, down) => columns.map((_, x) => this.input(this.first + down, x, widths[x])));
    const heads = columns.map((name) => this.head(name));
    const lines = this.inputs.map((inputs, down) =>
      html("tr", {}, html("th", { scope: "row" }, this.first + down + FIRST_ROW), ...inputs.map((input) => html("td", {}, input))),
    );
    fill(this.table, html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "row"), ...heads)), html("tbody", {}, ...lines));
    this.mark();
  }

  /** @param {number} y @param {number} x @param {number} width @returns {HTMLInputElement | HTMLButtonElement} */
  input(y, x, width) {
    const name = this.sheet.columns[x];
    const column = this.columns.get(name);
    const input = html("input", {
      type: "text",
      value: this.sheet.rows[y][x],
      size: 1,
      class: this.isPrivate(name) ? "private" : column?.numeric && "number",
      list: Boolean(column?.choices.length) && `${this.name}-${name}-choices`,
      "aria-label": `${this.called(name)}, row ${y + FIRST_ROW}`,
      autocomplete: "off",
      spellcheck: "false",
    });
    input.style.setProperty("--width", `${Math.max(width, 4) + (column?.choices.length ? 5 : 2)}ch`);
    input.onfocus = () => this.enter(y, x);
    // As in a spreadsheet: after one click, typing replaces the cell. A second click places the caret.
    let entering = false;
    input.onpointerdown = () => void (entering = !holdsFocus(input));
    input.onclick = () => void (entering && input.selectionStart === input.selectionEnd && input.select());
    input.oninput = () => this.write(y, x, input.value);
    input.onkeydown = (event) => this.key(event, input);
    input.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\t\n]/.test(text)) return;
      event.preventDefault();
      this.on.pasted(text);
    };
    return input;
  }

  /** Chooses the cell that has got the focus. @param {number} y @param {number} x */
  enter(y, x) {
    [this.row, this.column, this.typing, this.chosen] = [y, x, false, true];
    const name = this.sheet.columns[x];
    const column = this.columns.get(name);
    const choices = column?.choices.length ? ` From: ${column.choices.join(", ")}.` : "";
    const help = this.isPrivate(name) ? "A private note, which no player sees." : column?.help;
    if (help || choices) fill(this.help, html("strong", {}, `${this.called(name)}: `), help, choices);
    else fill(this.help, "Type in a cell, or paste cells from a spreadsheet. Changed cells are bold.");
    this.mark();
    this.on.chosen();
  }

  /** @param {number} y @param {number} x @param {string} value */
  write(y, x, value) {
    if (!this.typing) this.sheet.remember();
    this.typing = true;
    this.sheet.rows[y][x] = value;
    this.mark();
    this.on.changed();
  }

  /** @param {KeyboardEvent} event @param {HTMLInputElement} input */
  key(event, input) {
    if (event.isComposing || isShortcut(event)) return;
    const { selectionStart: from, selectionEnd: to, value } = input;
    /** @type {Record<string, [number, number] | false>} */
    const steps = {
      Enter: [event.shiftKey ? -1 : 1, 0],
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: !event.shiftKey && from === 0 && (to === 0 || to === value.length) && [0, -1],
      ArrowRight: !event.shiftKey && to === value.length && (from === to || from === 0) && [0, 1],
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    this.go(this.row + step[0], this.column + step[1]);
  }

  /** @param {number} y @param {number} x */
  go(y, x) {
    if (!this.sheet.rows[y] || this.sheet.columns[x] === undefined) return;
    this.row = y;
    if (y < this.first || y >= this.first + PAGE) this.draw();
    const input = this.inputs[y - this.first][x];
    input.focus();
    if (input instanceof HTMLInputElement) input.select();
  }

  mark() {
    const keys = this.sheet.keys();
    const bad = new Set(this.problems.map(({ row, column }) => `${row - FIRST_ROW} ${column || "name"}`));
    this.undo.disabled = !this.sheet.history.length;
    for (const tool of this.rowTools) tool.disabled = !this.chosen;
    this.inputs.forEach((inputs, down) => {
      const y = this.first + down;
      inputs[0].closest("tr")?.classList.toggle("current", this.chosen && y === this.row);
      inputs.forEach((input, x) => {
        const was = this.sheet.was(keys[y], x);
        input.classList.toggle("changed", input.value !== was);
        set(input, {
          title: input.value !== was && `Was ${was || "empty"}`,
          "aria-invalid": bad.has(`${y} ${this.sheet.columns[x]}`) && "true",
          // Tab leaves the grid after one row; the arrows reach the others.
          tabindex: y === this.row ? 0 : -1,
        });
      });
    });
  }
}
