"""The REPL as a person uses it, through a pseudo-terminal."""

import re
import signal
import unittest

from program import ENDLESS, MATE_IN_1, SOURCE, TSUME, ProgramTest
from typist import Repl

FIRST = (SOURCE / "problems/first.txt").read_text(encoding="utf-8")
FIRST_SFEN = "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
SMALL = """▽持駒:飛角銀歩
|　　|　　|　　|▽金|▽玉|
|　　|　　|　　|　　|　　|
|　　|　　|　　|▲龍|　　|
|　　|　　|　　|　　|　　|
|　　|　　|　　|　　|　　|
|　　|　　|　　|　　|　　|
▲持駒:金銀
"""
ROW = """▽持駒:歩
|▲玉|　　|　　|　　|　　|▲桂|▲桂|▽歩|　　|▽玉|　　|　　|
▲持駒:なし
"""
KIF = """手合割：平手
手数----指手---------消費時間--
   1 ７六歩(77)
*a comment
   2 ３四歩(33)
   3 ２二角成(88)

変化：2手
   2 ８四歩(83)
"""


class ReplTest(ProgramTest):
    locale = "C.UTF-8"

    def open(self, *arguments, **env):
        env = {"LANG": self.locale, "HOME": str(self.folder), **env}
        repl = Repl([TSUME, "--threads", "1", *arguments], env=env, cwd=self.folder)
        self.addCleanup(repl.close)
        repl.prompt()
        return repl

    def paste(self, repl, text, bracketed=True):
        repl.paste(text, bracketed)
        return repl.expect(re.compile(r"to move[^\n]*\n")) + repl.prompt()

    def sfen(self, repl):
        return repl.run("sfen").split("\n")[0]


