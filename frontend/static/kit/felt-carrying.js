// The piece under the pointer during a drag. It scrolls what it is held against.

import { html } from "./dom.js";

/** @import { Point } from "./felt-gestures.js" */

// Within this many pixels of a scrolling area's edge, the area scrolls by `STEP` pixels a frame.
const EDGE = 28;
const STEP = 7;

/** @param {number} at @param {number} start @param {number} end */
const push = (at, start, end) => (at < start + EDGE ? -STEP : at > end - EDGE ? STEP : 0);

export class Carried {
  #element;
  #root;
  #moved;
  /** @type {Point | null} */
  #at = null;
  #frame = 0;

  /**
   * @param {HTMLElement} root @param {HTMLElement} piece
   * @param {(at: Point) => void} moved Called whenever something else may have come under the pointer.
   */
  constructor(root, piece, moved) {
    this.#root = root;
    this.#moved = moved;
    this.#element = html("div", { class: "felt-carried", "aria-hidden": "true" }, piece);
    root.append(this.#element);
    this.#scroll();
  }

  /** @param {Point} at */
  moveTo(at) {
    const { left, top } = this.#root.getBoundingClientRect();
    this.#at = at;
    Object.assign(this.#element.style, { left: `${at.x - left}px`, top: `${at.y - top}px` });
    this.#moved(at);
  }

  /** Hides the piece, while a board shows where it would land. @param {boolean} on */
  hide(on) {
    this.#element.hidden = on;
  }

  remove() {
    cancelAnimationFrame(this.#frame);
    this.#element.remove();
  }

  #scroll() {
    this.#frame = requestAnimationFrame(() => this.#scroll());
    const at = this.#at;
    if (!at) return;
    for (const area of this.#root.querySelectorAll("[data-scrolls]")) {
      const { left, right, top, bottom } = area.getBoundingClientRect();
      if (at.x < left || at.x > right || at.y < top || at.y > bottom) continue;
      const before = area.scrollLeft + area.scrollTop;
      area.scrollBy(push(at.x, left, right), push(at.y, top, bottom));
      if (area.scrollLeft + area.scrollTop !== before) this.#moved(at);
    }
  }
}
