// Where a board's cells lie, in the Surface's own units. rules/tabletop/geometry.py has the same cells.

/** @import { Area, Point } from "./pan-zoom.js" */

/** The width of a cell, and of a piece. */
export const CELL = 72;
const REACH = 63;
/** The points across a piece, on a board with no grid. */
export const FINE = 8;
const HEX_HEIGHT = (CELL * 2) / Math.sqrt(3);
const SQUARE = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const HEX_BY_ROW = [
  [[1, 0], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1]],
  [[1, 0], [1, 1], [0, 1], [-1, 0], [0, -1], [1, -1]],
];

/** @param {Point} spot */
export const keyOf = ({ x, y }) => `${x}-${y}`;

export class Plan {
  /** @param {{grid?: string, width?: number | null, height?: number | null, [more: string]: any}} board */
  constructor({ grid = "square", width = null, height = null }) {
    this.grid = grid;
    this.width = width;
    this.height = height;
    this.turns = grid === "hex" ? 6 : 4;
    this.cellHeight = grid === "hex" ? HEX_HEIGHT : CELL;
  }

  /** @param {Point} spot */
  holds({ x, y }) {
    if (this.width === null || this.height === null) return Math.abs(x) <= REACH && Math.abs(y) <= REACH;
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} spot @param {number} turn @returns {Point} */
  step({ x, y }, turn) {
    const [right, down] = (this.grid === "hex" ? HEX_BY_ROW[y & 1] : SQUARE)[turn % this.turns];
    return { x: x + right, y: y + down };
  }

  /** @param {Point} spot */
  neighbours(spot) {
    return Array.from({ length: this.turns }, (_, turn) => this.step(spot, turn));
  }

  /** The cells that a piece lies on. @param {Point} spot @param {number} turn @param {string} [shape] */
  covered(spot, turn, shape) {
    return shape === "domino" && this.grid !== "none" ? [spot, this.step(spot, turn)] : [spot];
  }

  /** @param {Point} spot @returns {Point} */
  centre({ x, y }) {
    if (this.grid === "hex") return { x: (x + 0.5 + (y & 1) / 2) * CELL, y: (y * 0.75 + 0.5) * HEX_HEIGHT };
    const pitch = this.grid === "none" ? CELL / FINE : CELL;
    return { x: (x + 0.5) * pitch, y: (y + 0.5) * pitch };
  }

  /** The cell under a point, which may be off the board. @param {Point} point @returns {Point} */
  spotAt(point) {
    if (this.grid !== "hex") {
      const pitch = this.grid === "none" ? CELL / FINE : CELL;
      return { x: Math.floor(point.x / pitch), y: Math.floor(point.y / pitch) };
    }
    const y = Math.floor(point.y / (HEX_HEIGHT * 0.75));
    const guess = { x: Math.floor(point.x / CELL - (y & 1) / 2), y };
    /** @param {Point} spot */
    const away = (spot) => Math.hypot(this.centre(spot).x - point.x, this.centre(spot).y - point.y);
    return this.neighbours(guess).reduce((best, spot) => (away(spot) < away(best) ? spot : best), guess);
  }

  /**
   * The cells to draw, row by row. A growing board has two rings around what lies on it, so that a domino fits.
   * @param {Point[]} occupied
   */
  cells(occupied) {
    const { width, height } = this;
    if (this.grid === "none") return [];
    if (width !== null && height !== null) return Array.from({ length: width * height }, (_, n) => ({ x: n % width, y: Math.floor(n / width) }));
    return this.around(this.around(occupied)).sort((a, b) => a.y - b.y || a.x - b.x);
  }

  /** These cells and their neighbours; with none, those of the board's middle. @param {Point[]} spots */
  around(spots) {
    const all = (spots.length ? spots : [{ x: 0, y: 0 }]).flatMap((spot) => [spot, ...this.neighbours(spot)]);
    return [...new Map(all.filter((spot) => this.holds(spot)).map((spot) => [keyOf(spot), spot])).values()];
  }

  /** All of a fixed board, or what lies on a growing one and the cells beside it. @param {Point[]} occupied @returns {Area} */
  area(occupied) {
    const { width, height } = this;
    if (width === null || height === null) return this.bounds(this.around(occupied));
    if (this.grid === "hex") return { x: 0, y: 0, width: (width + (height > 1 ? 0.5 : 0)) * CELL, height: (height * 0.75 + 0.25) * HEX_HEIGHT };
    const pitch = this.grid === "none" ? CELL / FINE : CELL;
    return { x: 0, y: 0, width: width * pitch, height: height * pitch };
  }

  /** @param {Point[]} spots @returns {Area} */
  bounds(spots) {
    const centres = spots.map((spot) => this.centre(spot));
    const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs) - CELL / 2, Math.min(...ys) - this.cellHeight / 2];
    return { x, y, width: Math.max(...xs) + CELL / 2 - x, height: Math.max(...ys) + this.cellHeight / 2 - y };
  }
}
