"""The line editor, through a pseudo-terminal and through a pipe."""

import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from terminal import Terminal

PROGRAM = Path(os.environ["TSUME_BUILD"], "tests/terminal/echo_lines")
REPORT = re.compile(r"got\[(.*)\]( pasted)?( more)?\.\n")
UP, LEFT = "\x1b[A", "\x1b[D"


class OnATerminal(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, **env):
        terminal = Terminal([PROGRAM], env={"HOME": str(self.folder), **env}, cwd=self.folder)
        self.addCleanup(terminal.close)
        terminal.expect("> ")
        return terminal

    def report(self, terminal):
        found = REPORT.search(terminal.expect(REPORT))
        terminal.expect("> ")
        return found[1], bool(found[2]), bool(found[3])

    def enter(self, terminal, keys):
        terminal.send_line(keys)
        return self.report(terminal)[0]

    def test_japanese_is_read_and_edited_in_every_locale(self):
        for env in {"LANG": "C"}, {"LC_ALL": "C"}, {"LANG": "xx_XX.UTF-8"}, {"LANG": "C.UTF-8"}:
            terminal = self.start(**env)
            self.assertEqual(self.enter(terminal, f"▲５二銀\x7f打{LEFT}金　×"), "▲５二金　×打")

    def test_bytes_that_are_not_utf8_are_marked(self):
        terminal = self.start()
        terminal.send(b"a\x8bb\r")
        self.assertEqual(self.report(terminal)[0], "a\ufffdb")

    def test_ctrl_c_discards_the_line_and_ctrl_d_ends(self):
        terminal = self.start()
        terminal.send("half")
        terminal.expect("half")
        terminal.interrupt()
        terminal.expect("cancelled\n> ")
        self.assertEqual(self.enter(terminal, "whole"), "whole")
        self.assertEqual(self.enter(terminal, ""), "")
        terminal.send_eof()
        self.assertEqual(terminal.wait(), 0)

    def test_the_terminal_is_put_back_when_the_program_is_killed(self):
        terminal = self.start()
        self.assertTrue(terminal.is_editing())
        terminal.process.terminate()
        self.assertEqual(terminal.wait(), -signal.SIGTERM)
        self.assertFalse(terminal.is_editing())
        self.assertTrue(terminal.raw.endswith("\x1b[?2004l"))

    def test_the_line_survives_a_resize_and_ctrl_z(self):
        terminal = self.start()
        terminal.send("ab")
        terminal.expect("ab")
        terminal.resize(60)
        terminal.send("\x1a")  # a session leader is not stopped, so it goes straight on
        terminal.expect("> ab")
        self.assertEqual(self.enter(terminal, "c"), "abc")

    def test_the_terminal_is_taken_again_after_a_stop_from_outside(self):
        terminal = self.start()
        terminal.send("ab")
        terminal.expect("ab")
        terminal.process.send_signal(signal.SIGSTOP)
        terminal.reset()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.expect("> ab")
        self.assertTrue(terminal.is_editing())
        self.assertEqual(self.enter(terminal, "c"), "abc")

    def test_two_sessions_at_once_both_reach_the_history(self):
        first, second = self.start(LANG="C"), self.start()
        for terminal, line in (first, "同玉"), (second, "two"), (second, "two"), (first, " "):
            self.enter(terminal, line)
        path = self.folder / ".local/state/tsume/history"
        self.assertEqual(path.read_text("utf-8"), "同玉\ntwo\n")
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.enter(self.start(LANG="C"), UP + UP), "同玉")

    def test_history_follows_xdg_and_may_be_unwritable(self):
        self.enter(self.start(XDG_STATE_HOME=str(self.folder / "state")), "one")
        self.assertTrue((self.folder / "state/tsume/history").exists())
        terminal = self.start(XDG_STATE_HOME=str(self.folder / "state/tsume/history"))
        self.enter(terminal, "two")
        self.assertEqual(self.enter(terminal, UP), "two")

    def test_a_long_history_is_cut_to_its_newest_lines(self):
        path = self.folder / "tsume/history"
        path.parent.mkdir()
        path.write_text("".join(f"{number}\n" for number in range(2001)))
        self.assertEqual(self.enter(self.start(XDG_STATE_HOME=str(self.folder)), UP), "2000")
        self.assertEqual(path.read_text().split(), [str(n) for n in range(1001, 2001)])

    def test_tab_completes_or_lists(self):
        (self.folder / "詰[1]").mkdir()
        (self.folder / "詰[1]/a.kif").touch()
        terminal = self.start()
        for typed, shown, line in [
            ("sol", "solve ", "solve "),
            ("s", "so", "so"),
            ("so", "solve  sort\n> so", "so"),
            ("５", "５二金  ５五角\n> ５", "５"),
            ("load 詰", "詰[1]/", "load 詰[1]/"),
            ("load 詰[1]/", "a.kif ", "load 詰[1]/a.kif "),
        ]:
            terminal.send(typed + "\t")
            terminal.expect(re.compile(re.escape(shown.rstrip()).replace(r"\ ", " *")))
            self.assertEqual(self.enter(terminal, ""), line)

    def test_a_long_paste_loses_nothing(self):
        lines = [f"{number} ７六歩(77)\tsol\t" for number in range(400)] + ["", "x" * 5000, "end"]
        for bracketed in True, False:
            terminal = self.start(LANG="C")
            terminal.paste("\n".join(lines) + "\n", bracketed)
            reports = [self.report(terminal) for _ in lines]
            self.assertEqual([line for line, _, _ in reports], lines)
            self.assertEqual({pasted for _, pasted, _ in reports}, {bracketed})
            if bracketed:
                self.assertEqual([more for _, _, more in reports], [True] * 402 + [False])

    def test_a_paste_may_arrive_a_byte_at_a_time_with_any_line_ends(self):
        terminal = self.start()
        for byte in "\x1b[200~歩\r\n香\n桂\x15\r銀\t\x1b[201~\r".encode():
            terminal.send(bytes([byte]))
        self.assertEqual([self.report(terminal)[0] for _ in range(4)], ["歩", "香", "桂", "銀\t"])

    def test_the_rest_of_a_paste_can_be_dropped(self):
        terminal = self.start()
        terminal.paste("discard\nunwanted\n")
        self.assertEqual(self.report(terminal), ("discard", True, False))
        terminal.send_line("typed")
        self.assertEqual(self.report(terminal), ("typed", False, False))

    def test_an_overlong_line_is_refused(self):
        terminal = self.start()
        terminal.paste("x" * 70000 + "\nnext\n")
        terminal.expect("refused 1: the line is longer than 65536 bytes")
        self.assertEqual(self.report(terminal)[0], "next")

    def test_color_is_for_capable_terminals_only(self):
        self.assertIn("color", self.start(NO_COLOR="").text)
        self.assertIn("plain", self.start(NO_COLOR="1").text)
        dumb = self.start(TERM="dumb")
        self.assertEqual(self.enter(dumb, "金"), "金")
        self.assertIn("plain", dumb.text)
        self.assertNotIn("\x1b", dumb.raw)


class InAPipe(unittest.TestCase):
    def test_lines_are_read_without_prompts_or_history(self):
        script = "金\r\n\n" + "x" * 65536 + "\r\n" + "x" * 65537 + "\na\0b\nlast"
        with tempfile.TemporaryDirectory() as home:
            env = {**os.environ, "HOME": home, "XDG_STATE_HOME": home}
            output = subprocess.check_output([PROGRAM], input=script.encode(), env=env)
            self.assertEqual(os.listdir(home), [])
        expected = [
            "plain",
            "got[金].",
            "got[].",
            f"got[{'x' * 65536}].",
            "refused 4: the line is longer than 65536 bytes",
            "refused 5: the line is not text: it has a NUL byte",
            "got[last].",
        ]
        self.assertEqual(output.decode().splitlines(), expected)
