// Saves the plant as a PNG.

import { html, set } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { around } from "./geometry.js";

/** @import { Point, View } from "./view.js" */

const LONGER_SIDE = 2000;
const FOOT = 110;

/** @param {string} text */
const asData = (text) => `data:image/svg+xml,${encodeURIComponent(text)}`;

/** @param {SVGSVGElement} garden @param {View} view @param {Point[]} beads */
export async function savePicture(garden, view, beads) {
  const { left, right, bottom, top } = around([...beads, [-2000, 2000], [2000, 0]], 1000);
  const scale = LONGER_SIDE / Math.max(right - left, top - bottom);
  const [width, height] = [right - left, top - bottom].map((side) => Math.round(side * scale));
  const copy = /** @type {SVGSVGElement} */ (garden.cloneNode(true));
  set(copy, { width, height, viewBox: `${left} ${-top} ${right - left} ${top - bottom}`, style: null });
  for (const passing of copy.querySelectorAll("[data-passing]")) passing.remove();
  // An SVG that is drawn as an image may load nothing, so its icons go inside it.
  const icons = [...copy.querySelectorAll("image")];
  for (const address of new Set(icons.map((icon) => icon.href.baseVal))) {
    const href = asData(await (await fetch(address)).text());
    for (const icon of icons) if (icon.href.baseVal === address) set(icon, { href });
  }
  const image = html("img", { src: asData(new XMLSerializer().serializeToString(copy)) });
  await image.decode();

  const canvas = html("canvas", { width, height: height + FOOT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#3a2412";
  pen.fillRect(0, 0, width, height + FOOT);
  pen.drawImage(image, 0, 0);
  Object.assign(pen, { fillStyle: "#fffaea", textAlign: "center", font: '44px "Lilita One", sans-serif' });
  pen.fillText(`Vines: ${counted(view.score, "point")}, ${counted(view.placed.length, "tile")}`, width / 2, height + 56, width - 20);
  // eslint-disable-next-line tscompat/tscompat -- Safari falls short only when `font` is read back.
  pen.font = "20px Nunito, sans-serif";
  pen.fillText("A game by Kate Killick. Icons by OpenMoji (openmoji.org), CC BY-SA 4.0", width / 2, height + 90, width - 20);
  html("a", { href: canvas.toDataURL("image/png"), download: `vines-${view.score}.png` }).click();
}
