"""What `dicebox odds` says on each topic, for people and for scripts."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from attrs import asdict, frozen
from rich.console import RenderableType
from rich.text import Text

from dicebox import Game, SetupError, new, odds
from dicebox.analysis.advice import advise, chances, check_goal
from dicebox.analysis.results import Distribution
from dicebox.analysis.results.distribution import summary
from dicebox.analysis.results.wording import accuracy, figure, goal_name
from dicebox.decathlon.rules.events import EVENTS
from dicebox.galilee.odds import board_rows
from dicebox.galilee.text import remarks
from dicebox.kinds import coach_of
from dicebox.language import _, decimal, percent
from dicebox.narration import narrator
from dicebox.text import verdict
from dicebox_tui.cli.analysis.charts import AnyDistribution, bar, histogram, sparkline
from dicebox_tui.cli.analysis.output import note, table, title
from dicebox_tui.cli.options import game_from

SPARK_SCORES = range(0, 42, 2)
TABLE_POOLS, TABLE_SIXES = range(1, 11), range(6)

Rows = list[list[str | Text]]


@frozen
class Answer:
    data: Any
    parts: list[RenderableType]


@frozen
class Topic:
    report: Callable[..., Answer]
    takes: tuple[str, ...] = ()


def _data(distribution: AnyDistribution) -> dict[str, Any]:
    return {
        "mean": float(distribution.mean),
        "stdev": distribution.stdev,
        "exact": distribution.exact,
        "chances": {k: float(chance) for k, chance in distribution.items()},
    }


def _spread(distribution: AnyDistribution, heading: str, at_least: int | None) -> Answer:
    shares = Distribution({k: float(chance) for k, chance in distribution.items()})
    chart = histogram(shares, heading)
    report = Answer(_data(distribution), [title(distribution.title), "", chart, ""])
    if at_least is not None:
        chance = float(distribution.at_least(at_least))
        report.data["at_least"] = {at_least: chance}
        report.parts.append(_("{k} or more: {chance}.", k=at_least, chance=percent(chance, 2)))
    report.parts.append(note(summary(shares)))
    return report


def _best_play(distribution: Distribution[float], at_least: int | None) -> Answer:
    report = _spread(distribution, _("Score"), at_least)
    report.parts[0] = title(_("{title}, under best solo play", title=distribution.title))
    return report


def _event(key: str, at_least: int | None = None) -> Answer:
    return _best_play(odds.event(key), at_least)


def _total(events: Sequence[str] | None = None, at_least: int | None = None) -> Answer:
    return _best_play(odds.decathlon(events), at_least)


def _events() -> Answer:
    found = {key: odds.event(key) for key in EVENTS} | {"decathlon": odds.decathlon()}
    axis = f"{SPARK_SCORES[0]}{SPARK_SCORES[-1]:>{len(SPARK_SCORES) - 1}}"
    rows: Rows = [[_("Event"), _("Mean"), _("Spread"), _("9 times in 10"), axis]]
    for key, each in found.items():
        span = _("{low} to {high}", low=each.quantile(0.05), high=each.quantile(0.95))
        cells = [each.title, decimal(each.mean, 2), decimal(each.stdev, 2), span]
        if key in EVENTS:
            heights = [each.get(k, 0.0) + each.get(k + 1, 0.0) for k in SPARK_SCORES]
            rows.append([*cells, sparkline([0.8 * height / max(heights) for height in heights])])
        else:
            rows.append([*map(title, cells), ""])
    heading = title(_("{title}, under best solo play", title=found["decathlon"].title))
    more = note(_("Exact. See also: dicebox odds discus, decathlon, galilee or sixes."))
    data = {key: _data(each) for key, each in found.items()}
    return Answer(data, [heading, "", table(rows, left=(0, 4)), "", more])


def _galilee(board: str | None = None, choose_left: bool = False) -> Answer:
    game: Any = new("galilee", ["A", "B"], board=board, choose_left=choose_left)
    found = odds.galilee(game.options.board, choose_left=choose_left)
    heading = ", ".join([narrator(game.kind).title(), *remarks(game)])
    rings = Text("\n".join(" ".join(ring) for ring in game.options.board), "cyan")
    figures = table([["", ""], *board_rows(found)])
    data = {"board": game.options.board, "choose_left": choose_left, **asdict(found)}
    exactness = note(accuracy(found.error, "win"))
    return Answer(data, [title(heading), "", rings, "", figures, "", exactness])


def _sixes(pool: int | None = None, at_least: int | None = None) -> Answer:
    if pool is None and at_least is not None:
        raise SetupError("--at-least needs a pool, as in: dicebox odds sixes 10 --at-least 3")
    if pool is None:
        return _pools()
    sixes, success, critical = odds.sixes(pool), odds.success(pool), odds.critical(pool)
    report = _spread(sixes, _("Sixes"), at_least)
    report.data.update(
        pool=pool,
        success=float(success),
        critical=float(critical),
        fractions={k: str(chance) for k, chance in sixes.items()},
    )
    line = _(
        "Success {success}, critical {critical}.", success=_cell(success), critical=_cell(critical)
    )
    report.parts.insert(-1, line)
    return report


def _cell(chance: Fraction) -> str:
    return percent(float(chance)) if chance else ""


def _pools() -> Answer:
    last = len(TABLE_SIXES)
    rows = [[_("Pool"), *map(str, TABLE_SIXES), f"{last}+", _("Success"), _("Critical")]]
    for pool in TABLE_POOLS:
        sixes = odds.sixes(pool)
        counts = [*(sixes.get(k, Fraction()) for k in TABLE_SIXES), sixes.at_least(last)]
        rows.append([str(pool), *map(_cell, [*counts, odds.success(pool), odds.critical(pool)])])
    parts: list[RenderableType] = [title(_("The chance of exactly so many sixes")), ""]
    data = {pool: _sixes(pool).data for pool in TABLE_POOLS}
    return Answer(data, [*parts, table(rows, left=()), "", note(_("Exact."))])


def _position(file: str, game: str | None = None, goal: str | None = None) -> Answer:
    position = game_from(file, game)
    natural = coach_of(position).natural_goal(position)
    heading = title(f"{narrator(position.kind).title()}. {verdict(position)}")
    report = Answer({"kind": position.kind, "turn": position.turn}, [heading])
    if natural == "win":
        _add_chances(report, position)
    advice = advise(position, natural if goal is None else check_goal(goal))
    moves = [{"move": str(option.move), "value": option.value} for option in advice]
    report.data.update(goal=advice.goal, moves=moves, why=advice.why, error=advice.error)
    if advice:
        rows: Rows = [[_("Move"), goal_name(advice.goal), ""]]
        for option in advice:
            gap = option.value - advice[0].value
            loss = note(figure(gap, advice.goal, signed=True)) if gap else Text(_("best"), "green")
            rows.append([str(option.move), figure(option.value, advice.goal), loss])
        exactness = note(accuracy(advice.error, advice.goal))
        report.parts.extend(["", table(rows), "", Text(advice.why), exactness])
    return report


def _add_chances(report: Answer, game: Game) -> None:
    found = chances(game)
    report.data.update(chances=dict(found), chances_error=found.error)
    rows: Rows = [[_("Player"), goal_name("win"), ""]]
    rows += [[name, percent(p), bar(p, seat)] for seat, (name, p) in enumerate(found.items())]
    report.parts.extend(["", table(rows, left=(0, 2))])
    if not found.exact:
        report.parts.append(note(accuracy(found.error, "win")))


def of_save(file: str) -> Topic:
    return Topic(partial(_position, file), ("game", "goal"))


TOPICS = {
    "events": Topic(_events),
    "decathlon": Topic(_total, ("events", "at_least")),
    **{key: Topic(partial(_event, key), ("at_least",)) for key in EVENTS},
    "galilee": Topic(_galilee, ("board", "choose_left")),
    "sixes": Topic(_sixes, ("pool", "at_least")),
}
