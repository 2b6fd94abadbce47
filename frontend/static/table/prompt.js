// The one line that says whose turn it is and what to do, and the short messages under it.

import { fill, html } from "../kit/dom.js";
import { counted, listed } from "../kit/words.js";
import { chime } from "./chime.js";
import { resultText } from "./ending.js";
import { nameAt, part } from "./page.js";

/** @import { TableState as State } from "./page.js" */

const TITLE = document.title;
const MANY_FAILURES = 12;

export class Prompt {
  /** The state on the board. @type {State | null} */
  state = null;
  /** The prompt that the board has set for this state. */
  text = "";
  /** Whether the board says that it is not this player's turn, though they may move. */
  calm = false;
  /** Whether the board is still animating the change to this state. */
  busy = false;
  sending = false;
  /** Attempts to connect that have failed in a row. */
  failures = 0;
  #signalled = false;
  #signals;

  /** @param {boolean} signals Whether the page's title and a chime tell of the player's turn. */
  constructor(signals = true) {
    this.#signals = signals;
  }

  /** @param {Partial<Pick<Prompt, "state" | "text" | "calm" | "busy" | "sending" | "failures">>} changes */
  update(changes) {
    Object.assign(this, changes);
    const [tone, text] = this.#line();
    part("prompt").dataset.tone = tone;
    const line = part("prompt-text");
    // Screen readers repeat a line that is written again.
    if (line.textContent !== text) line.textContent = text;
    if (!this.#signals) return;
    document.title = tone === "turn" ? `Your turn · ${TITLE}` : TITLE;
    if (!this.state?.moves.length || this.calm) this.#signalled = false;
    else if (tone === "turn" && !this.#signalled) {
      this.#signalled = true;
      chime();
    }
  }

  /** @returns {[string, string]} */
  #line() {
    const state = this.state;
    if (this.failures >= MANY_FAILURES) {
      return ["offline", "Still offline, and still trying. If others can play, reload the page."];
    }
    if (this.failures) {
      return ["offline", `Offline. Reconnecting${this.sending ? " to send your move" : ""}…`];
    }
    if (!state) return ["calm", "Connecting…"];
    if (state.problem) return ["stopped", state.problem];
    if (state.status === "ended") return ["over", "The host has ended the game."];
    if (state.paused) return ["stopped", "The host has paused the game."];
    if (state.status === "waiting") {
      const free = state.seats.filter((seat) => !seat.name).length;
      if (free && state.seat === null) return ["calm", "Type your name to take a seat."];
      return ["calm", free ? `Waiting for ${counted(free, "more player")}.` : "Waiting for the host to start."];
    }
    if (this.busy) return ["calm", this.text || part("prompt-text").textContent || ""];
    if (state.result) return ["over", resultText(state, state.result)];
    if (this.sending) return ["calm", "Sending your move…"];
    const as = state.held.length > 1 ? `As ${nameAt(state, state.seat ?? 0)}: ` : "";
    if (state.moves.length) return [this.calm ? "calm" : "turn", as + (this.text || "Your turn. Pick a move.")];
    if (state.to_move.some((seat) => !state.seats[seat].name)) {
      return ["calm", "A seat is free. The game goes on when someone takes it."];
    }
    const names = listed(state.to_move.map((seat) => nameAt(state, seat)));
    return ["calm", this.text || `Waiting for ${names}.`];
  }
}

let hiding = 0;

/** Shows a short message for a moment. An empty text removes the last message. @param {string} text */
export function tell(text) {
  clearTimeout(hiding);
  fill(part("told"), text !== "" && html("p", {}, text));
  if (text) hiding = setTimeout(() => tell(""), 2500 + 50 * text.length);
}
