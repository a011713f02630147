"""Many problems: inputs, order, streaming, errors, shards and progress."""

import os
import pty
import shlex
import shutil
import signal
import subprocess
import unittest

from program import (
    ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, TSUME, ProgramTest, easy_table, ids, json_rows, table,
)  # fmt: skip


def without_times(text):
    return [{**row, "seconds": 0} for row in json_rows(text)]


class Inputs(ProgramTest):
    def test_directories_are_searched_in_name_order(self):
        for name in (
            "d/b/2.sfen",
            "d/b/1.sfen",
            "d/a.sfen",
            "d/c.sfen",
            "d/.hidden",
            "d/README.md",
            "d/Thumbs.db",
            "d/scan.PNG",
        ):
            self.write(name, MATE_IN_1)
        (self.folder / "d/b/loop").symlink_to("..")
        result = self.run_tsume("solve", "--json", "d", "-", stdin=MATE_IN_1)
        expected = ["d/a.sfen:1", "d/b/1.sfen:1", "d/b/2.sfen:1", "d/c.sfen:1", "stdin:1"]
        self.assertEqual(ids(result.stdout), expected)

    def test_bad_inputs_get_rows_and_stop_nothing(self):
        self.write("list", f"{MATE_IN_1}\n4k4/9/4/P4/9/9/9/9/9/9 b G 1\n{MATE_IN_3}\n")
        self.write("empty", "")
        self.write("binary", bytes(range(256)))
        (self.folder / "bare").mkdir()
        inputs = ["missing", "empty", "bare", "list", "binary", self.write("last", MATE_IN_1)]
        result = self.run_tsume("solve", "--json", *inputs, status=2)
        rows = json_rows(result.stdout)
        verdicts = [row["verdict"] for row in rows]
        self.assertEqual(verdicts[:7], ["error"] * 3 + ["mate", "error", "mate", "error"])
        self.assertEqual(verdicts[-1], "mate")
        self.assertEqual((rows[4]["file"], rows[4]["file_line"]), ("list", 2))
        self.assertRegex(result.stderr, "tsume: missing: .*No such file")
        self.assertRegex(result.stderr, "tsume: list:2: .*rank 3")

    def test_the_worst_status_wins(self):
        for sfens, status in [
            ([MATE_IN_1, MATE_IN_3], 0),
            ([NO_MATE, MATE_IN_1], 1),
            ([ENDLESS, NO_MATE], 3),
            (["9/9 b", ENDLESS, NO_MATE], 2),
        ]:
            self.run_tsume("solve", "--nodes=3000", stdin=table(*enumerate(sfens)), status=status)


class Order(ProgramTest):
    def test_rows_do_not_depend_on_threads_or_neighbours(self):
        path = self.write("easy.tsv", easy_table(3000))
        alone = self.run_tsume("solve", "--json", "--threads=1", path, status=1)
        rows = without_times(alone.stdout)
        self.assertEqual([row["id"] for row in rows], [f"p{i}" for i in range(3000)])
        self.assertEqual(len({row["nodes"] for row in rows[1::3]}), 1)
        self.assertRegex(alone.stderr, r"^3000 problems in .*: 2000 mate, 1000 no mate\n$")
        for options in (["--threads=2"], ["--threads=5"], ["--threads=3", "--memory=16"]):
            together = self.run_tsume("solve", "--json", "--quiet", *options, path, status=1)
            self.assertEqual(without_times(together.stdout), rows)
            self.assertEqual(together.stderr, "")

    def test_a_large_table_is_emptied_for_the_next_problem(self):
        rows = table(("a", MATE_IN_3), ("b", ENDLESS), ("a", MATE_IN_3))
        options = ["--json", "--threads=1", "--nodes=300000"]
        before, _, after = without_times(
            self.run_tsume("solve", *options, stdin=rows, status=3).stdout
        )
        self.assertEqual(after, before)

    def test_a_slow_problem_keeps_its_place(self):
        rows = table(("slow", ENDLESS), *((i, MATE_IN_1) for i in range(2000)))
        result = self.run_tsume(
            "solve", "--json", "--threads=2", "--time=0.2", stdin=rows, status=3
        )
        self.assertEqual(ids(result.stdout), ["slow", *map(str, range(2000))])

    def test_long_rows_keep_their_order_in_little_memory(self):
        line = "startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 50 + "\n"
        options = ["replay", "--quiet", self.write("games", line * 60)]
        together = self.run_tsume(*options, "--threads=3", "--memory=16").stdout
        self.assertTrue(together == self.run_tsume(*options, "--threads=1").stdout)


