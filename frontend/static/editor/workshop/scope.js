// Works out what may stand at a place in the rules. The line is half typed, so the compiler cannot be asked: this reads
// the text up to the caret, and takes names and types from the last rules that could be read.

/** @typedef {import("./start.js").Word} Word */
/** @typedef {{rules: string, trigger: string}} Cell `trigger` is the text of the row's Trigger, for it and for its Effect. */

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const pattern = (/** @type {string} */ source, flags = "") => new RegExp(source, `u${flags}`);
const LAST_NAME = pattern(`${NAME}$`);
const STRINGS = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?/g;
// Enough for any line, and so little that no pattern can take long.
const LOOK_BACK = 300;
const MAX_DEPTH = 6;

/** @param {string} text */
const lastName = (text) => text.slice(-LOOK_BACK).match(LAST_NAME)?.[0] ?? "";

/** Blanks out comments and texts. `open` is the one that the text ends in, if any. @param {string} text */
function masked(text) {
  let open = "";
  const code = `${text}\0`.replace(STRINGS, (found) => {
    if (found.endsWith("\0")) open = found.slice(0, -1);
    return found.replace(/[^\n]/g, " ");
  });
  return { code: code.slice(0, -1), open };
}

/** Returns the place of the innermost bracket that is open at the end, or -1. @param {string} code */
function opening(code) {
  for (let at = code.length - 1, depth = 0; at >= 0; at--) {
    depth += Number(")]".includes(code[at])) - Number("([".includes(code[at]));
    if (depth < 0) return at;
  }
  return -1;
}

/** Splits at the separators that are outside brackets, up to a bracket that closes too many. @param {string} code @param {RegExp} separator */
function split(code, separator) {
  const parts = [""];
  for (let at = 0, depth = 0; at < code.length; at++) {
    depth += Number("([".includes(code[at])) - Number(")]".includes(code[at]));
    if (depth < 0) break;
    if (!depth && separator.test(code[at])) parts.push("");
    else parts[parts.length - 1] += code[at];
  }
  return parts;
}

/** The type of what a loop over this type gives. @param {string} type */
const itemOf = (type) => ({ zone: "card", board: "cell", team: "player" })[type] ?? (type.startsWith("list ") ? type.slice(5) : "");

