// The designer's own headings of a sheet's columns, and their roles, which the form holds in the text `columns`.

import { cardText, setCardText } from "./card-texts.js";
import { ask, formData } from "./server.js";

/** @typedef {{key: string, heading: string, role: string}} Heading */

/** All sheets share one request. @type {{text: string, answer: Promise<{sheets: Record<string, Heading[]>}>} | undefined} */
let asked;

/** Resolves to nothing if the text has changed meanwhile. @param {HTMLFormElement} form @param {string} sheet */
export async function headingsOf(form, sheet) {
  const text = cardText("columns");
  if (!text) return [];
  if (asked?.text !== text) asked = { text, answer: ask(form.dataset.headings ?? "", formData({ text })) };
  const { sheets } = await asked.answer;
  return text === cardText("columns") ? (new Map(Object.entries(sheets)).get(sheet) ?? []) : undefined;
}

/**
 * Sets the text as an upload to one sheet has changed it. Returns a function that undoes that.
 * @param {string} sheet @param {string} text
 */
export function takeColumns(sheet, text) {
  const before = cardText("columns");
  setCardText("columns", text);
  /** @param {string} whole @param {boolean} own */
  const parts = (whole, own) => whole.split(/\n(?=\[)/).filter((part) => ["columns", "tabs"].some((kind) => part.startsWith(`[${kind}.${sheet}]`)) === own);
  // Another sheet may have had an upload since, which stays.
  return () => setCardText("columns", cardText("columns") === text ? before : [...parts(cardText("columns"), false), ...parts(before, true)].join("\n"));
}
