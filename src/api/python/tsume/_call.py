"""One call of the library, and the solvers that are kept between calls."""

from __future__ import annotations

import importlib
import json
import operator
import os
import signal
import threading
import time
from dataclasses import dataclass
from typing import Any, Callable, Dict, Optional, Union

from . import _library

Text = Union[str, bytes]
"""What a file would hold: a diagram, SFEN, KIF, KI2, CSA, JKF or a table. Bytes are UTF-8 or CP932."""
Row = Dict[str, Any]
"""A line of `tsume COMMAND --json`."""

# As in tsume.h.
ROW, TEXT, PROOF, NOTE, PROGRESS = range(5)
FAILED, BAD_INPUT = -1, 2
# A solver that has worked for longer is freed, to give its memory back.
KEPT_SECONDS = 0.2

_idle = threading.local()
# signal.getsignal() raises and catches an exception for any function, which costs a tenth of a short call.
_signal_handler = importlib.import_module("_signal").getsignal
_encode_options = json.JSONEncoder(default=str).encode  # NumPy's numbers go as their digits


class TsumeError(ValueError):
    """A command or option that is refused, several problems in place of one, or bad input to `convert`."""


@dataclass
class Result:
    """All that a command gave."""

    status: int
    """The program's exit status: 0, 1 for a negative answer, 2 for bad input, 3 for something unknown."""
    rows: list[Row]
    output: bytes
    """The output under `to`, `table` or `json=False`, as a file holds it."""
    notes: list[str]
    proofs: list[str]
    error: Optional[str]
    """What is wrong with the first bad problem."""
    encoding: str
    """Of `output`: CP932 for `kif` and `ki2`, else UTF-8."""

    @property
    def text(self) -> str:
        return self.output.decode(self.encoding)


def cap(name: str, value: Optional[int]) -> int:
    """As tsume_new() takes it, with 0 for the default."""
    if value is not None and operator.index(value) < 1:
        raise TsumeError(f"{name} takes a whole number above 0")
    return 0 if value is None else min(operator.index(value), 2**31 - 1)


def run_on(
    solver: _library.Solver,
    command: str,
    text: Text,
    /,
    *,
    on_row: Optional[Callable[[Row], object]] = None,
    on_progress: Optional[Callable[[Dict[str, Any]], object]] = None,
    on_note: Optional[Callable[[str], object]] = None,
    on_proof: Optional[Callable[[str], object]] = None,
    **options: Any,
) -> Result:
    if isinstance(text, (bytearray, memoryview)):
        text = bytes(text)
    elif not isinstance(text, (str, bytes)):
        raise TypeError(f"the input must be a file's content, as str or bytes, not {type(text).__name__}")
    rows: list[Row] = []
    pieces: list[bytes] = []
    notes: list[str] = []
    proofs: list[str] = []

    def listen(event: int, data: bytes) -> None:
        if event == ROW:
            rows.append(json.loads(data.decode()))
            if on_row:
                on_row(rows[-1])
        elif event == TEXT:
            pieces.append(data)
        elif event in (NOTE, PROOF):
            texts, callback = (notes, on_note) if event == NOTE else (proofs, on_proof)
            texts.append(data.decode(errors="replace"))
            if callback:
                callback(texts[-1])
        elif event == PROGRESS and on_progress:
            on_progress(json.loads(data))

    # A last underscore gets a name past Python's keywords: from_.
    named = _encode_options({name.rstrip("_"): value for name, value in options.items()}) if options else ""
    is_interruptible = (
        threading.current_thread() is threading.main_thread()
        and _signal_handler(signal.SIGINT) is signal.default_int_handler
    )
    status, reason = _library.run(solver, command, text, named, listen, is_interruptible)
    if status == FAILED:
        raise TsumeError(reason.decode(errors="replace"))
    error = reason.decode(errors="replace") if status == BAD_INPUT else None
    encoding = "cp932" if str(options.get("to")).lower() in ("kif", "ki2") else "utf-8"
    return Result(status, rows, b"".join(pieces), notes, proofs, error, encoding)


def run(
    command: str, text: Text = "", *, memory: Optional[int] = None, threads: Optional[int] = None, **options: Any
) -> Result:
    """Any command of the library, on any number of problems. `on_row` gets each row when it is ready."""
    caps = cap("memory", memory), cap("threads", threads)
    # Taken out meanwhile, since a callback may make a call too. A forked child needs its own.
    key = os.getpid(), caps
    kept_key, solver = vars(_idle).pop("solver", (None, None))
    if kept_key != key:
        solver = _library.new_solver(*caps)
    started = time.monotonic()
    result = run_on(solver, command, text, **options)
    if time.monotonic() - started < KEPT_SECONDS:
        _idle.solver = key, solver
    return result
