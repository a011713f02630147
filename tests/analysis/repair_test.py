"""`tsume repair`, in the shell and the REPL."""

import csv
import re

from program import ENDLESS, MATE_IN_1, NO_MATE, SOURCE, ProgramTest, json_rows, table, tsume

SOUND = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
COOKED = "7gk/9/6P+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l17p 1"
GOLD_MOVED = "8k/7g1/6P+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l17p 1"
LINE = "S*1b 2a1b G*2a"
LONE_KING = "4k4/9/9/9/9/9/9/9/9 b G2r2b3g4s4n4l18p 1"


def count_pieces(sfen):
    return sum(map(str.isalpha, sfen.split()[0]))


class RepairTest(ProgramTest):
    def repair(self, *words, status=0, **options):
        return self.run_tsume("repair", "--threads=1", *words, status=status, **options)

    def row(self, sfen, *words, status=0):
        return json_rows(self.repair("--json", "--sfen", sfen, *words, status=status).stdout)[0]

    def assert_proposals_hold(self, rows, *words):
        """Each passes a fresh audit with the line that was to be kept."""
        proposals = [(row, repair) for row in rows for repair in row["repairs"]]
        listed = [(row["game"], repair["sfen"], " ".join(repair["line"])) for row, repair in proposals]
        text = table(*listed, columns="game sfen moves")
        audits = json_rows(self.run_tsume("audit", "--json", "--threads=1", *words, stdin=text).stdout)
        self.assertEqual(len(audits), len(proposals))
        for (row, repair), audit in zip(proposals, audits):
            self.assertEqual((audit["grade"], audit["line_given"]), (repair["grade"], True), repair)
            self.assertEqual([move[2:] for move in repair["line"]], [move[2:] for move in row["line"]])
        for row in rows:
            added = [repair["added"] for repair in row["repairs"]]
            self.assertEqual(added, sorted(added))


class Proposals(RepairTest):
    def test_fewest_pieces_come_first(self):
        row = self.row(COOKED, "--moves", LINE)
        self.assertEqual((row["outcome"], row["line_given"], len(row["repairs"])), ("repaired", True, 5))
        self.assertEqual(row["audit"]["findings"][0]["move"], "2c2a")
        removal = {"kind": "remove", "before": {"piece": "P", "square": "3c"}, "after": None}
        self.assertEqual((row["repairs"][0]["changes"], row["repairs"][0]["sfen"]), ([removal], SOUND))
        kinds = {change["kind"] for repair in row["repairs"] for change in repair["changes"]}
        self.assertEqual(kinds, {"remove", "move", "exchange", "add"})
        for repair in row["repairs"]:
            self.assertEqual(count_pieces(repair["sfen"]) - count_pieces(COOKED), repair["added"])
        self.assert_proposals_hold([row])

    def test_a_moved_piece_plays_its_part_from_the_new_square(self):
        moved = self.row(COOKED, "--count=2")["repairs"][1]
        self.assertEqual((moved["sfen"], moved["line"]), (GOLD_MOVED, ["S*1b", "2b1b", "G*2a"]))

    def test_a_low_limit_goes_to_the_likeliest_changes(self):
        self.assertEqual(self.row(COOKED, "--nodes=20000")["outcome"], "repaired")

    def test_either_side_may_attack(self):
        row = self.row(COOKED, "--swap-colours", "--count=3")
        self.assertEqual(row["repairs"][0]["changes"][0]["before"], {"piece": "p", "square": "7g"})
        self.assert_proposals_hold([row])

    def test_other_flaws_are_mended_too(self):
        spare = "4k4/9/4P4/9/9/9/9/9/9 b 2G2r2b2g4s4n4l17p 1"
        two_pawns = "4k4/9/4P4/9/9/9/4P4/9/9 b G2r2b3g4s4n4l16p 1"
        for sfen in spare, two_pawns:
            self.assertEqual(self.row(sfen, "--count=1")["repairs"][0]["sfen"], MATE_IN_1)
        row = self.row(LONE_KING, "--moves=G*5b")
        self.assertEqual({repair["added"] for repair in row["repairs"]}, {1})
        self.assert_proposals_hold([row])

    def test_two_pieces_are_changed_if_one_will_not_do(self):
        row = self.row("4k4/9/4P4/9/9/9/9/9/9 b 2GS2r2b2g3s4n4l17p 1", "--moves=G*5b", "--count=1")
        self.assertEqual([(it["sfen"], it["added"]) for it in row["repairs"]], [(MATE_IN_1, -2)])

    def test_bundled_problems_without_a_piece_are_mended_in_every_game(self):
        for game in "shogi", "minishogi", "gorogoro", "dobutsu", "onerow":
            with (SOURCE / f"problems/{game}.tsv").open(encoding="utf-8") as file:
                problems = [row for row in csv.DictReader(file, delimiter="\t") if row["plies"] == "3"]
            thinner = [
                (game, sfen, problem["moves"]) for problem in problems[:4] for sfen in without_a_piece(problem["sfen"])
            ]
            text = table(*thinner, columns="game sfen moves")
            limits = ["--json", "--threads=1", "--rest", "--count=2", "--nodes=20000"]
            rows = [row for row in json_rows(tsume("repair", *limits, stdin=text).stdout) if row.get("repairs")]
            with self.subTest(game):
                self.assertGreater(len(rows), 1)
                self.assert_proposals_hold(rows)


