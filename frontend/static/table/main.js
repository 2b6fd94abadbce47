// The table page's entry point: connects the socket to the game's board and to the panels around it.

import { loadBoard } from "./boards.js";
import { offerChime } from "./chime.js";
import { Connection } from "./connection.js";
import { keepAnswers, showEnding } from "./ending.js";
import { watchFaces } from "./faces.js";
import { Host } from "./host.js";
import { showLobby, showPeople } from "./lobby.js";
import { forBoard, showLog } from "./log.js";
import { showNotices, tellWhyNoUndo } from "./notices.js";
import { dialog, nameAt, offerDialogs, part, when } from "./page.js";
import { Playback } from "./playback.js";
import { offerPointing, showPoint } from "./pointing.js";
import { Prompt, tell } from "./prompt.js";
import { offerTalk, showChat } from "./talk.js";

/** @import { Table, Update } from "../kit/types.js" */
/** @import { Ask, TableState as State } from "./page.js" */

// About how long a board takes to animate a move. Quicker bots get quicker animations.
const MOVE_SECONDS = 3;

/** @type {{socket: string, board: string, faces: string, feedback: string, host: string | null, levels: Record<string, string>, badges: Record<string, string>, pace: number, rates: boolean}} */
const client = JSON.parse(part("client").textContent ?? "");
const root = part("board");
const prompt = new Prompt();
const playback = new Playback(show);
const host = client.host ? new Host(client.host, client.levels) : null;
/** The newest state, which the board may not have reached. @type {State | null} */
let latest = null;
/** @type {import("./lobby.js").Presence | null} */
let presence = null;

const connection = new Connection(client.socket, {
  state(state, log, continues) {
    playback.add(state, log, continues, continues || state.seq === 1 ? speedFor(state) : Infinity);
    if (latest?.undo && !state.undo) tellWhyNoUndo(log, latest.seq);
    latest = state;
    showNotices(state, ask);
    showCompany();
    host?.show(state, log);
    setFailures(0);
  },
  other(message) {
    // Old chat arrives before the first presence message, so only later lines count as live.
    if (message.type === "chat") showChat(message.lines, presence !== null);
    if (message.type === "point") showPoint(message);
    if (message.type === "unseated") location.assign(client.feedback);
    if (message.type === "presence") {
      presence = message;
      showCompany();
    }
  },
  offline: setFailures,
});
/** @type {Ask} */
const ask = (command) => connection.ask(command);

/** @type {Table} */
const table = {
  async move(move) {
    const state = prompt.state;
    if (!state || prompt.sending) return false;
    tell("");
    prompt.update({ sending: true });
    const refusal = await ask({ type: "move", seq: state.seq, seat: state.seat, move });
    // After an accepted move only the next state ends the wait, so a double click is one move.
    if (refusal) {
      prompt.update({ sending: false });
      tell(refusal);
    }
    return !refusal;
  },
  probe: (move) => ask({ type: "probe", move }),
  tell,
  prompt: (text, calm = false) => prompt.update({ text, calm }),
  face: watchFaces(client.faces),
  name: (seat) => (prompt.state ? nameAt(prompt.state, seat) : ""),
};
const board = loadBoard(client.board, root, table);

function showCompany() {
  const state = latest;
  if (state) showPeople(state, presence, client.badges, host && ((seat) => host.seatControl(state, seat)));
}

/** @param {number} failures */
function setFailures(failures) {
  document.body.dataset.link = failures ? "offline" : "live";
  prompt.update({ failures });
}

/** @param {State} state */
function speedFor(state) {
  const botIsNext = state.to_move.some((seat) => state.seats[seat].bot);
  return botIsNext && client.pace ? Math.min(Math.max(MOVE_SECONDS / client.pace, 1), 2) : 1;
}

/** @param {State} state @param {Update} update */
async function show(state, update) {
  const sending = prompt.sending && state.seq === prompt.state?.seq;
  prompt.update({ state, text: "", busy: true, sending });
  showLobby(state);
  part("watching").hidden = state.seat !== null || state.status !== "playing";
  part("game").hidden = state.status === "waiting";
  // A table that has stopped has no view, so its last board stays, greyed out.
  root.hidden = state.view === null && !root.hasChildNodes();
  root.setAttribute("aria-busy", "true");
  if (state.view !== null) await board.show(state, forBoard(update));
  root.setAttribute("aria-busy", "false");
  showLog(update);
  showEnding(state, client.rates);
  Object.assign(document.body.dataset, { status: state.status, seq: state.seq });
  prompt.update({ busy: false });
}

offerDialogs();
offerChime();
offerPointing(ask);
offerTalk(ask, () => prompt.state?.seq ?? 0);
when("ask-undo", "click", async () => {
  dialog("menu").close();
  tell(await ask({ type: "undo", seq: latest?.seq }));
});
// Last, since a browser that blocks storage throws here.
keepAnswers();
