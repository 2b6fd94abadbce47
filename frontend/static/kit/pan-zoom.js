// A viewport that pans (drag or arrow keys), zooms (wheel, pinch, + and -) and fits its content (0).

import { html } from "./dom.js";
import { isShortcut } from "./input.js";

/** @import { Motion } from "./motion.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Area In the content's own units. */
/**
 * @typedef {object} Options
 * @property {number} [least] The smallest scale, unless fitting needs a smaller one.
 * @property {number} [most] The largest scale.
 * @property {number} [mostFitted] The largest scale that fitting chooses.
 * @property {(at: Point, event: PointerEvent) => void} [tap] A press that was no drag or pinch.
 * @property {(event: PointerEvent) => boolean} [leaves] Whether a press is for something else, such as dragging a piece.
 *   It then pans nothing, unless a second finger makes it a pinch.
 * @property {(at: Point | null) => void} [hover] Where a mouse is; null when it leaves.
 */

// A press may move this many pixels and still be a tap.
const SLACK = 7;
const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
// This many pixels of the content stay in sight, however far it is dragged.
const KEPT_IN_SIGHT = 60;
/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class PanZoom {
  #viewport;
  #content;
  #options;
  #x = 0;
  #y = 0;
  #scale = 1;
  /** @type {Area} */
  #area = { x: 0, y: 0, width: 1, height: 1 };
  /** Whether the view keeps the whole area in sight, as it does until the user pans or zooms. */
  #following = true;
  /** The pointers that are down, by id, in the viewport's pixels. @type {Map<number, Point>} */
  #pointers = new Map();
  /** Whether the last press panned or zoomed. */
  dragged = false;
  #left = false;

  /**
   * Makes the viewport pan and zoom. It ignores a key on which an earlier listener has called preventDefault.
   * @param {HTMLElement} viewport Clips the content, and takes the gestures and the keys.
   * @param {HTMLElement | SVGElement} content Its origin lies on the viewport's top left corner.
   * @param {Options} [options]
   */
  constructor(viewport, content, options = {}) {
    this.#viewport = viewport;
    this.#content = content;
    this.#options = { least: 0.2, most: 4, mostFitted: 1, ...options };
    Object.assign(viewport.style, { touchAction: "none", overflow: "clip", userSelect: "none" });
    content.style.transformOrigin = "0 0";
    viewport.tabIndex = 0;
    viewport.addEventListener("pointerdown", (event) => this.#press(event));
    viewport.addEventListener("pointermove", (event) => this.#move(event));
    viewport.addEventListener("pointerup", (event) => this.#release(event));
    viewport.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    viewport.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && options.hover?.(null));
    // Chromium would take a quick pan for a fling, and spend the next tap on stopping it.
    viewport.addEventListener("touchmove", (/** @type {Event} */ event) => this.dragged && event.cancelable && event.preventDefault(), { passive: false });
    viewport.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    viewport.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => (this.#following ? this.fit() : this.#draw())).observe(viewport);
  }

  /** Buttons to zoom and to fit, for the board to place outside the viewport. */
  controls() {
    /** @param {string} sign @param {string} label @param {() => void} act */
    const button = (sign, label, act) =>
      Object.assign(html("button", { type: "button", "aria-label": label, title: label }, sign), { onclick: act });
    return [
      button("+", "Zoom in", () => this.zoom(ZOOM_STEP)),
      button("−", "Zoom out", () => this.zoom(1 / ZOOM_STEP)),
      button("Fit", "Fit to view", () => this.fit()),
    ];
  }

  /**
   * Sets the content's bounds, and fits the view to them unless the user has panned or zoomed.
   * @param {Area} area @param {Motion} [motion]
   */
  async setArea(area, motion) {
    this.#area = area;
    if (!this.#following) return;
    const before = this.#content.style.transform;
    this.fit();
    const after = this.#content.style.transform;
    if (before && before !== after) await motion?.play(this.#content, { transform: [before, after] }, 300);
  }

  fit() {
    const { x, y, width, height } = this.#area;
    this.#following = true;
    this.#scale = this.#fitted();
    this.#x = this.#viewport.clientWidth / 2 - (x + width / 2) * this.#scale;
    this.#y = this.#viewport.clientHeight / 2 - (y + height / 2) * this.#scale;
    this.#draw();
  }

  /** Pans as little as is needed to bring an area into sight. @param {Area} area */
  reveal({ x, y, width, height }) {
    /** @param {number} start @param {number} length @param {number} room */
    const shift = (start, length, room) => Math.max(-start, Math.min(0, room - start - length));
    const scale = this.#scale;
    this.#x += shift(this.#x + x * scale, width * scale, this.#viewport.clientWidth);
    this.#y += shift(this.#y + y * scale, height * scale, this.#viewport.clientHeight);
    this.#draw();
  }

  /** @param {number} right In pixels. @param {number} down */
  pan(right, down) {
    this.#following = false;
    this.#x += right;
    this.#y += down;
    this.#draw();
  }

  /** @param {number} factor @param {Point} [around] The pixel that stays put. */
  zoom(factor, around = { x: this.#viewport.clientWidth / 2, y: this.#viewport.clientHeight / 2 }) {
    const { least, most } = this.#options;
    const scale = Math.max(Math.min(this.#scale * factor, most), Math.min(least, this.#fitted()));
    const shrink = 1 - scale / this.#scale;
    this.#scale = scale;
    this.pan((around.x - this.#x) * shrink, (around.y - this.#y) * shrink);
  }

  /** A point of the screen, in the content's units. @param {{clientX: number, clientY: number}} at */
  pointAt(at) {
    return this.#inContent(this.#pixel(at));
  }

  #fitted() {
    const { clientWidth, clientHeight } = this.#viewport;
    const { width, height } = this.#area;
    // A hidden viewport has no size.
    return Math.min(clientWidth / width, clientHeight / height, this.#options.mostFitted) || 1;
  }

  #draw() {
    const { x, y, width, height } = this.#area;
    const scale = this.#scale;
    /** @param {number} offset @param {number} start @param {number} length @param {number} room */
    const held = (offset, start, length, room) =>
      Math.min(Math.max(offset, KEPT_IN_SIGHT - (start + length) * scale), room - KEPT_IN_SIGHT - start * scale);
    this.#x = held(this.#x, x, width, this.#viewport.clientWidth);
    this.#y = held(this.#y, y, height, this.#viewport.clientHeight);
    this.#content.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${scale})`;
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  #pixel(event) {
    const { left, top } = this.#viewport.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {Point} pixel @returns {Point} */
  #inContent({ x, y }) {
    return { x: (x - this.#x) / this.#scale, y: (y - this.#y) / this.#scale };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    // A press that was left to something else may have ended outside the viewport.
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, this.#pixel(event));
    this.dragged = this.#pointers.size > 1;
    this.#left = !this.dragged && !!this.#options.leaves?.(event);
    if (!this.#left) for (const id of this.#pointers.keys()) this.#viewport.setPointerCapture(id);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.#pixel(event)];
    if (!from) {
      if (event.pointerType === "mouse") this.#options.hover?.(this.#inContent(to));
      return;
    }
    if (this.#left) return void this.#pointers.set(event.pointerId, to);
    this.dragged ||= distance(from, to) > SLACK;
    if (!this.dragged) return;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, to);
    if (other) {
      const middle = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
      this.zoom(distance(to, other) / (distance(from, other) || 1), middle);
    }
    const share = other ? 0.5 : 1;
    this.pan((to.x - from.x) * share, (to.y - from.y) * share);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#pointers.delete(event.pointerId) && !this.dragged) {
      this.#options.tap?.(this.#inContent(this.#pixel(event)), event);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small steps with Ctrl held.
    const steps = Math.max(-1, Math.min(pixels / (event.ctrlKey ? 25 : 120), 1));
    this.zoom(ZOOM_STEP ** -steps, this.#pixel(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.defaultPrevented || isShortcut(event)) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else if (event.key === "+" || event.key === "=") this.zoom(ZOOM_STEP);
    else if (event.key === "-") this.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }
}

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
