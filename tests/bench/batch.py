#!/usr/bin/env python3
"""Times batches: the cost of a row beside its search, the gain from threads, and growth with size.

Usage: batch.py PATH-TO-TSUME TABLE.tsv [ROWS]

The table's problems, which should be short, are repeated to make ROWS rows.
"""

import csv
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

REPEATS = 3


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float


def run(command: list[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([*command, "--quiet"], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), command
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def peak_mib(command: list[str], rows: int) -> float:
    """A child's rusage would count this script's memory, so the child is asked while it waits."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*command, "-", "--quiet"], stderr=subprocess.DEVNULL, **pipes
    ) as process:
        for _ in range(rows):
            process.stdout.readline()
        status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def write_rows(path: str, sfens: list[str], rows: int) -> str:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{sfen}\n" for sfen in itertools.islice(itertools.cycle(sfens), rows))
    return path


def report(name: str, command: list[str], rows: int) -> None:
    one_thread = 0.0
    for threads in sorted({1, 2, len(os.sched_getaffinity(0))}):
        threaded = [*command, f"--threads={threads}"]
        cost = min(run(threaded) for _ in range(REPEATS))
        one_thread = one_thread or cost.seconds
        print(f"{name:18}{rows:9}{threads:8}{cost.seconds:9.3f}{one_thread / cost.seconds:9.2f}"
              f"{1e6 * cost.cpu_seconds / rows:12.2f}{peak_mib(threaded, rows):7.1f}")  # fmt: skip


def main(program: str, table: str, rows: str = "100000") -> None:
    count = int(rows)
    with open(table, encoding="utf-8") as file:
        sfens = [row["sfen"] for row in csv.DictReader(file, delimiter="\t")]
    with tempfile.TemporaryDirectory() as folder:
        small = write_rows(f"{folder}/small", sfens, count)
        large = write_rows(f"{folder}/large", sfens, 10 * count)
        solve = [program, "solve", "--json", "--length=any", small]
        print(f"{'command':18}{'rows':>9}{'threads':>8}{'seconds':>9}{'speed-up':>9}"
              f"{'CPU µs/row':>12}{'MiB':>7}")  # fmt: skip
        report("solve --json", solve, count)
        report("convert --to sfen", [program, "convert", "--to=sfen", small], count)
        report("convert --to sfen", [program, "convert", "--to=sfen", large], 10 * count)
        output = subprocess.run([*solve, "--threads=1"], capture_output=True, check=False).stdout
    searching = sum(json.loads(line)["seconds"] for line in output.splitlines())
    print(f"Of a row of solve, the search takes {1e6 * searching / count:.2f} µs.")


if __name__ == "__main__":
    main(*sys.argv[1:])
