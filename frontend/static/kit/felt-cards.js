// Draws one piece of any shape, as wide as its parent: a card, tile, domino, token or pawn.

import { card, cardBack } from "./cards.js";
import { html, set, svg } from "./dom.js";
import { printedName, sized } from "./felt-sizes.js";
import { colorOf, tokenText, valueText } from "./felt-values.js";
import { iconUrl } from "./icons.js";
import { seatColor, seatMark, seatShape, teamColor, teamMark } from "./seats.js";

/** @import { Card } from "./felt-pieces.js" */
/** @import { Token } from "./felt-values.js" */
/** @import { Table } from "./types.js" */

const PAWN = "M20 2a9 9 0 0 1 5.5 16.1c1.5 6 9.5 12 9.5 18.4q0 2-2 2H7q-2 0-2-2c0-6.4 8-12.4 9.5-18.4A9 9 0 0 1 20 2z";
const PLAIN = "#e9e5db";
const RULER = document.createElement("canvas").getContext("2d");

/** Dark or white, whichever reads better on a colour. @param {string} color Such as "#3366cc". */
function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 ? "#211f30" : "#fff";
}

/** @template {HTMLElement} E @param {E} element @param {string} color */
function painted(element, color) {
  element.style.setProperty("--color", color);
  element.style.setProperty("--on-color", inkOn(color));
  return element;
}

