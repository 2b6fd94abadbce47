// The garden as one SVG: the plant, the marks on its ends, and the ghost (the preview of a tile).

import { fill, set, svg } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { Camera } from "./camera.js";
import { around, laid, plantBeads } from "./geometry.js";
import { at, drawPlant, drawTile } from "./plant.js";
import { drawGrass, drawObstacle, drawScenery, drawSun } from "./scenery.js";

/** @import { GameEvent } from "../../kit/types.js" */
/** @import { Motion } from "../../kit/motion.js" */
/** @import { End, Point, View } from "./view.js" */
/** @import { Aim, Ghost } from "./aim.js" */

// Below this scale a tile is too small to aim, and the camera closes in on the chosen end.
const AIMABLE = 0.05;

/**
 * Places parts at a point, so that they keep their size on the screen at any zoom.
 * @param {Point} point @param {...(SVGElement | false)} parts
 */
const pinned = (point, ...parts) => svg("g", { transform: at(point) }, svg("g", { class: "vines-pinned" }, ...parts));

/** @param {End} end */
function describe({ number, room, points, leaves, aphids, wasps }) {
  const holds = [
    `${counted(points, "point")} if closed`,
    leaves && `${leaves} ${leaves === 1 ? "leaf" : "leaves"}`,
    aphids && counted(aphids, "aphid"),
    wasps && counted(wasps, "wasp"),
  ];
  return `End ${number + 1}${room ? "" : ", no room"}: ${holds.filter(Boolean).join(", ")}`;
}

