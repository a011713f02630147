"""`solve --to sheet`: what it says, that all of it is true, and that it is read back."""

import json
import re

from program import ENDLESS, MATE_IN_3, NO_MATE, SOURCE, ProgramTest, json_rows

FIRST = SOURCE / "problems/first.txt"
BLOCKS = "8k/6S2/7G1/9/9/9/9/9/R8 b r2b3g3s4n4l18p 1"
COOKED = ("--rest", "--sfen", "7gk/9/6P+R1/9/9/9/9/9/9 b GS 1")


def answer(sheet):
    return sheet[sheet.index("【作意】") :]


def lines_of(moves, path=()):
    """Each line of a JKF as its moves and its ending."""
    for entry in moves:
        for fork in entry.get("forks", []):
            yield from lines_of(fork, path)
        if "move" in entry:
            move = entry["move"]
            to = "{x}{y}".format(**move["to"])
            start = "{x}{y}".format(**move["from"]) if "from" in move else move["piece"]
            path = (*path, (start, to, move.get("promote", False)))
    yield path, moves[-1].get("special")


def usi(move):
    start, to, promotes = move
    drops = dict(FU="P*", KY="L*", KE="N*", GI="S*", KI="G*", KA="B*", HI="R*")
    squares = [drops.get(it) or it[0] + " abcdefghi"[int(it[1])] for it in (start, to)]
    return "".join(squares) + "+" * promotes


def sample(game, step):
    rows = (SOURCE / f"problems/{game}.tsv").read_text(encoding="utf-8").splitlines()
    return "\n".join(rows[:1] + rows[1::step]) + "\n"


