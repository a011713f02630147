"""The programs in Japanese: what chooses it, what it changes, and what it must leave alone."""

import os
import re
import subprocess
import unicodedata

from program import BUILD, ENDLESS, MATE_IN_1, MATE_IN_3, NO_MATE, PATIENCE, SOURCE
from program import ProgramTest, easy_table, ids, json_rows, table, tsume

COOKED = "7sk/9/7+R1/9/9/9/9/9/9 b GSr2b3g2s4n4l18p 1"
SPARE_PIECE = "4k4/9/4P4/9/9/9/9/9/9 b 2G2r2b2g4s4n4l17p 1"
TWO_PAWNS = "4k4/9/4P4/4P4/9/9/9/9/9 b G2r2b3g4s4n4l16p 1"
SFENS = [MATE_IN_1, MATE_IN_3, NO_MATE, COOKED, SPARE_PIECE, TWO_PAWNS, COOKED, ENDLESS, "9/9 b - 1"]
LIMIT = "--nodes=3000 --threads=1"
BATCHES = [
    f"solve set.tsv {LIMIT}", f"solve set.tsv --tree {LIMIT}", f"solve set.tsv --length any {LIMIT}",
    f"solve set.tsv --max-plies 1 {LIMIT}", f"solve set.tsv --try G*5b {LIMIT}",
    f"audit set.tsv --idle {LIMIT}", f"audit set.tsv --moves S*1b {LIMIT}", f"mine set.tsv {LIMIT}",
    f"replay set.tsv {LIMIT}", f"eval set.tsv {LIMIT}", "dupes set.tsv", "checkmate set.tsv",
    f"repair set.tsv {LIMIT}", f"dupes set.tsv --similar {LIMIT}",
    "moves set.tsv", "perft 1 set.tsv", "verify set.tsv", "solve missing", "games",
    "compose --game minishogi --plies 1 --seed 1 --threads 1",
]  # fmt: skip
MISTAKES = ["sovle", "solve --tiem 1", "solve --time x", "solve --json --to kif", "convert set.tsv", "perft"]
SESSION = f"""{COOKED}
tries\nwhy 12銀\nwhy 21龍\naudit\ntree\nsolve\nnext\nvar\nlast\nnext\nundo\nredo\nfirst\nattackers 12
where 金\ncontrol\nmoves\ncheckmate\n55歩\nput 99\nremove 55\nheader\nproblem 2\nset\nset x\nhelp
save a.sfen\npractice\nhint\nhint\nhint\n21龍\n12銀\n22金\nplay minishogi --level 1\n54歩\nhint\nresign
"""
ENGLISH = re.compile(r"(?i)\b(the|an|is|are|was|has|of|not|no|and|or|in|with|for|mates?|ply|plies)\b")
# What the user types, and the names of values.
NOT_PROSE = re.compile(r"`.*?`|-?-\w[\w-]+|PLIES|tsume [ -~]*|[\w-]+(\|[\w-]+)+")


def width(text):
    return sum(2 if unicodedata.east_asian_width(char) in "WFA" else 1 for char in text)


def environment(**variables):
    kept = {name: value for name, value in os.environ.items() if not re.match("LANG|LC_", name)}
    return {**kept, **variables}


class JapaneseTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("set.tsv", table(*((f"p{i}", sfen) for i, sfen in enumerate(SFENS))))

    def run_in(self, language, command, stdin=""):
        state = environment(XDG_STATE_HOME=str(self.folder))
        return tsume("--lang", language, *command.split(), stdin=stdin, cwd=self.folder, env=state)

    def cards(self, *arguments, typed=""):
        return subprocess.run(
            [BUILD / "tsume-cards", *arguments], input=typed, capture_output=True, encoding="utf-8",
            env=environment(LANG="ja_JP.UTF-8", XDG_DATA_HOME=str(self.folder)), timeout=PATIENCE,
        ).stdout  # fmt: skip


class Choice(JapaneseTest):
    def test_the_locale_chooses_and_the_option_overrides(self):
        for variables, options, is_japanese in [
            ({}, [], False),
            ({"LANG": "ja_JP.UTF-8"}, [], True),
            ({"LANG": "jam_JM"}, [], False),
            ({"LANG": "ja_JP.UTF-8", "LC_MESSAGES": "en_US.UTF-8"}, [], False),
            ({"LC_ALL": "ja_JP", "LC_MESSAGES": "en_US"}, [], True),
            ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:ja:en"}, [], True),
            ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "en"}, [], False),
            ({"LANG": "C", "LANGUAGE": "ja"}, [], False),
            ({"LANG": "C"}, ["--lang=ja"], True),
            ({"LANG": "ja_JP.UTF-8"}, ["--lang", "en"], False),
        ]:
            with self.subTest(variables=variables, options=options):
                result = self.run_tsume("solve", "--sfen", MATE_IN_3, *options, env=environment(**variables))
                self.assertIn("３手詰（最短）" if is_japanese else "mate in 3", result.stdout)

    def test_usi_is_the_same(self):
        typed = "usi\nposition sfen 9/9 b - 1\nisready\nquit\n"
        self.assertEqual(*(self.run_in(language, "usi", typed).stdout for language in ("en", "ja")))


