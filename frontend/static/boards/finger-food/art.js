// The small pictures that the sheet and the panels share.

import { html, svg } from "../../kit/dom.js";
import { seatColor, seatMark } from "../../kit/seats.js";
import { iconUrl } from "../../kit/icons.js";
import { initial } from "./view.js";

/** @import { Layout, Note, Recipe, SquareType } from "./view.js" */

const FINGERS = ["M-20 28L-45 8", "M-18 6L-29-30", "M-1 2L-3-43", "M14 4L23-35", "M25 16L43-11"];

/** @template {HTMLElement} E @param {E} element @param {string} color */
export function tinted(element, color) {
  element.style.setProperty("--color", color);
  return element;
}

/** A square type's icon, or its initial if it has none. @param {Note} note */
export function picture({ icon, name }) {
  if (icon) return html("img", { class: "food-picture", src: iconUrl(icon), alt: "", draggable: "false" });
  return html("span", { class: "food-picture", "aria-hidden": "true" }, [...name][0].toUpperCase());
}

/** A picture on its type's colour. @param {Note & {color?: string}} note */
export const badge = (note) => tinted(html("span", { class: "food-badge" }, picture(note)), note.color ?? "#fff");

/** A type's price, or a hand with the forbidden fingers dark. @param {SquareType} type */
export function corner({ price, ban }) {
  if (price) return html("span", { class: "food-corner price" }, `$${price}`);
  if (!ban.length) return null;
  return svg(
    "svg",
    { class: "food-corner ban", viewBox: "-58 -58 116 116", "aria-hidden": "true" },
    svg("path", { class: "edge", d: FINGERS.join("") }),
    svg("ellipse", { class: "edge", cx: 2, cy: 22, rx: 21, ry: 18 }),
    ...FINGERS.map((d, finger) => svg("path", { d, class: ban.includes(finger) && "dark" })),
    svg("ellipse", { cx: 2, cy: 22, rx: 28, ry: 25 }),
  );
}

/** A fingertip, with its seat's mark on the nail. @param {number} seat @param {number} finger */
export function fingertip(seat, finger) {
  const parts = [html("span", { class: "food-nail" }, seatMark(seat)), html("span", {}, initial(finger))];
  return tinted(html("span", { class: "food-tip", "aria-hidden": "true" }, ...parts), seatColor(seat));
}

/** @param {Layout} board @param {Recipe} recipe */
export const dishes = (board, recipe) =>
  html("span", { class: "food-dishes" }, ...recipe.items.map((item) => badge(board.types[item])));
