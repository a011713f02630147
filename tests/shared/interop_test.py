"""What tsume writes opens as the same game in three npm packages: install them, and set NODE_PATH.

`.ci/run` has their versions.
"""

import os
import random
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Union

from program import SOURCE, ProgramTest, json_rows

SHARED = Path(os.environ["TSUME_SHARED"])
KAKINOKI = ("kif", "kifu", "ki2", "ki2u")
WITH_VARIATIONS = (*KAKINOKI, "jkf")
FORMATS_READ = {
    "tsshogi": (*WITH_VARIATIONS, "csa", "csa3", "usi"),
    "json-kifu-format": (*WITH_VARIATIONS, "csa"),
    "shogiops": ("kif", "kifu", "csa", "csa3"),
}
HANDICAPS = {
    "平手": "lnsgkgsnl/1r5b1",
    "香落ち": "lnsgkgsn1/1r5b1",
    "右香落ち": "1nsgkgsnl/1r5b1",
    "角落ち": "lnsgkgsnl/1r7",
    "飛車落ち": "lnsgkgsnl/7b1",
    "飛香落ち": "lnsgkgsn1/7b1",
    "二枚落ち": "lnsgkgsnl/9",
    "三枚落ち": "lnsgkgsn1/9",
    "四枚落ち": "1nsgkgsn1/9",
    "五枚落ち": "2sgkgsn1/9",
    "左五枚落ち": "1nsgkgs2/9",
    "六枚落ち": "2sgkgs2/9",
    "左七枚落ち": "2sgkg3/9",
    "右七枚落ち": "3gkgs2/9",
    "八枚落ち": "3gkg3/9",
    "十枚落ち": "4k4/9",
}
# Each ending as tsshogi names it in KIF, and as CSA and JKF code it with sente to move.
ENDINGS = {
    "中断": ("interrupt", "CHUDAN"),
    "投了": ("resign", "TORYO"),
    "持将棋": ("impass", "JISHOGI"),
    "千日手": ("repetitionDraw", "SENNICHITE"),
    "詰み": ("mate", "TSUMI"),
    "不詰": ("noMate", "FUZUMI"),
    "切れ負け": ("timeout", "TIME_UP"),
    "反則勝ち": ("foulWin", "-ILLEGAL_ACTION"),
    "反則負け": ("foulLose", "ILLEGAL_MOVE"),
    "封じ手": ("封じ手", "CHUDAN"),
    "入玉勝ち": ("enteringOfKing", "KACHI"),
    "不戦勝": ("winByDefault", "CHUDAN"),
    "不戦敗": ("loseByDefault", "CHUDAN"),
    "引き分け": ("引き分け", "HIKIWAKE"),
    "最大手数": ("最大手数", "MAX_MOVES"),
    "トライ": ("トライ", "CHUDAN"),
}
WITHOUT_SUMMARY = list(ENDINGS)[-6:]
TSSHOGI_NAMES = {code: name for name, code in reversed(ENDINGS.values())} | {
    "HIKIWAKE": "draw",
    "MAX_MOVES": "maxMoves",
    # tsshogi 2.2.0 takes the sign for the winner's, where CSA and Kifu for JS have the offender's.
    "+ILLEGAL_ACTION": "foulLose",
    "-ILLEGAL_ACTION": "foulLose",
}
DEAD_PAWN = "7pk/7p1/7p1/7p1/7p1/7p1/7p1/7p1/7p1"  # a sample that breaks the rules
Row = dict[str, Any]


def node(script: str, *arguments: object) -> str:
    command = ["node", SOURCE / "tests/support" / script, *map(str, arguments)]
    return subprocess.check_output(command, text=True)


def position(sfen: str) -> tuple[str, str, list[str]]:
    """Without the move number, and whatever the order of the hands."""
    board, turn, hands = sfen.split()[:3]
    return board, turn, sorted("".join(c + " " * c.isalpha() for c in hands).split())


