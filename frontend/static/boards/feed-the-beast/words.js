// What the board says about whose turn it is.

import { isRecipe } from "./picking.js";

/** @import { State, Table } from "../../kit/types.js" */
/** @import { Picking } from "./picking.js" */
/** @import { View } from "./view.js" */

/** @param {State<View>} state @param {Table} table @param {Picking} picking */
export function promptFor({ view: { asking, beast }, moves, to_move: [mover] }, table, picking) {
  if (!asking || mover === undefined) return "";
  if (!moves.length) return `Waiting for ${table.name(mover)}: ${asking.kind.toLowerCase()}.`;
  const lit = [...picking.lit];
  if (picking.picked.length && !lit.length) return "Confirm with the lit button, or cancel.";
  if (picking.picked.some(isRecipe)) return "Tap the lit tokens to pay with. A higher tier stands in for a lower one.";
  if (picking.picked.length && lit.some(isRecipe)) return "Now tap the lit recipe that it pays.";
  if (asking.kind !== "Feed the beast") return asking.left > 1 ? `${asking.prompt} (${asking.left} to go)` : asking.prompt;
  if (lit.some(isRecipe)) return `Your turn. Tap a lit recipe to pay it${lit.every(isRecipe) ? "" : ", or a token as wrong food"}.`;
  if (lit.length) return `You can pay no recipe. Tap a token as wrong food. Penalty: ${beast.penalty}.`;
  return "You have nothing that the beast may eat, so you must pass.";
}
