// Draws a view's `tabletop`: the other players, the middle, and the viewer's own area.

import { roll } from "./dice.js";
import { arrange, fill, html, set, useStyles } from "./dom.js";
import { Pieces, picture } from "./felt-pieces.js";
import { seatColor, seatTag, seatsFrom } from "./seats.js";

/** @import { Part, Thing } from "./felt-pieces.js" */
/** @import { Motion } from "./motion.js" */
/** @import { State, Table } from "./types.js" */

await useStyles(new URL("felt.css", import.meta.url));

const ORDER = ["counter", "die", "pile", "grid", "row", "hand"];
const SIZES = [1, 0.88, 0.76, 0.64];

export class Felt {
  /** A container for a board's own buttons. */
  tray = html("div", { class: "felt-tray" });
  #root;
  #table;
  #pieces;
  #others = html("div", { class: "felt-others" });
  #middle = html("div", { class: "felt-middle" });
  #cloth = html("div", { class: "felt-cloth", tabindex: 0, role: "group", "aria-label": "The table" });
  #hands = html("div", { class: "felt-hands" });
  #mine = html("div", { class: "felt-mine" });
  #closer = html("dialog", { class: "felt-closer", "aria-label": "A closer look" });
  #looking = html("button", { class: "felt-look", "aria-pressed": "false", title: "Tap this, then a card" }, "Zoom");
  /** @type {Map<string, number>} */
  #counts = new Map();

  /** @param {HTMLElement} root @param {Table} table @param {(thing: Thing) => void} tapped */
  constructor(root, table, tapped) {
    this.#root = root;
    this.#table = table;
    this.#pieces = new Pieces(table);
    root.classList.add("felt");
    root.append(this.#cloth, this.#mine, html("div", { class: "felt-bar" }, this.tray, this.#looking), this.#closer);
    this.#cloth.append(this.#others, this.#middle);
    new ResizeObserver(() => this.#fit()).observe(root);
    this.#closer.onclick = () => this.#closer.close();
    this.#looking.onclick = () => {
      this.#zooming = !this.#zooming;
      table.tell(this.#zooming ? "Tap a card or a pile to read it." : "");
    };
    root.addEventListener("click", (event) => {
      const thing = this.#thingAt(event);
      if (!thing) return;
      if (!this.#zooming) return tapped(thing);
      this.#zooming = false;
      table.tell(this.lookAt(thing) ? "" : "There is no card to read there.");
    });
    root.addEventListener("contextmenu", (event) => {
      const thing = this.#thingAt(event);
      if (thing && this.lookAt(thing)) event.preventDefault();
    });
  }

  /** Whether the next tap reads a card, and makes no move. */
  get #zooming() {
    return this.#looking.getAttribute("aria-pressed") === "true";
  }

  set #zooming(on) {
    this.#looking.setAttribute("aria-pressed", String(on));
  }

  /**
   * Returns the thing that was tapped. A tap beside a zone's cards counts as a tap on the zone.
   * @param {Event} event
   */
  #thingAt({ target }) {
    const element = /** @type {Element} */ (target);
    const button = element.closest("button") ?? element.closest(".felt-zone")?.querySelector("button");
    return button ? this.#pieces.things.get(button) : undefined;
  }

