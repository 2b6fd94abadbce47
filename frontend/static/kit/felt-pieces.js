// Builds the elements of a tabletop's parts. An element that has not changed is reused from state to state.

import { die } from "./dice.js";
import { arrange, html, set, svg } from "./dom.js";
import { described, lying, picture } from "./felt-cards.js";
import { colorOf, valueShown, valueText } from "./felt-values.js";
import { isSmall } from "./surface-pieces.js";
import { counted } from "./words.js";

/** @import { Boards } from "./felt-boards.js" */
/** @import { Token, Value } from "./felt-values.js" */
/** @import { Table } from "./types.js" */
/**
 * Any piece: a card, or with `shape` a tile, token or pawn. One that a template draws has its `size` in millimetres, and any `cut`.
 * From the width `legible` on, in pixels, its name and numbers can be read on its image.
 * `opening` has the first words of a card with no name, and `reverse` those of a back that says more than its deck.
 * @typedef {{
 *   piece?: string, face?: string, back?: string, name?: string, lines?: string[], down?: boolean, known?: boolean,
 *   shape?: string, turn?: number, on?: string, seat?: number, color?: string, icon?: string, art?: boolean, index?: [string, string],
 *   figures?: {label: string, value: string | number, corner?: number, icon?: string}[], tokens?: Token[], alike?: string,
 *   size?: [number, number], cut?: string, legible?: number, opening?: string, reverse?: string[], [more: string]: any
 * }} Card
 */
/** @typedef {{kind: "pile" | "row" | "hand" | "grid" | "board" | "counter" | "die" | "dice", piece: string, name: string, owner: number | null, cards?: Card[], [more: string]: any}} Part */
/**
 * What a tap or a drop lands on.
 * @typedef {object} Thing
 * @property {string[]} names Every piece name that a move may use for it.
 * @property {Part} part
 * @property {Card} [card]
 * @property {{x: number, y: number}} [spot] On a board.
 * @property {number} [index] In a row or a hand, a card's place in `cards`. For a drop, the gap: the place of the card after it.
 */

export { picture };

const BACKS_FANNED = 6;
// Beside a pile, this many of its known cards are shown. A closer look has them all.
const KNOWN_SHOWN = 3;
const LONG_HAND = 10;
const MOST_PLACES = 6;
// A line of more cards than this always scrolls, and lays out only those in sight.
const ENDLESS = 36;
const BAG = "M13 3l4 2l3-3l3 3l4-2l-3 9c8 4 13 11 13 18c0 7-7 8-17 8s-17-1-17-8c0-7 5-14 13-18z";
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Part} part */
export const isBoard = (part) => part.kind === "board" || part.kind === "grid";

/** A card's place in a pile of `count`, such as "Top" or "3rd". @param {number} depth @param {number} count */
export const depthName = (depth, count) => (depth === 0 ? "Top" : depth === count - 1 ? "Bottom" : `${depth + 1}${ENDINGS[ORDINALS.select(depth + 1)]}`);

/** @param {Value} value */
function dieFace(value) {
  if (typeof value === "number" && value < 100) return die(value);
  const face = html("strong", {}, String(value ?? ""));
  if (typeof value === "string" && value !== "?") face.style.setProperty("--color", colorOf(value));
  return face;
}

/** Groups cards with those attached to them, as places in `cards`. Each group starts with the card that carries the rest. @param {Card[]} cards */
function attachedGroups(cards) {
  const places = new Map(cards.flatMap(({ piece }, place) => (piece ? [[piece, place]] : [])));
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  cards.forEach((_, place) => {
    let host = place;
    for (let steps = 0; steps < cards.length && places.has(cards[host].on ?? ""); steps++) host = places.get(cards[host].on ?? "") ?? host;
    if (places.has(cards[host].on ?? "")) host = place;
    groups.set(host, [...(groups.get(host) ?? [host]), ...(host === place ? [] : [place])]);
  });
  return [...groups.values()].sort(([a], [b]) => a - b);
}

export class Pieces {
  /** @type {Map<HTMLElement, Thing>} */
  things = new Map();
  /** The elements that were newly made for the last state. @type {Set<Element>} */
  fresh = new Set();
  /** Whether a row in the middle stays as long as it has been. */
  keepsPlaces = false;
  /** The most cards that each such row has held. @type {Map<string, Card[]>} */
  #fullest = new Map();
  #table;
  #boards;
  /** @type {Map<string, HTMLElement>} */
  #kept = new Map();
  /** @type {Map<string, HTMLElement>} */
  #before = new Map();

  /** @param {Table} table @param {Boards} boards */
  constructor(table, boards) {
    this.#table = table;
    this.#boards = boards;
  }

