// The types of the view that Shape Duel's rules send, with helpers to read it.

import { card } from "../../kit/cards.js";
import { number } from "../../kit/words.js";

/** @import { GameEvent, Table } from "../../kit/types.js" */

/** @typedef {{face: string, name: string, attack: number, defense: number, bonus: string[]}} Character */
/** @typedef {{turns: number, stacks: number[], turned_up: Character | null, cards?: Character[][]}} View */
/**
 * @typedef {object} Roll
 * @property {"activation" | "escape" | "attack" | "attack_bonus" | "defense" | "defense_bonus"} for
 * @property {number[]} faces
 * @property {boolean} success
 */
/**
 * @typedef {object} FightDetails
 * @property {number} attacker
 * @property {number} defender
 * @property {Character} attacking_card
 * @property {Character} defending_card
 * @property {Roll[]} rolls
 * @property {"add" | "multiply"} defense_bonus
 * @property {number | null} attack Null after an escape.
 * @property {number | null} defense
 * @property {"attacker" | "defender" | "escape" | "nobody"} result
 */
/** @typedef {GameEvent & FightDetails} Fight */

/** @param {Table} table @param {Character} character */
export function characterCard(table, { face, name, attack, defense, bonus }) {
  const lines = [`Attack ${number(attack)}`, `Defense ${number(defense)}`];
  return card(table, face, name, bonus.length ? [...lines, `Bonus: ${bonus.join(", ")}`] : lines);
}

/** The seats that won and lost a card, if any did. @param {Fight} fight */
export function outcome({ result, attacker, defender }) {
  if (result === "attacker") return { winner: attacker, loser: defender };
  return result === "defender" ? { winner: defender, loser: attacker } : null;
}

/** @param {Fight} fight @param {number[]} after */
export function sizesBefore(fight, after) {
  const { winner, loser } = outcome(fight) ?? {};
  return after.map((size, seat) => size - Number(seat === winner) + Number(seat === loser));
}
