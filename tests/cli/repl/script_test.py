"""The REPL's commands, run as a script."""

import os
import random
import re
import unicodedata
import unittest

from program import ENDLESS, MATE_IN_1, NO_MATE, SOURCE, ProgramTest

FIRST = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
DIAGRAM = (SOURCE / "problems/first.txt").read_text(encoding="utf-8")
COOKED = "7sk/9/7+R1/9/9/9/9/9/9 b GSr2b3g2s4n4l18p 1"
FUTILE = "8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p 1"
START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
GAMES = "shogi minishogi judkins gorogoro 56shogi dobutsu onerow".split()


class ScriptTest(ProgramTest):
    def script(self, *lines, status=0):
        return self.run_tsume("--threads", 1, stdin="\n".join(lines) + "\n", status=status)

    def out(self, *lines):
        return self.script(*lines).stdout

    def error(self, *lines):
        return self.script(*lines, status=2).stderr

    def sfen(self, *lines):
        return self.out(*lines, "sfen").splitlines()[-1]


class Scripts(ScriptTest):
    def test_only_what_is_asked_for_is_printed(self):
        result = self.script("# a remark", "", FIRST, "put ▲14歩", "undo", "sfen")
        self.assertEqual((result.stdout, result.stderr), (FIRST + "\n", ""))

    def test_a_position_with_no_command_is_shown_and_solved(self):
        result = self.script("# a remark", DIAGRAM)
        self.assertEqual((result.stdout, result.stderr), (self.out(DIAGRAM, "show", "solve"), ""))
        self.assertIn("mate in 3", result.stdout)
        result = self.script(FIRST, NO_MATE)
        self.assertIn("no mate", result.stdout)
        self.assertIn("one of 2 problems", result.stderr)
        for order in ("turn", "S*1b"):
            self.assertEqual(self.out(FIRST, order), "")
        self.assertEqual(self.out(""), "")

    def test_an_error_names_its_line_and_fails_the_script(self):
        result = self.script(FIRST, "slove", "sfen", status=2)
        self.assertEqual(result.stdout, FIRST + "\n")
        self.assertRegex(result.stderr, r'line 2: unknown command "slove"; did you mean solve\?')

    def test_a_negative_answer_is_no_error(self):
        self.assertIn("no mate", self.out(NO_MATE, "solve", "checkmate"))

    def test_a_record_ends_at_a_command_a_move_or_a_typo(self):
        after = self.sfen(FIRST, "S*1b")
        for move in ("１二銀", "▲１二銀打", "12銀", "S*1b"):
            self.assertEqual(self.sfen("第1問", DIAGRAM + move), after)
        self.assertIn("did you mean", self.error(DIAGRAM + "slove"))

    def test_every_format_can_be_given_inline(self):
        for name in "diagram bod sfen usi kif kifu ki2 csa jkf".split():
            with self.subTest(name):
                script = f"{FIRST}\nsolve\nsave - --to {name}\n"
                text = self.run_tsume(stdin=script, binary=True).stdout.split(b"\n", 2)[2]
                result = self.run_tsume(stdin=text + b"\nfirst\nsfen\n")
                self.assertEqual(result.stdout.splitlines()[-1], FIRST)

    def test_line_ends_marks_and_widths(self):
        result = self.run_tsume(stdin=f"\ufeff{FIRST}\r\nｐｕｔ　▲１四歩\r\nundo\r\nsfen")
        self.assertEqual(result.stdout, FIRST + "\n")

    def test_answers_come_before_the_input_ends(self):
        process = self.start()
        process.stdin.write(f"{FIRST}\nsfen\n")
        self.assertEqual(process.stdout.readline(), FIRST + "\n")

    def test_a_file_on_the_command_line(self):
        self.write("a.txt", DIAGRAM)
        self.assertEqual(self.run_tsume("a.txt", stdin="sfen\n").stdout, FIRST + "\n")
        self.assertIn("missing.kif", self.run_tsume("missing.kif", status=2).stderr)

    def test_arguments_are_counted(self):
        self.assertIn("needs N, as in `goto 3`", self.error("goto"))
        self.assertIn("takes no arguments", self.error("mirror now"))
        self.assertIn("`load`", self.error("solve a.kif"))
        self.assertIn("does not take --output", self.error("solve --output x"))

    def test_settings_are_listed_changed_and_put_back(self):
        self.assertRegex(self.out("set memory 16", "set"), r"memory +16 .*\nthreads +as started")
        self.assertRegex(self.out("set time 5", "set time default", "set time"), r"^time +default")
        self.assertIn("did you mean length?", self.error("set lenght any"))

    def test_a_new_memory_cap_empties_the_table(self):
        def nodes(*between):
            text = self.out(FIRST, "solve --json", *between, "solve --json")
            return re.findall(r'"nodes":(\d+)', text)

        first, again = nodes("set memory 16")
        self.assertEqual(first, again)
        self.assertNotEqual(nodes(), [first, again])

    def test_a_name_can_be_quoted(self):
        self.script(FIRST, "save 'a b.sfen'")
        self.assertEqual(self.sfen('load "a b.sfen"'), FIRST)

    def test_every_command_has_an_example(self):
        names = re.findall(r"(?m)^  ([a-z]+)", self.out("help"))
        self.assertGreater(len(names), 40)
        pages = self.out(*(f"help {name}" for name in names))
        examples = re.findall(r"Example:\n  (.*)", pages)
        self.assertEqual([example.split()[0] for example in examples], names)


