"""What interfaces.py times: the same work, as each interface asks for it."""

import itertools
import json
from functools import partial
from typing import Callable, Iterator, NamedTuple, Optional, Sequence

from interface_clocks import CAPS, Interfaces, Library
from interface_inputs import Problem, bundled, cooked
from repl import random_game

COLLECTION = 100_000
START = "position startpos"
GAME = "play --computer=none"
DECLARABLE = "K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R5P 1"

Timer = Optional[Callable[[], float]]


class Row(NamedTuple):
    command: str
    subject: str
    shell: Timer = None
    repl: Timer = None
    usi: Timer = None
    library: Timer = None


def count(items: Sequence[object], noun: str) -> str:
    return f"{len(items):,} {noun}{'s' * (len(items) > 1)}"


class Cases:
    def __init__(self, ways: Interfaces) -> None:
        self.ways = ways
        self.problems = bundled("shogi")
        self.short = next(problem for problem in self.problems if len(problem.moves) == 5)
        *moves, self.extra_move = random_game(ways.program)
        self.short_line = Problem(self.short.sfen, self.short.moves[:-1]).line()
        self.brinkmates = bundled("shogi", "brinkmates")
        self.cooked = cooked(ways.program, 10)
        self.long_line = f"{START} moves {' '.join(moves)}"
        replayed = json.loads(ways.output("replay", "--json", stdin=self.long_line))
        self.positions = replayed["positions"]
        self.files = (f"input{number}" for number in itertools.count())

    def file(self, lines: Sequence[str]) -> str:
        name = next(self.files)
        (self.ways.folder / name).write_text("".join(f"{line}\n" for line in lines))
        return name

    def shell(self, *arguments: str, stdin: str = "") -> Timer:
        return partial(self.ways.shell, arguments, stdin)

    def repl(self, *timed: str, before: Sequence[str] = ()) -> Timer:
        return partial(self.ways.repl, before, timed)

    def repl_each(self, sfens: Sequence[str], command: str, *before: str) -> Timer:
        return self.repl(*(f"{sfen}\n{command}" for sfen in sfens), before=before)

    def library_each(self, sfens: Sequence[str], *calls: tuple, game: str = "shogi") -> Timer:
        def work(library: Library) -> None:
            for sfen in sfens:
                library.read(sfen, game)
                for call in calls:
                    library.call(*call)

        return partial(self.ways.library, work)

    def command(self, name: str, subject: str, inputs: Sequence[str], **options: int) -> Row:
        """One that is the same in the shell, the REPL and tsume_run."""
        words = [name, *(f"--{key.replace('_', '-')}={value}" for key, value in options.items())]
        text = "\n".join(inputs).encode()
        return Row(
            name,
            subject,
            self.shell(*words, self.file(inputs), *CAPS),
            self.repl_each(inputs, " ".join(words)),
            library=partial(self.ways.library, lambda library: library.run(name, text, options)),
        )

    def solve(self, sfens: Sequence[str], game: str = "shogi") -> Row:
        searches = [f"position sfen {sfen}\ngo mate infinite" for sfen in sfens]
        return Row(
            "solve",
            count(sfens, "problem"),
            self.shell("solve", self.file(sfens), f"--game={game}", *CAPS),
            self.repl_each(sfens, "solve", f"set game {game}"),
            partial(self.ways.usi, game, searches),
            self.library_each(sfens, ("solve",), ("line", 0), game=game),
        )

    def on_problems(self, problems: Sequence[Problem]) -> Iterator[Row]:
        sfens = [problem.sfen for problem in problems]
        subject, file = count(sfens, "problem"), self.file(sfens)
        self.ways.output("solve", file, f"--proof={file}-proofs/", *CAPS)
        yield self.solve(sfens)
        yield Row("verify", count(sfens, "proof"), self.shell("verify", f"{file}-proofs", CAPS[0]))
        yield self.command("audit", subject, sfens, nodes=100_000)
        yield self.command("helpmate", f"{subject}, as 協力詰", sfens, nodes=100_000)
        for command in ("tries --nodes=100000", "tree", "hint"):
            yield Row(command.split()[0], subject, repl=self.repl_each(sfens, command))
        tries = [f"{sfen}\nwhy {moves[0]}" for sfen, moves in problems]
        yield Row("why", subject, repl=self.repl(*tries))
        answers = [f"problem {i + 1}\n{moves[0]}" for i, (_, moves) in enumerate(problems)]
        yield Row(
            "practice",
            f"{subject}, one move",
            self.shell("practice", file, *CAPS, stdin="\n".join(answers)),
            self.repl(f"practice {file}", *answers),
        )

    def on_brinkmates(self, problems: Sequence[Problem]) -> Iterator[Row]:
        subject = count(problems, "problem")
        yield self.command("brinkmate", subject, [problem.sfen for problem in problems])
        ends = [problem.line() for problem in problems]
        yield Row("threat", count(ends, "brinkmate"), repl=self.repl_each(ends, "threat"))

    def on_cooked(self, problems: Sequence[Problem]) -> Iterator[Row]:
        lines = [problem.line() for problem in problems]
        yield self.command("repair", count(lines, "cooked problem"), lines, count=1, nodes=300_000)

    def on_positions(self, sfens: Sequence[str]) -> Iterator[Row]:
        file = self.file(sfens)
        for arguments, command, call in [
            (["moves"], "moves", ("moves", False, 1)),
            (["checkmate"], "checkmate", ("is_checkmate",)),
            (["convert", "--to=bod"], "save - --to bod", ("write", b"bod")),
        ]:
            yield Row(
                arguments[0],
                count(sfens, "position"),
                self.shell(*arguments, file, CAPS[0]),
                self.repl_each(sfens, command),
                library=self.library_each(sfens, call),
            )

    def on_line(self, line: str) -> Iterator[Row]:
        start, _, played = line.partition(" moves ")
        moves, file = played.split(), self.file([line])
        subject = count(moves, "move")
        yield Row(
            "replay",
            subject,
            self.shell("replay", file),
            self.repl("\n".join(["next"] * len(moves)), before=[line, "first"]),
            library=self.library_each(
                [start],
                *(c for move in moves for c in [("play", move.encode()), ("write", b"diagram")]),
            ),
        )
        yield Row("mine", subject, self.shell("mine", file, "--nodes=1000", *CAPS))
        yield self.command("review", subject, [line], nodes=1000)

    def on_collection(self, size: int) -> Iterator[Row]:
        sfens = list(itertools.islice(itertools.cycle(self.positions), size))
        subject, file = count(sfens, "position"), self.file(sfens)
        yield Row("dupes", subject, self.shell("dupes", file, CAPS[0]))
        yield Row("repl", f"opening {subject}", self.shell("repl", file), self.repl(f"load {file}"))

    def on_start(self, depth: int, nodes: int, plies: int, positions: int) -> Iterator[Row]:
        limit, reply = f"--nodes={nodes}", f"{START} moves 7g7f\ngo nodes {nodes}"
        yield Row(
            "perft",
            f"depth {depth}",
            self.shell("perft", str(depth), "--sfen=startpos", CAPS[0]),
            self.repl(f"perft {depth}"),
        )
        yield Row(
            "eval",
            f"{nodes:,} nodes",
            self.shell("eval", "--sfen=startpos", limit, *CAPS),
            self.repl(f"eval {limit}"),
        )
        yield Row(
            "play",
            f"a move of {nodes:,} nodes",
            self.shell("play", "--level=5", limit, CAPS[1], stdin="7g7f\n"),
            self.repl(f"play --level=5 {limit}", "7g7f"),
            partial(self.ways.usi, "shogi", [reply]),
        )
        compose = self.shell("compose", f"--plies={plies}", "--count=3", "--seed=1", *CAPS)
        yield Row("compose", f"3 mates in {plies}", compose)
        yield Row("bench", f"{positions} a game", self.shell("bench", str(positions)))

    def rows(self) -> list[Row]:
        """All but those of `board_rows`; on a small input, then a large, where there is one."""
        pairs = [
            (self.on_problems([self.short]), self.on_problems(self.problems)),
            (self.on_brinkmates(self.brinkmates[:1]), self.on_brinkmates(self.brinkmates)),
            (self.on_cooked(self.cooked[:1]), self.on_cooked(self.cooked)),
            (self.on_positions(self.positions[:1]), self.on_positions(self.positions)),
            (self.on_line(self.short_line), self.on_line(self.long_line)),
            (self.on_collection(2), self.on_collection(COLLECTION)),
            (self.on_start(2, 1000, 1, 1), self.on_start(5, 200_000, 7, 100)),
        ]
        rows = [row for small, large in pairs for pair in zip(small, large) for row in pair]
        return [
            *rows,
            *(Row(name, "", self.shell(name), self.repl(name)) for name in ("games", "help")),
            Row("version", "", self.shell("version"), self.repl("")),  # which ends every turn
            Row("usi", "the greeting", self.shell("usi", stdin="usi\nisready\n")),
            Row("quit", "a whole session", self.shell("repl", stdin="quit\n")),
            Row("declare", "", repl=self.repl("declare", before=[DECLARABLE, GAME])),
        ]

    def board_rows(self, is_long: bool) -> Iterator[Row]:
        """The REPL's own commands, at the end of a short line or a long one."""
        line = self.long_line if is_long else self.short_line
        move = self.extra_move if is_long else self.short.moves[-1]
        start, _, played = line.partition(" moves ")
        first_moves = self.ways.output("moves", "--notation=usi", stdin=start).split()
        aside = next(other for other in first_moves if other != played.split()[0])
        load = f"load {self.file([line] * 2)}"
        # Each is the command, then what is typed before it.
        for command, *before in [
            ["checks"], ["attackers 52"], ["where 金"], ["control"], ["show"], ["sfen"],
            [load], ["problem 2", load], ["problems", load], ["save out.kif --force"],
            ["recover", "save tsume/unsaved/left.kifu --force"], ["new"], ["clear"],
            ["put ▲59玉"], ["remove 59", "put ▲59玉"], ["hand none"], ["turn"], ["rest"],
            ["mirror"], ["swap"], ["header title a"], ["comment a"], ["undo", move],
            ["redo", move, "undo"], ["next", "back"], ["back"], ["first"], ["last", "first"],
            ["goto 1"], ["autoplay 0", "first"], ["line"], ["var"], ["out", "first", aside],
            ["mainline", "first", aside], ["cut"], ["stop", GAME], ["resign", GAME], ["set"],
        ]:  # fmt: skip
            yield Row(command.split()[0], "", repl=self.repl(command, before=[line, *before]))
