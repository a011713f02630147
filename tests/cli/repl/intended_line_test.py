"""The composer's line (作意) through edits of the diagram."""

from program import ProgramTest, json_rows

FIRST = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
LINE = ["S*1b", "2a1b", "G*2a"]


class IntendedLine(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("draft.tsv", f"sfen\tmoves\n{FIRST}\t{' '.join(LINE)}\n")

    def session(self, *lines, start="load draft.tsv"):
        """The notes, and the row of an audit at the end."""
        script = "\n".join([start, *lines, "audit --json"])
        result = self.run_tsume("--threads=1", stdin=script)
        return result.stderr, json_rows(result.stdout.splitlines()[-1])[0]

    def assert_kept(self, audit, line=LINE):
        self.assertEqual((audit["line_given"], audit["line"]), (True, line))

    def assert_bad(self, audit, reason, ply):
        faults = [(f["reason"], f["ply"]) for f in audit["findings"] if f["kind"] == "bad-line"]
        self.assertEqual(faults, [(reason, ply)])

    def test_a_line_from_any_source_is_kept(self):
        for start in ("load draft.tsv", f"{FIRST}\nsolve", f"{FIRST}\n12銀 同金 21金\nfirst"):
            notes, audit = self.session("put 99と", start=start)
            self.assertIn("is kept, and a quick look finds no flaw", notes)
            self.assert_kept(audit)

    def test_a_new_cook_is_named(self):
        notes, audit = self.session("put 33歩")
        self.assertIn("is kept, and has a flaw. Ply 1, cook (余詰): ▲２一龍", notes)
        self.assert_kept(audit)

    def test_it_says_where_the_line_breaks_and_the_audit_agrees(self):
        for edit, words, reason, ply in [
            ("hand 金", "breaks at ply 1, where ▲１二銀打 is illegal", "illegal", 1),
            ("remove 21", "breaks at ply 2, where ▽同　金 is illegal", "illegal", 2),
            ("hand 銀", "breaks at ply 3, where ▲２一金打 is illegal", "illegal", 3),
            ("put ▽31銀 ▽51飛\nremove 31", "breaks. Ply 3, bad-line", "unfinished", 3),
            ("put ▽52飛", "breaks. Ply 2, bad-line: ▽同　飛", "escape", 2),
        ]:
            with self.subTest(edit):
                notes, audit = self.session(edit)
                self.assertIn(words, notes)
                self.assert_bad(audit, reason, ply)

    def test_a_later_edit_mends_it(self):
        for edits in (
            ["remove 21", "put 99と", "put ▽21金"],
            ["remove 11", "put ▽11玉"],
            ["turn", "turn"],
            ["hand none", "put 99と", "undo", "solve", "hand 金 銀"],
            ["remove 21", "undo"],
        ):
            with self.subTest(edits):
                self.assert_kept(self.session(*edits)[1])

    def test_a_broken_line_is_mirrored_whole(self):
        _, audit = self.session("remove 21", "mirror", "put ▽81金")
        self.assert_kept(audit, ["S*9b", "8a9b", "G*8a"])

    def test_a_broken_line_is_saved_whole(self):
        self.session("remove 21", "save out.kifu")
        text = (self.folder / "out.kifu").read_text(encoding="utf-8")
        self.assertIn("*作意：▲１二銀打 ▽同　金 ▲２一金打\n", text)

    def test_a_new_main_line_takes_its_place(self):
        _, audit = self.session("remove 21", "12金", "mainline", "first", "put 99と")
        self.assert_kept(audit, ["G*1b"])

    def test_solve_replaces_its_own_line_but_not_the_files(self):
        _, audit = self.session("remove 21", "solve", start=f"{FIRST}\nsolve")
        self.assertEqual((audit["line_given"], audit["plies"]), (True, 1))
        self.assert_bad(self.session("remove 21", "solve")[1], "illegal", 2)

    def test_from_a_later_ply_the_rest_is_kept(self):
        self.assert_kept(self.session("goto 2", "put 99と")[1], LINE[2:])

    def test_a_try_or_a_game_is_not(self):
        for start in (f"{FIRST}\n22銀 同金\nfirst", "position startpos moves 7g7f\nfirst"):
            notes, audit = self.session("put 95と", start=start)
            self.assertNotIn("作意", notes)
            self.assertFalse(audit["line_given"])

    def test_lost_comments_are_named(self):
        self.session("next", "comment 捨て駒", "first", "save out.kifu")
        notes, _ = self.session("put 99と", start="load out.kifu")
        self.assertIn("comments on moves are dropped", notes)
