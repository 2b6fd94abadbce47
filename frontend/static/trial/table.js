// The try-out table. This page holds the game as a seed and moves, and the server plays them on the draft.

import { reason } from "../editor/server.js";
import { workshop } from "../editor/workshop/page.js";
import { set } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { part, when } from "../table/page.js";
import { Controls } from "./controls.js";
import { showFault } from "./fault.js";
import { post } from "./server.js";
import { Stage } from "./stage.js";

/** @import { GameEvent, Move, Result } from "../kit/types.js" */
/** @import { Fault, Game, Step } from "./server.js" */
/** @typedef {{seq: number, seat: number, to_move: number[], view: any, moves: Move[], result: Result | null, log: GameEvent[]}} Position */
/** @typedef {{counts: number[], players: number, moves: Step[], position: Position | null, fault: Fault | null, jam: Fault | null}} Answer */
/** Why the table is asked for: a move; a step or another view; a new deal; a changed draft; or a game that was found. @typedef {"move" | "bot" | "look" | "deal" | "edit" | "found"} Cause */

const BOT_PAUSE_MS = 450;
const SEEDS = 1_000_000;
const CLOSED = { paused: false, open_hands: false, seconds_left: null, voice_url: null, rematch: null, undo: null };

export class TryTable {
  #stage = new Stage((seat, move) => this.#move([seat, move]));
  #controls = new Controls((players) => this.#deal({ players, seed: this.#game.seed }), () => this.#changeSides());
  /** @type {FormData | undefined} */
  #draft;
  /** @type {Game} */
  #game = { players: null, seed: 1, game: 0, settings: {}, moves: [] };
  /** @type {Answer | undefined} */
  #shown;
  /** The moves that were stepped back over. @type {Step[]} */
  #ahead = [];
  /** A game that an edit has cut short. Later edits try it again, until the designer plays on. @type {Step[] | null} */
  #cutShort = null;
  /** Whether the designer has moved in this game, which a found one should then not push aside. */
  inUse = false;
  #asked = 0;
  /** The draft and the deal of the position on the stage. @type {[FormData | undefined, string]} */
  #staged = [undefined, ""];
  #marked;

