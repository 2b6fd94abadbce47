// Rows of cells as delimited text: the form's CSV, and the tabs that a spreadsheet copies.

/** @typedef {string[][]} Lines */

const FORMULA = /^'*[=+\-@]/;

/**
 * A cell that only starts with a quotation mark is taken as typed, as spreadsheets copy it.
 * @param {string} text
 * @param {"," | "\t"} delimiter
 * @returns {Lines}
 */
export function parse(text, delimiter) {
  const end = `(${delimiter}|\\n)`;
  const cell = new RegExp(`"([^"]*(?:""[^"]*)*)"${end}|([^${delimiter}\\n]*)${end}`, "gy");
  /** @type {Lines} */
  const lines = [[]];
  for (const match of text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n").matchAll(cell)) {
    lines[lines.length - 1].push(match[1]?.replaceAll('""', '"') ?? match[3]);
    if ((match[2] ?? match[4]) === "\n") lines.push([]);
  }
  return lines.slice(0, -1);
}

/** A sheet reads a typed \n as a line break. @param {string} cell */
export const oneLine = (cell) => cell.replaceAll("\n", "\\n");

/** @param {string} text */
export const fromCsv = (text) =>
  parse(text, ",").map((line) => line.map((cell) => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell)));

/** @param {Lines} lines */
export function toCsv(lines) {
  /** @param {string} cell */
  const written = (cell) => {
    const text = FORMULA.test(cell) ? `'${cell}` : cell;
    return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return lines.map((line) => `${line.map(written).join(",")}\n`).join("");
}
