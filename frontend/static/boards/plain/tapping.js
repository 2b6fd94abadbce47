// The board for a `tabletop` view: a move is made by tapping the pieces that it names, in order.

import { fill, html } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { refuse } from "../../kit/input.js";

/** @import { CreateBoard, Move, State } from "../../kit/types.js" */
/** @import { Part, Thing } from "../../kit/felt-pieces.js" */
/**
 * @typedef {object} View
 * @property {Part[]} tabletop
 * @property {string} [prompt]
 * @property {Record<string, string>} [why_not] Why a piece cannot be tapped, by its name.
 * @property {{seat: number, label?: string, taps?: string[]}[]} [sealed] The seats that have made a sealed choice.
 */

/** The words that all labels begin with, which the prompt can say once. @param {string[]} labels */
function sharedStart([first = "", ...others]) {
  const words = first.split(" ").slice(0, -1);
  while (words.length && !others.every((label) => label.startsWith(`${words.join(" ")} `))) words.pop();
  return others.length && words.length ? `${words.join(" ")} ` : "";
}

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  const felt = new Felt(root, table, tapped);
  /** @type {State<View>} */
  let state;
  /** The things tapped so far, each as the list of its piece names. @type {string[][]} */
  let path = [];

  /**
   * The pieces to tap for a move. None if one is not on the board, so that the move gets a button.
   * @param {Move} move @returns {string[]}
   */
  const tapsOf = (move) => (move.taps?.every((/** @type {string} */ piece) => felt.has(piece)) ? move.taps : []);
  /** @param {string[][]} taps */
  const following = (taps) => state.moves.filter((move) => taps.every((names, step) => names.includes(tapsOf(move)[step])));

  /** @param {Thing} thing */
  function tapped(thing) {
    const { names } = thing;
    const next = [[...path, names], [names]].find((taps) => following(taps).length);
    if (path.length && path.at(-1)?.[0] === names[0] && next?.length !== path.length + 1) return choose(path.slice(0, -1));
    if (!next) {
      const reason = state.moves.length ? state.view.why_not?.[names[0]] : "";
      if (reason) table.tell(reason);
      else if (!felt.lookAt(thing)) refuse(table, state, root.querySelector("[data-lit]") ? "Tap something that is lit." : "Pick a move with the buttons.");
      return;
    }
    const moves = following(next);
    if (moves.length === 1 && tapsOf(moves[0]).length === next.length) make(moves[0]);
    else choose(next);
  }

  /** @param {Move} move */
  function make(move) {
    choose([]);
    table.move(move.id);
  }

  /** @param {string[][]} taps */
  function choose(taps) {
    path = taps;
    const moves = following(path);
    const lit = moves.flatMap((move) => tapsOf(move)[path.length] ?? []);
    const own = state.view.sealed?.find(({ seat }) => seat === state.seat);
    felt.mark(lit, own?.taps ?? path.map(([name]) => name));
    const complete = moves.filter((move) => tapsOf(move).length === path.length);
    const start = path.length && !lit.length ? sharedStart(complete.map(({ label }) => label)) : "";
    const buttons = complete.map((move) => {
      const button = html("button", { class: "primary", "data-piece": `move-${move.id}`, "aria-label": move.label }, move.label.slice(start.length));
      button.onclick = (event) => event.detail > 1 || make(move);
      return button;
    });
    const cancel = html("button", {}, "Cancel");
    cancel.onclick = () => choose([]);
    felt.keepFocus(() => fill(felt.tray, own && html("span", {}, `Your choice: ${own.label}`), ...buttons, path.length > 0 && cancel));
    if (!state.moves.length) return;
    if (path.length) table.prompt(lit.length ? "Now tap what goes with it." : start ? `${start.trim()}…` : "Which will it be?");
    else table.prompt(state.view.prompt || (lit.length ? "Your turn. Tap something that is lit." : ""));
  }

  root.addEventListener("keydown", ({ key }) => key === "Escape" && path.length && choose([]));
  return {
    show(next, { motion }) {
      // In a sealed choice, another player's move must not undo this player's taps.
      const same = JSON.stringify(next.moves) === JSON.stringify(state?.moves);
      state = next;
      const chosen = state.view.sealed?.map(({ seat }) => seat) ?? [];
      const badge = (/** @type {number} */ seat) => (chosen.includes(seat) ? "has chosen" : state.to_move.includes(seat) ? "to move" : "");
      const drawn = felt.draw(state, motion, state.to_move, badge);
      choose(same ? path : []);
      return drawn;
    },
  };
}
