// The move that a player is trying out: the domino picked, its rotation (`turn`), and the cell pointed at.

import { CELL } from "./art.js";
import { ACROSS, buildMove, cellMove, sameCell, spotsOf } from "./view.js";

/** @import { Point } from "../../kit/pan-zoom.js" */
/** @import { State } from "../../kit/types.js" */
/** @import { Cell, Domino, View } from "./view.js" */

export class Choice {
  /** @type {Domino | null} */
  domino = null;
  turn = 0;
  /** The cell pointed at. With a domino picked, it is where the first half lies. @type {Cell | null} */
  cell = null;
  /** @type {Cell[][]} */
  #spots = [];

  /** @param {State<View>} state */
  constructor(state) {
    this.state = state;
  }

  /** The step that the viewer is asked for, if any. */
  get step() {
    return this.state.moves.length ? this.state.view.step : null;
  }

  /** @param {Domino} domino */
  pick(domino) {
    this.domino = domino;
    this.#spots = spotsOf(this.state.moves.find((move) => move.domino === domino[0]));
    this.turn = Math.max(this.#spots.findIndex((cells) => cells.length), 0);
  }

  rotate() {
    this.turn = (this.turn + 1) % 4;
  }

  /** The cells that are lit. @returns {Cell[]} */
  targets() {
    return this.domino ? this.#spots[this.turn] : this.state.moves.flatMap((move) => (move.at ? [move.at] : []));
  }

  /** The legal moves on the cell pointed at. Two pawns on one cell give two moves. */
  moves() {
    const { cell, domino } = this;
    if (!cell) return [];
    if (!domino) return this.state.moves.filter((move) => move.at && sameCell(move.at, cell));
    const fits = this.targets().some((spot) => sameCell(spot, cell));
    return fits ? [{ id: buildMove(domino[0], cell, this.turn), label: "Build here" }] : [];
  }

  /** The move to ask the server about, when the cell has no legal one. */
  attempt() {
    if (!this.cell) return null;
    if (this.domino) return buildMove(this.domino[0], this.cell, this.turn);
    return this.step === "claim" || this.step === "tunnel" || this.step === "evict" ? cellMove(this.step, this.cell) : null;
  }

  /**
   * Returns the cell for a point. A domino can cover the point with either half, and a way that fits wins.
   * @param {Point} point @returns {Cell}
   */
  cellAt(point) {
    const [x, y] = [point.x / CELL, point.y / CELL];
    /** @type {Cell} */
    const under = [Math.floor(x + 0.5), Math.floor(y + 0.5)];
    if (!this.domino) return under;
    const [right, down] = ACROSS[this.turn];
    /** @type {Cell[]} */
    const ways = [under, [under[0] - right, under[1] - down]];
    if ((x - under[0]) * right + (y - under[1]) * down < 0) ways.reverse();
    return ways.find((way) => this.targets().some((spot) => sameCell(spot, way))) ?? ways[0];
  }

  /** Whether a point lies on the previewed domino, or on the cell pointed at. @param {Point} point */
  covers(point) {
    const [right, down] = this.domino ? ACROSS[this.turn] : [0, 0];
    const [x, y] = [Math.floor(point.x / CELL + 0.5), Math.floor(point.y / CELL + 0.5)];
    return this.cell !== null && (sameCell(this.cell, [x, y]) || sameCell(this.cell, [x - right, y - down]));
  }

  /** Moves on to the next lit cell. @param {1 | -1} way */
  next(way) {
    const { cell } = this;
    const targets = this.targets();
    const place = targets.findIndex((target) => cell && sameCell(target, cell));
    if (targets.length) this.cell = targets[place < 0 ? 0 : (place + way + targets.length) % targets.length];
  }
}
