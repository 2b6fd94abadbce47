// Tokens, recipes, menus and victims. Whatever can be tapped is a button with a `data-piece`.

import { html } from "../../kit/dom.js";
import { iconUrl } from "../../kit/icons.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { Food, Menu, Recipe, Victim } from "./view.js" */

/** @param {string} emoji @param {string} [alt] */
export const icon = (emoji, alt = "") => html("img", { class: "feast-icon", src: iconUrl(emoji), alt, draggable: "false" });

/**
 * Splits text into children, with pictures in place of the foods' emoji.
 * @param {string} text @param {Food[]} foods @returns {Child[]}
 */
export function pictured(text, foods) {
  return text.split(/([^\s]+(?=\u00a0))/).map((part) => (foods.some((food) => food.icon === part) ? icon(part) : part));
}

/** A token, or its back. @param {Food | null} food */
export function token(food) {
  return html("span", { class: "feast-token", "data-tier": food?.tier ?? "back" }, food ? icon(food.icon, food.name) : "?");
}

/**
 * All tokens of one food in one place.
 * @param {string} name The stack's `data-piece` name.
 * @param {Food | null} food
 * @param {number | null} count Null if the viewer may not know it.
 * @param {string} where The place in words, for screen readers.
 */
export function stack(name, food, count, where) {
  const what = food ? `${food.name}, tier ${food.tier}` : "secret tokens";
  const label = `${count ?? "Some"} ${what}, ${where}${food?.barred ? ", barred" : ""}`;
  return html(
    "button",
    { class: "feast-stack", "data-piece": name, "data-barred": Boolean(food?.barred), "data-says": food?.barred || `${label}.`, "aria-label": label, title: what },
    token(food),
    count !== null && html("span", { class: "feast-count" }, count),
    food?.barred ? html("span", { class: "feast-barred" }, icon("⛔")) : null,
  );
}

/** @param {string} place @param {number[]} counts @param {Food[]} foods @param {string} where */
export function stacks(place, counts, foods, where) {
  return foods.flatMap((food, at) => (counts[at] ? [stack(`${place}-${at}`, food, counts[at], where)] : []));
}

/** @param {Recipe} recipe @param {Food[]} foods */
function dish(recipe, foods) {
  const cost = recipe.costs.flatMap((each, at) => [
    at > 0 && html("small", {}, "or"),
    html("span", {}, ...each.map((food) => token(foods[food]))),
  ]);
  const crowding = recipe.costs.length > 1 ? "either" : recipe.costs[0]?.length > 1 ? "several" : "";
  return [
    html("span", { class: `feast-cost ${crowding}` }, ...cost),
    html("span", { class: "feast-reward" }, recipe.icon && icon(recipe.icon), html("span", {}, ...pictured(recipe.reward, foods))),
  ];
}

/** A recipe that can be paid, now or later. @param {Recipe} recipe @param {Food[]} foods @param {string} [owner] An emoji. */
export function recipeButton(recipe, foods, owner) {
  const cost = recipe.costs.map((each) => each.map((food) => foods[food].name).join(" + ")).join(" or ");
  return html(
    "button",
    { class: "feast-recipe", "data-piece": `recipe-${recipe.slot}`, "data-void": !recipe.counts, "data-says": `Pay ${cost}: ${recipe.reward}.` },
    ...dish(recipe, foods),
    owner ? html("span", { class: "feast-owner" }, icon(owner)) : null,
  );
}

/** A menu that is not being served. @param {Menu} menu @param {Food[]} foods @param {string} [prefix] */
export function menuCard(menu, foods, prefix = "") {
  return html(
    "button",
    { class: "feast-card", "data-piece": `menu-${menu.id}`, "data-says": "A menu’s recipes count only once it is served." },
    html("strong", {}, prefix, menu.name),
    ...menu.recipes.map((recipe) => html("span", { class: "feast-line", "data-void": !recipe.counts }, ...dish(recipe, foods))),
  );
}

/** @param {Victim} victim */
export const powerOf = (victim) => [victim.power, victim.recipe && "A recipe for you alone."].filter(Boolean).join(" ");

/** @param {Victim} victim @param {Food[]} foods */
export function captiveCard(victim, foods) {
  const says = "Cause a reset, or close a round of only right or only wrong food, to free a victim.";
  return html(
    "button",
    { class: "feast-card feast-captive", "data-piece": `victim-${victim.id}`, "data-says": says },
    html("strong", {}, icon(victim.icon), victim.name),
    html("span", {}, ...pictured(powerOf(victim), foods)),
    victim.recipe && html("span", { class: "feast-line" }, ...dish(victim.recipe, foods)),
  );
}
