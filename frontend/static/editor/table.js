// The form's variant as players will see it, drawn by the real felt. Arranging its parts writes the layout's settings.

import { fill, html, set } from "../kit/dom.js";
import { Felt } from "../kit/felt.js";
import { Motion } from "../kit/motion.js";
import { Arranger, sideOf } from "./arranging.js";
import { find, folded, listed, read, written } from "./lines.js";
import { button } from "./news.js";
import { ask, painted, reason } from "./server.js";

/** @import { Part } from "../kit/felt-pieces.js" */
/** @import { Table } from "../kit/types.js" */
/** @import { Side } from "./arranging.js" */
/** @typedef {{problems: unknown[], counts: number[], players: number, parts: Part[], remarks: string[], preview: string}} Dealt */

/** The room that a table has on each screen, in pixels. @type {Record<string, [number, number]>} */
const SCREENS = { Phone: [352, 600], "Wide screen": [940, 684] };
/** @type {Side[]} */
const SIDES = ["middle", "player"];

/** What tells a renamed part from a new one. @param {Part} part */
const kindOf = (part) => `${part.kind} ${!!part.closed}`;

export class TablePreview {
  #form;
  #address;
  #fields;
  #screen = html("select", { id: "table-screen" }, ...Object.keys(SCREENS).map((name) => html("option", {}, name)));
  #players = html("select", { id: "table-players" });
  #arranger = new Arranger((side, lines) => this.#write(side, written(lines)));
  // The felt is only to be looked at.
  #stage = html("div", { class: "stage", inert: true });
  #frame = html("div", { class: "stage-frame", "aria-busy": "true" }, this.#stage, this.#arranger.layer);
  #room = html("div", { class: "stage-room" }, this.#frame);
  #notes = html("div", { role: "status" });
  #scrolls = html("p", { class: "help", hidden: true }, "On this screen the table has to scroll. It is drawn taller here, to show every part.");
  /** @type {Dealt | undefined} */
  #dealt;
  /** @type {Felt | undefined} */
  #felt;
  /** The addresses of the images that a worker has painted. @type {Record<string, string>} */
  #faces = {};
  /** The kind of each part that this form has had, by its side and name. @type {Map<string, string>} */
  #kinds = new Map();
  /** The sides and names of the parts that were last dealt. @type {Set<string>} */
  #last = new Set();
  #turn = 0;

