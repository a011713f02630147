// The site of `./setup web`, served from a subfolder of a plain static host.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import {
  boardAndHands,
  BUILD,
  everywhere,
  FOLDER,
  onLaptop,
  place,
  SOURCE,
  tsume,
  write,
} from "./browser.mjs";

const WEB = join(BUILD, "web");
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const COOKED = "8k/9/7+R1/9/9/9/9/9/9 b GSr2b3g3s4n4l18p 1";
const BRANCHING = "k2g1r3/1P1pR+p3/2G+Pp4/S4P3/2N6/9/9/9/9 b 2b2g3s3n4l12p 1";
const ENDLESS = "9/9/9/9/4k4/9/9/9/9 b 2B2G4N2L9P2r2g4s2l9p 1";
const DIAGRAM = readFileSync(join(SOURCE, "problems/first.txt"), "utf8");

const host = { isUp: true, requests: [] };
const server = createServer((request, response) => {
  host.requests.push(`${request.method} ${request.url}`);
  const path = join(WEB, request.url.replace(/^\/shogi|\?.*/g, "").replace(/\/$/, "/index.html"));
  if (!host.isUp) return request.socket.destroy();
  if (!existsSync(path)) return response.writeHead(404).end();
  const type = TYPES[extname(path)] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, "cache-control": "no-store" });
  response.end(readFileSync(path));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
server.unref();
after(() => server.closeAllConnections());
const SITE = `http://127.0.0.1:${server.address().port}/shogi/`;

async function open(visitor, address = SITE) {
  const { page } = visitor;
  if (page.url().startsWith(SITE)) await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector(".board");
}

async function read(visitor, text, button = "#read") {
  await visitor.tap("#tab-open");
  await visitor.page.$eval("textarea", (area, value) => (area.value = value), text);
  await visitor.tap(button);
}

async function load(visitor, text) {
  await read(visitor, text);
  await visitor.page.waitForSelector("#tab-record[aria-selected=true]");
}

async function saved(visitor, format) {
  await visitor.tap("#save");
  await (await visitor.page.waitForSelector("[name=format]")).select(format);
  await visitor.page.waitForSelector("#download[aria-disabled=false]");
  const text = await visitor.page.$eval("dialog textarea", (area) => area.value);
  await visitor.tap("#close");
  return text;
}

test("the site is under 1 MB compressed", () => {
  const files = readdirSync(WEB, { recursive: true }).map((name) => join(WEB, name));
  const served = files.filter((path) => statSync(path).isFile() && !path.endsWith(".tgz"));
  const size = served.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  assert.ok(size > 100_000 && size < 1_000_000, `${size} bytes`);
});

everywhere("an error points at its line; mended, the diagram is solved", async (visitor) => {
  await open(visitor);
  await visitor.screenshot("site-open");
  const slip = DIAGRAM.replace("▲龍", "▲猫");
  await read(visitor, slip);
  await visitor.sees(".opening .message", /^Line 4: .*猫/);
  const typed = await visitor.page.$eval("textarea", (area) => [
    area.value,
    area.value.slice(area.selectionStart, area.selectionEnd),
  ]);
  assert.deepEqual(typed, [slip, slip.split("\n")[3]]);
  await visitor.screenshot("site-error");
  await load(visitor, DIAGRAM);
  await visitor.tap("#solve");
  await visitor.sees(".verdict", /mate in 3, proved shortest/);
  await visitor.page.waitForFunction(() => !document.getElementById("variations"));
  await visitor.tap("[data-key=End]");
  assert.equal(await visitor.position(), "7Gk/8g/7+R1/9/9/9/9/9/9 -");
  await visitor.assertInSight(".board", "[data-key=End]");
  await visitor.screenshot("site-solved");
});

everywhere("a solution's variations are found, entered and left", async (visitor) => {
  await open(visitor, `${SITE}#position=${encodeURIComponent(BRANCHING)}`);
  await visitor.page.waitForSelector("#tab-record[aria-selected=true]");
  await visitor.tap("#solve");
  await visitor.sees(".verdict", /mate in 13/);
  await visitor.page.waitForFunction(() => !document.getElementById("variations"));
  await visitor.assertInSight(".board", ".verdict", "[data-key=End]", "#current-move");
  await visitor.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown");
  await visitor.sees(".where", /^Variation \(変化\) 4 /);
  await visitor.assertInSight(".board", "#current-move");
  await visitor.screenshot("site-variations"); // doc/site.png
  await visitor.tap("[data-key=Escape]", "[data-key=End]");
  assert.equal(await visitor.text(".where"), "Main line, move 13 of 13");
  const end = tsume(
    ["convert", "--to", "sfen", "--ply", "end"],
    tsume(["solve", "--to", "usi"], BRANCHING),
  );
  assert.equal((await visitor.position()).split(" ")[0], end.split(" ")[0]);
});

