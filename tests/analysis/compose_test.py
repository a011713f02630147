"""`tsume dupes`, `mine` and `compose`, and the bundled collection."""

import csv
import io
import os
import signal
import unittest

from program import MATE_IN_1, SOURCE, ProgramTest, json_rows, tsume, wait_until

GAMES = ["shogi", "minishogi", "judkins", "56shogi", "gorogoro", "dobutsu", "onerow"]
PROBLEM = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
MIRRORED = "kg7/9/1+R7/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
SWAPPED = "9/9/9/9/9/9/1+r7/9/KG7 w R2B2G3S4N4L18Pgs 1"
BOTH = "9/9/9/9/9/9/7+r1/9/7GK w R2B2G3S4N4L18Pgs 1"
OTHER_HAND = "7gk/9/7+R1/9/9/9/9/9/9 b 2Gr2bg4s4n4l18p 1"

# Sente has a mate in 3, plays a quiet move, and then takes the mate.
GAME = "position sfen p6gk/9/7+R1/9/9/9/9/P8/4K4 b GSP 1 moves 9h9g 9a9b S*1b 2a1b G*2a"


def table_rows(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


class ToolTest(ProgramTest):
    def assert_clean(self, text, count):
        """The problems are sound, with no idle piece or repeat, by their own lines."""
        rows = json_rows(self.run_tsume("audit", "--idle", "--json", stdin=text).stdout)
        self.assertEqual(len(rows), count)
        for row in rows:
            self.assertEqual((row["sound"], row["line_given"]), (True, True), row)
            self.assertNotIn("idle-piece", [found["kind"] for found in row["findings"]], row)
        self.run_tsume("dupes", stdin=text)
        return rows

    def assert_flawless(self, text, count):
        """They are clean, and up to 11 plies have no blemish."""
        rows = self.assert_clean(text, count)
        self.assertEqual([row["id"] for row in rows if row["plies"] <= 11 and row["grade"] != "sound"], [])


class Dupes(ToolTest):
    def test_equal_mirrored_and_swapped_across_files(self):
        self.write("a.tsv", f"id\tsfen\none\t{MATE_IN_1}\ntwo\t{PROBLEM}\n")
        self.write("b.sfen", "\n".join([OTHER_HAND, MIRRORED, SWAPPED, BOTH, PROBLEM]))
        rows = json_rows(self.run_tsume("dupes", "a.tsv", "b.sfen", "--json", status=1).stdout)
        found = [(row["file_line"], row["mirrored"], row["swapped"]) for row in rows]
        self.assertEqual(found, [(2, True, False), (3, False, True), (4, True, True), (5, False, False)])
        for row in rows:
            self.assertEqual(row["first"], {"id": "two", "file": "a.tsv", "file_line": 3})
        text = self.run_tsume("dupes", "a.tsv", "b.sfen", status=1).stdout
        self.assertEqual(text.splitlines()[0], "b.sfen:2 is a.tsv:3 (two), mirrored")

    def test_none(self):
        result = self.run_tsume("dupes", stdin=f"{PROBLEM}\n{OTHER_HAND}\n")
        self.assertEqual(result.stdout, "")
        self.assertIn("0 of 2", result.stderr)

    def test_the_game_and_the_direction_of_a_row_matter(self):
        board = "2k2/5/2P2/5/5/5 b G 1"
        rows = [("56shogi", board), ("gorogoro", board), ("onerow", "3N1k6 w - 1"), ("onerow", "6k1N3 w - 1")]
        self.run_tsume("dupes", stdin="game\tsfen\n" + "".join(f"{game}\t{sfen}\n" for game, sfen in rows))


class Mine(ToolTest):
    def mine(self, *options, game=GAME):
        return json_rows(self.run_tsume("mine", "--json", *options, stdin=game).stdout)

    def test_mates_and_misses(self):
        found = [(row["ply"], row["plies"], row["played"], row["missed"]) for row in self.mine()]
        self.assertEqual(found, [(0, 3, "9h9g", True), (2, 3, "S*1b", False), (4, 1, "G*2a", False)])
        text = self.run_tsume("mine", stdin=GAME).stdout
        self.assertIn("after ply 0, sente mates in 3, MISSED by ▲９七歩", text)

    def test_filters(self):
        self.assertEqual([row["ply"] for row in self.mine("--plies", 1)], [4])
        self.assertEqual([row["ply"] for row in self.mine("--plies", "3-9")], [0, 2])
        self.assertEqual([row["ply"] for row in self.mine("--missed")], [0])

    def test_resigning_with_a_mate_misses_it(self):
        start = GAME.split(" moves")[0]
        self.assertEqual([row["missed"] for row in self.mine(game=start)], [False])
        self.assertEqual([row["missed"] for row in self.mine(game=start + " moves resign")], [True])

    def test_stripping_leaves_a_clean_problem_once(self):
        for options in ([], ["--swap-colours"]):
            text = self.run_tsume("mine", "--strip", "--plies", 3, "--table", *options, stdin=GAME).stdout
            self.assert_clean(text, 1)
            self.assertEqual(table_rows(text)[0]["plies"], "3")

    def test_several_games_make_one_readable_file(self):
        games = "\n".join(["position startpos moves 7g7f", GAME, GAME])
        for form in ("csa", "kifu"):
            self.run_tsume("mine", "--to", form, "-o", f"a.{form}", "--threads", 2, stdin=games)
            self.assertEqual(len(json_rows(self.run_tsume("solve", f"a.{form}", "--json").stdout)), 6)

    def test_a_limit_is_reported(self):
        result = self.run_tsume("mine", "--nodes", 1, stdin=GAME, status=3)
        self.assertIn("left open", result.stderr)


class Compose(ToolTest):
    def compose(self, *options, **keywords):
        return self.run_tsume("compose", "--table", *options, **keywords).stdout

    def test_every_game(self):
        for game in GAMES:
            with self.subTest(game):
                text = self.compose("--game", game, "--plies", "1-3", "--count", 2, "--seed", 5)
                rows = table_rows(text)
                self.assertEqual([row["plies"] for row in rows], ["1", "1", "3", "3"])
                self.assertEqual({row["game"] for row in rows}, {game})
                self.assertTrue(all(int(row["difficulty"]) > 0 for row in rows))
                self.assert_flawless(text, 4)

    def test_a_sacrifice_in_each(self):
        options = ["--game", "judkins", "--plies", 5, "--count", 3, "--seed", 1, "--json"]
        rows = json_rows(self.run_tsume("compose", *options).stdout)
        self.assertEqual([row["sacrifices"] > 0 for row in rows], [True] * 3)

    def test_the_seed_alone_decides(self):
        options = ["--game", "minishogi", "--plies", 3]
        text = self.compose(*options, "--seed", 0, "--count", 6, "--threads", 1)
        self.assertEqual(self.compose(*options, "--seed", 0, "--count", 6, "--threads", 3), text)
        self.assertTrue(text.startswith(self.compose(*options, "--seed", 0, "--count", 2, "--memory", 16)))
        other = self.compose(*options, "--seed", 1, "--count", 6)
        self.assertNotEqual([row["sfen"] for row in table_rows(other)], [row["sfen"] for row in table_rows(text)])

    def test_a_seed_of_its_own_is_printed(self):
        result = self.run_tsume("compose", "--game", "dobutsu", "--table")
        seed = result.stderr.split("--seed ")[1].split()[0]
        self.assertEqual(self.compose("--game", "dobutsu", "--seed", seed), result.stdout)

    def test_records_read_back(self):
        for form in ("kif", "ki2u", "csa", "jkf", "usi", "diagram"):
            options = ["--game", "minishogi", "--plies", 3, "--count", 2, "--seed", 1]
            self.run_tsume("compose", *options, "--to", form, "-o", "a")
            rows = json_rows(self.run_tsume("audit", "a", "--json").stdout)
            self.assertEqual([(row["plies"], row["sound"]) for row in rows], [(3, True)] * 2, form)

    def test_a_board_runs_out(self):
        result = self.run_tsume("compose", "--game", "onerow", "--plies", 1, "--count", 5000, "--seed", 1, status=3)
        self.assertIn("no more", result.stderr)

    def test_the_time_limit(self):
        result = self.run_tsume("compose", "--plies", 99, "--time", 0.05, "--seed", 1, status=3)
        self.assertIn("only 0 of 1", result.stderr)

    def test_a_signal_leaves_the_older_file(self):
        path = self.write("made.tsv", "older")
        process = self.start("compose", "--plies=1", "--count=100000", "--table", "-o", path)
        part = self.folder / "made.tsv.part"
        wait_until(lambda: part.exists() and part.read_text().count("\n") > 1)
        process.send_signal(signal.SIGINT)
        self.assertIn("made.tsv.part", process.communicate()[1])
        self.assertEqual((process.returncode, path.read_text()), (3, "older"))
        self.run_tsume("solve", part)

    def test_bad_requests(self):
        for options in (["--plies", 4], ["--plies", "7-3"], ["--plies", 101], ["--count", 0], ["--table", "--json"]):
            self.assertEqual(self.run_tsume("compose", *options, status=2).stdout, "")


class Collection(ToolTest):
    @unittest.skipIf("-fsanitize=thread" in os.environ.get("TSUME_CC", ""), "it audits 340 problems")
    def test_every_table(self):
        for game in GAMES:
            with self.subTest(game):
                text = (SOURCE / f"problems/{game}.tsv").read_text(encoding="utf-8")
                rows = table_rows(text)
                self.assertEqual({(row["game"], row["source"]) for row in rows}, {(game, "machine-composed")})
                grades = [(int(row["plies"]), int(row["difficulty"])) for row in rows]
                self.assertEqual(grades, sorted(grades))
                self.assertLessEqual({*range(1, 16, 2)}, {plies for plies, _ in grades})
                self.assert_flawless(text, len(rows))
                self.run_tsume("solve", stdin=text)

    def test_practice_uses_it(self):
        (first, *_) = table_rows((SOURCE / "problems/minishogi.tsv").read_text(encoding="utf-8"))
        self.assertIn("Solved!", tsume(stdin=f"practice minishogi\n{first['moves']}\n").stdout)
