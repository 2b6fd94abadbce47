// Shows a fault or a jam of the rules: where it is, what led to it, and the values of that moment.

import { button } from "../editor/news.js";
import { withCode } from "../editor/workshop/code.js";
import { workshop } from "../editor/workshop/page.js";
import { fill, html, set } from "../kit/dom.js";
import { part } from "../table/page.js";
import { where } from "./server.js";

/** @import { Problem } from "../editor/server.js" */
/** @import { Fault } from "./server.js" */

/** A link to a line or a cell. @param {Problem} place */
export const placeLink = (place) => where(place) !== "" && button(where(place), () => workshop.goTo(place), "link");

/**
 * @param {Fault | null} fault @param {number} made The moves before it, or -1 if the game could not be dealt.
 * @param {boolean} jammed Whether the game was only cut off there.
 */
export function showFault(fault, made, jammed) {
  part("fault").hidden = part("moment").hidden = !fault;
  part("prompt").hidden = !!fault;
  if (!fault) return;
  const { problem, calls, values, move } = fault;
  let when = made < 0 ? "It comes before the first move." : `It comes when the points are counted, after move ${made}.`;
  if (move) when = `It comes with move ${made + 1}, Seat ${move.seat + 1}'s “${move.label}”. The table is as it was just before.`;
  if (jammed) when = `It was cut off at the turn limit, after move ${made}.`;
  set(part("fault"), { class: jammed ? "notice warning" : "notice error" });
  const toValues = button("See the values of that moment", () => part("moment").focus(), "link");
  fill(part("fault"), html("p", {}, html("strong", {}, jammed ? "A jam at " : "A fault at ", placeLink(problem), ": "), ...withCode(problem.message)), html("p", { class: "help" }, `${when} `, toValues));
  fill(part("calls"), ...calls.map((call) => html("li", {}, html("code", {}, call.function), " at ", placeLink(call.place))));
  fill(part("values"), ...values.map(([name, value]) => html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, value))));
}
