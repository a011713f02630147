"""`brinkmate`, `review`, and the REPL's `threat` and practice."""

import json

from program import MATE_IN_3, NO_MATE, SOURCE, ProgramTest, json_rows, tsume

IN_1 = "4k4/2G1g4/9/9/9/9/9/9/9 b 2G2r2b4s4n4l18p 1"
IN_3 = "4k4/9/9/9/9/9/9/9/9 b 3S 1"
COLLECTION = SOURCE / "brinkmates/shogi.tsv"
GAME = "position sfen 4k4/9/9/9/9/9/9/9/K8 b 2GSg 1 moves S*5c G*1i 9i9h 1i1h"
LOST = "position sfen 4k4/9/9/9/9/9/9/9/K8 b GS 1 moves S*5c 5a4a G*4b"


def row(*arguments, stdin=""):
    return json.loads(tsume(*arguments, "--json", "--threads", 1, stdin=stdin).stdout)


def events(game, *options):
    return [(each["ply"], each["side"], each["kind"]) for each in row("review", *options, stdin=game)["events"]]


class Brinkmate(ProgramTest):
    def test_every_reply_is_listed_once(self):
        answer = row("brinkmate", "--sfen", IN_1)
        self.assertEqual((answer["verdict"], answer["line"], answer["shortest"]), ("brinkmate", ["G*3b"], True))
        legal = tsume("moves", "--notation", "usi", stdin=f"position sfen {IN_1} moves G*3b").stdout.split()
        self.assertCountEqual([move for group in answer["defences"] for move in group["moves"]], legal)

    def test_the_other_verdicts(self):
        for arguments, verdict, plies, status in [
            (["--sfen", MATE_IN_3], "mate", 3, 0),
            (["--sfen", NO_MATE], "none", None, 1),
            (["--sfen", IN_3, "--max-plies", 2], "none", None, 1),
            (["--sfen", IN_3, "--nodes", 1], "unknown", None, 3),
            (["--sfen", "4k4/9/4S4/9/9/9/9/9/9 w G 1"], "brinkmate", 0, 0),
        ]:
            answer = row("brinkmate", *arguments)
            self.assertEqual((answer["verdict"], answer["plies"], answer["status"]), (verdict, plies, status))

    def test_a_title_states_the_length(self):
        diagram = tsume("convert", "--sfen", IN_3, "--to", "diagram").stdout
        for title, agrees in [("３手必至", True), ("第1問 三手必死", True), ("5手必至", False)]:
            self.assertIs(row("brinkmate", stdin=f"{title}\n{diagram}")["agrees"], agrees)
        self.assertNotIn("stated", row("solve", stdin=f"3手必至\n{diagram}"))

    def test_a_written_answer_reads_back(self):
        for name in "kifu", "ki2u", "jkf":
            self.assertTrue(row("brinkmate", stdin=tsume("brinkmate", "--sfen", IN_3, "--to", name).stdout)["agrees"])

    def test_the_collection_is_right_and_verifies(self):
        proofs = self.folder / "proofs"
        answers = json_rows(tsume("brinkmate", COLLECTION, "--json", "--proof", f"{proofs}/").stdout)
        self.assertGreater(len(answers), 5)
        self.assertTrue(all(answer["agrees"] and answer["shortest"] for answer in answers))
        checked = json_rows(tsume("verify", proofs, "--json").stdout)
        self.assertEqual([each["verdict"] for each in checked], ["brinkmate"] * len(answers))

    def test_a_certificate_of_version_2_still_verifies(self):
        self.assertEqual(row("verify", SOURCE / "tests/cli/brinkmate/version-2.proof")["within"], 3)


class Review(ProgramTest):
    def test_what_was_missed(self):
        self.assertEqual(events(GAME)[:3], [(0, "sente", "threatmate"), (1, "gote", "missed-defence"),
                                            (2, "sente", "missed-mate")])
        self.assertEqual(events(GAME, "--attacker", "gote"), [])

    def test_a_brinkmate_leaves_no_defence_to_miss(self):
        self.assertEqual(events(LOST), [(0, "sente", "brinkmate"), (2, "sente", "mate")])

    def test_open_questions_are_listed(self):
        answer = row("review", "--nodes", 1, stdin=GAME)
        self.assertTrue(answer["open"])
        self.assertEqual(answer["status"], 3)

    def test_the_record_keeps_the_game(self):
        for game in GAME, LOST.removesuffix(" G*4b"):
            kifu = tsume("review", "--to", "kifu", stdin=game).stdout
            self.assertIn("変化：3手", kifu)
            self.assertEqual(tsume("convert", "--to", "usi", stdin=kifu).stdout.strip(), game)
        self.assertIn("MISSED a mate", tsume("review", "--to", "html", stdin=GAME).stdout)


class Repl(ProgramTest):
    def test_threat(self):
        output = tsume(stdin=f"{GAME}\ngoto 1\nthreat\nlast\nsfen\n").stdout
        self.assertIn("Threat (詰めろ): ▲５二金打\nDefences (受け): ", output)
        self.assertIn("K7g/9 b", output)
        self.assertIn("It is brinkmate", tsume(stdin=f"{LOST}\ngoto 1\nthreat\n").stdout)

    def test_practice(self):
        self.write("set.tsv", f"id\tsfen\tplies\na\t{IN_1}\t1手必至\n")
        output = tsume(stdin=f"practice {self.folder}/set.tsv\nG*1i\nG*6a\nhint\nG*3b\n").stdout
        for words in "Brinkmate (必至) in 1", "neither a check", "Try again", "a quiet move", "Solved":
            self.assertIn(words, output)
        self.assertIn("Brinkmate (必至) in 3", tsume(stdin="practice brinkmate 3\n").stdout)
