// JSON.parse() for the WebAssembly, which reads the block that src/api/wasm/jansson.h describes.

const VALUE_BYTES = 24;
const KIND = { null: 0, boolean: 1, number: 2, string: 3, array: 4, object: 5 };
const utf8 = new TextEncoder();

/** @typedef {{value: any, key?: string, depth: number, first?: number, count?: number}} Entry */

/**
 * Breadth first, so that the items of each array or object lie together.
 * @param {unknown} root
 * @param {number} maxDepth
 */
function listValues(root, maxDepth) {
  /** @type {Entry[]} */
  const entries = [{ value: root, depth: 1 }];
  for (const entry of entries) {
    if (entry.depth > maxDepth) throw new RangeError(`nested more than ${maxDepth} deep`);
    if (typeof entry.value !== "object" || entry.value === null) continue;
    entry.first = entries.length;
    const depth = entry.depth + 1;
    if (Array.isArray(entry.value)) for (const value of entry.value) entries.push({ value, depth });
    else for (const key in entry.value) entries.push({ value: entry.value[key], key, depth });
    entry.count = entries.length - entry.first;
  }
  return entries;
}

/** @param {unknown} value */
function kindOf(value) {
  if (value === null) return KIND.null;
  return Array.isArray(value) ? KIND.array : KIND[/** @type {keyof KIND} */ (typeof value)];
}

/**
 * Throws if the text is not JSON, or is what jansson would refuse.
 * @param {string} text
 * @param {number} maxDepth
 */
export function jsonBlock(text, maxDepth) {
  const root = JSON.parse(text);
  if (typeof root !== "object" || root === null)
    throw new SyntaxError("an object or array is expected");
  const entries = listValues(root, maxDepth);
  let end = entries.length * VALUE_BYTES;
  const block = new Uint8Array(end + 3 * text.length);
  const view = new DataView(block.buffer);
  /** @param {string} string */
  const addString = (string) => {
    if (string.includes("\0")) throw new SyntaxError("a string holds \\u0000");
    const start = end;
    end += utf8.encodeInto(string, block.subarray(start)).written + 1;
    return start;
  };
  entries.forEach(({ value, key, first, count }, index) => {
    const at = index * VALUE_BYTES;
    const isString = typeof value === "string";
    view.setFloat64(at, count ?? (isString ? 0 : Number(value)), true);
    view.setUint32(at + 8, kindOf(value), true);
    view.setUint32(
      at + 12,
      (isString ? addString(value) : (first ?? index) * VALUE_BYTES) - at,
      true,
    );
    if (key !== undefined) view.setUint32(at + 16, addString(key) - at, true);
  });
  return block.subarray(0, end);
}

/**
 * The line that an engine's message speaks of, or 1.
 * @param {string} text
 * @param {string} message
 */
export function faultLine(text, message) {
  const line = /\bline (\d+) column/.exec(message);
  if (line) return Number(line[1]);
  const position = /at position (\d+)/.exec(message);
  return position ? text.slice(0, Number(position[1])).split("\n").length : 1;
}
