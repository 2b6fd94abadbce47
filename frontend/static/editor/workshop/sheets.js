// A pane for each sheet that the draft's rules declare. What was typed outlasts a sheet or a column that goes or is renamed.

import { fill, html, set } from "../../kit/dom.js";
import { listed } from "../../kit/words.js";
import { fromCsv, toCsv } from "../cells.js";
import { SheetEditor } from "../sheet.js";
import { CodeGrid } from "./code-grid.js";
import { DeclaredRows } from "./declared-rows.js";
import { part, renamed, start } from "./start.js";

/** @typedef {import("./start.js").SheetShape} Shape */
/** @typedef {(sheet: SheetPane, changed: boolean) => void} Touched */

/** @param {Shape} shape */
const namesOf = (shape) => shape.columns.map(({ name }) => name);

/** Builds what the other games' page has from the server. @param {Shape} shape @param {HTMLFormElement} form */
function sectionFor(shape, form) {
  const { name, columns } = shape;
  const { content } = /** @type {HTMLTemplateElement} */ (part("sheet-pane"));
  const section = /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
  const find = (/** @type {string} */ selector) => /** @type {Element} */ (section.querySelector(selector));
  const before = start.before[`rows-${name}`];
  fill(find("script"), JSON.stringify({ columns, before: before ? fromCsv(before) : [namesOf(shape)] }));
  fill(find("textarea"), toCsv([namesOf(shape)]));
  fill(set(find("label"), { for: `file-${name}` }), `Upload ${name}`);
  set(find("input"), { id: `file-${name}` });
  return set(section, { id: `sheet-${name}`, "data-sheet": name, "data-read": form.dataset.readSheet?.replace("SHEET", name) });
}

export class SheetPane extends SheetEditor {
  /** @param {Shape} shape @param {string} csv @param {HTMLFormElement} form @param {Touched} touched @param {() => string} rules The text that declares it. */
  constructor(shape, csv, form, touched, rules) {
    const section = sectionFor(shape, form);
    /** @param {SheetEditor} _ @param {boolean} changed */
    const told = (_, changed) => {
      if (changed) this.showShelved();
      touched(this, changed);
    };
    super(section, form, [], told, { Rows: DeclaredRows, Grid: CodeGrid });
    this.section = section;
    this.shape = shape;
    this.rules = rules;
    this.rows = /** @type {DeclaredRows} */ (this.sheet);
    this.cells = /** @type {CodeGrid} */ (this.grid);
    this.shelf = html("div", { class: "shelved", role: "status" });
    this.bench.before(this.shelf);
    this.grid.undo.before(this.grid.button("Remove all rows", () => this.rows.load([namesOf(this.shape)])));
    this.rows.declare(shape.columns);
    if (csv) this.rows.load(fromCsv(csv));
    this.cells.draw();
    this.showShelved();
  }

  /** An uploaded file is read for the draft's own columns. */
  typed() {
    return { rows: toCsv(this.rows.sent()), "text-rules": this.rules() };
  }

  /** @param {Shape} shape */
  reshape(shape) {
    if (JSON.stringify(shape) === JSON.stringify(this.shape)) return;
    const pairs = renamed(this.shape.columns, shape.columns, (old, now) => old.holds === now.holds);
    this.shape = shape;
    this.cells.reshape(shape.columns, () => {
      this.rows.declare(shape.columns);
      for (const [old, now] of pairs) if (this.rows.isEmpty(now)) this.rows.move(old, now);
    });
    this.showShelved();
  }

  showShelved() {
    const empty = this.shape.columns.filter(({ name, holds }) => holds && this.rows.isEmpty(name));
    fill(this.shelf, ...this.rows.shelved.map((old) => {
      const options = empty.map(({ name }) => html("option", { value: name }, name));
      const target = html("select", { "aria-label": `Move the cells of ${old} to` }, html("option", { value: "" }, "Move them to…"), ...options);
      target.onchange = () => {
        this.rows.move(old, target.value);
        this.cells.redraw();
      };
      const words = `The rules no longer declare the column ${old}. Its cells are kept until you save.`;
      return html("p", { class: "notice warning" }, words, empty.length > 0 && target);
    }));
  }
}

export class Sheets {
  /**
   * @param {HTMLFormElement} form
   * @param {Map<string, string>} shelved The rows, as CSV, of each sheet that has no pane.
   * @param {Touched} touched @param {() => string} rules
   */
  constructor(form, shelved, touched, rules) {
    this.form = form;
    this.shelved = shelved;
    this.touched = touched;
    this.rules = rules;
    /** @type {SheetPane[]} */
    this.panes = [];
  }

  /** @param {string | undefined} name */
  named(name) {
    return this.panes.find((pane) => pane.name === name);
  }

  /** @param {Shape[]} shapes */
  reshape(shapes) {
    const kinds = (/** @type {Shape} */ shape) => String(shape.columns.map(({ holds }) => holds));
    const pairs = renamed(this.panes.map(({ shape }) => shape), shapes, (old, now) => kinds(old) === kinds(now));
    for (const pane of this.panes.filter(({ name }) => !shapes.some((shape) => shape.name === name))) {
      const now = pairs.find(([old, now]) => old === pane.name && !this.shelved.has(now))?.[1];
      if (pane.rows.rows.flat().some(Boolean)) this.shelved.set(now ?? pane.name, toCsv(pane.rows.lines()));
      pane.section.remove();
    }
    this.panes = shapes.map((shape) => this.named(shape.name) ?? this.add(shape));
    this.panes.forEach((pane, place) => pane.reshape(shapes[place]));
  }

  /** @param {Shape} shape */
  add(shape) {
    const pane = new SheetPane(shape, this.shelved.get(shape.name) ?? "", this.form, this.touched, this.rules);
    this.shelved.delete(shape.name);
    part("pane-settings").before(pane.section);
    return pane;
  }

  /** @returns {[string, string][]} */
  fields() {
    return this.panes.map(({ name, rows }) => [`rows-${name}`, toCsv(rows.sent())]);
  }

  /** All that was typed, with what is shelved. @returns {[string, string][]} */
  kept() {
    return [...this.shelved, ...this.panes.map(({ name, rows }) => /** @type {[string, string]} */ ([name, toCsv(rows.lines())]))];
  }

  /** Names the typed cells that a save would drop, since the rules do not declare them. "" if there are none. */
  dropped() {
    const sheets = [...this.shelved].filter(([name, csv]) => {
      const before = new Set(fromCsv(start.before[`rows-${name}`] ?? "").flat());
      return fromCsv(csv).slice(1).flat().some((cell) => cell && !before.has(cell));
    });
    const columns = this.panes.flatMap(({ name, rows }) => rows.unsaved().map((column) => `the column ${column} of ${name}`));
    return listed([...sheets.map(([name]) => `the sheet ${name}`), ...columns]);
  }
}
