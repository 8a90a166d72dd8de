"""Showing a share code."""

from dicebox import Game, share
from dicebox.language import _
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Span, wrap
from dicebox_tui.ui.dialogs import ListScreen

MARGIN = 10  # columns: the box, its padding and a scrollbar


def show_code(app: BaseApp, game: Game) -> None:
    """Copy a game's code, and show it too: some terminals will not copy."""
    code, width = share(game), max(20, app.size.width - MARGIN)
    app.copy_to_clipboard(code)
    note = _(
        "Copied, if your terminal allows it; if not, select it with Shift held down. "
        "Whoever pastes it into dicebox gets this game."
    )
    lines: list[Span] = [(line, "muted") for line in (*wrap(note, width), "")]
    lines += [(code[at : at + width], "bold accent") for at in range(0, len(code), width)]
    app.open(CodeScreen(_("Share code"), len(lines), lambda index: [lines[index]]))


class CodeScreen(ListScreen):
    """As wide as the window, so that selecting the code's rows takes nothing from behind them."""

    DEFAULT_CSS = "CodeScreen #box { min-width: 100%; }"
