// Sends moves one at a time, so that quick taps are neither lost nor played for the wrong seat.

/** @import { Table } from "../../kit/types.js" */
/** @typedef {number | (() => number | undefined)} Sendable A function is called when its move is due, to use the newest state. */

const MAX_WAITING = 60;
const STATE_WAIT_MS = 2000;

export class Outbox {
  #table;
  /** @type {Sendable[]} */
  #waiting = [];
  /** The last move sent, until its state is shown. @type {number | null} */
  #sent = null;
  #saved = false;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {Sendable[]} moves A refusal drops all that wait behind it.
   * @param {boolean} repeats Whether the same move twice is meant. If not, the second is an impatient tap.
   */
  add(moves, repeats) {
    if (!repeats && [this.#sent, ...this.#waiting].includes(moves[0])) return this.#table.tell("That move is on its way.");
    if (this.#waiting.length + moves.length > MAX_WAITING) return this.#table.tell("Your earlier moves are still being sent. Try again in a moment.");
    this.#waiting.push(...moves);
    if (this.#sent === null) this.#sendNext();
  }

  /** Whether a move is on its way. */
  get busy() {
    return this.#sent !== null;
  }

  /** Drops the moves that wait. */
  clear() {
    this.#waiting = [];
  }

  /** Call this when a state has been drawn. */
  shown() {
    if (this.#saved) this.#sendNext();
  }

  async #sendNext() {
    clearTimeout(this.#timer);
    [this.#sent, this.#saved] = [null, false];
    while (this.#sent === null && this.#waiting.length) {
      const next = this.#waiting.shift();
      this.#sent = (typeof next === "function" ? next() : next) ?? null;
    }
    if (this.#sent === null) return;
    this.#saved = await this.#table.move(this.#sent);
    // Do not wait for a state for ever: after a reconnect, the move's state may have come before its answer.
    if (this.#saved) this.#timer = setTimeout(() => this.shown(), STATE_WAIT_MS);
    else [this.#sent, this.#waiting] = [null, []];
  }
}
