"""`tsume audit`: each kind of finding beside a near twin that lacks it, and marking answers."""

from program import ENDLESS, NO_MATE, ProgramTest, json_rows, tsume

SOUND = "7gk/9/7+R1/9/9/9/9/9/9 b GS"
SOUND_LINE = "S*1b 2a1b G*2a"
COOKED = "7gk/9/6P+R1/9/9/9/9/9/9 b GS"
LONG = "5kll1/9/4Gn1n1/9/4B4/9/9/9/9 b NP"
EQUAL = "5kll1/3P5/4Gn1n1/9/4B4/9/9/9/9 b NP"
DETOUR = "6b1k/9/9/4l3n/5P1R1/7L1/9/9/9 b -"
TRANSPOSED = "6k1G/7Ls/7S1/5L2P/9/9/9/9/9 b -"
DUAL = "r2kb4/4g4/2G6/9/9/9/9/9/9 b B"
FAR_DROP = "6k1G/8s/7S1/5L2P/9/9/9/9/9 b L"
HELPED = "5kl2/4srs2/9/3L5/9/9/9/9/9 b 2GS"
SIDE_LINE = "2g5k/9/9/8N/9/9/9/2R6/9 b -"
FUTILE = "8k/6Spp/9/9/9/9/9/9/5R3 b -"

SYMMETRIC = "4k4/9/4G4/4N4/9/9/9/9/9 b N"
# The end of 図巧 15.
SPARE_IN_SIDE_LINE = "4B4/1k2l4/4G4/nPp+p5/9/9/9/9/9 b G"
NEW_MATE = "2k1B/3gK/3+S1/P4/5/5 b -"
LONGER_IF_DECLINED = "b+P1kg/g4/sRP2/5/1+B3/5 b -"

# The kind, the grade that it gives, a position with it, its ply and move, and the twin.
TWINS = [
    ("no-mate", "unsound", "7gk/9/7+R1/9/9/9/9/9/9 b P", 0, None, SOUND),
    ("cook", "unsound", COOKED, 1, "2c2a", SOUND),
    ("spare-piece", "unsound", "5+P1sk/6nbl/6B2/9/9/9/9/9/9 b GN", 1, "N*2c", "5+P1sk/6nbl/6B2/9/9/9/9/9/9 b N"),
    ("transposition", "blemished", TRANSPOSED, 1, "2b2a+", "6kpB/7Ls/7S1/5L2P/9/9/9/9/9 b -"),
    ("long-variation", "unsound", LONG, 2, "4a5a", "4pkll1/9/4Gn1n1/9/4B4/9/9/9/9 b NP"),
    ("last-move-dual", "sound", DUAL, 3, None, "r2kb4/4g4/2R6/9/9/9/9/9/9 b B"),
    ("unspecified", "blemished", "9/1pr6/2kP5/6+R2/2N6/2N6/9/9/9 b -", 1, None, "9/2r6/2kP5/6+R2/2N6/2N6/9/9/9 b -"),
    ("detour", "blemished", DETOUR, 1, "2e2a", "6r1k/9/9/4l3n/5P1R1/7L1/9/9/9 b -"),
    ("equal-variation", "sound", EQUAL, 2, None, "4pkll1/9/4Gn1n1/9/4B4/9/9/9/9 b NP"),
    ("idle-piece", "sound", "5p1gk/9/7+R1/9/9/9/9/9/9 b GS", 0, None, SOUND),
]


def source(sfen):
    return f"{sfen} 1"


def summary(row):
    return [(found["kind"], found.get("reason"), found["ply"], found["move"]) for found in row["findings"]]


class AuditTest(ProgramTest):
    def audit(self, sfen, *options, moves="", status=0):
        table = f"sfen\tmoves\n{sfen} 1\t{moves}\n"
        result = self.run_tsume("audit", "--rest", "--json", *options, stdin=table, status=status)
        (row,) = json_rows(result.stdout)
        return row

    def assert_mates(self, row, finding):
        line = f"position sfen {row['sfen']} moves {' '.join(finding['line'])}"
        self.run_tsume("solve", "--ply", "end", "--attacker", "sente", "--max-plies", 0, stdin=line)


