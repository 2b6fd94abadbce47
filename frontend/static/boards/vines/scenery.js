// All of the garden that is not the plant: sky, hills, ground, obstacles and sun.

import { svg } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { at } from "./plant.js";

/** @import { Obstacle } from "./view.js" */

// Further than any plant can grow.
const FAR = 700_000;

/** @param {"linearGradient" | "radialGradient"} kind @param {string} id @param {Record<string, string | number>} where @param {string[]} colors */
function gradient(kind, id, where, colors) {
  const stops = colors.map((color, index) => svg("stop", { offset: index / (colors.length - 1), "stop-color": color }));
  return svg(kind, { id: `vines-${id}`, ...where }, ...stops);
}

/** A strip that repeats from side to side. @param {string} id @param {number} y @param {number} width @param {number} height @param {...SVGElement} parts */
function strip(id, y, width, height, ...parts) {
  const pattern = svg("pattern", { id: `vines-${id}`, x: -width / 3, y, width, height, patternUnits: "userSpaceOnUse" }, ...parts);
  // Trim the top, where a pattern shows a hairline of its own bottom edge.
  const trim = height / 20;
  return svg("g", { class: `vines-${id}` }, pattern, svg("rect", { x: -FAR, y: y + trim, width: 2 * FAR, height: height - trim, fill: `url(#vines-${id})` }));
}

/** @param {number} x @param {number} y @param {number} size */
const cloud = (x, y, size) =>
  svg("path", {
    d: "M0 0a230 230 0 0 1 60-450a380 380 0 0 1 700-130a280 280 0 0 1 430 170a210 210 0 0 1 30 410Z",
    transform: `translate(${x} ${y}) scale(${size})`,
    fill: "#ffffffb8",
  });

export function drawScenery() {
  const user = { gradientUnits: "userSpaceOnUse", x1: 0, x2: 0 };
  const pebbles = [[300, 420, 60], [1100, 760, 85], [1750, 330, 45], [2500, 900, 55], [2900, 520, 75], [700, 1250, 50]];
  return svg(
    "g",
    {},
    svg(
      "defs",
      {},
      gradient("linearGradient", "sky", { ...user, y1: 0, y2: -11000 }, ["#fff4d6", "#cdeefa", "#93d0f5"]),
      gradient("linearGradient", "soil", { ...user, y1: 0, y2: 2500 }, ["#8a5a30", "#4e3019"]),
      gradient("linearGradient", "leaf", { x2: 0, y2: 1 }, ["#a5e063", "#3d9e43"]),
      gradient("linearGradient", "petal", { x2: 0, y2: 1 }, ["#ff7fae", "#ffc2d9", "#ffffff"]),
      gradient("radialGradient", "stone", { cx: 0.35, cy: 0.3, r: 0.8 }, ["#d5d8dc", "#7c8490"]),
      gradient("radialGradient", "glow", {}, ["#fffbd0", "#ffec8ae0", "#ffd23fa0"]),
    ),
    svg("rect", { x: -FAR, y: -FAR, width: 2 * FAR, height: FAR, fill: "url(#vines-sky)" }),
    strip("clouds", -14000, 14000, 11500, cloud(1200, 10600, 1), cloud(6600, 9300, 1.3), cloud(10800, 7000, 0.9), cloud(2600, 5200, 1.5), cloud(8200, 2400, 1.2)),
    strip(
      "hills", -2000, 12000, 2020,
      svg("path", { d: "M0 900C1500 900 1800 150 3400 150S5600 1200 7200 1200 8600 500 9900 500 11000 900 12000 900V2020H0Z", fill: "#d3ebcd" }),
      svg("path", { d: "M0 1350C1400 1350 2000 1700 3400 1700S5400 1050 7000 1050 9000 1600 10200 1600 11200 1350 12000 1350V2020H0Z", fill: "#bfe2ae" }),
    ),
    svg("rect", { x: -FAR, width: 2 * FAR, height: FAR, fill: "url(#vines-soil)" }),
    strip("pebbles", 0, 3300, 1500, ...pebbles.map(([cx, cy, r]) => svg("ellipse", { cx, cy, rx: r, ry: r * 0.65, fill: "#ffffff22" }))),
  );
}

export function drawGrass() {
  const blades = "M0 130H90L70 30 140 130 175 0 205 130 270 50 255 130H560L545 60 600 130 650 40 655 130H900V250Q790 320 675 250T450 250 225 250 0 250Z";
  return strip("grass", -130, 900, 330, svg("path", { d: blades, fill: "#5aa845" }));
}

/** @param {Obstacle} obstacle */
export function drawObstacle({ name, x, y, half_width: across, half_height: up, radius }) {
  const parts = radius
    ? [
        svg("circle", { r: radius - 15, fill: "url(#vines-stone)", stroke: "#4a505a", "stroke-width": 30 }),
        ...[[0.35, 0.1, 0.16], [-0.3, 0.4, 0.1], [0.05, -0.5, 0.07]].map(([cx, cy, r]) =>
          svg("circle", { cx: cx * radius, cy: cy * radius, r: r * radius, fill: "#00000018" }),
        ),
      ]
    : [
        svg("rect", { x: 15 - across, y: 15 - up, width: 2 * across - 30, height: 2 * up - 30, fill: "#c8955a", stroke: "#5a3413", "stroke-width": 30 }),
        svg("path", {
          d: across > up
            ? `M${-0.9 * across} ${-up / 3}h${across}M${-0.3 * across} ${up / 3}h${1.15 * across}`
            : `M${-across / 3} ${-0.9 * up}v${up}M${across / 3} ${-0.3 * up}v${1.15 * up}`,
          stroke: "#9a6a35",
          "stroke-width": 24,
        }),
      ];
  return svg("g", { transform: at([x, y]) }, svg("title", {}, name), ...parts);
}

/** @param {{x: number, y: number, deals: number}} sun @param {number} radius */
export function drawSun({ x, y, deals }, radius) {
  const rays = svg("circle", {
    r: radius * 1.16, fill: "none", stroke: "#ffc21f", "stroke-width": radius * 0.17, pathLength: 72, "stroke-dasharray": "1 3", opacity: 0.8,
  });
  const disc = svg("circle", { r: radius, fill: "url(#vines-glow)", stroke: "#e8a200", "stroke-width": 18 });
  const count = svg("text", { class: "vines-sun-count", "font-size": radius * 0.42 }, counted(deals, "deal"));
  const title = svg("title", {}, deals > 1 ? `A sun spot, here for ${deals} deals` : "A sun spot, which moves after this deal");
  return svg("g", { transform: at([x, y]) }, svg("g", { class: "vines-sun" }, title, rays, disc, count));
}
