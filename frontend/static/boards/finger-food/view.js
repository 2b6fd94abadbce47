// The types of the view that Finger Food's rules send, with helpers to read it and to encode moves.

/** @typedef {{name: string, icon: string, text: string}} Note */
/** @typedef {Note & {machine: boolean, color: string, price: number, ban: number[]}} SquareType */
/** @typedef {{type?: number, money?: number, book?: true, note?: number, explains?: number}} Cell */
/** @typedef {{items: number[], points: number}} Recipe */
/** @typedef {{total: number, fingers: ({points: number, why: string} | null)[], recipes: number[]}} Score */

/**
 * @typedef {object} Layout
 * @property {number} seed
 * @property {number} columns
 * @property {number} rows
 * @property {number[][]} across Each line's points, as alternating x and y.
 * @property {number[][]} down
 * @property {Cell[]} cells
 * @property {string} money_color
 * @property {SquareType[]} types
 * @property {Note[]} notes
 * @property {Recipe[]} recipes
 */

/**
 * @typedef {object} Asking
 * @property {"place" | "pay" | "move" | "pick_rival" | "pick_finger" | "offer" | "answer"} step
 * @property {number} seat
 * @property {string} cause The name of the square type that causes the question.
 * @property {number} owed
 * @property {number | null} square The square of the finger that landed, or is offered.
 */

/**
 * @typedef {object} View
 * @property {Layout} board
 * @property {string[]} finger_names
 * @property {number[][]} fingers Each seat's squares; UNUSED for a finger that is not down.
 * @property {number[]} money
 * @property {Asking | null} asking
 * @property {Score[] | null} scores
 */

export const UNUSED = -1;
// Stands for the square in a move that only picks a finger, and puts it nowhere.
export const ITSELF = 999;

/** @param {number} seat @param {number} finger */
export const pieceOf = (seat, finger) => 10 * seat + finger;
/** @param {number} piece */
export const seatOf = (piece) => Math.floor(piece / 10);
/** @param {number} piece @param {number} square */
export const fingerMove = (piece, square) => 1000 * piece + square;
/** @param {number} seat */
export const rivalMove = (seat) => 100000 + seat;

/** The pieces on a square. @param {View} view @param {number} square */
export const piecesOn = (view, square) =>
  view.fingers.flatMap((squares, seat) => squares.flatMap((at, finger) => (at === square ? [pieceOf(seat, finger)] : [])));

/** @param {Layout} board @param {number} square */
export const coordinates = (board, square) =>
  `${String.fromCharCode(65 + (square % board.columns))}${Math.floor(square / board.columns) + 1}`;

/** @param {number} points */
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @param {Layout} board @param {Recipe} recipe */
export const recipeName = (board, recipe) => recipe.items.map((item) => board.types[item].name).join(", ");

const FINGERS = ["thumb", "index", "middle", "ring", "little"];

/** @param {number} finger */
export const initial = (finger) => FINGERS[finger % 5][0].toUpperCase();

/** A type's rule, with its price or ban. @param {SquareType} type */
export function ruleOf({ text, price, ban }) {
  const banned = ban.length ? ` Not for: ${ban.map((finger) => FINGERS[finger]).join(", ")}.` : "";
  return `${text}${price ? ` Costs ${price}.` : ""}${banned}`;
}

/** Returns a square's name, icon and rule. @param {Layout} board @param {number} square @returns {Note} */
export function reading(board, square) {
  const cell = board.cells[square];
  if (cell.note !== undefined) return board.notes[cell.note];
  if (cell.money) return { name: `Money ${cell.money}`, icon: "💵", text: "Lift a finger from it to pay a price." };
  if (cell.book) {
    const text = board.recipes.map((recipe) => `${recipeName(board, recipe)}: ${signed(recipe.points)}.`).join(" ");
    return { name: "Recipe book", icon: "📖", text };
  }
  const type = board.types[cell.type ?? cell.explains ?? 0];
  return { ...type, text: ruleOf(type) };
}
