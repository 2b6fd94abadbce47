// Builds the elements of a tabletop's parts. An element that has not changed is reused from state to state.

import { card, cardBack } from "./cards.js";
import { die } from "./dice.js";
import { arrange, html, set } from "./dom.js";
import { seatMark, seatTag } from "./seats.js";
import { counted, number } from "./words.js";

/** @import { Table } from "./types.js" */
/**
 * @typedef {{piece?: string, face?: string, back?: string, name?: string, lines?: string[], down?: boolean, [more: string]: any}} Card
 * @typedef {{kind: "pile" | "row" | "hand" | "grid" | "counter" | "die", piece: string, name: string, owner: number | null, cards?: Card[], [more: string]: any}} Part
 * @typedef {{names: string[], part: Part, card?: Card}} Thing What a tap lands on, with every piece name that a move may use for it.
 */

const BACKS_FANNED = 8;

/** @param {Table} table @param {Card} shown */
export const picture = (table, shown) => (shown.face ? card(table, shown.face, shown.name ?? "", shown.lines) : cardBack(table, shown.back));

export class Pieces {
  /** @type {Map<HTMLElement, Thing>} */
  things = new Map();
  /** The elements that were newly made for the last state. @type {Set<Element>} */
  fresh = new Set();
  #table;
  /** @type {Map<string, HTMLElement>} */
  #kept = new Map();
  /** @type {Map<string, HTMLElement>} */
  #before = new Map();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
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

  /** @param {Part} part @param {...(Element | false)} children */
  #zone(part, ...children) {
    const group = this.keep(["zone", part.piece, part.kind], () => html("div", { class: `felt-zone felt-is-${part.kind}` }));
    return arrange(group, ...children);
  }

  /** @param {Part} part @param {string} [note] */
  #title(part, note = "") {
    const content = () => [html("bdi", {}, part.name), note && html("span", {}, note)];
    return this.#button({ names: [part.piece], part }, "title", [part.name, note], content);
  }

  /** @param {Part} part */
  element(part) {
    if (part.kind === "pile") return this.#pile(part);
    if (part.kind === "grid") return this.#grid(part);
    if (part.kind === "row" || part.kind === "hand") return this.#row(part);
    const thing = { names: [part.piece], part };
    if (part.kind === "counter") {
      const content = () => [html("bdi", {}, part.name), html("strong", {}, this.#value(part.value))];
      return this.#button(thing, "counter", [part.name, part.value], content);
    }
    const face = () => (typeof part.value === "number" && part.value < 100 ? die(part.value) : html("strong", {}, part.value));
    return this.#button(thing, "die", [part.value, part.rolls], () => [face(), html("bdi", {}, part.name)]);
  }

  /** @param {any} value */
  #value(value) {
    if (value?.face) return value.name;
    if (typeof value?.seat === "number") return seatTag(this.#table, value.seat);
    return typeof value === "number" ? number(value) : String(value ?? "");
  }

  /** @param {Part} part */
  #pile(part) {
    const cards = part.cards ?? [];
    const top = cards.at(-1);
    const names = [part.piece, ...cards.flatMap(({ piece }) => piece ?? [])];
    const stack = this.#button({ names, part, card: top }, "stack", null, () => []);
    set(stack, { "aria-label": `${part.name}, ${counted(part.count, "card")}${top?.name ? `, with ${top.name} on top` : ""}`, "data-depth": Math.min(part.count, 3) });
    const shown = top && this.keep(["top", part.piece, top, part.shuffles], () => html("span", { class: "felt-top", "data-card": top.piece }, picture(this.#table, top)));
    arrange(stack, shown, this.keep(["count", part.piece, part.count], () => html("span", { class: "felt-count" }, part.count)));
    const note = typeof part.searcher === "number" ? `${this.#table.name(part.searcher)} is searching` : "";
    return this.#zone(part, stack, this.keep(["name", part.piece, note], () => html("bdi", { class: "felt-name" }, note || part.name)));
  }

  /** @param {Part} part */
  #row(part) {
    const cards = part.cards ?? [];
    const spot = (/** @type {number} */ place) => `${part.piece.replace("part", "spot")}-${place}-0`;
    const closed = part.kind === "hand" && cards.every(({ face }) => !face);
    const line = this.keep(["line", part.piece, closed], () => html("div", { class: closed ? "felt-fan" : "felt-cards" }));
    const shown = closed
      ? cards.slice(0, BACKS_FANNED).map((each, place) => this.keep(["back", spot(place), each], () => html("span", { "aria-hidden": "true" }, picture(this.#table, each))))
      : cards.map((each, place) => {
          const thing = { names: [...(each.piece ? [each.piece] : []), spot(place)], part, card: each };
          const content = () => [picture(this.#table, each), !!(each.down && each.face) && html("span", { class: "felt-down" }, "face down")];
          return set(this.#button(thing, "card", each, content), { "data-card": each.piece });
        });
    return this.#zone(part, this.#title(part, part.kind === "hand" ? String(part.count) : ""), arrange(line, ...shown));
  }

  /** @param {Part} part */
  #grid(part) {
    const cells = part.cells.map((/** @type {any} */ value, /** @type {number} */ place) => {
      const [x, y] = [place % part.width, Math.floor(place / part.width)];
      const held = value?.face ? value : undefined;
      const names = [`${part.piece.replace("part", "spot")}-${x}-${y}`, ...(held ? [held.piece] : [])];
      const marker = typeof value?.seat === "number";
      const content = () => [held ? picture(this.#table, held) : marker ? seatMark(value.seat) : this.#value(value)];
      const words = marker ? this.#table.name(value.seat) : this.#value(value) || "empty";
      const cell = this.#button({ names, part, card: held }, "cell", value, content);
      return set(cell, { "aria-label": `Column ${x + 1}, row ${y + 1}: ${words}`, "data-card": held?.piece });
    });
    const grid = this.keep(["cells", part.piece], () => html("div", { class: "felt-cells" }));
    grid.style.setProperty("--columns", part.width);
    grid.style.setProperty("--rows", String(cells.length / part.width));
    return this.#zone(part, this.#title(part), arrange(grid, ...cells));
  }
}
