"""Every option against every command, in the shell and the REPL: it is obeyed or refused.

The commands and their options are read from the help, so a new pair fails here until it has a case.
"""

import os
import re
import shutil
from typing import NamedTuple, Union

from program import ENDLESS, MATE_IN_1, MATE_IN_3, SOURCE, ProgramTest, json_rows, table, tsume

BARE = "4k4/9/4P4/9/9/9/9/9/9 b G 1"
TWO_KINGS = "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1"
ESCAPABLE = "4k4/5G3/4P4/9/9/9/9/9/9 w 2r2b3g4s4n4l17p 1"
PAWN_DROP = "8k/6G2/7G1/9/9/9/9/9/9 b P2r2b2g4s4n4l17p 1"
COOKED = "7gk/9/6P+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l17p 1"
IDLE = "4k4/9/4P4/9/9/9/9/9/P8 b G2r2b3g4s4n4l16p 1"
SLOW = "1Gr1k1/6/4B1/2+PGr1/1+B2N1/4N1 b 2sp 1"
FUTILE = "5/sS1bk/2R2/B1RP1/2g2 b GP 1"
LONGER_DEFENCE = "5kll1/9/4Gn1n1/9/4B4/9/9/9/9 b NP2rb3g4sn2l17p 1"
DECLINES = "position sfen 7nk/7bl/9/9/6N2/9/9/9/9 b - 1 moves 3e2c"
SMALL = "4k/5/4P/5/5/K4 b G 1"
PLAYED = f"position sfen {MATE_IN_3} moves 8e5b 4a5b"
OPENING = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n"
DIAGRAM = (
    "▽持駒:金\n|　　|　　|▽玉|　　|　　|\n|　　|　　|　　|　　|　　|\n|　　|　　|▲歩|　　|　　|\n"
    "|　　|　　|▽歩|　　|　　|\n|　　|　　|　　|　　|　　|\n|　　|　　|▲玉|　　|　　|\n▲持駒:金\n"
)
TWO = table(("a", MATE_IN_1), ("b", MATE_IN_3))
SHIFTED = "".join(f"{n}k{8 - n}/9/{n}P{8 - n}/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1\n" for n in (1, 2, 3))
TWO_GOLDS = "4k4/9/3GG4/9/9/9/9/9/9 b 2r2b2g4s4n4l18p 1"
STATED_SHORTER = table(("3k1/1G1B1/5/5/5 b G2rb2s2p 1", 3), columns="sfen plies")
FORMS = ["--json", "--to=kifu", "--table"]


class Case(NamedTuple):
    """Adding `words` to the command and `beside` must change what comes of the input `text`."""

    words: str
    text: object = MATE_IN_3
    beside: str = ""
    script: str = ""  # for a session, in place of its usual questions
    in_every_form: bool = True  # else it is enough that some form of output shows it


def reading(words: str, text: object = MATE_IN_3, beside: str = "") -> Case:
    return Case(words, text, beside, in_every_form=False)


def going(words: str) -> Case:
    """The computer moves first in a new game."""
    return Case(words, None, "judkins --level=5 --computer=sente --nodes=20000 --seed=1")


def engine(words: str, sfen: str) -> Case:
    return Case(words, script=f"position sfen {sfen}\ngo mate infinite\n")


