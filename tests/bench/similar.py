#!/usr/bin/env python3
"""Plants twins of each kind among many solved problems, and has `tsume dupes --similar` find them.

    tests/bench/similar.py BUILD/tsume TABLE... [--size 100000] [--twins 200] [--keep FILE]

The tables have 9x9 problems with an id and an sfen. Some are set aside, and each of those gets one
twin; half of the twins are also mirrored. The rest are altered at random, again and again, into the
crowd, which is therefore full of near relations. Every problem is solved on its own, by `solve`, and
all are shuffled. A twin is found if it is paired with its original. All runs have one thread. The
status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from diagrams import Diagram, Row, Square, ask, table_of

FOUND_SHARE = 0.95
MOST_SECONDS = 60.0
SOLVING_NODES = 3000
CLOSING_PLIES = 5
GOLDS = ["G", "+P", "+L", "+N", "+S"]
PIECES = ["P", "P", "L", "N", "S", "G", "+P", "B", "R"]


def solved(program: str, problems: list[Row]) -> list[Row]:
    """Those that have a mate, each with the solver's line."""
    given = {problem["id"]: problem for problem in problems}
    bare = ({**problem, "moves": ""} for problem in problems)
    rows = ask(program, "solve", "--nodes", SOLVING_NODES, problems=bare) if problems else []
    return [{**given[row["id"]], "moves": " ".join(row["line"])} for row in rows if row["verdict"] == "mate"]


def square_of(text: str) -> Square:
    return 9 - int(text[0]), ord(text[1]) - ord("a")


def king_of(diagram: Diagram) -> Square:
    return next(square for square, piece in diagram.board.items() if piece == "k")


def play(diagram: Diagram, move: str) -> Diagram:
    """Gote's hand is whatever is left, so only sente's is kept."""
    target = square_of(move[2:])
    by_sente = diagram.board.get(square_of(move), "").isupper() if move[1] != "*" else not move.islower()
    if move[1] == "*":
        dropped = Diagram(diagram.board, diagram.hand - Counter(move[0] * by_sente))
        return dropped.with_piece(target, move[0])
    piece = "+" * move.endswith("+") + diagram.board[square_of(move)]
    taken = diagram.board.get(target, "")[-1:].upper() * by_sente
    richer = Diagram(diagram.board, diagram.hand + Counter(taken))
    return richer.with_piece(square_of(move), "").with_piece(target, piece)


def after(problem: Row, plies: int) -> Diagram:
    diagram = Diagram.of(problem["sfen"])
    for ply, move in enumerate(problem["moves"].split()[:plies]):
        diagram = play(diagram, move.lower() if ply % 2 else move)
    return diagram


def shifted(problem: Row, chance: Random) -> Diagram:
    diagram = Diagram.of(problem["sfen"])
    right, down = chance.choice([(-2, 0), (-1, 0), (1, 0), (2, 0), (0, 1), (0, -1), (1, 1), (-1, 1)])
    return Diagram({(x + right, y + down): piece for (x, y), piece in diagram.board.items()}, diagram.hand)


def add_piece(diagram: Diagram, chance: Random, reach: int = 8) -> Diagram:
    x, y = king_of(diagram)
    columns, rows = range(max(x - reach, 0), min(x + reach, 8) + 1), range(max(y - reach, 0), min(y + reach, 8) + 1)
    square, piece = (chance.choice(columns), chance.choice(rows)), chance.choice(PIECES)
    return diagram if square in diagram.board else diagram.with_piece(square, chance.choice([piece, piece.lower()]))


def remove_piece(diagram: Diagram, chance: Random) -> Diagram:
    squares = [square for square, piece in diagram.board.items() if piece != "k"]
    return diagram.with_piece(chance.choice(squares), "") if squares else diagram


def other_gold(problem: Row, chance: Random) -> Diagram:
    diagram = Diagram.of(problem["sfen"])
    golds = [(square, piece) for square, piece in diagram.board.items() if piece.upper() in GOLDS]
    if not golds:
        return diagram
    square, piece = chance.choice(golds)
    gold = chance.choice(GOLDS)
    return diagram.with_piece(square, gold if piece.isupper() else gold.lower())


def other_setting(problem: Row, chance: Random) -> Diagram:
    """Five plies or more from its end, and with too many other pieces to pass for the same diagram."""
    start = after(problem, chance.randrange(0, len(problem["moves"].split()) - CLOSING_PLIES + 1, 2))
    diagram = remove_piece(start, chance) if chance.random() < 0.5 else start
    while len(diagram.board.items() - start.board.items()) < 4:
        diagram = add_piece(diagram, chance, reach=4)
    return diagram


def keeps_length(original: Row, twin: Row) -> bool:
    return len(original["moves"].split()) == len(twin["moves"].split())


def keeps_line(original: Row, twin: Row) -> bool:
    """But for the last defence and the last move, where any of several may be printed."""
    return keeps_length(original, twin) and original["moves"].split()[:-2] == twin["moves"].split()[:-2]


def keeps_closing(original: Row, twin: Row) -> bool:
    return original["moves"].split()[-CLOSING_PLIES:] == twin["moves"].split()[-CLOSING_PLIES:]


def plies_in(problem: Row, chance: Random) -> Diagram:
    return after(problem, chance.randrange(2, len(problem["moves"].split()) - 1, 2))


