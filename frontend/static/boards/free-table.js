// Free Table: tap a thing and then say what to do with it or where it goes, or drag it there.

import { useStyles } from "../kit/dom.js";
import { Felt } from "../kit/felt.js";
import { refuse } from "../kit/input.js";
import { keyOf } from "../kit/surface-geometry.js";
import { Desk } from "./free-table/desk.js";
import { menuOf } from "./free-table/menus.js";
import { Outbox } from "./free-table/outbox.js";
import { Panel, present } from "./free-table/panel.js";
import { obstacle } from "./free-table/routes.js";
import { Slips } from "./free-table/slips.js";
import { tableMenu } from "./free-table/table-menu.js";
import { drop, lifted, tap, targets } from "./free-table/taps.js";

/** @import { Card, Thing } from "../kit/felt-pieces.js" */
/** @import { CreateBoard } from "../kit/types.js" */
/** @import { Pick, View } from "./free-table/desk.js" */
/** @import { Menu } from "./free-table/panel.js" */

await useStyles(new URL("free-table.css", import.meta.url));

/** The names of the pieces to show as picked. @param {Pick} pick */
function chosen({ part, cards, spot, aim }) {
  const picked = spot ? [`${part.spots}-${keyOf(spot)}`] : cards.length ? cards.flatMap(({ piece }) => piece ?? []) : [part.piece];
  return aim && !aim.spot ? [...picked, aim.part.piece] : picked;
}

/** What to show where a pick is about to be laid. A bag's pieces are unknown, so a question mark stands in. @param {Pick} pick @returns {Card} */
const ghostOf = ({ part, cards }) => cards[0] ?? part.cards?.at(-1) ?? { shape: "token", name: "?" };

/** @type {CreateBoard<View>} */
export function createBoard(root, table) {
  /** @type {Desk} */
  let desk;
  const playing = () => desk.state.moves.length > 0;
  const felt = new Felt(root, table, tapped, {
    canDrag: (thing) => playing() && !!lifted(desk, thing),
    dragging(thing) {
      const pick = thing && lifted(desk, thing);
      if (thing) slips.grab(thing);
      if (pick) felt.mark(desk.zones.filter((zone) => !obstacle(pick, zone)).map(({ piece }) => piece), chosen(pick));
      else draw();
    },
    dropped: (thing, target) => playing() && !slips.stale && drop(desk, slips, thing, target),
  });
  const outbox = new Outbox(table);
  const panel = new Panel(root, felt.tray, table, ({ run, repeats }) => {
    if (slips.stale) return;
    if (!repeats) slips.absorbRepeat();
    run?.();
  });
  panel.enlargesWith(root, (thing) => felt.lookAt(thing, ""));
  const slips = new Slips(root, () => outbox.busy);

  /** @param {Thing} thing */
  function tapped(thing) {
    if (!playing()) return felt.lookAt(thing) || refuse(table, desk.state);
    if (slips.stale) return;
    tap(desk, slips, thing);
    // With nothing picked, the tap was a move or came to nothing.
    if (!desk.pick) slips.absorbRepeat();
  }

  /** @param {Menu} menu @returns {Menu} */
  function inBrief(menu) {
    const more = present(menu.groups ?? []).some(({ choices }) => present(choices).length);
    return { ...menu, main: [...menu.main, more && { label: "More…", run: () => ((desk.more = true), draw()) }] };
  }

  /** @param {boolean} [unasked] Whether a state has come, and not a tap. */
  function draw(unasked = false) {
    const [idle, menu] = playing() ? [tableMenu(desk), menuOf(desk)] : [null, null];
    const covers = !!menu && !panel.roomy && (!!menu.sheet || (desk.more && !desk.page));
    felt.keepFocus(() => {
      if (menu && !covers && !panel.roomy) panel.draw(inBrief(menu), null, unasked);
      else panel.draw(covers ? null : idle, menu, unasked);
    });
    const { pick } = desk;
    felt.mark(pick && !covers && !desk.page ? targets(desk, pick) : [], pick ? chosen(pick) : []);
    if (pick?.aim?.spot) felt.ghost(ghostOf(pick), pick.aim.part, pick.aim.spot, pick.aim.turn);
    else felt.ghost(null);
    const { turn } = desk.view;
    const mine = turn === desk.state.seat;
    const words = covers ? undefined : menu ? (menu.prompt ?? menu.title) : idle?.prompt;
    if (desk.state.to_move.length) table.prompt(words ?? (mine ? "Your turn." : `${table.name(turn)}'s turn.`), !mine);
  }

  root.addEventListener("keydown", ({ key }) => key === "Escape" && !root.querySelector("dialog[open]") && desk.select(null));
  let roomy = false;
  new ResizeObserver(() => {
    if (desk && roomy !== (roomy = panel.roomy)) draw();
  }).observe(root);

  return {
    async show(state, { motion, events, log }) {
      desk ??= new Desk(table, state, outbox, draw);
      slips.remember(desk.view.tabletop);
      if (state.seat !== desk.state.seat) slips.stale = slips.pressing;
      else if (slips.pressing) await slips.lifted();
      const held = desk.hand?.count;
      desk.follow(state);
      const turn = state.to_move.length ? state.view.turn : -1;
      root.classList.toggle("free-playing", playing());
      const drawn = felt.draw(state, motion, [turn], (seat) => (seat === turn ? "turn" : ""));
      draw(true);
      // On a phone the log is out of sight, so what rivals show, or do to this hand, is also told.
      const shown = playing() && events.length < log.length && events.findLast(({ kind, seat }) => seat !== undefined && seat !== state.seat && (kind === "show" || (kind === "move" && desk.hand.count !== held)));
      outbox.shown();
      if (shown) table.tell(shown.text);
      await drawn;
    },
  };
}