  /** @param {string} piece */
  has(piece) {
    return [...this.#pieces.things.values()].some(({ names }) => names.includes(piece));
  }

  /** Shows a card, or an open pile's cards, enlarged. Returns false if there is none to see. @param {Thing} thing */
  lookAt({ part, card }) {
    const cards = (part.kind === "pile" ? (part.cards ?? []).toReversed() : card ? [card] : []).filter(({ face }) => face);
    if (!cards.length) return false;
    const pictures = html("div", { tabindex: 0, role: "group", "aria-label": "Cards" }, ...cards.map((each) => picture(this.#table, each)));
    fill(this.#closer, html("button", {}, "Close"), pictures).showModal();
    return true;
  }

  /** Highlights pieces by name. @param {string[]} lit The pieces that can be tapped next. @param {string[]} chosen */
  mark(lit, chosen) {
    const [isLit, isChosen] = [new Set(lit), new Set(chosen)];
    for (const [element, { names }] of this.#pieces.things) {
      const [on, picked] = [isLit, isChosen].map((pieces) => names.some((name) => pieces.has(name)));
      set(element, { "data-lit": on, "aria-description": on && "Can be chosen", "aria-current": picked && "true" });
      if (element.matches(".felt-title")) element.parentElement?.classList.toggle("felt-lit", on);
    }
  }

  /**
   * Runs a change, and keeps the focus on the board if the change removes the focused button.
   * @param {() => unknown} change
   */
  keepFocus(change) {
    const inside = this.#root.contains(document.activeElement);
    change();
    if (inside && !this.#root.contains(document.activeElement)) this.#cloth.focus({ preventScroll: true });
  }

  /**
   * Draws a state. The pieces are in place when this returns, and their animations end when its promise resolves.
   * @param {State<{tabletop: Part[]}>} state @param {Motion} motion
   * @param {number[]} active The seats to highlight.
   * @param {(seat: number) => string} badge
   */
  async draw(state, motion, active, badge) {
    const parts = state.view.tabletop.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
    const pieces = this.#pieces;
    const before = motion.on ? this.#places() : new Map();
    const source = parts.find((part) => part.count < (this.#counts.get(part.piece) ?? 0));
    this.#counts = new Map(parts.map((part) => [part.piece, part.count]));
    /** @param {(part: Part) => boolean} wanted */
    const elements = (wanted) => parts.filter(wanted).map((part) => pieces.element(part));
    /** @param {Part} part */
    const held = (part) => part.kind === "hand" && part.owner === state.seat;
    /** @param {number} seat */
    const place = (seat) => {
      const [name, note] = [this.#table.name(seat), badge(seat)];
      const panel = pieces.keep(["seat", seat], () => html("div", { class: "felt-seat", role: "group" }));
      panel.style.setProperty("--seat", seatColor(seat));
      const you = seat === state.seat;
      const tag = pieces.keep(["tag", seat, name, note, you], () =>
        html("div", { class: "felt-who", "data-piece": `seat-${seat}` }, seatTag(this.#table, seat), you && html("span", {}, "you"), note && html("span", { class: "felt-note" }, note)),
      );
      set(panel, { "aria-label": name, "data-active": active.includes(seat) });
      /** @param {Part} part */
      const small = (part) => ["counter", "die"].includes(part.kind) || (part.kind === "hand" && !part.cards?.[0]?.face);
      const head = pieces.keep(["head", seat], () => html("div", { class: "felt-head" }));
      arrange(head, tag, ...elements((part) => part.owner === seat && !held(part) && small(part)));
      const large = elements((part) => part.owner === seat && !held(part) && !small(part));
      panel.classList.toggle("felt-wide", large.length > 0);
      return arrange(panel, head, ...large);
    };
    this.keepFocus(() => {
      pieces.begin();
      const seats = seatsFrom(state.seats.length, state.seat).filter((seat) => seat !== state.seat);
      arrange(this.#others, ...seats.map(place));
      arrange(this.#middle, ...elements((part) => part.owner === null));
      arrange(this.#hands, ...elements(held));
      arrange(this.#mine, state.seat !== null && place(state.seat), parts.some(held) && this.#hands);
    });
    this.#fit();
    if (before.size) await Promise.all(this.#animations(before, source && before.get(source.piece), motion));
  }

  /** Picks the largest piece size at which the whole table shows. If none fits, the table scrolls. */
  #fit() {
    const scrolled = this.#cloth.scrollTop;
    set(this.#cloth, { "data-scrolls": false });
    const fits = SIZES.some((size) => {
      this.#root.style.setProperty("--fit", String(size));
      return this.#cloth.scrollHeight <= this.#cloth.clientHeight + 1;
    });
    set(this.#cloth, { "data-scrolls": !fits });
    this.#cloth.scrollTop = scrolled;
  }

  /** @returns {Map<string, DOMRect>} */
  #places() {
    const found = /** @type {NodeListOf<HTMLElement>} */ (this.#root.querySelectorAll("[data-piece], [data-card]"));
    return new Map([...found].map((each) => [each.dataset.card ?? each.dataset.piece ?? "", each.getBoundingClientRect()]));
  }

  /**
   * Yields a state's animations. A card slides from where it was, or else from the zone that has lost a card.
   * @param {Map<string, DOMRect>} before @param {DOMRect | undefined} source @param {Motion} motion
   */
  *#animations(before, source, motion) {
    const { fresh } = this.#pieces;
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (this.#root.querySelectorAll("[data-card], .felt-fan > *"))) {
      const from = before.get(element.dataset.card ?? "") ?? (fresh.has(element) ? source : undefined);
      const to = element.getBoundingClientRect();
      const [x, y] = from ? [from.left - to.left, from.top - to.top] : [0, 0];
      if (Math.hypot(x, y) > 4) yield motion.play(element, { translate: [`${x}px ${y}px`, "0 0"] }, 280);
      else if (fresh.has(element)) yield motion.play(element, { scale: ["0 1", "1 1"] }, 180);
    }
    for (const element of fresh) {
      if (element.matches(".felt-die")) yield roll([...element.children].slice(0, 1), motion);
      if (element.matches(".felt-counter, .felt-cell:not([data-card])")) yield motion.play(element, { scale: [1.2, 1] }, 250);
      if (element.matches(".felt-top:not([data-card])")) yield motion.play(element, { rotate: ["0deg", "-8deg", "8deg", "0deg"] }, 300);
    }
  }
}
