"""Playing to win: each value is a chance, with a shared win split evenly."""

from functools import lru_cache

import numpy as np
from attrs import evolve

from dicebox.core.dice import FACES
from dicebox.core.lineup import Lineup
from dicebox.decathlon.coach import judges
from dicebox.decathlon.coach.places import Moment, moment_of, options_of
from dicebox.decathlon.rules.game import Contest, Decathlon
from dicebox.progress import announce
from dicebox_kernels.decathlon.arrays import Floats
from dicebox_kernels.decathlon.backward import node_values
from dicebox_kernels.decathlon.duel import Duel


def error(game: Decathlon) -> float:
    players, options = len(game.players), game.options
    if game.over or players == 1 or judges.is_exact(players, options.scoring):
        return 0.0
    return judges.estimate_error(len(options.events), options.scoring)


def move_values(game: Decathlon, contest: Contest) -> tuple[float, ...]:
    moment = moment_of(game)
    return tuple(node_chances(moment)[options_of(contest, moment.plan)].tolist())


def seat_values(game: Decathlon) -> tuple[float, ...]:
    current = game.position.current
    if current is None:
        winners = game.winners
        return tuple((name in winners) / len(winners) for name in game.players)
    if isinstance(current, Lineup):
        return _in_roll_off(game, current)
    moment, chance = moment_of(game), max(move_values(game, current))
    chances = (1 - chance) * _rival_shares(moment)
    chances[moment.place] = chance
    return moment.by_seat(chances.tolist())


@lru_cache(16)
def node_chances(moment: Moment) -> Floats:
    """The mover's chance to win at each node of their turn."""
    players = len(moment.seats)
    if players == 1:
        return np.ones(moment.plan.size)
    announce()
    if judges.is_exact(players, moment.scoring):
        payoff = _duel(evolve(moment, cards=(0, 0), turn=0, place=0)).payoff(moment.field)
    else:
        payoff = judges.estimate(moment.events, moment.scoring, players).payoff(moment.field)
    return node_values(moment.plan, payoff)[:, 0].clip(0, 1)


@lru_cache(4)
def _duel(opening: Moment) -> Duel:
    return judges.duel(opening.events, opening.order, opening.field)


@lru_cache(16)
def _rival_shares(moment: Moment) -> Floats:
    """How the others share the wins that the mover does not get."""
    players = len(moment.seats)
    if players <= 2:
        return np.ones(players)
    announce()
    judge, field = judges.estimate(moment.events, moment.scoring, players), moment.field
    # A trace of the game in which the mover is far behind decides, if they look sure to win.
    behind = field.standing - 1000 * (np.arange(players) == moment.place)
    shares = judge.chances(field) + 1e-9 * judge.chances(field._replace(standing=behind))
    shares[moment.place] = 0
    return shares / float(shares.sum())


def _in_roll_off(game: Decathlon, lineup: Lineup) -> tuple[float, ...]:
    players = len(game.players)
    if not judges.is_exact(players, game.options.scoring):
        return _before_event(moment_of(game))
    # Level players are alike, so going first is worth the same to either.
    opening = moment_of(game)
    first = float(node_chances(opening)[opening.plan.start]) if lineup.rolls else 0.5
    starts = np.mean([np.sign(mine - other) for mine in lineup.rolls for other in FACES] or [0])
    chance = 0.5 + float(starts) * (first - 0.5)
    return chance, 1 - chance


@lru_cache(4)
def _before_event(moment: Moment) -> tuple[float, ...]:
    announce()
    judge = judges.estimate(moment.events, moment.scoring, len(moment.seats))
    return moment.by_seat(judge.chances(moment.field).tolist())
