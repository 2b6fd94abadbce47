// Offers a list's rows in place of a sheet's, with what was guessed of it. Nothing changes until they are accepted.

import { arrange, fill, html, set } from "../kit/dom.js";
import { counted, listed } from "../kit/words.js";
import { Choices } from "./choices.js";
import { button } from "./news.js";
import { ask, described, formData, painted, reason } from "./server.js";

/**
 * @typedef {object} Reading
 * @property {import("./server.js").Problem[]} problems With any, it has at most the fields of `Found`.
 * @property {string[][]} lines
 * @property {string[]} notices
 * @property {{kind: string, text: string}[]} changes
 * @property {Record<string, string>} settings
 * @property {{columns?: string}} texts
 * @property {string | null} preview
 */
/** @typedef {Reading & import("./choices.js").Found} Answer */

// More changes than these are folded away.
const FEW = 6;

/** @param {string[]} lines */
const list = (lines) => html("ul", { tabindex: 0 }, ...lines.map((line) => html("li", {}, line)));

export class Offer {
  /**
   * @param {string} address
   * @param {() => Record<string, string>} current The form's rows, uploads, settings and texts, to compare with.
   * @param {(answer: Answer) => void} accepted
   * @param {import("./setting.js").Setting[]} settings
   */
  constructor(address, current, accepted, settings) {
    this.settings = settings;
    this.address = address;
    this.current = current;
    this.accepted = accepted;
    /** What is on offer, in words. Empty if nothing is. */
    this.name = "";
    /** None if the form's own rows are read again. @type {File[]} */
    this.files = [];
    // Counts the requests to read a file, so that a late answer to an older one is dropped.
    this.turn = 0;
    /** @type {Answer | undefined} */
    this.answer = undefined;
    this.reading = Promise.resolve();
    /** Where the focus returns after Discard. @type {Element | null} */
    this.opener = null;
    this.choices = new Choices(() => this.refresh());
    this.title = html("strong", { role: "status", tabindex: -1 });
    this.problems = html("div", {});
    this.cards = html("div", { class: "first-cards", role: "group", "aria-label": "The first cards", tabindex: 0 });
    this.warnings = html("div", {});
    this.notices = html("div", {});
    this.actions = html("p", { class: "actions" });
    this.use = button("", () => this.accept(), "primary");
    this.retry = button("Try again", () => this.refresh());
    this.discard = button("Discard", () => {
      this.close();
      if (this.opener instanceof HTMLElement) this.opener.focus();
    });
    this.element = html("div", { hidden: true }, this.title, this.problems, this.cards, this.warnings, this.choices.element, this.notices, this.actions);
  }

