"""The move generator against published perft counts and an independent referee."""

import csv
import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path

from program import ProgramTest, json_rows

SHARED = Path(os.environ["TSUME_SHARED"])
POSITIONS = 2000


def load_referee():
    loader = importlib.machinery.SourceFileLoader("referee", str(SHARED / "tools/referee"))
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader("referee", loader))
    sys.modules["referee"] = module
    loader.exec_module(module)
    return module


class Rules(ProgramTest):
    def test_every_perft_count(self):
        with open(SHARED / "problems/perft.tsv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertGreater(len(rows), 100)
        for row in rows:
            with self.subTest(**row):
                result = self.run_tsume("perft", row["depth"], "--game", row["game"], "--sfen", row["sfen"])
                self.assertEqual(result.stdout.splitlines()[-1], row["nodes"])

    def listed(self, game, sfens, *options):
        result = self.run_tsume("moves", "--json", "--game", game, *options, stdin="\n".join(sfens))
        rows = json_rows(result.stdout)
        self.assertEqual(len(rows), POSITIONS)
        return [row["moves"] for row in rows]

    def test_moves_and_checks_equal_the_referees(self):
        referee = load_referee()
        self.assertEqual(len(referee.GAMES), 7)
        for name, game in referee.GAMES.items():
            positions = list(referee.random_positions(game, POSITIONS, 1))
            sfens = [game.sfen(position) for position in positions]
            moves, checks = self.listed(name, sfens), self.listed(name, sfens, "--checks")
            for i, position in enumerate(positions):
                expected = sorted(game.moves(position))
                self.assertEqual(moves[i], [move for move, _ in expected], sfens[i])
                checking = [move for move, after in expected if game.in_check(after, after.black)]
                self.assertEqual(checks[i], checking, sfens[i])

    def test_the_sample_is_checkmate(self):
        self.assertIn("gote is mated", self.run_tsume("checkmate", SHARED / "samples/checkmate.txt").stdout)
