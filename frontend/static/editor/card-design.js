// Joins the card editor to a form. The editor's code is loaded when it comes into sight, or has a list to follow.

import { fill, html } from "../kit/dom.js";
import { cardText, isCardTextChanged } from "./card-texts.js";
import { Files } from "./files.js";
import { ask, reason } from "./server.js";

const SOON_MS = 60;
const LATER_MS = 2000;

/** While a design is edited, the form's own check waits this long, since it reads every row and would slow the card. */
export const DESIGN_PAUSE_MS = 2000;

export class CardDesign {
  /**
   * @param {HTMLElement} element @param {() => FormData} draft The whole form, as it is checked.
   * @param {boolean} adopts Whether the form is to hold a new list's guessed templates, since its own check guesses none.
   */
  constructor(element, draft, adopts) {
    this.element = element;
    this.draft = draft;
    this.adopts = adopts;
    /** @type {Promise<import("./templates/designer.js").Designer> | undefined} */
    this.designer = undefined;
    this.inSight = false;
    this.timer = 0;
    // A restored draft may have templates or a list of its own.
    this.list = cardText("templates") && isCardTextChanged("templates") ? "" : this.listPrint();
    new IntersectionObserver((entries) => {
      this.inSight = entries.some(({ isIntersecting }) => isIntersecting);
      this.follow(0);
    }).observe(element);
  }

  /** All that a guess goes by. */
  listPrint() {
    return JSON.stringify([...this.draft()].filter(([name]) => /^(rows-|text-columns|set-card_size)/.test(name)));
  }

  async load() {
    const [{ Designer }, { Design }, words] = await Promise.all([import("./templates/designer.js"), import("./templates/design.js"), ask(this.element.dataset.words ?? "")]);
    const files = new Files(/** @type {HTMLFormElement} */ (this.element.closest("form")));
    return new Designer(this.element, new Design(words, this.adopts), this.draft, files.element);
  }

  /** Call it when anything but the templates has changed. */
  follow(pause = this.inSight ? SOON_MS : LATER_MS) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.catchUp(), pause);
  }

  async catchUp() {
    clearTimeout(this.timer);
    const list = this.listPrint();
    const follows = list !== this.list && (this.adopts || isCardTextChanged("templates"));
    if (!this.inSight && !follows && !this.designer) return;
    try {
      const designer = await (this.designer ??= this.load());
      designer.inSight = this.inSight;
      if (this.inSight || follows || designer.design.ahead) await designer.painter.refresh();
      this.list = list;
    } catch (error) {
      this.designer = undefined;
      fill(this.element, html("p", { class: "notice error" }, `The card editor could not be loaded. ${reason(error)}`));
    }
  }

  /** Brings the form's templates up to date for a save. Returns why that failed, or "". */
  async settle() {
    await this.catchUp();
    const designer = await this.designer;
    if (!designer?.design.ahead) return "";
    return `The last change to the card design is not in the form. ${designer.problems[0]?.message ?? "The site did not answer."}`;
  }

  /** Shows the mistake at a line of the templates. @param {number} line */
  async go(line) {
    const designer = await (this.designer ??= this.load());
    designer.open("text");
    designer.source.go(line);
  }
}