class Showing(ScriptTest):
    def test_boards_line_up_however_wide_the_marks_are(self):
        for game in GAMES:
            for command in ("show", "show --style latin", "control"):
                text = self.out(f"new {game}", command)
                self.assertNotIn("\x1b", text)
                rows = [row for row in text.splitlines() if row[0] in "+|"]
                for doubtful in (1, 2):
                    widths = {"W": 2, "F": 2, "A": doubtful}
                    edges = set()
                    for row in rows:
                        cells = row[: row.rindex(row[0])]
                        edges.add(sum(widths.get(unicodedata.east_asian_width(c), 1) for c in cells))
                    self.assertEqual(len(edges), 1, text)

    def test_latin_style_has_no_kanji(self):
        text = self.out(FIRST, "set style latin", "S*12", "show", "moves", "where G")
        self.assertTrue(text.isascii(), text)
        self.assertIn("| . | . | . | . | . | . | . |+R | . | 3", text)

    def test_a_files_text_cannot_reach_the_terminal_as_escapes(self):
        self.write("a.kifu", "作品名：a\x1b[2Jb\n手合割：平手\n*c\x1b[2Jd\n")
        self.assertNotIn("\x1b", self.out("load a.kifu", "show", "header", "problems"))


class Moves(ScriptTest):
    def test_notations(self):
        for move in ("５二金", "52金打", "▲５二金打", "G*5b", "G*52"):
            self.assertIn("is mated", self.out(MATE_IN_1, move, "checkmate"))
        self.assertIn("is mated", self.out(FIRST, "▲１二銀打 ▽同　金", "21金", "checkmate"))

    def test_refusals_give_the_reason(self):
        for sfen, move, reason in [
            ("4k4/9/4P4/9/9/9/9/9/9 b P 1", "55歩", "二歩"),
            ("7nk/9/7G1/9/9/9/9/9/9 b P 1", "12歩", "打ち歩詰め"),
            ("4k4/4g4/9/9/4R4/9/9/9/9 w - 1", "42金", "pinned"),
            ("4k4/9/4P4/9/9/9/9/9/9 w - 1", "52玉", "leaves the king in check"),
            (MATE_IN_1, "52飛", "no such piece"),
            (START, "58金", "▲５八金左 or ▲５八金右|▲５八金右 or ▲５八金左"),
            (MATE_IN_1, "52歩", "▲５二歩成 or ▲５二歩不成"),
        ]:
            self.assertRegex(self.error(sfen, move), reason)

    def test_questions(self):
        self.assertEqual(self.out("moves 77"), "▲７六歩\n")
        self.assertEqual(len(self.out("moves to 58").split()), 4)
        self.assertEqual(self.out("moves 28 58"), "▲５八飛\n")
        self.assertEqual(len(self.out(FIRST, "checks").split()), 9)
        self.assertEqual(self.out(FIRST, "attackers 22"), "sente: ２三龍\ngote: ２一金 １一玉\n")
        self.assertEqual(self.out(FIRST, "attackers 5e gote"), "gote: none\n")
        self.assertEqual(self.out(FIRST, "where 飛"), "sente: ２三龍\ngote: 1 in hand\n")
        self.assertIn("| 1/1 | 1/2 | 1/2 | 二", self.out(FIRST, "control"))
        self.assertIn("(pinned)", self.out("4k4/4g4/9/9/4R4/9/9/9/9 w - 1", "attackers 42"))


