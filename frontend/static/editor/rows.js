// A sheet's rows while they are edited, with undo, and how they differ from the version before.

import { oneLine } from "./cells.js";

/** @typedef {import("./cells.js").Lines} Lines */

export const MAX_ROWS = 1000;
const UNDO_STEPS = 50;

export class Rows {
  /**
   * @param {string[]} known The game's own columns. A sheet may have more.
   * @param {Lines} before With its column names first, as are all Lines here.
   */
  constructor(known, before) {
    this.known = known;
    /** @type {string[]} */
    this.columns = [];
    /** @type {Lines} */
    this.rows = [];
    /** @type {Lines[]} */
    this.history = [];
    /** For each step of the history, what else its undo takes back. @type {((() => void) | undefined)[]} */
    this.besides = [];
    /** The columns in the order of the designer's list, as far as it is known. @type {string[]} */
    this.order = [];
    this.load(before);
    const keys = this.keys();
    this.before = new Map(this.rows.map((row, at) => [keys[at], new Map(this.columns.map((name, x) => [name, row[x]]))]));
  }

  /** @param {Lines} lines */
  load([header, ...rows]) {
    const names = [...new Set([...this.known, ...header])];
    this.columns = this.ordered([...names.filter((name) => name !== "art"), "art"]);
    this.rows = rows.map((row) => this.columns.map((name) => this.held(name, row[header.indexOf(name)] ?? "")));
    if (!this.rows.length) this.rows.push(this.blank());
  }

  /** Each row stays the same array, since an upload under way holds on to it. @param {string[]} order */
  reorder(order) {
    const [rows, lines] = [this.rows, this.lines()];
    this.order = order;
    this.load(lines);
    this.rows = rows.map((row, at) => {
      row.splice(0, row.length, ...this.rows[at]);
      return row;
    });
  }

  /** @param {string[]} names */
  ordered(names) {
    return [...new Set([...this.order.filter((name) => names.includes(name)), ...names])];
  }

  /** Returns a cell as the grid holds it. @param {string} _column @param {string} cell */
  held(_column, cell) {
    return oneLine(cell);
  }

  lines() {
    return [this.columns, ...this.rows];
  }

  /** @param {string} name */
  column(name) {
    const x = this.columns.indexOf(name);
    return this.rows.map((row) => row[x]);
  }

  blank() {
    return this.columns.map(() => "");
  }

  /** Returns an empty row, which is added if there is none. */
  spare() {
    if (this.rows.every((row) => row.some(Boolean))) this.rows.push(this.blank());
    return this.rows.find((row) => !row.some(Boolean)) ?? [];
  }

  /** Saves the rows for undo. Call it before a change. @param {() => void} [besides] */
  remember(besides) {
    this.besides = [...this.besides.slice(1 - UNDO_STEPS), besides];
    this.history = [...this.history.slice(1 - UNDO_STEPS), structuredClone(this.lines())];
  }

  undo() {
    const last = this.history.pop();
    if (last) this.load(last);
    this.besides.pop()?.();
  }

  /** Returns each row's key, as the server makes it: its name, numbered if it repeats. */
  keys() {
    const keys = new Set();
    return this.rows.map((row) => {
      const name = row[this.columns.indexOf("name")].trim();
      let key = name;
      for (let number = 2; name && keys.has(key); number++) key = `${name} (${number})`;
      keys.add(key);
      return key;
    });
  }

  /** Says whether a row is in play: it is not empty, and its copies are not 0. @param {string[]} row */
  counts(row) {
    return row.some((cell) => cell.trim()) && row[this.columns.indexOf("copies")]?.trim() !== "0";
  }

  /** Returns the row's place among those in play, or -1. @param {number} at */
  place(at) {
    return this.counts(this.rows[at]) ? this.rows.slice(0, at).filter((row) => this.counts(row)).length : -1;
  }

  /** @param {string} key @param {number} x */
  was(key, x) {
    return this.before.get(key)?.get(this.columns[x]) ?? "";
  }

  /** Counts the rows that are new, changed or gone. */
  changes() {
    const keys = this.keys();
    const kept = new Set(keys);
    const changed = this.rows.filter((row, at) => row.some((cell, x) => cell !== this.was(keys[at], x)));
    return changed.length + [...this.before.keys()].filter((key) => key && !kept.has(key)).length;
  }

  /**
   * Pastes a block of cells, and adds rows as needed. Returns the reason if it cannot.
   * @param {Lines} block
   * @param {number} top
   * @param {number} left
   */
  paste(block, top, left) {
    if (top + block.length > MAX_ROWS) return `That would be over the limit of ${MAX_ROWS} rows.`;
    const room = this.columns.length - left;
    if (block.some((line) => line.slice(room).some(Boolean))) {
      return `That has more columns than the ${room} from here on. Copy it with its row of column names, and they are matched by name.`;
    }
    this.remember();
    block.forEach((line, down) => {
      const cells = line.slice(0, room).map((cell, across) => this.held(this.columns[left + across], cell));
      (this.rows[top + down] ??= this.blank()).splice(left, cells.length, ...cells);
    });
    return "";
  }
}
