// What the board says about whose turn it is.

import { coordinates, reading } from "./view.js";

/** @import { State, Table } from "../../kit/types.js" */
/** @import { View } from "./view.js" */

const DOING = {
  place: "placing a finger",
  pay: "paying",
  move: "moving a finger",
  pick_rival: "picking a rival",
  pick_finger: "picking a finger",
  offer: "offering a square",
  answer: "giving a square",
};

/** @param {State<View>} state @param {Table} table @param {number | null} chosen */
export function promptFor({ view, moves }, table, chosen) {
  if (!view.asking) return "";
  const { step, seat, cause, owed, square } = view.asking;
  if (!moves.length) return `${cause && `${cause}: `}${table.name(seat)} is ${DOING[step]}.`;
  const finger = chosen === null ? "" : view.finger_names[chosen % 10];
  const offered = square === null ? "" : `${reading(view.board, square).name} (${coordinates(view.board, square)})`;
  return {
    place: `Your turn. Tap a square for your ${finger}${moves.length > 1 ? ", or pick another finger" : ""}.`,
    pay: `You owe ${owed} for ${cause}. Tap a finger on money to lift it.`,
    move: finger ? `${cause}: tap the square that your ${finger} moves to.` : `${cause}: you must move a finger. Tap which.`,
    pick_rival: `${cause}: tap a rival's name.`,
    pick_finger: `${cause}: tap the rival finger that must move.`,
    offer: `${cause}: tap the finger whose square you offer.`,
    answer: `${cause}: you get ${offered}. Tap the finger whose square you give for it.`,
  }[step];
}

/**
 * The hint on how to read a square. On the player's turn a tap is a move, so it points to the list.
 * @param {State<View>} state
 */
export const readingHint = ({ moves }) =>
  moves.length ? "A tap on a square is your move. The list says what each one does." : "Tap any square to read it here.";
