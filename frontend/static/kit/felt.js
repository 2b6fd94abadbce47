// Draws a view's `tabletop`, and says what the player taps and drags on it.

import { html, set, useStyles } from "./dom.js";
import { Areas } from "./felt-areas.js";
import { Boards } from "./felt-boards.js";
import { legible } from "./felt-cards.js";
import { Carried } from "./felt-carrying.js";
import { Closer } from "./felt-closer.js";
import { Fit } from "./felt-fit.js";
import { Gestures } from "./felt-gestures.js";
import { animations, places } from "./felt-motion.js";
import { Panes } from "./felt-panes.js";
import { Pieces, isBoard } from "./felt-pieces.js";
import { Targets } from "./felt-targets.js";
import { isShortcut } from "./input.js";

/** @import { Scene } from "./felt-areas.js" */
/** @import { Ghost } from "./felt-boards.js" */
/** @import { Needs } from "./felt-fit.js" */
/** @import { Point } from "./felt-gestures.js" */
/** @import { Card, Part, Thing } from "./felt-pieces.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./types.js" */
/**
 * @typedef {object} Dragging
 * @property {(thing: Thing) => boolean} [canDrag]
 * @property {(thing: Thing | null) => void} [dragging] A drag has begun or, with null, ended. It ends before `dropped` is called.
 * @property {(thing: Thing, target: Thing) => void} [dropped]
 */

// Names are measured, so their font must be there first. Without it they are measured in the one that stands in.
const font = document.fonts.load("800 1em Nunito").catch(() => {});
await Promise.all([font, ...["felt.css", "felt-cards.css"].map((name) => useStyles(new URL(name, import.meta.url)))]);

const HOW_TO_ENLARGE = matchMedia("(pointer: coarse)").matches ? "Hold any card to enlarge it." : "Point at any card, or press Z on it, to enlarge it.";

export class Felt {
  /** A container for a board's own buttons. */
  tray = html("div", { class: "felt-tray", "data-public": "buttons" });
  #news = html("div", { class: "felt-news", "aria-hidden": "true", "data-public": "news" });
  #root;
  #table;
  #tapped;
  #drags;
  #boards;
  #pieces;
  #targets;
  #panes;
  #areas;
  #fit;
  #closer;
  #gestures;
  /** @type {Needs | undefined} */
  #needs;
  /** The sizes for which the pieces were last fitted. */
  #fitted = "";
  /** @type {Map<string, number>} */
  #counts = new Map();
  /** @type {Set<string>} */
  #lit = new Set();
  /** @type {{thing: Thing, carried: Carried} | null} */
  #drag = null;
  /** @type {Ghost | null} */
  #ghost = null;
  /** The names of all pieces but the cells of boards. @type {Set<string>} */
  #names = new Set();

