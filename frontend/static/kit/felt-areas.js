// Lays the parts out: the other players, the middle and the viewer's own area, each in the designer's lines.

import { arrange, html, set } from "./dom.js";
import { longestWord } from "./felt-cards.js";
import { isBoard } from "./felt-pieces.js";
import { seatColor, seatTag, seatsFrom } from "./seats.js";

/** @import { Area, Needs } from "./felt-fit.js" */
/** @import { Part, Pieces } from "./felt-pieces.js" */
/** @import { Table } from "./types.js" */
/** @typedef {{seat: number | null, seats: unknown[], view: {tabletop: Part[]}}} Scene What the felt needs of a state. */

const ORDER = ["board", "grid", "counter", "die", "pile", "row", "hand"];
// When the screen is shared between two panes, a board counts as this many cards.
const BOARD_WEIGHT = 16;

/** The designer's lines, each from the left. @param {Part[]} parts */
function linesOf(parts) {
  const placed = parts.filter((part) => "line" in part).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  return [...new Set(placed.map(({ line }) => line))].sort((a, b) => a - b).map((number) => placed.filter(({ line }) => line === number));
}

/** About how many cards' room some parts take. @param {Part[]} parts */
const weight = (parts) => parts.reduce((sum, part) => sum + (isBoard(part) ? BOARD_WEIGHT : part.kind === "pile" ? 1 : 0.5 + (part.cards?.filter(({ face }) => face).length ?? 0)), 0);

export class Areas {
  cloth = html("div", { class: "felt-cloth", tabindex: 0, role: "group", "aria-label": "The table" });
  mine = html("div", { class: "felt-mine" });
  #others = html("div", { class: "felt-others" });
  #middle = html("div", { class: "felt-middle" });
  #root;
  #table;
  #pieces;

  /** @param {HTMLElement} root @param {Table} table @param {Pieces} pieces */
  constructor(root, table, pieces) {
    this.#root = root;
    this.#table = table;
    this.#pieces = pieces;
    this.cloth.append(this.#others, this.#middle);
  }

  /** @param {Scene} scene @param {number[]} active @param {(seat: number) => string} badge @returns {Needs} */
  draw({ seat: viewer, seats, view }, active, badge) {
    const parts = view.tabletop.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
    const of = (/** @type {number | null} */ owner) => parts.filter((part) => part.owner === owner);
    const panel = (/** @type {number} */ seat) => this.#seat(seat, of(seat), seat === viewer, active.includes(seat), badge(seat));
    const rivals = seatsFrom(seats.length, viewer).filter((seat) => seat !== viewer);
    arrange(this.#others, ...rivals.map(panel));
    this.#drawMiddle(of(null));
    arrange(this.mine, viewer !== null && panel(viewer));

    const own = viewer === null ? [] : of(viewer);
    const share = (weight(own) + 2) / (weight(parts) + 4 + rivals.length);
    this.#root.style.setProperty("--side", share < 0.25 ? "36%" : share < 0.4 ? "44%" : "52%");
    set(this.#root, { "data-seated": viewer !== null, "data-shared-board": of(null).some(isBoard) });
    const words = { hand: 0, middle: 0, mine: 0, others: 0 };
    for (const part of parts.filter((each) => !isBoard(each))) {
      /** @type {Area} */
      const area = part.owner === null ? "middle" : part.owner !== viewer ? "others" : part.kind === "hand" ? "hand" : "mine";
      const shown = part.kind === "pile" ? part.cards?.slice(-1) : part.cards;
      for (const { name } of shown ?? []) words[area] = Math.max(words[area], longestWord(name ?? ""));
    }
    return { words, boards: parts.some(isBoard) };
  }

  /** @param {Part[]} parts */
  #drawMiddle(parts) {
    const element = (/** @type {Part} */ part) => this.#pieces.element(part);
    const loose = parts.filter((part) => !("line" in part));
    const lines = linesOf(parts).map((line, number) => this.#box("felt-line felt-designed", ["middle", number], ...line.map(element)));
    const small = loose.filter((part) => !isBoard(part));
    const rest = this.#box("felt-line felt-loose", "middle", ...small.map(element));
    const last = this.#box("felt-line", "middle", ...loose.filter(isBoard).map(element), small.length > 0 && rest);
    last.classList.toggle("felt-with-board", loose.some(isBoard));
    arrange(this.#middle, ...lines, loose.length > 0 && last);
  }

  /** @param {number} seat @param {Part[]} parts @param {boolean} you @param {boolean} active @param {string} note */
  #seat(seat, parts, you, active, note) {
    const name = this.#table.name(seat);
    const held = (/** @type {Part} */ part) => you && part.kind === "hand";
    const element = (/** @type {Part} */ part) => (held(part) ? this.#box("felt-hands", part.piece, this.#pieces.element(part)) : this.#pieces.element(part));
    const small = (/** @type {Part} */ part) => ["counter", "die"].includes(part.kind) || (part.kind === "hand" && !you && !part.cards?.some(({ face }) => face));
    const tag = this.#pieces.keep(["tag", seat, name, note, you], () =>
      html("div", { class: "felt-who", "data-piece": `seat-${seat}` }, seatTag(this.#table, seat), you && html("span", {}, "you"), !!note && html("span", { class: "felt-note" }, note)),
    );
    const loose = parts.filter((part) => !("line" in part));
    const head = this.#box("felt-head", seat, tag, ...loose.filter(small).map(element));
    const large = loose.filter((part) => !small(part));
    const lines = linesOf(parts).map((line, number) => this.#box("felt-line felt-designed", [seat, number], ...line.map(element)));
    const panel = this.#pieces.keep(["seat", seat], () => html("div", { class: "felt-seat", role: "group" }));
    panel.style.setProperty("--seat", seatColor(seat));
    panel.classList.toggle("felt-wide", large.length + lines.length > 0);
    set(panel, { "aria-label": name, "data-active": active });
    // Lines count from the table's middle, which is below a rival and above the viewer.
    return you ? arrange(panel, ...lines, head, ...large.map(element)) : arrange(panel, head, ...large.map(element), ...lines.reverse());
  }

  /** @param {string} kind @param {unknown} key @param {...(Element | false)} children */
  #box(kind, key, ...children) {
    return arrange(this.#pieces.keep([kind, key], () => html("div", { class: kind })), ...children);
  }
}
