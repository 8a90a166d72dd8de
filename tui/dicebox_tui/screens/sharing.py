"""Passing something on: as text to copy, such as a share code, or as a file."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from rich.cells import chop_cells

from dicebox import DiceboxError, Game, share
from dicebox.core.language import _
from dicebox.play.race import can_be_raced
from dicebox.profile.folder import Folder
from dicebox.profile.save_store import size_of, typed_path
from dicebox_tui.internals import hold_mouse
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action, Span, wrap
from dicebox_tui.ui.dialogs import Confirm, Prompt
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField

MAX_PATH_LENGTH = 1000
MARGIN = 6  # columns: the box, its padding and a scrollbar


def show_code(app: BaseApp, game: Game) -> None:
    note = _("Whoever pastes it into dicebox gets this game.")
    if can_be_raced(game):
        note = _("Whoever pastes it into dicebox can race you, on the same dice.")
    show_copied(app, _("Share code"), [share(game)], note)


def show_copied(app: BaseApp, heading: str, lines: Sequence[str], note: str = "") -> None:
    """Copy text, and show it too: some terminals will not copy."""
    app.copy_to_clipboard("\n".join(lines))
    width = max(20, app.size.width - MARGIN)
    copied = _("Copied, if your terminal allows it; if not, select it with the mouse.")
    rows: list[Span] = [(row, "muted") for row in (*wrap(f"{copied} {note}", width), "")]
    rows += [(row, "bold accent") for line in lines for row in chop_cells(line, width) or [""]]
    app.open(CopiedScreen(heading, len(rows), lambda index: [(" ", "text"), rows[index]]))


class CopiedScreen(ListScreen):
    """As wide as the window, so that selecting its rows takes nothing from behind them."""

    DEFAULT_CSS = "CopiedScreen #box { min-width: 100%; }"

    def on_screen_resume(self) -> None:
        hold_mouse(self.base_app, False)

    def close(self) -> None:
        hold_mouse(self.base_app, True)
        super().close()


def ask_to_export(app: BaseApp, heading: str, suffix: str, write: Callable[[Path], object]) -> None:
    """Ask where to `write` a file that is not a save."""

    def export(path: Path) -> None:
        write(path)
        app.toast(_("Saved as {path}", path=app.profile.folder.shown(path)))

    def accept(text: str) -> Action | None:
        path = asked_path(text)
        return unless_replacing(app, app.profile.folder, path, partial(export, path))

    field = TextField(f"dicebox-{date.today()}{suffix}", longest=MAX_PATH_LENGTH)
    app.open(Prompt(heading, _("Save"), _("File"), field, accept))


def asked_path(text: str) -> Path:
    if not text.strip():
        raise DiceboxError("type the path of a file")
    return typed_path(text)


def unless_replacing(app: BaseApp, folder: Folder, path: Path, write: Action) -> Action | None:
    """Write a new file now, or return the question to ask about an old one."""
    if size_of(path) is None:
        write()
        return None
    question = _("{name} exists already. Replace it?", name=folder.shown(Path(path.name)))
    return partial(app.open, Confirm(_("Save as"), question, _("Replace"), write))
