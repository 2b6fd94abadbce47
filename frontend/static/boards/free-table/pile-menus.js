// What a player can do with a pile or a bag.

import { counted } from "../../kit/words.js";
import { MAX_DEAL, MAX_LOOK, MAX_PICKED, move } from "./moves.js";
import { askWhoSees, howMany, note, option, weighty } from "./pages.js";
import { destination, otherDestinations } from "./place-menus.js";
import { movesTo } from "./routes.js";
import { knownOnTop, topPage } from "./top-cards.js";
import { capital, cardName, short, zoneName } from "./words.js";
import { returnAll } from "./zone-menus.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Desk, Page, Pick } from "./desk.js" */
/** @import { Choice, Menu } from "./panel.js" */

/** @param {Desk} desk @param {Part} part @returns {Choice} */
const moveAll = (desk, part) => ({ label: "Move all…", run: () => desk.select({ part, cards: [], all: true }) });

/** @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function closedMenu(desk, pick) {
  const { part } = pick;
  const [name, what, ordered] = [short(zoneName(desk, part)), part.zone, !part.bag];
  const [most, mostSeen, known] = [Math.min(part.count, MAX_DEAL), Math.min(part.count, MAX_LOOK), knownOnTop(part).length];
  let bottom = false;
  const fromBottom = () => [ordered && option(desk, "From the bottom", bottom, () => (bottom = !bottom))];
  /** @param {Partial<Pick>} which */
  const draw = (which) => desk.play(...movesTo({ ...pick, ...which }, { part: desk.hand }, false));
  /** @param {number} many */
  const look = (many) => {
    desk.nudge(move("show_top", { what, to: 2 ** desk.seat, many }));
    desk.open(topPage(desk, part, many));
  };
  const shuffle = move("shuffle", { what });
  const main = [
    destination(desk, pick, desk.hand, true),
    most > 1 && howMany(desk, "Draw several", `Draw how many from ${name}?`, most, (many) => draw({ many, bottom }), fromBottom),
    ordered && (part.known?.length ? weighty(desk, "Shuffle", `Shuffle ${name}, and lose the order that you know?`, "Shuffle", shuffle) : { label: "Shuffle", run: () => desk.play(shuffle) }),
  ];
  const tools = [
    ordered && { label: "Draw from the bottom", run: () => draw({ bottom: true }) },
    ordered && howMany(desk, "Look at the top", "Look at how many?", mostSeen, look),
    known > 0 && { label: `The top ${known} again`, run: () => desk.open(topPage(desk, part, known)) },
    ordered && howMany(desk, "Show the top", "Show how many?", mostSeen, (many) => askWhoSees(desk, `the top ${many} of ${name}`, (to) => move("show_top", { what, to, many }))),
    weighty(desk, "Search", `See all that is in ${name}?${ordered ? " It is then shuffled." : ""}`, "Search", move("search", { what })),
    howMany(desk, "Deal", "Deal how many to each player?", most, (to) => desk.play(move("deal", { what, to }))),
    howMany(desk, "Move several", `Move how many from ${name}?`, most, (many) => desk.amend({ many, bottom }), fromBottom),
    moveAll(desk, part),
    returnAll(desk, part),
  ];
  const groups = [{ choices: tools }, { name: ordered ? "Move the top card" : "Move one, unseen", choices: otherDestinations(desk, pick, main) }];
  return { title: `${capital(name)}, ${counted(part.count, part.bag ? "piece" : "card")}`, prompt: `${capital(name)}: draw, or tap where ${ordered ? "its top card" : "one"} goes.`, main, groups };
}

/** Lets the player choose any cards of a face-up pile. @param {Desk} desk @param {Part} pile @returns {Page} */
function browsePage(desk, pile) {
  /** @type {Set<number>} */
  const handles = new Set();
  return () => {
    const part = desk.partNow(pile);
    const cards = [...handles].flatMap((handle) => desk.cardNow(part, { handle }) ?? []);
    /** @param {Card} card */
    const choice = (card) => ({ ...option(desk, "", handles.has(card.handle), () => handles.delete(card.handle) || (handles.size < MAX_PICKED && handles.add(card.handle))), card, key: card.handle });
    const take = { label: "To my hand", primary: true, disabled: !cards.length, run: () => desk.play(...movesTo({ part, cards }, { part: desk.hand }, false)) };
    const elsewhere = { label: "Somewhere else…", disabled: !cards.length, run: () => desk.select({ part, cards, many: cards.length }) };
    return { title: `${capital(zoneName(desk, part))}, top first. Tap any to choose them`, sheet: true, main: [take, elsewhere], groups: [{ look: "gallery", choices: (part.cards ?? []).toReversed().map(choice) }] };
  };
}

/** @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function openMenu(desk, pick) {
  const { part, cards: [card] } = pick;
  const main = [destination(desk, pick, desk.hand), part.count > 1 && { label: "Look through…", run: () => desk.open(browsePage(desk, part)) }, returnAll(desk, part)];
  const groups = [{ choices: [moveAll(desk, part)] }, { name: `Move ${cardName(desk, card)}`, choices: otherDestinations(desk, pick, main) }];
  return { title: card.name ?? "", prompt: `${capital(cardName(desk, card))}: tap where it goes, or choose a button.`, preview: card, main, groups };
}

/** For the pile that this player is searching. @param {Desk} desk @param {Part} pile @returns {Menu} */
export function searchMenu(desk, pile) {
  /** @param {Card} card */
  const take = (card) => ({ label: card.copies > 1 ? String(card.copies) : "", card, run: () => desk.play(move("take", { what: pile.zone, to: desk.hand.zone, how: card.design })) });
  const close = { label: "Done", primary: true, run: () => desk.play(move("stop", { what: pile.zone })) };
  return { title: `${pile.name}, ${counted(pile.count, "card")}. Tap one to take it`, sheet: true, main: [], groups: [pile.count ? { look: "gallery", choices: pile.found.map(take) } : note("It is empty.")], close };
}

/** For a pile that another player is searching. @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function searchedMenu(desk, { part }) {
  return { title: `${desk.table.name(part.searcher)} is searching ${part.name}`, main: [{ label: "End the search", run: () => desk.play(move("stop", { what: part.zone })) }] };
}
