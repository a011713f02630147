// Reads records with three independent npm packages, which are found through NODE_PATH.
//
//     node read_back.mjs READER FILE...
//
// Prints a JSON line for each file: its start, its ending, its players and every line of play, or
// else the reader's error.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);

// shogiops has only ES modules, for which node does not look in NODE_PATH.
function shogiops(name) {
  const folders = require.resolve.paths("shogiops");
  const files = folders.map((folder) => path.join(folder, "shogiops/dist", `${name}.js`));
  return import(pathToFileURL(files.find((file) => fs.existsSync(file))));
}

function tsshogiLines(first, before) {
  const lines = [];
  for (let node = first; node; node = node.branch) {
    const line = node.move.usi ? [...before, node.move.usi] : before;
    lines.push(...(node.next ? tsshogiLines(node.next, line) : [line.join(" ")]));
  }
  return lines;
}

function readByTsshogi(format, text) {
  const shogi = require("tsshogi");
  const record = {
    kif: shogi.importKIF,
    ki2: shogi.importKI2,
    csa: shogi.importCSA,
    jkf: shogi.importJKFString,
    usi: (line) => shogi.Record.newByUSI(line.trim()),
  }[format](text);
  if (record instanceof Error) throw record;
  let last = record.first;
  while (last.next) last = last.next;
  return {
    start: record.initialPosition.sfen,
    ending: last.move.name ?? (last.ply > 0 ? last.move.type : undefined),
    players: [shogi.getBlackPlayerName, shogi.getWhitePlayerName].map((of) => of(record.metadata)),
    lines: tsshogiLines(record.first, []),
  };
}

function usiOfJkf({ from, to, piece, promote }) {
  const square = ({ x, y }) => x + "abcdefghi"[y - 1];
  const letter = { FU: "P", KY: "L", KE: "N", GI: "S", KI: "G", KA: "B", HI: "R" }[piece];
  return from ? square(from) + square(to) + (promote ? "+" : "") : `${letter}*${square(to)}`;
}

function jkfLines(entries, before) {
  const line = [...before];
  const forks = [];
  for (const entry of entries) {
    forks.unshift(...(entry.forks ?? []).flatMap((fork) => jkfLines(fork, line)));
    if (entry.move) line.push(usiOfJkf(entry.move));
  }
  return [line.join(" "), ...forks];
}

function readByKifuForJs(format, text) {
  const player = require("json-kifu-format").JKFPlayer.parse(text, `record.${format}`);
  const start = player.shogi.toSFENString();
  const { header, moves } = player.kifu;
  player.goto(Infinity);
  return {
    start,
    ending: moves.at(-1).special,
    players: [header["先手"] ?? header["下手"], header["後手"] ?? header["上手"]],
    lines: jkfLines(moves, []),
  };
}

// It reads a head and single moves, and leaves the rest of a file to its caller.
async function readByShogiops(format, text) {
  const [notation, { makeSfen }, { makeUsi }] = await Promise.all(
    [`notation/${format}`, "sfen", "util"].map(shogiops),
  );
  const lines = text.split("\n変化：")[0].split("\n");
  const matching = (pattern) => lines.filter((line) => pattern.test(line));
  const position = (notation.parseKifHeader ?? notation.parseCsaHeader)(text).unwrap();
  const start = makeSfen(position);
  const moves =
    format === "kif"
      ? notation.parseKifMovesOrDrops(matching(/^ *\d+ /))
      : notation.parseCsaMovesOrDrops(position, matching(/^[+-]\d/));
  for (const move of moves) {
    if (!position.isLegal(move)) throw new Error(`illegal move ${makeUsi(move)}`);
    position.play(move);
  }
  return { start, lines: [moves.map(makeUsi).join(" ")] };
}

const READERS = {
  tsshogi: readByTsshogi,
  "json-kifu-format": readByKifuForJs,
  shogiops: readByShogiops,
};
const FAMILIES = { kifu: "kif", bod: "kif", ki2u: "ki2", csa3: "csa" };

const [reader, ...files] = process.argv.slice(2);
for (const file of files) {
  const extension = path.extname(file).slice(1);
  const encoding = ["kif", "ki2"].includes(extension) ? "shift_jis" : "utf-8";
  const text = new TextDecoder(encoding, { fatal: true }).decode(fs.readFileSync(file));
  try {
    console.log(JSON.stringify(await READERS[reader](FAMILIES[extension] ?? extension, text)));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
