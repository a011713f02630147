"""The wheel, installed outside the checkout."""

import importlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from program import BUILD, ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, PATIENCE, SOURCE, json_rows
from program import tsume as program

FIRST = (SOURCE / "problems/first.txt").read_text("utf-8")
LINE = ["S*1b", "2a1b", "G*2a"]


def install(what, folder, **environment):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-cache-dir", "--target", folder]
    result = subprocess.run([*pip, what], env={**os.environ, **environment}, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def python(script, folder):
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, timeout=PATIENCE)


def setUpModule():
    global tsume, FOLDER
    FOLDER = Path(tempfile.mkdtemp(prefix="tsume-test-"))
    unittest.addModuleCleanup(shutil.rmtree, FOLDER)
    install(next(BUILD.glob("python/tsume-*.whl")), FOLDER)
    sys.path.insert(0, str(FOLDER))
    tsume = importlib.import_module("tsume")


class Enough(Exception):
    pass


def enough(*_):
    raise Enough


class InstallTest(unittest.TestCase):
    def test_the_readme_lines_print_the_answer(self):
        lines = re.search(r"import tsume\n.*\n.*\n", (SOURCE / "README.md").read_text("utf-8"))[0]
        self.assertEqual(python(lines, FOLDER).stdout, "mate ['G*5b']\n")

    def test_it_needs_only_the_c_library_from_the_machine(self):
        listing = subprocess.check_output(["ldd", FOLDER / "tsume/_library.abi3.so"], text=True)
        outside = {name for name, path in re.findall(r"(\w+)\.so\S* => (\S+)", listing) if str(FOLDER) not in path}
        self.assertLessEqual(outside, {"libc", "libm", "libpthread"})

    @unittest.skipUnless((SOURCE / ".git").exists(), "this is not a clone")
    def test_it_installs_from_a_git_url(self):
        install(f"git+{SOURCE.resolve().as_uri()}", FOLDER / "git", CFLAGS="-O0")  # quick to compile
        script = f"import tsume; print(tsume.audit({MATE_IN_3!r}, nodes=2000)['plies'], tsume.__file__)"
        self.assertEqual(python(script, FOLDER / "git").stdout, f"3 {FOLDER}/git/tsume/__init__.py\n")


class CallTest(unittest.TestCase):
    def test_rows_are_the_programs(self):
        for command in "solve", "helpmate", "brinkmate", "review", "audit":
            [expected] = json_rows(program(command, "--json", "--threads=1", stdin=FIRST).stdout)
            row = getattr(tsume, command)(FIRST, threads=1)
            self.assertEqual({**row, "seconds": 0}, {**expected, "seconds": 0})

    def test_each_call_gives_its_row(self):
        self.assertEqual(tsume.solve(FIRST, max_plies=1, memory=32)["within"], 1)
        self.assertEqual(tsume.tree(FIRST)["tree"]["next"][0]["move"], "S*1b")
        self.assertEqual(tsume.try_moves(FIRST, "１二金打")["try"]["refutation"], "2a1b")
        self.assertIs(tsume.mark(FIRST, LINE)["correct"], True)
        self.assertIs(tsume.mark(FIRST, "G*1b")["correct"], False)
        self.assertEqual(tsume.moves(FIRST, from_="S", checks=True)["moves"], ["S*1b", "S*2b"])
        self.assertIs(tsume.checkmate("4k4/4G4/4P4/9/9/9/9/9/9 w - 2")["checkmate"], True)

    def test_a_proof_is_given_and_checked(self):
        proofs = []
        tsume.solve(FIRST, proof=True, on_proof=proofs.append)
        self.assertIs(tsume.verify(proofs[0])["valid"], True)
        self.assertIs(tsume.verify(proofs[0].replace("S*1b", "G*1b"))["valid"], False)

    def test_kif_is_bytes_and_is_read_back(self):
        kif = tsume.convert(FIRST, "kif")
        self.assertIn("先手の持駒", kif.decode("cp932"))
        self.assertEqual(tsume.solve(bytearray(kif))["line"], LINE)
        self.assertTrue(tsume.convert(kif, "sfen").startswith("7gk/9/7+R1"))

    def test_run_takes_many_problems_and_a_bad_one_has_its_row(self):
        result = tsume.run("solve", f"{ENDLESS}\n4k4/9 b x\n{FIRST}", nodes=1000)
        self.assertEqual([row["verdict"] for row in result.rows], ["unknown", "error", "mate"])
        self.assertEqual((result.status, result.error[:6]), (2, "line 2"))
        self.assertIn("mate in 3", tsume.run("solve", FIRST, json=False).text)

    def test_mistakes_are_named_and_spoil_no_later_call(self):
        self.assertEqual(tsume.solve("nonsense")["verdict"], "error")
        for words, call in {
            "line 1": lambda: tsume.convert("nonsense", "kifu"),
            "did you mean --time": lambda: tsume.solve(FIRST, tme=1),
            "memory": lambda: tsume.solve(FIRST, memory=0),
            "several problems": lambda: tsume.solve(FIRST + FIRST),
            "no row": lambda: tsume.solve(FIRST, to="kifu"),
        }.items():
            self.assertRaisesRegex(tsume.TsumeError, words, call)
            self.assertEqual(tsume.solve(FIRST)["line"], LINE)
        self.assertRaisesRegex(TypeError, "content", tsume.solve, Path("first.txt"))

    def test_a_callback_may_make_a_call_or_end_its_own(self):
        lines = []
        tsume.run("solve", MATE_IN_1, on_row=lambda _: lines.append(tsume.solve(FIRST)["line"]))
        self.assertEqual(lines, [LINE])
        self.assertRaises(Enough, tsume.solve, ENDLESS, on_progress=enough)

    def test_a_forked_child_solves_after_its_parent_has_used_threads(self):
        script = f"""if True:
            import os, tsume
            solve = lambda: tsume.solve({ENDLESS!r}, threads=2, nodes=5000)["limit"]
            solve()
            print(os.wait()[1] if os.fork() else solve(), flush=True)"""
        self.assertEqual(python(script, FOLDER).stdout, "nodes\n0\n")


