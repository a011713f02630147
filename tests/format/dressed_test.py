"""A problem, however it is dressed, is read as itself or is an error that names a line."""

import os
import random
import sys
from collections import defaultdict
from pathlib import Path

from program import ProgramTest, json_rows, tsume

sys.path.append(str(Path(__file__).parent))
from dress import Problem, document  # noqa: E402

SEED = int(os.environ.get("TSUME_SEED", "1"))
FILES = 1500
PROBLEMS = [
    Problem(sfen + " 1")
    for sfen in (
        "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p",
        "3sks3/9/4S4/9/1+B7/9/9/9/9 b S2rb4g4n4l18p",
        "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p",
        "8k/9/8K/9/9/9/9/9/9 b Rr2b4g4s4n4l18p",
        "9/6R2/6+S1k/9/7+P1/9/9/9/9 b Pr2b4g3s4n4l16p",
        "9/9/9/9/9/8G/9/8k/9 b 2G2N3P2r2bg4s2n4l15p",
        "8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p",
        "kn7/l8/1+P7/9/9/9/9/9/9 b BL2rb4g4s3n2l17p",
    )
]


class Dressed(ProgramTest):
    def check(self, is_plain: bool) -> float:
        """Returns the share of the problems that were read."""
        chance = random.Random(SEED)
        files = {}
        for index in range(FILES):
            problems = chance.choices(PROBLEMS, k=chance.randint(1, 4))
            text = document(chance, problems, is_plain)
            files[str(self.write(f"{index}.txt", text))] = problems, text
        rows = defaultdict(list)
        for row in json_rows(tsume("checkmate", "--json", "--threads", 1, self.folder).stdout):
            rows[row["file"]].append(row)
        read = 0
        for path, (problems, text) in files.items():
            shown = f"\n{text}\n{rows[path]}"
            self.assertEqual(len(rows[path]), len(problems), shown)
            for row, problem in zip(rows[path], problems):
                if "sfen" in row or is_plain:
                    self.assertEqual(row.get("sfen"), problem.sfen, shown)
                    read += 1
                else:
                    self.assertIn(row["file_line"], range(1, text.count("\n") + 1), shown)
        return read / sum(len(problems) for problems, _ in files.values())

    def test_numbered_problems_with_known_labels_are_all_read(self) -> None:
        self.check(is_plain=True)

    def test_no_dress_gives_another_position(self) -> None:
        self.assertGreater(self.check(is_plain=False), 0.7)
