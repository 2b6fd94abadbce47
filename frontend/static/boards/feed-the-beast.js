// Feed the Beast's board: the beast, its recipes and the market, above the supply and one's own hand.

import { fill, html, set, useStyles } from "../kit/dom.js";
import { holdsFocus } from "../kit/input.js";
import { seatsFrom } from "../kit/seats.js";
import { hand, lair, market, served, supply } from "./feed-the-beast/areas.js";
import { playOut } from "./feed-the-beast/flights.js";
import { Picking, probeFor } from "./feed-the-beast/picking.js";
import { pictured } from "./feed-the-beast/pieces.js";
import { promptFor } from "./feed-the-beast/words.js";

/** @import { CreateBoard, Move, State } from "../kit/types.js" */
/** @import { View } from "./feed-the-beast/view.js" */

await useStyles(new URL("feed-the-beast.css", import.meta.url));

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  /** @type {State<View>} */
  let shown;
  let picking = new Picking([]);
  let latest = "";
  const spread = html("div", { class: "feast-spread" });
  const own = html("div", { class: "feast-own" });
  const tray = html("div", { class: "feast-tray" });
  const board = html("div", { class: "feast", tabindex: -1 }, spread, html("div", { class: "feast-dock" }, tray, own));
  root.append(board);

  const buttons = () => /** @type {HTMLElement[]} */ ([...board.querySelectorAll("button[data-piece]")]);

  board.onclick = (event) => {
    const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("button[data-piece]"));
    if (button) tap(button);
  };
  board.addEventListener("keydown", (event) => event.key === "Escape" && cancel());

  /** @param {HTMLElement} button */
  async function tap(button) {
    const { piece = "", says = "" } = button.dataset;
    const wasLit = picking.lit.has(piece);
    if (picking.tap(piece)) {
      // An unlit piece is only picked, so a stray tap costs nothing.
      const move = wasLit && picking.settled;
      table.tell("");
      if (move) await send(move);
      else light();
      return;
    }
    const probe = shown.seat === null ? null : probeFor(piece, shown.seat);
    const reason = probe === null ? "" : await table.probe(probe);
    if (!shown.moves.length) table.tell(`${reason} ${says}`.trim());
    else table.tell(reason || `That is not a choice now. ${says}`);
  }

  /** @param {Move} move */
  async function send(move) {
    if (!(await table.move(move.id))) cancel();
  }

  function cancel() {
    picking.picked = [];
    light();
  }

  /** @param {Move} move */
  function moveButton(move) {
    const button = html("button", { "data-lit": true }, html("span", {}, ...pictured(move.label, shown.view.foods)));
    button.onclick = (event) => event.detail > 1 || send(move);
    return button;
  }

  /** Highlights what is picked and what to tap next, scrolls that into sight, and moves the focus to it. */
  function light(focused = holdsFocus(board)) {
    const { lit, picked, ready } = picking;
    for (const button of buttons()) {
      const piece = button.dataset.piece ?? "";
      const times = picked.filter((each) => each === piece).length;
      // With a hundred pieces on the table, the Tab key visits those that matter now.
      const visited = lit.has(piece) || times || piece.startsWith("recipe-") || piece.startsWith(`hand-${shown.seat}-`);
      set(button, { "data-lit": lit.has(piece), "data-picked": times || null, "aria-pressed": times ? "true" : null, tabindex: visited || !lit.size ? null : -1 });
    }
    const back = html("button", {}, "Cancel");
    back.onclick = cancel;
    const choices = [...ready.map(moveButton), ...(picked.length ? [back] : [])];
    fill(tray, ...(choices.length ? choices : [html("p", {}, latest)]));

    table.prompt(promptFor(shown, table, picking));
    const targets = /** @type {HTMLElement[]} */ ([...board.querySelectorAll("[data-lit]")]);
    const far = targets.filter((target) => spread.contains(target));
    for (const target of [far.at(-1), far[0]]) target?.scrollIntoView({ block: "nearest" });
    if (focused && !document.activeElement?.matches("[data-lit]")) (targets[0] ?? board).focus({ preventScroll: true });
  }

  return {
    async show(state, { events, log, motion }) {
      const focused = holdsFocus(board);
      if (state.seq !== shown?.seq || state.seat !== shown.seat) picking = new Picking(state.moves);
      shown = state;
      latest = log.at(-1)?.text ?? "";
      const { view, seat } = state;
      const hands = seatsFrom(view.players.length, seat).map((each) => hand(state, each, table));
      const scrolled = spread.scrollTop;
      fill(own, supply(view), seat !== null && hands.shift());
      fill(spread, lair(view), served(view, seat), html("div", { class: "feast-others" }, ...hands), market(view));
      // Scroll back up to the beast after the viewer's own move, which may have been among the cards below.
      spread.scrollTop = events.some((event) => event.seat === seat) ? 0 : scrolled;
      light(focused);
      await playOut(board, events, view, motion);
    },
  };
}
