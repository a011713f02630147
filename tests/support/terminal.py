"""Drives a program through a pseudo-terminal, as a person at a keyboard would.

    with Terminal([program], env={"LANG": "C"}) as terminal:
        terminal.expect("> ")
        terminal.send_line("solve")
        answer = terminal.expect("> ")

Wait for the prompt before each key that a line editor is to see, and after a Tab wait for its
effect: a Tab with more input right behind it counts as pasted. Nothing here sleeps; the time-out
only ends a hang.
"""

from __future__ import annotations

import codecs
import fcntl
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable, Mapping, Sequence

import ending

TIMEOUT = 120.0
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z@]|[\r\a]")
UNFINISHED_ESCAPE = re.compile(r"\x1b(\[[0-9;?]*)?\Z")
# What a person's own settings could change.
PERSONAL = re.compile(r"XDG_|LC_|LANG|NO_COLOR$|EDITRC$|COLUMNS$|LINES$")


class Terminal:
    """A running program, with an empty home directory unless `env` names another.

    `raw` is all that it has printed; `text` is that without escape sequences and carriage returns.
    """

    def __init__(
        self,
        command: Sequence[str | os.PathLike[str]],
        env: Mapping[str, str] | None = None,
        cwd: str | os.PathLike[str] | None = None,
        columns: int = 200,
    ) -> None:
        self.raw = ""
        self.text = ""
        self._cleaned = 0  # of raw
        self._matched = 0  # of text
        self._ended = False
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._home = tempfile.TemporaryDirectory()
        environment = {key: value for key, value in os.environ.items() if not PERSONAL.match(key)}
        environment.update(HOME=self._home.name, TERM="xterm", LANG="C.UTF-8")
        environment.update(env or {})
        self._master, slave = os.openpty()
        os.set_blocking(self._master, False)
        self.resize(columns)
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        os.close(self._master)
        ending.end(self.process)
        self._home.cleanup()

    def resize(self, columns: int, rows: int = 50) -> None:
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def is_editing(self) -> bool:
        """Whether the program has taken the terminal out of its ordinary, echoing mode."""
        return not termios.tcgetattr(self._master)[3] & termios.ECHO

    def reset(self) -> None:
        """Puts the terminal in its ordinary mode, as a shell does when a job stops."""
        mode = termios.tcgetattr(self._master)
        mode[3] |= termios.ECHO | termios.ICANON
        termios.tcsetattr(self._master, termios.TCSANOW, mode)

    def send(self, keys: str | bytes) -> None:
        """Types the keys, reading meanwhile so that a long paste cannot deadlock."""
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            readable, writable, _ = select.select([self._master], [self._master], [], TIMEOUT)
            if self._ended or not (readable or writable):
                raise self._failure("the program to take its input")
            if readable:
                self._read()
            if writable:
                data = data[os.write(self._master, data[:1024]) :]

    def send_line(self, line: str = "") -> None:
        self.send(line + "\r")

    def paste(self, text: str, bracketed: bool = True) -> None:
        """Pastes as a terminal does: line ends become carriage returns."""
        keys = text.replace("\n", "\r")
        self.send(f"\x1b[200~{keys}\x1b[201~" if bracketed else keys)

    def interrupt(self) -> None:
        self.send("\x03")

    def send_eof(self) -> None:
        self.send("\x04")

    def expect(self, wanted: str | re.Pattern[str]) -> str:
        """Waits for the text or pattern. Returns the output since the last match, through this."""
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
        start = self._matched
        self._read_until(lambda: bool(pattern.search(self.text, start)), repr(wanted))
        match = pattern.search(self.text, start)
        assert match
        self._matched = match.end()
        return self.text[start : self._matched]

    def wait(self) -> int:
        """Reads to the end, and returns the exit status, or minus the signal that ended it."""
        self._read_until(lambda: self._ended, "the program to end")
        return self.process.wait(TIMEOUT)

    def _read_until(self, done: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + TIMEOUT
        while not done():
            left = max(0.0, deadline - time.monotonic())
            if self._ended or not left or not select.select([self._master], [], [], left)[0]:
                raise self._failure(what)
            self._read()

    def _read(self) -> None:
        try:
            data = os.read(self._master, 65536)
        except BlockingIOError:
            return
        except OSError:  # how Linux says that the other end has closed
            data = b""
        self._ended = not data
        self.raw += self._decoder.decode(data)
        unfinished = UNFINISHED_ESCAPE.search(self.raw, self._cleaned)
        end = unfinished.start() if unfinished else len(self.raw)
        self.text += ESCAPE.sub("", self.raw[self._cleaned : end])
        self._cleaned = end

    def _failure(self, what: str) -> AssertionError:
        cause = "the program ended" if self._ended else "timed out"
        return AssertionError(f"{cause} while waiting for {what}, after:\n{self.text[-2000:]}")
