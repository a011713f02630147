from typing import Callable, NewType

Solver = NewType("Solver", object)

def new_solver(memory: int, threads: int, /) -> Solver:
    """tsume_new()."""

def run(
    solver: Solver,
    command: str,
    text: str | bytes,
    options: str,
    callback: Callable[[int, bytes], object],
    is_interruptible: bool,
    /,
) -> tuple[int, bytes]:
    """tsume_run() and tsume_error(). Only the main thread may ask that SIGINT stop it.

    After an exception the solver may hold a stop, and must not be used again.
    """

def stop(solver: Solver, /) -> None:
    """tsume_stop()."""

def defaults() -> tuple[int, int]:
    """The MiB and the threads that the program would take."""

def version() -> str: ...
