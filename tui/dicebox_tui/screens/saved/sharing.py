"""Showing text to pass on, such as a share code."""

from collections.abc import Sequence

from rich.cells import chop_cells

from dicebox import Game, share
from dicebox.language import _
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Span, wrap
from dicebox_tui.ui.list_screen import ListScreen

MARGIN = 6  # columns: the box, its padding and a scrollbar


def show_code(app: BaseApp, game: Game) -> None:
    note = _("Whoever pastes it into dicebox gets this game.")
    show_copied(app, _("Share code"), [share(game)], note)


def show_copied(app: BaseApp, heading: str, lines: Sequence[str], note: str = "") -> None:
    """Copy text, and show it too: some terminals will not copy."""
    app.copy_to_clipboard("\n".join(lines))
    width = max(20, app.size.width - MARGIN)
    copied = _("Copied, if your terminal allows it; if not, select it with Shift held down.")
    rows: list[Span] = [(row, "muted") for row in (*wrap(f"{copied} {note}", width), "")]
    rows += [(row, "bold accent") for line in lines for row in chop_cells(line, width) or [""]]
    app.open(CopiedScreen(heading, len(rows), lambda index: [(" ", "text"), rows[index]]))


class CopiedScreen(ListScreen):
    """As wide as the window, so that selecting its rows takes nothing from behind them."""

    DEFAULT_CSS = "CopiedScreen #box { min-width: 100%; }"
