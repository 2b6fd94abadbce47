// Theme Parque's board: a park that pans and zooms, between the players and the dominoes to pick.

import { fill, html, svg, useStyles } from "../kit/dom.js";
import { holdsFocus, isShortcut, refuse } from "../kit/input.js";
import { ARROWS, PanZoom } from "../kit/pan-zoom.js";
import { Choice } from "./theme-parque/choice.js";
import { Park, areaOf, parkArea } from "./theme-parque/park.js";
import { Tray, players } from "./theme-parque/trays.js";
import { PASS, cellsIn, halfAt } from "./theme-parque/view.js";
import { aboutCell, aboutDomino, instruction, promptFor } from "./theme-parque/words.js";

/** @import { Motion } from "../kit/motion.js" */
/** @import { Point } from "../kit/pan-zoom.js" */
/** @import { CreateBoard, Move, State } from "../kit/types.js" */
/** @import { Domino, View } from "./theme-parque/view.js" */

await useStyles(new URL("theme-parque.css", import.meta.url));

const KEYS = "Arrows move, N finds the next lit spot, R turns, Enter confirms. Shift and arrows pan, + and − zoom, 0 fits.";
// The delay before asking why a spot is illegal, so that a passing mouse sends the server nothing.
const PROBE_DELAY_MS = 150;

