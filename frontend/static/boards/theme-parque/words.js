// What the board says about a piece, and about whose turn it is.

import { listed } from "../../kit/words.js";
import { PASS, halfAt, itemOf, sameCell, turned } from "./view.js";

/** @import { State, Table } from "../../kit/types.js" */
/** @import { Cell, Domino, Items, View } from "./view.js" */

const SIDES = ["north", "east", "south", "west"];

/** @param {string} text */
const uncapped = (text) => text[0].toLowerCase() + text.slice(1);

/** @param {Items} items @param {number} half */
function aboutHalf(items, half) {
  const { name, kind, badge, rule } = itemOf(items, half);
  const open = SIDES.filter((_, side) => (half >> side) & 1);
  const title = name[0].toUpperCase() + name.slice(1);
  if (open.length && !badge) return `${title}, ${open.length === 1 ? "a tunnel " : ""}open to the ${listed(open)}.`;
  return `${title}${badge && kind !== "decoration" ? ` (${badge})` : ""}${rule && `: ${uncapped(rule)}`}.`;
}

/** @param {Items} items @param {Domino} domino */
export const aboutDomino = (items, [, first, second], turn = 0) =>
  [first, second].map((half) => aboutHalf(items, turned(half, turn))).join(" ");

/** Its worth first, for those that have one. @param {View} view @param {Cell} cell @param {Table} table */
export function aboutCell(view, cell, table) {
  const half = halfAt(view, cell);
  if (half === null) return "";
  const entry = view.worth.find((each) => sameCell(each, cell));
  if (!entry) return aboutHalf(view.items, half);
  const [, , points, why] = entry;
  const { name, rule } = itemOf(view.items, half);
  const owners = view.pawns.filter((pawn) => sameCell(pawn, cell)).map((pawn) => table.name(pawn[2]));
  const claim = owners.length ? ` Claimed by ${listed(owners)}.` : "";
  return `${name} is worth ${points}: ${uncapped(why)}.${rule && ` ${rule}.`}${claim}`;
}

const OTHERS = {
  build: "is building",
  tunnel: "is linking a tunnel",
  evict: "is sending a pawn home",
  claim: "may claim",
  draw: "is drawing",
};

/** @param {State<View>} state @param {Table} table @param {boolean} holding Whether a domino is picked. */
export function promptFor({ view, moves, to_move: [mover] }, table, holding) {
  if (!view.step) return "";
  const last = view.last_turn ? "Last turn. " : "";
  if (!moves.length) return `${last}${table.name(mover)} ${OTHERS[view.step]}.`;
  const mayPass = moves.some((move) => move.id === PASS);
  const toBuild = holding ? "Tap a lit spot, or turn the domino" : "Pick a domino from your hand";
  const mine = {
    build: mayPass ? "None of your dominoes fits." : `${toBuild} (${view.left} to build).`,
    tunnel: "Tap a lit tunnel to link yours to it.",
    evict: "Tap a lit pawn to send it home.",
    claim: mayPass ? "Tap a lit attraction or stall to claim it, or wait." : "You must claim: tap a lit attraction or stall.",
    draw: `Take ${view.left === 1 ? "a domino" : `${view.left} dominoes`} from the market.`,
  };
  return last + mine[view.step];
}
