// The host's controls.

import { fill, html } from "../kit/dom.js";
import { standing } from "./log.js";
import { dialog, field, nameAt, part, when } from "./page.js";
import { tell } from "./prompt.js";

/** @import { GameEvent } from "../kit/types.js" */
/** @import { TableState } from "./page.js" */

const MOVES_OFFERED = 200;
const SIGNED_OUT = "You are no longer signed in as the host. Sign in again, and reload this page.";

export class Host {
  #address;
  #levels;
  #paused = false;

  /** @param {string} address @param {Record<string, string>} levels The label of each bot. */
  constructor(address, levels) {
    this.#address = address;
    this.#levels = levels;
    when("pause", "click", () => this.#act({ action: this.#paused ? "resume" : "pause" }, true));
    when("end", "click", () => this.#act({ action: "end" }, true));
    when("rewind", "submit", () => this.#act({ action: "rewind", undoes: Number(field("rewind-to").value) }, true));
    when("set-voice", "submit", () => this.#act({ action: "voice", url: field("voice-url").value.trim() }, true));
    when("set-timer", "change", () => this.#act({ action: "timer", seconds: Number(field("set-timer").value) }));
    when("set-open-hands", "change", () => this.#act({ action: "open_hands", on: field("set-open-hands").checked }));
  }

  /** @param {object} action @param {boolean} closes */
  async #act(action, closes = false) {
    const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]")).value;
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    let refusal = "";
    try {
      const answer = await fetch(this.#address, { method: "POST", headers, body: JSON.stringify(action) });
      if ([401, 403, 404].includes(answer.status)) refusal = SIGNED_OUT;
      else if (!answer.ok) refusal = (await answer.json()).detail;
    } catch {
      refusal = "That did not reach the server. Try again.";
    }
    part("menu-error").textContent = refusal;
    if (refusal && dialog("menu").open) part("menu-error").scrollIntoView();
    else if (refusal) tell(refusal);
    else if (closes) dialog("menu").close();
  }

  /**
   * Builds the menu with which the host gives a seat to a bot or a person.
   * @param {TableState} state @param {number} seat
   */
  seatControl(state, seat) {
    const { name, bot } = state.seats[seat];
    if (!name && !Object.keys(this.#levels).length) return html("span");
    const select = html(
      "select",
      { "aria-label": `Give seat ${seat + 1} to` },
      html("option", { value: "" }, name ? "Change…" : "Add a bot…"),
      name && html("option", { value: "human" }, bot ? "A person" : "Remove, for a newcomer"),
      ...Object.entries(this.#levels).map(([value, label]) => html("option", { value }, `${label} bot`)),
    );
    select.onchange = () => {
      select.blur();
      if (select.value) this.#act({ action: "seat", seat, to: select.value });
    };
    return select;
  }

  /** @param {TableState} state @param {GameEvent[]} log */
  show(state, log) {
    this.#paused = state.paused || state.status === "broken";
    part("pause").textContent = this.#paused ? "Resume" : "Pause";
    field("set-open-hands").checked = state.open_hands;
    if (dialog("menu").querySelector("select:focus")) return;
    const seats = state.seats.map((_, seat) => html("label", {}, html("bdi", {}, nameAt(state, seat)), this.seatControl(state, seat)));
    fill(part("host-seats"), ...(state.status === "waiting" ? [] : seats));
    // The moves to rewind to, newest first, each labelled with the text of its first event.
    const moves = new Map(standing(log).filter(({ seq, text }) => seq > 1 && text).reverse().map(({ seq, text }) => [seq, text]));
    const chosen = field("rewind-to").value;
    const options = [...moves].slice(0, MOVES_OFFERED).map(([seq, text]) =>
      html("option", { value: seq, selected: dialog("menu").open && String(seq) === chosen }, text.slice(0, 80)),
    );
    fill(part("rewind-to"), ...options);
  }
}
