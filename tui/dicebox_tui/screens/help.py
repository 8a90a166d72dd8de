"""The list of keys."""

from collections.abc import Sequence

from rich.cells import set_cell_size

from dicebox.language import _
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import ListScreen, pager
from dicebox_tui.ui.keys import Command

KEY_WIDTH = 11
COLUMN_WIDTH = 36


def _entry(key: str, what: str, width: int = 0) -> list[Span]:
    described = set_cell_size(what, width) if width else what
    return [
        (set_cell_size(f" {key}", 5 if width else KEY_WIDTH), "bold accent"),
        (described, "text"),
    ]


def help_dialog(tab: Tab, everywhere: Sequence[Command]) -> ListScreen:
    lines: list[list[Span]] = [[(tab.title(), "bold primary")]]
    lines += [_entry(_("Enter"), _("The obvious move: the footer says which"))]
    lines += [_entry(*line) for line in tab.help_lines()]
    lines += [[(_("Everywhere"), "bold primary")]]
    keys = {"h": _("Hint"), "u": _("Undo"), "f": _("Fast-forward the bots"), "Tab": _("Next tab")}
    keys |= {c.written: c.label for c in everywhere if c.label and len(c.written) == 1}
    entries = [_entry(key, what, COLUMN_WIDTH - 5) for key, what in keys.items()]
    half = -(-len(entries) // 2)
    lines += [[span for entry in entries[row::half] for span in entry] for row in range(half)]
    return pager(_("Help"), lines, closers="? f1")
