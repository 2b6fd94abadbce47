// The settings' pane, built from what the draft's rules declare. A setting follows its default until the designer sets it.

import { arrange, fill, html, set } from "../../kit/dom.js";
import { choose } from "../draft.js";
import { button } from "../news.js";
import { withCode } from "./code.js";
import { named, renamed, start } from "./start.js";

/** @typedef {import("./start.js").SettingShape} Shape */

/** Each setting's value in the version that the form starts from. */
const BEFORE = new Map([...start.form.settings.map((each) => /** @type {[string, string]} */ ([each.name, each.default])), ...named(start.before, "set-")]);

/** @param {Shape} shape @param {string} value */
function worded(shape, value) {
  if (shape.kind === "truth" && !shape.many) return { true: "On", false: "Off" }[value] ?? value;
  return shape.choices.find(([choice]) => choice === value)?.[1] ?? (value || "none");
}

/** @param {Shape} shape */
function control({ kind, many, choices }) {
  if (kind === "truth" && !many) return html("input", { type: "checkbox" });
  if (choices.length && !many) return html("select", {}, ...choices.map(([value, label]) => html("option", { value }, label)));
  return html("input", { type: "text", inputmode: !many && { number: "numeric", decimal: "decimal" }[kind] });
}

/** @param {Shape} shape */
function helpOf({ help, low, high, many, choices }) {
  const among = many && choices.length > 0 && `Any of ${choices.map(([value]) => value).join(", ")}.`;
  return [help, low && high && `From ${low} to ${high}.`, among, many && "Separate them with spaces."].filter(Boolean).join(" ");
}

class Setting {
  /** @param {Shape} shape @param {Map<string, string>} chosen @param {() => void} changed */
  constructor(shape, chosen, changed) {
    this.shape = shape;
    this.chosen = chosen;
    const id = `set-${shape.name}`;
    this.input = set(control(shape), { id, "aria-describedby": `${id}-help` });
    this.box = this.input instanceof HTMLInputElement && this.input.type === "checkbox" ? this.input : undefined;
    this.input.oninput = () => {
      const value = this.box ? String(this.box.checked) : this.input.value;
      if (value === shape.default) chosen.delete(shape.name);
      else chosen.set(shape.name, value);
      this.mark();
      changed();
    };
    const reset = button(`Use the default, ${worded(shape, shape.default)}`, () => {
      chosen.delete(shape.name);
      this.draw();
      this.input.focus();
      changed();
    }, "link");
    this.reset = html("p", { class: "default" }, reset);
    this.errors = html("ul", { class: "errorlist" });
    const label = html("label", { for: id }, shape.label);
    const field = html("div", { class: this.box ? "field check" : "field" }, ...(this.box ? [this.input, label] : [label, this.input]));
    const help = html("p", { class: "help", id: `${id}-help` }, helpOf(shape));
    const was = html("p", { class: "was" }, `Changed from ${worded(shape, BEFORE.get(shape.name) ?? "")}`);
    this.element = html("div", { class: "setting" }, field, this.errors, help, was, this.reset);
    this.draw();
  }

  value() {
    return this.chosen.get(this.shape.name) ?? this.shape.default;
  }

  draw() {
    if (this.box) this.box.checked = this.value() === "true";
    else choose(this.input, this.value());
    this.mark();
  }

  mark() {
    this.element.classList.toggle("changed", this.value().trim() !== (BEFORE.get(this.shape.name) ?? this.value().trim()));
    this.reset.hidden = !this.chosen.has(this.shape.name);
  }
}

export class SettingsPane {
  /**
   * @param {HTMLElement} element
   * @param {Map<string, string>} chosen What the designer has set. A value stays here when its setting goes, in case that comes back.
   * @param {() => void} changed
   */
  constructor(element, chosen, changed) {
    this.chosen = chosen;
    this.changed = changed;
    /** @type {Setting[]} */
    this.settings = [];
    this.list = html("div", { class: "settings" });
    this.metrics = html("ul", { id: "metrics" });
    const hint = (/** @type {string} */ text) => html("p", { class: "help" }, ...withCode(text));
    fill(
      element,
      html("h2", {}, "Settings"),
      this.list,
      hint('A line of the rules such as `goal = setting(20, 5, 60, "Points to win.")` adds one here.'),
      html("h2", {}, "Metrics"),
      this.metrics,
      hint('Reports give the average of each metric. A line such as `trades = metric("Trades")` adds one.'),
    );
  }

  /** @param {import("./start.js").FormShape} form */
  reshape({ settings, metrics }) {
    for (const [old, now] of renamed(this.settings.map(({ shape }) => shape), settings, (a, b) => a.kind === b.kind && a.default === b.default)) {
      const value = this.chosen.get(old);
      if (value === undefined || this.chosen.has(now)) continue;
      this.chosen.set(now, value).delete(old);
    }
    // A setting that is as it was keeps its field, and so the focus.
    const kept = new Map(this.settings.map((each) => [JSON.stringify(each.shape), each]));
    this.settings = settings.map((shape) => kept.get(JSON.stringify(shape)) ?? new Setting(shape, this.chosen, this.changed));
    arrange(this.list, ...this.settings.map(({ element }) => element));
    fill(this.metrics, ...metrics.map(({ label, share }) => html("li", {}, label, share && html("span", { class: "quiet" }, " (a percentage)"))));
  }

  /** @param {boolean} all Whether to add those that are at their defaults. @returns {[string, string][]} */
  fields(all) {
    return this.settings.filter(({ shape }) => all || this.chosen.has(shape.name)).map((each) => [`set-${each.shape.name}`, each.value()]);
  }

  /** @param {string | undefined} name */
  named(name) {
    return this.settings.find(({ shape }) => shape.name === name);
  }

  /** @param {import("./start.js").Finding[]} findings */
  show(findings) {
    for (const { shape, input, errors } of this.settings) {
      const own = findings.filter(({ setting, remark }) => setting === shape.name && !remark);
      set(input, { "aria-invalid": own.length > 0 && "true" });
      fill(errors, ...own.map(({ message }) => html("li", {}, message)));
    }
  }
}
