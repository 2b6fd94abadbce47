// The tile, end and angle that a player is trying out, previewed as a "ghost" without asking the server.

import { bloomsOf, contact, headingOf } from "./geometry.js";

/** @import { Move } from "../../kit/types.js" */
/** @import { End, Placed, Point, View } from "./view.js" */

/**
 * @typedef {object} Ghost
 * @property {Placed} placed
 * @property {number} turn
 * @property {boolean} legal
 * @property {number | null} move Null where the tile fits at no turn.
 * @property {{at: Point, what: string} | null} hit
 * @property {number[][]} runs The first and the last of each run of legal turns.
 * @property {Point} handle Where the knob that turns the tile is, in the tile's coordinates.
 * @property {number} bias The handle's heading on the tile.
 * @property {string} text
 */

export class Aim {
  /** The picked tile's index in the hand, or -1. */
  slot = -1;
  /** @type {End | null} */
  end = null;
  turn = 0;
  #view;
  #families;

  /** @param {View} view @param {Move[]} moves */
  constructor(view, moves) {
    this.#view = view;
    this.#families = moves.filter((move) => "end" in move);
    if (this.#families.length) this.pickTile(view.hand.findIndex((row) => this.fits(row)));
  }

  get active() {
    return this.slot >= 0;
  }

  /** @param {number} row */
  fits(row) {
    return this.#families.some((move) => move.tile === row);
  }

  /** @param {End} end */
  family(end) {
    return this.#families.find((move) => move.tile === this.#view.hand[this.slot] && move.end === end.number);
  }

  /** @param {number} slot */
  pickTile(slot) {
    this.slot = slot;
    const lit = this.#view.ends.filter((end) => this.family(end));
    this.pickEnd(this.end ?? (lit.length === 1 ? lit[0] : null));
  }

  /** Picks an end, and starts from the straightest angle that fits. @param {End | null} end */
  pickEnd(end) {
    this.end = end;
    const family = end && this.family(end);
    this.turn = family && !family.cap ? family.id - family.straight : 0;
  }

  /** @param {number} degrees */
  turnTo(degrees) {
    const { angle_step: step, max_turn: most } = this.#view;
    if (this.end && !this.family(this.end)?.cap) this.turn = Math.min(Math.max(Math.round(degrees / step) * step, -most), most) || 0;
  }

  /** @param {number} steps */
  nudge(steps) {
    this.turnTo(this.turn + steps * this.#view.angle_step);
  }

  /** @param {Point} point */
  pointAt([x, y]) {
    if (!this.end) return;
    const degrees = headingOf(x - this.end.x, y - this.end.y) - this.end.heading - this.#bias();
    this.turnTo(((degrees + 900) % 360) - 180);
  }

  #tile() {
    return this.#view.tiles[this.#view.hand[this.slot]];
  }

  #bias() {
    const tips = this.#tile().stems.map((beads) => headingOf(...beads[beads.length - 1]));
    return tips.reduce((sum, heading) => sum + heading) / tips.length;
  }

  /** @param {Point[]} plant @returns {Ghost | null} */
  ghost(plant) {
    const { end, turn } = this;
    if (!end) return null;
    const [view, tile, family, bias] = [this.#view, this.#tile(), this.family(end), this.#bias()];
    const capped = Boolean(family?.cap);
    /** @type {number[][]} */
    const runs = family?.turns ?? [];
    const legal = capped || runs.some(([first, last]) => first <= turn && turn <= last);
    const placed = { tile: view.hand[this.slot], end: end.number, x: end.x, y: end.y, heading: end.heading + turn, capped, blooms: 0 };
    placed.blooms = bloomsOf(view, tile, placed);
    const hit = legal ? null : contact(view, plant, tile, end, turn);
    const reach = (capped ? 200 : Math.max(...tile.stems.flat().map((bead) => Math.hypot(...bead)))) + 420;
    const radians = (bias * Math.PI) / 180;
    const angle = capped ? "As a cap" : turn ? `${Math.abs(turn)}° ${turn < 0 ? "left" : "right"}` : "Straight on";
    const verdict = hit ? `It would touch ${hit.what}.` : placed.blooms ? "It fits, and blooms." : "It fits.";
    return {
      placed, turn, legal, hit, runs, bias,
      move: !family ? null : capped ? family.id : family.straight + turn,
      handle: [Math.round(reach * Math.sin(radians)), Math.round(reach * Math.cos(radians))],
      text: `${angle}. ${verdict}`,
    };
  }
}
