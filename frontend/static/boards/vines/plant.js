// Draws the plant. Colours are attributes, not styles, so that a saved picture keeps them.

import { svg } from "../../kit/dom.js";
import { iconUrl } from "../../kit/icons.js";
import { laid } from "./geometry.js";

/** @import { Placed, Point, Sprig, Tile, View } from "./view.js" */

const [DEEP, FRESH, RIPE] = ["#1f4d2b", "#86d14f", "#3f9a48"];
const INKED = { stroke: DEEP, "stroke-width": 18, "stroke-linejoin": "round", "stroke-linecap": "round" };
const LINE = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };
const COIL = "M0 0Q-25-120-20-230a100 100 0 0 1 200 0a78 78 0 0 1-156 0a54 54 0 0 1 108 0a30 30 0 0 1-60 0";

/** @param {string} d @param {string} stroke @param {number} width */
const line = (d, stroke, width) => svg("path", { d, stroke, "stroke-width": width, ...LINE });

/** @param {number} length */
const stalk = (length) => [line(`M0 0V-${length}`, DEEP, 46), line(`M0 0V-${length}`, FRESH, 18)];

/** @type {Record<string, () => SVGElement[]>} */
const DRAWINGS = {
  leaf: () => [
    ...stalk(90),
    svg("path", { d: "M0-60Q-175-130-95-290Q-55-360 0-420Q55-360 95-290Q175-130 0-60", fill: "url(#vines-leaf)", ...INKED }),
    line("M0-70V-350M-62-200L0-130 62-200M-48-275L0-215 48-275", "#e2f7b0", 11),
  ],
  tendril: () => [line(COIL, DEEP, 42), line(COIL, "#b4e05c", 20)],
  bud: () => [
    ...stalk(130),
    svg("path", { d: "M0-130Q-135-200 0-370Q135-200 0-130", fill: "#ff7fae", ...INKED }),
    svg("path", { d: "M0-110Q-105-130-82-245Q-30-215 0-175Q30-215 82-245Q105-130 0-110", fill: RIPE, ...INKED }),
  ],
  flower: () => [
    ...[0, 60, 120, 180, 240, 300].map((turn) =>
      svg("ellipse", { cy: -150, rx: 88, ry: 120, transform: `rotate(${turn})`, fill: "url(#vines-petal)", ...INKED, stroke: "#8a2350" }),
    ),
    svg("circle", { r: 78, fill: "#ffcb3d", ...INKED, stroke: "#9a5b00" }),
  ],
};

/** @param {Point} point @param {number} [turn] */
export const at = ([x, y], turn = 0) => `translate(${x} ${-y}) rotate(${turn})`;

/** @param {Sprig} sprig @param {Placed} placed @param {boolean} blooms */
function drawSprig({ effect, icon, x, y, lean }, placed, blooms) {
  const turn = placed.heading + lean;
  const picture = () =>
    svg("image", { href: iconUrl(icon), x: -240, y: -240, width: 480, height: 480, transform: `translate(0 -210) rotate(${-turn})` });
  const parts = blooms ? DRAWINGS.flower() : icon ? [picture()] : DRAWINGS[effect]();
  const place = laid(placed.capped ? [0, 0] : [x, y], placed);
  return svg("g", { transform: at(place, turn) }, svg("g", { class: "vines-sprig" }, ...parts));
}

/**
 * Draws the band or the cap that marks the end of a segment.
 * @param {Tile} tile @param {Placed} placed @param {number} width
 */
function drawTips(tile, placed, width) {
  if (!["separator", "branch", "finisher"].includes(tile.group)) return [];
  return tile.stems.map((beads, index) => {
    const tip = laid(placed.capped ? [0, 0] : beads[beads.length - 1], placed);
    const band = `M${-width * 0.55} 110h${width * 1.1}M${-width * 0.55} 55h${width * 1.1}`;
    const parts =
      tile.group === "finisher"
        ? [
            svg("circle", { r: 120, fill: "#f5ad3a", ...INKED }),
            svg("path", { d: "M0-80L21-29 76-25 34 11 47 65 0 36-47 65-34 11-76-25-21-29Z", fill: "#fff6d6" }),
          ]
        : [line(band, "#5a3413", 66), line(band, "#e9b765", 40)];
    return svg("g", { transform: at(tip, placed.heading + tile.tips[index]) }, svg("g", { class: "vines-sprig" }, ...parts));
  });
}

/**
 * Returns a tile's elements for each layer, from the bottom up. Drawing in layers keeps the joints seamless.
 * @param {View} view @param {Placed} placed @param {string} [color]
 */
export function drawTile(view, placed, color = FRESH) {
  const [tile, width] = [view.tiles[placed.tile], view.stem_width];
  const stems = (placed.capped ? [] : tile.stems).map(
    (beads) => `M${placed.x} ${-placed.y}${beads.map((bead) => laid(bead, placed)).map(([x, y]) => `L${x} ${-y}`).join("")}`,
  );
  const stroke = (/** @type {string} */ paint, /** @type {number} */ thickness) =>
    stems.map((d) => svg("path", { d, stroke: paint, "stroke-width": thickness, pathLength: 1, class: "vines-stem", ...LINE }));
  const sprigs = tile.objects.map((sprig, index) => {
    const blooms = Boolean((placed.blooms >> index) & 1);
    return { above: blooms || sprig.icon !== "", element: drawSprig(sprig, placed, blooms) };
  });
  const layer = (/** @type {boolean} */ above) => sprigs.filter((each) => each.above === above).map((each) => each.element);
  return [
    layer(false),
    stroke(DEEP, width),
    stroke(color, width - 40),
    stroke(color === FRESH ? "#c6ef94" : "#6fbd62", width / 6),
    [...drawTips(tile, placed, width), ...layer(true)],
  ];
}

/** The tiles of the segments that have not scored yet. @param {View} view */
function unripe(view) {
  // Ends are numbered in the order in which they grew, after the root's.
  const parents = [null, ...view.placed.flatMap((placed) => {
    const tile = view.tiles[placed.tile];
    return tile.group === "finisher" ? [] : tile.stems.map(() => placed);
  })];
  const found = new Set();
  for (const end of view.ends) {
    let placed = parents[end.number];
    for (; placed && ["plain", "special"].includes(view.tiles[placed.tile].group); placed = parents[placed.end]) found.add(placed);
  }
  return found;
}

/** The whole plant, and the elements of each tile in it. @param {View} view */
export function drawPlant(view) {
  const [open, width] = [unripe(view), view.stem_width];
  const tiles = view.placed.map((placed) => drawTile(view, placed, open.has(placed) ? FRESH : RIPE));
  const shoot = `M0 0V-${width}`;
  const shoots = [null, line(shoot, DEEP, width), line(shoot, RIPE, width - 40), null, null];
  const layers = shoots.map((first, index) => svg("g", {}, first, ...tiles.flatMap((tile) => tile[index])));
  const mound = svg("path", { d: "M-380 110Q0-170 380 110Q0 230-380 110Z", fill: "#6b4423" });
  return { element: svg("g", {}, ...layers, mound), tiles: tiles.map((tile) => tile.flat()) };
}
