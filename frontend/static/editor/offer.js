// Offers an uploaded file's rows in place of a sheet's. Nothing changes until they are accepted.

import { fill, html } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { button, tell } from "./news.js";
import { ask, described, formData, reason } from "./server.js";

export class Offer {
  /**
   * @param {string} address
   * @param {() => Record<string, string>} current The form's rows, uploads and settings, to compare with.
   * @param {(lines: string[][]) => void} accepted
   * @param {import("./setting.js").Setting[]} settings
   */
  constructor(address, current, accepted, settings) {
    this.settings = settings;
    this.address = address;
    this.current = current;
    this.accepted = accepted;
    /** @type {File | undefined} */
    this.file = undefined;
    // Counts the requests to read a file, so that a late answer to an older one is dropped.
    this.turn = 0;
    this.element = html("div", { role: "status" });
  }

  /** @param {File} file */
  async open(file) {
    this.file = file;
    tell(this.element, "", `Reading ${file.name}.`, [], button("Discard", () => this.close()));
    await this.refresh();
    this.element.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.file = undefined;
    this.turn++;
    fill(this.element);
  }

  /** Says what the file would change in the rows as they are now. */
  async refresh() {
    const [file, mine] = [this.file, ++this.turn];
    if (!file) return;
    const discard = button("Discard", () => this.close());
    /** @type {{problems: import("./server.js").Problem[], lines: string[][], notices: string[], changes: {kind: string, text: string}[], settings: Record<string, string>}} */
    let answer;
    try {
      answer = await ask(this.address, formData({ file, ...this.current() }));
    } catch (error) {
      if (mine === this.turn) tell(this.element, "error", `${file.name} was not read. ${reason(error)}`, [], button("Try again", () => this.refresh()), discard);
      return;
    }
    if (mine !== this.turn) return;
    if (answer.problems.length) {
      const title = `${file.name} has ${counted(answer.problems.length, "problem")}. Mend it and choose it again, or discard it.`;
      return tell(this.element, "error", title, answer.problems.map(described), discard);
    }
    const following = this.settings.filter(({ name }) => name in answer.settings);
    const use = () => {
      this.close();
      this.accepted(answer.lines);
      for (const setting of following) setting.take(answer.settings[setting.name]);
    };
    const counts = ["added", "changed", "removed"].map((kind) => `${answer.changes.filter((change) => change.kind === kind).length} ${kind}`);
    const title = `${file.name} has ${counted(answer.lines.length - 1, "row")}: ${counts.join(", ")}.`;
    const becomes = following.map(({ label, name }) => `${label}: ${answer.settings[name].replaceAll("\n", " / ") || "empty"}`);
    const suited = becomes.length ? [`Settings that name the old decks or columns change too. ${becomes.join("; ")}.`] : [];
    const lines = [...suited, ...answer.notices, ...answer.changes.map((change) => change.text)];
    tell(this.element, "", title, lines, button("Use these rows", use, "primary"), discard);
  }
}
