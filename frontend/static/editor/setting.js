// One setting or text of the form: whether it is changed, its undo, and its errors.

import { fill, html, set } from "../kit/dom.js";
import { choose } from "./draft.js";
import { described } from "./server.js";

export class Setting {
  /** @param {HTMLElement} element @param {() => void} changed */
  constructor(element, changed) {
    this.element = element;
    this.label = element.dataset.label ?? "";
    this.before = element.dataset.before ?? "";
    this.inputs = /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll("input, select, textarea")]);
    this.input = this.inputs[0];
    this.isText = "text" in element.dataset;
    this.name = element.dataset.text ?? this.input.name.replace(/^set-/, "");
    // Whether it has a checkbox for each of several choices.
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

  /** Returns the value as it would be typed, to compare with `before`. */
  value() {
    if (this.isText) return this.input.value.trimEnd();
    if (this.ticks) return this.inputs.filter((box) => box.checked).map((box) => box.value).join(" ");
    return this.input.type === "checkbox" ? String(this.input.checked) : this.input.value.trim();
  }

  isChanged() {
    return this.value() !== this.before;
  }

  mark() {
    this.element.classList.toggle("changed", this.isChanged());
  }

  /** Changes it as typing would. @param {string} value */
  take(value) {
    choose(this.input, value);
    this.element.dispatchEvent(new Event("input"));
  }

  undo() {
    if (this.ticks) for (const box of this.inputs) box.checked = this.before.split(" ").includes(box.value);
    else if (this.input.type === "checkbox") this.input.checked = this.before === "true";
    else choose(this.input, this.before);
  }

  /**
   * Updates the choices of a setting that names a row or a column of this sheet. The chosen one stays, even if the sheet lost it.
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

  /** @param {import("./server.js").Problem} problem */
  owns(problem) {
    return this.name === (this.isText ? problem.text : problem.setting);
  }

  /** @param {import("./server.js").Problem[]} problems */
  show(problems) {
    for (const input of this.inputs) set(input, { "aria-invalid": problems.length > 0 && "true" });
    fill(this.errors, ...problems.map((problem) => html("li", {}, described(problem))));
  }
}