def expected_ending(reader: str, target: str, word: str, sente_moves: bool) -> Union[str, None]:
    name, code = ENDINGS[word]
    code = code if sente_moves else code.replace("-", "+")
    code = "JISHOGI" if (target, code) == ("csa", "MAX_MOVES") else code
    if reader == "shogiops" or target == "usi":
        return None
    if word in WITHOUT_SUMMARY and target in KAKINOKI:
        return name if reader == "tsshogi" and target.startswith("kif") else None
    if reader == "tsshogi":
        return name if target in KAKINOKI else TSSHOGI_NAMES[code]
    return code


class ReadBack(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        folders = os.environ.get("NODE_PATH", "").split(os.pathsep)
        found = all(any(Path(path, name).is_dir() for path in folders) for name in FORMATS_READ)
        if not found or not shutil.which("node"):
            self.skipTest(f"node needs {', '.join(FORMATS_READ)}: set NODE_PATH")

    def read_back(self, inputs: Sequence[Union[str, bytes]]) -> Iterator[tuple[str, str, int, Row]]:
        """Each reader, each format that it reads, each input's index, and what it made of that."""
        for target in FORMATS_READ["tsshogi"]:
            files = [self.write(f"{i}.{target}", self.convert(data, target))
                     for i, data in enumerate(inputs)]
            for reader in (name for name, formats in FORMATS_READ.items() if target in formats):
                rows = json_rows(node("read_back.mjs", reader, *files))
                self.assertEqual(len(rows), len(inputs))
                for index, row in enumerate(rows):
                    yield reader, target, index, row

    def convert(self, data: Union[str, bytes], target: str) -> bytes:
        return self.run_tsume("convert", "--to", target, stdin=data, binary=True).stdout

    def assert_game(self, reader: str, target: str, row: Row, start: str, lines: list[str]) -> None:
        where = f"{reader} on {target}: {start} moves {lines[0]}"
        if reader == "shogiops" and target.startswith("csa") and start.startswith(DEAD_PAWN):
            self.assertIn("ERR_PIECES_MUST_PROMOTE", row["error"])
            return
        self.assertIsNone(row.get("error"), where)
        self.assertEqual(position(row["start"]), position(start), where)
        has_variations = reader != "shogiops" and target in WITH_VARIATIONS
        self.assertEqual(row["lines"], lines if has_variations else lines[:1], where)

    def assert_trees(self, inputs: Sequence[Union[str, bytes]], starts: Sequence[str]) -> list[Row]:
        """Every reader finds the start, tsume's main line, and the variations that tsshogi does."""
        files = [self.write(f"{i}.kifu", self.convert(x, "kifu")) for i, x in enumerate(inputs)]
        trees = json_rows(node("read_back.mjs", "tsshogi", *files))
        for data, tree in zip(inputs, trees):
            ours = self.convert(data, "usi").decode().partition(" moves ")[2]
            self.assertEqual(tree["lines"][0], ours.strip())
        for reader, target, index, row in self.read_back(inputs):
            self.assert_game(reader, target, row, starts[index], trees[index]["lines"])
        return trees

    def test_every_handicap_with_every_ending(self) -> None:
        cases = []
        for number, (handicap, gote) in enumerate(HANDICAPS.items()):
            is_even = handicap == "平手"
            start = f"{gote}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {'bw'[not is_even]} -"
            moves = [("３四歩(33)", "3c3d"), ("７六歩(77)", "7g7f"), ("４四歩(43)", "4c4d")][is_even:]
            for place, word in enumerate(ENDINGS):
                played = moves[: 1 + (number + place) % 2]
                text = "後手：乙\n先手：甲\n" if is_even else "上手：乙\n下手：甲\n"
                text += f"開始日時：2024/05/14(火) 10:00\n持ち時間：各25分\n手合割：{handicap}\n"
                for ply, move in enumerate([*(kif for kif, _ in played), word], 1):
                    text += f"{ply} {move} ( 0:01/00:00:01)\n" + "*注\n" * (number % 3 == 0)
                line = " ".join(usi for _, usi in played)
                cases.append((text, start, line, word, len(played) % 2 != is_even))
        for reader, target, index, row in self.read_back([case[0] for case in cases]):
            text, start, line, word, sente_moves = cases[index]
            self.assert_game(reader, target, row, start, [line])
            ending = expected_ending(reader, target, word, sente_moves)
            self.assertEqual(row.get("ending"), ending, (reader, target, text))
            if reader != "shogiops" and target != "usi":
                self.assertEqual(row["players"], ["甲", "乙"], (reader, target, text))

    def test_samples(self) -> None:
        table = (SHARED / "samples/expected.tsv").read_text(encoding="utf-8")
        rows = [line.split("\t") for line in table.splitlines()[1:]]
        inputs = [(SHARED / "samples" / row[0]).read_bytes() for row in rows]
        for row, tree in zip(rows, self.assert_trees(inputs, [row[1] for row in rows])):
            self.assertEqual(len(tree["lines"][0].split()), int(row[2]), row[0])

    def test_random_games_from_the_start_and_from_the_middle(self) -> None:
        games = node("tsshogi.cjs", "games", 40, 300).splitlines()
        starts = ["lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -"] * len(games)
        chance = random.Random(1)
        for game in games[:20]:
            moves = game.split()[3:]
            ply = chance.randrange(1, len(moves))
            sfen = self.run_tsume("convert", "--ply", ply, "--to", "sfen", stdin=game).stdout
            starts.append(sfen)
            games.append(f"position sfen {sfen.strip()} moves {' '.join(moves[ply:])}")
        for reader, target, index, row in self.read_back(games):
            line = games[index].partition(" moves ")[2]
            self.assert_game(reader, target, row, starts[index], [line])

    def test_solutions_with_their_variations(self) -> None:
        starts = []
        for name in ("mate5", "mate7"):
            rows = (SHARED / f"problems/{name}.tsv").read_text().splitlines()[1:11]
            starts += [row.split("\t")[1] for row in rows]
        solve = ("solve", "--to", "kifu", "--threads", 1, "--sfen")
        trees = self.assert_trees([self.run_tsume(*solve, sfen).stdout for sfen in starts], starts)
        self.assertGreater(sum(len(tree["lines"]) for tree in trees), 2 * len(trees))

    def test_variations_and_headers_that_have_tripped_readers(self) -> None:
        opening = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n"
        inputs = [
            opening + "3 ２六歩(27)\n変化：3手\n3 ２二角成(88)\n4 同　銀(31)\n変化：4手\n4 同　飛(82)\n",
            opening + "&しおり\n3 投了\n*注\n&終\n",
            "後手番の勝率：5割\nまで：a\n▲印：b\n" + opening,
        ]
        start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -"
        self.assertEqual(len(self.assert_trees(inputs, [start] * len(inputs))[0]["lines"]), 3)

    def test_a_position_as_bod_and_a_minishogi_game(self) -> None:
        sfen = "3sks3/9/4S4/9/1+B7/9/9/9/9 w S2rb4g4n4l18p 51"
        bod = self.write("position.bod", self.convert(sfen, "bod"))
        for reader in FORMATS_READ:
            (row,) = json_rows(node("read_back.mjs", reader, bod))
            self.assert_game(reader, "bod", row, sfen, [""])
        sfen = "rbsgk/4p/5/P4/KGSBR b - 1"
        kif = self.write("mini.kif", self.convert(f"{sfen} moves 1e1b 1a1b 5d5c R*3c", "kif"))
        (row,) = json_rows(node("read_back.mjs", "shogiops", kif))
        self.assert_game("shogiops", "kif", row, sfen, ["1e1b 1a1b 5d5c R*3c"])


class Cases(ProgramTest):
    def converted(self, name: str, target: str) -> str:
        return self.run_tsume("convert", SHARED / "cases" / name, "--to", target).stdout

    def test_the_reference_cases(self) -> None:
        self.assertIn("|v香v桂v銀v金v玉v金v銀v桂 ・|一", self.converted("three-piece.usi", "kifu"))
        self.assertIn("先手：ﾃｽ\n", self.converted("declared-sjis.csa", "kifu"))
        kifu = self.converted("v3.csa", "kifu")
        for line in ("持ち時間：900+0+5", "最大手数：320", "持将棋：27", "*read me"):
            self.assertIn(f"\n{line}\n", kifu)
        self.assertNotIn("skip me", kifu)
