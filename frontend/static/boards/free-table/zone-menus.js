// What a player can do with a hand, a row, a board or a counter as a whole.

import { ALL_MINE, MAX_DEAL, MAX_PICKED, STEPS, move } from "./moves.js";
import { askWhoSees, howMany, weighty } from "./pages.js";
import { destination, otherDestinations, usual } from "./place-menus.js";
import { isOpenPile } from "./routes.js";
import { capital, pickName, short, zoneName } from "./words.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Desk, Pick } from "./desk.js" */
/** @import { Choice, Choices, Menu } from "./panel.js" */

/** @param {Desk} desk @param {Part} part @param {Card[]} cards @returns {Choice | false} */
export const selectSeveral = (desk, part, cards) => part.count > 1 && { label: "Select several", run: () => desk.select({ part, cards, mode: "several", down: desk.pick?.down }) };

/** @param {Desk} desk @param {Part} part */
export function returnAll(desk, part) {
  const question = `Shuffle all of ${short(zoneName(desk, part))} back into the decks?`;
  return part.count > 0 && weighty(desk, "Return to decks", question, "Return each to its deck", move("return_all", { what: part.zone }));
}

/** @param {Desk} desk @param {Part} row @returns {Choices} */
export function straighteners(desk, row) {
  /** @param {Part} part */
  const turned = ({ cards = [] }) => cards.some(({ turn }) => turn);
  const mine = desk.ofKind("row").filter((each) => each.owner === desk.seat && turned(each));
  return [
    turned(row) && { label: "All upright", run: () => desk.play(move("straighten", { what: row.zone })) },
    mine.length > 1 && { label: "All my rows upright", run: () => desk.play(move("straighten", { what: ALL_MINE })) },
  ];
}

/** @param {Desk} desk @param {Part} part @param {string} label */
const atRandom = (desk, part, label) => howMany(desk, label, "How many, at random?", Math.min(part.count, MAX_DEAL), (many) => desk.select({ part, cards: [], many }));

/** @param {Desk} desk @returns {Choices} */
export function handTools(desk) {
  const { hand, view } = desk;
  /** @param {boolean} how */
  const sorts = (how) => (view.sorts ?? []).map((name, what) => ({ label: capital(name), name: `Sort by ${name.toLowerCase()}${how ? ", in reverse" : ""}`, run: () => desk.play(move("sort", { what, how })) }));
  const sortPage = () => ({ title: "Sort my hand", sheet: true, main: [], groups: [{ name: "By", choices: sorts(false) }, { name: "In reverse, by", choices: sorts(true) }] });
  return [
    hand.count > 1 && { label: "Sort…", run: () => desk.open(sortPage) },
    { label: "Show my hand…", run: () => askWhoSees(desk, "my whole hand", (to) => move("show_hand", { to })) },
    atRandom(desk, hand, "At random"),
    { label: "Select all", run: () => desk.select({ part: hand, cards: (hand.cards ?? []).slice(0, MAX_PICKED), mode: "several", down: desk.pick?.down }) },
    returnAll(desk, hand),
  ];
}

/** @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function handMenu(desk, { part }) {
  const [title, owner] = [capital(zoneName(desk, part)), part.owner ?? 0];
  if (owner === desk.seat) {
    const [sort, show, ...rest] = handTools(desk);
    return { title, main: [sort, selectSeveral(desk, part, []), show], groups: [{ choices: rest }] };
  }
  const asked = desk.view.asks?.some(({ seat, of }) => seat === desk.seat && of === owner);
  const ask = { label: asked ? "Stop asking" : "Ask to see it", run: () => desk.play(move(asked ? "decline" : "ask", { what: owner })) };
  const one = { label: "A random card…", run: () => desk.amend({ many: 1 }) };
  const known = (part.cards ?? []).filter(({ face }) => face).map((card) => ({ label: "", card }));
  return { title, main: [one, ask], groups: [{ choices: [part.count > 1 && atRandom(desk, part, "Several at random")] }, { name: "You know of", look: "gallery", choices: known }] };
}

/** For cards that are picked by number and not one by one. @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function batchMenu(desk, pick) {
  const title = capital(pickName(desk, pick));
  const deck = usual(desk, ({ closed, piece }) => closed && piece !== pick.part.piece);
  const main = [destination(desk, pick, desk.hand), destination(desk, pick, usual(desk, isOpenPile)), !!pick.all && destination(desk, pick, deck)];
  return { title, prompt: `${title}: tap where to.`, main, groups: [{ name: "Move them", choices: otherDestinations(desk, pick, main) }] };
}

/** For a row, or a board and the spot of it that was tapped. @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function spreadMenu(desk, { part, spot }) {
  const title = capital(zoneName(desk, part));
  const whole = [selectSeveral(desk, part, []), returnAll(desk, part)];
  if (!spot) return { title, main: [...straighteners(desk, part).slice(0, 1), ...whole], groups: [{ choices: straighteners(desk, part).slice(1) }] };
  /** @param {boolean} how */
  const drops = (how) => (desk.view.tokens ?? []).map((name, which) => ({ label: how ? `+ My ${name}` : `+ ${name}`, run: () => desk.play(move("drop", { to: part.zone, which, how, ...spot })) }));
  const [plain, own] = [drops(false), drops(true)];
  const main = plain.length === 1 ? [...plain, ...own] : plain.slice(0, 3);
  const groups = [{ choices: plain.slice(3) }, { name: "In my colour", choices: own.filter((choice) => !main.includes(choice)) }, { name: "The whole board", choices: whole }];
  return { title, prompt: plain.length ? "Put a token here, or tap a piece to move it." : "Tap a piece first, and then where it goes.", main, groups };
}

/** @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function counterMenu(desk, { part }) {
  const main = STEPS.map((step, to) => ({ label: step > 0 ? `+${step}` : `−${-step}`, primary: Math.abs(step) === 1, repeats: true, run: () => desk.nudge(move("count", { what: part.counter, to })) }));
  const title = part.owner === null ? part.name : `${desk.table.name(part.owner)}: ${part.name}`;
  return { title, prompt: `${title}, ${part.value}`, main };
}
