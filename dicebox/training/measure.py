"""Points given away: the one measure behind the tutor, puzzles, and a person's or a bot's grade."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from attrs import frozen

from dicebox.analysis.results import Decision
from dicebox.analysis.reviews import TIE, decision
from dicebox.core.game import Game, check_kind
from dicebox.core.move import Move, is_mark
from dicebox.core.setup import check_player
from dicebox.core.work import report
from dicebox.games.decathlon.rules.events import EVENTS, is_standard
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.spec.registry import coach_of


@frozen
class Losses:
    """What one player's choices gave away in one game, with their mistakes, costliest first.

    `by_event` has the finished events that they played with dice. Where they typed the marks of
    some attempts, the other attempts stand for the whole event.
    """

    by_event: Mapping[str, float]
    mistakes: tuple[Decision, ...]

    @property
    def total(self) -> float:
        return sum(self.by_event.values(), 0.0)


def cost(game: Game, move: Move) -> float:
    """The points that a legal move gives away on average: none if it is right for the win.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> game = game.play("roll", dice=[6, 5, 4, 3, 2])
    >>> [round(cost(game, move), 2) for move in game.moves]
    [1.01, 0.0]
    """
    moves = game.moves
    if len(moves) < 2 or move not in moves:
        return 0.0
    coach, place = coach_of(game), moves.index(move)
    points = coach.move_values(game, "points").values
    lost = max(points) - points[place]
    if lost < TIE:
        return 0.0
    if len(game.players) > 1:
        chances = coach.move_values(game, "win").values
        if max(chances) - chances[place] < TIE:
            return 0.0
    return lost


def mistake(game: Game, move: Move) -> Decision | None:
    """The mistake that a legal move would be, if it gives anything away."""
    lost = cost(game, move)
    return decision(game, move, coach_of(game).best_move(game, "points"), lost) if lost else None


def losses(game: Game, name: str, *, standard: bool = False) -> Losses:
    """What a player gave away in a game, finished or not; if `standard`, in those events alone.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles", "discus"])
    >>> game = game.play("roll", dice=[6, 5, 4, 3, 2]).play("keep").play("mark 20")
    >>> losses(game, "Ada").by_event
    {'hurdles': 1.008...}
    """
    game, name = check_kind(game, Decathlon), check_player(name, game.players)
    counted = [event for event in game.options.events if is_standard(event) or not standard]
    mistakes: list[Decision] = []
    attempts: Counter[str | None] = Counter()
    typed: Counter[str | None] = Counter()
    for index, record in enumerate(game.history):
        if record.player != name:
            continue
        report(index, len(game.history))
        before = game.rewind(index)
        if game.history.first(index + 1).position.finish is not None:
            attempts[before.event] += 1
            typed[before.event] += is_mark(record.move)
        if before.event in counted and (slip := mistake(before, record.move)):
            mistakes.append(slip)
    by_event = {}
    for event in game.results:
        with_dice = 1 - typed[event] / max(1, attempts[event])
        if with_dice and event in counted:
            by_event[event] = sum(m.cost for m in mistakes if m.event == event) / with_dice
    return Losses(by_event, tuple(sorted(mistakes, key=lambda slip: -slip.cost)))


def mean_by_event(games: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """Each event's mean over the games that have it, from each game's `by_event`.

    >>> mean_by_event([{"discus": 1.0}, {"100m": 0.5, "discus": 2.0}])
    {'100m': 0.5, 'discus': 1.5}
    """
    seen = defaultdict(list)
    for by_event in games:
        for event, lost in by_event.items():
            seen[event].append(lost)
    return {event: fmean(seen[event]) for event in EVENTS if event in seen}


def whole_decathlon(by_event: Mapping[str, float]) -> float | None:
    """A grade: the points given away in all ten events, a missing one counting as the mean.

    >>> whole_decathlon({"100m": 0.5, "discus": 1.5}), whole_decathlon({})
    (10.0, None)
    """
    return fmean(by_event.values()) * len(EVENTS) if by_event else None
