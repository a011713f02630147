// The page of `--to html`, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";

import { boardAndHands, everywhere, onLaptop, place, SOURCE, tsume, write } from "./browser.mjs";

const GAMES = ["shogi", "minishogi", "judkins", "gorogoro", "56shogi", "dobutsu", "onerow"];
const FIRST = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1";
const FUTILE = "8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p 1";
const PAWN_MATE = "7nk/9/7G1/9/9/9/9/9/9 b GP2r2b2g4s3n4l17p 1";
const HOSTILE = `</title></svg></script><script>hacked=1</script><img src=x onerror=hacked=1>&lt;"']]>`;
const BRANCHES = `手合割：平手
1 ７六歩(77)
2 ３四歩(33)
*${"長い注釈。".repeat(150)}終わり
3 ２二角成(88)
4 投了
変化：2手
2 ８四歩(83)
3 ６八銀(79)
4 ８五歩(84)
変化：3手
3 ２六歩(27)
変化：1手
1 ５六歩(57)
`;

let pages = 0;

async function open({ page }, html, fragment = "") {
  await page.goto(pathToFileURL(write(`page${++pages}.html`, html)).href + fragment);
}

const solved = (problems, ...options) => tsume(["solve", "--to", "html", ...options], problems);
const converted = (record) => tsume(["convert", "--to", "html"], record);

function positionAt(record, ply) {
  return boardAndHands(tsume(["convert", "--to", "sfen", "--ply", ply], record));
}

everywhere("a wrong check is refuted, and the problem solved by tap and drag", async (visitor) => {
  await open(visitor, solved(FIRST));
  assert.match(await visitor.text("body"), /3手詰/);
  assert.doesNotMatch(await visitor.text("body"), /１二銀/);
  await visitor.tap(place("G"), place(55));
  await visitor.sees(".message", /must be a legal check/);
  await visitor.tap(place(23), place(55));
  await visitor.sees(".message", /not legal/);
  await visitor.tap(place(23), place(21));
  await visitor.sees(".message", /▲２一龍 fails: after ▽同\s玉 there is no mate/);
  assert.match(await visitor.position(), /^7k1\/9\/9\/.* 2GS$/);
  await visitor.assertInSight(".board", ".message", "#take-back");
  await visitor.screenshot("page-refuted");
  await visitor.tap("#take-back");
  await visitor.drag(place("S"), place(12));
  await visitor.sees(".message", /▲１二銀打 is right. The defence is ▽同\s金/);
  await visitor.tap("#hint");
  await visitor.sees(".message", /Drop the gold/);
  await visitor.tap(place(21));
  await visitor.sees(".message", /checkmate.*Solved/);
  assert.equal(await visitor.position(), "7Gk/8g/7+R1/9/9/9/9/9/9 -");
  assert.deepEqual(await visitor.texts(".seal"), ["Solved"]);
});

everywhere("promotion is asked about, and futile blocks are named", async (visitor) => {
  await open(visitor, solved(FUTILE));
  await visitor.tap(place(49));
  assert.equal((await visitor.texts(".target")).length, 16);
  await visitor.tap(place(41));
  await visitor.assertInSight("dialog");
  await visitor.screenshot("page-promotion");
  await visitor.press("Escape");
  for (const [choice, move] of [
    ["first", /飛成 mates/],
    ["last", /飛不成 mates/],
  ]) {
    await visitor.tap(place(49), place(41), `dialog button:${choice}-child`);
    await visitor.sees(".message", move);
    await visitor.sees(".message", /futile.*Solved/);
    await visitor.tap("#restart");
  }
  await visitor.tap("#reveal", "[data-key=End]");
  assert.match(await visitor.text(".comment"), /詰み（残る合駒は無駄合/);
});

onLaptop("the keyboard alone solves, and a foul is named", async (visitor) => {
  await open(visitor, solved(PAWN_MATE));
  const focused = () => visitor.page.evaluate(() => document.activeElement.ariaLabel);
  await visitor.press("Tab", "ArrowDown", "End");
  assert.equal(await focused(), "1二, empty");
  await visitor.press("Tab", "Tab");
  assert.equal(await focused(), "pawn, 1 in hand");
  await visitor.press("Enter", "Enter");
  await visitor.sees(".message", /illegal.*打ち歩詰め/);
  await visitor.press("Tab", " ", " ");
  await visitor.sees(".message", /１二金打 is checkmate/);
  assert.equal(await focused(), "1二, sente's gold");
});

