// What the board says about a fight, and about whose turn it is.

import { outcome } from "./view.js";

/** @import { State, Table } from "../../kit/types.js" */
/** @import { Fight, View } from "./view.js" */

/** @param {State<View>} state @param {Table} table */
export function promptFor({ view, moves, seat, to_move: [attacker] }, table) {
  if (!view.turned_up) return "";
  if (moves.length) return `Your turn. Tap a stack to attack it with ${view.turned_up.name}.`;
  const out = seat !== null && !view.stacks[seat] ? "You are out. " : "";
  return `${out}${table.name(attacker)} is picking whom to attack.`;
}

/** @param {Fight} fight @param {Table} table @param {number | null} viewer */
export function challenge({ attacker, defender }, table, viewer) {
  const target = defender === viewer ? "you" : table.name(defender);
  return `${attacker === viewer ? "You attack" : `${table.name(attacker)} attacks`} ${target}.`;
}

/** @param {Fight} fight @param {Table} table @param {number | null} viewer */
export function verdict(fight, table, viewer) {
  const ended = outcome(fight);
  if (fight.result === "escape") return `${fight.defending_card.name} escapes.`;
  if (!ended) return "A tie. Each keeps their card.";
  const beaten = fight.result === "attacker" ? fight.defending_card : fight.attacking_card;
  const takes = ended.winner === viewer ? "You take" : `${table.name(ended.winner)} takes`;
  const tie = fight.attack === fight.defense ? " on a tie" : "";
  return `${takes} ${ended.loser === viewer ? "your " : ""}${beaten.name}${tie}.`;
}
