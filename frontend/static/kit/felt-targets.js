// Finds the thing at an element or at a point of the screen, and marks where a carried piece would land.

import { set } from "./dom.js";

/** @import { Boards } from "./felt-boards.js" */
/** @import { Point } from "./felt-gestures.js" */
/** @import { Pieces, Thing } from "./felt-pieces.js" */

export class Targets {
  #root;
  #pieces;
  #boards;

  /** @param {HTMLElement} root @param {Pieces} pieces @param {Boards} boards */
  constructor(root, pieces, boards) {
    this.#root = root;
    this.#pieces = pieces;
    this.#boards = boards;
  }

  /** Every piece's element, with its thing. */
  all() {
    return [this.#pieces, ...this.#boards.surfaces].flatMap(({ things }) => [...things]);
  }

  /**
   * Returns the thing that an element belongs to. Beside a zone's cards, that is the zone.
   * @param {EventTarget | null} target @param {Point} [at] Which cell is meant, on a board. Without it, the element's middle.
   */
  of(target, at) {
    if (!(target instanceof Element)) return undefined;
    const surface = this.#boards.around(target);
    if (surface) {
      const { x, y, width, height } = target.getBoundingClientRect();
      return surface.thingAt(at?.x ?? x + width / 2, at?.y ?? y + height / 2);
    }
    const button = target.closest("button") ?? target.closest(".felt-zone")?.querySelector("button") ?? target.closest(".felt-seat")?.querySelector("button.felt-who");
    return button ? this.#pieces.things.get(button) : undefined;
  }

  /** What a piece that is dropped here lands on. @param {Point} at @returns {Thing | undefined} */
  under(at) {
    const element = document.elementFromPoint(at.x, at.y);
    const zone = element?.closest(".felt-zone");
    const thing = this.of(zone?.matches(".felt-is-pile") ? zone : element, at);
    if (!zone || !thing || !["row", "hand"].includes(thing.part.kind)) return thing;
    return { ...thing, index: this.#gapAt(zone, at)?.index ?? thing.part.cards?.length ?? 0 };
  }

  /** Marks what is under a carried piece, if that is lit, and the gap there or in the piece's own zone. @param {Point | null} at */
  show(at) {
    for (const element of this.#root.querySelectorAll("[data-over], [data-gap]")) set(element, { "data-over": false, "data-gap": false });
    const element = at && document.elementFromPoint(at.x, at.y);
    if (!element || this.#boards.around(element)) return;
    const zone = element.closest(".felt-zone");
    const over = element.closest("button[data-lit]:not(.felt-title)") ?? zone?.closest(".felt-lit") ?? zone?.querySelector(".felt-stack[data-lit]");
    over?.toggleAttribute("data-over", true);
    const gap = zone && (over === zone || zone.querySelector("[data-lifted]")) && this.#gapAt(zone, at);
    if (gap) set(gap.element, { "data-gap": gap.after ? "after" : "before" });
  }

  /** If all that is lit has scrolled out of sight, scrolls to the first. The page itself stays where it is. */
  revealLit() {
    /** @param {Element} element @param {Element} area */
    const shift = (element, area) => {
      const [inner, outer] = [element.getBoundingClientRect(), area.getBoundingClientRect()];
      return [Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)), Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom))];
    };
    const areas = [...this.#root.querySelectorAll("[data-scrolls]")].reverse();
    const around = (/** @type {Element} */ element) => areas.filter((area) => area.contains(element));
    const lit = areas.length ? [...this.#root.querySelectorAll("[data-lit]")].map((each) => each.closest(".felt-board") ?? each) : [];
    if (!lit.length || lit.some((each) => around(each).every((area) => shift(each, area).every((pixels) => Math.abs(pixels) < 8)))) return;
    for (const area of around(lit[0])) {
      const [left, top] = shift(lit[0], area);
      area.scrollBy(left, top);
    }
  }

  /** The gap between a zone's cards that is nearest to a point. @param {Element} zone @param {Point} at */
  #gapAt(zone, { x, y }) {
    const cards = /** @type {NodeListOf<HTMLElement>} */ (zone.querySelectorAll(".felt-cards > .felt-card, .felt-group > :first-child"));
    const gaps = [...cards].map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const after = x > (left + right) / 2;
      // The row counts for more than the column, so the space at a short row's end belongs to that row.
      const distance = Math.max(left - x, x - right, 0) + 10 * Math.max(top - y, y - bottom, 0);
      return { element, after, distance, index: (this.#pieces.things.get(element)?.index ?? 0) + Number(after) };
    });
    return gaps.sort((a, b) => a.distance - b.distance).at(0);
  }
}
