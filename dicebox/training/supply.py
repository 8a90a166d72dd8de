"""Where puzzles come from: a player's own mistakes, and games played to find them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle
from random import Random

from dicebox.analysis.bots import casual, expert
from dicebox.core.game import Game
from dicebox.core.names import find_name
from dicebox.core.setup import study_seed
from dicebox.core.work import announce
from dicebox.games import new
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.spec.registry import coach_of, spec_of
from dicebox.training.measure import losses
from dicebox.training.puzzle import Puzzle

CLEAR, OBVIOUS = 0.25, 3.0  # points between the best move and the next
GAMES_AT_A_TIME = 8
WANDERING = 0.2  # the share of random moves, which lead to positions that best play never meets


def puzzles(
    events: Iterable[str] | None = None, *, seed: int | str | None = None, name: str = "Ada"
) -> Iterator[Puzzle]:
    """Decathlon puzzles without end, from each of `events` in turn.

    By default that is all but the high jump, where the answer is always to jump.
    In each, one move is better than any other by a quarter of a point or more. `name` is the
    player's.

    >>> import dicebox
    >>> puzzle = next(puzzles(["discus"], seed=1))
    >>> sum(puzzle.answer(move).right for move in puzzle.game.moves)
    1
    """
    keys = list(new("decathlon", [name], events=events).options.events)
    if events is None:
        keys.remove("high-jump")
    rng = Random(study_seed(seed))
    rng.shuffle(keys)
    return map(next, cycle([_of_event(key, name, rng) for key in keys]))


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


def _of_event(event: str, name: str, rng: Random) -> Iterator[Puzzle]:
    """Each kind of answer comes as often, and so do those that a rule of thumb gets wrong."""
    last = None
    while True:
        kinds = defaultdict(list)
        for game in _choices(event, name, rng):
            best, second, *_rest = sorted(coach_of(game).move_values(game, "points").values)[::-1]
            if CLEAR <= best - second <= OBVIOUS:
                answer = expert(game)
                kinds[answer.verb, answer == casual(game)].append(game)
        for games in rng.sample(list(kinds.values()), len(kinds)):
            game = rng.choice(games)
            if game.key != last:
                last = game.key
                yield Puzzle(game)


def _choices(event: str, name: str, rng: Random) -> Iterator[Decathlon]:
    for _game in range(GAMES_AT_A_TIME):
        announce()
        game = new("decathlon", [name], seed=rng.getrandbits(32), events=[event])
        while moves := game.moves:
            if len(moves) > 1:
                yield game
            game = game.play(rng.choice(moves) if rng.random() < WANDERING else expert(game))
