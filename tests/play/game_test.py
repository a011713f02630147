"""`tsume play`, and games in the REPL."""

import re

from program import MATE_IN_1, TSUME, ProgramTest, json_rows
from terminal import Terminal

GAMES = ("shogi", "minishogi", "judkins", "56shogi", "gorogoro", "dobutsu", "onerow")
DECLARABLE = "K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R5P 1"


def result_in(text):
    return re.search(r"game is over: (.*?)\.?\n", text)[1]


class GameTest(ProgramTest):
    def play(self, *arguments, script="", status=0):
        options = ("--notation", "usi", "--seed", 1)
        return self.run_tsume("play", *options, *arguments, stdin=script + "\n", status=status)

    def sfens(self, *arguments, script):
        return re.findall(r"\S+ [bw] \S+ \d+", self.play(*arguments, script=script).stdout)

    def assert_replays(self, arguments, script, extensions):
        saves = "".join(f"\nsave game.{extension} --force" for extension in extensions)
        result = result_in(self.play(*arguments, script=script + saves).stdout)
        for extension in extensions:
            with self.subTest(arguments=arguments, extension=extension):
                self.assertEqual(result_in(self.play(f"game.{extension}").stdout), result)
        return result

    def test_a_saved_game_replays_to_the_same_result(self):
        for game in GAMES:
            extensions = ["kifu", "kif", "ki2u", "usi"] + ["csa", "jkf"] * (game == "shogi")
            self.assert_replays((game, "--computer", "both", "--level", 2), "", extensions)

    def test_every_kind_of_ending_is_saved(self):
        nobody = ("--computer", "none")
        checks = ("--sfen", "8k/9/9/9/7R1/9/9/9/K8 b - 1", *nobody)
        for arguments, script, cause in (
            ((), "7g7f\nresign", "gote wins by resignation"),
            (nobody, "5i5h 5a5b 5h5i 5b5a " * 3, "a draw by repetition"),
            (checks, "2e1e 1a2a 1e2e 2a1a " * 3, "gote wins by the other side's perpetual check"),
            (("--sfen", DECLARABLE), "declare", "sente wins by declaration"),
            (("--sfen", DECLARABLE, "--computer", "sente"), "", "sente wins by declaration"),
            (("--sfen", "4k/2G2/5/4G/K4 b - 1"), "1d1c", "sente wins by stalemate"),
            (("--sfen", "2l/L2/3/3 b - 1"), "3b3a", "sente wins by a try"),
        ):
            self.assertIn(cause, self.assert_replays(arguments, script, ["kifu"]))

    def test_changed_rules_are_saved_with_the_game(self):
        for game, extensions in (("56shogi", ["kifu", "ki2u"]), ("shogi", ["kifu", "csa", "jkf"])):
            rules = ("--zone", 2 if game == "shogi" else 1, "--try-rule", "on")
            arguments = (game, *rules, "--pawn-drop-mate", "on", "--computer", "both", "--level", 1)
            self.assert_replays(arguments, "", extensions)
            for extension in extensions:
                diagram = self.run_tsume("convert", f"game.{extension}", "--to", "diagram").stdout
                label = f"{game} zone={rules[1]} pawn-drop-mate=on try-rule=on"
                self.assertIn(label, diagram)
                self.assertIn(label, self.run_tsume("convert", "--to", "bod", stdin=diagram).stdout)
        tried = ("--sfen", "4k/K4/5/5/5/5 b - 1", "--try-rule", "on")
        self.assertIn("sente wins by a try", self.assert_replays(tried, "5b5a", ["kifu"]))
        overruled = self.run_tsume("convert", "game.kifu", "--to", "bod", "--try-rule", "off")
        self.assertNotIn("try-rule", overruled.stdout)

    def test_undo_takes_back_a_move_with_its_reply(self):
        start, later, undone = self.sfens(script="sfen\n7g7f\nsfen\nundo\nsfen")
        self.assertRegex(later, r" b \S+ 3$")
        self.assertEqual(undone, start)

    def test_a_finished_game_takes_no_move_until_it_is_undone(self):
        result = self.play(script="resign\n7g7f\nundo\n7g7f", status=2)
        self.assertRegex(result.stderr, r"^tsume: line 2: the game is over[^\n]*\n$")
        self.assertRegex(result.stdout, r"The computer plays \d")

    def test_the_line_played_becomes_the_main_line(self):
        self.play("--computer", "none", script="7g7f 3c3d\nback\n8c8d\nresign\nsave g.kifu")
        line = self.run_tsume("convert", "g.kifu", "--to", "usi").stdout
        self.assertIn("moves 7g7f 8c8d", line)

    def test_an_interrupted_game_goes_on_from_its_last_move(self):
        self.write("g.kifu", "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 中断\n")
        self.play("g.kifu", script="2g2f\nsave more.kifu")
        saved = (self.folder / "more.kifu").read_text(encoding="utf-8")
        self.assertRegex(saved, r"3 ２六歩.*\n +4 ")
        self.assertNotIn("中断", saved)

    def test_a_problem_is_played_out_from_its_diagram(self):
        self.assertIn("sente wins by mate", self.play("--sfen", MATE_IN_1, script="G*5b").stdout)
        session = self.run_tsume(stdin=f"{MATE_IN_1}\nplay --nodes 500\nhint\neval --nodes 500\n")
        self.assertIn("Hint: ▲５二金", session.stdout)
        self.assertEqual(session.stdout.count("sente wins within 1 ply"), 2)

    def test_handicaps(self):
        for game, name, start in (
            ("shogi", "香落ち", "lnsgkgsn1/1r5b1/"),
            ("shogi", "L", "lnsgkgsn1/1r5b1/"),
            ("shogi", "十枚落ち", "4k4/9/ppppppppp/"),
            ("minishogi", "二枚落ち", "2sgk/4p/"),
            ("56shogi", "角落ち", "r1sgk/4p/"),
            ("gorogoro", "銀落ち", "sgkg1/5/"),
            ("dobutsu", "G", "1le/1c1/"),
            ("onerow", "N", "K1N1P2p3k"),
        ):
            arguments = (game, "--handicap", name, "--computer", "none")
            (sfen,) = self.sfens(*arguments, script="sfen")
            self.assertTrue(sfen.startswith(start) and " w " in sfen, sfen)

    def test_the_computer_gives_the_odds_and_moves_first(self):
        self.assertRegex(self.sfens("--handicap", "二枚落ち", script="sfen")[0], " b - 2$")

    def test_bad_terms_are_refused(self):
        for arguments, message in (
            (("minishogi", "--handicap", "香落ち"), "minishogi has no 香落ち"),
            (("dobutsu", "--handicap", "二枚落ち"), "dobutsu has no 二枚落ち"),
            (("--handicap", "3R"), "too few pieces"),
            (("--handicap", "queen"), "unknown handicap"),
            (("--level", 6), "--level"),
            (("missing.kif",), "missing.kif"),
        ):
            self.assertIn(message, self.play(*arguments, status=2).stderr)
        self.assertIn("not in the enemy camp", self.play(script="declare", status=2).stderr)
        self.assertIn("no game is on", self.run_tsume(stdin="resign\n", status=2).stderr)

    def test_the_layout_of_56shogi_is_called_a_stand_in(self):
        self.assertIn("stand-in", self.play("56shogi").stderr)
        self.assertEqual(self.play("gorogoro").stderr, "")

    def test_play_in_a_game_changes_its_terms_and_keeps_the_board(self):
        script = "7g7f\nplay --level 1\nplay --computer sente\nsfen"
        output = self.play("--handicap", "角落ち", "--level", 2, script=script).stdout
        terms = re.findall(r"plays (\w+) at level (\d)", output)
        self.assertEqual(terms, [("gote", "2"), ("gote", "1"), ("sente", "1")])
        self.assertRegex(output, r" w \S+ 5\n")

    def test_ctrl_c_makes_the_computer_move_now(self):
        with Terminal([TSUME, "play", "--level", "5", "--time", "9999"]) as terminal:
            terminal.expect("play> ")
            terminal.send_line("76歩")
            terminal.expect("thinking")
            terminal.interrupt()
            terminal.expect("The computer plays ▽")
            terminal.expect("Sente to move")
            terminal.expect("play> ")
            terminal.send_line("quit")
            self.assertEqual(terminal.wait(), 0)

    def test_a_human_passes_in_the_row(self):
        output = self.play("--sfen", "Knkp1N2P3 w - 1", script="pass").stdout
        self.assertRegex(output, r"type `pass`.\nThe computer plays \d")

    def test_the_top_level_wins_the_longest_row_game_on_the_ply(self):
        arguments = ("--sfen", "K2nk3PN1p b - 1", "--computer", "both", "--level", 5)
        output = self.play(*arguments, script="eval --json").stdout
        self.assertEqual(len(re.findall(r"computer plays \S+\.\n", output)), 85)
        self.assertIn("sente wins", output)
        self.assertEqual(json_rows(output.splitlines()[-1])[0]["value"], "loss")
