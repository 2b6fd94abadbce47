// Who is at the table: in the waiting room, and beside the board.

import { fill, html } from "../kit/dom.js";
import { seatMark, seatTag } from "../kit/seats.js";
import { nameAt, part } from "./page.js";

/** @import { TableState } from "./page.js" */
/** @typedef {{seats: number[], watching: number}} Presence */

/** @param {TableState} state @param {Presence | null} presence @param {Record<string, string>} levels @param {number} seat */
function badge(state, presence, levels, seat) {
  const { name, bot } = state.seats[seat];
  if (state.held.includes(seat)) return html("span", { class: "badge" }, "you");
  if (bot) return html("span", { class: "away" }, levels[bot]?.toLowerCase() ?? bot);
  if (!name || !presence) return null;
  return presence.seats.includes(seat) ? html("span", { class: "badge" }, "here") : html("span", { class: "away" }, "away");
}

/**
 * @param {TableState} state
 * @param {Presence | null} presence
 * @param {Record<string, string>} levels The label of each bot that has one.
 * @param {((seat: number) => HTMLElement) | null} control Builds the host's menu for a seat; null for others.
 */
export function showPeople(state, presence, levels, control) {
  const watching = !!presence?.watching && html("li", { class: "away" }, `${presence.watching} watching`);
  const table = { name: (/** @type {number} */ seat) => nameAt(state, seat) };
  const tags = state.seats.map((_, seat) => html("li", {}, seatTag(table, seat), badge(state, presence, levels, seat)));
  fill(part("people"), ...tags, watching);
  // Drawing the list anew would close a menu that the host has open in it.
  if (state.status !== "waiting" || part("seats").querySelector("select:focus")) return;
  const rows = state.seats.map(({ name }, seat) =>
    html("li", { class: !name && "free" }, seatMark(seat), html("bdi", {}, name ?? "Free seat"), badge(state, presence, levels, seat), control?.(seat)),
  );
  fill(part("seats"), ...rows);
}

/** @param {TableState} state */
export function showLobby(state) {
  const waiting = state.status === "waiting";
  part("lobby").hidden = !waiting;
  const free = state.seats.some((seat) => !seat.name);
  part("join").hidden = state.seat !== null || !free || !(waiting || state.status === "playing");
  const start = document.getElementById("start");
  if (start) start.textContent = (free && start.dataset.early) || "Start the game";
  if (!waiting && part("lobby").contains(part("chat"))) {
    // Move the chat, the invitation and the join form out of the waiting room, which is now hidden.
    part("side").append(part("chat"));
    part("invite-more").append(html("details", {}, html("summary", {}, "Invite someone"), part("invitation")));
    part("game").before(part("join"));
  }
}
