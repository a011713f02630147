"""`go mate` through the reference racing client, its lines judged by the referee."""

import runpy
import shlex
import unittest

from program import ENDLESS, PATIENCE, TSUME
from reference import SHARED, load_referee, problem_rows

Engine = runpy.run_path(str(SHARED / "tools/usi-race"))["Engine"]
referee = load_referee()


class Client(unittest.TestCase):
    def setUp(self):
        self.engine = Engine(f"{shlex.quote(TSUME)};Length=strict;Colour=red", 64)
        self.addCleanup(self.engine.close)

    def assert_solves(self, row):
        answer = self.engine.solve(row["sfen"], PATIENCE)
        self.assertEqual((answer.verdict, len(answer.line)), ("mate", int(row["plies"])), row)
        game = referee.GAMES["shogi"]
        self.assertIsNone(referee.line_fault(game, game.parse(row["sfen"]), answer.line), row)

    def test_problem_after_problem(self):
        for row in problem_rows("mate3")[:100] + problem_rows("mate7")[:20]:
            self.assert_solves(row)

    def test_after_a_stop_and_after_a_malformed_position(self):
        row = problem_rows("mate5")[0]
        self.engine.send(f"position sfen {ENDLESS}\ngo mate infinite")
        self.engine.wait_for("info", PATIENCE)
        self.engine.send("stop")
        self.assertEqual(self.engine.wait_for("checkmate", PATIENCE), ["timeout"])
        self.assert_solves(row)
        self.assertEqual(self.engine.solve("9/9 b - 1", PATIENCE).verdict, "timeout")
        self.assert_solves(row)
