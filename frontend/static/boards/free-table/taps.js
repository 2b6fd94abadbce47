// What a tap or a drop on the table does, given what is picked.

import { keyOf } from "../../kit/surface-geometry.js";
import { MAX_PICKED, move } from "./moves.js";
import { fitting, hasSides, isCarried, isPlain, isSearched, isSpread, movesTo, obstacle, tapLeadsTo } from "./routes.js";

/** @import { Card, Thing } from "../../kit/felt-pieces.js" */
/** @import { Aim, Desk, Pick } from "./desk.js" */
/** @import { Slips } from "./slips.js" */

/** The cards that a pick can be attached to. @param {Desk} desk @param {Pick} pick */
export const hosts = (desk, { cards }) => desk.zones.filter(isSpread).flatMap((zone) => zone.cards ?? []).filter((card) => hasSides(card) && card.handle !== cards[0].handle && card.on !== cards[0].piece);

/** The names of the pieces to light, as a tap on them says where the pick goes. @param {Desk} desk @param {Pick} pick */
export function targets(desk, pick) {
  if (pick.mode === "attach") return hosts(desk, pick).flatMap(({ piece }) => piece ?? []);
  if (!isCarried(desk, pick)) return [];
  return desk.zones.filter((zone) => !obstacle(pick, zone) && tapLeadsTo(pick, zone)).map(({ piece }) => piece);
}

/** What a tap on a thing would pick, or else why it picks nothing. @param {Desk} desk @param {Thing} thing @returns {Pick | string} */
export function pickOf(desk, thing) {
  const part = desk.partNow(thing.part);
  const card = thing.card && desk.cardNow(part, thing.card);
  if (card && !(part.kind === "hand" && desk.isRivals(part))) {
    // "Face down" holds until it is switched off, also for another card of the hand.
    return { part, cards: [card], down: desk.pick?.part.piece === part.piece && desk.pick.down };
  }
  if (part.kind === "counter" || isSearched(part)) return { part, cards: [] };
  if (part.closed && desk.isRivals(part)) return `Only ${desk.table.name(part.owner ?? 0)} may touch that.`;
  if (!part.count && !(thing.spot && desk.view.tokens?.length)) return `${part.name} is empty. Tap a card first, to put it there.`;
  return { part, cards: [], spot: thing.spot };
}

/** @param {Desk} desk @param {Pick} pick @param {Thing} target @param {boolean} dragged @param {boolean} doubtful */
function send(desk, pick, { part, spot, index, card }, dragged, doubtful) {
  const [first] = pick.cards;
  const reorders = part.piece === pick.part.piece && index !== undefined && pick.cards.length === 1;
  const reason = reorders ? "" : obstacle(pick, part) || (part.kind === "board" && !spot ? `Tap a spot of ${part.name}.` : "");
  if (reason) return desk.table.tell(reason);
  const turn = pick.aim?.turn ?? (pick.part.kind === "board" ? first?.turn : 0) ?? 0;
  const gap = dragged && (part.kind === "row" || part.piece === desk.hand.piece) ? index : undefined;
  const canHold = card && (part.kind === "board" || (reorders && part.kind === "row" && hasSides(card) && hasSides(first)));
  /** @type {Aim} */
  const aim = { part: desk.partNow(part), spot, gap, turn: spot && fitting(part, first, spot, turn), card: canHold && card.handle !== first?.handle ? card : undefined };
  if (doubtful || pick.aim?.spot || !isPlain(desk, pick, aim, dragged)) desk.select({ ...pick, aim });
  else desk.play(...movesTo(pick, aim, !!pick.down && isSpread(part)));
}

/** @param {Desk} desk @param {Pick} pick @param {Thing} thing @param {boolean} doubtful */
function attach(desk, pick, { card }, doubtful) {
  if (!hosts(desk, pick).some(({ handle }) => handle === card?.handle)) return desk.table.tell("Tap a lit card, to attach to it.");
  if (doubtful) return desk.table.tell("The table has just moved. Tap again.");
  desk.play(move("attach", { what: pick.cards[0].handle, to: card?.handle, how: pick.down }));
}

