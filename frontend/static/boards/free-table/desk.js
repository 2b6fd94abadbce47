// What one player is in the middle of: the pieces that they have picked, and the page of choices that is open.

/** @import { Card, Part } from "../../kit/felt-pieces.js" */
/** @import { State, Table } from "../../kit/types.js" */
/** @import { Outbox, Sendable } from "./outbox.js" */
/** @import { Menu } from "./panel.js" */
/**
 * @typedef {object} View
 * @property {Part[]} tabletop
 * @property {number} turn Whose turn it is.
 * @property {number} turns
 * @property {number} [rounds]
 * @property {number} [hand_size]
 * @property {string[]} [tokens]
 * @property {string[]} [sorts]
 * @property {{seat: number, of: number}[]} [asks] Who asks to see whose hand.
 */
/** @typedef {{x: number, y: number}} Spot */
/**
 * @typedef {object} Aim Where a pick is to go.
 * @property {Part} part
 * @property {Spot} [spot]
 * @property {number} [turn]
 * @property {number} [gap] In a row or a hand.
 * @property {Card} [card] The piece that lies there.
 */
/**
 * @typedef {object} Pick
 * @property {Part} part
 * @property {Card[]} cards In the order of picking. None for a closed pile, or for a zone itself.
 * @property {Spot} [spot] An empty spot of a board.
 * @property {number} [many] So many unseen cards: from a closed pile, or at random from a hand.
 * @property {boolean} [bottom] They come from the bottom of the pile.
 * @property {boolean} [all] All of the zone is to move.
 * @property {boolean} [down] It is to land face down.
 * @property {"several" | "attach"} [mode] What a tap on another card does, if not pick that one.
 * @property {Aim} [aim] A place that waits for the player's word.
 */
/** @typedef {() => Menu | null} Page It is called anew for each state, and returns null when it no longer applies. */

export class Desk {
  /** @type {Pick | null} */
  pick = null;
  /** @type {Page | null} */
  page = null;
  /** Whether the rarer choices are shown too. */
  more = false;
  /** The token that was used last, which is offered first. */
  token = 0;
  #outbox;

  /** @param {Table} table @param {State<View>} state @param {Outbox} outbox @param {() => void} redraw */
  constructor(table, state, outbox, redraw) {
    this.table = table;
    this.state = state;
    this.#outbox = outbox;
    this.redraw = redraw;
  }

  get view() {
    return this.state.view;
  }

  get seat() {
    return this.state.seat ?? 0;
  }

  get rivals() {
    return [...this.state.seats.keys()].filter((seat) => seat !== this.seat);
  }

  get zones() {
    return this.ofKind("pile", "row", "hand", "board");
  }

  get hand() {
    return /** @type {Part} */ (this.ofKind("hand").find(({ owner }) => owner === this.seat));
  }

  /** @param {...string} kinds */
  ofKind(...kinds) {
    return this.view.tabletop.filter(({ kind }) => kinds.includes(kind));
  }

  /** @param {Part} part */
  isRivals({ owner }) {
    return owner !== null && owner !== this.seat;
  }

  /** Whether the player may move a card. @param {Part} part @param {Card} card */
  mayMove(part, card) {
    return !!card.handle && !(this.isRivals(part) && (card.down || part.kind === "hand"));
  }

  /** A part as it is now. @param {Part} part */
  partNow(part) {
    return this.view.tabletop.find(({ piece }) => piece === part.piece) ?? part;
  }

  /** A card as it is now, unless it has left the part. @param {Part} part @param {Card} card */
  cardNow(part, card) {
    return this.partNow(part).cards?.find(({ handle }) => handle && handle === card.handle);
  }

  /** @param {Pick | null} pick */
  select(pick) {
    [this.pick, this.page, this.more] = [pick, null, false];
    this.redraw();
  }

  /** @param {Partial<Pick>} changes */
  amend(changes) {
    this.select(this.pick && { ...this.pick, ...changes });
  }

  /** @param {Page | null} page */
  open(page) {
    this.page = page;
    this.redraw();
  }

  /** Makes moves, and lets go of the pick. @param {...Sendable} moves */
  play(...moves) {
    this.select(null);
    this.#outbox.add(moves, false);
  }

  /** Makes a move that may well be made again at once, and keeps the pick. @param {Sendable} move */
  nudge(move) {
    this.#outbox.add([move], true);
  }

  /** Takes a new state, and finds in it again what was picked. @param {State<View>} state */
  follow(state) {
    const [old, goesOn] = [this.pick, state.seat === this.state.seat && state.moves.length > 0];
    this.state = state;
    if (!goesOn) this.#outbox.clear();
    this.pick = goesOn && old ? this.#found(old) : null;
    if (!goesOn || (old && !this.pick)) [this.page, this.more] = [null, false];
  }

  /** @param {Pick} old @returns {Pick | null} */
  #found(old) {
    const part = this.partNow(old.part);
    const cards = old.cards.flatMap((card) => this.cardNow(part, card) ?? []);
    if (cards.length < old.cards.length) {
      this.table.tell("Somebody has just moved that card.");
      return null;
    }
    const emptied = old.part.count > 0 && part.count === 0 && !old.spot;
    return emptied ? null : { ...old, part, cards, aim: old.aim && { ...old.aim, part: this.partNow(old.aim.part) } };
  }
}
