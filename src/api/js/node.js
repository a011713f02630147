// Workers and the WebAssembly file under node.

import { readFile } from "node:fs/promises";
import os from "node:os";
import process from "node:process";
import { Worker } from "node:worker_threads";

const MIB = 2 ** 20;
const cores = os.availableParallelism?.() ?? os.cpus().length;
const spareMemory = Math.min(os.totalmem(), process.constrainedMemory?.() || Infinity) / 2 / MIB;
const workers = Math.max(Math.min(cores, Math.floor(spareMemory / 256)), 1);

/** @type {import("./pool.js").Platform} */
export const platform = {
  workers,
  memory: Math.max(Math.min(Math.floor(spareMemory / workers), 1024), 16),

  compile: async () =>
    WebAssembly.compile(await readFile(new URL("./tsume.wasm", import.meta.url))),

  start(onReply, onError) {
    // Some of the parent's flags, such as --input-type, would stop it from starting.
    const worker = new Worker(new URL("./node_worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReply).on("error", onError);
    return {
      post: (request) => worker.postMessage(request),
      // An idle worker must not keep the process alive.
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  },
};
