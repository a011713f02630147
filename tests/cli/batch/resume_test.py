"""--resume keeps only what answers the same question, also if release 0.1.0 wrote it."""

import os
import shutil

from program import SOURCE, ProgramTest, ids, json_rows

# Written by release 0.1.0 from set.tsv. The "killed" ones stopped at the third problem.
STORED = SOURCE / "tests/cli/batch/stored"
IDS = ["one", "three", "hard", "none"]
# No two of these ask the same.
QUESTIONS = [
    "solve", "solve --length strict", "solve --length any", "solve --shortest",
    "solve --max-plies 1", "solve --max-plies 5", "solve --pawn-drop-mate on", "solve --zone 2",
    "solve --try-rule on", "solve --tree", "solve --proof proofs/", "solve --attacker gote",
    "audit", "audit --idle", "audit --classical", "audit --first-flaw", "moves", "moves --checks",
    "checkmate", "perft 1", "perft 2", "eval", "replay", "solve --classical",
]  # fmt: skip


class ResumeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for folder in (self.folder, self.folder / "killed"):
            folder.chmod(0o700)

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def ask(self, question, output, *options):
        """Returns the status and standard error."""
        limit = [] if question.startswith(("moves", "checkmate", "perft")) else ["--nodes=300"]
        words = [*question.split(), "set.tsv", "--threads=1", "-o", output, *limit, *options]
        process = self.start(*words)
        errors = process.communicate()[1]
        return process.returncode, errors

    def assert_refused(self, question, output, *options):
        before = self.read(output)
        status, errors = self.ask(question, output, "--resume", *options)
        self.assertEqual((status, self.read(output)), (2, before), question)
        self.assertIn("drop --resume", errors)

    def assert_resumed(self, question, output, done=4):
        self.assertIn(f"{done} done before", self.ask(question, output, "--resume", "--json")[1])


class Questions(ResumeTest):
    def test_rows_answer_only_their_own_question(self):
        for first in QUESTIONS:
            with self.subTest(first):
                (self.folder / "rows").unlink(missing_ok=True)
                self.ask(first, "rows", "--json")
                self.assert_resumed(first, "rows")
                for second in QUESTIONS:
                    if second != first:
                        self.assert_refused(second, "rows", "--json")

    def test_rows_are_not_replaced_by_a_command_that_cannot_go_on_with_them(self):
        self.ask("solve", "rows", "--json")
        self.assert_refused("audit", "rows")
        self.assert_refused("solve", "rows", "--to=kifu")
        self.assert_refused("mine", "rows", "--json")

    def test_order_limits_and_defaults_do_not_matter(self):
        self.ask("solve --tree --max-plies 5", "rows", "--json")
        same = "solve --max-plies=5 --length book --game shogi --zone 3 --time 9 --memory 64 --tree"
        self.assert_resumed(same, "rows")
        self.assertEqual(json_rows(self.read("rows"))[0]["command"], "solve --max-plies 5 --tree")

    def test_rules_that_the_file_states_count(self):
        self.ask("solve", "rows", "--json")
        kifu = self.run_tsume("convert", "set.tsv", "--to=kifu", "--pawn-drop-mate=on").stdout
        self.write("set.tsv", kifu)
        self.assert_refused("solve", "rows", "--json")


class FirstRelease(ResumeTest):
    def test_finished_rows_are_kept(self):
        for command in ("solve", "audit"):
            self.assert_resumed(command, f"{command}.jsonl")
            stored = (STORED / f"{command}.jsonl").read_text("utf-8")
            self.assertEqual(self.read(f"{command}.jsonl"), stored)

    def test_rows_that_were_cut_off_are_completed(self):
        start = "".join(self.read("solve.jsonl").splitlines(keepends=True)[:2])
        self.write("rows", start + '{"id":"ha')
        self.assert_resumed("solve", "rows", done=2)
        self.assertTrue(self.read("rows").startswith(start))
        self.assertEqual(ids(self.read("rows")), IDS)
        self.assert_resumed("solve", "rows")

    def test_rows_of_another_question_are_refused(self):
        for question in (
            "audit", "moves", "solve --length any", "solve --max-plies 1", "solve --tree",
            "solve --classical",
        ):  # fmt: skip
            self.assert_refused(question, "solve.jsonl", "--json")
        for question in ("solve", "audit --moves G*5b"):
            self.assert_refused(question, "audit.jsonl", "--json")

    def test_rows_that_cannot_tell_their_rules_are_worked_out_again(self):
        errors = self.ask("solve --pawn-drop-mate on", "solve.jsonl", "--json", "--resume")[1]
        self.assertIn("worked out again", errors)
        rules = [row["rules"] for row in json_rows(self.read("solve.jsonl"))]
        self.assertEqual(rules, ["shogi pawn-drop-mate=on"] * 4)

    def test_a_files_checkpoint(self):
        start = self.read("killed.jsonl.part")
        self.assertEqual(self.ask("solve", "killed.jsonl", "--json", "--resume")[0], 2)
        self.assert_resumed("solve --length strict", "killed.jsonl", done=2)
        self.assertTrue(self.read("killed.jsonl").startswith(start))
        self.assertEqual(ids(self.read("killed.jsonl")), IDS)

    def test_a_directorys_checkpoint(self):
        self.assert_resumed("solve", "killed/", done=2)
        self.ask("solve", "killed/", "--json", "--resume")
        self.assertCountEqual(os.listdir(self.folder / "killed"), [f"{i}.json" for i in IDS])
