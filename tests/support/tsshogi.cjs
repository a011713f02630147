// Drives the npm package tsshogi, an independent reader and writer, found through NODE_PATH.
//
//   games COUNT PLIES       seeded random games, as USI lines
//   convert FORMAT FILE...  converts each and prints the seconds taken, start-up not counted
const fs = require("fs");
const path = require("path");
const shogi = require("tsshogi");

const READERS = {
  kif: shogi.importKIF,
  kifu: shogi.importKIF,
  ki2: shogi.importKI2,
  csa: shogi.importCSA,
  jkf: shogi.importJKFString,
  usi: (text) => shogi.Record.newByUSI(text.trim()),
};
const WRITERS = {
  kifu: (record) => shogi.exportKIF(record),
  ki2u: (record) => shogi.exportKI2(record),
  csa: (record) => shogi.exportCSA(record),
  jkf: shogi.exportJKFString,
  usi: (record) => record.getUSI({ allMoves: true }),
};
const CP932 = new TextDecoder("shift_jis");
const UTF8 = new TextDecoder();

function load(file) {
  const format = path.extname(file).slice(1);
  const decoder = format === "kif" || format === "ki2" ? CP932 : UTF8;
  const record = READERS[format](decoder.decode(fs.readFileSync(file)));
  if (record instanceof Error) throw new Error(`${file}: ${record.message}`);
  return record;
}

let seed = 1;
function pick(items) {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

function randomMove(position) {
  const sources = [...position.board.listSquaresByColor(position.color), ...shogi.handPieceTypes];
  for (let tries = 0; tries < 20000; tries++) {
    const move = position.createMove(pick(sources), pick(shogi.Square.all));
    if (move) move.promote = pick([true, false]);
    if (move && position.isValidMove(move)) return move;
  }
  return null;
}

function games(count, plies) {
  for (let game = 0; game < count; game++) {
    const position = new shogi.Position();
    const moves = [];
    for (let move; moves.length < plies && (move = randomMove(position)); position.doMove(move))
      moves.push(move.usi);
    console.log(`position startpos moves ${moves.join(" ")}`);
  }
}

function convert(format, ...files) {
  const sink = fs.openSync("/dev/null", "w");
  const start = performance.now();
  for (const file of files) fs.writeSync(sink, WRITERS[format](load(file)));
  console.log((performance.now() - start) / 1000);
}

({ games, convert })[process.argv[2]](...process.argv.slice(3));
