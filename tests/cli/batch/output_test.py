"""--output and --resume: nothing good is overwritten, and no row is lost or repeated."""

import os
import resource
import signal

from program import (
    ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, SOURCE, ProgramTest, easy_table, ids, json_rows,
    table, wait_until,
)  # fmt: skip


class OutputTest(ProgramTest):
    def names(self, folder="."):
        return sorted(os.listdir(self.folder / folder))

    def read(self, name):
        return (self.folder / name).read_text("utf-8")


class Files(OutputTest):
    def test_a_file_is_replaced_whole(self):
        self.write("out", "old")
        self.assertEqual(self.run_tsume("solve", "--json", "-o", "out", stdin=MATE_IN_1).stdout, "")
        self.assertEqual((len(json_rows(self.read("out"))), self.names()), (1, ["out"]))

    def test_an_input_is_never_overwritten(self):
        path = self.write("d/in", MATE_IN_1)
        self.write("x.part", MATE_IN_1)
        (self.folder / "soft").symlink_to(path)
        os.link(path, self.folder / "hard")
        for source, target in [
            ("d/in", "d/in"), ("d/in", "./d/../d/in"), ("d/in", "soft"), ("soft", "d/in"),
            ("d/in", "hard"), ("d", "d/in"), (".", "d/in"), ("d", "d"), ("x.part", "x"),
        ]:  # fmt: skip
            with self.subTest(source=source, target=target):
                result = self.run_tsume("convert", "--to=csa", source, "-o", target, status=2)
                self.assertIn("among the inputs", result.stderr)
        with path.open() as redirected:
            process = self.start("convert", "--to=csa", "-o", path, stdin=redirected)
            self.assertEqual(process.wait(), 2)
        self.assertEqual((self.read("d/in"), self.read("x.part")), (MATE_IN_1, MATE_IN_1))
        self.assertEqual((self.names(), self.names("d")), (["d", "hard", "soft", "x.part"], ["in"]))

    def test_an_input_that_a_directory_links_to_is_not_overwritten(self):
        self.write("d/a", MATE_IN_3)
        (self.folder / "d/link").symlink_to(self.write("real", MATE_IN_1))
        self.run_tsume("convert", "--to=csa", "d", "-o", "real", status=2)
        self.assertEqual(self.read("real"), MATE_IN_1)

    def test_redirected_output_is_not_read_back(self):
        self.write("a.tsv", easy_table(2))
        with open(self.folder / "z.jsonl", "ab") as output:
            self.run_tsume("solve", "--json", ".", stdout=output)
            self.assertIn(
                "redirected", self.run_tsume("solve", "z.jsonl", stdout=output, status=2).stderr
            )
        self.assertEqual(ids(self.read("z.jsonl")), ["p0", "p1"])

    def test_a_mistyped_input_costs_no_good_file(self):
        self.write("out", "good")
        self.assertIn(
            "left as it was", self.run_tsume("solve", "typo", "-o", "out", status=2).stderr
        )
        self.assertEqual((self.read("out"), self.names()), ("good", ["out"]))

    def test_results_that_lack_an_input_cost_no_good_file(self):
        self.write("good", MATE_IN_1)
        self.write("empty", "")
        self.write("letter", "Dear editor,\n")
        self.write("broken-off", f"{MATE_IN_3}\n{'x' * (17 << 20)}\n{MATE_IN_3}\n")
        (self.folder / "bare").mkdir()
        (self.folder / "links").mkdir()
        (self.folder / "links/dead").symlink_to("nowhere")
        for bad in ("typo", "empty", "letter", "broken-off", "bare", "links"):
            for inputs in ([bad, "good"], ["good", bad]):
                with self.subTest(inputs):
                    self.write("out", "old")
                    result = self.run_tsume("convert", "-q", "--to=sfen", *inputs, "-o", "out", status=2)
                    self.assertIn("the rest is in out.part", result.stderr)
                    self.assertEqual(self.read("out"), "old")
                    self.assertIn(MATE_IN_1, self.read("out.part"))
        self.run_tsume("verify", SOURCE / "tests/cli/proofs", "typo", "-o", "out", status=2)
        self.assertEqual(self.read("out"), "old")
        self.run_tsume("convert", "--to=sfen", "typo", "good", "-o", "new", status=2)
        self.assertEqual(self.read("new"), MATE_IN_1 + "\n")

    def test_a_bad_problem_does_not_hold_the_others_back(self):
        self.write("out", "old")
        rows = table(("a", MATE_IN_1), ("b", "9/9 b"))
        self.run_tsume("solve", "--json", "-o", "out", stdin=rows, status=2)
        self.assertEqual(ids(self.read("out")), ["a", "b"])

    def test_composing_nothing_costs_no_good_file(self):
        self.write("out", "old")
        self.run_tsume("compose", "--plies=15", "--time=0.000001", "--threads=1", "-o", "out", status=3)
        self.assertEqual((self.read("out"), self.names()), ("old", ["out"]))

    def test_what_a_stopped_compose_left_is_kept(self):
        self.write("out.part", "made before")
        self.run_tsume("compose", "--plies=1", "--threads=1", "-o", "out")
        self.assertEqual(self.names(), ["out", "out.old.part"])
        self.assertEqual(self.read("out.old.part"), "made before")

    def test_a_link_that_is_named_stays_a_link(self):
        (self.folder / "link").symlink_to("target")
        for sfen in (MATE_IN_1, MATE_IN_3):
            self.run_tsume("convert", "--to=sfen", "-o", "link", stdin=sfen)
            self.assertTrue((self.folder / "link").is_symlink())
            self.assertEqual(self.read("target"), sfen + "\n")

    def test_a_file_with_the_checkpoints_name_is_spared(self):
        self.write("cv.resume", "mine")
        self.assertIn("in the way", self.run_tsume("solve", "-o", "cv", stdin=MATE_IN_1, status=2).stderr)
        self.assertEqual((self.read("cv.resume"), self.names()), ("mine", ["cv.resume"]))

    def test_a_full_disk_is_an_error(self):
        path = self.write("easy.tsv", easy_table(2000))
        for arguments in (["solve", path], ["solve", "--sfen", MATE_IN_1], ["games"], ["--help"]):
            with open("/dev/full", "wb") as full:
                result = self.run_tsume(*arguments, stdout=full, status=2)
            self.assertEqual(result.stderr.count("No space left on device"), 1)
        self.assertIn("No space", self.run_tsume("solve", path, "-o", "/dev/full", status=2).stderr)

    def test_a_failed_write_spares_the_old_file_and_can_be_resumed(self):
        self.write("out", "good")
        command = ["solve", "--json", self.write("easy.tsv", easy_table(2000)), "-o", "out"]
        small = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
        self.assertIn(
            "cannot write out", self.run_tsume(*command, preexec_fn=small, status=2).stderr
        )
        self.assertEqual(self.read("out"), "good")
        self.assertIn("done before", self.run_tsume(*command, "--resume", status=1).stderr)
        self.assertEqual(ids(self.read("out")), [f"p{i}" for i in range(2000)])


