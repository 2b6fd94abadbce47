// What can be done with whole templates, which are fronts or backs.

import { quotedWord } from "./conditions.js";

/** @import { Design } from "./design.js" */
/** @import { Side, Template } from "./types.js" */

const LONGEST_NAME = 74;

/** @param {[string, unknown][]} pairs @param {string} wanted */
export function freeName(pairs, wanted) {
  const stem = wanted.slice(0, LONGEST_NAME);
  let name = stem;
  for (let count = 2; pairs.some(([taken]) => taken === name); count++) name = `${stem} ${count}`;
  return name;
}

/** @param {Design} design */
const placeOf = (design) => design.templates.findIndex(([name]) => name === design.name);

/** Opens the first of those that it adds. @param {Design} design @param {Side} side @param {[string, Template][]} added @param {number} at */
function insert(design, side, added, at) {
  const { most_templates: most } = design.words;
  if ((design.data?.[side].length ?? 0) + added.length > most) return design.say(`There can be at most ${most} ${side}.`);
  design.edit((data) => {
    added.forEach(([name, template], order) => data[side].splice(at + order, 0, [freeName(data[side], name), structuredClone(template)]));
    [design.side, design.name, design.selected] = [side, data[side][at][0], []];
  });
}

/** A new front is empty, and a new back suits the fronts. @param {Design} design @param {Side} side */
export function addTemplate(design, side) {
  const look = design.data?.fronts.map(([, each]) => each.look).find((each) => each && each !== "plain") ?? "classic";
  insert(design, side, [side === "fronts" ? ["Card", {}] : ["Back", { look }]], design.data?.[side].length ?? 0);
}

/** @param {Design} design */
export const copyTemplate = (design) => insert(design, design.side, [[design.name, design.template ?? {}]], placeOf(design) + 1);

/** Copies the template for each value of a column. The copies come before it, so they get their cards. @param {Design} design @param {string} key */
export function splitTemplate(design, key) {
  const template = design.template ?? {};
  // "and" binds more tightly than "or", so each of the template's own alternatives gets the test.
  const alternatives = template.when ? (template.when.match(/(?:"[^"]*"|“[^”]*”|(?!\sor\s).)+/gi) ?? []).map((each) => each.replace(/^or\s/i, "")) : [""];
  const cells = new Map(design.deck.values).get(key) ?? [];
  const distinct = cells.filter((cell, at) => cells.findIndex((each) => each.toLowerCase() === cell.toLowerCase()) === at);
  const when = (/** @type {string} */ cell) => alternatives.map((own) => [own.trim(), `${quotedWord(key)} = ${quotedWord(cell)}`].filter(Boolean).join(" and ")).join(" or ");
  const { name } = design;
  insert(design, design.side, distinct.map((cell) => [cell, { ...template, when: when(cell) }]), placeOf(design));
  design.say(`Each value now has its own. ${name} stays, for any card that takes none of them.`);
}

/** @param {Design} design @param {string} name */
export function renameTemplate(design, name) {
  if (!name) return;
  if (design.templates.some(([taken]) => taken === name)) return design.say(`Another is called ${name} already.`);
  const at = placeOf(design);
  design.edit((data) => (design.name = data[design.side][at][0] = name));
}

/** A card takes the first that fits it. @param {Design} design @param {number} by */
export function moveTemplate(design, by) {
  const at = placeOf(design);
  if (design.templates[at + by]) design.edit((data) => data[design.side].splice(at + by, 0, ...data[design.side].splice(at, 1)));
}

/** @param {Design} design */
export function deleteTemplate(design) {
  const [at, { name }] = [placeOf(design), design];
  design.edit((data) => {
    data[design.side].splice(at, 1);
    design.name = "";
  });
  design.say(`${name} is deleted. Undo brings it back.`);
}
