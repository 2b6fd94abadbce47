// The boards on the felt. Each keeps its Surface, and so its pan and zoom, from state to state.

import { html } from "./dom.js";
import { onBoard } from "./felt-cards.js";
import { Surface } from "./surface.js";

/** @import { Card, Part, Thing } from "./felt-pieces.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./types.js" */
/** @typedef {{card: Card, part: Part, spot: {x: number, y: number}, turn: number}} Ghost */

export class Boards {
  #table;
  #tapped;
  #grabs;
  /** @type {Map<string, {surface: Surface, frame: HTMLElement}>} */
  #boards = new Map();

  /** @param {Table} table @param {(thing: Thing) => void} tapped @param {(thing: Thing) => boolean} grabs */
  constructor(table, tapped, grabs) {
    this.#table = table;
    this.#tapped = tapped;
    this.#grabs = grabs;
  }

  get surfaces() {
    return [...this.#boards.values()].map(({ surface }) => surface);
  }

  /** Draws these boards, forgets all others, and returns their animations. @param {Part[]} parts @param {Motion} motion */
  draw(parts, motion) {
    this.#boards = new Map(parts.map(({ piece }) => [piece, this.#boards.get(piece) ?? this.#make()]));
    return [...this.#boards.values()].map(({ surface, frame }, number) => {
      const drawn = surface.draw(parts[number], motion);
      frame.style.setProperty("--ratio", String(surface.ratio));
      return drawn;
    });
  }

  /** A drawn board's zoom buttons, and the element that gives it its size. @param {Part} part */
  elements(part) {
    const board = this.#boards.get(part.piece);
    return { controls: board?.surface.controls, frame: board?.frame };
  }

  /** The board that an element is in. @param {EventTarget | null} element */
  around(element) {
    return this.surfaces.find((surface) => element instanceof Node && surface.element.contains(element));
  }

  /** @param {Ghost | null} ghost */
  show(ghost) {
    for (const [piece, { surface }] of this.#boards) surface.ghost(ghost?.part.piece === piece ? ghost.card : null, ghost?.spot, ghost?.turn);
  }

  #make() {
    const surface = new Surface(this.#table, (card) => onBoard(this.#table, card), this.#tapped);
    surface.grabs = this.#grabs;
    return { surface, frame: html("div", { class: "felt-board" }, surface.element) };
  }
}
