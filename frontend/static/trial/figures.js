// The quick games' figures as a table, with a column for each number of players.

import { html } from "../kit/dom.js";
import { counted } from "../kit/words.js";

/** @typedef {{name: string, label: string, value: string, interval: string}} Figure */
/** @typedef {{players: number, games: number, figures: Figure[]}} Column */

/** Teams differ between numbers of players, so one name may have several labels. @param {Figure} figure */
const keyOf = ({ name, label }) => `${name} ${label}`;

/** Lists each figure once. One that the first columns lack, such as a further seat, follows the one before it. @param {Column[]} columns */
function rowsOf(columns) {
  /** @type {Figure[]} */
  const rows = [];
  for (const { figures } of columns) {
    let last = -1;
    for (const figure of figures) {
      const at = rows.findIndex((row) => keyOf(row) === keyOf(figure));
      if (at < 0) rows.splice(++last, 0, figure);
      else last = at;
    }
  }
  return rows;
}

/** @param {Column[]} played */
export function figuresTable(played) {
  const columns = played.toSorted((a, b) => a.players - b.players);
  const heads = columns.map(({ players, games }) => html("th", { scope: "col" }, counted(players, "player"), html("small", {}, counted(games, "game"))));
  const lines = rowsOf(columns).map((row) => {
    const cells = columns.map(({ figures }) => figures.find((each) => keyOf(each) === keyOf(row)));
    return html("tr", {}, html("th", { scope: "row" }, row.label), ...cells.map((cell) => html("td", {}, cell?.value, cell && html("small", {}, cell.interval))));
  });
  return html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...heads)), html("tbody", {}, ...lines));
}
