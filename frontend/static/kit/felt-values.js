// Draws the values that counters, dice, cells and tokens show, and gives each named thing a colour.

import { seatTag, teamMark, withNames } from "./seats.js";
import { number } from "./words.js";

/** @import { Table } from "./types.js" */
/** @typedef {null | undefined | number | boolean | string | {seat?: number, team?: number, face?: string, name?: string}} Value */
/** @typedef {{name: string, count?: number, value?: Value}} Token It has a count, or some other value. */

const COLORS = ["#ff9d8f", "#8fd0ff", "#ffdf80", "#8fe8b8", "#d9bcff", "#ffb8de", "#8feaea", "#e3cba8"];
const MORE_COLORS = ["#c6e86b", "#ffb561", "#a9b4ff", "#d5d9de"];
// A die's face "red" must not be blue, nor a lake green.
const OWN_COLORS = Object.entries({
  "#ff9d8f": "red fire lava blood",
  "#8fd0ff": "blue water lake sea river ocean",
  "#ffdf80": "yellow gold sand desert field sun",
  "#8fe8b8": "green forest wood grass tree",
  "#d9bcff": "purple violet",
  "#ffb8de": "pink",
  "#ffb561": "orange",
  "#e3cba8": "brown",
  "#d5d9de": "grey gray silver stone rock mountain",
  "#a5a3b0": "black",
  "#fffdf6": "white blank snow",
});
/** @type {Map<string, string>} */
const given = new Map();

/** A name's colour is the same for every viewer, unless another name has it already and a colour is free. @param {string} name */
export function colorOf(name) {
  const first = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1009, 0) % COLORS.length;
  const own = OWN_COLORS.find(([, words]) => words.split(" ").includes(name.toLowerCase().replace(/s$(?<!ss)/, "")))?.[0];
  const taken = new Set(given.values());
  const color = given.get(name) ?? own ?? [COLORS[first], ...COLORS, ...MORE_COLORS].find((each) => !taken.has(each)) ?? COLORS[first];
  given.set(name, color);
  return color;
}

/** @param {Pick<Table, "name">} table @param {Value} value */
export function valueText(table, value) {
  if (value == null) return "";
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return withNames(table, value);
  if (value.face) return value.name ?? "";
  return typeof value.seat === "number" ? table.name(value.seat) : `Team ${(value.team ?? 0) + 1}`;
}

/** A value as a counter shows it. @param {Pick<Table, "name">} table @param {Value} value */
export function valueShown(table, value) {
  if (typeof value !== "object" || !value || value.face) return valueText(table, value);
  return typeof value.seat === "number" ? seatTag(table, value.seat) : teamMark(value.team ?? 0);
}

/** @param {Pick<Table, "name">} table @param {Token} token */
export const tokenText = (table, { name, count, value }) => (count !== undefined ? `${count} ${name}` : value === true ? name : `${name}: ${valueText(table, value)}`);
