#!/usr/bin/env python3
"""Times the composer's tools, and races the audit against a mate engine.

    tests/bench/audit.py BUILD/tsume [--komoring PATH] [--problems TABLE] [--only NAME ...]
                         [--classics TABLE [--lines TABLE] [--seconds 60]] [--published TABLE]

The engine is asked about each check beside the main line in turn, in one process that keeps its
table, and only its time from `go mate` to the answer is counted. It is not asked about the
defences, nor whether a mate is a detour. Both sides have one thread there; the other rows use every
core. The status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from match_players import UsiPlayer

COLLECTION = Path(__file__).resolve().parents[2] / "problems/shogi.tsv"
MINUTE = 60.0
RATIO = 5.0
DEFINITE_SHARE = 0.85
PARTS = ["compose", "audit", "dupes", "race", "classics", "published"]
KOMORING = {"USI_Hash": 64, "Threads": 1, "PostSearchLevel": "None", "RootIsAndNodeIfChecked": "true"}


def run(program: str, *arguments: object, stdin: str = "") -> tuple[str, float]:
    start = time.perf_counter()
    command = [program, *map(str, arguments), "--quiet"]
    result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
    if result.returncode not in (0, 1, 3):
        sys.exit(result.stderr)
    return result.stdout, time.perf_counter() - start


def rows_of(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.splitlines()]


def report(name: str, seconds: float, remark: str, passed: bool) -> bool:
    print(f"{name:<42}{seconds:8.2f} s  {remark}{'' if passed else '  MISSED'}", flush=True)
    return passed


def time_compose(program: str) -> bool:
    text, seconds = run(program, "compose", "--plies", 7, "--count", 100, "--seed", 1, "--json")
    rows = rows_of(text)
    remark = f"{sum(row['sacrifices'] > 0 for row in rows)} with a sacrifice"
    return report("compose 100 problems of 7 plies", seconds, remark, len(rows) == 100 and seconds <= MINUTE)


def time_audit(program: str) -> bool:
    text, _ = run(program, "compose", "--plies", "1-5", "--count", 334, "--seed", 2, "--to", "sfen")
    text, seconds = run(program, "audit", "--json", stdin="\n".join(text.splitlines()[-1000:]))
    sound = sum(row["sound"] is True for row in rows_of(text))
    is_met = sound == 1000 and seconds <= MINUTE
    return report("audit 1,000 problems of 1 to 5 plies", seconds, f"{sound} sound", is_met)


def scattered_position(rng: random.Random) -> str:
    """Gote's king and pieces only, so that any placement is valid."""
    cells = ["1"] * 81
    for square, piece in zip(rng.sample(range(63), 6), "kgsbrn"):
        cells[square] = piece
    board = "/".join("".join(cells[rank * 9 : rank * 9 + 9]) for rank in range(9))
    for length in range(9, 1, -1):
        board = board.replace("1" * length, str(length))
    return f"{board} b G 1\n"


def time_dupes(program: str) -> bool:
    rng = random.Random(1)
    positions = [scattered_position(rng) for _ in range(999_000)]
    with tempfile.NamedTemporaryFile("w", suffix=".sfen") as file:
        file.writelines(positions + rng.sample(positions, 1000))
        file.flush()
        text, seconds = run(program, "dupes", file.name)
    found = len(text.splitlines())
    return report("dupes in 1,000,000 positions", seconds, f"{found} found", found >= 1000 and seconds <= 10)


def other_checks(program: str, row: dict[str, Any]) -> list[tuple[int, list[str]]]:
    """Each check beside the main line, with its ply, as moves from the start. The last ply's come
    first, as in the audit, so that the engine's table is of as much use."""
    plies = range(len(row["line"]), 0, -2)
    lines = "".join(f"position sfen {row['sfen']} moves {' '.join(row['line'][: ply - 1])}\n" for ply in plies)
    text, _ = run(program, "moves", "--checks", "--json", "--ply", "end", stdin=lines)
    return [
        (ply, [*row["line"][: ply - 1], check])
        for ply, listed in zip(plies, rows_of(text))
        for check in listed["moves"]
        if check != row["line"][ply - 1]
    ]


