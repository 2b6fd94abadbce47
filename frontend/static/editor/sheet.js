// One sheet of the form: its grid, its card's preview, and its uploads of files and pictures.
// The form still sends the rows as the text of its textarea.

import { fill, html, set } from "../kit/dom.js";
import { cardTextFields, onCardText } from "./card-texts.js";
import { fromClipboard, fromCsv, toCsv, toTsv } from "./cells.js";
import { FIRST_ROW, Grid } from "./grid.js";
import { headingsOf, takeColumns } from "./headings.js";
import { button, tell } from "./news.js";
import { Offer } from "./offer.js";
import { Pictures } from "./pictures.js";
import { Rows } from "./rows.js";
import { described, painted } from "./server.js";
import { ACCEPTED, acceptDrops, taken } from "./uploading.js";

/** @typedef {import("./server.js").Problem} Problem */

export class SheetEditor {
  /**
   * @param {HTMLElement} section
   * @param {HTMLFormElement} form
   * @param {import("./setting.js").Setting[]} settings
   * @param {(editor: SheetEditor, changed: boolean) => void} touched
   * @param {{Rows: typeof Rows, Grid: typeof Grid}} [kinds]
   */
  constructor(section, form, settings, touched, kinds = { Rows, Grid }) {
    this.settings = settings.filter(({ isText }) => !isText);
    this.name = section.dataset.sheet ?? "";
    this.text = /** @type {HTMLTextAreaElement} */ (section.querySelector("textarea"));
    this.file = /** @type {HTMLInputElement} */ (section.querySelector("[type=file]"));
    this.uploads = /** @type {HTMLInputElement} */ (form.elements.namedItem("uploads"));
    /** @type {{columns: import("./grid.js").Column[], before: string[][], open: boolean, boards: boolean}} */
    const { columns, before, open, boards } = JSON.parse(section.querySelector("script")?.textContent ?? "");
    const cards = ["name", "text", "deck", "copies"].every((name) => columns.some((column) => column.name === name));
    this.noun = boards ? "board" : "card";
    this.sheet = new kinds.Rows(columns.map((column) => column.name), before);
    const lines = fromCsv(this.text.value);
    // Text that was typed before this script ran stays text, if a grid cannot show it.
    this.gridded = columns.every(({ name }) => name === "art" || lines[0].includes(name))
      && new Set(lines[0]).size === lines[0].length
      && lines.every((line) => line.length <= lines[0].length);
    if (this.gridded) this.sheet.load(lines);
    this.grid = new kinds.Grid(this.name, this.sheet, columns, {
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
    this.preview = html("div", { class: "preview" }, html("div", { class: "gap" }, `Choose a row to see its ${this.noun}.`));
    this.grid.element.append(this.errors);
    this.bench = html("div", { class: "workbench" }, this.grid.element, this.preview);
    this.text.oninput = () => touched(this, true);
    this.offer = new Offer(section.dataset.read ?? "", () => this.current(), (answer) => this.accept(answer), this.settings);
    // What the offer was last compared with.
    this.compared = "";
    this.pictures = new Pictures(form, this.name, this.grid, (lists) => this.offer.open(lists), boards);
    this.text.closest(".field")?.before(this.bench, this.news, this.offer.element, this.pictures.element);
    // With no name the form does not send the file, so only the rows that it shows are saved.
    this.file.removeAttribute("name");
    set(this.file, { multiple: true, accept: `${this.file.accept},${ACCEPTED}` });
    this.file.onchange = () => this.pictures.take(taken(this.file), "list");
    acceptDrops(section, (files) => this.takePictures(files), (error) => this.pictures.fail(error));
    this.addPictureField();
    this.addPasteField();
    this.showGrid();
    if (!cards || !("text-columns" in cardTextFields())) return;
    this.grid.undo.after(button("Change roles", () => this.offer.open([])));
    // Without them the grid shows its keys, and the form's check says what is wrong.
    const showHeadings = () => headingsOf(form, this.name).then((found) => found && this.grid.setHeadings(found), () => {});
    onCardText((name) => name === "columns" && showHeadings());
    showHeadings();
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
    const input = html("input", { id, type: "file", multiple: true, accept: ACCEPTED });
    input.onchange = () => this.takePictures(taken(input));
    const help = this.noun === "board" ? "A picture becomes a new board, or goes on the row that you have chosen." : "Many at once, or a zip. Each goes to the row that names it, or is called like it. You can drop files or a folder here.";
    const own = /** @type {Element} */ (this.file.closest(".field"));
    const both = html("div", { class: "uploads" });
    own.replaceWith(both);
    fill(both, own, html("div", { class: "field" }, html("label", { for: id }, `Pictures for ${this.name}`), input, html("div", { class: "help" }, help)));
  }

  addPasteField() {
    const id = `paste-${this.name}`;
    const input = html("textarea", { id, rows: 1, placeholder: "Cells, with their headings", spellcheck: "false" });
    // Some phones' keyboards paste with no paste event, so a paste is told by its size. What is typed is read on leaving.
    let length = 0;
    const read = () => {
      const text = input.value;
      [input.value, length] = ["", 0];
      if (text.trim()) this.offerPasted(text);
    };
    input.oninput = () => (input.value.length > length + 2 && input.value.trim().includes("\n") ? read() : (length = input.value.length));
    input.onchange = read;
    this.file.closest(".uploads")?.append(html("div", { class: "field paste" }, html("label", { for: id }, `Paste a list of ${this.name}`), input));
  }

  /** @param {File[]} files */
  takePictures(files) {
    // While a file's rows are on offer, a picture may be meant for one of them.
    if (this.gridded) this.pictures.take(files, this.offer.name ? "rows" : "chosen row");
  }

  current() {
    const fields = this.fields();
    this.compared = JSON.stringify(fields);
    return fields;
  }

  fields() {
    return { ...this.typed(), ...cardTextFields(), uploads: this.uploads.value };
  }

  typed() {
    return { rows: this.text.value, ...Object.fromEntries(this.settings.map((each) => [each.input.name, each.value()])) };
  }

  /** Compares an uploaded file with the grid again, to list the new edits that using it would undo. */
  refreshOffer() {
    if (this.compared !== JSON.stringify(this.fields())) this.offer.refresh();
  }

  /** @param {import("./offer.js").Answer} answer */
  accept({ lines, texts, columns = [] }) {
    this.sheet.remember(texts.columns === undefined ? undefined : takeColumns(this.name, texts.columns));
    this.grid.setHeadings(columns);
    fill(this.news);
    const former = this.sheet.column("art");
    this.sheet.load(lines);
    this.pictures.placeAgain(former);
    this.gridded = true;
    this.showGrid();
    [this.grid.row, this.grid.chosen] = [0, false];
    this.grid.redraw();
    set(this.grid.table, { tabindex: -1 }).focus();
  }

  /** @param {Problem[]} problems */
  show(problems) {
    this.grid.problems = problems;
    this.grid.mark();
    fill(this.errors, ...problems.map((problem) => {
      const link = html("button", { type: "button", class: "link" }, described({ ...problem, column: this.grid.called(problem.column) }));
      link.onclick = () => this.grid.go(problem.row - FIRST_ROW, Math.max(0, this.sheet.columns.indexOf(problem.column)));
      return html("li", {}, problem.row ? link : described(problem));
    }));
  }

  /**
   * Shows the chosen row's card once a worker has painted it, or says why there is none.
   * @param {string | undefined} address @param {boolean} refused @param {() => boolean} wanted
   */
  async showCard(address, refused, wanted) {
    if (!this.gridded || !this.grid.chosen) return this.showPreview("", [`Choose a row to see its ${this.noun}.`]);
    if (!address) return this.showPreview("", [refused ? `Mend the problems to see the ${this.noun}.` : "This row is out of play."]);
    const drawn = await painted(address, wanted);
    if (drawn) this.showPreview(drawn.image, drawn.image || drawn.warnings.length ? drawn.warnings : ["No piece shows this row."]);
  }

  /** @param {string} image @param {string[]} words */
  showPreview(image, words) {
    const alt = `Preview of ${this.sheet.keys()[this.grid.row]}`;
    const notes = words.map((text) => html("div", { class: image ? "notice warning" : "gap" }, text));
    fill(set(this.preview, { "aria-busy": false }), Boolean(image) && html("img", { src: image, alt }), ...notes);
  }

  /** @param {string} text */
  offerPasted(text) {
    this.offer.open([new File([text.includes("\t") ? toTsv(fromClipboard(text)) : text], "The pasted list")]);
  }

  /** Says whether pasted cells come with their headings: two known ones, or words above a column of numbers. @param {string[][]} block */
  isHeaded(block) {
    const known = new Set(this.sheet.columns.flatMap((name) => [name, this.grid.called(name).toLowerCase()]));
    if (block.slice(0, 5).some((line) => new Set(line.map((cell) => cell.trim().toLowerCase()).filter((cell) => known.has(cell))).size > 1)) return true;
    const [first, ...rest] = block;
    const isNumber = (/** @type {string} */ cell = "") => /^[+-]?\d/.test(cell);
    const words = first.length > 1 && first.every((cell) => cell.trim() && cell.length <= 40 && !isNumber(cell));
    return words && !this.grid.column && rest.length > 1 && first.some((_, x) => rest.every((line) => isNumber(line[x])));
  }

  /** @param {string} text */
  paste(text) {
    const block = fromClipboard(text);
    if (this.isHeaded(block)) return this.offerPasted(text);
    const { row, column } = this.grid;
    const refusal = this.sheet.paste(block, row, column);
    const step = this.sheet.history.at(-1);
    const whole = button("Read it as a whole list", () => {
      if (!refusal && step === this.sheet.history.at(-1)) this.grid.undo.click();
      fill(this.news);
      this.offerPasted(text);
    });
    if (refusal) return tell(this.news, "error", `Not pasted. ${refusal}`, [], whole);
    fill(this.news);
    // Its first row may hold headings that are not known.
    if (block.length > 1 && block[0].length > 1 && !column) tell(this.news, "", `${block.length} rows are pasted as cells.`, [], whole);
    this.grid.redraw();
    this.grid.go(row, column);
  }
}
