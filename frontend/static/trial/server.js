// Asks the server about a draft.

import { ask, described } from "../editor/server.js";
import { part } from "../table/page.js";

/** @import { Problem } from "../editor/server.js" */
/**
 * @typedef {object} Fault
 * @property {Problem} problem
 * @property {{function: string, place: Problem}[]} calls Innermost first.
 * @property {[string, string][]} values
 * @property {{seat: number, label: string} | null} [move] The move that led to it.
 */
/** @typedef {[seat: number, move: number]} Step */
/**
 * A game that can be played again. With null for its moves, it is the one that random bots play.
 * @typedef {{players: number | null, seed: number, game: number, settings: Record<string, string>, moves: Step[] | null}} Game
 */

// Of this tab's requests that wait for the same processes, only the newest is answered.
const PAGE = String(Math.random());

/**
 * Returns the answer, or null if a newer request took its place. Throws an Error that a designer can read.
 * @param {"table" | "faces" | "games" | "checks"} route @param {FormData} draft @param {[string, string | number][]} fields
 */
export async function post(route, draft, ...fields) {
  const body = new FormData();
  for (const [name, value] of draft) body.append(name, value);
  for (const [name, value] of fields) body.append(name, String(value));
  body.set("page", PAGE);
  const answer = await ask(part("tryout").dataset[route] ?? "", body);
  if (answer.problems?.length) throw new Error(described(answer.problems[0]));
  return answer.superseded ? null : answer;
}

/** Names a line or a cell, as "line 12" or "cards, row 3, effect". @param {Problem} problem */
export function where({ sheet, row, column, line }) {
  return [sheet, row && `row ${row}`, column, line && `line ${line}`].filter(Boolean).join(", ");
}
