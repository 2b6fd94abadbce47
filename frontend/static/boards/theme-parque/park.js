// Draws the park: dominoes, pawns and their points, and over them what is lit or pointed at.

import { fill, set, svg } from "../../kit/dom.js";
import { seatColor, seatShape } from "../../kit/seats.js";
import { CELL, at, drawDomino, entranceSign, outline, rect } from "./art.js";
import { ACROSS, cellsIn, sameCell, secondCell } from "./view.js";

/** @import { Motion } from "../../kit/motion.js" */
/** @import { Cell, Domino, View } from "./view.js" */

// The margin around the park, in cells: enough for the farthest lit spot.
const ROOM = 1.6;

/** @param {readonly number[]} cell @param {...(SVGElement | false)} children */
const on = (cell, ...children) => at(cell[0] * CELL, cell[1] * CELL, ...children);

/**
 * The bounding box of the cells with a margin of `room` cells, in the drawing's units.
 * @param {Cell[]} cells @param {number} room
 */
export function areaOf(cells, room) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs) - 0.5 - room, Math.min(...ys) - 0.5 - room];
  const [width, height] = [Math.max(...xs) + 0.5 + room - x, Math.max(...ys) + 0.5 + room - y];
  return { x: x * CELL, y: y * CELL, width: width * CELL, height: height * CELL };
}

/** @param {View} view */
export const parkArea = (view) =>
  areaOf(view.park.flatMap(([, , , x, y, turn]) => [[x, y], secondCell([x, y], turn)]), view.step ? ROOM : 0.6);

/**
 * Keeps the children of a layer that are still wanted, and returns those that are new.
 * @param {SVGElement} layer @param {[key: string, draw: () => SVGElement][]} wanted
 */
function update(layer, wanted) {
  const old = new Map([...layer.children].map((child) => [child.getAttribute("data-key"), child]));
  const children = wanted.map(([key, draw]) => old.get(key) ?? set(draw(), { "data-key": key }));
  const added = children.filter((child) => !child.parentNode);
  const kept = new Set(children);
  for (const child of old.values()) if (!kept.has(child)) child.remove();
  layer.append(...added);
  return added;
}

export class Park {
  #dominoes = svg("g");
  #notes = svg("g");
  #pawns = svg("g");
  #lit = svg("g");
  #pointed = svg("g");
  element = svg("g", {}, this.#dominoes, this.#lit, this.#notes, this.#pawns, this.#pointed);

  /** Draws the park. New dominoes and pawns drop into place. @param {View} view @param {Motion} motion */
  show(view, motion) {
    const built = update(
      this.#dominoes,
      view.park.map((laid, order) => [
        laid.join(),
        () => {
          const [number, , , x, y, turn] = laid;
          const domino = drawDomino(view.items, laid, turn);
          if (!order) domino.append(entranceSign());
          return set(on([x, y], domino), { "data-piece": order ? `domino-${number}` : "entrance" });
        },
      ]),
    );
    const claimed = update(
      this.#pawns,
      view.pawns.map(([x, y, seat], order) => {
        const before = view.pawns.slice(0, order).filter((other) => sameCell(other, [x, y])).length;
        const [right, down] = [26 - 28 * (before % 3), 6 + 22 * Math.floor(before / 3)];
        return [[x, y, seat, before].join(), () => on([x, y], at(right, down, pawn(seat)))];
      }),
    );
    const [, , , x, y, turn] = view.park[view.park.length - 1];
    const newest = view.step !== null && view.park.length > 1 && on([x, y], outline("newest", turn));
    fill(this.#notes, newest, ...view.tunnels.map(tunnel), ...view.worth.map(([x, y, points]) => on([x, y], worth(points))));
    const drop = { transform: ["translateY(-70px) scale(1.3)", "none"], opacity: [0, 1] };
    const pieces = [...built, ...claimed].flatMap((piece) => [...piece.querySelectorAll(".domino, .pawn")]);
    return Promise.all(pieces.map((piece) => motion.play(piece, drop, 350)));
  }

  /** @param {Cell[]} spots The cells on which the first half can go. @param {number} turn */
  lightSpots(spots, turn) {
    const [x, y] = ACROSS[turn];
    const [width, height] = x ? [70, 36] : [36, 70];
    const mark = () => at(x * 50, y * 50, rect("spot", -width / 2, -height / 2, width, height, 9));
    fill(this.#lit, ...spots.map((cell) => set(on(cell, mark()), { "data-target": cell.join() })));
  }

  /** @param {Cell[]} cells @param {Cell[]} asking */
  lightCells(cells, asking) {
    const frame = () => ["target", "target dashes"].map((layer) => rect(layer, -47, -47, 94, 94, 12));
    const targets = cells.map((cell) => set(on(cell, ...frame()), { "data-target": cell.join() }));
    fill(this.#lit, ...targets, ...asking.map((cell) => on(cell, svg("circle", { class: "asking", r: 46 }))));
  }

  /**
   * Previews a domino on a cell, with a tick if it fits and a cross if not.
   * @param {View} view @param {Domino} domino @param {Cell} cell @param {number} turn @param {boolean} fits
   */
  tryOut(view, domino, cell, turn, fits) {
    const [x, y] = ACROSS[turn];
    const verdict = at(
      x * 50,
      y * 50,
      svg("circle", { class: "verdict", r: 17 }),
      svg("path", { class: "tick", d: fits ? "M-8 0l6 6l10-12" : "M-7-7l14 14m0-14l-14 14" }),
    );
    const ghost = on(cell, drawDomino(view.items, domino, turn), outline("frame", turn), verdict);
    fill(this.#pointed, set(ghost, { class: `ghost ${fits ? "fits" : "misfit"}` }));
  }

  /** Frames a cell, and numbers the cells of its queue. @param {View} view @param {Cell | null} cell */
  pointAt(view, cell) {
    if (!cell) return void fill(this.#pointed);
    const queue = cellsIn(view.worth.find((entry) => sameCell(entry, cell))?.[4] ?? []);
    const steps = queue.map((place, order) =>
      on(place, rect("queue-cell", -46, -46, 92, 92, 12), at(-28, -28, svg("circle", { class: "tag", r: 15 }), svg("text", {}, order + 1))),
    );
    fill(this.#pointed, ...steps, on(cell, rect("cursor", -50, -50, 100, 100, 12)));
  }
}

/** @param {number} seat */
const pawn = (seat) =>
  svg(
    "g",
    { class: "pawn" },
    svg("circle", { r: 22 }),
    svg("path", { d: seatShape(seat), fill: seatColor(seat), transform: "scale(1.5) translate(-12 -12.5)" }),
  );

/** Draws a tag with the points that an attraction or a stall would score now. @param {number} points */
function worth(points) {
  const text = String(points).replace("-", "−");
  const width = 16 + 12 * text.length;
  return at(48 - width / 2, -34, rect(points ? "tag" : "tag nothing", -width / 2, -14, width, 28, 14), svg("text", {}, text));
}

/** @param {number[]} ends @param {number} order */
function tunnel(ends, order) {
  const [from, to] = cellsIn(ends);
  const letter = String.fromCharCode(65 + (order % 26));
  const d = `M${from[0] * CELL} ${from[1] * CELL}L${to[0] * CELL} ${to[1] * CELL}`;
  const tags = [from, to].map((cell) => on(cell, svg("circle", { class: "tag", r: 14 }), svg("text", {}, letter)));
  return svg("g", {}, svg("path", { class: "burrow", d }), ...tags);
}
