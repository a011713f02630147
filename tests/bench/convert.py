#!/usr/bin/env python3
"""Conversion: the rate beside tsshogi's, memory on a million lines, and how time grows.

usage: convert.py TSUME [NODE_MODULES]

NODE_MODULES is the folder in which `npm install tsshogi` put it; without it the race is left out.
tsume runs on one thread and is timed as a whole process; tsshogi is timed without its start-up.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

DRIVER = Path(__file__).resolve().parents[1] / "support/tsshogi.cjs"
GAMES, PLIES, COPIES = 200, 120, 10
PAIRS = [
    ("kif", "csa"),
    ("kifu", "ki2u"),
    ("ki2", "kifu"),
    ("csa", "kifu"),
    ("usi", "kifu"),
    ("kif", "jkf"),
    ("jkf", "kifu"),
]
SFENS = [
    "ln1gkg1nl/6+P2/2sp1ps1p/2p1p1p2/p8/P1P1P3P/2NP1PP2/3s1KSR1/L1+b2G1NL w R2Pbgp 1",
    "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1",
]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float


def convert(tsume: str, source: Path, target: str) -> Cost:
    """The best of three runs."""
    costs = []
    for _ in range(3):
        start, before = time.perf_counter(), os.times()
        command = [tsume, "convert", str(source), "--to", target, "--threads", "1"]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        cpu = sum(os.times()[2:4]) - sum(before[2:4])
        costs.append(Cost(time.perf_counter() - start, cpu))
    return min(costs)


def peak_mib(tsume: str, source: Path) -> float:
    """Read while the program still waits for more, as a child's rusage includes its parent's."""
    with subprocess.Popen(
        [tsume, "convert", "--to", "kifu"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        assert process.stdin
        process.stdin.write(source.read_bytes())
        process.stdin.flush()
        status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def tsshogi(modules: str, *arguments: object) -> str:
    command = ["node", "--max-old-space-size=2048", str(DRIVER), *map(str, arguments)]
    environment = {**os.environ, "NODE_PATH": modules}
    return subprocess.check_output(command, env=environment, text=True, timeout=600)


def write_games(tsume: str, games: list[str], folder: Path, source: str) -> list[Path]:
    folder.mkdir()
    for index, game in enumerate(games):
        data = subprocess.check_output([tsume, "convert", "--to", source], input=game.encode())
        for copy in range(COPIES):
            (folder / f"{index}-{copy}.{source}").write_bytes(data)
    return sorted(folder.iterdir())


def race(tsume: str, modules: str, scratch: Path) -> None:
    games = tsshogi(modules, "games", GAMES, PLIES).splitlines()
    print(f"{GAMES * COPIES} files of {PLIES} plies, in files a second")
    print(f"{'':14}{'tsume':>9}{'tsshogi':>9}{'ratio':>7}")
    for source, target in PAIRS:
        folder = scratch / f"{source}-{target}"
        files = write_games(tsume, games, folder, source)
        ours = len(files) / convert(tsume, folder, target).seconds
        theirs = len(files) / float(tsshogi(modules, "convert", target, *files))
        print(f"{source + ' to ' + target:14}{ours:9.0f}{theirs:9.0f}{ours / theirs:7.1f}")
    print()


def growth(tsume: str, scratch: Path) -> None:
    print(f"{'SFEN lines':>10}{'seconds':>9}{'CPU':>7}{'peak MiB':>10}")
    for count in (10**5, 10**6):
        path = scratch / f"{count}.sfen"
        path.write_text("".join(sfen + "\n" for sfen in SFENS) * (count // len(SFENS)))
        cost = convert(tsume, path, "usi")
        print(f"{count:10}{cost.seconds:9.3f}{cost.cpu_seconds:7.2f}{peak_mib(tsume, path):10.1f}")


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        if len(sys.argv) == 3:
            race(sys.argv[1], sys.argv[2], Path(scratch))
        growth(sys.argv[1], Path(scratch))


if __name__ == "__main__":
    main()