class Sheet(ProgramTest):
    maxDiff = None

    def sheet(self, *arguments, **options):
        return self.run_tsume("solve", "--to", "sheet", "--threads", 1, *arguments, **options).stdout

    def convert(self, text, *arguments):
        return self.run_tsume("convert", "-", "--to", *arguments, stdin=text)

    def test_every_line_is_true(self):
        sheets = self.sheet("-", stdin=sample("shogi", 5))
        mates, escapes = [], []
        for record in json_rows(self.convert(sheets, "jkf").stdout):
            start = self.convert(json.dumps(record), "sfen", "--ply", 0).stdout.strip()
            (main, _), *sides = reversed(list(lines_of(record["moves"])))
            for moves, ending in sides:
                fork = next(i for i, move in enumerate(moves) if move != main[i])
                self.assertEqual(ending == "FUZUMI", fork % 2 == 0, (start, moves))
                for ply in range(fork + 1, len(moves) + 1):
                    position = f"{start} moves {' '.join(map(usi, moves[:ply]))}"
                    if ending == "FUZUMI" and ply % 2 == 0:
                        escapes.append(position)
                    elif ending == "TSUMI" and ply % 2 == 0:
                        mates.append((position, len(moves) - ply))
        self.assertGreater(min(len(mates), len(escapes)), 15)

        def solve(positions, *options, **expected):
            text = "\n".join(positions)
            result = self.run_tsume("solve", "-", "--ply", "end", "--json", *options, stdin=text, **expected)
            return json_rows(result.stdout)

        self.assertEqual([row["verdict"] for row in solve(escapes, status=1)], ["nomate"] * len(escapes))
        rows = solve([position for position, _ in mates], "--shortest")
        self.assertEqual([row["longest"] for row in rows], [plies for _, plies in mates])

    def test_it_is_read_back_on_every_board_and_in_both_languages(self):
        games = sorted(path.stem for path in SOURCE.glob("problems/*.tsv"))
        self.assertGreater(len(games), 4)
        for number, game in enumerate(games):
            with self.subTest(game):
                style = ("--lang", "ja", "--nama") if number % 2 else ()
                sheets = self.sheet("-", *style, stdin=sample(game, 9))
                for text in sheets, sheets.replace("\n", "\r\n"), re.sub("#.*\n", "", sheets):
                    again = self.convert(text, "sheet", *style)
                    self.assertEqual((again.stdout, again.stderr), (sheets, ""))

    def test_a_whole_tree_is_read_back(self):
        source = self.run_tsume("solve", "-", "--to", "jkf", stdin=sample("shogi", 7)).stdout
        sheets = self.convert(source, "sheet").stdout

        def trees(text):
            return [sorted(lines_of(record["moves"]), key=str) for record in json_rows(text)]

        self.assertEqual(trees(self.convert(sheets, "jkf").stdout), trees(source))

    def test_blocks_that_are_answered_alike_share_a_word(self):
        moves = "【作意】91飛成、イ21歩合、同龍まで3手詰\n【変化】\nイ 21他合は同龍まで3手駒余り\nイ 31合は同龍以下\n"
        text = self.convert(BLOCKS, "sheet").stdout + moves
        (record,) = json_rows(self.convert(text, "jkf").stdout)
        self.assertEqual(len(list(lines_of(record["moves"]))), 14)
        self.assertEqual(self.convert(text, "sheet", "--lang", "ja").stdout, text)

    def test_letters_come_in_order(self):
        for sheet in self.sheet("-", stdin=sample("shogi", 9)).split("\n\n"):
            main, *notes = re.split("\n【", answer(sheet))
            for letters in "イロハニホヘトチ", "ABCDEFGH":
                used = "".join(re.findall(f"[{letters}]", main))
                self.assertEqual(used, letters[: len(used)])
                self.assertEqual(set(re.findall(f"(?m)^[{letters}]", "\n".join(notes))), set(used))

    def test_moves_are_in_magazine_style(self):
        kifu = "4k4/9/3S1G3/9/9/9/9/9/9 b G 1 moves G*4b 5a6a 6c7b"
        self.assertEqual(answer(self.convert(kifu, "sheet").stdout), "【作意】42金打、61玉、72銀不成\n")
        self.assertIn("72銀生\n", self.convert(kifu, "sheet", "--nama").stdout)

    def test_a_cook_is_told(self):
        result = self.run_tsume("solve", *COOKED, "--to", "sheet")
        self.assertRegex(result.stdout, r"【別手順】.*\nA  21龍は同玉、.*（余詰の一例）\n")
        self.assertIn("※検討：unsound", result.stdout)
        self.assertIn("unsound", result.stderr)

    def test_the_main_line_is_the_file_s(self):
        own = f"{MATE_IN_3} moves 8e5b 4a5b S*4b"
        other = f"{MATE_IN_3} moves 8e5b 6a5b S*6b"
        sheets = [answer(self.sheet("-", "--ply", 0, stdin=text)) for text in (own, other)]
        self.assertRegex(sheets[0], "^【作意】A?52馬、イ?同銀左、42銀打?まで3手詰")
        self.assertRegex(sheets[1], "^【作意】A?52馬、イ?同銀右、62銀打?まで3手詰")
        solved = [self.sheet("-", "--ply", 0, "--solver-line", stdin=text) for text in (own, other)]
        self.assertEqual(*solved)

    def test_a_new_sheet_replaces_our_remarks_and_keeps_the_author_s(self):
        sheet = self.sheet(FIRST) + "※作者の言葉：<b>初手&\n"
        again = self.sheet("-", stdin=sheet)
        self.assertEqual(sorted(again.splitlines()), sorted(sheet.splitlines()))
        page = self.convert(sheet, "sheet-html").stdout
        self.assertIn("作者の言葉：&lt;b&gt;初手&amp;", page)
        self.assertIn("<b>A</b>12銀", page)

    def test_a_note_that_cannot_be_played_is_kept_as_text(self):
        sheet = self.sheet(FIRST)
        for note in "イ 同金は99飛まで3手", "ヌ 同金は21金まで3手", "イ 同金は21金でどうか":
            result = self.convert(sheet + note + "\n", "sheet")
            self.assertEqual(result.stdout, sheet + f"※{note}\n")
            self.assertIn("is kept as a comment", result.stderr)

    def test_a_later_version_is_refused(self):
        sheet = self.sheet(FIRST).replace("version=1", "version=2")
        result = self.run_tsume("convert", "-", "--to", "sfen", stdin=sheet, status=2)
        self.assertIn("stdin:1: the sheet is of a version", result.stderr)

    def test_what_is_no_mate_or_unknown_says_so(self):
        sheet = self.sheet("--sfen", NO_MATE, status=1)
        self.assertIn("\nまで0手で不詰\n", sheet)
        self.run_tsume("solve", "-", stdin=sheet)
        self.assertIn("未解決", self.sheet("--sfen", ENDLESS, "--nodes", 100, status=3))

    def test_options_are_obeyed_or_refused(self):
        for options in ["--tree"], ["--shortest"], ["--length", "any"], ["--max-plies", 3]:
            self.assertEqual(self.sheet(FIRST, *options, status=2), "")
        for option in "--nama", "--solver-line":
            self.assertIn("needs --to sheet", self.run_tsume("solve", FIRST, option, status=2).stderr)
        self.assertRegex(self.sheet(FIRST, "--difficulty"), r"\n難易度：\d+\n")

    def test_the_repl_shows_and_saves_it(self):
        script = f"load {FIRST}\nsolve --to sheet\nsolve\nnext\nsave entry.txt --to sheet\n"
        self.assertIn(self.sheet(FIRST), self.run_tsume("repl", stdin=script).stdout)
        self.assertEqual((self.folder / "entry.txt").read_text(encoding="utf-8"), self.sheet(FIRST))
