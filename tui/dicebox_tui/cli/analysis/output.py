"""Tables, JSON and a progress line. Every cell is `Text`, so that no name is read as markup."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from dicebox.analysis.results import TextTable
from dicebox.language import _, percent
from dicebox.progress import listening
from dicebox_tui.glyphs import drawable, terminal_glyphs

WIDTH = 100
QUIET_SECONDS = 0.5  # work that ends sooner shows no progress
REDRAW_SECONDS, LOG_SECONDS = 0.1, 5.0
PROGRESS_WIDTH = 24

json_option = click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for scripts."))
game_option = click.option("--game", metavar="KIND", help=_("One game of a session."))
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


def show(*parts: RenderableType) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as capture:
        for part in parts:
            console.print(part, width=min(WIDTH, console.width))
    text = "\n".join(line.rstrip() for line in capture.get().splitlines())
    click.echo(drawable(text, terminal_glyphs()), color=console.is_terminal)


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


@contextmanager
def progress_line() -> Iterator[None]:
    """Show long work on standard error: a bar on a terminal, and else a line now and then."""
    terminal = sys.stderr.isatty()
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
        click.echo(drawable(line, terminal_glyphs()), err=True, nl=not terminal)

    try:
        with listening(draw):
            yield
    finally:
        if drawn:
            click.echo(f"\r{' ' * len(drawn)}\r", err=True, nl=False)
