#!/usr/bin/env python3
"""Races tsume against other solvers, side by side, and prints the table of doc/performance.md.

    race.py TSUME --shared DIR --previous PATH --komoring PATH --shtsume PATH --nshogi PATH
        --fairy PATH [ROW...]

DIR holds problems/ and tools/usi-race.
The peers, and the previous release, are programs built elsewhere; a row runs against those that
are given. The nshogi program takes a problem table and prints how many rows it solved
and the seconds that took.
"""

import argparse
import math
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

FLOOR_SECONDS = 0.001
IN_TIME = 0.99  # of the limit: at the limit itself a solver gives its best line so far


@dataclass
class Race:
    problems: str
    ours: str
    komoring: str | None = None
    shtsume: bool = False
    previous: bool = False
    limit: int = 10
    hash_mib: int = 1024
    bulk: bool = False
    more_threads: tuple[int, ...] = ()
    prefix: str = ""  # of the rows' ids


@dataclass
class Result:
    row: str
    solver: str
    answered: str
    seconds: float
    mean: float | None = None
    nodes: int = 0


ANY, BOOK, STRICT = "Length=any", "Length=book", "Length=strict"
FIRST, SHORTEST = "PostSearchLevel=None", "PostSearchLevel=MinLength"
RACES = {
    "wrong checks": Race("tries", ANY, previous=True, more_threads=(2,)),
    "short book line": Race("modern", BOOK, shtsume=True, previous=True, hash_mib=64, more_threads=(2,),
                            prefix="daily"),
    "book line": Race("zuko", BOOK, shtsume=True, more_threads=(2,)),
    "first proof": Race("zuko", ANY, FIRST, shtsume=True),
    "no mate": Race("nomate", ANY, FIRST),
    "strict 11": Race("mate11", STRICT, SHORTEST, bulk=True),
    "strict zuko": Race("zuko", STRICT, SHORTEST),
    "long": Race("long", ANY, FIRST, shtsume=True, limit=40, hash_mib=4096, more_threads=(2,)),
    "many threads": Race("nomate", ANY, more_threads=(2, 4, 8, 16)),
    "many threads zuko": Race("zuko", BOOK, more_threads=(2, 4, 8, 16)),
}
PERFT_DEPTHS = {"shogi": 5, "minishogi": 6, "judkins": 5, "gorogoro": 6, "dobutsu": 8}


def problem_table(args: argparse.Namespace, name: str, prefix: str = "") -> str:
    header, *rows = (args.shared / "problems" / f"{name}.tsv").read_text().splitlines(keepends=True)
    rows = [row for row in rows if row.startswith(prefix)]
    path = args.logs / f"{name}.tsv"
    path.write_text(header + "".join(rows[args.every - 1 :: args.every]))
    return str(path)


def usi_race(args: argparse.Namespace, row: str) -> list[Result]:
    race = RACES[row]
    engines = [f"tsume={args.tsume} usi;Threads=1;{race.ours}"]
    engines += [f"tsume on {count} threads={args.tsume} usi;Threads={count};{race.ours}"
                for count in race.more_threads]
    if race.previous and args.previous:
        engines.append(f"previous={args.previous} usi;Threads=1;{race.ours}")
    if race.komoring and args.komoring:
        engines.append(f"KomoringHeights={args.komoring};Threads=1;RootIsAndNodeIfChecked=false;{race.komoring}")
    if race.shtsume and args.shtsume:
        engines.append(f"shtsume={args.shtsume}")
    command = [str(args.shared / "tools" / "usi-race"), problem_table(args, race.problems, race.prefix), *engines,
               f"--limit={race.limit}", f"--hash={race.hash_mib}", *["--bulk"] * race.bulk]
    log = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    (args.logs / f"{row}.log").write_text(log)

    costs: dict[str, list[float]] = defaultdict(list)
    nodes: dict[str, int] = defaultdict(int)
    for _, solver, verdict, _, _, seconds, searched, *_ in (line.split("\t") for line in log.splitlines()[1:]):
        costs[solver].append(float(seconds) if verdict in ("mate", "nomate") else race.limit)
        nodes[solver] += int(searched)
    return [Result(row, solver, f"{sum(cost < IN_TIME * race.limit for cost in own)}/{len(own)}", sum(own),
                   math.exp(sum(math.log(max(cost, FLOOR_SECONDS)) for cost in own) / len(own)), nodes[solver])
            for solver, own in costs.items()]


