"""Keeping a board by name, and choosing among those kept."""

from collections.abc import Callable
from functools import partial

from dicebox.core.language import _
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, find_name
from dicebox.games.galilee.rules.board import DEFAULT_BOARD, Board
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action, Span
from dicebox_tui.ui.dialogs import Confirm, Prompt
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField


def boards_of(app: BaseApp) -> dict[str, Board]:
    kept = app.profile.boards().all()
    app.toast_problems()
    return kept


def ask_to_keep(app: BaseApp, board: Board, name: str, then: Callable[[str], object]) -> None:
    """Ask for a name, unless the board is dicebox's own or is kept already."""
    kept = boards_of(app)
    known = next((name for name, other in kept.items() if other == board), None)
    if known or board == DEFAULT_BOARD:
        then(known or "")
        return

    def keep(name: str) -> Action:
        app.profile.boards().keep(name, board)
        return partial(then, name)

    def accept(typed: str) -> Action:
        name = clean_name(typed)
        if find_name(name, kept) is None:
            return keep(name)
        question = _("{name} exists already. Replace it?", name=name)
        confirm = Confirm(_("Save the board"), question, _("Replace"), lambda: keep(name)())
        return partial(app.open, confirm)

    field = TextField(name or _("My board"), _("a name"), MAX_NAME_LENGTH)
    app.open(Prompt(_("Save the board"), _("Save"), _("Name"), field, accept))


def list_boards(app: BaseApp, choose: Callable[[str, Board], object]) -> None:
    boards = [("", DEFAULT_BOARD), *boards_of(app).items()]

    def line(index: int) -> list[Span]:
        name, board = boards[index]
        return [(name or _("dicebox's own board"), "text"), (f"  {board[0]}", "muted")]

    def delete(index: int) -> None:
        app.profile.boards().drop(boards[index][0])
        del boards[index]
        screen.reload(len(boards))

    def commands(index: int) -> list[Command]:
        def ask() -> None:
            question = _("Delete the board {name}?", name=boards[index][0])
            app.open(Confirm(_("Boards"), question, _("Delete"), partial(delete, index)))

        return [Command("delete backspace", _("Delete"), ask, enabled=index > 0)]

    screen = ListScreen(
        _("Boards"),
        len(boards),
        line,
        lambda at: choose(*boards[at]),
        closers="l",
        commands=commands,
    )
    app.open(screen)
