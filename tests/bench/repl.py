#!/usr/bin/env python3
"""Times the REPL's commands that do not search, from Enter to the next prompt on a pseudo-terminal.

    tests/bench/repl.py BUILD/tsume

Each is timed at a short problem and at the end of a 1,525-ply line of seeded random moves. The
status is 1 if a median reaches 10 ms.
"""

from __future__ import annotations

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from typist import Repl  # noqa: E402

PLIES = 1525
ROUNDS = 15
TARGET_MS = 10.0
PROBLEM = "position sfen 7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1 moves S*1b 2a1b"

# What is typed before, what is timed, and what puts the board back. MOVE is a legal move.
QUESTIONS = ["show", "show --style latin", "sfen", "moves", "moves to 52", "checks", "checkmate",
             "attackers 52", "where 金", "control", "line", "var", "problems", "set", "help"]
CHANGES = ["MOVE", "back", "first", "goto 1", "turn", "rest", "hand +歩", "put ▲55歩", "mirror",
           "swap", "comment a", "header title a", "mainline", "cut", "new", "clear",
           "load long.kifu", "problem 1"]
CASES = [
    *(([], command, []) for command in QUESTIONS),
    *(([], command, ["undo"]) for command in CHANGES),
    (["back"], "", []),
    (["back"], "next", []),
    (["first"], "last", []),
    (["MOVE"], "undo", []),
    (["MOVE", "undo"], "redo", ["undo"]),
    ([], "save out.kif --force", []),
    ([], "save out.ki2 --force", []),
]


def random_game(program: str) -> list[str]:
    """Legal moves that never give check, so that the game cannot end; one more than PLIES."""
    generator = random.Random(1)
    moves: list[str] = []
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        assert process.stdin and process.stdout

        def ask(command: str) -> set[str]:
            assert process.stdin and process.stdout
            process.stdin.write(f"{command} --notation usi\nsfen\n")
            lines = iter(process.stdout.readline, "")
            found = set()
            while "/" not in (line := next(lines)):
                found.add(line.strip())
            return found

        while len(moves) <= PLIES:
            moves.append(generator.choice(sorted(ask("moves") - ask("checks"))))
            process.stdin.write(moves[-1] + "\n")
    return moves


def time_cases(repl: Repl, move: str) -> list[float]:
    medians = []
    for before, command, after in CASES:
        times = []
        for _ in range(ROUNDS):
            for line in before:
                repl.run(line.replace("MOVE", move))
            start = time.perf_counter()
            output = repl.run(command.replace("MOVE", move))
            times.append(1000 * (time.perf_counter() - start))
            if "error:" in output:
                sys.exit(f"{command}: {output}")
            for line in after:
                repl.run(line)
            repl.forget()
        medians.append(statistics.median(times))
    return medians


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("tsume", type=Path)
    program = str(parser.parse_args().tsume.resolve())
    *game, extra = random_game(program)
    with tempfile.TemporaryDirectory() as folder, Repl([program], cwd=folder) as repl:
        repl.prompt()
        repl.run(f"position startpos moves {' '.join(game)}")
        repl.run("save long.kifu")
        long = time_cases(repl, extra)
        repl.run(PROBLEM)
        short = time_cases(repl, "G*2a")
    print(f"{'median, ms':24}{'ply 2':>10}{f'ply {PLIES}':>10}")
    for (_, command, _), at_short, at_long in zip(CASES, short, long):
        name = command or "Enter"
        width = 24 - sum(not letter.isascii() and letter != "▲" for letter in name)
        print(f"{name:{width}}{at_short:10.2f}{at_long:10.2f}")
    print(f"{'slowest':24}{max(short):10.2f}{max(long):10.2f}")
    return int(max(short + long) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
