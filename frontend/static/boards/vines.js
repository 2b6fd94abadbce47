// Vines' board: a garden, and a tile to rotate on one of the plant's ends.

import { html, useStyles } from "../kit/dom.js";
import { attempt, dataOf, holdsFocus, isShortcut, refuse } from "../kit/input.js";
import { Aim } from "./vines/aim.js";
import { Garden } from "./vines/garden.js";
import { savePicture } from "./vines/picture.js";
import { Tray } from "./vines/tray.js";
import { promptFor } from "./vines/words.js";

/** @import { CreateBoard, State } from "../kit/types.js" */
/** @import { View } from "./vines/view.js" */

await useStyles(new URL("vines.css", import.meta.url));

// In pixels: a press that moves less than TAP is a tap, and each NOTCH of the wheel turns the tile one step.
const TAP = 6;
const NOTCH = 40;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -3, PageUp: 3 };

/** @param {State<View>} state */
const drawn = ({ view, moves, to_move }) => JSON.stringify([view, moves, to_move]);

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  /** @type {State<View>} */
  let shown;
  /** @type {Aim} */
  let aim;
  /** @type {{x: number, y: number, onKnob: boolean, moved: boolean} | null} */
  let press = null;
  let wheeled = 0;
  const garden = new Garden();
  const tray = new Tray(table);
  const plot = html("div", { class: "vines-plot" }, garden.element, tray.score, tray.note);
  const board = html("div", { class: "vines" }, plot, tray.element);
  root.append(board);

  function drawGhost() {
    const ghost = aim.ghost(garden.beads);
    garden.haunt(shown.view, ghost);
    tray.showAim(shown.view, aim, ghost);
  }

  /** @param {boolean} [gliding] */
  function drawChoice(gliding = true) {
    garden.mark(shown.view, aim, !shown.to_move.length);
    garden.frame(shown.view, aim.end, gliding);
    drawGhost();
    if (aim.active) table.prompt(promptFor(shown, table, aim));
  }

  /** Returns the end nearest to a click, since the ends' marks overlap when zoomed out. @param {MouseEvent} event */
  function nearestEnd(event) {
    const [x, y] = garden.camera.pointAt(event);
    const gaps = shown.view.ends.map((end) => Math.hypot(end.x - x, end.y - y));
    return shown.view.ends[gaps.indexOf(Math.min(...gaps))].number;
  }

  /** @param {string | number} number */
  function pickEnd(number) {
    aim.pickEnd(shown.view.ends.find((end) => end.number === Number(number)) ?? null);
    drawChoice();
    garden.knob.focus({ preventScroll: true });
  }

  const refuseTap = () => refuse(table, shown, promptFor(shown, table, aim));

  async function grow() {
    const ghost = aim.ghost(garden.beads);
    if (!ghost) return refuseTap();
    if (ghost.move === null) table.tell("It has no room on that end, at any turn.");
    else await attempt(table, ghost.move, ghost.legal);
  }

  /** @param {number} steps */
  function nudge(steps) {
    if (!aim.end) return refuseTap();
    if (aim.family(aim.end)?.cap) return table.tell("A cap cannot be turned.");
    aim.nudge(steps);
    drawGhost();
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    left: () => nudge(-1),
    right: () => nudge(1),
    plant: grow,
    release() {
      aim.pickEnd(null);
      drawChoice();
      /** @type {SVGElement | null} */ (board.querySelector(".vines-end[data-lit]"))?.focus({ preventScroll: true });
    },
    save: () => savePicture(garden.element, shown.view, garden.beads).catch(() => table.tell("The picture could not be saved. Are you offline?")),
  };

  board.onclick = (event) => {
    const [action, slot, end, reward] = ["action", "slot", "end", "reward"].map((name) => dataOf(event, name));
    // The second click of a double click on Grow is no new attempt.
    if (event.detail > 1 && !aim.active) return;
    if (action) actions[action]();
    else if (reward) attempt(table, Number(reward), shown.moves.length > 0);
    else if (end && aim.active) pickEnd(event.detail ? nearestEnd(event) : end);
    else if (slot && aim.active) {
      aim.pickTile(Number(slot));
      drawChoice();
    } else if (slot || end || (aim.active && !aim.end && garden.element.contains(/** @type {Node} */ (event.target)))) refuseTap();
  };

  board.onkeydown = (event) => {
    const [end, activates] = [dataOf(event, "end"), event.key === "Enter" || event.key === " "];
    if (!aim.active || isShortcut(event)) return;
    if (activates && end) pickEnd(end);
    else if (activates && event.target === garden.knob) event.repeat || grow();
    else if (aim.end && event.key in KEY_STEPS) nudge(KEY_STEPS[event.key]);
    else if (aim.end && event.key === "Escape") actions.release();
    else return;
    event.preventDefault();
  };

  garden.element.onpointerdown = (event) => {
    if (!aim.end || event.button || dataOf(event, "end")) return;
    press = { x: event.clientX, y: event.clientY, onKnob: dataOf(event, "piece") === "ghost", moved: false };
    garden.element.setPointerCapture(event.pointerId);
    event.preventDefault();
    garden.knob.focus({ preventScroll: true });
    follow(event);
  };
  /** @param {PointerEvent} event */
  function follow(event) {
    if (!press) return;
    press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP;
    if (press.onKnob && !press.moved) return;
    aim.pointAt(garden.camera.pointAt(event));
    drawGhost();
  }
  garden.element.onpointermove = follow;
  garden.element.onpointercancel = () => (press = null);
  garden.element.onpointerup = () => {
    if (press?.onKnob && !press.moved) grow();
    press = null;
  };
  garden.element.addEventListener(
    "wheel",
    (event) => {
      if (!aim.end || event.ctrlKey) return;
      event.preventDefault();
      wheeled += event.deltaMode ? event.deltaY * NOTCH : event.deltaY;
      if (Math.abs(wheeled) < NOTCH) return;
      nudge(Math.sign(wheeled));
      wheeled = 0;
    },
    { passive: false },
  );

  return {
    async show(state, { events, motion }) {
      // If the same state comes again, as after a reconnect, the ghost (the tile's preview) stays where it is.
      if (shown && drawn(shown) === drawn(state)) {
        drawChoice(false);
        return table.prompt(promptFor(state, table, aim));
      }
      const [{ view }, playing] = [state, state.moves.length > 0];
      const hadFocus = holdsFocus(board);
      shown = state;
      aim = new Aim(view, []);
      tray.show(view, playing, !state.to_move.length);
      const growing = garden.show(view, events, motion);
      drawChoice(motion.on);
      const dealt = events.some((event) => event.kind === "deal") ? tray.cards : [];
      const arriving = [...dealt, ...tray.offers.children].map((element, index) =>
        motion.play(element, { transform: ["translateY(40px)", "none"], opacity: [0, 1] }, 220, { delay: 60 * index }),
      );
      await Promise.all([growing, ...arriving]);

      aim = new Aim(view, state.moves);
      drawChoice(motion.on);
      table.prompt(promptFor(state, table, aim));
      const next = view.offers.length ? tray.offers.firstChild : tray.cards[aim.slot];
      if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
    },
  };
}
