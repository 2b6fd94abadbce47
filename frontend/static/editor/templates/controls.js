// The card editor's fields. Each reads its value when it is drawn, and keeps what is being typed in it.
// None has a `name`, so the form does not send them.

import { fill, html, set } from "../../kit/dom.js";
import { choose } from "../draft.js";
import { button } from "../news.js";
import { clamped } from "./geometry.js";

/** @typedef {{element: HTMLElement, draw: () => void}} Control */
/** @typedef {[value: string, label: string][]} Options */
/** @template T @typedef {{get: () => T, put: (value: T) => void}} Value */

let made = 0;
export const newId = () => `design-${++made}`;

/** @param {string} word */
export const capitalized = (word) => word.replace(/^./, (first) => first.toUpperCase());

/** A small button, whose sign needs words for a screen reader. @param {string} sign @param {string} label @param {() => unknown} act */
export const tool = (sign, label, act) => set(button(sign, act), { "aria-label": label, title: label });

/** Scrolls a list to one of its entries. The page stays, since a pointer may be on the card. @param {HTMLElement} entry @param {HTMLElement} list */
export function reveal({ offsetLeft, offsetTop, offsetWidth, offsetHeight }, list) {
  list.scrollLeft = clamped(list.scrollLeft, offsetLeft + offsetWidth - list.clientWidth, offsetLeft);
  list.scrollTop = clamped(list.scrollTop, offsetTop + offsetHeight - list.clientHeight, offsetTop);
}

/** @param {string} label @param {HTMLElement} input @param {...(Node | false)} beside */
export function labelled(label, input, ...beside) {
  input.id = newId();
  return html("div", { class: "prop" }, html("label", { for: input.id }, label), html("div", { class: "beside" }, input, ...beside));
}

/** @param {HTMLElement} element @param {...(Control | false)} parts @returns {Control} */
export function group(element, ...parts) {
  const controls = parts.filter((part) => part !== false);
  element.append(...controls.map((each) => each.element));
  return { element, draw: () => controls.forEach((each) => each.draw()) };
}

/** @param {...(Control | false)} parts */
export const row = (...parts) => group(html("div", { class: "props" }), ...parts);

/** @param {string} heading @param {...(Control | false)} parts */
export const section = (heading, ...parts) => group(html("fieldset", {}, html("legend", {}, heading)), ...parts);

/** @param {HTMLElement} element @returns {Control} */
export const fixed = (element) => ({ element, draw: () => {} });

/** @param {() => unknown} shown @param {Control} control @returns {Control} */
export function onlyIf(shown, { element, draw }) {
  return { element, draw: () => (element.hidden = !shown()) || draw() };
}

/** Writes to a field, unless that would change what is half typed. Undo still shows. @param {HTMLInputElement | HTMLTextAreaElement} input @param {string} value */
export function refill(input, value) {
  if (input.value !== value && (document.activeElement !== input || !("typing" in input.dataset))) input.value = value;
}

/** @template {HTMLInputElement | HTMLTextAreaElement} Input @param {Input} input @param {() => void} typed */
export function onTyping(input, typed) {
  input.addEventListener("input", () => {
    input.dataset.typing = "";
    typed();
  });
  input.addEventListener("keydown", (event) => (/** @type {KeyboardEvent} */ (event).ctrlKey || /** @type {KeyboardEvent} */ (event).metaKey) && delete input.dataset.typing);
  return input;
}

/** @param {string} label @param {Value<string>} value @param {string} [hint] @returns {Control & {input: HTMLInputElement}} */
export function text(label, { get, put }, hint) {
  const input = onTyping(html("input", { type: "text", dir: "auto", placeholder: hint }), () => put(input.value));
  return { input, element: labelled(label, input), draw: () => refill(input, get()) };
}

/** A name or a size, which is taken when it is whole: on Enter, or on leaving it. @param {string} label @param {Value<string>} value @param {string} [hint] @returns {Control & {input: HTMLInputElement}} */
export function finishedText(label, { get, put }, hint) {
  const input = onTyping(html("input", { type: "text", dir: "auto", placeholder: hint, maxlength: 80 }), () => {});
  const finish = () => {
    delete input.dataset.typing;
    if (input.value.trim() !== get()) put(input.value.trim());
    input.value = get();
  };
  input.onchange = finish;
  input.onkeydown = (event) => void (event.key === "Enter" && finish());
  return { input, element: labelled(label, input), draw: () => refill(input, get()) };
}

/** The limits are not the input's own, which would stop the form's save. @param {string} label @param {Value<number>} value @param {{minimum?: number, maximum?: number}} [limits] @returns {Control} */
export function number(label, { get, put }, { minimum = -Infinity, maximum = Infinity } = {}) {
  const input = onTyping(html("input", { type: "number", step: "any" }), () => {
    if (Number.isFinite(input.valueAsNumber)) put(clamped(input.valueAsNumber, minimum, maximum));
  });
  const draw = () => refill(input, String(Math.round(get() * 10) / 10));
  input.onblur = draw;
  return { element: labelled(label, input), draw };
}

/** @param {HTMLSelectElement} select @param {Options} options @param {string} value */
export function offer(select, options, value) {
  const print = JSON.stringify(options);
  if (select.dataset.options !== print) fill(set(select, { "data-options": print }), ...options.map(([each, label]) => html("option", { value: each }, label)));
  choose(select, value);
}

/** @param {string} label @param {Options | (() => Options)} options @param {Value<string>} value @returns {Control} */
export function choice(label, options, { get, put }) {
  const select = html("select");
  select.onchange = () => put(select.value);
  return { element: labelled(label, select), draw: () => offer(select, Array.isArray(options) ? options : options(), get()) };
}

/** A select that does something, and then shows its label again. @param {string} label @param {() => Options} options @param {(value: string) => void} act @returns {Control} */
export function menu(label, options, act) {
  const select = html("select", { "aria-label": label });
  select.onchange = () => {
    const { value } = select;
    select.value = "";
    act(value);
  };
  return { element: select, draw: () => offer(set(select, { disabled: !options().length }), [["", `${label}…`], ...options()], "") };
}

/** @param {string} label @param {Value<boolean>} value @returns {Control} */
export function tick(label, { get, put }) {
  const input = html("input", { type: "checkbox" });
  input.onchange = () => put(input.checked);
  return { element: html("label", { class: "tick" }, input, label), draw: () => (input.checked = get()) };
}

/** Builds its control again whenever `print` changes, and at no other time, so that a field keeps the focus. @param {() => unknown} print @param {() => Control} build @returns {Control} */
export function rebuilt(print, build) {
  const element = html("div", { tabindex: -1 });
  /** @type {Control | undefined} */
  let control;
  let built = "";
  return {
    element,
    draw() {
      const [now, focused] = [JSON.stringify(print()), element.contains(document.activeElement)];
      if (!control || now !== built) {
        [built, control] = [now, build()];
        // The keys still reach the editor, and a field that goes sends its last event first.
        if (focused) element.focus({ preventScroll: true });
        fill(element, control.element);
      }
      control.draw();
    },
  };
}
