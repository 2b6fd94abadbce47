// What lies around the park: the players, a hand, and the market.

import { fill, html, set } from "../../kit/dom.js";
import { seatTag } from "../../kit/seats.js";
import { counted } from "../../kit/words.js";
import { dominoPicture } from "./art.js";
import { aboutDomino } from "./words.js";

/** @import { Motion } from "../../kit/motion.js" */
/** @import { State, Table } from "../../kit/types.js" */
/** @import { Domino, Items, View } from "./view.js" */

/** @param {State<View>} state @param {Table} table */
export function players({ view, to_move: movers, seat: viewer }, table) {
  return view.points.map((points, seat) => {
    const pawns = counted(view.supply[seat], "pawn");
    return html(
      "li",
      { "data-piece": `seat-${seat}`, "aria-current": movers.includes(seat) && "true", class: seat === viewer && "own" },
      seatTag(table, seat),
      html("strong", {}, `${points} pt${points === 1 ? "" : "s"}`),
      html("span", { class: "stock" }, pawns, html("span", { class: "held" }, `, ${view.hand_sizes[seat]} in hand`)),
    );
  });
}

/** A row of dominoes as buttons. The buttons are reused between states, so that the focus stays. */
export class Tray {
  #title = html("p");
  #row = html("div");
  #tap;
  #point;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {string} name @param {(domino: Domino) => void} tap @param {(domino: Domino | null) => void} point */
  constructor(name, tap, point) {
    this.#tap = tap;
    this.#point = point;
    this.element = html("div", { class: `tray ${name}`, role: "group" }, this.#title, this.#row);
  }

  /** @param {string} title @param {Items} items @param {Domino[]} dominoes @param {Motion} motion */
  async show(title, items, dominoes, motion) {
    fill(this.#title, title);
    set(this.element, { "aria-label": title });
    const old = this.#buttons;
    this.#buttons = new Map(dominoes.map((domino) => [domino.join(), old.get(domino.join()) ?? this.#button(items, domino)]));
    for (const [key, button] of old) if (!this.#buttons.has(key)) button.remove();
    const added = [...this.#buttons.values()].filter((button, place) => {
      const isNew = !button.parentNode;
      if (this.#row.children[place] !== button) this.#row.insertBefore(button, this.#row.children[place] ?? null);
      return isNew;
    });
    await Promise.all(added.map((button) => motion.play(button, { transform: ["scaleY(0)", "none"] }, 250)));
  }

  /** @param {number[]} lit The dominoes that can be used. @param {number} [picked] */
  light(lit, picked) {
    for (const [key, button] of this.#buttons) {
      const number = parseInt(key);
      const tone = lit.includes(number) ? "lit" : lit.length > 0 && "unlit";
      set(button, { class: tone, "aria-pressed": picked !== undefined && String(number === picked) });
    }
  }

  /** Shows the picked domino as it is turned. @param {Items} items @param {number} picked @param {number} turn */
  turn(items, picked, turn) {
    for (const [key, button] of this.#buttons) {
      const domino = /** @type {Domino} */ (key.split(",").map(Number));
      const wanted = String(domino[0] === picked ? turn : 0);
      if (button.dataset.turn !== wanted) fill(button, dominoPicture(items, domino, Number(wanted)));
      button.dataset.turn = wanted;
    }
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.#row.querySelector(".lit"))?.focus({ preventScroll: true });
  }

  /** @param {Items} items @param {Domino} domino */
  #button(items, domino) {
    const attributes = { type: "button", "data-piece": `domino-${domino[0]}`, "data-turn": 0, "aria-label": aboutDomino(items, domino) };
    const button = html("button", attributes, dominoPicture(items, domino));
    button.onclick = () => this.#tap(domino);
    button.onpointerenter = button.onfocus = () => this.#point(domino);
    button.onpointerleave = (event) => event.pointerType === "mouse" && this.#point(null);
    return button;
  }
}
