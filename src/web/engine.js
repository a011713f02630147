// What the site asks of the library, in src/report/page. A record travels as KIF text.

import { run, TsumeError } from "../api/js/index.js";
import { LANGUAGE } from "./language.js";

/**
 * @import {Input, Progress} from "../api/js/index.js"
 * @import {Game, Move, RecordView} from "../format/picture/page/view.js"
 * @typedef {{name: string, extension: string, holds_moves: boolean}} Format
 * @typedef {{record: RecordView, kifu: string, start: string, stands_for_end?: boolean,
 *   notes?: string[]}} Kifu `start` is `kifu` without the moves
 * @typedef {{kifu: string, sfen: string, checkmate: boolean, checks: Move[], quiet: Move[],
 *   hasOwnRules: boolean}} PositionFacts
 * @typedef {{words: string, grade: string, path: Move[]}} Finding
 * @typedef {{view: Kifu & {words: string, report?: string, findings?: Finding[]}, status: number,
 *   verdict: string, grade?: string | null, sound?: boolean | null, nodes: number,
 *   seconds: number}} Answer
 * @typedef {{view?: Kifu, message?: string, file_line?: number}} ReadRow
 */

export const MAX_RECORDS = 2000;
const FOR_SITE = { lang: LANGUAGE, siteView: true };

/**
 * @param {string} command
 * @param {string} input
 * @param {Record<string, unknown>} options
 * @returns {Promise<any>}
 */
async function ask(command, input, options) {
  const [row] = (await run(command, input, { ...options, ...FOR_SITE })).rows;
  if (row.verdict === "error") throw new TsumeError(row.message);
  return row;
}

/** @param {Move[]} line */
const asText = (line) => line.map(([text]) => text).join(" ") || undefined;

/** @returns {Promise<{games: Record<string, Game>, formats: Format[]}>} */
export const describeGames = () => ask("site-games", "", {});

/**
 * A row for each record, good or bad, and for at most one past MAX_RECORDS.
 * @param {Input} input
 * @param {{game?: string, rest?: boolean}} [options]
 * @returns {Promise<ReadRow[]>}
 */
export async function readRecords(input, options) {
  /** @type {any[]} */
  const rows = [];
  const enough = new AbortController();
  /** @param {unknown} row */
  const onRow = (row) => rows.push(row) > MAX_RECORDS && enough.abort();
  try {
    await run("site-record", input, { ...options, ...FOR_SITE, onRow, signal: enough.signal });
  } catch (error) {
    if (!enough.signal.aborted) throw error;
  }
  return rows;
}

/**
 * The record with a line added, made its main line, or cut off before its last move.
 * @param {"record" | "main-line" | "remove"} change
 * @param {string} kifu
 * @param {Move[]} line
 * @param {{from?: string, game?: string, mirror?: boolean, swapColours?: boolean}} [options]
 *   `from` is the SFEN of a new start
 * @returns {Promise<Kifu>}
 */
export async function changeRecord(change, kifu, line, options) {
  const { view } = await ask(`site-${change}`, kifu, { ...options, moves: asText(line) });
  // Read again for the notes, and for whether it now stands for its end.
  return (await ask("site-record", view.kifu, {})).view;
}

/**
 * @param {Kifu} kifu
 * @param {Move[]} line
 * @returns {Promise<PositionFacts>}
 */
export async function describePosition({ start }, line) {
  const { view, rules } = await ask("site-position", start, { moves: asText(line) });
  return { ...view, hasOwnRules: rules !== undefined };
}

/**
 * @param {string} command
 * @param {string} kifu
 * @param {{signal: AbortSignal, onProgress: (progress: Progress) => void}} options and the command's
 * @returns {Promise<Answer>}
 */
export const search = (command, kifu, options) => ask(command, kifu, { ...options, ply: 0 });

/**
 * @param {string} kifu
 * @param {string} format
 */
export async function writeRecord(kifu, format) {
  const written = await run("convert", kifu, { to: format, lang: LANGUAGE });
  if (written.error) throw new TsumeError(written.error);
  return written;
}
