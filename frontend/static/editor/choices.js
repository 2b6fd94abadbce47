// What was guessed of a list, for its designer to change: which tabs are read, and what each column is for.

import { arrange, fill, html, set } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { nameOf } from "./uploading.js";

/** @typedef {{key: string, heading: string, role: string, chosen: boolean, samples: string[], roles: string[]}} FoundColumn */
/** @typedef {{name: string, rows: number, read: boolean, reason: string}} FoundTab */
/** @typedef {Record<string, {words: string, single: boolean}>} Roles */
/** @typedef {{tabs?: FoundTab[], columns?: FoundColumn[], roles?: Roles}} Found */

export class Choices {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** Only what the designer has changed, by heading. @type {Map<string, string>} */
    this.roles = new Map();
    /** @type {Map<string, boolean>} */
    this.ticks = new Map();
    // The controls outlast each new reading, so that they keep the focus.
    /** @type {Map<string, HTMLElement>} */
    this.controls = new Map();
    this.tabs = html("div", { class: "found-tabs" });
    this.columns = html("div", { class: "found-columns" });
    const help = html("p", { class: "help" }, "Change what is guessed wrongly. Your choice is kept for the next upload.");
    this.parts = [html("fieldset", {}, html("legend", {}, "Tabs"), this.tabs), html("fieldset", {}, html("legend", {}, "What each column is for"), help, this.columns)];
    this.element = html("div", {}, ...this.parts);
    this.clear();
  }

  clear() {
    for (const map of [this.roles, this.ticks, this.controls]) map.clear();
    this.show({});
  }

  fields() {
    return { roles: JSON.stringify(Object.fromEntries(this.roles)), tabs: JSON.stringify(Object.fromEntries(this.ticks)) };
  }

  /** @param {Found} found */
  show({ tabs = [], columns = [], roles = {} }) {
    arrange(this.tabs, ...tabs.map((tab) => this.tab(tab)));
    // A choice may be refused before any column is found, and must then still be there to take back.
    if (columns.length || !this.roles.size) arrange(this.columns, ...columns.map((column) => this.column(column, roles)));
    set(this.parts[0], { hidden: tabs.length < 2 });
    set(this.parts[1], { hidden: !this.columns.children.length });
  }

  /** @param {string} key @param {() => HTMLElement} make */
  control(key, make) {
    const made = this.controls.get(key) ?? make();
    this.controls.set(key, made);
    return made;
  }

  /** @param {FoundTab} tab */
  tab({ name, rows, read, reason }) {
    const label = this.control(`tab ${name}`, () => html("label", {}, html("input", { type: "checkbox" }), html("strong", { dir: "auto" }, name), html("span", {})));
    const tick = /** @type {HTMLInputElement} */ (label.firstElementChild);
    tick.checked = read;
    tick.onchange = () => {
      this.ticks.set(name, tick.checked);
      this.changed();
    };
    fill(/** @type {Element} */ (label.lastElementChild), [rows > 0 && counted(rows, "row"), !read && reason].filter(Boolean).join(", "));
    return label;
  }

  /** @param {FoundColumn} column @param {Roles} all */
  // eslint-disable-next-line no-restricted-properties -- A column's role, not an element's.
  column({ key, heading, role, samples, roles }, all) {
    const tile = this.control(`column ${heading}`, () =>
      html("div", {}, html("label", {}, html("strong", { dir: "auto", title: heading }, heading), html("select", { "aria-label": `Role of ${heading}` })), html("ul", {})),
    );
    const select = /** @type {HTMLSelectElement} */ (tile.querySelector("select"));
    // A sheet that declares its columns keeps no notes.
    const options = roles.map((each) => [each, each === "note" && !key ? "Not used" : all[each].words]);
    // Replacing the options would close a list that is open.
    if (String(options) !== String([...select.options].map(({ value, text }) => [value, text]))) {
      fill(select, ...options.map(([value, words]) => html("option", { value }, words)));
    }
    select.value = role;
    select.disabled = options.length < 2;
    select.onchange = () => {
      for (const [other, taken] of this.roles) if (taken === select.value && all[taken].single) this.roles.delete(other);
      this.roles.set(heading, select.value);
      this.changed();
    };
    const cells = samples.map(nameOf).map((cell) => html("li", { dir: "auto", title: cell }, cell));
    fill(/** @type {Element} */ (tile.lastElementChild), ...(cells.length ? cells : [html("li", {}, "(empty)")]));
    return set(tile, { class: role === "note" && "unprinted" });
  }
}