class Directories(OutputTest):
    def test_a_file_a_problem(self):
        rows = [("a", MATE_IN_1), ("A", MATE_IN_3), ("../up", MATE_IN_1), ("図巧", MATE_IN_1)]
        self.write("list.tsv", table(*rows))
        self.write("x/one.txt", self.run_tsume("convert", "--to=bod", stdin=MATE_IN_1).stdout)
        self.run_tsume("convert", "--to=kifu", "list.tsv", "x", "--output=out/")
        expected = ["A-2.kifu", "_._up.kifu", "a.kifu", "one.kifu", "図巧.kifu"]
        self.assertEqual(self.names("out"), expected)
        self.assertEqual(
            self.run_tsume("convert", "--to=sfen", "out/A-2.kifu").stdout.strip(), MATE_IN_3
        )

    def test_a_new_directory_under_the_input_is_not_read(self):
        self.write("a.sfen", MATE_IN_1)
        self.run_tsume("convert", "--to=csa", ".", "--output=z/")
        self.assertEqual(self.names("z"), ["a-1.csa"])

    def test_an_input_in_the_directory_is_not_overwritten(self):
        text = self.run_tsume("convert", "--to=kifu", stdin=MATE_IN_1).stdout
        self.write("a.kifu", text)
        self.run_tsume("solve", "--to=kifu", "a.kifu", "--output=.")
        self.assertEqual((self.read("a.kifu"), self.names()), (text, ["a-2.kifu", "a.kifu"]))

    def test_nothing_is_replaced_and_no_link_is_followed(self):
        self.write("out/a.sfen", "mine")
        self.write("outside", "mine")
        (self.folder / "out/a-2.sfen").symlink_to("../outside")
        (self.folder / "out/a-3.sfen").symlink_to("../unmade")
        (self.folder / "out/.resume").symlink_to("../outside")
        (self.folder / "out/a-4.sfen").mkdir()
        os.mkfifo(self.folder / "out/a-5.sfen")
        before = self.names("out")
        for options in ([], ["--resume"]):
            self.run_tsume("convert", "--to=sfen", "-o", "out/", *options, stdin=table(("a", MATE_IN_1)))
            self.assertCountEqual(self.names("out"), [*before, "a-6.sfen"])
        self.assertEqual(self.read("out/a-6.sfen"), MATE_IN_1 + "\n")
        self.assertEqual((self.read("out/a.sfen"), self.read("outside")), ("mine", "mine"))
        self.assertEqual(self.names(), ["out", "outside"])

    def test_runs_at_once_lose_nothing(self):
        sfens = [f"{MATE_IN_1[:-1]}{number}" for number in range(1, 5)]
        processes = [self.start("convert", "--to=sfen", "-o", "out/") for _ in sfens]
        for process, sfen in zip(processes, sfens):
            process.stdin.write(table(*((f"p{i}", sfen) for i in range(100))))
        for process in processes:
            self.assertEqual((process.communicate()[1].count("cannot write"), process.returncode), (0, 0))
        written = [self.read(f"out/{name}").strip() for name in self.names("out")]
        self.assertCountEqual(written, sfens * 100)

    def test_resuming_a_finished_run_repeats_no_file(self):
        self.write("in", table(("a", MATE_IN_1), ("a", MATE_IN_3), ("hard", ENDLESS)))
        for number, form in enumerate(([], ["--json"], ["--to=kifu"])):
            command = ["solve", "--nodes=300", "-o", f"{number}/", *form]
            self.run_tsume(*command, stdin=table(("hard", MATE_IN_3)))
            self.run_tsume(*command, "in", status=3)
            names = self.names(str(number))
            self.run_tsume(*command, "in", "--resume", status=3)
            self.assertEqual((len(names), self.names(str(number))), (4, names))


