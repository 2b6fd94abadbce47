// Each seat has a colour and, for those who cannot tell colours apart, a shape.

import { html, svg } from "./dom.js";

/** @import { Table } from "./types.js" */

const COLORS = ["#ff7a66", "#5cb8ff", "#ffd04d", "#5fdc9a", "#c9a0ff", "#ff9ad0", "#5fe0e0", "#d2b48c"];
const TEAM_COLORS = ["#b4400e", "#5b3fc4", "#0b6f7d", "#a3216f", "#4d6b00", "#4a4a58"];
const SHAPES = [
  "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z",
  "M12 2.5L22.5 20.5H1.5z",
  "M4 4h16v16H4z",
  "M12 1.5L22.5 12L12 22.5L1.5 12z",
  "M12 1.5l3.2 6.8l7.3 1l-5.3 5.2l1.3 7.4l-6.5-3.5l-6.5 3.5l1.3-7.4l-5.3-5.2l7.3-1z",
  "M8.5 2.5h7v6h6v7h-6v6h-7v-6h-6v-7h6z",
  "M1.5 3.5h21L12 21.5z",
  "M4 3h16l-5 9l5 9H4l5-9z",
];

/** A seat's colour, which is light enough for dark text. @param {number} seat */
export const seatColor = (seat) => COLORS[seat % COLORS.length];

/**
 * A seat's shape, as an SVG path in a 24 by 24 box. Past eight seats, shapes pair with other colours.
 * @param {number} seat
 */
export const seatShape = (seat) => SHAPES[(seat + Math.floor(seat / COLORS.length)) % SHAPES.length];

/** @param {number} seat */
export function seatMark(seat) {
  const shape = svg("path", { d: seatShape(seat), fill: seatColor(seat) });
  return svg("svg", { class: "seat-mark", viewBox: "0 0 24 24", "aria-hidden": "true" }, shape);
}

/** A seat's mark and name, cut short where there is no room. @param {Pick<Table, "name">} table @param {number} seat */
export function seatTag(table, seat) {
  const name = table.name(seat);
  return html("span", { class: "seat-tag", title: name }, seatMark(seat), html("bdi", {}, name));
}

/** A team's colour, which is dark enough for white text. @param {number} team */
export const teamColor = (team) => TEAM_COLORS[team % TEAM_COLORS.length];

/** A shield with a team's number. @param {number} team */
export function teamMark(team) {
  const shield = svg("path", { d: "M3 2h18v11c0 5-5 8-9 10c-4-2-9-5-9-10z", fill: teamColor(team) });
  const digit = svg("text", { x: 12, y: 16.5, "text-anchor": "middle" }, team + 1);
  return svg("svg", { class: "seat-mark team-mark", viewBox: "0 0 24 24", role: "img", "aria-label": `Team ${team + 1}` }, shield, digit);
}

/** Puts the players' names in a text of a view, which has them as "{seat 0}". @param {Pick<Table, "name">} table @param {string} text */
export const withNames = (table, text) => text.replace(/\{seat (\d+)\}/g, (_, seat) => table.name(Number(seat)));

/** All seats in playing order, from the viewer's own. @param {number} count @param {number | null} viewer */
export function seatsFrom(count, viewer) {
  return Array.from({ length: count }, (_, step) => ((viewer ?? 0) + step) % count);
}
