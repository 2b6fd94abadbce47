// The texts `templates`, `columns` and `files`, which both editors hold in hidden fields.
// They are posted with every check and save, and kept in drafts. A game whose cards take no templates has none.

/** @typedef {"templates" | "columns" | "files"} Name */

const fields = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-card-text]")]);

/** @param {Name} name */
const fieldOf = (name) => fields().find((field) => field.dataset.cardText === name);

/** @param {Name} name */
export const cardText = (name) => fieldOf(name)?.value ?? "";

/** Changes a text as typing would, so the form is checked again. @param {Name} name @param {string} text */
export function setCardText(name, text) {
  const field = fieldOf(name);
  if (!field || field.value === text) return;
  field.value = text;
  field.dispatchEvent(new Event("input"));
}

/** @param {(name: Name) => void} changed */
export function onCardText(changed) {
  for (const field of fields()) field.addEventListener("input", () => changed(/** @type {Name} */ (field.dataset.cardText)));
}

/** Returns them as they are posted. @returns {Record<string, string>} */
export const cardTextFields = () => Object.fromEntries(fields().map(({ name, value }) => [name, value]));

/** @param {HTMLInputElement} field */
const isChanged = ({ value, dataset }) => value.trimEnd() !== dataset.before;

/** @param {Name} name */
export const isCardTextChanged = (name) => fields().some((field) => field === fieldOf(name) && isChanged(field));

/** Returns the labels of those that differ from the version's. */
export const changedCardTexts = () => fields().filter(isChanged).map(({ dataset }) => dataset.label ?? "");

/** Returns the label of the text with this name, if it is one of them. @param {string} name */
export const cardTextLabel = (name) => fieldOf(/** @type {Name} */ (name))?.dataset.label;
