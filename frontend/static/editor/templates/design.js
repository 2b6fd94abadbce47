// The templates while they are edited: what is chosen in them, and their undo.
//
// It sends the event "changed". The server reads the text and writes it, so `text` and `data` take turns to lead.

import { cardText, setCardText } from "../card-texts.js";
import { areTwins, followed } from "./twins.js";

/** @import { Box, Deck, Side, Template, Templates, Test, View, Words } from "./types.js" */
/** @typedef {{text: string, data: Templates | null, ahead: boolean, size: string, side: Side, name: string, selected: number[], spelt: Design["spelt"]}} Step */

const UNDO_STEPS = 200;
// Changes to one thing with shorter pauses than this are undone together.
const RUN_MS = 1000;

/** The setting's own field: in the form for a version, or in the Workshop. */
const sizeField = () => /** @type {HTMLInputElement | null} */ (document.querySelector("#id_set-card_size, #set-card_size"));

/** @param {string} size */
function setSize(size) {
  const field = sizeField();
  if (!field || field.value === size) return;
  field.value = size;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export class Design extends EventTarget {
  /** @param {Words} words @param {boolean} adopts Whether the form is to hold `written`, and not `text`. */
  constructor(words, adopts) {
    super();
    this.words = words;
    this.adopts = adopts;
    /** The version's text, or the designer's. */
    this.text = cardText("templates");
    /** What a save would store. After an upload, that is the server's guess. */
    this.written = this.text;
    /** Null until the text has been read. @type {Templates | null} */
    this.data = null;
    /** The templates that the list would get from the start. The gallery needs them. @type {Templates | null} */
    this.guess = null;
    /** Whether `data` has edits that `text` lacks. */
    this.ahead = false;
    /** @type {Side} */
    this.side = "fronts";
    this.name = "";
    this.card = "";
    /** Places in `boxes`. @type {number[]} */
    this.selected = [];
    /** Whether an edit of a box is also made to its twins. */
    this.linked = true;
    /** @type {Deck} */
    this.deck = { token: "", cards: [], columns: [], values: [], settings: [], fonts: [], pictures: [], sized: false, plain: false };
    /** @type {View | null} */
    this.view = null;
    /** The look's boxes, and what they were spelt out from. @type {{from: string, boxes: Box[]}} */
    this.spelt = { from: "", boxes: [] };
    /** The name of each card's template. @type {Record<Side, string[]>} */
    this.takes = { fronts: [], backs: [] };
    /** @type {Map<string, Test[][]>} */
    this.conditions = new Map();
    /** @type {Step[]} */
    this.past = [];
    /** @type {Step[]} */
    this.future = [];
    this.run = { name: "", until: 0 };
    /** Counts the changes that need an answer from the server. */
    this.turn = 0;
  }

  get size() {
    return sizeField()?.value ?? "";
  }

  get templates() {
    return this.data?.[this.side] ?? [];
  }

  get template() {
    return this.templates.find(([name]) => name === this.name)?.[1];
  }

  /** All that decides the boxes of the template's look. */
  get lookPrint() {
    const { boxes, when, ...rest } = this.template ?? {};
    return JSON.stringify([this.side, this.size, rest]);
  }

  get lookBoxes() {
    return this.template?.look && this.spelt.from === this.lookPrint ? this.spelt.boxes : [];
  }

  /** From the lowest to the topmost. */
  get boxes() {
    return [...this.lookBoxes, ...(this.template?.boxes ?? [])];
  }

  /** The places of the boxes that this card does not show. They go by conditions, since an edit may have moved the boxes. */
  get absent() {
    return this.boxes.flatMap(({ when }, at) => (this.view?.unmet.includes(when) ? [at] : []));
  }

  /** The selected boxes, with their defaults. */
  get chosen() {
    const { boxes } = this;
    return this.selected.flatMap((at) => (boxes[at] ? [this.whole(boxes[at])] : []));
  }

  /** The boxes that other cards show in place of a selected one, by their places, each with that one's. */
  get twins() {
    const [boxes, { selected }] = [this.boxes.map((box) => this.whole(box)), this];
    return new Map(boxes.flatMap((box, twin) => {
      const at = selected.find((each) => boxes[each] && areTwins(boxes[each], box));
      return at === undefined || selected.includes(twin) ? [] : [[twin, at]];
    }));
  }

  /** @param {Box} box @returns {Box} */
  whole(box) {
    return { ...Object.fromEntries(Object.entries(this.words.box).map(([name, field]) => [name, field.default])), ...box };
  }

  /** Finds a column as a template calls it: by its key or its heading. @param {string} name */
  column(name) {
    const wanted = name.trim().toLowerCase();
    return this.deck.columns.find(({ key }) => key.toLowerCase() === wanted) ?? this.deck.columns.find(({ heading }) => heading.toLowerCase() === wanted);
  }

  /** @param {boolean} [asks] Whether the card may look different now. */
  tell(asks = true) {
    if (asks) this.turn++;
    this.dispatchEvent(new Event("changed"));
  }

  /** @param {string} words */
  say(words) {
    this.dispatchEvent(new CustomEvent("said", { detail: words }));
  }

  /** @returns {Step} */
  step() {
    const { text, data, ahead, size, side, name, selected, spelt } = this;
    return { text, data, ahead, size, side, name, selected, spelt };
  }

  /** @param {string} run Names what is changed, if the next change to it may belong to the same step. */
  remember(run) {
    const now = performance.now();
    if (!run || run !== this.run.name || now > this.run.until) this.past = [...this.past.slice(1 - UNDO_STEPS), this.step()];
    this.run = { name: run, until: now + RUN_MS };
    this.future = [];
  }

  /** @param {Step[]} from @param {Step[]} to */
  travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(this.step());
    const { size, ...rest } = step;
    Object.assign(this, rest);
    this.run.name = "";
    setSize(size);
    if (!this.ahead) setCardText("templates", (this.written = this.text));
    this.say("");
    this.tell();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** @param {string} text @param {string} [run] */
  type(text, run = "") {
    this.remember(run);
    [this.text, this.written, this.ahead, this.selected] = [text, text, false, []];
    setCardText("templates", text);
    this.tell();
  }

  /** @param {string} size */
  resize(size) {
    this.remember("size");
    setSize(size);
    this.tell();
  }

  /** Changes a copy, since the steps of undo share the old one. @param {(data: Templates) => void} change @param {string} [run] */
  edit(change, run = "") {
    if (!this.data) return;
    this.remember(run);
    this.data = structuredClone(this.data);
    this.ahead = true;
    change(this.data);
    this.tell();
  }

  /** @param {(template: Template) => void} change @param {string} [run] */
  editTemplate(change, run) {
    if (this.template) this.edit(() => change(/** @type {Template} */ (this.template)), run);
  }

  /**
   * Changes the list of boxes. If that changes one of the look's, the look is spelt out as boxes.
   * @param {(boxes: Box[]) => void} change @param {string} [run]
   */
  editBoxes(change, run) {
    const [look, boxes] = [this.lookBoxes, structuredClone(this.boxes)];
    this.editTemplate((template) => {
      change(boxes);
      const spelt = JSON.stringify(boxes.slice(0, look.length)) !== JSON.stringify(look);
      template.boxes = spelt ? boxes : boxes.slice(look.length);
      if (!spelt) return;
      delete template.look;
      this.say("The look is now boxes of your own, to change as you like.");
    }, run);
  }

  /** @param {(box: Box, order: number) => Box} values Gives the new values of each selected box. @param {string} [run] */
  editChosen(values, run) {
    if (this.chosen.length !== this.selected.length) return;
    const twins = this.linked ? [...this.twins] : [];
    this.editBoxes((boxes) => this.selected.forEach((at, order) => {
      const box = this.whole(boxes[at]);
      const changed = values(box, order);
      for (const [twin, of] of twins) if (of === at) Object.assign(boxes[twin], followed(this.whole(boxes[twin]), box, changed));
      Object.assign(boxes[at], changed);
    }), run && `${run} ${this.selected}`);
  }

  /** @param {number[]} places */
  select(places) {
    this.selected = places;
    this.tell(false);
  }

  /** @param {number} at @param {boolean} also Whether to keep the others that are selected. */
  pick(at, also) {
    if (!also) return this.select([at]);
    this.select(this.selected.includes(at) ? this.selected.filter((each) => each !== at) : [...this.selected, at]);
  }

  /** @param {Side} side @param {string} name */
  open(side, name) {
    if (side !== this.side || name !== this.name) this.selected = [];
    [this.side, this.name] = [side, name];
    this.tell();
  }

  /** Shows a card, in the template that it takes. @param {number} place */
  showCard(place) {
    if (!this.deck.cards[place]) return;
    this.card = this.deck.cards[place].key;
    this.open(this.side, this.takes[this.side][place] ?? "");
  }

  /** Takes the server's answer to the present state. @param {import("./painter.js").Answer} answer */
  answered({ typed, text, data, guess, takes, view }) {
    Object.assign(this, { text: typed, written: text, data, guess: guess ?? this.guess, takes, view, ahead: false, card: view.card, name: view.template });
    setCardText("templates", this.adopts ? text : typed);
    this.spelt = { from: this.lookPrint, boxes: view.look_boxes };
    for (const [condition, tests] of view.conditions) this.conditions.set(condition, tests);
    this.selected = this.selected.filter((at) => at < this.boxes.length);
    this.tell(false);
  }
}