class Editing(ScriptTest):
    def test_a_list_of_pieces_is_put_or_pasted(self):
        sfen = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1\n"
        lines = ["攻方：２三龍", "玉方：１一玉、２一金", "持駒：金、銀"]
        self.assertEqual(self.out("clear", *(f"put {line}" for line in lines), "sfen"), sfen)
        self.assertEqual(self.out("clear", "put " + "　".join(lines), "sfen"), sfen)
        self.assertEqual(self.out(*lines, "sfen"), sfen)

    def test_the_board_names_a_small_game(self):
        self.assertIn("The game is dobutsu. ", self.out("new dobutsu", "show"))

    def test_ways_to_put(self):
        for put in ("▽５一玉 ▲５三歩", "玉 51 歩 53", "k5a P5c", "gote king 5a sente pawn 53",
                    "v玉51, ▲歩53", "後手 51 玉 先手 53 歩", "k*51 P*53", "玉 11 玉 51 歩 53"):
            with self.subTest(put):
                self.assertEqual(self.sfen("clear", f"put {put}", "hand 金"), MATE_IN_1)

    def test_a_bad_edit_changes_nothing(self):
        for edit in ("put 11歩 00歩", "put 猫 11", "put 11", "remove 11 55", "hand -飛", "turn x",
                     "hand 金99", "hand +金99", "new chess"):
            with self.subTest(edit):
                self.assertEqual(self.script(FIRST, edit, "sfen", status=2).stdout, FIRST + "\n")

    def test_the_rest_follows_edits_until_the_hand_is_written(self):
        self.assertEqual(self.sfen(FIRST, "remove 21", "hand -銀"),
                         "8k/9/7+R1/9/9/9/9/9/9 b Gr2b3g4s4n4l18p 1")
        self.assertEqual(self.sfen(FIRST, "hand gote 歩", "remove 21"),
                         "8k/9/7+R1/9/9/9/9/9/9 b GSp 1")
        self.assertEqual(self.sfen(FIRST, "hand gote none", "rest"), FIRST)

    def test_a_position_may_be_illegal_on_the_way(self):
        for command in ("solve", "moves", "12玉", "11龍", "tries", "practice", "save a.kif"):
            self.assertIn("gote is in check", self.error(FIRST, "put ▲15香", "show", command))
        self.assertIn(" w ", self.sfen(FIRST, "put ▲15香", "turn", "moves"))

    def test_mirror_and_swap_keep_the_moves(self):
        self.assertIn("1.▲９二銀打", self.out(FIRST, "solve", "mirror", "line"))
        self.assertIn("1.▽９八銀打", self.out(FIRST, "solve", "swap", "line"))

    def test_a_rule_can_be_changed(self):
        sfen = "7nk/9/7G1/9/9/9/9/9/9 b P 1"
        self.assertIn("is mated", self.out(sfen, "set pawn-drop-mate on", "12歩", "checkmate"))