class Findings(AuditTest):
    def test_each_kind_and_its_twin(self):
        for kind, grade, sfen, ply, move, twin in TWINS:
            with self.subTest(kind):
                sound = grade != "unsound"
                options = ["--idle"] if kind == "idle-piece" else []
                row = self.audit(sfen, *options, status=0 if sound else 1)
                self.assertEqual((row["sound"], row["grade"]), (sound, grade))
                self.assertEqual({found["kind"] for found in row["findings"]}, {kind})
                finding = row["findings"][0]
                self.assertEqual((finding["ply"], finding["move"]), (ply, move or finding["move"]))
                if ply:
                    self.assertEqual(finding["line"][ply - 1], finding["move"])
                    self.assert_mates(row, finding)
                clean = self.audit(twin, *options)
                self.assertIs(clean["sound"], True)
                self.assertNotIn(kind, [found["kind"] for found in clean["findings"]])

    def test_findings_do_not_depend_on_the_side_the_mirror_or_the_threads(self):
        for kind, grade, sfen, *_ in TWINS[:-1]:
            for options in (["--mirror"], ["--swap-colours"], ["--threads", 1], ["--threads", 3]):
                row = self.audit(sfen, *options, status=int(grade == "unsound"))
                self.assertEqual({found["kind"] for found in row["findings"]}, {kind}, options)

    def test_a_second_mate_in_one_is_a_cook(self):
        row = self.audit("6+Psk/7pl/6+B2/9/9/9/9/9/9 b N", status=1)
        self.assertEqual({found["kind"] for found in row["findings"]}, {"cook"})

    def test_distance_is_unspecified(self):
        row = self.audit(FAR_DROP)
        self.assertEqual(summary(row), [("unspecified", None, 1, f"L*3{rank}") for rank in "cdefghi"])

    def test_a_detour_ends_in_the_main_line(self):
        (detour,) = self.audit(DETOUR)["findings"]
        self.assertEqual(detour["line"], ["2e2a", "1a1b", "2a2c+", "1b1a", "2c2a"])

    def test_another_order_that_the_defender_can_turn_into_a_loop_is_a_detour(self):
        row = self.audit("3sR/2SpR/1+B1gP/3k1/BG3 b -")
        self.assertIn(("detour", None, 1, "4c3c"), summary(row))

    def test_classical_allows_a_long_variation(self):
        row = self.audit(LONG, "--classical")
        self.assertEqual((row["grade"], row["plies"], row["longest"]), ("blemished", 3, 5))
        self.assertEqual(summary(row), [("long-variation", None, 2, "4a5a")])

    def test_futile_blocks_are_no_defence(self):
        self.assertIs(self.audit(FUTILE)["sound"], True)
        self.assertIs(self.audit(FUTILE, moves="4i4a+")["sound"], True)

    def test_the_defender_may_be_to_move(self):
        row = self.audit("7gk/8S/7+R1/9/9/9/9/9/9 w G")
        self.assertEqual((row["sound"], row["line"]), (True, ["2a1b", "G*2a"]))

    def test_a_limit_leaves_it_undecided(self):
        for row in (self.audit(ENDLESS[:-2], "--nodes", 500, status=3),
                    self.audit(COOKED, "--nodes", 1, moves=SOUND_LINE, status=3)):
            self.assertEqual((row["sound"], row["grade"], row["limit"]), (None, None, "nodes"))
            self.assertEqual({found["kind"] for found in row["findings"]}, {"undecided"})
        self.assertIn(("undecided", "check", 1, "2c2a"), summary(row))

    def test_a_cook_has_a_proof(self):
        self.audit(COOKED, "--proof", "proofs/", status=1)
        self.assertEqual(len(list((self.folder / "proofs").iterdir())), 1)
        self.run_tsume("verify", "proofs")


