// How large a piece with a printed `size` is drawn. Such a piece shows its designer's face, whole.

/** @import { Card } from "./felt-pieces.js" */

// A poker card, in millimetres. A pane's `--card` is its width on the screen.
const [POKER_WIDTH, POKER_HEIGHT] = [63.5, 88.9];
// No piece is wider or higher than this many poker widths, so that a hand still fits a phone.
const [WIDEST, HIGHEST] = [1.6, 1.9];
// The pixels to a millimetre from which usual type can be read, where a card does not say.
const LEGIBLE = 1.7;

/** Its width over its height. @param {[number, number]} size */
export const ratioOf = ([width, height]) => width / height;

/**
 * Its width in poker widths. A larger piece is drawn larger, but not in proportion: a token must be tapped, and a map must fit.
 * @param {[number, number]} size
 */
export function across(size) {
  const scale = ((POKER_WIDTH * POKER_HEIGHT) / (size[0] * size[1])) ** 0.25;
  return Math.min(Math.max((size[0] * scale) / POKER_WIDTH, 0.6 * Math.min(1, ratioOf(size))), WIDEST, HIGHEST * ratioOf(size));
}

/** Tells the styles an element's printed size and cut, if the piece has them. @template {HTMLElement} E @param {E} element @param {Card} shown */
export function sized(element, { size, cut = "card", legible }) {
  if (!size) return element;
  element.dataset.cut = cut;
  const styles = { "card-ratio": ratioOf(size), across: across(size), mm: size[0], legible: `${legible ?? Math.min(size[0] * LEGIBLE, 200)}px` };
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** Leaves out the stand-in of a card that has no name, which is in single guillemets. @param {Card} shown */
export const printedName = ({ name = "" }) => (/^‹.*›$/su.test(name) ? "" : name);
