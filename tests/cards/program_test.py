"""tsume-cards as its players meet it."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from terminal import Terminal

PROGRAM = Path(os.environ["TSUME_BUILD"], "tsume-cards")
ASKS = "(y/n/quit) "
WINNABLE, UNWINNABLE = ["--seed", "1"], ["--seed", "1", "--no-wrap"]


class CardsTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = {"XDG_DATA_HOME": folder.name}
        self.table = self.folder / "tsume/oichokabu.txt"

    def cards(self, *arguments, status=0, typed=""):
        result = subprocess.run(
            [PROGRAM, *arguments],
            input=typed,
            env={**os.environ, **self.env},
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status == 2 else result.stdout

    def start(self, *arguments):
        terminal = Terminal([PROGRAM, *arguments], env=self.env)
        self.addCleanup(terminal.close)
        return terminal

    def answer(self, terminal, line, prompt="golf> "):
        terminal.send_line(line)
        terminal.expect("\n")
        return terminal.expect(prompt)


class Golf(CardsTest):
    def test_hints_lead_to_a_win(self):
        terminal = self.start("golf", *WINNABLE)
        self.assertIn("stock 16", terminal.expect("golf> "))
        prompt_or_end = re.compile(r"golf> |You win! Time taken: \d+:\d\d\n")
        for _ in range(51):
            hint = re.match(r"Hint: (\w+) ", self.answer(terminal, "hint"))
            if "You win" in self.answer(terminal, hint[1], prompt_or_end):
                break
        self.assertEqual(terminal.wait(), 0)
        self.assertRegex(terminal.raw, r"\x1b\[31m +\w+♥")

    def test_mistakes_change_nothing_and_undo_goes_back(self):
        terminal = self.start("golf", *WINNABLE)
        opening = terminal.expect("golf> ")
        for line, message in [
            ("undo", "nothing to undo"),
            ("8", "Type a column"),
            ("11", "Type a column"),
            ("trun", "Type a column"),
            ("", "Type a column"),
            ("1", "column 1 is not one above or below"),
        ]:
            self.assertIn(message, self.answer(terminal, line))
        self.assertIn("stock 15", self.answer(terminal, " T "))
        self.assertTrue(opening.endswith(self.answer(terminal, "undo")))
        terminal.send_eof()
        self.assertEqual(terminal.wait(), 0)

    def test_a_printed_solution_can_be_played(self):
        solution = self.cards("golf", *WINNABLE, "--solve")
        self.assertIn("You win!", self.cards("golf", *WINNABLE, typed=solution))

    def test_a_hopeless_deal_is_proved_so_and_is_lost(self):
        self.assertIn("No sequence", self.cards("golf", *UNWINNABLE, "--solve", status=1))
        typed = "hint\n" + "t\n" * 16 + "1\n2\n3\n4\n5\n6\n7\n" * 35
        game = self.cards("golf", *UNWINNABLE, typed=typed, status=1)
        self.assertRegex(game, r"(?s)Hint: No sequence.*you lose with \d+ to go. Time taken")

    def test_bad_usage_is_refused(self):
        for arguments in (
            "", "poker", "golf 3", "golf --seed -1", "golf --seed 1x", "golf --table",
            "oichokabu --table --whim 5",
        ):  # fmt: skip
            self.assertIn("tsume-cards", self.cards(*arguments.split(), status=2))


class OichoKabu(CardsTest):
    def rounds(self):
        return int(re.search(r"Rounds: (\d+)", self.cards("oichokabu", "--table"))[1])

    def test_rounds_are_played_explained_and_remembered(self):
        terminal = self.start("oichokabu", "--seed", "1", "--whim", "0")
        yours, mine = re.search(r"Your card is (\d); mine is (\d)", terminal.expect(ASKS)).groups()
        self.assertIn("Please answer", self.answer(terminal, "maybe", ASKS))
        self.assertFalse(self.table.exists())
        shown = self.answer(terminal, "n", ASKS)
        second = re.search(rf"no record for {mine}, so I take a card: (\d)", shown)[1]
        self.assertIn(f"You have {yours} and I have {(int(mine) + int(second)) % 10}", shown)
        self.assertIn("Rounds: 1\n", shown)
        self.cards("oichokabu", "--train", "10")  # while the game is open
        shown = self.answer(terminal, "Y", ASKS)
        self.assertRegex(shown, r"(?s)You take a card.*Rounds: 12\n")
        terminal.send_line("quit")
        self.assertEqual(terminal.wait(), 0)
        self.assertEqual(self.rounds(), 12)

    def test_training_survives_a_restart(self):
        trained = self.cards("oichokabu", "--train", "10000", "--seed", "1")
        table = self.cards("oichokabu", "--table")
        self.assertTrue(trained.endswith(table))
        self.assertEqual(re.findall("takes|stands", table), ["takes"] * 6 + ["stands"] * 4)
        game = self.cards("oichokabu", "--whim", "1", typed="n\n")
        self.assertRegex(game, r"My win rate with \d is \d+%, so I should .* on a whim")

    def test_a_cautious_computer_never_wins_with_nothing(self):
        self.assertRegex(self.cards("oichokabu", "--train", "2000", "--cautious"), r"\n +0 +0 +\d")

    def test_a_friends_table_is_added_however_it_was_saved(self):
        self.cards("oichokabu", "--train", "100")
        friend = self.folder / "friend.txt"
        friend.write_bytes(b"\xef\xbb\xbf" + self.table.read_bytes().strip().replace(b"\n", b"\r\n"))
        self.cards("oichokabu", "--merge", friend)
        self.assertEqual(self.rounds(), 200)
        self.assertIn("cannot read", self.cards("oichokabu", "--merge", self.folder, status=2))

    def test_a_damaged_table_is_reported_and_left(self):
        self.cards("oichokabu", "--train", "1000", "--seed", "1")
        good = self.table.read_text()
        for damaged, message in [
            ("", ":1: not an oicho-kabu table"),
            (good.replace("version 1", "version 2"), ":1: a version"),
            (good.replace("\n3 ", "\n3 -"), ":7: damaged"),
            (good.replace("\n3 ", "\n3 " + "9" * 20), ":7: damaged"),
            (good.replace("\n3 ", "\n3 1"), "do not add up"),
            (good[: good.index("\n8 ")], ":11: damaged"),
            (good + "junk\n", ":14: damaged"),
            (good + "\0", "not UTF-8 text"),
        ]:
            self.table.write_text(damaged)
            for options in [], ["--train", "1"]:
                self.assertIn(message, self.cards("oichokabu", *options, typed="y\n", status=2))
            self.assertEqual(self.table.read_text(), damaged)
