"""What `dicebox odds` says on each topic, for people and for scripts."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from attrs import asdict, evolve, frozen

from dicebox import Game, SetupError, new, odds
from dicebox.analysis.results import Distribution
from dicebox.core.errors import quote
from dicebox.core.language import _, decimal, percent
from dicebox.games.decathlon.rules.events import check_events
from dicebox.games.decathlon.rules.house import Lines, read_rules
from dicebox.games.galilee.text import remarks
from dicebox.games.sixes.odds import check_pool
from dicebox.pages.report import Columns, by_column
from dicebox.spec.registry import title_of
from dicebox_tui.cli.analysis import positions
from dicebox_tui.cli.analysis.drawing import Rows, draw_page, note, sparkline, table, title
from dicebox_tui.cli.analysis.output import Answer
from dicebox_tui.cli.options import new_game, one_game, read_save

SPARK_WIDTH = 21
USUAL_POOLS, TABLE_SIXES = "1-10", range(6)
POOLS = re.compile(r"[0-9][0-9dD]*(?:\s*[-–]\s*[0-9][0-9dD]*)?")
MOST_POOLS = 100
THROWS = ("threw", "then", "goal")

AnyDistribution = Distribution[float] | Distribution[Fraction]


@frozen
class Way:
    """One way to answer on a topic, and the flags that it takes."""

    answer: Callable[..., Answer]
    takes: tuple[str, ...] = ()


def _data(distribution: AnyDistribution, at_least: int | None = None) -> dict[str, Any]:
    data: dict[str, Any] = {
        "mean": float(distribution.mean),
        "stdev": distribution.stdev,
        "exact": distribution.exact,
        "chances": {k: float(chance) for k, chance in distribution.items()},
    }
    if at_least is not None:
        data["at_least"] = {at_least: float(distribution.at_least(at_least))}
    return data


def _spread(
    distribution: AnyDistribution, outcome: str, at_least: int | None, *findings: str
) -> Answer:
    data = _data(distribution, at_least)
    if at_least is not None:
        chance = percent(data["at_least"][at_least], 2)
        findings = (_("{k} or more: {chance}.", k=at_least, chance=chance), *findings)
    page = evolve(distribution.page(outcome), finding="\n".join(findings))
    return Answer(data, draw_page(page), distribution.columns)


def _best_play(distribution: Distribution[float], at_least: int | None) -> Answer:
    heading = _("{title}, under best solo play", title=distribution.title)
    return _spread(evolve(distribution, title=heading), _("Score"), at_least)


def _event(rules: Lines, key: str, at_least: int | None = None) -> Answer:
    return _best_play(odds.event(key, house_rules=rules), at_least)


def _total(
    rules: Lines, events: Sequence[str] | None = None, at_least: int | None = None
) -> Answer:
    return _best_play(odds.decathlon(events, house_rules=rules), at_least)


def _events(rules: Lines) -> Answer:
    found = {key: odds.event(key, house_rules=rules) for key in read_rules(rules).programme}
    top = max(each.quantile(0.95) for each in found.values())
    step = max(2, -(-(top + 1) // SPARK_WIDTH))
    found["decathlon"], scores = (
        odds.decathlon(house_rules=rules),
        range(0, SPARK_WIDTH * step, step),
    )
    axis = f"0{scores[-1]:>{SPARK_WIDTH - 1}}"
    rows: Rows = [[_("Event"), _("Mean"), _("Spread"), _("9 times in 10"), axis]]
    for key, each in found.items():
        span = _("{low} to {high}", low=each.quantile(0.05), high=each.quantile(0.95))
        cells = [each.title, decimal(each.mean, 2), decimal(each.stdev, 2), span]
        if key != "decathlon":
            heights = [each.between(k, k + step - 1) for k in scores]
            rows.append(
                [*cells, sparkline([0.8 * height / (max(heights) or 1) for height in heights])]
            )
        else:
            rows.append([*map(title, cells), ""])
    heading = title(_("{title}, under best solo play", title=found["decathlon"].title))
    more = note(_("Exact. See also: dicebox odds --help"))
    data = {key: _data(each) for key, each in found.items()}
    figures = [(k, d.mean, d.stdev, d.quantile(0.05), d.quantile(0.95)) for k, d in found.items()]
    columns = partial(by_column, ("event", "mean", "stdev", "low", "high"), figures)
    return Answer(data, [heading, "", table(rows, left=(0, 4)), "", more], columns)


def _strategy(rules: Lines, keys: Sequence[str], **flags: Any) -> Answer:
    """One event's page, or those of all the `events`."""
    chosen = check_events(flags["events"], keys) if "events" in flags else keys
    found = {key: odds.strategy(key, house_rules=rules) for key in chosen}
    data = {
        key: {"best": each.best, "mean": each.mean, "cost": each.cost, "rules": each.columns()}
        for key, each in found.items()
    }
    parts = [part for each in found.values() for part in ("", *draw_page(each.page()))][1:]

    def columns() -> Columns:
        if len(chosen) > 1:
            raise SetupError("a strategy comes as CSV for one event at a time")
        return found[chosen[0]].columns()

    return Answer(data[keys[0]] if flags.get("alone") else data, parts, columns)


