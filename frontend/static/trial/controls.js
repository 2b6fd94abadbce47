// The try-out table's choices: how many play, who plays, and whose view is shown.

import { fill, html } from "../kit/dom.js";
import { field } from "../table/page.js";

const [MOVER, ALL] = ["mover", "all"];

/** @param {HTMLInputElement} select @param {[string, string][]} options @param {string} chosen */
function offer(select, options, chosen) {
  // Filling a list that is open would close it.
  if (select.textContent !== options.map(([, label]) => label).join("")) fill(select, ...options.map(([value, label]) => html("option", { value }, label)));
  select.value = chosen;
}

export class Controls {
  /** The bots' name, or "" if the designer plays every seat. */
  bot = field("try-bot").value;
  /** The designer's seat against bots. Without them it is the one to watch from, or null for whichever is to move. @type {number | null} */
  seat = 0;
  seesAll = false;
  /** The designer's own choices, while a game that was found is on the table. @type {Pick<Controls, "bot" | "seat" | "seesAll"> | null} */
  #own = null;

  /** @param {(players: number) => void} seated @param {() => void} changed */
  constructor(seated, changed) {
    field("try-players").onchange = () => seated(Number(field("try-players").value));
    field("try-bot").onchange = () => {
      this.bot = field("try-bot").value;
      this.seat = this.bot ? (this.seat ?? 0) : null;
      this.#own = null;
      changed();
    };
    field("try-see").onchange = () => {
      const chosen = field("try-see").value;
      this.seesAll = chosen === ALL;
      if (chosen === MOVER || (this.seesAll && !this.bot)) this.seat = null;
      else if (!this.seesAll) this.seat = Number(chosen);
      changed();
    };
  }

  /** @param {number} seat */
  holds(seat) {
    return !this.bot || seat === this.seat;
  }

  /** Lays everything open and stops the bots, until `restore`. */
  examine() {
    this.#own ??= { bot: this.bot, seat: this.seat, seesAll: this.seesAll };
    Object.assign(this, { bot: "", seat: null, seesAll: true });
  }

  restore() {
    Object.assign(this, this.#own);
    this.#own = null;
  }

  /** @param {number[]} counts @param {number} players */
  show(counts, players) {
    if (this.seat !== null && this.seat >= players) this.seat = 0;
    offer(field("try-players"), counts.map((count) => [String(count), String(count)]), String(players));
    field("try-bot").value = this.bot;
    /** @type {[string, string][]} */
    const sights = Array.from({ length: players }, (_, seat) => [String(seat), `As seat ${seat + 1}`]);
    if (!this.bot) sights.unshift([MOVER, "As the mover"]);
    offer(field("try-see"), [...sights, [ALL, "Everything"]], this.seesAll ? ALL : String(this.seat ?? MOVER));
  }
}
