// The buttons that add a box, and the list of a template's boxes, with the topmost first.

import { fill, html, set } from "../../kit/dom.js";
import { button } from "../news.js";
import { KINDS, addBox, addColumn, boxName, duplicate, raise, remove, restack } from "./boxes.js";
import { menu, reveal, tool } from "./controls.js";

/** @type {Record<string, string>} */
const SIGNS = { text: "T", number: "#", picture: "▣", shape: "●" };

export class Layers {
  /** @param {import("./design.js").Design} design */
  constructor(design) {
    this.design = design;
    const adds = Object.entries(KINDS).map(([kind, name]) => set(button(name, () => addBox(design, kind)), { "aria-label": `Add a ${kind}` }));
    this.columns = menu("Add a column", () => design.deck.columns.map(({ key, heading }) => [key, heading]), (key) => {
      const column = design.column(key);
      if (column) addColumn(design, column);
    });
    this.list = html("ul", { class: "layers", "aria-label": "Boxes, from the top", tabindex: -1 });
    this.all = html("input", { type: "checkbox" });
    this.all.onchange = () => this.draw();
    this.others = html("label", { class: "tick" }, this.all, "Others");
    this.tools = [
      tool("↑", "Bring forward", () => raise(design, 1)),
      tool("↓", "Send backward", () => raise(design, -1)),
      tool("Copy", "Copy the box", () => duplicate(design)),
      tool("Delete", "Delete the box", () => remove(design)),
    ];
    this.element = html("div", { class: "box-list" }, html("h3", {}, "Add"), html("div", { class: "adds" }, ...adds, this.columns.element), html("h3", {}, "Boxes"), this.list, this.others, html("div", { class: "tools" }, ...this.tools));
    this.shown = "";
  }

  /** @param {number} row From the top. */
  addRow(row) {
    const { design } = this;
    const at = () => design.boxes.length - 1 - row;
    const entry = html("button", { type: "button" });
    const item = html("li", { draggable: "true" }, entry);
    entry.onclick = (event) => design.pick(at(), event.shiftKey || event.ctrlKey || event.metaKey);
    item.ondragstart = (event) => {
      event.dataTransfer?.setData("application/x-playbench-box", "");
      if (!design.selected.includes(at())) design.select([at()]);
    };
    item.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("application/x-playbench-box")) return;
      event.preventDefault();
      set(item, { "data-drop": at() > design.selected[0] ? "above" : "below" });
    };
    item.ondragleave = () => set(item, { "data-drop": false });
    item.ondrop = (event) => {
      event.preventDefault();
      set(item, { "data-drop": false });
      restack(design, at());
    };
    return this.list.appendChild(item);
  }

  draw() {
    const { design, list } = this;
    const { boxes, selected } = design;
    const focused = list.contains(document.activeElement);
    const absent = design.absent;
    this.columns.draw();
    set(this.others, { hidden: !absent.length }).replaceChild(new Text(`Also ${absent.length} for other cards`), /** @type {Node} */ (this.others.lastChild));
    while (list.children.length > boxes.length) list.lastElementChild?.remove();
    boxes.toReversed().forEach((box, row) => {
      const [at, entry] = [boxes.length - 1 - row, /** @type {HTMLElement} */ ((list.children[row] ?? this.addRow(row)).firstElementChild)];
      const name = boxName(design, box);
      set(entry, { "aria-pressed": String(selected.includes(at)), "aria-label": `${name}, ${box.kind}`, "data-sign": SIGNS[box.kind], "data-absent": absent.includes(at), title: box.when && `Only when ${box.when}` });
      if (entry.textContent !== name) fill(entry, name);
      // A look has other boxes for cards that lack a picture or a text.
      set(/** @type {Element} */ (entry.parentElement), { hidden: absent.includes(at) && !this.all.checked && !selected.includes(at) });
      if (at === selected.at(-1) && this.shown !== String(selected)) reveal(entry, list);
    });
    this.shown = String(selected);
    if (focused && !list.contains(document.activeElement)) list.focus();
    for (const each of this.tools) each.disabled = !selected.length;
  }
}
