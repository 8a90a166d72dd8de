"""Where puzzles come from: a player's own mistakes, and games played to find them."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from dicebox.analysis.bots import casual, expert
from dicebox.core.game import Game
from dicebox.core.names import find_name
from dicebox.core.setup import study_seed
from dicebox.core.work import announce
from dicebox.games import new
from dicebox.games.decathlon.coach.slips import temptation
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.spec.registry import coach_of, spec_of
from dicebox.training.measure import losses
from dicebox.training.puzzle import HARDEST, Puzzle, Supply

CLEAR, OBVIOUS = 0.25, 1.5  # points between the best move and a tempting one
GAMES_AT_A_TIME = 8
STOCK = 30  # positions of an event, among which each level has its share
REMEMBERED = 4  # an event's latest puzzles, whose like is not set again
WANDERING = 0.2  # the share of random moves, which lead to positions that best play never meets
DRILL = 5  # puzzles
NO_DILEMMA = "high-jump"  # alone, the answer is always to jump


def puzzles(
    events: Iterable[str] | None = None,
    *,
    seed: int | str | None = None,
    name: str = "Ada",
    climbing: bool = False,
) -> Supply:
    """Decathlon puzzles without end, from each of `events` in turn.

    By default that is all but the high jump, where the answer is always to jump.
    In each, one move is better than any other by a quarter of a point or more. `name` is the
    player's. If they are `climbing`, they start easy: in place of `next`, `send(True)` gives a
    harder one and `send(False)` an easier.

    >>> import dicebox
    >>> supply = puzzles(["discus"], seed=1, climbing=True)
    >>> puzzle = next(supply)
    >>> sum(puzzle.answer(move).right for move in puzzle.game.moves)
    1
    >>> puzzle.difficulty, supply.send(True).difficulty
    (1, 2)
    """
    keys = list(new("decathlon", [name], events=events).options.events)
    if events is None:
        keys.remove(NO_DILEMMA)
    rng = Random(study_seed(seed))
    rng.shuffle(keys)
    if climbing:
        return _climbing([_Stock(key, name, rng) for key in keys])
    return (next(supply) for supply in cycle([_mixed(key, name, rng) for key in keys]))


def drill(event: str, name: str) -> Supply:
    """A few puzzles of one event."""
    supply, solved = puzzles([event], name=name, climbing=True), None
    for _puzzle in range(DRILL):
        solved = yield supply.send(solved)


def from_mistakes(games: Iterable[Game], name: str) -> Iterator[Puzzle]:
    """The positions in which a player gave away a quarter of a point or more, game by game.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> game = game.play("roll", dice=[1, 1, 2, 2, 3]).play("keep")
    >>> [puzzle.game.dice for puzzle in from_mistakes([game], "Ada")]
    [(1, 1, 2, 2, 3)]
    """
    for game in games:
        if spec_of(game.kind).graded and find_name(name, game.players):
            slips = losses(game, name).mistakes
            yield from (Puzzle(game.rewind(slip.index)) for slip in slips if slip.cost >= CLEAR)


def _mixed(event: str, name: str, rng: Random) -> Iterator[Puzzle]:
    """Each kind of answer comes as often. Scripts count on the order that a seed gives."""
    last = None
    while True:
        kinds = defaultdict(list)
        for game in _choices(event, name, rng, range(GAMES_AT_A_TIME)):
            if CLEAR <= _lead(game) <= 2 * OBVIOUS:
                kinds[expert(game).verb, expert(game) == casual(game)].append(game)
        for games in rng.sample(list(kinds.values()), len(kinds)):
            game = rng.choice(games)
            if game.key != last and temptation(game):
                last = game.key
                yield Puzzle(game)


def _lead(game: Decathlon) -> float:
    """The points between the best move and the next."""
    *_rest, second, best = sorted(coach_of(game).move_values(game, "points").values)
    return best - second


def _climbing(stocks: Iterable["_Stock"]) -> Supply:
    difficulty = 1
    for stock in cycle(stocks):
        solved = yield stock.take(difficulty)
        if solved is not None:
            difficulty = min(HARDEST, difficulty + 1) if solved else max(1, difficulty - 1)


class _Dilemma(NamedTuple):
    game: Decathlon
    gap: float  # what the tempting move gives away
    trap: bool  # whether the rule of thumb goes wrong
    verb: str  # the answer's

    @property
    def ease(self) -> float:
        return self.gap / 2 if self.trap else self.gap


class _Stock:
    """One event's positions that are worth setting."""

    def __init__(self, event: str, name: str, rng: Random) -> None:
        self._found, self._rng = _dilemmas(event, name, rng), rng
        self._held: list[_Dilemma] = []
        self._latest: deque[float] = deque(maxlen=REMEMBERED)
        self._answers: Counter[str] = Counter()

    def take(self, difficulty: int) -> Puzzle:
        """A kind of answer that has seldom come is next, from the nearest level that has it."""
        self._held = [held for held in self._held if held.gap not in self._latest]
        while len(self._held) < STOCK:
            if (found := next(self._found)).gap not in self._latest:
                self._held.append(found)
        self._held.sort(key=lambda held: -held.ease)
        share, kinds = STOCK // HARDEST, defaultdict(list)
        level, order = difficulty - 1, self._rng.sample(range(STOCK), STOCK)
        for place in sorted(order, key=lambda place: abs(place // share - level)):
            kinds[self._held[place].verb].append(self._held[place])
        # Not strictly in turn, or the last answer would give away the next.
        rarest = min(kinds, key=lambda verb: self._answers[verb] + 2 * self._rng.random())
        taken = kinds[rarest][0]
        self._answers[rarest] += 1
        self._latest.append(taken.gap)
        return Puzzle(taken.game, difficulty=difficulty)


def _dilemmas(event: str, name: str, rng: Random) -> Iterator[_Dilemma]:
    for game in _choices(event, name, rng, count()):
        if CLEAR <= _lead(game) <= OBVIOUS and (gap := temptation(game)) and gap <= OBVIOUS:
            answer = expert(game)
            yield _Dilemma(game, round(gap, 6), answer != casual(game), answer.verb)


def _choices(event: str, name: str, rng: Random, games: Iterable[int]) -> Iterator[Decathlon]:
    for _game in games:
        announce()
        game = new("decathlon", [name], seed=rng.getrandbits(32), events=[event])
        while moves := game.moves:
            if len(moves) > 1:
                yield game
            game = game.play(rng.choice(moves) if rng.random() < WANDERING else expert(game))
