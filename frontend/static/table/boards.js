/** @import { Board, CreateBoard, Table } from "../kit/types.js" */

/** Tells the styles how tall the prompt and its banners are, so that the board below ends on the screen. */
function leaveRoomForLines() {
  const lines = /** @type {HTMLElement} */ (document.querySelector(".lines"));
  new ResizeObserver(() => document.body.style.setProperty("--lines", `${lines.offsetHeight}px`)).observe(lines);
}

/**
 * A game's board. If it fails to load or to draw, the plain one takes over and the game goes on.
 * @param {string} address The module's.
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Board}
 */
export function loadBoard(address, root, table) {
  /** @param {string} from */
  async function create(from) {
    /** @type {{createBoard: CreateBoard}} */
    const module = await import(from);
    // An element of its own, so that a board that failed leaves no listener or class behind.
    const surface = document.createElement("div");
    // An outside game's board may want more room than a phone has.
    if (from.includes("/games/")) surface.style.overflow = "auto";
    root.replaceChildren(surface);
    return module.createBoard(surface, table);
  }

  leaveRoomForLines();
  // Fetched now, while the socket connects or the room fills. A failure is met in `show`.
  import(address).catch(() => {});
  /** @type {Board | undefined} */
  let board;
  return {
    async show(state, update) {
      try {
        board ??= await create(address);
        await board.show(state, update);
      } catch (error) {
        console.error(error);
        table.tell("This game's board failed, so here is a plain one. Reload to try it again.");
        board = await create("../boards/plain.js");
        await board.show(state, update);
      }
    },
  };
}
