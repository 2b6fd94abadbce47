// A grid in which the cells that hold rules have many lines. The one with the focus is a code editor.

import { fill, html, set } from "../../kit/dom.js";
import { FIRST_ROW, Grid } from "../grid.js";
import { codeEditor, coloured, withCode } from "./code.js";
import { message } from "./rules.js";

/** @typedef {import("./start.js").Column} Column */

const MOST_LINES = 30;
const WIDEST = 60;

/** The cell that is being edited. @type {{grid: CodeGrid, y: number, x: number, button: HTMLButtonElement} | undefined} */
let open;
/** All grids share one editor, which is made when it is first needed. @type {any} */
let editor;
const holder = html("div", { class: "cell-editor" });

function close() {
  const was = open;
  open = undefined;
  holder.remove();
  if (was) was.button.hidden = false;
}

/** A key that moves to another cell where it has nothing to do in this one. @param {string} bindKey @param {number} down @param {number} across @param {() => boolean} leaves */
function leaving(bindKey, down, across, leaves) {
  editor.commands.addCommand({ name: `leave by ${bindKey}`, bindKey, exec: () => leaves() && void open?.grid.go(open.y + down, open.x + across) });
}

function makeEditor() {
  editor = codeEditor({ maxLines: MOST_LINES, showGutter: false, highlightActiveLine: false }, () => open?.grid.cellAt(open.y, open.x));
  editor.renderer.setPadding(5);
  holder.append(editor.container);
  const { session, selection } = editor;
  const caret = () => editor.getCursorPosition();
  const screenRow = () => editor.getCursorPositionScreen().row;
  const index = () => session.doc.positionToIndex(caret());
  // Tab indents only at the start of a later line, so it is no trap.
  const indents = () => selection.isMultiLine() || (caret().row > 0 && !session.getLine(caret().row).slice(0, caret().column).trim());
  leaving("Tab", 0, 1, () => !indents());
  leaving("Shift-Tab", 0, -1, () => !indents() || !session.getLine(caret().row).startsWith(" "));
  leaving("Up", -1, 0, () => screenRow() === 0);
  leaving("Down", 1, 0, () => screenRow() === session.getScreenLength() - 1);
  leaving("Left", 0, -1, () => selection.isEmpty() && index() === 0);
  leaving("Right", 0, 1, () => selection.isEmpty() && index() === editor.getValue().length);
  leaving("Esc", 0, 1, () => true);
  editor.on("change", () => open?.grid.typed(open, editor.getValue()));
  // When only the window has lost the focus, the editor stays.
  editor.on("blur", () => queueMicrotask(() => holder.contains(document.activeElement) || close()));
  // A tab between two words comes from a spreadsheet's cells, and so does a last line end after a whole cell in quotes.
  editor.on("paste", (/** @type {{text: string}} */ paste) => {
    if (!/\S\t|^"[^]*\n[^]*"\r?\n$/.test(paste.text)) return;
    const [text, grid] = [paste.text, open?.grid];
    paste.text = editor.getSelectedText();
    queueMicrotask(() => grid?.on.pasted(text));
  });
}

export class CodeGrid extends Grid {
  /** @param {number} x */
  columnAt(x) {
    return /** @type {Column | undefined} */ (this.columns.get(this.sheet.columns[x]));
  }

  /** Rules are no note, though no card shows them. @param {string} name */
  isPrivate(name) {
    return super.isPrivate(name) && !(/** @type {Column | undefined} */ (this.columns.get(name))?.rules);
  }

  /** Describes a cell for completion. @param {number} y @param {number} x */
  cellAt(y, x) {
    const own = /** @type {Column} */ (this.columnAt(x));
    const trigger = own.rules === "Trigger" ? x : this.sheet.columns.findIndex((_, each) => this.columnAt(each)?.then === own.name);
    return { rules: own.rules, trigger: this.sheet.rows[y][trigger] ?? "" };
  }

  /** Draws the grid with other columns, and keeps the focus where it was. @param {Column[]} columns @param {() => void} change Changes the rows. */
  reshape(columns, change) {
    const [name, focused] = [this.sheet.columns[this.column], this.table.contains(document.activeElement)];
    change();
    this.setColumns(columns);
    this.column = Math.max(0, this.sheet.columns.indexOf(name));
    this.draw();
    if (focused) this.go(this.row, this.column);
  }

  draw() {
    if (open?.grid === this) close();
    super.draw();
  }

  /** @param {number} y @param {number} x @param {number} width */
  input(y, x, width) {
    const column = this.columnAt(x);
    if (!column?.rules) return super.input(y, x, width);
    const value = this.sheet.rows[y][x];
    const button = html("button", { type: "button", class: "code-cell code-colours", value, "aria-label": `${column.name}, row ${y + FIRST_ROW}` }, ...coloured(value));
    const longest = Math.max(column.rules === "Effect" ? 28 : 16, ...value.split("\n").map((line) => line.length));
    button.style.setProperty("--width", `${Math.min(WIDEST, longest) + 4}ch`);
    button.onfocus = button.onclick = () => this.edit(y, x, button);
    // The button gives way to the editor, so the press must not move the focus on.
    button.onmousedown = (event) => {
      event.preventDefault();
      this.edit(y, x, button);
      editor.moveCursorToPosition(editor.renderer.screenToTextCoordinates(event.clientX, event.clientY));
    };
    return button;
  }

  /** @param {number} y @param {number} x @param {HTMLButtonElement} button */
  edit(y, x, button) {
    if (!editor) makeEditor();
    close();
    editor.session.setValue(button.value);
    editor.navigateFileEnd();
    editor.setOption("textInputAriaLabel", button.getAttribute("aria-label"));
    set(editor.textInput.getElement(), { "aria-label": button.getAttribute("aria-label") });
    holder.style.minWidth = `${button.getBoundingClientRect().width}px`;
    open = { grid: this, y, x, button };
    button.after(holder);
    editor.resize(true);
    editor.focus();
    button.hidden = true;
    holder.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.enter(y, x);
  }

  /** @param {number} y @param {number} x */
  enter(y, x) {
    super.enter(y, x);
    const column = this.columnAt(x);
    // The help of a declared column lists its choices already.
    if (!column?.holds) return;
    fill(this.help, html("strong", {}, `${column.name}: `), ...withCode(column.help), column.rules && " Enter starts a new line, and Tab or Esc moves on.");
  }

  /** @param {{y: number, x: number, button: HTMLButtonElement}} cell @param {string} text */
  typed({ y, x, button }, text) {
    fill(set(button, { value: text }), ...coloured(text));
    this.write(y, x, button.value);
  }

  /** Goes to a line of a cell. @param {number} y @param {number} x @param {number} line */
  goToLine(y, x, line) {
    this.go(y, x);
    if (line && open?.grid === this) editor.gotoLine(line, Infinity, false);
  }

  /** Also writes each message in its cell. A remark does not make the cell invalid. */
  mark() {
    super.mark();
    for (const old of this.table.querySelectorAll(".message")) old.remove();
    for (const problem of this.problems) {
      const cell = this.inputs[problem.row - FIRST_ROW - this.first]?.[this.sheet.columns.indexOf(problem.column || "name")];
      if (!this.problems.some((each) => each.row === problem.row && each.column === problem.column && !("remark" in each))) cell?.removeAttribute("aria-invalid");
      cell?.closest("td")?.append(message({ ...problem, message: `${problem.line ? `Line ${problem.line}: ` : ""}${problem.message}` }));
    }
  }
}
