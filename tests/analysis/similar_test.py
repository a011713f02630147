"""`tsume dupes --similar`."""

import random
import re
from collections import Counter

from program import ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, SOURCE, ProgramTest, json_rows, table, tsume

PROBLEM = "7gk/9/7+R1/9/9/9/9/9/9 b GS 1"
HEAD_GOLD = "4k4/9/4+P4/9/9/9/9/9/9 b G 1"


def board_of(sfen):
    """From (file, rank) to the piece."""
    ranks = [re.findall(r"\+?\D", re.sub(r"\d", lambda n: "." * int(n[0]), it)) for it in sfen.split()[0].split("/")]
    return {(9 - x, y + 1): piece for y, rank in enumerate(ranks) for x, piece in enumerate(rank) if piece != "."}


def sfen_of(board, turn, hands):
    ranks = ("".join(board.get((file, rank), ".") for file in range(9, 0, -1)) for rank in range(1, 10))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks)) + f" {turn} {hands} 1"


def moved(board, mirrored, swapped, files, ranks):
    def place(file, rank):
        return (10 - file if mirrored != swapped else file) + files, (10 - rank if swapped else rank) + ranks

    return {place(*square): piece.swapcase() if swapped else piece for square, piece in board.items()}


def follow(row):
    """The first's board, with all done to it that the row says."""

    def squares(side):
        parts = [it[side] for it in row["changes"] if bool(it["after"]) == (side == "after")]
        on_board = {it["square"]: it["piece"] for it in parts if it["square"] != "hand"}
        return {(int(file), ord(rank) - 96): piece for (file, rank), piece in on_board.items()}

    kept = dict(board_of(row["first"]["sfen"]).items() - squares("before").items())
    return {**moved(kept, row["mirrored"], row["swapped"], **row["shift"]), **squares("after")}


class SimilarTest(ProgramTest):
    def similar(self, *problems, words=(), status=1):
        rows = [(chr(97 + i), *([it, ""] if isinstance(it, str) else it)) for i, it in enumerate(problems)]
        text = table(*rows, columns="id sfen moves")
        return self.run_tsume("dupes", "--similar", "--rest", *words, stdin=text, status=status)

    def told(self, *problems, words=()):
        return re.sub(r"stdin:\d+ \((\w)\)", r"\1", self.similar(*problems, words=words).stdout)

    def rows(self, *problems, words=(), status=1):
        return json_rows(self.similar(*problems, words=["--json", *words], status=status).stdout)


class Kinds(SimilarTest):
    def test_the_same(self):
        self.assertEqual(
            self.told(PROBLEM, "9/9/9/9/9/9/7+r1/9/7GK w gs 1"),
            "100% b is a, mirrored, with colours swapped; one line of 3 plies mates in both\n",
        )

    def test_shifted(self):
        self.assertEqual(
            self.told(HEAD_GOLD, "2k6/9/2+P6/9/9/9/9/9/9 b G 1"),
            "100% b is a, shifted 2 files left; one line of 1 ply mates in both\n",
        )

    def test_another_piece_that_moves_as_a_gold(self):
        self.assertEqual(
            self.told(HEAD_GOLD, "4k4/9/4+S4/9/9/9/9/9/9 b G 1"),
            "100% b is a, ▲と on ５三 exchanged for ▲成銀; one line of 1 ply mates in both\n",
        )

    def test_an_idle_piece_more_or_less(self):
        idle = "p6gk/9/7+R1/9/9/9/9/9/9 b GS 1"
        self.assertEqual(self.told(PROBLEM, idle), " 94% b is a, ▽歩 added on ９一; one line of 3 plies mates in both\n")
        self.assertIn("b is a, ▽歩 removed from ９一;", self.told(idle, PROBLEM))
        (row,) = self.rows(idle, "7gk/p8/7+R1/9/9/9/9/9/9 b GS 1")
        self.assertEqual([change["kind"] for change in row["changes"]], ["remove", "add"])

    def test_a_piece_that_changes_the_answer_makes_another_problem(self):
        self.assertEqual(self.rows(PROBLEM, "7gk/6+P2/7+R1/9/9/9/9/9/9 b GS 1", status=0), [])

    def test_some_plies_in_whichever_comes_first(self):
        later = "8k/8g/7+R1/9/9/9/9/9/9 b G 1"
        self.assertIn("b is a after 2 plies; one line of 1 ply", self.told(PROBLEM, later))
        self.assertIn("b after 2 plies is a; one line of 1 ply", self.told(later, PROBLEM))

    def test_the_same_closing_moves(self):
        first = ("7k1/8p/5+RP2/9/9/9/9/9/9 b RB 1", "R*1a 2a1a B*2b 1a2b 3c3b+ 2b1a 4c4a")
        other = ("9/pk7/2P+R5/9/9/9/9/9/8P b BS 1", "S*9a 8b9a B*8b 9a8b 7c7b+ 8b9a 6c6a")
        self.assertEqual(
            self.told(first, other, words=["--notation=usi"]),
            " 80% b ends like a, mirrored; the last 5 plies are the same: B*8b 9a8b 7c7b+ 8b9a 6c6a\n",
        )
        self.assertIn("b と a は同じ収束、左右反転", self.told(first, other, words=["--lang=ja"]))


