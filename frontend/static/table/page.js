/** An element that table.html always has. @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {import("../kit/types.js").State} state @param {number} seat */
export const nameAt = (state, seat) => state.seats[seat]?.name ?? `Seat ${seat + 1}`;
