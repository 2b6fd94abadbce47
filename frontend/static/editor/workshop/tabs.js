// The Workshop's tabs. On a narrow screen, the table at which the game is tried is one of them.

import { arrange, fill, html, set } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";

/** @typedef {{key: string, label: string, pane: HTMLElement}} Tab */

export const TRIAL = "trial";
// The same width is in css/workshop.css.
const WIDE = matchMedia("(min-width: 64rem)");

export class Tabs {
  /** @param {HTMLElement} bar @param {(key: string) => void} opened */
  constructor(bar, opened) {
    this.bar = bar;
    this.opened = opened;
    /** @type {Tab[]} */
    this.all = [];
    /** @type {Map<string, HTMLButtonElement>} */
    this.buttons = new Map();
    /** The number of problems in each tab. @type {Map<string, number>} */
    this.counts = new Map();
    this.current = "";
    WIDE.addEventListener("change", () => this.draw());
    bar.onkeydown = (event) => {
      const tabs = this.shown();
      const at = tabs.findIndex(({ key }) => key === this.current);
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      this.open(tabs.at(to)?.key ?? "");
      this.buttons.get(this.current)?.focus();
    };
  }

  shown() {
    return this.all.filter(({ key }) => key !== TRIAL || !WIDE.matches);
  }

  /** @param {string} key */
  open(key) {
    if (key === this.current) return;
    this.current = key;
    this.draw();
    this.opened(key);
  }

  draw() {
    const tabs = this.shown();
    if (!tabs.some(({ key }) => key === this.current)) this.current = tabs[0].key;
    set(/** @type {Element} */ (this.bar.parentElement), { "data-tab": this.current });
    arrange(this.bar, ...tabs.map(({ key, label, pane }) => {
      const button = this.buttons.get(key) ?? html("button", { type: "button", role: "tab", id: `tab-${key}` });
      const [chosen, count] = [key === this.current, this.counts.get(key)];
      this.buttons.set(key, button);
      button.onclick = () => this.open(key);
      // The table is never `hidden`, since it lays itself out by its size.
      if (key !== TRIAL) set(pane, { hidden: !chosen, role: "tabpanel", "aria-labelledby": button.id });
      set(button, { "aria-selected": String(chosen), "aria-controls": pane.id, tabindex: chosen ? 0 : -1 });
      if (button.textContent === `${label}${count ?? ""}`) return button;
      return fill(button, label, count && html("span", { class: "count", role: "img", "aria-label": counted(count, "problem") }, count));
    }));
  }
}
