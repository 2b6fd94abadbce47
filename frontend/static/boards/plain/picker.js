// One control for many moves of a kind: a slider for a number, or else a list for each value in which they differ.

import { fill, html } from "../../kit/dom.js";
import { withNames } from "../../kit/seats.js";

/** @import { Move, Table } from "../../kit/types.js" */

/** More moves of one kind than this get a picker, and not a button each. */
export const MOST_BUTTONS = 10;

/** @param {Move} move @returns {string[]} */
const valuesOf = (move) => move.values ?? [move.label];

/** @param {Move[]} moves In rising order. @param {(move: Move) => void} take */
function slider(moves, take) {
  const range = html("input", { type: "range", min: 0, max: moves.length - 1, value: 0, "aria-label": "The number" });
  const moved = () => {
    range.setAttribute("aria-valuetext", moves[range.valueAsNumber].label);
    take(moves[range.valueAsNumber]);
  };
  /** @param {string} sign @param {string} label @param {number} by */
  const stepper = (sign, label, by) => {
    const onclick = () => {
      range.valueAsNumber += by;
      moved();
    };
    return Object.assign(html("button", { "aria-label": label }, sign), { onclick });
  };
  range.oninput = moved;
  moved();
  return [stepper("−", "Less", -1), range, stepper("+", "More", 1)];
}

/** Each list offers only what goes with those before it. @param {Table} table @param {Move[]} moves @param {(move: Move) => void} take */
function lists(table, moves, take) {
  const selects = valuesOf(moves[0]).map((_, place, all) => html("select", { "aria-label": all.length > 1 ? `Part ${place + 1} of your choice` : "Your choice" }));
  /** @param {number} changed */
  const narrow = (changed) => {
    let left = moves;
    selects.forEach((select, place) => {
      if (place > changed) {
        const before = select.value;
        fill(select, ...[...new Set(left.map((move) => valuesOf(move)[place]))].map((value) => html("option", { value, selected: value === before }, withNames(table, value))));
      }
      left = left.filter((move) => valuesOf(move)[place] === select.value);
    });
    take(left[0]);
  };
  selects.forEach((select, place) => (select.onchange = () => narrow(place)));
  narrow(-1);
  return selects;
}

/** @param {Table} table @param {Move[]} moves @param {(move: Move) => void} make */
export function picker(table, moves, make) {
  const confirm = html("button", { class: "primary" });
  /** @param {Move} move */
  const take = (move) => {
    fill(confirm, move.label).dataset.piece = `move-${move.id}`;
    confirm.onclick = (event) => event.detail > 1 || make(move);
  };
  const numbers = moves.every((move) => valuesOf(move).length === 1 && /^-?[\d.]+$/.test(valuesOf(move)[0]));
  const controls = numbers ? slider(moves.toSorted((a, b) => Number(valuesOf(a)[0]) - Number(valuesOf(b)[0])), take) : lists(table, moves, take);
  // The button is as wide as its longest label, so that the slider stays still under a finger.
  confirm.style.setProperty("--letters", String(Math.max(...moves.map(({ label }) => label.length))));
  return html("div", { class: "felt-picker" }, ...controls, confirm);
}
