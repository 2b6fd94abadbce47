// What the form asks the server while it is filled in.

/** @typedef {{message: string, setting: string, sheet: string, row: number, column: string}} Problem */

/**
 * Throws an Error that a designer can read.
 * @param {string} address
 * @param {FormData} [body]
 * @returns {Promise<any>}
 */
export async function ask(address, body) {
  const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]")).value;
  const request = { method: body ? "POST" : "GET", body, headers: { "X-CSRFToken": token } };
  const response = await fetch(address, request).catch(() => {
    throw new Error("The site cannot be reached. What you typed is still here.");
  });
  if (response.redirected) throw new Error("You are signed out. Sign in again in another tab.");
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Error(answer?.detail ?? (response.status === 413 ? "That is too large to send." : `The site answered ${response.status}.`));
}

/** @param {Record<string, string | Blob>} fields */
export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return data;
}

/** @param {Problem} problem */
export function described({ row, column, message }) {
  const place = [row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(", ");
  return place ? `${place[0].toUpperCase()}${place.slice(1)}: ${message}` : message;
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
