// The code editor, Ace, set up for rules: their colours, indents and completion.

import { fill, html } from "../../kit/dom.js";
import { Scope } from "./scope.js";
import { start } from "./start.js";

/** @typedef {import("./start.js").Word} Word */

/** The page loads it with plain script tags. @type {any} */
export const ace = Reflect.get(globalThis, "ace");
// The content security policy forbids style elements, so the page links to Ace's stylesheet.
ace.config.set("useStrictCSP", true);

const SETTLED_MS = 120;
const words = start.vocabulary;

/** The names of the last rules that could be read. */
export const known = { names: start.names };

function colours() {
  const any = (/** @type {string[]} */ list) => `(?:${list.join("|")})\\b`;
  const name = "[\\w\\u00c0-\\uffff]+";
  /** @param {string} end @param {boolean} long */
  const text = (end, long) => [
    { token: "string", regex: "\\\\." },
    { token: long ? "string" : "constant", regex: "\\{[^{}]*\\}" },
    { token: "string", regex: long ? end : `${end}|$`, next: "start" },
    { defaultToken: "string" },
  ];
  const quotes = { long: '"""', longSingle: "'''", short: '"', shortSingle: "'" };
  return {
    start: [
      { token: "comment", regex: "#.*$" },
      ...Object.entries(quotes).map(([next, regex]) => ({ token: "string", regex, next })),
      { token: ["keyword", "text", "entity"], regex: `(def)( +)(${name})` },
      { token: "constant", regex: "\\d[\\d.]*" },
      { token: "identifier", regex: `\\.${name}` },
      { token: "keyword", regex: any(words.keywords) },
      { token: "constant", regex: any([...words.constants, "me", "this"]) },
      { token: "storage", regex: any(words.types) },
      // Only where it is called, since `hand` or `row` may also be a variable.
      { token: "support", regex: `${any([...words.declarations, ...words.functions].map((each) => each.name))}(?=\\()` },
      { token: "identifier", regex: name },
      { token: "paren.lparen", regex: "[\\[({]" },
      { token: "paren.rparen", regex: "[\\])}]" },
    ],
    ...Object.fromEntries(Object.entries(quotes).map(([state, end]) => [state, text(end, end.length > 1)])),
  };
}

// Rules are indented as Python is, and coloured in their own way.
const mode = new (ace.require("ace/mode/python").Mode)();
mode.HighlightRules = class extends ace.require("ace/mode/text_highlight_rules").TextHighlightRules {
  $rules = colours();
};
const nextIndent = mode.getNextLineIndent.bind(mode);
// Ace does not indent below a colon that a comment follows.
mode.getNextLineIndent = (/** @type {string} */ state, /** @type {string} */ line, /** @type {string} */ tab) => {
  const last = mode.getTokenizer().getLineTokens(line, "start").tokens.at(-1);
  return nextIndent(state, last?.type === "comment" ? line.slice(0, -last.value.length) : line, tab);
};

/** Returns rules as coloured spans, for a cell that is not being edited. @param {string} text */
export function coloured(text) {
  let state = "start";
  return text.split("\n").flatMap((line, at) => {
    const found = mode.getTokenizer().getLineTokens(line, state);
    state = found.state;
    return [at > 0 && "\n", ...found.tokens.map((/** @type {{type: string, value: string}} */ token) => html("span", { class: `ace_${token.type}` }, token.value))];
  });
}

/** Shows the parts of a help text that are in backticks as code. @param {string} text */
export const withCode = (text) => text.split("`").map((piece, at) => (at % 2 ? html("code", {}, piece) : piece));

/** @param {Word} word */
export const explained = ({ usage, help }) => [usage && html("strong", {}, html("code", {}, usage)), ...withCode(help ?? "")];

/** One and many, where the compiler's name for a kind is not a designer's. @type {Record<string, string[]>} */
const KINDS = { name: ["text", "texts"], truth: ["True or False", "True or False"], die: ["die", "dice"] };

/** Words a kind such as "name" or "list card". @param {string} kind */
function inWords(kind) {
  const [first, item] = kind.split(" ");
  return item ? `list of ${KINDS[item]?.[1] ?? `${item}s`}` : (KINDS[first]?.[0] ?? first);
}

/** @param {any} editor @param {import("./scope.js").Cell} [cell] */
export function scopeAt(editor, cell) {
  const caret = editor.getCursorPosition();
  const before = editor.session.getTextRange({ start: { row: 0, column: 0 }, end: caret });
  return new Scope(words, known.names, before, editor.session.getLine(caret.row).slice(caret.column), cell);
}

/** @param {any} editor @param {() => import("./scope.js").Cell | undefined} cell */
function complete(editor, cell) {
  const completer = {
    id: "rules",
    identifierRegexps: [/[\w\u00c0-\uffff]/],
    /** @param {...any} given Ace's last argument takes the answer. */
    getCompletions(...given) {
      const offers = scopeAt(editor, cell()).offers();
      const firsts = offers.filter((word, at) => offers.findIndex(({ name }) => name === word.name) === at);
      given.at(-1)(null, firsts.map((word, at) => ({ value: word.name, meta: inWords(word.kind), score: -at, word, completerId: "rules" })));
    },
    /** Ace takes only HTML text here. It is made from elements, so the designer's words are escaped. @param {{word: Word}} offer */
    getDocTooltip: ({ word }) => ({ docHTML: fill(html("div"), ...explained(word)).innerHTML }),
  };
  editor.setOption("enableBasicAutocompletion", [completer]);
  const list = editor.completer;
  list.exactMatch = true;
  // Ace's own live list follows the typing with a delay, and so misses a dot after a word that it was completing.
  editor.commands.on("afterExec", (/** @type {{command: {name: string}, args: unknown}} */ { command, args }) => {
    if (command.name !== "insertstring") return;
    if (/^[.\w\u00c0-\uffff]$/.test(String(args))) list.showPopup(editor);
    else list.detach();
    // Ace places the help before the list has found its own place.
    setTimeout(() => list.activated && list.popup && list.updateDocTooltip(), SETTLED_MS);
  });
  /** Takes the chosen word. False lets the key do its usual work, as after a word that is whole already. */
  const accept = () => {
    const { filtered, filterText } = list.completions;
    if (list.popup.getRow() > 0 || !filtered.some((/** @type {{value: string}} */ { value }) => value === filterText)) return list.insertMatch();
    list.detach();
    return false;
  };
  list.keyboardHandler.bindKey("Return", accept);
}

/**
 * @param {Record<string, unknown>} options Ace's own.
 * @param {() => import("./scope.js").Cell | undefined} [cell] Says what kind of cell is being edited.
 * @returns {any}
 */
export function codeEditor(options, cell = () => undefined) {
  const editor = ace.edit(html("div"), {
    mode,
    // Its colours are in css/code.css, and follow the site's light and dark.
    theme: { cssClass: "code-colours" },
    tabSize: 4,
    useSoftTabs: true,
    // Ace's pairing of quotes and brackets leaves stray ones behind a summary's """ and a label's {}.
    behavioursEnabled: false,
    newLineMode: "unix",
    useWorker: false,
    wrap: true,
    showPrintMargin: false,
    showFoldWidgets: false,
    ...options,
  });
  // These need files of Ace that the site does not serve, or take a key that the browser needs.
  editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "openCommandPallete", "gotoline", "goToNextError", "goToPreviousError", "transposeletters"]);
  complete(editor, cell);
  return editor;
}
