"""The numbers of each page, from the solver: exact for runs and bars, and tuned for the rest."""

from collections.abc import Iterator

from dicebox.core.dice import FACES
from dicebox.core.work import announce, report
from dicebox.games.decathlon.coach.models import event_of, solo_of
from dicebox.games.decathlon.rules.events import shape_of
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Throw
from dicebox.games.decathlon.strategy.page import Guideline, Name, Strategy
from dicebox_kernels.decathlon import thumbs
from dicebox_kernels.decathlon.choice import best_option
from dicebox_kernels.decathlon.plan import MARK, Stage
from dicebox_kernels.decathlon.shapes import THROW

NEGLIGIBLE = 1e-8  # points


def derive(key: str) -> Strategy:
    announce()
    shape = shape_of(key)
    if isinstance(shape, Run):
        guidelines = [Guideline("keep_set", tuple(_thresholds(key, shape)))]
    elif isinstance(shape, Bar):
        guidelines = [Guideline("jump", tuple(_jumps(key, shape)))]
    else:
        guidelines = list(_tuned(key, _thumbs(shape)))
    return Strategy(key, solo_of(key).mean, tuple(guidelines))


def _thresholds(key: str, shape: Run) -> Iterator[tuple[int, ...]]:
    """The dice already kept change nothing, so each stage's first node speaks for all."""
    plan, expert = event_of(key).turns[0].plans.full, solo_of(key).expert(0)
    for number in range(1, shape.sets + 1):
        for rethrows in range(shape.rethrows, 0, -1):
            layer = plan.layers[Stage(THROW, shape.sets + 1 - number, rethrows)]
            chosen = zip(
                layer.throws, best_option(expert.criteria(layer.options[0], 0)), strict=True
            )
            yield number, rethrows, min(shape.worth(throw.faces) for throw, n in chosen if n == 0)


def _jumps(key: str, shape: Bar) -> Iterator[tuple[int, ...]]:
    """From no mark and from each bar, the next height to jump and its dice."""
    event, solo = event_of(key), solo_of(key)
    for first, cleared in enumerate([0, *shape.heights[:-1]]):
        for turn in range(first, len(shape.heights)):
            plan = event.turns[turn].plans.full
            options = plan.options(plan.start)[0]
            criteria = solo.expert(turn).criteria(options, event.card(cleared or None))
            stage = plan.stage(options[best_option(criteria)])[0]
            if stage != MARK:
                yield cleared, shape.heights[turn], stage.left
                break


def _thumbs(shape: Push | Throw | Leap) -> dict[Name, thumbs.Thumb]:
    if isinstance(shape, Push):
        return {"stop_put": thumbs.stopping_by_attempt(shape.attempts, shape.dice * max(FACES))}
    if isinstance(shape, Throw):
        return {
            "keep_dice": thumbs.keeping(shape.dice, shape.faces),
            "stop_throw": thumbs.stopping_by_dice(shape.dice, 3 * max(shape.faces)),
        }
    return {
        "run_up": thumbs.running_up(shape.dice, FACES),
        "take_off": thumbs.taking_off(shape.dice, shape.limit),
        "keep_dice": thumbs.keeping(min(shape.dice, shape.limit), FACES),
    }


def _tuned(key: str, named: dict[Name, thumbs.Thumb]) -> Iterator[Guideline]:
    tuned = thumbs.tune(event_of(key), list(named.values()), report)
    for name, (numbers, cost) in zip(named, tuned, strict=True):
        rows = sorted(row for row in numbers.items() if row[1] != thumbs.NEVER)
        yield Guideline(name, tuple(rows), cost if cost > NEGLIGIBLE else 0.0)
