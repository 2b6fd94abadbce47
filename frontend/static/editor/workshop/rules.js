// The rules' pane: the editor, the marks at its lines, the usage of the word at the caret, and a file's way in and out.

import { fill, html, set } from "../../kit/dom.js";
import { button, tell } from "../news.js";
import { ask, described, formData, reason } from "../server.js";
import { ace, codeEditor, explained, scopeAt, withCode } from "./code.js";
import { part } from "./start.js";

/** @typedef {import("./start.js").Finding} Finding */

const KEYS = "Ctrl+Space lists the words that fit. Esc, and then Tab, leaves the editor.";

/** @param {Finding} finding */
export const message = ({ message, remark }) => html("div", { class: remark ? "message remark" : "message" }, ...withCode(message));

export class RulesPane {
  /** @param {HTMLFormElement} form @param {() => void} changed */
  constructor(form, changed) {
    this.form = form;
    this.field = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("text-rules"));
    this.news = part("rules-news");
    this.editor = codeEditor({ value: this.field.value, enableKeyboardAccessibility: true, textInputAriaLabel: "Rules", scrollPastEnd: 0.3 });
    /** Whether to keep the caret in sight. It is false once the designer has scrolled away. */
    this.follows = true;
    /** Each removes one mark. @type {(() => void)[]} */
    this.erasers = [];
    set(this.field, { hidden: true }).before(this.editor.container);
    this.editor.on("change", () => {
      this.field.value = this.editor.getValue();
      // Once the designer types on, to bring back the rules before an upload would lose that work.
      fill(this.news);
      changed();
    });
    // Ace sends this once typing pauses.
    this.editor.on("input", () => this.explain());
    this.editor.on("changeSelection", () => requestAnimationFrame(() => this.explain()));
    // A message's height depends on the width, and cannot be measured in a hidden tab.
    this.editor.renderer.on("resize", () => {
      for (const widget of this.editor.session.lineWidgets ?? []) if (widget) this.editor.session.widgetManager.onWidgetChanged(widget);
      this.followCaret();
    });
    this.editor.on("changeSelection", () => (this.follows = true));
    for (const event of ["wheel", "touchmove", "pointerdown"]) this.editor.container.addEventListener(event, () => (this.follows = false), { passive: true, capture: true });
    const file = /** @type {HTMLInputElement} */ (part("rules-file"));
    file.onchange = () => {
      for (const each of [...(file.files ?? [])]) this.upload(each);
      file.value = "";
    };
    part("download-rules").onclick = () => this.download();
    this.explain();
  }

  explain() {
    const scope = scopeAt(this.editor);
    const word = scope.call() ?? (scope.prefix && !scope.open ? scope.wordAtEnd(scope.code + this.wordAtCaret()) : undefined);
    fill(part("usage"), ...(word?.help || word?.usage ? explained(word) : [KEYS]));
  }

  wordAtCaret() {
    const { row, column } = this.editor.getCursorPosition();
    return this.editor.session.getTextRange(this.editor.session.getWordRange(row, column));
  }

  /** Marks each finding's line, and writes its message below it. The marks follow their lines as the text changes. @param {Finding[]} findings */
  show(findings) {
    const { session } = this.editor;
    const { Range } = ace.require("ace/range");
    const rowOf = (/** @type {Finding} */ { line }) => Math.min(line ?? 0, session.getLength()) - 1;
    const placed = findings.filter(({ line }) => line);
    for (const erase of this.erasers.splice(0)) erase();
    session.setAnnotations(placed.map((each) => ({ row: rowOf(each), text: each.message, type: each.remark ? "warning" : "error" })));
    for (const row of new Set(placed.map(rowOf))) {
      const here = placed.filter((each) => rowOf(each) === row);
      const range = new Range(row, 0, row, 1);
      [range.start, range.end] = [0, Infinity].map((column) => session.doc.createAnchor(row, column));
      const marker = session.addMarker(range, here.every(({ remark }) => remark) ? "marked-line remark" : "marked-line", "fullLine");
      // The list of problems has the same words, for a screen reader.
      const el = html("div", { class: "line-messages", "aria-hidden": "true" }, ...here.map(message));
      const widget = session.widgetManager.addLineWidget({ row, el, fixedWidth: true, column: 0 });
      this.erasers.push(() => {
        session.removeMarker(marker);
        session.widgetManager.removeLineWidget(widget);
        range.start.detach();
        range.end.detach();
      });
    }
    this.followCaret();
  }

  /** Messages take room, in the editor and below it, and would push out the line that is being typed and its own message. */
  followCaret() {
    if (!this.follows || !this.editor.isFocused()) return;
    const { renderer, session } = this.editor;
    const below = session.lineWidgets?.[this.editor.getCursorPosition().row]?.el.offsetHeight ?? 0;
    renderer.scrollCursorIntoView(null, 0, { bottom: Math.min(below, renderer.container.clientHeight / 2) });
  }

  /** @param {number} line */
  go(line) {
    this.editor.resize(true);
    this.editor.gotoLine(line, Math.max(0, this.editor.session.getLine(line - 1).search(/\S/)), false);
    this.editor.scrollToLine(line - 1, true, false);
    this.editor.focus();
  }

  /** Replaces the text as one edit, which the editor can undo. @param {string} text */
  replace(text) {
    this.editor.session.markUndoGroup();
    this.editor.setValue(text, -1);
    this.editor.session.markUndoGroup();
  }

  /** @param {File} file */
  async upload(file) {
    const close = button("Close", () => fill(this.news));
    try {
      /** @type {{problems: import("../server.js").Problem[], text: string}} */
      const { problems, text } = await ask(this.form.dataset.readRules ?? "", formData({ file }));
      if (problems.length) throw new Error(described(problems[0]));
      const old = this.field.value;
      this.replace(text);
      const back = button("Bring back the earlier rules", () => this.replace(old));
      tell(this.news, "", `These are now the rules of ${file.name}.`, [], back, close);
    } catch (error) {
      tell(this.news, "error", `${file.name} was not read. ${reason(error)}`, [], close);
    }
  }

  download() {
    const href = URL.createObjectURL(new Blob([`${this.field.value.trimEnd()}\n`], { type: "application/octet-stream" }));
    html("a", { href, download: "game.rules" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
