"""What the HTML page is told about each check, against what the commands say."""

import json
import re

from program import MATE_IN_3, NO_MATE, SOURCE, ProgramTest, json_rows, tsume

GAMES = ["shogi", "minishogi", "judkins", "gorogoro", "56shogi", "dobutsu", "onerow"]
MANY_MATES = "9/9/4k4/9/4G4/9/9/9/9 b 2R2B2G4S9Pg4n4l9p 1"
SIDE_CHECKS = 1500


def quizzes(page):
    return [json.loads(text) for text in re.findall(r'id="quiz\d+">(.*?)</script>', page)]


def quiz_of(problem, *options, command="solve"):
    (quiz,) = quizzes(tsume(command, "--threads", 1, "--to", "html", *options, stdin=problem).stdout)
    return quiz


def results(turn):
    return {move[0]: result for move, result, *_ in turn["checks"]}


class Quiz(ProgramTest):
    def rows(self, game, lines, *command):
        """A row for each line of play."""
        result = tsume(*command, "--game", game, "--ply", "end", "--json", "--threads", 1,
                       stdin="".join(line + "\n" for line in lines))
        rows = json_rows(result.stdout)
        self.assertEqual(len(rows), len(lines), result.stderr)
        return rows

    def compare(self, game, sfen, quiz):
        files = sum(int(run) if run.isdigit() else 1 for run in re.findall(r"\d+|\w", sfen.split("/")[0].split()[0]))
        attacker = ["--attacker", "sente" if " b " in sfen else "gote"]

        def square(index):
            return f"{files - index % files}{chr(97 + index // files)}"

        def usi(move):
            text, origin, to = move[:3]
            start = origin.upper() + "*" if isinstance(origin, str) else square(origin)
            return start + square(to) + "+" * bool(re.search("[^不]成$", text))

        lines, claims = {0: f"position sfen {sfen} moves"}, []
        for number, turn in enumerate(quiz["turns"][:6]):
            checks = [usi(check[0]) for check in turn["checks"]]
            quiet = [square(origin) + square(to) + sign
                     for key, sign in (("quiet", ""), ("promoting", "+"))
                     for origin, *targets in turn[key] for to in targets]
            legal = self.rows(game, [lines[number]], "moves")[0]["moves"]
            self.assertCountEqual(checks, self.rows(game, [lines[number]], "moves", "--checks")[0]["moves"])
            self.assertCountEqual(checks + quiet, {move for move in legal if "*" not in move} | set(checks))
            for move, result, *rest in turn["checks"]:
                line = " ".join([lines[number], usi(move), *map(usi, rest[:1])])
                claims.append((line, result))
                if result in ("mates", "later"):
                    lines.setdefault(rest[1], line)
        claims = [claim for claim in claims if claim[1] != "slow"]
        for (line, result), row in zip(claims, self.rows(game, [c[0] for c in claims], "solve", *attacker)):
            self.assertNotIn(result, ("unknown", "recorded"), line)
            self.assertEqual(row["verdict"], "nomate" if result == "fails" else "mate", line)
            self.assertEqual(row["plies"] == 0, result in ("checkmate", "futile"), line)

    def test_every_move_and_verdict_in_each_game(self):
        for game in GAMES:
            rows = json_rows(tsume("solve", SOURCE / f"problems/{game}.tsv", "--max-plies", 5, "--json").stdout)
            for sfen in [row["sfen"] for row in rows if row["plies"] == 5][:2]:
                self.compare(game, sfen, quiz_of(sfen, "--game", game))

    def test_only_a_problem_with_its_answer_has_one(self):
        for command, record in [
            ("solve", NO_MATE), ("convert", MATE_IN_3), ("convert", "position startpos moves 7g7f")
        ]:
            self.assertEqual(quizzes(tsume(command, "--to", "html", stdin=record).stdout), [])
        self.run_tsume(stdin=f"sfen {MATE_IN_3}\nsolve\nsave a.html\n")
        (saved,) = quizzes((self.folder / "a.html").read_text("utf-8"))
        self.assertEqual(results(saved["turns"][0]), results(quiz_of(MATE_IN_3)["turns"][0]))

    def test_a_record_is_not_taken_at_its_word(self):
        wrong = quiz_of(f"sfen {MATE_IN_3} moves S*5b", command="convert")["turns"][0]
        self.assertEqual(results(wrong)["▲５二銀打"], "fails")
        self.assertEqual(results(wrong)["▲５二馬"], "mates")
        unfinished = quiz_of(f"sfen {MATE_IN_3} moves 8e5b", command="convert")["turns"]
        self.assertIn("checkmate", results(unfinished[1]).values())

    def test_what_a_limit_leaves_open_says_so(self):
        rows = json_rows(tsume("solve", SOURCE / "problems/shogi.tsv", "--json").stdout)
        row = max(rows, key=lambda row: row["plies"])
        record = f"sfen {row['sfen']} moves {' '.join(row['line'])}"
        turns = quiz_of(record, "--nodes", 8, command="audit")["turns"]
        self.assertEqual(len(turns), (row["plies"] + 1) // 2)
        self.assertEqual(turns[0]["checks"][0][1], "recorded")
        self.assertEqual(set(list(results(turns[0]).values())[1:]), {"unknown"})

    def test_the_size_is_bounded(self):
        quiz = quiz_of(MANY_MATES, "--length", "any")
        counts = [len(turn["checks"]) for turn in quiz["turns"]]
        on_line = 1
        while len(quiz["turns"][on_line - 1]["checks"][0]) == 4:
            on_line += 1
        self.assertGreaterEqual(sum(counts[on_line:]), SIDE_CHECKS)
        self.assertLess(sum(counts[on_line:-1]), SIDE_CHECKS)
        self.assertIn(3, [len(c) for turn in quiz["turns"] for c in turn["checks"] if c[1] in ("mates", "later")])
