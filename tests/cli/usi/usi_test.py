"""The USI engine, held to the protocol's grammar."""

import re

from program import ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, PATIENCE, ProgramTest
from usi_grammar import REPLY

FUTILE_BLOCKS = "8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p 1"


class Usi(ProgramTest):
    def setUp(self):
        super().setUp()
        self.engine = self.start()
        self.greeting = self.ask("usi", until="usiok")
        self.ask("setoption name USI_Hash value 64", "isready", until="readyok")

    def tearDown(self):
        self.engine.communicate("quit\n", PATIENCE)
        self.assertEqual(self.engine.returncode, 0)

    def ask(self, *commands, until="checkmate"):
        self.engine.stdin.write("".join(command + "\n" for command in commands))
        lines = []
        while not lines or not lines[-1].startswith(until):
            lines.append(self.engine.stdout.readline().rstrip("\n"))
            self.assertTrue(REPLY.fullmatch(lines[-1]), lines)
        return lines

    def answer(self, sfen, *settings):
        options = [f"setoption name {name} value {value}" for name, value in settings]
        return self.ask(*options, f"position sfen {sfen}", "go mate 60000")[-1]

    def begin_endless_search(self):
        self.ask(f"position sfen {ENDLESS}", "go mate infinite", "isready", until="readyok")

    def test_the_options(self):
        names = [line.split()[2] for line in self.greeting if line.startswith("option")]
        self.assertLessEqual({"USI_Hash", "Threads", "Length", "USI_Variant"}, set(names))
        self.assertTrue(self.greeting[0].startswith("id name tsume"))

    def test_the_three_answers(self):
        info, answer = self.ask("usinewgame", f"position sfen {MATE_IN_1}", "go mate infinite")
        self.assertRegex(info, r"nodes \d+ nps \d+ hashfull \d+")
        self.assertEqual(answer, "checkmate G*5b")
        self.assertEqual(self.answer(NO_MATE), "checkmate nomate")
        self.assertEqual(
            self.ask(f"position sfen {ENDLESS}", "go mate 30")[-1], "checkmate timeout"
        )

    def test_the_position_is_the_one_after_the_moves(self):
        self.assertEqual(self.answer(f"{MATE_IN_3} moves 8e5b 4a5b"), "checkmate S*4b")
        self.assertEqual(
            self.ask("position startpos moves 7g7f", "go mate 60000")[-1], "checkmate nomate"
        )

    def test_length(self):
        self.assertEqual(len(self.answer(FUTILE_BLOCKS).split()), 1 + 1)
        self.assertEqual(len(self.answer(FUTILE_BLOCKS, ("Length", "strict")).split()), 1 + 5)

    def test_variants(self):
        onerow = "K4P1k1N2 b NP 1"
        self.assertEqual(self.answer(onerow, ("USI_Variant", "shogi")), "checkmate P*6a")
        self.assertEqual(self.answer(onerow, ("USI_Variant", "onerow")), "checkmate P*6a")
        self.assertEqual(
            self.ask("position startpos moves 8a7a", "go mate 60000")[-1], "checkmate nomate"
        )
        self.assertEqual(self.answer(MATE_IN_1), "checkmate timeout")

    def test_stop_and_a_second_problem_straight_after(self):
        for threads in (1, 2):
            self.ask(f"setoption name Threads value {threads}", "isready", until="readyok")
            self.begin_endless_search()
            first = self.ask("stop", f"position sfen {MATE_IN_1}", "go mate infinite")[-1]
            self.assertEqual((first, self.ask()[-1]), ("checkmate timeout", "checkmate G*5b"))

    def test_a_stop_reaches_a_search_that_has_not_begun(self):
        self.begin_endless_search()
        self.assertEqual(self.ask("go mate infinite", "stop")[-1], "checkmate timeout")
        self.assertEqual(self.ask()[-1], "checkmate timeout")

    def test_a_stopped_search_replies_before_readyok(self):
        for _ in range(20):
            self.begin_endless_search()
            lines = self.ask("stop", "gameover draw", "isready", until="readyok")
            self.assertIn("checkmate timeout", lines)
        self.assertEqual(self.answer(MATE_IN_1), "checkmate G*5b")

    def test_a_defender_who_is_already_mated(self):
        reason, answer = self.ask(f"position sfen {MATE_IN_1} moves G*5b", "go mate 60000")
        self.assertIn("already mated", reason)
        self.assertEqual(answer, "checkmate timeout")

    def test_a_defender_who_has_only_futile_blocks_plays_them(self):
        check = self.answer(FUTILE_BLOCKS).split()[1]
        self.assertEqual(len(self.answer(f"{FUTILE_BLOCKS} moves {check}").split()), 1 + 4)

    def test_every_default_can_be_sent_back(self):
        defaults = re.findall(r"option name (\S+) type \w+ default (\S+)", "\n".join(self.greeting))
        settings = [f"setoption name {name} value {value}" for name, value in defaults]
        ponder = "setoption name USI_Ponder value true"
        self.assertEqual(self.ask(*settings, ponder, "isready", until="readyok"), ["readyok"])
        self.assertEqual(self.answer(MATE_IN_1), "checkmate G*5b")

    def test_an_idle_stop_is_forgotten(self):
        self.assertEqual(self.ask("stop", "isready", until="readyok"), ["readyok"])
        self.assertEqual(self.answer(MATE_IN_1), "checkmate G*5b")

    def test_a_long_search_tells_its_progress(self):
        lines = self.ask(f"position sfen {ENDLESS}", "go mate infinite", until="info")
        self.assertRegex(lines[0], r"nodes [1-9]\d* nps \d+ hashfull \d+")
        self.assertEqual(self.ask("stop")[-1], "checkmate timeout")

    def test_quit_during_a_search(self):
        self.begin_endless_search()
        self.engine.stdin.write("quit\n")
        self.assertEqual(self.engine.wait(60), 0)

    def test_bad_commands_are_named_and_change_nothing(self):
        for command, cause in [
            ("setoption name Colour value red", "unknown option Colour"),
            ("setoption name Length value long", "book|strict|any"),
            ("setoption name Threads", "Threads is unchanged"),
            ("setoption", "name NAME"),
            ("xyzzy 1 2", "unknown command xyzzy"),
        ]:
            self.assertIn(cause, self.ask(command, "", "isready\r", until="readyok")[0])
        self.assertEqual(self.answer(MATE_IN_1), "checkmate G*5b")

    def test_a_bad_position_never_gets_a_verdict(self):
        for position in [
            "", "sfen", "sfen 9/9 b - 1", f"sfen {MATE_IN_1} moves 1a1b", "startpos moves 7g7f xx",
            "sfen 9/9/9/9/9/9/9/9/4K4 b G 1", "startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 60000,
        ]:  # fmt: skip
            with self.subTest(position[:60]):
                self.assertEqual(self.answer(MATE_IN_1), "checkmate G*5b")
                lines = self.ask(f"position {position}", "go mate 1000")
                self.assertTrue(lines[0].startswith("info string error"))
                self.assertEqual(lines[-1], "checkmate timeout")

    def test_a_script_gets_every_answer_in_order(self):
        script = "".join(
            f"position sfen {sfen}\ngo mate infinite\n" for sfen in (MATE_IN_1, NO_MATE)
        )
        text = self.run_tsume("usi", stdin=script * 500).stdout
        self.assertEqual(re.findall("checkmate (.*)", text), ["G*5b", "nomate"] * 500)
