// Keeps a draft of the form in its tab until it is saved. A draft outlasts a reload, Back and a sign-in.

import { html } from "../kit/dom.js";
import { button } from "./news.js";

/** @typedef {Record<string, string[]>} Fields */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export class Draft {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    // A draft belongs to its designer, so someone else who signs in at this tab is not shown it.
    this.owner = `draft ${form.dataset.designer} `;
    this.key = this.owner + location.pathname;
    // The browser's own restoring would bring back some of the fields, and not the grid.
    form.autocomplete = "off";
    this.warning = html("p", { class: "notice warning" }, "This browser cannot keep a draft of this form. Save before you leave the page.");
  }

  controls() {
    const named = this.form.querySelectorAll("[name]:not([type=file], [name=csrfmiddlewaretoken])");
    return /** @type {Control[]} */ ([...named]);
  }

  /** Stores the draft. Returns false if the browser's storage is full or switched off. */
  keep() {
    const data = new FormData(this.form);
    const fields = Object.fromEntries(this.controls().map(({ name }) => [name, data.getAll(name)]));
    // An older draft must not come back in place of one that does not fit.
    this.drop();
    try {
      sessionStorage.setItem(this.key, JSON.stringify(fields));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {Element | null} below The element before which it warns. */
  keepOrWarn(below) {
    if (this.keep()) this.warning.remove();
    else below?.before(this.warning);
  }

  drop() {
    try {
      sessionStorage.removeItem(this.key);
    } catch {
      // Storage is switched off, so there is no draft to remove.
    }
  }

  /** The addresses of this variant's other forms that have a draft. */
  others() {
    const variant = this.key.replace(/v\d+\/\w+\/$/, "");
    try {
      return Object.keys(sessionStorage).filter((key) => key.startsWith(variant) && key !== this.key).map((key) => key.slice(this.owner.length));
    } catch {
      return [];
    }
  }

  /** Fills the form's own fields, before a grid is built from them. False if there is no draft. */
  restore() {
    /** @type {Fields | null} */
    let fields;
    try {
      fields = JSON.parse(sessionStorage.getItem(this.key) ?? "null");
    } catch {
      return false;
    }
    for (const control of this.controls()) {
      const values = fields?.[control.name];
      if (!values) continue;
      if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = values.includes(control.value);
      else choose(control, values[0] ?? "");
    }
    return fields !== null;
  }
}

/** Returns the notice that a draft is back in the form. @param {HTMLFormElement} form @param {() => void} forget */
export function announceDraft(form, forget) {
  const discard = button("Discard them", () => {
    forget();
    location.reload();
  });
  // Saving merges in the versions that came after the draft began.
  const behind = document.getElementById("behind");
  if (behind?.dataset.base === new FormData(form).get("seen")) behind?.remove();
  return html("p", { class: "notice offer", role: "status" }, html("span", {}, "Your unsaved changes are back in the form."), discard);
}

/** Returns a link to a draft of an older version, since the site's buttons lead only to the newest one's form. @param {string} address */
export function pointToDraft(address) {
  const words = `You have unsaved changes that began from version ${address.match(/\/v(\d+)\//)?.[1]}. `;
  return html("p", { class: "notice warning" }, words, html("a", { href: address }, "Go back to them"));
}

/** Sets a control's value. A select gains an option for a value that it lacks, such as a new row's name. @param {Control} control @param {string} value */
export function choose(control, value) {
  control.value = value;
  if (control instanceof HTMLSelectElement && control.value !== value) control.append(html("option", { value, selected: true }, value));
}