  /** @param {HTMLElement} element @param {HTMLFormElement} form */
  constructor(element, form) {
    this.#form = form;
    this.#address = element.dataset.deal ?? "";
    const field = (/** @type {Side} */ side) => /** @type {HTMLTextAreaElement} */ (form.querySelector(`[data-lays-out=${side}]`));
    this.#fields = { middle: field("middle"), player: field("player") };
    const labelled = (/** @type {string} */ label, /** @type {HTMLElement} */ control) => html("div", { class: "field" }, html("label", { for: control.id }, label), control);
    const reset = button("Clear the layout", () => SIDES.forEach((side) => this.#write(side, "")));
    const choices = html("div", { class: "filters" }, labelled("Screen", this.#screen), labelled("Seats shown", this.#players), html("div", { class: "field" }, reset));
    fill(set(element, { hidden: false }), choices, this.#notes, this.#arranger.tools, this.#room, this.#scrolls);
    this.#screen.onchange = () => this.#draw();
    this.#players.onchange = () => this.refresh();
    new ResizeObserver(() => requestAnimationFrame(() => this.#measure())).observe(this.#room);
  }

  /** Deals the form's variant anew. */
  async refresh() {
    const mine = ++this.#turn;
    const body = new FormData(this.#form);
    body.set("players", this.#players.value);
    try {
      /** @type {Dealt} */
      const dealt = await ask(this.#address, body);
      if (mine !== this.#turn) return;
      if (dealt.problems.length) return this.#note(["Mend the form's problems to see its table."], true);
      this.#take(dealt);
      await painted(dealt.preview, () => mine === this.#turn, (faces) => this.#picture(faces));
    } catch (error) {
      if (mine === this.#turn) this.#note([reason(error)], true);
    }
  }

  /** @param {string[]} notes @param {boolean} stale */
  #note(notes, stale) {
    set(this.#frame, { "aria-busy": stale && "true" });
    if (this.#notes.textContent !== notes.join("")) fill(this.#notes, ...notes.map((text) => html("p", { class: "notice warning" }, text)));
  }

  /** @param {Dealt} dealt */
  #take(dealt) {
    const before = this.#dealt;
    this.#dealt = dealt;
    const renamed = SIDES.filter((side) => this.#followRenames(side, dealt.parts));
    this.#note(renamed.length ? [] : dealt.remarks, false);
    if (String(dealt.counts) !== String(before?.counts)) fill(this.#players, ...dealt.counts.map((count) => html("option", {}, count)));
    this.#players.value = String(dealt.players);
    this.#draw();
  }

  /** @param {Record<string, string>} faces */
  #picture(faces) {
    if (Object.entries(faces).every(([key, address]) => this.#faces[key] === address)) return;
    Object.assign(this.#faces, faces);
    // A felt asks for each image only once.
    this.#felt = undefined;
    this.#draw();
  }

  /** Gives a new part the place of one of its kind that has gone. Returns whether there was any. @param {Side} side @param {Part[]} all */
  #followRenames(side, all) {
    const parts = all.filter((part) => sideOf(part) === side);
    const key = (/** @type {string} */ name) => `${side} ${folded(name)}`;
    const present = new Set(all.filter(({ owner }) => (owner === null) === (side === "middle")).map(({ name }) => folded(name)));
    const lines = read(this.#fields[side].value);
    const was = written(lines);
    for (const part of parts.filter(({ name }) => find(lines, name).line < 0 && !this.#last.has(key(name)))) {
      const gone = lines.flat().find((name) => !present.has(folded(name)) && this.#kinds.get(key(name)) === kindOf(part));
      const { line, place } = find(lines, gone ?? "");
      if (gone && find(lines, part.name).line < 0) lines[line][place] = listed(part.name);
    }
    for (const each of this.#last) if (each.startsWith(side)) this.#last.delete(each);
    for (const part of parts) {
      this.#kinds.set(key(part.name), kindOf(part));
      this.#last.add(key(part.name));
    }
    if (written(lines) === was) return false;
    this.#write(side, written(lines));
    return true;
  }

  /** @param {Side} side @param {string} text */
  #write(side, text) {
    this.#fields[side].value = text;
    this.#fields[side].dispatchEvent(new Event("input", { bubbles: true }));
    // An answer that is on its way knows nothing of this. Until the next one, the parts are placed here.
    this.#turn++;
    const lines = read(text);
    for (const part of this.#dealt?.parts ?? []) {
      if ((part.owner === null) !== (side === "middle") || part.kind === "hand") continue;
      const { line, place } = find(lines, part.name);
      delete part.line;
      if (line >= 0) Object.assign(part, { line: line + 1, place: place + 1 });
    }
    this.#draw();
  }

  #draw() {
    if (!this.#dealt) return;
    const { parts, players } = this.#dealt;
    if (!this.#felt) {
      /** @type {Pick<Table, "face" | "name" | "tell">} */
      const table = {
        face: async (key) => this.#faces[key] ?? null,
        name: (seat) => `Seat ${seat + 1}`,
        tell: () => {},
      };
      const root = html("div");
      fill(this.#stage, root);
      this.#felt = new Felt(root, /** @type {Table} */ (table), () => {});
    }
    const [width, height] = SCREENS[this.#screen.value];
    const scene = { seat: 0, seats: Array.from({ length: players }), view: { tabletop: structuredClone(parts) } };
    const hidden = () => Math.max(0, ...[...this.#stage.querySelectorAll("[data-scrolls=y]")].map((pane) => pane.scrollHeight - pane.clientHeight));
    let extra = 0;
    for (let tries = 0; tries < 8 && (!tries || hidden()); tries++) {
      extra += tries ? hidden() + 40 : 0;
      Object.assign(this.#stage.style, { width: `${width}px`, height: `${height + extra}px` });
      this.#felt.draw(scene, new Motion(Infinity), [0], () => "");
    }
    set(this.#scrolls, { hidden: !extra });
    // Otherwise one of them would be the form's first submit button, which Enter presses.
    for (const each of this.#stage.querySelectorAll("button")) each.type = "button";
    this.#measure();
  }

  /** Shrinks the table to the room that the page has, and lays the handles over it. */
  #measure() {
    if (!this.#dealt) return;
    const { offsetWidth: width, offsetHeight: height } = this.#stage;
    const scale = Math.min(1, this.#room.clientWidth / width);
    this.#stage.style.scale = String(scale);
    Object.assign(this.#frame.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    this.#arranger.cover(this.#dealt.parts, this.#stage);
  }
}
