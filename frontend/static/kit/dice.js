import { svg } from "./dom.js";

/** @import { Motion } from "./motion.js" */

// The pips of each face, as indexes into a three by three grid.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die, `--die` across, with pips for 1 to 6 and a numeral otherwise. @param {number} face */
export function die(face) {
  const marks = PIPS[face - 1]?.map((place) =>
    svg("circle", { cx: 11 + 9 * (place % 3), cy: 11 + 9 * Math.floor(place / 3), r: 3.6 }),
  ) ?? [svg("text", { x: 20, y: 27, "text-anchor": "middle" }, face)];
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 40 40", role: "img", "aria-label": `Die showing ${face}` },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 9 }),
    ...marks,
  );
}

/** Animates dice tumbling into their positions on the page. @param {Element[]} dice @param {Motion} motion */
export async function roll(dice, motion) {
  const tumble = [
    { transform: "translate(-90%, -170%) rotate(-400deg) scale(1.7)", opacity: 0 },
    { transform: "translate(-15%, 8%) rotate(-70deg) scale(1.2)", opacity: 1, offset: 0.55 },
    { transform: "translate(-5%, -22%) rotate(-25deg) scale(1.1)", offset: 0.75 },
    { transform: "none" },
  ];
  await Promise.all(dice.map((each, index) => motion.play(each, tumble, 340, { delay: 60 * index })));
}
