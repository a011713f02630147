"""Public kifu files with known contents, and inputs that have broken other readers."""

import csv
import os
from pathlib import Path

from program import ProgramTest

SAMPLES = Path(os.environ["TSUME_SHARED"]) / "samples"
OPENING = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n"
BOARD = "4k4/9/4P4/9/9/9/9/9/9"


def table(name):
    with open(SAMPLES / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def bod(gote, sente):
    middles = ["v玉", " ・", " 歩"] + [" ・"] * 6
    rows = [f"|{' ・' * 4}{cell}{' ・' * 4}|{n}" for cell, n in zip(middles, "一二三四五六七八九")]
    border = "+" + "-" * 27 + "+"
    lines = [f"後手の持駒：{gote}", "  ９ ８ ７ ６ ５ ４ ３ ２ １", border, *rows, border]
    return "\n".join([*lines, f"先手の持駒：{sente}", ""])


class Samples(ProgramTest):
    def convert(self, data, *options):
        return self.run_tsume("convert", *options, stdin=data, binary=True).stdout

    def text(self, data, target, *options):
        return self.convert(data, "--to", target, *options).decode().strip()

    def check(self, data, row):
        start = self.text(data, "sfen", "--ply", "0")
        self.assertEqual(start.split()[:3], row["start_sfen"].split()[:3])
        moves = self.text(data, "usi").partition(" moves ")[2].split()
        self.assertEqual(len(moves), int(row["move_count"]))
        final = self.text(data, "sfen", "--ply", "end")
        self.assertEqual(final.split()[:3], row["final_sfen"].split()[:3])

    def test_every_sample_directly_and_through_each_format(self):
        rows = table("expected.tsv")
        self.assertGreater(len(rows), 40)
        for row in rows:
            data = (SAMPLES / row["file"]).read_bytes()
            for through in (None, "kif", "kifu", "ki2", "csa", "jkf", "usi"):
                with self.subTest(file=row["file"], through=through):
                    self.check(self.convert(data, "--to", through) if through else data, row)

    def test_variations_are_all_kept(self):
        for row in table("notes.tsv"):
            data = (SAMPLES / row["file"]).read_bytes()
            for through in ("kif", "ki2", "jkf"):
                with self.subTest(file=row["file"], through=through):
                    kifu = self.text(self.convert(data, "--to", through), "kifu")
                    self.assertEqual(kifu.count("\n変化："), int(row["variations"]))

    def test_the_checkmate_diagram(self):
        self.run_tsume("checkmate", SAMPLES / "checkmate.txt")
        self.assertEqual(
            self.text((SAMPLES / "checkmate.txt").read_bytes(), "sfen"),
            "l+R6l/2G1+R4/p+S2g1pnp/1p2k1s2/3GB4/2lPPSN2/PP3PS1P/3G3P1/L2K3+b1 w N7Pn 1",
        )

    def test_boards_that_have_broken_other_readers(self):
        cases = [(bod("なし", "金銀歩十七"), "GS17P"), (bod("なし", "歩17"), "17P")]
        cases.append(("\ufeff" + bod("飛二", "金"), "G2r"))
        for line in ("手合割：詰将棋\n", "手合割：平手\n"):
            cases += [(line + bod("なし", "金"), "G"), (bod("なし", "金") + line, "G")]
        for text, hands in cases:
            self.assertEqual(self.text(text, "sfen"), f"{BOARD} b {hands} 1")

    def test_moves_that_have_broken_other_readers(self):
        branch = "*c\n変化：2手\n2 ８四歩(83)\n"
        for text, moves in [
            ("3 ２二角成(88)\n4 同銀(31)\n5 ４五角打(00)\n", " 8h2b+ 3a2b B*4e"),
            ("3 ２二角不成(88)\n4 同　銀(31)\n", " 8h2b 3a2b"),
            (branch, ""),
        ]:
            expected = "position startpos moves 7g7f 3c3d" + moves
            self.assertEqual(self.text(OPENING + text, "usi"), expected)
        self.assertEqual(self.text(OPENING + branch, "kifu").count("変化："), 1)

    def test_the_left_horse(self):
        sfen = "k8/9/9/9/4+B+B3/9/9/9/9 b - 1"
        self.assertIn("moves 5e5d", self.text(f"{sfen} moves ▲５四馬左", "usi"))
        replay = self.run_tsume("replay", "--sfen", sfen, "--moves", "▲５四馬左", "--json")
        self.assertIn('"line":["5e5d"]', replay.stdout)

    def test_csa_takes_pieces_from_the_start(self):
        self.assertEqual(
            self.text("PI82HI22KA\n-\n", "sfen"),
            "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
        )

    def test_a_short_rank_is_named(self):
        sfen = "4k4/9/4/P4/9/9/9/9/9/9 b G4k 1"
        result = self.run_tsume("convert", "--to", "sfen", stdin=sfen, status=2)
        self.assertIn("rank 3", result.stderr)
