"""The commands that need no long search."""

from program import MATE_IN_1, MATE_IN_3, NO_MATE, ProgramTest, json_rows

MATED = "4k4/4G4/4P4/9/9/9/9/9/9 w 2r2b3g4s4n4l17p 2"
GAME = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n*a comment\n"
AFTER_ONE = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2"
AFTER_TWO = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3"


class Moves(ProgramTest):
    def moves(self, *options, sfen="startpos"):
        return self.run_tsume("moves", "--notation=usi", "--sfen", sfen, *options).stdout.split()

    def test_all_moves_in_a_fixed_order(self):
        self.assertEqual(len(self.moves()), 30)
        self.assertEqual(self.moves(), sorted(self.moves()))
        self.assertIn("▲７六歩\n", self.run_tsume("moves", "--sfen", "startpos").stdout)

    def test_filters_take_any_notation(self):
        for square in ("7g", "77", "７七"):
            self.assertEqual(self.moves("--from", square), ["7g7f"])
        self.assertEqual(self.moves("--to", "58"), ["2h5h", "4i5h", "5i5h", "6i5h"])
        self.assertEqual(
            self.moves("--checks", "--to=52", sfen=MATE_IN_1), ["5c5b", "5c5b+", "G*5b"]
        )
        self.assertEqual(self.moves("--from=金", "--to=52", sfen=MATE_IN_1), ["G*5b"])

    def test_a_square_off_the_board(self):
        result = self.run_tsume("moves", "--game=minishogi", "--sfen=startpos", "--to=7g", status=2)
        self.assertIn("5×5", result.stderr)

    def test_a_blank_line_parts_the_lists_of_a_batch(self):
        text = self.run_tsume("moves", "--notation=usi", "--from=77", stdin="startpos\n" * 2).stdout
        self.assertEqual(text, "7g7f\n\n7g7f\n")


class Checkmate(ProgramTest):
    def test_yes(self):
        self.assertEqual(
            self.run_tsume("checkmate", "--sfen", MATED).stdout, "checkmate (詰み): gote is mated\n"
        )
        self.run_tsume("checkmate", "--sfen", f"sfen {MATE_IN_1} moves G*5b")

    def test_an_empty_defending_hand_is_pointed_out(self):
        sfen = "8k/6Spp/9/9/9/9/9/9/5R3 b - 1"
        self.assertIn("--rest", self.run_tsume("checkmate", stdin=sfen, status=1).stderr)

    def test_no_with_the_reason(self):
        self.assertIn("not in check", self.run_tsume("checkmate", stdin=MATE_IN_1, status=1).stdout)
        checked = f"sfen {MATE_IN_1} moves G*4b"
        self.assertIn("▽４二玉", self.run_tsume("checkmate", stdin=checked, status=1).stdout)
        (row,) = json_rows(self.run_tsume("checkmate", "--json", stdin=checked, status=1).stdout)
        self.assertEqual((row["checkmate"], row["replies"]), (False, ["5a4b", "5a6a", "5a6b"]))


class Replay(ProgramTest):
    def line(self, *options, **keywords):
        return json_rows(self.run_tsume("replay", "--json", *options, **keywords).stdout)[0]

    def test_given_moves_come_first(self):
        row = self.line("--sfen", MATE_IN_3, "--moves", "▲５二馬 4a5b S*42")
        self.assertEqual((row["line"], row["checkmate"]), (["8e5b", "4a5b", "S*4b"], True))

    def test_then_the_records(self):
        self.assertEqual(self.line(stdin=GAME)["positions"], [AFTER_ONE, AFTER_TWO])
        self.assertEqual(self.line("--ply=1", stdin=GAME)["line"], ["3c3d"])
        self.assertEqual(self.line("--moves=2g2f", stdin=GAME)["sfen"], AFTER_TWO)

    def test_then_the_solution(self):
        text = self.run_tsume("replay", "--sfen", MATE_IN_3).stdout
        self.assertEqual(text.count("▽玉"), 4)
        self.assertIn("\n1 ▲５二馬\n", text)
        self.assertTrue(text.endswith("checkmate (詰み)\nmate in 3, proved shortest\n"))
        self.assertIn("no mate", self.run_tsume("replay", stdin=NO_MATE, status=1).stdout)

    def test_the_solution_is_compared_with_a_stated_length(self):
        wrong = f"sfen\tplies\n{MATE_IN_3}\t5\n"
        self.assertIn("states a mate in 5", self.run_tsume("replay", stdin=wrong, status=1).stdout)
        self.run_tsume("replay", "--length=any", stdin=wrong)
        self.run_tsume("replay", "--moves=8e5b", stdin=wrong)
        self.run_tsume("replay", stdin=f"sfen\tplies\n{NO_MATE}\tnomate\n")

    def test_an_illegal_move_is_named(self):
        result = self.run_tsume("replay", "--sfen", MATE_IN_3, "--moves=8e5b 5a5b", status=2)
        self.assertIn("move 2:", result.stderr)


