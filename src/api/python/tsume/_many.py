"""A command on many inputs, with a thread and a solver for each core."""

from __future__ import annotations

import threading
from queue import SimpleQueue
from typing import Any, Generator, Iterable, Optional, Union

from . import _library
from ._call import Row, Text, cap, run_on

# How many inputs may be taken beyond the first that is unanswered, so that a hard one idles no core.
READ_AHEAD = 4096
LEAST_MIB_A_THREAD = 16

Outcome = Union[list[Row], BaseException]


class Workers:
    def __init__(self, command: str, options: dict[str, Any], memory: int, threads: int) -> None:
        self._command, self._options = command, options
        self._count = max(min(threads, memory // LEAST_MIB_A_THREAD), 1)
        self._memory = memory // self._count
        self._started: list[tuple[threading.Thread, _library.Solver]] = []
        self._tasks: SimpleQueue[Optional[tuple[int, Text]]] = SimpleQueue()
        self._finished: SimpleQueue[tuple[int, Outcome]] = SimpleQueue()
        self._early: dict[int, Outcome] = {}
        self._is_closed = False
        self._given = self._taken = 0

    def give(self, text: Text) -> None:
        if len(self._started) < self._count:
            solver = _library.new_solver(self._memory, 1)
            thread = threading.Thread(target=self._work, args=(solver,), name="tsume", daemon=True)
            thread.start()
            self._started.append((thread, solver))
        self._tasks.put((self._given, text))
        self._given += 1

    def take(self, most_open: int) -> Generator[Row, None, None]:
        """The rows that are ready, in order, waiting while more than that many inputs are open."""
        while self._given - self._taken > most_open or not self._finished.empty():
            index, outcome = self._finished.get()
            self._early[index] = outcome
            while self._taken in self._early:
                outcome = self._early.pop(self._taken)
                self._taken += 1
                if isinstance(outcome, BaseException):
                    raise outcome
                yield from outcome

    def close(self) -> None:
        self._is_closed = True
        for _, solver in self._started:
            _library.stop(solver)
            self._tasks.put(None)
        for thread, _ in self._started:
            if thread is not threading.current_thread():  # the garbage collector runs on any
                thread.join()
        self._started.clear()

    def _work(self, solver: _library.Solver) -> None:
        while (task := self._tasks.get()) and not self._is_closed:
            index, text = task
            try:
                self._finished.put((index, run_on(solver, self._command, text, **self._options).rows))
            except BaseException as error:
                self._finished.put((index, error))
                return  # its solver may hold a stop, and no later row will be asked for


def run_many(
    command: str,
    texts: Iterable[Text],
    *,
    memory: Optional[int] = None,
    threads: Optional[int] = None,
    **options: Any,
) -> Generator[Row, None, None]:
    """The rows of every input, in order, from all cores. Closing the generator stops the work.

    `memory` and `threads` cap the whole. Callbacks come on the working threads.
    """
    if isinstance(texts, (str, bytes)):
        raise TypeError("give an iterable of inputs, not one text")
    default_memory, cores = _library.defaults()
    workers = Workers(command, options, cap("memory", memory) or default_memory, cap("threads", threads) or cores)
    try:
        for text in texts:
            workers.give(text)
            yield from workers.take(READ_AHEAD)
        yield from workers.take(0)
    finally:
        workers.close()
