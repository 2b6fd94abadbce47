// The page on which a player reads the top cards of a pile, takes some, and puts the rest back in any order.

import { MAX_LOOK, move, orderNumber } from "./moves.js";
import { note } from "./pages.js";
import { zoneName } from "./words.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Desk, Page } from "./desk.js" */
/** @import { Group } from "./panel.js" */

/** The cards that the player knows, from the top down to the first that they do not. @param {Part} pile @returns {Card[]} */
export function knownOnTop({ known = [] }) {
  const sorted = known.toSorted((/** @type {Card} */ a, /** @type {Card} */ b) => a.depth - b.depth);
  return sorted.filter((/** @type {Card} */ { depth }, /** @type {number} */ place) => depth === place).slice(0, MAX_LOOK);
}

/** @param {Desk} desk @param {Part} pile @param {number} asked How many cards to show. @returns {Page} */
export function topPage(desk, pile, asked) {
  // The cards' depths in their new order: those that stay on top, and those that go to the bottom.
  let [top, under] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  let [seen, taking] = ["", -1];

  /** Starts again from the pile's own order if it has changed, unless by this player's taking a card. @param {Part} part */
  function follow(part) {
    const took = taking >= 0 && part.count === pile.count - 1;
    if (took) asked -= 1;
    const cards = knownOnTop(part).slice(0, asked);
    const now = `${part.stamp} ${cards.length}`;
    /** @param {number[]} depths */
    const without = (depths) => depths.flatMap((depth) => (depth === taking ? [] : depth - Number(depth > taking)));
    if (took && cards.length === top.length + under.length - 1) [top, under] = [without(top), without(under)];
    else if (now !== seen) [top, under] = [[...cards.keys()], []];
    if (now !== seen) taking = -1;
    [seen, pile] = [now, part];
    return cards;
  }

  return () => {
    const part = desk.partNow(pile);
    const cards = follow(part);
    if (!asked) return null;
    const about = { what: part.zone, stamp: part.stamp, many: cards.length };
    /** @param {number[]} list @param {number[]} other @returns {Group[]} */
    const rows = (list, other) =>
      list.map((depth, place) => {
        const card = cards[depth];
        /** @param {string} label @param {string} deed @param {boolean} can @param {() => unknown} change */
        const choice = (label, deed, can, change) => ({ label, name: `${deed}: ${card.name}`, key: depth, disabled: !can, run: () => (change(), desk.redraw()) });
        const shift = (/** @type {number} */ by) => list.splice(place + by, 0, ...list.splice(place, 1));
        const take = () => {
          taking = depth;
          desk.nudge(move("choose", { ...about, to: desk.hand.zone, which: 2 ** depth }));
        };
        const side = list === top ? "Bottom" : "Top";
        const choices = [
          { label: [card.name, ...(card.lines ?? [])].join(" · "), card, key: depth },
          choice("↑", "Up", place > 0, () => shift(-1)),
          choice("↓", "Down", place < list.length - 1, () => shift(1)),
          choice(side, side, true, () => other.push(...list.splice(place, 1))),
          choice("Take", "Take", true, take),
        ];
        return { look: "listed", choices };
      });
    const order = [...top, ...under];
    const changed = under.length > 0 || order.some((depth, place) => depth !== place);
    const putBack = () => (changed ? desk.play(move("arrange", { ...about, how: under.length, which: orderNumber(order) })) : desk.select(null));
    return {
      title: `The top of ${zoneName(desk, part)}`,
      sheet: true,
      main: [cards.length > 0 && { label: "Put back in this order", primary: true, run: putBack }],
      groups: [note(cards.length ? "The first is on top." : "You do not know its top card."), ...rows(top, under), under.length > 0 && note("At the bottom of the pile:"), ...rows(under, top)],
    };
  };
}