# By "command --option", or else by "--option". Of a list, one must show it. None is for an option
# that one piece of code obeys for all commands, with the tests that are named beside it.
CASES: dict[str, Union[Case, list[Case], None]] = {
    "--memory": None,  # limits_test.py; a command that needs less obeys a cap as it is
    "--threads": None,  # likewise
    "--lang": None,  # language_test.py
    "--quiet": None,  # batch_test.py
    "--resume": None,  # resume_test.py
    "--force": None,  # ../repl/
    "--exhaustive": None,  # the limit that it lifts is too far off for a quick test
    "--sfen": Case(f"--sfen={MATE_IN_1.replace(' ', '~')}", None),
    "--turn": reading("--turn=gote", DIAGRAM),
    "--attacker": reading("--attacker=gote", TWO_KINGS, "--rest"),
    "--rest": reading("--rest", BARE),
    "--ply": reading("--ply=1", PLAYED),
    "--mirror": reading("--mirror"),
    "--swap-colours": reading("--swap-colours"),
    "--encoding": reading("--encoding=EUC-JP", DIAGRAM.encode("euc-jp")),
    "--game": reading("--game=gorogoro", SMALL),
    "--zone": reading("--zone=2"),
    "--pawn-drop-mate": reading("--pawn-drop-mate=on", PAWN_DROP),
    "--try-rule": reading("--try-rule=on"),
    "--length": Case("--length=strict", FUTILE),
    "--shortest": [reading("--shortest", FUTILE, f"--nodes={2**power}") for power in range(3, 10)],
    "--max-plies": Case("--max-plies=1"),
    "--nodes": Case("--nodes=1"),
    "--time": Case("--time=0.000001", ENDLESS, in_every_form=False),
    "--notation": Case("--notation=western"),
    "--json": Case("--json"),
    "--to": Case("--to=csa"),
    "--table": Case("--table"),
    "--output": Case("--output=out"),
    "--shard": Case("--shard=2/2", TWO),
    "--checks": Case("--checks"),
    "--from": Case("--from=85"),
    "--divide": Case("--divide"),
    "--tree": Case("--tree", in_every_form=False),
    "--tree-moves": Case("--tree-moves=1", beside="--tree"),
    "--difficulty": Case("--difficulty"),
    "--nama": reading("--nama", DECLINES, "--to=sheet"),
    "convert --nama": None,  # sheet_test.py; here its --to is always kifu
    "solve --solver-line": reading("--solver-line", f"position sfen {MATE_IN_3} moves S*5b", "--ply=0 --to=sheet"),
    "--try": Case("--try=S*5b"),
    "--proof": Case("--proof=proofs/", COOKED),
    "--moves": Case("--moves=S*5b"),
    "--classical": reading("--classical", LONGER_DEFENCE),
    "--idle": Case("--idle", IDLE),
    "--first-flaw": Case("--first-flaw", COOKED, in_every_form=False),
    "--solver-line": Case("--solver-line", f"position sfen {MATE_IN_3} moves S*5b", "--ply=0"),
    "--plies": Case("--plies=1"),
    "--count": Case("--count=2"),
    "--seed": Case("--seed=0"),
    "--missed": Case("--missed"),
    "--strip": Case("--strip", IDLE),
    "--style": Case("--style=latin"),
    "--level": Case("--level=2"),
    "--computer": Case("--computer=none"),
    "--handicap": Case("--handicap=RB", None),
    "mine --time": reading("--time=0.000001", SLOW, "--nodes=200000"),
    "eval --nodes": Case("--nodes=1", OPENING),
    "tries --length": Case("--length=strict", FUTILE, "--nodes=1000000"),
    "why --length": Case("--length=strict", FUTILE, "G*2c"),
    "why --time": reading("--time=0.000001", ENDLESS, "B*1a"),
    "line --notation": Case("--notation=western", PLAYED),
    "play --time": going("--time=0.000001"),
    "play --nodes": going("--nodes=1"),
    "play --seed": Case("--seed=0", None, "--level=1 --computer=sente"),
    "usi --seed": Case("--seed=7"),
    "usi --zone": engine("--zone=2", "7bl/7pk/9/8P/8L/9/9/9/9 b - 1"),
    "usi --pawn-drop-mate": engine("--pawn-drop-mate=on", PAWN_DROP),
    "usi --try-rule": engine("--try-rule=on", "K3k4/9/4P4/9/9/9/9/9/9 b G 1"),
    "--similar": Case("--similar"),
    "dupes --count": Case("--count=1", SHIFTED, "--similar"),
    "dupes --solver-line": reading("--solver-line", f"position sfen {TWO_GOLDS} moves 6c5b", "--similar --ply=0"),
    "dupes --nodes": Case("--nodes=1", beside="--similar"),
    "dupes --time": reading("--time=0.000001", SLOW, "--similar"),
    "dupes --notation": Case("--notation=western", f"{MATE_IN_1}\n{IDLE}\n", "--similar"),
    "repair --count": Case("--count=1", COOKED, "--nodes=20000"),
    "repair --notation": Case("--notation=western", COOKED),
    "brinkmate --max-plies": Case("--max-plies=1", "4k4/9/9/9/9/9/9/9/9 b 3S 1", "--nodes=500000"),
    "helpmate --lines": reading("--lines=1", "4k4/9/9/9/9/9/9/9/9 b RGr2b3g4s4n4l18p 1"),
    "helpmate --nama": reading("--nama", DECLINES.split(" moves")[0], "--to=sheet"),
    "review --notation": Case("--notation=western", PLAYED),
    "threat --notation": Case("--notation=western", MATE_IN_3.replace(" b ", " w ")),
    "threat --nodes": Case("--nodes=1", MATE_IN_3.replace(" b ", " w ")),
    "threat --time": reading("--time=0.000001", ENDLESS.replace(" b ", " w ")),
    "audit --notation": Case("--notation=western", COOKED),
    "solve --classical": Case("--classical", STATED_SHORTER),
    "replay --classical": Case("--classical", STATED_SHORTER),
    "moves --to": Case("--to=52"),
    "checks --to": Case("--to=52"),
    "checkmate --notation": Case("--notation=western", ESCAPABLE),
}