onLaptop("a helpmate is solved, and is not taken for an ordinary problem", async (visitor) => {
  await open(visitor);
  await read(visitor, `協力詰 3手\n${DIAGRAM}`);
  await visitor.tap("#solve");
  await visitor.sees(".searching .message", /helpmate/);
  await visitor.tap("#helpmate");
  await visitor.sees(".verdict", /helpmate in 3, \d+ solutions/);
  await visitor.screenshot("site-helpmate");
});

everywhere("a problem is set up by hand, audited, and its cook played", async (visitor) => {
  await open(visitor);
  await visitor.tap("#tab-edit", "#clear");
  await visitor.page.waitForSelector(`${place(23)}[data-piece=""]`);
  await visitor.tap(place("boxR"), place(23), place(23), place(23));
  await visitor.drag(place("boxG"), ".hand.sente");
  await visitor.tap(place("boxS"), ".hand.sente", place("boxG"), place(12));
  await visitor.sees(".editor .message", /check/);
  await visitor.screenshot("site-edit");
  await visitor.drag(place(12), ".hand.gote");
  await visitor.tap("#audit");
  await visitor.sees(".verdict", /unsound/);
  const { findings } = JSON.parse(tsume(["audit", "--json"], COOKED));
  assert.equal((await visitor.texts(".findings button")).length, findings.length);
  await visitor.tap(".findings button");
  await visitor.sees(".comment", /cook/);
  await visitor.screenshot("site-audit");
  await visitor.tap("[data-key=End]");
  const { line } = findings.find(({ kind }) => kind === "cook");
  const end = tsume(
    ["convert", "--to", "sfen", "--ply", "end"],
    `sfen ${COOKED} moves ${line.join(" ")}`,
  );
  assert.equal((await visitor.position()).split(" ")[0], end.split(" ")[0]);
  await visitor.tap("#tab-record");
  assert.equal(await saved(visitor, "sfen"), `${COOKED}\n`);
});

onLaptop("a search shows its progress, and can be stopped", async (visitor) => {
  await open(visitor);
  await load(visitor, ENDLESS);
  await visitor.tap("#options");
  await visitor.page.select("[name=length]", "strict");
  await visitor.tap("#solve");
  await visitor.sees(".progress", /\d nodes in/);
  await visitor.screenshot("site-searching");
  await visitor.tap("#stop");
  await visitor.sees(".searching .message", /Stopped.*unknown/);
  await read(visitor, "4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1", "#solve");
  await visitor.sees(".verdict", /no mate/);
});

onLaptop("each game lists its legal moves, and plays them", async (visitor) => {
  await open(visitor);
  for (const row of tsume(["games", "--json"]).trim().split("\n")) {
    const { game, start } = JSON.parse(row);
    await visitor.page.evaluate(
      (fields) => (location.hash = fields),
      `${new URLSearchParams({ position: start, game })}`,
    );
    await visitor.page.waitForSelector("#tab-record[aria-selected=true]");
    assert.equal(await visitor.position(), boardAndHands(start));
    await visitor.tap("#tab-moves");
    let line = `sfen ${start} moves`;
    for (let ply = 0; ply < 2; ply++) {
      const asking = ["moves", "--game", game, "--ply", "end", "--json", "--notation", "japanese"];
      const { moves, notated } = JSON.parse(tsume(asking, line));
      await visitor.page.waitForSelector(`[aria-busy=false] .tools [aria-disabled=${ply === 0}]`);
      const shown = await visitor.texts(".legal [lang] button");
      assert.equal(shown.length, moves.length, game);
      line += ` ${moves[notated.indexOf(shown[0])]}`;
      if (ply === 0) await visitor.tap(".legal [lang] button");
    }
    if (game === "minishogi") await visitor.screenshot("site-moves");
    await visitor.tap("#tab-edit", "#clear");
    await visitor.page.waitForFunction(
      () => document.querySelectorAll(".grid .piece").length === 1,
    );
  }
});

onLaptop(
  "moves played on the board make the record, which outlasts an edit and a reload",
  async (visitor) => {
    await open(visitor);
    await visitor.tap(place("G"), place(12));
    await visitor.sees(".where", /Main line, move 1 of 1/);
    await visitor.tap(place(11), place(12));
    await visitor.sees(".searching .message", /not legal/);
    await visitor.tap(".hand.gote .words", place("p"), place(55));
    await visitor.sees(".searching .message", /not legal/);
    await visitor.press("ArrowLeft");
    await visitor.drag(place("S"), place(12));
    await visitor.sees(".where", /Variation/);
    await visitor.tap("#make-main");
    await visitor.sees(".where", /Main line/);
    await visitor.press("ArrowDown");
    await visitor.tap("#delete-move");
    await visitor.sees(".where", /move 0 of 1/);
    await visitor.tap("#tab-edit", place("boxp"), place(93));
    await visitor.drag(place("S"), ".box");
    await visitor.sees(".editor .message", /moves are left out/);
    await visitor.tap("#undo");
    await visitor.page.waitForSelector(`${place("S")}:not([hidden])`);
    await visitor.page.reload();
    await visitor.page.waitForSelector(".board");
    assert.match(await saved(visitor, "usi"), /7gk\/9\/p6\+R1\/.* moves S\*1b\n$/);
  },
);

