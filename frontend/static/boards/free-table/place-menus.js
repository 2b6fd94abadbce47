// The places that a pick can go to, as buttons, and the last word on a place that was tapped.

import { isSmall } from "../../kit/surface-pieces.js";
import { SHUFFLED_IN, move } from "./moves.js";
import { fitting, freeSpot, hasSides, isOpenPile, isSecret, isSpread, movesTo, obstacle, wouldSee } from "./routes.js";
import { capital, cardName, pickName, short, zoneName } from "./words.js";

/** @import { Part } from "../../kit/felt-pieces.js" */
/** @import { Aim, Desk, Pick } from "./desk.js" */
/** @import { Choice, Choices, Menu } from "./panel.js" */

/** @param {Desk} desk @param {Pick} pick @param {Part} to */
function wording(desk, { part, all, down }, to) {
  const name = zoneName(desk, to);
  if (to.kind === "hand" && to.owner === desk.seat) return part.closed && !all ? "Draw" : "To my hand";
  if (to.kind === "hand") return `${part.piece === desk.hand.piece ? "Pass" : "Give"} to ${desk.table.name(to.owner ?? 0)}`;
  if (to.kind === "board") return `${to.piece === part.piece ? "Move" : "Lay"} on ${name}…`;
  if (to.closed) return to.bag ? `Into ${name}` : `To ${name}…`;
  if (isOpenPile(to) && /^discard/i.test(to.name) && to === usual(desk, isOpenPile)) return to.name;
  return down ? `Face down to ${name}` : `${part.kind === "hand" && to.kind === "row" ? "Play to" : "To"} ${name}`;
}

/** The player's own zone of a kind, or else the shared one. @param {Desk} desk @param {(zone: Part) => boolean} wanted */
export function usual({ zones, seat }, wanted) {
  const found = zones.filter(wanted);
  return found.find(({ owner }) => owner === seat) ?? found.find(({ owner }) => owner === null);
}

/** The button that takes a pick to a zone, if it can go there. @param {Desk} desk @param {Pick} pick @param {Part | undefined} to @returns {Choice | undefined} */
export function destination(desk, pick, to, primary = false) {
  if (!to || obstacle(pick, to)) return undefined;
  const [{ part, cards }, label] = [pick, wording(desk, pick, to)];
  const unseen = !cards.length || cards.some(({ down }) => down);
  const asks = (to.closed && !to.bag) || !!pick.all || (to.kind === "row" && wouldSee(desk, pick, to)) || (isSecret(pick) && unseen && (isOpenPile(to) || (isSpread(to) && !cards.length)));
  const run = () => {
    if (to.kind !== "board") return asks ? desk.select({ ...pick, aim: { part: to } }) : desk.play(...movesTo(pick, { part: to }, !!pick.down && isSpread(to)));
    const [spot, turn] = to.piece === part.piece ? [{ x: cards[0].x, y: cards[0].y }, cards[0].turn ?? 0] : [freeSpot(to), 0];
    desk.select({ ...pick, aim: { part: to, spot, turn: fitting(to, cards[0], spot, turn) } });
    // The arrow keys then choose the spot.
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-piece^="${to.spots}-"][tabindex="0"]`))?.focus({ preventScroll: true });
  };
  return { label: asks && !label.endsWith("…") ? `${label}…` : label, key: to.zone, primary, run };
}

/** The buttons for all zones that have none yet. @param {Desk} desk @param {Pick} pick @param {Choices} offered @returns {Choices} */
export function otherDestinations(desk, pick, offered) {
  /** @param {Part} zone */
  const rank = (zone) => (desk.isRivals(zone) ? 5 : zone.kind === "hand" ? 0 : isSpread(zone) ? 1 : zone.closed ? 3 : 2);
  // The rivals' other zones would be dozens of buttons, and can be tapped.
  const zones = desk.zones.filter((zone) => (zone.kind === "hand" || !desk.isRivals(zone) || zone.owner === pick.part.owner) && !offered.some((choice) => choice && choice.key === zone.zone));
  return zones.sort((a, b) => rank(a) - rank(b)).map((zone) => destination(desk, pick, zone));
}

/** @param {(by: number) => unknown} turn @returns {Choice[]} */
export const turners = (turn) => [
  { label: "↺", name: "Turn left", repeats: true, run: () => turn(-1) },
  { label: "↻", name: "Turn right", repeats: true, run: () => turn(1) },
];

/** The ways in which a pick can land at its aim. @param {Desk} desk @param {Pick} pick @param {Aim} aim @returns {Choices} */
function landings(desk, pick, aim) {
  const [{ part, cards, all, down }, { part: to, spot, card: there }] = [pick, aim];
  /** @param {string} label @param {boolean | number} how */
  const way = (label, how) => ({ label, run: () => desk.play(...movesTo(pick, aim, how)) });
  /** @param {Choice} choice */
  const first = (choice) => ({ ...choice, primary: true });
  const hidden = cards.length > 0 && cards.every((card) => card.down);
  const twoSided = isSecret(pick) && !hidden && !down && cards.every(hasSides);
  if (spot) {
    const turn = (/** @type {number} */ by) => desk.amend({ aim: { ...aim, turn: fitting(to, cards[0], spot, (aim.turn ?? 0) + by, by) } });
    const instead = there && !isSecret(pick) && { label: `Select ${cardName(desk, there)}`, run: () => desk.select({ part: to, cards: [there] }) };
    const label = down ? "Lay face down" : part.closed ? "Lay face up" : cards.every(isSmall) ? "Put here" : "Lay here";
    return [...(part.bag || (cards.length && cards.every(isSmall)) ? [] : turners(turn)), first(way(label, !!down)), twoSided && way("Face down", true), instead];
  }
  if (to.bag) return [first(way(`Into ${to.name}`, false))];
  if (to.closed && all) return [first(way("Shuffle in", false)), way("Underneath", true)];
  if (to.closed) return [first(way("On top", false)), way("Underneath", true), way("Shuffle in", SHUFFLED_IN)];
  if (to.kind === "hand") return [first(way(wording(desk, pick, to), false))];
  if (to.kind === "pile") return [first(way(isSecret(pick) ? `Face up to ${to.name}` : `To ${to.name}`, false))];
  if (there) return [first(way("Move here", false)), { label: `Attach to ${cardName(desk, there)}`, run: () => desk.play(move("attach", { what: cards[0].handle, to: there.handle })) }];
  if (wouldSee(desk, pick, to)) return [first(way("Move here, and see it", !!down))];
  return twoSided ? [first(way("Face up", false)), way("Face down", true)] : [first(way(down ? "Face down" : "Move here", !!down))];
}

/** @param {Desk} desk @param {Pick} pick @param {Aim} aim @returns {Menu} */
export function aimMenu(desk, pick, aim) {
  const [what, where] = [capital(pickName(desk, pick)), short(zoneName(desk, aim.part))];
  const prompt = aim.spot ? `${what}: here? Or tap another spot.` : `${what} to ${where}?`;
  return { title: `${what} to ${where}?`, prompt, main: landings(desk, pick, aim), preview: pick.cards.length === 1 ? pick.cards[0] : undefined };
}
