// The fields of the selected boxes. They show the first one's values, and change them all.

import { html } from "../../kit/dom.js";
import { KINDS, align, reframe } from "./boxes.js";
import { condition } from "./conditions.js";
import { capitalized, choice, fixed, group, labelled, menu, number, onTyping, onlyIf, refill, row, section, text, tick, tool } from "./controls.js";
import { inMillimetres } from "./geometry.js";
import { iconField, iconPicker } from "./icons.js";
import { paint } from "./paints.js";

/** @import { Control, Options, Value } from "./controls.js" */
/** @import { Design } from "./design.js" */

/** @type {[string, string, 0 | 1, number][]} */
const ALIGNMENTS = [["⇤", "left", 0, 0], ["↔", "centre", 0, 0.5], ["⇥", "right", 0, 1], ["⤒", "top", 1, 0], ["↕", "middle", 1, 0.5], ["⤓", "bottom", 1, 1]];
/** @type {Options} */
const OUTLINES = ["rectangle", "circle", "hexagon", "diamond", "shield", "star"].map((name) => [name, capitalized(name)]);

/** @param {Design} design @param {string} name @returns {Value<any>} */
const property = (design, name) => ({ get: () => design.chosen[0]?.[name], put: (value) => design.editChosen(() => ({ [name]: value }), name) });

/** The columns and the settings, as a box shows them. @param {Design} design @returns {Options} */
function bindings({ deck }) {
  /** @type {Options} */
  const columns = deck.columns.map(({ key, heading }) => [`{${key}}`, heading]);
  return columns.concat(deck.settings.map((name) => [`{${name}}`, `Setting: ${name.replaceAll("_", " ")}`]));
}

/** @param {Design} design @param {string} own What it shows if it is bound to no column. @param {string} sample */
function binding(design, own, sample) {
  const shows = property(design, "shows");
  const get = () => {
    const name = /^\{([^{}]+)\}$/.exec(shows.get())?.[1] ?? "";
    return bindings(design).find(([each]) => each === `{${design.column(name)?.key ?? name}}`)?.[0] ?? "";
  };
  /** A number's label and a `when` that named the old column follow it. @param {string} bound */
  const put = (bound) => design.editChosen((box) => {
    const [old, now] = [box.shows, bound].map((each) => design.column(each.slice(1, -1)));
    const label = old && box.label === old.heading && { label: now?.heading ?? "" };
    const when = old && design.column(box.when) === old && { when: now?.key ?? "" };
    return { shows: bound || sample, ...label, ...when };
  });
  return choice("Column", () => [["", own], ...bindings(design)], { get, put });
}

/** @param {Design} design @returns {Control} */
function wording(design) {
  const { get, put } = property(design, "shows");
  const area = onTyping(html("textarea", { rows: 2, dir: "auto", maxlength: 4000 }), () => put(area.value));
  /** @param {(selected: string) => string} change */
  const write = (change) => {
    const [start, end] = [area.selectionStart, area.selectionEnd];
    area.setRangeText(change(area.value.slice(start, end)), start, end, "end");
    area.focus();
    put(area.value);
  };
  const { opener, panel } = iconPicker(design, "Put in an icon", (icon, isName) => write(() => (isName ? `:${icon}:` : icon)));
  const marked = (/** @type {string} */ mark) => () => write((selected) => `${mark}${selected || "words"}${mark}`);
  const tools = html("div", { class: "tools" }, tool("B", "Make the selected words bold", marked("**")), tool("I", "Make the selected words italic", marked("*")), opener);
  const columns = group(tools, menu("Put in a column", () => bindings(design), (bound) => write(() => bound)));
  return group(html("div"), { element: labelled("Words", area), draw: () => refill(area, get()) }, columns, fixed(panel));
}

