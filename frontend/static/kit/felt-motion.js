// Animates the change from one state of the felt to the next.

import { roll } from "./dice.js";

/** @import { Motion } from "./motion.js" */

/** @param {Element} root @param {string} selector */
const all = (root, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))];

/** Where each piece is on the screen, by its name. @param {Element} root @returns {Map<string, DOMRect>} */
export function places(root) {
  return new Map(all(root, "[data-piece], [data-card]").map((each) => [each.dataset.card ?? each.dataset.piece ?? "", each.getBoundingClientRect()]));
}

/**
 * Yields a state's animations. A card slides from where it was, or else from the zone that has lost a card.
 * @param {Element} root @param {Set<Element>} fresh The elements that are new.
 * @param {Map<string, DOMRect>} before @param {DOMRect | undefined} source @param {Motion} motion
 */
export function* animations(root, fresh, before, source, motion) {
  // A board moves its own pieces.
  const cards = all(root, "[data-card], .felt-fan > *").filter((each) => !each.closest(".felt-board"));
  for (const [element, to] of cards.map((each) => /** @type {const} */ ([each, each.getBoundingClientRect()]))) {
    const from = before.get(element.dataset.card ?? "") ?? (fresh.has(element) ? source : undefined);
    const [x, y] = from ? [from.left - to.left, from.top - to.top] : [0, 0];
    if (Math.hypot(x, y) > 4) yield motion.play(element, { translate: [`${x}px ${y}px`, "0 0"] }, 280);
    else if (fresh.has(element)) yield motion.play(element, { scale: from ? [1.12, 1] : ["0 1", "1 1"] }, 180);
  }
  for (const element of fresh) {
    if (element.matches(".felt-die")) yield roll([...element.children].slice(0, 1), motion);
    if (element.matches(".felt-counter")) yield motion.play(element, { scale: [1.2, 1] }, 250);
    if (element.matches(".felt-top:not([data-card])")) yield motion.play(element, { rotate: ["0deg", "-8deg", "8deg", "0deg"] }, 300);
  }
}
