"""A game's whole log, in which a throw or a mark can be picked to correct it."""

from collections.abc import Iterator
from functools import partial

from dicebox import IllegalMove
from dicebox.core.game import G
from dicebox.core.language import _
from dicebox.core.names import folded
from dicebox.play.corrections import correction_form
from dicebox.play.outcomes import OVERTAKEN
from dicebox.play.typed import correctable
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.log import entries, fitted, heading_line, in_colour
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.list_screen import ListScreen

LINE_WIDTH = 70


def log_screen(tab: GameTab[G]) -> ListScreen:
    game, app, match = tab.game, tab.base_app, tab.match
    corrects = match.allows_corrections
    rows = list(entries(range(len(game.history)), tab.heading_of))

    def line(row: int) -> list[Span]:
        if isinstance(entry := rows[row], str):
            return heading_line(entry, LINE_WIDTH)
        return fitted(in_colour(game, entry, tell_last(game.rewind(entry + 1)), "text"), LINE_WIDTH)

    def search(query: str) -> list[int]:
        return [
            row
            for row, entry in enumerate(rows)
            if isinstance(entry, str) or folded(query) in folded(tell_last(game.rewind(entry + 1)))
        ]

    def to_correct(row: int) -> int | None:
        return None if isinstance(index := rows[row], str) else correctable(game, index)

    def correct(index: int) -> None:
        if match.game.history[: index + 1] != game.history[: index + 1]:  # at a table
            raise IllegalMove(OVERTAKEN)
        if not match.may_correct(game.history[index].player):
            raise IllegalMove("only the table's creator corrects another player's throw")
        app.present(correction_form(match, index, replay=lambda draft: draft), screen.close)

    def commands(row: int) -> Iterator[Command]:
        if (index := to_correct(row)) is not None:
            yield Command("enter", _("Correct"), partial(correct, index))
        else:
            yield hidden("enter", partial(app.refuse, _("Choose a throw or a mark to correct.")))

    def is_start(row: int) -> bool:
        index = to_correct(row)
        return (
            index is not None
            and index == rows[row]
            and match.may_correct(game.history[index].player)
        )

    latest = (row for row in reversed(range(len(rows))) if not corrects or is_start(row))
    screen = ListScreen(
        _("Log"),
        len(rows),
        line,
        start=next(latest, len(rows)),
        closers="l",
        search=search,
        commands=commands if corrects else None,
    )
    return screen