/** @param {State<View>} state */
const question = ({ seq, seat, moves }) => [seq, seat, moves.length].join();

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  /** @type {Choice} */
  let choice;
  let probing = 0;
  let byKeyboard = false;
  let byTouch = matchMedia("(pointer: coarse)").matches;

  const park = new Park();
  const seats = html("ul", { class: "players", "aria-label": "Players" });
  const viewport = html("div", { class: "viewport", role: "application", "aria-label": `The park. ${KEYS}` });
  const caption = html("p", { class: "caption", role: "status" });
  const actions = html("div", { class: "choices-now" });
  const hand = new Tray("hand", pick, describe);
  const market = new Tray("market", take, describe);
  /** A tray for each seat's hand, in a replay that shows everything. @type {Tray[]} */
  const openHands = [];
  const trays = html("div", { class: "trays" }, hand.element, market.element);

  viewport.append(svg("svg", { "aria-hidden": "true" }, park.element));
  viewport.addEventListener("keydown", steer);
  const camera = new PanZoom(viewport, park.element, { least: 0.15, most: 2, mostFitted: 0.8, tap, hover });
  const zoom = html("div", { class: "zoom" }, ...camera.controls());
  const grounds = html("div", { class: "grounds" }, viewport, html("p", { class: "keys" }, KEYS), zoom, actions);
  const board = html("div", { class: "parque" }, seats, grounds, caption, trays);
  root.append(board);
  board.onpointerdown = (event) => void ([byKeyboard, byTouch] = [false, event.pointerType !== "mouse"]);
  board.onkeydown = (event) => {
    [byKeyboard, byTouch] = [true, false];
    if (isShortcut(event) || !choice.domino) return;
    if (event.key.toLowerCase() === "r") rotate();
    else if (event.key === "Escape") putBack();
  };

  /** @param {Domino | null} domino */
  function describe(domino) {
    if (domino) fill(caption, aboutDomino(choice.state.view.items, domino));
    else drawPointed();
  }

  const refuseTap = () => refuse(table, choice.state, instruction(choice, byTouch));

  /**
   * Handles a tap on a domino that cannot be picked or taken now: describes it, and says why not.
   * @param {Domino} domino
   */
  function outOfStep(domino) {
    describe(domino);
    if (choice.state.seat !== null) refuseTap();
  }

  /** @param {Domino} domino */
  function pick(domino) {
    if (choice.step !== "build") return outOfStep(domino);
    table.tell("");
    if (choice.domino?.[0] === domino[0]) return rotate();
    choice.pick(domino);
    choice.cell = null;
    if (byKeyboard) {
      choice.next(1);
      viewport.focus({ preventScroll: true });
    }
    drawChoice();
    if (!choice.targets().length) table.tell("That domino cannot be built now. Try it on a spot to see why.");
  }

  function rotate() {
    choice.rotate();
    drawChoice();
  }

  function putBack() {
    choice = new Choice(choice.state);
    drawChoice();
    if (byKeyboard) hand.focus();
  }

  /** @param {Domino} domino */
  function take(domino) {
    const move = choice.step === "draw" && choice.state.moves.find((each) => each.domino === domino[0]);
    if (move) table.move(move.id);
    else outOfStep(domino);
  }

  /** @param {Point | null} point */
  function hover(point) {
    const cell = point && choice.cellAt(point);
    if (String(cell) === String(choice.cell)) return;
    choice.cell = cell;
    drawPointed(true);
  }

  /**
   * Handles a tap on the park. A click confirms at once, since hovering has previewed the move.
   * A touch previews the move, and a second touch confirms it.
   * @param {Point} point @param {PointerEvent} event
   */
  function tap(point, event) {
    const mouse = event.pointerType === "mouse";
    const again = !mouse && choice.covers(point);
    if (!again) choice.cell = choice.cellAt(point);
    table.tell("");
    drawPointed();
    // A previewed domino's verdict is in the caption. Any other tap that makes no move is explained at once.
    if (mouse || again || !(choice.domino || choice.moves().length)) confirm();
  }

  async function confirm() {
    const [moves, attempt] = [choice.moves(), choice.attempt()];
    if (moves.length === 1) await table.move(moves[0].id);
    else if (moves.length) table.tell("There are several pawns here. Pick one with the buttons.");
    else if (attempt !== null) table.tell(await table.probe(attempt));
    // Between the player's turns, a tap on something built only describes it.
    else if (choice.step || !choice.cell || halfAt(choice.state.view, choice.cell) === null) await refuseTap();
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const arrow = !event.shiftKey && ARROWS[event.key];
    if (isShortcut(event)) return;
    if (arrow) choice.cell = choice.cell ? [choice.cell[0] + arrow[0], choice.cell[1] + arrow[1]] : [0, 0];
    else if (event.key.toLowerCase() === "n") choice.next(event.shiftKey ? -1 : 1);
    else if (event.key === "Enter" || event.key === " ") confirm();
    else return;
    event.preventDefault();
    drawPointed();
    if (choice.cell) camera.reveal(areaOf([choice.cell], 1));
  }

  /** Redraws everything that depends on the picked domino. */
  function drawChoice() {
    const { state, domino, turn, step } = choice;
    const usable = state.moves.flatMap((move) => move.domino ?? []);
    hand.light(step === "build" ? usable : [], step === "build" ? (domino?.[0] ?? -1) : undefined);
    hand.turn(state.view.items, domino?.[0] ?? -1, turn);
    market.light(step === "draw" ? usable : []);
    if (domino) park.lightSpots(choice.targets(), turn);
    else park.lightCells(choice.targets(), cellsIn(state.view.asking));
    drawPointed();
  }

  /**
   * Redraws everything that depends on the cell pointed at.
   * @param {boolean} [passing] Whether a mouse is only over it.
   */
  function drawPointed(passing = false) {
    const { state, domino, cell, turn } = choice;
    const moves = choice.moves();
    clearTimeout(probing);
    if (domino && cell) park.tryOut(state.view, domino, cell, turn, moves.length > 0);
    else park.pointAt(state.view, cell && (byKeyboard || halfAt(state.view, cell) !== null) ? cell : null);
    const about = domino ? aboutDomino(state.view.items, domino, turn) : cell && aboutCell(state.view, cell, table);
    fill(caption, about || "Point at an attraction or a stall to see what it is worth, and why.");
    if (domino && cell && !moves.length) probing = setTimeout(explain, passing ? PROBE_DELAY_MS : 0);
    table.prompt(promptFor(choice, table, byTouch));
    drawActions(passing && moves.length < 2 ? [] : moves);
  }

  async function explain() {
    const [asked, attempt] = [choice, choice.attempt()];
    const reason = attempt === null ? "" : await table.probe(attempt);
    if (reason && choice === asked && choice.attempt() === attempt) fill(caption, html("strong", {}, reason));
  }

  /** @param {Move[]} moves The moves that get a button to confirm them. */
  function drawActions(moves) {
    const pass = choice.state.moves.find((move) => move.id === PASS);
    /** @type {[name: string, act: () => void, tone?: string][]} */
    const wanted = moves.map((move) => [move.label.replace(/ at -?\d+, -?\d+(?=( home)?$)/, ""), () => table.move(move.id), "primary"]);
    if (pass) wanted.unshift([pass.label, () => table.move(PASS)]);
    if (choice.domino) wanted.unshift(["Turn", rotate]);
    // Reuse the buttons, so that each keeps the focus and any press that is under way.
    wanted.forEach(([name, act, tone], place) => {
      const button = /** @type {HTMLElement} */ (actions.children[place] ?? actions.appendChild(html("button", { type: "button" })));
      if (button.textContent !== name) fill(button, name);
      Object.assign(button, { onclick: act, className: tone ?? "" });
    });
    while (actions.children.length > wanted.length) actions.lastElementChild?.remove();
  }

  /** @param {State<View>} state @param {Motion} motion */
  function showTrays({ view, seat }, motion) {
    const hands = view.hands ?? [];
    while (openHands.length > hands.length) openHands.pop()?.element.remove();
    while (openHands.length < hands.length) openHands.push(new Tray("open-hand", describe, describe));
    market.element.before(...openHands.map((tray) => tray.element));
    hand.element.hidden = seat === null || hands.length > 0;
    return Promise.all([
      hand.show("Your hand", view.items, view.hand, motion),
      market.show(`Market (deck: ${view.deck_size})`, view.items, view.market, motion),
      ...hands.map((dominoes, owner) => openHands[owner].show(table.name(owner), view.items, dominoes, motion)),
    ]);
  }

  /** Moves a keyboard user's focus to where the next move is made. */
  function leadFocus() {
    if (!byKeyboard || !choice.step || !(document.activeElement === document.body || holdsFocus(board))) return;
    if (choice.step === "draw") market.focus();
    else if (choice.step !== "build") viewport.focus({ preventScroll: true });
    else if (choice.state.moves[0].id === PASS) actions.querySelector("button")?.focus();
    else hand.focus();
  }

  return {
    async show(state, { events, motion }) {
      // If the same state comes again, as after a reconnect, the picked domino stays picked.
      const same = choice !== undefined && question(choice.state) === question(state);
      if (same) choice.state = state;
      else choice = new Choice(state);
      fill(seats, ...players(state, table));
      const shown = [park.show(state.view, motion), showTrays(state, motion), camera.setArea(parkArea(state.view), motion)];
      const [, , , x, y] = state.view.park[state.view.park.length - 1];
      if (events.some((event) => event.kind === "build")) camera.reveal(areaOf([[x, y]], 1));
      drawChoice();
      if (!same) leadFocus();
      await Promise.all(shown);
    },
  };
}
