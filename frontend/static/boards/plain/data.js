// The fallback board for a view of any shape: draws its data, and offers its moves as buttons.

import { card } from "../../kit/cards.js";
import { fill, html, useStyles } from "../../kit/dom.js";
import { seatTag } from "../../kit/seats.js";
import { number } from "../../kit/words.js";

/** @import { CreateBoard, Table } from "../../kit/types.js" */

await useStyles(new URL("data.css", import.meta.url));

/** @type {CreateBoard<Record<string, unknown>>} */
export function createBoard(root, table) {
  const seats = html("ul", { class: "plain-seats", "aria-label": "Seats" });
  const zones = html("div", { class: "plain-zones", tabindex: 0, role: "group", "aria-label": "The position" });
  const moves = html("div", { class: "plain-moves", tabindex: -1, role: "group", "aria-label": "Your moves" });
  root.classList.add("plain");
  root.append(seats, zones, moves);
  /** @type {Map<string, string>} */
  let before = new Map();

  return {
    show(state, { motion }) {
      const tags = state.seats.map((_, seat) =>
        html(
          "li",
          { "data-piece": `seat-${seat}`, class: state.to_move.includes(seat) && "to-move" },
          seatTag(table, seat),
          seat === state.seat && html("span", { class: "badge" }, "you"),
          state.to_move.includes(seat) && html("span", { class: "badge" }, "to move"),
        ),
      );
      fill(seats, ...tags);

      const entries = Object.entries(state.view);
      const now = new Map(entries.map(([key, value]) => [key, JSON.stringify(value)]));
      fill(zones);
      for (const [key, value] of entries) {
        const zone = html("section", {}, html("h2", {}, titled(key)), drawn(table, value, key));
        zones.append(zone);
        if (before.get(key) !== now.get(key)) motion.play(zone, { opacity: [0.3, 1] }, 400);
      }
      before = now;

      // The focused button is about to be removed, so move the focus to its container.
      if (moves.contains(document.activeElement)) moves.focus({ preventScroll: true });
      fill(moves);
      for (const move of state.moves) {
        const button = html("button", { class: "primary", "data-piece": `move-${move.id}` }, move.label);
        button.onclick = (event) => event.detail > 1 || table.move(move.id);
        moves.append(button);
      }
    },
  };
}

/** @param {string} key */
function titled(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * Draws any JSON value. An object with a `face` is drawn as a card.
 * @param {Table} table @param {any} value @param {string} piece
 * @returns {HTMLElement}
 */
function drawn(table, value, piece) {
  /** @param {string} kind @param {...(Node | string)} children */
  const named = (kind, ...children) => html("div", { class: `plain-${kind}`, "data-piece": piece }, ...children);
  if (value === null || (typeof value === "object" && !Object.keys(value).length)) return named("none", "none");
  if (typeof value !== "object") return named("value", worded(value));
  if (Array.isArray(value)) {
    return named("list", ...value.map((item, index) => drawn(table, item, `${piece}.${index}`)));
  }
  if (typeof value.face === "string") {
    const { face, name, ...rest } = value;
    const lines = Object.entries(rest).map(([key, each]) => `${titled(key)} ${worded(each)}`);
    return named("card", card(table, face, String(name ?? face), lines));
  }
  const fields = Object.entries(value).map(([key, each]) =>
    html("div", {}, html("span", { class: "quiet" }, titled(key)), drawn(table, each, `${piece}.${key}`)),
  );
  return named("record", ...fields);
}

/** @param {unknown} value @returns {string} */
function worded(value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value && typeof value === "object") return Object.values(value).map(worded).join(", ") || "none";
  return String(value ?? "none");
}
