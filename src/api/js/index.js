// tsume for node and browsers. index.d.ts is the reference.

import { Pool } from "./pool.js";

/** @typedef {typeof import("./index.d.ts")} Api */
/** @typedef {import("./index.d.ts").Input} Input */

// As in tsume.h.
const [ROW, TEXT, PROOF, NOTE, PROGRESS] = [0, 1, 2, 3, 4];
const BAD_INPUT = 2;
const MAX_MEMORY_MIB = 2047;

export class TsumeError extends Error {
  name = "TsumeError";
}

/** @type {Promise<Pool> | undefined} */
let pool;

async function openPool() {
  try {
    // For a bundler, package.json makes both of these browser.js.
    const { platform } = await (globalThis.process?.versions?.node
      ? import("./node.js")
      : import("./browser.js"));
    return new Pool(platform, await platform.compile());
  } catch (error) {
    pool = undefined; // the network may come back
    throw error;
  }
}

/** @param {Input} input */
function textOrBytes(input) {
  if (typeof input === "string") return input;
  // Copied now, since the call may wait for a worker.
  if (ArrayBuffer.isView(input))
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength).slice();
  if (input instanceof ArrayBuffer) return new Uint8Array(input).slice();
  throw new TypeError("the input must be a string, a Uint8Array or an ArrayBuffer");
}

/** @param {Record<string, unknown>} options */
function optionsAsJson(options) {
  const entries = Object.entries(options).map(([name, value]) => [
    name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
    // JSON would make null of NaN, and so lift a limit.
    typeof value === "number" || typeof value === "bigint" ? String(value) : value,
  ]);
  return JSON.stringify(Object.fromEntries(entries));
}

/**
 * @param {string} name
 * @param {number | undefined} cap
 */
function checkCap(name, cap) {
  if (cap != null && !(Number.isInteger(cap) && cap > 0))
    throw new TsumeError(`${name} takes a whole number above 0`);
}

/** @param {Uint8Array[]} pieces */
function join(pieces) {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

/** @param {unknown} format */
const isCp932 = (format) => /^(kif|ki2)$/i.test(String(format));

/** @type {Api["run"]} */
export async function run(command, input = "", allOptions = {}) {
  const { signal, onProgress, onRow, onNote, onProof, memory, threads, ...options } = allOptions;
  checkCap("memory", memory);
  checkCap("threads", threads);
  const request = {
    command: String(command),
    input: textOrBytes(input),
    options: optionsAsJson(options),
    memory: memory && Math.min(memory, MAX_MEMORY_MIB),
  };
  /** @type {{rows: any[], notes: string[], proofs: string[]}} */
  const { rows, notes, proofs } = { rows: [], notes: [], proofs: [] };
  /** @type {Uint8Array[]} */
  const pieces = [];
  /** @type {<T>(list: T[], item: T, callback?: (item: T) => void) => void} */
  const deliver = (list, item, callback) => (list.push(item), callback?.(item));
  /** @type {Record<number, (data: any) => void>} */
  const handlers = {
    [ROW]: (json) => deliver(rows, JSON.parse(json), onRow),
    [TEXT]: (piece) => deliver(pieces, piece),
    [PROOF]: (proof) => deliver(proofs, proof, onProof),
    [NOTE]: (note) => deliver(notes, note, onNote),
    [PROGRESS]: (json) => onProgress?.(JSON.parse(json)),
  };
  pool ??= openPool();
  const { status, failed, error } = await (
    await pool
  ).run(request, ({ event, data }) => handlers[event]?.(data), signal);
  if (failed) throw new TsumeError(error);
  const bytes = join(pieces);
  const text = new TextDecoder(isCp932(options.to) ? "shift_jis" : "utf-8").decode(bytes);
  return { status, rows, text, bytes, notes, proofs, error: status === BAD_INPUT ? error : null };
}

/**
 * The row of an input that holds one problem.
 * @param {string} command
 * @param {Input} input
 * @param {object} [options]
 * @returns {Promise<any>}
 */
async function row(command, input, options) {
  let count = 0;
  const onRow = () => {
    if (++count > 1)
      throw new TsumeError(`the input holds several problems: use run("${command}", ...)`);
  };
  const { rows } = await run(command, input, { ...options, onRow });
  if (rows.length === 0)
    throw new TsumeError(`these options give text and no row: use run("${command}", ...)`);
  return rows[0];
}

/** @type {Api["solve"]} */
export const solve = (input, options) => row("solve", input, options);
/** @type {Api["tree"]} */
export const tree = (input, options) => row("solve", input, { ...options, tree: true });
/** @type {Api["tryMoves"]} */
export const tryMoves = (input, moves, options) =>
  row("solve", input, { ...options, try: moves ?? "" });
/** @type {Api["helpmate"]} */
export const helpmate = (input, options) => row("helpmate", input, options);
/** @type {Api["audit"]} */
export const audit = (input, options) => row("audit", input, options);
/** @type {Api["brinkmate"]} */
export const brinkmate = (input, options) => row("brinkmate", input, options);
/** @type {Api["review"]} */
export const review = (input, options) => row("review", input, options);
/** @type {Api["mark"]} */
export const mark = (input, moves, options) =>
  row("audit", input, { ...options, moves: moves ?? "" });
/** @type {Api["moves"]} */
export const moves = (input, options) => row("moves", input, options);
/** @type {Api["checkmate"]} */
export const checkmate = (input, options) => row("checkmate", input, options);
/** @type {Api["verify"]} */
export const verify = (proof, options) => row("verify", proof, options);

/** @type {Api["convert"]} */
export async function convert(input, to, options) {
  const { text, bytes, error } = await run("convert", input, { ...options, to });
  if (error !== null) throw new TsumeError(error);
  return /** @type {any} */ (isCp932(to) ? bytes : text);
}
