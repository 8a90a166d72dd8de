"""A reader who has only the page's Markdown plays the rules engine, over every throw."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from rich.console import Console
from rich.markdown import Markdown

from dicebox import SetupError
from dicebox.core.language import LANGUAGES, speaking
from dicebox.core.move import ROLL, Move
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.shapes import FRESH, STOP, Attempt
from dicebox.games.decathlon.strategy import strategy
from tests.dicebox.games.decathlon.coaching import throws


def tables(key):
    """Each table of the page, by row and then by column."""
    found = []
    for block in strategy(key).markdown.split("\n\n"):
        if block.startswith("|"):
            headings, _, *rows = (line.strip("| ").split(" | ") for line in block.splitlines())
            columns = [int(text) if text.isdigit() else text for text in headings[1:]]
            found.append(
                {row[0]: dict(zip(columns, map(int, row[1:]), strict=True)) for row in rows}
            )
    return found


def stated(key):
    """The page's mean, and the cost of each rule that has one."""
    text = strategy(key).markdown
    mean = float(re.search(r"this page averages (\d+\.\d+)", text)[1])
    return mean, [float(cost) for cost in re.findall(r"in points: (\d+\.\d+)", text)]


def assert_stated_mean(key, mean):
    assert mean == pytest.approx(strategy(key).mean, abs=1e-8)
    assert round(mean, 3) == stated(key)[0]


@pytest.mark.parametrize("key", ["100m", "400m", "hurdles", "1500m"])
def test_a_run_by_the_page_is_perfect(key):
    shape, rows = EVENTS[key], list(tables(key)[0].values())

    @cache
    def to_come(sets, used):
        """The mean worth of the sets after those kept, from just before a throw."""
        if sets == shape.sets:
            return 0
        enough = rows[sets].get(shape.rethrows - used, -99)
        return sum(
            chance
            * (worth + to_come(sets + 1, used) if worth >= enough else to_come(sets, used + 1))
            for dice, chance in throws(shape.size)
            for worth in [shape.worth(dice)]
        )

    assert_stated_mean(key, to_come(0, 0))
    assert to_come(0, 0) == pytest.approx(strategy(key).best, abs=1e-8)


@pytest.mark.parametrize("key", ["high-jump", "pole-vault"])
def test_a_bar_by_the_page_is_perfect(key):
    shape = EVENTS[key]
    if key == "high-jump":
        assert "Jump at every height, starting at 10" in strategy(key).markdown
        page = {bar: (max(bar + 2, 10), 5) for bar in (0, *shape.heights[:-1])}
    else:
        page = {
            int(bar.replace("none yet", "0")): (*row.values(),)
            for bar, row in tables(key)[0].items()
        }

    def mean_after(cleared):
        if cleared not in page:
            return cleared
        bar, count = page[cleared]
        once = sum(chance for dice, chance in sorted_throws(count) if shape.clears(dice, bar))
        out = (1 - once) ** shape.tries
        return out * cleared + (1 - out) * mean_after(bar)

    assert_stated_mean(key, mean_after(0))
    assert mean_after(0) == pytest.approx(strategy(key).best, abs=1e-8)


@cache
def sorted_throws(count):
    """Like `throws`, a die at a time: eight dice fall in too many ways to list."""
    chances = Counter() if count else Counter([()])
    for dice, chance in sorted_throws(count - 1) if count else ():
        for face in range(1, 7):
            chances[tuple(sorted((*dice, face)))] += chance / 6
    return list(chances.items())


def keep_by(table, shape):
    @cache
    def keep(attempt, best):
        allowed = getattr(shape, "faces", range(1, 7))
        dice = sorted((face for face in attempt.loose if face in allowed), reverse=True)
        kept = dice[:1]
        for face in dice[1:]:
            left = len(attempt.loose) - len(kept)
            at_most = sum(attempt.kept) + sum(kept) + face + max(allowed) * (left - 1)
            if face < table["Keep from"][left] or at_most <= best:
                break
            kept.append(face)
        return Move("keep", tuple(sorted(kept)))

    return lambda attempt, number, best: keep(attempt, best)


