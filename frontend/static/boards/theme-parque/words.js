// What the board says about a piece, and about whose turn it is.

import { listed } from "../../kit/words.js";
import { PASS, halfAt, itemOf, sameCell, turned } from "./view.js";

/** @import { Table } from "../../kit/types.js" */
/** @import { Choice } from "./choice.js" */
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

/**
 * Describes what is built on a cell, starting with its points if it has any.
 * @param {View} view @param {Cell} cell @param {Table} table
 */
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

const AIMS = {
  build: ["spot", "build there"],
  tunnel: ["tunnel", "link yours to it"],
  evict: ["pawn", "send it home"],
  claim: ["attraction or stall", "claim it"],
};

/** What a player who has moves must do next. @param {Choice} choice @param {boolean} byTouch Touch needs two taps. */
export function instruction(choice, byTouch) {
  const { step, domino, state: { view, moves } } = choice;
  if (!step) return "";
  if (step === "draw") return `Take ${view.left === 1 ? "a domino" : `${view.left} dominoes`} from the market.`;
  const pass = moves.find((move) => move.id === PASS);
  if (step === "build" && pass) return `None of your dominoes fits. Tap “${pass.label}”.`;
  if (step === "build" && !domino) return `Pick a domino from your hand (${view.left} to build).`;
  if (domino && !choice.targets().length) return "It fits nowhere like this. Tap “Turn”, or pick another domino.";
  const [target, aim] = AIMS[step];
  const other = domino ? ", or tap “Turn”" : pass ? `, or tap “${pass.label}”` : "";
  if (byTouch && choice.moves().length > 1) return "There are several pawns here. Pick one with the buttons.";
  if (byTouch && choice.moves().length) return `Tap it again to ${aim}${other}.`;
  return `${step === "claim" && !pass ? "You must claim. " : ""}Tap a lit ${target}${byTouch ? " twice" : ""} to ${aim}${other}.`;
}

/** @param {Choice} choice @param {Table} table @param {boolean} byTouch */
export function promptFor(choice, table, byTouch) {
  const { view, to_move: movers } = choice.state;
  if (!view.step || !movers.length) return "";
  return `${view.last_turn ? "Last turn. " : ""}${instruction(choice, byTouch) || `${table.name(movers[0])} ${OTHERS[view.step]}.`}`;
}
