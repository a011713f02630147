"""Ending a program that a test has left running."""

import contextlib
import subprocess


def end(process: subprocess.Popen) -> None:
    """Asks before it kills, since a killed program leaves no coverage counts."""
    process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(2)
    process.kill()
    process.wait()
