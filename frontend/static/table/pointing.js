// Lets a player point at a piece for all to see: from the menu, or with Alt and a click.

import { html } from "../kit/dom.js";
import { seatColor } from "../kit/seats.js";
import { dialog, part, when } from "./page.js";
import { tell } from "./prompt.js";

const SHOWN_MS = 4000;
const PADDING = 6;

/** @param {import("./page.js").Ask} ask */
export function offerPointing(ask) {
  const page = document.body;
  when("point", "click", () => {
    dialog("menu").close();
    page.toggleAttribute("data-pointing", true);
    tell("Tap a piece, and everyone sees it light up.");
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && page.removeAttribute("data-pointing"));

  /** Catches an event while pointing, so that the board does not take it for a move. @param {Event} event */
  function intercept(event) {
    const pointing = page.hasAttribute("data-pointing") || (event instanceof MouseEvent && event.altKey);
    if (!pointing || (event instanceof KeyboardEvent && ![" ", "Enter"].includes(event.key))) return;
    event.stopPropagation();
    if (event.type.startsWith("pointer")) return;
    event.preventDefault();
    page.removeAttribute("data-pointing");
    const target = /** @type {Element} */ (event.target);
    // Everybody is sent the name, so a hidden card's must not be used.
    const piece = target.closest("[data-public]")?.getAttribute("data-public") ?? target.closest("[data-piece]")?.getAttribute("data-piece");
    if (piece) ask({ type: "point", piece }).then(tell);
    else tell("There is no piece there.");
  }
  for (const type of ["pointerdown", "pointerup", "click", "keydown"]) {
    part("board").addEventListener(type, intercept, { capture: true });
  }
}

/** @param {{piece: string, name: string, seat: number | null}} point */
export function showPoint({ piece, name, seat }) {
  const box = part("board").querySelector(`[data-piece="${CSS.escape(piece)}"]`)?.getBoundingClientRect();
  if (!box) return tell(`${name} points at something that you cannot see.`);
  const ring = html("div", { class: "pointer", role: "status" }, html("span", {}, name));
  ring.style.setProperty("--seat", seat === null ? "#ffffff" : seatColor(seat));
  Object.assign(ring.style, {
    left: `${box.left + scrollX - PADDING}px`,
    top: `${box.top + scrollY - PADDING}px`,
    width: `${Math.min(box.width + 2 * PADDING, innerWidth - box.left)}px`,
    height: `${box.height + 2 * PADDING}px`,
  });
  document.body.append(ring);
  setTimeout(() => ring.remove(), SHOWN_MS);
}
