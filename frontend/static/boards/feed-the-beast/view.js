// The types of the view that Feed the Beast's rules send.

/**
 * Foods are numbered by their place in `foods`, and a pile is a count for each.
 *
 * @typedef {object} View
 * @property {number} active Whose turn it is; another seat may be the one to move.
 * @property {1 | -1} direction
 * @property {{kind: string, prompt: string, left: number} | null} asking
 * @property {Food[]} foods
 * @property {Beast} beast
 * @property {Menu[]} menus
 * @property {boolean} menu_frozen
 * @property {Menu[]} market
 * @property {number} deck
 * @property {Menu[]} foreseen The top of the deck, as far as the viewer knows it.
 * @property {Victim[]} captives
 * @property {Player[]} players
 */

/**
 * @typedef {object} Beast
 * @property {string} name
 * @property {string} icon
 * @property {string} rule
 * @property {string} sun
 * @property {string} moon
 * @property {"sun" | "moon"} state
 * @property {boolean} frozen
 * @property {Recipe | null} recipe
 * @property {string} penalty
 * @property {number[]} fed
 * @property {number | null} last_food
 * @property {number | null} capacity Null while it never resets.
 * @property {number[]} markers
 * @property {number | null} lives
 */

/**
 * @typedef {object} Player
 * @property {number} size
 * @property {number[] | null} hand Null if it is secret from the viewer.
 * @property {boolean} secret
 * @property {number} skips
 * @property {number | null} ordered
 * @property {boolean} wildcards
 * @property {boolean} bundle_spent
 * @property {Victim[]} victims
 */

/** @typedef {{name: string, icon: string, tier: number, stocked: boolean, supply: number | null, barred: string}} Food */
/** @typedef {{slot: number | null, costs: number[][], reward: string, icon: string, counts: boolean}} Recipe */
/** @typedef {{id: number, name: string, recipes: Recipe[]}} Menu */
/** @typedef {{id: number, name: string, icon: string, power: string, recipe: Recipe | null}} Victim */
/** @typedef {{food: number | null, from: string, to: string}} Flight */

export {};
