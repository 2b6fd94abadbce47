// The replay viewer: stored frames on the game's own board.

import { set } from "../kit/dom.js";
import { Motion } from "../kit/motion.js";
import { listed } from "../kit/words.js";
import { loadBoard } from "./boards.js";
import { resultText } from "./ending.js";
import { watchFaces } from "./faces.js";
import { forBoard, isUndo, showLog } from "./log.js";
import { field, offerDialogs, part, when } from "./page.js";
import { tell } from "./prompt.js";

/** @import { GameEvent, Result, Seat, State } from "../kit/types.js" */
/** @typedef {{seq: number, turns: number, to_move: number[], view: any, caption?: string}} Frame */

const PAUSE_MS = 700;
const NO_MOVES = "This is a replay, so nothing can be moved.";

/** @type {{board: string, faces: string, data: string}} */
const client = JSON.parse(part("client").textContent ?? "");
const query = new URLSearchParams(location.search);
const viewer = /** @type {HTMLSelectElement | null} */ (document.getElementById("viewer"));
const slider = field("slider");

/** @type {{viewer: number, seats: Seat[], earlier_names?: {seat: number, name: string | null, until: number}[], frames: Frame[], events: GameEvent[], result: Result | null}} */
let game;
/** @type {Frame | undefined} */
let shown;
/** @type {Motion | null} */
let motion = null;
let playing = false;

/** The seats, named after whoever had them at an entry of the log. @param {number} seq */
function seatsAt(seq) {
  return game.seats.map((last, number) => {
    const then = game.earlier_names?.find(({ seat, until }) => seat === number && seq <= until);
    return then ? { name: then.name, bot: null } : last;
  });
}

/** @param {number} seat */
const name = (seat) => seatsAt(shown?.seq ?? 0)[seat]?.name ?? `Seat ${seat + 1}`;
const board = loadBoard(client.board, part("board"), {
  move: async () => (tell(NO_MOVES), false),
  probe: async () => NO_MOVES,
  tell,
  prompt() {},
  face: watchFaces(client.faces),
  name,
});

/** @param {Frame} frame @param {boolean} stepped Whether it follows the frame on the board. */
async function show(frame, stepped) {
  const result = frame === game.frames.at(-1) ? game.result : null;
  /** @type {State} */
  const state = { ...frame, seats: seatsAt(frame.seq), seat: game.viewer < 0 ? null : game.viewer, moves: [], result, problem: null, status: result ? "finished" : "playing" };
  const log = game.events.filter(({ seq }) => seq <= frame.seq);
  const fresh = log.filter(({ seq }) => seq > (shown?.seq ?? 0));
  const animated = stepped && !fresh.some(isUndo);
  motion = new Motion(animated ? 1.5 : Infinity);
  const update = { events: animated ? fresh : log, log, motion };
  shown = frame;
  const moving = frame.to_move.length ? `: ${listed(frame.to_move.map(name))} to move.` : ".";
  part("prompt-text").textContent = frame.caption ?? (result ? resultText({ ...state, seat: null }, result) : `Turn ${frame.turns + 1}${moving}`);
  await board.show(state, forBoard(update));
  showLog(update);
  for (const note of document.querySelectorAll("[data-at]")) set(note, { "aria-current": note.getAttribute("data-at") === String(frame.seq) && "true" });
  if (document.getElementById("at")) {
    field("at").value = String(frame.seq);
    set(part("fork"), { disabled: !frame.to_move.length });
  }
  query.set("at", String(frame.seq));
  Object.assign(document.body.dataset, { seq: frame.seq });
}

/** Brings the board to the slider, however often that moves meanwhile. */
async function follow() {
  if (motion) return motion.skip();
  for (let wanted; (wanted = game.frames[slider.valueAsNumber]) !== shown; ) {
    await show(wanted, shown !== undefined && game.frames[slider.valueAsNumber - 1] === shown);
    if (playing && slider.value !== slider.max) {
      await /** @type {Motion | null} */ (motion)?.wait(PAUSE_MS);
      if (playing) slider.stepUp();
    }
  }
  motion = null;
  setPlaying(false);
  history.replaceState(null, "", `?${query}`);
}

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  part("play").textContent = on ? "Stop" : "Play";
}

/** @param {number} index */
function goTo(index) {
  if (!game?.frames.length) return;
  slider.valueAsNumber = index;
  follow();
}

async function load() {
  const address = new URL(client.data, location.href);
  if (viewer) for (const each of [query, address.searchParams]) each.set("seat", viewer.value);
  try {
    game = await (await fetch(address)).json();
  } catch {
    part("prompt-text").textContent = "The replay could not be loaded. Reload the page to try again.";
    return;
  }
  if (!game.frames.length) part("prompt-text").textContent = "There is no game to show here.";
  slider.max = String(Math.max(0, game.frames.length - 1));
  goTo(indexOf(Number(query.get("at"))));
}

/** @param {number} seq */
const indexOf = (seq) => Math.max(0, game.frames.findLastIndex((frame) => frame.seq <= seq));

/** @param {number} index */
function jump(index) {
  setPlaying(false);
  goTo(index);
}

when("slider", "input", () => jump(slider.valueAsNumber));
when("earlier", "click", () => jump(slider.valueAsNumber - 1));
when("later", "click", () => jump(slider.valueAsNumber + 1));
when("play", "click", () => {
  setPlaying(!playing);
  if (playing) goTo(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
});
when("viewer", "change", load);
for (const note of document.querySelectorAll("[data-at]")) {
  note.addEventListener("click", () => jump(indexOf(Number(note.getAttribute("data-at")))));
}
if (viewer && [...viewer.options].some(({ value }) => value === query.get("seat"))) viewer.value = query.get("seat") ?? "";
offerDialogs();
load();
