"""Strict and book lengths against the referee's, on random positions of each small game, and book
lengths against the composers'.

TSUME_REFEREE_EFFORT, the lists of checks that the referee may make for a position, sets how deep it goes.
"""

import collections
import csv
import os
import random
import re
import sys

from program import ProgramTest, json_rows, table, tsume
from reference import SHARED, load_referee, problem_rows

POSITIONS = 2000
EFFORT = int(os.environ.get("TSUME_REFEREE_EFFORT", "24"))
DEEPEST = 11
referee = load_referee()


class TooDeep(Exception):
    pass


class MeteredGame:
    """A game that remembers its lists of checks, and makes only so many."""

    def __init__(self, game, effort):
        self.game, self.names, self.king, self.moves = game, game.names, game.king, game.moves
        self.effort, self.lists = effort, {}

    def checks(self, pos):
        if pos not in self.lists:
            if len(self.lists) >= self.effort:
                raise TooDeep
            self.lists[pos] = list(self.game.checks(pos))
        return self.lists[pos]


def judge(game, pos, book):
    """The length and first moves, or None and the depth to which there is no mate."""
    depth = 0
    try:
        while depth < DEEPEST:
            if found := referee.shortest_mate(game, pos, depth + 1 | 1, book):
                return found
            depth = depth + 1 | 1
    except TooDeep:
        pass
    return None, depth


def scattered(game, rng):
    """The game's pieces, most of them the attacker's, on the board and in both hands."""
    pieces = [piece.upper() for piece in game.parse("startpos").board if piece]
    while True:
        board, hands = [""] * len(game.names), ""
        squares = rng.sample(range(len(board)), len(board))
        squares[-2:] = sorted(squares[-2:], reverse=True)  # the king is mostly near its own end
        board[squares.pop()] = game.king.lower()
        if rng.random() < 0.3:
            board[squares.pop()] = game.king
        for piece in (piece for piece in pieces if piece != game.king):
            place = rng.choices("AdHh-", (5, 2, 2, 2, 1))[0]
            if place in "Ad":
                promotes = "+" + piece in game.pieces and rng.random() < 0.25
                board[squares.pop()] = "+" * promotes + (piece if place == "A" else piece.lower())
            elif place != "-":
                hands += piece if place == "H" else piece.lower()
        black = rng.random() < 0.5
        if not black:
            board, hands = [piece.swapcase() for piece in reversed(board)], hands.swapcase()
        pos = referee.Position(tuple(board), "".join(sorted(hands)), black)
        try:
            game.validate(pos)
        except ValueError:
            continue
        if not game.in_check(pos, black) and not game.ended_by_try(pos):
            return game.sfen(pos)


def solve(name, sfens, *options):
    result = tsume("solve", "--json", "--threads", 1, "--game", name, *options, stdin="\n".join(sfens))
    rows = json_rows(result.stdout)
    assert len(rows) == len(sfens), result.stderr
    return rows