  begin() {
    [this.#before, this.#kept] = [this.#kept, new Map()];
    this.things.clear();
    this.fresh.clear();
  }

  /** @param {unknown[]} identity Everything that the element's look depends on. @param {() => HTMLElement} make */
  keep(identity, make) {
    const key = JSON.stringify(identity);
    const element = this.#before.get(key) ?? make();
    if (!this.#before.has(key)) this.fresh.add(element);
    this.#kept.set(key, element);
    return element;
  }

  /** @param {Thing} thing @param {string} kind @param {unknown} looks @param {() => (Node | string | false)[]} content */
  #button(thing, kind, looks, content) {
    const [piece] = thing.names;
    const button = this.keep([kind, piece, looks], () => html("button", { class: `felt-${kind}`, "data-piece": piece }, ...content()));
    this.things.set(button, thing);
    return button;
  }

  /** @param {Part} part @param {...(Element | false | undefined)} children */
  #zone(part, ...children) {
    const group = this.keep(["zone", part.piece, part.kind], () => html("div", { class: `felt-zone felt-is-${isBoard(part) ? "board" : part.kind}` }));
    return arrange(set(group, { "data-empty": !isBoard(part) && part.count === 0 }), ...children);
  }

  /** @param {Part} part @param {string} [note] */
  #title(part, note = "") {
    const content = () => [html("bdi", {}, part.name), note && html("span", {}, note)];
    return this.#button({ names: [part.piece], part }, "title", [part.name, note], content);
  }

  /** @param {Part} part @returns {HTMLElement} */
  element(part) {
    if (part.kind === "pile") return this.#pile(part);
    if (isBoard(part)) return this.#board(part);
    if (part.kind === "row" || part.kind === "hand") return this.#row(part);
    if (part.kind === "counter") return this.#counter(part);
    if (part.kind === "dice") return this.#dice(part);
    return this.#button({ names: [part.piece], part }, "die", [part.value, part.rolls], () => [dieFace(part.value), html("bdi", {}, part.name)]);
  }

  /** A player's name, as a target for the moves that name them. @param {number} seat @param {unknown} looks @param {() => (Node | false)[]} content */
  player(seat, looks, content) {
    const piece = `seat-${seat}`;
    return this.#button({ names: [piece], part: { kind: "counter", piece, name: this.#table.name(seat), owner: seat } }, "who", looks, content);
  }

  /** @param {Part} part */
  #counter(part) {
    const { name, value, hidden, secret } = part;
    const text = valueText(this.#table, value);
    const shown = () => (value === true && part.owner !== null ? "✓" : text ? valueShown(this.#table, value) : "–");
    const content = () => [html("bdi", {}, name), html("strong", { "data-words": typeof value !== "number", "data-short": text.length < 5 }, hidden ? "?" : shown()), !!secret && html("small", {}, "secret")];
    return this.#button({ names: [part.piece], part }, "counter", [name, value, text, hidden, secret], content);
  }

  /** Dice that belong together. A tap on one also means them all. @param {Part} part */
  #dice(part) {
    const dice = part.dice.map((/** @type {{piece: string, value: Value, hidden?: boolean}} */ { piece, value, hidden }) => {
      const button = this.#button({ names: [piece, part.piece], part }, "die", [value, hidden], () => [dieFace(hidden ? "?" : value)]);
      return set(button, { "data-blank": value === null && !hidden, "aria-label": `${part.name}: ${hidden ? "hidden" : (value ?? "not rolled")}` });
    });
    return this.#zone(part, this.#title(part), arrange(this.keep(["cup", part.piece], () => html("div", { class: "felt-cup" })), ...dice));
  }

  /** @param {Part} part */
  #pile(part) {
    const cards = part.cards ?? [];
    const top = cards.at(-1);
    const names = [part.piece, ...cards.flatMap(({ piece }) => piece ?? [])];
    const stack = this.#button({ names, part, card: top }, "stack", null, () => []);
    const open = Boolean(!part.bag && (top?.name || top?.reverse?.length));
    set(stack, {
      "aria-label": `${part.name}, ${counted(part.count, part.bag || top?.shape ? "piece" : "card")}${open ? `, with ${top?.name ?? top?.reverse?.join(" ")} on top` : ""}`,
      "data-depth": Math.min(part.count, 3),
      "data-shape": part.bag ? "bag" : (top?.shape ?? "card"),
      "data-open": open,
    });
    const shown = part.bag
      ? this.keep(["bag", part.piece], () => html("span", { class: "felt-bag" }, svg("svg", { viewBox: "0 0 40 40" }, svg("path", { d: BAG }), svg("path", { d: "M14 12h12m-3 0l5 6m-5-6l1 8" }))))
      : top && this.keep(["top", part.piece, top, part.shuffles], () => html("span", { class: "felt-top", "data-card": top.piece, "data-look": top.face }, ...lying(this.#table, top)));
    const count = this.keep(["count", part.piece, part.count], () => html("span", { class: "felt-count" }, part.count));
    // On a face, the count would hide one of its numbers.
    arrange(stack, shown, !open && count);
    const note = typeof part.searcher === "number" ? `${this.#table.name(part.searcher)} is searching` : "";
    const name = this.keep(["name", part.piece, part.name, note], () => html("bdi", { class: "felt-name" }, note || part.name));
    const pile = arrange(this.keep(["pile", part.piece], () => html("div", { class: "felt-pile" })), stack, name, open && count);
    set(pile, { "data-open": open }).classList.toggle("felt-slot", part.count === 0 && !part.bag);
    return this.#zone(part, pile, part.known?.length > 0 && this.#known(part));
  }

  /** The cards of a face-down pile whose place the viewer knows. @param {Part} part */
  #known(part) {
    /** @type {Card[]} */
    const known = part.known;
    const listed = known.length > KNOWN_SHOWN ? known.slice(0, KNOWN_SHOWN - 1) : known;
    const cards = listed.map((card) => {
      const place = depthName(card.depth, part.count);
      const content = () => [...lying(this.#table, card), html("span", { class: "felt-name" }, place)];
      const button = this.#button({ names: [card.piece ?? `${part.piece}-known-${card.depth}`], part, card }, "known", [card, place], content);
      return set(button, { "data-public": part.piece, "aria-label": `${place} of ${part.name}: ${described(this.#table, card)}` });
    });
    const left = known.length - listed.length;
    const more = left > 0 && this.#button({ names: [`${part.piece}-known`], part }, "more", left, () => [`${left} more known`]);
    return arrange(this.keep(["knowns", part.piece], () => html("div", { class: "felt-knowns", "data-low": true })), ...cards, more);
  }

  /** @param {Part} part */
  #row(part) {
    const cards = part.cards ?? [];
    const spot = (/** @type {number} */ place) => `${part.piece.replace("part", "spot")}-${place}-0`;
    const fanned = (/** @type {Card} */ card) => part.kind === "hand" && !card.face && !card.name && !card.reverse;
    /** @param {number} index */
    const button = (index, attached = false) => {
      const card = cards[index];
      // In a rival's hand, a known card's place in the list is not its true place.
      const place = part.kind === "hand" && (card.known || card.reverse) ? `${part.piece}-known-${index}` : spot(index);
      const thing = { names: [card.piece ?? [], card.alike ?? [], place].flat(), part, card, index };
      const element = this.#button(thing, "card", card, () => lying(this.#table, card));
      const open = part.kind === "hand" || part.private ? part.piece : card.known && place;
      return set(element, { "data-card": card.piece, "data-public": open, "data-look": card.face, "data-low": attached, "aria-label": described(this.#table, card) });
    };
    const groups = attachedGroups(cards).filter(([host]) => !fanned(cards[host]));
    const shown = groups.map((group) =>
      group.length === 1 ? button(group[0]) : arrange(this.keep(["group", cards[group[0]].piece], () => html("div", { class: "felt-group" })), ...group.map((index, place) => button(index, place > 0))),
    );
    const backs = cards.filter(fanned);
    const fan = arrange(
      this.keep(["fan", part.piece], () => html("div", { class: "felt-fan" })),
      ...backs.slice(0, BACKS_FANNED).map((card, place) => this.keep(["back", spot(place), card], () => html("span", { "aria-hidden": "true" }, picture(this.#table, card)))),
    );
    shown.push(...this.#vacancies(part));
    const line = arrange(this.keep(["line", part.piece], () => html("div", { class: "felt-cards" })), ...shown);
    line.classList.toggle("felt-long", shown.length > LONG_HAND);
    line.classList.toggle("felt-endless", shown.length > ENDLESS);
    const count = part.kind === "hand" ? String(part.count) : "";
    const top = arrange(this.keep(["heading", part.piece], () => html("div", { class: "felt-heading" })), this.#title(part, count), backs.length > 0 && fan);
    const zone = this.#zone(part, top, shown.length > 0 && line);
    const sized = this.#fullest.get(part.piece) ?? cards;
    zone.classList.toggle("felt-supply", sized.length > 0 && sized.every(isSmall));
    return set(zone, { "data-empty": part.count === 0 && !shown.length });
  }

  /** The empty places of a row that has been longer, each as large as the piece that lay there. @param {Part} part */
  #vacancies({ piece, kind, owner, cards = [] }) {
    if (!this.keepsPlaces || kind !== "row" || owner !== null) return [];
    if (cards.length >= (this.#fullest.get(piece)?.length ?? 0)) this.#fullest.set(piece, cards);
    const fullest = this.#fullest.get(piece) ?? [];
    return (fullest.length > MOST_PLACES ? [] : fullest.slice(cards.length)).map(({ shape, size, cut, legible, name, figures = [] }, place) => {
      const blank = { shape, size, cut, legible, name: name && "\u00a0", figures: figures.map(() => ({ label: "", value: "" })) };
      return this.keep(["vacancy", piece, place, blank], () => html("span", { class: "felt-vacancy", "aria-hidden": "true" }, ...lying(this.#table, blank)));
    });
  }

  /** @param {Part} part */
  #board(part) {
    const { controls, frame } = this.#boards.elements(part);
    const top = arrange(this.keep(["heading", part.piece], () => html("div", { class: "felt-heading" })), this.#title(part), controls);
    const zone = this.#zone(part, top, frame);
    zone.classList.toggle("felt-growing", part.width === null);
    return zone;
  }
}
