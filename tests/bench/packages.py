#!/usr/bin/env python3
"""Times the WebAssembly and the Python package, and prints the tables of doc/packages.md.

    packages.py BUILD --shared DIR [--sugyan FOLDER] [wasm] [sugyan] [python] [cores]

BUILD is where `./setup web` and `./setup python` have run. DIR holds problems/. FOLDER is docs/pkg of
sugyan/tsumeshogi-solver-wasm. Times are processor time. Beside the program they are the whole process's,
with node's start and its compiling of the module.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

DRIVER = Path(__file__).with_suffix(".mjs")
MEMORY_MIB = 1024
PROGRAM_OVERHEAD_MIB = 5  # which the program takes from --memory, and the library does not
PATIENCE = 600
SUGYAN_SECONDS = 5  # its own limit
MATE_IN_1 = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"


@dataclass
class Run:
    rows: list[dict[str, Any]]
    seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {sum(row['verdict'] == 'mate' for row in self.rows)} solved"


def children_cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(command: list[Any], sfens: list[str]) -> Run:
    used = children_cpu_seconds()
    output = subprocess.run(command, input="\n".join(sfens), capture_output=True, text=True, timeout=PATIENCE)
    rows = [json.loads(line) for line in output.stdout.splitlines()]
    assert len(rows) == len(sfens), output.stderr
    return Run(rows, children_cpu_seconds() - used)


def problems(arguments: argparse.Namespace, name: str, every: int) -> list[str]:
    lines = (arguments.shared / "problems" / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t")[1] for line in lines[1::every]]


def run_wasm(arguments: argparse.Namespace, sfens: list[str], **options: object) -> Run:
    folder = arguments.build.resolve() / "web/tsume"
    return run(["node", DRIVER, "tsume", folder, json.dumps({"memory": MEMORY_MIB, **options})], sfens)


def within_limit(result: Run) -> Run:
    """By the calls' own times. A problem that is not solved in time costs the limit."""
    late = {"verdict": "unknown", "seconds": SUGYAN_SECONDS}
    rows = [row if row["verdict"] == "mate" and row["seconds"] <= SUGYAN_SECONDS else late for row in result.rows]
    return Run(rows, sum(row["seconds"] for row in rows))


def ratio(slow: Run, fast: Run) -> str:
    return f"{slow.seconds / fast.seconds:.2f}"


def beside_native(arguments: argparse.Namespace) -> None:
    print("| Workload | Native | WebAssembly | Ratio |\n|---|---|---|---|")
    nodes = 3_000_000
    program = [arguments.build / "tsume", "solve", "--json", "--threads=1", f"--nodes={nodes}"]
    program.append(f"--memory={MEMORY_MIB + PROGRAM_OVERHEAD_MIB}")
    for name, every in ("zuko", 6), ("mate11", 1):
        sfens = problems(arguments, name, every * arguments.every)
        native, wasm = run(program, sfens), run_wasm(arguments, sfens, nodes=nodes)
        assert [row["nodes"] for row in native.rows] == [row["nodes"] for row in wasm.rows]
        print(f"| {len(sfens)} of {name} | {native} | {wasm} | {ratio(wasm, native)} |", flush=True)


def beside_sugyan(arguments: argparse.Namespace) -> None:
    print("| Workload | tsume | sugyan's | Ratio | Of geometric means |\n|---|---|---|---|---|")
    peer = ["node", "--wasm-max-mem-pages=32768", DRIVER, "sugyan", arguments.sugyan]
    for name, every in ("zuko", 10), ("mate7", 25):
        sfens = problems(arguments, name, every * arguments.every)
        ours = within_limit(run_wasm(arguments, sfens, length="any", nodes=10_000_000))
        theirs = within_limit(run(peer, sfens))
        mean = statistics.geometric_mean(a["seconds"] / b["seconds"] for a, b in zip(theirs.rows, ours.rows))
        print(f"| {len(sfens)} of {name} | {ours} | {theirs} | {ratio(theirs, ours)} | {mean:.1f} |", flush=True)


def seconds_of(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return clock() - started


def import_wheel(arguments: argparse.Namespace) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(next(arguments.build.glob("python/tsume-*.whl"))).extractall(folder)
        sys.path.insert(0, folder)
        import tsume
    return tsume


def python_overhead(arguments: argparse.Namespace) -> None:
    tsume = import_wheel(arguments)
    count = 20_000
    batch = run([arguments.build / "tsume", "solve", "--json", "--threads=1"], [MATE_IN_1] * count)
    native = 1e6 * batch.seconds / count
    python = 1e6 * seconds_of(lambda: [tsume.solve(MATE_IN_1, time=10) for _ in range(count)]) / count
    print(f"A mate in 1: {python:.1f} µs from Python, {native:.1f} in the program's batch: {python - native:.1f} added")


def python_cores(arguments: argparse.Namespace) -> None:
    tsume = import_wheel(arguments)
    sfens = problems(arguments, "mate9", arguments.every)
    one, every = (seconds_of(lambda: list(tsume.solve_many(sfens, threads=n)), time.perf_counter) for n in (1, None))
    print(f"solve_many, {len(sfens)} of mate9: {one:.2f} s on one core, {every:.2f} s on all")


def main() -> None:
    parts = {"wasm": beside_native, "sugyan": beside_sugyan, "python": python_overhead, "cores": python_cores}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--sugyan", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth problem")
    parser.add_argument("parts", nargs="*")
    arguments = parser.parse_intermixed_args()
    for name in arguments.parts or [name for name in parts if name != "sugyan" or arguments.sugyan]:
        parts[name](arguments)
        print()


if __name__ == "__main__":
    main()
