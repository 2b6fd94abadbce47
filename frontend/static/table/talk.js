// Chat, and notes for the designer.

import { html } from "../kit/dom.js";
import { dialog, part, when } from "./page.js";
import { tell } from "./prompt.js";

/** @import { Ask } from "./page.js" */

/** @param {string} id */
const form = (id) => /** @type {HTMLFormElement} */ (part(id));
/** @param {string} id */
const typed = (id) => Object.fromEntries(new FormData(form(id)));

let lastLine = 0;

/**
 * Appends the chat lines not yet shown. After a reconnect, the server sends the recent lines again.
 * @param {{number: number, name: string, text: string}[]} lines @param {boolean} live
 */
export function showChat(lines, live) {
  const [list, fresh] = [part("said"), lines.filter(({ number }) => number > lastLine)];
  for (const { number, name, text } of fresh) {
    list.append(html("p", {}, html("strong", {}, html("bdi", {}, name)), " ", text));
    lastLine = number;
  }
  list.scrollTop = list.scrollHeight;
  // On a phone the chat is below the board.
  const outOfSight = list.getBoundingClientRect().bottom > innerHeight;
  if (live && outOfSight && lines.length === 1 && fresh.length) tell(`${fresh[0].name}: ${fresh[0].text}`);
}

/**
 * Sets up the chat and note forms. Typed text stays in its form until the server has accepted it.
 * @param {Ask} ask @param {() => number} seq The move on the board.
 */
export function offerTalk(ask, seq) {
  let sending = false;
  /** @param {string} id @param {object} fields */
  async function send(id, fields) {
    if (sending) return "Still sending the one before.";
    sending = true;
    const sent = typed(id);
    const refusal = await ask({ type: "", ...sent, ...fields });
    sending = false;
    if (!refusal && typed(id).text === sent.text) form(id).reset();
    return refusal;
  }

  when("say", "submit", async () => tell(await send("say", { type: "chat" })));
  when("to-chat", "click", () => {
    dialog("menu").close();
    form("say").querySelector("input")?.focus();
  });

  // A note belongs to the move that was on the board when its dialog was opened.
  let pinnedTo = 0;
  document.querySelector("[data-opens=note]")?.addEventListener("click", () => (pinnedTo = seq()));
  when("note-form", "submit", async () => {
    const refusal = await send("note-form", { type: "note", seq: pinnedTo });
    form("note-form").querySelector("[role=alert]")?.replaceChildren(refusal);
    if (refusal) return;
    dialog("note").close();
    tell("Noted. Thank you.");
  });
}
