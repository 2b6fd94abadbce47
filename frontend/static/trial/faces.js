// The images of a draft's cards. A worker paints those that the table has asked for.

import { painted } from "../editor/server.js";
import { post } from "./server.js";

// Django takes a thousand fields in one request.
const MOST_KEYS = 500;
const GATHER_MS = 150;

export class Faces {
  #repainted;
  /** @type {FormData | undefined} */
  #draft;
  /** Those of the last draft stay until the new ones come, so that the table does not flicker. @type {Map<string, string>} */
  #images = new Map();
  /** The keys that are still to be painted for this draft, each with those who wait for it. @type {Map<string, ((image: string | null) => void)[]>} */
  #wanted = new Map();
  /** The keys that are settled for this draft. @type {Set<string>} */
  #done = new Set();
  #asking = false;

  /** @param {() => void} repainted Called when an image that was handed out has changed. */
  constructor(repainted) {
    this.#repainted = repainted;
  }

  /** @param {FormData} draft */
  use(draft) {
    this.#draft = draft;
    this.#done = new Set();
    this.#wanted = new Map();
  }

  /** @param {string} key @returns {Promise<string | null>} */
  async image(key) {
    if (this.#done.has(key)) return this.#images.get(key) ?? null;
    const waiting = this.#wanted.get(key) ?? [];
    this.#wanted.set(key, waiting);
    if (!this.#asking) this.#paint();
    return this.#images.get(key) ?? new Promise((resolve) => waiting.push(resolve));
  }

  async #paint() {
    this.#asking = true;
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const [draft, keys] = [this.#draft, [...this.#wanted.keys()].slice(0, MOST_KEYS)];
    let changed = false;
    /** @param {string} key @param {string} [image] */
    const settle = (key, image) => {
      if (this.#done.has(key)) return;
      changed ||= this.#images.has(key) && this.#images.get(key) !== image;
      if (image) this.#images.set(key, image);
      else this.#images.delete(key);
      for (const resolve of this.#wanted.get(key) ?? []) resolve(image ?? null);
      this.#wanted.delete(key);
      this.#done.add(key);
    };
    try {
      const answer = draft && keys.length && (await post("faces", draft, ...keys.map((key) => /** @type {[string, string]} */ (["key", key]))));
      if (answer) await painted(answer.preview, () => draft === this.#draft, (faces) => Object.entries(faces).forEach(([key, image]) => settle(key, image)));
    } catch {
      // The table shows a card's words in place of its image, and its own requests say what is wrong.
    }
    if (draft === this.#draft) for (const key of keys) settle(key);
    this.#asking = false;
    if (changed) this.#repainted();
    if (this.#wanted.size && !this.#asking) this.#paint();
  }
}
