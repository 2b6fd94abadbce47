// Takes the files for a sheet, and puts each picture on the rows that it is meant for. Where that is unclear, it asks.

import { html } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { cardTextFields, setCardText } from "./card-texts.js";
import { button, tell } from "./news.js";
import { ask, formData, reason } from "./server.js";
import { idOf, isFont, nameOf, upload } from "./uploading.js";

/** @typedef {{arts: string[], files: string, kept: Record<string, boolean>, missing: string[], more_missing: number, notices: string[]}} Placed */

/** Returns a picture's name without its folder, id or extension. @param {string} art */
const stem = (art) => nameOf(art).replace(/^.*[/\\]/, "").replace(/\.\w{3,4}$/, "").trim().toLowerCase();

/** A name for a row, from its picture's file name. @param {string} art */
const titleOf = (art) => stem(art).replace(/[_\s]+/g, " ").replace(/^./u, (first) => first.toUpperCase()).slice(0, 30);

export class Pictures {
  /**
   * @param {HTMLFormElement} form
   * @param {string} name The sheet's.
   * @param {import("./grid.js").Grid} grid
   * @param {(lists: File[]) => void} offer Offers the rows of these lists.
   * @param {boolean} makesRows Whether a picture that is meant for no row gets a new one.
   */
  constructor(form, name, grid, offer, makesRows) {
    this.form = form;
    this.name = name;
    this.grid = grid;
    this.offer = offer;
    this.makesRows = makesRows;
    /** The files uploaded for this sheet. The rows of a later list may name them. @type {string[]} */
    this.all = [];
    /** What went wrong with the files that came with the list on offer. @type {string[]} */
    this.notices = [];
    // Uploads take turns, and a save waits for them.
    this.done = Promise.resolve();
    // Counts the pictures that were refused, or found no row.
    this.strays = 0;
    this.element = html("div", { role: "status" });
  }

  /** @param {() => Promise<void>} work */
  later(work) {
    this.done = this.done.then(work).catch((error) => this.fail(error));
  }

  /** @param {unknown} error */
  fail(error) {
    this.strays++;
    tell(this.element, "error", reason(error));
  }

  /**
   * Takes lists, pictures, fonts and zips.
   * @param {File[]} files
   * @param {"list" | "rows" | "chosen row"} meant What pictures that come with no list are for.
   */
  take(files, meant) {
    // The chosen row is noted now, since the choice may change during the upload.
    const chosen = meant === "chosen row" ? this.grid.chosenRow() : undefined;
    this.later(async () => {
      const { lines, lists, given, notices, failed } = await upload(this.form, files, this.element, this.makesRows);
      this.all.push(...lines);
      this.strays += Number(failed);
      const found = given.length ? given : await this.listsFor(lists, meant === "list" && !this.makesRows ? lines : [], notices, this.grid.sheet.lines());
      if (!found.length) return this.place(lines, notices, failed, true, chosen);
      this.notices = failed ? notices : [];
      if (lines.length || notices.length) tell(this.element, failed ? "error" : "", `${counted(lines.length, "file")} came with the list.`, notices);
      this.offer(found);
    });
  }

  /**
   * Chooses among the lists in a zip or a folder, or has one made of images that are not the art of `rows`.
   * @param {File[]} lists @param {string[]} images @param {string[]} notices @param {string[][]} rows
   */
  async listsFor(lists, images, notices, rows = [[]]) {
    if (!lists.length && !images.length) return [];
    const body = formData({ sheet: this.name, lists: lists.map(({ name }) => name).join("\n"), sent: images.join("\n"), rows: JSON.stringify(rows) });
    /** @type {{chosen: string[], made: {name: string, text: string} | null, notices: string[]}} */
    const { chosen, made, notices: more } = await ask(this.form.dataset.chooseList ?? "", body);
    notices.push(...more);
    return made ? [new File([made.text], made.name)] : lists.filter(({ name }) => chosen.includes(name));
  }

  /** Gives pictures to the rows that name them. Call it after a list replaces the rows. @param {string[]} former The `art` of the rows before. */
  placeAgain(former) {
    const notices = this.notices.splice(0);
    this.later(() => this.place([...new Set(this.all)], notices, notices.length > 0, false, undefined, former));
  }

