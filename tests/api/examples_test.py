"""The shared library as others use it: its names, its pkg-config file and the examples."""

import json
import os
import re
import shlex
import subprocess
import sys
import unittest

from program import BUILD, MATE_IN_1, NO_MATE, SOURCE, ProgramTest, skip_under_sanitizers

LIBRARY = BUILD / ".libs" / "libtsume.so"
ENVIRONMENT = {**os.environ, "LD_LIBRARY_PATH": str(LIBRARY.parent)}


def output_of(*command, text=""):
    words = list(map(str, command))
    return subprocess.check_output(words, input=text, env=ENVIRONMENT, encoding="utf-8")


@unittest.skipUnless(LIBRARY.exists(), "built without the shared library")
class Library(ProgramTest):
    def test_only_the_names_of_the_header_are_exported(self):
        declared = set(re.findall(r"\b(tsume_\w+)\(", (SOURCE / "src/api/tsume.h").read_text("utf-8")))
        listing = output_of("nm", "--dynamic", "--defined-only", LIBRARY)
        self.assertEqual({line.split()[-1] for line in listing.splitlines()}, declared)

    @unittest.skipIf("--coverage" in os.environ["TSUME_CC"], "gcov's own code does both")
    def test_it_neither_prints_nor_exits(self):
        listing = output_of("nm", "--dynamic", "--undefined-only", LIBRARY)
        used = {line.split()[-1].split("@")[0] for line in listing.splitlines()}
        self.assertIn("vsnprintf", used | {name.strip("_").removesuffix("_chk") for name in used})
        self.assertFalse(
            used & {"exit", "_exit", "stdout", "stderr", "printf", "puts", "setlocale"}
        )

    def build_with_pkg_config(self, name):
        flags = output_of(
            "pkg-config", "--cflags", "--libs", f"--define-variable=libdir={LIBRARY.parent}",
            f"--define-variable=includedir={SOURCE / 'src/api'}", BUILD / "src/api/tsume.pc",
        )  # fmt: skip
        program = self.folder / name
        compiler = [
            *shlex.split(os.environ["TSUME_CC"]),
            "-std=c99",
            "-pedantic",
            "-Wall",
            "-Werror",
        ]
        output_of(*compiler, SOURCE / f"examples/{name}.c", "-o", program, *shlex.split(flags))
        return program

    def test_the_c_example_of_one_position(self):
        program = self.build_with_pkg_config("solve")
        self.assertRegex(output_of(program, MATE_IN_1), "^mate in 1: ▲５二金打?\n$")

    def test_the_c_example_of_commands(self):
        program = self.build_with_pkg_config("run")
        row = output_of(program, "moves", '{"to": "52", "checks": true}', text=MATE_IN_1)
        self.assertIn("G*5b", json.loads(row)["moves"])

    @skip_under_sanitizers
    def test_the_python_example(self):
        text = output_of(sys.executable, SOURCE / "examples/solve.py", MATE_IN_1, NO_MATE, "9/9 b")
        self.assertRegex(text, "^mate: G\\*5b\nnomate: -\nerror: .+\n$")
