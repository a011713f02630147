#!/usr/bin/env python3
"""Prints a table of brinkmate problems, made by taking a piece from each of some mate problems.

    src/tools/brinkmate_problems.py build/tsume problems/shogi.tsv > brinkmates/shogi.tsv

One is kept if its length is proved with every defence counted, and no other first move is as quick.
"""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from typing import Any, Iterator

PER_LENGTH = 5
LONGEST = 3


def run(*arguments: object, stdin: str) -> str:
    command = [sys.argv[1], *map(str, arguments), "--quiet", "--threads", "1"]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False).stdout


def brinkmates(positions: list[str], plies: int, nodes: int) -> list[dict[str, Any]]:
    options = ["--length", "strict", "--max-plies", plies, "--nodes", nodes, "--attacker", "sente"]
    text = run("brinkmate", "--json", "--rest", *options, stdin="\n".join(positions))
    return [json.loads(line) for line in text.splitlines()]


def weakened(sfen: str) -> Iterator[str]:
    """Without one of the attacker's pieces."""
    board, _, hands = sfen.split()[:3]
    board = re.sub(r"\d", lambda empty: "1" * int(empty[0]), board)
    hand = "".join(piece * int(count or 1) for count, piece in re.findall(r"(\d*)([A-Z])", hands))
    changes = [(board[: piece.start()] + "1" + board[piece.end():], hand)
               for piece in re.finditer(r"\+?[A-Z]", board)]
    changes += [(board, hand.replace(piece, "", 1)) for piece in sorted(set(hand))]
    for squares, held in changes:
        yield f"{re.sub('1+', lambda empty: str(len(empty[0])), squares)} b {held or '-'} 1"


def has_one_key(row: dict[str, Any]) -> bool:
    moves = run("moves", "--notation", "usi", stdin=row["sfen"]).split()
    others = [f"position sfen {row['sfen']} moves {move}" for move in moves if move != row["line"][0]]
    answers = brinkmates(others, row["plies"] - 1, 100000)
    # Where a move threatens nothing, the defender is free to play on, so this errs on the safe side.
    return len(answers) == len(others) and all(answer["verdict"] == "none" for answer in answers)


def main() -> None:
    counts: Counter[int] = Counter()
    kept = []
    with open(sys.argv[2], encoding="utf-8") as table:
        for problem in csv.DictReader(table, delimiter="\t"):
            for row in brinkmates(list(weakened(problem["sfen"])), LONGEST, 50000):
                is_wanted = row["verdict"] == "brinkmate" and counts[row["plies"]] < PER_LENGTH
                if is_wanted and row["shortest"] and has_one_key(row):
                    counts[row["plies"]] += 1
                    kept.append((row["plies"], counts[row["plies"]], row))
                    break
    print("id\tgame\tsfen\tplies\tmoves\tsource")
    for plies, number, row in sorted(kept, key=lambda item: item[:2]):
        print(f"brinkmate-{plies}-{number}", row["game"], row["sfen"], f"{plies}手必至",
              " ".join(row["line"]), "machine-composed", sep="\t")


if __name__ == "__main__":
    main()
