// The board for a `tabletop` view: a move is made by tapping the pieces that it names, in order, or by dragging one
// onto the next. A tile is shown on its spot, where it can be turned, until the player confirms it.

import { fill, html } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { isShortcut, refuse } from "../../kit/input.js";
import { Choices } from "./choice.js";

/** @import { CreateBoard, Move, State } from "../../kit/types.js" */
/** @import { Part, Thing } from "../../kit/felt-pieces.js" */
/** @import { Lay, Path } from "./choice.js" */
/**
 * @typedef {object} View
 * @property {Part[]} tabletop
 * @property {string} [prompt]
 * @property {Record<string, string>} [why_not] Why a piece cannot be tapped, by its name.
 * @property {{seat: number, label?: string, taps?: string[]}[]} [sealed] The seats that have made a sealed choice.
 */

// Shows the direction of a move that lays no piece which the player can see.
const ARROW = { shape: "token", name: "↑", color: "#ffd04d" };

/** The words that all labels begin with, which the prompt can say once. @param {string[]} labels */
function sharedStart([first = "", ...others]) {
  const words = first.split(" ").slice(0, -1);
  while (words.length && !others.every((label) => label.startsWith(`${words.join(" ")} `))) words.pop();
  return others.length && words.length ? `${words.join(" ")} ` : "";
}

