// Draws one board of a tabletop, with the pieces on it. It pans and zooms, and takes taps and keys.

import { arrange, fill, html, set, useStyles } from "./dom.js";
import { tokens } from "./felt-cards.js";
import { colorOf, tokenText, valueText } from "./felt-values.js";
import { isShortcut } from "./input.js";
import { ARROWS, PanZoom } from "./pan-zoom.js";
import { seatMark, teamMark } from "./seats.js";
import { FINE, Plan, keyOf } from "./surface-geometry.js";
import { isSmall, placing, placings } from "./surface-pieces.js";

/** @import { Card, Part, Thing } from "./felt-pieces.js" */
/** @import { Token, Value } from "./felt-values.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Point } from "./pan-zoom.js" */
/** @import { Placing } from "./surface-pieces.js" */
/** @import { Table } from "./types.js" */
/** @typedef {Point & {value?: Value, tokens?: Token[]}} Mark What a cell shows, apart from pieces. */

await useStyles(new URL("surface.css", import.meta.url));

const MARGIN = 5;
// On a board with no grid, more lit points than this mean "anywhere", and are not drawn.
const MOST_POINTS = 400;

/** Gives a `grid` part the form of a board. Cells with no card keep their values, as `marks`. @param {Part} part @returns {Part} */
function asBoard(part) {
  if (part.kind === "board") return part;
  const spots = part.cells.map((/** @type {any} */ value, /** @type {number} */ n) => ({ value, x: n % part.width, y: Math.floor(n / part.width) }));
  return {
    ...part,
    height: spots.length / part.width,
    spots: part.piece.replace("part", "spot"),
    cards: spots.flatMap((/** @type {any} */ { value, x, y }) => (value?.face ? { ...value, x, y } : [])),
    marks: spots.filter((/** @type {any} */ { value }) => !value?.face),
  };
}

/** @param {Value} value @param {string} text */
function markOf(value, text) {
  if (typeof value === "boolean") return value ? "●" : "○";
  if (typeof value !== "object" || !value) return text;
  return typeof value.seat === "number" ? seatMark(value.seat) : teamMark(value.team ?? 0);
}

/** Names a column as labels do: a to z, and then aa. @param {number} x @returns {string} */
const letters = (x) => (x >= 26 ? letters(Math.floor(x / 26) - 1) : "") + String.fromCharCode(97 + (x % 26));

/** @param {HTMLElement} element @param {Point & {width?: number, angle?: number}} at */
function put(element, { x, y, width, angle }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: width ? `${width}px` : "" });
  element.style.setProperty("--angle", `${angle ?? 0}deg`);
  return element;
}

export class Surface {
  element = html("div", { class: "surface" });
  /** The buttons that zoom. They stand above the board, unless they are moved elsewhere. */
  controls = html("div", { class: "surface-controls" });
  /** The board's width over its height. */
  ratio = 1;
  /** The pieces' elements. @type {Map<HTMLElement, Thing>} */
  things = new Map();
  /** Whether a piece can be dragged away. @type {(thing: Thing) => boolean} */
  grabs = () => false;
  #table;
  #drawPiece;
  #picture = html("img", { class: "surface-picture", alt: "", draggable: "false", hidden: true });
  #cellLayer = html("div");
  #pieceLayer = html("div");
  #tokenLayer = html("div", { class: "surface-tokens" });
  #ghost = html("div", { class: "surface-piece surface-ghost", hidden: true });
  #content = html("div", { class: "surface-content" }, this.#picture, this.#cellLayer, this.#pieceLayer, this.#tokenLayer, this.#ghost);
  #viewport = html("div", { class: "surface-viewport", role: "group" }, this.#content);
  #view;
  /** @type {Part} */
  #part = { kind: "board", piece: "", name: "", owner: null };
  /** @type {any} */
  #board = this.#part;
  #plan = new Plan({});
  /** @type {Map<string, {element: HTMLElement, spot: Point, looks: string}>} */
  #cells = new Map();
  /** @type {Map<string, {element: HTMLElement, card: Card, at: Placing}>} */
  #pieces = new Map();
  /** The pieces on each cell, bottom first. @type {Map<string, Card[]>} */
  #lying = new Map();
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  /** @type {Set<string>} */
  #lit = new Set();
  /** @type {Set<string>} */
  #chosen = new Set();
  /** The cell that the keyboard is on. @type {Point | null} */
  #cursor = null;

