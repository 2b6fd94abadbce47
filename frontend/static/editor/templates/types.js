// What the server tells the card editor: frontend/designs/ makes these shapes.

/** @typedef {"fronts" | "backs"} Side */
/** @typedef {{x: number, y: number, width: number, height: number, turn: number}} Frame */
/** @typedef {Record<string, any>} Box As in rules/drawing/templates/model.py, without what is at its default. */
/** @typedef {{when?: string, size?: string, look?: string, boxes?: Box[]} & Record<string, any>} Template */

/**
 * Names come in pairs, since an object would sort those that are numbers, and the order of templates counts.
 * @typedef {Record<Side, [string, Template][]> & Record<"icons" | "colors", [string, string][]>} Templates
 */

/** @typedef {{default: any, minimum?: number, maximum?: number, maxItems?: number}} Field */
/** @typedef {{key: string, heading: string, use: string}} Column Its `use` is its role. */
/** @typedef {[columns: string[], sign: string, value: string, negated: boolean]} Test */

/**
 * What follows from the rows, the settings and the uploads.
 * @typedef {object} Deck
 * @property {string} token Stands for all of that in later requests.
 * @property {{key: string, title: string}[]} cards
 * @property {Column[]} columns
 * @property {[string, string[]][]} values The cells of each column that has few different ones.
 * @property {string[]} settings
 * @property {string[]} fonts
 * @property {string[]} pictures
 * @property {boolean} sized Whether the game has the setting `card_size`.
 * @property {boolean} plain Whether an empty text gives the plain face. A new list would get a guess.
 */

/**
 * One card in one template.
 * @typedef {object} View
 * @property {string} card
 * @property {string} template
 * @property {number} width In millimetres, as is the height.
 * @property {number} height
 * @property {string} cut
 * @property {Box[]} look_boxes
 * @property {string[]} unmet The boxes' conditions that do not hold on this card.
 * @property {[string, Test[][]][]} conditions
 * @property {string} guessed The template that the card takes in the guess.
 */

/**
 * What is the same for every game.
 * @typedef {object} Words
 * @property {Record<string, Field>} box
 * @property {Record<string, Field>} template
 * @property {Record<string, string>} looks
 * @property {Record<string, [number, number]>} sizes
 * @property {Record<string, string>} colors
 * @property {string[]} fonts
 * @property {[emoji: string, names: string[]][]} icons
 * @property {number} margin In millimetres.
 * @property {number} most_boxes
 * @property {number} most_templates
 */

export {};