class Streaming(ProgramTest):
    def test_each_answer_comes_before_the_next_question(self):
        for threads in (1, 2):
            process = self.start("solve", "--json", "--threads", threads)
            for count in (1, 1, 3, 1, 100, 1):
                process.stdin.write(f"{MATE_IN_3}\n" * count)
                for _ in range(count):
                    self.assertEqual(json_rows(process.stdout.readline())[0]["plies"], 3)
            process.stdin.close()
            self.assertEqual(process.wait(), 0)

    def test_finished_rows_do_not_wait_for_a_long_search(self):
        path = self.write(
            "list", table(("easy", MATE_IN_1), ("hard", ENDLESS), ("last", MATE_IN_1))
        )
        for threads in (1, 2):
            process = self.start("solve", "--json", "--threads", threads, path)
            self.assertEqual(ids(process.stdout.readline()), ["easy"])
            process.kill()

    def test_a_closed_pipe_ends_quietly(self):
        path = self.write("easy.tsv", easy_table(5000))
        for inherits_ignoring in (False, True):
            process = self.start("solve", "--json", path, restore_signals=not inherits_ignoring)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual(process.stderr.read(), "")
            self.assertIn(process.wait(), (0, 1) if inherits_ignoring else (-signal.SIGPIPE,))


class Shards(ProgramTest):
    def test_shards_deal_the_problems_round(self):
        self.write("easy.tsv", easy_table(7))
        result = self.run_tsume("solve", "--json", "--shard=2/3", "easy.tsv")
        self.assertEqual(ids(result.stdout), ["p1", "p4"])
        self.assertEqual(self.run_tsume("solve", "--shard=8/9", "easy.tsv").stdout, "")

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_the_gnu_parallel_recipe(self):
        self.write("problems.tsv", easy_table(100))
        recipe = f"""
            parallel --will-cite {shlex.quote(TSUME)} solve problems.tsv --json --time 60 --threads 1 \\
                --shard {{}}/3 --output part-{{}}.jsonl --resume ::: 1 2 3
            paste -d '\\n' part-1.jsonl part-2.jsonl part-3.jsonl | grep .
        """
        environment = {**os.environ, "PARALLEL_HOME": str(self.folder), "HOME": str(self.folder)}
        result = subprocess.run(
            recipe, shell=True, cwd=self.folder, env=environment, capture_output=True, check=True
        )
        self.assertEqual(ids(result.stdout.decode()), [f"p{i}" for i in range(100)])


class Progress(ProgramTest):
    def screen(self, *arguments):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.start("solve", *arguments, stderr=device, env={**os.environ, "TERM": "xterm"})
        os.close(device)
        return lambda: os.read(terminal, 4096).decode()

    def assert_shows(self, read, pattern):
        text = ""
        while "%" not in text or (pattern.endswith("left") and "left" not in text):
            text += read()
        self.assertRegex(text, pattern)

    def test_a_search_shows_its_nodes(self):
        self.assert_shows(self.screen("--time=20", "--sfen", ENDLESS), r"\r.* nodes \(.*/s\)")

    def test_a_batch_shows_a_bar_and_an_estimate(self):
        path = self.write("list", table(*((i, ENDLESS) for i in range(400))))
        self.assert_shows(self.screen("--time=0.05", path), r"\r\[#*-+\] +\d+% .* about .* left")
