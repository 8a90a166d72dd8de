"""An answer for people, as JSON or as CSV, and a progress line."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import click
from attrs import asdict, frozen
from rich.console import Console, RenderableType

from dicebox.analysis.results import Decision, Estimate
from dicebox.core.language import _, percent
from dicebox.core.work import listening
from dicebox.pages.report import Columns, columns_as_csv
from dicebox_tui.cli.printing import is_terminal, print_aside, print_json, print_text
from dicebox_tui.cli.spreadsheets import send_csv

WIDTH = 100
QUIET_SECONDS = 0.5  # work that ends sooner shows no progress
REDRAW_SECONDS, LOG_SECONDS = 0.1, 5.0
PROGRESS_WIDTH = 24

goal_option = click.option(
    "--goal",
    metavar="points|win",
    help=_("Count in expected score, or in chance to win (the default where there are rivals)."),
)


@frozen
class Answer:
    """What a command says: `data` as JSON, `parts` for people, and `columns` as CSV."""

    data: dict[Any, Any]
    parts: list[RenderableType]
    columns: Callable[[], Columns]

    def print(self, form: str | None, csv_file: str | None) -> None:
        if form == "json":
            print_json(self.data)
        elif form == "csv":
            send_csv(partial(columns_as_csv, self.columns()), csv_file)
        else:
            print_text(_drawn(self.parts))


def _drawn(parts: Sequence[RenderableType]) -> str:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as capture:
        for part in parts:
            console.print(part, width=min(WIDTH, console.width))
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def estimate_data(estimate: Estimate | None) -> dict[str, float | None] | None:
    if estimate is None:
        return None
    return {key: value if math.isfinite(value) else None for key, value in asdict(estimate).items()}


def decision_data(choice: Decision) -> dict[str, object]:
    return asdict(choice, recurse=False) | {"move": str(choice.move), "best": str(choice.best)}


@contextmanager
def progress_line() -> Iterator[None]:
    """Show long work on standard error: a bar on a terminal, and else a line now and then."""
    terminal = is_terminal(sys.stderr)
    due = time.monotonic() + (QUIET_SECONDS if terminal else LOG_SECONDS)
    drawn = ""

    def draw(done: int, total: int) -> None:
        nonlocal due, drawn
        if not total or time.monotonic() < due:
            return
        due = time.monotonic() + (REDRAW_SECONDS if terminal else LOG_SECONDS)
        line = _("{percent} done (ctrl+c stops)", percent=percent(done / total, 0))
        if terminal:
            bar = ("█" * (PROGRESS_WIDTH * done // total)).ljust(PROGRESS_WIDTH, "░")
            line = drawn = f"\r{bar} {line}".ljust(len(drawn))
        print_aside(line, end="" if terminal else "\n")

    try:
        with listening(draw):
            yield
    finally:
        if drawn:
            print_aside(f"\r{' ' * len(drawn)}\r", end="")
