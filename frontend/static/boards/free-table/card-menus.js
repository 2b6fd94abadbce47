// What a player can do with the card, tile, pawn or token that they have picked, or with several.

import { isSmall } from "../../kit/surface-pieces.js";
import { MAX_PICKED, MAX_TOKENS, move } from "./moves.js";
import { askWhoSees, stepper } from "./pages.js";
import { present } from "./panel.js";
import { destination, otherDestinations, turners, usual } from "./place-menus.js";
import { fitting, hasSides, isCarried, isLoose, isOpenPile, isSpread } from "./routes.js";
import { hosts } from "./taps.js";
import { capital, cardName, pickName } from "./words.js";
import { handTools, selectSeveral, straighteners } from "./zone-menus.js";

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { Desk, Pick } from "./desk.js" */
/** @import { Choice, Choices, Menu } from "./panel.js" */

/** @param {Desk} desk @param {Pick} pick @returns {Choice} */
const faceDown = (desk, { down }) => ({ label: "Face down", pressed: !!down, run: () => desk.amend({ down: !down }) });

/** The usual places for what is picked. @param {Desk} desk @param {Pick} pick @returns {Choices} */
function usualPlaces(desk, pick) {
  const { part, cards } = pick;
  const discard = destination(desk, pick, usual(desk, isOpenPile));
  const [board, row] = ["board", "row"].map((kind) => usual(desk, (zone) => zone.kind === kind));
  if (part.kind !== "hand") return [destination(desk, pick, desk.hand), discard];
  const play = destination(desk, pick, cards.some(({ shape }) => shape) ? (board ?? row) : (row ?? board), true);
  // Discard keeps its place, so that no other button slides under the finger.
  const barred = destination(desk, { ...pick, down: false }, usual(desk, isOpenPile));
  return [play, play && faceDown(desk, pick), discard ?? (barred && { ...barred, disabled: true })];
}

/** @param {Desk} desk @param {Card} card @param {number} which @param {number} by */
function mark(desk, card, which, by) {
  desk.token = which;
  desk.nudge(move("mark", { what: card.handle, which, how: by < 0, many: 1 }));
}

/** Moves a card along its row or hand. @param {Desk} desk @param {Part} part @param {Card} card @returns {Choice} */
function reorder(desk, part, card) {
  /** @param {string} label @param {string} name @param {(place: number, count: number) => number} gapFor */
  const shift = (label, name, gapFor) => ({
    label,
    name,
    repeats: true,
    run: () =>
      desk.nudge(() => {
        const cards = desk.partNow(part).cards ?? [];
        const place = cards.findIndex(({ handle }) => handle === card.handle);
        const gap = gapFor(place, cards.length);
        return gap < 0 || gap > cards.length || gap === place || gap === place + 1 ? undefined : move("put", { what: card.handle, to: part.zone, which: gap });
      }),
  });
  const main = [shift("⇤", "Move to the start", () => 0), shift("←", "Move left", (place) => place - 1), shift("→", "Move right", (place) => place + 2), shift("⇥", "Move to the end", (_, count) => count)];
  const title = `Move ${cardName(desk, card)} left or right`;
  return { label: "Reorder…", run: () => desk.open(() => ({ title, prompt: `${title}.`, main, close: { label: "Done", run: () => desk.select(null) } })) };
}

/** @param {Desk} desk @param {Part} part @param {Card} card @returns {Choices} */
function turning(desk, part, card) {
  if (!isSpread(part) || isSmall(card)) return [];
  if (part.kind === "row" && !card.shape) return [{ label: card.turn ? "Upright" : "Sideways", run: () => desk.play(move("turn", { what: card.handle, turn: !card.turn })) }];
  /** @param {number} by */
  const turned = (by) => {
    const now = desk.cardNow(part, card);
    const [turn, turns] = [(now?.turn ?? 0) + by, card.shape === "hex" ? 6 : 4];
    return now && move("turn", { what: now.handle, turn: part.kind === "board" ? fitting(part, now, { x: now.x, y: now.y }, turn, by) : (turn + turns) % turns });
  };
  return turners((by) => desk.nudge(() => turned(by)));
}

