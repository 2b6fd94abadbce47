// Gives one pane a size of piece, and measures how high it gets. Each size is measured once, as layouts are slow.

import { set } from "./dom.js";

/** @import { Area } from "./felt-panes.js" */
/**
 * @typedef {object} Contents What a pane holds.
 * @property {string} looks Changes whenever the pane's height may.
 * @property {number} word The longest word on its cards, in ems; 0 if it has no card to read.
 * @property {number} lines How many lines the designer has laid its parts out in.
 * @property {number} board Its boards' share of the boards' height; 0 if it has none.
 */

// The steps of a card's size. The first two are low cards, which have no picture. Then come its heights, in widths, at
// its least width; and then its widths in pixels, at its full height.
const HEIGHTS = [0.5, 0.7, 1, 1.2, 1.4];
const WIDTHS = [58, 64, 70, 78, 86, 96, 108, 120, 134, 150];
const LOW_STEPS = 2;
export const FULL_HEIGHT = HEIGHTS.length - 1;
export const LAST_STEP = FULL_HEIGHT + WIDTHS.length;
const SHARES = { hand: 1.1, middle: 1, mine: 0.9, others: 0.8 };
// A low card takes whichever of these widths makes its pane the lowest: a wider card needs fewer lines for its name.
const LOW_WIDTHS = [82, 74, 64, 58, 52];
// Five cards of this width make a row on a phone. On a crowded table, a word that needs more is broken.
const FIVE_ABREAST = 64;
// From this width, a card's printed text is worth showing, if its name fits between the numbers, which take `CORNERS`.
const LARGE = 100;
const CORNERS = 0.54;
// From this width, a card's picture makes way for its text.
const WORDED = 70;
// The pixels for each em of a word, at the least size of text, with the letters as close as they get.
const TIGHTEST_EM = 9;

/** The largest step at which a card is no higher than this. @param {number} pixels */
export function stepOfHeight(pixels) {
  const heights = [...HEIGHTS.map((tall) => tall * WIDTHS[0]), ...WIDTHS.map((width) => width * 1.4)];
  return Math.max(0, heights.findLastIndex((each) => each <= pixels));
}

export class Gauge {
  step = 0;
  /** The height of a board that has a full share, in pixels. */
  boards = 0;
  /** Whether rows scroll sideways, and do not wrap. */
  strips = false;
  /** Whether the designer's lines may stand side by side. */
  flows = false;
  /** Whether players' names may be long. */
  roomy = false;
  /** @type {Contents} */
  contents = { looks: "", word: 0, lines: 0, board: 0 };
  #pane;
  #area;
  #room = "";
  #width = 0;
  #low = FIVE_ABREAST;
  #least = FIVE_ABREAST;
  #abreast = 1;
  /** @type {Map<string, number>} */
  #heights = new Map();

  /** @param {HTMLElement} pane @param {Area} area */
  constructor(pane, area) {
    this.#pane = pane;
    this.#area = area;
  }

  /** Whether a word on its cards would be broken if five stood abreast. */
  get hasLongWords() {
    return this.contents.word * TIGHTEST_EM > FIVE_ABREAST;
  }

  /** @param {Contents} contents @param {string} room The size of the whole table, on which the styles depend. */
  begin(contents, room) {
    if (contents.looks !== this.contents.looks || room !== this.#room) this.#heights.clear();
    [this.contents, this.#room, this.roomy, this.flows] = [contents, room, false, false];
  }

  /** Finds the pane's lowest form at its present width. @param {boolean} wholeWords */
  shrink(wholeWords) {
    const { word } = this.contents;
    const needed = Math.min(Math.ceil(word * TIGHTEST_EM) + 3, wholeWords ? LOW_WIDTHS[0] : FIVE_ABREAST);
    [this.step, this.#low, this.#width] = [0, FIVE_ABREAST, this.#pane.offsetWidth];
    const rivals = this.#area === "others" ? this.#pane.childElementCount : 1;
    this.#lowest([rivals, 4, 3, 2, 1].filter((count) => count <= rivals), (count) => (this.#abreast = count));
    // In a row that scrolls, wider cards would only push others out of sight.
    const abreast = Math.floor(this.#width / LOW_WIDTHS[0]);
    const scrolls = this.#pane.querySelector(this.strips ? `.felt-cards > :nth-child(${abreast + 1})` : ".felt-endless");
    const widths = LOW_WIDTHS.filter((width) => !scrolls || width <= FIVE_ABREAST);
    if (word) this.#lowest(widths.map((width) => Math.max(width, needed)), (width) => (this.#low = width));
    this.#least = Math.max(Math.min(this.#low, FIVE_ABREAST), needed);
  }

  /** Rivals who must be scrolled to anyway may as well show whole rows. */
  spread() {
    if (this.contents.word) this.#abreast = Math.max(1, Math.floor(this.#width / (4 * FIVE_ABREAST)));
  }

  height() {
    const key = JSON.stringify([this.#width, this.#look()]);
    let height = this.#heights.get(key);
    if (height === undefined) {
      this.apply();
      this.#heights.set(key, (height = this.#pane.offsetHeight));
    }
    return height;
  }

  apply() {
    const { sizes, forms } = this.#look();
    for (const [name, value] of Object.entries(sizes)) this.#pane.style.setProperty(`--${name}`, String(value));
    for (const [name, on] of Object.entries(forms)) set(this.#pane, { [`data-${name}`]: on });
  }

  #look() {
    const { step, strips, roomy, flows } = this;
    const wanted = Math.min((WIDTHS[step - HEIGHTS.length] ?? 0) * SHARES[this.#area], 0.3 * this.#width);
    const card = Math.floor(step < LOW_STEPS ? this.#low : Math.max(this.#least, wanted));
    // A player's pile of backs is the last thing to get its full size.
    const lowPiles = step < (this.#area === "middle" ? LOW_STEPS : FULL_HEIGHT + 2);
    const large = card >= LARGE && card * (1 - CORNERS) >= this.contents.word * TIGHTEST_EM;
    return {
      sizes: { card: `${card}px`, tall: HEIGHTS[step] ?? 1.4, board: `${Math.floor(this.boards * this.contents.board)}px`, abreast: this.#abreast },
      forms: { low: step < LOW_STEPS, lowest: step === 0, "low-piles": lowPiles, large, worded: card >= WORDED && step >= FULL_HEIGHT, strips, roomy, flows },
    };
  }

  /** Takes the first of the values at which the pane is the lowest. @param {number[]} values @param {(value: number) => void} take */
  #lowest(values, take) {
    const heights = values.map((value) => {
      take(value);
      return values.length > 1 ? this.height() : 0;
    });
    take(values[heights.indexOf(Math.min(...heights))] ?? 1);
  }
}
