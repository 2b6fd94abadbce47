// The cells' outlines, drawn with the same curves as on the printed sheet.

/** @import { Layout } from "./view.js" */

export const UNIT = 200;
const POINTS_A_SIDE = 4;

/**
 * One side's Bézier points: a point, two handles, a point, and so on.
 * @param {number[]} line @param {number} place @param {number[]} direction The line's direction, as [x, y].
 */
function side(line, place, direction) {
  const point = (/** @type {number} */ n) => line.slice(2 * (POINTS_A_SIDE * place + n)).slice(0, 2);
  /** @param {number} n @param {number} sign */
  const handle = (n, sign) =>
    point(n).map((value, axis) => {
      const corner = n % POINTS_A_SIDE === 0;
      const slope = corner ? (direction[axis] * 2 * UNIT) / POINTS_A_SIDE : point(n + 1)[axis] - point(n - 1)[axis];
      return value + (sign * slope) / 6;
    });
  const points = [point(0)];
  for (let n = 0; n < POINTS_A_SIDE; n++) points.push(handle(n, 1), handle(n + 1, -1), point(n + 1));
  return points;
}

/** Returns a square's outline as an SVG path. @param {Layout} board @param {number} square */
export function outline({ across, down, columns }, square) {
  const [x, y] = [square % columns, Math.floor(square / columns)];
  const sides = [
    side(across[y], x, [1, 0]),
    side(down[x + 1], y, [0, 1]),
    side(across[y + 1], x, [1, 0]).reverse(),
    side(down[x], y, [0, 1]).reverse(),
  ];
  return `M${sides[0][0]}C${sides.flatMap((points) => points.slice(1)).join(" ")}Z`;
}