/** @param {Design} design @param {string} kind @returns {Control[]} */
function content(design, kind) {
  const of = (/** @type {string} */ name) => property(design, name);
  if (kind === "text") return [binding(design, "None: the words below", "Your words"), wording(design)];
  if (kind === "picture") {
    /** @type {Options} */
    const fits = [["auto", "Crop it, unless it is a cut-out"], ["cover", "Crop it to fill the box"], ["contain", "Show all of it"], ["card", "It is a finished card"]];
    return [binding(design, "None: the picture below", "⭐"), iconField(design, "Picture", of("shows")), choice("Fit", fits, of("fit"))];
  }
  return [
    row(binding(design, "None", "1"), text("Number", of("shows"))),
    text("Label", of("label"), "What the number is"),
    iconField(design, "Icon", of("icon")),
    onlyIf(of("icon").get, tick("Repeat the icon in place of the number", of("repeat"))),
  ];
}

/** @param {Design} design */
function lettering(design) {
  const of = (/** @type {string} */ name) => property(design, name);
  /** @returns {Options} */
  const fonts = () => [["", "The usual"], .../** @type {Options} */ ([...design.words.fonts, ...design.deck.fonts].map((name) => [name, capitalized(name)]))];
  return section(
    "Letters",
    row(choice("Font", fonts, of("font")), number("Size, in points", of("size"), design.words.box.size)),
    row(tick("Bold", of("bold")), tick("Italic", of("italic"))),
    row(
      choice("Across", [["start", "As it is read"], ["left", "Left"], ["center", "Centre"], ["right", "Right"]], of("align")),
      choice("Down", [["top", "Top"], ["middle", "Middle"], ["bottom", "Bottom"]], of("place")),
    ),
    paint(design, "Colour", "One that suits the fill", of("color")),
    paint(design, "Line around the letters", "None", of("halo")),
  );
}

/** @param {Design} design @param {string} heading */
function ground(design, heading) {
  const [of, { box }] = [(/** @type {string} */ name) => property(design, name), design.words];
  return section(
    heading,
    row(choice("Outline", OUTLINES, of("shape")), onlyIf(() => of("shape").get() === "rectangle", number("Round corners, mm", of("radius"), box.radius))),
    paint(design, "Fill", "None", of("fill")),
    onlyIf(of("fill").get, paint(design, "Fades down to", "No other", of("fade"))),
    paint(design, "Border", "None", of("line")),
    onlyIf(of("line").get, number("Border's width, mm", of("thickness"), box.thickness)),
  );
}

/** @param {Design} design */
function position(design) {
  /** @param {string} label @param {keyof import("./types.js").Frame} name @param {{minimum?: number, maximum?: number}} [limits] */
  const length = (label, name, limits) => number(label, {
    get: () => (design.view && design.chosen[0] ? inMillimetres(design.chosen[0], design.view)[name] : 0),
    put: (value) => reframe(design, (frame) => ({ ...frame, [name]: value }), name),
  }, limits);
  const aligning = ALIGNMENTS.map(([sign, where, axis, part]) => tool(sign, `Line up: ${where}`, () => align(design, axis, part)));
  return section(
    "Place, in millimetres",
    row(length("Left", "x"), length("Top", "y"), length("Width", "width", { minimum: 0.1 }), length("Height", "height", { minimum: 0.1 })),
    row(fixed(html("div", { class: "tools" }, ...aligning)), length("Turn, °", "turn", design.words.box.turn)),
  );
}

/** @param {Design} design @returns {Control} */
export function boxPanel(design) {
  const kinds = design.chosen.map(({ kind }) => kind);
  const heading = html("h3", {}, kinds.length > 1 ? `${kinds.length} boxes` : KINDS[kinds[0]]);
  return group(
    html("div", {}, html("div", { class: "panel-head" }, heading, tool("Done", "Done with this box", () => design.select([])))),
    onlyIf(() => design.twins.size, tick("Also on cards with another layout", { get: () => design.linked, put: (linked) => (design.linked = linked) })),
    ...(kinds.length === 1 && kinds[0] !== "shape" ? content(design, kinds[0]) : []),
    position(design),
    kinds.every((kind) => kind === "text" || kind === "number") && lettering(design),
    ground(design, kinds.every((kind) => kind === "shape") ? "Shape" : "Background"),
    section("Shown when", condition(design, "It is on every card.", property(design, "when"))),
  );
}
