// Builds elements. Text is never parsed as HTML, so names and card text are safe to pass in.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Sets an element's attributes. True gives an empty attribute; false, null and undefined remove it.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false, null or undefined.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const kept = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Replaces an element's children like `fill`, but leaves those that stay untouched, so that they keep the focus and any
 * tap under way.
 * @template {Element} E
 * @param {E} element
 * @param {...(Element | false | null | undefined)} children
 */
export function arrange(element, ...children) {
  const kept = children.filter((child) => child instanceof Element);
  for (const child of [...element.children]) if (!kept.includes(child)) child.remove();
  kept.forEach((child, place) => element.children[place] === child || element.insertBefore(child, element.children[place] ?? null));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * Loads a stylesheet. Await it at the top of a board module, so that the board is never drawn unstyled.
 * @param {URL} address
 * @returns {Promise<void>}
 */
export function useStyles(address) {
  return new Promise((resolve, reject) => {
    const link = html("link", { rel: "stylesheet", href: address.href });
    link.onload = () => resolve();
    link.onerror = () => reject(new Error(`Could not load ${address}.`));
    document.head.append(link);
  });
}
