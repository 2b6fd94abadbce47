// Narrows the legal moves to one, tap by tap. Each move lists its pieces, to be tapped in any order.

/** @import { Move } from "../../kit/types.js" */

// The verb codes of rules/games/feed_the_beast/moves.py, by kind of piece. A move is verb + 32 * the piece's number.
const VERBS = { recipe: 3, hand: 4, supply: 5 };

/** @param {string} piece */
export const isRecipe = (piece) => piece.startsWith("recipe-");

/**
 * Returns the pieces that a move still needs, or null if it does not use all the picked ones.
 * @param {Move} move @param {string[]} picked
 */
function missing(move, picked) {
  /** @type {string[]} */
  const left = [...move.pieces];
  for (const piece of picked) {
    if (!left.includes(piece)) return null;
    left.splice(left.indexOf(piece), 1);
  }
  return left;
}

/**
 * Builds a move with this piece, for asking the server why it is not allowed. Null if there is none.
 * @param {string} piece @param {number} seat
 */
export function probeFor(piece, seat) {
  const match = piece.match(new RegExp(`^(recipe|supply|hand)(?:(?<=hand)-${seat}|(?<!hand))-(\\d+)$`));
  return match && VERBS[/** @type {keyof VERBS} */ (match[1])] + 32 * Number(match[2]);
}

export class Picking {
  /** @type {string[]} */
  picked = [];
  #moves;

  /** @param {Move[]} moves */
  constructor(moves) {
    this.#moves = moves;
  }

  /** @param {string[]} picked */
  #open(picked = this.picked) {
    return this.#moves.flatMap((move) => {
      const left = missing(move, picked);
      return left ? [{ move, left }] : [];
    });
  }

  /**
   * Picks or unpicks a piece, and returns false if no move uses it.
   * A piece that does not go with those already picked starts a new pick.
   * @param {string} piece
   */
  tap(piece) {
    if (this.#open([...this.picked, piece]).length) this.picked.push(piece);
    else if (this.picked.includes(piece)) this.picked = this.picked.filter((each) => each !== piece);
    else if (this.#open([piece]).length) this.picked = [piece];
    else return false;
    return true;
  }

  /**
   * The one move left, if no further tap could matter; else null.
   * A picked recipe settles on its only payment, but picked tokens never choose a recipe.
   */
  get settled() {
    const [only, other] = this.#open();
    if (other || !this.picked.length) return null;
    return this.picked.some(isRecipe) || !only.left.length ? only.move : null;
  }

  /** The moves that need no further tap. */
  get ready() {
    return this.#open().flatMap(({ move, left }) => (left.length ? [] : [move]));
  }

  /** The pieces to tap next. Before any is picked, these are the first piece of each move. */
  get lit() {
    return new Set(this.#open().flatMap(({ left }) => (this.picked.length ? left : left.slice(0, 1))));
  }
}
