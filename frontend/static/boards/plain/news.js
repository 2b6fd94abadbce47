// Finds in the log what a player on a phone must read without scrolling down to it.

/** @import { GameEvent } from "../../kit/types.js" */

// Counters and piles show these themselves.
const EVIDENT = ["values", "shuffle", "sealed"];
// About two lines of a phone.
const ROOM = 120;

/** The newest lines that fit, oldest first. Choices, rolls and what the rules say come before moved cards. @param {GameEvent[]} log */
export function latest(log) {
  const recent = log.slice(-40).filter(({ kind, text, pass }) => text && !pass && !EVIDENT.includes(kind));
  const spoken = recent.filter(({ kind }) => ["choice", "say", "roll", "show"].includes(kind));
  let news = "";
  for (const { text } of (spoken.length ? spoken : recent).reverse()) {
    if (news && news.length + text.length > ROOM) break;
    news = `${text} ${news}`;
  }
  return news.trim();
}

/** What a reaction answers: the last thing chosen or said, but for the others' passes. @param {GameEvent[]} log */
export const cause = (log) => log.findLast(({ kind, pass }) => ["choice", "say"].includes(kind) && !pass)?.text ?? "";
