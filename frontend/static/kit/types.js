/**
 * What a board module is given, and what it gives back. The module exports one function:
 *
 *     export function createBoard(root, table) { ...; return { show(state, update) { ... } }; }
 *
 * `root` is empty, has a size of its own, and is a CSS size container: lay out with `cqw`, `cqh`
 * and `@container`. It fits the screen, so on a phone it may be only 22 by 27 rem or, sideways,
 * 33 by 17; keep what a move needs within it. Give each piece a `data-piece` name that is the same for every viewer.
 *
 * A built-in board is boards/SLUG.js, which turns taps into moves, with SLUG.css and a folder of parts.
 * There, view.js has what the rules send, words.js the prompt, and cover.webp the home page's picture.
 *
 * @template [View=any]
 * @typedef {(root: HTMLElement, table: Table) => Board<View>} CreateBoard
 */

/**
 * @template [View=any]
 * @typedef {object} Board
 * @property {(state: State<View>, update: Update) => void | Promise<void>} show
 *   Draws any state, whatever was drawn before: states may be left out, repeated or, in a replay,
 *   earlier. The next call, the log and the result wait for the promise.
 */

/**
 * @typedef {object} Update
 * @property {GameEvent[]} events The events since the last call, which may span several moves.
 * @property {GameEvent[]} log All events up to this state; in a long replay, those of the last 200 moves or more.
 * @property {import("./motion.js").Motion} motion Animate through this. It takes no time when
 *   `motion.on` is false, and hurries when the game has moved on.
 */

/**
 * @typedef {object} Table
 * @property {(move: number) => Promise<boolean>} move Makes a move in the state last shown, and
 *   says whether it was accepted. The player is told why if it was not.
 * @property {(move: number) => Promise<string>} probe Why a move is not allowed, or "" if it is.
 * @property {(text: string) => void} tell Shows the player a short message for a moment.
 * @property {(text: string, calm?: boolean) => void} prompt Sets the line above the board, until
 *   the next state. With `calm`, having moves is not signalled as the player's turn.
 * @property {(key: string) => Promise<string | null>} face The address of a face's image, as soon
 *   as it is drawn; null if there will be none.
 * @property {(seat: number) => string} name
 */

/**
 * @template [View=any]
 * @typedef {object} State
 * @property {number} seq
 * @property {"waiting" | "playing" | "finished" | "ended" | "broken" | "frozen"} status
 * @property {Seat[]} seats
 * @property {number | null} seat Whose view this is; null for a spectator.
 * @property {number[]} to_move
 * @property {View} view
 * @property {Move[]} moves Empty unless this viewer may move.
 * @property {Result | null} result
 * @property {string | null} problem Why a broken or frozen table cannot go on.
 */

/** @typedef {{name: string | null, bot: string | null}} Seat A free seat has no name. */
/** @typedef {{id: number, label: string, [detail: string]: any}} Move */
/** @typedef {{seq: number, kind: string, text: string, [detail: string]: any}} GameEvent */
/** @typedef {{winners: number[], cut_off: boolean, scores: number[] | null, turns: number, draw?: boolean, teams?: number[][]}} Result */

export {};
