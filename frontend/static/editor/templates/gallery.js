// The looks, each on the designer's own card. frontend/designs/proofs.py paints them as choosing them would.

import { html, set } from "../../kit/dom.js";
import { capitalized } from "./controls.js";
import { freeName } from "./templates.js";

/** @import { Template } from "./types.js" */

const PLACES = ["title", "color", "picture", "corners", "numbers", "subtitle", "text"];

/** @param {Template} template */
const hasPlaces = (template) => PLACES.flatMap((name) => template[name] ?? []).some(Boolean);

export class Gallery {
  /** @param {import("./design.js").Design} design @param {() => Promise<void>} ask Resolves once the server has answered. @param {() => void} chosen */
  constructor(design, ask, chosen) {
    this.design = design;
    this.every = html("input", { type: "checkbox" });
    this.scope = html("label", { class: "tick" }, this.every, "For every template and back");
    this.lead = html("p");
    this.tiles = new Map(Object.entries(design.words.looks).map(([look, about]) => {
      const tile = html("button", { type: "button" }, html("span", {}, html("img", { alt: "", hidden: true })), html("strong", {}, capitalized(look)), html("small", {}, about));
      tile.onclick = async () => {
        // A quick click comes before the guess, which a look needs.
        if (!design.guess) await ask();
        this.choose(look);
        chosen();
      };
      return [look, tile];
    }));
    this.element = html("div", { class: "gallery" }, this.lead, this.scope, html("div", { class: "looks" }, ...this.tiles.values()));
  }

  /** Work in boxes is not replaced unless the designer asks for that. */
  open() {
    const { fronts = [], backs = [] } = this.design.data ?? {};
    this.every.checked = this.design.side === "fronts" && [...fronts, ...backs].every(([, { look }]) => look);
  }

  wanted() {
    return [...this.tiles].filter(([, tile]) => !tile.hidden).map(([look]) => `look ${look}`);
  }

  /** @param {string} name @param {string} address */
  show(name, address) {
    const image = this.tiles.get(name.replace(/^look /, ""))?.querySelector("img");
    if (image) set(image, { src: address, hidden: false });
  }

  /** @param {string} look */
  choose(look) {
    const { design } = this;
    const { guess, side, name } = design;
    const fresh = !design.data?.fronts.length;
    const every = fresh || this.every.checked;
    if (look === "plain" && every && design.deck.plain) return design.type("");
    if (!guess) return;
    design.edit((data) => {
      if (fresh) Object.assign(data, { fronts: structuredClone(guess.fronts), icons: data.icons.length ? data.icons : guess.icons, colors: data.colors.length ? data.colors : guess.colors });
      if (!fresh && !design.template) data[side].push([(design.name = freeName(data[side], side === "fronts" ? "Card" : "Back")), {}]);
      if (every && !data.backs.length) data.backs = structuredClone(guess.backs);
      const guessed = (/** @type {string} */ own) => (guess.fronts.find(([each]) => each === (own === name ? design.view?.guessed : own)) ?? guess.fronts[0])?.[1];
      for (const each of /** @type {const} */ (["fronts", "backs"])) {
        for (const [own, template] of data[each].filter(([own]) => every || (each === side && own === design.name))) {
          if (each === "fronts" && !hasPlaces(template)) for (const place of PLACES) template[place] = guessed(own)?.[place];
          Object.assign(template, { look, boxes: template.look ? template.boxes : [] });
        }
      }
      design.selected = [];
    });
  }

  draw() {
    const { design } = this;
    const { template } = design;
    const fresh = !design.data?.fronts.length;
    const replaces = template && !template.look && template.boxes?.length;
    this.lead.textContent = `${fresh ? "These cards have the plain face. Choose a look to begin from." : "Each column keeps its place in another look."}${replaces ? ` A look replaces the boxes of ${design.name}.` : ""}`;
    this.scope.hidden = fresh;
    const hasPictures = design.side === "fronts" && design.deck.columns.some(({ use }) => use === "art");
    for (const [look, tile] of this.tiles) {
      set(tile, { "aria-pressed": String(look === (template ? template.look : fresh && "plain")), hidden: look === "picture" && !hasPictures });
    }
  }
}
