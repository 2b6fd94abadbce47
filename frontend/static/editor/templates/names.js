// The designer's own names for icons and colours.

import { html } from "../../kit/dom.js";
import { button } from "../news.js";
import { finishedText, fixed, group, menu, rebuilt, section, tool } from "./controls.js";
import { iconField } from "./icons.js";
import { paint } from "./paints.js";
import { freeName } from "./templates.js";

/** @import { Control, Options, Value } from "./controls.js" */
/** @import { Design } from "./design.js" */

const FIRST_COLORS = ["red", "blue", "green", "amber", "purple", "teal", "pink", "brown", "navy", "olive"];
const MOST_VALUES = 24;

/** @param {Design} design @param {"icons" | "colors"} table @param {(value: Value<string>) => Control} field @returns {Control} */
function list(design, table, field) {
  const pairs = () => design.data?.[table] ?? [];
  /** @param {number} at */
  const line = (at) => {
    const rename = (/** @type {string} */ name) => name && design.edit((data) => (data[table][at][0] = freeName(data[table].toSpliced(at, 1), name)));
    return group(
      html("div", { class: "own-name" }),
      finishedText("Called", { get: () => pairs()[at][0], put: rename }),
      field({ get: () => pairs()[at][1], put: (value) => design.edit((data) => (data[table][at][1] = value), `${table} ${at}`) }),
      fixed(tool("×", "Remove this name", () => design.edit((data) => data[table].splice(at, 1)))),
    );
  };
  return rebuilt(() => pairs().length, () => group(html("div"), ...pairs().map((_, at) => line(at))));
}

/** @param {Design} design @returns {Control} */
export function ownNames(design) {
  const help = (/** @type {string} */ words) => fixed(html("p", { class: "help" }, words));
  const addIcon = () => design.edit(({ icons }) => icons.push([freeName(icons, "symbol"), "⭐"]));
  /** @param {string[]} names */
  const addColors = (names) => design.edit(({ colors }) => {
    for (const name of names) colors.push([freeName(colors, name), FIRST_COLORS[colors.length % FIRST_COLORS.length]]);
  });
  const unnamed = (/** @type {string} */ key) => (new Map(design.deck.values).get(key) ?? []).filter((cell) => !design.data?.colors.some(([name]) => name.toLowerCase() === cell.toLowerCase()));
  /** @returns {Options} */
  const kinds = () => design.deck.columns.filter(({ key, use }) => ["label", "deck", "color"].includes(use) && unnamed(key).length && unnamed(key).length <= MOST_VALUES).map(({ key, heading }) => [key, heading]);
  return group(
    html("div"),
    section(
      "Your icons",
      help("To draw one that you call mana, write {mana} or :mana: in any card's text. An icon with a column's name goes with that column's numbers."),
      list(design, "icons", (value) => iconField(design, "Icon", value, false)),
      fixed(button("Add an icon", addIcon)),
    ),
    section(
      "Your colours",
      help("If a box is coloured by the column Type, a colour named Spell is that of the spells. Any box can also take one by name."),
      list(design, "colors", (value) => paint(design, "Colour", "None", value, false)),
      group(html("div", { class: "tools" }), fixed(button("Add a colour", () => addColors(["accent"]))), menu("One for each value of", kinds, (key) => addColors(unnamed(key)))),
    ),
  );
}
