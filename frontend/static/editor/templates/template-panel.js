// The fields of a template, which show while no box is selected: its name, size, cards and the places of its look.

import { html } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { button } from "../news.js";
import { condition } from "./conditions.js";
import { capitalized, choice, finishedText, fixed, group, menu, number, onlyIf, rebuilt, row, section, tool } from "./controls.js";
import { copyTemplate, deleteTemplate, moveTemplate, renameTemplate, splitTemplate } from "./templates.js";

/** @import { Control, Options, Value } from "./controls.js" */
/** @import { Design } from "./design.js" */

const CORNERS = ["Top left", "Top right", "Bottom left", "Bottom right"];
const OTHER = "other";

/** @param {Design} design @param {string} name @returns {Value<any>} */
function property(design, name) {
  const get = () => design.template?.[name] ?? design.words.template[name].default;
  return { get, put: (value) => design.editTemplate((template) => (template[name] = value), name) };
}

/** @param {Design} design @param {string} label @param {string} usual What no size means. @param {Value<string>} value */
function size(design, label, usual, { get, put }) {
  const { sizes } = design.words;
  /** @type {Options} */
  const named = Object.entries(sizes).map(([name, [width, height]]) => [name, `${capitalized(name)}, ${width} × ${height} mm`]);
  const isOther = () => Boolean(get()) && !Object.hasOwn(sizes, get());
  const present = () => `${Math.round(design.view?.width ?? 63)}x${Math.round(design.view?.height ?? 88)}`;
  return group(
    html("div"),
    choice(label, [["", usual], ...named, [OTHER, "Another size"]], { get: () => (isOther() ? OTHER : get()), put: (name) => put(name === OTHER ? present() : name) }),
    onlyIf(isOther, finishedText("Such as 63x88, round 40 or tarot landscape", { get, put })),
  );
}

/** @param {Design} design @param {string} none @returns {() => Options} */
const columns = (design, none) => () => [["", none], .../** @type {Options} */ (design.deck.columns.map(({ key, heading }) => [key, heading]))];

/** @param {Design} design @param {string} label @param {Value<string>} value @param {string} [none] */
const place = (design, label, { get, put }, none = "None") => choice(label, columns(design, none), { get: () => design.column(get())?.key ?? get(), put });

/** A place that holds several columns, in order. @param {Design} design @param {string} label @param {string} name @returns {Control} */
function places(design, label, name) {
  const { get, put } = /** @type {Value<string[]>} */ (property(design, name));
  /** @param {string} key @param {number} at */
  const chip = (key, at) => {
    const heading = design.column(key)?.heading ?? (key || "A gap");
    const earlier = at > 0 && tool("‹", `Move ${heading} earlier`, () => put(get().toSpliced(at - 1, 2, key, get()[at - 1])));
    return html("li", {}, earlier, html("span", {}, heading), tool("×", `Take ${heading} out of ${label}`, () => put(get().toSpliced(at, 1))));
  };
  const room = () => get().length < (design.words.template[name].maxItems ?? Infinity);
  const more = () => columns(design, "")().filter(([key]) => key && room() && !get().includes(key));
  return group(
    html("div", { class: "prop", role: "group", "aria-label": label }, html("span", { class: "label" }, label)),
    rebuilt(() => [get(), design.deck.token], () => fixed(html("ul", { class: "chips" }, ...get().map(chip)))),
    menu(`Add to ${label.toLowerCase()}`, more, (key) => put([...get(), key])),
  );
}

/** @param {Design} design */
function lookPlaces(design) {
  const of = (/** @type {string} */ name) => property(design, name);
  const corners = CORNERS.map((label, at) => place(design, label, {
    get: () => of("corners").get()[at] ?? "",
    put: (key) => {
      const all = CORNERS.map((_, each) => (each === at ? key : (of("corners").get()[each] ?? "")));
      of("corners").put(all.slice(0, all.findLastIndex(Boolean) + 1));
    },
  }));
  const [back, whole] = [design.side === "backs", design.template?.look === "picture" && design.side === "fronts"];
  const front = !back && !whole;
  return section(
    "Which column goes where",
    !whole && row(place(design, "Title", of("title"), back ? "The deck's name" : "None"), place(design, "Colour", of("color"), back ? "The deck's" : "The card's own")),
    front && row(corners[0], corners[1]),
    places(design, "The picture", "picture"),
    front && onlyIf(() => of("picture").get().length, number("The picture's share of the room, %", { get: of("picture_share").get, put: (share) => of("picture_share").put(Math.round(share)) }, design.words.template.picture_share)),
    front && places(design, "The line under the picture", "subtitle"),
    !whole && places(design, "The text", "text"),
    front && places(design, "The numbers at the foot", "numbers"),
    front && row(corners[2], corners[3]),
  );
}

/** @param {Design} design */
function takers(design) {
  const count = html("p", { class: "help" });
  const splitting = () => design.deck.values.flatMap(([key, cells]) => {
    const [column, fits] = [design.column(key), cells.length > 1 && cells.length <= design.words.most_templates - design.templates.length];
    return /** @type {Options} */ (column && fits ? [[key, `${column.heading} (${cells.length})`]] : []);
  });
  const draw = () => (count.textContent = `It is now on ${counted(design.takes[design.side].filter((name) => name === design.name).length, "card")}.`);
  return section(
    "Which cards take it",
    condition(design, "All that take no other.", property(design, "when")),
    { element: count, draw },
    menu("Make one for each value of", splitting, (key) => splitTemplate(design, key)),
  );
}

/** @param {Design} design @param {() => void} openLooks @returns {Control} */
export function templatePanel(design, openLooks) {
  const { template, side } = design;
  const all = design.deck.sized && size(design, "Size of the cards", "The usual: poker", { get: () => design.size, put: (name) => design.resize(name) });
  if (!template) {
    const words = side === "fronts" ? "This card takes no template, so it has the plain face." : "This card takes no back of yours, so it has the usual one.";
    return group(html("div", {}, html("p", {}, words)), fixed(html("p", {}, button("Choose a look", openLooks))), all);
  }
  const noun = side === "fronts" ? "template" : "back";
  const tools = [
    tool("‹", `Move the ${noun} earlier`, () => moveTemplate(design, -1)),
    tool("›", `Move the ${noun} later`, () => moveTemplate(design, 1)),
    tool("Copy", `Copy the ${noun}`, () => copyTemplate(design)),
    tool("Delete", `Delete the ${noun}`, () => deleteTemplate(design)),
  ];
  return group(
    html("div", {}, html("div", { class: "panel-head" }, html("h3", {}, capitalized(noun)), html("div", { class: "tools" }, ...tools))),
    finishedText("Called", { get: () => design.name, put: (name) => renameTemplate(design, name) }),
    all,
    side === "fronts" && onlyIf(() => design.templates.length > 1 || design.template?.size || !design.deck.sized, size(design, "Size of this template", "As the other cards", property(design, "size"))),
    Boolean(template.look) && template.look !== "plain" && lookPlaces(design),
    takers(design),
  );
}
