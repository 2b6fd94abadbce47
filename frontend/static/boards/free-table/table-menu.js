// What a player can do while nothing is picked: end the turn, answer a request, deal anew, or declare the result.

import { KEEP_BOARDS, KEEP_ROWS, MAX_DEAL, move } from "./moves.js";
import { note, option, stepper, weighty } from "./pages.js";
import { short } from "./words.js";

/** @import { Desk, Page } from "./desk.js" */
/** @import { Choice, Menu } from "./panel.js" */

const TO_READ = matchMedia("(pointer: coarse)").matches ? "Hold a card to read it." : "Point at a card to read it.";

/** @param {Desk} desk @returns {Choice} */
function endTurn(desk) {
  const { turn, turns } = desk.view;
  // With each turn it is another button, even for one who holds both seats.
  if (turn === desk.seat) return { label: "End my turn", key: turns, primary: true, run: () => desk.play(move("end_my_turn", { what: turns })) };
  const name = short(desk.table.name(turn));
  const main = [{ label: `End ${name}'s turn`, run: () => desk.play(move("end_turn", { what: turns })) }];
  const page = () => (desk.view.turns === turns ? { title: `End ${name}'s turn for them?`, main } : null);
  return { label: "End their turn…", run: () => desk.open(page) };
}

/** @param {Desk} desk @returns {Page} */
function roundPage(desk) {
  const { rounds = 0, hand_size: handSize = 0 } = desk.view;
  let [many, how] = [handSize, 0];
  /** @param {string} kind @param {string} label @param {number} bit */
  const keep = (kind, label, bit) => desk.ofKind(kind).length > 0 && option(desk, label, !!(how & bit), () => (how ^= bit));
  return () => {
    if ((desk.view.rounds ?? 0) !== rounds) return null;
    const groups = [
      note("Every card goes back to its deck, from all hands too, and the decks are shuffled. Counters stay."),
      stepper("Cards for each player", many, MAX_DEAL, (by) => ((many += by), desk.redraw())),
      { choices: [keep("row", "Leave the rows", KEEP_ROWS), keep("board", "Leave the boards", KEEP_BOARDS)] },
    ];
    return { title: "A new round", sheet: true, groups, main: [{ label: "Deal a new round", primary: true, run: () => desk.play(move("new_round", { what: rounds, how, many })) }] };
  };
}

/** @param {Desk} desk @returns {Page} */
function resultPage(desk) {
  let winners = 0;
  return () => {
    const seats = desk.state.seats.map((_, seat) => ({ ...option(desk, desk.table.name(seat), !!(winners & (1 << seat)), () => (winners ^= 1 << seat)), key: seat }));
    const declare = { label: winners ? "End the game" : "End the game with no winner", primary: winners > 0, run: () => desk.play(move("declare", { what: winners })) };
    return { title: "Who won?", sheet: true, main: [declare], groups: [{ choices: seats }, note("This ends the game for everyone, and cannot be taken back.")] };
  };
}

/** @param {Desk} desk @returns {Menu} */
export function tableMenu(desk) {
  const { table, seat, view } = desk;
  const asker = view.asks?.find(({ of }) => of === seat)?.seat;
  if (asker !== undefined) {
    const name = short(table.name(asker));
    const show = weighty(desk, "Show it", `Show ${name} your whole hand?`, `Show to ${name}`, move("show_hand", { to: 2 ** asker }));
    return { title: "The table", prompt: `${name} asks to see your hand.`, main: [endTurn(desk), show, { label: "Decline", run: () => desk.play(move("decline", { what: asker })) }] };
  }
  const dice = desk.ofKind("die").length;
  const main = [
    endTurn(desk),
    dice > 1 && { label: "Roll all", run: () => desk.play(move("roll", { what: dice })) },
    { label: "New round…", run: () => desk.open(roundPage(desk)) },
    { label: "Result…", run: () => desk.open(resultPage(desk)) },
  ];
  return { title: "The table", prompt: view.turn === seat ? `Your turn. Tap or drag a piece. ${TO_READ}` : `${table.name(view.turn)}'s turn. You can act too. ${TO_READ}`, main };
}
