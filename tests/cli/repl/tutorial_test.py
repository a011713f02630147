"""Replays the transcript of the tutorial, in each language. A line of "..." there stands for any lines."""

import re
import unittest

from program import SOURCE, TSUME, ProgramTest
from typist import Repl

INPUT = re.compile(r"(?m)^(\w+>)(?: (▽持駒.*\n(?:\|.*\n)+▲持駒.*\n|.*)|$)\n?")


def as_pattern(output):
    lines = output.splitlines()
    return "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in lines)


class Tutorial(ProgramTest):
    def replay(self, page, locale, *options):
        text = (SOURCE / "doc" / page).read_text(encoding="utf-8")
        transcript = "".join(re.findall(r"(?s)```console\n(.*?)```", text))
        _, *parts = INPUT.split(transcript)
        self.assertGreater(len(parts), 30)
        with Repl([TSUME, *options], env={"LANG": locale}, cwd=self.folder) as repl:
            shown = repl.prompt()
            for prompt, typed, output in zip(parts[::3], parts[1::3], parts[2::3]):
                self.assertTrue(shown.endswith(f"{prompt} "), shown)
                if typed and "\n" in typed:
                    repl.paste(typed)
                    repl.expect(typed.splitlines()[-1] + "\n")
                    shown = repl.prompt()
                else:
                    shown = repl.run(typed or "")
                self.assertRegex(shown, rf"\A{as_pattern(output)}\w+> \Z", typed)

    def test_in_utf8(self):
        self.replay("tutorial.md", "C.UTF-8")

    def test_in_locale_c(self):
        self.replay("tutorial.md", "C")

    def test_in_japanese_whether_or_not_that_locale_is_installed(self):
        self.replay("tutorial.ja.md", "ja_JP.UTF-8")

    def test_in_japanese_in_locale_c(self):
        self.replay("tutorial.ja.md", "C", "--lang", "ja")


if __name__ == "__main__":
    unittest.main()
