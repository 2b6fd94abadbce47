// The types of the view that Theme Parque's rules send, packed into lists, with helpers to read it.

/** @import { Move } from "../../kit/types.js" */

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[number: number, first: number, second: number, ...rest: number[]]} Domino A half is item * 16 + open sides. */
/** @typedef {[number: number, first: number, second: number, x: number, y: number, turn: number]} Laid */
/** @typedef {Record<number, [name: string, kind: string, icon?: string, badge?: string, rule?: string]>} Items */
/**
 * @typedef {object} View
 * @property {number} layout The seed that the dominoes were paired with.
 * @property {"build" | "tunnel" | "evict" | "claim" | "draw" | null} step
 * @property {number} left How many more times this turn the step can come.
 * @property {boolean} last_turn
 * @property {number[]} asking The cell of the tunnel or bin that asks for a choice, if any.
 * @property {Items} items The items on the dominoes that the viewer can see.
 * @property {Laid[]} park In the order of building, from the entrance.
 * @property {number[][]} tunnels The cells of each linked pair.
 * @property {[x: number, y: number, seat: number][]} pawns
 * @property {[x: number, y: number, points: number, why: string, queue: number[]][]} worth
 * @property {number[]} points
 * @property {number[]} supply Each seat's pawns in hand.
 * @property {number[]} hand_sizes
 * @property {number} deck_size
 * @property {Domino[]} market
 * @property {Domino[]} hand
 * @property {Domino[][]} [hands] Only in a replay that shows everything.
 */

export const PASS = 0;
const [SPAN, MIDDLE, BUILD, TUNNEL, CLAIM] = [2048, 1024, 1, 2, 4];
// From a domino's first half to its second, by quarter turns.
export const ACROSS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/** @param {number} action @param {Cell} cell */
const moveOf = (action, [x, y], piece = 0, turn = 0) =>
  (((piece * 4 + turn) * SPAN + y + MIDDLE) * SPAN + x + MIDDLE) * 8 + action;

/** @param {number} domino @param {Cell} cell @param {number} turn */
export const buildMove = (domino, cell, turn) => moveOf(BUILD, cell, domino, turn);

/** The move that picks a cell in this step, legal or not. @param {View["step"]} step @param {Cell} cell */
export const cellMove = (step, cell) => moveOf(step === "tunnel" ? TUNNEL : CLAIM, cell);

/** @param {readonly (number | string | number[])[]} one @param {readonly number[]} other */
export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @param {number[]} flat @returns {Cell[]} */
export const cellsIn = (flat) => flat.flatMap((x, place) => (place % 2 ? [] : [/** @type {Cell} */ ([x, flat[place + 1]])]));

/** @param {Cell} cell @param {number} turn @returns {Cell} */
export const secondCell = ([x, y], turn) => [x + ACROSS[turn][0], y + ACROSS[turn][1]];

/** @param {Items} items @param {number} half */
export function itemOf(items, half) {
  const [name, kind, icon = "", badge = "", rule = ""] = items[half >> 4];
  return { name, kind, icon, badge, rule };
}

/** @param {number} half @param {number} turn */
export const turned = (half, turn) => (half & ~15) | ((((half & 15) << turn) | ((half & 15) >> (4 - turn))) & 15);

/** Returns the domino half on a cell, rotated as it lies, or null. @param {View} view @param {Cell} cell */
export function halfAt(view, cell) {
  for (const [, first, second, x, y, turn] of view.park) {
    if (sameCell(cell, [x, y])) return turned(first, turn);
    if (sameCell(cell, secondCell([x, y], turn))) return turned(second, turn);
  }
  return null;
}

/**
 * The cells that a domino's first half can go on, for each turn. In `fits`, a letter is a cell and
 * has a bit for each turn, a number skips cells, and a slash starts the next row.
 * @param {Move | undefined} family
 */
export function spotsOf(family) {
  /** @type {Cell[][]} */
  const spots = [[], [], [], []];
  if (!family) return spots;
  let [x, y] = family.corner;
  for (const [part] of family.fits.matchAll(/\d+|./g)) {
    if (part === "/") [x, y] = [family.corner[0], y + 1];
    else if (part < "a") x += Number(part);
    else {
      spots.forEach((cells, turn) => ((part.charCodeAt(0) - 96) >> turn) & 1 && cells.push([x, y]));
      x += 1;
    }
  }
  return spots;
}