class Resume(OutputTest):
    IDS = [*(f"a{i}" for i in range(50)), "hard", *(f"b{i}" for i in range(50))]

    def setUp(self):
        super().setUp()
        self.write("in", table(*((i, ENDLESS if i == "hard" else MATE_IN_3) for i in self.IDS)))

    def stop_at_the_hard_one(self, how, *options, checkpoint="out.resume"):
        process = self.start("solve", "in", *options)
        path = self.folder / checkpoint
        wait_until(lambda: path.exists() and f" {50:020} " in path.read_text())
        process.send_signal(how)
        process.wait()
        return process

    def resume(self, *options, status=3):
        return self.run_tsume("solve", "in", "--resume", "--nodes=3000", *options, status=status)

    def test_after_a_kill(self):
        for threads in (1, 2):
            self.write("out", "good")
            self.stop_at_the_hard_one(signal.SIGKILL, "--json", "-o", "out", "--threads", threads)
            self.assertEqual(self.read("out"), "good")
            with open(self.folder / "out.part", "a", encoding="utf-8") as part:
                part.write('{"id":"torn')
            self.assertIn("50 done before", self.resume("--json", "-o", "out").stderr)
            self.assertEqual((ids(self.read("out")), self.names()), (self.IDS, ["in", "out"]))

    def test_the_interrupted_problem_is_done_again(self):
        for how in (signal.SIGINT, signal.SIGTERM):
            process = self.stop_at_the_hard_one(how, "--json", "-o", "out")
            self.assertEqual(process.returncode, 3)
            self.assertRegex(process.stderr.read(), "stopped by a signal(.|\n)*--resume")
            self.resume("--json", "-o", "out")
            self.assertEqual(ids(self.read("out")), self.IDS)
            self.assertEqual(json_rows(self.read("out"))[50]["limit"], "nodes")

    def test_records_come_out_as_from_one_run(self):
        for name in ("csa", "kifu", "jkf"):
            self.stop_at_the_hard_one(signal.SIGKILL, "--to", name, "-o", "out")
            self.resume("--to", name, "-o", "out")
            whole = self.run_tsume("solve", "in", "--nodes=3000", "--to", name, status=3).stdout
            self.assertEqual(self.read("out"), whole)

    def test_a_table_gets_its_names_though_the_first_run_found_nothing(self):
        self.write("in", table(("none", NO_MATE), ("hard", ENDLESS), ("one", MATE_IN_1)))
        command = ["mine", "in", "--table", "-o", "out"]
        process = self.start(*command, "--time=1000", "--threads=1")
        path = self.folder / "out.resume"
        wait_until(lambda: path.exists() and path.read_text())
        process.kill()
        process.wait()
        self.run_tsume(*command, "--nodes=300", "--resume", status=3)
        self.assertEqual([line.split("\t")[0] for line in self.read("out").splitlines()], ["id", "one@0"])

    def test_a_directory(self):
        self.stop_at_the_hard_one(signal.SIGKILL, "--json", "-o", "out/", checkpoint="out/.resume")
        self.assertIn("50 done before", self.resume("--json", "-o", "out/").stderr)
        self.assertEqual(self.names("out"), sorted(f"{i}.json" for i in self.IDS))

    def test_another_run_in_the_directory_spares_the_checkpoint(self):
        self.stop_at_the_hard_one(signal.SIGKILL, "--json", "-o", "out/", checkpoint="out/.resume")
        self.run_tsume("moves", "--json", "-o", "out/", stdin=table(("hard", MATE_IN_1)))
        self.assertIn("50 done before", self.resume("--json", "-o", "out/").stderr)
        self.assertCountEqual(self.names("out"), [f"{i}.json" for i in [*self.IDS, "hard-2"]])

    def test_shards_share_a_directory(self):
        process = self.start("solve", "in", "--json", "-o", "out/", "--shard=1/2")
        wait_until((self.folder / "out/a48.json").exists)
        process.kill()
        process.wait()
        self.resume("--json", "-o", "out/", "--shard=2/2", status=0)
        self.resume("--json", "-o", "out/", "--shard=1/2")
        finished = [name for name in self.names("out") if not name.endswith(".tmp")]
        self.assertEqual(finished, sorted(f"{i}.json" for i in self.IDS))

    def test_other_options_or_input_are_refused(self):
        self.stop_at_the_hard_one(signal.SIGKILL, "--json", "-o", "out")
        kept, original = self.read("out.part"), self.read("in")
        self.assertIn("other options", self.resume("-o", "out", status=2).stderr)
        for changed in (original.replace("a7\t", "c7\t"), easy_table(5)):
            self.write("in", changed)
            self.assertIn("other input", self.resume("--json", "-o", "out", status=2).stderr)
        self.assertEqual(self.read("out.part"), kept)

    def test_json_rows_are_taken_over_without_a_checkpoint(self):
        self.resume("--json", "-o", "out")
        whole = self.read("out")
        self.assertIn("101 done before", self.resume("--json", "-o", "out").stderr)
        self.assertEqual(self.read("out"), whole)
        self.write("out", whole[: whole.index('"a30"') + 20])
        self.assertIn("30 done before", self.resume("--json", "-o", "out").stderr)
        self.assertEqual(ids(self.read("out")), self.IDS)

    def test_another_batchs_rows_are_left_alone(self):
        self.run_tsume("solve", "--json", "-o", "out", stdin=easy_table(2))
        self.assertIn("other input", self.resume("--json", "-o", "out", status=2).stderr)
        self.assertEqual((ids(self.read("out")), self.names()), (["p0", "p1"], ["in", "out"]))

    def test_two_runs_cannot_share_an_output(self):
        self.start("solve", "in", "-o", "out")
        wait_until((self.folder / "out.resume").exists)
        self.assertIn("another process", self.resume("-o", "out", status=2).stderr)
