"""`tsume helpmate`, what files say of helpmates, and the longest lines."""

import unittest

from program import ENDLESS, MATE_IN_1, ProgramTest, json_rows, table

TWO_WAYS = "4k4/9/9/9/9/9/9/9/9 b RGr2b3g4s4n4l18p 1"
DEFENDER_STARTS = "8k/9/9/9/9/9/9/9/9 w RSr2b4g3s4n4l18p 1"
LONE_PAWN = "4k4/9/9/9/9/9/9/9/9 b P 1"


def board(top_row, hand, bottom_row="・" * 9):
    rows = [top_row, *["・" * 9] * 7, bottom_row]
    cells = {"・": "　　", "玉": "▽玉", "王": "▲玉"}
    lines = ["|" + "|".join(cells[cell] for cell in row) + "|\n" for row in rows]
    return "".join(lines) + f"▲持駒:{hand}\n"


CENTRE = board("・・・・玉・・・・", "飛金")
CORNER = board("・・・・・・・・玉", "飛銀")


class HelpmateTest(ProgramTest):
    def row(self, *arguments, **options):
        return json_rows(self.run_tsume("helpmate", "--json", *arguments, **options).stdout)[0]

    def test_solutions_are_counted_and_judged(self):
        row = self.row("--sfen", TWO_WAYS)
        self.assertEqual((row["plies"], row["solutions"], row["sound"]), (3, 2, False))
        self.assertEqual(row["others"], [{"ply": 2, "line": ["R*5b", "5a4a", "G*4b"]}])
        self.assertEqual(self.row("--sfen", TWO_WAYS, "--lines", 1)["others"], [])
        self.assertTrue(self.row("--sfen", MATE_IN_1)["sound"])
        row = self.row("--sfen", "4k4/9/4P4/9/9/9/9/9/9 b GN 1")
        self.assertEqual((row["solutions"], row["spare"], row["sound"]), (1, "N", False))

    def test_no_mate_and_limits(self):
        row = self.row("--sfen", LONE_PAWN, status=1)
        self.assertEqual((row["verdict"], row["solutions"], "within" in row), ("nomate", 0, False))
        self.assertEqual(self.row("--sfen", TWO_WAYS, "--max-plies", 2, status=1)["within"], 2)
        row = self.row("--sfen", ENDLESS, "--nodes", 5, status=3)
        self.assertEqual((row["limit"], row["solutions"], row["none_within"]), ("nodes", None, 1))

    def test_a_batch_compares_stated_lengths(self):
        rows = table(("a", TWO_WAYS, 3), ("b", TWO_WAYS, 5), columns="id sfen plies")
        output = self.run_tsume("helpmate", "--json", stdin=rows, status=1).stdout
        self.assertEqual([row["agrees"] for row in json_rows(output)], [True, False])

    def test_the_defender_may_start(self):
        expected = self.row("--sfen", DEFENDER_STARTS)
        self.assertEqual((expected["plies"], expected["attacker"]), (4, "sente"))
        for head in ("協力詰 4手\n", "ばか詰（受先）\n", "後手番\n"):
            self.assertEqual(self.row(stdin=head + CORNER)["sfen"], expected["sfen"], head)
        bare = self.row("--sfen", "8k/9/9/9/9/9/9/9/9 w RS 1", "--rest")
        self.assertEqual(bare["sfen"], expected["sfen"])
        two_kings = board("・・・・・・・・玉", "飛銀", "王・・・・・・・・")
        row = self.row(stdin="協力詰 4手\n" + two_kings)
        self.assertEqual((row["plies"], row["attacker"]), (4, "sente"))
        self.assertIn("受先", self.row(stdin=CORNER + "*協力詰 4手\n", status=2)["message"])

    def test_sente_as_the_defender_who_starts_is_written_with_the_turn(self):
        text = "ばか詰（受先）\n後手の持駒：なし\n" + board("・・・・・・・・玉", "なし", "王・・・・・・・・") + "手番:先手\n"
        for form in ("diagram", "bod", "kifu", "ki2u"):
            written = self.run_tsume("convert", "--to", form, stdin=text).stdout
            self.assertIn(" b ", self.run_tsume("convert", "--to", "sfen", stdin=written).stdout, form)

    def test_a_helpmate_is_not_solved_as_an_ordinary_problem(self):
        heads = ["協力詰 3手", "ばか詰３手", "分類：協力詰", "*バカ詰", "手数：協力詰3手", "第1問 協力詰"]
        for text in [f"{head}\n{CENTRE}" for head in heads] + [CENTRE + "協力詰 3手\n"]:
            self.assertEqual(self.row(stdin=text)["plies"], 3, text)
            for command in ("solve", "audit"):
                result = self.run_tsume(command, "--quiet", stdin=text, status=2)
                self.assertIn("helpmate", result.stderr, text)
        self.assertFalse(self.row(stdin="協力詰 ５手\n" + CENTRE, status=1)["agrees"])
        self.assertIn("安南", self.row(stdin="安南協力詰 3手\n" + CENTRE, status=2)["message"])
        passing = self.run_tsume("solve", stdin="*協力詰の作家の普通作\n" + CENTRE, status=1)
        self.assertIn("mentions helpmates", passing.stderr)

    def test_what_it_writes_reads_back_as_a_helpmate(self):
        for sfen in (TWO_WAYS, DEFENDER_STARTS):
            expected = self.row("--sfen", sfen)
            for output in ("--to=kif", "--to=ki2u", "--to=jkf", "--to=csa", "--to=sheet", "--json"):
                text = self.run_tsume("helpmate", "--sfen", sfen, output, binary=True).stdout
                self.assertEqual(self.row(stdin=text)["line"], expected["line"], output)
                self.assertIn("helpmate", self.run_tsume("solve", stdin=text, status=2).stderr)
        self.assertIn("協力詰　3手", self.run_tsume("helpmate", "--sfen", TWO_WAYS, "--to=svg").stdout)

    def test_the_repl_puts_the_solutions_in_the_record(self):
        script = f"{TWO_WAYS}\nhelpmate\nlast\ncheckmate\nsave a.kifu\n"
        self.assertIn("2 solutions", self.run_tsume("repl", stdin=script).stdout)
        self.assertIn("変化：2手", (self.folder / "a.kifu").read_text("utf-8"))

    def test_a_line_of_100000_plies_is_written_read_and_played_back(self):
        line = "position startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 25_000
        for name in ("kifu", "ki2u", "csa", "jkf"):
            text = self.run_tsume("convert", "--to", name, stdin=line).stdout
            back = self.run_tsume("convert", "--to", "usi", stdin=text).stdout
            self.assertTrue(back.split("moves")[1].split() == line.split()[3:], name)
        self.write("long.usi", line)
        script = "load long.usi\ngoto 99999\nsfen\n"
        self.assertIn(" w - 100000", self.run_tsume("repl", stdin=script).stdout)
        refusal = self.run_tsume("convert", "--to", "usi", stdin=line + " 5i5h", status=2)
        self.assertIn("limit of 100000", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
