import { parentPort } from "node:worker_threads";

import { requestHandler } from "./serve.js";

parentPort?.on(
  "message",
  requestHandler((reply) => parentPort?.postMessage(reply)),
);
