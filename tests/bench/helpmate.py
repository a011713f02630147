#!/usr/bin/env python3
"""Races `tsume helpmate`, on one thread and on two, against another helpmate solver.

The table has the columns id, sfen and plies. Its first, third and further odd rows are the half
that the search was tuned on. The peer is a command that takes an SFEN and prints the length and
the number of solutions, up to two. A run that reaches the cap counts as the cap.
"""

import argparse
import csv
import json
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Optional

HALVES = {"tuned": slice(0, None, 2), "held-out": slice(1, None, 2), "all": slice(None)}


class Run(NamedTuple):
    plies: Optional[int]  # None if it gave no answer
    solutions: Optional[int]
    seconds: float
    mib: float


def measure(command: list[str], asked: argparse.Namespace) -> tuple[str, float, float]:
    """The output, the seconds and the peak MiB. GNU time is small, so the peak is the command's."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (2 * asked.memory << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (2 * asked.cap + 2,) * 2)

    patience = asked.cap * (20 if asked.cpu else 1)
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["time", "-o", usage.name, "-f", "%U %S %M", "timeout", str(patience), *command]
        start = time.perf_counter()
        done = subprocess.run(timed, capture_output=True, text=True, preexec_fn=cap, check=False)
        wall = time.perf_counter() - start
        user, system, kib = map(float, usage.read().split()[-3:])
    return done.stdout, user + system if asked.cpu else wall, kib / 1024


def run_ours(sfen: str, threads: int, asked: argparse.Namespace) -> Run:
    options = ["--json", "--lines=2", f"--threads={threads}", f"--memory={asked.memory}"]
    output, seconds, mib = measure([asked.program, "helpmate", "--sfen", sfen, *options], asked)
    row = json.loads(output) if output.endswith("\n") else {}
    if row.get("verdict") != "mate" or seconds > asked.cap:
        return Run(None, None, asked.cap, mib)
    return Run(row["plies"], row["solutions"], seconds, mib)


def run_peer(sfen: str, asked: argparse.Namespace) -> Run:
    output, seconds, mib = measure([*shlex.split(asked.peer), sfen], asked)
    if not output or seconds > asked.cap:
        return Run(None, None, asked.cap, mib)
    plies, solutions = map(int, output.split()[:2])
    return Run(plies, solutions, seconds, mib)


def peer_run(sfen: str, asked: argparse.Namespace) -> Run:
    kept = json.loads(asked.keep.read_text()) if asked.keep and asked.keep.exists() else {}
    if sfen not in kept:
        kept[sfen] = run_peer(sfen, asked)
        if asked.keep:
            asked.keep.write_text(json.dumps(kept))
    return Run(*kept[sfen])


def is_right(ours: Run, peer: Run, published: int) -> bool:
    if ours.solutions is None:
        return peer.plies is None
    return ours.plies == published and peer.solutions in (None, min(ours.solutions, 2))


def summarise(title: str, works: list[tuple[Run, ...]]) -> None:
    peer, *ours = (sum(run.seconds for run in column) for column in zip(*works))
    print(f"{title}, {len(works)} works: peer {peer:.1f} s, one thread {ours[0]:.1f} s,", end=" ")
    print(f"{peer / ours[0]:.2f} times as fast", end="")
    print(f"; two threads {ours[1]:.1f} s, {ours[0] / ours[1]:.2f} times that" if ours[1:] else "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("table", type=Path)
    parser.add_argument("--peer", required=True)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--cap", type=int, default=60, help="seconds for each run")
    parser.add_argument("--memory", type=int, default=2048, help="MiB; twice that in addresses")
    parser.add_argument("--keep", type=Path, help="a file of the peer's runs, which are reused")
    parser.add_argument("--cpu", action="store_true", help="CPU time on one thread, if busy")
    parser.add_argument("--solved", action="store_true", help="skip what the peer does not solve")
    asked = parser.parse_args()
    with asked.table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[HALVES[asked.half]]

    threads = [1] if asked.cpu else [1, 2]
    print(f"{'':28}{'peer':>18}" + "".join(f"{f'threads={count}':>18}" for count in threads))
    works: list[tuple[Run, ...]] = []
    wrong = []
    for row in rows:
        peer = peer_run(row["sfen"], asked)
        if asked.solved and peer.plies is None:
            continue
        ours = [run_ours(row["sfen"], count, asked) for count in threads]
        works.append((peer, *ours))
        if not all(is_right(run, peer, int(row["plies"])) for run in ours):
            wrong.append(row["id"])
        times = ["-" if run.plies is None else f"{run.seconds:.2f}" for run in works[-1]]
        cells = "".join(f"{t:>7} s{run.mib:5.0f} MiB" for t, run in zip(times, works[-1]))
        print(f"{row['id']:28}{cells}", flush=True)

    summarise("All", works)
    solved = [work for work in works if work[0].plies is not None]
    if solved:
        summarise("Solved by the peer", solved)
        print(f"Most memory, against the peer's: {max(w[1].mib / w[0].mib for w in solved):.2f}")
    slow = [work[0].seconds / work[1].seconds for work in solved if work[0].seconds > 1]
    if slow:
        print(f"Least ratio where the peer takes over a second: {min(slow):.2f}")
    print("Wrong or missing:", ", ".join(wrong) or "none")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
