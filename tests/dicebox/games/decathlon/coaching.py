"""Positions for the coach's tests."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import dicebox
from dicebox.analysis import bots


def new(players, **options):
    names = [f"P{seat}" for seat in range(players)]
    return dicebox.new("decathlon", names, **{"seed": 1, **options})


def standing_at(standing, **options):
    """A game whose first event begins from this standing."""
    scores = {f"P{seat}": score for seat, score in enumerate(standing)}
    return new(len(standing), scores=scores, **options)


def played(game, *moves):
    """Each move is its text, or the faces of a roll."""
    for move in moves:
        game = game.play(move) if isinstance(move, str) else game.play("roll", dice=move)
    return game


def positions(game, marks=0.0):
    """The unfinished positions of a game of mostly sensible moves, with some wild ones.

    `marks` is the share of attempts whose result is typed in.
    """
    whim = Random(game.seed)
    while not game.over:
        yield game
        possible = sorted(getattr(game.position.current, "possible_marks", ()), key=str)
        if marks and possible and whim.random() < marks:
            mark = whim.choice(possible)
            game = game.play("foul" if mark is None else f"mark {mark}")
            continue
        game = game.play(bots.random(game) if whim.random() < 0.25 else bots.casual(game))


@cache
def throws(count):
    """Each sorted throw with its chance."""
    ways = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))
    return [(dice, number / 6**count) for dice, number in ways.items()]