class Words(JapaneseTest):
    def assert_japanese(self, text):
        self.assertRegex(text, "[ぁ-ん一-龥]")
        self.assertEqual([line for line in text.splitlines() if ENGLISH.search(NOT_PROSE.sub("", line))], [])

    def test_no_english_is_left_in_commands(self):
        topics = re.findall(r"(?m)^  ([a-z]+)", tsume("help").stdout)
        records = [f"{command} set.tsv --to kifu {LIMIT}" for command in ("solve", "audit", "mine")]
        records += [f"solve set.tsv --to sheet {LIMIT}"]
        for command in [*BATCHES, *MISTAKES, *records, "help", *(f"help {it}" for it in topics)]:
            with self.subTest(command):
                result = self.run_in("ja", command)
                self.assert_japanese(result.stdout + result.stderr)

    def test_no_english_is_left_in_the_repl(self):
        result = self.run_in("ja", "repl --threads 1", SESSION)
        self.assertIn("正解です！", result.stdout)
        self.assertIn("投了で後手の勝ち", result.stdout)
        self.assert_japanese(result.stdout + result.stderr)

    def test_no_english_is_left_in_the_card_games(self):
        self.assert_japanese(self.cards("golf", "--seed=1", typed="u\n?\n1\nt\n"))
        self.assert_japanese(self.cards("oichokabu", "--seed=1", typed="?\ny\nn\n"))

    def test_an_audit_speaks_as_an_editor_does(self):
        text = self.run_in("ja", "audit", COOKED).stdout
        self.assertRegex(text, "不完全：.*余詰")
        self.assertRegex(text, "(?m)^初手より余詰：▲.*でも詰みます$")


class Columns(JapaneseTest):
    def assert_aligned(self, lines, pattern):
        """The pattern ends in the same column of each line."""
        self.assertGreater(len(lines), 3)
        self.assertEqual(len({width(re.match(pattern, line)[0]) for line in lines}), 1, lines)

    def repl(self, command):
        return self.run_in("ja", "repl", f"{COOKED}\n{command}\n").stdout.splitlines()

    def test_boards(self):
        for command in "show", "control", "show --style latin":
            self.assert_aligned([line for line in self.repl(command) if line[0] in "|+"], r".*[|+]")

    def test_tables(self):
        self.assert_aligned(self.repl("tries")[:-1], r"\S+ +")
        self.assert_aligned(self.repl("set"), r"\S+ +\S+ +")
        options = self.run_in("ja", "help solve").stdout.splitlines()
        self.assert_aligned([line for line in options if re.match(r"  --.*\S  +\S", line)], r"  --.*\S  +")
        bench = self.run_in("ja", "bench 1").stdout.splitlines()
        outcomes = self.cards("oichokabu", "--table").splitlines()[-11:]
        for columns in range(2, 5):
            self.assert_aligned(bench, rf"( *\S+(?= |$)){{{columns}}}")
            self.assert_aligned(outcomes, rf"( *\S+(?= |$)){{{columns}}}")


class Data(JapaneseTest):
    def rows(self, language, command, stdin=""):
        result = self.run_in(language, f"{command} --json", stdin)
        return result.returncode, json_rows(re.sub(r'"seconds":[\d.]+', '"seconds":0', result.stdout))

    def test_json_is_the_same(self):
        for command in BATCHES:
            with self.subTest(command):
                self.assertEqual(self.rows("ja", command), self.rows("en", command))

    def test_records_read_back_the_same(self):
        rows = (SOURCE / "problems/shogi.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
        self.write("stated.tsv", "".join(rows[:1] + rows[1::8]))
        for source in "set.tsv", "stated.tsv":
            for command in "solve", "solve --length any", "solve --max-plies 1", "audit":
                for form in "kifu", "ki2u", "jkf", *["sheet"] * (command == "solve"):
                    with self.subTest(source=source, command=command, form=form):
                        en, ja = (self.run_in(it, f"{command} {source} --to {form} {LIMIT}") for it in ("en", "ja"))
                        self.assertEqual(self.facts(ja.stdout), self.facts(en.stdout))

    def facts(self, records):
        """The moves, the stated lengths, and the doubts about them, as the program reads them."""
        page = self.run_in("en", "convert --to html", records).stdout
        captions = re.findall(r"data-plies=.*</header>", page)
        self.assertGreater(len(captions), 5)
        return captions, self.run_in("en", "convert --to usi", records).stdout

    def test_kif_holds_every_character_of_a_comment(self):
        for command in "solve", "audit --idle", "mine":
            words = f"{command} set.tsv --to kif --lang ja {LIMIT}".split()
            self.assertNotIn("〓", tsume(*words, cwd=self.folder, binary=True).stdout.decode("cp932"))

    def test_a_run_is_resumed_in_the_other_language(self):
        self.write("easy.tsv", easy_table(6))
        command = "solve easy.tsv --json --output rows --resume"
        self.run_in("en", command)
        kept = "".join((self.folder / "rows").read_text().splitlines(keepends=True)[:4])
        self.write("rows", kept)
        self.assertIn("処理済み 4題", self.run_in("ja", command).stderr)
        rows = (self.folder / "rows").read_text()
        self.assertEqual((rows[: len(kept)], ids(rows)), (kept, [f"p{i}" for i in range(6)]))

    def test_a_checkpoint_is_resumed_in_the_other_language(self):
        for name in "set.tsv", "killed.jsonl.part", "killed.jsonl.resume":
            self.write(name, (SOURCE / "tests/cli/batch/stored" / name).read_bytes())
        result = self.run_in("ja", f"solve set.tsv --length strict --json --output killed.jsonl --resume {LIMIT}")
        self.assertIn("処理済み 2題", result.stderr)
