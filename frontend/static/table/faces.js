const POLL_MS = 1500;

/**
 * Returns a function that gives a face's image URL, polling until a worker has drawn them all.
 * Nothing is fetched until the board asks for a face.
 * @param {string} address
 * @returns {import("../kit/types.js").Table["face"]}
 */
export function watchFaces(address) {
  /** @type {Map<string, string>} */
  let faces = new Map();
  let pending = true;
  /** @type {Promise<void> | undefined} */
  let asking;

  async function ask() {
    try {
      const answer = await (await fetch(address)).json();
      faces = new Map(Object.entries(answer.faces));
      pending = answer.pending;
    } catch {
      // Offline, which the prompt line says. The next round tries again.
    }
    if (pending) asking = new Promise((resolve) => setTimeout(resolve, POLL_MS)).then(ask);
  }

  return async (key) => {
    asking ??= ask();
    while (pending && !faces.has(key)) await asking;
    return faces.get(key) ?? null;
  };
}
