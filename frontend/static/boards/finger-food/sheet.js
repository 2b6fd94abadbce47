// The wobbly sheet: an SVG of the cells, under a grid of buttons that hold what each shows.

import { fill, html, set, svg } from "../../kit/dom.js";
import { badge, corner, dishes, fingertip, picture, tinted } from "./art.js";
import { outline, UNIT } from "./outlines.js";
import { coordinates, piecesOn, reading, seatOf, signed } from "./view.js";

/** @import { Table } from "../../kit/types.js" */
/** @import { Layout, View } from "./view.js" */

/** @param {Layout} board @param {number} square */
function contents(board, square) {
  const cell = board.cells[square];
  if (cell.money) return [html("span", { class: "food-note" }, `$${cell.money}`)];
  if (cell.type !== undefined) {
    const type = board.types[cell.type];
    const plate = html("span", { class: `food-plate${type.machine ? " machine" : ""}` }, picture(type));
    return [plate, html("span", { class: "food-name" }, type.name), corner(type)];
  }
  if (cell.book) {
    const lines = board.recipes.map((recipe) =>
      html("span", { class: recipe.points < 0 && "bad" }, dishes(board, recipe), signed(recipe.points)),
    );
    return [html("span", { class: "food-heading" }, "Recipes"), html("span", { class: "food-recipes" }, ...lines)];
  }
  const type = cell.explains === undefined ? null : board.types[cell.explains];
  const note = type ?? board.notes[cell.note ?? 0];
  const heading = html("span", { class: "food-heading" }, badge({ ...note, color: "#fff" }), html("span", {}, note.name));
  if (type) tinted(heading, type.color).classList.add("of-type");
  return [heading, html("span", { class: "food-text" }, note.text), html("span", { class: "food-ask" }, "?")];
}

export class Sheet {
  element = html("div", { class: "food-sheet" });
  /** @type {Map<number, {button: HTMLElement, shape: Element, glow: Element, fingers: HTMLElement}>} */
  #squares = new Map();
  #board;
  #table;

  /**
   * @param {Layout} board
   * @param {Table} table
   * @param {(square: number, piece?: number) => void} tap `piece` is the finger that was hit, if any.
   * @param {(square: number) => void} look
   */
  constructor(board, table, tap, look) {
    this.#board = board;
    this.#table = table;
    const { columns, rows, cells } = board;
    const book = cells.findIndex((cell) => cell.book);
    for (const [square, cell] of cells.entries()) {
      if (cell.book && square !== book) continue;
      const d = outline(board, square);
      const color = cell.money ? board.money_color : cell.type === undefined ? "#fffaf0" : board.types[cell.type].color;
      const kind = cell.book ? "book" : cell.money || cell.type !== undefined ? "square" : "tutorial";
      const fingers = html("span", { class: "food-fingers" });
      const attributes = { class: `food-cell ${kind}`, "data-piece": `square-${square}`, tabindex: square ? -1 : 0 };
      const button = html("button", attributes, ...contents(board, square), fingers);
      const span = cell.book ? 2 : 1;
      button.style.gridArea = `${Math.floor(square / columns) + 1} / ${(square % columns) + 1} / span ${span} / span ${span}`;
      button.onclick = ({ target }) => {
        const hit = target instanceof Element ? target.closest("[data-finger]")?.getAttribute("data-finger") : null;
        tap(square, hit ? Number(hit) : undefined);
      };
      button.onpointerenter = () => look(square);
      button.onfocus = () => {
        for (const other of this.#squares.values()) other.button.tabIndex = other.button === button ? 0 : -1;
        look(square);
      };
      button.onkeydown = (event) => this.#step(event, square);
      this.#squares.set(square, { button, fingers, shape: svg("path", { d, fill: color }), glow: svg("path", { d }) });
    }
    const parts = [...this.#squares.values()];
    const lines = svg(
      "svg",
      { viewBox: `0 0 ${columns * UNIT} ${rows * UNIT}`, "aria-hidden": "true" },
      svg("g", { class: "food-shapes" }, ...parts.map((part) => part.shape)),
      svg("g", { class: "food-glows" }, ...parts.map((part) => part.glow)),
    );
    set(this.element, { role: "group", "aria-label": "The squares. Move among them with the arrow keys." });
    fill(this.element, lines, ...parts.map((part) => part.button));
  }

  /** @param {KeyboardEvent} event @param {number} square */
  #step(event, square) {
    const { columns, cells } = this.#board;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = cells[square + step]?.book ? cells.findIndex((cell) => cell.book) : square + step;
    this.#squares.get(next)?.button.focus();
  }

  /** @param {number} piece */
  finger(piece) {
    return this.element.querySelector(`[data-finger="${piece}"]`);
  }

  /**
   * @param {View} view
   * @param {{targets: number[], pieces: number[], chosen: number | null, latest: number | null}} marks
   *   The squares and the fingers that may be tapped, the selected finger, and the last square taken.
   */
  show(view, { targets, pieces, chosen, latest }) {
    const asked = targets.length + pieces.length > 0;
    for (const [square, { button, shape, glow, fingers }] of this.#squares) {
      const here = piecesOn(view, square);
      const lit = targets.includes(square) || here.some((piece) => pieces.includes(piece));
      const { name, text } = reading(this.#board, square);
      const held = here.map((piece) => `${this.#table.name(seatOf(piece))}'s ${view.finger_names[piece % 10]} is here.`);
      const tutorial = button.classList.contains("tutorial") ? "Tutorial: " : "";
      const label = [`${coordinates(this.#board, square)}, ${tutorial}${name}.`, lit && "Allowed.", ...held, text];
      const dim = asked && !lit && button.classList.contains("square");
      const marks = { "data-lit": lit, "data-dim": dim, "data-target": targets.includes(square), "data-held": here.length > 0 };
      set(button, { ...marks, "aria-label": label.filter(Boolean).join(" ") });
      set(shape, { "data-dim": dim });
      set(glow, { "data-latest": square === (view.asking?.square ?? latest) });
      const tips = here.map((piece) => {
        const points = view.scores?.[seatOf(piece)].fingers[piece % 10]?.points;
        const tip = fingertip(seatOf(piece), piece % 10);
        if (points !== undefined && !this.#board.cells[square].money) tip.append(html("span", { class: "food-points" }, points));
        return set(tip, { "data-finger": piece, "data-lit": pieces.includes(piece), "data-chosen": piece === chosen });
      });
      fill(fingers, ...tips);
    }
  }
}
