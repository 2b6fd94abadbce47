// The board for a `tabletop` view: a move is made by tapping the pieces that it names, in order, or by dragging one
// onto the next. A tile is shown on its spot, where it can be turned, until the player confirms it.

import { roll } from "../../kit/dice.js";
import { arrange, html } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { isShortcut, refuse } from "../../kit/input.js";
import { withNames } from "../../kit/seats.js";
import { listed } from "../../kit/words.js";
import { Choices } from "./choice.js";
import { Gathering } from "./gathering.js";
import { cause, latest } from "./news.js";
import { MOST_BUTTONS, picker } from "./picker.js";

/** @import { CreateBoard, Move, State } from "../../kit/types.js" */
/** @import { Part, Thing } from "../../kit/felt-pieces.js" */
/** @import { Lay, Path } from "./choice.js" */
/**
 * @typedef {object} View
 * @property {Part[]} tabletop
 * @property {string} [prompt]
 * @property {Record<string, string>} [why_not] Why a piece cannot be tapped, by its name or its part's.
 * @property {{seat: number, label?: string, taps?: string[]}[]} [sealed] The seats that have made a sealed choice.
 * @property {{label: string, taps: string[]}} [picked] What the viewer has picked so far, of several.
 * @property {import("./gathering.js").Several} [several]
 * @property {boolean} [reacts] The viewer is asked in another's turn, and the prompt does not say why.
 * @property {number} [turn] The seat whose turn it is, which may be waiting for another's answer.
 * @property {number[]} [out]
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
  felt.keepPlaces();
  /** @type {State<View>} */
  let state;
  let choices = new Choices([], () => false);
  /** @type {Path} */
  let path = [];
  /** The path as it was before the drag under way. @type {Path} */
  let beforeDrag = [];
  /** How the piece that is being laid is turned. */
  let turn = 0;
  /** A picker keeps its setting until the moves change. @type {Map<string, HTMLElement>} */
  const pickers = new Map();
  const gathering = new Gathering(table);
  /** What the viewer is asked to react to. */
  let about = "";
  const putBack = button("Clear", () => {
    gathering.clear();
    choose(choices.start);
  });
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

  /** The path with a thing's whole zone, or its owner, as the next tap, if a move goes that way. @param {Path} taps @param {Thing} thing */
  const intoZone = (taps, { part }) => [part.piece, `seat-${part.owner}`].map((name) => [...taps, [name]]).find((each) => taps.length && left(each).length);

  /** @param {Thing} thing */
  function tapped(thing) {
    const next = pathWith(thing);
    const again = path.length > choices.start.length && path.at(-1)?.[0] === thing.names[0] && next?.length !== path.length + 1;
    if (again) return choices.laying(path).length ? rotate(1) : choose(path.slice(0, -1));
    if (thing.names.includes(choices.start[0]?.[0]) && path.length === 1 && felt.lookAt(thing)) return;
    const taps = next ?? intoZone(path, thing);
    if (taps) return advance(taps);
    const { why_not: reasons, picked } = state.view;
    const reason = picked?.taps.includes(thing.names[0]) ? "You have picked that already." : (reasons?.[thing.names[0]] ?? reasons?.[thing.part.piece]);
    if (reason && state.moves.length) table.tell(withNames(table, reason));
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
    if (gathering.several) gathering.toggle(move);
    choose(choices.start);
    if (!gathering.several) table.move(move.id);
  }

  /** What is picked so far, and the buttons that end a choice of several. */
  function gathered() {
    const { picks, several, count } = gathering;
    if (!several || gathering.sending) return [];
    const names = [state.view.picked?.label ?? [], ...picks.map(({ pick }) => pick)].flat();
    const note = `Picked ${count}${several.least === several.most ? ` of ${several.most}` : ""}${count ? `: ${listed(names)}` : ""}`;
    const send = (/** @type {MouseEvent} */ event) => event.detail > 1 || gathering.sending || gathering.send().then(() => choose(choices.start));
    const done = button(withNames(table, several.done), send, { class: "primary", "data-piece": "done" });
    done.disabled = !gathering.isEnough;
    return [html("span", { class: "felt-picked" }, withNames(table, note)), picks.length > 0 && putBack, done];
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
    const card = lay.piece && parts.flatMap(({ cards = [], known = [] }) => [...cards, ...known]).find(({ piece, alike }) => [piece, alike].includes(lay.piece));
    felt.ghost(card || ARROW, board, { x: lay.x, y: lay.y }, lay.turn);
  }

  /** @param {string} name */
  const isEmptyCell = (name) => state.view.tabletop.some(({ spots, cards = [] }) => name.startsWith(`${spots}-`) && !cards.some(({ x, y }) => name === `${spots}-${x}-${y}`));

  /** @param {Move} move @param {string} text */
  function moveButton(move, text) {
    /** @type {Record<string, string>} */
    const look = gathering.several ? { "aria-pressed": String(gathering.has(move)) } : { class: "primary" };
    return button(text, (event) => event.detail > 1 || make(move), { ...look, "data-piece": `move-${move.id}`, [move.label.includes(text) ? "aria-label" : "title"]: move.label });
  }

  /** A button for each move, but one picker for many of a kind. @param {Move[]} moves @param {(move: Move) => string} text */
  function controls(moves, text) {
    /** @type {Map<string, Move[]>} */
    const kinds = new Map();
    for (const move of moves) if (move.values) kinds.get(move.action)?.push(move) ?? kinds.set(move.action, [move]);
    return moves.flatMap((move) => {
      const kind = (move.values && kinds.get(move.action)) ?? [];
      if (kind.length <= MOST_BUTTONS) return moveButton(move, text(move));
      if (move !== kind[0]) return [];
      const key = kind.map((/** @type {Move} */ { id }) => id).join();
      return pickers.get(key) ?? pickers.set(key, picker(table, kind, make)).get(key) ?? [];
    });
  }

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
    const made = own ?? state.view.picked;
    root.toggleAttribute("data-picking", !!(made ?? gathering.several));
    const tappedSoFar = path.map((names, step) => {
      const name = choices.taps(moves[0])[step];
      // Of copies that share a name, only the tapped one is marked.
      return !name || names[0].startsWith(`${name}-`) ? names[0] : name;
    });
    felt.mark([...next, ...elsewhere], [...(made?.taps ?? []), ...gathering.picks.flatMap((move) => choices.taps(move)), ...tappedSoFar]);
    showLaid(lay);
    const complete = moves.filter((move) => choices.taps(move).length === path.length || (move.button && !path.length));
    const start = path.length && !next.length ? sharedStart(complete.map(({ label }) => label)) : "";
    const buttons = controls(complete, (move) => (lay && complete.length === 1 ? "Confirm" : gathering.several && !move.blind ? withNames(table, move.pick) : move.label.slice(start.length)));
    const begun = path.length > choices.start.length;
    const note = made && !gathering.several && html("span", {}, `${own ? "Your choice" : "Picked"}: ${withNames(table, made.label ?? "")}`);
    felt.keepFocus(() => arrange(felt.tray, note, turns.length > 1 && turnButton, ...buttons, ...gathered(), begun && cancel));
    if (!state.moves.length) return;
    if (!begun) table.prompt(`${about} ${withNames(table, state.view.prompt ?? "")}`.trim() || (next.length ? "Your turn. Tap something that is lit." : ""));
    else if (next.length && next.every((name) => name.startsWith("seat-"))) table.prompt("Now tap a player.");
    else if (next.length) table.prompt(turns.length > 1 ? "Turn it, then tap what goes with it." : !lay && (moves.every((move) => move.lay) || next.every(isEmptyCell)) ? "Now tap where it goes." : "Now tap what goes with it.");
    else if (lay && complete.length === 1) table.prompt(turns.length > 1 ? "Turn it as you like, then confirm." : "Confirm, or tap another place.");
    else table.prompt(start ? `${start.trim()}…` : "Which will it be?");
  }

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && path.length && !root.querySelector("dialog[open]")) choose(choices.start);
    if (event.key.toLowerCase() === "r" && !isShortcut(event) && choices.turns(path).length) rotate(event.shiftKey ? -1 : 1);
  });
  return {
    async show(next, { motion, events, log }) {
      // In a sealed choice, another player's move must not undo this player's taps.
      const same = next.seat === state?.seat && JSON.stringify(next.moves) === JSON.stringify(state?.moves);
      state = next;
      about = state.view.reacts ? cause(log) : "";
      felt.tell(latest(log));
      const chosen = state.view.sealed?.map(({ seat }) => seat) ?? [];
      const notes = { "has chosen": chosen, "to move": state.to_move, out: state.view.out ?? [], "has the turn": [state.view.turn] };
      const badge = (/** @type {number} */ seat) => Object.entries(notes).find(([, seats]) => seats.includes(seat))?.[0] ?? "";
      const drawn = felt.draw(state, motion, state.to_move, badge);
      const closed = state.view.tabletop.filter(({ kind, owner }) => kind === "hand" && owner !== state.seat);
      choices = new Choices(state.view.several ? state.moves.filter(({ pick }) => pick) : state.moves, (piece) => felt.has(piece), closed);
      gathering.follow(state.moves, state.view.several, same);
      if (!same || !choices.following(path).length) [path, beforeDrag, turn] = [choices.start, choices.start, 0];
      if (!same) pickers.clear();
      choose(path);
      const rolled = new Set(events.flatMap(({ dice }) => dice ?? []));
      const dice = [...root.querySelectorAll(".felt-cup > *")].filter((each) => rolled.has(each.getAttribute("data-piece")));
      await Promise.all([drawn, roll(dice, motion)]);
    },
  };
}
