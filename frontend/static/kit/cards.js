import { html } from "./dom.js";

/** @import { Table } from "./types.js" */
/** @import { Motion } from "./motion.js" */

/**
 * Builds a card as wide as its parent, which shows its text until its image has loaded.
 * Set `--card-ratio` for a shape other than 5 / 7.
 * @param {Table} table
 * @param {string} key The face's key.
 * @param {string} title
 * @param {string[]} [lines] What else a player must be able to read.
 */
export function card(table, key, title, lines = []) {
  const words = html(
    "span",
    { class: "card-words" },
    html("strong", {}, title),
    ...lines.map((line) => html("span", {}, line)),
  );
  const label = [title, ...lines].join(", ");
  const element = html("span", { class: "card", role: "img", "aria-label": label }, words);
  table.face(key).then((src) => {
    if (!src) return;
    const image = html("img", { src, alt: "", draggable: "false" });
    if (image.complete && image.naturalWidth) words.replaceWith(image);
    else image.onload = () => words.replaceWith(image);
  });
  return element;
}

/** @param {Table} table @param {string} [key] */
export function cardBack(table, key = "back") {
  const element = card(table, key, "");
  element.classList.add("back");
  element.setAttribute("aria-label", "A face-down card");
  return element;
}

/** Turns one card over into another. @param {Element} from @param {Element} to @param {Motion} motion */
export async function flip(from, to, motion) {
  await motion.play(from, { transform: ["none", "scale(0, 1.06)"] }, 90, { easing: "ease-in" });
  from.replaceWith(to);
  await motion.play(to, { transform: ["scale(0, 1.06)", "none"] }, 110);
}
