// Saves the Workshop's form without leaving the page, so that a refused save loses nothing.

import { adding } from "../files.js";
import { ask } from "../server.js";

export class Saving {
  /** @param {import("./page.js").Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
    this.busy = false;
    // The loss that the designer has been warned of. Saving again accepts it.
    this.warned = "";
    const { form } = workshop;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.busy) this.run();
    });
    // Enter in a setting would save, and end the game that is being tried.
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target instanceof Element && event.target.matches(".setting input")) event.preventDefault();
    });
  }

  async run() {
    const { workshop } = this;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    // The form is locked, since anything typed during the save would be lost.
    this.busy = workshop.form.inert = true;
    workshop.say(false, "Saving.");
    const saved = await this.send().catch((error) => workshop.fail("Not saved. ", error));
    if (saved) {
      workshop.forget();
      return location.replace(saved);
    }
    this.busy = workshop.form.inert = false;
    focused?.focus({ preventScroll: true });
  }

  /** Returns the new version's address, if it was saved. @returns {Promise<string | void>} */
  async send() {
    const { workshop } = this;
    const { form, sheets } = workshop;
    const strays = () => sheets.panes.reduce((sum, { pictures }) => sum + pictures.strays, 0);
    const known = strays();
    await Promise.all([adding.done, ...sheets.panes.map(({ pictures }) => pictures.done)]);
    const behind = await workshop.design.settle();
    if (behind) return workshop.say(true, `Not saved yet. ${behind}`);
    // The last keys may have declared a column or a setting.
    await workshop.checkNow();
    if (workshop.problems.length) return workshop.report("Not saved. ");
    if (strays() > known) return workshop.say(true, "Not saved yet. A picture is on no row. Put it on one, or save again without it.");
    const undecided = sheets.panes.find(({ offer }) => offer.name);
    if (undecided) {
      workshop.tabs.open(undecided.section.id);
      undecided.offer.element.scrollIntoView({ block: "center" });
      return workshop.say(true, `Not saved yet. First use or discard ${undecided.offer.name}.`);
    }
    const dropped = sheets.dropped();
    if (dropped && dropped !== this.warned) {
      this.warned = dropped;
      return workshop.say(true, `Not saved yet. The rules do not declare ${dropped}. Save again to drop what you typed there.`);
    }
    const body = workshop.draft(true);
    for (const [name, value] of new FormData(form)) if (["name", "note", "seen"].includes(name)) body.set(name, value);
    /** @type {{problems: import("../server.js").Problem[], saved?: string}} */
    const { problems, saved } = await ask(location.pathname, body);
    if (saved) return saved;
    workshop.problems = workshop.inGrid(problems);
    workshop.report("Not saved. ");
  }
}
