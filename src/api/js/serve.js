// A worker's side: runs each request, and posts its events and then its end.

import { Library } from "./library.js";

/**
 * @typedef {object} Request
 * @property {WebAssembly.Module} [module] with a worker's first request
 * @property {number} memory MiB
 * @property {string} command
 * @property {string | Uint8Array} input
 * @property {string} options
 *
 * @typedef {{event: number, data: string | Uint8Array}} Event
 * @typedef {{status: number, failed: boolean, error: string}} End
 * @typedef {Event | End | {crash: unknown}} Reply
 */

const TEXT_EVENT = 1;
// WebAssembly's memory never shrinks, so an instance that is not in use is dropped.
const IDLE_MILLISECONDS = 5000;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {(reply: Reply) => void} post */
export function requestHandler(post) {
  /** @type {WebAssembly.Module} */
  let module;
  /** @type {Library | undefined} */
  let library;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let idle;

  /** @type {import("./library.js").Listener} */
  const postEvent = (event, bytes) => {
    // Browsers' decoders refuse a view of a memory of 2 GiB or more.
    const copy = bytes.slice();
    post({ event, data: event === TEXT_EVENT ? copy : decoder.decode(copy) });
  };

  return (/** @type {Request} */ request) => {
    clearTimeout(idle);
    module = request.module ?? module;
    try {
      if (library?.memory !== request.memory) library = new Library(module, request.memory);
      post(library.run(request.command, request.input, request.options, postEvent));
    } catch (crash) {
      post({ crash });
    }
    idle = setTimeout(() => (library = undefined), IDLE_MILLISECONDS);
  };
}
