// From a tap or a key to a move.

/** @import { Table } from "./types.js" */

/** Makes a legal move, and tells the player why another is not. @param {Table} table @param {number} move @param {boolean} legal */
export async function attempt(table, move, legal) {
  if (legal) await table.move(move);
  else table.tell(await table.probe(move));
}

/** The `data-NAME` of what was hit, or of what holds it. @param {Event} event @param {string} name */
export const dataOf = (event, name) => /** @type {Element} */ (event.target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null;

/** Such a key is the browser's. @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {Element} element */
export const holdsFocus = (element) => element.contains(document.activeElement);
