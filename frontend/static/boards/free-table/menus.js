// Chooses the menu for what a player is in the middle of.

import { cardMenu, severalMenu } from "./card-menus.js";
import { closedMenu, openMenu, searchMenu, searchedMenu } from "./pile-menus.js";
import { aimMenu } from "./place-menus.js";
import { isSearched } from "./routes.js";
import { batchMenu, counterMenu, handMenu, spreadMenu } from "./zone-menus.js";

/** @import { Desk, Pick } from "./desk.js" */
/** @import { Menu } from "./panel.js" */

/** @param {Desk} desk @param {Pick} pick */
function pickMenu(desk, pick) {
  const { part, cards, aim } = pick;
  if (part.kind === "counter") return counterMenu(desk, pick);
  if (isSearched(part)) return searchedMenu(desk, pick);
  if (aim) return aimMenu(desk, pick, aim);
  if (pick.many || pick.all) return batchMenu(desk, pick);
  if (pick.mode === "several") return severalMenu(desk, pick);
  if (part.closed) return closedMenu(desk, pick);
  if (cards.length) return part.kind === "pile" ? openMenu(desk, pick) : cardMenu(desk, pick);
  return part.kind === "hand" ? handMenu(desk, pick) : spreadMenu(desk, pick);
}

/** Null if the player is in the middle of nothing. @param {Desk} desk @returns {Menu | null} */
export function menuOf(desk) {
  const searched = desk.zones.find(({ found }) => found);
  if (searched) return searchMenu(desk, searched);
  const page = desk.page?.();
  if (page) return { close: { label: "Cancel", run: () => desk.select(null) }, ...page };
  if (desk.page) [desk.page, desk.pick] = [null, null];
  return desk.pick && { close: { label: "✕", name: "Close", run: () => desk.select(null) }, ...pickMenu(desk, desk.pick) };
}
