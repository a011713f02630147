#!/usr/bin/env python3
"""Times `tsume-cards golf --solve`, whole process, on deals 0 to N - 1.

Usage: golf.py PATH-TO-TSUME-CARDS [N]
"""

import statistics
import subprocess
import sys
import time


def solve(program: str, seed: int, options: list[str]) -> tuple[float, bool]:
    start = time.perf_counter()
    command = [program, "golf", "--solve", "--seed", str(seed), *options]
    result = subprocess.run(command, capture_output=True, check=False)
    assert result.returncode in (0, 1), result.stderr
    return 1000 * (time.perf_counter() - start), result.returncode == 0


def main(program: str, deals: str = "500") -> None:
    print(f"{'rules':10}{'winnable':>10}{'median ms':>11}{'worst ms':>10}")
    for options in [], ["--no-wrap"]:
        times, wins = zip(*(solve(program, seed, options) for seed in range(int(deals))))
        name, share = "".join(options) or "default", sum(wins) / len(wins)
        print(f"{name:10}{share:10.0%}{statistics.median(times):11.1f}{max(times):10.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
