// For packages.py: solves the SFENs of standard input, and prints a line of JSON for each.
// Usage: packages.mjs tsume FOLDER OPTIONS, or packages.mjs sugyan FOLDER

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";

const [name, folder, options] = process.argv.slice(2);

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const SOLVERS = {
  async tsume() {
    const { solve } = await import(pathToFileURL(join(folder, "index.js")));
    return (sfen) => solve(sfen, JSON.parse(options));
  },
  async sugyan() {
    // So that its limit is one of processor time, whatever else runs. It asks at every node.
    let [asked, now] = [0, 0];
    performance.now = () => (asked++ % 256 ? now : (now = 1000 * cpuSeconds()));
    const file = (ending) => readFileSync(join(folder, `tsumeshogi_solver_wasm${ending}`));
    const peer = runInThisContext(`${file(".js")}; wasm_bindgen`);
    await peer(file("_bg.wasm"));
    return (sfen) => {
      try {
        return { verdict: peer.solve(sfen).moves.sfen.length > 0 ? "mate" : "unknown" };
      } catch {
        return { verdict: "error" };
      }
    };
  },
};

const solve = await SOLVERS[name]();
for (const sfen of readFileSync(0, "utf8").trim().split("\n")) {
  const started = cpuSeconds();
  const { verdict, nodes } = await solve(sfen);
  console.log(JSON.stringify({ verdict, nodes, seconds: cpuSeconds() - started }));
}