def choose(name, game):
    """Random positions with the referee's effort for each. A short search picks out likely mates."""
    rng = random.Random(name)
    pool = list(dict.fromkeys(scattered(game, rng) for _ in range(5 * POSITIONS)))
    book, strict = (
        [row["longest"] for row in solve(name, pool, "--length", rule, "--max-plies", 9, "--nodes", 150)]
        for rule in ("book", "strict")
    )
    futile = [sfen for sfen, a, b in zip(pool, book, strict) if a and b and a != b]
    longer = [sfen for sfen, plies in zip(pool, book) if plies and plies > 1]
    # The referee gets furthest where there are few checks.
    listed = json_rows(tsume("moves", "--checks", "--json", "--game", name, stdin="\n".join(pool)).stdout)
    checks = {sfen: len(row["moves"]) for sfen, row in zip(pool, listed)}
    mates = sorted(futile, key=checks.get)[: POSITIONS // 8] + sorted(longer, key=checks.get)
    efforts = dict.fromkeys(mates[: POSITIONS // 4], EFFORT)
    for sfen in futile + [sfen for sfen in pool if checks[sfen]] + pool:
        if len(efforts) < POSITIONS:
            efforts.setdefault(sfen, EFFORT // 10)
    return efforts


class Lengths(ProgramTest):
    def compare_mates(self, name, mates, *options):
        for row, (sfen, (length, first)) in zip(solve(name, list(mates), *options), mates.items()):
            with self.subTest(sfen=sfen, options=options):
                self.assertEqual((row["verdict"], row["longest"]), ("mate", length))
                self.assertIn(row["line"][0], first)
                self.assertTrue(row["shortest"] or not options)

    def compare(self, name, rule, judged):
        mates = {sfen: found for sfen, found in judged.items() if found[0]}
        if rule == "book":
            self.compare_mates(name, mates)
        self.compare_mates(name, mates, "--length", rule, "--shortest")
        for depth in sorted({depth for length, depth in judged.values() if not length}):
            sfens = [sfen for sfen, found in judged.items() if found == (None, depth)]
            rows = solve(name, sfens, "--length", rule, "--max-plies", depth)
            self.assertEqual([row["sfen"] for row in rows if row["verdict"] != "nomate"], [])
        lengths = collections.Counter(length for length, _ in mates.values())
        print(f"# {name} {rule}: mates by length {sorted(lengths.items())}", file=sys.stderr)
        self.assertGreater(len(mates), 50)

    def check_game(self, name):
        game = referee.GAMES[name]
        judged = {"strict": {}, "book": {}}
        for sfen, effort in choose(name, game).items():
            metered = MeteredGame(game, effort)
            for rule in ("book", "strict"):
                judged[rule][sfen] = judge(metered, game.parse(sfen), rule == "book")
        self.assertEqual(len(judged["book"]), POSITIONS)
        for rule, answers in judged.items():
            self.compare(name, rule, answers)

    def test_minishogi(self):
        self.check_game("minishogi")

    def test_judkins(self):
        self.check_game("judkins")

    def test_gorogoro(self):
        self.check_game("gorogoro")

    def test_56shogi(self):
        self.check_game("56shogi")

    def test_dobutsu(self):
        self.check_game("dobutsu")

    def test_onerow(self):
        self.check_game("onerow")

    def test_the_examples_of_the_conventions(self):
        text = (SHARED / "conventions.md").read_text(encoding="utf-8")
        examples = re.findall(r"^\| `(\S+ [bw] .+?)`( \(minishogi\))? \| (.+?) \| (.+?) \|", text, re.M)
        self.assertEqual(len(examples), 6)
        for sfen, is_small, *lengths in examples:
            name = "minishogi" if is_small else "shogi"
            for rule, length in zip(("book", "strict"), lengths):
                with self.subTest(sfen=sfen, rule=rule):
                    if length == "not 1":
                        row = solve(name, [sfen], "--length", rule, "--max-plies", 1)[0]
                        self.assertEqual(row["verdict"], "nomate")
                    else:
                        self.assertEqual(solve(name, [sfen], "--length", rule)[0]["plies"], int(length))
        sfen, line = re.search(r"in `(.+?)` the line is `(.+?)`", text).groups()
        self.assertEqual(solve("shogi", [sfen])[0]["line"], line.split())


class ComposersLengths(ProgramTest):
    def differing(self, name, wanted, *options, stated=True):
        """The ids of the wanted rows whose answer has another length than the table's."""
        with open(SHARED / "problems" / name, encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if wanted(row["id"])]
        columns = ("id", "sfen", "plies") if stated else ("id", "sfen")
        text = table(*(tuple(row[column] for column in columns) for row in rows), columns=" ".join(columns))
        answers = json_rows(tsume("solve", "--json", "--threads", 1, *options, stdin=text).stdout)
        self.assertEqual(len(answers), len(rows))
        self.assertTrue(rows)
        return [row["id"] for row, answer in zip(rows, answers) if answer["plies"] != int(row["plies"])]

    def test_modern_works(self):
        # The first has a better defence than the published one, and the second is slow to prove.
        self.assertEqual(self.differing("modern.tsv", lambda id_: id_ != "yumei3-0123"), ["yumei1-0224"])

    def test_long_works(self):
        self.assertEqual(self.differing("long.tsv", {"ambergris", "hashimoto587"}.__contains__), [])

    def test_a_short_cut_is_found_though_the_length_is_not_proved(self):
        lengths = {"zuko-009": 31, "zuko-031": 31, "zuko-036": 13, "zuko-075": 19}
        sfens = [row["sfen"] for row in problem_rows("zuko") if row["id"] in lengths]
        self.assertEqual([row["longest"] for row in solve("shogi", sfens)], list(lengths.values()))

    def test_an_edo_composers_line(self):
        wanted = {"zuko-007", "zuko-015", "zuko-033", "zuko-069"}.__contains__
        self.assertEqual(len(self.differing("zuko.tsv", wanted, stated=False)), 4)
        self.assertEqual(self.differing("zuko.tsv", wanted, "--classical", stated=False), [])

    def test_the_stated_length_guides_the_guess(self):
        wanted = {"zuko-012", "zuko-015", "zuko-067", "zuko-091"}.__contains__
        self.assertEqual(self.differing("zuko.tsv", wanted, "--classical"), [])
