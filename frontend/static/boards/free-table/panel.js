// Draws a menu. Its common choices go in the bar under the table, where they cover nothing. All of it
// goes on a sheet over the table when the player asks for more, or in a column of its own if there is room.

import { arrange, html, set } from "../../kit/dom.js";
import { described, legible, picture } from "../../kit/felt-cards.js";
import { Gestures } from "../../kit/felt-gestures.js";
import { isShortcut } from "../../kit/input.js";
import { REACTION_MS } from "./slips.js";

/** @import { Card, Thing } from "../../kit/felt-pieces.js" */
/** @import { Table } from "../../kit/types.js" */
/**
 * @typedef {object} Choice A button or, with no `run`, some words or a card to read.
 * @property {string} label
 * @property {() => unknown} [run]
 * @property {string} [name] What a screen reader says, if the label is only a sign.
 * @property {unknown} [key] What else tells it from another with the same name.
 * @property {Card} [card]
 * @property {boolean} [primary]
 * @property {boolean} [pressed]
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] Two quick taps are meant as two.
 */
/** @typedef {(Choice | false | undefined)[]} Choices */
/** @typedef {{name?: string, look?: "gallery" | "numbers" | "stepper" | "listed", choices: Choices}} Group */
/**
 * @typedef {object} Menu
 * @property {string} title
 * @property {string} [prompt] What the line above the table says while the table can be tapped.
 * @property {Choices} main At most four, or six signs.
 * @property {(Group | false | undefined)[]} [groups]
 * @property {Card} [preview]
 * @property {boolean} [sheet] It never fits in the bar. Its `main` choices then come last.
 * @property {Choice} [close]
 */

/** @template T @param {(T | false | undefined)[]} items */
export const present = (items) => /** @type {T[]} */ (items.filter(Boolean));

/** A container whose children are kept from one drawing to the next, so that they keep the focus and a tap under way. */
class Holder {
  /** The card that each element shows. @type {WeakMap<Element, Card>} */
  cards = new WeakMap();
  /** @type {Map<string, HTMLElement>} */
  #kept = new Map();
  /** @type {Map<string, HTMLElement>} */
  #before = new Map();
  /** @type {string | null} */
  #buttons = null;
  #timer = 0;
  #table;
  #chosen;

  /** @param {HTMLElement} element @param {Table} table @param {(choice: Choice) => void} chosen */
  constructor(element, table, chosen) {
    this.element = element;
    this.#table = table;
    this.#chosen = chosen;
  }

