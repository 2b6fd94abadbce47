// What has happened, newest first.

import { html } from "../kit/dom.js";
import { part } from "./page.js";

/** @param {import("../kit/types.js").Update} update */
export function showLog({ events, log }) {
  const list = part("events");
  const afresh = events.length === log.length;
  // A screen reader should not read out a whole game on a reload.
  part("log").ariaLive = afresh ? "off" : "polite";
  if (afresh) list.replaceChildren();
  for (const { text } of events) if (text) list.prepend(html("li", {}, text));
}
