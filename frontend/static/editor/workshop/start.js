// What the server tells the Workshop: rules/workshop/editing/ makes these shapes.

/** @typedef {import("../server.js").Problem} Problem */
/** @typedef {Partial<Problem> & {message: string, remark?: boolean, fault?: boolean}} Finding A mistake; or a remark or a fault, which do not stop a save. */

/**
 * A word that can be completed. One that is called has a `usage`.
 * @typedef {object} Word
 * @property {string} name
 * @property {string} [help]
 * @property {string} [usage]
 * @property {string} [type] What it is or gives, such as "zone" or "list card".
 * @property {string[]} [keywords] The arguments that may be given by name.
 * @property {number} [follows] The argument whose things it gives: one, or `many`.
 * @property {boolean} [many]
 * @property {boolean} [column]
 * @property {boolean} [event]
 * @property {Record<string, string>} [locals] The types of a function's own names, or of an event's values.
 */

/** @typedef {{keywords: string[], constants: string[], types: string[], declarations: Word[], functions: Word[], members: Record<string, Word[]>}} Vocabulary */
/** @typedef {{top: Word[], members: Record<string, Word[]>, functions: Word[], texts: string[]}} Names */
/** @typedef {{name: string, label: string, help: string, default: string, kind: string, many: boolean, choices: string[][], low: string, high: string}} SettingShape */
/** @typedef {import("../grid.js").Column & {rules: string, holds: string, then: string}} Column */
/** @typedef {{name: string, columns: Column[]}} SheetShape */
/** @typedef {{settings: SettingShape[], sheets: SheetShape[], metrics: {name: string, label: string, share: boolean}[]}} FormShape */
/** @typedef {Record<string, string>} Fields As they are posted: text-rules, set-NAME, rows-SHEET. */

/** @type {{before: Fields, typed: Fields | null, form: FormShape, names: Names, vocabulary: Vocabulary}} */
export const start = JSON.parse(document.getElementById("start")?.textContent ?? "");

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Returns the fields with this prefix, by the rest of their names. @param {Fields} fields @param {string} prefix */
export const named = (fields, prefix) =>
  new Map(Object.entries(fields).flatMap(([name, value]) => (name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : [])));

/**
 * Pairs each name that has gone with the new one in its place, which is the same thing renamed. If others have been
 * added or removed too, a place says nothing.
 * @template {{name: string}} T
 * @param {T[]} before @param {T[]} after @param {(old: T, now: T) => boolean} alike
 */
export function renamed(before, after, alike) {
  if (before.length !== after.length) return [];
  const lacks = (/** @type {T[]} */ list, /** @type {T} */ one) => !list.some(({ name }) => name === one.name);
  return before.flatMap((old, place) => {
    const now = after[place];
    return now && lacks(after, old) && lacks(before, now) && alike(old, now) ? [[old.name, now.name]] : [];
  });
}
