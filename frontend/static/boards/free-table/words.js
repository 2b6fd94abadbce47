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

/** @param {Desk} desk @param {Part} part */
export function zoneName({ table, seat }, { kind, name, owner }) {
  const noun = kind === "hand" ? "hand" : name;
  return owner === null ? noun : owner === seat ? `my ${noun}` : `${short(table.name(owner))}'s ${noun}`;
}

/** @param {Card} card */
export const cardName = ({ name, shape }) => (name ? short(name) : `a face-down ${shape ? "piece" : "card"}`);

/** @param {Desk} desk @param {Pick} pick */
export function pickName(desk, { part, cards, many, bottom, all }) {
  const zone = short(zoneName(desk, part));
  if (cards.length) return cards.length > 1 ? counted(cards.length, cards.some(({ shape }) => shape) ? "piece" : "card") : cardName(cards[0]);
  if (all) return `all of ${zone}`;
  if (part.kind === "hand" && many) return `${many} at random from ${zone}`;
  if (part.bag) return `${many ?? "one"} from ${zone}`;
  return part.closed ? `the ${bottom ? "bottom" : "top"} ${many && many > 1 ? `${many} ` : ""}of ${zone}` : zone;
}
