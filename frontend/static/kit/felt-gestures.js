// Tells a tap, a long press, a drag and a scroll apart, for a mouse and for a finger.

/** @import { Thing } from "./felt-pieces.js" */
/** @typedef {{x: number, y: number}} Point In the window's pixels. */
/**
 * @typedef {object} Handlers
 * @property {(event: PointerEvent) => Thing | undefined} thingAt
 * @property {(thing: Thing, event: PointerEvent) => boolean} canDrag
 * @property {(thing: Thing) => boolean} hold A press has rested on a thing. Says whether anything came of it.
 * @property {(thing: Thing) => void} lift
 * @property {(at: Point) => void} carry
 * @property {(at: Point | null) => void} drop Null if the drag was called off.
 */
/** A press has `rested` once it may drag in any direction, and is `held` if that has enlarged a card too. */
/** @typedef {{id: number, from: Point, thing: Thing, touch: boolean, free: boolean, scrolls: string, phase: "down" | "rested" | "held" | "dragging"}} Press */

const HOLD_MS = 400;
// A press may move this many pixels and still be a tap.
const SLACK = 8;
// A finger's click may come this long after it has left the screen.
const CLICK_MS = 350;

export class Gestures {
  #handlers;
  /** @type {Press | null} */
  #press = null;
  #timer = 0;
  #spentUntil = 0;

  /** @param {HTMLElement} root @param {Handlers} handlers */
  constructor(root, handlers) {
    this.#handlers = handlers;
    root.addEventListener("pointerdown", (event) => this.#down(event), { capture: true });
    // The first move of a finger that has rested would otherwise start to scroll.
    root.addEventListener("touchmove", (/** @type {Event} */ event) => this.#busy && event.cancelable && event.preventDefault(), { passive: false });
    // The click that follows a drag or a long press is no tap.
    root.addEventListener("click", (event) => performance.now() < this.#spentUntil && event.detail > 0 && event.stopPropagation(), { capture: true });
    root.addEventListener("keydown", () => (this.#spentUntil = 0), { capture: true });
  }

  /** Whether a finger is down, so that a context menu is only the browser's own long press. */
  get touching() {
    return this.#press?.touch ?? false;
  }

  get #busy() {
    return this.#press !== null && this.#press.phase !== "down";
  }

  cancel() {
    this.#end(null);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // A second finger makes a pinch.
    if (this.#press) this.cancel();
    this.#spentUntil = 0;
    const thing = event.isPrimary && event.button === 0 && this.#handlers.thingAt(event);
    if (!thing) return;
    const touch = event.pointerType !== "mouse";
    const scrolls = touch ? getComputedStyle(/** @type {Element} */ (event.target)).getPropertyValue("--scrolls") : "";
    const free = this.#handlers.canDrag(thing, event);
    /** @type {Press} */
    const press = (this.#press = { id: event.pointerId, from: { x: event.clientX, y: event.clientY }, thing, touch, free, scrolls, phase: "down" });
    // A mouse enlarges a card by resting on it, so a slow click stays a click.
    if (touch) this.#timer = setTimeout(() => (press.phase = this.#handlers.hold(thing) ? "held" : free ? "rested" : "down"), HOLD_MS);
    for (const type of ["pointermove", "pointerup", "pointercancel", "keydown"]) addEventListener(type, this, { capture: true });
  }

  /** Follows a press, wherever in the window it goes. @param {Event} event */
  handleEvent(event) {
    if (event instanceof KeyboardEvent && event.key === "Escape") this.cancel();
    if (!(event instanceof PointerEvent) || event.pointerId !== this.#press?.id) return;
    const at = { x: event.clientX, y: event.clientY };
    if (event.type === "pointermove") this.#move(this.#press, at);
    else this.#end(event.type === "pointerup" ? at : null);
  }

  /** @param {Press} press @param {Point} at */
  #move(press, at) {
    if (press.phase !== "dragging") {
      const [across, down] = [Math.abs(at.x - press.from.x), Math.abs(at.y - press.from.y)];
      // A resting finger wanders, and must not close the card that it has enlarged.
      if (Math.hypot(across, down) < (press.phase === "held" ? 2 * SLACK : SLACK)) return;
      if (press.phase === "held" && !press.free) return;
      if (press.phase === "down" && (!press.free || press.scrolls.includes(across > down ? "x" : "y"))) return this.cancel();
      clearTimeout(this.#timer);
      press.phase = "dragging";
      this.#handlers.lift(press.thing);
    }
    this.#handlers.carry(at);
  }

  /** @param {Point | null} at */
  #end(at) {
    const phase = this.#press?.phase;
    if (phase === "held" || phase === "dragging") this.#spentUntil = performance.now() + CLICK_MS;
    this.#press = null;
    clearTimeout(this.#timer);
    for (const type of ["pointermove", "pointerup", "pointercancel", "keydown"]) removeEventListener(type, this, { capture: true });
    if (phase === "dragging") this.#handlers.drop(at);
  }
}
