// The card editor's keys.

import { copy, duplicate, paste, raise, reframe, remove } from "./boxes.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_MM = 0.5;
const STRIDE_MM = 5;

export const KEYS_HELP = "Arrow keys move a box, and with Ctrl they size it. Shift selects several, and Alt drags without snapping.";

/** Returns what a key does, if anything. @param {import("./design.js").Design} design @param {KeyboardEvent} event @returns {(() => void) | false | undefined} */
export function actionOf(design, { key, target, shiftKey, ctrlKey, metaKey }) {
  const [command, element] = [ctrlKey || metaKey, /** @type {Element} */ (target)];
  const pressed = `${command ? "Ctrl+" : ""}${key.length > 1 ? key : key.toLowerCase()}`;
  // The text view has the browser's own undo.
  if (element.closest(".source")) return;
  if (pressed === "Ctrl+z") return () => (shiftKey ? design.redo() : design.undo());
  if (pressed === "Ctrl+y") return () => design.redo();
  if (!element.closest(".easel, .layers")) return;
  if (pressed === "Ctrl+v") return () => paste(design);
  if (pressed === "Ctrl+a") return () => design.select([...design.boxes.keys()].filter((at) => !design.absent.includes(at)));
  if (!design.selected.length) return;
  if (key in ARROWS) {
    const [right, down] = ARROWS[key].map((way) => way * (shiftKey ? STRIDE_MM : STEP_MM));
    if (!command) return () => reframe(design, (frame) => ({ ...frame, x: frame.x + right, y: frame.y + down }), "nudge");
    return () => reframe(design, (frame) => ({ ...frame, width: Math.max(STEP_MM, frame.width + right), height: Math.max(STEP_MM, frame.height + down) }), "nudge");
  }
  return {
    Delete: () => remove(design),
    Backspace: () => remove(design),
    Escape: () => design.select([]),
    "Ctrl+c": () => copy(design),
    "Ctrl+x": () => (copy(design), remove(design)),
    "Ctrl+d": () => duplicate(design),
    "]": () => raise(design, 1),
    "[": () => raise(design, -1),
  }[pressed];
}
