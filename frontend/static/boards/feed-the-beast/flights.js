// Animates what has just happened, on a board that already shows the result.

import { token } from "./pieces.js";

/** @import { GameEvent } from "../../kit/types.js" */
/** @import { Motion } from "../../kit/motion.js" */
/** @import { Flight, View } from "./view.js" */

const MOST_FLIGHTS = 8;
const POP = { transform: ["scale(0.9)", "scale(1.03)", "none"], opacity: [0.2, 1, 1] };
const CHEW = { transform: ["none", "scale(1.12, 0.88)", "scale(0.95, 1.06)", "none"] };
const SHAKE = { transform: ["none", "rotate(-12deg)", "rotate(12deg)", "rotate(-8deg)", "none"] };

/** By an event's kind: what moves, and how. @type {Record<string, [string, PropertyIndexedKeyframes]>} */
const GESTURES = {
  right: [".feast-portrait > :last-child", CHEW],
  extra: [".feast-portrait > :last-child", CHEW],
  wrong: [".feast-portrait > :last-child", SHAKE],
  flip: [".feast-portrait", { transform: ["scaleX(0)", "none"] }],
  reset: [".feast-belly", POP],
  empty: [".feast-belly", POP],
  menu: [".feast-menu", POP],
  market: [".feast-market", POP],
};

/** @param {HTMLElement} board @param {GameEvent[]} events @param {View} view @param {Motion} motion */
export async function playOut(board, events, view, motion) {
  if (!motion.on) return;
  /** @type {Flight[]} */
  const flights = events.flatMap((event) => event.flights ?? []).slice(-MOST_FLIGHTS);
  const gestures = [...new Set(events.map((event) => event.kind))].flatMap((kind) => {
    const element = kind in GESTURES && board.querySelector(GESTURES[kind][0]);
    return element ? [motion.play(element, GESTURES[kind][1], 450)] : [];
  });
  await Promise.all([...gestures, ...flights.map((flight, at) => fly(board, flight, 50 * at, view, motion))]);
}

/** @param {HTMLElement} board @param {Flight} flight @param {number} delay @param {View} view @param {Motion} motion */
async function fly(board, { food, from, to }, delay, view, motion) {
  const origin = board.getBoundingClientRect();
  const transform = [from, to].map((place) => {
    const element = board.querySelector(`[data-piece="${place}-${food ?? "secret"}"]`) ?? board.querySelector(`[data-place="${place}"]`);
    const { left, top, width, height } = (element ?? board).getBoundingClientRect();
    return `translate(${left + width / 2 - origin.left}px, ${top + height / 2 - origin.top}px)`;
  });
  const ghost = token(food === null ? null : view.foods[food]);
  ghost.classList.add("feast-ghost");
  ghost.setAttribute("aria-hidden", "true");
  board.append(ghost);
  await motion.play(ghost, { transform, opacity: [1, 1] }, 400, { delay, easing: "ease-in-out" });
  ghost.remove();
}
