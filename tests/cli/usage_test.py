"""The tables of commands and options, as a user meets them."""

import re

from program import MATE_IN_1, ProgramTest, json_rows


class Usage(ProgramTest):
    def refusal(self, *arguments):
        result = self.run_tsume(*arguments, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def commands(self):
        return re.findall(r"^  ([a-z]+)\b", self.run_tsume("--help").stdout, re.MULTILINE)

    def test_every_command_has_help_with_an_example(self):
        self.assertLessEqual(
            {"solve", "moves", "checkmate", "convert", "usi"}, set(self.commands())
        )
        for command in self.commands():
            page = self.run_tsume("help", command).stdout
            self.assertIn(f"Example:\n  tsume {command}", page)
            self.assertEqual(self.run_tsume(command, "--help").stdout, page)

    def test_version(self):
        self.assertRegex(self.run_tsume("--version").stdout, r"^tsume \d+\.\d+\.\d+\n$")

    def test_typos_get_a_suggestion(self):
        self.assertIn("did you mean solve?", self.refusal("slove"))
        self.assertIn("did you mean --length?", self.refusal("solve", "--lenght", "any"))
        self.assertIn("did you mean --max-plies?", self.refusal("solve", "--max=3"))
        self.assertIn("did you mean --json?", self.refusal("solve", "-json"))

    def test_bad_usage_names_its_cause(self):
        for arguments, cause in [
            ("moves --length any", "does not take --length"),
            ("solve --time", "--time needs a value"),
            ("solve --output --json", "--output needs a value"),
            ("solve --json=yes", "takes no value"),
            ("solve --length long", "book|strict|any"),
            ("solve --time 0", "above 0"),
            ("solve --time nan", "above 0"),
            ("solve --time 5m", "seconds"),
            ("solve --nodes -1", "whole number"),
            ("solve --nodes 99999999999999999999", "whole number"),
            ("solve --threads 0", "from 1"),
            ("solve --shard 0/2", "from 1 to N"),
            ("solve --shard 3/2", "from 1 to N"),
            ("solve --game chess", "minishogi"),
            ("solve --resume", "--output"),
            ("solve --json --to kif", "only one"),
            ("solve --shortest --length any", "--shortest"),
            ("convert", "needs --to"),
            ("convert --to pdf", "kif"),
            ("perft", "needs DEPTH"),
            ("perft deep", "DEPTH takes a whole number"),
            ("games shogi", "no arguments"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.refusal(*arguments.split()))

    def test_a_position_given_as_a_file(self):
        self.assertIn("goes after --sfen", self.refusal("solve", MATE_IN_1))

    def test_spellings_of_a_value(self):
        for spelling in (["--max-plies", "0"], ["--max-plies=0"], ["--max-plies", "０"]):
            result = self.run_tsume("solve", *spelling, "--json", "--sfen", MATE_IN_1, status=1)
            self.assertEqual(json_rows(result.stdout)[0]["within"], 0)

    def test_two_dashes_end_the_options(self):
        self.write("--json", MATE_IN_1)
        self.assertIn("mate in 1", self.run_tsume("solve", "--", "--json").stdout)
