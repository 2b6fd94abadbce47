// One side of a fight: whose it is, the card, the dice and the sum.

import { cardBack, flip } from "../../kit/cards.js";
import { die, roll } from "../../kit/dice.js";
import { fill, html, set } from "../../kit/dom.js";
import { seatTag } from "../../kit/seats.js";
import { number } from "../../kit/words.js";
import { characterCard } from "./view.js";

/** @import { Table } from "../../kit/types.js" */
/** @import { Motion } from "../../kit/motion.js" */
/** @import { Character, Roll } from "./view.js" */

export class Corner {
  #table;
  #kind;
  #owner = html("div", { class: "duel-owner" });
  #slot = html("div", { class: "duel-slot" });
  #stamp = html("span", { class: "duel-stamp" });
  #sum = html("div", { class: "duel-sum" });
  #dice = html("div", { class: "duel-dice" });
  #holds = "";

  /** @param {Table} table @param {"attack" | "defense"} kind */
  constructor(table, kind) {
    this.#table = table;
    this.#kind = kind;
    this.#slot.dataset.piece = `${kind}-card`;
    const tally = html("div", { class: "duel-tally" }, this.#sum, this.#dice);
    this.element = html("div", { class: `duel-corner ${kind}` }, this.#owner, this.#slot, tally);
  }

  get card() {
    return this.#slot.querySelector(".card");
  }

  /** @param {string} [hint] */
  empty(hint) {
    this.#holds = "";
    fill(this.#slot, hint && html("span", { class: "duel-hint" }, hint));
    for (const part of [this.#owner, this.#sum, this.#dice]) fill(part);
    this.mark(null, "");
  }

  /**
   * Flies a card from its stack and turns it face up. Does nothing if that card already lies here.
   * @param {number} seat @param {Character} character @param {Element} pile @param {Motion} motion
   */
  async turnUp(seat, character, pile, motion) {
    const holds = `${seat} ${character.face} ${this.#table.name(seat)}`;
    if (holds === this.#holds) return;
    this.empty();
    this.#holds = holds;
    // Build the front first, so that its picture loads during the flight.
    const front = characterCard(this.#table, character);
    const back = cardBack(this.#table);
    fill(this.#owner, seatTag(this.#table, seat));
    fill(this.#slot, back, this.#stamp);
    await motion.flyFrom(back, pile, 280);
    await flip(back, front, motion);
    this.#total(this.#kind, character[this.#kind]);
  }

  /** @param {Roll} thrown @param {Motion} motion */
  async roll({ for: purpose, faces, success }, motion) {
    const dice = faces.map(die);
    const name = purpose === "activation" || purpose === "escape" ? "Escape" : "Bonus";
    let group = this.#dice.querySelector(`[data-for=${name}]`);
    group ??= this.#dice.appendChild(html("span", { "data-for": name }, html("small", {}, name)));
    group.append(...dice);
    await roll(dice, motion);
    if (faces.length > 1) {
      dice[faces[0] < faces[1] ? 0 : 1].classList.add("lower");
    } else {
      const spoken = success ? "succeeds" : "fails";
      group.append(html("b", { class: spoken, role: "img", "aria-label": spoken }, success ? "✓" : "✗"));
    }
  }

  /** @param {string} working @param {number} total @param {Motion} motion */
  async boost(working, total, motion) {
    this.#total(`${working} =`, total);
    await motion.play(this.#sum, { transform: ["scale(1.3)", "none"] }, 220);
  }

  /** @param {"won" | "lost" | "even" | null} fate @param {string} stamp */
  mark(fate, stamp) {
    set(this.element, { "data-fate": fate });
    fill(this.#stamp, stamp);
  }

  /** @param {string} label @param {number} value */
  #total(label, value) {
    fill(this.#sum, html("small", {}, label), " ", html("strong", {}, number(value)));
  }
}
