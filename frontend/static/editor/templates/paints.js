// The field for a colour: a name, any colour or a column's, with a shade and how solid it is.

import { html } from "../../kit/dom.js";
import { capitalized, labelled, offer, onTyping, refill } from "./controls.js";
import { clamped } from "./geometry.js";

/** @import { Control, Options, Value } from "./controls.js" */

// As in rules/drawing/templates/colors.py.
const PAINT = /^(\{[^{}]+\}|\S*)(?: (deep|dark|light|pale|contrast))?(?: (\d+)%)?$/;
/** @type {Options} */
const SHADES = [["", "As it is"], ["deep", "Much darker"], ["dark", "Darker"], ["light", "Lighter"], ["pale", "Much lighter"], ["contrast", "Readable on it"]];

/** @param {string} paint */
function parts(paint) {
  const [, base = "", shade = "", solid = "100"] = PAINT.exec(paint) ?? [];
  return { base, shade, solid };
}

/** @param {import("./design.js").Design} design @param {string} label @param {string} none What no colour means. @param {Value<string>} value @param {boolean} [bound] Whether it may be a column's. @returns {Control} */
export function paint(design, label, none, { get, put }, bound = true) {
  const swatch = html("input", { type: "color", "aria-label": `${label}: pick any` });
  const [base, shade] = [html("select"), html("select", { "aria-label": `${label}: shade` })];
  const solid = html("input", { type: "number", step: "any", "aria-label": `${label}: how solid, in percent`, title: "How solid, in percent" });
  const more = html("div", { class: "beside shading" }, shade, solid, html("span", { "aria-hidden": "true" }, "%"));
  const element = labelled(label, base);
  base.before(swatch);
  element.append(more);
  /** @param {Partial<ReturnType<typeof parts>>} change */
  const write = (change) => {
    const now = { ...parts(get()), ...change };
    put(now.base && [now.base, now.shade, now.solid !== "100" && `${now.solid}%`].filter(Boolean).join(" "));
  };
  swatch.oninput = () => write({ base: swatch.value, shade: "" });
  base.onchange = () => write({ base: base.value });
  shade.onchange = () => write({ shade: shade.value });
  onTyping(solid, () => solid.value && write({ solid: String(Math.round(clamped(solid.valueAsNumber, 0, 100))) }));

  function draw() {
    const now = parts(get());
    const own = bound ? (design.data?.colors ?? []) : [];
    const columns = design.deck.columns.filter(({ use }) => bound && ["color", "label", "deck"].includes(use));
    /** @type {Options} */
    const options = [["", none]];
    for (const { key, heading } of columns) options.push([`{${key}}`, `By the column ${heading}`]);
    for (const [name] of own) options.push([`{${name}}`, `${name} (yours)`]);
    for (const name of Object.keys(design.words.colors)) options.push([name, capitalized(name)]);
    if (!options.some(([each]) => each === now.base)) options.push([now.base, now.base]);
    offer(base, options, now.base);
    offer(shade, SHADES, now.shade);
    refill(solid, now.solid);
    more.hidden = !now.base;
    const name = parts(own.find(([each]) => `{${each}}` === now.base)?.[1] ?? now.base).base;
    const hex = (design.words.colors[name] ?? name).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    swatch.value = hex.startsWith("#") ? hex.slice(0, 7) : "#ffffff";
    swatch.classList.toggle("open", !hex.startsWith("#"));
  }
  return { element, draw };
}
