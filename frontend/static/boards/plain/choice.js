// A move in the making: the pieces tapped so far, and the moves that are left.

/** @import { Part } from "../../kit/felt-pieces.js" */
/** @import { Move } from "../../kit/types.js" */
/** @typedef {string[][]} Path The things tapped so far, each as the list of its piece names. */
/** @typedef {{piece?: string, spot: string, x: number, y: number, turn: number}} Lay */

export class Choices {
  /** @type {Map<Move, string[]>} */
  #taps;
  /** The path before the first tap. If there is just one tile to lay, it is in hand already. @type {Path} */
  start = [];

  /** @param {Move[]} moves @param {(piece: string) => boolean} shown @param {Part[]} closed The rivals' hands. */
  constructor(moves, shown, closed = []) {
    // Any spot of a rival's hand gives a card at random, so the hand stands for them all, and one such move for the rest.
    const hands = new Map(closed.flatMap(({ piece, count }) => Array.from({ length: count }, (_, place) => [`${piece.replace("part", "spot")}-${place}-0`, piece])));
    const blind = new Set();
    this.#taps = new Map();
    for (const move of moves) {
      /** @type {string[]} */
      const named = move.taps ?? [];
      const taps = named.map((name) => hands.get(name) ?? name);
      if (move.blind || named.some((name) => hands.has(name))) {
        const key = JSON.stringify([move.label, taps]);
        if (blind.has(key)) continue;
        blind.add(key);
      }
      // A move that names a piece which is not on the board gets a button.
      this.#taps.set(move, taps.every(shown) ? taps : []);
    }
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
