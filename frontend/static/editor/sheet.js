// One sheet of the form: its grid, its card's preview, and files and pictures on their way in.
// The form still sends the rows as the text of its textarea.

import { fill, html, set } from "../kit/dom.js";
import { fromCsv, parse, toCsv } from "./cells.js";
import { FIRST_ROW, Grid } from "./grid.js";
import { Rows } from "./rows.js";
import { ask, counted, described, formData, reason } from "./server.js";

/** @typedef {import("./server.js").Problem} Problem */

/** Its name in a cell or an upload, without folder, id or extension. @param {string} art */
const stem = (art) => art.replace(/#[0-9a-f]{32}$/, "").replace(/^.*[/\\]/, "").replace(/\.\w{3,4}$/, "").trim().toLowerCase();

export class SheetEditor {
  /**
   * @param {HTMLElement} section
   * @param {HTMLFormElement} form
   * @param {(editor: SheetEditor, changed: boolean) => void} touched
   */
  constructor(section, form, touched) {
    this.section = section;
    this.form = form;
    this.name = section.dataset.sheet ?? "";
    this.text = /** @type {HTMLTextAreaElement} */ (section.querySelector("textarea"));
    this.file = /** @type {HTMLInputElement} */ (section.querySelector("[type=file]"));
    this.uploads = /** @type {HTMLInputElement} */ (form.elements.namedItem("uploads"));
    /** @type {{columns: import("./grid.js").Column[], before: string[][], open: boolean}} */
    const { columns, before, open } = JSON.parse(section.querySelector("script")?.textContent ?? "");
    this.sheet = new Rows(columns.map((column) => column.name), before);
    const lines = fromCsv(this.text.value);
    // After a refused upload the text is that file's own, and stays text until it is mended.
    this.gridded = before[0].every((name) => name === "art" || lines[0].includes(name))
      && new Set(lines[0]).size === lines[0].length
      && lines.every((line) => line.length <= lines[0].length);
    if (this.gridded) this.sheet.load(lines);
    this.grid = new Grid(this.name, this.sheet, columns, {
      changed: () => {
        this.text.value = toCsv(this.sheet.lines());
        touched(this, true);
      },
      chosen: () => touched(this, false),
      pasted: (text) => this.paste(text),
    });
    if (open) this.grid.offerOwnColumns();
    this.errors = html("ul", { class: "errorlist" });
    this.news = html("div", { role: "status" });
    this.preview = html("div", { class: "preview" }, html("div", { class: "gap" }, "Choose a row to see its card."));
    this.grid.element.append(this.errors);
    this.bench = html("div", { class: "workbench" }, this.grid.element, this.preview);
    this.text.oninput = () => touched(this, true);
    this.text.closest(".field")?.before(this.bench, this.news);
    // Or choosing the same file, once mended, would be no change.
    this.file.onclick = () => (this.file.value = "");
    this.file.onchange = () => this.file.files?.[0] && this.read(this.file.files[0]);
    this.addPictureField();
    this.showGrid();
  }

  showGrid() {
    set(this.bench, { hidden: !this.gridded });
    set(/** @type {Element} */ (this.text.closest(".field")), { hidden: this.gridded });
    if (!this.gridded) return;
    // Links to the sheet's errors now lead to the grid.
    this.bench.id = `id_rows-${this.name}`;
    this.text.removeAttribute("id");
  }

  addPictureField() {
    const id = `pictures-${this.name}`;
    const input = html("input", { id, type: "file", multiple: true, accept: ".png,.jpg,.jpeg,.webp,.gif" });
    input.onchange = () => this.addPictures([...(input.files ?? [])]).then(() => (input.value = ""));
    const help = "Name each file after its row, or choose a row and upload one.";
    const own = /** @type {Element} */ (this.file.closest(".field"));
    const both = html("div", { class: "uploads" });
    own.replaceWith(both);
    fill(both, own, html("div", { class: "field" }, html("label", { for: id }, `Pictures for ${this.name}`), input, html("div", { class: "help" }, help)));
  }

  /** @param {string} kind @param {string} title @param {string[]} lines @param {...Node} more */
  say(kind, title, lines = [], ...more) {
    const list = lines.length > 0 && html("ul", { tabindex: 0 }, ...lines.map((line) => html("li", {}, line)));
    fill(this.news, html("div", { class: `notice ${kind}` }, html("strong", {}, title), list, ...more));
    this.news.scrollIntoView({ block: "nearest" });
  }

  /** @param {Problem[]} problems */
  show(problems) {
    this.grid.problems = problems;
    this.grid.mark();
    fill(this.errors, ...problems.map((problem) => {
      const link = html("button", { type: "button", class: "link" }, described(problem));
      link.onclick = () => this.grid.go(problem.row - FIRST_ROW, Math.max(0, this.sheet.columns.indexOf(problem.column)));
      return html("li", {}, problem.row ? link : described(problem));
    }));
  }

  /** @param {string} text */
  paste(text) {
    const block = parse(text, "\t");
    const named = (/** @type {string[]} */ line) => line.filter((cell) => this.sheet.columns.includes(cell.trim().toLowerCase())).length;
    if (block.slice(0, 5).some((line) => line.some((cell) => cell.trim().toLowerCase() === "name") && named(line) > 1)) {
      this.read(new File([text], "pasted.tsv"));
      return;
    }
    const { row, column } = this.grid;
    const refusal = this.sheet.paste(block, row, column);
    if (refusal) return this.say("error", `Not pasted. ${refusal}`);
    fill(this.news);
    this.grid.redraw();
    this.grid.go(row, column);
  }

  /** Shows what a file would change, and changes nothing until that is accepted. @param {File} file */
  async read(file) {
    /** @type {{problems: Problem[], lines: string[][], notices: string[], changes: {kind: string, text: string}[]}} */
    let answer;
    try {
      answer = await ask(this.section.dataset.read ?? "", formData({ file, rows: this.text.value, uploads: this.uploads.value }));
    } catch (error) {
      return this.say("error", reason(error));
    }
    const [use, discard] = [html("button", { type: "button", class: "primary" }, "Use these rows"), html("button", { type: "button" }, "Discard")];
    discard.onclick = () => {
      this.file.value = "";
      fill(this.news);
    };
    if (answer.problems.length) {
      const title = `${file.name} has ${counted(answer.problems.length, "problem")}. Mend it and try again, or discard it.`;
      return this.say("error", title, answer.problems.map(described), discard);
    }
    use.onclick = () => {
      discard.click();
      this.sheet.remember();
      this.sheet.load(answer.lines);
      this.gridded = true;
      this.showGrid();
      this.grid.redraw();
      this.grid.go(0, 0);
    };
    const counts = ["added", "changed", "removed"].map((kind) => `${answer.changes.filter((change) => change.kind === kind).length} ${kind}`);
    const title = `${file.name} has ${counted(answer.lines.length - 1, "row")}: ${counts.join(", ")}.`;
    this.say("", title, [...answer.notices, ...answer.changes.map((change) => change.text)], html("p", { class: "actions" }, use, discard));
  }

  /** @param {File[]} files */
  async addPictures(files) {
    const { sheet } = this;
    const notes = [];
    sheet.remember();
    for (const [done, file] of files.entries()) {
      this.say("", `Uploading picture ${done + 1} of ${files.length}.`);
      try {
        const { art } = await ask(this.form.dataset.art ?? "", formData({ file }));
        this.uploads.value += `${art}\n`;
        const [own, name] = ["art", "name"].map((column) => sheet.columns.indexOf(column));
        const named = sheet.rows.filter((row) => stem(row[own] || row[name]) === stem(art));
        const rows = named.length || files.length > 1 ? named : [sheet.rows[this.grid.row]];
        for (const row of this.gridded ? rows : []) row[own] = art;
        notes.push(rows.length ? `${file.name}: on ${rows.map((row) => row[name]).join(", ")}` : `${file.name}: no row names it yet. Type its name under art.`);
      } catch (error) {
        notes.push(reason(error));
      }
    }
    this.say("", "Pictures", notes);
    if (this.gridded) this.grid.redraw();
  }
}
