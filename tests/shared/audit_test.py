"""Composed problems against the referee, and the audit on classics and modern works."""

from program import ENDLESS, ProgramTest, json_rows, table, tsume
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
    def table(self, numbers):
        lines = {row["id"]: row["moves_usi"] for row in problem_rows("zuko-lines")}
        rows = [row for row in problem_rows("zuko") if int(row["id"][-3:]) in numbers]
        return "id\tsfen\tmoves\n" + "".join(f"{row['id']}\t{row['sfen']}\t{lines[row['id']]}\n" for row in rows)

    def audit(self, numbers, *options, status):
        return json_rows(self.run_tsume("audit", "--json", *options, stdin=self.table(numbers), status=status).stdout)

    def test_a_sound_one(self):
        (row,) = self.audit({92}, status=0)
        self.assertEqual((row["sound"], row["findings"]), (True, []))

    def findings(self, number, kind, status):
        (row,) = self.audit({number}, "--classical", "--nodes", 2_000_000, "--threads", 1, status=status)
        return [(found["ply"], found["move"]) for found in row["findings"] if found["kind"] == kind]

    def test_the_published_cook(self):
        self.assertEqual(self.findings(36, "cook", 1), [(3, "2f2e")])

    def test_a_form_that_rejoins_the_line_is_no_cook(self):
        self.assertEqual(self.findings(90, "unspecified", 0), [(57, "9i9h")])
        self.assertEqual(self.findings(83, "cook", 1), [(251, "6e5c+")])

    def test_the_published_blemishes(self):
        (row,) = json_rows(tsume("audit", "--json", "--classical", "--nodes", 1_000_000, stdin=self.table({98})).stdout)
        self.assertNotEqual(row["grade"], "unsound")
        found = {(found["ply"], found["kind"]) for found in row["findings"]}
        self.assertLessEqual({(3, "transposition"), (11, "unspecified")}, found)

    def test_a_flaw_is_reported_where_it_arises(self):
        self.assertEqual(self.findings(45, "cook", 1), [(33, "7i7b+")])
        self.assertEqual(self.findings(45, "unspecified", 1), [(17, "7b9d")])
        self.assertEqual(self.findings(12, "long-variation", 1), [])

    def test_a_longer_defence_that_leaves_a_piece(self):
        self.assertEqual(self.findings(15, "long-variation", 0), [(28, "8b9b")])

    def test_known_cooks_are_found_and_proved(self):
        for row in self.audit({36, 39, 45, 66, 82}, "--nodes", 10_000_000, "--proof", "proofs/", status=1):
            self.assertIn("cook", [found["kind"] for found in row["findings"]], row["id"])
        self.run_tsume("verify", "proofs")


class Modern(ProgramTest):
    def audit(self, rows, *options):
        text = table(*((row["id"], row["sfen"], row["moves"]) for row in rows), columns="id sfen moves")
        audited = json_rows(tsume("audit", "--json", *options, stdin=text).stdout)
        self.assertEqual(len(audited), len(rows))
        return audited

    def test_no_everyday_problem_is_unsound(self):
        rows = [row for row in problem_rows("modern") if row["id"].startswith(("daily", "sumapara"))]
        for options in ([], ["--solver-line"]):
            for row in self.audit(rows, "--nodes", 50_000, *options):
                self.assertNotEqual(row["grade"], "unsound", (row["id"], options))
                self.assertEqual(row["longest"], row["plies"], row["id"])

    def test_a_form_that_rejoins_the_line_is_a_blemish(self):
        rows = [row for row in problem_rows("modern") if row["id"] in ("sumapara-60", "sumapara-64")]
        self.assertEqual([row["grade"] for row in self.audit(rows)], ["blemished"] * 2)

    def test_an_audit_ends_by_itself(self):
        text = self.run_tsume("audit", stdin=ENDLESS, status=3).stdout
        self.assertIn("the node limit was reached", text)
        self.assertIn("--exhaustive", text)