onLaptop("the defender may start, and gote attack", async (visitor) => {
  const sfen = "5l1k1/7S1/9/8P/9/9/9/9/7L1 w G2r2b3g3s4n2l17p 1";
  await open(visitor, solved(sfen, "--swap-colours"));
  await visitor.sees(".message", /You play gote/);
  await visitor.tap(place("g"), place(77));
  await visitor.sees(".message", /Solved/);
  assert.deepEqual(await visitor.texts(".played li"), ["▲７八玉", "▽７七金打"]);
});

everywhere("variations are a tree that says where one is", async (visitor) => {
  await open(visitor, converted(BRANCHES));
  await visitor.press("ArrowRight", "ArrowRight");
  await visitor.assertInSight(".board", ".where");
  const last = await visitor.page.$eval(".comment", (comment) => {
    comment.scrollTop = comment.scrollHeight;
    return (
      comment.lastChild.getBoundingClientRect().bottom - comment.getBoundingClientRect().bottom
    );
  });
  assert.ok(last <= 0, "the end of the comment is cut off");
  if (visitor.size === "laptop") await visitor.assertInSight(".comment", "#current-move");
  await visitor.screenshot("page-comment");
  await visitor.tap("[aria-level='2']");
  await visitor.press("ArrowRight", "ArrowDown");
  assert.equal(await visitor.text(".where"), "Variation (変化) 2 ▽８四歩 › 3 ▲２六歩, move 3 of 3");
  assert.deepEqual(await visitor.texts("[role=treeitem]"), [
    ...["Start", "1▲７六歩+1", "2▽３四歩+1＊", "2▽８四歩", "3▲６八銀+1", "3▲２六歩"],
    ...["4▽８五歩", "3▲２二角成", "投了"],
  ]);
  assert.equal(await visitor.position(), positionAt("position startpos moves 7g7f 8c8d 2g2f", 3));
  await visitor.tap("[data-key=Escape]");
  assert.equal(await visitor.text(".where"), "Main line, move 2 of 3");
  for (const [key, ply] of [
    ["End", 3],
    ["ArrowRight", 3],
    ["ArrowLeft", 2],
    ["Home", 0],
  ]) {
    await visitor.tap(`[data-key=${key}]`);
    assert.equal(await visitor.position(), positionAt(BRANCHES, ply));
  }
});

onLaptop("a transposition goes on where it leads", async (visitor) => {
  const record = `手合割：平手\n▲７六歩 △３四歩 ▲２六歩 △８四歩\n変化：1手\n▲２六歩 △３四歩 ▲７六歩\n`;
  await open(visitor, converted(record));
  await visitor.press("ArrowRight", "ArrowDown", "End");
  await visitor.sees(".comment", /same position at: Main line, move 3 of 4/);
  await visitor.press("ArrowRight");
  assert.equal(await visitor.text(".where"), "Main line, move 4 of 4");
});

let bundled;
const collection = () => (bundled ??= tsume(["solve", `${SOURCE}/problems`, "--to", "html"]));

everywhere("a collection has an index with filters", async (visitor) => {
  const { page } = visitor;
  await open(visitor, collection());
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await visitor.screenshot("page-index");
  await page.select("[name=game]", "minishogi");
  await page.select("[name=plies]", "3");
  const shown = () =>
    page.$$eval("article:not([hidden])", (all) => all.map((a) => [a.id, a.dataset.sfen]));
  const problems = await shown();
  const [[id, sfen], [nextId]] = problems;
  await visitor.sees("#filters p", new RegExp(`^${problems.length} of \\d{3} shown, 0 solved`));
  await visitor.tap(`#${id} a`);
  const { line } = JSON.parse(tsume(["solve", "--json", "--sfen", sfen]));
  const square = (usi) => place(Number(usi[0] + (usi.charCodeAt(1) - 96)), 5);
  for (const [move, words] of [
    [line[0], /is right/],
    [line[2], /Solved/],
  ]) {
    await visitor.tap(move[1] === "*" ? place(move[0]) : square(move), square(move.slice(2)));
    if (await page.$("dialog"))
      await visitor.tap(`dialog button:${move[4] ? "first" : "last"}-child`);
    await visitor.sees(".message", words);
  }
  await visitor.screenshot("page-solved");
  await visitor.tap("#next");
  assert.equal(await page.evaluate(() => location.hash), `#${nextId}`);
  await visitor.tap("#reveal", "#to-index");
  await visitor.press("End");
  assert.equal(await page.$(".board"), null);
  await page.reload();
  await page.select("[name=solved]", "true");
  assert.deepEqual(await shown(), [[id, sfen]]);
});

