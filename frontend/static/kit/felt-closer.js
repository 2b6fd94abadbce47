// A closer look at cards: a dialog for a finger or a key, and a preview beside a mouse.

import { fill, html } from "./dom.js";
import { picture, tokens, turnedUp } from "./felt-cards.js";
import { depthName } from "./felt-pieces.js";
import { sized } from "./felt-sizes.js";

/** @import { Card, Thing } from "./felt-pieces.js" */
/** @import { Table } from "./types.js" */

const HOVER_MS = 450;
const GAP = 10;

/** A card with a second face shows both, the upper one first. @param {Card} card @returns {Card[]} */
function sidesOf(card) {
  const back = turnedUp({ ...card, down: true });
  return !back ? [card] : card.down ? [back, card] : [card, back];
}

/** The cards that a thing has to show, the top one first. @param {Thing} thing @returns {Card[]} */
function cardsOf({ part, card, spot }) {
  const stacked = spot && card && part.cards?.filter(({ x, y }) => x === card.x && y === card.y);
  const lying = part.kind === "pile" ? part.cards : stacked?.length ? stacked : card && [card];
  const cards = part.known ?? lying?.toReversed() ?? [];
  return cards.filter((/** @type {Card} */ each) => each.face || each.name || each.tokens || each.reverse).flatMap(sidesOf);
}

export class Closer {
  #root;
  #table;
  #dialog = html("dialog", { class: "felt-closer", "aria-label": "A closer look" });
  #preview = html("div", { class: "felt-preview", "aria-hidden": "true", hidden: true });
  /** @type {Element | null} */
  #hovered = null;
  #timer = 0;

  /** @param {HTMLElement} root @param {Table} table */
  constructor(root, table) {
    this.#root = root;
    this.#table = table;
    root.append(this.#dialog, this.#preview);
    this.#dialog.onclick = () => this.close();
  }

  /** Returns false if there is nothing to see. @param {Thing} thing @param {string} note */
  open(thing, note) {
    const cards = cardsOf(thing);
    if (!cards.length) return false;
    this.hover(null);
    const figures = cards.map((each) => this.#figure(each, "depth" in each ? depthName(each.depth, thing.part.count) : ""));
    const pictures = html("div", { tabindex: 0, role: "group", "aria-label": "Cards" }, ...figures);
    fill(this.#dialog, html("header", {}, html("p", {}, note), html("button", {}, "Close")), pictures);
    if (!this.#dialog.open) this.#dialog.showModal();
    return true;
  }

  close() {
    this.#dialog.close();
    this.hover(null);
  }

  /** Previews the card on which a mouse rests. @param {Element | null} element @param {Card} [card] */
  hover(element, card) {
    if (element === this.#hovered) return;
    clearTimeout(this.#timer);
    this.#hovered = element;
    this.#preview.hidden = true;
    if (element && (card?.face || card?.reverse)) this.#timer = setTimeout(() => element.isConnected && this.#showBeside(element, turnedUp(card) ?? card), HOVER_MS);
  }

  /** @param {Element} element @param {Card} card */
  #showBeside(element, card) {
    fill(this.#preview, this.#figure(card, "")).hidden = false;
    const [table, piece, { width, height }] = [this.#root, element, this.#preview].map((each) => each.getBoundingClientRect());
    const left = piece.right + GAP + width < table.right ? piece.right + GAP : piece.left - GAP - width;
    const top = Math.min(piece.top + (piece.height - height) / 2, table.bottom - height - GAP);
    Object.assign(this.#preview.style, { left: `${Math.max(GAP, left - table.left)}px`, top: `${Math.max(GAP, top - table.top)}px` });
  }

  /** @param {Card} card @param {string} place */
  #figure(card, place) {
    const unprinted = !card.face && card.name && [card.name, typeof card.seat === "number" && this.#table.name(card.seat)].filter(Boolean).join(", ");
    const hidden = card.face && (card.down ? "Face down" : card.known && "Hidden, but known to you");
    const caption = place || unprinted || hidden;
    const figure = html("figure", { "data-shape": !card.size && (card.shape ?? "card") }, picture(this.#table, card, true), tokens(this.#table, card), !!caption && html("figcaption", {}, caption));
    return sized(figure, card);
  }
}
