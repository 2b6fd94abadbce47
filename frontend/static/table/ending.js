// The end of a game: shows the result, and asks for feedback.

import { fill, html } from "../kit/dom.js";
import { seatTag } from "../kit/seats.js";
import { counted, listed, number } from "../kit/words.js";
import { nameAt, part } from "./page.js";

/** @import { Result, State } from "../kit/types.js" */

/** @param {State} state @param {Result} result */
export function resultText(state, { winners, cut_off, scores, turns, draw, teams }) {
  const after = `after ${counted(turns, "turn")}`;
  if (draw) return `A draw, ${after}.`;
  if (scores?.length === 1) return `Final score: ${number(scores[0])}, ${cut_off ? "cut off " : ""}${after}.`;
  if (cut_off) return `Cut off ${after}. Nobody wins.`;
  if (teams?.length === 1) {
    return `${state.seat === null ? "The players" : "You"} ${winners.length ? "win" : "lose"} together ${after}.`;
  }
  if (!winners.length) return `Nobody wins, ${after}.`;
  const names = listed(winners.map((seat) => nameAt(state, seat)));
  if (winners.length > 1 && teams?.some((team) => team.join() === winners.join())) {
    const ours = state.seat !== null && winners.includes(state.seat);
    return ours ? `Your team wins ${after}: ${names}!` : `${names} win as a team ${after}.`;
  }
  if (winners.length > 1) return `${names} share the win ${after}.`;
  return winners[0] === state.seat ? `You win ${after}!` : `${names} wins ${after}.`;
}

/** Keeps the feedback form's answers during a visit to the replay, and sends them with a rematch. */
export function keepAnswers() {
  const [form, name] = [document.forms.namedItem("feedback"), `answers ${location.pathname}`];
  if (!form) return sessionStorage.removeItem(name);
  const answers = () => [...new FormData(form)].filter(([field]) => field !== "csrfmiddlewaretoken");
  document.forms.namedItem("rematch")?.addEventListener("formdata", ({ formData }) => {
    for (const [field, value] of answers()) formData.set(field, value);
  });
  form.addEventListener("input", () => sessionStorage.setItem(name, JSON.stringify(answers())));
  for (const [field, value] of JSON.parse(sessionStorage.getItem(name) ?? "[]")) {
    Object.assign(form.elements.namedItem(field) ?? {}, { value });
  }
}

/** @param {import("./page.js").TableState} state @param {boolean} rates Whether this person has had a seat in the game. */
export function showEnding(state, rates) {
  const over = state.status !== "waiting" && state.status !== "playing";
  const appears = over && part("ending").hidden;
  part("ending").hidden = !over;
  part("feedback").hidden = (state.seat === null && !rates) || state.seq === 0;
  const asks = !part("feedback").hidden && document.forms.namedItem("feedback");
  Object.assign(part("to-feedback"), { hidden: !over, textContent: asks ? "Give feedback" : "What next?" });
  part("result").textContent = state.result ? resultText(state, state.result) : "The game has stopped.";
  const [rematch, newest] = ["rematch", "rematch-newest"].map((id) => document.getElementById(id));
  if (rematch && state.rematch) Object.assign(rematch, { textContent: "Join the rematch", className: "primary" });
  if (state.rematch) newest?.remove();
  const table = { name: (/** @type {number} */ seat) => nameAt(state, seat) };
  const ranked = [...(state.result?.scores ?? []).entries()].sort((a, b) => b[1] - a[1]);
  const rows = ranked.map(([seat, score]) =>
    html("li", {}, seatTag(table, seat), html("strong", {}, number(score))),
  );
  fill(part("scores"), ...rows).hidden = rows.length < 2;
  // Scroll now, since the section was still hidden when the browser looked for the URL's fragment.
  if (appears && location.hash === "#ending") part("ending").scrollIntoView({ block: "nearest" });
}
