// Formats numbers and lists, the same on every board.

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });
const LISTS = new Intl.ListFormat("en-GB");

/** @param {number} value */
export const number = (value) => NUMBERS.format(value);

/** Joins items as "Ann, Ben and Cy". @param {string[]} items */
export const listed = (items) => LISTS.format(items);

/** Formats a count as "1 card" or "3 cards". @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
