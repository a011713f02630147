// One instance of the WebAssembly, and what it imports: see src/api/wasm/host.h.

import { cp932Code, decode, decompose, openDecoder } from "./encoding.js";
import { faultLine, jsonBlock } from "./json.js";

/** @typedef {(event: number, bytes: Uint8Array) => void} Listener The bytes last for the call. */

const FAILED = -1;
const ENOSYS = 52;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const strictDecoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

function abort() {
  throw new WebAssembly.RuntimeError("the library has aborted");
}

export class Library {
  /** @type {Record<string, (...values: number[]) => number>} */
  #functions;
  /** @type {WebAssembly.Memory} */
  #memory;
  /** @type {Map<number, TextDecoder>} */
  #decoders = new Map();
  #lastDecoder = 0;
  /** @type {Listener} */
  #listener = () => {};
  #tsume;

  /**
   * @param {WebAssembly.Module} module
   * @param {number} memory MiB
   */
  constructor(module, memory) {
    const { exports } = new WebAssembly.Instance(module, this.#imports(module));
    this.#functions = /** @type {any} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#functions._initialize();
    this.memory = memory;
    this.#tsume = this.#functions.tsume_new(memory, 1);
    if (!this.#tsume) throw new RangeError("out of memory");
  }

  /**
   * tsume_run().
   * @param {string} command
   * @param {string | Uint8Array} input
   * @param {string} options
   * @param {Listener} listener
   */
  run(command, input, options, listener) {
    const { run, free, tsume_error } = this.#functions;
    const texts = [command, input, options].map((text) =>
      typeof text === "string" ? encoder.encode(text) : text,
    );
    const addresses = texts.map((bytes) => this.#copyIn(bytes));
    this.#listener = listener;
    const status = run(this.#tsume, addresses[0], addresses[1], texts[1].length, addresses[2]);
    addresses.forEach((address) => free(address));
    return { status, failed: status === FAILED, error: this.#string(tsume_error(this.#tsume)) };
  }

  /**
   * A view that lasts until the memory next grows. Addresses come as signed numbers.
   * @param {number} address
   * @param {number} [length]
   */
  #bytes(address, length) {
    return new Uint8Array(this.#memory.buffer, address >>> 0, length);
  }

  /** @param {number} address */
  #string(address) {
    const bytes = this.#bytes(address);
    return decoder.decode(bytes.slice(0, bytes.indexOf(0)));
  }

  /** @param {Uint8Array} bytes */
  #copyIn(bytes) {
    const address = this.#functions.malloc(bytes.length + 1);
    if (!address) throw new RangeError("out of memory");
    const copy = this.#bytes(address, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return address;
  }

  /**
   * @param {number} buffer a Buffer, which records a failure
   * @param {Uint8Array} bytes
   */
  #append(buffer, bytes) {
    const address = this.#functions.extend(buffer, bytes.length);
    if (address) this.#bytes(address, bytes.length).set(bytes);
  }

  /** @returns {Record<string, (...values: number[]) => unknown>} */
  #host() {
    return {
      event: (event, text, length) => {
        this.#listener(event, this.#bytes(text, length));
        return true;
      },
      decompose,
      cp932Code,
      decoderOpen: (name) => {
        try {
          const opened = openDecoder(this.#string(name));
          this.#decoders.set(++this.#lastDecoder, opened);
          return this.#lastDecoder;
        } catch {
          return 0;
        }
      },
      decoderClose: (id) => this.#decoders.delete(id),
      decoderRun: (id, address, count, out) => {
        const opened = /** @type {TextDecoder} */ (this.#decoders.get(id));
        const { used, bytes } = decode(opened, this.#bytes(address, count).slice());
        this.#append(out, bytes);
        return used;
      },
      parseJson: (address, length, maxDepth, out) => {
        let text = "";
        try {
          text = strictDecoder.decode(this.#bytes(address, length).slice());
          this.#append(out, jsonBlock(text, maxDepth));
          return 0;
        } catch (error) {
          const { message } = /** @type {Error} */ (error);
          this.#append(out, encoder.encode(message));
          return faultLine(text, message);
        }
      },
    };
  }

  /** @param {WebAssembly.Module} module */
  #imports(module) {
    /** @type {Record<string, Record<string, (...values: any[]) => unknown>>} */
    const imports = {
      host: this.#host(),
      env: { emscripten_notify_memory_growth() {}, __call_sighandler: abort },
      wasi_snapshot_preview1: {
        clock_time_get: (_clock, _precision, result) => {
          const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
          new DataView(this.#memory.buffer).setBigUint64(result >>> 0, nanoseconds, true);
          return 0;
        },
        environ_sizes_get: (count, size) => {
          for (const result of [count, size]) this.#bytes(result, 4).fill(0);
          return 0;
        },
        environ_get: () => 0,
        proc_exit: abort,
      },
    };
    // The C library links in calls on files, and there are none.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      if (from === "wasi_snapshot_preview1") imports[from][name] ??= () => ENOSYS;
    }
    return imports;
  }
}
