"""The inputs of interfaces.py: the bundled problems, and what a seed makes of them."""

import csv
import random
import re
from pathlib import Path
from typing import Iterator, NamedTuple

from diagrams import COLLECTION, read_problems
from interface_clocks import Library
from repair import cooked_problems

TOP = Path(__file__).resolve().parents[2]
GAMES = ["shogi", "minishogi", "judkins", "56shogi", "gorogoro", "dobutsu", "onerow"]
HARD_COUNT = 5
DRAFTS, DRAFT_NODES, SIFTING_NODES = 3000, 200_000, 1_500_000


class Problem(NamedTuple):
    sfen: str
    moves: list[str]

    def line(self) -> str:
        return f"position sfen {self.sfen} moves {' '.join(self.moves)}"


def bundled(game: str, folder: str = "problems") -> list[Problem]:
    with open(TOP / folder / f"{game}.tsv", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [Problem(row["sfen"], row["moves"].split()) for row in rows]


def cooked(program: str, count: int) -> list[Problem]:
    rows = cooked_problems(program, read_problems(COLLECTION), count, nodes=100_000, seed=1)
    return [Problem(row["sfen"], row["moves"].split()) for row in rows]


def altered(sfen: str, generator: random.Random) -> str:
    """With a piece moved to any square, or one of the defender's hand given to the attacker."""
    board, turn, hands, number = sfen.split()
    if generator.random() < 0.5:
        squares = re.findall(r"\+?\D", re.sub(r"\d+", lambda run: "." * int(run[0]), board))
        piece = generator.choice([i for i, text in enumerate(squares) if text not in "./"])
        empty = generator.choice([i for i, text in enumerate(squares) if text == "."])
        squares[piece], squares[empty] = ".", squares[piece]
        board = re.sub(r"\.+", lambda run: str(len(run[0])), "".join(squares))
    else:
        held = "".join(name * int(n or 1) for n, name in re.findall(r"(\d*)([A-Za-z])", hands))
        if theirs := [name for name in held if name.islower()]:
            name = generator.choice(theirs)
            held = held.replace(name, name.upper(), 1)
            hands = "".join(f"{held.count(name)}{name}" for name in sorted(set(held)))
    return f"{board} {turn} {hands} {number}"


def drafts(game: str) -> Iterator[str]:
    generator, problems = random.Random(1), bundled(game)
    for _ in range(DRAFTS):
        sfen = generator.choice(problems).sfen
        for _ in range(generator.randint(1, 4)):
            sfen = altered(sfen, generator)
        yield sfen


def hard_problems(game: str, library: Library) -> dict[str, int]:
    """The drafts that took the most nodes to settle, mate or not, and those nodes."""
    library.call("set_limits", 0, DRAFT_NODES)
    settled: dict[str, int] = {}
    spent = 0
    for sfen in drafts(game):
        if spent < SIFTING_NODES and library.call("read", sfen.encode(), game.encode()):
            verdict, nodes = library.call("solve"), library.call("nodes")
            spent += nodes
            if verdict > 0 and nodes < DRAFT_NODES:
                settled[sfen] = nodes
    return dict(sorted(settled.items(), key=lambda item: -item[1])[:HARD_COUNT])
