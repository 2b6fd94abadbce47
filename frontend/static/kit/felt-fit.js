// Sizes the pieces so that the whole table shows, as large as the screen allows.
//
// Each area has a size of card. A card is never narrower than its name needs, so on a crowded table it gets
// shorter instead. If that is not enough, long rows scroll sideways, and last of all the panes scroll.

import { set } from "./dom.js";

/** @import { Area, Columns, Panes } from "./felt-panes.js" */
/** @typedef {{words: Record<Area, number>, boards: boolean, sharedBoard: boolean}} Needs `words` has each area's longest word in ems, or 0 if it has no card to read. */

/** In the order in which they get spare room. @type {Area[]} */
const AREAS = ["hand", "middle", "mine", "others"];
const SHARES = { hand: 1.1, middle: 1, mine: 0.9, others: 0.8 };
// Steps 0 and 1 are low cards, which have no picture. Then come a card's heights, in widths, at its least width; and
// then its widths in pixels, at its full height.
const HEIGHTS = [0.5, 0.7, 1, 1.2, 1.4];
const LOW_STEPS = 2;
const WIDTHS = [58, 64, 70, 78, 86, 96, 108, 120, 134, 150];
// A low card takes whichever of these widths makes its pane the lowest: a wider card needs fewer lines for its name.
const LOW_WIDTHS = [84, 76, 70, 64, 58, 52];
const LAST = HEIGHTS.length + WIDTHS.length - 1;
// Larger cards than this would draw the eye from a board.
const BESIDE_BOARDS = LAST - 3;
// Outside the hand, no cards are more than this many steps larger than the smallest.
const LEAD = 4;
// The pixels for each em of a word, at the least size of text, with the letters as close as they get.
const TIGHTEST_EM = 9;
// Five cards of this width make a row on a phone. On a crowded table, a word that needs more is broken.
const FIVE_ABREAST = 64;
const BOARD_STEP = 8;
const SQUEEZES = ["", "rivals", "rivals rows"];

export class Fit {
  #root;
  #panes;
  /** The width of each area's low cards. @type {Record<Area, number>} */
  #low = { hand: 0, middle: 0, mine: 0, others: 0 };
  /** The least width of its other cards. @type {Record<Area, number>} */
  #least = { hand: 0, middle: 0, mine: 0, others: 0 };

  /** @param {HTMLElement} root @param {Panes} panes */
  constructor(root, panes) {
    this.#root = root;
    this.#panes = panes;
  }