/** @param {string} text @param {(event: MouseEvent) => unknown} act @param {Record<string, string>} [attributes] */
const button = (text, act, attributes) => Object.assign(html("button", attributes, text), { onclick: act });

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  const felt = new Felt(root, table, tapped, { canDrag: (thing) => !!pathWith(thing), dragging, dropped });
  /** @type {State<View>} */
  let state;
  let choices = new Choices([], () => false);
  /** @type {Path} */
  let path = [];
  /** The path as it was before the drag under way. @type {Path} */
  let beforeDrag = [];
  /** How the piece that is being laid is turned. */
  let turn = 0;
  const turnButton = button("↻ Turn", () => rotate(1), { "aria-label": "Turn", title: "Turn it (R)" });
  const cancel = button("Cancel", () => choose(choices.start));

  /** The moves that are left, with the piece turned as it is. @param {Path} taps */
  function left(taps) {
    const turned = new Set(choices.laying(path).filter(({ lay }) => lay.turn !== turn));
    return choices.following(taps).filter((move) => taps.length < path.length || !path.every((names, step) => names === taps[step]) || !turned.has(move));
  }

  /** The path that a tap on a thing leads to: it goes on from the last tap, or takes its place, or starts anew. @param {Thing} thing */
  function pathWith({ names }) {
    const moved = choices.laying(path).length ? [[...path.slice(0, -1), names]] : [];
    return [[...path, names], ...moved, [...choices.start, names], [names]].find((taps) => left(taps).length);
  }

  /** The path with a thing's whole zone as the next tap, if a move goes that way. @param {Path} taps @param {Thing} thing */
  const intoZone = (taps, { part }) => [[...taps, [part.piece]]].find((each) => taps.length && left(each).length);

  /** @param {Thing} thing */
  function tapped(thing) {
    const next = pathWith(thing);
    const again = path.length > choices.start.length && path.at(-1)?.[0] === thing.names[0] && next?.length !== path.length + 1;
    if (again) return choices.laying(path).length ? rotate(1) : choose(path.slice(0, -1));
    if (choices.start[0]?.[0] === thing.names[0] && path.length === 1 && felt.lookAt(thing)) return;
    const taps = next ?? intoZone(path, thing);
    if (taps) return advance(taps);
    const reason = state.moves.length ? state.view.why_not?.[thing.names[0]] : "";
    if (reason) table.tell(reason);
    // In the middle of a move, a slip onto a board's tile must not open a dialog over the board.
    else if ((path.length && thing.spot) || !felt.lookAt(thing)) refuse(table, state, root.querySelector("[data-lit]") ? "Tap something that is lit." : "Pick a move with the buttons.");
  }

  /** Makes the move if nothing is left to choose or to confirm. @param {Path} taps */
  function advance(taps) {
    const [move, ...others] = left(taps);
    if (!others.length && !move.lay && choices.taps(move).length === taps.length) make(move);
    else choose(taps);
  }

  /** @param {Thing | null} thing */
  function dragging(thing) {
    if (thing) beforeDrag = path;
    choose((thing && pathWith(thing)) || beforeDrag);
  }

  /** @param {Thing} thing @param {Thing} target */
  function dropped(thing, target) {
    const taps = pathWith(thing);
    if (!taps) return;
    const next = [[...taps, target.names]].find((each) => left(each).length) ?? intoZone(taps, target);
    if (next) return advance(next);
    if (target.part.piece === thing.part.piece && (!target.spot || target.names.includes(thing.names[0]))) return;
    // A piece that needs no second tap is played by dragging it out of its zone.
    if (!thing.spot && left(taps).every((move) => choices.taps(move).length === taps.length)) return advance(taps);
    choose(taps);
    table.tell("It cannot go there. Choose something that is lit.");
  }

  /** @param {Move} move */
  function make(move) {
    choose(choices.start);
    table.move(move.id);
  }

  /** @param {number} steps */
  function rotate(steps) {
    const turns = choices.turns(path);
    if (turns.length === 1) table.tell("It fits there in only one way.");
    turn = turns.at((turns.indexOf(turn) + steps) % turns.length) ?? turn;
    choose(path);
  }

  /** @param {Lay} [lay] */
  function showLaid(lay) {
    if (!lay) return felt.ghost(null);
    const parts = state.view.tabletop;
    const board = parts.find(({ spots }) => `${spots}-${lay.x}-${lay.y}` === lay.spot);
    const card = lay.piece && parts.flatMap(({ cards = [], known = [] }) => [...cards, ...known]).find(({ piece }) => piece === lay.piece);
    felt.ghost(card || ARROW, board, { x: lay.x, y: lay.y }, lay.turn);
  }

  /** @param {Move} move @param {string} text */
  const moveButton = (move, text) => button(text, (event) => event.detail > 1 || make(move), { class: "primary", "data-piece": `move-${move.id}`, [move.label.endsWith(text) ? "aria-label" : "title"]: move.label });

  /** @param {Path} taps */
  function choose(taps) {
    path = taps;
    const turns = choices.turns(path);
    if (turns.length && !turns.includes(turn)) turn = turns.find((each) => each > turn) ?? turns[0];
    const moves = left(path);
    const lay = turns.length ? moves.find((move) => move.lay)?.lay : undefined;
    const next = moves.flatMap((move) => choices.taps(move)[path.length] ?? []);
    // Until it is confirmed, a tile can go to another of its spots.
    const elsewhere = lay && !next.length ? choices.following(path.slice(0, -1)).flatMap((move) => choices.taps(move)[path.length - 1] ?? []) : [];
    const own = state.view.sealed?.find(({ seat }) => seat === state.seat);
    felt.mark([...next, ...elsewhere], own?.taps ?? path.map((names, step) => choices.taps(moves[0])[step] ?? names[0]));
    showLaid(lay);
    const complete = moves.filter((move) => choices.taps(move).length === path.length);
    const start = path.length && !next.length ? sharedStart(complete.map(({ label }) => label)) : "";
    const buttons = complete.map((move) => moveButton(move, lay && complete.length === 1 ? "Confirm" : move.label.slice(start.length)));
    const begun = path.length > choices.start.length;
    const focused = document.activeElement;
    felt.keepFocus(() => {
      fill(felt.tray, own && html("span", {}, `Your choice: ${own.label}`), turns.length > 1 && turnButton, ...buttons, begun && cancel);
      if (focused === turnButton) turnButton.focus({ preventScroll: true });
    });
    if (!state.moves.length) return;
    if (!begun) table.prompt(state.view.prompt || (next.length ? "Your turn. Tap something that is lit." : ""));
    else if (next.length) table.prompt(turns.length > 1 ? "Turn it, then tap what goes with it." : moves.every((move) => move.lay && !lay) ? "Now tap where it goes." : "Now tap what goes with it.");
    else if (lay && complete.length === 1) table.prompt(turns.length > 1 ? "Turn it as you like, then confirm." : "Confirm, or tap another place.");
    else table.prompt(start ? `${start.trim()}…` : "Which will it be?");
  }

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && path.length && !root.querySelector("dialog[open]")) choose(choices.start);
    if (event.key.toLowerCase() === "r" && !isShortcut(event) && choices.turns(path).length) rotate(event.shiftKey ? -1 : 1);
  });
  return {
    show(next, { motion }) {
      // In a sealed choice, another player's move must not undo this player's taps.
      const same = JSON.stringify(next.moves) === JSON.stringify(state?.moves);
      state = next;
      const chosen = state.view.sealed?.map(({ seat }) => seat) ?? [];
      const badge = (/** @type {number} */ seat) => (chosen.includes(seat) ? "has chosen" : state.to_move.includes(seat) ? "to move" : "");
      const drawn = felt.draw(state, motion, state.to_move, badge);
      const closed = state.view.tabletop.filter(({ kind, owner }) => kind === "hand" && owner !== state.seat);
      choices = new Choices(state.moves, (piece) => felt.has(piece), closed);
      if (!same || !choices.following(path).length) [path, beforeDrag, turn] = [choices.start, choices.start, 0];
      choose(path);
      return drawn;
    },
  };
}
