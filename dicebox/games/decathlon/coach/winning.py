"""Playing to win: each value is a chance, with a shared win split evenly."""

from functools import lru_cache

import numpy as np
from attrs import evolve

from dicebox.core.dice import FACES, Dice
from dicebox.core.lineup import Lineup
from dicebox.core.work import announce
from dicebox.games.decathlon.coach import judges, points
from dicebox.games.decathlon.coach.models import contents, event_of
from dicebox.games.decathlon.coach.places import Moment, moment_of, options_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.backward import node_values
from dicebox_kernels.decathlon.choice import TIE, best_option, expected
from dicebox_kernels.decathlon.duel import Duel
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.finale import Finale
from dicebox_kernels.decathlon.totals import tie_splits


def error(game: Decathlon) -> float:
    players, scoring, done = len(game.players), game.options.scoring, len(game.position.done)
    events = contents(game.options.events)
    if game.over or judges.is_exact(events[done:], scoring, players):
        return 0.0
    return judges.estimate_error(events, done, scoring, players)


def _is_exact(moment: Moment) -> bool:
    return judges.is_exact(moment.events, moment.scoring, len(moment.seats))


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
    moment = moment_of(game)
    return moment.by_seat(_by_place(moment, options_of(current, moment.plan)).tolist())


@lru_cache(16)
def node_chances(moment: Moment) -> Floats:
    """The mover's chance to win at each node of their turn."""
    players = len(moment.seats)
    if players == 1:
        return np.ones(moment.plan.size)
    announce()
    if _is_exact(moment):
        event = event_of(moment.events[0]).holding(moment.field)
        payoff = _duel(event, evolve(moment, cards=(0, 0), turn=0, place=0)).payoff(moment.field)
    else:
        payoff = judges.estimate(moment.events, moment.scoring, players).payoff(moment.field)
    return node_values(moment.plan, payoff)[:, 0].clip(0, 1)


@lru_cache(4)
def _duel(event: Event, opening: Moment) -> Duel:
    return judges.duel(event, opening.events, opening.scoring, opening.order, opening.field)


def _by_place(moment: Moment, options: Ints) -> Floats:
    """Everyone's chance, once the mover has taken the best of these options."""
    chances = node_chances(moment)[options]
    node = options[best_option([chances, *points.criteria(moment, options)])]
    shares = _rival_shares(moment)[node].copy()
    shares[moment.place] = 0
    shares *= (1 - chances.max()) / (shares.sum() or 1)
    shares[moment.place] = chances.max()
    return np.asarray(shares)


@lru_cache(16)
def _rival_shares(moment: Moment) -> Floats:
    """By node, weights by which the others share the wins that the mover does not get."""
    players, plan = len(moment.seats), moment.plan
    if players <= 2:
        return np.broadcast_to(1.0, (plan.size, players))
    announce()
    judge, field = judges.estimate(moment.events, moment.scoring, players), moment.field
    if isinstance(judge, Finale):
        criteria = [node_chances(moment), *points.criteria(moment, np.arange(plan.size))]
        return expected(plan, criteria, judge.shares(field)[0])
    # A trace of the game in which the mover is far behind decides, if they look sure to win.
    behind = field.standing.copy()
    behind[:, moment.place] = behind.min() - 1000
    shares = judge.chances(field) + 1e-9 * judge.chances(field._replace(standing=behind))
    return np.broadcast_to(shares, (plan.size, players))


def _in_roll_off(game: Decathlon, lineup: Lineup) -> tuple[float, ...]:
    """Tied players are alike, so each place in the order is worth the same to any of them."""
    opening = moment_of(game)
    if len(opening.seats) == 2 and not lineup.rolls:
        return 0.5, 0.5
    worth, first = _before_event(opening).copy(), len(lineup.order)
    for number, tied in enumerate(lineup.waiting):
        places = slice(first, first := first + len(tied))
        if number == 0 and lineup.rolls and np.ptp(worth[places]) > TIE:
            worth[places] = _chances_of_places(lineup.rolls, len(tied)) @ worth[places]
        else:
            worth[places] = worth[places].mean()
    return opening.by_seat(worth.tolist())


@lru_cache(4)
def _before_event(moment: Moment) -> Floats:
    players = len(moment.seats)
    if not _is_exact(moment):
        announce()
        judge = judges.estimate(moment.events, moment.scoring, players)
        if not isinstance(judge, Finale):
            return judge.chances(moment.field)
    return _by_place(moment, np.array([moment.plan.start]))


def _chances_of_places(rolls: Dice, players: int) -> Floats:
    """By player, the chance of each place in a roll-off. A fraction on each die splits ties."""
    dice = [(roll,) for roll in rolls] + [tuple(FACES)] * (players - len(rolls))
    fractions, weights = tie_splits(players)
    chances = {}
    for own in set(dice):
        scores, others = np.add.outer(own, fractions).reshape(-1, 1), list(dice)
        others.remove(own)
        ahead = {
            die: (np.add(die, 1) - scores).clip(0, 1).mean(1, keepdims=True) for die in set(others)
        }
        places = np.eye(1, players)
        for die in others:
            places = places + ahead[die] * (np.roll(places, 1, axis=1) - places)
        chances[own] = np.tile(weights, len(own)) @ places / len(own)
    return np.array([chances[die] for die in dice])
