// The Workshop's page: checks the draft as it is typed, and keeps the forms and marks in step with it.
//
// `workshop` sends the events "edited", then "passed" (its detail is the check's answer) or "failed".

import { fill, html, set } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { CardDesign, DESIGN_PAUSE_MS } from "../card-design.js";
import { cardTextFields, onCardText } from "../card-texts.js";
import { Draft, announceDraft, pointToDraft } from "../draft.js";
import { FIRST_ROW } from "../grid.js";
import { button } from "../news.js";
import { SignedOut, Unreachable, ask, reason } from "../server.js";
import { known } from "./code.js";
import { Findings } from "./findings.js";
import { RowCard } from "./row-card.js";
import { RulesPane } from "./rules.js";
import { Saving } from "./saving.js";
import { SettingsPane } from "./settings.js";
import { Sheets } from "./sheets.js";
import { named, part, start } from "./start.js";
import { TRIAL, Tabs } from "./tabs.js";

/** @typedef {import("./start.js").Finding} Finding */
/** @typedef {import("./start.js").FormShape} FormShape */
/** @typedef {{problems: Finding[], remarks: Finding[], form: FormShape | null, names: import("./start.js").Names, counts: number[], players: number, preview?: string, superseded?: boolean}} Answer */

const PAUSE_MS = 400;
// After a change to a plain card's values, which its preview is to follow within half a second.
const CARD_PAUSE_MS = 80;
// Checking and dealing more rows than this would slow the next card, so that waits for a longer pause.
const MANY_ROWS = 150;
const RETRY_MS = 5000;

/** @param {string} name */
const titled = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** @param {FormData} draft */
const printOf = (draft) => JSON.stringify([...draft]);

export class Workshop extends EventTarget {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    super();
    this.form = form;
    this.stored = new Draft(form);
    const restored = !start.typed && this.stored.restore();
    this.unsaved = restored || Boolean(start.typed);
    const fields = start.typed ?? start.before;
    /** @type {{shape: FormShape, names: import("./start.js").Names, readable: string, settings: [string, string][], sheets: [string, string][]}} */
    const kept = JSON.parse((restored && this.field("kept").value) || "null") ?? {
      shape: start.form,
      names: start.names,
      readable: start.before["text-rules"],
      settings: named(fields, "set-"),
      sheets: named(fields, "rows-"),
    };
    // The last rules whose top level could be read, and the forms that they declare.
    this.readable = kept.readable;
    this.shape = kept.shape;
    known.names = kept.names;
    /** Names this tab to the server, which drops its older drafts. */
    this.page = Math.random().toString(36).slice(2);
    /** The last draft that passed. @type {FormData | null} */
    this.passed = null;
    /** Its numbers of players, and the usual one. @type {{counts: number[], players: number} | null} */
    this.seating = null;
    /** Their rows count as in the grid. @type {Finding[]} */
    this.problems = [];
    /** @type {Finding[]} */
    this.remarks = [];
    /** What trying the game has found. It lasts until the next edit. @type {Finding[]} */
    this.found = [];
    // Whether the listeners have been told about the draft as it is.
    this.told = false;
    this.timer = 0;
    // Counts changes, so that a late answer to an older draft is dropped.
    this.turn = 0;
    /** The sheet whose chosen row has a preview, and that row. @type {{sheet: import("./sheets.js").SheetPane, row: number} | undefined} */
    this.active = undefined;
    this.card = new RowCard(this);

