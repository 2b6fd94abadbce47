// What the form asks the server while it is filled in.

/** @typedef {{message: string, setting: string, file?: string, sheet: string, row: number, column: string, text: string, line: number}} Problem */

export class SignedOut extends Error {}
export class Unreachable extends Error {}

/** Reads the token from its cookie, since a sign-in in another tab replaces the page's own. */
function csrfToken() {
  const start = `${document.getElementById("editor")?.dataset.csrfCookie}=`;
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(start))?.slice(start.length) ?? "";
}

/** @type {Record<number, string>} */
const REFUSALS = {
  404: "The variant is gone, or the account that is signed in may not change it.",
  413: "That is too large to send.",
  429: "That was too much at once. Try again in a minute.",
  507: "The site's disk is full.",
};

/**
 * Throws an Error that a designer can read.
 * @param {string} address
 * @param {FormData} [body]
 * @returns {Promise<any>}
 */
export async function ask(address, body) {
  body?.delete("csrfmiddlewaretoken");
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
  const response = await fetch(address, { method: body ? "POST" : "GET", body, headers }).catch(() => {
    throw new Unreachable("The site cannot be reached. What you typed is still here.");
  });
  if (response.redirected || response.status === 401 || (response.status === 403 && !csrfToken())) {
    throw new SignedOut("You are signed out. What you typed is still here.");
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Error(answer?.detail ?? REFUSALS[response.status] ?? `The site answered ${response.status}.`);
}

// A card is painted in a tenth of a second, so the first looks come quickly.
const [FIRST_POLL_MS, LAST_POLL_MS] = [25, 250];

/**
 * Waits until a worker has painted a preview, or it is no longer wanted.
 * @param {string} address @param {() => boolean} [wanted]
 * @param {(faces: Record<string, string>) => void} [seen] Gets the table's images that are ready so far.
 * @returns {Promise<{image: string, warnings: string[]} | null>}
 */
export async function painted(address, wanted = () => true, seen = () => {}) {
  for (let pause = FIRST_POLL_MS; wanted(); pause = Math.min(pause * 1.15, LAST_POLL_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (!wanted()) break;
    const answer = await ask(address);
    if (wanted()) seen(answer.faces);
    if (!answer.pending) return wanted() ? answer : null;
  }
  return null;
}

/** @param {Record<string, string | Blob>} fields */
export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return data;
}

/** @param {Problem} problem */
export function described({ line, row, column, message }) {
  const place = [line && `line ${line}`, row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(", ");
  return place ? `${place[0].toUpperCase()}${place.slice(1)}: ${message}` : message;
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));
