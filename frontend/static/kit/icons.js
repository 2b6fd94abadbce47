// Gives the URL of an emoji's picture, which is the one on printed cards and the same on every device.

/** @param {string} emoji */
export function iconUrl(emoji) {
  const parts = [...emoji.replaceAll("\ufe0f", "")].map((part) => part.codePointAt(0) ?? 0);
  return `/icons/${parts.map((part) => part.toString(16).toUpperCase().padStart(4, "0")).join("-")}.svg`;
}