def listed(page: str, pattern: str) -> list[str]:
    return re.findall(rf"(?m)^  ({pattern})\b", page)


def help_of(place: str, topic: str = "") -> str:
    words = ["help", *topic.split()]
    return (tsume(*words) if place == "shell" else tsume(stdin=" ".join(words))).stdout


COMMANDS = {
    (place, command): listed(help_of(place, command), "--[a-z-]+")
    for place in ("shell", "repl")
    for command in listed(help_of(place), "[a-z]+")
}
OPTIONS = sorted({option for options in COMMANDS.values() for option in options})

# What a session is asked, so that each of its settings shows.
SCRIPTS = {
    "repl": "show\nsave - --to kifu\nsolve\n",
    "practice": "show\nsave - --to kifu\nsolve\n",
    "play": "show\nsave - --to kifu\n",
    "usi": "usi\n",
}
ALWAYS = {
    "perft": "1",
    "bench": "1",
    "why": "8e5b",
    "save": "-",
    "compose": "--seed=1 --plies=3",
    "play": "--seed=1",
    "convert": "--to=kifu",
}
VARYING = re.compile(r'"(seconds|command)":("[^"]*"|[\d.]+)|[\d.]+ ?[mµ]?s\b|^info .*\n', re.M)


class EveryPair(ProgramTest):
    def outcome(self, place, command, words, case):
        """All that a run leaves: its status, its two streams and its files."""
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        inputs = [] if case.text is None else [self.write("in", case.text).name]
        if command == "verify":
            inputs = [SOURCE / "tests/cli/proofs"]
        elif command in ("compose", "bench", "games", "usi"):
            inputs = []
        words = [word.replace("~", " ") for word in words]
        if place == "shell":
            words += inputs * (2 if command == "dupes" else 1)
            arguments, script = [command, *words], case.script or SCRIPTS.get(command, "")
        else:
            opens = command in ("load", "play")
            line = " ".join([command, *words, *(inputs if opens else [])])
            arguments = ["--threads=1", "--nodes=3000", *([] if opens else inputs)]
            script = f"{line}\nshow\nsave - --to kifu\n"
        result = tsume(*arguments, stdin=script, cwd=self.folder, binary=True)
        streams = (result.stdout.decode(errors="replace"), result.stderr)
        return result.returncode, *(VARYING.sub("", s) for s in streams), os.listdir(self.folder)

    def is_obeyed(self, place, command, option, case):
        taken = COMMANDS[place, command]
        limits = [w for w in ("--threads=1", "--nodes=3000") if w.split("=")[0] in taken]
        always = [] if case.beside[:1].isalpha() else ALWAYS.get(command, "").split()
        beside = [w for w in case.beside.split() if w[0] != "-" or w.split("=")[0] in taken]
        forms = [form for form in FORMS if form.split("=")[0] in taken and form not in always]
        if command in ("moves", "checks"):
            forms = ["--json"]
        if (option == "--moves" and command == "replay") or command == "dupes":
            limits = ["--threads=1"]
        obeyed = []
        for form in [[], *([form] for form in forms if form.split("=")[0] != option)]:
            words = [*always, *limits, *beside, *form]
            without = self.outcome(place, command, words, case)
            others = [w for w in words if w.split("=")[0] != option]
            given = self.outcome(place, command, [*others, case.words], case)
            is_refused = given[0] == 2 and option in given[2] and option not in without[2]
            obeyed.append(given != without and not is_refused)
            if case.in_every_form:
                self.assertTrue(given != without, f"ignored beside {form}")
            if given != without and command != "bench":
                again = self.outcome(place, command, words, case)
                self.assertEqual(again, without, "the case differs from run to run")
        return any(obeyed)

    def test_an_option_that_the_help_lists_is_obeyed(self):
        for (place, command), options in COMMANDS.items():
            for option in options:
                with self.subTest(place=place, command=command, option=option):
                    key = f"{command} {option}"
                    self.assertTrue(key in CASES or option in CASES, "add a case for it")
                    cases = CASES[key] if key in CASES else CASES[option]
                    cases = [cases] if isinstance(cases, Case) else cases
                    if cases:
                        self.assertTrue(any(self.is_obeyed(place, command, option, c) for c in cases))

    def test_any_other_is_refused(self):
        for (place, command), options in COMMANDS.items():
            others = [option for option in OPTIONS if option not in options]
            with self.subTest(place=place, command=command):
                if place == "shell":
                    for option in others:
                        result = self.run_tsume(command, option, status=2)
                        self.assertIn(f"does not take {option}", result.stderr)
                elif command not in ("comment", "header", "set"):  # these take any text
                    script = "".join(f"{command} {option}\n" for option in others)
                    errors = self.run_tsume(stdin=script, status=2).stderr
                    self.assertEqual(len(re.findall("does not take|no options", errors)), len(others))