/** Adds a card to those that are picked, or takes it out. @param {Desk} desk @param {Pick} pick @param {Card} card */
export function toggle(desk, pick, card) {
  const others = pick.cards.filter(({ handle }) => handle !== card.handle);
  if (others.length < pick.cards.length) return desk.amend({ cards: others, aim: undefined });
  if (!desk.mayMove(pick.part, card)) return desk.table.tell(`Only ${desk.table.name(pick.part.owner ?? 0)} may move that.`);
  if (others.length === MAX_PICKED) return desk.table.tell(`You can select up to ${MAX_PICKED} at once.`);
  desk.amend({ cards: [...others, card], aim: undefined });
}

/** Whether a tap is on what is picked already. @param {Pick} pick @param {Thing} thing */
function isPicked({ part, cards, spot, aim }, thing) {
  if (part.piece !== thing.part.piece || aim?.spot) return false;
  if (part.kind === "pile" || part.kind === "counter") return true;
  if (thing.card?.handle) return cards[0]?.handle === thing.card.handle;
  return part.kind !== "board" || (!!spot && !!thing.spot && keyOf(spot) === keyOf(thing.spot));
}

/** @param {Desk} desk @param {Slips} slips @param {Thing} thing */
export function tap(desk, slips, thing) {
  const [{ pick }, { part, card }] = [desk, thing];
  const doubtful = slips.slidUnder(part);
  if (part.kind === "die") return doubtful ? desk.table.tell("The table has just moved. Tap again.") : desk.play(move("roll", { what: part.die }));
  if (pick?.mode === "attach") return attach(desk, pick, thing, doubtful);
  if (pick?.mode === "several" && part.piece === pick.part.piece && card?.handle && part.kind !== "pile") return toggle(desk, pick, card);
  if (pick && isPicked(pick, thing)) return desk.select(null);
  const isPlace = part.kind === "pile" || part.kind === "board" || (part.kind !== "counter" && !card?.handle);
  // A second tap on a pile picks it, and so does a tap on another piece of the pick's own spot.
  const beside = !!thing.spot && !pick?.aim && pick?.part.piece === part.piece && !!card && pick.cards.some(({ x, y }) => x === card.x && y === card.y);
  const again = beside || (part.kind === "pile" && pick?.aim?.part.piece === part.piece);
  // A place that the pick cannot go to is picked instead, unless only "Face down" is in the way.
  const leads = pick && tapLeadsTo(pick, part) && !obstacle({ ...pick, down: false }, part);
  if (pick && isPlace && !again && isCarried(desk, pick) && leads) return send(desk, pick, thing, false, doubtful);
  const next = pickOf(desk, thing);
  desk.select(typeof next === "string" ? null : next);
  if (typeof next === "string") desk.table.tell(next);
}

/** What a drag of a thing carries: all that is picked if it is among that, else itself. @param {Desk} desk @param {Thing} thing @returns {Pick | null} */
export function lifted(desk, thing) {
  const { pick } = desk;
  const among = pick?.part.piece === thing.part.piece && (pick.part.kind === "pile" ? pick.many || pick.all : pick.cards.some(({ handle }) => handle === thing.card?.handle));
  const carried = among ? { ...pick, aim: undefined, mode: pick.mode === "several" ? pick.mode : undefined } : pickOf(desk, thing);
  return typeof carried !== "string" && isCarried(desk, carried) ? carried : null;
}

/** @param {Desk} desk @param {Slips} slips @param {Thing} thing @param {Thing} target */
export function drop(desk, slips, thing, target) {
  const pick = lifted(desk, thing);
  if (!pick || (thing.card?.handle && !desk.cardNow(thing.part, thing.card))) return desk.table.tell("Somebody has just moved that card.");
  const [home, [first]] = [target.part.piece === pick.part.piece, pick.cards];
  const from = pick.part.cards?.findIndex(({ handle }) => handle === first?.handle) ?? 0;
  const onItself = !target.card || target.card.handle === first?.handle || target.part.kind === "hand";
  const stays = target.spot ? keyOf(target.spot) === keyOf({ x: first?.x, y: first?.y }) : target.index === undefined || (onItself && [from, from + 1].includes(target.index));
  // A drag that ends where it began was an unsteady tap.
  if (home && stays) return desk.select(pick);
  if (target.part.zone !== undefined) send(desk, pick, target, true, !home && (slips.twitched || slips.slidUnder(target.part)));
}
