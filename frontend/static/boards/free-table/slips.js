// Tells a slip from what a player means: a double tap, a twitch, or a table that moves under the finger.

import { html } from "../../kit/dom.js";

/** @import { Part, Thing } from "../../kit/felt-pieces.js" */

/** A second tap within this time is a double tap, and nobody reacts to a change any sooner. */
export const REACTION_MS = 500;
// A state waits at most so long for a finger to lift.
const HOLD_MS = 2000;
// A finger's click comes a little after it has lifted.
const CLICK_MS = 60;
// A drag that is shorter than this, or a finger's that is quicker, may be a twitch or an attempt to scroll.
const TWITCH_PX = 40;
const FLICK_MS = 150;

export class Slips {
  #root;
  #sending;
  #shield = html("div", { class: "free-shield", hidden: true });
  #timer = 0;
  #press = { x: 0, y: 0, time: 0, touch: false };
  #lift = { x: 0, y: 0, time: 0 };
  /** Whether a tap or a drag is under way. */
  pressing = false;
  #byKey = false;
  #misgrabbed = false;
  #keysDeafUntil = 0;
  #release = () => {};
  /** Where each piece lay before the last state. @type {Map<string, DOMRect | undefined>} */
  #before = new Map();
  #drawnAt = -Infinity;
  /** Whether the last press began while another seat was shown. */
  stale = false;

  /** @param {HTMLElement} root @param {() => boolean} sending Whether a move is on its way. */
  constructor(root, sending) {
    this.#root = root;
    this.#sending = sending;
    root.append(this.#shield);
    // With a click handler of its own, the shield is not passed over for a button near the finger.
    this.#shield.onclick = (event) => event.stopPropagation();
    this.#shield.onpointerdown = (event) => {
      event.preventDefault();
      this.absorbRepeat();
    };
    root.addEventListener("pointerdown", (event) => {
      this.#press = { x: event.clientX, y: event.clientY, time: event.timeStamp, touch: event.pointerType !== "mouse" };
      [this.pressing, this.#byKey, this.stale] = [true, false, false];
    }, { capture: true });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => {
        this.#lift = { x: event.clientX, y: event.clientY, time: event.timeStamp };
        this.pressing = false;
        setTimeout(this.#release, CLICK_MS);
      }, { capture: true });
    }
    root.addEventListener("keydown", (event) => {
      [this.#byKey, this.stale] = [true, false];
      if (!["Enter", " "].includes(event.key)) this.#keysDeafUntil = 0;
      else if (event.repeat || event.timeStamp < this.#keysDeafUntil) event.preventDefault();
    }, { capture: true });
  }

  /** Swallows a repeat of the tap or key press just made, whatever comes to lie under it. */
  absorbRepeat() {
    if (this.#byKey) return void (this.#keysDeafUntil = performance.now() + REACTION_MS);
    const { left, top } = this.#root.getBoundingClientRect();
    const { x, y } = this.pressing ? this.#press : this.#lift;
    Object.assign(this.#shield.style, { left: `${x - left}px`, top: `${y - top}px` });
    this.#shield.hidden = false;
    this.#lowerLater();
  }

  /** On a slow line a player taps again because nothing has happened, so the shield outlasts the move. */
  #lowerLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#sending() ? this.#lowerLater() : (this.#shield.hidden = true)), REACTION_MS);
  }

  /** Call this as a drag begins. @param {Thing} thing */
  grab({ part, card }) {
    this.#misgrabbed = part.kind === "hand" && this.#slid(card?.piece ?? "", this.#press);
  }

  /** Whether the drag just ended may not be meant: it was very short or quick, or the hand had just shifted. */
  get twitched() {
    const [from, to] = [this.#press, this.#lift];
    return this.#misgrabbed || Math.hypot(to.x - from.x, to.y - from.y) < TWITCH_PX || (from.touch && to.time - from.time < FLICK_MS);
  }

  /** Whether a part came under the pointer so lately that the player was aiming at something else. @param {Part} part */
  slidUnder(part) {
    return !this.#byKey && this.#slid(part.piece, this.#lift);
  }

  /** @param {string} piece @param {{x: number, y: number, time: number}} at */
  #slid(piece, { x, y, time }) {
    const was = this.#before.get(piece);
    return !!was && time - this.#drawnAt < REACTION_MS && (x < was.left || x > was.right || y < was.top || y > was.bottom);
  }

  /** Notes where the parts and the cards of hands lie, as a state is about to move them. @param {Part[]} parts */
  remember(parts) {
    /** @param {string} piece */
    const find = (piece) => this.#root.querySelector(`[data-piece="${piece}"]`);
    this.#before = new Map(parts.map(({ piece }) => [piece, (find(piece)?.closest(".felt-zone") ?? find(piece))?.getBoundingClientRect()]));
    for (const card of this.#root.querySelectorAll(".felt-hands [data-card]")) this.#before.set(card.getAttribute("data-card") ?? "", card.getBoundingClientRect());
    this.#drawnAt = performance.now();
    if (this.#sending() && !this.#shield.hidden) this.#lowerLater();
  }

  /** Waits for the end of the tap or drag that is under way. */
  lifted() {
    return new Promise((resolve) => {
      this.#release = () => resolve(null);
      setTimeout(resolve, HOLD_MS);
    }).then(() => (this.#drawnAt = performance.now()));
  }
}