class Files(ScriptTest):
    def test_headers_comments_and_variations_are_saved(self):
        self.script(FIRST, "header title 頭金 it's", "22金", "comment a try", "first", "solve",
                    "save a.kifu")
        text = self.out("load a.kifu", "show", "var", "var 2")
        for part in ("頭金 it's", " 1  ▲１二銀打 ▽同　金 ▲２一金打", "* a try"):
            self.assertIn(part, text)

    def test_a_format_of_one_position_takes_the_board_shown(self):
        shown = self.sfen(FIRST, "12銀", "save a.bod")
        self.assertEqual(self.sfen("load a.bod"), shown)

    def test_nothing_is_replaced_silently(self):
        path = self.write("a.sfen", f"{FIRST}\n{MATE_IN_1}\n")
        self.assertIn("exists", self.error("save a.sfen"))
        self.assertIn("holds 2 problems", self.error("load a.sfen", "save a.sfen"))
        self.assertIn("earlier line", self.error("load b.sfen", "save a.sfen --force"))
        self.assertEqual(path.read_text(), f"{FIRST}\n{MATE_IN_1}\n")
        self.script("save a.sfen --force")
        self.assertEqual(path.read_text().strip(), START)
        self.assertIn("format", self.error("save a.xyz"))

    def test_collections(self):
        self.write("set.tsv", f"id\tsfen\none\t{FIRST}\nbad\t9/9 b -\nthree\t{MATE_IN_1}\n")
        result = self.script("load set.tsv", "problem", "sfen", "problem one", "sfen", "undo",
                             "problems", status=2)
        self.assertIn("set.tsv:3", result.stderr)
        self.assertEqual(result.stdout, f"{MATE_IN_1}\n{FIRST}\n    1  one\n>   2  three\n")


class Playback(ScriptTest):
    def test_a_line_is_followed_until_it_is_left(self):
        opening = ("76歩 34歩 26歩", "goto 1", "84歩 68銀")
        self.assertIn("1.▲７六歩 2.▽８四歩(+) [3.▲６八銀]", self.out(*opening, "first", "last", "line"))
        self.assertIn("[1.▲７六歩] 2.▽３四歩(+) 3.▲２六歩", self.out(*opening, "out", "line"))
        self.assertIn("8c8d 7i6h", self.out(*opening, "mainline", "save - --to usi"))
        self.assertIn("2.▽３四歩 3.", self.out(*opening, "back", "cut", "line"))
        self.assertIn("only 3 plies", self.error(*opening, "goto 4"))

    def test_undo_and_redo(self):
        self.assertEqual(self.sfen("76歩", "34歩", "undo 2"), START)
        self.assertEqual(self.sfen(FIRST, "solve", "next", "next", "undo"), FIRST)
        after = self.sfen("76歩 34歩")
        self.assertEqual(self.sfen("76歩", "34歩", "undo", "back", "redo"), after)
        self.assertIn("nothing to redo", self.error("76歩", "undo", "26歩", "redo"))
        self.assertIn("nothing to undo", self.error("undo"))

    def test_a_long_line_typed_move_by_move(self):
        shuffle = ["5i5h", "5a5b", "5h5i", "5b5a"] * 500
        self.assertIn("Ply 1900 of 1900", self.out(*shuffle, "undo 100", "show"))


class Analysis(ScriptTest):
    def test_tries(self):
        text = self.out(COOKED, "tries")
        self.assertEqual(len(re.findall("mates in 3", text)), 4)
        self.assertRegex(text, r"▲２一龍 +fails to ▽同　玉")
        self.assertIn("4 of 9 checks mate.", text)
        self.assertIn("打ち歩詰め", self.out("7nk/9/7G1/9/9/9/9/9/9 b P 1", "tries --nodes 9999"))
        self.assertRegex(self.out(FUTILE, "41飛成", "tries"), r"▽２一金打 +is a futile block")

    def test_a_limit_is_never_a_refutation(self):
        text = self.out(ENDLESS, "tries --nodes 100", "why B*1a --nodes 100")
        self.assertNotIn("fails", text)
        self.assertNotIn("No check mates", text)

    def test_why(self):
        self.assertIn("▲２二金打 fails to ▽同　金.", self.out(FIRST, "why 22金"))
        self.assertIn("▽同　金 loses in 2: ▲２一金打", self.out(FIRST, "why ▲１二銀打 ▽同　金"))
        self.assertIn("not a check", self.out(FIRST, "why 55金"))

    def test_the_table_is_kept(self):
        text = self.out(FIRST, "hand 金金", "put 23飛", "solve --json", "solve --json")
        first, second = map(int, re.findall(r'"nodes":(\d+)', text))
        self.assertLess(second, first)

    def test_the_attacker_stays_along_a_line_with_two_kings(self):
        self.assertIn("mate in 2", self.out(FIRST, "put ▲99玉", "12銀", "solve"))

    def test_variations_of_an_answer(self):
        self.assertEqual(self.out(COOKED, "solve", "var").count("(3 plies)"), 4)
        self.assertRegex(self.out(NO_MATE, "tree", "var"), r"(?s)No mate.*▲５二歩打 ▽")
        twice = self.out(FUTILE, "solve", "solve", "tree", "next")
        self.assertEqual(twice.count("\n* "), 1)


