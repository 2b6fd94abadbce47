// The templates as text, with each mistake at its line.

import { fill, html, set } from "../../kit/dom.js";
import { onTyping, refill } from "./controls.js";

export class Source {
  /** @param {import("./design.js").Design} design */
  constructor(design) {
    this.design = design;
    const attributes = { wrap: "off", spellcheck: "false", autocapitalize: "off", "aria-label": "Templates as text", placeholder: "Left empty, the cards have the plain face." };
    this.area = onTyping(html("textarea", attributes), () => design.type(this.area.value, "text"));
    this.numbers = html("div", { class: "line-numbers", "aria-hidden": "true" });
    this.area.onscroll = () => (this.numbers.scrollTop = this.area.scrollTop);
    this.element = html("div", { class: "source" }, this.numbers, this.area);
    /** @type {import("../server.js").Problem[]} */
    this.problems = [];
    this.shown = "";
  }

  draw() {
    refill(this.area, this.design.written);
    const { length } = this.area.value.split("\n");
    const print = JSON.stringify([length, this.problems]);
    if (print === this.shown) return;
    this.shown = print;
    set(this.area, { "aria-invalid": this.problems.length > 0 && "true" });
    const wrong = new Map(this.problems.map(({ line, message }) => [line, message]));
    fill(this.numbers, ...Array.from({ length }, (_, at) => html("div", { class: wrong.has(at + 1) && "wrong", title: wrong.get(at + 1) }, at + 1)));
    this.numbers.scrollTop = this.area.scrollTop;
  }

  /** @param {number} line */
  go(line) {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.area.scrollTop = (line - 4) * (this.numbers.firstElementChild?.clientHeight ?? 0);
  }
}