def without_a_piece(sfen):
    """With no hand for the defender, who is to get the rest."""
    board, turn, hands = sfen.split()[:3]
    hand = "".join(re.findall(r"\d*[A-Z]", hands)) or "-"
    for piece in re.finditer(r"\+?[A-Za-z]", board):
        cells = re.sub(r"\d+", lambda gap: "." * int(gap[0]), f"{board[:piece.start()]}.{board[piece.end():]}")
        yield re.sub(r"\.+", lambda gap: str(len(gap[0])), cells) + f" {turn} {hand} 1"


class Outcomes(RepairTest):
    def test_a_sound_problem_needs_none(self):
        self.assertEqual(self.repair("--sfen", SOUND).stdout, "no repair is needed: sound (完全)\n")
        self.assertEqual(self.row(SOUND)["outcome"], "sound")

    def test_none_may_be_found(self):
        self.assertIn("no main line to keep", self.repair("--sfen", NO_MATE, status=1).stdout)
        row = self.row(MATE_IN_1, "--moves=G*9i", status=1)
        self.assertEqual((row["outcome"], row["repairs"], row["undecided"]), ("unrepaired", [], 0))

    def test_a_limit_is_never_taken_for_a_result(self):
        row = self.row(ENDLESS, "--nodes=500", status=3)
        self.assertEqual((row["outcome"], row["limit"]), ("undecided", "nodes"))
        text = self.repair("--sfen", COOKED, "--nodes=500", status=3).stdout
        self.assertIn("left undecided: the node limit was reached", text)

    def test_a_line_with_an_illegal_move_is_refused(self):
        self.assertIn("move 2", self.repair("--sfen", COOKED, "--moves=S*1b 1a1b", status=2).stderr)
        self.write("bad.txt", f"position sfen {COOKED} moves S*1b 1a1b\n")
        self.assertIn("illegal move", self.repair("bad.txt", "--ply=0", status=2).stderr)
        self.repair("bad.txt", "--ply=0", "--solver-line", "--count=1")

    def test_a_record_has_the_first_repair_and_the_headers(self):
        kifu = self.run_tsume("solve", "--sfen", COOKED, "--to=kifu").stdout
        self.write("draft.kifu", kifu.replace("後手の持駒", "作者：誰か\n後手の持駒"))
        mended = self.repair("draft.kifu", "--count=2", "--to=kifu").stdout
        for part in "作者：誰か", "*2. ▽金 moved from ２一 to ２二":
            self.assertIn(part, mended)
        (audit,) = json_rows(self.run_tsume("audit", "--json", stdin=mended).stdout)
        self.assertEqual((audit["sfen"], audit["grade"], audit["line_given"]), (SOUND, "sound", True))
        self.assertIn("the diagram is unchanged", self.repair("--sfen", NO_MATE, "--to=sfen", status=1).stderr)

    def test_it_answers_in_japanese(self):
        text = self.repair("--sfen", COOKED, "--count=1", "--lang=ja").stdout
        self.assertRegex(text, r"\A修正案1件\n(.*\n)+1\. ３三の▲歩を除く")


class Repl(RepairTest):
    def script(self, *lines, status=0):
        return self.run_tsume("--threads=1", stdin="\n".join(lines) + "\n", status=status)

    def test_a_proposal_goes_on_the_board_with_its_line(self):
        lines = self.script(COOKED, "repair", "repair 2", "sfen", "audit --json").stdout.splitlines()
        (audit,) = json_rows(lines[-1])
        self.assertEqual(lines[-2], GOLD_MOVED)
        self.assertEqual((audit["grade"], audit["line_given"], audit["line"][1]), ("sound", True, "2b1b"))

    def test_undo_lets_another_be_tried(self):
        result = self.script(COOKED, "solve", "last", "repair", "repair 2", "undo", "repair 1", "sfen")
        self.assertEqual(result.stdout.splitlines()[-1], SOUND)

    def test_the_line_that_an_edit_cooked_is_the_one_kept(self):
        text = self.script(SOUND, "solve", "put ▲33歩", "repair --count 1").stdout
        self.assertIn("Main line to keep (as given): ▲１二銀打 ▽同　金 ▲２一金打", text)
        self.assertIn("illegal move", self.script(SOUND, "solve", "remove 21", "repair", status=2).stderr)

    def test_a_number_needs_proposals_for_this_board(self):
        for lines, reason in [
            (["repair 1"], "`repair` first"),
            (["repair --count 1", "put ▲99歩", "repair 1"], "`repair` first"),
            (["repair --count 2", "repair 3"], "from 1 to 2"),
            (["repair --count 1", "repair 1 --count 2"], "--count"),
            (["repair draft.kif"], "works on the board"),
        ]:
            self.assertIn(reason, self.script(COOKED, *lines, status=2).stderr)
