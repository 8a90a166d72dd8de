"""The commands for what a person keeps, and what to do with pasted text."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from dicebox import DiceboxError, loads
from dicebox.language import _
from dicebox.records import record_categories
from dicebox.saves.codes import holds_code
from dicebox.saves.files import as_session
from dicebox.storage.records import read_records
from dicebox.storage.save_store import typed_path
from dicebox_tui.screens.saved.files import MAX_PATH_LENGTH, ask_to_open, ask_to_save, opening
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.screens.saved.records import records_dialog
from dicebox_tui.screens.saved.sharing import show_code
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.keys import Command


def saved_commands(own: OwnGames, front: Tab) -> Iterator[Command]:
    app = own.base_app
    if isinstance(front, GameTab):
        yield Command("w ctrl+s", _("Save as"), partial(_save_as, own, front), shown=False)
        about = _("Share code: show it and copy it")
        yield Command("", _("Share code"), partial(show_code, app, front.game), about=about)
    listing = partial(ask_to_open, app, own.saves, own.bring_in)
    yield Command("o ctrl+o", _("Open"), listing, shown=False)
    yield Command("e", _("Personal records"), partial(_show_records, own), shown=False)
    yield Command("", _("History of finished games"), partial(_show_history, own))
    yield Command("", _("Progress and grade"), partial(_show_progress, own))


def open_pasted(own: OwnGames, text: str) -> bool:
    """Open a share code, the text of a save or a dropped file, and say whether it was one."""
    app, may_be_path = own.base_app, own.folder.allows_paths and len(text) <= MAX_PATH_LENGTH
    if may_be_path and (path := typed_path(text)).suffix.lower() == ".json":
        opening(app, own.saves, path, own.bring_in)()
    elif holds_code(text) or '"format"' in text:
        app.background.start(
            "open", lambda: as_session(loads(text)), own.bring_in, app.refuse, awaited=True
        )
    else:
        return False
    return True


def _save_as(own: OwnGames, tab: GameTab[Any]) -> None:
    if tab.match not in own.matches.values() and not tab.game.over:
        raise DiceboxError("you can save a copy of this game once it is over")
    ask_to_save(own.base_app, own.saves, tab.game)


def _show_history(own: OwnGames) -> None:
    from dicebox_tui.screens.saved.history import open_history

    open_history(own)


def _show_progress(own: OwnGames) -> None:
    from dicebox_tui.screens.saved.progress import open_progress

    open_progress(own)


def _show_records(own: OwnGames) -> None:
    names = {
        (kind, key): name for kind in own.tabs for key, name in record_categories(kind).items()
    }
    own.base_app.open(records_dialog(read_records(own.folder), names))
    own.report_problems()
