"""The engine under a client written by others: uci2wb, XBoard's adapter for USI engines."""

import os
import shutil
import subprocess
import unittest

from program import TSUME, ProgramTest
from usi_grammar import REPLY

ADAPTER = shutil.which("uci2wb", path=os.environ["PATH"] + ":/usr/games")
HEARD = "# engine said: "
MATE_IN_1 = "4k4/9/4P4/9/9/9/9/9/9[G] w 0 1"


@unittest.skipUnless(ADAPTER, "uci2wb is not installed")
class Adapter(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "engine").symlink_to(TSUME)
        self.adapter = subprocess.Popen(
            [ADAPTER, "debug", "-s", "./engine"], cwd=self.folder, encoding="utf-8", bufsize=1,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        )  # fmt: skip
        self.addCleanup(self.adapter.__exit__, None, None, None)
        self.addCleanup(self.adapter.kill)
        self.features = self.tell("xboard", "protover 2", until="done=1")
        self.tell("memory 32", "cores 1", "new", "variant shogi", "force", "ping 1", until="pong 1")

    def tell(self, *commands, until):
        """Returns all that the adapter then printed; each line of the engine's must be USI."""
        self.adapter.stdin.write("".join(command + "\n" for command in commands))
        text = ""
        while until not in text:
            line = self.adapter.stdout.readline()
            self.assertTrue(line, text)
            if line.startswith(HEARD):
                self.assertTrue(REPLY.fullmatch(line.removeprefix(HEARD).strip()), line)
            text += line
        return text

    def assert_finds_the_mate(self):
        self.tell(f"setboard {MATE_IN_1}", "st 1", "go", until="\nmove G@e8")

    def test_it_understands_the_options(self):
        self.assertIn('feature option="Length -combo book /// strict /// any"', self.features)
        self.assertIn("smp=1 memory=1", self.features)

    def test_stop_in_mid_search_and_a_second_position_straight_after(self):
        self.tell("post", "analyze", until=HEARD + "info depth")
        self.tell("exit", "force", until=HEARD + "bestmove")
        self.assert_finds_the_mate()

    def test_quit_during_a_search(self):
        self.tell("post", "analyze", until=HEARD + "info depth")
        self.adapter.stdin.write("quit\n")
        # The engine shares this pipe, which so ends only when both have gone.
        self.assertEqual(self.adapter.stderr.read(), "")

    def test_an_unknown_option_and_a_malformed_position(self):
        text = self.tell(
            "option Colour=red", "setboard 9/9[-] w 0 1", "go", until=HEARD + "bestmove"
        )
        self.assertIn("unknown option Colour", text)
        self.assertIn("2 ranks", text)
        self.tell("force", "ping 2", until="pong 2")
        self.assert_finds_the_mate()
