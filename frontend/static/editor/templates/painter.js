// Asks the server about the design, one request at a time, and waits for the images that a worker paints of it.

import { ask, formData, painted } from "../server.js";

/** @import { Problem } from "../server.js" */
/** @import { Deck, Side, Templates, View } from "./types.js" */
/**
 * @typedef {object} Answer
 * @property {Problem[]} problems
 * @property {boolean} [forgotten] The server no longer has the deck of that token.
 * @property {Deck} [deck]
 * @property {string} typed The text that was sent, after a visual edit or a list's new columns.
 * @property {string} text What a save would store.
 * @property {Templates} data
 * @property {Templates | null} guess
 * @property {Record<Side, string[]>} takes
 * @property {View} view
 * @property {Record<string, string>} images Those that are painted already.
 * @property {string[]} warnings Of those.
 * @property {string | null} preview Where the others will be.
 * @property {boolean} more Whether some were left for a later request.
 */
/**
 * @typedef {object} Page
 * @property {() => FormData} draft The whole form, as it is checked.
 * @property {() => string[]} wanted The images to paint: "stage", "card KEY" or "look NAME".
 * @property {(images: Record<string, string>) => void} show
 * @property {(problems: Problem[], remarks: string[]) => void} report
 * @property {(error: unknown) => void} fail
 */

// These say nothing about the cards, or are sent apart.
const LEFT_OUT = ["text-templates", "name", "note", "seen", "csrfmiddlewaretoken"];
// The remarks take every card into account, so they wait for a pause in the work.
const REMARKS_MS = 700;

export class Painter {
  /** @param {string} address @param {import("./design.js").Design} design @param {Page} page */
  constructor(address, design, page) {
    this.address = address;
    this.design = design;
    this.page = page;
    /** The form that the deck's token stands for. */
    this.print = "";
    /** @type {Promise<void> | null} */
    this.asking = null;
    this.again = false;
    this.requests = 0;
    /** The token of the deck that the design was last answered for. */
    this.earlier = "";
    /** The remarks on the whole deck, and the design that they are about. @type {{about: string, all: string[]}} */
    this.remarks = { about: "", all: [] };
    /** What went wrong in painting this design, so far. @type {string[]} */
    this.warnings = [];
    this.warned = "";
    this.timer = 0;
  }

  /** Resolves once the newest state is answered. */
  refresh() {
    this.again = true;
    return (this.asking ??= this.askWhileChanged());
  }

  async askWhileChanged() {
    // One edit may send several events.
    await Promise.resolve();
    while (this.again) {
      this.again = false;
      await this.askOnce().catch(this.page.fail);
    }
    this.asking = null;
  }

  async askOnce() {
    const { design, page } = this;
    const [draft, turn, mine] = [page.draft(), design.turn, ++this.requests];
    for (const name of LEFT_OUT) draft.delete(name);
    const print = JSON.stringify([...draft]);
    // A thousand rows are sent and read once, and not with every drag.
    const body = print === this.print ? formData({ deck: design.deck.token }) : draft;
    for (const [name, value] of Object.entries({ templates: design.text, side: design.side, template: design.name, card: design.card })) body.set(name, value);
    if (design.ahead) body.set("design", JSON.stringify(design.data));
    if (print !== this.print || this.earlier !== design.deck.token) body.set("earlier", this.earlier);
    const images = page.wanted();
    for (const image of images) body.append("image", image);
    /** @type {Answer} */
    const answer = await ask(this.address, body);
    if (answer.deck) [design.deck, this.print] = [answer.deck, print];
    if (answer.forgotten) this.print = "";
    if (answer.forgotten || turn !== design.turn) return void (this.again = true);
    if (answer.problems.length) return page.report(answer.problems, []);
    this.earlier = design.deck.token;
    design.answered(answer);
    page.show(answer.images);
    if (this.about() !== this.warned) [this.warnings, this.warned] = [[], this.about()];
    this.report(answer.warnings);
    const wanted = () => mine === this.requests && turn === design.turn;
    clearTimeout(this.timer);
    if (images.length && this.remarks.about !== this.about()) this.timer = setTimeout(() => this.askForRemarks(wanted).catch(page.fail), REMARKS_MS);
    if (answer.preview) painted(answer.preview, wanted, page.show).then((drawn) => {
      if (drawn) this.report(drawn.warnings);
      if (drawn && answer.more) this.refresh();
    }, page.fail);
  }

  about() {
    return this.earlier + this.design.written;
  }

  /** @param {string[]} warnings */
  report(warnings) {
    this.warnings.push(...warnings);
    this.page.report([], [...this.remarks.all, ...this.warnings]);
  }

  /** @param {() => boolean} wanted */
  async askForRemarks(wanted) {
    if (!wanted()) return;
    const about = this.about();
    const { remarks } = await ask(this.address, formData({ deck: this.earlier, templates: this.design.text, remarks: "all" }));
    if (!remarks || about !== this.about()) return;
    this.remarks = { about, all: remarks };
    if (wanted()) this.report([]);
  }
}
