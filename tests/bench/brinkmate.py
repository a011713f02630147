#!/usr/bin/env python3
"""Times `brinkmate` and `review`, in processor time on one thread.

    tests/bench/brinkmate.py BUILD/tsume [--stated TABLE] [--open TABLE [--seconds N]] [--games FILE ...]

--stated has problems with their lengths, and is by default the bundled collection. --open has problems
with no answers, and each brinkmate found is verified. The status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import csv
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

COLLECTION = Path(__file__).resolve().parents[2] / "brinkmates/shogi.tsv"
SHORT_SECONDS = 0.1
DECIDED_SHARE = 0.9
GAME_SECONDS = 5.0


def run(program: str, *arguments: object) -> tuple[list[dict[str, Any]], float]:
    command = [program, *map(str, arguments), "--json", "--quiet", "--threads", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode not in (0, 1, 3):
        sys.exit(result.stderr)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [json.loads(line) for line in result.stdout.splitlines()], seconds


def rows_of(table: Path) -> list[dict[str, str]]:
    with open(table, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def stated(program: str, table: Path) -> bool:
    is_met = True
    for problem in rows_of(table):
        (row,), seconds = run(program, "brinkmate", "--sfen", problem["sfen"], "--nodes", 40000000)
        plies = int(problem["plies"].removesuffix("手必至"))
        print(f"{problem['id']}: stated {plies}, {row['verdict']} {row['plies']}, "
              f"shortest {row['shortest']}, {seconds:.3f} s", flush=True)
        is_met &= row["verdict"] != "unknown" and (plies > 3 or seconds < SHORT_SECONDS)
    return is_met


def unanswered(program: str, table: Path, limit: float) -> bool:
    problems = rows_of(table)
    decided = 0
    for problem in problems:
        with tempfile.TemporaryDirectory() as folder:
            proof = Path(folder, "proof")
            (row,), seconds = run(program, "brinkmate", "--sfen", problem["sfen"], "--length", "any",
                                  "--time", limit, "--memory", 2048, "--proof", proof)
            is_valid = proof.exists() and run(program, "verify", proof)[0][0]["valid"]
        decided += row["verdict"] == "none" or is_valid
        print(f"{problem['id']}: {row['verdict']}{', verified' if is_valid else ''}, "
              f"{row['nodes']} nodes, {seconds:.2f} s", flush=True)
    print(f"{decided} of {len(problems)} decided")
    return decided >= DECIDED_SHARE * len(problems)


def review(program: str, game: Path) -> bool:
    rows, seconds = run(program, "review", game)
    events, left = (sum(len(row[field]) for row in rows) for field in ("events", "open"))
    print(f"{game.name}: {events} events, {left} left open, {seconds / len(rows):.2f} s a game")
    return seconds <= GAME_SECONDS * len(rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("--stated", type=Path)
    parser.add_argument("--open", type=Path)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--games", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    met = [review(options.program, game) for game in options.games]
    if options.open:
        met.append(unanswered(options.program, options.open, options.seconds))
    if options.stated or not met:
        met.append(stated(options.program, options.stated or COLLECTION))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
