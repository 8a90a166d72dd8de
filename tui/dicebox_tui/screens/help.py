"""The list of keys, drawn from the commands."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from dicebox.core.language import _
from dicebox_tui.ui.canvas import Span, span_width
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen, pager

COLUMN_WIDTH = 37


def _entries(commands: Iterable[Command]) -> list[list[Span]]:
    """A line for each command that has a key, dimmed if it does nothing now."""
    usable: dict[tuple[str, str], bool] = {}
    for command in commands:
        if command.keys and command.described:
            entry = command.written, command.described
            usable[entry] = command.usable or usable.get(entry, False)
    width = max((cell_len(cap) for cap, _what in usable), default=0)
    return [
        [
            (f" {set_cell_size(cap, width)} ", "bold accent" if now else "muted"),
            (what, "text" if now else "muted"),
        ]
        for (cap, what), now in usable.items()
    ]


def _in_columns(entries: Sequence[list[Span]]) -> list[list[Span]]:
    """Long entries on a line each, then the short ones in two columns."""
    short = [entry for entry in entries if span_width(entry) < COLUMN_WIDTH]
    half = -(-len(short) // 2)
    lines = [entry for entry in entries if entry not in short]
    for row in range(half):
        left, right = short[row], short[row + half] if row + half < len(short) else []
        lines.append([*left, (" " * (COLUMN_WIDTH - span_width(left)), "text"), *right])
    return lines


def help_dialog(sections: Iterable[tuple[str, Iterable[Command]]]) -> ListScreen:
    """`sections` are titles, each with its commands."""
    lines: list[list[Span]] = []
    for title, commands in sections:
        lines += [[(title, "bold primary")], *_in_columns(_entries(commands))]
    return pager(_("Help"), lines, closers="? f1")