  /**
   * @param {string[]} lines @param {string[]} notices @param {boolean} failed
   * @param {boolean} fresh Whether they have just come, and so may replace the rows' pictures.
   * @param {string[]} [chosen] @param {string[]} [former]
   */
  async place(lines, notices, failed, fresh, chosen, former = []) {
    const { sheet } = this.grid;
    const [rows, own, name] = [[...sheet.rows], sheet.columns.indexOf("art"), sheet.columns.indexOf("name")];
    const before = rows.map((row) => row[own]);
    const flags = { renew: fresh, several: lines.length > 1, keep: lines.length > 1 && !this.makesRows };
    const body = formData({ ...cardTextFields(), sheet: this.name, rows: JSON.stringify(sheet.lines()), sent: lines.join("\n"), former: former.join("\n") });
    for (const [flag, on] of Object.entries(flags)) if (on) body.set(flag, "true");
    /** @type {Placed} */
    const placed = await ask(this.form.dataset.place ?? "", body);
    if (fresh) sheet.remember();
    const moved = rows.filter((row, at) => row[own] === before[at] && placed.arts[at] !== before[at].trim() && (row[own] = placed.arts[at]));
    const spare = () => lines.filter((line) => !(line in placed.kept) && !isFont(line) && !this.rowsOf(line).length);
    for (const line of fresh ? spare() : []) {
      const row = (lines.length === 1 && chosen) || (this.makesRows && sheet.spare());
      if (row) row[own] = line;
      if (row && this.makesRows) row[name] ||= titleOf(line);
    }
    if (fresh) this.strays += spare().length;
    setCardText("files", placed.files);
    if (fresh || moved.length) this.grid.redraw();
    this.report(lines, placed, [...notices, ...placed.notices], failed);
    if (fresh) this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} lines @param {Placed} placed @param {string[]} notices @param {boolean} failed */
  report(lines, { kept, missing, more_missing: more }, notices, failed) {
    if (!lines.length && !missing.length && !notices.length) return this.element.replaceChildren();
    const unused = lines.filter((line) => !kept[line] && !isFont(line) && !this.rowsOf(line).length);
    const used = lines.filter((line) => !unused.includes(line));
    const counts = [
      lines.length > 1 && `${used.length} of ${lines.length} files found a place.`,
      missing.length > 0 && `Still missing: ${counted(missing.length + more, "picture")}.`,
    ].filter(Boolean);
    const wanting = missing.length ? [`Not uploaded yet: ${missing.join(", ")}${more ? ` and ${more} more` : ""}.`] : [];
    const make = unused.length > 1 && !this.makesRows ? [button("Make a card of each", () => this.makeCards(unused))] : [];
    const each = [...unused, ...used].map((line) => this.line(line, kept[line]));
    tell(this.element, failed ? "error" : "", counts.join(" ") || "Pictures", [...notices, ...wanting, ...each], ...make);
  }

  /** @param {string[]} images */
  makeCards(images) {
    this.later(async () => this.offer(await this.listsFor([], images, [])));
  }

  /** @param {string} line */
  rowsOf(line) {
    const arts = this.grid.sheet.column("art");
    return this.grid.sheet.rows.filter((_, at) => arts[at].endsWith(idOf(line)));
  }

  /** Returns the rows that have another picture of the same name. @param {string} art */
  holders(art) {
    const arts = this.grid.sheet.column("art");
    return this.grid.sheet.rows.filter((_, at) => idOf(arts[at]) && idOf(arts[at]) !== idOf(art) && stem(arts[at]) === stem(art));
  }

  /**
   * Builds a line that says where a file went, with buttons that put a picture on other rows too.
   * @param {string} art @param {boolean} [called] If it is kept under its name: whether anything calls it by that.
   */
  line(art, called) {
    const { sheet } = this.grid;
    const names = (/** @type {string[][]} */ rows) => rows.map((row) => row[sheet.columns.indexOf("name")]).join(", ");
    const on = this.rowsOf(art);
    if (isFont(art)) return `${nameOf(art)}: ${called === undefined ? "left out" : "a font that templates can now take"}.`;
    if (called && !on.length) return `${nameOf(art)}: a back, an icon or a template's picture.`;
    const where = on.length ? `on ${names(on)}` : `on no row yet${called === undefined ? "" : ", and kept under its name"}`;
    const line = html("span", { class: "placing" }, `${nameOf(art)}: ${where}. `);
    /** @param {string[][]} rows */
    const put = (rows) => {
      sheet.remember();
      for (const row of rows) row[sheet.columns.indexOf("art")] = art;
      this.grid.redraw();
      line.replaceWith(this.line(art, called));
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
