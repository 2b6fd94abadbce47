// What a player can do with the thing that they have picked.

import { html } from "../../kit/dom.js";
import { picture } from "../../kit/felt-pieces.js";
import { seatTag } from "../../kit/seats.js";
import { counted } from "../../kit/words.js";
import { MAX_DEAL, STEPS, move } from "./moves.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Table } from "../../kit/types.js" */
/**
 * @typedef {object} Pick
 * @property {Part} part
 * @property {Card} [card] None for a closed pile's top card, or for all of a zone.
 * @property {boolean} all
 * @property {boolean} under Face down in a row, or to the bottom of a closed pile.
 */
/**
 * @typedef {object} Desk
 * @property {Table} table
 * @property {number} seat
 * @property {Part[]} zones
 * @property {(move: number, stays?: boolean) => void} act Makes a move, and closes the panel unless `stays` is set.
 * @property {(changes: Partial<Pick>) => void} amend
 */

/** @param {string} label @param {() => unknown} act @param {string} [style] */
export function button(label, act, style) {
  const element = html("button", { class: style }, label);
  element.onclick = act;
  return element;
}

/** @param {string | Node} label @param {boolean} checked @param {(on: boolean) => unknown} change */
function tick(label, checked, change) {
  const box = html("input", { type: "checkbox", checked });
  box.onchange = () => change(box.checked);
  return html("label", { class: "free-tick" }, box, label);
}

/** @param {Desk} desk */
const ownHand = ({ zones, seat }) => /** @type {Part} */ (zones.find(({ kind, owner }) => kind === "hand" && owner === seat));

/** The move that takes what is picked to a zone. @param {Pick} pick @param {Part} to */
export function carrying({ part, card, all, under }, to) {
  const how = Number(under && (to.kind === "row" || !!to.closed));
  if (all) return move("gather", part.zone, to.zone, how);
  return card ? move("move", card.handle, to.zone, how) : move("draw", part.zone, to.zone, how);
}

/** @param {Desk} desk @param {Pick} pick @param {Part} to */
function wording({ table, seat }, { part, all, under }, to) {
  if (to.kind === "hand") {
    if (to.owner === seat) return part.closed && !all ? "Draw" : "To my hand";
    return `${part.kind === "hand" ? "Pass" : "Give"} to ${table.name(to.owner ?? 0)}`;
  }
  const name = to.owner === null ? to.name : `my ${to.name}`;
  if (to.closed) return `${under ? "Under" : all ? "Shuffle into" : "On top of"} ${name}`;
  if (/^discard/i.test(name)) return name;
  return `${part.kind === "hand" && to.kind === "row" ? "Play to" : "To"} ${name}`;
}

/** @param {Desk} desk @param {Pick} pick */
function destinations(desk, pick) {
  const { seat } = desk;
  /** @param {Part} zone */
  const rank = ({ kind, owner, closed }) => (kind === "hand" ? (owner === seat ? 0 : 5) : kind === "row" ? (owner === seat ? 1 : 2) : closed ? 4 : 3);
  return desk.zones
    .filter((zone) => zone !== pick.part && (zone.kind === "hand" || zone.owner === null || zone.owner === seat))
    .sort((a, b) => rank(a) - rank(b))
    .map((zone, place) => button(wording(desk, pick, zone), () => desk.act(carrying(pick, zone)), place ? undefined : "primary"));
}

/** @param {Desk} desk @param {Part} pile */
function pileTools({ act }, pile) {
  const counts = Array.from({ length: Math.min(MAX_DEAL, pile.count) }, (_, index) => html("option", { value: index + 1 }, `${index + 1} each`));
  const count = html("select", { "aria-label": "Cards to deal" }, ...counts);
  return [
    button("Shuffle", () => act(move("shuffle", pile.zone))),
    button("Search", () => act(move("search", pile.zone))),
    html("span", { class: "free-deal" }, button("Deal", () => act(move("deal", pile.zone, Number(count.value)))), count),
  ];
}

/** @param {Table} table @param {Card[]} cards @param {(card: Card) => unknown} choose */
function gallery(table, cards, choose) {
  const buttons = cards.map((card) => {
    const element = html("button", {}, picture(table, card), card.copies > 1 && html("span", { class: "felt-count" }, card.copies));
    element.onclick = () => choose(card);
    return element;
  });
  return html("div", { class: "free-gallery" }, ...buttons);
}

/** @param {...(Node | false | undefined)} children */
const line = (...children) => html("div", { class: "free-line" }, ...children);

/**
 * Builds the panel's title and content for what is picked.
 * @param {Desk} desk @param {Pick} pick @returns {[string, ...(Node | false | undefined)[]]}
 */
export function forPick(desk, pick) {
  const { table, act, amend } = desk;
  const { part, card, all, under } = pick;
  if (part.kind === "counter") {
    const steps = STEPS.map((step, place) => button(step > 0 ? `+${step}` : `−${-step}`, () => act(move("count", part.counter, place), true), Math.abs(step) === 1 ? "primary" : undefined));
    return [part.owner === null ? part.name : `${table.name(part.owner)}: ${part.name}`, line(...steps)];
  }
  if (typeof part.searcher === "number") {
    return [`${table.name(part.searcher)} is searching ${part.name}`, line(button("End the search", () => act(move("stop", part.zone))))];
  }
  const pile = part.kind === "pile";
  const options = line(
    tick("Face down, or under a pile", under, (on) => amend({ under: on })),
    pile && part.count > 1 && tick("The whole pile", all, (on) => amend({ all: on })),
  );
  const tools = part.closed ? pileTools(desk, part) : card && part.kind === "row" ? [button("Turn over", () => act(move("flip", card.handle)))] : [];
  const buried = pile && !part.closed && part.count > 1 && html("details", {}, html("summary", {}, "Look through the pile"), gallery(table, (part.cards ?? []).toReversed(), (each) => amend({ card: each, all: false })));
  const title = all ? `All of ${part.name}` : card ? (card.name ?? "A face-down card") : `Top of ${part.name}`;
  const preview = !all && !!card?.face && html("div", { class: "free-preview" }, picture(table, card));
  return [title, html("div", { class: "free-choices" }, preview, ...destinations(desk, pick), ...tools), options, buried];
}

/** @param {Desk} desk @param {Part} pile @returns {[string, ...Node[]]} */
export function forSearch(desk, pile) {
  const take = (/** @type {Card} */ card) => desk.act(move("take", pile.zone, ownHand(desk).zone, card.design));
  return [`${pile.name}, ${counted(pile.count, "card")}. Tap one to take it`, gallery(desk.table, pile.found, take)];
}

/** @param {Desk} desk @param {number} seats @returns {[string, ...Node[]]} */
export function forResult({ table, act }, seats) {
  let winners = 0;
  const declare = button("End the game with no winner", () => act(move("declare", winners)), "primary");
  const ticks = Array.from({ length: seats }, (_, seat) =>
    tick(seatTag(table, seat), false, () => {
      winners ^= 1 << seat;
      declare.textContent = winners ? "End the game" : "End the game with no winner";
    }),
  );
  return ["Who won?", line(...ticks), html("p", {}, "This ends the game for everyone, and cannot be taken back."), line(declare)];
}
