// Helpers that turn a tap or a key press into a move.

/** @import { State, Table } from "./types.js" */

/**
 * Makes the move if it is legal, and otherwise tells the player why it is not.
 * @param {Table} table @param {number} move @param {boolean} legal
 */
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

/**
 * Returns the `data-NAME` attribute of the event's target, or of its nearest ancestor that has one.
 * @param {Event} event @param {string} name
 */
export const dataOf = (event, name) => /** @type {Element} */ (event.target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null;

/** Whether Ctrl, Meta or Alt is held, in which case the key is left to the browser. @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {Element} element */
export const holdsFocus = (element) => element.contains(document.activeElement);
