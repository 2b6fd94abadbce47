// Sizes the pieces so that the whole table shows, as large as the screen allows.
//
// Each pane has a size of card. A card is never narrower than its name needs, so on a crowded table it gets
// lower instead. If that is not enough, long rows scroll sideways, and last of all the panes scroll.

import { set } from "./dom.js";
import { FULL_HEIGHT, Gauge, LAST_STEP, stepOfHeight } from "./felt-gauge.js";

/** @import { Contents } from "./felt-gauge.js" */
/** @import { Area, Columns, Panes } from "./felt-panes.js" */
/** @typedef {Record<Area, Contents>} Needs */

/** In the order in which they get spare room. @type {Area[]} */
const AREAS = ["hand", "middle", "mine", "others"];
/** The panes whose rows scroll sideways, at each stage of crowding. @type {Area[][]} */
const STRIPS = [[], ["others"], AREAS];
// Larger cards than this would draw the eye from a board.
const BESIDE_BOARDS = LAST_STEP - 3;
// Outside the hand, no cards are more than this many steps larger than the smallest.
const LEAD = 4;
// The boards' height as a share of the table's: the least, and what they get before the cards get anything.
const [LEAST_BOARD, FAIR_BOARD] = [0.3, 0.42];
const BOARD_STEP = 12;
const WIDE = 600;
// The lines of cards that scroll sideways. A hand of up to ten never does.
const STRIP = ".felt-endless, [data-strips] .felt-long, [data-strips]:not(.felt-held) .felt-cards";

export class Fit {
  #root;
  #panes;
  #gauges;
  /** The room for each column of the plan in use. @type {[Area[], number][]} */
  #columns = [];

  /** @param {HTMLElement} root @param {Panes} panes */
  constructor(root, panes) {
    this.#root = root;
    this.#panes = panes;
    this.#gauges = /** @type {Record<Area, Gauge>} */ (Object.fromEntries(AREAS.map((area) => [area, new Gauge(panes[area], area)])));
  }

