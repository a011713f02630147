#!/usr/bin/env python3
"""Times a whole `tsume solve` of one short mate against an empty C program.

Usage: startup.py PATH-TO-TSUME [RUNS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MATE_IN_3 = "3sks3/9/4S4/9/1+B7/9/9/9/9 b S2rb4g4n4l18p 1"
SILENCE = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]


def run(command: list[str]) -> float:
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=SILENCE), 0)
    assert status == 0, command
    return 1e6 * (time.perf_counter() - start)


def main(program: str, runs: str = "500") -> None:
    with tempfile.TemporaryDirectory() as folder:
        empty, kif = f"{folder}/empty", f"{folder}/problem.kif"
        subprocess.run(["cc", "-O2", "-xc", "-", "-o", empty], input=b"int main(){}", check=True)
        subprocess.run([program, "convert", "--to=kif", "--sfen", MATE_IN_3, "-o", kif], check=True)
        program = str(Path(program).resolve())
        commands = {
            "empty C program": [empty],
            "solve --sfen": [program, "solve", "--sfen", MATE_IN_3],
            "solve --sfen --json": [program, "solve", "--json", "--sfen", MATE_IN_3],
            "solve a CP932 KIF": [program, "solve", kif],
        }
        # Taking turns spreads the machine's other work evenly.
        rounds = [[run(command) for command in commands.values()] for _ in range(int(runs))]
    medians = [statistics.median(times) for times in zip(*rounds)]
    print(f"{'command':22}{'median µs':>10}{'ratio':>7}")
    for name, median in zip(commands, medians):
        print(f"{name:22}{median:10.0f}{median / medians[0]:7.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