export class Scope {
  /**
   * @param {import("./start.js").Vocabulary} words @param {import("./start.js").Names} names
   * @param {string} before The text up to the caret.
   * @param {string} after The rest of the caret's line, where a comprehension names its variable.
   * @param {Cell} [cell]
   */
  constructor(words, names, before, after, cell) {
    this.words = words;
    this.names = names;
    this.cell = cell;
    const { code, open } = masked(before);
    // Between a label's braces, rules go on.
    const inLabel = open[0] === "#" ? undefined : open.match(/\{([^{}\n]*)$/)?.[1];
    this.open = inLabel === undefined ? open : "";
    const whole = code + (inLabel ?? "");
    this.prefix = lastName(this.open || whole);
    this.code = this.open ? whole : whole.slice(0, whole.length - this.prefix.length);
    this.line = this.code.slice(this.code.lastIndexOf("\n") + 1).slice(-LOOK_BACK);
    // The last line with no indent says what the caret is in.
    const from = cell ? 0 : ([...whole.matchAll(/^\S/gm)].at(-1)?.index ?? 0);
    this.block = this.code.slice(from);
    const header = cell ? null : this.block.match(pattern(String.raw`^def +(${NAME}) *\(([^)]*)`));
    this.inFunction = Boolean(cell || header);
    this.body = `${this.block}${this.prefix}${this.open || inLabel !== undefined ? "" : masked(after).code}\n`;
    this.locals = this.inFunction ? this.localsOf(header?.[1] ?? "", header?.[2] ?? "") : new Map();
  }

  /** Returns the names that only this function or cell has, with the types that the compiler gave them. @param {string} name @param {string} parameters */
  localsOf(name, parameters) {
    const set = this.body.matchAll(pattern(String.raw`(?:\bfor|\blambda) +(${NAME}(?:, *${NAME})*)|^ *(${NAME}(?:, *${NAME})*) *=(?!=)`, "gm"));
    const typed = [parameters, ...[...set].map((match) => match[1] ?? match[2])].flatMap((each) => each.split(","));
    const own = typed.map((each) => each.split("=")[0].trim()).filter((each) => each && !this.names.top.some((word) => word.name === each));
    const known = this.names.functions.find((each) => each.name === (this.cell?.trigger.trim().split(/\s/)[0] ?? name))?.locals ?? {};
    const given = this.cell ? { me: "player", this: "card", ...known } : known;
    return new Map([...own.map((each) => /** @type {[string, string]} */ ([each, ""])), ...Object.entries(given)]);
  }

  /** All that can be called here with no dot before it. */
  functions() {
    if (this.inFunction) return [...this.names.functions, ...this.words.functions];
    return this.words.declarations;
  }

  /** What may follow a dot after a value of this type. Of an unknown type, anything may. @param {string} type @returns {Word[]} */
  members(type) {
    const { members } = this.words;
    if (!type) return Object.keys(members).flatMap((each) => this.members(each));
    return [...(this.names.members[type] ?? []), ...(members[type] ?? members[type.split(" ")[0]] ?? [])];
  }

  /** Returns the word that a piece of code ends in. @param {string} code */
  wordAtEnd(code, depth = 0) {
    const name = lastName(code);
    const rest = code.slice(0, code.length - name.length);
    const among = rest.endsWith(".") ? this.members(this.typeAtEnd(rest.slice(0, -1), depth)) : [...this.names.top, ...this.functions()];
    return among.find((word) => word.name === name);
  }

  /** Returns the type of the value that a piece of code ends in, or "". @param {string} code @returns {string} */
  typeAtEnd(code, depth = 0) {
    code = code.trimEnd().slice(-LOOK_BACK);
    if (/[)\]]$/.test(code)) {
      const at = opening(code.slice(0, -1));
      if (at < 0) return "";
      const [subject, inside] = [code.slice(0, at), code.slice(at + 1, -1)];
      if (code.endsWith("]")) {
        if (!/[\p{L}\p{N}_)\]]$/u.test(subject)) return `list ${this.typeAtEnd(inside.split(" for ")[0], depth)}`.trim();
        const whole = this.typeAtEnd(subject, depth);
        return whole === "board" ? "" : inside.includes(":") ? `list ${itemOf(whole)}`.trim() : itemOf(whole);
      }
      const word = this.wordAtEnd(subject, depth);
      if (word?.follows === undefined) return word?.type ?? "";
      const item = itemOf(this.typeAtEnd(split(inside, /,/)[word.follows] ?? "", depth));
      return word.many ? `list ${item}`.trim() : item;
    }
    const name = lastName(code);
    if (code.endsWith(`.${name}`) || !this.locals.has(name)) return this.wordAtEnd(code, depth)?.type ?? "";
    return this.locals.get(name) || (depth < MAX_DEPTH && this.typeAsSet(name, depth + 1)) || this.typeByName(name);
  }

  /** The type of a name that the compiler has not met, from the last loop or line that sets it. @param {string} name @param {number} depth */
  typeAsSet(name, depth) {
    const last = [...this.body.matchAll(pattern(String.raw`\b(for) +${name} +in +|^ *${name} *=(?!=) *`, "gm"))].at(-1);
    if (!last) return "";
    const rest = this.body.slice(last.index + last[0].length).slice(0, LOOK_BACK);
    const type = this.typeAtEnd(split(rest, /[\s:]/)[0], depth);
    return last[1] ? itemOf(type) : type;
  }

  /** A name such as `card` or `best_card` says its type. @param {string} name */
  typeByName(name) {
    const last = name.slice(name.lastIndexOf("_") + 1);
    return Object.hasOwn(this.words.members, last) ? last : "";
  }

  /** The word whose brackets the caret is in. */
  call() {
    const code = this.block.slice(-LOOK_BACK);
    const at = opening(code);
    const word = code[at] === "(" ? this.wordAtEnd(code.slice(0, at)) : undefined;
    return word?.usage ? word : undefined;
  }

  /** Lists what may be typed at the caret, the likeliest first. `kind` says what each is. @returns {(Word & {kind: string})[]} */
  offers() {
    const { words, names, line } = this;
    /** @param {(Word | string)[]} list @param {string} [kind] */
    const as = (list, kind) => list.map((each) => (typeof each === "string" ? { name: each, kind: kind ?? "" } : { ...each, kind: kind ?? each.type ?? "" }));
    if (this.open) return /^["']$/.test(this.open.slice(0, this.open.length - this.prefix.length)) ? as(names.texts, "text") : [];
    if (line.endsWith(".")) return /(^|[^\p{L}\p{N}_])\d+\.$/u.test(line) ? [] : as(this.members(this.typeAtEnd(line.slice(0, -1))));
    // A number is being typed, or a name of the designer's own choice.
    if (/(\d|\b(def|for|lambda) +|^def .*)$/.test(line)) return [];
    const events = as(names.functions.filter(({ event }) => event).map((each) => ({ name: each.name, help: `An event: \`${each.usage}\`.` })), "event");
    if (this.cell?.rules === "Trigger" && !this.code.trim()) return events;
    const call = /[(,]\s*$/.test(this.code.slice(-LOOK_BACK)) ? this.call() : undefined;
    // A test may be given as columns.
    const columns = call?.keywords?.includes("test") ? names.members.card.filter(({ column }) => column).map(({ name }) => name) : [];
    const keywords = as([...columns, ...(call?.keywords ?? [])].map((name) => `${name}=`), "argument");
    const values = [...as(names.top), ...as(this.functions(), "function")];
    if (this.inFunction) {
      const locals = [...this.locals].map(([name, type]) => ({ name, type }));
      return [...as(locals), ...values, ...keywords, ...as([...words.keywords, ...words.constants], "keyword")];
    }
    if (!line.trim() && opening(this.block) < 0) return line ? [] : as(["class", "def", "assert"], "keyword");
    const kinds = [...as(words.types, "kind"), ...as(names.top.filter(({ type }) => type === "list name"))];
    return /^class |: *(list\[)?$/.test(line) ? kinds : [...values, ...keywords, ...kinds, ...as(words.constants, "keyword")];
  }
}
