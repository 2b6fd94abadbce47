/** Returns an element that table.html always has, or throws. @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {import("../kit/types.js").State} state @param {number} seat */
export const nameAt = (state, seat) => state.seats[seat]?.name ?? `Seat ${seat + 1}`;

/**
 * A board's State, plus the fields that only the table's page needs.
 * @typedef {import("../kit/types.js").State & {
 *   held: number[], sees_all: boolean, paused: boolean, open_hands: boolean,
 *   seconds_left: number | null, voice_url: string | null, rematch: string | null,
 *   undo: {seat: number, undoes: number, reveals: boolean, waiting: number[]} | null,
 * }} TableState
 */

/** @typedef {import("./connection.js").Connection["ask"]} Ask */

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (part(id));
/** An input or a select. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/**
 * Adds a listener to an element, if this visitor's page has it.
 * @param {string} id @param {string} type @param {() => unknown} act
 */
export function when(id, type, act) {
  document.getElementById(id)?.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    act();
  });
}

export function offerDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => dialog(button.getAttribute("data-opens") ?? "").showModal());
  }
  for (const each of document.querySelectorAll("dialog")) {
    each.addEventListener("click", (event) => event.target === each && each.close());
  }
}
