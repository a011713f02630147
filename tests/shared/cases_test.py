"""Inputs that release 0.1.0 misread or refused."""

import csv

from program import ProgramTest
from reference import SHARED

CASES = SHARED / "cases"


class Cases(ProgramTest):
    def test_every_case_gives_its_positions_and_moves(self) -> None:
        with open(CASES / "expected.tsv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertGreater(len(rows), 20)
        for row in rows:
            with self.subTest(file=row["file"], options=row["options"]):
                command = ["convert", CASES / row["file"], *row["options"].split(), "--to"]
                if row["positions"].startswith("error: "):
                    result = self.run_tsume(*command, "sfen", status=2)
                    self.assertIn(row["positions"].removeprefix("error: "), result.stderr)
                    self.assertRegex(result.stderr, rf"{row['file']}:\d+: ")
                    continue
                starts = self.run_tsume(*command, "sfen", "--ply", 0).stdout.splitlines()
                self.assertEqual(starts, row["positions"].split(" | "))
                line = self.run_tsume(*command, "usi").stdout
                self.assertEqual(line.partition(" moves ")[2].strip(), row["moves"])
