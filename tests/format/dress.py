"""Known problems written as books, blogs and forum posts write them."""

import random
import re
from dataclasses import dataclass
from typing import Optional

KANJI = dict(zip("PLNSGBRK", "歩香桂銀金角飛玉"))
KANJI.update(zip(["+P", "+L", "+N", "+S", "+B", "+R"], "と杏圭全馬龍"))
NUMERALS = ["", *"一二三四五六七八九", "十", *("十" + n for n in "一二三四五六七八")]
WIDE = str.maketrans("123456789", "１２３４５６７８９")

HAND_WORDS = ["持駒", "持ち駒", "持 駒", "持　駒", "もち駒", "持ゴマ", "もちごま", "手駒", "手持ち"]
UNKNOWN_WORDS = ["所持品", "使える駒", "ストック", "Mochi"]
SEPARATORS = ["：", ":", "；", "／", "…", "ー", "-", " ", "　", "＝", "→", "は"]
ATTACKERS = ["▲", "☗", "先手の", "攻方", "攻め方の", "☗先手　", "自分の"]
DEFENDERS = ["▽", "△", "後手の", "玉方", "受け方の", "相手の"]
NUMBERED_TITLES = ["第{}問", "問{}", "【第{}問】", "No.{}", "例題{}　3手詰", "## 第{}問", "({})"]
FREE_TITLES = ["頭金", "やさしい問題", "腹銀の手筋", "今日の詰将棋"]
HINTS = ["ヒント：持駒の金は最後に使う", "（ヒント）捨て駒から", "ヒント：決め手は金", "10分で初段"]


@dataclass
class Problem:
    """The defender has every piece that is neither on the board nor in the attacker's hand."""

    sfen: str

    def pieces(self) -> dict[tuple[int, int], str]:
        found = {}
        for rank, row in enumerate(self.sfen.split()[0].split("/"), 1):
            file = 9
            for token in re.findall(r"\d|\+?[A-Za-z]", row):
                if not token.isdigit():
                    found[file, rank] = token
                file -= int(token) if token.isdigit() else 1
        return found

    def hand(self, letters: str) -> list[tuple[str, int]]:
        pairs = re.findall(rf"(\d*)([{letters}])", self.sfen.split()[2])
        return [(KANJI[letter.upper()], int(count or 1)) for count, letter in pairs]


def hand_value(chance: random.Random, hand: list[tuple[str, int]]) -> str:
    counted = chance.choice([lambda n: NUMERALS[n], str, lambda n: f"×{n}", lambda n: f"{n}枚"])
    parts = [name + (counted(count) if count > 1 else "") for name, count in hand]
    return chance.choice(["", " ", "　", "、", "・"]).join(parts) or chance.choice(["なし", "ナシ"])


def hand_line(chance: random.Random, owner: str, value: str, is_plain: bool) -> str:
    if owner and chance.random() < 0.15:
        return f"{owner.rstrip('の　')}　{value}"
    word = chance.choice(HAND_WORDS if is_plain or chance.random() < 0.85 else UNKNOWN_WORDS)
    if chance.random() < 0.15:
        return f"【{owner}{word}】{value}"
    return owner + word + chance.choice(SEPARATORS) + value


def window(chance: random.Random, problem: Problem) -> tuple[list[int], list[int]]:
    """The files from the left and the ranks from the top of all or a part of the board."""
    if chance.random() < 0.5:
        return list(range(9, 0, -1)), list(range(1, 10))
    spans = []
    for values in zip(*problem.pieces()):
        low = chance.choice([1, chance.randint(1, min(values))])
        high = chance.randint(max(values), 9)
        spans.append(list(range(min(low, 7), max(high, min(low, 7) + 2) + 1)))
    return spans[0][::-1], spans[1]


def could_be_small_game(files: list[int], ranks: list[int]) -> bool:
    return (len(files), len(ranks)) in [(5, 5), (6, 6), (5, 6)] and min(files) == min(ranks) == 1


