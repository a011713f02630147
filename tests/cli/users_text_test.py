"""A stranger's text stays text: it commands no terminal, and no spreadsheet runs it."""

import csv
import io
import re

from program import MATE_IN_3, ProgramTest, json_rows, table, tsume

CONTROLS = "\x1b[2J\x07\x7f\x85\x9b31m\x9d"
ANY_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
FORMATS = "diagram bod sfen usi kifu ki2u csa csa3 jkf sheet svg html sheet-html".split()
COMMANDS = [
    *(["convert", "--to", name] for name in FORMATS),
    *(["solve", "--to", name] for name in ("kifu", "html")),
    *([name, *json] for name in ("solve", "audit", "repair", "dupes", "mine") for json in ([], ["--json"])),
    ["mine", "--table"], ["solve", "--tree"], ["replay"], ["moves"], ["checkmate"], ["verify"],
    ["eval", "--nodes", 100], ["dupes", "--similar"], ["dupes", "--similar", "--json"],
]
# Sente has a mate in 3, plays a quiet move, and then takes the mate.
GAME = "p6gk/9/7+R1/9/9/9/9/P8/4K4 b GSP 1 moves 9h9g 9a9b S*1b 2a1b G*2a"


class UsersText(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        bod = self.run_tsume("convert", "--to", "bod", "--sfen", MATE_IN_3).stdout
        keys = ("作品番号", "作品名", "作者", "先手", "出典", f"key{CONTROLS}")
        headers = "".join(f"{key}：a{CONTROLS}b\n" for key in keys)
        moves = f"*c{CONTROLS}\n1 ５二馬(85)\n*d{CONTROLS}\n&e{CONTROLS}\n"
        self.inputs = [
            self.write(f"kifu{CONTROLS}.kifu", headers + bod + moves),
            self.write(f"rows{CONTROLS}.tsv", table(*[(f"a{CONTROLS}", GAME), ("", GAME)] * 2)),
            self.write(f"bad{CONTROLS}.txt", f"{bod}1 ５二{CONTROLS}\n{MATE_IN_3} moves {CONTROLS}\n"),
            self.folder / f"missing{CONTROLS}",
        ]

    def assert_text(self, text: str, where: object) -> None:
        self.assertIsNone(ANY_CONTROL.search(text), (where, text))

    def test_no_command_prints_a_control_character(self) -> None:
        for command in COMMANDS:
            results = [tsume(*command, path, cwd=self.folder) for path in self.inputs]
            self.assertNotIn("tsume help", results[0].stderr, command)
            for result in results:
                with self.subTest(command=command):
                    self.assertTrue(result.stdout or result.stderr)
                    self.assert_text(result.stdout + result.stderr, command)

    def test_nor_does_a_mistake_in_typing(self) -> None:
        for arguments in ([CONTROLS], ["solve", f"--{CONTROLS}"], ["solve", "--game", CONTROLS],
                          ["help", CONTROLS], ["solve", "--sfen", CONTROLS],
                          ["solve", "--sfen", MATE_IN_3, "-o", f"none/{CONTROLS}/x"]):
            self.assert_text(self.run_tsume(*arguments, status=2).stderr, arguments)
        lines = f"usi\n{CONTROLS}\nposition sfen {CONTROLS}\nsetoption name Level value {CONTROLS}\n"
        self.assert_text(self.run_tsume(stdin=lines).stdout, "usi")

    def test_nor_does_the_repl(self) -> None:
        commands = ["show", "line", "header", "next", "solve", "audit", "problems", "tree", "var",
                    f"comment {CONTROLS}", f"save out{CONTROLS}.kifu", f"load {CONTROLS}", CONTROLS]
        for path in self.inputs:
            for command in commands:
                result = tsume(path, stdin=command + "\n", cwd=self.folder)
                with self.subTest(command=command):
                    self.assert_text(result.stdout + result.stderr, command)

    def test_file_names_have_none(self) -> None:
        rows = table((f"a{CONTROLS}\u202egvs.exe", MATE_IN_3))
        self.run_tsume("convert", "--to", "svg", "--output", "out/", stdin=rows)
        self.run_tsume("solve", "--proof", "proofs/", stdin=rows)
        names = [path.name for name in ("out", "proofs") for path in (self.folder / name).iterdir()]
        self.assertEqual(sorted(names), ["a_[2J____31m__gvs.exe.proof", "a_[2J____31m__gvs.exe.svg"])

    def test_a_table_has_no_formula_and_is_read_back(self) -> None:
        for name in ('=HYPERLINK("x","y")&', "+1", "-1", "@A1", "#1"):
            rows = table((name, GAME))
            found = json_rows(self.run_tsume("mine", "--json", stdin=rows).stdout)[0]
            text = self.run_tsume("mine", "--table", stdin=rows).stdout
            for cell in list(csv.reader(io.StringIO(text), delimiter="\t"))[1]:
                self.assertNotIn(cell[0], "=+-@")
            row = json_rows(self.run_tsume("solve", "--json", stdin=text).stdout)[0]
            self.assertIn(name, row["id"])
            self.assertEqual((row["id"], row["sfen"]), (found["id"], found["sfen"]))