class Answers(SimilarTest):
    def test_lines_that_part_where_either_is_right_are_one(self):
        open_sides = "4k4/9/4+P4/9/9/9/9/9/9 b 2G 1"
        (row,) = self.rows((open_sides, "G*5b"), ("3k5/9/3+P5/9/9/9/9/9/9 b 2G 1", "6c6b"))
        self.assertTrue(row["same_line"])

    def test_a_shift_may_spoil_the_mate(self):
        result = self.similar(HEAD_GOLD, "9/9/4k4/9/4+P4/9/9/9/9 b G 1")
        self.assertIn("shifted 2 ranks down; their lines are not compared", result.stdout)
        self.assertIn("stdin:3: note: it has no mate", result.stderr)

    def test_the_file_s_line_is_taken_only_if_it_mates(self):
        rows = self.rows(PROBLEM, (PROBLEM, "G*9i"), words=["--ply=0"])
        self.assertEqual(rows[0]["line"], ["S*1b", "2a1b", "G*2a"])

    def test_what_is_not_solved_is_said(self):
        result = self.similar(ENDLESS, MATE_IN_1, ENDLESS, words=["--nodes=200"], status=3)
        self.assertIn("100% stdin:4 (c) is stdin:2 (a); their lines are not compared", result.stdout)
        self.assertIn("problems not solved: 2", result.stderr)

    def test_another_hand_for_the_defender_is_no_repeat(self):
        text = f"{MATE_IN_1}\n{MATE_IN_1.split()[0]} b G 1\n"
        (row,) = json_rows(self.run_tsume("dupes", "--similar", "--json", stdin=text, status=1).stdout)
        self.assertEqual((row["id"], row["kind"], row["other_defender_hand"]), ("stdin:2", "pieces", True))


class Lists(SimilarTest):
    def test_unlike_problems_and_other_games_give_nothing(self):
        result = self.similar(PROBLEM, MATE_IN_3, NO_MATE, HEAD_GOLD, "2k2/5/2+P2/5/5 b G 1", status=0)
        self.assertEqual(result.stdout, "")
        self.assertIn("0 of 5 problems", result.stderr)

    def test_pairs_are_ranked_and_each_problem_has_only_its_best(self):
        shifts = [f"{n}k{8 - n}/9/{n}+P{8 - n}/9/9/9/9/9/9 b G 1" for n in (1, 2, 3)]
        problems = ["4k4/9/4+P4/9/9/9/9/9/P8 b G 1", *shifts, HEAD_GOLD, HEAD_GOLD]
        rows = self.rows(*problems, words=["--count=2"])
        self.assertEqual([row["kind"] for row in rows], ["same", *["shifted"] * 5, "pieces", "pieces"])
        self.assertEqual(Counter(row["id"] for row in rows), {"b": 1, "c": 2, "d": 2, "e": 2, "f": 1})
        last = self.rows(*problems, words=["--count=4"])[-1]
        self.assertEqual((last["id"], last["first"]["id"], last["kind"]), ("e", "a", "pieces"))

    def test_a_bad_problem_leaves_the_others_their_names(self):
        text = self.similar(PROBLEM, "9/9/9/9/9/9/9/9/9 b G 1", "nonsense", PROBLEM, status=2).stdout
        self.assertIn("stdin:5 (d) is stdin:2 (a)", text)

    def test_its_options_are_refused_without_it(self):
        self.assertIn("--nodes needs --similar", self.run_tsume("dupes", "--nodes=5", status=2).stderr)
        self.assertIn("cannot be a directory", self.similar(PROBLEM, words=["--output=out/"], status=2).stderr)

    def test_the_list_goes_to_the_output_file(self):
        self.assertEqual(self.similar(PROBLEM, PROBLEM, words=["--output=out.txt"]).stdout, "")
        self.assertIn("100%", (self.folder / "out.txt").read_text(encoding="utf-8"))

    def test_random_twins_are_found_and_truly_told_on_any_number_of_threads(self):
        chance = random.Random(1)
        rows = (SOURCE / "problems/shogi.tsv").read_text(encoding="utf-8").splitlines()[1:26]
        problems, planted = [], []
        for sfen in (row.split("\t")[2] for row in rows):
            hand = "".join(re.findall(r"\d*[A-Z]", sfen.split()[2])) or "-"
            problems.append(sfen_of(board_of(sfen), "b", hand))
            original = len(problems)
            for _ in range(4):
                swapped = chance.random() < 0.5
                board = moved(board_of(sfen), chance.random() < 0.5, swapped, chance.randint(-2, 2), 0)
                board = {at: it.replace("G", "+P").replace("g", "+p") for at, it in board.items()}
                if all(1 <= file <= 9 for file, _ in board):
                    problems.append(sfen_of(board, "bw"[swapped], hand.lower() if swapped else hand))
                    planted.append((len(problems), original))
        words = ["dupes", "--similar", "--rest", "--json", "--count=20", "--nodes=3000", "--quiet"]
        outputs = [tsume(*words, f"--threads={count}", stdin="\n".join(problems)).stdout for count in (1, 3)]
        self.assertEqual(*outputs)
        found = json_rows(outputs[0])
        pairs = {(row["file_line"], row["first"]["file_line"]) for row in found}
        repeats = {row["file_line"] for row in found if row["kind"] == "same"}
        self.assertGreater(len(planted), 30)
        self.assertEqual([pair for pair in planted if pair not in pairs and pair[0] not in repeats], [])
        for row in found:
            if row["kind"] not in ("closing", "later"):
                self.assertEqual(follow(row), board_of(row["sfen"]), row)
