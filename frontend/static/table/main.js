// The table's page: joins the socket to the game's board and to the parts around it.

import { loadBoard } from "./boards.js";
import { Connection } from "./connection.js";
import { showEnding } from "./ending.js";
import { watchFaces } from "./faces.js";
import { offerLink, showLobby } from "./lobby.js";
import { showLog } from "./log.js";
import { nameAt, part } from "./page.js";
import { Playback } from "./playback.js";
import { Prompt, tell } from "./prompt.js";

/** @import { State, Table, Update } from "../kit/types.js" */

// About how long a board takes over a move. Quicker bots get quicker animations.
const MOVE_SECONDS = 3;

/** @type {{socket: string, board: string, faces: string, pace: number}} */
const client = JSON.parse(part("client").textContent ?? "");
const root = part("board");
const prompt = new Prompt();
const playback = new Playback(show);

const connection = new Connection(client.socket, {
  state(state, log, continues) {
    playback.add(state, log, continues, continues || state.seq === 1 ? speedFor(state) : Infinity);
    setFailures(0);
  },
  offline: setFailures,
});

/** @type {Table} */
const table = {
  async move(move) {
    const state = prompt.state;
    if (!state || prompt.sending) return false;
    tell("");
    prompt.update({ sending: true });
    const refusal = await connection.move(state.seq, move);
    // After an accepted move only the next state ends the wait, so a double click is one move.
    if (refusal) {
      prompt.update({ sending: false });
      tell(refusal);
    }
    return !refusal;
  },
  probe: (move) => connection.probe(move),
  tell,
  prompt: (text) => prompt.update({ text }),
  face: watchFaces(client.faces),
  name: (seat) => (prompt.state ? nameAt(prompt.state, seat) : ""),
};
const board = loadBoard(client.board, root, table);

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
  // A table that has stopped has no view. What was on its board stays, greyed.
  root.hidden = state.view === null && !root.hasChildNodes();
  root.ariaBusy = "true";
  if (state.view !== null) await board.show(state, update);
  root.ariaBusy = "false";
  showLog(update);
  showEnding(state);
  Object.assign(document.body.dataset, { status: state.status, seq: state.seq });
  prompt.update({ busy: false });
}

offerLink();
const rules = /** @type {HTMLDialogElement} */ (part("rules"));
for (const button of document.querySelectorAll("[data-opens=rules]")) {
  button.addEventListener("click", () => rules.showModal());
}
rules.addEventListener("click", (event) => event.target === rules && rules.close());
