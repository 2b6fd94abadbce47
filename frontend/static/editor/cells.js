// Rows of cells as delimited text: the form's CSV, and the tabs that a spreadsheet copies.

/** @typedef {string[][]} Lines */

const FORMULA = /^'*[=+\-@]/;

/**
 * A cell that only starts with a quotation mark is taken as typed.
 * @param {string} text
 * @param {"," | "\t"} delimiter
 * @param {(cell: string, line: number) => boolean} [isQuoted] Judges a cell that has the form of a quoted one, given the line that it starts on.
 * @returns {Lines}
 */
function parse(text, delimiter, isQuoted = () => true) {
  const [quoted, bare] = [new RegExp(`"[^"]*(?:""[^"]*)*"(?=[${delimiter}\\n])`, "y"), new RegExp(`[^${delimiter}\\n]*`, "y")];
  const whole = text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
  /** @type {Lines} */
  const lines = [[]];
  for (let at = 0, line = 0; at < whole.length; ) {
    quoted.lastIndex = bare.lastIndex = at;
    const marked = quoted.exec(whole)?.[0];
    const unquote = marked !== undefined && isQuoted(marked, line);
    const cell = unquote ? marked : (bare.exec(whole)?.[0] ?? "");
    lines[lines.length - 1].push(unquote ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    at += cell.length + 1;
    line += cell.split("\n").length - 1;
    if (whole[at - 1] !== "\n") continue;
    lines.push([]);
    line++;
  }
  return lines.slice(0, -1);
}

/**
 * Splits what a spreadsheet has copied. It quotes a cell of several lines, so other quotation marks are the designer's.
 * rules/sheets/tabbed.py does the same for a file.
 * @param {string} text
 */
export function fromClipboard(text) {
  const raw = text.split(/\r\n?|\n/).map((line) => line.split("\t"));
  const width = raw.find((line) => line.length > 1 && line.every((cell) => cell.split('"').length % 2))?.length;
  return parse(text, "\t", (cell, line) => {
    // An opening mark may pair with one in another cell. Then the lines are whole rows.
    const whole = [line, line + cell.split("\n").length - 1].map((each) => raw[each].length === width);
    if (cell.includes("\t")) return Boolean(width) && !whole.some(Boolean);
    return cell.includes("\n") ? !whole.every(Boolean) : cell.slice(1, -1).includes('"');
  });
}

/** Quotes every cell, so that the server need not guess which marks are the designer's. @param {Lines} lines */
export const toTsv = (lines) => lines.map((line) => `${line.map((cell) => `"${cell.replaceAll('"', '""').replaceAll("\t", " ")}"`).join("\t")}\n`).join("");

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
