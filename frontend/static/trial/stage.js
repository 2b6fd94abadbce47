// Shows the try-out table's positions with a live table's own board, prompt and log.

import { createBoard } from "../boards/plain.js";
import { fill, html, set } from "../kit/dom.js";
import { showLog } from "../table/log.js";
import { nameAt, part } from "../table/page.js";
import { Playback } from "../table/playback.js";
import { Prompt, tell } from "../table/prompt.js";
import { Faces } from "./faces.js";

/** @import { Board, GameEvent, Table, Update } from "../kit/types.js" */
/** @import { TableState as State } from "../table/page.js" */

const SPEED = 1.5;

export class Stage {
  #prompt = new Prompt(false);
  #playback = new Playback((state, update) => this.#draw(state, update));
  #faces = new Faces(() => this.#repaint());
  /** @type {Table} */
  #table;
  /** A felt remembers its parts and images, so each draft and each deal gets a new one. @type {Board | undefined} */
  #board;
  /** @type {State | undefined} */
  #state;
  /** @type {GameEvent[]} */
  #log = [];

  /** @param {(seat: number, move: number) => void} moved */
  constructor(moved) {
    const prompt = this.#prompt;
    this.#table = {
      move: async (move) => {
        const state = prompt.state;
        if (!state || prompt.sending || state.seat === null) return false;
        tell("");
        prompt.update({ sending: true });
        moved(state.seat, move);
        return true;
      },
      probe: async (move) => (prompt.state?.moves.some(({ id }) => id === move) ? "" : "The rules do not allow that move."),
      tell,
      prompt: (text, calm = false) => prompt.update({ text, calm }),
      face: (key) => this.#faces.image(key),
      name: (seat) => (prompt.state ? nameAt(prompt.state, seat) : ""),
    };
  }

  /** @param {FormData} draft */
  use(draft) {
    this.#faces.use(draft);
  }

  /**
   * @param {State} state @param {GameEvent[]} log
   * @param {"next" | "other" | "new"} kind The next position of the game on show; another of it; or one of another draft or deal.
   */
  show(state, log, kind) {
    const last = this.#state;
    const continues = kind === "next" && !!last && (state.sees_all || last.seat === state.seat);
    this.#state = state;
    this.#log = continues ? [...this.#log, ...log.filter(({ seq }) => seq > last.seq)] : log;
    if (kind === "new") this.#board = undefined;
    this.#playback.add(state, this.#log, continues, kind === "next" ? SPEED : Infinity);
  }

  /** Lets the designer move again, after a move that did not reach the server. */
  release() {
    this.#prompt.update({ sending: false });
  }

  #repaint() {
    if (this.#state) this.show(this.#state, this.#log, "new");
  }

  /** @param {State} state @param {Update} update */
  async #draw(state, update) {
    const root = set(part("board"), { "aria-busy": "true", hidden: !state.view });
    set(part("try-table"), { class: !state.view && "undealt" });
    this.#prompt.update({ state, text: "", busy: true, sending: false });
    if (state.view && !this.#board) {
      const surface = html("div");
      fill(root, surface);
      this.#board = createBoard(surface, this.#table);
    }
    try {
      showLog(update);
      if (state.view) await this.#board?.show(state, update);
    } finally {
      set(root, { "aria-busy": "false", "data-seq": state.seq });
      this.#prompt.update({ busy: false });
    }
  }
}
