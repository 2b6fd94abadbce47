// Handles that lie over the drawn table, with which its parts are dragged, or moved by keys and buttons.

import { arrange, fill, html, set } from "../kit/dom.js";
import { isShortcut } from "../kit/input.js";
import { find, folded, listed, moved, step } from "./lines.js";
import { button } from "./news.js";

/** @import { Part } from "../kit/felt-pieces.js" */
/** @import { Lines, Target } from "./lines.js" */
/** @typedef {"middle" | "player"} Side */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{name: string, side: Side, line: number, place: number, box: Box}} Item Parts of one name move as one. */

const DIRECTIONS = { left: "←", up: "↑", down: "↓", right: "→" };
const SIDES = { middle: "the middle", player: "each player's side" };
// A press that moves less than this many pixels only chooses.
const SLACK = 5;
// A drop this near a line's top or bottom makes a new line.
const RIM = 0.2;

/** @param {Box[]} boxes @returns {Box} */
const around = (boxes) => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

/** @param {HTMLElement} element @param {Box} box */
function lay(element, { left, top, right, bottom }) {
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
  return element;
}

/** The side on which a part can be moved. Hands stay where they are, and rivals mirror the first player. @param {Part} part @returns {Side | null} */
export const sideOf = (part) => (part.owner === null ? "middle" : part.owner === 0 && part.kind !== "hand" ? "player" : null);

