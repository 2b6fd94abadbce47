// The board of a game that has none of its own.

import { createBoard as dataBoard } from "./plain/data.js";
import { createBoard as tappingBoard } from "./plain/tapping.js";

/** @import { Board, CreateBoard } from "../kit/types.js" */

/** @type {CreateBoard} */
export function createBoard(root, table) {
  /** @type {Board | undefined} */
  let board;
  return {
    show(state, update) {
      board ??= (Array.isArray(state.view.tabletop) ? tappingBoard : dataBoard)(root, table);
      return board.show(state, update);
    },
  };
}
