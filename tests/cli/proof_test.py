"""solve --proof, --tree and --try, variations in a kifu, and verify."""

import json

from program import ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, SOURCE, ProgramTest, json_rows

# Written by the first release. They must verify in every later one.
STORED = SOURCE / "tests/cli/proofs"
STORED_CLAIMS = [
    ("dobutsu", "nomate", None),
    ("minishogi", "nomate", None),
    ("minishogi", "mate", 5),
    ("shogi", "mate", 7),
    ("shogi", "nomate", 3),
]
BATCH = f"id\tsfen\nfirst\t{MATE_IN_3}\n../second\t{NO_MATE}\n"
# Two moves do as well with or without promoting, and the last check can be blocked in vain.
EITHER_WAY = "5/sS1bk/2R2/B1RP1/2g2 b GP 1"


class Proofs(ProgramTest):
    def verify(self, *paths, status=0):
        return json_rows(self.run_tsume("verify", "--json", *paths, status=status).stdout)

    def test_stored_proofs_of_version_1_verify(self):
        rows = self.verify(STORED)
        self.assertEqual(
            [(row["game"], row["verdict"], row.get("within")) for row in rows], STORED_CLAIMS
        )

    def test_a_mate_goes_to_a_file_and_verify_says_what_it_proves(self):
        self.run_tsume("solve", "--sfen", MATE_IN_3, "--proof", "p")
        self.assertEqual(
            self.run_tsume("verify", "p").stdout,
            f"p: valid: sente mates within 3 plies, every block counted (shogi: {MATE_IN_3})\n",
        )
        crlf = (self.folder / "p").read_text().replace("\n", "\r\n")
        self.assertIn("valid", self.run_tsume("verify", stdin=crlf).stdout)

    def test_a_bounded_no_mate_and_changed_rules_are_named(self):
        options = ("--max-plies", 1, "--pawn-drop-mate", "on", "--proof", "p")
        self.run_tsume("solve", "--sfen", MATE_IN_3, *options, status=1)
        text = self.run_tsume("verify", "p").stdout
        self.assertIn("has no mate within 1 ply", text)
        self.assertIn("shogi --pawn-drop-mate on:", text)

    def test_a_batch_makes_a_directory_however_it_is_named(self):
        self.write("set.tsv", BATCH)
        for path, threads in (("plain", 1), ("threads", 2), ("slash/", 1)):
            self.run_tsume("solve", "set.tsv", "--proof", path, "--threads", threads, status=1)
            self.assertEqual([row["verdict"] for row in self.verify(path)], ["nomate", "mate"])
        self.assertEqual(len(list(self.folder.rglob("*.proof"))), 6)

    def test_nothing_but_a_proof_is_replaced(self):
        mine = self.write("mine.sfen", MATE_IN_1)
        result = self.run_tsume("solve", "--proof", mine, "--sfen", MATE_IN_3, status=2)
        self.assertIn("not a proof", result.stderr)
        self.assertEqual(mine.read_text(), MATE_IN_1)
        self.run_tsume("solve", "--proof=p", "--output=./p", "--sfen", MATE_IN_1, status=2)
        for sfen in (MATE_IN_1, MATE_IN_3):
            self.run_tsume("solve", "--sfen", sfen, "--proof", "p")
        result = self.run_tsume("solve", "--proof", "p", stdin=BATCH, status=2)
        self.assertIn("needs a directory", result.stderr)
        self.assertEqual(self.verify("p")[0]["sfen"], MATE_IN_3)

    def test_no_verdict_no_proof(self):
        result = self.run_tsume("solve", "--sfen", ENDLESS, "--nodes", 50, "--proof", "p", status=3)
        self.assertIn("no proof is written", result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_stopped_proof_leaves_no_other_positions_under_its_name(self):
        for path, name, aside in (("p", "p", "p.old"), ("d/", "d/x.proof", "d/x.old.proof")):
            self.run_tsume("solve", "--proof", path, stdin=f"id\tsfen\nx\t{MATE_IN_3}\n")
            stop = ("solve", "--proof", path, "--nodes=1")
            self.run_tsume(*stop, stdin=f"id\tsfen\nx\t{MATE_IN_3}\n", status=3)
            self.assertEqual(self.verify(name)[0]["sfen"], MATE_IN_3)
            self.run_tsume(*stop, stdin=f"id\tsfen\nx\t{ENDLESS}\n", status=3)
            self.assertFalse((self.folder / name).exists())
            self.assertEqual(self.verify(aside)[0]["sfen"], MATE_IN_3)

    def test_a_directory_loses_nothing_and_gets_no_proof_twice(self):
        mine = self.write("d/x.proof", "mine")
        outside = self.write("outside", "mine")
        (self.folder / "d/x-2.proof").symlink_to(outside)
        for sfen, name in ((MATE_IN_1, "x-3"), (MATE_IN_3, "x-4"), (MATE_IN_1, "x-3")):
            result = self.run_tsume("solve", "--proof", "d/", stdin=f"id\tsfen\nx\t{sfen}\n")
            self.assertIn(f"d/{name}.proof", result.stderr)
            self.assertEqual(self.verify(f"d/{name}.proof")[0]["sfen"], sfen)
        self.assertEqual((mine.read_text(), outside.read_text()), ("mine", "mine"))
        self.assertEqual(len(list((self.folder / "d").iterdir())), 4)

    def test_a_place_that_cannot_be_written_is_an_error(self):
        result = self.run_tsume("solve", "--sfen", MATE_IN_1, "--proof", "no/such/p", status=2)
        self.assertIn("no/such/p", result.stderr)

    def test_a_damaged_proof_is_rejected_and_another_file_is_an_error(self):
        self.run_tsume("solve", "--sfen", MATE_IN_3, "--proof", "p")
        text = (self.folder / "p").read_text()
        self.write("bad", text.replace(" 6a5b:S*6b", ""))
        self.assertRegex(
            self.run_tsume("verify", "bad", status=1).stdout, "^bad:10: rejected: 6a5b is not answered"
        )
        self.write("other", MATE_IN_1)
        rows = self.verify("p", "bad", "other", "missing", status=2)
        self.assertEqual([row["status"] for row in rows], [0, 1, 2, 2])


def lines_of(node):
    here = [node["move"]] if "move" in node else []
    return [here + rest for child in node["next"] for rest in lines_of(child)] or [here]


class Trees(ProgramTest):
    def solve(self, sfen, *options, status=0):
        return self.run_tsume("solve", "--sfen", sfen, *options, status=status).stdout

    def test_text_has_defences_equal_attacks_and_transpositions(self):
        self.assertEqual(
            self.solve(EITHER_WAY, "--tree", "--notation", "usi").splitlines()[3:],
            [
                "Variations (変化): 8 moves",
                "[1] 1.G*2c 2.1b1a 3.3c3a+ 4.2b3a 5.3d3a+ (1 futile) mate",
                "  [2] or 3.3c3a 4.2b3a = [1] 4.",
                "  [3] or 5.3d3a (1 futile) mate",
            ],
        )

    def test_json_nests_with_the_main_line_first(self):
        row = json.loads(self.solve(MATE_IN_3, "--tree", "--json"))
        self.assertTrue(row["tree"]["whole"])
        lines = lines_of(row["tree"])
        self.assertEqual(lines[0], row["line"])
        self.assertCountEqual(lines, [["8e5b", "4a5b", "S*4b"], ["8e5b", "6a5b", "S*6b"]])

    def test_a_cut_tree_says_so(self):
        self.assertIn("not whole", self.solve(MATE_IN_3, "--tree", "--tree-moves", 1))
        tree = json.loads(self.solve(MATE_IN_3, "--tree", "--tree-moves", 1, "--json"))["tree"]
        self.assertEqual((tree["whole"], tree["next"][0]["cut"]), (False, True))

    def test_a_no_mate_lists_each_try_with_its_refutation(self):
        tree = json.loads(self.solve(NO_MATE, "--tree", "--json", status=1))["tree"]
        self.assertEqual([(line[0], len(line)) for line in lines_of(tree)], [("P*5b", 2)])

    def test_a_try_is_refuted_or_mates(self):
        self.assertIn(
            "Try ▲５二銀打: no mate, refuted by ▽", self.solve(MATE_IN_3, "--try", "52銀打", status=1)
        )
        row = json.loads(self.solve(MATE_IN_3, "--try", "8e5b 6a5b", "--json"))
        self.assertEqual(
            row["try"],
            {"moves": ["8e5b", "6a5b"], "verdict": "mate", "longest": 3, "shortest": True, "line": ["S*6b"]},
        )

    def test_a_try_must_be_legal_and_check(self):
        for moves, message in (("S*1i", "not a check"), ("G*5b", "illegal"), (" ", "at least one")):
            result = self.run_tsume("solve", "--sfen", MATE_IN_3, "--try", moves, status=2)
            self.assertIn(message, result.stderr)

    def test_a_kifu_has_the_variations_unless_told_not_to(self):
        for format_ in ("kif", "kifu", "ki2", "jkf"):
            self.solve(EITHER_WAY, "--to", format_, "--output", "out")
            self.assertEqual(self.run_tsume("convert", "out", "--to", "kifu").stdout.count("変化："), 2)
        self.assertNotIn("変化", self.solve(EITHER_WAY, "--to", "kifu", "--tree-moves", 0))

    def test_csa_has_the_main_line_and_drops_only_what_was_asked_for(self):
        command = ("solve", "--sfen", MATE_IN_3, "--to", "csa")
        self.assertNotIn("variations", self.run_tsume(*command).stderr)
        self.assertIn("variations", self.run_tsume(*command, "--tree").stderr)
