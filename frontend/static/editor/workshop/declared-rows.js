// The rows of a sheet whose columns come and go as the rules are typed.

import { oneLine } from "../cells.js";
import { FIRST_ROW } from "../grid.js";
import { Rows } from "../rows.js";

/** @typedef {import("../cells.js").Lines} Lines */

/** Undoes `oneLine` for a cell that becomes rules. Between quotation marks, a \n is the rules' own. @param {string} cell */
const manyLines = (cell) => cell.replace(/"[^"]*"|\\n/g, (found) => (found === "\\n" ? "\n" : found));

/**
 * `known` are the declared columns. The cells of a column that is no longer declared are *shelved*: they stay at the end of
 * their rows, beyond `columns`, so that they follow their rows and can come back.
 */
export class DeclaredRows extends Rows {
  /** @param {string[]} known @param {Lines} before */
  constructor(known, before) {
    super(known, before);
    /** @type {string[]} */
    this.shelved = this.shelved ?? [];
    /** The columns whose cells are one line. The others hold rules, in which a typed \n is no line break. @type {string[]} */
    this.plain = [];
    const keys = this.keys();
    this.before = new Map(this.rows.map((row, at) => [keys[at], new Map(this.lines()[0].map((name, x) => [name, row[x]]))]));
  }

  /** @param {Lines} lines */
  load([header, ...rows]) {
    this.columns = this.ordered(this.known);
    this.shelved = header.filter((name, x) => !this.known.includes(name) && rows.some((row) => row[x]));
    this.rows = rows.map((row) => [...this.columns, ...this.shelved].map((name) => this.held(name, row[header.indexOf(name)] ?? "")));
    if (!this.rows.length) this.rows.push(this.blank());
  }

  /** @param {string} column @param {string} cell */
  held(column, cell) {
    // The base class's constructor loads rows before `plain` is set.
    return this.plain?.includes(column) ? super.held(column, cell) : cell;
  }

  /** @param {string} key @param {number} x */
  was(key, x) {
    return this.held(this.columns[x], super.was(key, x));
  }

  lines() {
    return [[...this.columns, ...this.shelved], ...this.rows];
  }

  blank() {
    return [...this.columns, ...this.shelved].map(() => "");
  }

  /** @param {import("./start.js").Column[]} columns */
  declare(columns) {
    const [header, ...rows] = this.lines();
    const nowRules = header.map((name) => this.plain.includes(name) && columns.some((each) => each.name === name && each.rules));
    this.known = columns.map(({ name }) => name);
    this.plain = columns.filter(({ rules }) => !rules).map(({ name }) => name);
    this.load([header, ...rows.map((row) => row.map((cell, x) => (nowRules[x] ? manyLines(cell) : cell)))]);
  }

  /** Gives a shelved column's cells to an empty column, also in the steps of Undo. @param {string} from @param {string} to */
  move(from, to) {
    /** @param {Lines} lines */
    const moved = (lines) => {
      const [header, ...rows] = lines;
      return header.includes(from) ? [header.map((name) => (name === from ? to : name === to ? from : name)), ...rows] : lines;
    };
    this.history = this.history.map(moved);
    this.load(moved(this.lines()));
  }

  /** @param {string} name */
  isEmpty(name) {
    return !this.column(name).some(Boolean);
  }

  /** The shelved columns that hold cells which the version before does not have. */
  unsaved() {
    const keys = this.keys();
    return this.shelved.filter((name, x) =>
      this.rows.some((row, at) => !["", oneLine(this.before.get(keys[at])?.get(name) ?? "")].includes(oneLine(row[this.columns.length + x]))),
    );
  }

  /** @param {string[]} row */
  counts(row) {
    return super.counts(row.slice(0, this.columns.length));
  }

  /** The places of the rows that are sent. Empty ones are not, so that all the server's checks count rows alike. */
  filled() {
    return this.rows.flatMap((row, at) => (row.slice(0, this.columns.length).some((cell) => cell.trim()) ? [at] : []));
  }

  sent() {
    return [this.columns, ...this.filled().map((at) => this.rows[at].slice(0, this.columns.length))];
  }

  /** Turns the number of a row that was sent into its number in the grid. @param {number} row */
  numberOf(row) {
    return (this.filled()[row - FIRST_ROW] ?? -FIRST_ROW) + FIRST_ROW;
  }
}
