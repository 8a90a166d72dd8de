"""What lies on the table in a Decathlon, for the app and the notebook to draw."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from dicebox.core.dice import Dice
from dicebox.core.lineup import Lineup, Seats, ranked
from dicebox.core.move import Move
from dicebox.games.decathlon.rules.events import HONOURS, awards, shape_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import Finish, Leap, Run


@frozen
class Tray:
    """The dice of the attempt under way, or of the one that the last move ended."""

    event: str
    seat: int
    kept: Dice = ()
    loose: Dice = ()
    forbidden: frozenset[int] = frozenset()  # faces of `loose` that cannot be kept, or that fouled
    unthrown: int = 0
    finish: Finish | None = None


def tray(game: Decathlon) -> Tray:
    """A finished attempt stays on the table until the next move, so that all can see it."""
    before = game.undo() if game.history else game
    was, finish = before.position.current, game.position.finish
    if finish is not None and isinstance(was, Contest):
        fouls = _fouling_faces(was, finish)
        return Tray(str(before.event), was.seat, finish.kept, finish.loose, fouls, 0, finish)
    if isinstance(was, Lineup) and game.history and game.history[-1].dice:
        return Tray(str(before.event), was.seat, loose=game.dice)
    return live_tray(game if game.seat is not None else before)


def live_tray(game: Decathlon) -> Tray:
    """The dice of the player to move."""
    event, seat, current = str(game.event), game.seat or 0, game.position.current
    if not isinstance(current, Rounds):
        return Tray(event, seat, unthrown=game.dice_due(game.moves[0]))
    kept, loose = current.attempt.kept, current.attempt.loose
    if not loose:
        return Tray(event, seat, kept, unthrown=current.shape.dice_due(current.attempt))
    if isinstance(current.shape, Run):
        return Tray(event, seat, kept, loose)
    keepable = {face for move in game.moves for face in move.faces}
    return Tray(event, seat, kept, loose, frozenset(loose) - keepable)


def to_pick(game: Decathlon) -> Dice:
    """The throw that some dice are to be kept from. A run's set is kept whole."""
    return live_tray(game).loose if game.moves and game.moves[0].faces else ()


def keeping(game: Decathlon, places: Iterable[int]) -> Move:
    loose = to_pick(game)
    return Move("keep", tuple(sorted(loose[place] for place in places)))


def places_of(game: Decathlon, move: Move) -> frozenset[int]:
    loose, places = to_pick(game), set[int]()
    for face in move.faces:
        places.add(next(p for p, f in enumerate(loose) if f == face and p not in places))
    return frozenset(places)


def sensible_keeps(game: Decathlon) -> list[Move]:
    """The best keep of each number of dice, fewest first: the highest, or in a run-up the lowest.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["discus"]).play("roll", [2, 6, 1, 4, 3])
    >>> sensible_keeps(game)
    [<Move keep 6>, <Move keep 4 6>, <Move keep 2 4 6>]
    """
    low = game.event is not None and isinstance(shape_of(game.event), Leap) and not game.run_up
    worst_first = sorted(game.moves, key=lambda move: sum(move.faces), reverse=low)
    best = {len(move.faces): move for move in worst_first if move.faces}
    return [best[count] for count in sorted(best)]


def ended_an_event(game: Decathlon) -> bool:
    """Whether the last move did."""
    return bool(game.history) and len(game.position.done) > len(game.undo().position.done)


def event_starts(game: Decathlon) -> list[int]:
    """How many moves had been made as each event so far began."""
    moves = range(len(game.history) + 1)
    return [
        bisect_left(moves, done, key=lambda made: len(game.rewind(made).position.done))
        for done in range(len(game.position.done) + 1)
    ]


def _fouling_faces(contest: Contest, finish: Finish) -> frozenset[int]:
    if finish.mark is not None:
        return frozenset()
    if isinstance(contest, Heights):
        return frozenset(face for face in finish.loose if face == contest.shape.foul)
    return frozenset(finish.loose)


def mark_to_beat(contest: Contest) -> tuple[int, int] | None:
    """The event's best mark so far, and the seat that holds it."""
    results = contest.results
    marks = [(mark, seat) for seat in contest.order if (mark := results[seat]) is not None]
    return max(marks, key=lambda pair: pair[0], default=None)


def totals_with(game: Decathlon, results: Sequence[int | None]) -> list[int]:
    """The standing, if the event under way ended with these results."""
    gains = awards(results, game.options.scoring)
    return [points + gain for points, gain in zip(game.standing, gains, strict=True)]


def running_totals(game: Decathlon) -> Sequence[int]:
    """What a sheet shows: a mark counts once it is made, and a medal once it is won."""
    contest = game.position.current
    counts = isinstance(contest, Contest) and game.options.scoring == "points"
    return totals_with(game, list(game.marks.values())) if counts else game.standing


def podium(game: Decathlon) -> Iterator[tuple[int, Seats]]:
    """Each place on the podium, from 0, with its seats. A tie uses up the places below it."""
    place = 0
    for seats in ranked(range(len(game.players)), game.standing):
        if place >= len(HONOURS):
            return
        yield place, seats
        place += len(seats)
