// Names for zones and picks, short enough for a button and for the prompt.

import { counted } from "../../kit/words.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Desk, Pick } from "./desk.js" */

// A prompt of more than two lines would move the table.
const MOST_LETTERS = 24;

/** @param {string} name */
export const short = (name) => ([...name].length > MOST_LETTERS ? `${[...name].slice(0, MOST_LETTERS - 1).join("")}…` : name);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Desk} desk @param {number | null} owner */
const whose = ({ table, seat }, owner) => (owner === null ? "" : owner === seat ? "my " : `${short(table.name(owner))}'s `);

/** @param {Desk} desk @param {Part} part */
export const zoneName = (desk, { kind, name, owner }) => whose(desk, owner) + (kind === "hand" ? "hand" : name);

/** Every player's pawns and loose tokens have the same names, so these say whose they are. @param {Desk} desk @param {Card} card */
export function cardName(desk, { name, shape, face, seat }) {
  if (!name) return `a face-down ${shape ? "piece" : "card"}`;
  return short(face ? name : whose(desk, seat ?? null) + name);
}

/** @param {Desk} desk @param {Pick} pick */
export function pickName(desk, { part, cards, many, bottom, all }) {
  const zone = short(zoneName(desk, part));
  if (cards.length) return cards.length > 1 ? counted(cards.length, cards.some(({ shape }) => shape) ? "piece" : "card") : cardName(desk, cards[0]);
  if (all) return `all of ${zone}`;
  if (part.kind === "hand" && many) return `${many} at random from ${zone}`;
  if (part.bag) return `${many ?? "one"} from ${zone}`;
  return part.closed ? `the ${bottom ? "bottom" : "top"} ${many && many > 1 ? `${many} ` : ""}of ${zone}` : zone;
}
