// A choice of several. The picks stay in the browser, where a slip can be mended, until the player confirms them.
// The rules take one pick a move, so each is sent when the table shows the one before.

/** @import { Move, Table } from "../../kit/types.js" */
/** @typedef {{least: number, most: number, count: number, done: string}} Several `count` picks have reached the rules already. */

const ENDED = -1;

export class Gathering {
  /** @type {Move[]} */
  picks = [];
  /** @type {Several | undefined} */
  several;
  #table;
  /** @type {Move[]} */
  #moves = [];
  /** While picks are being sent: the count that the rules will have after the one under way, or ENDED. */
  #awaited = 0;

  /** @param {Pick<Table, "move" | "tell">} table */
  constructor(table) {
    this.#table = table;
  }

  get sending() {
    return this.#awaited !== 0;
  }

  get count() {
    return (this.several?.count ?? 0) + this.picks.length;
  }

  get isEnough() {
    return !!this.several && this.count >= this.several.least;
  }

  /** @param {Move[]} moves @param {Several | undefined} several @param {boolean} same Whether the question is as it was. */
  follow(moves, several, same) {
    [this.#moves, this.several] = [moves, several];
    this.picks = this.picks.flatMap((pick) => moves.find(({ id }) => id === pick.id) ?? []);
    if (this.sending && several?.count === this.#awaited) this.send();
    else if (!same || this.#awaited === ENDED) this.clear();
  }

  clear() {
    [this.picks, this.#awaited] = [[], 0];
  }

  /** @param {Move} move */
  has(move) {
    return this.picks.some(({ id }) => id === move.id);
  }

  /** Picks a move, or puts it back. A blind one stands for all like it, so it picks another of those. @param {Move} move */
  toggle(move) {
    if (this.sending || !this.several) return;
    const like = move.blind ? this.#moves.filter(({ label, taps }) => label === move.label && `${taps}` === `${move.taps}`) : [move];
    const free = like.find((each) => !this.has(each));
    if (free && this.count < this.several.most) this.picks.push(free);
    else if (this.has(move)) this.picks = this.picks.filter(({ id }) => id !== move.id);
    else this.#table.tell(`You can pick only ${this.several.most}. Tap one again to put it back.`);
  }

  /** Sends the next pick, or else the move that ends the picking. */
  async send() {
    const move = this.picks.shift() ?? this.#moves.find(({ pick }) => !pick);
    const [count, most] = [(this.several?.count ?? 0) + 1, this.several?.most ?? 0];
    this.#awaited = move?.pick && count < most ? count : ENDED;
    if (!move || !(await this.#table.move(move.id))) this.clear();
  }
}