/** The width and length of a name's longest word. Chinese and Japanese may break anywhere. @param {string} name */
export function longestWord(name) {
  // eslint-disable-next-line tscompat/tscompat -- Safari sets the font, and only reads it back wrongly.
  if (RULER) RULER.font = "800 100px Nunito, system-ui, sans-serif";
  const words = name.split(/(?<=-)|[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u);
  const sizes = words.map((word) => ({ ems: Math.max(1, (RULER?.measureText(word).width ?? 0) / 100), letters: word.length || 1 }));
  return sizes.sort((a, b) => b.ems - a.ems)[0];
}

/** A name in real text. Before a long word is broken, the letters get smaller and then closer. @param {string} name @param {string} kind */
function nameplate(name, kind) {
  const [plate, { ems, letters }] = [html("bdi", { class: kind }, name), longestWord(name)];
  plate.style.setProperty("--word", String(ems));
  plate.style.setProperty("--letters", String(letters));
  plate.style.setProperty("--length", String(name.length || 1));
  return plate;
}

/** The back of a card that lies face down and has a second face there, which is then the one in play. @param {Card} shown @returns {Card | undefined} */
export const turnedUp = ({ face, down, back, reverse, size, cut, shape }) => (face && down && reverse ? { back, reverse, size, cut, shape } : undefined);

/** All that can be seen of a piece, in words. @param {Table} table @param {Card} shown */
export function described(table, shown) {
  const name = shown.name || `A face-down ${shown.shape && shown.shape !== "token" ? "tile" : (shown.shape ?? "card")}`;
  const owner = typeof (shown.seat ?? shown.team) === "number" && `of ${valueText(table, { seat: shown.seat, team: shown.team })}`;
  const turned = shown.turn && (shown.shape || shown.turn % 2 === 0 ? "turned" : "sideways");
  const hidden = shown.face && (shown.down ? ["face down", ...(shown.reverse ?? [])].join(", ") : shown.known && "known to you");
  return [(!shown.lines?.length || printedName({ name })) && name, owner, ...(shown.lines ?? shown.reverse ?? []), ...(shown.tokens ?? []).map((token) => tokenText(table, token)), turned, shown.on && "attached", hidden].filter(Boolean).join(", ");
}

/** @param {Card} shown */
function pawn({ seat, team, letter, color = typeof team === "number" ? teamColor(team) : PLAIN }) {
  const owned = typeof seat === "number";
  const badge = owned && svg("path", { d: seatShape(seat), transform: "translate(13.4 22.5) scale(0.55)", fill: "#211f30" });
  const body = svg("path", { d: PAWN, fill: owned ? seatColor(seat) : color, stroke: "#211f30", "stroke-width": 1.8, "stroke-linejoin": "round" });
  /** @param {string | number} text @param {number} y */
  const sign = (text, y) => svg("text", { x: 20, y, "text-anchor": "middle", fill: owned ? "#211f30" : inkOn(color) }, text);
  return html("span", { class: "felt-pawn" }, svg("svg", { viewBox: "0 0 40 40" }, body, badge, !!letter && sign(letter, 15.5), typeof team === "number" && sign(team + 1, 35)));
}

/** @param {Card} shown */
function disc({ name = "", seat, color }) {
  const owned = typeof seat === "number";
  const element = html("span", { class: "felt-disc" }, nameplate(name, "felt-word"), html("b", {}, [...name][0]));
  return painted(element, color ?? (owned ? seatColor(seat) : colorOf(name)));
}

/** A piece as it is printed, with nothing on it. @param {Table} table @param {Card} shown @param {boolean} [sharp] For a close-up. */
export function picture(table, shown, sharp = false) {
  const { shape, face, name = "" } = shown;
  const drawn = shape === "pawn" ? pawn(shown) : shape === "token" && !face && name ? disc(shown) : null;
  if (drawn) return set(drawn, { role: "img", "aria-label": described(table, shown), "data-shape": shape });
  const title = shown.lines?.length ? printedName(shown) : name;
  const element = face ? card(table, face, title, shown.lines, sharp) : cardBack(table, shown.back, sharp);
  return shown.size ? sized(element, shown) : set(element, { "data-shape": shape });
}

/** Writes a card's name and numbers over its image, for sizes at which the image cannot be read. @param {Card} shown */
function label({ name = "", figures = [], color, icon, art, index, has_text, lines = [] }) {
  // U+FE0E keeps a phone from drawing the suit as an emoji, in a colour of its own.
  if (index) return painted(html("span", { class: "felt-label felt-index" }, html("b", {}, index[0]), html("b", {}, `${index[1]}\uFE0E`)), color ?? "#2b2938");
  const corners = figures.map(({ value, corner }, place) => {
    const badge = html("b", { class: `felt-figure felt-corner-${corner ?? place}` }, value);
    badge.style.setProperty("--digits", String(String(value).length || 1));
    return badge;
  });
  // Two lines of numbers leave room for a picture or a text, not both.
  const text = !!has_text && !art && !(icon && figures.length > 2) && lines[0];
  const middle = html("span", { class: "felt-art" }, !!icon && html("img", { src: iconUrl(icon), alt: "", draggable: "false" }), text && html("span", { class: "felt-text" }, text));
  // A face with no colour is the game's own, and like uploaded art it shows through.
  const shows = icon || text ? "icon" : !color ? "own" : art ? "art" : "none";
  const element = html("span", { class: "felt-label", "data-top": figures.length > 0 && (figures[0].corner ?? 0) < 2, "data-shows": shows }, ...corners, middle, nameplate(name, "felt-plate"));
  return painted(element, color ?? "#2b2938");
}

/** Repeats a designer's face beside it, while its image is too small to read. With no name, its first words stand for it. @param {Card} shown */
function legend(shown) {
  const [name, { figures = [], opening = shown.reverse?.join(" ") }] = [printedName(shown), shown];
  const words = name ? nameplate(name, "felt-under") : !!opening && html("bdi", { class: "felt-opening" }, opening);
  const numbers = figures.map(({ label, value, icon }) => {
    const sign = icon ? html("img", { src: iconUrl(icon), alt: "", draggable: "false" }) : html("small", {}, [...label][0] ?? "");
    return html("b", { class: "felt-figure", title: label }, sign, value);
  });
  return (!!words || numbers.length > 0) && html("span", { class: "felt-legend", "aria-hidden": "true" }, words, ...numbers);
}

/** A piece, unturned, with a plain card's name and numbers in real text. Its parent gives `--wide`. @param {Table} table @param {Card} shown */
function labelled(table, shown) {
  const { shape, face, seat } = shown;
  const mark = shape === "token" && typeof seat === "number" && html("span", { class: "felt-owner" }, seatMark(seat));
  const hidden = !!face && !!(shown.down || shown.known);
  const plain = !shown.size;
  const element = html("span", { class: "felt-piece", "data-shape": plain && (shape ?? "card"), "data-hidden": hidden, "aria-hidden": "true" }, picture(table, shown), plain && !!face && !shape && label(shown), mark);
  return sized(element, shown);
}

/** A piece, unturned and as wide as its parent, whose name and numbers can be read at any size. @param {Table} table @param {Card} shown */
export const legible = (table, shown) => sized(html("span", { class: "felt-sized" }, labelled(table, shown), !!shown.size && legend(shown)), shown);

/** A token's count, or the mark of the player or team that it names, or its text. @param {Pick<Table, "name">} table @param {Token} token */
function tokenValue(table, { count, value = count }) {
  if (typeof value !== "object" || !value) return value === true ? "" : valueText(table, value);
  return typeof value.seat === "number" ? seatMark(value.seat) : teamMark(value.team ?? 0);
}

/** The tokens that lie on a piece or a cell. @param {Pick<Table, "name">} table @param {{tokens?: Token[]}} shown */
export function tokens(table, shown) {
  /** @param {Token} token */
  const chip = (token) => {
    const seat = typeof token.value === "object" ? token.value?.seat : undefined;
    const attributes = { class: "felt-token", "data-owned": seat !== undefined, title: tokenText(table, token), "data-initial": [...token.name][0] };
    const words = [html("b", {}, tokenValue(table, token)), " ", html("bdi", {}, token.name)];
    return painted(html("span", attributes, ...(token.count === undefined ? words.reverse() : words)), seat === undefined ? colorOf(token.name) : seatColor(seat));
  };
  return !!shown.tokens?.length && html("span", { class: "felt-tokens", "aria-hidden": "true" }, ...shown.tokens.map(chip));
}

/** A piece as it lies in a row, a hand or a pile: turned, named, and with its tokens. @param {Table} table @param {Card} shown */
export function lying(table, shown) {
  const { shape, turn = 0, name, figures = [] } = shown;
  const upper = turnedUp(shown) ?? shown;
  const body = html("span", { class: "felt-body", "data-shape": !shown.size && (shape ?? "card"), "data-turned": turn > 0, "data-sideways": turn % 2 === 1 && shape !== "hex" }, labelled(table, upper));
  body.style.setProperty("--turn", `${turn * (shape === "hex" ? 60 : 90)}deg`);
  const hidden = !!upper.face && !!shown.down && html("span", { class: "felt-down", "aria-hidden": "true" }, "face down");
  if (shown.size) return [sized(html("span", { class: "felt-dressed" }, body, legend(upper)), shown), hidden, tokens(table, shown)];
  // A tile's picture may matter to its edges, so its words go beneath it.
  const named = !!shape && !!name && (shape !== "token" || !!shown.face);
  const caption = named && html("span", { class: "felt-caption", "aria-hidden": "true" }, nameplate(name ?? "", "felt-under"), ...figures.map(({ value }) => html("b", { class: "felt-figure" }, value)));
  return [body, caption, hidden, tokens(table, shown)];
}

/** A piece for a board, which places and turns it. @param {Table} table @param {Card} shown */
export const onBoard = (table, shown) => html("span", { class: "felt-sized felt-laid", role: "img", "aria-label": described(table, shown) }, labelled(table, turnedUp(shown) ?? shown), tokens(table, shown));