  /** @param {unknown[]} identity @param {() => HTMLElement} make @returns {HTMLElement} */
  keep(identity, make) {
    const key = JSON.stringify(identity);
    if (this.#kept.has(key)) return this.keep([...identity, "again"], make);
    const element = this.#before.get(key) ?? make();
    this.#kept.set(key, element);
    return element;
  }

  /** @param {Choice} choice */
  choice(choice) {
    const { label, run, name, key, card, primary, pressed, disabled } = choice;
    const content = () => [card && (run || !label ? legible : picture)(this.#table, card), label && html("span", { class: card && run ? "felt-count" : "free-label" }, label)];
    const element = this.keep([!!run, label, name, key, card?.face], () => html(run ? "button" : "div", { role: card && !run && "img", "aria-label": card ? described(this.#table, card) : name }, ...content()));
    if (card) this.cards.set(element, card);
    if (!run) return set(element, { class: "free-note" });
    element.onclick = () => disabled || this.element.hasAttribute("data-settling") || this.#chosen(choice);
    return set(element, { class: primary && "primary", "aria-pressed": pressed === undefined ? null : String(pressed), "aria-disabled": disabled && "true", "data-sign": !!name && !card && label.length === 1 });
  }

  /**
   * @param {() => (HTMLElement | false | undefined)[]} children
   * @param {boolean} unasked Whether a state has brought this about. Buttons that it changes take no tap for a moment.
   */
  draw(children, unasked) {
    [this.#before, this.#kept] = [this.#kept, new Map()];
    arrange(this.element, ...children());
    const buttons = [...this.#kept].flatMap(([key, { tagName }]) => (tagName === "BUTTON" ? key : [])).join();
    if (buttons === this.#buttons) return;
    const settling = unasked && this.#buttons !== null;
    this.#buttons = buttons;
    clearTimeout(this.#timer);
    set(this.element, { "data-settling": settling });
    if (settling) this.#timer = setTimeout(() => set(this.element, { "data-settling": false }), REACTION_MS);
  }
}

export class Panel {
  #bar;
  #sheet;
  #scrim = html("div", { class: "free-scrim", hidden: true });
  #hint = html("p", { class: "free-hint" }, "Tap a card or a pile, and then where it goes. Or drag it there.");
  #table;
  #title = "";
  /** Where the focus was before a menu took it. @type {Element | null} */
  #origin = null;

  /** @param {HTMLElement} root @param {HTMLElement} tray @param {Table} table @param {(choice: Choice) => void} chosen */
  constructor(root, tray, table, chosen) {
    this.#table = table;
    this.#bar = new Holder(html("div", { class: "free-bar", role: "group", tabindex: -1 }), table, chosen);
    this.#sheet = new Holder(html("div", { class: "free-panel", role: "group", tabindex: -1, hidden: true }), table, chosen);
    tray.append(this.#bar.element);
    root.append(this.#hint, this.#scrim, this.#sheet.element);
  }

  /** Lets a player enlarge the sheet's cards as those on the table: by holding, a right click, or Z. @param {HTMLElement} root @param {(thing: Thing) => boolean} lookAt */
  enlargesWith(root, lookAt) {
    const { element, cards } = this.#sheet;
    /** @param {Event} event @returns {Thing | undefined} */
    const thingAt = ({ target }) => {
      const card = cards.get(/** @type {Element} */ (target).closest("button, .free-note") ?? element);
      return card && { names: [], part: { kind: "row", piece: "", name: "", owner: null }, card };
    };
    /** @param {Event} event */
    const look = (event) => {
      const thing = thingAt(event);
      if (thing && lookAt(thing)) event.preventDefault();
    };
    // On the root, so that the finger's lifting does not close the enlarged card.
    new Gestures(root, { thingAt, canDrag: () => false, hold: lookAt, lift() {}, carry() {}, drop() {} });
    element.oncontextmenu = look;
    element.onkeydown = (event) => void (event.key.toLowerCase() === "z" && !isShortcut(event) && look(event));
  }

  /** Whether the sheet has a column of its own. The stylesheet decides. */
  get roomy() {
    return getComputedStyle(this.#hint).display !== "none";
  }

  /** @param {Menu | null} inBar @param {Menu | null} onSheet @param {boolean} unasked */
  draw(inBar, onSheet, unasked) {
    const [bar, sheet, focused] = [this.#bar, this.#sheet, document.activeElement];
    const wasInside = bar.element.contains(focused) || sheet.element.contains(focused);
    bar.draw(() => present([...(inBar?.main ?? []), inBar?.close]).map((choice) => bar.choice(choice)), unasked);
    sheet.draw(() => (onSheet ? this.#page(onSheet) : []), unasked);
    set(bar.element, { "aria-label": inBar?.title, "data-open": !!inBar?.close });
    set(sheet.element, { "aria-label": onSheet?.title, hidden: !onSheet });
    this.#scrim.hidden = !onSheet || this.roomy;
    this.#scrim.onclick = () => onSheet?.sheet || onSheet?.close?.run?.();

    const [open, holder] = onSheet ? [onSheet, sheet] : [inBar?.close && inBar, bar];
    const title = open ? open.title : "";
    if (title !== this.#title && !unasked) sheet.element.scrollTop = 0;
    if (open && !wasInside && !unasked) this.#origin = focused;
    const lost = wasInside && document.activeElement !== focused;
    if (open && (lost || (!unasked && title !== this.#title))) holder.element.focus({ preventScroll: true });
    else if (lost) (this.#origin instanceof HTMLElement && this.#origin.isConnected ? this.#origin : bar.element).focus({ preventScroll: true });
    this.#title = title;
  }

  /** @param {Menu} menu */
  #page({ title, main, groups = [], preview, sheet: mainLast, close }) {
    const sheet = this.#sheet;
    /** @param {Group} group @param {unknown} key */
    const group = ({ name, look, choices }, key) => {
      const items = present(choices).map((choice) => sheet.choice(choice));
      const heading = !!name && sheet.keep(["heading", name], () => html("strong", {}, name));
      return items.length > 0 && arrange(sheet.keep(["group", key, name, look], () => html("div", { class: `free-group free-${look ?? "line"}`, role: "group", "aria-label": name })), heading, ...items);
    };
    const header = arrange(sheet.keep(["header"], () => html("header")), sheet.keep(["title", title], () => html("strong", {}, title)), close && sheet.choice(close));
    const shown = !!preview?.name && sheet.keep(["preview", preview.face, preview.name], () => html("div", { class: "free-preview" }, picture(this.#table, preview, true)));
    const [first, rest] = [group({ choices: main }, "main"), present(groups).map(group)];
    if (first) first.classList.toggle("free-last", !!mainLast);
    return [header, shown, ...(mainLast ? [...rest, first] : [first, ...rest])];
  }
}
