// The table's four panes: the rivals, the middle, the viewer's own parts, and their hands. They stand in one column
// or, on a wide screen, in two. If a column is too short, the rivals scroll first, and the hands last.

import { arrange, html, set } from "./dom.js";

/** @import { Needs } from "./felt-fit.js" */
/** @typedef {"others" | "middle" | "mine" | "hand"} Area */
/** @typedef {[Area[], Area[]]} Columns */

/** @type {Record<string, Columns>} */
const PLANS = {
  upright: [["others", "middle", "mine", "hand"], []],
  facing: [["others", "middle"], ["mine", "hand"]],
  handApart: [["others", "middle", "mine"], ["hand"]],
  rivalsApart: [["others"], ["middle", "mine", "hand"]],
  boardApart: [["middle"], ["others", "mine", "hand"]],
};
const TRACKS = { others: "minmax(0, max-content)", middle: "minmax(0, auto)", mine: "minmax(0, max-content)", hand: "max-content" };

// The rivals keep this many pixels before another pane gives any up.
const LEAST_RIVALS = 84;

export class Panes {
  others = html("div", { class: "felt-pane felt-others" });
  middle = html("div", { class: "felt-pane felt-middle" });
  mine = html("div", { class: "felt-pane felt-mine" });
  hand = html("div", { class: "felt-pane felt-mine felt-held" });
  cloth = html("div", { class: "felt-cloth", tabindex: -1, role: "group", "aria-label": "The table" }, this.others, this.middle, this.mine, this.hand);
  side = html("div", { class: "felt-side" });
  #root;
  #plan = PLANS.upright;
  #width = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.cloth, this.side);
  }

  /** The plans that suit the screen. The present one is first, so that panes move only if they must. @param {Needs} needs */
  plans(needs) {
    const sharedBoard = needs.middle.board > 0;
    const [width, height] = [this.cloth.offsetWidth + this.side.offsetWidth, this.#root.clientHeight];
    const sideways = width >= 480 && height <= 440;
    const seated = this.mine.childElementCount > 0;
    const duel = this.others.childElementCount === 1 && !this.middle.childElementCount && this.hand.childElementCount > 0;
    let plans = [PLANS.upright];
    if (sideways && seated) {
      // A board shares its column only with rivals who have cards to read.
      if (sharedBoard) plans = needs.others.word ? [PLANS.boardApart, PLANS.facing] : [PLANS.boardApart];
      // With no hand, the viewer's own parts would leave their column almost empty.
      else if (!this.hand.childElementCount && needs.middle.word) plans = [PLANS.boardApart, PLANS.facing];
      else plans = duel ? [PLANS.handApart, PLANS.facing] : [PLANS.facing, PLANS.handApart, PLANS.rivalsApart];
    } else if (sharedBoard && (sideways || width > (needs.others.board && width >= 600 ? 0.8 : 1.3) * height)) plans = [PLANS.boardApart, PLANS.upright];
    const stays = plans.includes(this.#plan) && width === this.#width;
    this.#width = width;
    return stays ? [...new Set([this.#plan, ...plans])] : plans;
  }

  /** Puts the panes in their columns, each as high as its content, and returns the columns' heights. @param {Columns} plan @returns {[Area[], number][]} */
  use(plan) {
    this.#plan = plan;
    set(this.#root, { "data-beside": plan[1].length > 0 });
    for (const [column, areas] of this.#columns()) {
      arrange(column, ...areas.map((area) => this[area]));
      column.style.gridTemplateRows = areas.map(() => "max-content").join(" ");
    }
    return this.#columns().map(([column, areas]) => [areas, column.clientHeight]);
  }

  /** Shares each column's height out among its panes. */
  settle() {
    for (const [column, areas] of this.#columns()) {
      const wanted = areas.map((area) => this[area].offsetHeight);
      const tracks = areas.map((area) => TRACKS[area]);
      const excess = wanted.reduce((sum, height) => sum + height, -column.clientHeight);
      const [others, hand] = [areas.indexOf("others"), areas.indexOf("hand")];
      if (others >= 0 && excess > 0) tracks[others] = `${Math.max(wanted[others] - excess, Math.min(wanted[others], LEAST_RIVALS))}px`;
      // Hands that would crowd out everything else scroll too.
      if (hand >= 0 && excess > 0 && wanted[hand] > (areas.length > 2 ? 0.6 : 0.7) * column.clientHeight) tracks[hand] = TRACKS.mine;
      // With no middle to take the spare height, the last pane does.
      if (!areas.includes("middle") && excess < 0) tracks.splice(-1, 1, "auto");
      column.style.gridTemplateRows = tracks.join(" ");
      const short = areas.map((area, place) => this[area].offsetHeight < wanted[place] - 1);
      areas.forEach((area, place) => set(this[area], { "data-scrolls": short[place] && "y" }));
    }
  }

  /** @returns {[HTMLElement, Area[]][]} */
  #columns() {
    return [[this.cloth, this.#plan[0]], [this.side, this.#plan[1]]];
  }
}
