"""Runs the examples in the manual's indented blocks.

After "$ COMMAND" comes its output, where a line of "..." stands for any lines, and times and node
counts may differ. A bare "tsume ..." shows no output, and must only not fail. Those of a page
NAME.ja.md run in Japanese.
"""

import os
import re
import shutil
import subprocess

from program import BUILD, PATIENCE, SOURCE, ProgramTest

# The commands of performance.md are benchmarks.
PAGES = [SOURCE / "README.md", *sorted(set(SOURCE.glob("doc/*.md")) - {SOURCE / "doc/performance.md"})]
SHOWN = re.compile(r"(?m)^    \$ ((?:.*\\\n)*.*)\n((?:    (?!\$ ).*\n)*)")
BARE = re.compile(r"(?m)^    ((?:printf .*\| )?tsume(?: (?:.*\\\n)*.*)?)$")
MEASURE = re.compile(
    r"[\d.,]+[kM]?( (nodes|seconds|m?s)\b|秒|局面)|\b(nodes|seconds|nps|time)\W+[\d.,]+"
)

# The files that the examples name.
FILES = r"""
mkdir problems book games
cp "$TSUME_SOURCE/problems/first.txt" problems/
head -n 4 "$TSUME_SOURCE/problems/shogi.tsv" | tee problems.tsv >problems/shogi.tsv
tsume solve problems/first.txt --to kif | tee draft.kif >problem.kif
tsume convert problems.tsv --to kif >collection.kif
tsume convert game.usi --to kif | tee game.kif >games/1.kif
tsume convert game.usi --to ki2 >game.ki2
tsume convert game.usi --to kifu >saved.kifu
tsume convert problem.kif --ply 0 --mirror --to kif >book/12.kif
{ head -n 7 "$TSUME_SOURCE/problems/shogi.tsv" | cut -f 1,3
  printf 'a7\t%s\n' "$(tsume convert problem.kif --ply 0 --to sfen)"; } >mine.tsv
"""
# A quiet game of 58 plies.
PAWN_MOVES = [f"{file}g{file}f {file}c{file}d" for file in range(1, 10)]
ROOKS = "2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b"
ADVANCES = "7h7g 3b3c 7g6g 3c4c 6g5g 4c5c 5g4g 5c6c 4g3g 6c7c 3g2g 7c8c 2g1g 8c9c"
KINGS = "5i5h 5a5b 5h5g 5b5c 5g6g 5c4c 6g7g 4c3c 4i4h 6a6b 6i6h 4a4b 3i3h 7a7b 7i7h 3a3b"
GAME = f"position startpos moves {' '.join(PAWN_MOVES)} {ROOKS} {ADVANCES} {KINGS}\n"


def as_pattern(shown):
    lines = [MEASURE.sub("N", line[4:]) for line in shown.splitlines()]
    return "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in lines)


def examples(pattern):
    for page in PAGES:
        for match in pattern.finditer(page.read_text(encoding="utf-8")):
            yield page.name, *match.groups()


class Examples(ProgramTest):
    def shell(self, command, page=""):
        path = f"{BUILD}:{os.environ['PATH']}"
        language = {"LC_ALL": "C.UTF-8", "LANGUAGE": "ja"} if page.endswith(".ja.md") else {}
        return subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", command], cwd=self.folder, input="",
            env={**os.environ, **language, "PATH": path, "XDG_STATE_HOME": str(self.folder / "state")},
            capture_output=True, encoding="utf-8", errors="replace", timeout=5 * PATIENCE,
        )  # fmt: skip

    def setUp(self):
        super().setUp()
        self.write("game.usi", GAME)
        result = self.shell(FILES)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_output_is_as_shown(self):
        found = list(examples(SHOWN))
        self.assertGreater(len(found), 10)
        for page, command, shown in found:
            with self.subTest(page=page, command=command):
                result = self.shell(command, page)
                self.assertIn(result.returncode, (0, 1, 3), result.stderr)
                self.assertRegex(MEASURE.sub("N", result.stdout), rf"\A{as_pattern(shown)}\Z")

    def test_other_commands_work(self):
        found = list(examples(BARE))
        self.assertGreater(len(found), 20)
        for page, command in found:
            if not all(map(shutil.which, re.findall(r"\| (?!tsume)([\w-]+)", command))):
                continue
            with self.subTest(page=page, command=command):
                # One composed problem shows as much as ten.
                result = self.shell(re.sub(r"--count \d+", "--count 1", command), page)
                self.assertIn(result.returncode, (0, 1), result.stderr)

    def test_a_japanese_page_has_the_sections_and_the_commands_of_the_english(self):
        def outline(name):
            text = (SOURCE / "doc" / name).read_text(encoding="utf-8")
            commands = [command for command, _ in SHOWN.findall(text)] + BARE.findall(text)
            return re.findall(r"(?m)^#+ ", text), commands, re.findall(r"(?m)^\w+>.*", text)

        for page in "tutorial", "composing":
            self.assertEqual(outline(f"{page}.ja.md"), outline(f"{page}.md"))

    def test_the_readme_s_picture_is_the_program_s(self):
        drawn = self.run_tsume("convert", "problems/first.txt", "--to", "svg").stdout
        self.assertEqual(drawn, (SOURCE / "doc/first.svg").read_text(encoding="utf-8"))
