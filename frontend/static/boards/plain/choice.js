// A move in the making: the pieces tapped so far, and the moves that are left.

/** @import { Move } from "../../kit/types.js" */
/** @typedef {string[][]} Path The things tapped so far, each as the list of its piece names. */
/** @typedef {{piece?: string, spot: string, x: number, y: number, turn: number}} Lay */

export class Choices {
  /** @type {Map<Move, string[]>} */
  #taps;
  /** The path before the first tap. If there is just one tile to lay, it is in hand already. @type {Path} */
  start = [];

  /** @param {Move[]} moves @param {(piece: string) => boolean} shown */
  constructor(moves, shown) {
    // A move that names a piece which is not on the board gets a button.
    this.#taps = new Map(moves.map((move) => [move, move.taps?.every(shown) ? move.taps : []]));
    const tile = moves[0]?.lay?.piece;
    if (tile && moves.every((move) => move.lay && this.taps(move)[0] === tile && this.taps(move).length > 1)) this.start = [[tile]];
  }

  /** The pieces to tap for a move, in order. @param {Move} move */
  taps(move) {
    return this.#taps.get(move) ?? [];
  }

  /** The moves that begin with these taps. @param {Path} path */
  following(path) {
    return [...this.#taps].filter(([, taps]) => path.every((names, step) => names.includes(taps[step]))).map(([move]) => move);
  }

  /** The moves that lay a piece on a spot which has been tapped. @param {Path} path */
  laying(path) {
    return this.following(path).filter((move) => move.lay && this.taps(move).slice(0, path.length).includes(move.lay.spot));
  }

  /** The ways in which the piece may be turned there, clockwise. @param {Path} path @returns {number[]} */
  turns(path) {
    return [...new Set(this.laying(path).map(({ lay }) => lay.turn))].sort((a, b) => a - b);
  }
}
