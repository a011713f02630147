"""The manual page and the shells' completion, which are all drawn from the program's help."""

import os
import re
import shutil
import subprocess
import unittest
from unittest import mock

from program import BUILD, PATIENCE, TSUME, ProgramTest, tsume

COMMANDS = re.findall(r"(?m)^  ([a-z]+)", tsume("help").stdout)

BASH = """
source "$TSUME_SOURCE/completion/tsume"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_tsume "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""

# Types a line and a Tab into an interactive zsh, then has it print the line as completed.
ZSH = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($TSUME_SOURCE/completion $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'bindkey -e; path=($TSUME_BUILD $path)'
for line; do
    zpty -w shell "$line"$'\t\C-a'"print -r -- BEGIN''NING "$'\C-e'" EN''D"
    zpty -r shell output '*BEGINNING*END*'
    print -r -- ${${output##*BEGINNING }%% END*}
done
zpty -d shell
"""


def options_of(command):
    return re.findall(r"(?m)^  (--\S+)", tsume("help", command).stdout)


class ManualPage(unittest.TestCase):
    def test_it_has_every_command_and_option(self):
        page = (BUILD / "tsume.1").read_text(encoding="utf-8").replace("\\-", "-")
        terms = re.findall(r"(?m)^\.TP\n\\fB\\&((?:tsume )?[\w-]+)", page)
        self.assertIn("solve", COMMANDS)
        self.assertNotIn("@", page.partition(".SH FILES")[0])
        for command in COMMANDS:
            self.assertLessEqual({f"tsume {command}", *options_of(command)}, set(terms))

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_it_is_set_without_warnings(self):
        command = ["groff", "-man", "-Kutf8", "-Tutf8", "-ww", "-z", BUILD / "tsume.1"]
        self.assertEqual(subprocess.run(command, capture_output=True, check=True).stderr, b"")


class Completion(ProgramTest):
    def shell(self, *command):
        environment = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(
            command, cwd=self.folder, env=environment, encoding="utf-8", timeout=PATIENCE
        )

    def bash(self, *words):
        return self.shell("bash", "-c", BASH, "bash", TSUME, *words).split()

    def test_bash(self):
        self.assertEqual(self.bash(""), COMMANDS)
        self.assertEqual(self.bash("help", "so"), ["solve"])
        self.assertEqual(self.bash("solve", "--"), ["--help", *options_of("solve")])
        self.assertEqual(self.bash("solve", "--length", ""), ["book", "strict", "any"])
        self.assertEqual(self.bash("solve", "--length", "=", "s"), ["strict"])
        self.assertEqual(self.bash("convert", "--to", "ki2"), ["ki2", "ki2u"])
        self.assertEqual(self.bash("solve", "--game", "mi"), ["minishogi"])
        self.assertEqual(self.bash("practice", "do"), ["dobutsu"])
        self.assertEqual(self.bash("--sty"), ["--style"])
        self.assertEqual(self.bash("solve", "--json", ""), [])

    def test_bash_offers_the_same_in_japanese(self):
        for words in [""], ["solve", "--"], ["solve", "--game", ""], ["convert", "--to", ""]:
            in_english = self.bash(*words)
            with mock.patch.dict(os.environ, LANGUAGE="ja"):
                self.assertEqual(self.bash(*words), in_english)

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        self.write("draft.kif", "")
        lines = {
            "tsume sol": "ve",
            "tsume solve --shor": "test",
            "tsume solve --length st": "rict",
            "tsume convert --to=sv": "g",
            "tsume solve --game mi": "nishogi",
            "tsume practice do": "butsu",
            "tsume audit --json dr": "aft.kif",
        }
        completed = self.shell("zsh", "-f", "-c", ZSH, "zsh", *lines).splitlines()
        self.assertEqual(completed, [typed + rest for typed, rest in lines.items()])
