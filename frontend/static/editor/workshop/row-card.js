// The card of the chosen row. One that takes a template is asked for apart from the check, which is slow in a large deck.

import { cardText } from "../card-texts.js";
import { ask } from "../server.js";

const PAUSE_MS = 20;

export class RowCard {
  /** @param {import("./page.js").Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
    /** Whether the row has turned out to need the check: it has the plain face, or a mistake. */
    this.plain = false;
    this.timer = 0;
    this.turn = 0;
  }

  /** The fields that name the row, if one in play is chosen. @returns {[string, string][]} */
  row() {
    const sheet = this.workshop.sheets.panes.find((pane) => pane === this.workshop.active?.sheet && pane.grid.chosen);
    const place = sheet?.rows.place(sheet.grid.row) ?? -1;
    return sheet && place >= 0 ? [["sheet", sheet.name], ["place", String(place)]] : [];
  }

  /** Whether its card is asked for here. */
  get apart() {
    return !this.plain && Boolean(cardText("templates")) && this.row().length > 0;
  }

  /** Call it when another row is chosen, or the row has changed. */
  showSoon() {
    clearTimeout(this.timer);
    this.turn++;
    this.plain = false;
    if (this.apart) this.timer = setTimeout(() => this.askApart().catch(() => {}), PAUSE_MS);
  }

  async askApart() {
    const { workshop } = this;
    const [body, mine] = [workshop.draft(), ++this.turn];
    for (const [name, value] of [...this.row(), ["page", workshop.page]]) body.set(name, value);
    const { preview, superseded } = await ask(workshop.form.dataset.card ?? "", body);
    if (mine !== this.turn || superseded) return;
    if (preview) return workshop.active?.sheet.showCard(preview, false, () => mine === this.turn);
    this.plain = true;
    workshop.checkSoon();
  }

  /** @param {string | undefined} preview The check's own. @param {boolean} refused */
  async checked(preview, refused) {
    if (this.apart && !refused) return this.askApart();
    const mine = ++this.turn;
    await this.workshop.active?.sheet.showCard(preview, refused, () => mine === this.turn);
  }
}
