// Sizes the pieces so that the whole table shows, as large as the screen allows.
//
// Each area has a size of card. A card is never narrower than its name needs, so on a crowded table it gets
// shorter instead. If that is not enough, long rows scroll sideways, and last of all the rivals scroll.

import { set } from "./dom.js";

/** @typedef {"hand" | "middle" | "mine" | "others"} Area */
/** @typedef {{words: Record<Area, number>, boards: boolean}} Needs `words` has each area's longest word, in ems. */

/** The areas in the order in which they get spare room, with their cards' sizes in relation to each other. */
const AREAS = /** @type {const} */ ([["hand", 1.1], ["middle", 1], ["mine", 0.9], ["others", 0.8]]);
// A card's heights, in widths, at its least width; and then its widths in pixels, at its full height.
const HEIGHTS = [0.6, 0.85, 1, 1.2, 1.4];
const WIDTHS = [58, 63, 70, 78, 86, 96, 108, 120, 134, 150];
const LAST = HEIGHTS.length + WIDTHS.length - 1;
// No area's cards are more than this many steps larger than the smallest.
const LEAD = 4;
const LEAST_TEXT = 10;
const NARROWEST = 50;
// Five cards of this width make a row on a phone. Longer words are broken, unless there is room for `WIDEST_WORD`.
const FIVE_ABREAST = 62;
const WIDEST_WORD = 84;
const BOARD_STEP = 8;
const SQUEEZES = ["", "rivals", "rivals rows", "rivals rows seats"];

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

export class Fit {
  #root;
  #panes;
  /** @type {Record<Area, number>} */
  #least = { hand: 0, middle: 0, mine: 0, others: 0 };

  /** @param {HTMLElement} root @param {HTMLElement[]} panes The parts of the table that scroll if they overflow. */
  constructor(root, panes) {
    this.#root = root;
    this.#panes = panes;
  }

  /** @param {Needs} needs */
  run(needs) {
    const root = this.#root;
    const height = root.clientHeight;
    if (!height) return;
    const scrolled = [...root.querySelectorAll("[data-scrolls]")].map((each) => /** @type {const} */ ([each, each.scrollLeft, each.scrollTop]));
    for (const [each] of scrolled) set(each, { "data-scrolls": false });
    for (const line of this.#lines()) line.style.maxWidth = "";
    // The steps of the boards' height.
    const board = (/** @type {number} */ share) => Math.round((share * height) / BOARD_STEP);
    this.#board(board(0.3));
    if (this.#squeeze(needs)) {
      let [boards, cards] = [board(0.3), 0];
      if (needs.boards) {
        boards = this.#grow(boards, board(0.42), (step) => this.#board(step));
        cards = this.#grow(0, this.#stepOfHeight(0.16 * height), (step) => this.#cards(step));
        this.#grow(boards, board(1), (step) => this.#board(step));
      }
      cards = this.#grow(cards, LAST, (step) => this.#cards(step));
      for (const area of AREAS) this.#grow(cards, Math.min(cards + LEAD, LAST), (step) => this.#cards(step, [area]));
    }
    this.#balance();
    for (const each of [...this.#panes, ...root.querySelectorAll(".felt-others")]) set(each, { "data-scrolls": overflows(each) && "y" });
    for (const line of this.#lines()) set(line, { "data-scrolls": line.scrollWidth > line.clientWidth + 4 && "x" });
    for (const [each, left, top] of scrolled) each.scrollTo(left, top);
  }

  /** Gives up as little as it can until the smallest pieces fit, and says whether they do. @param {Needs} needs */
  #squeeze({ words }) {
    /** @param {string} squeeze @param {number} widest @param {number} step */
    const fits = (squeeze, widest, step) => {
      set(this.#root, { "data-squeeze": squeeze });
      for (const [area] of AREAS) this.#least[area] = Math.max(NARROWEST, Math.min(Math.ceil(words[area] * LEAST_TEXT) + 5, widest));
      this.#cards(step);
      return this.#fits();
    };
    return fits("", WIDEST_WORD, 2) || SQUEEZES.some((squeeze) => fits(squeeze, FIVE_ABREAST, 0));
  }

  #fits() {
    return !this.#panes.some(overflows);
  }

  /**
   * Finds the largest step at which the table fits, by halving, and leaves it set.
   * @param {number} low A step that fits. @param {number} high @param {(step: number) => void} apply
   */
  #grow(low, high, apply) {
    while (low < high) {
      const step = Math.ceil((low + high) / 2);
      apply(step);
      if (this.#fits()) low = step;
      else high = step - 1;
    }
    apply(low);
    return low;
  }

  /** The largest step at which a card is no taller than this. @param {number} pixels */
  #stepOfHeight(pixels) {
    const heights = [...HEIGHTS.map((tall) => tall * WIDTHS[0]), ...WIDTHS.map((width) => width * 1.4)];
    return Math.max(0, heights.findLastIndex((each) => each <= pixels));
  }

  /** @param {number} step @param {readonly (typeof AREAS)[number][]} areas */
  #cards(step, areas = AREAS) {
    const widest = 0.3 * this.#root.clientWidth;
    for (const [area, share] of areas) {
      const wanted = Math.min((WIDTHS[step - HEIGHTS.length] ?? 0) * share, widest);
      this.#root.style.setProperty(`--${area}-card`, `${Math.floor(Math.max(this.#least[area], wanted))}px`);
      this.#root.style.setProperty(`--${area}-tall`, String(HEIGHTS[step] ?? 1.4));
    }
  }

  /** @param {number} step */
  #board(step) {
    this.#root.style.setProperty("--boards", `${step * BOARD_STEP}px`);
  }

  #lines() {
    return /** @type {NodeListOf<HTMLElement>} */ (this.#root.querySelectorAll(".felt-cards"));
  }

  /** Breaks six cards into three and three, not five and one. */
  #balance() {
    const changes = [...this.#lines()].flatMap((line) => {
      const cards = /** @type {HTMLElement[]} */ ([...line.children]);
      const rows = new Set(cards.map((each) => each.offsetTop)).size;
      if (rows < 2 || new Set(cards.map((each) => each.offsetWidth)).size > 1 || getComputedStyle(line).flexWrap !== "wrap") return [];
      const pitch = cards[1].offsetLeft - cards[0].offsetLeft;
      return pitch > 0 ? [{ line, width: (Math.ceil(cards.length / rows) + 0.4) * pitch }] : [];
    });
    for (const { line, width } of changes) line.style.maxWidth = `min(100%, ${width}px)`;
    if (!this.#fits()) for (const { line } of changes) line.style.maxWidth = "";
  }
}
