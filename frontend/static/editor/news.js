// Shows a notice under a sheet.

import { fill, html } from "../kit/dom.js";

/**
 * @param {HTMLElement} place
 * @param {"" | "error"} kind
 * @param {string} title
 * @param {(string | Node)[]} lines
 * @param {...HTMLButtonElement} buttons
 */
export function tell(place, kind, title, lines = [], ...buttons) {
  const list = lines.length > 0 && html("ul", { tabindex: 0 }, ...lines.map((line) => html("li", {}, line)));
  const actions = buttons.length > 0 && html("p", { class: "actions" }, ...buttons);
  fill(place, html("div", { class: `notice ${kind}` }, html("strong", {}, title), list, actions));
}

/** @param {string} label @param {() => unknown} act @param {string} [kind] */
export function button(label, act, kind) {
  const made = html("button", { type: "button", class: kind }, label);
  made.onclick = act;
  return made;
}
