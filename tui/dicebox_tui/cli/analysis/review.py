"""`dicebox review`."""

from typing import Any

import click
from attrs import asdict, evolve

from dicebox.analysis.advice import check_goal
from dicebox.analysis.results import Account, Review
from dicebox.analysis.results.review import SHOWN_MISTAKES
from dicebox.core.language import _
from dicebox.disk.files import home
from dicebox.pages.words import verdict
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.spec.registry import title_of
from dicebox_tui.cli import options
from dicebox_tui.cli.analysis import output
from dicebox_tui.cli.analysis.drawing import draw_page
from dicebox_tui.cli.printing import print_text
from dicebox_tui.cli.spreadsheets import output_option


@click.command(
    "review",
    short_help=_("Split a saved game into luck and decisions."),
    help=_("Split a saved game into luck and decisions, and list its costliest mistakes."),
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
@output_option
def command(
    file: str,
    goal: str | None,
    mistakes: int,
    player: tuple[str, ...],
    game: str | None,
    form: str | None,
    csv_file: str | None,
) -> None:
    played = options.one_game(options.read_save(file), game)
    if form == "markdown":
        print_text(Profile(Folder(home())).recap(played).to_markdown().rstrip())
        return
    aim = None if goal is None else check_goal(goal)
    with output.progress_line():
        review = Profile(Folder(home())).review(played, aim, options.items(player) or None)
    title = f"{title_of(played.kind)}. {verdict(played)}"
    parts = draw_page(evolve(review.page(mistakes), title=title))
    output.Answer(_data(played.kind, review), parts, review.columns).print(form, csv_file)


def _account_data(account: Account) -> dict[str, Any]:
    choices = list(map(output.decision_data, account.choices))
    return asdict(account, recurse=False) | {"choices": choices}


def _data(kind: str, review: Review) -> dict[str, Any]:
    return {
        "kind": kind,
        "goal": review.goal,
        "error": review.error,
        "summary": review.summary(),
        "players": {name: _account_data(account) for name, account in review.items()},
        "chances": review.chances,
        "chances_error": review.chances_error,
    }
