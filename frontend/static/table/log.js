// Shows the table's event log, newest first.

import { html } from "../kit/dom.js";
import { part } from "./page.js";

/** @import { GameEvent, Update } from "../kit/types.js" */

/** @param {GameEvent} event */
export const isUndo = (event) => event.kind === "table:undo";
/** @param {GameEvent} event */
const ofTable = (event) => event.kind.startsWith("table:");

/** The game's own events that no undo has taken back. @param {GameEvent[]} log */
export function standing(log) {
  /** @type {GameEvent[]} */
  let kept = [];
  for (const event of log) {
    if (isUndo(event)) kept = kept.filter(({ seq }) => seq < event.undoes);
    else if (!ofTable(event)) kept.push(event);
  }
  return kept;
}

/**
 * Filters an update for the board, dropping the table's own events and those that were undone.
 * @param {Update} update @returns {Update}
 */
export function forBoard({ events, log, motion }) {
  const [kept, fresh] = [standing(log), new Set(events)];
  return { events: kept.filter((event) => fresh.has(event)), log: kept, motion };
}

/** @param {Update} update */
export function showLog({ events, log }) {
  const list = part("events");
  const afresh = events.length === log.length;
  // A screen reader should not read out a whole game on a reload.
  part("log").setAttribute("aria-live", afresh ? "off" : "polite");
  if (afresh) list.replaceChildren();
  const kept = new Set(standing(log));
  for (const event of events) {
    const style = ofTable(event) ? "of-table" : !kept.has(event) && "undone";
    if (event.text) list.prepend(html("li", { class: style }, event.text));
  }
}