def timed(command: list[str], script: str = "") -> tuple[float, str]:
    """The best of three runs."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        output = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120)
        runs.append((time.perf_counter() - start, output.stdout))
    return min(runs)


def short_mates(args: argparse.Namespace) -> list[Result]:
    results = []
    for name in (f"mate{plies}" for plies in (3, 5, 7, 9, 11)):
        table = problem_table(args, name)
        seconds, rows = timed([args.tsume, "solve", "--length=any", "--threads=1", table])
        results.append(Result(name, "tsume", str(rows.count(": mate")), seconds))
        if args.nshogi:
            solved, inside = timed([args.nshogi, table])[1].split()
            results.append(Result(name, "nshogi", solved, float(inside)))
    return results


def perft(args: argparse.Namespace) -> list[Result]:
    results = []
    for game, depth in PERFT_DEPTHS.items():
        seconds, output = timed([args.tsume, "perft", str(depth), f"--game={game}", "--threads=1"], "startpos\n")
        results.append(Result(f"perft {game} {depth}", "tsume", output.split()[-1], seconds))
        if args.fairy:
            script = f"setoption name UCI_Variant value {game}\nposition startpos\ngo perft {depth}\nquit\n"
            seconds, output = timed([args.fairy], "uci\n" + script)
            results.append(Result(f"perft {game} {depth}", "Fairy-Stockfish", output.split()[-1], seconds))
    return results


def print_rows(results: list[Result]) -> None:
    for result in results:
        ours = next(other for other in results if other.row == result.row)
        mean = f"{1000 * result.mean:.1f} ms ({result.mean / ours.mean:.1f}×)" if result.mean and ours.mean else ""
        print(f"| {result.row} | {result.solver} | {result.answered} | {result.seconds:.3f} s "
              f"({result.seconds / ours.seconds:.1f}×) | {mean} | {result.nodes or ''} |", flush=True)


def plot(results: list[Result]) -> str:
    """How many times longer the better peer takes in all, as SVG bars on a doubling scale."""
    left, doubling, parts = 150, 80, []
    results = [result for result in results if not result.solver.startswith("tsume on")]
    rows = {row: [r.seconds for r in results if r.row == row] for row in dict.fromkeys(r.row for r in results)}
    ratios = {row: min(times[1:]) / times[0] for row, times in rows.items() if len(times) > 1}
    height = 22 * len(ratios) + 50
    for step in range(7):
        x = left + step * doubling
        parts.append(f'<path d="M{x} 26V{height - 20}" stroke="#ccc"/>'
                     f'<text x="{x}" y="{height - 6}" text-anchor="middle">{2 ** step}×</text>')
    for index, (row, ratio) in enumerate(ratios.items()):
        y, width = 30 + 22 * index, max(1, round(doubling * math.log2(ratio)))
        parts.append(f'<text x="{left - 8}" y="{y + 12}" text-anchor="end">{row}</text>'
                     f'<rect x="{left}" y="{y}" width="{width}" height="16" fill="#b5542d"/>'
                     f'<text x="{left + width + 5}" y="{y + 12}">{ratio:.1f}×</text>')
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" font-family="sans-serif" '
            f'font-size="12">\n<rect width="100%" height="100%" fill="#fff"/>\n'
            f'<text x="{left}" y="16">Total time of the faster peer, over that of tsume</text>\n'
            + "\n".join(parts) + "\n</svg>\n")


def main() -> None:
    others = {"short mates": short_mates, "perft": perft}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tsume")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join([*RACES, *others]))
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--logs", type=Path, default=Path("race-logs"), help="for each problem's time")
    parser.add_argument("--every", type=int, default=1, help="take every Nth problem")
    for peer in ("previous", "komoring", "shtsume", "nshogi", "fairy"):
        parser.add_argument(f"--{peer}")
    args = parser.parse_intermixed_args()
    args.logs.mkdir(exist_ok=True)
    print("| Workload | Solver | Answered | Total | Geometric mean | Nodes |\n|---|---|---|---|---|---|")
    results = []
    for row in args.rows or [*RACES, *others]:
        finished = others[row](args) if row in others else usi_race(args, row)
        print_rows(finished)
        results += finished
        (args.logs / "race.svg").write_text(plot(results))


if __name__ == "__main__":
    main()
