"""Verdicts, lengths, lines and proofs on the reference problem sets.

TSUME_EVERY_ROW=1 takes every row of the slow sets, and not a sample.
"""

import itertools
import os
import resource
import subprocess

from program import TSUME, ProgramTest, json_rows
from reference import load_referee, problem_file, problem_rows

SAMPLE = () if os.environ.get("TSUME_EVERY_ROW") else ("--shard", "2/4")
PATIENCE = ("--nodes", 100_000_000)  # so that a runaway search fails, and does not hang
referee = load_referee()


def play(game, pos, move):
    """As the referee plays it, without judging all the other moves."""
    candidates = game._drops(pos) if "*" in move else game._board_moves(pos)
    after = next(after for name, after in candidates if name == move)
    assert not game.ended_by_try(pos) and not game.in_check(after, pos.black), f"{move} is illegal"
    assert not (move[:2] == "P*" and game.ban_pawn_drop_mate and game.is_checkmate(after)), move
    return after


def check_line(row, book):
    game = referee.GAMES[row["game"]]
    before = pos = game.parse(row["sfen"])
    for move, is_attack in zip(row["line"], itertools.cycle((row["plies"] % 2, ~row["plies"] % 2))):
        before, pos = pos, play(game, pos, move)
        assert not is_attack or game.in_check(pos, pos.black), f"{move} is no check"
    if not game.is_checkmate(pos):
        assert book, "the line ends without mate"
        assert row["line"][-1] in referee.shortest_mate(game, before, 1, True)[1]


class Verdicts(ProgramTest):
    def run_rows(self, *arguments):
        command = [TSUME, *map(str, arguments), "--json"]
        result = subprocess.run(command, capture_output=True, cwd=self.folder, check=False)
        self.assertIn(result.returncode, (0, 1, 3), result.stderr)
        return json_rows(result.stdout.decode())

    def solve(self, name, *options):
        """Each row with its stated length. Every line is replayed and every verdict verified."""
        rows = self.run_rows("solve", problem_file(name), "--proof", f"{name}/", *options)
        proofs = {proof["id"]: proof for proof in self.run_rows("verify", name)}
        stated = {row["id"]: row["plies"] for row in problem_rows(name)}
        self.assertGreater(len(rows), 5)
        for row in (row for row in rows if row["verdict"] != "unknown"):
            with self.subTest(id=row["id"]):
                row["proof"] = proof = proofs[f"{name}/{row['id']}.proof"]
                self.assertTrue(proof["valid"], proof)
                self.assertEqual(proof["verdict"], row["verdict"])
                self.assertEqual(proof["sfen"].split()[:3], row["sfen"].split()[:3])
                if row["verdict"] == "mate":
                    check_line(row, "--length" not in options)
        return [(row, stated[row["id"]]) for row in rows]

    def test_strict_lengths(self):
        for name in ("small-mates", "mate3", "mate5", "mate7", "mate9", "mate11"):
            for row, stated in self.solve(name, "--length", "strict"):
                with self.subTest(id=row["id"]):
                    self.assertEqual(str(row["plies"] or row["verdict"]), stated)
                    self.assertEqual(row["proof"].get("within"), row["plies"])

    def test_a_book_line_is_no_longer_than_the_strict_one(self):
        rows = self.solve("mate11", *SAMPLE)
        longer = [row for row, stated in rows if row["longest"] > int(stated)]
        # The default's effort is bounded, so it may miss a few, and must then not claim a proof.
        self.assertEqual([row["id"] for row in longer if row["shortest"]], [])
        self.assertLessEqual(len(longer), len(rows) // 50)

    def test_no_mates(self):
        for row, _ in self.solve("nomate", *PATIENCE, *SAMPLE):
            self.assertEqual(row["verdict"], "nomate", row["id"])

    def test_the_classics(self):
        for row, _ in self.solve("zuko", "--length", "any", *PATIENCE, *SAMPLE):
            self.assertEqual(row["verdict"], "mate", row["id"])

    def test_most_classics_get_the_recorded_length(self):
        positions = self.write("positions.sfen", "".join(f"{row['sfen']}\n" for row in problem_rows("zuko")))
        rows = self.run_rows("solve", positions, "--classical", "--threads", 1, "--memory", 1024, *PATIENCE)
        stated = [int(row["plies"]) for row in problem_rows("zuko")]
        self.assertGreaterEqual(sum(row["plies"] == plies for row, plies in zip(rows, stated)), 92)

    def test_long_works(self):
        options = ("--length", "any", "--threads", 1, "--nodes", 8_000_000, "--shard", "3/4")
        unsolved = {row["id"] for row, _ in self.solve("long", *options) if row["verdict"] != "mate"}
        self.assertLessEqual(unsolved, {"okamura-38"})

    def test_proofs_outlive_a_small_table(self):
        rows = self.solve("zuko", "--length", "any", "--memory", 8, "--threads", 2, "--shard", "3/16")
        self.assertEqual({row["verdict"] for row, _ in rows}, {"mate"})

    def test_a_line_of_hundreds_of_plies_needs_little_stack(self):
        def limit_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))

        sfen = max(problem_rows("zuko"), key=lambda row: int(row["plies"]))["sfen"]
        options = ("--threads", 1, "--json", "--proof", "p", "--tree", "--tree-moves", 1)
        text = self.run_tsume("solve", "--sfen", sfen, *options, preexec_fn=limit_stack).stdout
        self.assertGreater(text.count('"move"'), 600)
        self.run_tsume("verify", "p", preexec_fn=limit_stack)

    def test_traps(self):
        for row, stated in self.solve("traps", "--nodes", 20_000_000):
            with self.subTest(id=row["id"]):
                if stated and row["id"] != "kh6":
                    self.assertEqual(row["verdict"], "nomate" if stated == "nomate" else "mate")
                if stated.isdigit():
                    self.assertEqual(row["plies"], int(stated))
