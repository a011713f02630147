"""`audit --table`, and the difficulty that it shares with `solve` and the bundled problems."""

import csv
import io

from program import ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, SOURCE, ProgramTest, easy_table
from program import json_rows, table, wait_until

COOKED = "7gk/9/6P+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l17p 1"
FIRST = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"


def rows_of(text, delimiter="\t"):
    assert text.count("\ufeff") == 1 and text[0] == "\ufeff"
    return list(csv.DictReader(io.StringIO(text[1:]), delimiter=delimiter, strict=True))


class Table(ProgramTest):
    def audit(self, text, *options, status=0):
        return rows_of(self.run_tsume("audit", "--table", *options, stdin=text, status=status).stdout)

    def test_a_row_a_problem_whatever_becomes_of_it(self):
        text = table(("bad", "4k4/9 x"), ("good", FIRST), ("cooked", COOKED), ("none", NO_MATE), ("open", ENDLESS))
        rows = self.audit(text, "--nodes=20000", "--threads=1", status=2)
        self.assertEqual(
            [(row["id"], row["grade"], row["plies"], bool(row["difficulty"])) for row in rows],
            [("bad", "error", "", False), ("good", "sound", "3", True), ("cooked", "unsound", "3", True),
             ("none", "unsound", "nomate", False), ("open", "undecided", "", False)],
        )  # fmt: skip
        self.assertTrue(rows[0]["remarks"].startswith("stdin:2: "), rows[0])
        self.assertEqual(rows[1]["flaw"], "")
        self.assertEqual(rows[2]["flaw"], "Ply 1, cook (余詰): ▲２一龍 also mates")
        self.assertIn("node limit", rows[4]["summary"])

    def test_the_flaw_is_the_earliest_of_the_gravest(self):
        path = SOURCE / "problems/minishogi.tsv"
        problems = list(csv.DictReader(path.open(encoding="utf-8"), delimiter="\t"))[:24]
        richer = [(p["id"], p["sfen"].replace(" b ", " b P").replace("P-", "P")) for p in problems]
        text = table(*richer)
        words = ["--nodes=20000", "--threads=1"]
        audits = json_rows(self.run_tsume("audit", "--json", *words, stdin=text, status=1).stdout)
        for row, audit in zip(self.audit(text, *words, status=1), audits):
            first = next(f for f in audit["findings"] if f["grade"] == audit["grade"])
            ply = f"Ply {first['ply']}, " if first["ply"] else ""
            self.assertTrue(row["flaw"].startswith(ply + first["kind"]), (row, first))

    def test_a_length_in_doubt_says_so(self):
        text = table((COOKED, 3, "S*1b 2a1b G*2a"), (FIRST, 5, ""), columns="sfen plies moves")
        cooked, misstated = self.audit(text, status=1)
        self.assertEqual(cooked["remarks"], "The length is the file's, and is not confirmed.")
        self.assertEqual((misstated["plies"], misstated["remarks"]), ("3", "The file states a mate in 5."))

    def test_text_stays_text_and_is_read_back(self):
        names = ["=1+1", "001", "1-2", "1月2日", "1E5", '図巧, "1"', "12"]
        text = table(*((name, MATE_IN_1, "@" + name) for name in names), columns="id sfen title")
        for path, delimiter in (("out.tsv", "\t"), ("out.CSV", ",")):
            self.run_tsume("audit", "--table", "-o", path, stdin=text)
            rows = rows_of((self.folder / path).read_text(encoding="utf-8"), delimiter)
            self.assertEqual([row["id"] for row in rows], ["'" + n for n in names[:5]] + names[5:])
            again = json_rows(self.run_tsume("solve", "--json", path).stdout)
            self.assertEqual([(r["id"], r["title"]) for r in again], [(n, "@" + n) for n in names])

    def test_each_shard_is_a_table(self):
        whole = self.audit(easy_table(6), status=1)
        self.assertEqual(self.audit(easy_table(6), "--shard=2/2", status=1), whole[1::2])

    def test_a_killed_run_is_resumed(self):
        self.write("in", table(("a", MATE_IN_1), ("b", FIRST), ("c", ENDLESS), ("d", MATE_IN_1)))
        words = ["audit", "in", "--table", "--threads=1", "-o", "out.csv"]
        process = self.start(*words, "--time=100")
        part = self.folder / "out.csv.part"
        wait_until(lambda: part.exists() and part.read_bytes().count(b"\n") == 3)
        process.terminate()
        process.wait()
        self.run_tsume(*words, "--resume", "--nodes=2000", status=3)
        rows = rows_of((self.folder / "out.csv").read_text(encoding="utf-8"), ",")
        self.assertEqual([row["id"] for row in rows], list("abcd"))

    def test_what_makes_no_table_is_refused(self):
        for option in ("--output=out/", "--moves=S*5b", "--json"):
            result = self.run_tsume("audit", "--table", option, stdin=MATE_IN_3, status=2)
            self.assertIn("--table", result.stderr)


class Difficulty(ProgramTest):
    def test_it_is_that_of_the_bundled_problems(self):
        for path in sorted((SOURCE / "problems").glob("*.tsv")):
            stored = list(csv.DictReader(path.open(encoding="utf-8"), delimiter="\t"))[:20]
            text = table(*(row.values() for row in stored), columns=" ".join(stored[0]))
            audited = rows_of(self.run_tsume("audit", "--table", stdin=text).stdout)
            self.assertEqual([r["difficulty"] for r in audited], [r["difficulty"] for r in stored], path)

    def test_it_does_not_depend_on_how_the_problem_is_put(self):
        def difficulties(*options):
            result = self.run_tsume("solve", "--difficulty", "--json", SOURCE / "problems/minishogi.tsv", *options)
            return [row["difficulty"] for row in json_rows(result.stdout)]

        self.assertEqual(difficulties("--threads=1"), difficulties("--threads=2", "--mirror", "--swap-colours"))

    def test_every_output_has_the_same(self):
        def out(*words):
            return self.run_tsume(*words, "--sfen", FIRST).stdout

        difficulty = rows_of(out("audit", "--table"))[0]["difficulty"]
        self.assertIn(f"Difficulty: {difficulty}\n", out("solve", "--difficulty"))
        self.assertIn(f"難易度：{difficulty}\n", out("solve", "--difficulty", "--to=kifu"))
        self.assertNotIn("difficulty", out("solve", "--json"))

    def test_it_needs_a_book_line(self):
        self.run_tsume("solve", "--difficulty", "--length=any", stdin=FIRST, status=2)
        result = self.run_tsume("solve", "--difficulty", "--json", stdin=NO_MATE, status=1)
        self.assertNotIn("difficulty", json_rows(result.stdout)[0])
