// Lays the parts out: the other players, the middle and the viewer's own area, each in the designer's lines.

import { arrange, html, set } from "./dom.js";
import { longestWord } from "./felt-cards.js";
import { isBoard } from "./felt-pieces.js";
import { printedName } from "./felt-sizes.js";
import { seatColor, seatMark, seatTag, seatsFrom, teamMark } from "./seats.js";

/** @import { Needs } from "./felt-fit.js" */
/** @import { Contents } from "./felt-gauge.js" */
/** @import { Panes } from "./felt-panes.js" */
/** @import { Part, Pieces } from "./felt-pieces.js" */
/** @import { Move, Table } from "./types.js" */
/** @typedef {{seat: number | null, seats: unknown[], moves?: Move[], view: {tabletop: Part[], teams?: number[][], out?: number[]}}} Scene What the felt needs of a state. */

const ORDER = ["board", "grid", "counter", "die", "dice", "pile", "row", "hand"];

/** The designer's lines, each from the left. @param {Part[]} parts */
function linesOf(parts) {
  const placed = parts.filter((part) => "line" in part).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  return [...new Set(placed.map(({ line }) => line))].sort((a, b) => a - b).map((number) => placed.filter(({ line }) => line === number));
}

/** @param {Part[]} parts @param {unknown} heads @param {number} board The share of the boards' height that one has here. @returns {Contents} */
function contents(parts, heads, board) {
  // Of a board, only the outline takes room.
  const outlines = parts.map((part) => (isBoard(part) ? [part.name, part.width, part.height, part.cells?.length, part.line, part.place] : part));
  const shown = parts.flatMap((part) => (isBoard(part) ? [] : part.kind === "pile" ? [...(part.cards ?? []).slice(-1), ...(part.known ?? [])] : (part.cards ?? [])));
  const names = new Set(shown.flatMap((card) => (card.face ? printedName(card) : [])));
  const word = Math.max(0, ...[...names].map((name) => longestWord(name).ems));
  return { looks: JSON.stringify([outlines, heads]), word, lines: linesOf(parts).length, board: parts.some(isBoard) ? board : 0 };
}

/** A player's flag that is off, or a value that is unset or hidden, would only crowd their seat. @param {Part} part */
const saysNothing = ({ kind, owner, value, secret }) => kind === "counter" && owner !== null && (value === null || (value === false && !secret));

/** One templated piece with its name beside it may be as wide as two plain cards. @param {Part} part */
const showsPrinted = (part) => !isBoard(part) && !!part.cards?.some(({ size, face, reverse }) => size && (face || reverse));

/** @param {Scene} scene @param {number} seat */
const isTarget = ({ moves = [] }, seat) => moves.some(({ taps }) => taps?.includes(`seat-${seat}`));

export class Areas {
  #root;
  #table;
  #pieces;
  #panes;

  /** @param {HTMLElement} root @param {Table} table @param {Pieces} pieces @param {Panes} panes */
  constructor(root, table, pieces, panes) {
    this.#root = root;
    this.#table = table;
    this.#pieces = pieces;
    this.#panes = panes;
  }

