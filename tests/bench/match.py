#!/usr/bin/env python3
"""Plays tsume's levels against each other and its top level against other engines.

    match.py build/tsume --ladder
    match.py build/tsume --gnushogi PATH --gnuminishogi PATH --fairy PATH

Colours alternate, one engine thinks at a time, and every move is refereed. Only tsume can lose on
time: a peer's overruns are counted and forgiven. The status is 1 if tsume misses a target, plays an
illegal move or loses on time.
"""

import argparse
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

from match_players import Fairy, Gnu, Player, Tsume
from match_referee import GAMES, Referee, Result

TOP_LEVEL = 5
LADDER_TARGET, GNU_TARGET = 70, 75  # percent
ROW = "{:10} {:8} {:16} {:>11} {:>6} {:>12} {:>8} {:>8}"


@dataclass
class Side:
    player: Player
    seconds: float = 0
    moves: int = 0
    illegal: int = 0
    late: int = 0
    scores: Counter[float] = field(default_factory=Counter)


def play_game(referee: Referee, sides: list[Side], args: argparse.Namespace) -> Result:
    clocks = [args.time, args.time]
    while not (result := referee.result()):
        turn = len(referee.moves) % 2
        side, began = sides[turn], time.monotonic()
        move = side.player.move(referee.moves, clocks, args.increment)
        spent = time.monotonic() - began
        side.seconds += spent
        side.moves += 1
        is_tsume = isinstance(side.player, Tsume)
        clocks[turn] += args.increment  # as in USI, it may be used on this move
        if spent > clocks[turn] and not (is_tsume and side.player.nodes):
            side.late += 1
            if is_tsume:
                return referee.mover_loses("time")
        clocks[turn] = max(clocks[turn] - spent, 0)
        if move == "resign":
            return referee.mover_loses("resignation")
        if move == "win" and referee.may_declare():
            return referee.mover_wins("declaration")
        if not referee.play(move):
            side.illegal += 1
            return referee.mover_loses(f"illegal move {move}")
    return result


def play_match(
    game: str, players: list[Player], games: int, target: int, args: argparse.Namespace
) -> bool:
    """Prints the first player's row, and returns whether it is good enough."""
    ours, theirs = both = [Side(player) for player in players]
    try:
        for number in range(games):
            sides = both[::-1] if number % 2 else both
            for index, side in enumerate(sides):
                side.player.new_game(args.seed + 2 * number + index)
            referee = Referee(game)
            score, why = play_game(referee, sides, args)
            ours.scores[score if sides[0] is ours else 1 - score] += 1
            if args.verbose:
                names = " - ".join(side.player.name for side in sides)
                print(f"{names}: {score:g}, {why}:", *referee.moves, file=sys.stderr)
    finally:
        for player in players:
            player.close()
    percent = 100 * (ours.scores[1] + ours.scores[0.5] / 2) / games
    cells = [
        "-".join(str(ours.scores[score]) for score in (1, 0.5, 0)),
        f"{percent:.0f}%",
        "/".join(f"{1000 * side.seconds / max(side.moves, 1):.0f}" for side in both),
        f"{ours.illegal}/{theirs.illegal}",
        f"{ours.late}/{theirs.late}",
    ]
    print(ROW.format(game, ours.player.name, theirs.player.name, *cells), flush=True)
    faults = sum(side.illegal + side.late for side in both if isinstance(side.player, Tsume))
    return percent >= target and faults == 0


def ladder(args: argparse.Namespace) -> list[bool]:
    return [
        play_match(
            game,
            [Tsume(args.tsume, game, level - step, args.top_nodes) for step in (0, 1)],
            args.games or 100,
            LADDER_TARGET,
            args,
        )
        for game in args.game or ("56shogi", "shogi")
        for level in range(2, TOP_LEVEL + 1)
    ]


def peers(args: argparse.Namespace) -> list[bool]:
    matches = [
        (Gnu, args.gnushogi, "shogi", GNU_TARGET),
        (Gnu, args.gnuminishogi, "minishogi", GNU_TARGET),
        (Fairy, args.fairy, "shogi", 0),
        (Fairy, args.fairy, "minishogi", 0),
    ]
    return [
        play_match(
            game,
            [Tsume(args.tsume, game, TOP_LEVEL), peer(path, game)],
            args.games or 20,
            target,
            args,
        )
        for peer, path, game, target in matches
        if path and game in (args.game or GAMES)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tsume")
    parser.add_argument("--ladder", action="store_true", help="each level against the one below")
    for peer in ("gnushogi", "gnuminishogi", "fairy"):
        parser.add_argument(f"--{peer}", metavar="PATH")
    parser.add_argument("--game", action="append", choices=GAMES, help="only this game")
    parser.add_argument("--games", type=int, help="in a match: 100 in the ladder, else 20")
    parser.add_argument("--time", type=float, default=2.0, help="seconds on each clock")
    parser.add_argument("--increment", type=float, default=0.1, help="seconds added a move")
    parser.add_argument("--top-nodes", type=int, default=20000, help="a move, in the ladder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="list the games on standard error")
    args = parser.parse_args()
    if not (args.ladder or args.gnushogi or args.gnuminishogi or args.fairy):
        parser.error("give --ladder or a peer")
    print(ROW.format("game", "player", "against", "W-D-L", "score", "ms a move", "illegal", "late"))
    return 0 if all((ladder(args) if args.ladder else []) + peers(args)) else 1


if __name__ == "__main__":
    sys.exit(main())
