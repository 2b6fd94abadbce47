// Moves, sizes, turns and lines up boxes. Lengths are millimetres from the card's top left corner.

/** @import { Box, Frame } from "./types.js" */
/** @typedef {{width: number, height: number}} Card */
/** @typedef {{x: number[], y: number[]}} Lines Where upright and level lines lie. */

export const AXES = /** @type {const} */ ([["x", "width"], ["y", "height"]]);
const LEAST_MM = 1;
const TURN_STEP = 15;

/** @param {number} value @param {number} low @param {number} high */
export const clamped = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {Box} box @param {Card} card @returns {Frame} */
export function inMillimetres({ x, y, width, height, turn }, card) {
  const [across, down] = [card.width / 100, card.height / 100];
  return { x: x * across, y: y * down, width: width * across, height: height * down, turn };
}

/** Returns it as a template holds it, within the format's limits. @param {Frame} frame @param {Card} card @returns {Frame} */
export function inPercent({ x, y, width, height, turn }, card) {
  const part = (/** @type {number} */ length, /** @type {number} */ whole, /** @type {number} */ low) => clamped(Math.round((length / whole) * 10_000) / 100, low, 200);
  return { x: part(x, card.width, -100), y: part(y, card.height, -100), width: part(width, card.width, 0.01), height: part(height, card.height, 0.01), turn };
}

/** @param {Frame[]} frames @returns {Frame} */
export function around(frames) {
  const [x, y] = AXES.map(([start]) => Math.min(...frames.map((each) => each[start])));
  const [right, bottom] = AXES.map(([start, length]) => Math.max(...frames.map((each) => each[start] + each[length])));
  return { x, y, width: right - x, height: bottom - y, turn: 0 };
}

/** Lists what a box snaps to: the card's edges, middle and safe margin, and those of other boxes. @param {Card} card @param {number} margin @param {Frame[]} others @returns {Lines} */
export function snapLines(card, margin, others) {
  const [x, y] = AXES.map(([start, length]) => [
    ...[0, margin, card[length] / 2, card[length] - margin, card[length]],
    ...others.filter(({ turn }) => !turn).flatMap((each) => [0, 0.5, 1].map((part) => each[start] + part * each[length])),
  ]);
  return { x, y };
}

/** Finds the shortest way, within `reach`, that puts one of the points on a line. @param {number[]} points @param {number[]} lines @param {number} reach */
function nearest(points, lines, reach) {
  const ways = lines.flatMap((line) => points.map((point) => ({ by: line - point, line })));
  return ways.filter(({ by }) => Math.abs(by) < reach).sort((a, b) => Math.abs(a.by) - Math.abs(b.by))[0];
}

/** @param {Frame[]} frames @param {{x: number, y: number}} way @param {Lines} lines @param {number} reach */
export function moved(frames, way, lines, reach) {
  const [all, by] = [around(frames), { ...way }];
  /** @type {Lines} */
  const guides = { x: [], y: [] };
  for (const [start, length] of AXES) {
    const snap = way[start] !== 0 && nearest([0, 0.5, 1].map((part) => all[start] + way[start] + part * all[length]), lines[start], reach);
    if (snap) [by[start], guides[start]] = [way[start] + snap.by, [snap.line]];
  }
  return { frames: frames.map((each) => ({ ...each, x: each.x + by.x, y: each.y + by.y })), guides };
}

/** @param {{x: number, y: number}} way @param {number} degrees */
function rotated({ x, y }, degrees) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/**
 * Drags a side or a corner, while the opposite one stays.
 * @param {Frame} frame @param {{x: number, y: number}} grip Each is -1, 0 or 1, from the box's middle.
 * @param {{x: number, y: number}} way @param {Lines} lines @param {number} reach @param {boolean} inProportion
 */
export function sized(frame, grip, way, lines, reach, inProportion) {
  const [along, now] = [rotated(way, -frame.turn), { ...frame }];
  /** @type {Lines} */
  const guides = { x: [], y: [] };
  for (const [start, length] of AXES.filter(([start]) => grip[start])) {
    const edge = frame[start] + (grip[start] > 0 ? frame[length] : 0) + along[start];
    const snap = !frame.turn && !inProportion && nearest([edge], lines[start], reach);
    if (snap) guides[start] = [snap.line];
    now[length] = Math.max(LEAST_MM, frame[length] + grip[start] * (along[start] + (snap ? snap.by : 0)));
  }
  if (inProportion) {
    const scale = Math.max(...AXES.filter(([start]) => grip[start]).map(([, length]) => now[length] / frame[length]));
    [now.width, now.height] = [frame.width * scale, frame.height * scale];
  }
  const grown = { x: now.width - frame.width, y: now.height - frame.height };
  const middle = rotated({ x: (grip.x * grown.x) / 2, y: (grip.y * grown.y) / 2 }, frame.turn);
  return { frames: [{ ...now, x: frame.x + middle.x - grown.x / 2, y: frame.y + middle.y - grown.y / 2 }], guides };
}

/** Turns a box so that its top faces the point. @param {Frame} frame @param {{x: number, y: number}} point @param {boolean} freely */
export function turned(frame, point, freely) {
  const degrees = (Math.atan2(point.x - frame.x - frame.width / 2, frame.y + frame.height / 2 - point.y) * 180) / Math.PI;
  const step = freely ? 1 : TURN_STEP;
  return { frames: [{ ...frame, turn: Math.round(degrees / step) * step + 0 }], guides: { x: [], y: [] } };
}

/** @param {Frame} frame @param {Frame} within @param {0 | 1} axis @param {number} part 0 is the start, 0.5 the middle and 1 the end. @returns {Frame} */
export function aligned(frame, within, axis, part) {
  const [start, length] = AXES[axis];
  return { ...frame, [start]: within[start] + part * (within[length] - frame[length]) };
}
