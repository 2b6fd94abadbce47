// Shape Duel's board: the stacks around the table, and the fight in the middle.

import { fill, html, useStyles } from "../kit/dom.js";
import { attempt } from "../kit/input.js";
import { seatTag } from "../kit/seats.js";
import { Arena } from "./shape-duel/arena.js";
import { Recap } from "./shape-duel/recap.js";
import { Stacks } from "./shape-duel/stacks.js";
import { sizesBefore } from "./shape-duel/view.js";
import { challenge, promptFor, verdict } from "./shape-duel/words.js";

/** @import { CreateBoard, GameEvent, State } from "../kit/types.js" */
/** @import { Motion } from "../kit/motion.js" */
/** @import { Fight, View } from "./shape-duel/view.js" */

await useStyles(new URL("shape-duel.css", import.meta.url));

/** @param {GameEvent[]} events */
const lastFight = (events) => /** @type {Fight | undefined} */ (events.findLast((event) => event.kind === "fight"));

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  /** @type {State<View>} */
  let shown;
  /** Set while a fight is played out. @type {Motion | null} */
  let playing = null;
  const stacks = new Stacks(table, attack);
  const arena = new Arena(table, (seat) => stacks.pile(seat));
  const recap = new Recap(table);
  // The list of all the stacks' cards starts closed on a phone, where it would cover the fight.
  const everything = html("details", { class: "duel-everything", open: innerWidth >= 900 });
  const board = html("div", { class: "duel" }, stacks.element, arena.element, recap.element, everything);
  root.append(board);
  // The second click of a double click must not skip the fight that the first one began.
  board.onclick = (event) => event.detail > 1 || playing?.skip();

  /** @param {number} seat */
  function attack(seat) {
    if (!playing) attempt(table, seat, shown.moves.some((move) => move.id === seat));
  }

  /** @param {State<View>} state @param {Fight} fight @param {Motion} motion */
  async function play(state, fight, motion) {
    const { attacker, defender } = fight;
    table.prompt(challenge(fight, table, state.seat));
    stacks.show(sizesBefore(fight, state.view.stacks), { attacker, defender });
    await arena.fight(fight, motion);
    table.prompt(verdict(fight, table, state.seat));
    await motion.wait(1000);
    await arena.clear(fight, motion);
  }

  return {
    async show(state, { events, log, motion }) {
      shown = state;
      const { stacks: sizes, turned_up: card } = state.view;
      const attacker = state.to_move.at(0);
      stacks.seat(state);
      const hidden = (state.view.cards ?? []).map((cards, seat) =>
        html("p", {}, seatTag(table, seat), cards.map((each) => each.name).join(", ") || "No cards"),
      );
      fill(everything, html("summary", {}, "The stacks, from the top"), ...hidden).hidden = !hidden.length;
      // If several fights arrive at once, only the last is animated. The log shows the others.
      const fight = lastFight(events);
      if (fight && motion.on) {
        playing = motion;
        await play(state, fight, motion);
        playing = null;
      }
      recap.show(lastFight(log), state.view.turns, state.seat);
      const targets = state.moves.map((move) => move.id);
      stacks.show(sizes, { attacker, targets, winners: state.result?.winners });
      // A game that the host has ended still has a card turned up, but nobody to play it.
      if (!card || attacker === undefined) return arena.finish(state, log, motion);

      await arena.turnUp(attacker, card, targets.length > 0, motion);
      table.prompt(promptFor(state, table));
    },
  };
}