class Definitions(AuditTest):
    def kinds(self, row):
        return {found["kind"] for found in row["findings"]}

    def test_the_mirror_move_is_no_finding(self):
        for moves in ("", "N*4c 5a4a 5c4b", "N*6c 5a6a 5c6b"):
            row = self.audit(SYMMETRIC, moves=moves)
            self.assertEqual(row["grade"], "sound")
            self.assertNotIn(1, [found["ply"] for found in row["findings"]])
        row = self.audit(SYMMETRIC, "--moves", "N*4c 5a4a 5c4b", moves="N*6c 5a6a 5c6b")
        self.assertEqual((row["correct"], row["findings"]), (True, []))

    def test_a_position_may_become_its_own_mirror_image_on_the_way(self):
        row = self.audit("l2/1C1/1L1/3 b 2E", moves="2b2a+ 3a2a E*3b 2a3a E*2b")
        self.assertEqual((row["grade"], self.kinds(row)), ("sound", {"equal-variation"}))

    def test_a_defence_is_no_better_if_a_quickest_mate_leaves_a_piece(self):
        row = self.audit(SPARE_IN_SIDE_LINE, "--classical", moves="5a7c+ 8b7c G*8c")
        (longer,) = [found for found in row["findings"] if found["move"] == "8b9b"]
        self.assertEqual((longer["kind"], longer["line"][2:]), ("long-variation", ["8d8c+", "9b8a", "8c8b"]))
        self.assertEqual((row["grade"], row["longest"]), ("blemished", 5))

    def test_what_follows_another_promotion_is_examined(self):
        row = self.audit(NEW_MATE, moves="1a2b 3a4a 2b3a+ 4a3a G*3b", status=1)
        (cook,) = [found for found in row["findings"] if found["kind"] == "cook"]
        self.assertEqual((cook["reason"], cook["ply"], cook["line"][:2]), ("new-mate", 1, ["1a2b+", "3a4a"]))
        self.assertIn(cook["line"][2], ("2b3b", "2c3b"))
        self.assert_mates(row, cook)

    def test_a_cook_is_reported_where_it_arises(self):
        row = self.audit(NEW_MATE, moves="1a2b+ 3a4a 2b3a 4a3a G*3b", status=1)
        attacks = [found for found in summary(row) if found[2] % 2]
        self.assertEqual(attacks, [("unspecified", None, 1, "1a2b"),
                                   ("cook", None, 3, "2b3b"), ("cook", None, 3, "2c3b")])

    def test_a_form_against_which_the_defender_could_last_longer_is_still_right(self):
        line = "4a3a 2a3a 4c4a+ 3a4a 4e2c 4a3a 2c3b"
        (form,) = [found for found in self.audit(LONGER_IF_DECLINED, moves=line)["findings"] if found["ply"] == 3]
        self.assertEqual((form["kind"], form["move"]), ("unspecified", "4c4a"))
        row = self.audit(LONGER_IF_DECLINED, "--moves", " ".join(form["line"]), moves=line)
        self.assertEqual((row["correct"], summary(row)), (True, [("unspecified", None, 3, "4c4a")]))
        path = self.write("a.sfen", "b+P1kg/g4/sRP2/5/1+B3/5 b rs 1")
        text = tsume(stdin=f"practice {path}\n4a3a\n4c4a\n").stdout
        self.assertRegex(text, r"(?s)不成 is right\..*Mate in 3 from here")

    def test_a_diagram_that_breaks_the_rules_is_unsound(self):
        for sfen, message in [
            ("4k4/9/4P4/9/4P4/9/9/9/9 b G", "二歩"),
            ("4k4/9/4P4/9/9/9/9/9/GGGG5 b G", "there are 5 golds"),
            ("N3k4/9/4P4/9/9/9/9/9/9 b G", "can never move"),
        ]:
            row = self.audit(sfen, status=1)
            self.assertEqual((row["grade"], summary(row)), ("unsound", [("irregular", None, 0, None)]))
            self.assertIn(message, row["findings"][0]["message"])

    def test_another_promotion_at_the_last_ply_is_harmless(self):
        row = self.audit("B1r1G/2Bk1/5/4S/5 b -", moves="1d2c 2b1a 5a3c+")
        self.assertEqual(row["grade"], "sound")
        self.assertIn(("last-move-dual", None, 3, "5a3c"), summary(row))

    def test_the_unbounded_audit_has_a_name(self):
        self.assertEqual(self.audit(SOUND, "--exhaustive")["grade"], "sound")


