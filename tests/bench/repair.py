#!/usr/bin/env python3
"""Cooks sound problems by taking one piece away, and has `tsume repair` mend them.

    tests/bench/repair.py BUILD/tsume [--problems TABLE] [--half odd|even] [--count 100] [--cap 10]

The problems are taken in a seeded order. One is used if it passes `audit` within --nodes, and if
without some piece, drawn at random, its line still mates and the audit finds a cook. Each repair has
the default limit, and is interrupted after --cap CPU seconds. Every proposal is then audited afresh with
the default limit. All runs have one thread. The status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import signal
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from subprocess import DEVNULL, PIPE

from diagrams import COLLECTION, Diagram, Row, ask, children_seconds, read_problems, table_of

MENDED_SHARE = 0.8
MEDIAN_SECONDS = 30.0


def cook(program: str, problem: Row, nodes: int, chance: random.Random) -> Row | None:
    if not ask(program, "audit", "--first-flaw", "--nodes", nodes, problems=[problem])[0].get("sound"):
        return None
    diagram = Diagram.of(problem["sfen"])
    for square in chance.sample(sorted(diagram.board), len(diagram.board)):
        thinner = {**problem, "sfen": diagram.with_piece(square, "").sfen()}
        (row,) = ask(program, "audit", "--first-flaw", "--nodes", nodes, problems=[thinner])
        if row.get("line_given") and any(finding["kind"] == "cook" for finding in row["findings"]):
            return thinner
    return None


def cooked_problems(program: str, problems: list[Row], count: int, nodes: int, seed: int) -> list[Row]:
    chance = random.Random(seed)
    cooked: list[Row] = []
    for problem in chance.sample(problems, len(problems)):
        thinner = cook(program, problem, nodes, chance)
        cooked += [thinner] if thinner else []
        if len(cooked) == count:
            break
    return cooked


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def repair(program: str, problem: Row, cap: float) -> Row:
    """With its CPU time as `seconds`. --time would take the place of the default limit, so it is not used."""
    command = [program, "repair", "--json", "--quiet", "--threads=1", "--memory=1024"]
    before = children_seconds()
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, encoding="utf-8") as process:
        typed: str | None = table_of([problem])
        while True:
            try:
                text = process.communicate(typed, timeout=0.1)[0]
                break
            except subprocess.TimeoutExpired:
                typed = None
                if cpu_seconds(process.pid) >= cap:
                    process.send_signal(signal.SIGINT)
                    text = process.communicate()[0]
                    break
    return {**json.loads(text), "seconds": children_seconds() - before}


def audit_proposals(program: str, rows: list[Row]) -> list[Row]:
    proposals = [
        {"id": row["id"], "sfen": repair["sfen"], "moves": " ".join(repair["line"])}
        for row in rows
        for repair in row["repairs"]
    ]
    return ask(program, "audit", problems=proposals) if proposals else []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("--problems", type=Path, default=COLLECTION, help="a table with id, sfen and moves")
    parser.add_argument("--half", choices=["all", "odd", "even"], default="all", help="which of its rows")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--cap", type=float, default=10, help="the CPU seconds after which a repair is interrupted")
    parser.add_argument("--nodes", type=int, default=300_000, help="for the audits that choose the problems")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a table of the cooked problems: written, or read if it exists")
    args = parser.parse_args()
    if args.keep and args.keep.exists():
        cooked = read_problems(args.keep)[: args.count]
    else:
        problems = read_problems(args.problems, args.half)
        cooked = cooked_problems(args.program, problems, args.count, args.nodes, args.seed)
        if args.keep:
            args.keep.write_text(table_of(cooked), encoding="utf-8")

    rows = [repair(args.program, problem, args.cap) for problem in cooked]
    best = Counter(row["repairs"][0]["added"] for row in rows if row["repairs"])
    mended = sum(best.values())
    seconds = sorted(row["seconds"] for row in rows)
    median = statistics.median(seconds)
    audits = audit_proposals(args.program, rows)
    passed = sum(row["sound"] is True and row["line_given"] for row in audits)
    print(f"{mended} of {len(rows)} mended; not:", *(row["id"] for row in rows if not row["repairs"]))
    print("pieces added by the first proposal:", ", ".join(f"{n:+} in {best[n]}" for n in sorted(best)))
    lengths = sorted(len(row["line"]) for row in rows)
    print(f"plies: {lengths[0]} to {lengths[-1]}, median {statistics.median(lengths):g}")
    print(sum(row.get("limit") == "signal" for row in rows), "interrupted")
    print(f"CPU seconds: median {median:.2f}, nine in ten {seconds[len(rows) * 9 // 10]:.2f}, most {seconds[-1]:.2f}")
    print(f"nodes: median {statistics.median(row['nodes'] for row in rows):,.0f}")
    print(f"{passed} of {len(audits)} proposals pass the audit")
    return 0 if mended >= MENDED_SHARE * len(rows) and median < MEDIAN_SECONDS and passed == len(audits) else 1


if __name__ == "__main__":
    sys.exit(main())
