"""Solves and audits shogi mate problems (詰将棋).

    >>> solve("4k4/9/4P4/9/9/9/9/9/9 b G 1", time=10)["line"]
    ['G*5b']

A call takes what a file would hold, and gives the row of `tsume COMMAND --json`. A problem that
cannot be read has the verdict "error", with a "message". The keywords are the command's options,
such as `time`, `nodes`, `max_plies`, `memory` and `threads`, and the callbacks `on_progress`,
`on_note` and `on_proof`. Other threads run meanwhile. Ctrl-C, or an exception in a callback, ends
the call.
"""

from __future__ import annotations

from typing import Any, Generator, Iterable, Literal, Sequence, Union, overload

from . import _library
from ._call import Result, Row, Text, TsumeError, run
from ._many import run_many

__all__ = [
    "Moves", "Result", "Row", "Text", "TsumeError",
    "audit", "brinkmate", "checkmate", "convert", "helpmate", "mark", "moves", "review", "run",
    "run_many", "solve", "solve_many", "tree", "try_moves", "verify",
]
__version__ = _library.version()

Moves = Union[str, Sequence[str]]
"""In any notation."""


def _row(command: str, text: Text, /, **options: Any) -> Row:
    """The row of an input that holds one problem."""
    rows: list[Row] = []

    def keep(row: Row) -> None:
        if rows:
            raise TsumeError(f'the input holds several problems: use run("{command}", ...)')
        rows.append(row)

    run(command, text, on_row=keep, **options)
    if not rows:
        raise TsumeError(f'these options give text and no row: use run("{command}", ...)')
    return rows[0]


def solve(text: Text, **options: Any) -> Row:
    """Searches for a mate (詰み)."""
    return _row("solve", text, **options)


def solve_many(texts: Iterable[Text], **options: Any) -> Generator[Row, None, None]:
    """Solves on all cores, and gives the rows in order: see `run_many`."""
    return run_many("solve", texts, **options)


def tree(text: Text, **options: Any) -> Row:
    """Solves, with every defence (変化), or every try and its refutation."""
    return _row("solve", text, tree=True, **options)


def try_moves(text: Text, moves: Moves, **options: Any) -> Row:
    """Solves, and says how these moves mate or what refutes them (紛れ)."""
    return _row("solve", text, try_=moves or "", **options)


def helpmate(text: Text, **options: Any) -> Row:
    """The shortest helpmates (協力詰), counted."""
    return _row("helpmate", text, **options)


def audit(text: Text, **options: Any) -> Row:
    """A composer's soundness report."""
    return _row("audit", text, **options)


def brinkmate(text: Text, **options: Any) -> Row:
    """The quickest forced brinkmate (必至)."""
    return _row("brinkmate", text, **options)


def review(text: Text, **options: Any) -> Row:
    """A game's mates, threatmates and brinkmates, made and missed."""
    return _row("review", text, **options)


def mark(text: Text, moves: Moves, **options: Any) -> Row:
    """Is this answer right?"""
    return _row("audit", text, moves=moves or "", **options)


def moves(text: Text, **options: Any) -> Row:
    """The legal moves. `checks`, `from_` and `to` filter them."""
    return _row("moves", text, **options)


def checkmate(text: Text, **options: Any) -> Row:
    """Is the side to move mated?"""
    return _row("checkmate", text, **options)


def verify(proof: Text, **options: Any) -> Row:
    """Checks a proof, without a search."""
    return _row("verify", proof, **options)


@overload
def convert(text: Text, to: Literal["kif", "ki2"], **options: Any) -> bytes:  # type: ignore
    ...


@overload
def convert(text: Text, to: str, **options: Any) -> str:
    ...


def convert(text: Text, to: str, **options: Any) -> Union[str, bytes]:
    """Writes every record in another format: CP932 bytes for `kif` and `ki2`, else a string."""
    result = run("convert", text, to=to, **options)
    if result.error is not None:
        raise TsumeError(result.error)
    return result.text if result.encoding == "utf-8" else result.output
