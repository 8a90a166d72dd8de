"""Tables, JSON and a progress line. Every cell is `Text`, so that no name is read as markup."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click
from attrs import asdict, frozen
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from dicebox.analysis.results import Decision, Estimate
from dicebox.core.language import _, percent
from dicebox.core.work import listening
from dicebox.pages.report import Columns, Page, TextTable, columns_as_csv
from dicebox_tui.cli.printing import is_terminal, print_aside, print_json, print_text

WIDTH = 100
QUIET_SECONDS = 0.5  # work that ends sooner shows no progress
REDRAW_SECONDS, LOG_SECONDS = 0.1, 5.0
PROGRESS_WIDTH = 24

Rows = list[list[str | Text]]

goal_option = click.option(
    "--goal",
    metavar="points|win",
    help=_("Count in expected score, or in chance to win (the default where there are rivals)."),
)


def title(text: str) -> Text:
    return Text(text, "bold")


def note(text: str) -> Text:
    return Text(text, "dim")


def table(rows: Sequence[Sequence[str | Text]], left: Sequence[int] = (0,)) -> Table:
    """The first row is the headings. Columns are flush right, except those in `left`."""
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    drawn.border_style, drawn.show_header = "dim", any(rows[0])
    for place, heading in enumerate(rows[0]):
        head = Text(str(heading))
        drawn.add_column(head, justify="left" if place in left else "right", overflow="fold")
    for row in rows[1:]:
        drawn.add_row(*(cell if isinstance(cell, Text) else Text(cell) for cell in row))
    return drawn


def block(part: str | TextTable) -> list[RenderableType]:
    if isinstance(part, str):
        return [Text(part)]
    return [*[title(part.title)] * bool(part.title), table(part.rows, range(part.left))]


def page(shown: Page) -> list[RenderableType]:
    blocks = [part for each in shown.blocks for part in ("", *block(each))]
    closing: list[RenderableType] = ["", note(shown.note)] if shown.note else []
    return [title(shown.title), *blocks, *closing]


@frozen
class Answer:
    """What a command says: `data` as JSON, `parts` for people, and `columns` as CSV."""

    data: dict[Any, Any]
    parts: list[RenderableType]
    columns: Callable[[], Columns]

    def print(self, form: str | None) -> None:
        if form == "json":
            print_json(self.data)
        elif form == "csv":
            print_text(columns_as_csv(self.columns()), end="")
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