# The least plies of an original, how a twin is drawn, and what its own answer must be like.
KINDS: dict[str, tuple[int, Callable[[Row, Random], Diagram], Callable[[Row, Row], bool]]] = {
    "closing": (7, other_setting, keeps_closing),
    "shifted": (3, shifted, keeps_length),
    "piece-less": (3, lambda problem, chance: remove_piece(Diagram.of(problem["sfen"]), chance), keeps_line),
    "later": (5, plies_in, lambda original, twin: True),
    "gold": (3, other_gold, keeps_length),
    "piece-more": (3, lambda problem, chance: add_piece(Diagram.of(problem["sfen"]), chance), keeps_line),
}


def mirrored(problem: Row) -> Row:
    diagram = Diagram.of(problem["sfen"])
    return {**problem, "sfen": Diagram({(8 - x, y): p for (x, y), p in diagram.board.items()}, diagram.hand).sfen()}


def plant(program: str, kind: str, originals: list[Row], count: int, chance: Random) -> dict[str, Row]:
    """Twins by the id of the original."""
    least_plies, draw, is_twin = KINDS[kind]
    twins: dict[str, Row] = {}
    for _ in range(40):
        left = [p for p in originals if p["id"] not in twins and len(p["moves"].split()) >= least_plies]
        tried = {p["id"]: p for p in chance.sample(left, min(len(left), 4 * count))}
        drawn = {name: draw(problem, chance) for name, problem in tried.items()}
        drafts = [{"id": name, "sfen": diagram.sfen()} for name, diagram in drawn.items() if diagram.is_regular()]
        for twin in solved(program, [draft for draft in drafts if draft["sfen"] != tried[draft["id"]]["sfen"]]):
            if len(twins) < count and is_twin(tried[twin["id"]], twin):
                twins[twin["id"]] = {**twin, "id": f"{kind}/{twin['id']}"}
        if len(twins) == count:
            break
    turned = solved(program, [mirrored(twin) for twin in list(twins.values())[::2]])
    return {**twins, **{twin["id"].partition("/")[2]: twin for twin in turned}}


def altered(problem: Row, chance: Random) -> Diagram:
    diagram = shifted(problem, chance) if chance.random() < 0.2 else Diagram.of(problem["sfen"])
    if not diagram.is_regular():
        diagram = Diagram.of(problem["sfen"])
    for _ in range(2):
        diagram = add_piece(remove_piece(diagram, chance), chance, reach=3)
    return diagram


def grow_crowd(program: str, crowd: list[Row], size: int, chance: Random) -> list[Row]:
    seen = {problem["sfen"] for problem in crowd}
    while len(crowd) < size:
        drafts = []
        for problem in chance.choices(crowd, k=min(2 * len(crowd), 2 * (size - len(crowd)) + 100)):
            diagram = altered(problem, chance)
            if diagram.is_regular() and (sfen := diagram.sfen()) not in seen:
                seen.add(sfen)
                drafts.append({"id": f"crowd-{len(seen)}", "sfen": sfen})
        crowd = crowd + [problem for problem in solved(program, drafts) if " " in problem["moves"]]
    return crowd[:size]


def read_upright(program: str, table: Path) -> list[Row]:
    """With sente attacking, and gote holding the rest."""
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    upright = [row for row in rows if row["sfen"].split()[1] == "b"]
    return solved(program, [{"id": row["id"], "sfen": Diagram.of(row["sfen"]).sfen()} for row in upright])


def make_corpus(program: str, tables: list[Path], size: int, count: int, chance: Random) -> list[Row]:
    spare = [problem for table in tables for problem in read_upright(program, table)]
    planted: list[Row] = []
    for kind in KINDS:
        twins = plant(program, kind, spare, count, chance)
        planted += [*twins.values(), *(problem for problem in spare if problem["id"] in twins)]
        spare = [problem for problem in spare if problem["id"] not in twins]
    corpus = planted + grow_crowd(program, spare, size - len(planted), chance)
    return chance.sample(corpus, len(corpus))


def measure(program: str, corpus: Path) -> bool:
    ids = [line.partition("\t")[0] for line in corpus.read_text(encoding="utf-8").splitlines()[1:]]
    planted = Counter(name.partition("/")[0] for name in ids if "/" in name)
    found: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        command = [program, "dupes", "--similar", "--json", "--quiet", "--threads=1", str(corpus)]
        with subprocess.Popen(command, stdout=output) as process:
            usage = os.wait4(process.pid, 0)[2]
        output.seek(0)
        pairs = 0
        for pairs, row in enumerate(map(json.loads, output), 1):
            original, twin = sorted([row["id"], row["first"]["id"]], key=len)
            kind, _, name = twin.partition("/")
            if name == original:
                found[kind][row["kind"]] += 1
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{len(ids):,} problems, {pairs:,} pairs, {seconds:.1f} CPU seconds, {usage.ru_maxrss // 1024} MiB")
    for kind, reported in found.items():
        print(f"{kind}: {sum(reported.values())} of {planted[kind]} found, as {dict(reported)}")
    return seconds < MOST_SECONDS and all(0 < FOUND_SHARE * planted[k] <= sum(found[k].values()) for k in KINDS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--twins", type=int, default=200, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a table of all the problems: written, or read if it exists")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpus = args.keep or Path(folder) / "corpus.tsv"
        if not corpus.exists():
            problems = make_corpus(args.program, args.tables, args.size, args.twins, Random(args.seed))
            corpus.write_text(table_of(problems), encoding="utf-8")
        return 0 if measure(args.program, corpus) else 1


if __name__ == "__main__":
    sys.exit(main())