  /**
   * @param {Pick<Table, "face" | "name">} table
   * @param {(card: Card) => HTMLElement} drawPiece Draws a piece unturned, as wide as its parent.
   * @param {(thing: Thing) => void} tapped
   */
  constructor(table, drawPiece, tapped) {
    this.#table = table;
    this.#drawPiece = drawPiece;
    this.#viewport.addEventListener("keydown", (event) => this.#key(event));
    this.#view = new PanZoom(this.#viewport, this.#content, { least: 0.3, most: 4, mostFitted: 1.6, leaves: (event) => this.takes(event) });
    this.#viewport.tabIndex = -1;
    this.element.append(fill(this.controls, ...this.#view.controls()), this.#viewport);
    this.element.addEventListener("click", (event) => {
      event.stopPropagation();
      const target = /** @type {HTMLElement} */ (event.target);
      if (!this.#viewport.contains(target) || (event.detail && this.#view.dragged)) return;
      const thing = event.detail ? this.thingAt(event.clientX, event.clientY) : (this.things.get(target) ?? this.#cellThing(target));
      if (thing) tapped(thing);
    });
    this.#viewport.addEventListener("focusin", ({ target }) => {
      const element = /** @type {HTMLElement} */ (target);
      const spot = element.matches(":focus-visible") && (this.things.get(element) ?? this.#cellThing(element))?.spot;
      if (spot) this.#view.reveal(this.#plan.bounds([spot]));
    });
  }

  /**
   * Whether a press drags the piece under it, and does not pan. Tiles cover the board, so a finger
   * drags one only after tapping it.
   * @param {PointerEvent} event
   */
  takes(event) {
    const thing = this.thingAt(event.clientX, event.clientY);
    if (!thing?.card || !this.grabs(thing)) return false;
    return event.pointerType === "mouse" || isSmall(thing.card) || this.#chosen.has(thing.card.piece ?? "");
  }

  /** @param {string} name */
  has(name) {
    const spot = this.#spotNamed(name);
    return spot ? this.#plan.holds(spot) : [...this.things.values()].some(({ card }) => card?.piece === name);
  }

  /** The cell at a point of the screen, with the piece there. @param {number} clientX @param {number} clientY @returns {Thing | undefined} */
  thingAt(clientX, clientY) {
    const hit = /** @type {HTMLElement[]} */ (document.elementsFromPoint(clientX, clientY));
    if (!hit.includes(this.#viewport)) return undefined;
    const card = hit.map((element) => this.things.get(element)).find(Boolean)?.card;
    const point = this.#plan.grid === "none" && hit.find((element) => element.matches(".surface-cell[data-lit]"));
    const own = this.#plan.grid === "none" && card && { x: card.x, y: card.y };
    const under = (own && this.#lit.has(this.#nameOf(own)) && own) || (point && this.#cellThing(point)?.spot) || this.#plan.spotAt(this.#view.pointAt({ clientX, clientY }));
    const spot = this.#plan.holds(under) ? under : card && { x: card.x, y: card.y };
    return spot && this.#thing(spot, card);
  }

  /** @param {Set<string>} lit The pieces and cells that can be tapped next. @param {Set<string>} chosen */
  mark(lit, chosen) {
    [this.#lit, this.#chosen] = [lit, chosen];
    this.#drawCells();
    for (const [element, { names, card }] of this.things) {
      // A tile, or any piece where there is no grid, hides its cell's light, so it takes the light over.
      this.#light(element, card && isSmall(card) && this.#plan.grid !== "none" ? names.slice(0, 1) : names);
    }
  }

  /** Shows a piece where it is about to be laid, or with null takes it away. @param {Card | null} card @param {Point} [spot] */
  ghost(card, spot, turn = 0) {
    this.#ghost.hidden = !card || !spot;
    if (!card || !spot) return;
    const looks = JSON.stringify(card);
    if (this.#ghost.dataset.looks !== looks) fill(this.#ghost, this.#drawPiece({ ...card, turn: 0 }));
    set(put(this.#ghost, placing(this.#plan, { ...card, ...spot, turn })), { "data-looks": looks, "data-turn": turn });
  }

  /** @param {Part} part @param {Motion} [motion] */
  async draw(part, motion) {
    const board = asBoard(part);
    const [plan, cards] = [new Plan(board), /** @type {Card[]} */ (board.cards ?? [])];
    if (board.face !== this.#board.face) this.#paint(board.face);
    [this.#part, this.#board, this.#plan] = [part, board, plan];
    set(this.#viewport, { "aria-label": part.name });
    set(this.element, { "data-grid": plan.grid, "data-growing": plan.width === null, "data-picture": !!board.face });
    this.#lying = new Map();
    const occupied = cards.flatMap((card) => {
      const spots = plan.covered({ x: card.x, y: card.y }, card.turn ?? 0, card.shape);
      for (const key of spots.map(keyOf)) this.#lying.get(key)?.push(card) ?? this.#lying.set(key, [card]);
      return spots;
    });
    const moves = [...this.#drawPieces(cards, motion), ...this.#drawMarks(board.marks ?? [], motion)];
    this.mark(this.#lit, this.#chosen);
    const { x, y, width, height } = plan.area([...occupied, ...this.#marks.values()]);
    this.ratio = plan.width === null ? Math.max(0.8, Math.min(width / height, 1.5)) : width / height;
    for (const { style } of [this.#picture, this.#cellLayer]) Object.assign(style, { width: `${width}px`, height: `${height}px` });
    await Promise.all([...moves, this.#view.setArea({ x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN }, motion)]);
  }

  /** @param {string} [face] */
  async #paint(face) {
    this.#picture.hidden = true;
    const src = face && (await this.#table.face(face));
    if (src && face === this.#board.face) Object.assign(this.#picture, { src, hidden: false });
  }

  /** Returns the animations of the pieces that have come or moved. @param {Card[]} cards @param {Motion} [motion] */
  #drawPieces(cards, motion) {
    const [before, places] = [this.#pieces, placings(this.#plan, cards)];
    this.#pieces = new Map();
    this.things.clear();
    cards.forEach((card, place) => {
      const at = places[place];
      const key = JSON.stringify([card.piece ?? place, { ...card, x: 0, y: 0, turn: 0 }, at.stacked]);
      const make = () => html("button", { class: "surface-piece", "data-piece": card.piece }, this.#drawPiece({ ...card, turn: 0 }), at.stacked > 1 && html("span", { class: "surface-stacked" }, at.stacked));
      const element = put(before.get(key)?.element ?? make(), at);
      // The keyboard reaches a tile through its cell.
      const stop = isSmall(card) || this.#plan.grid === "none";
      set(element, { tabindex: stop ? 0 : -1, "data-public": card.known && this.#nameOf({ x: card.x, y: card.y }), "data-small": isSmall(card), "data-spot": keyOf({ x: card.x, y: card.y }), "data-turn": card.turn });
      this.#pieces.set(key, { element, card, at });
      this.things.set(element, this.#thing({ x: card.x, y: card.y }, card));
    });
    arrange(this.#pieceLayer, ...this.things.keys());
    if (!motion?.on) return [];
    const gone = [...before].flatMap(([key, piece]) => (this.#pieces.has(key) ? [] : piece));
    return [...this.#pieces].flatMap(([key, { element, card, at }]) => {
      // A piece may get a new name when it moves, so one that looks the same and has gone stands in.
      const from = (before.get(key) ?? gone.find((old) => ["face", "name", "seat"].every((field) => old.card[field] === card[field])))?.at;
      if (!from) return motion.play(element, { scale: [1.5, 1], opacity: [0, 1] }, 200);
      return from.x === at.x && from.y === at.y ? [] : motion.play(element, { left: [`${from.x}px`, `${at.x}px`], top: [`${from.y}px`, `${at.y}px`] }, 300);
    });
  }

  /** Returns the animations of the cells whose value has changed. @param {Mark[]} marks @param {Motion} [motion] */
  #drawMarks(marks, motion) {
    const before = this.#marks;
    this.#marks = new Map(marks.map((mark) => [keyOf(mark), mark]));
    fill(this.#tokenLayer, ...marks.flatMap((mark) => (mark.tokens ? put(html("div", {}, tokens(this.#table, mark)), this.#plan.centre(mark)) : [])));
    const changed = marks.filter((mark) => JSON.stringify(mark.value) !== JSON.stringify(before.get(keyOf(mark))?.value));
    return changed.flatMap((mark) => {
      const cell = this.#cells.get(keyOf(mark))?.element;
      return cell && motion?.on ? motion.play(cell, { scale: [0.7, 1] }, 200) : [];
    });
  }

  #drawCells() {
    const [plan, before] = [this.#plan, this.#cells];
    const named = [...this.#lit, ...this.#chosen].flatMap((name) => this.#spotNamed(name) ?? []);
    const occupied = [...this.things.values()].flatMap(({ card, spot }) => (spot ? plan.covered(spot, card?.turn ?? 0, card?.shape) : []));
    const cells = plan.cells([...occupied, ...this.#marks.values()]);
    const middle = { x: Math.floor((plan.width ?? 0) / 2), y: Math.floor((plan.height ?? 0) / 2) };
    const cursor = this.#cursor && plan.holds(this.#cursor) ? this.#cursor : middle;
    this.#cells = new Map();
    for (const spot of [...cells, ...(plan.grid === "none" && named.length > MOST_POINTS ? [] : named), cursor]) {
      const key = keyOf(spot);
      if (this.#cells.has(key)) continue;
      const [name, { value, tokens: chips = [] }] = [this.#nameOf(spot), this.#marks.get(key) ?? {}];
      const text = valueText(this.#table, value);
      const lying = (this.#lying.get(key) ?? []).map((card) => card.name ?? "a face-down piece");
      const looks = JSON.stringify([name, plan.grid, value, text, lying, chips]);
      const cell = before.get(key) ?? { element: html("button", { class: "surface-cell" }), spot, looks: "" };
      if (cell.looks !== looks) {
        const place = this.#board.lettered ? `${letters(spot.x)}${spot.y + 1}` : "";
        const contents = [text, ...lying.toReversed(), ...chips.map((token) => tokenText(this.#table, token))].filter(Boolean);
        const label = `${place || `Column ${spot.x + 1}, row ${spot.y + 1}`}: ${contents.join(", ") || "empty"}`;
        // As on a chessboard, the cells along two edges say what the log calls them.
        const edge = !!place && !(spot.x && spot.y) && html("small", {}, place);
        const tinted = this.#part.kind === "board" && typeof value === "string";
        set(fill(put(cell.element, plan.centre(spot)), markOf(value, text), edge), { "data-piece": name, "aria-label": label, "data-filled": value != null });
        cell.element.style.setProperty("--terrain", tinted ? colorOf(value) : "");
        cell.element.style.setProperty("--letters", String(tinted ? Math.max(5, Math.min(text.length * 0.9, 9)) : Math.min(text.length, 7)));
      }
      cell.element.tabIndex = key === keyOf(cursor) ? 0 : -1;
      this.#light(cell.element, [name]);
      this.#cells.set(key, { ...cell, looks });
    }
    const elements = [...this.#cells.values()].map(({ element }) => element);
    for (const [key, { element }] of before) if (!this.#cells.has(key)) element.remove();
    this.#cellLayer.append(...elements.filter((element) => !element.parentNode));
  }

  /** @param {HTMLElement} element @param {string[]} names */
  #light(element, names) {
    const [on, picked] = [this.#lit, this.#chosen].map((pieces) => names.some((name) => pieces.has(name)));
    set(element, { "data-lit": on, "aria-description": on && "Can be chosen", "aria-current": picked && "true" });
  }

  /** The arrow keys go from cell to cell. With no grid they go by half a piece, or by a point with Shift. @param {KeyboardEvent} event */
  #key(event) {
    const [arrow, target] = [ARROWS[event.key], /** @type {HTMLElement} */ (event.target)];
    const from = (this.things.get(target) ?? this.#cellThing(target))?.spot;
    if (!arrow || !from || isShortcut(event)) return;
    event.preventDefault();
    const stride = this.#plan.grid === "none" && !event.shiftKey ? FINE / 2 : 1;
    const to = { x: from.x + arrow[0] * stride, y: from.y + arrow[1] * stride };
    if (!this.#plan.holds(to)) return;
    this.#cursor = to;
    this.#drawCells();
    this.#cells.get(keyOf(to))?.element.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} element */
  #cellThing(element) {
    const spot = this.#spotNamed(element.dataset.piece ?? "");
    return spot && this.#thing(spot, this.#lying.get(keyOf(spot))?.findLast((card) => !isSmall(card)));
  }

  /** @param {Point} spot @param {Card} [card] @returns {Thing} */
  #thing(spot, card) {
    return { names: [...(card?.piece ? [card.piece] : []), this.#nameOf(spot)], part: this.#part, card, spot };
  }

  /** @param {Point} spot */
  #nameOf(spot) {
    return `${this.#board.spots}-${keyOf(spot)}`;
  }

  /** @param {string} name @returns {Point | undefined} */
  #spotNamed(name) {
    const [, prefix, x, y] = /^(.*?-\d+)-(-?\d+)-(-?\d+)$/.exec(name) ?? [];
    return x && prefix === this.#board.spots ? { x: Number(x), y: Number(y) } : undefined;
  }
}