export class Garden {
  #obstacles = svg("g");
  #suns = svg("g", { "data-passing": true });
  #plant = svg("g", { role: "img", "data-piece": "plant" });
  #ghost = svg("g", { class: "vines-ghost", "data-passing": true });
  #marks = svg("g", { "data-passing": true });
  #hit = svg("g", { class: "vines-ghost", "data-passing": true });
  #notes = svg("g", { class: "vines-ghost", "data-passing": true, "aria-hidden": "true" });
  knob = svg(
    "g",
    { class: "vines-knob", "data-piece": "ghost", "data-passing": true, role: "slider", tabindex: 0, "aria-label": "Turn of the tile" },
  );
  element = svg(
    "svg",
    { class: "vines-garden", role: "group", "aria-label": "The garden" },
    drawScenery(), svg("g", { "clip-path": "url(#vines-air)" }, this.#obstacles), drawGrass(),
    svg("clipPath", { id: "vines-air" }, svg("rect", { x: -99000, y: -99000, width: 198000, height: 99030 })),
    this.#suns, this.#plant, this.#ghost, this.#marks, this.knob, this.#hit, this.#notes,
  );
  camera = new Camera(this.element);
  /** @type {Point[]} */
  beads = [];
  /** @type {View | null} */
  #view = null;

  /** @param {View} view @param {GameEvent[]} events @param {Motion} motion */
  async show(view, events, motion) {
    const before = this.#view;
    this.#view = view;
    this.beads = plantBeads(view);
    const plant = drawPlant(view);
    fill(set(this.#plant, { "aria-label": `A plant of ${counted(view.placed.length, "tile")}` }), plant.element);
    fill(this.#obstacles, ...view.obstacles.map(drawObstacle));
    const suns = view.suns.map((sun, index) => set(drawSun(sun, view.sun_radius), { "data-piece": `sun-${index}` }));
    fill(this.#suns, ...suns);
    if (!motion.on) return;

    const grown = events.filter((event) => event.kind === "place").length;
    const parts = grown ? plant.tiles.slice(-grown).flat() : [];
    const gliding = view.suns.map((sun, index) => {
      const old = before?.suns[index] ?? sun;
      const moved = [`translate(${old.x - sun.x}px, ${sun.y - old.y}px)`, "none"];
      const element = /** @type {Element} */ (suns[index].firstChild);
      return (old.x !== sun.x || old.y !== sun.y) && motion.play(element, { transform: moved }, 450, { delay: 250, easing: "ease-in-out" });
    });
    for (const event of events) if (event.kind === "score") this.#float(event, motion);
    await Promise.all([...gliding, ...parts.map((part) => sprout(part, motion))]);
  }

  /**
   * Floats the points scored upwards. Nothing awaits it, so it delays no move.
   * @param {GameEvent} event @param {Motion} motion
   */
  async #float({ points, x, y }, motion) {
    const text = svg("text", { class: "vines-points", y: -24 }, `+${points}`);
    const note = pinned([x, y], text);
    this.#notes.append(note);
    await motion.play(text, { transform: ["none", "translateY(-46px)"], opacity: [1, 1, 1, 0] }, 1500);
    note.remove();
  }

  /** @param {View} view @param {Aim} aim @param {boolean} over */
  mark(view, aim, over) {
    const playing = aim.active;
    const focused = this.#marks.contains(document.activeElement) && document.activeElement?.getAttribute("data-end");
    const marks = view.ends.filter((end) => !(over && end.room)).map((end) => {
      const bugs = end.aphids + end.wasps > 0;
      const mark = svg(
        "g",
        {
          class: "vines-end",
          "data-piece": `end-${end.number}`,
          "data-end": end.number,
          "data-room": end.room,
          "data-lit": aim.family(end) !== undefined,
          role: playing ? "button" : "img",
          tabindex: playing && 0,
          "aria-pressed": playing && String(end === aim.end),
          "aria-label": describe(end),
        },
        svg("title", {}, describe(end)),
        svg("circle", { r: 20, class: "vines-reach" }),
        svg("circle", { r: end === aim.end ? 6 : 12, class: "vines-dot" }),
        end !== aim.end && svg("text", {}, end.room ? `${end.points}${bugs ? "!" : ""}` : "×"),
      );
      return pinned([end.x, end.y], mark);
    });
    fill(this.#marks, ...marks);
    if (focused) /** @type {SVGElement | null} */ (this.#marks.querySelector(`[data-end="${focused}"]`))?.focus();
  }

  /** @param {View} view @param {Ghost | null} ghost */
  haunt(view, ghost) {
    set(this.element, { "data-aiming": ghost !== null });
    set(this.knob, { display: !ghost && "none" });
    fill(this.#hit);
    if (!ghost) return void fill(this.#ghost);
    const { placed, turn, legal, hit, handle, runs } = ghost;
    const radius = Math.hypot(...handle);
    const rim = (/** @type {number} */ degrees) => {
      const [x, y] = laid([0, Math.round(radius)], { ...placed, heading: placed.heading - turn + ghost.bias + degrees });
      return `${x} ${-y}`;
    };
    const arc = (/** @type {number[]} */ [first, last]) => `M${rim(first)}A${radius} ${radius} 0 0 1 ${rim(last)}`;
    fill(
      set(this.#ghost, { "data-legal": legal }),
      !placed.capped && svg("path", { class: "vines-dial", d: arc([-view.max_turn, view.max_turn]) }),
      svg("path", { class: "vines-dial open", d: runs.map(arc).join("") }),
      svg("g", { class: "vines-tile" }, ...drawTile(view, placed, legal ? undefined : "#ff8d80").flat()),
    );
    const sign = svg("path", { d: legal ? "M-7 0L-2 5 7-5" : "M-5-5L5 5M5-5L-5 5" });
    fill(this.knob, pinned(laid(handle, placed), svg("circle", { r: 24, class: "vines-reach" }), svg("circle", { r: 15, class: "vines-dot" }), sign));
    set(this.knob, {
      "data-legal": legal,
      "aria-valuemin": -view.max_turn,
      "aria-valuemax": view.max_turn,
      "aria-valuenow": turn,
      "aria-valuetext": ghost.text,
    });
    const burst = "M0-14L4-6 12-8 8 0 13 7 4 7 0 15-4 7-13 7-8 0-12-8-4-6Z";
    if (hit) fill(this.#hit, pinned(hit.at, svg("path", { class: "vines-contact", d: burst })));
  }

  /** @param {View} view @param {End | null} end @param {boolean} gliding */
  frame(view, end, gliding) {
    const suns = view.suns.map(({ x, y }) => /** @type {Point} */ ([x, y]));
    const reach = Math.max(1000, ...view.hand.flatMap((row) => view.tiles[row].stems.flat().map((bead) => Math.hypot(...bead))));
    const ghosts = view.ends.filter((each) => each.room && view.hand.length).flatMap(
      ({ x, y }) => /** @type {Point[]} */ ([[x - reach, y - reach], [x + reach, y + reach]]),
    );
    const whole = around([...this.beads, ...suns, ...ghosts], 750);
    const close = end && this.camera.scaleFor(whole) < AIMABLE;
    this.camera.show(close ? around([[end.x, end.y]], reach + 1900) : whole, gliding);
  }
}

/** @param {SVGElement} part @param {Motion} motion */
function sprout(part, motion) {
  if (part.classList.contains("vines-stem")) return motion.play(part, { strokeDasharray: ["0 2", "1 2"] }, 280);
  const sprig = /** @type {Element} */ (part.firstChild);
  return motion.play(sprig, { transform: ["scale(0)", "scale(1.2)", "none"] }, 280, { delay: 140 });
}
