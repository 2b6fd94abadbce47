// Uploads pictures, and puts each on the rows that it is meant for. Where that is unclear, it asks.

import { html } from "../kit/dom.js";
import { button, tell } from "./news.js";
import { ask, formData, reason } from "./server.js";

const ID = /#[0-9a-f]{32}$/;
const EXTENSION = /\.(png|jpe?g|webp|gif)$/i;

/** A picture's file name, without its id. @param {string} art */
const fileOf = (art) => art.replace(ID, "");

/** Returns a picture's name without its folder, id or extension. @param {string} art */
const stem = (art) => fileOf(art).replace(/^.*[/\\]/, "").replace(EXTENSION, "").trim().normalize().toLowerCase();

/** A name for a row, from its picture's file name. @param {string} art */
const titleOf = (art) => stem(art).replace(/[_\s]+/g, " ").replace(/^./u, (first) => first.toUpperCase()).slice(0, 30);

export class Pictures {
  /**
   * @param {string} address
   * @param {import("./grid.js").Grid} grid
   * @param {(art: string) => void} uploaded
   * @param {boolean} makesRows Whether a picture that is meant for no row gets a new one.
   */
  constructor(address, grid, uploaded, makesRows) {
    this.makesRows = makesRows;
    this.address = address;
    this.grid = grid;
    this.uploaded = uploaded;
    /** The pictures uploaded in this form. The rows of a later file may name them. @type {string[]} */
    this.all = [];
    // Uploads take turns, and a save waits for them.
    this.done = Promise.resolve();
    // Counts the pictures that were refused, or found no row.
    this.strays = 0;
    this.element = html("div", { role: "status" });
  }

  /** @param {File[]} files @param {boolean} toChosen Whether a single picture may go to the chosen row. */
  add(files, toChosen) {
    // The chosen row is noted now, since the choice may change during the upload.
    const chosen = toChosen && files.length === 1 ? this.grid.chosenRow() : undefined;
    this.done = this.done.then(async () => {
      const [arts, failures] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
      for (const [done, file] of files.entries()) {
        tell(this.element, "", `Uploading picture ${done + 1} of ${files.length}.`);
        try {
          const { art } = await ask(this.address, formData({ file }));
          this.uploaded(art);
          arts.push(art);
        } catch (error) {
          failures.push(reason(error).includes(file.name) ? reason(error) : `${file.name}: ${reason(error)}`);
        }
      }
      this.all.push(...arts);
      this.grid.sheet.remember();
      this.place(arts, files.length > 1, chosen, failures);
      this.strays += failures.length + arts.filter((art) => !this.grid.sheet.column("art").includes(art)).length;
      this.grid.redraw();
      this.element.scrollIntoView({ block: "nearest" });
    });
  }

  /** Gives uploaded pictures to the rows that name them. Call it after a file replaces the rows. */
  placeAgain() {
    const [names, art] = [this.grid.sheet.column("name"), this.grid.sheet.columns.indexOf("art")];
    for (const each of this.all) {
      const bare = this.grid.sheet.rows.filter((row, at) => !ID.test(row[art]) && stem(row[art] || names[at]) === stem(each));
      for (const row of bare) row[art] = each;
    }
    if (this.all.length) tell(this.element, "", "Pictures", this.all.map((each) => this.line(each)));
  }

  /**
   * @param {string[]} arts
   * @param {boolean} several Only a batch replaces the pictures of its names unasked: a single image.png may be any.
   * @param {string[] | undefined} chosen
   * @param {string[]} failures
   */
  place(arts, several, chosen, failures) {
    const { rows } = this.grid.sheet;
    const [own, name] = ["art", "name"].map((column) => this.grid.sheet.columns.indexOf(column));
    for (const art of arts) {
      if (arts.filter((each) => stem(each) === stem(art)).length > 1) continue;
      const asking = rows.filter((row) => (row[own] && !ID.test(row[own]) && stem(row[own]) === stem(art)) || stem(row[name]) === stem(art));
      const holding = this.holders(art);
      const replaced = several && new Set(holding.map((row) => row[own])).size === 1 ? holding : [];
      const named = [...asking, ...replaced];
      if (!named.length && chosen) named.push(chosen);
      if (!named.length && this.makesRows) named.push(this.grid.sheet.spare());
      for (const row of named) row[own] = art;
      if (this.makesRows) named[0][name] ||= titleOf(art);
    }
    tell(this.element, failures.length ? "error" : "", "Pictures", [...failures, ...arts.map((art) => this.line(art))]);
  }

  /** Returns the rows that have another picture of the same name. @param {string} art */
  holders(art) {
    const arts = this.grid.sheet.column("art");
    return this.grid.sheet.rows.filter((_, at) => arts[at] !== art && ID.test(arts[at]) && stem(arts[at]) === stem(art));
  }

  /** Builds a line that names a picture's rows, with buttons that put it on others too. @param {string} art */
  line(art) {
    const { sheet } = this.grid;
    const names = (/** @type {string[][]} */ rows) => rows.map((row) => row[sheet.columns.indexOf("name")]).join(", ");
    const on = sheet.rows.filter((row) => row[sheet.columns.indexOf("art")] === art);
    const line = html("span", { class: "placing" }, `${fileOf(art)}: ${on.length ? `on ${names(on)}` : "on no row yet"}. `);
    /** @param {string[][]} rows */
    const put = (rows) => {
      sheet.remember();
      for (const row of rows) row[sheet.columns.indexOf("art")] = art;
      this.grid.redraw();
      line.replaceWith(this.line(art));
    };
    const hint = html("span", {});
    line.append(button("Put it on the chosen row", () => {
      const row = this.grid.chosenRow();
      if (row) put([row]);
      else hint.textContent = "Choose a row in the grid first.";
    }, "link"));
    if (!on.length && this.holders(art).length) line.append(button(`Replace the picture of ${names(this.holders(art))}`, () => put(this.holders(art)), "link"));
    line.append(hint);
    return line;
  }
}