class Combinations(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, text in (("mate", MATE_IN_3), ("played", PLAYED), ("game", OPENING)):
            self.write(name, text)

    def test_an_option_that_would_do_nothing_is_named(self):
        for line, option in [
            ("solve game --ply 2 --turn gote", "--turn"),
            ("solve game --ply 1 --turn sente", "--turn"),
            ("moves mate --turn gote", "--turn"),
            ("moves mate --turn gote --swap-colours", "--turn"),
            ("convert game --to sfen --turn gote", "--turn"),
            ("repl mate --turn gote", "--turn"),
            ("moves mate --attacker gote", "--attacker"),
            ("replay played --attacker gote", "--attacker"),
            ("replay played --length strict", "--length"),
            ("replay played --max-plies 1", "--max-plies"),
            ("replay mate --moves 8e5b --shortest", "--shortest"),
            ("replay mate --moves 8e5b --time 1", "--time"),
            ("solve mate --length any --length strict", "--length"),
            ("solve mate -o a -o b", "--output"),
            ("solve mate --tree-moves 5", "--tree-moves"),
            ("solve mate --tree-moves 5 --to csa", "--tree-moves"),
            ("solve mate --tree-moves 5 --to kifu --length any", "--tree-moves"),
            ("solve mate --tree --tree-moves 0", "--tree"),
            ("solve mate --to kifu --notation usi", "--notation"),
            ("solve mate --resume -o -", "--resume"),
            ("solve mate --resume -o /dev/null", "--resume"),
            ("audit mate --moves 8e5b --idle", "--idle"),
            ("audit mate --moves 8e5b --first-flaw", "--first-flaw"),
            ("audit mate --exhaustive --nodes 9", "--nodes"),
            ("compose --table --notation western", "--notation"),
            ("repl --ply 1", "--ply"),
            ("repl --mirror", "--mirror"),
            ("repl --encoding EUC-JP", "--encoding"),
            ("practice --length any", "--length"),
            ("play --ply 1", "--ply"),
            ("play minishogi --turn gote", "--turn"),
            ("play minishogi --game dobutsu", "--game"),
            ("play minishogi --sfen startpos", "--sfen"),
            ("play --computer none --level 2", "--level"),
            ("bench 1 2", "takes only"),
            ("help solve audit", "takes only"),
        ]:
            with self.subTest(line):
                result = self.run_tsume(*line.split(), status=2)
                self.assertEqual(result.stdout, "")
                self.assertIn(option, result.stderr)

    def test_the_same_in_the_repl(self):
        self.write("line", "position startpos moves 7g7f")
        for line, cause in [
            ("tries --length any", "--length any"),
            ("tree --length any", "--length any"),
            ("load line --turn sente", "--turn"),
            ("play --ply 1", "--ply"),
            ("practice minishogi dobutsu", "one file or game"),
        ]:
            with self.subTest(line):
                self.assertIn(cause, self.run_tsume("mate", stdin=line, status=2).stderr)

    def test_what_holds_already_is_no_fault(self):
        self.run_tsume("solve", "mate", "--turn=sente", "--length=book", "--length=book")
        self.run_tsume("solve", "mate", "--to=kifu", "--notation=japanese")
        self.run_tsume("moves", "game", "--ply=1", "--turn=gote")
        self.run_tsume("solve", "mate", "--nodes=1", "--nodes=9999")
        self.run_tsume("mate", "--notation=usi", stdin="solve --to kifu\nsolve --notation western")

    def test_turn_is_for_the_first_file_only(self):
        self.write("diagram", DIAGRAM)
        result = self.run_tsume("diagram", "--turn=gote", stdin="sfen\nload mate\nsfen")
        self.assertEqual([line.split()[1] for line in result.stdout.splitlines()], ["w", "b"])

    def test_ply_is_for_every_problem_of_a_collection(self):
        self.write("two", f"{PLAYED}\n{PLAYED}\n")
        first, second = self.run_tsume(stdin="load two --ply 1\nsfen\nproblem\nsfen").stdout.splitlines()
        self.assertEqual((first.split()[1], second), ("w", first))

    def test_json_has_the_notation_and_the_division(self):
        (row,) = json_rows(self.run_tsume("solve", "mate", "--json", "--notation=japanese").stdout)
        self.assertEqual((row["line"][0], row["notated"][0]), ("8e5b", "▲５二馬"))
        (row,) = json_rows(self.run_tsume("perft", 2, "--sfen=startpos", "--json", "--divide").stdout)
        self.assertEqual((len(row["divide"]), set(row["divide"].values()), row["nodes"]), (30, {30}, 900))

    def test_help_and_version_win(self):
        overview, page, version = (self.run_tsume(*w).stdout for w in (["help"], ["help", "solve"], ["version"]))
        for line, expected in [
            ("solve --bogus --help", page), ("solve --time --help", page), ("--help solve x", page),
            ("solve --json --to kif -h", page), ("slove --help", overview), ("--help --json", overview),
            ("--version x", version), ("solve missing --time 0 --version", version),
        ]:  # fmt: skip
            with self.subTest(line):
                self.assertEqual(self.run_tsume(*line.split()).stdout, expected)
        self.assertIn("Usage: goto", self.run_tsume(stdin="goto 1 2 --help").stdout)
        self.run_tsume("solve", "--", "--help", status=2)
