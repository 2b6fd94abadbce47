// The notices above the board: a request to undo, open hands, and the timer.

import { fill, html, set } from "../kit/dom.js";
import { listed } from "../kit/words.js";
import { nameAt, part } from "./page.js";
import { tell } from "./prompt.js";

/** @import { GameEvent } from "../kit/types.js" */
/** @import { Ask, TableState } from "./page.js" */

let ticking = 0;

/** @param {number} seconds */
function clock(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {TableState} state */
function showTimer({ seconds_left, paused, to_move, seats }) {
  const [timer, end] = [part("timer"), Date.now() + 1000 * (seconds_left ?? 0)];
  timer.hidden = seconds_left === null || paused || to_move.every((seat) => seats[seat].bot);
  const tick = () => (timer.textContent = clock(Math.max(0, Math.ceil((end - Date.now()) / 1000))));
  clearInterval(ticking);
  if (!timer.hidden) ticking = setInterval(tick, 250);
  tick();
}

/** @param {TableState} state @param {Ask} ask */
function showUndo(state, ask) {
  const { undo, held } = state;
  part("undo").hidden = !undo;
  if (!undo) return;
  /** @param {string} label @param {boolean} agree */
  function button(label, agree) {
    const made = html("button", { class: agree && "primary" }, label);
    made.onclick = () => ask({ type: "undo_answer", undoes: undo?.undoes, agree }).then(tell);
    return made;
  }
  const [own, asked] = [held.includes(undo.seat), undo.waiting.some((seat) => held.includes(seat))];
  const who = own ? "You ask to take back your" : `${nameAt(state, undo.seat)} asks to take back their`;
  fill(
    part("undo"),
    html("span", {}, `${who} last move, and all after it.`),
    undo.reveals && html("strong", {}, "Something hidden has been shown since."),
    !asked && html("span", {}, `Waiting for ${listed(undo.waiting.map((seat) => nameAt(state, seat)))}.`),
    asked && button("Agree", true),
    (asked || own) && button(own ? "Withdraw" : "Decline", false),
  );
}

/**
 * Shows why an undo was refused, since the log is out of sight on a phone.
 * @param {GameEvent[]} log @param {number} asked The `seq` of a state in which the request was open.
 */
export function tellWhyNoUndo(log, asked) {
  const why = log.find(({ seq, kind }) => seq > asked && kind === "table:no_undo");
  if (why) tell(why.text);
}

/** Turns the page's Django messages into a brief one, or they would push the controls off a phone's screen. */
function clearMessages() {
  const messages = [...document.querySelectorAll("main > .notice[role=status]")];
  if (messages.length) tell(messages.map((each) => each.textContent).join(" "));
  for (const each of messages) each.remove();
}

/** @param {TableState} state @param {Ask} ask */
export function showNotices(state, ask) {
  if (state.status === "playing" && state.held.length) clearMessages();
  showTimer(state);
  showUndo(state, ask);
  part("open-hands").hidden = !state.open_hands || !["waiting", "playing"].includes(state.status);
  for (const id of ["voice", "voice-too"]) set(part(id), { href: state.voice_url, hidden: !state.voice_url });
  for (const each of document.querySelectorAll("[data-while]")) {
    set(each, { hidden: !each.getAttribute("data-while")?.split(" ").includes(state.status) });
  }
}
