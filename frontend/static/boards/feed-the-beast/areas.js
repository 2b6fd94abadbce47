// Draws the areas of the board, each from a view alone.

import { html } from "../../kit/dom.js";
import { seatColor, seatTag } from "../../kit/seats.js";
import { counted } from "../../kit/words.js";
import { captiveCard, icon, menuCard, pictured, powerOf, recipeButton, stack, stacks } from "./pieces.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { State, Table } from "../../kit/types.js" */
/** @import { View } from "./view.js" */

const STATES = { sun: ["☀️", "Sun"], moon: ["🌙", "Moon"] };

/** @param {string} emoji @param {...Child} words */
const note = (emoji, ...words) => html("span", { class: "feast-note" }, icon(emoji), ...words);

/** @param {number[]} counts */
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** @param {View} view */
export function lair({ beast, foods }) {
  const fed = total(beast.fed);
  const fullness = beast.capacity === null ? `${fed} fed, never resets` : `${fed} of ${beast.capacity} fed`;
  const gauge = html("span", { class: "feast-gauge" }, fullness);
  gauge.style.setProperty("--full", `${beast.capacity === null ? 0 : (100 * fed) / beast.capacity}%`);
  const moods = /** @type {const} */ (["sun", "moon"]).map((state) => {
    const now = state === beast.state;
    const name = html("strong", {}, STATES[state][1], now ? (beast.frozen ? " now, frozen" : " now") : "", beast[state] && ": ");
    return html("p", { class: "feast-mood", "data-now": now }, icon(STATES[state][0]), html("span", {}, name, ...pictured(beast[state], foods)));
  });
  const eaten = stacks("fed", beast.fed, foods, "on the beast");
  return html(
    "section",
    { class: "feast-lair", "data-state": beast.state, "aria-label": "The beast" },
    html("div", { class: "feast-portrait", "data-piece": "beast" }, icon(STATES[beast.state][0]), icon(beast.icon)),
    html(
      "div",
      { class: "feast-nature" },
      html("h2", {}, beast.name, beast.lives !== null && note("❤️", beast.lives === 1 ? "Last life" : `${beast.lives} lives`)),
      beast.rule !== "" && html("p", {}, ...pictured(beast.rule, foods)),
      html("div", {}, ...moods),
    ),
    html("div", { class: "feast-belly", "data-place": "fed" }, gauge, ...eaten),
    total(beast.markers) > 0 &&
      html("div", { class: "feast-belly", "data-place": "markers" }, html("strong", {}, "Markers"), ...stacks("markers", beast.markers, foods, "as markers")),
  );
}

/**
 * Draws the recipes that the viewer could pay: the served menus', the beast's and their own victims'.
 * @param {View} view @param {number | null} viewer
 */
export function served({ menus, menu_frozen: frozen, beast, foods, players }, viewer) {
  const owners = [beast, ...(viewer === null ? [] : players[viewer].victims)];
  return html(
    "section",
    { class: "feast-menu", "aria-label": "Recipes" },
    ...menus.flatMap((menu, at) => [
      html("h2", { "data-piece": `served-${at}` }, menu.name, at ? note("📑", "Until the reset") : frozen && note("🔒", "Frozen")),
      ...menu.recipes.map((recipe) => recipeButton(recipe, foods)),
    ]),
    ...owners.flatMap(({ name, icon: emoji, recipe }) => (recipe ? [html("h3", {}, `${name}’s own`), recipeButton(recipe, foods, emoji)] : [])),
  );
}

/** @param {View} view */
export function market({ market: menus, deck, foreseen, captives, foods }) {
  /** @param {string} title @param {Element[]} cards */
  const row = (title, cards) => (cards.length ? [html("h2", {}, title), ...cards] : []);
  return html(
    "section",
    { class: "feast-market", "aria-label": "Cards on offer", tabindex: 0 },
    ...row(`Market · ${deck} more in the deck`, menus.map((menu) => menuCard(menu, foods))),
    !menus.length && html("h2", {}, `No market · ${counted(deck, "menu")} in the deck`),
    ...row("Captives", captives.map((victim) => captiveCard(victim, foods))),
    ...row("Top of the deck", foreseen.map((menu, at) => menuCard(menu, foods, `${at + 1}. `))),
  );
}

/** @param {View} view */
export function supply({ foods }) {
  const piles = foods.map((food, at) => {
    const pile = stack(`supply-${at}`, food, food.stocked ? food.supply : 0, "in the supply");
    pile.toggleAttribute("data-void", !food.stocked);
    return pile;
  });
  return html("section", { class: "feast-supply", "data-place": "supply", "aria-label": "Supply" }, html("h2", {}, "Supply"), ...piles);
}

/** @param {State<View>} state @param {number} seat @param {Table} table */
export function hand({ view, seat: viewer, to_move: movers, result }, seat, table) {
  const { foods, direction } = view;
  const player = view.players[seat];
  const where = seat === viewer ? "in your hand" : `held by ${table.name(seat)}`;
  const held = player.hand ? stacks(`hand-${seat}`, player.hand, foods, where) : [];
  if (!player.hand && player.size) held.push(stack(`hand-${seat}-secret`, null, player.size, where));
  const active = movers.length > 0 && seat === view.active;
  const plate = html(
    "button",
    { class: "feast-plate", "data-piece": `seat-${seat}`, "data-says": `${table.name(seat)} holds ${counted(player.size, "token")}.` },
    seatTag(table, seat),
    html("span", {}, active && (direction > 0 ? "► " : "◄ "), seat === viewer && "You · ", `${player.size} left`),
  );
  const victims = player.victims.map((victim) =>
    html("button", { class: "feast-note", "data-piece": `freed-${victim.id}`, "data-says": `The ${victim.name}. ${powerOf(victim)}` }, icon(victim.icon), victim.name),
  );
  const element = html(
    "section",
    { class: "feast-hand", "data-place": `hand-${seat}`, "data-active": active, "aria-label": `Hand ${seat + 1}, ${table.name(seat)}` },
    plate,
    html(
      "div",
      {},
      ...held,
      Boolean(result?.winners.includes(seat)) && note("🏆", "Winner"),
      player.secret && note("🙈", "Secret"),
      player.skips > 0 && note("💤", `Skips ${player.skips}`),
      player.ordered !== null && note("👉", `Must feed ${foods[player.ordered].name}`),
      !player.wildcards && view.players.some((each) => each.wildcards) && note("⛓️", "No wildcards"),
      player.bundle_spent && note("✔️", "Alike spent"),
      ...victims,
    ),
  );
  element.style.setProperty("--seat", seatColor(seat));
  return element;
}
