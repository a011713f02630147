"""A doubt about a mate's length travels with the answer into every output."""

import re

from program import ENDLESS, MATE_IN_3, NO_MATE, ProgramTest, json_rows, table

LONG_VARIATION = "5+Bs1k/9/5G2g/9/9/9/9/9/9 b 2G2rb3s4n4l18p 1"
LONG_MATE = "4k/5/5/P3s/2sP1/K4 w 2R2G2b 1"
COOKED = "7gk/9/6P+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l17p 1"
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

    def audited_caption(self, sfen, *options, moves="", status):
        rows = table(("a", sfen, 27, moves), columns="id sfen plies moves")
        options = ("--threads", 1, "--to", "kifu", *options)
        record = self.run_tsume("audit", *options, stdin=rows, status=status).stdout
        picture = self.run_tsume("convert", "--to", "svg", stdin=record).stdout
        return "".join(re.findall(r"\d+手詰[^<]*", picture))

    def test_an_audit_of_the_solvers_line(self):
        limit, plies = self.limit_before_the_proof()
        self.assertEqual(self.audited_caption(LONG_MATE, *limit, status=3), f"{plies}手詰（最短は未証明）")
        self.assertEqual(self.audited_caption(ENDLESS, "--nodes", 100, status=3), "27手詰（出典の手数、未解決）")
        self.assertEqual(self.audited_caption(LONG_VARIATION, status=1), "3手詰（変長5手）")
        self.assertEqual(self.audited_caption(MATE_IN_3, status=1), "3手詰")
        self.assertEqual(self.audited_caption(NO_MATE, status=1), "")

    def test_an_audit_of_a_given_line(self):
        line = " ".join(json_rows(self.solve(MATE_IN_3, "--json"))[0]["line"])
        self.assertEqual(self.audited_caption(MATE_IN_3, moves=line, status=1), "3手詰")
        caption = self.audited_caption(MATE_IN_3, "--nodes", 1, moves=line, status=3)
        self.assertEqual(caption, "3手詰（出典の手数、未確認）")
        slow = "2c2a 1a2a S*3b 2a1a G*2a 1a1b G*2c"
        self.assertEqual(self.audited_caption(COOKED, moves=slow, status=1), "7手詰（早詰あり）")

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
