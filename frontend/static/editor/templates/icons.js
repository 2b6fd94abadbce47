// Chooses an icon: one of the designer's own names, an uploaded picture, or an emoji found by its name.

import { fill, html, set } from "../../kit/dom.js";
import { iconUrl } from "../../kit/icons.js";
import { button } from "../news.js";
import { text } from "./controls.js";

const MOST_SHOWN = 60;

/**
 * Returns a button, and the panel that it opens.
 * @param {import("./design.js").Design} design @param {string} label
 * @param {(icon: string, isName: boolean) => void} chosen @param {boolean} [withOwn]
 */
export function iconPicker(design, label, chosen, withOwn = true) {
  const search = html("input", { type: "text", "aria-label": "Find an icon", placeholder: "Find: sword, heart…" });
  const found = html("div", { class: "found" });
  const panel = html("div", { class: "icon-picker", hidden: true }, search, found);
  const opener = set(button("Icon", () => toggle(panel.hidden)), { "aria-label": label, "aria-expanded": "false" });
  /** @param {boolean} open */
  function toggle(open) {
    panel.hidden = !open;
    set(opener, { "aria-expanded": String(open) });
    (open ? search : opener).focus();
    if (open) list();
  }
  /** @param {string} icon @param {boolean} isName */
  const pick = (icon, isName) => () => {
    toggle(false);
    chosen(icon, isName);
  };
  function list() {
    const wanted = search.value.trim().toLowerCase();
    const own = [...(withOwn ? (design.data?.icons ?? []) : []).map(([name]) => name), ...design.deck.pictures].filter((name) => name.toLowerCase().includes(wanted));
    // With nothing typed, the first are the things that games count.
    const fits = design.words.icons.map(([each, names]) => [each, names.find((name) => name.includes(wanted.replaceAll(" ", "_"))) ?? ""]).filter(([, name]) => name);
    if (wanted) fits.sort((a, b) => a[1].length - b[1].length);
    const emoji = fits.slice(0, MOST_SHOWN).map(([each, name]) => {
      return fill(set(button("", pick(each, false)), { title: name }), html("img", { src: iconUrl(each), alt: name }));
    });
    fill(found, ...own.slice(0, MOST_SHOWN).map((name) => button(name, pick(name, true), "named")), ...emoji, !own.length && !emoji.length && "No icon has that name.");
  }
  search.oninput = list;
  panel.onkeydown = (event) => void (event.key === "Escape" && toggle(false));
  return { opener, panel };
}

/** @param {import("./design.js").Design} design @param {string} label @param {import("./controls.js").Value<string>} value @param {boolean} [withOwn] */
export function iconField(design, label, value, withOwn) {
  const field = text(label, value, "An emoji or a name");
  const { opener, panel } = iconPicker(design, `${label}: choose`, value.put, withOwn);
  field.input.after(opener);
  field.element.append(panel);
  return field;
}
