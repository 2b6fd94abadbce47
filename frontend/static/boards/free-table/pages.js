// Pages that several menus open: a second thought, a number, or who is to see something.

import { EVERYONE } from "./moves.js";

/** @import { Desk } from "./desk.js" */
/** @import { Choice, Choices, Group } from "./panel.js" */

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);

/** @param {string} text @returns {Group} */
export const note = (text) => ({ choices: [{ label: text }] });

/**
 * A choice that asks again before it makes its move.
 * @param {Desk} desk @param {string} label @param {string} question @param {string} answer @param {number} move
 * @returns {Choice}
 */
export function weighty(desk, label, question, answer, move) {
  const main = [{ label: answer, primary: true, run: () => desk.play(move) }];
  return { label: `${label}…`, run: () => desk.open(() => ({ title: question, prompt: question, main })) };
}

/**
 * A choice that asks for a number.
 * @param {Desk} desk @param {string} label @param {string} title @param {number} most @param {(many: number) => unknown} run
 * @param {() => Choices} [options]
 * @returns {Choice}
 */
export function howMany(desk, label, title, most, run, options = () => []) {
  const choices = range(1, most).map((many) => ({ label: String(many), run: () => run(many) }));
  return { label: `${label}…`, run: () => desk.open(() => ({ title, sheet: true, main: [], groups: [{ choices: options() }, { look: "numbers", choices }] })) };
}

/** Asks who is to see something. @param {Desk} desk @param {string} what @param {(seats: number) => number} moveFor */
export function askWhoSees(desk, what, moveFor) {
  const one = desk.rivals.map((seat) => ({ label: `Show to ${desk.table.name(seat)}`, key: seat, run: () => desk.play(moveFor(2 ** seat)) }));
  const all = { label: "Show to everyone", run: () => desk.play(moveFor(EVERYONE)) };
  const [title, warning] = [`Show ${what}`, note("Nothing moves. What they see cannot be taken back.")];
  let seats = 0;
  const severalPage = () => {
    const choices = desk.rivals.map((seat) => ({ ...option(desk, desk.table.name(seat), !!(seats & (1 << seat)), () => (seats ^= 1 << seat)), key: seat }));
    return { title, sheet: true, main: [{ label: "Show to these", primary: true, disabled: !seats, run: () => desk.play(moveFor(seats)) }], groups: [{ choices }, warning] };
  };
  const several = one.length > 1 && { label: "Show to several…", run: () => desk.open(severalPage) };
  desk.open(() => ({ title, sheet: true, main: [...one, several, all], groups: [warning] }));
}

/**
 * A number between a minus and a plus.
 * @param {string} name @param {number} value @param {number} most @param {(by: number) => unknown} change
 * @returns {Group}
 */
export function stepper(name, value, most, change) {
  const fewer = { label: "−", name: `${name} −1`, repeats: true, disabled: value <= 0, run: () => change(-1) };
  const more = { label: "+", name: `${name} +1`, repeats: true, disabled: value >= most, run: () => change(1) };
  return { name, look: "stepper", choices: [fewer, { label: String(value) }, more] };
}

/** A choice that is on or off. @param {Desk} desk @param {string} label @param {boolean} pressed @param {() => unknown} flip @returns {Choice} */
export function option(desk, label, pressed, flip) {
  return { label, pressed, run: () => (flip(), desk.redraw()) };
}
