// Sends the pictures, fonts and zips that a designer has chosen or dropped, a few at a time.

import { fill, html, set } from "../kit/dom.js";
import { button } from "./news.js";
import { SignedOut, Unreachable, ask, formData, reason } from "./server.js";
import { entriesOf, partsOf } from "./zips.js";

export const ACCEPTED = ".png,.jpg,.jpeg,.webp,.gif,.svg,.ttf,.otf,.ttc,.woff,.woff2,.zip";
const UPLOAD = /\.(png|jpe?g|webp|gif|svg|ttf|otf|ttc|woff2?|zip|avif|bmp|heic|tiff?)$/i;
const LIST = /\.(xlsx|ods|csv|tsv|json)$/i;
const LITTER = /(^|\/)(\.[^./]|~\$|__MACOSX\/|node_modules\/|thumbs\.db$|desktop\.ini$)|\/$/i;
const MAX_DROPPED = 10_000;
// A little less than one request may hold.
const MAX_BYTES = 31_000_000;
const AT_ONCE = 2;
const ID = /#([0-9a-f]{32})( font .*)?$/;

/** @param {string} line A cell or a line that holds an upload. */
export const nameOf = (line) => line.replace(ID, "");
/** @param {string} line */
export const idOf = (line) => line.match(ID)?.[1] ?? "";
/** @param {string} line */
export const isFont = (line) => Boolean(line.match(ID)?.[2]);

/** What shows the server that this page has sent a picture, by its id. @type {Map<string, string>} */
export const keys = new Map();

/** @typedef {{lines: string[], lists: File[], given: File[], notices: string[], failed: boolean}} Sent */

/** Takes the chosen files and empties the field, so that choosing the same file again fires an event. @param {HTMLInputElement} input */
export function taken(input) {
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}

/** A file in a folder is renamed to its path. @param {FileSystemEntry[]} entries */
async function filesIn(entries) {
  /** @type {File[]} */
  const files = [];
  const only = entries.length === 1 && entries[0].isDirectory ? entries[0].fullPath : "";
  for (const entry of entries) {
    const path = entry.fullPath.slice(only.length + 1);
    if (LITTER.test(path) || entries.length > MAX_DROPPED) continue;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      files.push(new File([file], only || path.includes("/") ? `./${path}` : path));
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (let more; (more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) entries.push(...more);
  }
  if (entries.length > MAX_DROPPED) throw new Error(`That is over the limit of ${MAX_DROPPED.toLocaleString("en")} files.`);
  return files;
}

/** @param {HTMLElement} zone @param {(files: File[]) => void} dropped @param {(error: unknown) => void} failed */
export function acceptDrops(zone, dropped, failed) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  zone.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    set(zone, { "data-dropping": true });
  });
  zone.addEventListener("dragleave", () => set(zone, { "data-dropping": false }));
  zone.addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    set(zone, { "data-dropping": false });
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.length) filesIn(entries).then(dropped, failed);
    else dropped([...event.dataTransfer.files]);
  });
}

/** Sorts files into lists and the requests to make. @param {File[]} files @param {Sent} sent */
async function requestsFor(files, sent) {
  /** @type {{blob: Blob, path: string, names: string[]}[]} */
  const requests = [];
  for (const file of files) {
    const [path, inFolder] = [file.name.replace(/^\.\//, ""), file.name.startsWith("./")];
    const entries = /\.(zip|xlsx|ods)$/i.test(path) ? await entriesOf(file) : null;
    const whole = { blob: file, path, names: [path] };
    if (/\.zip$/i.test(path) && entries) {
      requests.push(...partsOf(file, entries.filter(({ name }) => !LITTER.test(name))).map((part) => ({ ...part, path })));
    } else if (UPLOAD.test(path) || file.type.startsWith("image/")) requests.push(whole);
    else if (!inFolder || LIST.test(path)) {
      (inFolder ? sent.lists : sent.given).push(inFolder ? new File([file], path) : file);
      if (entries?.some(({ name }) => /^(xl\/media|Pictures)\//.test(name))) requests.push(whole);
    }
  }
  return requests;
}

/**
 * Uploads all but the lists, and notes each upload in the form. One that fails gives a notice.
 * @param {HTMLFormElement} form @param {File[]} files @param {HTMLElement} place Where the progress shows.
 * @param {boolean} [board] @returns {Promise<Sent>}
 */
export async function upload(form, files, place, board = false) {
  /** @type {Sent} */
  const sent = { lines: [], lists: [], given: [], notices: [], failed: false };
  const waiting = await requestsFor(files, sent);
  if (!waiting.length) return sent;
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
  const count = () => waiting.reduce((sum, { names }) => sum + names.length, 0);
  const [total, words, bar] = [count(), html("strong", {}), html("progress", { max: count(), value: 0, "aria-label": "Uploaded" })];
  /** @param {string} why */
  const stop = (why) => {
    if (waiting.length) sent.notices.push(`${why} ${count()} of ${total} files were not sent.`);
    sent.failed ||= waiting.splice(0).length > 0;
  };
  fill(place, html("div", { class: "notice uploading" }, words, bar, total > 1 && button("Stop", () => stop("Stopped."))));
  let done = 0;
  const work = async () => {
    for (let next; (next = waiting.shift()); ) {
      fill(words, `Uploading file ${done + 1} of ${total}.`);
      try {
        if (next.blob.size > MAX_BYTES) throw new Error("That is too large to send.");
        const body = formData({ file: next.blob, path: next.path, size: field("set-card_size")?.value ?? "", ...(board && { board: "true" }) });
        note(await ask(form.dataset.upload ?? "", body), sent, field("uploads"));
      } catch (error) {
        sent.notices.push(reason(error).includes(next.path) ? reason(error) : `${next.names.join(", ")}: ${reason(error)}`);
        sent.failed = true;
        if (error instanceof SignedOut || error instanceof Unreachable) stop("The upload has ended.");
      }
      set(bar, { value: (done += next.names.length) });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  fill(place);
  sent.lines.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  return sent;
}

/**
 * @param {{files: {line: string, key: string}[], lists: {name: string, base64: string}[], notices: string[], failed: boolean}} answer
 * @param {Sent} sent @param {HTMLInputElement | null} uploads
 */
function note({ files, lists, notices, failed }, sent, uploads) {
  for (const { line, key } of files) {
    keys.set(idOf(line), key);
    sent.lines.push(line);
    if (uploads) uploads.value += `${line}\n`;
  }
  for (const { name, base64 } of lists) sent.lists.push(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
  sent.notices.push(...notices);
  sent.failed ||= failed;
}
