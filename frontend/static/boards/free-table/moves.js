// Builds moves as rules/games/free_table/moves.py reads them.

const VERBS = /** @type {const} */ (["end_turn", "move", "flip", "draw", "gather", "deal", "shuffle", "search", "take", "stop", "roll", "count", "declare"]);
export const STEPS = [-10, -5, -1, 1, 5, 10];
export const MAX_DEAL = 30;

/** @param {typeof VERBS[number]} verb */
export const move = (verb, what = 0, to = 0, how = 0) => VERBS.indexOf(verb) + how * 2 ** 4 + to * 2 ** 16 + what * 2 ** 28;
