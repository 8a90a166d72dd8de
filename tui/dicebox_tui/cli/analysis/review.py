"""`dicebox review`."""

from typing import Any

import click
from attrs import asdict
from rich.console import RenderableType
from rich.text import Text

import dicebox
from dicebox.analysis.advice import check_goal
from dicebox.analysis.results import Account, Review
from dicebox.analysis.results.review import SHOWN_MISTAKES, account_rows, mistakes_table
from dicebox.analysis.results.wording import accuracy, goal_name
from dicebox.core.language import _, decimal, percent
from dicebox.games.sixes.recap import recap
from dicebox.pages.words import verdict
from dicebox.spec.registry import narrator
from dicebox_tui.cli import options
from dicebox_tui.cli.analysis import charts, output
from dicebox_tui.cli.printing import print_text

SPARK_WIDTH = 44
SIGN_STYLES = {"+": "green", "-": "red"}


@click.command(
    "review",
    short_help=_("Part a saved game into luck and decisions."),
    help=_("Part a saved game into luck and decisions, and list its costliest mistakes."),
)
@click.argument("file")
@output.goal_option
@click.option(
    "--mistakes",
    type=click.IntRange(0, 10**9),
    default=SHOWN_MISTAKES,
    metavar="N",
    help=_("How many mistakes to list."),
)
@click.option("--player", multiple=True, metavar="A,B", help=_("Review only these players."))
@options.game_option
@options.format_options
@click.option(
    "--markdown", "form", flag_value="markdown", help=_("Print a scene's recap, round by round.")
)
def command(
    file: str,
    goal: str | None,
    mistakes: int,
    player: tuple[str, ...],
    game: str | None,
    form: str | None,
) -> None:
    played = options.one_game(options.read_save(file), game)
    if form == "markdown":
        print_text(recap(played).to_markdown().rstrip())
        return
    aim = None if goal is None else check_goal(goal)
    with output.progress_line():
        review = dicebox.review(played, aim, players=options.items(player) or None)
    parts = [
        output.title(f"{narrator(played.kind).title()}. {verdict(played)}"),
        *(_chart(review, len(played.players)) if played.history else ()),
        "",
        _accounts(review),
        *(_mistakes(review, mistakes) if mistakes else ()),
        "",
        output.note(accuracy(review.error, review.goal)),
    ]
    output.Answer(_data(played.kind, review), parts, review.columns).print(form)


def _account_data(account: Account) -> dict[str, Any]:
    choices = list(map(output.decision_data, account.choices))
    return asdict(account, recurse=False) | {"choices": choices}


def _data(kind: str, review: Review) -> dict[str, Any]:
    return {
        "kind": kind,
        "goal": review.goal,
        "error": review.error,
        "players": {name: _account_data(account) for name, account in review.items()},
        "chances": review.chances,
        "chances_error": review.chances_error,
    }


def _chart(review: Review, players: int) -> list[RenderableType]:
    first = next(iter(review))
    if len(review.chances) == 1 or (review.chances and players == 2):
        heading = _("Chance that {name} wins", name=first)
        chart = charts.area(review.chances[first], 0, 1, lambda chance: percent(chance, 0))
    elif review.chances:
        rows: list[list[str | Text]] = [
            [name, charts.sparkline(charts.resampled(track, SPARK_WIDTH), seat), percent(track[-1])]
            for seat, (name, track) in enumerate(review.chances.items())
        ]
        heading = _("Chance to win, from the first move to the last")
        return ["", *_with_error(review, heading), output.table([["", "", ""], *rows], (0, 1))]
    elif len(review) == 1 and min(values := review[first].values) < max(values):
        heading, floor = goal_name(review.goal), min(values) - (max(values) - min(values)) / 8
        chart = charts.area(values, floor, max(values), lambda value: decimal(value, 1))
    else:
        return []
    return ["", *_with_error(review, heading), chart]


def _with_error(review: Review, heading: str) -> list[Text]:
    """The closing note speaks of the accounts, which may be exact when the chart is not."""
    differs = review.chances_error and review.exact
    return [
        Text(heading),
        *([output.note(accuracy(review.chances_error, "win"))] if differs else []),
    ]


def _accounts(review: Review) -> RenderableType:
    head, *rows = account_rows(review)
    styled: list[list[str | Text]] = [
        [name, start, *map(_signed, rest)] for name, start, *rest in rows
    ]
    return output.table([head, *styled])


def _signed(cell: str) -> Text:
    nothing = not set(cell) & set("123456789")
    return Text(cell, "" if nothing else SIGN_STYLES.get(cell[0], ""))


def _mistakes(review: Review, most: int) -> list[RenderableType]:
    if not review.mistakes:
        return ["", _("No mistakes.")] if any(part.choices for part in review.values()) else []
    return ["", *output.block(mistakes_table(review.mistakes[:most], review.goal))]
