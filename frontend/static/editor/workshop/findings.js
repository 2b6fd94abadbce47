// The list below the editor: a draft's mistakes, then the faults that play has met, then the remarks.

import { fill, html, set } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { button } from "../news.js";
import { withCode } from "./code.js";
import { part } from "./start.js";

/** @typedef {import("./start.js").Finding} Finding */

export class Findings {
  /** @param {(finding: Finding) => string} placeOf @param {(finding: Finding) => void} visit */
  constructor(placeOf, visit) {
    this.placeOf = placeOf;
    this.visit = visit;
    this.list = part("problems");
    this.list.onscroll = () => this.hint();
    new ResizeObserver(() => this.hint()).observe(this.list);
  }

  /** Lists each finding once, and returns those that it listed. @param {Finding[]} findings */
  show(findings) {
    const sorted = findings.toSorted((a, b) => Number(!!a.remark) - Number(!!b.remark));
    // A remark on a game's set-up ends in the words of the fault that the table meets.
    const repeats = (/** @type {Finding} */ one, /** @type {Finding} */ other) => one.message.endsWith(other.message) && this.placeOf(one) === this.placeOf(other);
    const all = sorted.filter((one, at) => sorted.findIndex((other) => repeats(one, other)) === at);
    const [faults, remarks] = [all.filter(({ fault }) => fault).length, all.filter(({ remark }) => remark).length];
    set(part("findings"), { "data-faults": faults > 0 });
    fill(part("tally"), faults > 0 && html("strong", {}, `But play meets ${counted(faults, "fault")}. `), remarks > 0 && `${counted(remarks, "remark")}.`);
    fill(this.list, ...all.map((each) => {
      const place = this.placeOf(each);
      const link = place && button(place, () => this.visit(each), "link");
      return html("li", { class: each.remark && "remark" }, each.remark && "Remark. ", each.fault && "Fault. ", link, place && ": ", ...withCode(each.message));
    }));
    this.hint();
    return all;
  }

  /** Many systems hide their scroll bars, so the list says that it goes on. */
  hint() {
    const { scrollTop, scrollHeight, clientHeight } = this.list;
    part("more").hidden = scrollHeight - scrollTop - clientHeight < 4;
  }
}