def _galilee(board: str | None = None, choose_left: bool = False) -> Answer:
    game = new("galilee", ["A", "B"], board=board, choose_left=choose_left)
    found = odds.galilee(game.options.board, choose_left=choose_left)
    heading = ", ".join([title_of(game.kind), *remarks(game)])
    rings, page = "\n".join(" ".join(ring) for ring in game.options.board), found.page()
    page = evolve(page, title=heading, blocks=[rings, *page.blocks])
    data = {"board": game.options.board, "choose_left": choose_left, **asdict(found)}
    return Answer(data, draw_page(page), found.columns)


def _sixes(pool: str | None = None, at_least: int | None = None) -> Answer:
    if pool is None and at_least is not None:
        raise SetupError("--at-least needs a pool, as in: dicebox odds sixes 10 --at-least 3")
    written = USUAL_POOLS if pool is None else pool
    ends = re.split("[-–]", written) if POOLS.fullmatch(written) else [written]
    lowest, highest = check_pool(ends[0]), check_pool(ends[-1])
    if len(ends) == 1 and lowest.is_mixed:
        return _whole_throw(ends[0], at_least)
    if lowest.is_mixed or highest.is_mixed:
        raise SetupError(
            "a range of pools holds ordinary dice only, unlike {value}", value=quote(pool)
        )
    first, last = lowest.ordinary, highest.ordinary
    if not 0 <= last - first < MOST_POOLS:
        raise SetupError(
            "a range of pools goes up, and holds {most} at most, unlike {value}",
            most=MOST_POOLS,
            value=quote(pool),
        )
    return _pool(first, at_least) if len(ends) == 1 else _pools(range(first, last + 1), at_least)


def _pool_data(
    pool: int, sixes: Distribution[Fraction], success: Fraction, critical: Fraction
) -> dict[str, Any]:
    return {
        "pool": pool,
        "success": float(success),
        "critical": float(critical),
        "fractions": {k: str(chance) for k, chance in sixes.items()},
    }


def _pool(pool: int, at_least: int | None) -> Answer:
    sixes, success, critical = odds.sixes(pool), odds.success(pool), odds.critical(pool)
    line = _(
        "Success {success}, critical {critical}.", success=_cell(success), critical=_cell(critical)
    )
    answer = _spread(sixes, _("Sixes"), at_least, line)
    answer.data.update(_pool_data(pool, sixes, success, critical))
    return answer


def _whole_throw(pool: str, at_least: int | None) -> Answer:
    """Here `at_least` counts effects, which a lone six does not always give."""
    found = odds.throw(pool)
    page = found.page()
    data: dict[str, Any] = {
        "pool": found.pool,
        "exact": True,
        "success": float(odds.success(pool)),
        "critical": float(odds.critical(pool)),
        "spark": float(found.spark),
        "outcomes": {outcome: float(chance) for outcome, chance in found.items()},
        "fractions": {outcome: str(chance) for outcome, chance in found.items()},
    }
    if at_least is not None:
        chance = float(odds.effects(pool, at_least))
        data["at_least"] = {at_least: chance}
        line = _("Effects, {k} or more: {chance}.", k=at_least, chance=percent(chance, 2))
        page = evolve(page, finding=f"{line} {page.finding}".strip())
    return Answer(data, draw_page(page), found.columns)


