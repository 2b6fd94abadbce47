// The middle of the table: the turned-up card, the fight, and in the end the winner.

import { fill, html } from "../../kit/dom.js";
import { seatTag } from "../../kit/seats.js";
import { counted, number } from "../../kit/words.js";
import { Corner } from "./corner.js";
import { characterCard, outcome } from "./view.js";

/** @import { GameEvent, State, Table } from "../../kit/types.js" */
/** @import { Motion } from "../../kit/motion.js" */
/** @import { Character, Fight, View } from "./view.js" */

const FAN = 5;

export class Arena {
  element = html("div", { class: "duel-arena" });
  #table;
  #pile;
  #attack;
  #defense;
  #versus = html("div", { class: "duel-versus", "aria-hidden": "true" }, "VS");

  /** @param {Table} table @param {(seat: number) => Element} pile */
  constructor(table, pile) {
    this.#table = table;
    this.#pile = pile;
    this.#attack = new Corner(table, "attack");
    this.#defense = new Corner(table, "defense");
  }

  /** @param {number} seat @param {Character} card @param {boolean} own @param {Motion} motion */
  async turnUp(seat, card, own, motion) {
    if (!this.#versus.isConnected) fill(this.element, this.#attack.element, this.#versus, this.#defense.element);
    this.#defense.empty(own ? "Tap a lit stack. Its top card defends." : "Who will defend?");
    await this.#attack.turnUp(seat, card, this.#pile(seat), motion);
  }

  /** Animates a fight, up to the moment when the winner is known. @param {Fight} fight @param {Motion} motion */
  async fight(fight, motion) {
    const [attack, defense] = [this.#attack, this.#defense];
    await this.turnUp(fight.attacker, fight.attacking_card, false, motion);
    await defense.turnUp(fight.defender, fight.defending_card, this.#pile(fight.defender), motion);
    await motion.wait(fight.rolls.length ? 100 : 400);
    for (const roll of fight.rolls) {
      await (roll.for.startsWith("attack") ? attack : defense).roll(roll, motion);
      const higher = Math.max(...roll.faces);
      if (roll.for === "attack_bonus") {
        await attack.boost(`${number(fight.attacking_card.attack)} × ${higher}`, fight.attack ?? 0, motion);
      } else if (roll.for === "defense_bonus") {
        const sign = fight.defense_bonus === "multiply" ? "×" : "+";
        await defense.boost(`${number(fight.defending_card.defense)} ${sign} ${higher}`, fight.defense ?? 0, motion);
      }
    }

    const lunge = { transform: ["none", "translateX(-6%) rotate(-3deg)", "translateX(32%) rotate(7deg)", "none"] };
    if (attack.card) await motion.play(attack.card, lunge, 280, { easing: "ease-in" });
    if (fight.result === "escape") {
      defense.mark("even", "Escapes");
    } else if (fight.result === "nobody") {
      for (const corner of [attack, defense]) corner.mark("even", "Tie");
    } else {
      const [winner, loser] = fight.result === "attacker" ? [attack, defense] : [defense, attack];
      winner.mark("won", "Wins");
      loser.mark("lost", "Beaten");
    }
  }

  /**
   * Flies both cards to the winner's stack, or back to their owners if nobody won.
   * @param {Fight} fight @param {Motion} motion
   */
  async clear(fight, motion) {
    const winner = outcome(fight)?.winner;
    /** @param {Corner} corner @param {number} owner */
    const send = async (corner, owner) => {
      corner.mark(null, "");
      if (corner.card) await motion.flyAway(corner.card, this.#pile(winner ?? owner));
      corner.empty();
    };
    await Promise.all([send(this.#attack, fight.attacker), send(this.#defense, fight.defender)]);
  }

  /** @param {State<View>} state @param {GameEvent[]} log @param {Motion} motion */
  async finish({ result, view }, log, motion) {
    this.#attack.empty();
    const winner = result?.winners[0];
    const fights = /** @type {Fight[]} */ (log.filter((event) => event.kind === "fight").slice(-20));
    const fought = fights.flatMap((fight) => [fight.attacking_card, fight.defending_card]);
    const characters = [...new Map(fought.map((each) => [each.face, each])).values()].slice(-FAN);
    const cards = characters.map((character, index) => {
      const card = characterCard(this.#table, character);
      card.style.setProperty("--turn", String(index - (characters.length - 1) / 2));
      return card;
    });
    const words =
      winner === undefined
        ? [html("strong", {}, "No winner"), `${result ? "The limit is" : "Stopped after"} ${counted(view.turns, "turn")}.`]
        : [html("strong", {}, seatTag(this.#table, winner)), `holds all ${view.stacks[winner]} cards`];
    const fan = html("div", { class: "duel-fan" }, ...cards);
    fill(this.element, html("div", { class: "duel-finale", "data-piece": "winner" }, fan, html("p", {}, ...words)));
    await Promise.all(cards.map((card) => motion.play(card, [{ transform: "scale(0.5)", opacity: 0 }, {}], 500)));
  }
}
