"""The engines of match.py, each a child process with its memory and time capped."""

import os
import re
import resource
import select
import subprocess
import time
from typing import Optional

MEMORY_CAP = 4 << 30
SILENCE_CAP = 60.0  # seconds


class Player:
    def __init__(self, name: str, command: list[str]) -> None:
        self.name, self.pending = name, b""
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )

    def send(self, *lines: str) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(line + "\n" for line in lines).encode())

    def poll(self, pattern: str, seconds: float) -> Optional[re.Match[str]]:
        """Skips lines until one matches, or the time is up."""
        assert self.process.stdout
        deadline = time.monotonic() + seconds
        while True:
            while b"\n" in self.pending:
                line, self.pending = self.pending.split(b"\n", 1)
                if match := re.search(pattern, line.decode(errors="replace")):
                    return match
            left = max(deadline - time.monotonic(), 0)
            if not select.select([self.process.stdout], [], [], left)[0]:
                return None
            data = os.read(self.process.stdout.fileno(), 65536)
            if not data:
                raise RuntimeError(f"{self.name} has stopped")
            self.pending += data

    def expect(self, pattern: str) -> re.Match[str]:
        match = self.poll(pattern, SILENCE_CAP)
        if not match:
            raise RuntimeError(f"{self.name} does not answer")
        return match

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def new_game(self, seed: int) -> None:
        raise NotImplementedError

    def move(self, moves: list[str], clocks: list[float], increment: float) -> str:
        """A USI move, "resign" or "win". `clocks` has sente's seconds, then gote's."""
        raise NotImplementedError


class UsiPlayer(Player):
    def __init__(self, name: str, command: list[str], options: dict[str, object]) -> None:
        super().__init__(name, command)
        self.send("usi")
        self.expect("^usiok")
        self.send(*(f"setoption name {key} value {value}" for key, value in options.items()))

    def new_game(self, seed: int) -> None:
        self.send("usinewgame", "isready")
        self.expect("^readyok")

    def limits(self, clocks: list[float], increment: float) -> str:
        sente, gote, gain = (max(round(1000 * seconds), 1) for seconds in (*clocks, increment))
        return f"btime {sente} wtime {gote} binc {gain} winc {gain}"

    def move(self, moves: list[str], clocks: list[float], increment: float) -> str:
        played = ["moves", *moves] if moves else []
        self.send(" ".join(["position startpos", *played]), "go " + self.limits(clocks, increment))
        return self.expect(r"^bestmove (\S+)")[1]


class Tsume(UsiPlayer):
    """With `nodes` it ignores the clock, and its games do not depend on the machine."""

    def __init__(self, path: str, game: str, level: int, nodes: int = 0) -> None:
        options = {"USI_Variant": game, "USI_Hash": 64, "Threads": 1, "Level": level}
        super().__init__(f"level {level}", [path, "usi"], options)
        self.nodes = nodes

    def new_game(self, seed: int) -> None:
        self.send(f"setoption name Seed value {seed}")
        super().new_game(seed)

    def limits(self, clocks: list[float], increment: float) -> str:
        return f"nodes {self.nodes}" if self.nodes else super().limits(clocks, increment)


class Fairy(UsiPlayer):
    def __init__(self, path: str, game: str) -> None:
        super().__init__("Fairy-Stockfish", [path], {"UCI_Variant": game, "Hash": 64})

    def move(self, moves: list[str], clocks: list[float], increment: float) -> str:
        # Some versions read btime as gote's, so both clocks are given as its own.
        return super().move(moves, [clocks[len(moves) % 2]] * 2, increment)


class Gnu(Player):
    """Left to itself it takes up to a second for a move, however short its clock. But it moves
    when input arrives, so it gets a long clock and is told when its real share is up."""

    MOVES_AHEAD = 25

    def __init__(self, path: str, game: str) -> None:
        super().__init__("GNU Shogi" if game == "shogi" else "GNU MiniShogi", [path])
        self.known = 0

    def new_game(self, seed: int) -> None:
        self.send("new", "random", "clock 0 10")
        self.expect("^Clocks")
        self.known = 0

    def move(self, moves: list[str], clocks: list[float], increment: float) -> str:
        answer = r"\.\.\. (\S+)|^(Illegal)|(resign)"
        self.send("force", *moves[self.known :], "go")
        self.known = len(moves) + 1
        match = self.poll(answer, increment + clocks[len(moves) % 2] / self.MOVES_AHEAD)
        if not match:
            self.send("")
            match = self.expect(answer)
        if match[2]:
            raise RuntimeError(f"{self.name} refuses a legal move of: {' '.join(moves)}")
        return match[1] or match[3]
