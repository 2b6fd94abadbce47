// One setting of the form: whether it is changed, its undo, and its errors.

import { fill, html, set } from "../kit/dom.js";
import { choose } from "./draft.js";

export class Setting {
  /** @param {HTMLElement} element @param {() => void} changed */
  constructor(element, changed) {
    this.element = element;
    this.label = element.dataset.label ?? "";
    this.before = element.dataset.before ?? "";
    this.inputs = /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll("input, select, textarea")]);
    this.input = this.inputs[0];
    this.name = this.input.name.replace(/^set-/, "");
    // A box for each of several choices.
    this.ticks = Boolean(element.querySelector(".ticks"));
    this.errors = element.querySelector(".errorlist") ?? html("ul", { class: "errorlist" });
    this.input.closest(".field")?.after(this.errors);
    element.oninput = () => {
      this.mark();
      changed();
    };
    const undo = set(/** @type {HTMLButtonElement} */ (element.querySelector("button")), { hidden: false });
    undo.onclick = () => {
      this.undo();
      element.dispatchEvent(new Event("input"));
      this.input.focus();
    };
    this.mark();
  }

  /** As it would be typed. */
  value() {
    if (this.ticks) return this.inputs.filter((box) => box.checked).map((box) => box.value).join(" ");
    return this.input.type === "checkbox" ? String(this.input.checked) : this.input.value.trim();
  }

  isChanged() {
    return this.value() !== this.before;
  }

  mark() {
    this.element.classList.toggle("changed", this.isChanged());
  }

  undo() {
    if (this.ticks) for (const box of this.inputs) box.checked = this.before.split(" ").includes(box.value);
    else if (this.input.type === "checkbox") this.input.checked = this.before === "true";
    else choose(this.input, this.before);
  }

  /**
   * For a setting that picks a row or an own column of this sheet. The pick stays, even if that is gone.
   * @param {string} name
   * @param {import("./rows.js").Rows} sheet
   */
  offer(name, sheet) {
    const { rowOf, columnOf, fixed } = this.input.dataset;
    if (name !== (rowOf ?? columnOf)) return;
    const names = rowOf ? sheet.column("name").map((each) => each.trim()) : sheet.columns.filter((each) => !sheet.known.includes(each));
    const picked = this.input.value;
    const spelt = (/** @type {string} */ text) => [picked, this.before].find((each) => each.toLowerCase() === text.toLowerCase()) ?? text;
    const options = [...new Set(names)].filter(Boolean).map((each) => html("option", { value: spelt(each) }, each));
    fill(this.input, ...[...this.input.children].slice(0, Number(fixed ?? 0)), ...options);
    choose(this.input, picked);
  }

  /** @param {import("./server.js").Problem[]} problems */
  show(problems) {
    for (const input of this.inputs) set(input, { "aria-invalid": problems.length > 0 && "true" });
    fill(this.errors, ...problems.map((problem) => html("li", {}, problem.message)));
  }
}
