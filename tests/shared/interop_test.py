"""What tsume writes is read back by tsshogi: `npm install tsshogi` somewhere, and set NODE_PATH."""

import os
import shutil
import subprocess
from pathlib import Path

from program import SOURCE, ProgramTest, json_rows

SHARED = Path(os.environ["TSUME_SHARED"])
DRIVER = SOURCE / "tests/support/tsshogi.cjs"
WITH_VARIATIONS = ("kif", "kifu", "ki2", "jkf")
FORMATS = (*WITH_VARIATIONS, "csa", "usi")


def tsshogi(*arguments):
    return subprocess.check_output(["node", DRIVER, *arguments], text=True)


class ReadBack(ProgramTest):
    def setUp(self):
        super().setUp()
        probe = ["node", "-e", "require('tsshogi')"]
        if not shutil.which("node") or subprocess.run(probe, capture_output=True).returncode:
            self.skipTest("node cannot find tsshogi: set NODE_PATH")

    def read_back(self, inputs, target):
        files = []
        for index, data in enumerate(inputs):
            result = self.run_tsume("convert", "--to", target, stdin=data, binary=True)
            files.append(self.write(f"{index}.{target}", result.stdout))
        return json_rows(tsshogi("read", *files))

    def test_samples(self):
        rows = [line.split("\t") for line in (SHARED / "samples/expected.tsv").open()][1:]
        inputs = [(SHARED / "samples" / row[0]).read_bytes() for row in rows]
        trees = self.read_back(inputs, "kifu")
        for row, tree in zip(rows, trees):
            self.assertEqual(tree["start"].split()[:3], row[1].split()[:3], row[0])
            self.assertEqual(len(tree["lines"][0].split()), int(row[2]), row[0])
        ours = [self.run_tsume("convert", "--to", "usi", stdin=data).stdout for data in inputs]
        for target in FORMATS:
            for row, tree, usi, back in zip(rows, trees, ours, self.read_back(inputs, target)):
                with self.subTest(file=row[0], format=target):
                    self.assertEqual(back["start"], tree["start"])
                    self.assertEqual(back["lines"][0], usi.partition(" moves ")[2].strip())
                    if target in WITH_VARIATIONS:
                        self.assertEqual(back["lines"], tree["lines"])
                    if target != "usi" and tree.get("ending") in ("mate", "resign"):
                        self.assertEqual(back["ending"], tree["ending"])

    def test_random_games(self):
        games = tsshogi("games", "60", "300").splitlines()
        for target in FORMATS:
            lines = [back["lines"] for back in self.read_back(games, target)]
            self.assertEqual(lines, [[game.partition(" moves ")[2]] for game in games], target)

    def test_solutions_with_their_variations(self):
        rows = (SHARED / "problems/mate5.tsv").read_text().splitlines()[1:11]
        for index, row in enumerate(rows):
            sfen = row.split("\t")[1]
            files = []
            for target in WITH_VARIATIONS:
                result = self.run_tsume("solve", "--sfen", sfen, "--to", target, binary=True)
                files.append(self.write(f"{index}.{target}", result.stdout))
            trees = json_rows(tsshogi("read", *files))
            self.assertEqual(trees[0]["start"], sfen)
            self.assertEqual(len(trees[0]["lines"][0].split()) % 2, 1)
            self.assertEqual(trees, [trees[0]] * len(trees))