onLaptop("a file in CP932 opens, and is saved in every format and as a link", async (visitor) => {
  await open(visitor);
  const kifu = tsume(["solve", "--to", "kifu"], DIAGRAM).replace(
    "手数：",
    "作品名：<b>初雪</b>\n手数：",
  );
  const path = join(FOLDER, "two.kif");
  rmSync(path, { force: true });
  tsume([
    "convert",
    write("a.kifu", kifu),
    write("b.sfen", COOKED),
    "--to",
    "kif",
    "--output",
    path,
  ]);
  await (await visitor.page.$("[type=file]")).uploadFile(path);
  const first = await visitor.page.waitForSelector("[name=record] option");
  assert.equal(await first.evaluate((option) => option.text), "1. <b>初雪</b>");
  await visitor.tap("#save");
  const formats = await visitor.page.$$eval("[name=format] option", (all) =>
    all.map((one) => one.value),
  );
  assert.equal(formats.length, 15);
  for (const format of formats.filter((name) => !/^(kif|ki2)$/.test(name))) {
    await visitor.page.select("[name=format]", format);
    await visitor.page.waitForSelector("#download[aria-disabled=false]");
    const text = await visitor.page.$eval("dialog textarea", (area) => area.value);
    assert.equal(text, tsume(["convert", "--to", format], kifu), format);
  }
  await visitor.page.select("[name=format]", "kif");
  await visitor.page.waitForSelector("#download[aria-disabled=false]");
  await visitor.screenshot("site-save");
  await visitor.tap("#download");
  const download = () =>
    readdirSync(FOLDER)
      .map((name) => join(FOLDER, name))
      .find((name) => /初雪.*\.kif$/.test(name) && statSync(name).size > 0);
  for (let tries = 0; !download() && tries < 600; tries++) await delay(50);
  assert.match(new TextDecoder("shift_jis").decode(readFileSync(download())), /作品名：<b>初雪/);
  rmSync(download());
  await visitor.tap("#close");
  await visitor.page.select(
    "[name=record]",
    await visitor.page.$eval("[name=record]", (all) => all[1].value),
  );
  await visitor.tap("#share");
  const link = await (await visitor.page.waitForSelector(".link")).evaluate((area) => area.value);
  await open(visitor, link);
  await visitor.page.waitForSelector("#tab-record[aria-selected=true]");
  assert.equal(await saved(visitor, "sfen"), `${COOKED}\n`);
});

onLaptop("it works offline, and has asked for nothing but its own files", async (visitor) => {
  await open(visitor);
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  host.isUp = false;
  try {
    await open(visitor, `${SITE}#position=${encodeURIComponent(COOKED)}`);
    await visitor.page.waitForSelector("#tab-record[aria-selected=true]");
    await visitor.tap("#solve");
    await visitor.sees(".verdict", /mate in 1/);
  } finally {
    host.isUp = true;
  }
  for (const request of host.requests)
    assert.ok(existsSync(request.replace("GET /shogi", WEB)), request);
});

everywhere(
  "the site switches to Japanese, with the record in hand, and stays so",
  async (visitor) => {
    const { page } = visitor;
    await open(visitor);
    await load(visitor, COOKED);
    const position = await visitor.position();
    await Promise.all([page.waitForNavigation(), page.click("#language")]);
    await page.goto(SITE);
    await visitor.sees("#tab-open", /開く/);
    assert.equal(await visitor.position(), position);
    await visitor.assertInSight("#language", "#undo");
    await visitor.screenshot("site-japanese");
    await visitor.tap("#audit");
    await visitor.sees(".findings", /1手目 余詰：.*でも詰みます/);
    await visitor.screenshot("site-japanese-audit");
    for (const tab of ["edit", "record", "moves", "result"]) {
      await visitor.tap(`#tab-${tab}`);
      assert.doesNotMatch((await visitor.text("body")).replace(/tsume|English/g, ""), /[a-z]{3}/);
    }
    await read(visitor, "9/9 b - 1");
    await visitor.sees("body", /1行目：SFEN の盤面/);
    await open(visitor, `${SITE}?lang=en`);
    await visitor.sees("#tab-open", /Open/);
  },
);

onLaptop("the browser's language chooses", async (visitor) => {
  const prefer = (languages) => Object.defineProperty(navigator, "languages", { value: languages });
  for (const [languages, word] of [
    [["fr", "ja-JP", "en"], /開く/],
    [["en-GB", "ja"], /Open/],
  ]) {
    const { identifier } = await visitor.page.evaluateOnNewDocument(prefer, languages);
    await open(visitor);
    await visitor.page.removeScriptToEvaluateOnNewDocument(identifier);
    await visitor.sees("#tab-open", word);
  }
});
