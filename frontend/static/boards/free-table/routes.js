// Where a pick can go, the moves that take it there, and whether the player must first say so again.

import { Plan, keyOf } from "../../kit/surface-geometry.js";
import { isSmall } from "../../kit/surface-pieces.js";
import { MAX_CARRIED, SHUFFLED_IN, move } from "./moves.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Aim, Desk, Pick, Spot } from "./desk.js" */

/** Whether it is a token of the endless supply, and not of a deck. @param {Card} card */
export const isLoose = ({ shape, face, back }) => shape === "token" && !face && !back;

/** @param {Card} card */
export const hasSides = (card) => card.shape !== "pawn" && !isLoose(card);

/** @param {Part} part */
export const isSpread = ({ kind }) => kind === "row" || kind === "board";

/** @param {Part} part */
export const isOpenPile = ({ kind, closed }) => kind === "pile" && !closed;

/** @param {Part} part */
export const isSearched = ({ searcher }) => typeof searcher === "number";

/** Whether some player cannot see what is picked. @param {Pick} pick */
export const isSecret = ({ part, cards }) => part.kind === "hand" || !!part.closed || cards.some(({ down }) => down);

/** Whether a zone would show the player a picked card that they do not know. @param {Desk} desk @param {Pick} pick @param {Part} to */
export const wouldSee = ({ seat }, { cards }, to) => to.owner === seat && to.kind !== "pile" && cards.some(({ name }) => !name);

/** Whether something is picked that the player can move. @param {Desk} desk @param {Pick} pick */
export function isCarried(desk, { part, cards, many, all }) {
  if (isSearched(part)) return false;
  return cards.length ? cards.every((card) => desk.mayMove(part, card)) : !!(part.closed || many || all);
}

/** Why a pick cannot go to a zone, or "" if it can. @param {Pick} pick @param {Part} to */
export function obstacle({ part, cards, many = 1, bottom, all, down }, to) {
  if (to.piece === part.piece && to.kind !== "board") return "It is already there.";
  if (isSearched(to)) return `${to.name} is being searched.`;
  if (down && isOpenPile(to)) return `${to.name} lies face up. Switch off “Face down” to put it there.`;
  if (to.kind !== "board" && cards.some(isLoose)) return "A token stays on a board until it is removed.";
  if (!isSpread(to) && cards.some(({ shape }) => shape === "pawn")) return "A pawn goes on a board or in a row.";
  const fits = cards.length > 0 || (part.closed && many === 1 && !bottom && !all);
  return to.kind === "board" && !fits ? "Take them into your hand first, to lay them on a board." : "";
}

/**
 * Whether a tap on a zone says where the pick goes. After a mere tap on a pile, one on another pile
 * only picks that one instead.
 * @param {Pick} pick @param {Part} to
 */
export const tapLeadsTo = ({ part, many, all }, to) => part.kind !== "pile" || to.kind !== "pile" || !!(many || all);

/** The moves that take a pick to a place. @param {Pick} pick @param {Aim} aim @param {boolean | number} how True for face down or beneath a closed pile, or SHUFFLED_IN. */
export function movesTo({ part, cards, many = 1, bottom, all }, { part: to, spot, turn, gap }, how) {
  const where = { to: to.zone, how, ...spot, turn };
  if (all) return [move("gather", { what: part.zone, ...where })];
  if (part.closed) {
    // A player who knows the top card means that one. Otherwise any will do, so two can draw at once.
    const known = !bottom && part.known?.some((/** @type {Card} */ { depth }) => depth === 0);
    return [move(spot ? "lay" : "pull", { what: part.zone, ...where, stamp: known && part.stamp, many, which: bottom })];
  }
  if (!cards.length) return [move("steal", { what: part.zone, ...where, many })];
  if (cards.length === 1 && how !== SHUFFLED_IN) {
    const what = cards[0].handle;
    if (spot) return [move("place", { what, ...where })];
    if (gap !== undefined) return [move("put", { what, ...where, which: gap })];
    return [move("move", { what, ...where, how: how || (to.kind === "row" && cards[0].down) })];
  }
  const places = cards.map((card) => (part.cards ?? []).findIndex(({ handle }) => handle === card.handle));
  const inOrder = to.kind !== "pile" || places.every((place, n) => !n || place > places[n - 1]);
  if (!spot && inOrder && how !== SHUFFLED_IN && Math.max(...places) < MAX_CARRIED) {
    return [move("carry", { what: part.zone, ...where, stamp: part.stamp, which: places.reduce((bits, place) => bits + 2 ** place, 0) })];
  }
  const picks = cards.flatMap((card, n) => (n % 2 ? [] : move("pick", { what: card.handle, which: cards[n + 1]?.handle, how: n === 0 })));
  return [...picks, move("carry_picked", { ...where, many: cards.length })];
}

/**
 * Whether a tap or a drop is enough. It is not where there is more to choose, or where a slip would show
 * a card to somebody who does not usually get to see it.
 * @param {Desk} desk @param {Pick} pick @param {Aim} aim @param {boolean} dragged
 */
export function isPlain(desk, pick, { part: to, card: there }, dragged) {
  const { part, cards } = pick;
  if (!cards.length) return dragged && !!part.closed && to.piece === desk.hand.piece;
  if (to.closed || (desk.isRivals(to) && (to.kind === "hand" || (isSecret(pick) && to.piece !== part.piece)))) return false;
  if (to.kind === "board") {
    // A tap on a piece of the same kind may be meant to pick that one instead.
    if (!dragged && there && isSmall(there) === isSmall(cards[0])) return false;
    return to.piece === part.piece || (!isSecret(pick) && cards.every(isSmall));
  }
  if (to.piece === part.piece) return to.kind === "hand" || !there;
  if (wouldSee(desk, pick, to)) return false;
  return to.kind === "hand" || to.kind === "row" || !cards.some(({ down }) => down);
}

/**
 * The first turn, from this one on in a direction, at which a piece lies wholly on the board.
 * @param {Part} board @param {Card | undefined} card @param {Spot} spot @param {number} turn
 */
export function fitting(board, card, spot, turn, direction = 1) {
  const plan = new Plan(board);
  const turns = Array.from({ length: plan.turns }, (_, step) => (turn + direction * step + plan.turns) % plan.turns);
  return turns.find((each) => plan.covered(spot, each, card?.shape).every((cell) => plan.holds(cell))) ?? turns[0];
}

/** The free spot that is nearest to a board's middle. @param {Part} board @returns {Spot} */
export function freeSpot(board) {
  const plan = new Plan(board);
  const middle = { x: Math.floor((plan.width ?? 0) / 2), y: Math.floor((plan.height ?? 0) / 2) };
  const occupied = (board.cards ?? []).flatMap(({ x, y, turn = 0, shape }) => plan.covered({ x, y }, turn, shape));
  const taken = new Set(occupied.map(keyOf));
  /** @param {Spot} spot */
  const distance = ({ x, y }) => Math.hypot(x - middle.x, y - middle.y);
  return plan.cells(occupied).filter((cell) => !taken.has(keyOf(cell))).sort((a, b) => distance(a) - distance(b))[0] ?? middle;
}
