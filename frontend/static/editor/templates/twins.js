// A look places one column with several boxes, of which each card shows one. An edit of one is meant for them all.

import { clamped } from "./geometry.js";

/** @import { Box } from "./types.js" */

/** The least that each may be, in percent. @type {Record<string, number>} */
const LENGTHS = { x: -100, y: -100, width: 0.01, height: 0.01 };

/** Lists the tests that must all hold. A condition with "or" has none. @param {string} when @returns {string[]} */
function testsOf(when) {
  if (/\sor\s/i.test(when.replace(/"[^"]*"/g, ""))) return [];
  return when.split(/\sand\s(?=(?:[^"]*"[^"]*")*[^"]*$)/i).map((test) => test.trim()).filter(Boolean);
}

/** @param {string[]} tests @param {string[]} others */
const denies = (tests, others) => tests.some((test) => others.includes(`no ${test}`) || others.includes(`not ${test}`));

/** Whether both show the same thing, and never on the same card. @param {Box} one @param {Box} other With their defaults. */
export function areTwins(one, other) {
  const alike = one.kind === "shape" ? ["kind", "shape", "fill"] : ["kind", "shows"];
  const [ours, theirs] = [testsOf(one.when), testsOf(other.when)];
  return alike.every((name) => one[name] === other[name]) && (denies(ours, theirs) || denies(theirs, ours));
}

/** Gives a twin the tests that a box has gained, in place of those that it has lost. @param {string} own @param {string} old @param {string} now */
function retested(own, old, now) {
  const [kept, before, after] = [own, old, now].map(testsOf);
  if (!denies(kept, after) && !denies(after, kept)) return own;
  return [...kept.filter((test) => after.includes(test) || !before.includes(test)), ...after.filter((test) => !before.includes(test))].join(" and ");
}

/**
 * Returns a twin's new values. It moves and grows as much as the box does, and takes what the two had in common.
 * @param {Box} twin @param {Box} box @param {Box} values The box's new ones. @returns {Box}
 */
export function followed(twin, box, values) {
  return Object.fromEntries(Object.entries(values).flatMap(([name, value]) => {
    if (name in LENGTHS) return [[name, clamped(Math.round((twin[name] + value - box[name]) * 100) / 100, LENGTHS[name], 200)]];
    if (name === "when") return [[name, retested(twin.when, box.when, value)]];
    return twin[name] === box[name] ? [[name, value]] : [];
  }));
}
