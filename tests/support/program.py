"""Runs the built `tsume` program for the end-to-end tests."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, Union

import ending

BUILD = Path(os.environ["TSUME_BUILD"])
SOURCE = Path(os.environ["TSUME_SOURCE"])
TSUME = str(BUILD / "tsume")
PATIENCE = 600  # seconds; only a hang takes this long

MATE_IN_1 = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"
MATE_IN_3 = "3sks3/9/4S4/9/1+B7/9/9/9/9 b S2rb4g4n4l18p 1"
NO_MATE = "4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1"
# Far too many checks to settle in a test's time, for tests of limits and interruptions.
ENDLESS = "9/9/9/9/4k4/9/9/9/9 b 2B2G4N2L9P2r2g4s2l9p 1"

# For tests of address space and resident memory, and for loading the library into Python.
skip_under_sanitizers = unittest.skipIf(
    "-fsanitize" in os.environ.get("TSUME_CC", ""), "a sanitizer has its own use for memory"
)


def table(*rows: tuple[object, ...], columns: str = "id sfen") -> str:
    """A problem table, as a spreadsheet would save it."""
    return "".join("\t".join(map(str, row)) + "\n" for row in [columns.split(), *rows])


def easy_table(count: int) -> str:
    """Short problems named p0, p1 and so on, two in three of them mates."""
    return table(*((f"p{i}", (MATE_IN_1, MATE_IN_3, NO_MATE)[i % 3]) for i in range(count)))


def ids(text: str) -> list[str]:
    return [row["id"] for row in json_rows(text)]


def tsume(
    *arguments: object, stdin: Union[str, bytes] = "", binary: bool = False, **options: Any
) -> subprocess.CompletedProcess:
    """Runs to the end. Standard output is text unless `binary`; `options` go to subprocess.run."""
    options.setdefault("stdout", subprocess.PIPE)
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [TSUME, *map(str, arguments)]
    result = subprocess.run(
        command, input=data, stderr=subprocess.PIPE, timeout=PATIENCE, check=False, **options
    )
    result.stderr = result.stderr.decode()
    if result.stdout is not None and not binary:
        result.stdout = result.stdout.decode()
    return result


def json_rows(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.split("\n") if line]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the awaited state never came")
        time.sleep(0.005)


class ProgramTest(unittest.TestCase):
    """Gives each test an empty `self.folder`."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="tsume-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: Union[str, bytes]) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_tsume(self, *arguments: object, status: int = 0, **options: Any) -> Any:
        """Runs in `self.folder` and asserts the exit status."""
        result = tsume(*arguments, cwd=self.folder, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start(self, *arguments: object, **options: Any) -> subprocess.Popen:
        """Starts the program on three text pipes; it is ended with the test."""
        for stream in ("stdin", "stdout", "stderr"):
            options.setdefault(stream, subprocess.PIPE)
        command = [TSUME, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=self.folder, encoding="utf-8", bufsize=1, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(ending.end, process)
        return process