class InterruptTest(unittest.TestCase):
    def signal_soon(self, number):
        """From another thread, which runs only if the call has let go of the interpreter."""
        timer = threading.Timer(0.1, os.kill, [os.getpid(), number])
        timer.start()
        self.addCleanup(timer.join)

    def test_ctrl_c_ends_every_kind_of_call(self):
        for call in (
            lambda: tsume.solve(ENDLESS),
            lambda: tsume.solve(ENDLESS, quiet=True),
            lambda: tsume.run("perft", "startpos", depth=9),
            lambda: list(tsume.solve_many([ENDLESS] * 8)),
        ):
            with self.assertRaises(KeyboardInterrupt):
                self.signal_soon(signal.SIGINT)
                call()
            self.assertEqual(tsume.solve(FIRST)["line"], LINE)

    def test_the_users_own_handler_decides(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, lambda *_: None))
        self.signal_soon(signal.SIGINT)
        self.assertEqual(tsume.solve(ENDLESS, time=0.3, threads=1)["limit"], "time")
        signal.signal(signal.SIGINT, enough)
        with self.assertRaises(Enough):
            self.signal_soon(signal.SIGINT)
            tsume.solve(ENDLESS)


class ManyTest(unittest.TestCase):
    def test_rows_come_in_order(self):
        texts = [ENDLESS, MATE_IN_1, "nonsense", MATE_IN_3, NO_MATE] * 20
        rows = tsume.solve_many(iter(texts), nodes=3000, threads=3)
        self.assertEqual([row["verdict"] for row in rows], ["unknown", "mate", "error", "mate", "nomate"] * 20)
        self.assertEqual(list(tsume.solve_many([])), [])

    def test_problems_are_solved_side_by_side(self):
        both = threading.Barrier(2, timeout=PATIENCE)
        rows = tsume.run_many("audit", [FIRST, FIRST], threads=2, on_row=lambda _: both.wait())
        self.assertEqual([row["grade"] for row in rows], ["sound", "sound"])

    def test_closing_stops_the_work_on_an_endless_iterable(self):
        rows = tsume.solve_many(itertools.chain([FIRST], itertools.repeat(ENDLESS)))
        self.assertEqual(next(rows)["line"], LINE)
        rows.close()
        self.assertNotIn("tsume", [thread.name for thread in threading.enumerate()])

    def test_an_open_generator_does_not_hold_up_the_exit(self):
        script = f"import tsume; rows = tsume.solve_many([{MATE_IN_1!r}, {ENDLESS!r}]); next(rows)"
        self.assertEqual(python(script, FOLDER).returncode, 0)

    def test_mistakes_are_raised_in_their_place(self):
        self.assertRaisesRegex(tsume.TsumeError, "--time", list, tsume.solve_many([FIRST] * 9, tme=1))
        self.assertRaises(TypeError, list, tsume.solve_many(FIRST))
        rows = tsume.solve_many([FIRST, None, FIRST])
        self.assertEqual(next(rows)["line"], LINE)
        self.assertRaises(TypeError, next, rows)


if __name__ == "__main__":
    unittest.main()
