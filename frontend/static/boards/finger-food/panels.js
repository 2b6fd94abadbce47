// What stands beside the sheet: the players, a hand, and the types' rules or the final scores.

import { fill, html, set } from "../../kit/dom.js";
import { seatTag } from "../../kit/seats.js";
import { counted } from "../../kit/words.js";
import { badge, dishes, fingertip } from "./art.js";
import { coordinates, pieceOf, piecesOn, reading, recipeName, ruleOf, seatOf, signed, UNUSED } from "./view.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { State, Table } from "../../kit/types.js" */
/** @import { View } from "./view.js" */

/**
 * Returns `count` buttons in `parent`. They are reused between states, so that the focus stays.
 * @param {HTMLElement} parent @param {number} count @param {(index: number) => void} tap
 */
function buttons(parent, count, tap) {
  if (parent.childElementCount !== count) fill(parent, ...Array.from({ length: count }, () => html("button")));
  const found = [...parent.querySelectorAll("button")];
  found.forEach((button, index) => (button.onclick = () => tap(index)));
  return found;
}

/** @param {HTMLElement} parent @param {State<View>} state @param {Table} table @param {number[]} rivals Seats that may be picked. @param {(seat: number) => void} tap */
export function showPlayers(parent, { view, to_move: movers }, table, rivals, tap) {
  for (const [seat, button] of buttons(parent, view.fingers.length, tap).entries()) {
    const left = view.fingers[seat].filter((square) => square === UNUSED).length;
    const total = view.scores?.[seat].total;
    const money = view.money[seat] ? ` · $${view.money[seat]}` : "";
    set(button, { "data-piece": `seat-${seat}`, "data-lit": rivals.includes(seat), "aria-current": movers.includes(seat) && "true" });
    const score = total !== undefined && html("strong", { title: counted(total, "point") }, total);
    fill(button, seatTag(table, seat), html("span", { class: "food-left" }, `${left} left${money}`), score);
  }
}

/**
 * @param {HTMLElement} parent @param {View} view @param {number} seat
 * @param {number[]} usable @param {number | null} chosen @param {(piece: number) => void} tap
 */
export function showHand(parent, view, seat, usable, chosen, tap) {
  const count = view.finger_names.length;
  // As a player sees them: the left hand from its little finger, then the right from its thumb.
  const order = [9, 8, 7, 6, 5, 0, 1, 2, 3, 4].filter((finger) => finger < count);
  for (const [place, button] of buttons(parent, count, (index) => tap(pieceOf(seat, order[index]))).entries()) {
    const finger = order[place];
    const [piece, square] = [pieceOf(seat, finger), view.fingers[seat][finger]];
    const where = square === UNUSED ? "" : coordinates(view.board, square);
    set(button, {
      class: `finger-${finger % 5}`,
      "data-piece": `finger-${piece}`,
      "data-lit": usable.includes(piece),
      "data-down": square !== UNUSED,
      "aria-pressed": String(piece === chosen),
      "aria-label": `${view.finger_names[finger]}${where && `, on ${where}`}`,
      title: view.finger_names[finger],
    });
    fill(button, where ? html("span", { class: "food-where" }, where) : fingertip(seat, finger));
  }
}

/** @param {Child} picture @param {Child} title @param {Child} text @param {Child} [end] */
const line = (picture, title, text, end) =>
  html("li", {}, picture, html("span", {}, html("strong", {}, title), " ", text), end !== undefined && html("b", {}, end));

/** The rule of every type on the board, and the recipes. @param {View} view */
export function legend({ board }) {
  return html(
    "ul",
    {},
    ...board.types.map((type) => line(badge(type), type.name, ruleOf(type))),
    ...board.recipes.map((recipe) => line(null, dishes(board, recipe), recipeName(board, recipe), signed(recipe.points))),
    ...board.notes.map((note) => line(badge(note), note.name, note.text)),
  );
}

/** Describes one square, with the fingers on it. @param {View} view @param {Table} table @param {number} square */
export function closeUp(view, table, square) {
  const { name, text } = reading(view.board, square);
  const fingers = piecesOn(view, square).map((piece) => {
    const score = view.scores?.[seatOf(piece)].fingers[piece % 10];
    const scored = score ? `: ${counted(score.points, "point")} (${score.why})` : "";
    return ` ${table.name(seatOf(piece))}'s ${view.finger_names[piece % 10]}${scored}.`;
  });
  return [html("strong", {}, `${name} (${coordinates(view.board, square)})`), ` ${text}`, html("em", {}, ...fingers)];
}

/** How each finger scored, the best player first. @param {View} view @param {Table} table */
export function breakdown({ board, scores, fingers, finger_names: names }, table) {
  const ranked = [...(scores ?? []).entries()].sort((a, b) => b[1].total - a[1].total);
  return ranked.map(([seat, score]) => {
    const scored = score.fingers.map((finger, index) => {
      if (!finger) return line(null, names[index], "was not placed", 0);
      const square = reading(board, fingers[seat][index]);
      return line(badge(square), `${square.name} (${coordinates(board, fingers[seat][index])})`, `${names[index]}: ${finger.why}`, finger.points);
    });
    const recipes = score.recipes.map((index) => board.recipes[index]);
    const cooked = recipes.map((recipe) => line(null, dishes(board, recipe), recipeName(board, recipe), recipe.points));
    const heading = html("h2", {}, seatTag(table, seat), html("b", {}, score.total));
    return html("div", { class: "food-score", "data-piece": `score-${seat}` }, heading, html("ul", {}, ...scored, ...cooked));
  });
}
