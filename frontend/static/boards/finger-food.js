// Finger Food's board. A player has one finger selected, and taps the square to put it on.

import { fill, html, useStyles } from "../kit/dom.js";
import { attempt, refuse } from "../kit/input.js";
import { breakdown, closeUp, legend, showHand, showPlayers } from "./finger-food/panels.js";
import { Sheet } from "./finger-food/sheet.js";
import { fingerMove, ITSELF, pieceOf, piecesOn, rivalMove, seatOf, UNUSED } from "./finger-food/view.js";
import { promptFor, readingHint } from "./finger-food/words.js";

/** @import { CreateBoard, State } from "../kit/types.js" */
/** @import { Motion } from "../kit/motion.js" */
/** @import { View } from "./finger-food/view.js" */

await useStyles(new URL("finger-food.css", import.meta.url));

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  /** @type {State<View>} */
  let shown;
  /** @type {Sheet} */
  let sheet;
  let layout = "";
  /** The selected finger. @type {number | null} */
  let chosen = null;
  /** The square whose rule is shown. `latest`, below, is the square last taken. @type {number | null} */
  let looked = null;
  /** @type {number | null} */
  let latest = null;
  const stage = html("div", { class: "food-stage" });
  const players = html("div", { class: "food-players", role: "group", "aria-label": "Players" });
  const hand = html("div", { class: "food-hand", role: "group", "aria-label": "Your fingers" });
  const reader = html("p", { class: "food-reader", tabindex: 0 });
  const pages = html("div", { class: "food-pages", role: "region", tabindex: 0 });
  const board = html("div", { class: "food" }, players, stage, hand, reader, pages);
  root.append(board);

  /** @param {number | null} piece */
  const family = (piece) => shown.moves.find((move) => move.piece === piece);

  /** @param {number} seat */
  function tapPlayer(seat) {
    if (shown.view.asking?.step !== "pick_rival") refuse(table, shown, promptFor(shown, table, chosen));
    else attempt(table, rivalMove(seat), shown.moves.some((move) => move.rival === seat));
  }

  /** @param {number} piece */
  function tapFinger(piece) {
    const step = shown.view.asking?.step;
    if (step === "pick_rival" && shown.moves.length) return tapPlayer(seatOf(piece));
    const unused = shown.view.fingers[seatOf(piece)][piece % 10] === UNUSED;
    if (!family(piece)?.squares && !(step === "place" && unused && shown.moves.length)) {
      return attempt(table, fingerMove(piece, ITSELF), Boolean(family(piece)));
    }
    chosen = piece;
    draw();
  }

  /** @param {number} square @param {number} [hit] The finger that was tapped, where several share it. */
  function tapSquare(square, hit) {
    look(square);
    if (!shown.moves.length) return;
    const here = piecesOn(shown.view, square);
    const legal = Boolean(family(chosen)?.squares?.includes(square));
    const picked = [hit, ...here].find((piece) => piece !== undefined && family(piece));
    if (chosen !== null && (legal || picked === undefined || picked === chosen)) attempt(table, fingerMove(chosen, square), legal);
    else if (here.length) tapFinger(picked ?? hit ?? here[0]);
    else refuse(table, shown, promptFor(shown, table, chosen));
  }

  /** @param {number | null} square */
  function look(square) {
    looked = square;
    fill(reader, ...(square === null ? [readingHint(shown)] : closeUp(shown.view, table, square)));
  }

  function draw() {
    const { view, moves, seat } = shown;
    const usable = moves.flatMap((move) => move.piece ?? []);
    const rivals = moves.flatMap((move) => move.rival ?? []);
    sheet.show(view, { targets: family(chosen)?.squares ?? [], pieces: usable, chosen, latest });
    showPlayers(players, shown, table, rivals, tapPlayer);
    hand.hidden = seat === null || !view.fingers[seat] || !view.asking;
    if (seat !== null && !hand.hidden) showHand(hand, view, seat, usable, chosen, tapFinger);
    look(looked);
    table.prompt(promptFor(shown, table, chosen));
  }

  function drawPages() {
    const { view } = shown;
    const title = view.asking ? "What the squares do" : "How each finger scored";
    if (view.asking && pages.getAttribute("aria-label") === title) return;
    pages.setAttribute("aria-label", title);
    board.toggleAttribute("data-over", !view.asking);
    fill(pages, ...(view.asking ? [legend(view)] : breakdown(view, table))).scrollTop = 0;
  }

  /** Slides each finger from where it was. @param {View} before @param {Motion} motion */
  function slide(before, motion) {
    /** @param {number} piece @param {number} square */
    const place = (piece, square) =>
      (square === UNUSED ? [`finger-${piece}`, `seat-${seatOf(piece)}`] : [`square-${square}`])
        .map((name) => root.querySelector(`[data-piece="${name}"]`))
        .find((found) => found?.getClientRects().length);
    const slides = shown.view.fingers.flatMap((squares, seat) =>
      squares.map((square, finger) => {
        const [piece, was] = [pieceOf(seat, finger), before.fingers[seat]?.[finger] ?? square];
        const tip = sheet.finger(piece) ?? root.querySelector(`[data-piece="finger-${piece}"] .food-tip`);
        const from = was !== square && place(piece, was)?.getBoundingClientRect();
        if (!tip || !from) return null;
        const to = tip.getBoundingClientRect();
        const shift = `${from.x + (from.width - to.width) / 2 - to.x}px ${from.y + (from.height - to.height) / 2 - to.y}px`;
        return motion.play(tip, { translate: [shift, "0 0"], scale: [1.6, 1] }, 420);
      }),
    );
    return Promise.all(slides);
  }

  return {
    async show(state, { log, motion }) {
      const before = shown;
      shown = state;
      const { board: printed, asking } = state.view;
      if (layout !== JSON.stringify(printed)) {
        layout = JSON.stringify(printed);
        board.style.setProperty("--columns", String(printed.columns));
        board.style.setProperty("--rows", String(printed.rows));
        sheet = new Sheet(printed, table, tapSquare, look);
        fill(stage, sheet.element);
        looked = null;
        pages.removeAttribute("aria-label");
      }
      const last = log.findLast((event) => event.kind === "place" || event.kind === "move");
      latest = last && asking ? last.move % 1000 : null;
      // Select a finger for the player, unless the choice of finger is what they are being asked.
      if (before?.seq !== state.seq || !family(chosen)?.squares) {
        const [first] = state.moves;
        chosen = first?.squares && (asking?.step === "place" || state.moves.length === 1) ? first.piece : null;
      }
      draw();
      drawPages();
      if (before && motion.on) await slide(before.view, motion);
    },
  };
}
