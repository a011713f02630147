"""The referee of match.py. It shares no code with the engine, so that it can catch its faults."""

import re
from collections.abc import Iterator
from typing import Optional

Square = tuple[int, int]  # file, rank
Board = dict[Square, str]  # SFEN letters; sente's are upper case
Result = tuple[float, str]  # sente's score, and why

# The start, the depth of the promotion zone, and sente's score after a fourfold repetition.
GAMES = {
    "shogi": ("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL", 3, 0.5),
    "minishogi": ("rbsgk/4p/5/P4/KGSBR", 1, 0.0),
    "judkins": ("rbnsgk/5p/6/6/P5/KGSNBR", 2, 0.5),
    "gorogoro": ("sgkgs/5/1ppp1/1PPP1/5/SGKGS", 2, 0.5),
    "56shogi": ("rbsgk/4p/5/5/P4/KGSBR", 2, 0.5),
}
LONGEST_GAME = 400

CROSS = [(0, -1), (0, 1), (-1, 0), (1, 0)]
DIAGONAL = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
GOLD = CROSS + DIAGONAL[:2]
STEPS = {
    "P": CROSS[:1],
    "N": [(-1, -2), (1, -2)],
    "S": DIAGONAL + CROSS[:1],
    "K": CROSS + DIAGONAL,
    "+B": CROSS,
    "+R": DIAGONAL,
    **{kind: GOLD for kind in ("G", "+P", "+L", "+N", "+S")},
}
SLIDES = {"L": CROSS[:1], "B": DIAGONAL, "+B": DIAGONAL, "R": CROSS, "+R": CROSS}
RANKS_NEEDED = {"P": 1, "L": 1, "N": 2}
MOVE = re.compile(r"(?:([PLNSGBR])\*|([1-9][a-i]))([1-9][a-i])(\+?)")


def square_of(text: str) -> Square:
    return int(text[0]), ord(text[1]) - ord("a") + 1


def owned(kind: str, sente: bool) -> str:
    return kind if sente else kind.lower()


class Referee:
    def __init__(self, game: str) -> None:
        start, self.zone, self.repetition_score = GAMES[game]
        rows = [re.sub(r"\d", lambda run: " " * int(run[0]), row) for row in start.split("/")]
        self.game, self.files, self.ranks = game, len(rows[0]), len(rows)
        self.board: Board = {
            (self.files - column, rank): piece
            for rank, row in enumerate(rows, 1)
            for column, piece in enumerate(row)
            if piece != " "
        }
        self.held = ""  # both hands
        self.sente = True
        self.moves: list[str] = []
        self.seen = [self.identity()]
        self.checks = [False]

    def identity(self) -> object:
        return frozenset(self.board.items()), "".join(sorted(self.held)), self.sente

    def ranks_ahead(self, square: Square, sente: bool) -> int:
        return square[1] - 1 if sente else self.ranks - square[1]

    def reach(self, board: Board, origin: Square) -> Iterator[Square]:
        piece = board[origin]
        sign = 1 if piece.isupper() else -1
        for table, limit in ((STEPS, 1), (SLIDES, 8)):
            for across, down in table.get(piece.upper(), ()):
                for distance in range(1, limit + 1):
                    to = origin[0] + across * distance, origin[1] + sign * down * distance
                    if not (1 <= to[0] <= self.files and 1 <= to[1] <= self.ranks):
                        break
                    yield to
                    if to in board:
                        break

    def in_check(self, board: Board, sente: bool) -> bool:
        king = next(square for square, piece in board.items() if piece == owned("K", sente))
        return any(
            piece.isupper() != sente and king in self.reach(board, square)
            for square, piece in board.items()
        )

    def after_drop(self, board: Board, piece: str, to: Square) -> Optional[Board]:
        sente, is_pawn = piece.isupper(), piece in "Pp"
        after = {**board, to: piece}
        if (
            to in board
            or not (to[0] <= self.files and to[1] <= self.ranks)
            or self.ranks_ahead(to, sente) < RANKS_NEEDED.get(piece.upper(), 0)
            or (is_pawn and any(at[0] == to[0] and it == piece for at, it in board.items()))
            or self.in_check(after, sente)
            or (is_pawn and self.in_check(after, not sente) and not self.can_move(after, not sente))
        ):
            return None
        return after

    def after_move(self, board: Board, origin: Square, to: Square, up: bool) -> Optional[Board]:
        piece = board[origin]
        sente = piece.isupper()
        if to not in self.reach(board, origin) or (to in board and board[to].isupper() == sente):
            return None
        nearest = min(self.ranks_ahead(origin, sente), self.ranks_ahead(to, sente))
        if up and (piece.upper() not in tuple("PLNSBR") or nearest >= self.zone):
            return None
        if not up and self.ranks_ahead(to, sente) < RANKS_NEEDED.get(piece.upper(), 0):
            return None
        after = {**board, to: "+" + piece if up else piece}
        del after[origin]
        return None if self.in_check(after, sente) else after

    def can_move(self, board: Board, sente: bool) -> bool:
        return any(
            self.after_move(board, origin, to, up)
            for origin, piece in board.items()
            if piece.isupper() == sente
            for to in self.reach(board, origin)
            for up in (False, True)
        ) or any(
            self.after_drop(board, piece, (file, rank))
            for piece in set(self.held)
            if piece.isupper() == sente
            for file in range(1, self.files + 1)
            for rank in range(1, self.ranks + 1)
        )

    def play(self, move: str) -> bool:
        """Plays a USI move if it is legal."""
        parts = MOVE.fullmatch(move)
        if not parts:
            return False
        kind, origin, to, up = parts[1], parts[2], square_of(parts[3]), bool(parts[4])
        after, held = None, self.held
        if kind and not up and owned(kind, self.sente) in held:
            after = self.after_drop(self.board, owned(kind, self.sente), to)
            held = held.replace(owned(kind, self.sente), "", 1)
        elif origin and square_of(origin) in self.board:
            if self.board[square_of(origin)].isupper() == self.sente:
                after = self.after_move(self.board, square_of(origin), to, up)
                held += self.board.get(to, "").lstrip("+").swapcase()
        if not after:
            return False
        self.board, self.held, self.sente = after, held, not self.sente
        self.moves.append(move)
        self.seen.append(self.identity())
        self.checks.append(self.in_check(after, self.sente))
        return True

    def may_declare(self) -> bool:
        entered = [
            piece.upper()[-1]
            for square, piece in self.board.items()
            if piece.isupper() == self.sente and self.ranks_ahead(square, self.sente) < self.zone
        ]
        hand = [piece.upper() for piece in self.held if piece.isupper() == self.sente]
        points = sum(5 if kind in "BR" else 1 for kind in entered + hand if kind != "K")
        in_place = self.game == "shogi" and "K" in entered and len(entered) > 10
        return in_place and not self.checks[-1] and points >= 27 + self.sente

    def mover_loses(self, why: str) -> Result:
        return float(not self.sente), why

    def mover_wins(self, why: str) -> Result:
        return float(self.sente), why

    def result(self) -> Optional[Result]:
        if not self.can_move(self.board, self.sente):
            return self.mover_loses("mate")
        if self.seen.count(self.seen[-1]) == 4:
            checks = self.checks[self.seen.index(self.seen[-1]) + 1 :]
            if all(checks[1::2]):
                return self.mover_wins("perpetual check")
            if all(checks[::2]):
                return self.mover_loses("perpetual check")
            return self.repetition_score, "repetition"
        return (0.5, "length") if len(self.moves) >= LONGEST_GAME else None