class GivenLines(AuditTest):
    def test_a_good_line(self):
        row = self.audit(SOUND, moves=SOUND_LINE)
        self.assertEqual((row["sound"], row["line_given"], row["findings"]), (True, True, []))

    def test_bad_lines_give_way_to_the_solvers(self):
        for moves, reason, ply in [
            ("S*1b 1a1b G*2a", "illegal", 2),
            ("S*5e", "not-check", 1),
            ("S*1b 2a1b", "unfinished", 2),
            ("G*1b 2a1b", "unfinished", 2),
        ]:
            with self.subTest(moves):
                row = self.audit(SOUND, moves=moves, status=1)
                self.assertEqual([found[:3] for found in summary(row)], [("bad-line", reason, ply)])
                self.assertEqual((row["line"], row["line_given"]), (SOUND_LINE.split(), False))
        self.assertIs(self.audit(SOUND, "--solver-line", moves="S*5e")["sound"], True)

    def test_a_line_that_needs_the_defenders_help(self):
        row = self.audit(HELPED, moves="G*5a 4a5a 6d6a+ 5a4a G*5a", status=1)
        self.assertEqual([found[:3] for found in summary(row)], [("bad-line", "escape", 4)])
        self.assertEqual(row["line"], "G*5a 4a5a S*6b 5a4a G*5a".split())

    def test_a_line_that_misses_a_better_defence(self):
        row = self.audit(SIDE_LINE, "--classical", moves="7h7a+ B*2a G*2b", status=1)
        self.assertIn(("bad-line", "better-defence", 2, "1a1b"), summary(row))
        self.assertIs(self.audit(SIDE_LINE, moves="7h7a+ 1a1b 7a2a 1b2a G*2b")["sound"], True)

    def test_a_line_for_a_problem_without_a_mate(self):
        row = self.audit("8k/9/7G1/9/9/9/9/9/9 b P", moves="P*1b 1a2a", status=1)
        self.assertEqual({found["kind"] for found in row["findings"]}, {"bad-line", "no-mate"})

    def test_the_given_line_is_the_measure(self):
        row = self.audit(COOKED, moves="2c2a 1a2a S*3b 2a1a G*2a 1a1b G*2c", status=1)
        self.assertIn(("cook", "quicker", 1, "S*1b"), summary(row))

    def test_the_stated_length(self):
        table = f"sfen\tplies\n{SOUND} 1\t5\n"
        (row,) = json_rows(self.run_tsume("audit", "--rest", "--json", stdin=table, status=1).stdout)
        self.assertEqual((row["sound"], row["stated"], row["agrees"]), (True, 5, False))
        self.run_tsume("audit", stdin=f"sfen\tplies\n{NO_MATE}\tnomate\n")


class Marking(AuditTest):
    def mark(self, sfen, answer, status):
        row = self.audit(sfen, "--moves", answer, status=status)
        self.assertIs(row["correct"], status == 0)
        return [found[:3] for found in summary(row)]

    def test_right_answers(self):
        self.assertEqual(self.mark(SOUND, "１二銀打 同金 ２一金打", 0), [])
        self.assertEqual(self.mark(FAR_DROP, "L*3i", 0), [("unspecified", None, 1)])
        self.assertEqual(self.mark(LONG, "P*4b 4a3b N*2d", 0), [])
        both = self.mark(EQUAL, "P*4b 4a3b N*2d", 0) + self.mark(EQUAL, "P*4b 4a5a N*6c", 0)
        self.assertEqual(both, [("equal-variation", None, 2)])

    def test_wrong_answers(self):
        for sfen, answer, reason, ply in [
            (SOUND, "S*1b 1a1b", "illegal", 2),
            (SOUND, "S*5e", "not-check", 1),
            (SOUND, "S*1b", "unfinished", 1),
            (SOUND, "G*1b 2a1b S*2b", "escape", 2),
            (COOKED, "2c2a 1a2a S*3b 2a1a G*2a 1a1b G*2c", "slower", 1),
            (DETOUR, "2e2a 1a1b 2a2c+ 1b1a 2c2a", "slower", 1),
            (HELPED, "G*5a 4a5a 6d6a+ 5a4a G*5a", "escape", 4),
            (SIDE_LINE, "7h7a+ B*2a G*2b", "weak-defence", 2),
            (SIDE_LINE, "7h7a+ B*2a 7a2a 1a2a G*2b", "slower-in-side-line", 3),
            (FUTILE, "4i4a+ P*3a 4a3a", "futile-block", 2),
        ]:
            with self.subTest(answer):
                self.assertEqual(self.mark(sfen, answer, 1), [("bad-line", reason, ply)])

    def test_the_files_line_is_the_measure_only_if_it_mates(self):
        for own, is_used in [(SOUND_LINE, True), ("G*1b 2a1b S*2b", False)]:
            row = self.audit(SOUND, "--moves", SOUND_LINE, moves=own)
            self.assertEqual((row["correct"], row["line_given"]), (True, is_used))

    def test_a_limit_leaves_an_answer_unmarked(self):
        options = ("--json", "--nodes=1000", "--moves=R*5a")
        (row,) = json_rows(self.run_tsume("audit", *options, stdin=ENDLESS, status=3).stdout)
        self.assertEqual((row["correct"], row["limit"]), (None, "nodes"))

    def test_what_is_no_move_is_an_error(self):
        result = self.run_tsume("audit", "--rest", "--moves", "hello", stdin=source(SOUND), status=2)
        self.assertIn("move 1", result.stderr)


