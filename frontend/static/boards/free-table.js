// Free Table: tap a thing, then say what to do with it, or tap where it goes.

import { fill, html, set, useStyles } from "../kit/dom.js";
import { Felt } from "../kit/felt.js";
import { refuse } from "../kit/input.js";
import { button, carrying, forPick, forResult, forSearch } from "./free-table/choices.js";
import { move } from "./free-table/moves.js";

/** @import { Card, Part, Thing } from "../kit/felt-pieces.js" */
/** @import { CreateBoard, State } from "../kit/types.js" */
/** @import { Desk, Pick } from "./free-table/choices.js" */
/** @typedef {{tabletop: Part[], turn: number, turns: number}} View */

await useStyles(new URL("free-table.css", import.meta.url));

const MAX_WAITING = 10;
const STATE_WAIT_MS = 2000;

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  const felt = new Felt(root, table, tapped);
  const panel = html("div", { class: "free-panel", role: "group", tabindex: -1, hidden: true });
  const endTurn = button("", () => act(move("end_turn", state.view.turns)));
  const rollAll = button("Roll all", () => act(move("roll", ofKind("die").length)));
  const declare = button("Result…", () => open("result"));
  felt.tray.append(endTurn, rollAll, declare);
  root.append(html("p", { class: "free-hint" }, "Tap a card or a pile. Then tap where it goes, or choose here."), panel);
  /** @type {State<View>} */
  let state;
  /** @type {Pick | "result" | null} */
  let pick = null;
  let inPanel = "";
  /** Moves that were tapped quickly, queued until the move before them is done. @type {number[]} */
  let waiting = [];
  /** @type {"idle" | "sent" | "saved"} */
  let phase = "idle";
  let giveUp = 0;

  /** @param {...string} kinds */
  const ofKind = (...kinds) => state.view.tabletop.filter(({ kind }) => kinds.includes(kind));
  const searched = () => state.view.tabletop.find(({ found }) => found);
  /** @returns {Desk} */
  const desk = () => ({ table, seat: state.seat ?? 0, zones: ofKind("pile", "row", "hand"), act, amend });
  /** @param {Partial<Pick>} changes */
  const amend = (changes) => typeof pick === "object" && pick && open({ ...pick, ...changes });

  /** @param {number} id */
  async function act(id, stays = false) {
    if (!stays) open(null);
    if (phase !== "idle") return waiting.length < MAX_WAITING ? void waiting.push(id) : table.tell("Your earlier moves are still being sent. Try again in a moment.");
    phase = "sent";
    const accepted = await table.move(id);
    phase = accepted ? "saved" : "idle";
    if (!accepted) waiting = [];
    // Do not wait for a state for ever: after a reconnect, the move's state may have come before its answer.
    else giveUp = setTimeout(sendNext, STATE_WAIT_MS);
  }

  function sendNext() {
    if (phase !== "saved") return;
    clearTimeout(giveUp);
    phase = "idle";
    const id = waiting.shift();
    if (id !== undefined) act(id, true);
  }

  /** @param {Thing} thing */
  function tapped(thing) {
    const { part, card } = thing;
    if (!state.moves.length) return felt.lookAt(thing) || refuse(table, state);
    if (part.kind === "die") return act(move("roll", part.die));
    const held = typeof pick === "object" && pick?.part.kind !== "counter" ? pick : null;
    const isPlace = part.kind === "pile" || (part.kind !== "counter" && !card);
    if (held && isPlace && held.part.piece !== part.piece) return act(carrying(held, part));
    if (held?.part.piece === part.piece && (isPlace || held.card?.handle === card?.handle)) return open(null);
    const othersOwn = part.owner !== null && part.owner !== state.seat;
    if (othersOwn && (part.kind === "hand" || part.closed || card?.down) && typeof part.searcher !== "number") {
      return table.tell(`Only ${table.name(part.owner ?? 0)} may touch that.`);
    }
    if (part.count === 0 && typeof part.searcher !== "number") return table.tell(`${part.name} is empty. Tap a card first, to put it there.`);
    open({ part, card: card?.handle ? card : undefined, all: !card, under: false });
  }

  /** @param {Pick | "result" | null} picked */
  function open(picked) {
    const wasShut = panel.hidden;
    pick = picked;
    showPanel();
    if (wasShut && !panel.hidden) panel.focus({ preventScroll: true });
  }

  /** Finds the picked part and card again in the new state. Null if somebody has taken them away. @param {Pick} old */
  function found(old) {
    const part = state.view.tabletop.find(({ piece }) => piece === old.part.piece);
    const card = part?.cards?.find((/** @type {Card} */ each) => each.handle && each.handle === old.card?.handle);
    if (old.card && !card) table.tell("Somebody has just moved that card.");
    return part && !(old.card && !card) && (part.count !== 0 || typeof part.searcher === "number") ? { ...old, part, card } : null;
  }

  function showPanel() {
    const [pile, held] = [state.moves.length ? searched() : undefined, typeof pick === "object" ? pick : null];
    const carried = !pile && held && held.part.kind !== "counter" && typeof held.part.searcher !== "number";
    const targets = carried ? desk().zones.filter(({ piece }) => piece !== held.part.piece) : [];
    felt.mark(targets.map(({ piece }) => piece), held ? [held.card?.piece ?? held.part.piece] : []);
    // Redraw the panel only if it would differ, so that others' moves do not reset it in mid-tap.
    const looks = JSON.stringify(pile?.found ?? (held ? [held.part.piece, held.card, held.all, held.under, held.part.searcher] : pick));
    if (looks === inPanel) return;
    inPanel = looks;
    const [title, ...content] = pile ? forSearch(desk(), pile) : held ? forPick(desk(), held) : pick ? forResult(desk(), state.seats.length) : [""];
    const close = pile ? button("Done", () => act(move("stop", pile.zone)), "primary") : button("Close", () => open(null));
    const focused = panel.contains(document.activeElement);
    felt.keepFocus(() => fill(panel, ...(title ? [html("header", {}, html("strong", {}, title), close), ...content] : [])));
    set(panel, { hidden: !title, "aria-label": title });
    panel.classList.toggle("high", !pile && held?.part.owner === state.seat);
    if (focused && title) panel.focus({ preventScroll: true });
  }

  root.addEventListener("keydown", ({ key }) => key === "Escape" && open(null));
  return {
    show(next, { motion }) {
      const sameSeat = next.seat === state?.seat;
      state = next;
      const turn = state.to_move.length ? state.view.turn : -1;
      const [playing, mine] = [state.moves.length > 0, turn === state.seat];
      root.classList.toggle("free-playing", playing);
      const drawn = felt.draw(state, motion, [turn], (seat) => (seat === turn ? "turn" : ""));
      pick = !playing || !sameSeat ? null : typeof pick === "object" && pick ? found(pick) : pick;
      showPanel();
      endTurn.hidden = declare.hidden = !playing;
      rollAll.hidden = !playing || ofKind("die").length < 2;
      Object.assign(endTurn, { textContent: mine ? "End my turn" : "End their turn", className: mine ? "primary" : "" });
      if (turn >= 0) table.prompt(mine ? "Your turn. Tap a card, a pile, a die or a counter." : `${table.name(turn)}'s turn.${playing ? " You can act too." : ""}`, !mine);
      sendNext();
      return drawn;
    },
  };
}
