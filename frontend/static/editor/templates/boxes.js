// What can be done with boxes: from the list, the panel and the keyboard alike.

import { aligned, around, inMillimetres, inPercent } from "./geometry.js";

/** @import { Design } from "./design.js" */
/** @import { Box, Column, Frame } from "./types.js" */

/** @type {Record<string, string>} */
export const KINDS = { text: "Text", number: "Number", picture: "Picture", shape: "Shape" };
const COPY_OFFSET = 3;

/** @type {Box[]} */
let clipboard = [];

/** Names a box by what it shows. @param {Design} design @param {Box} box */
export function boxName(design, { kind, shows = "", shape = "rectangle", label, width = 100, height = 100 }) {
  if (kind === "shape") return Math.min(width, height) >= 100 ? "Background" : shape[0].toUpperCase() + shape.slice(1);
  const words = shows.replace(/\{([^{}]+)\}/g, (/** @type {string} */ all, /** @type {string} */ name) => design.column(name.split("|")[0])?.heading ?? all).replace(/<\/?[a-z]+>|\*/gi, "").trim().replace(/\s*\n\s*/g, ", ");
  return words.slice(0, 60) || label || KINDS[kind];
}

/** @param {Design} design @param {Box[]} added */
function add(design, added) {
  const { most_boxes: most } = design.words;
  if (!added.length) return;
  if (design.boxes.length + added.length > most) return design.say(`A template has at most ${most} boxes.`);
  design.editBoxes((boxes) => {
    design.selected = added.map((_, order) => boxes.length + order);
    boxes.push(...structuredClone(added));
  });
}

/** A card may be dark, so new words take the colour of its topmost text. Most backs are dark. @param {Design} design @returns {Box} */
function inkFor(design) {
  const text = design.boxes.findLast(({ kind, fill }, at) => kind === "text" && !fill && !design.absent.includes(at));
  if (text) return { color: text.color ?? "", halo: text.halo ?? "" };
  return design.side === "backs" ? { color: "white", halo: "ink", bold: true } : {};
}

/** Adds a box in the card's middle, or a little off it where one lies there already. @param {Design} design @param {string} kind @param {Box} [values] */
export function addBox(design, kind, values = {}) {
  const card = design.view;
  if (!card) return;
  const unit = Math.min(card.width, card.height) / 100;
  /** @type {Record<string, [number, number, Box]>} */
  const starts = {
    text: [70, 16, { shows: "Your words", ...inkFor(design) }],
    number: [20, 20, { shows: "1", size: 16, bold: true, shape: "circle", fill: "white", line: "ink" }],
    picture: [50, 40, { shows: "⭐" }],
    shape: [40, 25, { fill: "blue" }],
  };
  const [width, height] = [starts[kind][0] * unit, starts[kind][1] * unit];
  const frame = inPercent({ x: (card.width - width) / 2, y: (card.height - height) / 2, width, height, turn: 0 }, card);
  while (design.boxes.some(({ x, y }) => x === frame.x && y === frame.y)) [frame.x, frame.y] = [frame.x + COPY_OFFSET, frame.y + COPY_OFFSET];
  add(design, [{ kind, ...frame, ...starts[kind][2], ...values }]);
}

/** Adds the kind of box that suits a column. @param {Design} design @param {Column} column */
export function addColumn(design, { key, heading, use }) {
  const shows = `{${key}}`;
  if (use === "number" || use === "copies") addBox(design, "number", { shows, label: heading });
  else if (use === "art" || use === "back") addBox(design, "picture", { shows });
  else if (use === "color") addBox(design, "shape", { fill: shows });
  else addBox(design, "text", { shows, ...(use === "name" && { font: "display", size: 14 }) });
}

/** @param {Design} design */
const inOrder = (design) => design.boxes.filter((_, at) => design.selected.includes(at));

/** @param {Design} design */
export function copy(design) {
  clipboard = inOrder(design);
}

/** @param {Design} design */
export const paste = (design) => add(design, clipboard);

/** @param {Design} design */
export function duplicate(design) {
  const beside = (/** @type {number} */ start = 0) => Math.min(start + COPY_OFFSET, 200);
  add(design, inOrder(design).map((box) => ({ ...box, x: beside(box.x), y: beside(box.y) })));
}

/** @param {Design} design */
export function remove(design) {
  const places = [...design.selected, ...(design.linked ? design.twins.keys() : [])];
  design.editBoxes((boxes) => {
    for (const at of places.toSorted((a, b) => b - a)) boxes.splice(at, 1);
    design.selected = [];
  });
}

/** Puts the selected boxes on top of the first `below` of the others. @param {Design} design @param {number} below */
export function restack(design, below) {
  const { selected } = design;
  const first = Math.max(0, Math.min(below, design.boxes.length - selected.length));
  if (selected.every((at) => at >= first && at < first + selected.length)) return;
  design.editBoxes((boxes) => {
    const [taken, others] = [true, false].map((wanted) => boxes.filter((_, at) => selected.includes(at) === wanted));
    boxes.splice(0, boxes.length, ...others.toSpliced(first, 0, ...taken));
    design.selected = taken.map((_, order) => first + order);
  });
}

/** @param {Design} design @param {number} by */
export const raise = (design, by) => restack(design, Math.min(...design.selected) + by);

/** @param {Design} design @param {(frame: Frame) => Frame} change In millimetres. @param {string} [run] */
export function reframe(design, change, run) {
  const card = design.view;
  if (card) design.editChosen((box) => inPercent(change(inMillimetres(box, card)), card), run);
}

/** Lines up several boxes with each other, or one with the safe margin. @param {Design} design @param {0 | 1} axis @param {number} part */
export function align(design, axis, part) {
  const [card, { margin }, { chosen }] = [design.view, design.words, design];
  if (!card) return;
  const safe = { x: margin, y: margin, width: card.width - 2 * margin, height: card.height - 2 * margin, turn: 0 };
  const within = chosen.length > 1 ? around(chosen.map((box) => inMillimetres(box, card))) : safe;
  reframe(design, (frame) => aligned(frame, within, axis, part));
}
