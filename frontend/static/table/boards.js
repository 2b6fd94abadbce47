/** @import { Board, CreateBoard, Table } from "../kit/types.js" */

/** Keeps `--lines` at the height of the prompt and its banners, so that the board below fits the screen. */
function leaveRoomForLines() {
  const lines = /** @type {HTMLElement} */ (document.querySelector(".lines"));
  new ResizeObserver(() => document.body.style.setProperty("--lines", `${lines.offsetHeight}px`)).observe(lines);
}

/**
 * Loads a game's board. If it fails to load or to draw, the plain board takes over and the game goes on.
 * @param {string} address The URL of the board's module.
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Board}
 */
export function loadBoard(address, root, table) {
  /** @param {string} from */
  async function create(from) {
    /** @type {{createBoard: CreateBoard}} */
    const module = await import(from);
    // Each board gets a new element, so that one that failed leaves no listener or class behind.
    const surface = document.createElement("div");
    // An outside game's board may want more room than a phone has.
    if (from.includes("/games/")) surface.style.overflow = "auto";
    root.replaceChildren(surface);
    return module.createBoard(surface, table);
  }

  leaveRoomForLines();
  // Preload the module while the socket connects or players join. `show` handles a failure.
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
