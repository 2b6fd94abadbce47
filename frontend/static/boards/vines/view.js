// The types of the view that Vines' rules send. y runs up, and a heading is clockwise from up.

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, effect: string, icon: string, x: number, y: number, lean: number}} Sprig */
/** @typedef {{name: string, face: string, group: string, stems: Point[][], tips: number[], objects: Sprig[]}} Tile */
/** @typedef {{tile: number, end: number, x: number, y: number, heading: number, capped: boolean, blooms: number}} Placed */
/** @typedef {{number: number, x: number, y: number, heading: number, room: boolean, points: number, leaves: number, aphids: number, wasps: number}} End */
/** @typedef {{name: string, x: number, y: number, half_width: number, half_height: number, radius: number}} Obstacle */
/** @typedef {{row: number, name: string, kind: string, text: string}} Offer */
/** @typedef {{left: number, right: number, bottom: number, top: number}} Area */
/**
 * @typedef {object} View
 * @property {Record<number, Tile>} tiles
 * @property {Placed[]} placed
 * @property {End[]} ends
 * @property {Obstacle[]} obstacles
 * @property {{x: number, y: number, deals: number}[]} suns
 * @property {number[]} hand
 * @property {number[]} waiting
 * @property {string[]} [batch] Only in a view that shows everything.
 * @property {Offer[]} offers
 * @property {number[]} thresholds
 * @property {number} stack
 * @property {number} score
 * @property {number} level
 * @property {number} stem_width
 * @property {number} sun_radius
 * @property {number} max_turn
 * @property {number} angle_step
 * @property {boolean} boxed_in
 */

export {};
