// What lies around the garden: the score, the hand, the controls and the rewards on offer.

import { card } from "../../kit/cards.js";
import { fill, html, set } from "../../kit/dom.js";
import { counted, listed, number } from "../../kit/words.js";
import { iconUrl } from "../../kit/icons.js";

/** @import { Table } from "../../kit/types.js" */
/** @import { View } from "./view.js" */
/** @import { Aim, Ghost } from "./aim.js" */

/** @type {Record<string, string>} */
const GIFTS = { suns: "☀️", specials: "🐦", tiles: "🌱" };

/** @param {string} action @param {string} text @param {string} [label] */
const button = (action, text, label) => html("button", { type: "button", "data-action": action, "aria-label": label }, text);

export class Tray {
  #table;
  #cards = html("div", { class: "vines-hand", role: "group", "aria-label": "The hand" });
  #verdict = html("p", { class: "vines-verdict", role: "status" });
  #plant = set(button("plant", "Grow"), { class: "primary" });
  #turners = [button("left", "◀", "Turn left"), button("right", "▶", "Turn right")];
  #controls = html("div", { class: "vines-controls" }, this.#turners[0], this.#plant, this.#turners[1]);
  #back = button("release", "Other end");
  #save = set(button("save", "Save the picture"), { class: "primary" });
  #next = html("p", { class: "vines-next" });
  score = html("div", { class: "vines-score" });
  offers = html("div", { class: "vines-offers", role: "group", "aria-label": "Rewards" });
  note = html("div", { class: "vines-note" }, this.#verdict, this.#back);
  element = html("div", { class: "vines-tray" }, this.#cards, this.offers, this.#controls, this.#save, this.#next);

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  get cards() {
    return [...this.#cards.children];
  }

  /** @param {View} view @param {boolean} playing @param {boolean} over */
  show(view, playing, over) {
    const [from, goal] = [view.thresholds[view.level - 1] ?? 0, view.thresholds[view.level]];
    fill(
      this.score,
      html("p", { "data-piece": "score" }, html("strong", {}, number(view.score)), view.score === 1 ? " point" : " points"),
      html(
        "p",
        { "data-piece": "level" },
        `Level ${view.level}${goal ? `, next at ${number(goal)}` : ""}`,
        goal !== undefined && html("progress", { value: view.score - from, max: goal - from, "aria-label": "Towards the next level" }),
      ),
      html("p", { "data-piece": "stack" }, html("strong", {}, view.stack + (view.boxed_in ? view.hand.length : 0)), view.boxed_in ? " lost" : " to come"),
    );
    const cards = view.hand.map((row, slot) => {
      const { face, name, group, objects } = view.tiles[row];
      const picture = card(this.#table, face, name, [group, ...objects.map((each) => each.name)]);
      return html("button", { type: "button", "data-piece": `hand-${slot}`, "data-slot": slot }, picture);
    });
    fill(this.#cards, ...cards).hidden = over || !cards.length;
    this.#controls.hidden = !playing || view.offers.length > 0;
    this.#save.hidden = !over;
    const names = [...view.waiting.map((row) => view.tiles[row].name), ...(view.batch ?? [])];
    const more = names.length > 2 ? [counted(names.length - 2, "other")] : [];
    this.#next.textContent = names.length && view.stack && !over ? `On top of the stack: ${listed([...names.slice(0, 2), ...more])}` : "";
    const offers = view.offers.map(({ row, name, kind, text }) =>
      html(
        "button",
        { type: "button", "data-piece": `reward-${row}`, "data-reward": row, "aria-disabled": !playing && "true" },
        html("img", { src: iconUrl(GIFTS[kind]), alt: "" }),
        html("strong", {}, name),
        html("span", {}, text),
      ),
    );
    fill(this.offers, ...offers).hidden = !offers.length;
  }

  /** @param {View} view @param {Aim} aim @param {Ghost | null} ghost */
  showAim(view, aim, ghost) {
    this.cards.forEach((element, slot) =>
      set(element, { "aria-pressed": String(slot === aim.slot), "aria-disabled": !aim.active && "true", "data-stuck": aim.active && !aim.fits(view.hand[slot]) }),
    );
    // Not `disabled`, which would swallow the tap that asks why.
    for (const turner of this.#turners) set(turner, { "aria-disabled": (!ghost || ghost.placed.capped) && "true" });
    set(this.#plant, { "aria-disabled": !ghost && "true" });
    this.#plant.textContent = ghost?.placed.capped ? "Cap it" : "Grow";
    this.#back.hidden = !ghost || view.ends.length < 2;
    set(this.#verdict, { "data-legal": ghost?.legal }).textContent = ghost?.text ?? "";
  }
}
