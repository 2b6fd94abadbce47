// From a tap or a key to a move.

/** @import { State, Table } from "./types.js" */

/** Makes a legal move, and tells the player why another is not. @param {Table} table @param {number} move @param {boolean} legal */
export async function attempt(table, move, legal) {
  if (legal) await table.move(move);
  else table.tell(await table.probe(move));
}

/**
 * Says why a tap does nothing. To a viewer with no moves the server gives the same reason for any
 * move: it is another's turn, or they are watching, or the game is paused or over.
 * @param {Table} table @param {State} state
 * @param {string} [instead] What a viewer who has moves is asked to do.
 */
export async function refuse(table, state, instead = "") {
  table.tell(state.moves.length ? `Not now. ${instead}` : await table.probe(0));
}

/** The `data-NAME` of what was hit, or of what holds it. @param {Event} event @param {string} name */
export const dataOf = (event, name) => /** @type {Element} */ (event.target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null;

/** Such a key is the browser's. @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {Element} element */
export const holdsFocus = (element) => element.contains(document.activeElement);