  /** @param {Scene} scene @param {number[]} active @param {(seat: number) => string} badge @returns {Needs} */
  draw(scene, active, badge) {
    const { seat: viewer, seats, view } = scene;
    const parts = view.tabletop.filter((part) => !saysNothing(part)).sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
    const of = (/** @type {number | null} */ owner) => parts.filter((part) => part.owner === owner);
    const own = viewer === null ? [] : of(viewer);
    // A hand has a pane of its own, unless the designer has put it beside or above something else.
    const held = own.filter((part) => part.kind === "hand" && !own.some((other) => other.kind !== "hand" && other.line >= part.line));
    const panel = (/** @type {number} */ seat) => this.#seat(scene, seat, of(seat).filter((part) => !held.includes(part)), active.includes(seat), badge(seat));
    const { others, mine, hand } = this.#panes;
    const rivals = seatsFrom(seats.length, viewer).filter((seat) => seat !== viewer);
    arrange(others, ...rivals.map(panel));
    this.#drawMiddle(of(null), view.teams ?? []);
    arrange(mine, viewer !== null && panel(viewer));
    arrange(hand, ...[...linesOf(held).flat(), ...held.filter((part) => !("line" in part))].map((part) => this.#hand(part)));

    const shared = of(null).some(isBoard);
    set(this.#root, { "data-seated": viewer !== null, "data-shared-board": shared });
    const heads = (/** @type {number[]} */ some) => some.map((seat) => [seat, this.#table.name(seat), badge(seat), isTarget(scene, seat)]);
    // Beside a shared board, a wide mat is lower, so that it does not outweigh that board.
    const widest = Math.max(1, ...parts.flatMap((part) => (part.owner !== null && part.width / part.height) || []));
    const mats = shared ? 1 / Math.sqrt(widest) : 1;
    return {
      others: contents(rivals.flatMap(of), heads(rivals), viewer === null && !shared ? 1 : 0.55 * mats),
      middle: contents(of(null), [], 1),
      mine: contents(own.filter((part) => !held.includes(part)), heads(viewer === null ? [] : [viewer]), shared ? 0.7 * mats : 1),
      hand: contents(held, [], 0),
    };
  }

  /** @param {Part} part */
  #hand(part) {
    return this.#box("felt-hands", part.piece, this.#pieces.element(part));
  }

  /** @param {Part[]} parts @param {number[][]} teams */
  #drawMiddle(parts, teams) {
    const element = (/** @type {Part} */ part) => this.#pieces.element(part);
    const loose = parts.filter((part) => !("line" in part) && !teams[part.team]);
    const sides = teams.flatMap((seats, team) => {
      const owned = parts.filter((part) => part.team === team);
      const tag = this.#pieces.keep(["team", team, seats], () => html("div", { class: "felt-who" }, teamMark(team), ...seats.map(seatMark)));
      return owned.length ? set(this.#box("felt-team", team, tag, ...owned.map(element)), { role: "group", "aria-label": `Team ${team + 1}` }) : [];
    });
    const lines = linesOf(parts).map((line, number) => this.#box("felt-line felt-designed", ["middle", number], ...line.map(element)));
    const small = loose.filter((part) => !isBoard(part));
    const rest = this.#box("felt-line felt-loose", "middle", ...small.map(element));
    const last = this.#box("felt-line", "middle", ...loose.filter(isBoard).map(element), small.length > 0 && rest);
    rest.classList.toggle("felt-slim", !small.some(({ kind }) => kind === "row"));
    last.classList.toggle("felt-with-board", loose.some(isBoard));
    arrange(this.#panes.middle, sides.length > 0 && this.#box("felt-line", "teams", ...sides), ...lines, loose.length > 0 && last);
  }

  /** @param {Scene} scene @param {number} seat @param {Part[]} parts @param {boolean} active @param {string} note */
  #seat(scene, seat, parts, active, note) {
    const [name, you] = [this.#table.name(seat), seat === scene.seat];
    const team = scene.view.teams?.findIndex((seats) => seats.includes(seat)) ?? -1;
    const held = (/** @type {Part} */ part) => you && part.kind === "hand";
    const element = (/** @type {Part} */ part) => (held(part) ? this.#hand(part) : this.#pieces.element(part));
    const small = (/** @type {Part} */ part) => ["counter", "die", "dice"].includes(part.kind) || (part.kind === "hand" && !you && !part.cards?.some(({ face, reverse }) => face || reverse));
    const looks = ["tag", seat, name, note, you, team];
    const who = () => [seatTag(this.#table, seat), team >= 0 && teamMark(team), you && html("span", {}, "you"), !!note && html("span", { class: "felt-note" }, note)];
    const tag = isTarget(scene, seat) ? this.#pieces.player(seat, looks, who) : this.#pieces.keep(looks, () => html("div", { class: "felt-who", "data-piece": `seat-${seat}` }, ...who()));
    const loose = parts.filter((part) => !("line" in part));
    const head = this.#box("felt-head", seat, tag, ...loose.filter(small).map(element));
    const large = loose.filter((part) => !small(part));
    const lines = linesOf(parts).map((line, number) => this.#box("felt-line felt-designed", [seat, number], ...line.map(element)));
    // The name takes no line of its own if it fits beside the outermost.
    for (const line of lines) line.classList.toggle("felt-whole", line !== lines.at(-1) || large.length > 0);
    const panel = this.#pieces.keep(["seat", seat], () => html("div", { class: "felt-seat", role: "group" }));
    panel.style.setProperty("--seat", seatColor(seat));
    panel.classList.toggle("felt-wide", large.length + lines.length > 0);
    panel.classList.toggle("felt-boarded", parts.some(isBoard));
    panel.classList.toggle("felt-with-cards", parts.some((part) => (part.kind === "row" && part.count > 1) || showsPrinted(part)));
    set(panel, { "aria-label": name, "data-active": active, "data-out": scene.view.out?.includes(seat) });
    // Lines count from the table's middle, which is below a rival and above the viewer.
    return you ? arrange(panel, ...lines, head, ...large.map(element)) : arrange(panel, head, ...large.map(element), ...lines.reverse());
  }

  /** @param {string} kind @param {unknown} key @param {...(Element | false)} children */
  #box(kind, key, ...children) {
    return arrange(this.#pieces.keep([kind, key], () => html("div", { class: kind })), ...children);
  }
}
