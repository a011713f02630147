// The WebAssembly answers as the native program does, also where JavaScript stands in for a library.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const { TSUME_BUILD: BUILD, TSUME_SOURCE: SOURCE } = process.env;
const { run } = await import(join(BUILD, "web/tsume/index.js"));

const MEMORY = 1024; // enough that the program's own few MiB change no table's size
const FIRST = readFileSync(join(SOURCE, "problems/first.txt"), "utf8");

function native(command, input, options) {
  const words = Object.entries(options).map(([name, value]) =>
    value === true ? `--${name}` : `--${name}=${value}`,
  );
  const isSearch = ["solve", "helpmate", "audit", "compose"].includes(command);
  if (isSearch) words.push("--threads=1", `--memory=${MEMORY}`);
  return spawnSync(join(BUILD, "tsume"), [command, ...words], { input, maxBuffer: 1 << 28 });
}

const timeless = (row) => ({ ...row, seconds: 0 });

async function assertSameRows(command, input, options = {}) {
  const { stdout, status } = native(command, input, { ...options, json: true });
  const expected = String(stdout)
    .trim()
    .split("\n")
    .map((line) => timeless(JSON.parse(line)));
  const result = await run(command, input, { ...options, memory: MEMORY });
  assert.deepEqual(result.rows.map(timeless), expected);
  assert.equal(result.status, status);
  return expected;
}

async function assertSameOutput(input, options) {
  const { stdout, status } = native("convert", input, options);
  const result = await run("convert", input, options);
  assert.ok(
    stdout.equals(result.bytes),
    `${JSON.stringify(options)} on ${String(input).slice(0, 80)}`,
  );
  assert.equal(result.status, status);
  return result;
}

for (const name of readdirSync(join(SOURCE, "problems")).filter((file) => file.endsWith(".tsv"))) {
  test(`verdicts, lines, findings and node counts of ${name}`, async () => {
    const table = readFileSync(join(SOURCE, "problems", name));
    const rows = await assertSameRows("solve", table);
    assert.ok(rows.length > 30 && rows.every((row) => row.verdict === "mate" && row.nodes > 0));
    await assertSameRows("audit", table, { nodes: 20000 });
    await assertSameRows("helpmate", table, { nodes: 2000 });
    await assertSameRows("moves", table);
  });
}

test("an unsound problem's findings come in the same order", async () => {
  const [row] = await assertSameRows("audit", "3sks3/9/4S4/9/1+B7/9/9/9/9 b RGS2P 1", {
    nodes: 300000,
  });
  assert.ok(row.findings.length > 1);
});

test("a search that fills and sweeps its table goes on", async () => {
  const endless = "9/9/9/9/4k4/9/9/9/9 b 2B2G4N2L9P2r2g4s2l9p 1";
  const { rows } = await run("solve", `${endless}\n${FIRST}`, { memory: 4, nodes: 400000 });
  assert.deepEqual(
    rows.map((row) => row.limit ?? row.plies),
    ["nodes", 3],
  );
});

test("memory that the opponent has used is clean for the solver", async () => {
  await run("eval", "startpos", { nodes: 20000, memory: MEMORY });
  await assertSameRows("solve", FIRST, { tree: true });
});

test("every sample is read and written alike", async () => {
  const seeds = join(SOURCE, "tests/fuzz/seeds");
  for (const folder of readdirSync(seeds)) {
    for (const name of readdirSync(join(seeds, folder))) {
      const input = readFileSync(join(seeds, folder, name));
      await assertSameOutput(input, { to: "svg" });
      for (const to of ["jkf", "kif"]) {
        const { bytes } = await assertSameOutput(input, { to });
        await assertSameOutput(Buffer.from(bytes), { to: "kifu" });
      }
    }
  }
});

test("CP932 has the same characters, both ways", async () => {
  let comments = "";
  for (let code = 0xa1; code < 0xfff0; code++) {
    if (code % 64 === 0 || code === 0xa1) comments += "。\n*字";
    if (code < 0xd800 || code > 0xdfff) comments += String.fromCodePoint(code);
  }
  const kifu = (await run("convert", FIRST, { to: "kifu" })).text + `*${comments}。\n`;
  const { bytes } = await assertSameOutput(kifu, { to: "kif" });
  const { text } = await assertSameOutput(Buffer.from(bytes), { to: "kifu" });
  assert.match(text, /①②③.*髙/s);
});

test("wide and compatibility forms are folded", async () => {
  const [row] = await assertSameRows("solve", FIRST.replaceAll("|", "|").replace("龍", "\uF9C4"), {
    try: "S*1b",
  });
  assert.equal(row.try.verdict, "mate");
});

test("a named encoding holds across the reader's blocks", async () => {
  for (const encoding of ["UTF-16LE", "EUC-JP", "ISO-2022-JP", "CP932"]) {
    const text = `${FIRST}\n`.repeat(400);
    const input = spawnSync("iconv", ["-f", "UTF-8", "-t", encoding], { input: text }).stdout;
    assert.equal((await assertSameOutput(input, { to: "sfen", encoding })).status, 0);
  }
  await assert.rejects(run("solve", FIRST, { encoding: "nonsense" }), /unknown encoding/);
});

test("bytes with no meaning give the same error", async () => {
  for (const bytes of [[0x81], [0xed, 0xa0, 0x80, 0xff], [0xc0, 0xfe], [0xf4, 0x90, 0x80, 0xfe]]) {
    const [row] = await assertSameRows("solve", Buffer.from([0x41, ...bytes, 0x0a]));
    assert.equal(row.verdict, "error");
  }
});

test("bad JSON is an error at its line", async () => {
  const { rows } = await run("solve", '{"header": {},\n"moves": [{}]\n"initial": null}');
  assert.deepEqual([rows[0].verdict, rows[0].file_line], ["error", 3]);
  const deep = `{"header": {}, "moves": ${"[".repeat(3000)}${"]".repeat(3000)}}`;
  assert.match((await run("solve", deep)).error, /JSON: nested/);
});
