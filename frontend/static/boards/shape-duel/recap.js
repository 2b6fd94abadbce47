// A small summary of the last fight, for whoever looked away or has just come back.

import { fill, html } from "../../kit/dom.js";
import { number } from "../../kit/words.js";
import { characterCard } from "./view.js";
import { verdict } from "./words.js";

/** @import { Table } from "../../kit/types.js" */
/** @import { Fight } from "./view.js" */

export class Recap {
  element = html("div", { class: "duel-recap", "data-piece": "last-fight", hidden: true });
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Fight | undefined} fight @param {number} turn @param {number | null} viewer */
  show(fight, turn, viewer) {
    this.element.hidden = !fight;
    if (!fight) return;
    const { attack, defense } = fight;
    const words = html(
      "p",
      {},
      html("small", {}, `Last fight, turn ${number(turn)}`),
      attack !== null && defense !== null && html("strong", {}, `${number(attack)} vs ${number(defense)}`),
      html("span", {}, verdict(fight, this.#table, viewer)),
    );
    const cards = [fight.attacking_card, fight.defending_card].map((each) => characterCard(this.#table, each));
    fill(this.element, ...cards, words);
  }
}