def _cell(chance: Fraction) -> str:
    return percent(float(chance)) if chance else ""


def _pools(pools: range, at_least: int | None) -> Answer:
    rest = len(TABLE_SIXES)
    tails = [rest] if at_least in (None, rest) else [rest, at_least]
    counts = [*map(str, TABLE_SIXES), *(f"{k}+" for k in tails)]
    rows, figures = [[_("Pool"), *counts, _("Success"), _("Critical")]], []
    data = {}
    for pool in pools:
        sixes, success, critical = odds.sixes(pool), odds.success(pool), odds.critical(pool)
        data[pool] = _data(sixes, at_least) | _pool_data(pool, sixes, success, critical)
        exactly = [sixes.get(k, Fraction()) for k in TABLE_SIXES]
        chances = [*exactly, *map(sixes.at_least, tails), success, critical]
        rows.append([str(pool), *map(_cell, chances)])
        figures.append([pool, *map(float, chances)])
    heading = title(_("The chance of exactly so many sixes"))
    return Answer(
        data,
        [heading, "", table(rows, left=()), "", note(_("Exact."))],
        partial(by_column, ("pool", *counts, "success", "critical"), figures),
    )


def _rounds(
    pool: str | None = None, game: str | None = None, at_least: int | None = None, **scene: object
) -> Answer:
    """Here the word after the topic names a save."""
    if (pool is None) == ("foes" not in scene) or (pool and scene):
        raise SetupError("rounds needs a save, or else a fight: --pools Kai=4d6 --foes Ogre=3")
    fight = new_game("sixes", scene) if pool is None else one_game(read_save(pool), game)
    return _spread(odds.rounds(fight), _("Rounds"), at_least)


def _question(set_up: Callable[..., Game], *takes: str) -> Way:
    """Advice on a position that `set_up` makes, after any throws and moves."""

    def answer(
        threw: str | None = None, then: Sequence[str] = (), goal: str | None = None, **flags: object
    ) -> Answer:
        steps = then if threw is None else [threw, *then]
        return positions.advice_on(positions.after(set_up(**flags), steps), goal)

    return Way(answer, (*takes, *THROWS))


def _race(**options: object) -> Game:
    return new_game("galilee", {**options, "order": "seats"})


def _whole_game(rules: Lines, events: Sequence[str] | None = None, **flags: Any) -> Game:
    keys = new("decathlon", ["A"], events=events, house_rules=rules).options.events
    return positions.in_event(rules, keys[0], events=keys, **flags)


def of_save(file: str) -> list[Way]:
    return [_question(lambda game=None: one_game(read_save(file), game), "game")]


def of_decathlon(rules: Lines) -> dict[str, list[Way]]:
    house, rivalry = read_rules(rules), ("events", "scores", "behind", "to_beat")
    strategies = partial(_strategy, rules, house.programme)
    return {
        "events": [Way(partial(_events, rules)), Way(strategies, ("strategy",))],
        "decathlon": [
            Way(partial(_total, rules), ("events", "at_least")),
            Way(strategies, ("strategy", "events")),
            _question(partial(_whole_game, rules), *rivalry),
        ],
        **{
            key: [
                Way(partial(_event, rules, key), ("at_least",)),
                Way(partial(_strategy, rules, [key], alone=True), ("strategy",)),
                _question(partial(positions.in_event, rules, key), *rivalry),
            ]
            for key in house.events
        },
    }


OTHERS = {
    "galilee": [
        Way(_galilee, ("board", "choose_left")),
        _question(_race, "board", "choose_left", "scores"),
    ],
    "sixes": [Way(_sixes, ("pool", "at_least"))],
    "rounds": [Way(_rounds, ("pool", "game", "at_least", "pools", "foes"))],
}