  /** @param {Needs} needs */
  run(needs) {
    const root = this.#root;
    const scrolled = [...root.querySelectorAll("[data-scrolls]")].map((each) => /** @type {const} */ ([each, each.scrollLeft, each.scrollTop]));
    const lines = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".felt-cards"))];
    for (const [each] of scrolled) set(each, { "data-scrolls": false });
    for (const line of lines) line.style.maxWidth = "";
    for (const area of AREAS) this.#gauges[area].begin(needs[area], `${root.clientWidth} ${root.clientHeight}`);
    this.#size(needs);
    // On a wide screen, the designer's lines give way before cards lose their pictures.
    const gauges = Object.values(this.#gauges);
    if (this.#panes.cloth.offsetWidth >= WIDE && gauges.some(({ contents, step }) => contents.word && step < FULL_HEIGHT)) {
      for (const gauge of gauges) Object.assign(gauge, { flows: gauge.contents.lines > 1 && !gauge.contents.board, roomy: false });
      this.#size(needs);
    }
    for (const area of AREAS) this.#gauges[area].apply();
    this.#balance(lines.filter((line) => !line.matches(STRIP)));
    this.#panes.settle();
    for (const line of lines.filter((each) => each.matches(STRIP) && each.scrollWidth > each.clientWidth + 1)) set(line, { "data-scrolls": "x" });
    for (const [each, left, top] of scrolled) each.scrollTo(left, top);
  }

  /** @param {Needs} needs */
  #size(needs) {
    this.#sizeBoards(this.#boardStep(LEAST_BOARD));
    this.#squeeze(needs);
    this.#enlarge();
  }

  /** Gives up as little as it can until the smallest pieces fit. @param {Needs} needs */
  #squeeze(needs) {
    /** @param {Columns} plan @param {Area[]} strips */
    const excess = (plan, strips, wholeWords = false) => {
      this.#columns = this.#panes.use(plan);
      for (const area of AREAS) Object.assign(this.#gauges[area], { strips: strips.includes(area) }).shrink(wholeWords);
      return this.#excess();
    };
    const plans = this.#panes.plans(needs);
    if (AREAS.some((area) => this.#gauges[area].hasLongWords) && excess(plans[0], [], true) <= 0) return;
    if (STRIPS.some((strips) => plans.some((plan) => excess(plan, strips) <= 0))) return;
    const excesses = plans.map((plan) => excess(plan, AREAS));
    excess(plans[excesses.indexOf(Math.min(...excesses))], AREAS);
    this.#gauges.others.spread();
    // A column that scrolls may get no higher, but the other still has room to share out.
    this.#columns = this.#columns.map(([areas, room]) => [areas, Math.max(room, this.#height(areas))]);
  }

  /** Hands the spare room out: to the boards and the hand in turn, then to all cards alike, then pane by pane. */
  #enlarge() {
    const gauges = AREAS.map((area) => this.#gauges[area]);
    const [hand, ...others] = gauges;
    const read = gauges.filter(({ contents }) => contents.word);
    const boards = gauges.some(({ contents }) => contents.board);
    if (boards) {
      const fair = this.#grow(this.#boardStep(LEAST_BOARD), this.#boardStep(FAIR_BOARD), (step) => this.#sizeBoards(step));
      const modest = stepOfHeight(0.15 * this.#root.clientHeight);
      this.#raise([hand], modest);
      this.#raise(read, modest - 2);
      const shared = this.#grow(fair, this.#boardStep(1), (step) => this.#sizeBoards(step));
      // Rivals' boards stop growing when they no longer stand side by side, but the main board goes on.
      const main = this.#gauges.middle.contents.board ? this.#gauges.middle : this.#gauges.mine;
      this.#grow(shared, this.#boardStep(1), (step) => (main.boards = step * BOARD_STEP));
    }
    const most = boards ? BESIDE_BOARDS : LAST_STEP;
    this.#raise(gauges, most);
    const lead = Math.min(Math.min(...gauges.map(({ step }) => step)) + LEAD, most);
    for (const gauge of read) this.#raise([gauge], Math.min(lead, FULL_HEIGHT));
    this.#raise([hand], Math.max(lead, BESIDE_BOARDS));
    // Backs need be no larger than the cards in the hand.
    for (const gauge of others) this.#raise([gauge], hand.contents.word && !gauge.contents.word ? Math.min(lead, hand.step + 1) : lead);
    this.#grow(0, 1, (step) => (this.#gauges.others.roomy = this.#gauges.mine.roomy = step > 0));
  }

  /** Makes the cards of some panes as large as fits, and none smaller than they are. @param {Gauge[]} gauges @param {number} most */
  #raise(gauges, most) {
    const before = gauges.map(({ step }) => step);
    this.#grow(Math.min(...before, most), most, (step) => gauges.forEach((gauge, place) => (gauge.step = Math.max(step, before[place]))));
  }

  /**
   * Finds the largest step at which the table fits, by halving, and takes it.
   * @param {number} low A step that fits. @param {number} high @param {(step: number) => void} take
   */
  #grow(low, high, take) {
    while (low < high) {
      const step = Math.ceil((low + high) / 2);
      take(step);
      if (this.#excess() <= 0) low = step;
      else high = step - 1;
    }
    take(low);
    return low;
  }

  /** By how many pixels the fuller column is too high. */
  #excess() {
    return Math.max(...this.#columns.map(([areas, room]) => this.#height(areas) - room));
  }

  /** @param {Area[]} areas */
  #height(areas) {
    return areas.reduce((sum, area) => sum + this.#gauges[area].height(), 0);
  }

  /** @param {number} share Of the table's height. */
  #boardStep(share) {
    return Math.round((share * this.#root.clientHeight) / BOARD_STEP);
  }

  /** @param {number} step */
  #sizeBoards(step) {
    for (const area of AREAS) this.#gauges[area].boards = step * BOARD_STEP;
  }

  /** Breaks six cards into three and three, not five and one, unless that takes more height. @param {HTMLElement[]} lines */
  #balance(lines) {
    const changes = lines.flatMap((line) => {
      const cards = /** @type {HTMLElement[]} */ ([...line.children]);
      const rows = new Set(cards.map((each) => each.offsetTop)).size;
      if (rows < 2 || new Set(cards.map((each) => each.offsetWidth)).size > 1) return [];
      const [pitch, pane] = [cards[1].offsetLeft - cards[0].offsetLeft, /** @type {HTMLElement} */ (line.closest(".felt-pane"))];
      return pitch > 0 ? [{ line, pane, height: pane.offsetHeight, width: Math.min((Math.ceil(cards.length / rows) + 0.4) * pitch, line.offsetWidth) }] : [];
    });
    for (const { line, width } of changes) line.style.maxWidth = `${width}px`;
    for (const { line } of changes.filter(({ pane, height }) => pane.offsetHeight > height)) line.style.maxWidth = "";
  }
}
