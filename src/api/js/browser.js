// Workers and the WebAssembly file in a browser. Bundlers recognise both `new URL` as they stand.

/** @type {import("./pool.js").Platform} */
export const platform = {
  // Each may fill its memory, and a tab that takes too much is closed.
  workers: Math.min(globalThis.navigator?.hardwareConcurrency ?? 1, 2),
  memory: 512,

  async compile() {
    const response = await fetch(new URL("./tsume.wasm", import.meta.url));
    if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
    // Not compileStreaming(), which needs the server to know the file's type.
    return WebAssembly.compile(await response.arrayBuffer());
  },

  start(onReply, onError) {
    const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => onError(new Error(event.message || "cannot start tsume's worker"));
    return {
      post: (request) => worker.postMessage(request),
      setBusy() {},
      end: () => worker.terminate(),
    };
  },
};