  /** @param {Needs} needs */
  run(needs) {
    const root = this.#root;
    if (!root.clientHeight) return;
    const scrolled = [...root.querySelectorAll("[data-scrolls]")].map((each) => /** @type {const} */ ([each, each.scrollLeft, each.scrollTop]));
    for (const [each] of scrolled) set(each, { "data-scrolls": false });
    for (const line of this.#lines()) line.style.maxWidth = "";
    set(root, { "data-roomy": false });
    this.#board(this.#boardStep(0.3));
    if (this.#squeeze(needs)) {
      this.#enlarge(needs);
      // Players' names get what is left.
      set(root, { "data-roomy": true });
      set(root, { "data-roomy": this.#fits() });
    }
    this.#balance();
    this.#panes.settle();
    for (const line of this.#lines()) set(line, { "data-scrolls": getComputedStyle(line).overflowX === "auto" && line.scrollWidth > line.clientWidth + 1 && "x" });
    for (const [each, left, top] of scrolled) each.scrollTo(left, top);
  }

  /** Hands the spare room out: to the boards and the hand in turn, then to all cards alike, then area by area. @param {Needs} needs */
  #enlarge({ boards, words }) {
    const steps = { hand: 0, middle: 0, mine: 0, others: 0 };
    /** @param {readonly Area[]} areas @param {number} most */
    const raise = (areas, most) => {
      const apply = (/** @type {number} */ step) => areas.forEach((area) => this.#cards(Math.max(step, steps[area]), [area]));
      const step = this.#grow(Math.min(...areas.map((area) => steps[area]), most), most, apply);
      for (const area of areas) steps[area] = Math.max(step, steps[area]);
    };
    if (boards) {
      const board = this.#grow(this.#boardStep(0.3), this.#boardStep(0.42), (step) => this.#board(step));
      const modest = this.#stepOfHeight(0.15 * this.#root.clientHeight);
      raise(["hand"], modest);
      raise(AREAS.filter((area) => words[area] > 0), Math.max(0, modest - 2));
      this.#grow(board, this.#boardStep(1), (step) => this.#board(step));
    }
    const most = boards ? BESIDE_BOARDS : LAST;
    raise(AREAS, most);
    const lead = Math.min(Math.min(...Object.values(steps)) + LEAD, most);
    raise(["hand"], Math.max(lead, BESIDE_BOARDS));
    for (const area of AREAS.slice(1)) raise([area], words.hand ? Math.min(lead, steps.hand + 1) : lead);
  }

  /** Gives up as little as it can until the smallest pieces fit, and says whether they do. @param {Needs} needs */
  #squeeze({ words, sharedBoard }) {
    /** @param {Columns} plan @param {string} squeeze */
    const excess = (plan, squeeze, widest = FIVE_ABREAST) => {
      this.#panes.use(plan);
      set(this.#root, { "data-squeeze": squeeze });
      this.#seatRivals();
      this.#chooseWidths(words, widest);
      return this.#panes.excess();
    };
    const plans = this.#panes.plans(sharedBoard);
    const longWords = Math.max(...Object.values(words)) * TIGHTEST_EM > FIVE_ABREAST;
    if (longWords && excess(plans[0], "", LOW_WIDTHS[0]) <= 0) return true;
    if (SQUEEZES.some((squeeze) => plans.some((plan) => excess(plan, squeeze) <= 0))) return true;
    const tightest = SQUEEZES[SQUEEZES.length - 1];
    const excesses = plans.map((plan) => excess(plan, tightest));
    excess(plans[excesses.indexOf(Math.min(...excesses))], tightest);
    return false;
  }

  /** Puts as many rivals side by side as makes their pane the lowest. */
  #seatRivals() {
    const rivals = this.#panes.others.childElementCount;
    const seat = (/** @type {number} */ abreast) => this.#root.style.setProperty("--abreast", String(abreast));
    const counts = [...new Set([1, 2, 3, 4, rivals])].filter((count) => count <= rivals);
    for (const area of AREAS) this.#low[area] = FIVE_ABREAST;
    this.#cards(0);
    const heights = counts.map((count) => {
      seat(count);
      return this.#panes.heights().others;
    });
    seat(counts[heights.lastIndexOf(Math.min(...heights))] ?? 1);
  }

  /** Leaves each area with the lowest cards, at their best width. @param {Needs["words"]} words @param {number} widest */
  #chooseWidths(words, widest) {
    const needed = (/** @type {Area} */ area) => Math.min(Math.ceil(words[area] * TIGHTEST_EM) + 3, widest);
    const trials = LOW_WIDTHS.map((width) => {
      for (const area of AREAS) this.#low[area] = Math.max(width, needed(area));
      this.#cards(0);
      return { widths: { ...this.#low }, heights: this.#panes.heights() };
    });
    for (const area of AREAS) {
      this.#low[area] = trials.reduce((best, trial) => (trial.heights[area] < best.heights[area] ? trial : best)).widths[area];
      this.#least[area] = Math.max(Math.min(this.#low[area], FIVE_ABREAST), needed(area));
    }
    this.#cards(0);
  }

  #fits() {
    return this.#panes.excess() <= 0;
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

  /** @param {number} step @param {Area[]} areas */
  #cards(step, areas = AREAS) {
    const widest = 0.3 * this.#panes.cloth.clientWidth;
    for (const area of areas) {
      const wanted = Math.min((WIDTHS[step - HEIGHTS.length] ?? 0) * SHARES[area], widest);
      this.#root.style.setProperty(`--${area}-card`, `${Math.floor(step < LOW_STEPS ? this.#low[area] : Math.max(this.#least[area], wanted))}px`);
      this.#root.style.setProperty(`--${area}-tall`, String(HEIGHTS[step] ?? 1.4));
      for (const zone of this.#root.querySelectorAll(`[data-area="${area}"]`)) set(zone, { "data-low": step < LOW_STEPS, "data-lowest": step === 0 });
    }
  }

  /** The step at which a board takes this share of the table's height. @param {number} share */
  #boardStep(share) {
    return Math.round((share * this.#root.clientHeight) / BOARD_STEP);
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
