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
const NOT_LOADED = "The replay could not be loaded. Reload the page to try again.";
const RULES_CHANGED = "This move cannot be shown, since the game's rules have changed.";

/** @type {{board: string, faces: string, data: string}} */
const client = JSON.parse(part("client").textContent ?? "");
const query = new URLSearchParams(location.search);
const viewer = /** @type {HTMLSelectElement | null} */ (document.getElementById("viewer"));
const slider = field("slider");

/** @type {{viewer: number, seats: Seat[], earlier_names?: {seat: number, name: string | null, until: number}[], frames: Frame[], events: GameEvent[], last: number, result: Result | null}} */
let game; // The part of the replay that was fetched last. A long game's frames would not all fit in memory.
/** @type {Frame | undefined} */
let shown;
/** `fetchedFor` is the viewer that the part was fetched for; `current`, whether the board shows that viewer. */
let fetchedFor = "";
let current = false;
let following = false;
let longestPart = 1;
/** @type {Motion | null} */
let motion = null;
let playing = false;

/** Returns the seats, with the names of those who held them at this entry of the log. @param {number} seq */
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
  const result = frame.seq === game.last ? game.result : null;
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

/** @param {number} from */
async function fetchPart(from) {
  const [address, seat] = [new URL(client.data, location.href), viewer?.value ?? ""];
  if (viewer) for (const each of [query, address.searchParams]) each.set("seat", seat);
  address.searchParams.set("from", String(from));
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  [game, fetchedFor] = [await answer.json(), seat];
  longestPart = Math.max(longestPart, game.frames.length);
  slider.max = String(Math.max(0, game.last - 1));
}

/**
 * Returns the frame of a log entry, or else the next that can still be shown. Fetches it if need be.
 * @param {number} seq
 */
async function frameAt(seq) {
  const held = () => fetchedFor === (viewer?.value ?? "") && game?.frames.find((frame) => frame.seq === seq);
  // Someone who steps back is likely to do so again, so fetch the frames before this one.
  if (!held() && current && seq === game.frames[0]?.seq - 1) await fetchPart(Math.max(1, seq + 1 - Math.ceil(longestPart * 0.8)));
  // Fetch the start first: most games come in one part, so a link to a late move then has the start too.
  if (!game) await fetchPart(1);
  if (!held()) await fetchPart(seq);
  return game.frames.find((frame) => frame.seq >= seq) ?? game.frames.at(-1);
}

/** Updates the board until it shows the slider's position, however often the slider moves meanwhile. */
async function follow() {
  if (following) return motion?.skip();
  following = true;
  while (!current || slider.valueAsNumber + 1 !== shown?.seq) {
    const [wanted, seat] = [slider.valueAsNumber + 1, viewer?.value];
    const frame = await frameAt(wanted).catch(() => null);
    if (!frame) {
      part("prompt-text").textContent = frame === null ? NOT_LOADED : wanted > 1 ? RULES_CHANGED : "There is no game to show here.";
      current = false;
      break;
    }
    if (seat !== viewer?.value) continue;
    if (slider.valueAsNumber + 1 === wanted) slider.valueAsNumber = frame.seq - 1;
    const stepped = current && frame.seq - 1 === shown?.seq;
    current = true;
    await show(frame, stepped);
    if (playing && slider.value !== slider.max) {
      await motion?.wait(PAUSE_MS);
      if (playing) slider.stepUp();
    }
  }
  [following, motion] = [false, null];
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
  // Until the first part has come, the game's length is not known.
  if (!game) slider.max = String(Math.max(0, index));
  slider.valueAsNumber = index;
  follow();
}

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
when("viewer", "change", () => {
  current = false;
  follow();
});
for (const note of document.querySelectorAll("[data-at]")) {
  note.addEventListener("click", () => jump(Number(note.getAttribute("data-at")) - 1));
}
if (viewer && [...viewer.options].some(({ value }) => value === query.get("seat"))) viewer.value = query.get("seat") ?? "";
offerDialogs();
goTo((Number.parseInt(query.get("at") ?? "") || 1) - 1);
