"""SVG pictures, and what an HTML page holds. tests/web has the page in browsers."""

import functools
import json
import random
import re
from xml.etree import ElementTree

from program import MATE_IN_1, MATE_IN_3, NO_MATE, ProgramTest, tsume

GAMES = ["shogi", "minishogi", "judkins", "gorogoro", "56shogi", "dobutsu", "onerow"]
HOSTILE = "</title></svg></script><script>hacked=1</script><img src=x onerror=hacked=1>&lt;\"']]>"
TRANSPOSING = "1Rs1k/1RP2/1P3/3B1/5 b b2gs 1"
BRANCHES = """手合割：平手
1 ７六歩(77)
2 ３四歩(33)
3 ２二角成(88)
4 投了
変化：2手
2 ８四歩(83)
3 ６八銀(79)
変化：3手
3 ２六歩(27)
変化：1手
1 ５六歩(57)
"""


def convert(record, target, *options):
    result = tsume("convert", "--to", target, *options, stdin=record)
    assert result.returncode == 0, result.stderr
    return result.stdout


@functools.cache
def random_game(game):
    """A record with captures, drops and promotions, by a choice that favours promotion."""
    choose, line = random.Random(1), "position startpos moves"
    for _ in range(30):
        asking = ["moves", "--game", game, "--ply", "end", "--notation", "usi"]
        moves = tsume(*asking, stdin=line).stdout.split()
        if not moves:
            break
        line += " " + choose.choice(moves + [move for move in moves if move[-1] == "+"] * 9)
    return convert(line, "kifu", "--game", game)


def hostile_record():
    record = json.loads(convert(f"sfen {MATE_IN_1} moves G*5b", "jkf"))
    record["header"] = {"作品名": HOSTILE, "作者": HOSTILE, HOSTILE: HOSTILE + "\x01\uffff"}
    for move in record["moves"]:
        move["comments"] = [HOSTILE]
    return json.dumps(record)


def expected_picture(record, ply):
    """The pieces by column and row, and both hands, from the BOD of that ply."""
    lines = convert(record, "bod", "--ply", ply).splitlines()
    rows = [line[1 : line.rindex("|")] for line in lines if line.startswith("|")]
    pieces = {
        (at // 2, y): row[at : at + 2]
        for y, row in enumerate(rows)
        for at in range(0, len(row), 2)
        if row[at + 1] != "・"
    }
    return pieces, [line[6:].split() for line in reversed(lines) if line[2:6] == "の持駒："]


def with_class(root, name):
    return [element for element in root.iter() if element.get("class") == name]


def shown_picture(svg):
    root = ElementTree.fromstring(svg)
    pieces = {
        (sign * int(text.get("x")) / 40, sign * int(text.get("y")) / 44): mark + text.text
        for group in with_class(root, "side")
        for sign, mark in [(-1, "v") if "rotate(180)" in group.get("transform") else (1, " ")]
        for text in group
    }
    return pieces, [hand.text.split() for hand in with_class(root, "hand")]


def bold_pieces(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter() if text.get("font-weight")]


class Svg(ProgramTest):
    def test_every_game_shows_its_pieces_and_hands(self):
        for game in GAMES:
            record = random_game(game)
            picture = convert(record, "svg", "--ply", "end")
            self.assertEqual(shown_picture(picture), expected_picture(record, "end"), game)

    def test_the_last_move_is_bold(self):
        self.assertEqual(bold_pieces(convert(BRANCHES, "svg")), [])
        for options in [], ["--mirror"], ["--swap-colours"]:
            self.assertEqual(bold_pieces(convert(BRANCHES, "svg", "--ply", 3, *options)), ["馬"])

    def test_only_all_the_rest_is_called_so(self):
        self.assertEqual(shown_picture(convert(MATE_IN_1, "svg"))[1], [["金"], ["残り全部"]])
        self.assertIn("歩十六", convert(MATE_IN_1.replace("17p", "16p"), "svg"))

    def test_titles_stay_text(self):
        root = ElementTree.fromstring(convert(hostile_record(), "svg"))
        self.assertEqual(root.find("{*}title").text, HOSTILE)
        tags = {element.tag.split("}")[1] for element in root.iter()}
        self.assertEqual(tags, {"svg", "title", "desc", "rect", "text", "path", "circle", "g"})

    def test_several_positions_need_a_directory(self):
        both = self.write("both.sfen", f"{MATE_IN_1}\n{NO_MATE}\n")
        result = self.run_tsume("convert", both, "--to", "svg", status=2)
        self.assertIn("holds one position", result.stderr)
        self.run_tsume("convert", both, "--to", "svg", "--output", "out/")
        self.assertEqual(len([ElementTree.parse(path) for path in self.folder.glob("out/*.svg")]), 2)


class Page(ProgramTest):
    def test_the_answer_can_be_read_without_the_script(self):
        text = re.sub("(?s)<script.*?</script>|<.*?>", "", convert(BRANCHES, "html"))
        self.assertIn("▲７六歩▽３四歩▲２二角成投了\n変化 2手目 ▽３四歩に代えて▽８四歩", text)

    def test_a_mate_with_replies_left_says_so(self):
        futile = "8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p 1"
        self.assertIn("詰み（残る合駒は無駄合", tsume("solve", "--to", "html", stdin=futile).stdout)
        self.assertNotIn("詰み（", tsume("solve", "--to", "html", stdin=MATE_IN_3).stdout)

    def test_a_transposition_is_named_in_japanese_notation(self):
        page = tsume("solve", "--tree", "--to", "html", stdin=TRANSPOSING).stdout
        moves = re.findall(r"transposes.*? the variation with (\S+)", page)
        self.assertRegex("".join(move[0] for move in moves), "^[▲▽]+$")

    def test_a_very_long_line_is_compact(self):
        line = "position startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 381 + " 7g7f"
        self.assertLess(len(convert(line, "html").encode()), 150_000)
