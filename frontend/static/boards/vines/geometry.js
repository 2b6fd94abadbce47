// Computes where a tile lies, and what a previewed tile would touch.
// The server's moves say what is legal; this only finds the point to show, with the same integer arithmetic.

/** @import { Area, End, Placed, Point, Tile, View } from "./view.js" */

/** @param {number} degrees */
const sine = (degrees) => Math.round(Math.sin((degrees * Math.PI) / 180) * 16384);

/** @param {number} x @param {number} y */
export const headingOf = (x, y) => (Math.atan2(x, y) * 180) / Math.PI;

/**
 * Converts a point from a tile's coordinates to the garden's.
 * @param {Point} point @param {{x: number, y: number, heading: number}} joint
 * @returns {Point}
 */
export function laid([x, y], joint) {
  const [sin, cos] = [sine(joint.heading), sine(joint.heading + 90)];
  return [joint.x + ((x * cos + y * sin + 8192) >> 14), joint.y + ((y * cos - x * sin + 8192) >> 14)];
}

/** @param {View} view @returns {Point[]} */
export function plantBeads(view) {
  const grown = view.placed.filter((placed) => !placed.capped);
  const beads = grown.flatMap((placed) => view.tiles[placed.tile].stems.flat().map((bead) => laid(bead, placed)));
  return [[0, view.stem_width], ...beads];
}

/** @param {Point} a @param {Point} b */
const squared = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;

/**
 * @param {View} view @param {Point[]} plant @param {Tile} tile @param {End} end @param {number} turn
 * @returns {{at: Point, what: string} | null}
 */
export function contact(view, plant, tile, end, turn) {
  const [touch, half] = [view.stem_width ** 2, view.stem_width >> 1];
  const atJoint = (/** @type {Point} */ point) => squared(point, [end.x, end.y]) < touch;
  const beads = tile.stems.flat().map((bead) => laid(bead, { ...end, heading: end.heading + turn }));
  for (const bead of beads) {
    if (bead[1] <= half) return { at: [bead[0], 0], what: "the ground" };
    const other = plant.find((each) => squared(each, bead) < touch && !(atJoint(bead) && atJoint(each)));
    if (other) return { at: [(bead[0] + other[0]) / 2, (bead[1] + other[1]) / 2], what: "the plant" };
  }
  for (const { name, x, y, half_width, half_height, radius } of view.obstacles) {
    const gap = (/** @type {Point} */ bead) =>
      Math.max(Math.abs(bead[0] - x) - half_width, 0) ** 2 + Math.max(Math.abs(bead[1] - y) - half_height, 0) ** 2;
    const at = beads.find((bead) => gap(bead) <= (radius + half) ** 2);
    if (at) return { at, what: `an obstacle: ${name}` };
  }
  return null;
}

/** A bit for each of the tile's objects that would bloom. @param {View} view @param {Tile} tile @param {Placed} placed */
export function bloomsOf(view, tile, placed) {
  return tile.objects.reduce((bits, { effect, x, y }, index) => {
    const place = laid(placed.capped ? [0, 0] : [x, y], placed);
    const lit = view.suns.some((sun) => squared(place, [sun.x, sun.y]) <= view.sun_radius ** 2);
    return effect === "bud" && lit ? bits | (1 << index) : bits;
  }, 0);
}

/** @param {Point[]} points @param {number} margin @returns {Area} */
export function around(points, margin) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return {
    left: Math.min(...xs) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(Math.min(...ys) - margin, -700),
    top: Math.max(...ys) + margin,
  };
}