export class Arranger {
  /** It must lie exactly over the table. */
  layer = html("div", { class: "handles", role: "group", "aria-label": "Parts of the table" });
  #said = html("span", { role: "status" });
  #arrows = Object.entries(DIRECTIONS).map(([direction, arrow]) => set(button(arrow, () => this.#step(direction)), { "aria-label": `Move ${direction}` }));
  tools = html("div", { class: "arrows" }, ...this.#arrows, this.#said);
  #mark = html("div", { class: "drop-mark", hidden: true });
  /** @type {Map<string, Item>} */
  #items = new Map();
  /** @type {Map<string, HTMLElement>} */
  #handles = new Map();
  #chosen = "";
  #changed;

  /** @param {(side: Side, lines: Lines) => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#choose("");
  }

  /** Puts a handle on each part. @param {Part[]} parts @param {HTMLElement} table In which they are drawn. */
  cover(parts, table) {
    this.#items = new Map();
    for (const part of parts) {
      const side = sideOf(part);
      const drawn = table.querySelector(`[data-piece="${part.piece}"]`);
      if (!side || !drawn) continue;
      const key = `${side} ${folded(part.name)}`;
      const own = this.#within((drawn.closest(".felt-zone") ?? drawn).getBoundingClientRect());
      const box = around([own, this.#items.get(key)?.box ?? own]);
      this.#items.set(key, { name: listed(part.name), side, line: part.line ?? 0, place: part.place ?? 0, box });
    }
    // The handles keep their order whatever is moved, so that one that has the focus keeps it.
    this.#handles = new Map([...this.#items].map(([key, { box }]) => [key, lay(this.#handles.get(key) ?? this.#handle(key), box)]));
    arrange(this.layer, ...this.#handles.values(), this.#mark);
    this.#choose(this.#items.has(this.#chosen) ? this.#chosen : "");
  }

  /** @param {Box} box In the window. */
  #within({ left, top, right, bottom }) {
    const { x, y } = this.layer.getBoundingClientRect();
    return { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
  }

  /** A side's parts line by line: first those that the layout names, then the rest as they are drawn. @param {Side} side */
  #rows(side) {
    const items = [...this.#items.values()].filter((item) => item.side === side);
    const numbers = [...new Set(items.map(({ line }) => line))].filter(Boolean).sort((a, b) => a - b);
    const placed = numbers.map((number) => items.filter(({ line }) => line === number).sort((a, b) => a.place - b.place));
    /** @type {Item[][]} */
    const loose = [];
    for (const item of items.filter(({ line }) => !line).sort((a, b) => a.box.top - b.box.top)) {
      const last = loose.at(-1);
      if (last && (item.box.top + item.box.bottom) / 2 < last[0].box.bottom) last.push(item);
      else loose.push([item]);
    }
    return [...placed, ...loose.map((row) => row.sort((a, b) => a.box.left - b.box.left))];
  }

  /** @param {Side} side */
  #lines(side) {
    return this.#rows(side).map((row) => row.map(({ name }) => name));
  }

  /** @param {string} key */
  #choose(key) {
    this.#chosen = key;
    for (const [each, handle] of this.#handles) set(handle, { "aria-pressed": String(each === key) });
    const item = this.#items.get(key);
    const lines = item ? this.#lines(item.side) : [];
    // Not `disabled`, which would drop the focus as a part reaches an edge.
    Object.keys(DIRECTIONS).forEach((direction, at) => set(this.#arrows[at], { "aria-disabled": !(item && step(lines, item.name, direction)) && "true" }));
    const { line, place } = find(lines, item?.name ?? "");
    const words = item ? `${item.name}: line ${line + 1} of ${lines.length} in ${SIDES[item.side]}, place ${place + 1} of ${lines[line].length}.` : "Drag a part by its grip, or choose it and use the arrows.";
    if (this.#said.textContent !== words) fill(this.#said, words);
  }

  /** @param {string} direction */
  #step(direction) {
    const item = this.#items.get(this.#chosen);
    if (item) this.#move(item, step(this.#lines(item.side), item.name, direction));
  }

  /** @param {Item} item @param {Target | null} target */
  #move({ side, name }, target) {
    if (target) this.#changed(side, moved(this.#lines(side), name, target));
  }

  /** @param {string} key */
  #handle(key) {
    const { name, side } = /** @type {Item} */ (this.#items.get(key));
    const grip = html("span", { class: "grip", "aria-hidden": "true" });
    const handle = html("button", { type: "button", class: "handle", "aria-label": `${name}, in ${SIDES[side]}` }, grip);
    handle.onclick = handle.onfocus = () => this.#choose(key);
    handle.onkeydown = (event) => {
      if (!event.key.startsWith("Arrow") || isShortcut(event)) return;
      event.preventDefault();
      this.#step(event.key.slice("Arrow".length).toLowerCase());
    };
    // A finger elsewhere on a part scrolls the page, unless that part is chosen.
    handle.onpointerdown = (event) => {
      if (!event.button && (event.pointerType === "mouse" || event.target === grip || key === this.#chosen)) this.#drag(key, handle, event);
    };
    return handle;
  }

  /** @param {string} key @param {HTMLElement} handle @param {PointerEvent} down */
  #drag(key, handle, down) {
    /** @type {Target | null} */
    let target = null;
    let lifted = false;
    this.#choose(key);
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ pageX, pageY, clientX, clientY }) => {
      const [right, lower] = [pageX - down.pageX, pageY - down.pageY];
      const item = this.#items.get(key);
      lifted ||= Math.hypot(right, lower) > SLACK;
      if (!lifted || !item) return;
      set(handle, { "data-lifted": true }).style.translate = `${right}px ${lower}px`;
      const { left: x, top: y } = this.#within({ left: clientX, top: clientY, right: 0, bottom: 0 });
      const outside = x < 0 || y < 0 || x > this.layer.clientWidth || y > this.layer.clientHeight;
      const aim = outside ? null : this.#aim(item.side, x, y);
      target = aim?.target ?? null;
      set(aim ? lay(this.#mark, aim.mark) : this.#mark, { hidden: !aim });
    };
    handle.onpointerup = handle.onpointercancel = ({ type }) => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      set(handle, { "data-lifted": false }).style.translate = "";
      set(this.#mark, { hidden: true });
      const item = this.#items.get(key);
      if (item && type === "pointerup") this.#move(item, target);
    };
  }

  /** Where a part would land, and the bar that shows it. @param {Side} side @param {number} x @param {number} y @returns {{target: Target, mark: Box}} */
  #aim(side, x, y) {
    const rows = this.#rows(side);
    const bands = rows.map((row) => around(row.map(({ box }) => box)));
    const away = bands.map(({ top, bottom }) => Math.max(top - y, y - bottom));
    const line = away.indexOf(Math.min(...away));
    const { top, bottom } = bands[line];
    const rim = Math.min((bottom - top) * RIM, 24);
    if (y < top + rim || y > bottom - rim) {
      const [below, edge] = y < top + rim ? [0, top] : [1, bottom];
      return { target: { line: line + below, place: null }, mark: { left: 8, right: this.layer.clientWidth - 8, top: edge - 3, bottom: edge + 3 } };
    }
    // A long line may be drawn in several rows, so the nearest part decides.
    const distances = rows[line].map(({ box }) => Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0)));
    const nearest = distances.indexOf(Math.min(...distances));
    const { box } = rows[line][nearest];
    const after = x > (box.left + box.right) / 2;
    const edge = after ? box.right : box.left;
    return { target: { line, place: nearest + Number(after) }, mark: { ...box, left: edge - 3, right: edge + 3 } };
  }
}
