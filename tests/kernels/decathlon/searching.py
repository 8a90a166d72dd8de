"""A plain search of the rules engine, for events that are small enough."""

from dicebox.games.decathlon.rules.heights import Bar, Heights
from dicebox.games.decathlon.rules.rounds import Rounds
from tests.dicebox.games.decathlon.coaching import throws


def opening(shape, order):
    blank = ((),) * len(order)
    if isinstance(shape, Bar):
        return Heights(shape, order, blank, shape.first, order)
    return Rounds(shape, order, blank)


def search(contest, payoff, no_mark=0):
    """The first seat's value, where the second seat works against it."""

    known = {}

    def value(contest):
        if contest.over:
            return payoff(*(no_mark if mark is None else mark for mark in contest.results))
        if (key := contest.key) not in known:
            best = max if contest.seat == 0 else min
            known[key] = best(mean(contest, move) for move in contest.moves)
        return known[key]

    def mean(contest, move):
        listed = throws(contest.dice_due(move))
        return sum(chance * value(contest.step(move, dice)[0]) for dice, chance in listed)

    return value(contest)