class EveryBoard(ReplTest):
    BOARDS = [
        ("9x9", FIRST, FIRST_SFEN, 3, "▲１二銀打"),
        ("5x6", SMALL, "3gk/5/3+R1/5/5/5 b GSrbsp 1", 3, "▲１二銀打"),
        ("12 cells", ROW, "K4NNp1k2 b p 1", 5, "▲５一桂"),
    ]

    def test_paste_solve_and_step(self):
        for name, diagram, sfen, plies, key in self.BOARDS:
            for bracketed in (True, False):
                with self.subTest(name, bracketed=bracketed):
                    repl = self.open()
                    self.paste(repl, diagram, bracketed)
                    self.assertEqual(self.sfen(repl), sfen)
                    self.assertIn(f"mate in {plies}", repl.run("solve"))
                    self.assertIn(f"Ply 1 of {plies}: {key}", repl.run())
                    for _ in range(plies - 1):
                        shown = repl.run()
                    self.assertIn("Gote is checkmated", shown)
                    self.assertIn("end of the line", repl.run())
                    self.assertIn(f"Ply {plies - 1} of", repl.run("back"))
                    repl.run("first")
                    self.assertEqual(self.sfen(repl), sfen)

    def test_edit_and_undo(self):
        for game, put, sfen in [
            ("shogi", "put ▽５一玉 ▲５三歩", "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"),
            ("56shogi", "put ▽３一玉 ▲３三歩", "2k2/5/2P2/5/5/5 b G2r2bg2sp 1"),
        ]:
            with self.subTest(game):
                repl = self.open()
                repl.run(f"new {game} empty")
                repl.run(put)
                self.assertIn("▲持駒:金", repl.run("hand 金"))
                self.assertEqual(self.sfen(repl), sfen)
                self.assertIn("Undone: hand 金", repl.run("undo"))
                self.assertIn("no mate", repl.run("solve"))
                repl.run("redo")
                self.assertIn("mate in 1", repl.run("solve"))
        repl.run("new onerow")
        repl.run("remove １０一")
        repl.run("put ▲１１一桂")
        self.assertEqual(self.sfen(repl), "KN2P2p1n1k b - 1")

    def test_practise_by_hints(self):
        for name, diagram, _, plies, _ in self.BOARDS:
            with self.subTest(name):
                repl = self.open()
                self.paste(repl, diagram)
                self.assertRegex(repl.run("practice"), rf"(?s)Mate in {plies}\..*practice> $")
                for _ in range(plies // 2 + 1):
                    self.assertIn("Hint 1 of 3", repl.run("hint"))
                    self.assertIn("Hint 2 of 3", repl.run("hint"))
                    answer = repl.run(re.search(r"play (.*)\.", repl.run("hint"))[1])
                self.assertIn("Solved!", answer)

    def test_interrupt_keeps_the_session(self):
        repl = self.open("--sfen", ENDLESS)
        for command, stopped in [("solve", "unknown"), ("tries", "undecided")]:
            repl.send_line(command)
            repl.expect(" nodes (")
            repl.interrupt()
            self.assertIn(stopped, repl.prompt())
        self.assertEqual(self.sfen(repl), ENDLESS)
        for _, diagram, _, plies, _ in self.BOARDS:
            self.paste(repl, diagram)
            repl.send("sol")
            repl.expect("sol")
            repl.interrupt()
            repl.prompt()
            self.assertIn(f"mate in {plies}", repl.run("solve"))
            repl.send_line("autoplay 100")
            repl.expect("Ply 1 of")
            repl.interrupt()
            self.assertIn("Stopped", repl.prompt())


class EveryBoardInLocaleC(EveryBoard):
    locale = "C"


class Pasting(ReplTest):
    def test_record_with_variations(self):
        for bracketed in (True, False):
            repl = self.open()
            self.assertIn("Ply 0 of 3", self.paste(repl, KIF, bracketed))
            shown = repl.run()
            self.assertIn("* a comment", shown)
            self.assertIn("1 ▽３四歩  2 ▽８四歩", shown)
            self.assertIn("Ply 2 of 2, in a variation: ▽８四歩", repl.run("var 2"))
            self.assertIn("Ply 1 of 3", repl.run("out"))
            self.assertIn("▽３四歩", repl.run())

    def test_titled_collection_without_a_last_line_end(self):
        repl = self.open()
        repl.paste(f"Problem 1\n\n{FIRST}\nProblem 2\n{SMALL.rstrip()}")
        repl.expect(re.compile(r"(?s)Problem 2.*▲持駒:金銀"))
        self.assertIn("Problem 1 of 2", repl.run())
        self.assertIn("Problem 2 of 2", repl.run("problem"))

    def test_a_shown_board_can_be_pasted_back(self):
        repl = self.open()
        shown = self.paste(repl, FIRST)
        board = shown[shown.index("▽持駒:飛") : shown.index("Sente to")]
        repl.run("new")
        self.paste(repl, board)
        self.assertEqual(self.sfen(repl), FIRST_SFEN)

    def test_lines_that_come_one_by_one(self):
        repl = self.open()
        *lines, last = SMALL.splitlines()
        for line in lines:
            repl.send_line(line)
            repl.expect("... ")
        self.assertIn("Sente to move", repl.run(last))

    def test_a_bad_diagram_is_one_error_and_changes_nothing(self):
        repl = self.open("--sfen", MATE_IN_1)
        repl.paste(FIRST.replace("▲龍", "▲猫"))
        repl.expect(re.compile(r"error: line 4 .*is not a piece"))
        self.assertNotIn("error", repl.prompt())
        self.assertEqual(self.sfen(repl), MATE_IN_1)


class Typing(ReplTest):
    def test_promotion_is_asked_for(self):
        repl = self.open("--sfen", MATE_IN_1)
        for reply, move in [("y", "▲５二歩成"), ("n", "▲５二歩不成")]:
            self.assertIn("Promote", repl.run("52歩"))
            self.assertIn(move, repl.run(reply))
            repl.run("undo")
        repl.run("52歩")
        self.assertIn("error", repl.run(""))
        self.assertEqual(self.sfen(repl), MATE_IN_1)

    def test_completion(self):
        self.write("my problem.txt", FIRST)
        self.write("draft.txt", FIRST)
        repl = self.open()
        for typed, completed in [("load dr", "aft.txt"), ("check", "checkmate"), ("why S*1", "b"),
                                 ("１二銀", "打"), ("12金", "打"), ("set sty", "le"),
                                 ("new mini", "shogi"), ("solve --len", "gth")]:
            repl.send(typed)
            repl.expect(typed)
            repl.send("\t")
            repl.expect(completed)
            if typed.startswith("load"):
                repl.run()
            else:
                repl.interrupt()
                repl.expect("^C")
                repl.prompt()
        self.assertNotIn("error", repl.run("load my problem.txt"))

    def test_history_outlasts_the_session_and_leaves_pastes_out(self):
        repl = self.open()
        repl.run("where 角")
        self.paste(repl, FIRST)
        repl.send_eof()
        self.assertEqual(repl.wait(), 0)
        history = self.folder / ".local/state/tsume/history"
        self.assertEqual(history.read_text(encoding="utf-8"), "where 角\n")
        self.assertIn("sente: ８八角", self.open().run("\x1b[A"))

    def test_colour(self):
        repl = self.open("--sfen", MATE_IN_1)
        repl.run("G*5b")
        self.assertIn("\x1b[31m▽玉\x1b[0m", repl.raw)
        self.assertIn("\x1b[1m▲金\x1b[0m", repl.raw)
        plain = self.open("--sfen", MATE_IN_1, NO_COLOR="1")
        plain.run("G*5b")
        self.assertNotRegex(plain.raw, r"\x1b\[[0-9;]*m")

    def test_autoplay_runs_to_the_end_or_to_a_key(self):
        repl = self.open("--sfen", FIRST_SFEN)
        repl.run("solve")
        self.assertEqual(re.findall(r"Ply (\d)", repl.run("autoplay 0.01")), ["1", "2", "3"])
        repl.run("first")
        repl.send_line("autoplay 100")
        repl.expect("Ply 1 of")
        repl.send("x")
        self.assertIn("Stopped", repl.prompt())


class Slips(ReplTest):
    EDITED = "7gk/9/7+R1/8P/9/9/9/9/9 b GSr2b2g3s4n4l17p 1"

    def edit(self):
        repl = self.open("--sfen", FIRST_SFEN)
        repl.run("put ▲14歩")
        return repl

    def recovered(self):
        repl = self.open()
        repl.run("recover")
        return self.sfen(repl)

    def test_quitting_asks_and_keeps_a_copy(self):
        repl = self.edit()
        self.assertIn("not saved", repl.run("quit"))
        repl.run("")
        repl.send_eof()
        self.assertIn("not saved", repl.prompt())
        repl.send_eof()
        self.assertEqual(repl.wait(), 0)
        self.assertEqual(self.recovered(), self.EDITED)

    def test_a_save_that_drops_comments_does_not_count(self):
        for name in ("a.sfen", "a.txt", "a.usi"):
            repl = self.edit()
            repl.run("comment the key move")
            self.assertIn("comments", repl.run(f"save {name}"))
            self.assertIn("not saved", repl.run("quit"))
            repl.send_line("y")
            self.assertEqual(repl.wait(), 0)
            (kept,) = self.folder.glob(".local/state/tsume/unsaved/*")
            self.assertIn("the key move", kept.read_text("utf-8"))
            kept.unlink()

    def test_a_lossy_copy_asks_only_if_it_replaces_the_whole_record(self):
        repl = self.edit()
        for line in ("comment the key move", "save a.kifu", "save a.sfen"):
            repl.run(line)
        repl.send_line("quit")
        self.assertEqual(repl.wait(), 0)
        repl = self.open("a.kifu")
        repl.run("save a.kifu --to bod --force")
        self.assertIn("not saved", repl.run("quit"))

    def test_a_signal_keeps_a_copy(self):
        for number in (signal.SIGHUP, signal.SIGTERM):
            repl = self.edit()
            repl.process.send_signal(number)
            repl.wait()
            self.assertEqual(self.recovered(), self.EDITED)
            for path in self.folder.glob(".local/state/tsume/unsaved/*"):
                path.unlink()

    def test_replaced_edits_come_back(self):
        repl = self.edit()
        self.assertIn("`undo` returns", repl.run("new"))
        repl.run("undo")
        self.assertEqual(self.sfen(repl), self.EDITED)
        repl.run("redo")
        repl.send_line("quit")
        self.assertEqual(repl.wait(), 0)
        self.assertEqual(self.recovered(), self.EDITED)

    def test_save_asks_before_it_replaces_another_file(self):
        other = self.write("other.sfen", "precious")
        repl = self.edit()
        self.assertIn("Replace it?", repl.run("save other.sfen"))
        self.assertIn("not saved", repl.run(""))
        self.assertEqual(other.read_text(), "precious")
        repl.run("save other.sfen")
        self.assertIn("Saved", repl.run("y"))
        self.assertEqual(other.read_text().strip(), self.EDITED)
        repl.run("remove 14")
        self.assertIn("Saved", repl.run("save"))
        other.write_text("changed meanwhile")
        self.assertIn("Replace it?", repl.run("save"))
        repl.run("n")
        repl.send_line("quit")
        self.assertEqual(repl.wait(), 0)
        self.assertFalse((self.folder / ".local/state/tsume/unsaved").exists())


class Practice(ReplTest):
    def test_enter_goes_on_and_never_gives_the_answer_away(self):
        self.write("two.tsv", f"id\tsfen\tmoves\na\t{MATE_IN_1}\tG*5b\nb\t{FIRST_SFEN}\t\n")
        repl = self.open()
        self.assertIn("Problem 1 of 2", repl.run("practice two.tsv"))
        self.assertNotIn("Ply", repl.run())
        self.assertIn("Solved!", repl.run("52金"))
        self.assertIn("Problem 2 of 2", repl.run())
        repl.run("solve")
        self.assertIn("Ply 1: ▲１二銀打", repl.run())
        self.assertTrue(repl.run("stop").endswith("tsume> "))


if __name__ == "__main__":
    unittest.main()
