// The painted card with its boxes over it, which are selected, moved, sized and turned here.

import { fill, html, set } from "../../kit/dom.js";
import { boxName } from "./boxes.js";
import { inMillimetres, inPercent, moved, sized, snapLines, turned } from "./geometry.js";

/** @import { Frame } from "./types.js" */
/** @import { Lines } from "./geometry.js" */

const GRIPS = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];
const SNAP_PIXELS = 6;
// A press that moves less than this is a click.
const DRAG_PIXELS = 4;
// The card is painted again when a drag rests for this long.
const REST_MS = 60;
// A box over this part of the card is a background. It stays below the others when it is selected.
const BACKGROUND = 0.7;

/** @param {HTMLElement} element @param {import("./types.js").Box} box In percent. */
function place(element, { x, y, width, height, turn }) {
  Object.assign(element.style, { left: `${x}%`, top: `${y}%`, width: `${width}%`, height: `${height}%`, rotate: `${turn}deg` });
}

/** @param {import("./types.js").Box} box */
const share = ({ width, height }) => (width * height) / 10_000;

export class Stage {
  /** @param {import("./design.js").Design} design @param {() => void} opened Called on a double click. */
  constructor(design, opened) {
    this.design = design;
    this.image = html("img", { alt: "", draggable: "false", hidden: true });
    this.safe = html("div", { class: "safe" });
    this.outlines = html("div");
    this.guides = html("div");
    const grips = GRIPS.map(([x, y]) => html("span", { "data-grip": `${x} ${y}` }));
    this.grips = html("div", { class: "grips", hidden: true }, ...grips, html("span", { "data-grip": "turn", title: "Turn" }));
    this.measure = html("div", { class: "measure", hidden: true });
    this.card = html("div", { class: "canvas", "aria-busy": "true" }, html("div", { class: "proof" }, this.image), this.safe, this.outlines, this.guides, this.grips);
    this.easel = html("div", { class: "easel", tabindex: 0, role: "group", "aria-label": "The card and its boxes" }, this.card);
    this.element = html("div", { class: "easel-frame" }, this.easel, this.measure);
    this.dragging = false;
    this.wanted = "";
    this.easel.onpointerdown = (event) => event.isPrimary && !event.button && this.press(event);
    this.easel.ondblclick = opened;
  }

  /** Shows an image once it has loaded, so that the card never blinks. @param {string} address */
  async show(address) {
    if (this.wanted === address) return;
    this.wanted = address;
    await html("img", { src: address }).decode().catch(() => {});
    if (this.wanted !== address) return;
    set(this.image, { src: address, hidden: false });
    set(this.card, { "aria-busy": false });
  }

  draw() {
    const { design } = this;
    const { view, selected, absent } = design;
    if (!view || this.dragging) return;
    const title = design.deck.cards.find(({ key }) => key === view.card)?.title;
    this.image.alt = `${design.side === "backs" ? "Back" : "Front"} of ${title}`;
    set(this.card, { "data-cut": view.cut || "card" });
    this.safe.style.inset = `${(100 * design.words.margin) / view.height}% ${(100 * design.words.margin) / view.width}%`;
    const boxes = design.boxes.map((box) => design.whole(box));
    // The outlines are used again, since a finger's press ends when its element goes.
    while (this.outlines.children.length > boxes.length) this.outlines.lastElementChild?.remove();
    boxes.forEach((box, at) => {
      const outline = this.outline(at) ?? this.outlines.appendChild(html("div", { class: "outline", "data-box": at }));
      const chosen = selected.includes(at);
      set(outline, { title: boxName(design, box), "data-chosen": chosen, "data-absent": absent.includes(at) });
      // Small boxes lie on top, so that a frame over the whole card hides none from the pointer.
      outline.style.zIndex = String(chosen && share(box) < BACKGROUND ? 5000 : Math.round(4000 - 1000 * share(box)));
      place(outline, box);
    });
    this.grips.hidden = selected.length !== 1 || !boxes[selected[0]];
    if (!this.grips.hidden) place(this.grips, boxes[selected[0]]);
  }

  /** @param {number} at */
  outline(at) {
    return /** @type {HTMLElement | undefined} */ (this.outlines.children[at]);
  }

  /** The smallest box at the pointer. Those that this card does not show come last. @param {PointerEvent} event */
  boxAt({ clientX, clientY }) {
    const { design } = this;
    const places = document.elementsFromPoint(clientX, clientY).flatMap((each) => (each instanceof HTMLElement && each.dataset.box ? [Number(each.dataset.box)] : []));
    const rank = (/** @type {number} */ at) => share(design.whole(design.boxes[at])) + (design.absent.includes(at) ? 0.5 : 0);
    return places.sort((a, b) => rank(a) - rank(b) || b - a).at(0);
  }

