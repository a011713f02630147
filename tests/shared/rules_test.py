"""The move generator against published perft counts and an independent referee."""

import itertools
import random

from program import ProgramTest, json_rows
from reference import SHARED, load_referee, problem_rows

POSITIONS = 2000


def random_play(game):
    """Each new position of seeded random games, with the referee's moves from it."""
    chance, seen = random.Random(1), set()
    while True:
        position = game.parse("startpos")
        for _ in range(40 + 2 * len(position.board)):
            moves = sorted(game.moves(position))
            if position not in seen:
                seen.add(position)
                yield game.sfen(position), moves
            if not moves:
                break
            position = chance.choice(moves)[1]


class Rules(ProgramTest):
    def test_every_perft_count(self):
        rows = problem_rows("perft")
        self.assertGreater(len(rows), 100)
        for row in rows:
            with self.subTest(**row):
                result = self.run_tsume(
                    "perft", row["depth"], "--game", row["game"], "--sfen", row["sfen"]
                )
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
            sfens, lists = zip(*itertools.islice(random_play(game), POSITIONS))
            moves, checks = self.listed(name, sfens), self.listed(name, sfens, "--checks")
            for i, expected in enumerate(lists):
                self.assertEqual(moves[i], [move for move, _ in expected], sfens[i])
                checking = [move for move, after in expected if game.in_check(after, after.black)]
                self.assertEqual(checks[i], checking, sfens[i])

    def test_the_sample_is_checkmate(self):
        self.assertIn(
            "gote is mated", self.run_tsume("checkmate", SHARED / "samples/checkmate.txt").stdout
        )
