// Builds moves as rules/games/free_table/moves.py reads them.

export const STEPS = [-10, -5, -1, 1, 5, 10];
export const MAX_DEAL = 30;
export const MAX_LOOK = 10;
export const MAX_PICKED = 100;
export const MAX_TOKENS = 999;
/** `carry` names only so many of a zone's first cards. */
export const MAX_CARRIED = 25;
export const EVERYONE = 0;
export const ALL_MINE = 511;
export const SHUFFLED_IN = 2;
export const [KEEP_BOARDS, KEEP_ROWS] = [1, 2];

const [HANDLE, ZONE, SEATS, STAMP] = [20, 9, 8, 5];
const SPOT = { x: 8, y: 8, turn: 3 };
const FIRST = { how: 12, to: 12, what: 25 };
const ESCAPE = 15;

/** The verbs in the order of their numbers, each with its fields' widths in bits, from low to high. */
const FIELDS = {
  end_turn: FIRST,
  move: FIRST,
  flip: FIRST,
  draw: FIRST,
  gather: FIRST,
  deal: FIRST,
  shuffle: FIRST,
  search: FIRST,
  take: FIRST,
  stop: FIRST,
  roll: FIRST,
  count: FIRST,
  declare: FIRST,
  place: { what: HANDLE, to: ZONE, how: 1, ...SPOT },
  carry: { what: ZONE, to: ZONE, how: 1, stamp: STAMP, which: MAX_CARRIED },
  end_my_turn: { what: 25 },
  pull: { what: ZONE, to: ZONE, how: 2, stamp: STAMP, many: 5, which: 1 },
  lay: { what: ZONE, to: ZONE, how: 1, stamp: STAMP, ...SPOT },
  steal: { what: ZONE, to: ZONE, how: 2, many: 5 },
  put: { what: HANDLE, to: ZONE, how: 1, which: 11 },
  pick: { what: HANDLE, which: HANDLE, how: 1 },
  carry_picked: { to: ZONE, how: 2, many: 7, ...SPOT },
  return: { what: HANDLE },
  return_all: { what: ZONE },
  new_round: { what: 20, how: 2, many: 5 },
  show: { what: HANDLE, to: SEATS },
  show_hand: { to: SEATS },
  show_top: { what: ZONE, to: SEATS, many: 4 },
  ask: { what: 3 },
  decline: { what: 3 },
  arrange: { what: ZONE, how: 4, stamp: STAMP, many: 4, which: 22 },
  choose: { what: ZONE, to: ZONE, how: 1, stamp: STAMP, many: 4, which: MAX_LOOK },
  sort: { what: 5, how: 1 },
  turn: { what: HANDLE, turn: 3 },
  straighten: { what: ZONE },
  attach: { what: HANDLE, to: HANDLE, how: 1 },
  detach: { what: HANDLE },
  mark: { what: HANDLE, which: 6, how: 1, many: 10 },
  drop: { to: ZONE, which: 6, how: 1, x: 8, y: 8 },
};

/**
 * Packs a move. It multiplies, since a shift in JavaScript keeps only 32 bits.
 * @param {keyof typeof FIELDS} verb @param {Record<string, number | boolean | undefined>} [values]
 */
export function move(verb, values = {}) {
  const place = Object.keys(FIELDS).indexOf(verb);
  let [packed, scale] = place < ESCAPE ? [place, 2 ** 4] : [ESCAPE + (place - ESCAPE) * 2 ** 4, 2 ** 9];
  for (const [field, width] of Object.entries(FIELDS[verb])) {
    const size = 2 ** width;
    packed += ((Number(values[field] ?? 0) + size) % size) * scale;
    scale *= size;
  }
  return packed;
}

/** The number by which `arrange` names a new order. @param {number[]} depths The cards' old depths, from the new top. */
export function orderNumber(depths) {
  return depths.reduceRight((rest, depth, place) => {
    const left = depths.slice(place);
    return left.filter((other) => other < depth).length + left.length * rest;
  }, 0);
}
