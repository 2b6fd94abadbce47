// The whole deck as small images, and the steps from card to card. Only those in sight are painted.

import { fill, html, set } from "../../kit/dom.js";
import { number } from "../../kit/words.js";
import { button } from "../news.js";
import { reveal, tool } from "./controls.js";

const MOST_AT_ONCE = 48;
const SCROLLED_MS = 120;

export class DeckStrip {
  /** @param {import("./design.js").Design} design @param {() => void} wants Called when a card that has no image has come into sight. */
  constructor(design, wants) {
    this.design = design;
    this.list = html("div", { class: "thumbs", role: "group", "aria-label": "The deck" });
    this.spread = set(button("Larger", () => this.toggle()), { "aria-pressed": "false" });
    this.element = html("div", { class: "deck" }, html("div", { class: "panel-head" }, html("h3", {}, "The deck"), this.spread), this.list);
    this.cards = html("select", { "aria-label": "Card shown" });
    this.cards.onchange = () => design.showCard(this.cards.selectedIndex);
    this.stepper = html("div", { class: "stepper" }, tool("‹", "Previous card", () => this.step(-1)), this.cards, tool("›", "Next card", () => this.step(1)));
    /** By their images' names. @type {Map<string, HTMLButtonElement>} */
    this.thumbs = new Map();
    /** @type {Set<Element>} */
    this.inSight = new Set();
    /** The images that show the design as it is now. @type {Set<string>} */
    this.fresh = new Set();
    this.shown = { cards: design.deck.cards, card: "", print: "" };
    let timer = 0;
    this.watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? "add" : "delete"](target);
      this.dim();
      clearTimeout(timer);
      timer = setTimeout(() => this.wanted().length && wants(), SCROLLED_MS);
    });
    this.list.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      this.step(by);
      this.thumbs.get(`card ${design.card}`)?.focus();
    };
  }

  toggle() {
    set(this.spread, { "aria-pressed": String(this.element.classList.toggle("spread")) });
  }

  /** @param {number} by */
  step(by) {
    const { length } = this.design.deck.cards;
    this.design.showCard((this.cards.selectedIndex + by + length) % length);
  }

  wanted() {
    return [...this.thumbs].filter(([name, thumb]) => this.inSight.has(thumb) && !this.fresh.has(name)).map(([name]) => name).slice(0, MOST_AT_ONCE);
  }

  /** An image that was out of sight may be many edits old. */
  dim() {
    for (const [name, thumb] of this.thumbs) if (this.inSight.has(thumb)) set(thumb, { "data-stale": !this.fresh.has(name) });
  }

  /** @param {string} name @param {string} address */
  show(name, address) {
    const image = this.thumbs.get(name)?.querySelector("img");
    if (!image || this.fresh.has(name)) return;
    this.fresh.add(name);
    set(image, { src: address, hidden: false });
    set(/** @type {Element} */ (this.thumbs.get(name)), { "data-stale": false });
  }

  build() {
    const { design, thumbs } = this;
    this.watcher.disconnect();
    this.inSight.clear();
    this.thumbs = new Map(design.deck.cards.map(({ key, title }, place) => {
      const thumb = thumbs.get(`card ${key}`) ?? html("button", { type: "button", tabindex: -1 }, html("span", {}, html("img", { alt: "", hidden: true })), html("small", {}, title));
      thumb.onclick = () => {
        if (this.element.matches(".spread")) this.toggle();
        design.showCard(place);
      };
      this.watcher.observe(thumb);
      return [`card ${key}`, thumb];
    }));
    fill(this.list, ...this.thumbs.values());
    fill(this.cards, ...design.deck.cards.map(({ key, title }, place) => html("option", { value: key }, `${number(place + 1)}. ${title}`)));
  }

  draw() {
    const { design, shown, list } = this;
    const { cards, token } = design.deck;
    if (cards !== shown.cards && JSON.stringify(cards) !== JSON.stringify(shown.cards)) this.build();
    const print = JSON.stringify([token, design.side, design.ahead ? design.data : design.text]);
    if (print !== shown.print) this.fresh.clear();
    this.dim();
    this.cards.value = design.card;
    const [old, now] = [shown.card, design.card].map((key) => this.thumbs.get(`card ${key}`));
    if (old) set(old, { "aria-current": false, tabindex: -1 });
    if (now) set(now, { "aria-current": "true", tabindex: 0 });
    if (now && now !== old) reveal(now, list);
    this.shown = { cards, card: design.card, print };
  }
}
