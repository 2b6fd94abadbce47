// Cuts a zip into small zips, unread, so that one of any size can be sent with its progress shown.

const PART_BYTES = 2_000_000;
const PART_FILES = 8;
const MAX_FILES = 10_000;
const [INDEX_ENTRY, INDEX_END] = [0x02014b50, 0x06054b50];
const [ENTRY_BYTES, END_BYTES, LONGEST_COMMENT] = [46, 22, 0xffff];

/** @typedef {{record: Uint8Array<ArrayBuffer>, name: string, start: number, end: number}} Entry */

/** @param {Blob} blob @param {number} start @param {number} [end] */
const viewOf = async (blob, start, end) => new DataView(await blob.slice(start, end).arrayBuffer());

/**
 * Reads a zip's index. Returns null for any but a plain, whole zip: the server then judges it.
 * @param {Blob} zip @returns {Promise<Entry[] | null>}
 */
export async function entriesOf(zip) {
  const tailStart = Math.max(0, zip.size - END_BYTES - LONGEST_COMMENT);
  const tail = await viewOf(zip, tailStart);
  let end = tail.byteLength - END_BYTES;
  while (end >= 0 && tail.getUint32(end, true) !== INDEX_END) end--;
  if (end < 0) return null;
  const [count, length, start] = [tail.getUint16(end + 10, true), tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (!count || count > MAX_FILES || start + length > tailStart + end) return null;
  const index = await viewOf(zip, start, start + length);
  /** @type {Entry[]} */
  const entries = [];
  for (let at = 0; entries.length < count; ) {
    if (at + ENTRY_BYTES > length || index.getUint32(at, true) !== INDEX_ENTRY) return null;
    const [name, extra, comment] = [28, 30, 32].map((field) => index.getUint16(at + field, true));
    const record = new Uint8Array(index.buffer.slice(at, at + ENTRY_BYTES + name + extra + comment));
    entries.push({ record, name: new TextDecoder().decode(record.subarray(ENTRY_BYTES, ENTRY_BYTES + name)), start: index.getUint32(at + 42, true), end: start });
    at += record.length;
  }
  entries.sort((one, other) => one.start - other.start);
  for (const [place, entry] of entries.entries()) entry.end = entries[place + 1]?.start ?? start;
  return entries.every((entry) => entry.start < entry.end) ? entries : null;
}

/** @param {Blob} zip @param {Entry[]} entries */
function zipOf(zip, entries) {
  let start = 0;
  for (const entry of entries) {
    new DataView(entry.record.buffer).setUint32(42, start, true);
    start += entry.end - entry.start;
  }
  const end = new DataView(new ArrayBuffer(END_BYTES));
  end.setUint32(0, INDEX_END, true);
  for (const field of [8, 10]) end.setUint16(field, entries.length, true);
  end.setUint32(12, entries.reduce((sum, { record }) => sum + record.length, 0), true);
  end.setUint32(16, start, true);
  return new Blob([...entries.map((entry) => zip.slice(entry.start, entry.end)), ...entries.map(({ record }) => record), end]);
}

/**
 * Returns the parts, each with the names of its files.
 * @param {Blob} zip @param {Entry[]} entries @returns {{blob: Blob, names: string[]}[]}
 */
export function partsOf(zip, entries) {
  /** @type {Entry[][]} */
  const groups = [];
  for (const entry of entries) {
    const last = groups.at(-1);
    if (last && last.length < PART_FILES && entry.end - last[0].start <= PART_BYTES) last.push(entry);
    else groups.push([entry]);
  }
  return groups.map((group) => ({ blob: zipOf(zip, group), names: group.map(({ name }) => name) }));
}