def race(program: str, peer: str, problems: Path, limit: float) -> bool:
    text, ours = run(program, "audit", problems, "--json", "--threads", 1)
    engine = UsiPlayer("KomoringHeights", [peer], dict(KOMORING))
    theirs, questions, unanswered, disagreements = 0.0, 0, 0, 0
    try:
        for row in rows_of(text):
            engine.new_game(0)
            mating = {(finding["ply"], finding["move"]) for finding in row["findings"]}
            for ply, moves in other_checks(program, row):
                engine.send(f"position sfen {row['sfen']} moves {' '.join(moves)}")
                start = time.perf_counter()
                engine.send(f"go mate {round(1000 * limit)}")
                answer = engine.expect(r"^checkmate\s*(\S*)")[1]
                theirs += time.perf_counter() - start
                questions += 1
                unanswered += answer == "timeout"
                disagreements += answer != "timeout" and (answer != "nomate") != ((ply, moves[-1]) in mating)
    finally:
        engine.close()
    report(f"KomoringHeights on {questions} checks", theirs, f"{unanswered} unanswered", True)
    remark = f"{theirs / ours:.1f} times as fast, {disagreements} disagreements"
    return report(f"audit of {problems.name}", ours, remark, theirs >= RATIO * ours and disagreements == 0)


def read_table(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def audit_classics(program: str, problems: Path, lines: Path | None, limit: float) -> bool:
    """Stops at a problem's first flaw, and has each cook's proof checked."""
    moves = {row["id"]: row["moves_usi"] for row in read_table(lines)} if lines else {}
    table = "".join(f"{row['id']}\t{row['sfen']}\t{moves.get(row['id'], '')}\n" for row in read_table(problems))
    with tempfile.TemporaryDirectory() as proofs:
        options = ["--first-flaw", "--time", limit, "--json", "--proof", proofs]
        text, seconds = run(program, "audit", *options, stdin="id\tsfen\tmoves\n" + table)
        checked = rows_of(run(program, "verify", proofs, "--json")[0]) if any(Path(proofs).iterdir()) else []
    rows = rows_of(text)
    sound, unsound = (sum(row["sound"] is verdict for row in rows) for verdict in (True, False))
    cooks = sum(found["kind"] in ("cook", "transposition") for row in rows for found in row["findings"])
    verified = sum(row["status"] == 0 for row in checked)
    remark = f"{sound} sound, {unsound} unsound of {len(rows)}; {verified} of {cooks} cooks verified"
    passed = sound + unsound >= DEFINITE_SHARE * len(rows) and verified == cooks
    return report(f"audit of {problems.name}, {limit:g} s each", seconds, remark, passed)


def audit_published(program: str, problems: Path) -> bool:
    """Counts the grades under the default limit, and names what is unsound."""
    text, seconds = run(program, "audit", problems, "--json", "--threads", 1)
    rows = rows_of(text)
    grades = Counter(row["grade"] or "undecided" for row in rows)
    unsound = " ".join(row["id"] for row in rows if row["grade"] == "unsound")
    remark = ", ".join(f"{count} {grade}" for grade, count in grades.most_common())
    return report(f"audit of {problems.name}", seconds, f"{remark}; unsound: {unsound or 'none'}", True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("--komoring", help="the path of KomoringHeights")
    parser.add_argument("--problems", type=Path, default=COLLECTION, help="9x9 problems for the race")
    parser.add_argument("--limit", type=float, default=10, help="the engine's seconds for one check")
    parser.add_argument("--classics", type=Path, help="a table of hard problems, with id and sfen")
    parser.add_argument("--lines", type=Path, help="their recorded lines: id and moves_usi")
    parser.add_argument("--seconds", type=float, default=MINUTE, help="for each of them")
    parser.add_argument("--published", type=Path, help="a table of published problems, with their moves")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    timers = {"compose": time_compose, "audit": time_audit, "dupes": time_dupes}
    passed = [timer(args.program) for name, timer in timers.items() if name in args.only]
    if args.komoring and "race" in args.only:
        passed.append(race(args.program, args.komoring, args.problems, args.limit))
    if args.classics and "classics" in args.only:
        passed.append(audit_classics(args.program, args.classics, args.lines, args.seconds))
    if args.published and "published" in args.only:
        passed.append(audit_published(args.program, args.published))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
