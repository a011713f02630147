"""SVG pictures, and HTML pages as Chromium shows them."""

import functools
import json
import random
import unittest
from xml.etree import ElementTree

from browser import CHROMIUM, Browser
from program import MATE_IN_1, NO_MATE, SOURCE, ProgramTest, tsume

GAMES = ["shogi", "minishogi", "judkins", "gorogoro", "56shogi", "dobutsu", "onerow"]
FIRST = SOURCE / "problems/first.txt"
HOSTILE = "</title></svg></script><script>hacked=1</script><img src=x onerror=hacked=1>&lt;\"']]>"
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


@unittest.skipUnless(CHROMIUM, "chromium is not installed")
class Page(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, html):
        path = self.write("page.html", html)
        self.browser.open(path)
        self.addCleanup(lambda: self.assertEqual(self.browser.faults, []))
        self.addCleanup(lambda: self.assertEqual(self.browser.requests, [path.as_uri()]))

    def read(self, selector, attribute="innerText"):
        return self.browser.value(f"document.querySelector('{selector}').{attribute}")

    def picture(self, number=1):
        return self.read(f"#p{number} svg", "outerHTML")

    def test_the_answer_is_hidden_then_stepped_by_button_and_key(self):
        self.open(self.run_tsume("solve", FIRST, "--to", "html").stdout)
        start = self.picture()
        self.browser.press("ArrowRight")
        self.assertEqual(self.picture(), start)
        self.assertIn("3手詰", self.read("body"))
        self.assertNotIn("１二銀", self.read("body"))
        self.browser.click("summary")
        self.assertIn("１二銀", self.read("body"))
        for how, what, ply, piece, hand in [
            (self.browser.click, "[title$=Next]", 1, ["銀"], ["金"]),
            (self.browser.press, "ArrowRight", 2, ["金"], ["金"]),
            (self.browser.press, "ArrowLeft", 1, ["銀"], ["金"]),
            (self.browser.click, "[title$=Last]", 3, ["金"], ["なし"]),
            (self.browser.press, "ArrowRight", 3, ["金"], ["なし"]),
            (self.browser.click, "[title$=Back]", 2, ["金"], ["金"]),
            (self.browser.click, "[title$=First]", 0, [], ["金", "銀"]),
            (self.browser.click, "li", 1, ["銀"], ["金"]),
        ]:
            how(what)
            self.assertEqual(self.read("output"), f"{ply} / 3")
            self.assertEqual(bold_pieces(self.picture()), piece)
            self.assertEqual(shown_picture(self.picture())[1], [hand, ["残り全部"]])
        self.browser.click("summary")
        self.assertEqual(shown_picture(self.picture()), shown_picture(start))

    def test_every_game_is_replayed_rightly_in_one_collection(self):
        records = [random_game(game) for game in GAMES]
        self.open(convert("\n".join(records), "html"))
        for number, record in enumerate(records, 1):
            self.browser.click(f"#p{number} summary")
            self.browser.press("End")
            self.assertEqual(shown_picture(self.picture(number)), expected_picture(record, "end"))
            self.assertGreater(self.read(f"#p{number} use", "getBBox().width"), 120)

    def test_variations_are_walked_into_and_out_of(self):
        self.open(convert(BRANCHES, "html"))
        self.browser.click("summary")
        self.browser.click("ol[start='3'] li")
        line = "position startpos moves 7g7f 8c8d 2g2f"
        for ply in 3, 2, 1, 0:
            self.assertEqual(shown_picture(self.picture()), expected_picture(line, ply))
            self.browser.press("ArrowLeft")
        self.browser.click("ol[start='1'] li")
        self.assertEqual(self.read("output"), "1 / 1")

    def test_a_very_long_line_is_compact_and_reaches_its_end(self):
        line = "position startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 381 + " 7g7f"
        html = convert(line, "html")
        self.assertLess(len(html.encode()), 100_000)
        self.open(html)
        self.browser.click("summary")
        self.browser.press("End")
        self.assertEqual(self.read("output"), "1525 / 1525")
        self.assertEqual(shown_picture(self.picture()), expected_picture(line, "end"))

    def test_titles_and_comments_stay_text(self):
        self.open(convert(hostile_record(), "html"))
        self.browser.click("summary")
        self.browser.press("End")
        self.browser.call("Page.printToPDF")
        for selector in "title", "h2 span", "header p", "small", "details>p", ".header b":
            self.assertIn(HOSTILE, self.read(selector, "textContent"))
        self.assertEqual(self.browser.value("typeof hacked"), "undefined")
        self.assertEqual(self.browser.value("document.querySelectorAll('script,img').length"), 1)

    def test_on_paper_the_answers_stand_apart(self):
        self.open(tsume("solve", "--to", "html", stdin=f"{MATE_IN_1}\n{NO_MATE}\n").stdout)
        start = shown_picture(self.picture())
        self.browser.click("summary")
        self.browser.press("End")
        self.browser.call("Emulation.setEmulatedMedia", media="print")
        self.addCleanup(self.browser.call, "Emulation.setEmulatedMedia", media="")
        self.browser.value("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(shown_picture(self.picture()), start)
        self.assertNotRegex(self.read("main"), "５二金|不詰")
        self.assertRegex(self.read("#answers"), "(?s)５二金.*不詰")
        breaks = self.browser.value("getComputedStyle(answers).breakBefore")
        self.assertEqual(breaks, "page")
