// The camera, which decides what part of the garden is in sight.

import { REDUCED } from "../../kit/motion.js";

/** @import { Area, Point } from "./view.js" */

const GLIDE_MS = 350;
// The largest zoom, in pixels for a thousandth of a unit, so that a seedling does not fill the screen.
const CLOSEST = 0.11;
// The score covers this many pixels at the top.
const COVERED = 48;

export class Camera {
  #picture;
  /** @type {Area | null} */
  #area = null;
  /** @type {number[]} */
  #box = [];
  #frame = 0;

  /** @param {SVGSVGElement} picture */
  constructor(picture) {
    this.#picture = picture;
    new ResizeObserver(() => this.#area && this.show(this.#area, false)).observe(picture);
  }

  /** @param {Area} area */
  scaleFor({ left, right, bottom, top }) {
    const { width, height } = this.#picture.getBoundingClientRect();
    return Math.min(width / (right - left), (height - COVERED) / (top - bottom), CLOSEST);
  }

  /** @param {Area} area @param {boolean} gliding */
  show(area, gliding) {
    this.#area = area;
    const scale = this.scaleFor(area);
    if (scale <= 0) return;
    const size = this.#picture.getBoundingClientRect();
    const [width, height] = [size.width / scale, size.height / scale];
    // Room to spare goes to the sky, not to the soil.
    const bottom = Math.max((area.bottom + area.top - height + COVERED / scale) / 2, -700);
    const [from, to] = [this.#box, [(area.left + area.right - width) / 2, -bottom - height, width, height, 1 / scale]];
    cancelAnimationFrame(this.#frame);
    if (!gliding || !from.length || REDUCED.matches) return this.#set(to);
    const began = performance.now();
    const step = () => {
      const part = 1 - Math.max(1 - (performance.now() - began) / GLIDE_MS, 0) ** 3;
      this.#set(to.map((value, index) => from[index] + (value - from[index]) * part));
      if (part < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {number[]} box */
  #set(box) {
    this.#box = box;
    this.#picture.setAttribute("viewBox", box.slice(0, 4).join(" "));
    // Marks use `--pixel` to keep their size on the screen.
    this.#picture.style.setProperty("--pixel", String(box[4]));
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.#picture.getScreenCTM()?.inverse());
    return [point.x, -point.y];
  }
}
