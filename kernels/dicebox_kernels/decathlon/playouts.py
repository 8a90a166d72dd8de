"""Many games played to the end from one position, event by event and turn by turn."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.course import course_of
from dicebox_kernels.decathlon.event import Event, FieldState
from dicebox_kernels.decathlon.medals import awards
from dicebox_kernels.decathlon.players import BatchPlayer

if TYPE_CHECKING:
    from numpy.random import Generator


class Midway(NamedTuple):
    """Where a turn under way stands: its node, and its throw if the dice are on the table."""

    node: int
    throw: int | None = None


@dataclass(frozen=True)
class Start:
    """A position in the first event to play. The sequences go by seat."""

    ranks: Sequence[int]  # the order of play, lowest first; equal ranks have yet to roll off
    rolls: Sequence[int]  # the dice thrown so far in a roll-off, or 0
    cards: Sequence[int]
    turn: int = 0
    place: int = 0
    midway: Midway | None = None


@dataclass(frozen=True)
class Schedule:
    """The events left to play, and who plays them."""

    events: Callable[[], Iterable[Event]]  # made as they come, since some are large
    players: Callable[[int, FieldState], Sequence[BatchPlayer]]  # by seat, as an event begins
    honours: Sequence[int] | None  # None for points scoring
    by_seat: bool

    def play(
        self, start: Start, standing: Ints, rng: "Generator", gains: Ints | None = None
    ) -> None:
        """Bring the standings, a row a game and a column a seat, from the start to the end.

        `gains`, if given, gets such a table for each event, of what it added.
        """
        for number, event in enumerate(self.events()):
            if number == 0:
                seats = _first_order(start, len(standing), rng)
                cards, now = np.array(start.cards, np.int16)[seats], (start.turn, start.place)
            else:
                seats = self._order(standing, rng)
                cards, now = np.zeros_like(standing), (0, 0)
            cells = seats + np.arange(0, standing.size, standing.shape[1])[:, None]
            field = FieldState(seats, standing.take(cells), cards, *now)
            midway = None if number else start.midway
            seated = self.players(number, field)
            for part in field.parts(min(player.games_together for player in seated)):
                _play_event(event, part, seated, midway, rng)
            gained = self._gains(event, cards)
            standing.put(cells, field.standing + gained)
            if gains is not None:
                gains[number].put(cells, gained)

    def _order(self, standing: Ints, rng: "Generator") -> Ints:
        if standing.shape[1] == 1:
            return np.zeros(standing.shape, np.intp)
        # A roll-off puts tied players in a uniformly random order.
        luck = 0 if self.by_seat else rng.random(standing.shape)
        return np.argsort(luck - standing, kind="stable")

    def _gains(self, event: Event, cards: Ints) -> Ints:
        if self.honours is None:
            return event.points[event.result].take(cards)
        return awards(event.result[cards.T], self.honours).T


def _first_order(start: Start, count: int, rng: "Generator") -> Ints:
    ranks, rolls = np.array(start.ranks), np.array(start.rolls)
    if len(set(start.ranks)) == len(ranks):
        return np.tile(ranks.argsort(), (count, 1))
    shape = count, len(ranks)
    dice = np.where(rolls, rolls, rng.integers(1, 7, shape))
    return np.argsort(10 * ranks - dice + rng.random(shape))


def _play_event(
    event: Event,
    field: FieldState,
    by_seat: Sequence[BatchPlayer],
    midway: Midway | None,
    rng: "Generator",
) -> None:
    """Play the turns that are left, and write each on the field's cards."""
    players = list(dict.fromkeys(by_seat))
    roles = np.array([players.index(player) for player in by_seat])[field.seats.T]
    places = len(by_seat)
    for step in range(field.turn * places + field.place, len(event.turns) * places):
        turn, place = divmod(step, places)
        now = field._replace(turn=turn, place=place)
        still_in = event.out.take(field.cards[:, place]) == 0
        for role, player in enumerate(players):
            games = np.flatnonzero(still_in & (roles[place] == role))
            for first in range(0, len(games), player.games_at_once):
                batch = games[first : first + player.games_at_once]
                _play_turn(event, now, batch, player, midway, rng)
        midway = None


def _play_turn(
    event: Event,
    field: FieldState,
    games: Ints,
    player: BatchPlayer,
    midway: Midway | None,
    rng: "Generator",
) -> None:
    plans, after = event.turns[field.turn]
    course = course_of(plans.full)
    node, throw = midway or Midway(plans.full.start)
    if throw is None:
        spots = course.first_spots(node, len(games), rng)
    else:
        spots = np.full(len(games), course.first_spot[node] + throw)
    outcomes = course.walk(spots, player.chooser(course, field, games), rng)
    cards = field.cards[:, field.place]
    cards[games] = after.take(cards[games] * after.shape[1] + outcomes)