  /** @param {(stop: Fault | null, isFault: boolean) => void} marked Is told of the fault or the jam on show. */
  constructor(marked) {
    this.#marked = marked;
    when("try-back", "click", () => this.#step(-1));
    when("try-forward", "click", () => this.#step(1));
    when("try-restart", "click", () => this.#goTo(0));
    when("try-deal", "click", () => this.#deal({ players: this.#game.players, seed: 1 + Math.floor(Math.random() * SEEDS) }));
  }

  get hasFault() {
    return !!this.#shown?.fault;
  }

  get #dealt() {
    return JSON.stringify({ ...this.#game, moves: null });
  }

  get hasJam() {
    return !!this.#shown?.jam;
  }

  /** Plays the same game on a new draft. @param {FormData} draft */
  use(draft) {
    this.#draft = draft;
    this.#stage.use(draft);
    return this.#load("edit", this.#cutShort ?? this.#game.moves);
  }

  /** Opens a game that the quick games or a check have played. @param {Game} game @param {boolean} asked Whether the designer asked for it. */
  async open(game, asked) {
    this.#begin(game);
    this.#controls.examine();
    await this.#load("found", game.moves);
    const problem = (this.#shown?.fault ?? this.#shown?.jam)?.problem;
    if (asked && problem) workshop.goTo(problem);
  }

  /** @param {Game} game */
  #begin(game) {
    [this.#game, this.#ahead, this.#cutShort, this.inUse] = [{ ...game }, [], null, false];
  }

  /** @param {Pick<Game, "players" | "seed">} deal */
  #deal(deal) {
    this.#begin({ ...deal, game: 0, settings: {}, moves: [] });
    this.#controls.restore();
    this.#load("deal", []);
  }

  #changeSides() {
    if (this.#controls.bot) this.#ahead = [];
    this.#load("look", this.#game.moves);
  }

  /** @param {Step} step */
  #move(step) {
    // The board still shows the game before, since the new one did not arrive.
    if (this.#staged[1] !== this.#dealt) return this.#load("deal", this.#game.moves);
    [this.#ahead, this.#cutShort, this.inUse] = [[], null, true];
    return this.#load("move", [...(this.#shown?.moves.slice(0, this.#shown.position?.seq) ?? []), step]);
  }

  /** Returns the place of the designer's last or next decision, or -1. @param {1 | -1} way */
  #decision(way) {
    const moves = this.#game.moves ?? [];
    const own = (/** @type {Step} */ [seat]) => this.#controls.holds(seat);
    if (way < 0) return moves.findLastIndex(own);
    if (!this.#ahead.length) return -1;
    const next = this.#ahead.findIndex((step, place) => place > 0 && own(step));
    return moves.length + (next < 0 ? this.#ahead.length : next);
  }

  /** @param {1 | -1} way */
  #step(way) {
    if (this.#decision(way) >= 0) this.#goTo(this.#decision(way));
  }

  /** @param {number} made */
  #goTo(made) {
    const all = [...(this.#game.moves ?? []), ...this.#ahead];
    // Bots that open the game would otherwise wait for ever.
    const first = all.findIndex(([seat]) => this.#controls.holds(seat));
    const place = Math.max(made, first);
    [this.#game.moves, this.#ahead, this.#cutShort] = [all.slice(0, place), first < 0 ? [] : all.slice(place), null];
    this.#load("look", this.#game.moves);
  }

  /** @param {Cause} cause @param {Step[] | null} moves */
  async #load(cause, moves) {
    const [mine, draft] = [++this.#asked, this.#draft];
    if (!draft) return;
    const { seat, seesAll, bot } = this.#controls;
    const wanted = { ...this.#game, moves, seat, sees_all: seesAll, bot: cause === "bot" ? bot : "" };
    try {
      /** @type {Answer | null} */
      const answer = await post("table", draft, ["table", JSON.stringify(wanted)]);
      if (answer && mine === this.#asked) this.#take(answer, cause, moves);
    } catch (error) {
      if (mine !== this.#asked) return;
      this.#stage.release();
      this.#say(reason(error), () => this.#load(cause, moves));
    }
  }

  /** @param {string} text @param {() => unknown} [retry] */
  #say(text, retry) {
    part("try-news").textContent = text;
    Object.assign(part("try-again"), { hidden: !retry, onclick: retry });
  }

  /** Says what became of the moves that were sent. @param {Answer} answer @param {Cause} cause @param {Step[]} sent */
  #news({ moves, fault, players }, cause, sent) {
    const lost = sent.length - moves.length;
    if (this.#game.players && players !== this.#game.players) return `These rules are not for ${counted(this.#game.players, "player")}, so this is a game of ${players}.`;
    if (fault) return "";
    if (lost > 0 && !moves.length) return "Your change does not allow this game's first move, so it starts again.";
    if (lost > 0) return `Played ${moves.length} of the ${sent.length} moves again. Your change does not allow move ${moves.length + 1}.`;
    if (cause !== "edit" || !(sent.length || this.hasFault)) return "";
    const again = sent.length ? `Played ${sent.length > 1 ? `the same ${sent.length} moves` : "the same move"} again with your change` : "Dealt again with your change";
    return again + (this.hasFault ? ", and the fault is gone." : ".");
  }

  /** @param {Answer} answer @param {Cause} cause @param {Step[] | null} sent */
  #take(answer, cause, sent) {
    const { position, fault, jam, players, moves } = answer;
    // Nothing is left of a game that the designer never played, so their own table comes back.
    if (cause === "edit" && sent?.length && !moves.length && !fault && !this.inUse) return this.#deal({ players, seed: this.#game.seed });
    if (cause !== "bot" || part("try-again").onclick) this.#say(this.#news(answer, cause, sent ?? []));
    if (sent && moves.length < sent.length) this.#ahead = [];
    if (cause === "edit") this.#cutShort = sent && moves.length < sent.length ? sent : null;
    Object.assign(this.#game, { players, moves });
    this.#shown = answer;
    this.#controls.show(answer.counts, players);
    this.#showButtons();
    this.#showPosition(answer, cause === "move" || cause === "bot");
    showFault(fault ?? jam, position ? moves.length - (fault?.move ? 1 : 0) : -1, !!jam);
    this.#marked(fault ?? jam, !!fault);
    // While the designer types, the cursor stays where it is.
    if (fault && (cause === "move" || cause === "deal")) workshop.goTo(fault.problem);

    const mine = this.#asked;
    if (fault || this.#ahead.length || !position?.to_move.some((seat) => !this.#controls.holds(seat))) return;
    setTimeout(() => mine === this.#asked && this.#load("bot", moves), BOT_PAUSE_MS);
  }

  #showButtons() {
    const { seed, game, settings, moves } = this.#game;
    const off = { "try-back": this.#decision(-1) < 0, "try-forward": !this.#ahead.length, "try-restart": !moves?.length, "try-deal": false };
    for (const [id, disabled] of Object.entries(off)) set(part(id), { disabled });
    const changed = Object.entries(settings).map(([name, value]) => `${name} = ${value}`);
    part("try-seed").textContent = [`Seed ${seed}`, game > 0 && `game ${game}`, ...changed].filter(Boolean).join(", ");
  }

  /** @param {Answer} answer @param {boolean} moved */
  #showPosition({ position, players }, moved) {
    const { bot, seesAll } = this.#controls;
    const all = Array.from({ length: players }, (_, seat) => seat);
    const seats = all.map((seat) => ({ name: `Seat ${seat + 1}`, bot: this.#controls.holds(seat) ? null : bot }));
    const { log, ...shown } = position ?? { seq: 0, seat: 0, to_move: [], view: null, moves: [], result: null, log: [] };
    const same = this.#staged[0] === this.#draft && this.#staged[1] === this.#dealt;
    this.#staged = [this.#draft, this.#dealt];
    const held = all.filter((seat) => this.#controls.holds(seat));
    this.#stage.show({ ...CLOSED, ...shown, seats, held, problem: null, sees_all: seesAll, status: shown.result ? "finished" : "playing" }, log, !same ? "new" : moved ? "next" : "other");
  }
}
