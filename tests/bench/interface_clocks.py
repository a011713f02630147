"""The four ways into tsume, for interfaces.py. Each does some work afresh on one thread, and
returns the CPU seconds that it took."""

import ctypes
import json
import os
import subprocess
import time
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Callable, Optional, Sequence

MEMORY_MIB = 1024
CAPS = ["--threads=1", f"--memory={MEMORY_MIB}"]
ANSWERED = (0, 1, 3)  # statuses
SIGNATURES = {
    "new": (c_void_p, [c_size_t, c_int]),
    "free": (None, [c_void_p]),
    "run": (c_int, [c_void_p, c_char_p, c_char_p, c_size_t, c_char_p, c_void_p, c_void_p]),
    "read": (c_bool, [c_void_p, c_char_p, c_char_p]),
    "write": (c_char_p, [c_void_p, c_char_p]),
    "moves": (c_char_p, [c_void_p, c_bool, c_int]),
    "play": (c_bool, [c_void_p, c_char_p]),
    "is_checkmate": (c_bool, [c_void_p]),
    "set_limits": (None, [c_void_p, ctypes.c_double, c_uint64]),
    "solve": (c_int, [c_void_p]),
    "line": (c_char_p, [c_void_p, c_int]),
    "nodes": (c_uint64, [c_void_p]),
}


class Library:
    """A Tsume: `call("solve")` is tsume_solve(tsume)."""

    def __init__(self, path: Path) -> None:
        shared = ctypes.CDLL(str(path))
        self.functions = {name: shared[f"tsume_{name}"] for name in SIGNATURES}
        for name, function in self.functions.items():
            function.restype, function.argtypes = SIGNATURES[name]
        self.tsume = c_void_p(self.functions["new"](MEMORY_MIB, 1))

    def call(self, name: str, *arguments: object):
        return self.functions[name](self.tsume, *arguments)

    def read(self, text: str, game: Optional[str] = None) -> None:
        if not self.call("read", text.encode(), game and game.encode()):
            raise ValueError(text)

    def run(self, command: str, text: bytes, options: dict[str, int]) -> None:
        asked = json.dumps(options).encode()
        if self.call("run", command.encode(), text, len(text), asked, None, None) not in ANSWERED:
            raise RuntimeError(f"tsume_run of {command} failed")


class Conversation:
    """A process that is sent a line at a time, and whose CPU clock can be read meanwhile."""

    def __init__(self, command: list[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )
        self.clock = c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(self.clock))

    def ask(self, text: str, last: tuple[bytes, ...]) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(text.encode() + b"\n")
        self.process.stdin.flush()
        while not (line := self.process.stdout.readline()).startswith(last):
            if not line or line.startswith((b"tsume: line", b"info string error")):
                raise RuntimeError(f"{text[:200]}: {line.decode()}")

    def seconds(self) -> float:
        time.sleep(0.001)  # until it waits: the clock of a running process lags by up to a tick
        return time.clock_gettime(self.clock.value)


class Interfaces:
    def __init__(self, build: Path, folder: Path) -> None:
        self.program = str(build / "tsume")
        self.library_path = build / ".libs/libtsume.so"
        self.folder = folder

    def output(self, *arguments: str, stdin: str = "") -> str:
        """Not timed: for making inputs."""
        command = [self.program, *arguments]
        return subprocess.run(
            command, cwd=self.folder, input=stdin, capture_output=True, text=True, check=False
        ).stdout

    def shell(self, arguments: Sequence[str], stdin: str = "") -> float:
        """The whole process, with its start and its exit."""
        with subprocess.Popen(
            [self.program, *arguments], cwd=self.folder, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        ) as process:  # fmt: skip
            assert process.stdin
            process.stdin.write(stdin)
            process.stdin.close()
            _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in ANSWERED:
            raise RuntimeError(f"tsume {' '.join(arguments)[:200]} failed")
        return usage.ru_utime + usage.ru_stime

    def converse(
        self, command: str, before: Sequence[str], timed: Sequence[str], last: tuple[bytes, ...]
    ) -> float:
        talk = Conversation([self.program, command, *CAPS], self.folder)
        with talk.process:
            for text in before:
                talk.ask(text, last)
            start = talk.seconds()
            for text in timed:
                talk.ask(text, last)
            return talk.seconds() - start

    def repl(self, before: Sequence[str], timed: Sequence[str]) -> float:
        """As a script, which has no prompt: the answer to `version` marks the end of each."""
        before, timed = ([f"{text}\nversion" for text in part] for part in (["", *before], timed))
        return self.converse("repl", before, timed, (b"tsume ",))

    def usi(self, game: str, timed: Sequence[str]) -> float:
        before = ["usi", f"setoption name USI_Variant value {game}\nisready"]
        endings = (b"usiok", b"readyok", b"checkmate", b"bestmove")
        return self.converse("usi", before, timed, endings)

    def library(self, work: Callable[[Library], object]) -> float:
        """Includes what ctypes adds, about a microsecond a call."""
        library = Library(self.library_path)
        start = time.process_time()
        work(library)
        seconds = time.process_time() - start
        library.call("free")
        return seconds