onLaptop("every game is replayed rightly", async (visitor) => {
  const records = GAMES.map((game) => {
    let line = "position startpos moves";
    for (let ply = 0; ply < 24; ply++) {
      const asking = ["moves", "--game", game, "--ply", "end", "--notation", "usi"];
      const moves = tsume(asking, line).split("\n").filter(Boolean);
      if (moves.length > 0)
        line += ` ${moves.find((move) => move.endsWith("+")) ?? moves[(ply * 7) % moves.length]}`;
    }
    return tsume(["convert", "--to", "kifu", "--game", game], line);
  });
  await open(visitor, converted(records.join("\n")), "#p1");
  for (const [index, record] of records.entries()) {
    await visitor.press("End");
    assert.equal(await visitor.position(), positionAt(record, "end"));
    await visitor.assertInSight(".board");
    if (visitor.browser === "chromium") await visitor.screenshot(`page-${GAMES[index]}`);
    await visitor.press("n");
  }
});

onLaptop("a very long line reaches its end", async (visitor) => {
  const line = `position startpos moves${" 5i5h 5a5b 5h5i 5b5a".repeat(381)} 7g7f`;
  await open(visitor, converted(line));
  await visitor.press("End");
  assert.equal(await visitor.text(".where"), "Main line, move 1525 of 1525");
  assert.equal(await visitor.position(), positionAt(line, "end"));
  await visitor.assertInSight(".board", "#current-move");
});

onLaptop("titles and comments stay text, and nothing is loaded", async (visitor) => {
  const record = JSON.parse(tsume(["solve", "--to", "jkf"], FIRST));
  record.header = { 作品名: HOSTILE, 作者: HOSTILE, [HOSTILE]: `${HOSTILE}\x01` };
  for (const move of record.moves) move.comments = [HOSTILE];
  await open(visitor, converted(JSON.stringify(record)));
  await visitor.tap("#reveal");
  for (const selector of ["title", "h1", ".bar p", ".comment", ".headers b"])
    assert.ok((await visitor.page.$eval(selector, (one) => one.textContent)).includes(HOSTILE));
  const traces = () => [
    typeof hacked,
    document.images.length,
    performance.getEntriesByType("resource").length,
  ];
  assert.deepEqual(await visitor.page.evaluate(traces), ["undefined", 0, 0]);
});

onLaptop("six problems go on a sheet of any paper, and the answers apart", async (visitor) => {
  await open(visitor, solved(`${FIRST}\n`.repeat(12)), "#p3");
  await visitor.tap("#reveal", "[data-key=End]");
  const papers = { A4: [210, 297], Letter: [216, 279], B5: [182, 257] };
  for (const [paper, [width, height]] of Object.entries(papers)) {
    const pdf = await visitor.page.pdf({ width: `${width}mm`, height: `${height}mm` });
    const text = execFileSync("pdftotext", [write("sheets.pdf", pdf), "-"], { encoding: "utf8" });
    const sheets = text.normalize("NFKC").replace(/[ \n]/g, "").split("\f");
    const counts = (word) => sheets.map((sheet) => sheet.split(word).length - 1);
    assert.deepEqual(counts("3手詰").slice(0, 3), [6, 6, 0], paper);
    assert.deepEqual(counts("銀打").slice(0, 2), [0, 0], paper);
    assert.equal(
      counts("銀打").reduce((a, b) => a + b),
      12,
      paper,
    );
  }
});

everywhere("a page written in Japanese speaks Japanese", async (visitor) => {
  await open(visitor, solved(FIRST, "--lang", "ja"));
  await visitor.sees(".message", /王手の連続で詰ませてください/);
  await visitor.tap(place("G"), place(12));
  await visitor.sees(".message", /▲１二金打は.*で逃れます/);
  assert.doesNotMatch(await visitor.text("body"), /[a-z]{2}/);
  await visitor.screenshot("japanese");
});
