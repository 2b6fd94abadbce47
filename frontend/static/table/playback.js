// Shows states one at a time. Those that arrive meanwhile merge into one, so the board is never
// more than one hurried animation behind the game.

import { Motion } from "../kit/motion.js";

/** @import { GameEvent, Update } from "../kit/types.js" */
/** @import { TableState as State } from "./page.js" */

const HURRIED = 2.5;

export class Playback {
  #show;
  /** @type {{state: State, log: GameEvent[], speed: number} | null} */
  #next = null;
  /** @type {Motion | null} */
  #motion = null;
  #eventsShown = 0;

  /** @param {(state: State, update: Update) => Promise<void>} show */
  constructor(show) {
    this.#show = show;
    // Nobody watches a hidden tab, and its timers crawl.
    document.addEventListener("visibilitychange", () => this.#motion?.skip());
  }

  /**
   * @param {State} state
   * @param {GameEvent[]} log
   * @param {boolean} continues Whether the log follows on from the one before.
   * @param {number} speed
   */
  add(state, log, continues, speed) {
    if (!continues) this.#eventsShown = 0;
    this.#next = { state, log, speed: this.#next?.speed === Infinity ? Infinity : speed };
    if (!this.#motion) this.#drain();
    else this.#motion.hurry(continues ? HURRIED : Infinity);
  }

  async #drain() {
    try {
      while (this.#next) {
        const { state, log, speed } = this.#next;
        const events = log.slice(this.#eventsShown);
        this.#next = null;
        this.#eventsShown = log.length;
        this.#motion = new Motion(document.hidden ? Infinity : speed);
        await this.#show(state, { events, log, motion: this.#motion });
      }
    } finally {
      this.#motion = null;
    }
  }
}
