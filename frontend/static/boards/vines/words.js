// What the board says about whose turn it is.

/** @import { State, Table } from "../../kit/types.js" */
/** @import { Aim } from "./aim.js" */
/** @import { View } from "./view.js" */

/** @param {State<View>} state @param {Table} table @param {Aim} aim */
export function promptFor({ view, moves, to_move: movers }, table, aim) {
  if (!movers.length) return "";
  if (view.offers.length) return moves.length ? `Level ${view.level}! Pick a reward.` : `${table.name(0)} is picking a reward.`;
  if (!moves.length) return `${table.name(0)} is growing the plant.`;
  if (!aim.active) return "The plant is still growing.";
  const row = view.hand[aim.slot];
  const { name } = view.tiles[row];
  const family = aim.end && aim.family(aim.end);
  if (family?.cap) return `Nothing can grow there. Tap ✓ to cap it with ${name}.`;
  if (family) return `Drag to turn ${name}, then tap ✓ to grow it.`;
  if (!aim.fits(row)) return `${name} fits nowhere now. Pick another tile.`;
  return aim.end ? `${name} has no room there. Pick another end or tile.` : "Pick a tile, and tap a lit end for it.";
}