class Practice(ScriptTest):
    def test_a_wrong_move_is_refuted_and_not_played(self):
        text = self.out(FIRST, "practice", "22金", "55金", "sfen")
        self.assertRegex(text, f"(?s)fails to ▽同　金.*not a check.*{re.escape(FIRST)}")

    @unittest.skipIf("-fsanitize" in os.environ["TSUME_CC"], "it takes two million nodes")
    def test_a_move_too_hard_to_refute_gets_the_defence_that_holds_out(self):
        no_clock = "set nodes 100000000"
        text = self.out("4k4/9/4P4/9/9/9/9/9/9 b G2B4N4L2r3g4s17p 1", no_clock, "practice", "N*6c")
        self.assertRegex(text, r"▲６三桂打 does not mate within 7 plies against ▽\S+\. Try again")

    def test_any_mate_is_accepted(self):
        for first, second in [("22銀", "12金"), ("12金", "22銀")]:
            self.assertIn("Solved!", self.out(COOKED, "practice", first, second))
        slower = self.out(FIRST, "put ▲35桂", "practice", "12金")
        self.assertIn("mates too, but there is a mate in 3", slower)

    def test_the_defence_is_the_longest(self):
        text = self.out(FIRST, "put 23飛", "practice", "12銀")
        self.assertRegex(text, r"(?s)Mate in 7\..*▽同　玉.*Mate in 5 from here")

    def test_futile_blocks_are_not_played(self):
        self.assertIn("futile", self.out(FUTILE, "practice", "41飛成"))

    def test_the_bundled_collection_of_every_game(self):
        for game in GAMES:
            with self.subTest(game):
                self.assertRegex(self.out(f"new {game}", "practice"), r"(?s)^Problem 1 of.*Mate in")
        self.assertIn("Mate in 3.", self.run_tsume("practice", "minishogi", 3).stdout)

    def test_undo_takes_back_the_move_and_its_defence(self):
        self.assertEqual(self.sfen(FIRST, "practice", "12銀", "undo"), FIRST)


class RandomSessions(ScriptTest):
    LINES = """put ▲14歩;put ▽21銀;put ▲15香;put ▲33玉;put 玉 22;remove 21;remove 11;remove 23;hand +金
        hand -銀;hand gote 歩;turn;rest;mirror;swap;comment x;header title y;undo;undo;undo 2;redo
        redo;next;next;back;first;last;goto 1;var;var 2;out;mainline;cut;line;autoplay;show;moves
        checks;control;attackers 22;where 玉;solve;solve;tries;tree;why 12銀;hint;practice;stop
        12銀;22金;12金;同金;同玉;21金;13龍;12歩;76歩;8a7a;new onerow;new dobutsu;clear;problem
        load set.sfen;load set.sfen;save - --to kifu;set length strict;set zone 1;set zone default"""

    def test_undo_leads_back_to_the_start_from_anywhere(self):
        self.write("set.sfen", f"{FIRST}\n{COOKED}\n{FUTILE}\n")
        choices = re.split(r";|\n +", self.LINES)
        for seed in range(12):
            lines = random.Random(seed).choices(choices, k=200)
            script = ["set nodes 1000", FIRST, *lines, "sfen", "undo 999", "sfen"]
            with self.subTest(seed=seed):
                self.assertEqual(self.script(*script, status=2).stdout.splitlines()[-1], START)


if __name__ == "__main__":
    unittest.main()
