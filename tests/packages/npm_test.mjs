// The tarball, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const { TSUME_BUILD: BUILD, TSUME_SOURCE: SOURCE } = process.env;
const FIRST = readFileSync(join(SOURCE, "problems/first.txt"), "utf8");
const LINE = ["S*1b", "2a1b", "G*2a"];
const ENDLESS = "9/9/9/9/4k4/9/9/9/9 b 2B2G4N2L9P2r2g4s2l9p 1";
const PATIENCE = 120_000; // only ends a hang

const cwd = mkdtempSync(join(tmpdir(), "tsume-test-"));
after(() => rmSync(cwd, { recursive: true }));
const tarball = readdirSync(join(BUILD, "web")).find((name) => /^tsume-.*\.tgz$/.test(name));
writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
execFileSync(
  "npm",
  ["install", "--offline", "--no-audit", "--silent", join(BUILD, "web", tarball)],
  { cwd },
);
const tsume = await import(createRequire(join(cwd, "index.js")).resolve("tsume"));

test("the README's lines print the answer, and the process ends by itself", () => {
  const [script] = /import \{ solve \}.*\n.*\n.*\n/.exec(
    readFileSync(join(SOURCE, "README.md"), "utf8"),
  );
  const options = { cwd, encoding: "utf8", timeout: PATIENCE };
  assert.match(execFileSync("node", ["--input-type=module", "-e", script], options), /mate.*G\*5b/);
});

test("each call gives its row", async () => {
  assert.deepEqual((await tsume.solve(FIRST)).line, LINE);
  assert.equal((await tsume.solve(FIRST, { maxPlies: 1, memory: 32, threads: 2 })).within, 1);
  assert.equal((await tsume.tree(FIRST)).tree.next[0].move, "S*1b");
  assert.equal((await tsume.tryMoves(FIRST, "１二金打")).try.refutation, "2a1b");
  assert.equal((await tsume.helpmate(FIRST, { lines: 1 })).plies, 3);
  assert.equal((await tsume.brinkmate("4k4/9/9/9/9/9/9/9/9 b 3S 1")).plies, 3);
  assert.equal((await tsume.review(FIRST)).events[0].kind, "mate");
  assert.equal((await tsume.audit(FIRST)).grade, "sound");
  assert.equal((await tsume.mark(FIRST, LINE)).correct, true);
  assert.equal((await tsume.mark(FIRST, "G*1b")).correct, false);
  assert.deepEqual((await tsume.moves(FIRST, { from: "S", checks: true })).moves, ["S*1b", "S*2b"]);
  assert.equal((await tsume.checkmate("4k4/4G4/4P4/9/9/9/9/9/9 w - 2")).checkmate, true);
});

test("a proof is given and checked", async () => {
  let proof;
  await tsume.solve(FIRST, { proof: true, onProof: (text) => (proof = text) });
  assert.equal((await tsume.verify(proof)).valid, true);
  assert.equal((await tsume.verify(proof.replace("S*1b", "G*1b"))).valid, false);
});

test("KIF is bytes, which are read back from any view", async () => {
  const kif = await tsume.convert(FIRST, "kif");
  assert.match(new TextDecoder("shift_jis").decode(kif), /先手の持駒/);
  for (const input of [kif, kif.buffer, Buffer.concat([Buffer.from("junk"), kif]).subarray(4)]) {
    assert.deepEqual((await tsume.solve(input)).line, LINE);
  }
  assert.match(await tsume.convert(kif, "sfen"), /^7gk\/9\/7\+R1/);
});

test("run takes many problems, and a bad one has its row", async () => {
  const seen = [];
  const result = await tsume.run("solve", `${ENDLESS}\n4k4/9 b x\n${FIRST}`, {
    nodes: 1000,
    onRow: (row) => seen.push(row.verdict),
  });
  assert.deepEqual(seen, ["unknown", "error", "mate"]);
  assert.deepEqual([result.status, result.rows[1].file_line], [2, 2]);
  assert.match(result.error, /^line 2/);
  assert.match((await tsume.run("solve", FIRST, { json: false })).text, /mate in 3/);
});

test("mistakes are named", async () => {
  assert.equal((await tsume.solve("nonsense")).verdict, "error");
  await assert.rejects(tsume.convert("nonsense", "kifu"), tsume.TsumeError);
  await assert.rejects(tsume.solve(FIRST, { tme: 1 }), /did you mean --time/);
  await assert.rejects(tsume.solve(FIRST, { time: NaN }), /--time/);
  await assert.rejects(tsume.solve(FIRST, { memory: 0 }), /memory/);
  await assert.rejects(tsume.solve(FIRST + FIRST), /several problems/);
  await assert.rejects(tsume.solve(FIRST, { to: "kifu" }), /no row/);
  await assert.rejects(tsume.run("slove", FIRST), /did you mean solve/);
  await assert.rejects(tsume.solve(42), TypeError);
});

test("an abort ends running and waiting calls, and no others", { timeout: PATIENCE }, async () => {
  const stop = new AbortController();
  const onProgress = ({ nodes }) => nodes > 0 && stop.abort(new Error("enough"));
  const endless = Array.from({ length: 70 }, () =>
    tsume.solve(ENDLESS, { signal: stop.signal, onProgress, memory: 32 }),
  );
  const other = tsume.solve(FIRST);
  await Promise.all(endless.map((call) => assert.rejects(call, /enough/)));
  assert.deepEqual((await other).line, LINE);
  await assert.rejects(tsume.solve(FIRST, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("the main thread runs meanwhile", { timeout: PATIENCE }, async () => {
  await assert.rejects(tsume.solve(ENDLESS, { signal: AbortSignal.timeout(200) }), {
    name: "TimeoutError",
  });
});

test("an exception in a callback ends the call", { timeout: PATIENCE }, async () => {
  const onProgress = () => assert.fail("from the callback");
  await assert.rejects(tsume.solve(ENDLESS, { onProgress }), /from the callback/);
});

test("many calls at once each get their own answer", async () => {
  const rows = await Promise.all(
    Array.from({ length: 300 }, (_, index) => tsume.solve(FIRST, { file: `p${index}` })),
  );
  rows.forEach((row, index) => assert.deepEqual([row.file, row.line], [`p${index}`, LINE]));
});

test("TypeScript finds the types", () => {
  const script = `import { convert, solve } from "tsume";
    const row = await solve("", { maxPlies: 3, onProgress: ({ nodes }) => nodes.toFixed() });
    if (row.verdict === "mate") row.line[0].length;
    const bytes: Uint8Array = await convert("", "kif");
    const text: string = await convert(bytes, "svg");
    // @ts-expect-error
    await solve(text, { length: "short" });`;
  writeFileSync(join(cwd, "use.ts"), script);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc"); // through NODE_PATH
  const flags = [
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--skipDefaultLibCheck",
  ];
  const { status, stdout } = spawnSync("node", [tsc, ...flags, "use.ts"], {
    cwd,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});