class Convert(ProgramTest):
    def sfen(self, *options, stdin=GAME):
        return self.run_tsume("convert", "--to=sfen", *options, stdin=stdin).stdout.strip()

    def test_ply(self):
        self.assertEqual(self.sfen("--ply=1"), AFTER_ONE)
        self.assertEqual(self.sfen("--ply=end"), AFTER_TWO)
        result = self.run_tsume("convert", "--to=sfen", "--ply=3", stdin=GAME, status=2)
        self.assertIn("ends at ply 2", result.stderr)

    def test_mirror_and_swap(self):
        sfen = "3k5/9/4P4/9/9/9/9/9/9 b G 1"
        self.assertEqual(self.sfen("--mirror", stdin=sfen), "5k3/9/4P4/9/9/9/9/9/9 b G 1")
        self.assertEqual(self.sfen("--swap-colors", stdin=sfen), "9/9/9/9/9/9/4p4/9/5K3 w g 1")

    def test_what_is_dropped_is_said_once(self):
        result = self.run_tsume("convert", "--to=usi", self.write("a", GAME), self.write("b", GAME))
        self.assertEqual(result.stdout.count("moves 7g7f 3c3d\n"), 2)
        self.assertEqual(result.stderr.count("comments"), 1)

    def test_a_collection_survives_a_pipeline(self):
        text = original = f"{MATE_IN_1}\n{MATED}\n{MATE_IN_3}\n".replace(" 2\n", " 1\n")
        for name in ("diagram", "kif", "csa", "bod", "jkf", "ki2", "usi"):
            text = self.run_tsume("convert", "--to", name, stdin=text, binary=True).stdout
        self.assertEqual(self.sfen(stdin=text) + "\n", original)


class Others(ProgramTest):
    def test_perft(self):
        self.assertEqual(self.run_tsume("perft", 4, "--sfen=startpos").stdout, "719731\n")
        self.assertEqual(self.run_tsume("perft", 0, "--sfen=startpos").stdout, "1\n")
        *parts, total = self.run_tsume("perft", 2, "--divide", stdin="startpos").stdout.splitlines()
        self.assertEqual((len(parts), total), (30, "900"))
        self.assertIn("7g7f 30", parts)
        (row,) = json_rows(self.run_tsume("perft", 2, "--json", stdin="startpos").stdout)
        self.assertEqual((row["depth"], row["nodes"]), (2, 900))

    def test_answers_name_a_game_other_than_shogi(self):
        small = ("--sfen", "2k2/5/2P2/5/5 b G 1", "--rest")
        for command, status in (("solve", 0), ("audit", 0), ("checkmate", 1), ("replay", 0)):
            self.assertRegex(self.run_tsume(command, *small, status=status).stdout, r"\Aminishogi: ")
        for command in (["moves"], ["perft", 1]):
            result = self.run_tsume(*command, *small)
            self.assertNotIn("minishogi", result.stdout)
            self.assertIn("the game is minishogi", result.stderr)
        table = "id,sfen\na,2k2/5/2P2/5/5 b G 1\nb,4k4/9/4P4/9/9/9/9/9/9 b G 1\n"
        self.assertRegex(self.run_tsume("solve", stdin=table).stdout, r"(?s)a \(minishogi\): .*b: ")

    def test_moves_may_be_given_in_magazine_style(self):
        answer = "正解：１２銀、同金21金迄3手詰"
        problem = "攻方：２三龍\n玉方：１一玉、２一金\n持駒：金銀\n"
        result = self.run_tsume("replay", "--json", "--moves", answer, stdin=problem)
        self.assertEqual(json_rows(result.stdout)[0]["line"], ["S*1b", "2a1b", "G*2a"])

    def test_games(self):
        rows = json_rows(self.run_tsume("games", "--json").stdout)
        self.assertEqual([row["game"] for row in rows if row["assumed"]], ["56shogi"])
        text = self.run_tsume("games").stdout
        self.assertEqual(sum(row["start"] in text for row in rows), 7)

    def test_bench_counts_the_nodes_that_this_search_takes(self):
        *games, total = json_rows(self.run_tsume("bench", 6, "--json").stdout)
        # Only a deliberate change to the search may change this.
        self.assertEqual(total["nodes"], 86456)
        self.assertEqual(len(games), 7)
        self.assertEqual(sum(game["nodes"] for game in games), total["nodes"])
        self.assertEqual(self.run_tsume("bench", 6).stdout.split()[-1], str(total["nodes"]))
