"""Composed problems against the referee, and the audit on classics."""

from program import ProgramTest, json_rows
from reference import load_referee, problem_rows

# 500 problems in all: the game, the lengths and how many of each.
ORDERS = [("shogi", "1-5", 60), ("minishogi", "1-5", 25), ("judkins", "1-5", 25), ("56shogi", "1-5", 20),
          ("gorogoro", "1-5", 20), ("dobutsu", "1-5", 10), ("onerow", "3-5", 10)]


class Composed(ProgramTest):
    def test_the_referee_agrees_on_the_length_and_the_one_first_move(self):
        referee = load_referee()
        checked = 0
        for name, plies, count in ORDERS:
            game = referee.GAMES[name]
            for length in range(int(plies[0]), int(plies[2]) + 1, 2):
                options = ["--game", name, "--plies", length, "--count", count, "--seed", 7, "--json"]
                for row in json_rows(self.run_tsume("compose", *options).stdout):
                    found, firsts = referee.shortest_mate(game, game.parse(row["sfen"]), length, book=True)
                    keys = {move.rstrip("+") for move in firsts}
                    self.assertEqual((found, keys), (length, {row["line"][0].rstrip("+")}), row["sfen"])
                    checked += 1
        self.assertEqual(checked, 500)


class Classics(ProgramTest):
    def audit(self, numbers, *options, status):
        lines = {row["id"]: row["moves_usi"] for row in problem_rows("zuko-lines")}
        rows = [row for row in problem_rows("zuko") if int(row["id"][-3:]) in numbers]
        table = "id\tsfen\tmoves\n" + "".join(f"{row['id']}\t{row['sfen']}\t{lines[row['id']]}\n" for row in rows)
        return json_rows(self.run_tsume("audit", "--json", *options, stdin=table, status=status).stdout)

    def test_a_sound_one(self):
        (row,) = self.audit({92}, status=0)
        self.assertEqual((row["sound"], row["findings"]), (True, []))

    def test_known_cooks_are_found_and_proved(self):
        for row in self.audit({36, 39, 45, 66, 82}, "--nodes", 10_000_000, "--proof", "proofs/", status=1):
            self.assertIn("cook", [found["kind"] for found in row["findings"]], row["id"])
        self.run_tsume("verify", "proofs")
