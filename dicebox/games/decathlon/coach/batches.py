"""Playouts: a game and its bots, handed to the batch kernel."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dicebox.core.lineup import Lineup
from dicebox.games.decathlon.coach import curves, judges
from dicebox.games.decathlon.coach.habits import casual_player
from dicebox.games.decathlon.coach.models import by_shape, contents, event_of, solo_of
from dicebox.games.decathlon.coach.places import midway_of, moment_of
from dicebox.games.decathlon.coach.sizes import Shapes
from dicebox.games.decathlon.rules.events import AnyShape
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox_kernels.decathlon.event import FieldState
from dicebox_kernels.decathlon.players import BatchPlayer, Champion, RandomPlayer, expert
from dicebox_kernels.decathlon.playouts import Schedule, Start

if TYPE_CHECKING:
    from numpy.random import Generator

PLAYERS_AT_ONCE = 1 << 17  # over all the games of a batch
DUELS_AT_ONCE = 20_000  # a batch of duels solves each event once, whatever its size
RIVALS_AT_ONCE = 2000  # whom champions must weigh up, over all the games of a batch


def batch_size(game: Decathlon, bots: Sequence[str]) -> int:
    """How many playouts make a call that is efficient and still short."""
    players = len(game.players)
    if players == 1 or "champion" not in bots:
        return PLAYERS_AT_ONCE // players
    if judges.is_exact(_events_left(game), game.options.scoring, players):
        return DUELS_AT_ONCE
    return max(16, RIVALS_AT_ONCE // (players * bots.count("champion")))


def playouts(
    game: Decathlon,
    bots: Sequence[str],
    count: int,
    rng: "Generator",
    gains: NDArray[np.int16] | None = None,
) -> NDArray[np.int16] | None:
    """Final standings, `count` rows by seats. Each bot makes the moves that it makes in a game.

    `gains`, if given, gets such a table for each event that is left, of what it added.
    """
    if game.options.duplicate:  # the kernel draws kinds of throw, and has no dice to hold in place
        return None
    options, events = game.options, _events_left(game)
    scores = np.tile(np.array(game.standing, np.int16), (count, 1))
    if game.position.current is None:
        return scores

    def players(number: int, field: FieldState) -> list[BatchPlayer]:
        seated = {bot: _player(bot, game, events[number:], field, rng) for bot in set(bots)}
        return [seated[bot] for bot in bots]

    honours, by_seat = curves.terms(options.scoring, options.order)
    schedule = Schedule(partial(map, event_of, events), players, honours, by_seat)
    start, step = _start(game, game.position.current), PLAYERS_AT_ONCE // len(bots)
    for first in range(0, count, step):
        part = None if gains is None else gains[:, first : first + step]
        schedule.play(start, scores[first : first + step], rng, part)
    return scores


def _events_left(game: Decathlon) -> Shapes:
    return contents(game.options.events[len(game.position.done) :])


def _player(
    bot: str, game: Decathlon, events: Shapes, field: FieldState, rng: "Generator"
) -> BatchPlayer:
    shape, players, scoring = events[0], len(game.players), game.options.scoring
    if bot == "random":
        return RandomPlayer(rng)
    if bot == "casual":
        return casual_player(shape)
    if bot == "expert" or players == 1:
        return _expert(shape)
    if judges.is_exact(events, scoring, players):
        event, order = event_of(shape).holding(field), game.options.order
        return Champion(solo_of(shape), judges.duel(event, events, scoring, order, field))
    return Champion(solo_of(shape), judges.estimate(events, scoring, players))


@by_shape
def _expert(shape: AnyShape) -> BatchPlayer:
    return expert(solo_of(shape))


def _start(game: Decathlon, current: Lineup | Contest) -> Start:
    seats = range(len(game.players))
    if isinstance(current, Lineup):
        groups = [*((seat,) for seat in current.order), *current.waiting]
        rank = {seat: number for number, group in enumerate(groups) for seat in group}
        rolled = current.rolled
        ranks, rolls = [rank[seat] for seat in seats], [rolled.get(seat, 0) for seat in seats]
        return Start(ranks, rolls, [0] * len(seats))
    moment = moment_of(game)
    ranks = [current.order.index(seat) for seat in seats]
    cards, midway = [moment.cards[rank] for rank in ranks], midway_of(current, moment.plan)
    return Start(ranks, [0] * len(seats), cards, moment.turn, moment.place, midway)
