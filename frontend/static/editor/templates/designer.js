// The card editor: lays out its parts, and keeps them and the painted images in step with the design.

import { fill, html, set } from "../../kit/dom.js";
import { button } from "../news.js";
import { described, reason } from "../server.js";
import { boxPanel } from "./box-panel.js";
import { rebuilt, tool } from "./controls.js";
import { DeckStrip } from "./deck.js";
import { Gallery } from "./gallery.js";
import { KEYS_HELP, actionOf } from "./keys.js";
import { Layers } from "./layers.js";
import { ownNames } from "./names.js";
import { Painter } from "./painter.js";
import { Source } from "./source.js";
import { Stage } from "./stage.js";
import { templateTabs } from "./tabs.js";
import { templatePanel } from "./template-panel.js";

/** @import { Problem } from "../server.js" */

const MODES = { looks: "Looks", boxes: "Boxes", names: "Icons, colours and files", text: "Text" };
const ZOOMS = [1, 1.5, 2, 3];

export class Designer {
  /** @param {HTMLElement} element @param {import("./design.js").Design} design @param {() => FormData} draft @param {HTMLElement} files */
  constructor(element, design, draft, files) {
    this.element = element;
    this.design = design;
    /** Empty until the first answer says whether there are templates. */
    this.mode = "";
    this.inSight = false;
    /** @type {Problem[]} */
    this.problems = [];
    /** @type {Painter} */
    this.painter = new Painter(element.dataset.design ?? "", design, {
      draft,
      wanted: () => (!this.inSight ? [] : this.mode === "looks" ? this.gallery.wanted() : ["stage", ...this.deck.wanted()]),
      show: (images) => this.show(images),
      report: (problems, remarks) => this.report(problems, remarks),
      fail: (error) => fill(this.findings, html("li", { class: "wrong" }, `${reason(error)} `, button("Try again", () => this.painter.refresh(), "link"))),
    });
    this.stage = new Stage(design, () => /** @type {HTMLElement | null} */ (this.panel.element.querySelector("textarea, input"))?.focus());
    this.layers = new Layers(design);
    this.deck = new DeckStrip(design, () => this.painter.refresh());
    /** @type {Gallery} */
    this.gallery = new Gallery(design, () => this.painter.refresh(), () => this.open("boxes"));
    this.source = new Source(design);
    this.names = ownNames(design);
    this.tabs = [templateTabs(design, "fronts", "Fronts"), templateTabs(design, "backs", "Backs")];
    this.panel = rebuilt(
      () => (design.chosen.length ? [design.side, design.name, design.selected, design.chosen.map(({ kind }) => kind)] : [design.side, design.name, design.template?.look ?? !design.template]),
      () => (design.chosen.length ? boxPanel(design) : templatePanel(design, () => this.open("looks"))),
    );
    this.modes = new Map(Object.entries(MODES).map(([mode, label]) => [mode, button(label, () => this.open(mode))]));
    this.undo = tool("↶", "Undo in the design", () => design.undo());
    this.redo = tool("↷", "Redo in the design", () => design.redo());
    this.news = html("p", { class: "help news", role: "status" });
    this.findings = html("ul", { class: "findings", "aria-label": "What cannot be drawn", "aria-live": "polite", tabindex: 0 });
    this.layOut(files);
    this.listen();
  }

  /** @param {HTMLElement} files */
  layOut(files) {
    const zoom = html("select", { "aria-label": "Zoom" }, ...ZOOMS.map((times) => html("option", { value: times }, times > 1 ? `${times}×` : "Fit")));
    zoom.onchange = () => this.stage.easel.style.setProperty("--zoom", zoom.value);
    this.deck.stepper.append(zoom);
    const help = html("a", { href: this.element.dataset.manual, target: "_blank" }, "Help");
    const sides = html("div", { class: "sides" }, ...this.tabs.map(({ element }) => element));
    fill(
      this.element,
      html("div", { class: "design-bar" }, html("div", { class: "modes", role: "group", "aria-label": "View" }, ...this.modes.values()), sides, html("div", { class: "tools" }, this.undo, this.redo, help)),
      html(
        "div",
        { class: "design-body" },
        html("div", { class: "centre" }, this.stage.element, this.deck.stepper),
        this.layers.element,
        html("div", { class: "inspector" }, this.panel.element),
        html("div", { class: "own-names" }, html("h3", {}, "Fonts and pictures"), files, this.names.element),
        this.source.element,
        this.gallery.element,
        this.deck.element,
      ),
      this.findings,
      this.news,
    );
  }

  listen() {
    const { design, element } = this;
    let turn = design.turn;
    design.addEventListener("changed", () => {
      this.draw();
      if (turn !== design.turn) this.painter.refresh();
      turn = design.turn;
    });
    design.addEventListener("said", (event) => fill(this.news, /** @type {CustomEvent<string>} */ (event).detail || KEYS_HELP));
    design.say("");
    element.addEventListener("keydown", (event) => {
      const action = actionOf(design, event);
      // Enter in a field would save the version.
      if (action || (event.key === "Enter" && event.target instanceof HTMLInputElement && event.target.type !== "file")) event.preventDefault();
      if (action) action();
    });
  }

  /** @param {string} mode */
  open(mode) {
    this.mode = mode;
    if (mode === "looks") this.gallery.open();
    this.draw();
    this.painter.refresh();
  }

  draw() {
    const { design, mode } = this;
    if (!mode) return design.data ? this.open(design.data.fronts.length ? "boxes" : "looks") : undefined;
    // A visual edit would write over a text that cannot be read.
    const locked = this.source.problems.length > 0;
    set(this.element, { "data-mode": mode, "data-locked": locked });
    if (design.view) this.element.style.setProperty("--ratio", String(design.view.width / design.view.height));
    for (const [each, choice] of this.modes) set(choice, { "aria-pressed": String(each === mode), disabled: locked && each !== "text" });
    set(this.undo, { "aria-disabled": !design.past.length && "true" });
    set(this.redo, { "aria-disabled": !design.future.length && "true" });
    set(this.layers.element, { inert: !design.template });
    for (const part of [this.stage.easel, ...this.tabs.map(({ element }) => element)]) set(part, { inert: locked });
    const own = { looks: [this.gallery], boxes: [this.layers, this.panel], names: [this.names], text: [this.source] }[mode] ?? [];
    for (const part of [...this.tabs, this.stage, this.deck, ...own]) part.draw();
  }

  /** @param {Record<string, string>} images */
  show(images) {
    for (const [name, address] of Object.entries(images)) {
      if (name === "stage") this.stage.show(address);
      else (name.startsWith("look ") ? this.gallery : this.deck).show(name, address);
    }
  }

  /** @param {Problem[]} problems @param {string[]} remarks */
  report(problems, remarks) {
    this.problems = problems;
    this.source.problems = this.design.ahead ? [] : problems.filter(({ text }) => text === "templates");
    if (this.source.problems.length) this.mode = "text";
    this.draw();
    const place = (/** @type {Problem} */ { text, sheet, setting }) => (text === "templates" || !(text || sheet || setting) ? "" : `First mend ${(sheet || setting || text).replaceAll("_", " ")}. `);
    const wrong = problems.slice(0, 20).map((problem) => {
      const words = place(problem) + described(problem);
      return html("li", { class: "wrong" }, problem.text === "templates" && problem.line ? button(words, () => this.source.go(problem.line), "link") : words);
    });
    const items = [...wrong, ...[...new Set(remarks)].map((remark) => html("li", {}, remark))];
    if (items.map((item) => item.textContent).join("") !== this.findings.textContent) fill(this.findings, ...items);
  }
}