  /** @param {PointerEvent} down */
  press(down) {
    const { design } = this;
    const { grip, box } = /** @type {HTMLElement} */ (down.target).dataset;
    const at = this.boxAt(down);
    const holds = Boolean(grip) || (box !== undefined && design.selected.includes(Number(box)));
    // A finger on a box that is not selected scrolls the page.
    const drags = holds || (at !== undefined && down.pointerType !== "touch");
    const ending = new AbortController();
    /** @type {ReturnType<Stage["drag"]> | undefined} */
    let drag;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!drags || event.pointerId !== down.pointerId) return;
      if (!drag && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_PIXELS) return;
      if (!drag && !holds && at !== undefined && !design.selected.includes(at)) design.pick(at, down.shiftKey);
      (drag ??= this.drag(down, grip)).follow(event);
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      if (event.pointerId !== down.pointerId) return;
      ending.abort();
      if (drag) drag.end();
      else if (event.type === "pointercancel" || grip) return;
      else if (at === undefined) design.select([]);
      else design.pick(at, down.shiftKey);
    };
    addEventListener("pointermove", follow, { signal: ending.signal });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) addEventListener(type, end, { signal: ending.signal });
  }

  /** @param {PointerEvent} down @param {string | undefined} grip */
  drag(down, grip) {
    const { design } = this;
    const card = /** @type {import("./types.js").View} */ (design.view);
    const bounds = this.card.getBoundingClientRect();
    const perPixel = card.width / bounds.width;
    const all = design.boxes.map((box) => inMillimetres(design.whole(box), card));
    const before = design.selected.map((at) => all[at]);
    const lines = snapLines(card, design.words.margin, all.filter((_, at) => !design.selected.includes(at) && !design.absent.includes(at)));
    let [frames, timer, begun] = [before, 0, false];
    const commit = () => {
      // However long it rests, a drag is one step of undo.
      design.run = begun ? { ...design.run, until: Infinity } : { name: "", until: 0 };
      design.editChosen((_, order) => inPercent(frames[order], card), "drag");
      begun = true;
    };
    this.dragging = true;
    if (!grip) this.lift(bounds);
    return {
      /** @param {PointerEvent} event */
      follow: ({ clientX, clientY, altKey, shiftKey }) => {
        const way = { x: (clientX - down.clientX) * perPixel, y: (clientY - down.clientY) * perPixel };
        const reach = altKey ? 0 : SNAP_PIXELS * perPixel;
        if (!grip && shiftKey) way[Math.abs(way.x) > Math.abs(way.y) ? "y" : "x"] = 0;
        const [x, y] = grip?.split(" ").map(Number) ?? [];
        const point = { x: (clientX - bounds.left) * perPixel, y: (clientY - bounds.top) * perPixel };
        const now = !grip ? moved(before, way, lines, reach) : grip === "turn" ? turned(before[0], point, altKey) : sized(before[0], { x, y }, way, lines, reach, shiftKey);
        frames = now.frames;
        this.drawDrag(frames, now.guides, grip);
        clearTimeout(timer);
        timer = setTimeout(commit, REST_MS);
      },
      end: () => {
        clearTimeout(timer);
        this.dragging = false;
        this.measure.hidden = true;
        fill(this.guides);
        for (const outline of this.outlines.children) /** @type {HTMLElement} */ (outline).style.background = "";
        commit();
      },
    };
  }

  /** Fills the selected outlines with their part of the image, so that they seem to move before they are painted again. @param {DOMRect} bounds */
  lift({ width, height }) {
    this.design.chosen.forEach(({ x, y, turn }, order) => {
      const outline = this.outline(this.design.selected[order]);
      if (outline && !turn) outline.style.background = `url("${this.image.src}") ${(-x * width) / 100}px ${(-y * height) / 100}px / ${width}px ${height}px no-repeat`;
    });
  }

  /** @param {Frame[]} frames @param {Lines} guides @param {string | undefined} grip */
  drawDrag(frames, guides, grip) {
    const card = /** @type {import("./types.js").View} */ (this.design.view);
    frames.forEach((frame, order) => place(this.outline(this.design.selected[order]) ?? this.grips, inPercent(frame, card)));
    place(this.grips, inPercent(frames[0], card));
    const across = guides.x.map((x) => ({ x: (100 * x) / card.width, y: 0, width: 0, height: 100, turn: 0 }));
    const down = guides.y.map((y) => ({ x: 0, y: (100 * y) / card.height, width: 100, height: 0, turn: 0 }));
    fill(this.guides, ...[...across, ...down].map((line) => {
      const guide = html("div", { class: "guide" });
      place(guide, line);
      return guide;
    }));
    const [{ x, y, width, height, turn }] = frames;
    const words = grip === "turn" ? `${turn}°` : grip ? `${width.toFixed(1)} × ${height.toFixed(1)} mm` : `${x.toFixed(1)}, ${y.toFixed(1)} mm`;
    fill(set(this.measure, { hidden: false }), words);
  }
}
