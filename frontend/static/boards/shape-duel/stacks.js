// The players' stacks, around the table in playing order, with the viewer's own at the bottom.

import { cardBack } from "../../kit/cards.js";
import { fill, html, set } from "../../kit/dom.js";
import { seatColor, seatsFrom, seatTag } from "../../kit/seats.js";
import { counted } from "../../kit/words.js";

/** @import { State, Table } from "../../kit/types.js" */

const MOST_LAYERS = 6;

export class Stacks {
  element = html("div", { class: "duel-stacks" });
  #table;
  #onTap;
  /** Each seat's elements. They are reused between states, so that the keyboard's focus stays where it is. */
  #seats = /** @type {Record<"button" | "pile" | "count" | "badge", HTMLElement>[]} */ ([]);
  #seating = "";

  /** @param {Table} table @param {(seat: number) => void} onTap */
  constructor(table, onTap) {
    this.#table = table;
    this.#onTap = onTap;
  }

  /** @param {number} seat */
  pile(seat) {
    return this.#seats[seat].pile;
  }

  /** @param {State} state */
  seat(state) {
    const seating = JSON.stringify([state.seats, state.seat]);
    if (seating === this.#seating) return;
    this.#seating = seating;
    this.#seats = state.seats.map((_, seat) => this.#build(seat, seat === state.seat));
    const [own, ...others] = seatsFrom(state.seats.length, state.seat).map((seat) => this.#seats[seat].button);
    own.dataset.place = "bottom";
    others.forEach((button, index) => {
      const side = index === 0 ? "left" : index === others.length - 1 ? "right" : "top";
      button.dataset.place = others.length > 1 ? side : "top";
    });
    fill(this.element, html("div", { class: "duel-others" }, ...others), own);
  }

  /**
   * @param {number[]} sizes
   * @param {{attacker?: number, defender?: number, targets?: number[], winners?: number[]}} roles
   */
  show(sizes, { attacker, defender, targets = [], winners = [] }) {
    this.#seats.forEach(({ button, pile, count, badge }, seat) => {
      const size = sizes[seat];
      const roles = {
        target: targets.includes(seat) && "Attack",
        attacker: seat === attacker && "Attacker",
        defender: seat === defender && "Defender",
        winner: winners.includes(seat) && "Winner",
        out: !size && "Out",
      };
      const [kind, label] = Object.entries(roles).find(([, each]) => each) ?? [];
      const held = `${this.#table.name(seat)}, ${counted(size, "card")}`;
      const spoken = kind === "target" ? `Attack ${held}` : label ? `${held}, ${label}` : held;
      set(button, { "data-role": kind, "aria-label": spoken });
      fill(badge, label);
      fill(count, counted(size, "card"));
      // A card that is in the middle still counts, but is not on the pile.
      const lying = size - Number(seat === attacker || seat === defender);
      const layers = Math.min(Math.max(lying, 0), MOST_LAYERS);
      while (pile.children.length > layers) pile.lastElementChild?.remove();
      while (pile.children.length < layers) {
        const back = cardBack(this.#table);
        back.style.setProperty("--layer", String(pile.children.length));
        pile.append(back);
      }
    });
  }

  /** @param {number} seat @param {boolean} own */
  #build(seat, own) {
    const pile = html("span", { class: "duel-pile" });
    const badge = html("span", { class: "duel-role" });
    const count = html("span");
    const under = html("span", { class: "duel-count" }, own && "You · ", count);
    const plate = html("span", { class: "duel-plate" }, seatTag(this.#table, seat), under);
    const button = html("button", { class: "duel-seat", "data-piece": `stack-${seat}` }, pile, plate, badge);
    button.style.setProperty("--seat", seatColor(seat));
    button.onclick = (event) => event.detail > 1 || this.#onTap(seat);
    return { button, pile, count, badge };
  }
}