    const edited = () => this.edited();
    this.rules = new RulesPane(form, edited);
    this.settings = new SettingsPane(part("pane-settings"), new Map(kept.settings), edited);
    this.sheets = new Sheets(form, new Map(kept.sheets), (sheet, changed) => this.touched(sheet, changed), () => this.readable);
    this.tabs = new Tabs(part("tabs"), (key) => key === "changes" && this.compare());
    this.findings = new Findings((finding) => this.placeOf(finding), (finding) => this.visit(finding));
    this.saving = new Saving(this);
    this.reshape(this.shape);
    this.design = new CardDesign(part("designer"), () => this.draft(), true);
    this.field("text-rulebook").addEventListener("input", edited);
    onCardText((name) => (name === "templates" ? this.changed(DESIGN_PAUSE_MS) : this.edited()));
    for (const field of form.querySelectorAll("[name=name], [name=note]")) field.addEventListener("input", () => (this.unsaved = true));
    // A phone may end a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => this.keep());
    addEventListener("pagehide", () => this.keep());
    // Closing the tab would end the draft.
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
    // After a sign-in in another tab, or a lost connection.
    for (const event of ["focus", "online"]) addEventListener(event, () => "failed" in part("verdict").dataset && this.checkSoon());
    if (restored) {
      const notice = announceDraft(form, () => this.forget());
      part("workshop").before(notice);
      // Its button would also discard all that is typed from now on.
      this.addEventListener("edited", () => notice.remove(), { once: true });
    }
    part("workshop").before(...this.stored.others().map(pointToDraft));
    this.checkSoon(0);
    this.followLink();
  }

  /** Opens the place that the address names: #design, #line=12, or #cell=SHEET,ROW,COLUMN with any ,LINE after it. */
  followLink() {
    if (location.hash === "#design") return this.tabs.open("design");
    const given = new URLSearchParams(location.hash.slice(1));
    const [sheet, row, column, line] = given.get("cell")?.split(",") ?? [];
    if (sheet || given.has("line")) this.goTo({ sheet, row: Number(row) || 0, column, line: Number(line ?? given.get("line")) || 0 });
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  /** The draft, as the server takes it. @param {boolean} [defaults] Whether to add the settings that are at their defaults. */
  draft(defaults = false) {
    const data = new FormData();
    for (const name of ["text-rules", "text-rulebook", "uploads"]) data.set(name, this.field(name).value);
    for (const [name, value] of [...Object.entries(cardTextFields()), ...this.settings.fields(defaults), ...this.sheets.fields()]) data.set(name, value);
    return data;
  }

  /** Shows a place in the draft, whose row counts as the server's do. @param {Partial<Finding>} place */
  goTo(place) {
    this.visit(this.inGrid([{ message: "", ...place }])[0]);
  }

  /** Lists and marks what trying the draft has found, until the next edit. @param {Finding[]} findings */
  remark(findings) {
    // The table still plays an older draft, whose lines may have moved.
    if (!this.told || this.problems.length) return;
    this.found = this.inGrid(findings);
    this.mark();
  }

  edited(pause = PAUSE_MS) {
    this.changed(pause);
    this.design.follow();
  }

  /** @param {number} pause How long to wait for more, before it is checked. */
  changed(pause) {
    this.unsaved = true;
    this.told = false;
    this.found = [];
    set(part("verdict"), { "aria-busy": "true" });
    this.checkSoon(pause);
    this.dispatchEvent(new Event("edited"));
  }

  /** @param {import("./sheets.js").SheetPane} sheet @param {boolean} changed */
  touched(sheet, changed) {
    if (!changed && sheet === this.active?.sheet && sheet.grid.row === this.active.row) return;
    this.active = { sheet, row: sheet.grid.row };
    set(sheet.preview, { "aria-busy": "true" });
    // Rules that are half typed have mistakes, which should not flash up between two keys.
    const inRules = sheet.shape.columns.some(({ name, rules }) => rules && name === sheet.rows.columns[sheet.grid.column]);
    this.card.showSoon();
    const slow = this.card.apart && !inRules && sheet.rows.rows.length > MANY_ROWS;
    if (changed) this.edited(slow ? DESIGN_PAUSE_MS : inRules || this.card.apart ? PAUSE_MS : CARD_PAUSE_MS);
    else if (!this.card.apart || this.problems.length) this.checkSoon(CARD_PAUSE_MS);
  }

  checkSoon(pause = PAUSE_MS) {
    if (this.saving.busy) return;
    clearTimeout(this.timer);
    this.turn++;
    this.timer = setTimeout(() => {
      const checking = this.checkNow();
      const mine = this.turn;
      checking.catch((error) => {
        if (mine !== this.turn) return;
        this.fail("", error);
        if (error instanceof Unreachable) this.checkSoon(RETRY_MS);
      });
    }, pause);
  }

  /** Resolves once the forms and the problems are those of the draft, or it has changed again. */
  async checkNow() {
    clearTimeout(this.timer);
    const mine = ++this.turn;
    this.keep();
    let draft;
    /** @type {Answer} */
    let answer;
    // Rules that declare other settings or columns change what is sent, so that draft is checked in its turn.
    do {
      draft = this.draft();
      const body = this.draft();
      body.set("page", this.page);
      if (!this.card.apart) for (const [name, value] of this.card.row()) body.set(name, value);
      answer = await ask(this.form.dataset.check ?? "", body);
      if (mine !== this.turn) return;
      if (answer.form) {
        [this.readable, known.names] = [String(draft.get("text-rules")), answer.names];
        this.reshape(answer.form);
      }
    } while (answer.superseded || printOf(draft) !== printOf(this.draft()));
    this.problems = this.inGrid(answer.problems);
    this.remarks = this.inGrid(answer.remarks).map((each) => ({ ...each, remark: true }));
    if (this.saving.busy) this.mark();
    else this.report("");
    for (const pane of this.sheets.panes) pane.refreshOffer();
    if (this.tabs.current === "changes" && !this.saving.busy) this.compare();
    this.tell(draft, answer);
    this.card.checked(answer.preview, this.problems.length > 0).catch(() => {});
  }

  /** @param {FormData} draft @param {Answer} answer */
  tell(draft, answer) {
    if (this.told) return;
    this.told = true;
    if (!answer.problems.length) [this.passed, this.seating] = [draft, answer];
    this.dispatchEvent(new CustomEvent(answer.problems.length ? "failed" : "passed", { detail: answer }));
  }

  /** @param {FormShape} shape */
  reshape(shape) {
    this.shape = shape;
    this.settings.reshape(shape);
    this.sheets.reshape(shape.sheets);
    const own = (/** @type {string} */ key) => ({ key, label: titled(key), pane: part(`pane-${key}`) });
    const sheets = this.sheets.panes.map(({ name, section }) => ({ key: section.id, label: titled(name), pane: section }));
    this.tabs.all = [own("rules"), ...sheets, ...(sheets.length ? [own("design")] : []), ...["settings", "rulebook", "changes"].map(own), { key: TRIAL, label: "Try it", pane: part(TRIAL) }];
    this.tabs.draw();
  }

  /** Renumbers the server's rows as the grid shows them. @param {Finding[]} findings */
  inGrid(findings) {
    return findings.map((each) => ({ ...each, row: each.row && this.sheets.named(each.sheet)?.rows.numberOf(each.row) }));
  }

  /** The tab that a finding is in, or "". @param {Finding} finding */
  tabOf({ sheet, setting, text, line }) {
    if (sheet) return this.sheets.named(sheet)?.section.id ?? "";
    if (text === "templates" || text === "files") return "design";
    return setting ? "settings" : text || (line ? "rules" : "");
  }

  /** @param {Finding} finding */
  visit(finding) {
    const [tab, sheet] = [this.tabOf(finding), this.sheets.named(finding.sheet)];
    if (tab) this.tabs.open(tab);
    if (sheet && finding.row) sheet.cells.goToLine(finding.row - FIRST_ROW, Math.max(0, sheet.rows.columns.indexOf(finding.column ?? "")), finding.line ?? 0);
    else if (tab === "rules") this.rules.go(finding.line || 1);
    else if (finding.text === "templates" && finding.line) this.design.go(finding.line);
    else if (tab === "rulebook") this.field("text-rulebook").focus();
    else this.settings.named(finding.setting)?.input.focus();
  }

  /** @param {Finding} finding */
  placeOf({ sheet, setting, text, row, column, line }) {
    const whole = this.settings.named(setting)?.shape.label ?? (sheet || setting || (text !== "rules" || !line ? text : ""));
    return [whole && titled(whole), row && `row ${row}`, column, line && `${whole ? "line" : "Line"} ${line}`].filter(Boolean).join(", ");
  }

  mark() {
    const all = this.findings.show([...this.problems, ...this.found, ...this.remarks]);
    this.rules.show(all.filter((each) => this.tabOf(each) === "rules"));
    this.settings.show(all);
    for (const { name, cells } of this.sheets.panes) {
      cells.problems = /** @type {import("../server.js").Problem[]} */ (all.filter(({ sheet }) => sheet === name));
      cells.mark();
    }
    const tabs = all.filter(({ remark }) => !remark).map((each) => this.tabOf(each));
    this.tabs.counts = new Map(tabs.map((key) => [key, tabs.filter((each) => each === key).length]));
    this.tabs.draw();
  }

  /** @param {string} lead */
  report(lead) {
    this.mark();
    if (!this.problems.length) return this.say(false, "No mistakes found.");
    // A problem with no place may be the site's, such as being busy.
    const again = !this.problems.some((each) => this.tabOf(each)) && this.again();
    this.say(true, `${lead}${counted(this.problems.length, "problem")} to mend. `, again);
  }

  again() {
    return button("Check again", () => this.checkSoon(0), "link");
  }

  /** @param {boolean} bad @param {...(string | Node | false)} words */
  say(bad, ...words) {
    fill(set(part("verdict"), { class: bad && "bad", "aria-busy": false, "data-failed": false }), ...words);
  }

  /** @param {string} lead @param {unknown} error */
  fail(lead, error) {
    const signIn = html("a", { href: this.form.dataset.signIn, target: "_blank" }, "Sign in again in another tab");
    this.say(true, `${lead}${reason(error)} `, error instanceof SignedOut ? signIn : this.again());
    set(part("verdict"), { "data-failed": true });
  }

  /** Shows how the draft differs from its version. */
  async compare() {
    const [pane, print] = [part("pane-changes"), printOf(this.draft())];
    fill(pane, html("p", { class: "quiet" }, "Comparing."));
    try {
      const answer = await ask(this.form.dataset.changes ?? "", this.draft(true));
      if (print !== printOf(this.draft())) return;
      // A template of ours made it, and escaped the designer's words.
      pane.innerHTML = answer.html;
    } catch (error) {
      fill(pane, html("p", { class: "notice error" }, reason(error)));
    }
  }

  /** Stores the draft in this tab, with what the form's own fields do not hold. */
  keep() {
    if (!this.unsaved) return;
    const { shape, readable } = this;
    this.field("kept").value = JSON.stringify({ shape, readable, names: known.names, settings: [...this.settings.chosen], sheets: this.sheets.kept() });
    this.stored.keepOrWarn(part("findings"));
  }

  forget() {
    this.unsaved = false;
    this.stored.drop();
  }
}

export const workshop = new Workshop(/** @type {HTMLFormElement} */ (part("editor")));
