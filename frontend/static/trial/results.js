// Has each draft played and checked unasked, and shows the results as they arrive.

import { button } from "../editor/news.js";
import { reason } from "../editor/server.js";
import { withCode } from "../editor/workshop/code.js";
import { fill, html, set } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { part } from "../table/page.js";
import { placeLink } from "./fault.js";
import { figuresTable } from "./figures.js";
import { post } from "./server.js";

/** @import { Problem } from "../editor/server.js" */
/** @import { Game } from "./server.js" */
/** Something wrong with the rules. A `fault` stops its game, and with a `jam` most never end. @typedef {{problem: Problem, game: Game | null, fault: boolean, jam?: boolean, notice?: HTMLElement}} Found */
/**
 * @typedef {object} Games The quick games of one number of players.
 * @property {number} players
 * @property {number} seed
 * @property {number} games
 * @property {string} headline
 * @property {import("./figures.js").Figure[]} figures
 * @property {string} note
 * @property {{message: string, game: number}[]} findings
 * @property {{problem: Problem, game: number}} [jam] If most games never end.
 * @property {{problem: Problem, game: number | null}} [failed] The first game that could not be played. The figures are then missing.
 */
/** @typedef {{title: string, note: string, found: Found[]}} Check */

// A draft that passes while the designer types on is not worth playing.
const PAUSE_MS = 400;
const MOST_SHOWN = 3;

export class Results {
  #open;
  #changed;
  /** @type {Found[]} */
  found = [];
  #run = 0;

  /** @param {(game: Game) => void} open @param {() => void} changed Is called when more is `found`. */
  constructor(open, changed) {
    this.#open = open;
    this.#changed = changed;
  }

  /** Hides the notice of a fault while the table shows it. @param {Problem} [atTable] */
  leaveOut(atTable) {
    for (const { problem, notice } of this.found) if (notice) notice.hidden = JSON.stringify(problem) === JSON.stringify(atTable);
  }

  /** Stops asking about a draft that is out of date. Its results stay, dimmed. @param {string} why */
  stop(why) {
    this.#run++;
    this.found = [];
    set(part("quick"), { "data-state": "stale" });
    part("quick-state").textContent = why;
  }

  /** @param {FormData} draft @param {number[]} counts The usual one first. */
  async start(draft, counts) {
    this.stop("Playing quick games…");
    const mine = this.#run;
    const current = () => mine === this.#run;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    try {
      const games = current() && (await this.#play(draft, counts, current));
      const checks = current() && !this.found.some(({ fault }) => fault) && (await this.#check(draft, current));
      if (current()) this.#finish(games || 0, checks || 0);
    } catch (error) {
      if (!current()) return;
      set(part("quick"), { "data-state": "stopped" });
      fill(part("quick-state"), `${reason(error)} `, button("Try again", () => this.start(draft, counts), "link"));
    }
  }

  /** @param {number} games @param {number} checks */
  #finish(games, checks) {
    const [wrong, findings] = [this.found.length > 0, part("quick-findings").childElementCount];
    const bad = this.found.some(({ fault }) => fault) ? "Random play has met a fault" : `${counted(this.found.length, "thing")} to look into`;
    const good = `No fault in ${counted(games, "quick game")} and ${counted(checks, "check")}${findings ? `, and ${counted(findings, "finding")} to read` : ""}`;
    set(part("quick"), { "data-state": wrong ? "failed" : "passed" });
    part("quick-state").textContent = wrong ? `✗ ${bad}` : `✓ ${good}`;
    if (!checks) fill(part("quick-checks"), html("li", { class: "quiet" }, "They wait until the fault is mended."));
    // The upper end of a one-sided 95% interval, when nothing was seen.
    const rare = Math.ceil(1000 * (1 - 0.05 ** (1 / games))) / 10;
    part("quick-doubt").textContent = wrong ? "" : `A fault in up to ${rare}% of such games could have been missed.`;
  }

  #clear() {
    set(part("quick"), { "data-state": "running" });
    for (const id of ["quick-headline", "quick-figures", "quick-findings", "quick-checks", "quick-found", "quick-doubt"]) fill(part(id));
  }

  /** @param {string} label @param {Game} game */
  #opener(label, game) {
    return button(label, () => this.#open(game), "link");
  }

  /** @param {Found} found @param {string} source */
  #add(found, source) {
    const { problem, game } = found;
    if (this.found.some((each) => JSON.stringify(each.problem) === JSON.stringify(problem))) return;
    this.found.push(found);
    const place = placeLink(problem);
    const line = html("p", { class: `notice ${found.fault ? "error" : "warning"}` }, html("strong", {}, source, place && ", at ", place, ": "), ...withCode(problem.message), " ", game && this.#opener("Open that game", game));
    found.notice = line;
    part(this.found.length > MOST_SHOWN ? "quick-checks" : "quick-found").append(this.found.length > MOST_SHOWN ? html("li", {}, line) : line);
    this.#changed();
  }

  /** Returns how many games were played. @param {FormData} draft @param {number[]} counts @param {() => boolean} current */
  async #play(draft, counts, current) {
    /** @type {Games[]} */
    const played = [];
    for (const players of counts) {
      /** @type {Games | null} */
      const answer = await post("games", draft, ["players", players]);
      if (!answer || !current()) break;
      if (!played.length) this.#clear();
      const game = (/** @type {number} */ number) => ({ players, seed: answer.seed, game: number, settings: {}, moves: null });
      const who = counted(players, "player");
      if (answer.failed) {
        const { problem, game: number } = answer.failed;
        this.#add({ problem, game: number === null ? null : game(number), fault: true }, `A game of ${who}`);
        break;
      }
      if (!played.length) fill(part("quick-headline"), `With ${who}: ${answer.headline} ${answer.note}`);
      if (answer.jam && !this.found.length) this.#add({ problem: answer.jam.problem, game: game(answer.jam.game), fault: false, jam: true }, `Most games of ${who} go on and on`);
      for (const each of answer.findings) part("quick-findings").append(html("li", {}, `With ${who}: ${each.message} `, this.#opener("Open such a game", game(each.game))));
      played.push(answer);
      fill(part("quick-figures"), figuresTable(played));
    }
    return played.reduce((sum, { games }) => sum + games, 0);
  }

  /** Returns how many checks were run. @param {FormData} draft @param {() => boolean} current */
  async #check(draft, current) {
    let done = 0;
    for (let left = 1; left > 0; ) {
      part("quick-state").textContent = done ? `Checking, ${done} of ${done + left} done…` : "Checking…";
      /** @type {{checks: Check[], left: number} | null} */
      const answer = await post("checks", draft, ["done", done]);
      if (!answer || !current()) break;
      for (const { title, note, found } of answer.checks) {
        part("quick-checks").append(html("li", { class: found.length > 0 && "failed" }, `${found.length ? "✗" : "✓"} ${title}`, note !== "" && html("span", { class: "quiet" }, ` ${note}`)));
        for (const each of found) this.#add(each, `“${title}” fails`);
      }
      [done, left] = [done + answer.checks.length, answer.left];
    }
    return done;
  }
}
