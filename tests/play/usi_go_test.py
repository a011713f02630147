"""USI `go` in a game, and `eval`."""

from program import MATE_IN_1, ProgramTest, json_rows


class GoTest(ProgramTest):
    def talk(self, *lines):
        return self.run_tsume("usi", stdin="\n".join(lines) + "\n").stdout.splitlines()

    def best(self, *lines):
        return [line.split()[1] for line in self.talk(*lines) if line.startswith("bestmove")]

    def test_every_kind_of_limit_gives_a_legal_move(self):
        legal = self.run_tsume("moves", "--sfen", "startpos moves 7g7f", "--ply", "end",
                               "--notation", "usi").stdout.split()
        limits = ["btime 900000 wtime 300 binc 0 winc 10", "btime 0 wtime 0 byoyomi 50",
                  "btime 5 wtime -20", "movetime 20", "nodes 1", "depth 2 movestogo 9", "infinite"]
        moves = self.best("position startpos moves 7g7f", *(f"go {limit}" for limit in limits))
        self.assertEqual(len(moves), len(limits))
        self.assertLessEqual(set(moves), set(legal))

    def test_a_mate_is_announced_and_played(self):
        lines = self.talk(f"position sfen {MATE_IN_1}", "go nodes 1000")
        self.assertRegex(lines[-2], r"^info depth \d+ time \d+ nodes \d+ .*score mate 1 pv G\*5b$")
        self.assertEqual(lines[-1], "bestmove G*5b")

    def test_resigning_declaring_and_passing(self):
        for position, answer in (
            (f"{MATE_IN_1} moves G*5b", "resign"),
            ("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R5P 1", "win"),
            ("Knkp1N2P3 w - 1", "pass"),
            ("9/9 b - 1", "resign"),
        ):
            moves = self.best("setoption name Level value 2", f"position sfen {position}", "go")
            self.assertEqual(moves, [answer])

    def test_infinite_waits_for_stop(self):
        engine = self.start("usi")
        engine.stdin.write(f"position sfen {MATE_IN_1}\ngo infinite\n")
        self.assertIn("score mate 1", engine.stdout.readline())
        answers = (line for line in engine.stdout if not line.startswith("info"))
        engine.stdin.write("isready\n")
        self.assertEqual(next(answers), "readyok\n")
        engine.stdin.write("stop\n")
        self.assertEqual(next(answers), "bestmove G*5b\n")

    def test_the_increment_is_used_on_this_move(self):
        for position, clocks in (("", "binc 600000 winc 0"), ("moves 7g7f", "binc 0 winc 600000")):
            lines = self.talk(f"position startpos {position}", f"go btime 0 wtime 0 {clocks} depth 8")
            self.assertRegex(lines[-2], "^info depth 8 ")

    def test_ponderhit_goes_on_with_the_search(self):
        clocks = "btime 0 wtime 0 byoyomi 600000"
        for go, hit in ((clocks, ""), ("", clocks), ("btime 0 wtime 0", clocks)):
            lines = self.talk("position startpos", f"go ponder {go} depth 8", f"ponderhit {hit}")
            depths = [int(line.split()[2]) for line in lines[:-1]]
            self.assertEqual((depths, depths[-1]), (sorted(depths), 8))
            self.assertRegex(lines[-1], "^bestmove [1-9]")

    def test_the_clock_waits_while_pondering(self):
        engine = self.start("usi")
        for signal in ("ponderhit", "stop"):
            engine.stdin.write("position startpos\ngo ponder btime 1 wtime 1\n")
            while not (line := engine.stdout.readline()).startswith("info depth 7 "):
                self.assertRegex(line, "^info depth")
            engine.stdin.write(signal + "\n")
            answer = next(line for line in engine.stdout if not line.startswith("info"))
            self.assertRegex(answer, "^bestmove [1-9]")

    def test_ponderhit_does_not_stop_another_kind_of_search(self):
        lines = self.talk("position startpos", "go depth 8", "ponderhit")
        self.assertRegex(lines[-2], "^info depth 8 ")

    def test_a_seed_fixes_the_moves_of_a_new_game(self):
        def moves(seed):
            game = ["usinewgame", "position startpos", *["go"] * 8]
            return self.best("setoption name Level value 1", f"setoption name Seed value {seed}",
                             *game, *game)

        first = moves(1)
        self.assertEqual(first[:8], first[8:])
        self.assertNotEqual(first, moves(2))

    def test_games_and_mate_searches_alternate(self):
        searches = ("go mate infinite", "go depth 1", "go mate infinite")
        lines = self.talk(f"position sfen {MATE_IN_1}", *searches)
        answers = [line for line in lines if not line.startswith("info")]
        self.assertEqual(answers, ["checkmate G*5b", "bestmove G*5b", "checkmate G*5b"])


class EvalTest(ProgramTest):
    def test_the_row_is_exact(self):
        sfens = "K1N1P2p1n1k b - 1\nK2nk3PN1p b - 1\nK1N3P2n1k w P 1\nPKNn2P4k b - 1\n"
        rows = json_rows(self.run_tsume("eval", "--json", "--threads", 1, stdin=sfens).stdout)
        self.assertEqual(
            [(row["value"], row.get("plies"), row["exact"]) for row in rows],
            [("draw", None, True), ("win", 85, True), ("loss", 20, True), ("loss", 0, True)],
        )
        self.assertEqual(len(rows[1]["line"]), 85)

    def test_a_small_memory_cap_falls_back_on_the_search(self):
        result = self.run_tsume(
            "eval", "--json", "--memory", 16, "--nodes", 500, "--sfen", "K1N1P2p1n1k b - 1"
        )
        self.assertFalse(json_rows(result.stdout)[0]["exact"])

    def test_the_side_with_more_is_ahead(self):
        for sfen, leader in (("4k/5/5/5/K4 b gs 1", "gote"), ("4k/5/5/5/K4 w GS 1", "sente")):
            result = self.run_tsume("eval", "--nodes", 300, "--sfen", sfen)
            self.assertIn(f"{leader} is ahead", result.stdout)
