"""A person at the REPL, through a pseudo-terminal."""

from __future__ import annotations

import re

from terminal import Terminal

PROMPT = re.compile(r"(?m)^(\w+> |.*\[y/[nN]\] )\Z")


class Repl(Terminal):
    def prompt(self) -> str:
        """Waits for a prompt or a question, and returns what was printed up to its end."""
        return self.expect(PROMPT)

    def run(self, line: str = "") -> str:
        """Types a line, and returns its output and the next prompt."""
        self.send_line(line)
        self.expect("\n")
        return self.prompt()

    def forget(self) -> None:
        """Drops the output so far, which a long session would spend its time copying."""
        self.raw = self.text = ""
        self._cleaned = self._matched = 0