def drawn_board(
    chance: random.Random, problem: Problem, files: list[int], ranks: list[int]
) -> list[str]:
    needs_labels = min(files) > 1 or min(ranks) > 1 or could_be_small_game(files, ranks)
    has_labels = needs_labels or chance.random() < 0.6
    if has_labels and chance.random() < 0.25:
        files, ranks = files[::-1], ranks[::-1]
    style = chance.choice(["bod", "bod", "bars", "ruled", "ascii", "open"])
    if style == "open" and not has_labels:
        style = "bod"
    pieces = problem.pieces()
    marks = (" ", "v") if style in ("bod", "open") else chance.choice(["▲▽", "▲△", "☗☖"])
    empty = " ・" if style in ("bod", "open") else chance.choice(["　　", " ・ "])
    has_left_labels = has_labels and style != "open" and chance.random() < 0.2
    rows = []
    for rank in ranks:
        tokens = [pieces.get((file, rank), "") for file in files]
        cells = [marks[t[-1].islower()] + KANJI[t.upper()] if t else empty for t in tokens]
        if style == "bod" and chance.random() < 0.05 and empty in cells:
            cells[cells.index(empty)] = chance.choice([" 　", "   "])
        bar = {"bod": "", "open": "", "ruled": "│"}.get(style, "|")
        edge = bar or "|"
        row = ("" if style == "open" else edge) + bar.join(cells) + edge
        label = NUMERALS[rank] if has_labels else ""
        rows.append(label + row if has_left_labels else row + label)
    rule = {"ruled": "┼──" * len(files) + "┨", "ascii": "+----" * len(files) + "+"}.get(style)
    if rule:
        rows = [rule] + [line for row in rows for line in (row, rule)]
    elif style == "bod" and chance.random() < 0.7:
        rows = ["+" + "---" * len(files) + "+", *rows, "+" + "---" * len(files) + "+"]
    numbers = "  " + chance.choice([" ", "  ", "　"]).join(map(str, files))
    return [chance.choice([numbers, numbers.translate(WIDE)])] * has_labels + rows


def listed_board(chance: random.Random, problem: Problem) -> list[str]:
    lines = []
    square = chance.choice([lambda f, r: f"{f}{r}", lambda f, r: f"{f}".translate(WIDE) + NUMERALS[r]])
    for owner, is_gote in zip(chance.choice([("攻方", "玉方"), ("先手", "後手")]), (False, True)):
        items = [
            square(*at) + KANJI[token.upper()]
            for at, token in problem.pieces().items()
            if token[-1].islower() == is_gote
        ]
        if items:
            lines.append(owner + chance.choice("：　") + chance.choice("、　").join(items))
    return lines[:: chance.choice([1, -1])]


def dress(
    chance: random.Random, problem: Problem, number: int, is_plain: bool, place: Optional[str]
) -> list[str]:
    """A plain problem has nothing that may rightly be refused. `place` is that of its hand."""
    files, ranks = window(chance, problem)
    # With two kings, a board of a small game's size is that game.
    while (is_plain or "K" in problem.sfen) and could_be_small_game(files, ranks):
        files, ranks = window(chance, problem)
    is_list = chance.random() < 0.15
    board = listed_board(chance, problem) if is_list else drawn_board(chance, problem, files, ranks)
    title = chance.choice(NUMBERED_TITLES).format(number)
    if not is_plain:
        title = chance.choice([title, title, "", chance.choice(FREE_TITLES)])
    above, below = [], []
    owner = chance.choice(["", "", chance.choice(ATTACKERS)])
    hand = hand_line(chance, owner, hand_value(chance, problem.hand("A-Z")), is_plain)
    place = place or chance.choice(["below", "below", "above", "title"])
    if place == "title" and title and any(word in hand for word in HAND_WORDS):
        title += chance.choice(" 　") + hand
    else:
        (below if place == "below" else above).append(hand)
    if chance.random() < 0.4:
        value = hand_value(chance, problem.hand("a-z")) if chance.random() < 0.3 else "残り全部"
        above.append(hand_line(chance, chance.choice(DEFENDERS), value, is_plain))
    if chance.random() < 0.4:
        below.insert(chance.randint(0, len(below)), chance.choice(HINTS))
    return [title] * bool(title) + above + board + below


def document(chance: random.Random, problems: list[Problem], is_plain: bool) -> str:
    place = chance.choice([None, "below", "above", "title"])
    gap = chance.choice([[], [""], [""], ["", ""], ["", "－－－－－－－－", ""]])
    lines: list[str] = []
    for number, problem in enumerate(problems, 1):
        lines += gap * (number > 1) + dress(chance, problem, number, is_plain, place)
    indent = chance.choice(["", "", "", "　", "> "])
    return "".join(indent + line + chance.choice(["\n", "\r\n"]) for line in lines)
