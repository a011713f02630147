"""The process under signals, rlimits and --memory."""

import os
import re
import resource
import signal
from pathlib import Path

from program import (
    ENDLESS, MATE_IN_1, MATE_IN_3, ProgramTest, easy_table, json_rows, skip_under_sanitizers, table,
    wait_until,
)  # fmt: skip

MIB = 1 << 20


def address_space(size):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


def status_field(process, name):
    return re.search(rf"{name}:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())[1]


class Signals(ProgramTest):
    def interrupt(self, process):
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 3)
        self.assertIn("stopped by a signal (Interrupt)", process.stderr.read())
        return process.stdout.read()

    def test_ctrl_c_gives_what_there_is(self):
        path = self.write("list", table(("easy", MATE_IN_1), ("hard", ENDLESS)))
        for threads in (1, 2):
            process = self.start("solve", "--json", "--threads", threads, path)
            process.stdout.readline()
            for row in json_rows(self.interrupt(process)):
                self.assertEqual((row["verdict"], row["limit"]), ("unknown", "signal"))

    def test_ctrl_c_while_waiting_for_input(self):
        process = self.start("solve", "--json")
        process.stdin.write(f"{MATE_IN_1}\n4k4/9")
        process.stdin.flush()
        process.stdout.readline()
        self.assertEqual(self.interrupt(process), "")

    def test_an_interrupted_perft_prints_no_count(self):
        process = self.start("perft", 12, "--sfen=startpos")
        wait_until(lambda: int(status_field(process, "SigCgt"), 16) >> (signal.SIGINT - 1) & 1)
        self.assertEqual(self.interrupt(process), "")


class Memory(ProgramTest):
    def peak_mib(self, *arguments, rows):
        """The pipe is held open, so that the process is still there to be asked."""
        process = self.start(*arguments, "-")
        for _ in range(rows):
            process.stdout.readline()
        return int(status_field(process, "VmHWM")) / 1024

    @skip_under_sanitizers
    def test_defaults_fit_an_address_space_cap(self):
        for cap in (2048 * MIB, 256 * MIB):
            self.run_tsume("solve", "--sfen", MATE_IN_3, preexec_fn=address_space(cap))
            self.run_tsume("solve", stdin=easy_table(500), status=1, preexec_fn=address_space(cap))
            crowd = ["solve", "--threads=64", self.write("easy.tsv", easy_table(2000))]
            self.run_tsume(*crowd, status=1, preexec_fn=address_space(cap))
            result = self.run_tsume(
                "solve", "--nodes=5000", "--sfen", ENDLESS, status=3, preexec_fn=address_space(cap)
            )
            self.assertIn("node limit", result.stdout)

    @skip_under_sanitizers
    def test_a_cap_above_the_address_space_is_still_kept_to(self):
        self.run_tsume(
            "solve", "--memory=8192", "--sfen", MATE_IN_3, preexec_fn=address_space(2048 * MIB)
        )

    @skip_under_sanitizers
    def test_a_failed_allocation_is_reported(self):
        result = self.run_tsume(
            "solve",
            "--memory=4096",
            "--sfen",
            MATE_IN_1,
            status=2,
            preexec_fn=address_space(24 * MIB),
        )
        self.assertIn("out of memory", result.stderr)

    @skip_under_sanitizers
    def test_memory_caps_the_whole_process(self):
        for problems in (1, 2):  # both threads on one problem, then one each
            path = self.write("hard", table(*enumerate([ENDLESS] * problems)))
            options = ["--json", "--memory=8", "--threads=2", f"--nodes={300_000 // problems}"]
            self.assertLessEqual(self.peak_mib("solve", *options, path, rows=problems), 8)

    @skip_under_sanitizers
    def test_memory_does_not_grow_with_the_input(self):
        peaks = [
            self.peak_mib(
                "convert", "--to=sfen", "--threads=2", self.write("in", easy_table(rows)), rows=rows
            )
            for rows in (5000, 100_000)
        ]
        self.assertLess(peaks[1], peaks[0] + 1)


class Threads(ProgramTest):
    def test_the_default_follows_the_cpu_affinity(self):
        one_core = lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        text = self.run_tsume("usi", stdin="usi\n", preexec_fn=one_core).stdout
        self.assertIn("option name Threads type spin default 1 ", text)
