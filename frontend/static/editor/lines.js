// The lines of a layout, and the moves of one part among them.

/** @typedef {string[][]} Lines The names of parts, line by line. */
/** @typedef {{line: number, place: number | null}} Target With no place, a new line before that one. */

const SEPARATORS = /[,;，、]/g;

/** A part's name as a layout holds it. @param {string} name */
export const listed = (name) => name.replace(SEPARATORS, " ").replace(/\s+/g, " ").trim();

/** The form in which names are compared. @param {string} name */
export const folded = (name) => listed(name).normalize("NFKC").toLowerCase();

/** @param {string} text @returns {Lines} */
export const read = (text) => text.split(/\n|\\n/).map((line) => line.split(SEPARATORS).map(listed).filter(Boolean)).filter((line) => line.length);

/** @param {Lines} lines */
export const written = (lines) => lines.map((line) => line.join(", ")).join("\n");

/** @param {Lines} lines @param {string} name */
export function find(lines, name) {
  const line = lines.findIndex((names) => names.some((each) => folded(each) === folded(name)));
  return { line, place: lines[line]?.findIndex((each) => folded(each) === folded(name)) ?? -1 };
}

/** @param {Lines} lines @param {string} name @param {Target} target As the lines are before the move. @returns {Lines} */
export function moved(lines, name, { line, place }) {
  const result = lines.map((names) => names.map((each) => (folded(each) === folded(name) ? "" : each)));
  if (place === null) result.splice(line, 0, [name]);
  else result[line].splice(place, 0, name);
  return result.map((names) => names.filter(Boolean)).filter((names) => names.length);
}

/**
 * Where one step takes a part, or null at an edge. Up or down, it first gets a line of its own, and then joins the next.
 * @param {Lines} lines @param {string} name @param {string} direction
 * @returns {Target | null}
 */
export function step(lines, name, direction) {
  const { line, place } = find(lines, name);
  const { length } = lines[line];
  if (direction === "left") return place > 0 ? { line, place: place - 1 } : null;
  if (direction === "right") return place < length - 1 ? { line, place: place + 2 } : null;
  const up = direction === "up";
  if (length > 1) return { line: up ? line : line + 1, place: null };
  const next = line + (up ? -1 : 1);
  return lines[next] ? { line: next, place: lines[next].length } : null;
}