class Reports(AuditTest):
    def test_text(self):
        text = self.run_tsume("audit", "--rest", stdin=source(COOKED), status=1).stdout
        self.assertIn("unsound (不完全): 1 cook\n", text)
        self.assertIn("Ply 1, cook (余詰): ▲２一龍 also mates\n", text)

    def test_each_kind_is_put_in_words(self):
        words = {
            "no-mate": "the king escapes",
            "cook": "also mates",
            "spare-piece": "mates with 金 in hand",
            "transposition": "another order\n.*, then ply 5 of the main line",
            "long-variation": "lasts to ply 5, and a quickest mate leaves 桂 in hand",
            "last-move-dual": "also mates",
            "unspecified": "the defender can force the main line",
            "detour": "force the main line's play, 4 plies late",
            "equal-variation": "lasts as long",
            "idle-piece": "the 歩 on ４一 can be taken away",
        }
        for kind, _, sfen, *_ in TWINS:
            text = tsume("audit", "--rest", "--idle", stdin=source(sfen)).stdout
            self.assertRegex(text, rf"{kind} \(\w+\): .*{words[kind]}")

    def test_cooks_come_first_and_like_findings_share_a_line(self):
        table = f"sfen\tmoves\n{NEW_MATE} 1\t1a2b+ 3a4a 2b3a 4a3a G*3b\n"
        text = self.run_tsume("audit", "--rest", "--notation", "usi", stdin=table, status=1).stdout
        self.assertRegex(text, r"(?s)Flaws:\nPly 3, cook.*Blemishes:\nPly 1, unspecified.*Harmless:\nPly 4, ")
        text = self.run_tsume("audit", "--rest", "--notation", "usi", stdin=source(FAR_DROP)).stdout
        self.assertIn("(非限定): L*3c, L*3d, L*3e, L*3f, L*3g, L*3h and L*3i also mate, ", text)

    def test_moves_that_a_limit_left_open_share_a_line(self):
        table = f"sfen\tmoves\n{SOUND} 1\t{SOUND_LINE}\n"
        text = self.run_tsume("audit", "--rest", "--nodes=10", stdin=table, status=3).stdout
        self.assertRegex(text, r"\nPly 1, undecided: ▲\S+, ▲.* may or may not mate\n")

    def test_a_record_has_the_findings_as_variations(self):
        self.run_tsume("audit", "--rest", "--to", "kifu", "-o", "a.kifu", stdin=source(COOKED), status=1)
        main, variation = (self.folder / "a.kifu").read_text(encoding="utf-8").split("変化：1手")
        self.assertIn("*Audit: unsound (不完全): 1 cook", main)
        self.assertIn("*cook (余詰): ▲２一龍 also mates", variation)
        (row,) = json_rows(self.run_tsume("audit", "a.kifu", "--json", status=1).stdout)
        self.assertEqual((row["line"], row["line_given"]), (SOUND_LINE.split(), True))

    def test_a_batch_goes_on_after_a_bad_problem(self):
        text = "\n".join([source(COOKED), "9/9/9/9/9/9/9/9/9 b G 1", source(SOUND)])
        rows = json_rows(self.run_tsume("audit", "--rest", "--json", stdin=text, status=2).stdout)
        self.assertEqual([row.get("sound", "error") for row in rows], [False, "error", True])

    def test_in_the_repl(self):
        path = self.write("a.sfen", source(COOKED))
        script = f"load {path}\nrest\naudit\nremove 33\nrest\nsolve\nlast\naudit --idle\n"
        text = tsume(stdin=script).stdout
        self.assertRegex(text, r"(?s)unsound \(不完全\): 1 cook.*\bsound \(完全\)\nMain line, 3 plies \(as given\)")
