import { html } from "./dom.js";

/** @import { Table } from "./types.js" */
/** @import { Motion } from "./motion.js" */

/**
 * Builds a card as wide as its parent, which shows its text until its image has loaded.
 * It has the image's proportions, or 5 / 7 until then, unless `--card-ratio` is set.
 * @param {Table} table
 * @param {string} key The face's key.
 * @param {string} title
 * @param {string[]} [lines] What else a player must be able to read.
 * @param {boolean} [sharp] Whether to go on to the image for print, if the screen has more pixels than the usual one.
 */
export function card(table, key, title, lines = [], sharp = false) {
  const words = html(
    "span",
    { class: "card-words" },
    html("strong", {}, title),
    ...lines.map((line) => html("span", {}, line)),
  );
  const label = [title, ...lines].filter(Boolean).join(", ");
  const element = html("span", { class: "card", role: "img", "aria-label": label }, words);
  table.face(key).then((src) => {
    if (!src) return;
    const image = html("img", { src, alt: "", draggable: "false" });
    const show = () => {
      words.replaceWith(image);
      element.style.setProperty("--image-ratio", String(image.naturalWidth / image.naturalHeight));
      if (sharp) requestAnimationFrame(() => sharpen(table, key, image));
    };
    if (image.complete && image.naturalWidth) show();
    else image.onload = show;
  });
  return element;
}

/** @param {Table} table @param {string} key @param {HTMLImageElement} image */
async function sharpen(table, key, image) {
  const src = image.clientWidth * devicePixelRatio > image.naturalWidth && (await table.face(key));
  if (!src) return;
  const full = html("img", { src: src.replace(/\.webp(?=\?|$)/, ".png"), alt: "", draggable: "false" });
  full.onload = () => image.replaceWith(full);
}

/** @param {Table} table @param {string} [key] @param {boolean} [sharp] */
export function cardBack(table, key = "back", sharp = false) {
  const element = card(table, key, "", [], sharp);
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
