// Draws dominoes as SVG. They match the printed ones, but pictures and words stay upright in any rotation.

import { svg } from "../../kit/dom.js";
import { iconUrl } from "../../kit/icons.js";
import { ACROSS, itemOf, turned } from "./view.js";

/** @import { Domino, Items } from "./view.js" */

// Half a domino is a square of this size, centred on its origin.
export const CELL = 100;
const SIDES = [[0, -50], [50, 0], [0, 50], [-50, 0]];
const STAR = Array.from({ length: 20 }, (_, step) => {
  const [radius, angle] = [step % 2 ? 16 : 20, (step * Math.PI) / 10];
  return `${(radius * Math.sin(angle)).toFixed(1)},${(radius * Math.cos(angle)).toFixed(1)}`;
}).join(" ");
const LONGEST_NAME = 16;

/** @param {string} kind @param {number} x @param {number} y @param {number} width @param {number} height */
export const rect = (kind, x, y, width, height, rx = 0) => svg("rect", { class: kind, x, y, width, height, rx });

/** @param {number} x @param {number} y @param {...(SVGElement | false)} children */
export const at = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);

/** The centre lines of a half's open sides. @param {number} half */
function route(half) {
  const ends = SIDES.filter((_, side) => (half >> side) & 1);
  if (ends.length === 2) {
    const [[ax, ay], [bx, by]] = ends;
    const cross = ax * by - ay * bx;
    return `M${ax} ${ay}${cross ? `A50 50 0 0 ${cross < 0 ? 1 : 0} ` : "L"}${bx} ${by}`;
  }
  return ends.map(([x, y]) => `M${x} ${y}L0 0`).join("");
}

/** @param {string} kind @param {number} half */
function path(kind, half) {
  const d = route(half);
  const sides = half & 15;
  const layers = kind === "track" ? ["rails", "gap", "ties"] : ["kerb", "surface", "pattern"];
  const strokes = layers.map((layer) => svg("path", { class: layer, d }));
  const tunnel =
    !(sides & (sides - 1)) &&
    svg(
      "g",
      { transform: `rotate(${90 * Math.log2(sides)})` },
      svg("path", { class: "arch", d: "M-29-10Q-31 30 0 30Q31 30 29-10z" }),
      svg("path", { class: "mouth", d: "M-17-11Q-18 17 0 17Q18 17 17-11z" }),
    );
  return svg("g", { class: `way ${kind}` }, ...strokes, tunnel);
}

/** @param {string} name */
function sign(name) {
  const letters = [...name];
  const text = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
  const squeeze = letters.length > 11 ? { textLength: 80, lengthAdjust: "spacingAndGlyphs" } : {};
  return at(0, 35, rect("sign", -43, -9, 86, 18, 5), svg("text", { class: "name", ...squeeze }, text));
}

/** @param {string} kind @param {string} badge */
function corner(kind, badge) {
  const shapes = { stall: rect("badge", -14, -14, 28, 28, 5), decoration: svg("circle", { class: "badge", r: 16 }) };
  const shape = kind === "stall" || kind === "decoration" ? shapes[kind] : svg("polygon", { class: "badge", points: STAR });
  return at(-30, -30, shape, svg("text", { class: "value" }, badge));
}

/** @param {Items} items @param {number} half */
function drawHalf(items, half) {
  const { name, kind, icon, badge } = itemOf(items, half);
  const way = half & 15 ? path(kind, half) : false;
  if (way && !badge) return way;
  const plot = rect("plot", -45, -45, 90, 90, kind === "decoration" ? 45 : 9);
  const awning =
    kind === "stall" && ["awning", "awning stripes"].map((layer) => svg("path", { class: layer, d: "M-45.5-37h91" }));
  const size = way ? 46 : awning ? 56 : 66;
  const picture = icon
    ? svg("image", { href: iconUrl(icon), x: -size / 2, y: 28 - size, width: size, height: size })
    : svg("text", { class: "initial", y: -4 }, [...name][0]);
  return svg("g", { class: kind }, plot, way, ...(awning || []), picture, sign(name), badge !== "" && corner(kind, badge));
}

/** The outline of a domino whose first half is at the origin. @param {string} kind @param {number} turn */
export function outline(kind, turn) {
  const [x, y] = ACROSS[turn];
  return rect(kind, Math.min(x, 0) * CELL - 50, Math.min(y, 0) * CELL - 50, x ? 200 : 100, y ? 200 : 100, 7);
}

/**
 * Draws a domino with its first half at the origin.
 * @param {Items} items @param {Domino} domino @param {number} turn
 */
export function drawDomino(items, [, first, second], turn) {
  const [x, y] = ACROSS[turn];
  return svg(
    "g",
    { class: "domino" },
    outline("grass", turn),
    svg("path", { class: "seam", d: x ? `M${x * 50} -50v100` : `M-50 ${y * 50}h100` }),
    outline("rim", turn),
    drawHalf(items, turned(first, turn)),
    at(x * CELL, y * CELL, drawHalf(items, turned(second, turn))),
  );
}

export const entranceSign = () =>
  at(50, 0, rect("gate", -46, -15, 92, 30, 7), svg("text", { class: "gate-name" }, "ENTRANCE"));

/** Draws a domino as an SVG of its own, for a hand or the market. @param {Items} items @param {Domino} domino */
export function dominoPicture(items, domino, turn = 0) {
  const viewBox = ["-52 -52 204 104", "-52 -52 104 204", "-152 -52 204 104", "-52 -152 104 204"][turn];
  return svg("svg", { viewBox, "aria-hidden": "true" }, drawDomino(items, domino, turn));
}
