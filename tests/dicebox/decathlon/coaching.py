"""Positions for the coach's tests."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

from attrs import evolve

import dicebox
from dicebox import bots
from dicebox.core.history import History
from dicebox.core.lineup import Lineup
from dicebox.decathlon.rules.game import Position, _begin


def new(players, **options):
    names = [f"P{seat}" for seat in range(players)]
    return dicebox.new("decathlon", names, **{"seed": 1, **options})


def standing_at(standing, **options):
    """A game whose first event begins from this standing."""
    game = new(len(standing), **options)
    lineup = Lineup.by_standing(standing, game.options.order)
    position = Position(standing, (), _begin(game.event, lineup))
    return evolve(game, history=History(position))


def played(game, *moves):
    """Each move is its text, or the faces of a roll."""
    for move in moves:
        game = game.play(move) if isinstance(move, str) else game.play("roll", dice=move)
    return game


def positions(game):
    """The unfinished positions of a game of mostly sensible moves, with some wild ones."""
    whim = Random(game.seed)
    while not game.over:
        yield game
        game = game.play(bots.random(game) if whim.random() < 0.25 else bots.casual(game))


@cache
def throws(count):
    """Each sorted throw with its chance."""
    ways = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))
    return [(dice, number / 6**count) for dice, number in ways.items()]