  /** @param {File[]} files With none, the roles of the form's own columns are offered. */
  async open(files) {
    this.close();
    this.files = files;
    this.name = files.length ? listed(files.map(({ name }) => name)) : "the new roles";
    this.opener = document.activeElement;
    fill(this.use, files.length ? "Use these rows" : "Use these roles");
    this.say("", files.length ? `Reading ${this.name}.` : "Reading the rows.");
    await this.refresh();
    if (this.files !== files) return;
    // The designer may have gone on typing meanwhile.
    if (document.activeElement === this.opener) this.title.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "start" });
  }

  close() {
    [this.name, this.files, this.answer] = ["", [], undefined];
    this.turn++;
    this.choices.clear();
    set(fill(this.cards), { hidden: true });
    set(this.element, { hidden: true });
  }

  /** Says what the list would change in the rows as they are now. */
  refresh() {
    if (this.name) this.reading = this.read(++this.turn);
    return this.reading;
  }

  /** @param {number} mine */
  async read(mine) {
    const body = formData({ ...this.current(), ...this.choices.fields() });
    for (const file of this.files) body.append("file", file);
    if (!this.files.length) body.set("again", "true");
    set(this.element, { "aria-busy": "true" });
    /** @type {Answer} */
    let answer;
    try {
      answer = await ask(this.address, body);
    } catch (error) {
      if (mine === this.turn) this.say("error", `${this.files.length ? this.name : "The sheet"} was not read. ${reason(error)}`, this.retry);
      return;
    }
    if (mine !== this.turn) return;
    this.choices.show(answer);
    if (answer.problems.length) this.refuse(answer);
    else this.offer(answer);
    this.showCards(answer.preview, () => mine === this.turn).catch(() => set(this.cards, { hidden: true }));
  }

  /** Empties the parts that belong to one answer. @param {"" | "error"} kind @param {string} title @param {HTMLButtonElement} [action] */
  say(kind, title, action) {
    this.answer = undefined;
    set(this.element, { class: `notice list-offer ${kind}`, hidden: false, "aria-busy": false });
    fill(this.title, title);
    for (const part of [this.problems, this.warnings, this.notices]) fill(part);
    arrange(this.actions, action, this.discard);
  }

  /** @param {Answer} answer */
  refuse({ problems, columns, tabs }) {
    const choose = columns?.length || tabs?.length ? "Change a choice below, mend" : "Mend";
    const mend = this.files.length ? `${choose} it and choose it again, or discard it.` : `${choose} the rows, or discard this.`;
    this.say("error", `${this.lead()} ${counted(problems.length, "problem")}. ${mend}`);
    fill(this.problems, list(problems.map((each) => (this.files[1] && each.file ? `${each.file}: ` : "") + described(each))));
  }

  lead() {
    return this.files.length ? `${this.name} ${this.files[1] ? "have" : "has"}` : "The sheet has";
  }

  /** @param {Answer} answer */
  following(answer) {
    return this.settings.filter(({ name }) => name in answer.settings);
  }

  /** @param {Answer} answer */
  offer(answer) {
    const counts = ["added", "changed", "removed"].map((kind) => `${answer.changes.filter((change) => change.kind === kind).length} ${kind}`);
    this.say("", `${this.lead()} ${counted(answer.lines.length - 1, "row")}${this.files.length ? `: ${counts.join(", ")}` : ""}.`, this.use);
    this.answer = answer;
    const becomes = this.following(answer).map(({ label, name }) => `${label}: ${answer.settings[name].replaceAll("\n", " / ") || "empty"}`);
    const suited = becomes.length ? [`Settings that name the old decks or columns change too. ${becomes.join("; ")}.`] : [];
    const [notices, changes] = [[...suited, ...answer.notices], answer.changes.map(({ text }) => text)];
    const summary = html("summary", {}, `What would change (${changes.length})`);
    fill(this.notices, notices.length > 0 && set(list(notices), { class: "whole", tabindex: false }), changes.length > 0 && html("details", { open: changes.length <= FEW }, summary, list(changes)));
  }

  /** Waits for the last choice to be read, so that it is never lost. */
  async accept() {
    for (let awaited; awaited !== this.reading; ) await (awaited = this.reading);
    const { answer } = this;
    if (!answer) return;
    this.close();
    this.accepted(answer);
    for (const setting of this.following(answer)) setting.take(answer.settings[setting.name]);
  }

  /** The old cards stay until the new ones are painted, so the page does not jump. @param {string | null} address @param {() => boolean} wanted */
  async showCards(address, wanted) {
    set(this.cards, { hidden: !address, "aria-busy": "true" });
    if (!address) return;
    /** @type {HTMLElement[]} */
    let images = [];
    const drawn = await painted(address, wanted, (faces) => {
      // Each key is the card's place and its name.
      images = Object.keys(faces).sort().map((key) => html("img", { src: faces[key], alt: key.replace(/^\d+ /, "") }));
    });
    if (!drawn) return;
    set(fill(this.cards, ...images), { hidden: !images.length, "aria-busy": false });
    fill(this.warnings, ...drawn.warnings.slice(0, 3).map((words) => html("p", { class: "help" }, words)));
  }
}
