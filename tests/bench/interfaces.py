#!/usr/bin/env python3
"""Times every command through each interface that has it, and prints the tables as Markdown.

    tests/bench/interfaces.py BUILD [commands] [repl] [boards]

Each figure is CPU time on one thread, the least of a few runs, each in a new process or Tsume. The
shell's includes starting the process.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Iterable, Sequence

from interface_cases import Cases, Row, Timer
from interface_clocks import Interfaces, Library
from interface_inputs import GAMES, HARD_COUNT, hard_problems
from repl import PLIES

INTERFACES = ["CLI", "REPL", "USI", "Library"]
MOST_RUNS, ENOUGH_SECONDS = 5, 0.3


def milliseconds(timer: Timer) -> str:
    if not timer:
        return ""
    runs = [timer()]
    while len(runs) < MOST_RUNS and sum(runs) < ENOUGH_SECONDS:
        runs.append(timer())
    least = 1000 * min(runs)
    return f"{least:,.{2 if least < 1 else 1 if least < 10 else 0}f}"


def timings(row: Row) -> list[str]:
    return [milliseconds(timer) for timer in (row.shell, row.repl, row.usi, row.library)]


def print_table(caption: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"{caption}\n\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def print_commands(cases: Cases) -> None:
    rows = ([f"`{row.command}`", row.subject, *timings(row)] for row in cases.rows())
    print_table("Each command, in milliseconds:", ["Command", "Input", *INTERFACES], rows)


def print_repl(cases: Cases) -> None:
    abreast = 3
    cells = [
        [f"`{short.command}`", milliseconds(short.repl), milliseconds(long.repl)]
        for short, long in zip(cases.board_rows(is_long=False), cases.board_rows(is_long=True))
    ]
    height = -(-len(cells) // abreast)
    cells += [["", "", ""]] * (abreast * height - len(cells))
    print_table(
        f"The REPL's other commands, in milliseconds, after 4 moves and after {PLIES:,}:",
        ["Command", "Short", "Long"] * abreast,
        (sum(cells[first::height], []) for first in range(height)),
    )


def print_boards(cases: Cases) -> None:
    def row(game: str) -> list[str]:
        library = Library(cases.ways.library_path)
        nodes = hard_problems(game, library)
        library.call("free")
        return [f"`{game}`", f"{sum(nodes.values()):,}", *timings(cases.solve(list(nodes), game))]

    print_table(
        f"Solving the {HARD_COUNT} hardest of each game's seeded drafts, in milliseconds:",
        ["Game", "Nodes", *INTERFACES],
        map(row, GAMES),
    )


def untimed_commands(cases: Cases) -> set[str]:
    helps = cases.ways.output("help") + cases.ways.output(stdin="help\n")
    timed = {row.command for row in [*cases.rows(), *cases.board_rows(is_long=False)]}
    return set(re.findall(r"^  ([a-z]+)", helps, re.MULTILINE)) - timed


def main() -> int:
    tables = {"commands": print_commands, "repl": print_repl, "boards": print_boards}
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("build", type=Path, help="the folder in which tsume was built")
    parser.add_argument("tables", nargs="*", help=f"of {', '.join(tables)}; by default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"there is no table {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        Path(folder, "tsume/unsaved").mkdir(parents=True)
        cases = Cases(Interfaces(arguments.build.resolve(), Path(folder)))
        if missing := untimed_commands(cases):
            print(f"No case times: {', '.join(sorted(missing))}", file=sys.stderr)
        for name in arguments.tables or tables:
            tables[name](cases)
    return int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