/** @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function cardMenu(desk, pick) {
  const { part, cards: [card] } = pick;
  const [name, what, mine, held] = [cardName(desk, card), card.handle, isCarried(desk, pick), part.kind === "hand"];
  const title = capital((card.face && card.name) || name);
  if (pick.mode === "attach") return { title, prompt: `Tap the card to attach ${name} to.`, main: [held && faceDown(desk, pick)], preview: card };

  const tokens = isSpread(part) && !isLoose(card) ? (desk.view.tokens ?? []) : [];
  const which = desk.token;
  const addToken = tokens.length > 0 && { label: `+\u00a0${tokens[which]}`, repeats: true, run: () => mark(desk, card, which, 1) };
  const flip = mine && isSpread(part) && hasSides(card) && { label: card.down ? "Turn face up" : "Turn over", run: () => desk.play(move("flip", { what })) };
  const back = mine && { label: isLoose(card) ? "Remove" : card.shape === "pawn" ? "Back to its start" : "Return to its deck", run: () => desk.play(move("return", { what })) };
  const places = mine ? usualPlaces(desk, pick) : [];
  const turns = turning(desk, part, card);
  const lay = mine && !held && !!card.shape && destination(desk, pick, part.kind === "board" ? part : usual(desk, ({ kind }) => kind === "board"), true);
  const wanted = held ? places : isLoose(card) ? [back] : card.down ? [...turns, addToken, flip] : part.kind === "board" ? [...turns, addToken, places[0] ?? lay] : [lay, ...turns, addToken, places[1], flip];
  const main = present(wanted).slice(0, 3 + Number(turns.length > 1));
  /** @param {Choices} choices */
  const rest = (choices) => present(choices).filter((choice) => !main.includes(choice));

  const hidden = mine && (held || !!card.down);
  const tools = [
    ...rest([...turns, flip]),
    hidden && !card.face && { label: "Peek", run: () => desk.nudge(move("show", { what, to: 2 ** desk.seat })) },
    hidden && { label: "Show…", run: () => askWhoSees(desk, name, (to) => move("show", { what, to })) },
    mine && hosts(desk, pick).length > 0 && !isLoose(card) && { label: "Attach to…", run: () => desk.amend({ mode: "attach" }) },
    mine && !!card.on && { label: "Detach", run: () => desk.play(move("detach", { what })) },
    mine && part.count > 1 && part.kind !== "board" && reorder(desk, part, card),
    mine && selectSeveral(desk, part, [card]),
  ];
  const counts = tokens.map((token, each) => stepper(token, card.tokens?.find((lying) => lying.name === token)?.count ?? 0, MAX_TOKENS, (by) => mark(desk, card, each, by)));
  const spot = part.kind === "board" && !!desk.view.tokens?.length && { label: "Put a token on this spot…", run: () => desk.select({ part, cards: [], spot: { x: card.x, y: card.y } }) };
  return {
    title,
    prompt: mine ? `${capital(name)}${pick.down ? ", face down" : ""}: tap where it goes, or choose a button.` : `Only ${desk.table.name(part.owner ?? 0)} may move that.`,
    preview: card,
    main,
    groups: [
      ...counts,
      { choices: [...tools, spot] },
      mine && { name: "Move it", choices: [...otherDestinations(desk, pick, main), ...rest([back])] },
      held && { name: "The whole hand", choices: handTools(desk) },
      part.kind === "row" && { name: "The whole row", choices: straighteners(desk, part) },
    ],
  };
}

/** @param {Desk} desk @param {Pick} pick @returns {Menu} */
export function severalMenu(desk, pick) {
  const { part, cards } = pick;
  const movable = (part.cards ?? []).filter((card) => desk.mayMove(part, card)).slice(0, MAX_PICKED);
  const all = { label: "Select all", run: () => desk.amend({ cards: movable }) };
  if (!cards.length) return { title: "Select several", prompt: "Tap each card that you want to move.", main: [all] };
  const [main, name] = [usualPlaces(desk, pick), capital(pickName(desk, pick))];
  return { title: name, prompt: `${name}: tap more, or where ${cards.length > 1 ? "they go" : "it goes"}.`, main, groups: [{ choices: [all] }, { name: "Move them", choices: otherDestinations(desk, pick, main) }] };
}