  /** @param {HTMLElement} root @param {Table} table @param {(thing: Thing) => void} tapped @param {Dragging} [drags] */
  constructor(root, table, tapped, drags = {}) {
    this.#root = root;
    this.#table = table;
    this.#tapped = tapped;
    this.#drags = drags;
    this.#boards = new Boards(table, tapped, (thing) => this.#canDrag(thing));
    this.#pieces = new Pieces(table, this.#boards);
    this.#targets = new Targets(root, this.#pieces, this.#boards);
    this.#panes = new Panes(root);
    this.#areas = new Areas(root, table, this.#pieces, this.#panes);
    const bar = html("div", { class: "felt-bar" }, this.tray);
    root.classList.add("felt");
    root.append(this.#news, bar);
    this.#fit = new Fit(root, this.#panes);
    this.#closer = new Closer(root, table);
    this.#gestures = new Gestures(root, {
      thingAt: (event) => this.#targets.of(event.target, event),
      canDrag: (thing, event) => this.#boards.around(event.target)?.takes(event) ?? this.#canDrag(thing),
      hold: (thing) => this.lookAt(thing, ""),
      lift: (thing) => this.#lift(thing),
      carry: (at) => this.#drag?.carried.moveTo(at),
      drop: (at) => this.#drop(at),
    });
    // Fitting changes sizes, which an observer must not do while it is being told of them.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#room() === this.#fitted || this.#refit()));
    for (const element of [root, bar]) resizes.observe(element);
    this.#listen();
  }

  /** Makes the middle's rows keep the places of cards that leave, so that the rest of the table stays put. */
  keepPlaces() {
    this.#pieces.keepsPlaces = true;
  }

  /** Shows the latest news, on a screen where the log is out of sight. It is in the log too, so it is not read aloud. @param {string} text */
  tell(text) {
    this.#news.dataset.text = this.tray.dataset.news = text;
  }

  /** @param {string} piece */
  has(piece) {
    return this.#names.has(piece) || this.#boards.surfaces.some((surface) => surface.has(piece));
  }

  /**
   * Shows a card enlarged, or all that can be seen of a pile. Returns false if there is nothing to see.
   * @param {Thing} thing @param {string} [note] A line above the card.
   */
  lookAt(thing, note = HOW_TO_ENLARGE) {
    return this.#closer.open(thing, note);
  }

  /** Highlights pieces by name. @param {string[]} lit The pieces that can be tapped next. @param {string[]} chosen */
  mark(lit, chosen) {
    const [isLit, isChosen] = [new Set(lit), new Set(chosen)];
    const changed = isLit.size !== this.#lit.size || lit.some((name) => !this.#lit.has(name));
    this.#lit = isLit;
    for (const [element, thing] of this.#pieces.things) {
      const [on, picked] = [isLit, isChosen].map((pieces) => thing.names.some((name) => pieces.has(name)));
      set(element, { "data-lit": on, "aria-description": on && "Can be chosen", "aria-current": picked && "true", "data-drags": this.#canDrag(thing) });
      if (element.matches(".felt-title")) element.closest(".felt-zone")?.classList.toggle("felt-lit", on);
    }
    // A hand moves to the others' side when one person plays several seats.
    for (const hand of this.#root.querySelectorAll(".felt-hands > *, .felt-some-lit")) hand.classList.toggle("felt-some-lit", !!hand.querySelector(".felt-card[data-lit]"));
    for (const surface of this.#boards.surfaces) surface.mark(isLit, isChosen);
    if (changed && !this.#drag) this.#targets.revealLit();
  }

  /**
   * Shows a piece that is about to be laid on a board. With null, it removes that piece.
   * @param {Card | null} card @param {Part} [part] @param {{x: number, y: number}} [spot] @param {number} [turn]
   */
  ghost(card, part, spot, turn = 0) {
    this.#ghost = card && part && spot ? { card, part, spot, turn } : null;
    this.#boards.show(this.#ghost);
  }

  /**
   * Runs a change, and keeps the focus on the board if the change removes the focused button.
   * @param {() => unknown} change
   */
  keepFocus(change) {
    const focused = document.activeElement;
    const inside = this.#root.contains(focused);
    change();
    if (!inside || this.#root.contains(document.activeElement)) return;
    const same = this.#targets.all().find(([each]) => each.dataset.piece === focused?.getAttribute("data-piece"))?.[0];
    (same ?? this.#panes.cloth).focus({ preventScroll: true });
  }

  /**
   * Draws a state. The pieces are in place when this returns, and their animations end when its promise resolves.
   * @param {Scene} state @param {Motion} motion
   * @param {number[]} active The seats to highlight.
   * @param {(seat: number) => string} badge
   */
  async draw(state, motion, active, badge) {
    const parts = state.view.tabletop;
    const before = motion.on ? places(this.#root) : new Map();
    const source = parts.find((part) => part.count < (this.#counts.get(part.piece) ?? 0));
    this.#counts = new Map(parts.map((part) => [part.piece, part.count]));
    this.#closer.hover(null);
    this.tray.dataset.hint = parts.some(({ kind, cards }) => kind === "pile" || cards?.some(({ shape }) => shape !== "pawn")) ? HOW_TO_ENLARGE : "";
    /** @type {Promise<void>[]} */
    let moving = [];
    this.keepFocus(() => {
      moving = this.#boards.draw(parts.filter(isBoard), motion);
      this.#pieces.begin();
      this.#needs = this.#areas.draw(state, active, badge);
    });
    this.#names = new Set(this.#targets.all().flatMap(([, { names }]) => names));
    this.#refit();
    if (this.#drag && !this.has(this.#drag.thing.names[0])) this.#gestures.cancel();
    if (before.size) moving.push(...animations(this.#root, this.#pieces.fresh, before, source && before.get(source.piece), motion));
    await Promise.all(moving);
  }

  #listen() {
    const root = this.#root;
    root.addEventListener("click", ({ target }) => {
      const thing = this.#targets.of(target);
      if (!thing) return;
      // A pile's known cards are a reminder, unless a move names one.
      const reminder = /** @type {Element} */ (target).closest(".felt-knowns button:not([data-lit])");
      if (reminder) this.lookAt(thing);
      else this.#tapped(thing);
    });
    root.addEventListener("contextmenu", (event) => {
      const thing = this.#targets.of(event.target, event);
      if (this.#gestures.touching || (thing && this.lookAt(thing))) event.preventDefault();
    });
    root.addEventListener("keydown", (event) => {
      const thing = event.key.toLowerCase() === "z" && !isShortcut(event) && this.#targets.of(event.target);
      if (thing) this.lookAt(thing, "");
    });
    root.addEventListener("pointermove", (event) => {
      const piece = event.pointerType === "mouse" && !event.buttons ? /** @type {Element} */ (event.target).closest(".felt-piece, .surface-piece") : null;
      this.#closer.hover(piece, piece ? this.#targets.of(piece, event)?.card : undefined);
    });
    for (const type of ["pointerleave", "pointerdown"]) root.addEventListener(type, () => this.#closer.hover(null));
  }

  #room() {
    return [this.#root.clientWidth, this.#root.clientHeight, this.tray.offsetWidth, this.tray.offsetHeight, this.#news.offsetHeight].join();
  }

  #refit() {
    const fit = () => this.keepFocus(() => this.#needs && this.#root.clientHeight > 0 && this.#fit.run(this.#needs));
    fit();
    // Once the news has pushed a piece out of sight, it gives up its room for good.
    if (this.#news.offsetHeight && this.#root.querySelector("[data-scrolls=y]")) {
      set(this.#root, { "data-crowded": true });
      fit();
    }
    this.#fitted = this.#room();
  }

  /** @param {Thing} thing */
  #canDrag(thing) {
    return !(thing.part.known && !thing.names.includes(thing.part.piece) && !this.#lit.has(thing.names[0])) && !!this.#drags.canDrag?.(thing);
  }

  /** @param {Thing} thing */
  #lift(thing) {
    this.#closer.close();
    const piece = thing.card ? legible(this.#table, thing.card) : html("span", { class: "felt-handful" }, thing.part.name);
    this.#drag = { thing, carried: new Carried(this.#root, piece, (at) => this.#showTarget(at)) };
    for (const [element, { names }] of this.#targets.all()) set(element, { "data-lifted": names[0] === thing.names[0] });
    this.#drags.dragging?.(thing);
  }

  /** @param {Point | null} at */
  #drop(at) {
    if (!this.#drag) return;
    const { thing, carried } = this.#drag;
    const target = at && this.#targets.under(at);
    this.#targets.show(null);
    this.#boards.show(this.#ghost);
    carried.remove();
    this.#drag = null;
    for (const element of this.#root.querySelectorAll("[data-lifted]")) set(element, { "data-lifted": false });
    this.#drags.dragging?.(null);
    if (target) this.#drags.dropped?.(thing, target);
  }

  /** On a board's lit cell, the carried piece snaps into place. @param {Point} at */
  #showTarget(at) {
    this.#targets.show(at);
    const [card, target] = [this.#drag?.thing.card, this.#targets.under(at)];
    const lit = target && [target.part.piece, ...target.names].some((name) => this.#lit.has(name));
    const snapped = card && lit && target.spot ? { card, part: target.part, spot: target.spot, turn: card.turn ?? 0 } : null;
    this.#boards.show(snapped);
    this.#drag?.carried.hide(snapped !== null);
  }
}
