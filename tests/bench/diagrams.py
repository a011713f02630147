"""9x9 problems in which sente attacks and gote holds the rest, to be edited and handed to tsume."""

from __future__ import annotations

import csv
import json
import re
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

COLLECTION = Path(__file__).resolve().parents[2] / "problems/shogi.tsv"
FULL_SET = Counter(R=2, B=2, G=4, S=4, N=4, L=4, P=18)
# The far ranks on which a piece could never move.
DEAD_RANKS = {"P": 1, "L": 1, "N": 2}

Square = tuple[int, int]  # column and row, from 0 at the top left
Row = dict[str, Any]


def hand_text(hand: Counter[str]) -> str:
    return "".join(f"{hand[kind] if hand[kind] > 1 else ''}{kind}" for kind in FULL_SET if hand[kind] > 0)


@dataclass
class Diagram:
    board: dict[Square, str]
    hand: Counter[str]

    @staticmethod
    def of(sfen: str) -> Diagram:
        ranks, _, hands = sfen.split()[:3]
        board = {}
        for row, rank in enumerate(ranks.split("/")):
            cells = re.findall(r"\+?\D", re.sub(r"\d", lambda gap: "." * int(gap[0]), rank))
            board.update({(column, row): cell for column, cell in enumerate(cells) if cell != "."})
        return Diagram(board, Counter({kind: int(count or 1) for count, kind in re.findall(r"(\d*)([A-Z])", hands)}))

    def with_piece(self, square: Square, piece: str) -> Diagram:
        """An empty `piece` clears the square."""
        board = {**self.board, square: piece}
        return Diagram({place: cell for place, cell in board.items() if cell}, self.hand)

    def used(self) -> Counter[str]:
        return self.hand + Counter(piece[-1].upper() for piece in self.board.values() if piece not in "Kk")

    def is_regular(self) -> bool:
        pawns = [(column, piece) for (column, _), piece in self.board.items() if piece in ("P", "p")]
        return (
            len(pawns) == len(set(pawns))
            and not self.used() - FULL_SET
            and all(
                0 <= column < 9 and 0 <= row < 9
                and (row if piece.isupper() else 8 - row) >= DEAD_RANKS.get(piece.upper(), 0)
                for (column, row), piece in self.board.items()
            )
        )  # fmt: skip

    def sfen(self) -> str:
        cells = ["."] * 81
        for (column, row), piece in self.board.items():
            cells[9 * row + column] = piece
        ranks = "/".join("".join(cells[start:start + 9]) for start in range(0, 81, 9))
        hands = hand_text(self.hand) + hand_text(FULL_SET - self.used()).lower()
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), ranks) + f" b {hands or '-'} 1"


def read_problems(path: Path, half: str = "all") -> list[Row]:
    """The `odd` or `even` rows of a table with id, sfen and moves, as far as a Diagram holds them."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = {"all": rows, "odd": rows[0::2], "even": rows[1::2]}[half]
    return [row for row in rows if Diagram.of(row["sfen"]).sfen().split()[:3] == row["sfen"].split()[:3]]


def table_of(problems: Iterable[Row]) -> str:
    return "id\tsfen\tmoves\n" + "".join(f"{p['id']}\t{p['sfen']}\t{p.get('moves', '')}\n" for p in problems)


def ask(program: str, *arguments: object, problems: Iterable[Row]) -> list[Row]:
    """The command's JSON rows, from one thread. A problem that it refuses has an error's row."""
    command = [program, *map(str, arguments), "--json", "--quiet", "--threads=1", "--memory=1024"]
    result = subprocess.run(command, input=table_of(problems), capture_output=True, encoding="utf-8", check=False)
    if result.returncode not in (0, 1, 3) and not result.stdout:
        sys.exit(result.stderr)
    return [json.loads(line) for line in result.stdout.splitlines()]


def children_seconds() -> float:
    """The CPU time of the processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
