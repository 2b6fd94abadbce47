// Animates the change from one state of the felt to the next.

import { roll } from "./dice.js";

/** @import { Motion } from "./motion.js" */

/** @param {Element} root @param {string} selector */
const all = (root, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))];

/** @typedef {{left: number, top: number, look?: string}} Place `look` is a card's face. */

/** Where each piece is on the screen, by its name. @param {Element} root @returns {Map<string, Place>} */
export function places(root) {
  return new Map(
    all(root, "[data-piece], [data-card]").map((each) => {
      const { left, top } = each.getBoundingClientRect();
      return [each.dataset.card ?? each.dataset.piece ?? "", { left, top, look: each.dataset.look }];
    }),
  );
}

/**
 * Yields a state's animations. A card slides from where it was, or else from the zone that has lost a card.
 * @param {Element} root @param {Set<Element>} fresh The elements that are new.
 * @param {Map<string, Place>} before @param {Place | undefined} source @param {Motion} motion
 */
export function* animations(root, fresh, before, source, motion) {
  // A board moves its own pieces.
  const cards = all(root, "[data-card], .felt-fan > *").filter((each) => !each.closest(".felt-board"));
  const names = new Set(cards.map((each) => each.dataset.card));
  const gone = [...before].flatMap(([name, place]) => (place.look && !names.has(name) ? place : []));
  /** A copy may get a new name when it moves, so one that looks the same and has gone stands in. @param {HTMLElement} element */
  const twin = (element) => {
    const at = gone.findIndex(({ look }) => look === element.dataset.look);
    return at < 0 ? undefined : gone.splice(at, 1)[0];
  };
  for (const [element, to] of cards.map((each) => /** @type {const} */ ([each, each.getBoundingClientRect()]))) {
    const from = before.get(element.dataset.card ?? "") ?? (fresh.has(element) ? (twin(element) ?? source) : undefined);
    const [x, y] = from ? [from.left - to.left, from.top - to.top] : [0, 0];
    if (Math.hypot(x, y) > 4) yield motion.play(element, { translate: [`${x}px ${y}px`, "0 0"] }, 280);
    else if (fresh.has(element)) yield motion.play(element, { scale: from ? [1.12, 1] : ["0 1", "1 1"] }, 180);
  }
  for (const element of fresh) {
    if (element.matches(".felt-die:not(.felt-cup > *)")) yield roll([...element.children].slice(0, 1), motion);
    if (element.matches(".felt-counter, .felt-cup > *")) yield motion.play(element, { scale: [1.2, 1] }, 250);
    if (element.matches(".felt-top:not([data-card])")) yield motion.play(element, { rotate: ["0deg", "-8deg", "8deg", "0deg"] }, 300);
  }
}
