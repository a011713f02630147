import { requestHandler } from "./serve.js";

const handle = requestHandler((reply) => postMessage(reply));
addEventListener("message", ({ data }) => handle(data));
