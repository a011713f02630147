"""A doubt about a mate's length travels with the answer into every output."""

import re

from program import ENDLESS, MATE_IN_3, ProgramTest, json_rows, table

LONG_VARIATION = "5+Bs1k/9/5G2g/9/9/9/9/9/9 b 2G2rb3s4n4l18p 1"
LONG_MATE = "4k/5/5/P3s/2sP1/K4 w 2R2G2b 1"
PICTURES = ("html", "svg")
KIFU = ("kifu", "ki2u", "csa", "jkf")


class Doubts(ProgramTest):
    def solve(self, sfen, *options, status=0):
        return self.run_tsume("solve", "--threads", 1, "--sfen", sfen, *options, status=status).stdout

    def limit_before_the_proof(self):
        """A node limit at which LONG_MATE has a line, and that line's length."""
        (whole,) = json_rows(self.solve(LONG_MATE, "--json"))
        nodes = whole["nodes"] // 4
        (row,) = json_rows(self.solve(LONG_MATE, "--json", "--nodes", nodes))
        self.assertEqual((row["verdict"], row["shortest"]), ("mate", False))
        return ("--nodes", nodes), row["longest"]

    def test_a_proved_length_has_no_note(self):
        for format_ in PICTURES + KIFU:
            self.assertNotIn("手数注記", self.solve(MATE_IN_3, "--to", format_))

    def test_an_unproved_length(self):
        limit, plies = self.limit_before_the_proof()
        self.assertIn(f"mate in {plies}, not proved shortest", self.solve(LONG_MATE, *limit))
        for format_ in PICTURES:
            self.assertIn(f"{plies}手詰（最短は未証明）", self.solve(LONG_MATE, *limit, "--to", format_))
        for format_ in KIFU:
            self.solve(LONG_MATE, *limit, "--to", format_, "--output", f"out.{format_}")
            page = self.run_tsume("convert", f"out.{format_}", "--to", "html").stdout
            self.assertIn(f"{plies}手詰（最短は未証明）", page, format_)
        result = self.run_tsume("solve", "--threads", 1, "--sfen", LONG_MATE, *limit, "--to", "usi")
        self.assertIn("not proved shortest", result.stderr)

    def test_solving_again_drops_the_note(self):
        limit, _ = self.limit_before_the_proof()
        self.solve(LONG_MATE, *limit, "--to", "kifu", "--output", "out.kifu")
        result = self.run_tsume("solve", "out.kifu", "--shortest", "--to", "kifu", "--tree-moves", 0)
        self.assertNotIn("手数注記", result.stdout)

    def test_the_first_line_found(self):
        self.assertIn("最善は未確認", self.solve(MATE_IN_3, "--length", "any", "--to", "svg"))

    def test_a_long_variation(self):
        self.assertIn("3手詰（変長5手）", self.solve(LONG_VARIATION, "--to", "svg"))
        self.assertIn("mate in 5 (3 by the main line)", self.solve(LONG_VARIATION, "--try", "G*2a"))

    def test_the_headline_is_the_length_that_a_bound_finds(self):
        sfen = "BG2k/2P2/1B3/5/5 b 2SP2rg 1"
        plies = int(re.search(r"mate in (\d+), proved shortest", self.solve(sfen))[1])
        self.assertIn(f"mate in {plies},", self.solve(sfen, "--max-plies", plies))
        self.assertIn("no mate within", self.solve(sfen, "--max-plies", plies - 2, status=1))

    def test_a_stated_length_is_no_result(self):
        for sfen, option, words, status in (
            (ENDLESS, ("--nodes", 100), "未解決", 3),
            (MATE_IN_3, ("--max-plies", 1), "1手以内では詰まない", 1),
        ):
            rows = table(("a", sfen, 27), columns="id sfen plies")
            page = self.run_tsume("solve", *option, "--to", "html", stdin=rows, status=status).stdout
            self.assertIn(f"27手詰（出典の手数、{words}）", page)

    def test_usi(self):
        for length, sfen, doubt in (
            ("book", MATE_IN_3, None),
            ("book", LONG_VARIATION, "mate in 5, proved shortest; the main line has 3"),
            ("any", MATE_IN_3, "may not be best play"),
        ):
            script = f"usi\nsetoption name Length value {length}\nposition sfen {sfen}\ngo mate infinite\n"
            lines = self.run_tsume("usi", stdin=script).stdout.splitlines()
            self.assertTrue(lines[-1].startswith("checkmate "), lines)
            self.assertIn(doubt or "info time", lines[-2])

    def test_mine(self):
        limit, plies = self.limit_before_the_proof()
        command = ("mine", "--threads", 1, "--sfen", LONG_MATE, *limit)
        self.assertIn(f"mates in at most {plies}:", self.run_tsume(*command).stdout)
        self.assertFalse(json_rows(self.run_tsume(*command, "--json").stdout)[0]["shortest"])
        self.assertEqual(self.run_tsume(*command, "--table").stdout.splitlines()[1].split("\t")[3], "")
        self.assertIn("最短は未証明", self.run_tsume(*command, "--to", "kifu").stdout)

    def test_the_repl(self):
        self.write("a.sfen", LONG_VARIATION)
        result = self.run_tsume(stdin="load a.sfen\nhint\ntree\nload a.sfen\nsolve\nsave a.html\n")
        self.assertEqual(result.stdout.count("ate in 5 (3 by the main line)"), 2)
        self.assertIn("3手詰（変長5手）", (self.folder / "a.html").read_text(encoding="utf-8"))