def reader(key):
    """The page's rules in order: when each applies, and the move that it gives."""
    shape, read = EVENTS[key], tables(key)

    def stop(attempt, number, best):
        case = number if key == "shot-put" else shape.dice_due(attempt)
        margin = read[-1]["Stop when ahead by"].get(case, 99)
        return STOP if sum(attempt.kept) - best >= margin else ROLL

    def run_up(attempt, number, best):
        return in_run_up(attempt)

    @cache
    def in_run_up(attempt):
        whole, (lowest, *others) = Move("keep", attempt.loose), attempt.loose
        low = Move("keep", (lowest, *(face for face in others if face <= most)))
        allowed = shape.moves(attempt)
        fitting = [move for move in allowed if move.faces == low.faces[: len(move.faces)]]
        return whole if whole in allowed else fitting[-1]

    def take_off(attempt, number, best):
        return ROLL if sum(attempt.kept) <= read[0]["Total at most"][len(attempt.kept)] else STOP

    if key == "shot-put":
        return [(lambda a: True, stop)]
    if key != "long-jump":
        return [(lambda a: a.loose, keep_by(read[0], shape)), (lambda a: not a.loose, stop)]
    most = int(re.search(r"next ones up to a (\d)", strategy(key).markdown)[1])
    return [
        (lambda a: a.loose and not a.run_up, run_up),
        (lambda a: not a.loose, take_off),
        (lambda a: a.run_up, keep_by(read[1], shape)),
    ]


@cache
def onward(shape, attempt):
    """For each move, the chance of each attempt or mark that it leads to."""
    found = {}
    for move in shape.moves(attempt):
        found[move] = Counter()
        for dice, chance in throws(shape.dice_due(attempt) if move.verb == "roll" else 0):
            after = shape.step(attempt, move, dice)
            found[move][alike(shape, after) if isinstance(after, Attempt) else after.mark or 0] += (
                chance
            )
    return found


def alike(shape, attempt):
    """Only the number and the total of kept dice matter, and the loose dice that can be kept."""
    kept = (sum(attempt.kept), *[0] * (len(attempt.kept) - 1)) if attempt.kept else ()
    allowed = getattr(shape, "faces", range(1, 7))
    loose = tuple(sorted(face * (face in allowed) for face in attempt.loose))
    return Attempt(kept, loose, run_up=(1,) * len(attempt.run_up))


def mean_with(shape, rules):
    """Where no rule applies, the best move. Values are arrays, by the best mark so far."""
    marks = np.arange(6 * shape.dice + 1)
    following = marks * 1.0
    for number in range(shape.attempts, 0, -1):

        @cache
        def value(attempt, number=number, following=following):
            if not isinstance(attempt, Attempt):
                return following[np.maximum(marks, attempt)]
            moves = {
                move: sum(chance * value(after) for after, chance in afters.items())
                for move, afters in onward(shape, attempt).items()
            }
            for applies, rule in rules * (len(moves) > 1):
                if applies(attempt):
                    bests = marks.tolist() if number > 1 else [0]
                    return np.resize(
                        [moves[rule(attempt, number, b)][b] for b in bests], len(marks)
                    )
            return np.max(list(moves.values()), axis=0)

        following = value(FRESH)
    return following[0]


@pytest.mark.parametrize("key", ["long-jump", "shot-put", "discus", "javelin"])
def test_each_rule_costs_what_the_page_says(key):
    rules, page = reader(key), strategy(key)
    means = [mean_with(EVENTS[key], rules[:count]) for count in range(len(rules) + 1)]
    costs = -np.diff(means)
    assert means[0] == pytest.approx(page.best, abs=1e-9)
    assert costs == pytest.approx([rule.cost for rule in page.guidelines], abs=1e-8)
    assert [round(cost, 3) for cost in costs if cost > 1e-8] == stated(key)[1]
    assert_stated_mean(key, means[-1])
    assert page.cost < 0.5


@pytest.mark.parametrize("key", EVENTS)
def test_a_page_prints_draws_and_converts_in_both_languages(key):
    page, console, told = strategy(key), Console(width=54), {}
    for language in LANGUAGES:
        with speaking(language), console.capture() as capture:
            console.print(Markdown(page.markdown))
            told[language] = str(page)
            assert page.page().title in page._repr_html_()
        assert "…" not in capture.get()
    assert set(told["en"].splitlines()[:2]).isdisjoint(told["fr"].splitlines())
    assert len(page.to_frame()) == sum(len(rule.rows) for rule in page.guidelines)


def test_an_unknown_event_is_refused_with_the_nearest():
    with pytest.raises(SetupError, match="did you mean 'javelin'"):
        strategy("javlin")


def test_a_page_names_no_total_that_cannot_come():
    put = {"shot-put": {"dice": 4, "foul": 6, "attempts": 2}}
    assert "Never stop" in str(strategy("shot-put", house_rules={"events": put}))
    leap = strategy("long-jump", house_rules={"events": {"long-jump": {"dice": 2, "limit": 48}}})
    assert leap.guidelines[1].rows == ((1, 6),)
