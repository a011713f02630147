"""What `tsume solve` says about one problem."""

from program import ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, ProgramTest, json_rows, table

FUTILE_BLOCKS = "8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p 1"
DIAGRAM = """\
▽持駒:なし
|　　|　　|▽玉|　　|　　|
|　　|　　|　　|　　|　　|
|　　|　　|▲歩|　　|　　|
|　　|　　|　　|　　|　　|
|　　|　　|　　|　　|　　|
|　　|　　|　　|　　|　　|
▲持駒:金
"""


class Solve(ProgramTest):
    def row(self, sfen, *options, status=0):
        result = self.run_tsume("solve", "--json", "--sfen", sfen, *options, status=status)
        (row,) = json_rows(result.stdout)
        return row

    def stated(self, sfen, plies, *options, status):
        rows = table(("a", sfen, plies), columns="id sfen plies")
        return self.run_tsume("solve", *options, stdin=rows, status=status).stdout

    def test_the_json_row(self):
        (row,) = json_rows(self.run_tsume("solve", "--json", stdin=table(("a1", MATE_IN_1))).stdout)
        self.assertIsInstance(row.pop("nodes"), int)
        self.assertIsInstance(row.pop("seconds"), float)
        self.assertEqual(
            row,
            {"id": "a1", "game": "shogi", "sfen": MATE_IN_1, "verdict": "mate", "plies": 1,
             "longest": 1, "shortest": True, "line": ["G*5b"], "spare": "", "command": "solve", "file": "stdin",
             "status": 0, "version": 1},
        )  # fmt: skip

    def test_text_in_each_notation(self):
        for notation, line in [
            ("japanese", "▲５二馬 ▽同銀[左右] ▲[４６]二銀打?"),
            ("usi", r"8e5b [46]a5b S\*[46]b"),
            ("western", r"\+B-52 S.*x52 S\*[46]2"),
        ]:
            text = self.run_tsume("solve", "--notation", notation, "--sfen", MATE_IN_3).stdout
            self.assertRegex(text, f"^mate in 3, proved shortest\n{line}\n$")

    def test_a_pasted_diagram_and_the_note_on_unused_pieces(self):
        result = self.run_tsume("solve", "--json", stdin=DIAGRAM + "\n" + DIAGRAM)
        rows = json_rows(result.stdout)
        self.assertEqual([(row["game"], row["line"]) for row in rows], [("56shogi", ["G*3b"])] * 2)
        self.assertEqual(result.stderr.count("--rest"), 1)
        result = self.run_tsume("solve", "--json", "--rest", stdin=DIAGRAM)
        self.assertEqual(result.stderr, "")
        self.assertEqual(json_rows(result.stdout)[0]["sfen"], "2k2/5/2P2/5/5/5 b G2r2bg2sp 1")

    def test_lengths(self):
        self.assertEqual(self.row(FUTILE_BLOCKS)["plies"], 1)
        self.assertEqual(self.row(FUTILE_BLOCKS, "--shortest")["plies"], 1)
        self.assertEqual(self.row(FUTILE_BLOCKS, "--length", "strict")["plies"], 5)
        text = self.run_tsume("solve", "--length=any", "--sfen", FUTILE_BLOCKS).stdout
        self.assertIn("may not be best play", text)

    def test_max_plies(self):
        row = self.row(MATE_IN_3, "--max-plies", 1, status=1)
        self.assertEqual((row["verdict"], row["within"], row["line"]), ("nomate", 1, []))
        self.assertEqual(self.row(MATE_IN_3, "--max-plies", 3)["plies"], 3)

    def test_no_mate(self):
        self.assertEqual(
            self.run_tsume("solve", stdin=NO_MATE, status=1).stdout, "stdin:1: no mate (不詰)\n"
        )
        self.assertNotIn("within", self.row(NO_MATE, status=1))

    def test_a_limit_gives_unknown(self):
        for option, value in [("nodes", 2000), ("time", 0.02)]:
            row = self.row(ENDLESS, f"--{option}", value, status=3)
            self.assertEqual((row["verdict"], row["limit"]), ("unknown", option))

    def test_spare_pieces_are_named(self):
        sfen = "4k4/9/4P4/9/9/9/9/9/9 b G2P2r2b3g4s4n4l15p 1"
        self.assertEqual(self.row(sfen)["spare"], "2P")
        self.assertEqual(self.row(sfen, "--swap-colours")["spare"], "2p")
        self.assertIn("駒余り): 歩二", self.run_tsume("solve", "--sfen", sfen).stdout)

    def test_a_longer_defence_is_named(self):
        sfen = "5+Bs1k/9/5G2g/9/9/9/9/9/9 b 2G2rb3s4n4l18p 1"
        row = self.row(sfen)
        self.assertEqual((row["plies"], row["longest"], row["spare"]), (3, 5, ""))
        self.assertEqual((len(row["variation"]), row["variation_spare"]), (5, "S"))
        headline, _, remark = self.run_tsume("solve", "--sfen", sfen).stdout.splitlines()
        self.assertEqual(headline, "mate in 5, proved shortest; the main line has 3")
        self.assertIn("(変長) has 5 plies and leaves 銀 in hand. From ply 2: ▽同　玉", remark)
        for plies in (3, 5):
            self.stated(sfen, plies, status=0)

    def test_the_stated_length_is_compared(self):
        self.assertNotIn("states", self.stated(MATE_IN_3, 3, status=0))
        self.assertIn("The file states a mate in 5.", self.stated(MATE_IN_3, 5, status=1))
        self.assertIn("The file states a mate in 1.", self.stated(MATE_IN_3, 1, status=1))
        self.assertIn("The file states a mate in 3.", self.stated(NO_MATE, 3, status=1))
        self.assertIn("states that there is no mate", self.stated(MATE_IN_3, "nomate", status=1))
        self.assertNotIn("states", self.stated(NO_MATE, "nomate", status=0))
        self.assertNotIn("states", self.stated(MATE_IN_3, 99, "--length=any", status=0))
        (row,) = json_rows(self.stated(MATE_IN_3, 5, "--json", status=1))
        self.assertEqual((row["stated"], row["agrees"]), (5, False))

    def test_the_defender_may_be_to_move(self):
        row = self.row("5l1k1/7S1/9/8P/9/9/9/9/7L1 w G2r2b3g3s4n2l17p 1")
        self.assertEqual(row["line"], ["2a3b", "G*3c"])
        self.assertEqual(self.row("4k4/4G4/4P4/9/9/9/9/9/9 w 2r2b3g4s4n4l17p 1")["plies"], 0)

    def test_a_position_that_is_no_problem(self):
        self.assertIn("no king", self.row("9/9/9/9/9/9/9/9/4K4 b G 1", status=2)["message"])
        sfen = "4k4/9/9/9/9/9/9/9/4K4 b G 1"
        self.assertIn("not in check", self.row(sfen, "--attacker", "gote", status=2)["message"])

    def test_rule_settings(self):
        sfen = "kp3/1p3/1G3/5/5/5 b P 1"
        self.assertNotIn("P*5b", self.run_tsume("moves", "--notation=usi", "--sfen", sfen).stdout)
        allowed = self.run_tsume("moves", "--notation=usi", "--pawn-drop-mate=on", "--sfen", sfen)
        self.assertIn("P*5b", allowed.stdout)

    def test_the_answer_as_a_record_is_read_back(self):
        for name in ("kif", "kifu", "ki2", "csa", "jkf", "usi"):
            with self.subTest(name):
                record = self.run_tsume(
                    "solve", "--to", name, "--sfen", MATE_IN_3, binary=True
                ).stdout
                (replay,) = json_rows(self.run_tsume("replay", "--json", stdin=record).stdout)
                self.assertEqual((replay["line"][0], replay["checkmate"]), ("8e5b", True))
                (again,) = json_rows(self.run_tsume("solve", "--json", stdin=record).stdout)
                self.assertEqual((again["sfen"], again["plies"]), (MATE_IN_3, 3))

    def test_a_usi_answer_that_leaves_futile_blocks_is_read_back(self):
        sfen = "8k/6Spp/9/9/9/9/9/9/K4R3 b p 1"
        record = self.run_tsume("solve", "--to=usi", "--sfen", sfen).stdout
        (again,) = json_rows(self.run_tsume("solve", "--json", stdin=record).stdout)
        self.assertEqual((again["sfen"], again["plies"]), (sfen, 1))

    def test_a_mated_attacker_is_pointed_out(self):
        result = self.run_tsume("solve", "--sfen", "2k2/2G2/2P2/5/K4 w - 1", status=1)
        self.assertIn("is itself checkmated", result.stdout)

    def test_rows_for_another_question_are_not_resumed(self):
        command = ("solve", "--json", "--sfen", MATE_IN_3, "--output", "rows")
        self.run_tsume(*command, "--max-plies=1", status=1)
        self.run_tsume(*command, "--resume", status=2)
        self.run_tsume(*command, "--length=strict")
        self.run_tsume(*command, "--length=strict", "--resume")
        self.run_tsume(*command, "--resume", status=2)
        self.run_tsume(*command, "--length=strict", "--max-plies=1", "--resume", status=2)

    def test_a_record_without_a_mate_says_so(self):
        self.assertIn(
            "no mate", self.run_tsume("solve", "--to=kifu", stdin=NO_MATE, status=1).stderr
        )

    def test_users_text_stays_text(self):
        name = 'a"\\\x1b[31m</script>'
        path = self.write(name.replace("/", ""), MATE_IN_1)
        self.assertEqual(
            json_rows(self.run_tsume("solve", "--json", path).stdout)[0]["file"], str(path)
        )
        self.assertNotIn("\x1b", self.run_tsume("solve", path).stdout)
        self.assertNotIn("\x1b", self.run_tsume("solve", name, status=2).stderr)

    def test_sfen_in_brackets_or_backquotes_gets_the_errors_of_sfen(self):
        for line in (f"`{MATE_IN_1}`", f"[{MATE_IN_1}]"):
            self.assertIn("SFEN board:", self.run_tsume("solve", stdin=line, status=2).stderr)
