// Where each piece on a board is drawn, and how large.

import { across, ratioOf } from "./felt-sizes.js";
import { CELL, keyOf } from "./surface-geometry.js";

/** @import { Card } from "./felt-pieces.js" */
/** @import { Plan } from "./surface-geometry.js" */
/** @typedef {{x: number, y: number, width: number, angle: number, stacked: number}} Placing `x` and `y` are the centre. */

// Each tile of a stack lies this much up and left of the one beneath, for the first few.
const LIFT = 2.5;
const MOST_LIFTED = 3;

/** Whether a piece stands on a cell beside others, and does not cover it. @param {Card} card */
export const isSmall = ({ shape }) => shape === "pawn" || shape === "token";

/** As large as its cells hold it, whole. @param {Plan} plan @param {Card} card @param {[number, number]} size */
function printedWidth({ grid }, card, size) {
  const ratio = ratioOf(size);
  if (isSmall(card)) return CELL * 0.72 * Math.min(1, ratio);
  if (card.shape === "domino") return CELL * (grid === "hex" ? 0.8 : 1) * Math.min(2, ratio);
  if (grid === "none") return card.shape ? CELL * Math.min(1, ratio * 1.155) : CELL * across(size);
  if (grid !== "hex") return CELL * (card.cut ? 1 : 0.98) * Math.min(1, ratio);
  if (card.cut === "hex") return CELL * Math.min(1, ratio * 1.155);
  return card.cut === "round" ? CELL * 0.96 * Math.min(1, ratio) : (CELL * 1.05 * ratio) / Math.hypot(1, ratio);
}

/** @param {Plan} plan @param {Card} card */
function widthOf(plan, card) {
  const { grid } = plan;
  if (card.size) return printedWidth(plan, card, card.size);
  if (isSmall(card)) return CELL * 0.72;
  if (card.shape === "domino") return CELL * (grid === "hex" ? 1.6 : 2);
  if (grid === "none" || card.shape === grid) return CELL;
  if (card.shape) return CELL * (grid === "hex" ? 0.76 : 0.86);
  return CELL * (grid === "hex" ? 0.6 : 0.7);
}

/** Places one piece as if it were alone on its cell. @param {Plan} plan @param {Card} card @returns {Placing} */
export function placing(plan, card) {
  const turn = card.turn ?? 0;
  const centres = plan.covered({ x: card.x, y: card.y }, turn, card.shape).map((spot) => plan.centre(spot));
  const [first, last] = [centres[0], centres[centres.length - 1]];
  const angle = (turn * 360) / plan.turns;
  return { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2, width: widthOf(plan, card), angle, stacked: 1 };
}

/**
 * Places all pieces. Pawns and tokens that share a cell shrink to stand side by side, and tiles stack.
 * @param {Plan} plan @param {Card[]} cards Bottom first. @returns {Placing[]}
 */
export function placings(plan, cards) {
  /** @type {Map<string, Card[]>} */
  const sharing = new Map();
  const groups = cards.map((card) => {
    const key = `${keyOf({ x: card.x, y: card.y })} ${isSmall(card)}`;
    const group = sharing.get(key) ?? [];
    sharing.set(key, group);
    return { group, place: group.push(card) - 1 };
  });
  return cards.map((card, number) => {
    const [alone, { group, place }] = [placing(plan, card), groups[number]];
    if (group.length === 1) return alone;
    if (!isSmall(card)) {
      const lift = Math.min(place, MOST_LIFTED) * LIFT;
      return { ...alone, x: alone.x - lift, y: alone.y - lift, stacked: place === group.length - 1 ? group.length : 1 };
    }
    const columns = Math.ceil(Math.sqrt(group.length));
    const [rows, width] = [Math.ceil(group.length / columns), (CELL * 0.96) / columns];
    const [right, down] = [(place % columns) - (columns - 1) / 2, Math.floor(place / columns) - (rows - 1) / 2];
    return { ...alone, x: alone.x + right * width, y: alone.y + down * width, width: width * Math.min(1, card.size ? ratioOf(card.size) : 1) };
  });
}
