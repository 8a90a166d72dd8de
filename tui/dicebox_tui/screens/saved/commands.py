"""The commands for what a person keeps, and what to do with pasted text."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from dicebox.language import _
from dicebox import DiceboxError
from dicebox.records import record_categories
from dicebox.storage.records import read_records
from dicebox_tui.screens.saved.files import ask_to_open, ask_to_save
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.screens.saved.records import records_dialog
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.keys import Command


def saved_commands(own: OwnGames, front: Tab) -> Iterator[Command]:
    app = own.base_app
    if isinstance(front, GameTab):
        yield Command("w ctrl+s", _("Save as"), partial(_save_as, own, front), shown=False)
    opening = partial(ask_to_open, app, own.saves, own.bring_in)
    yield Command("o ctrl+o", _("Open"), opening, shown=False)
    yield Command("e", _("Personal records"), partial(_show_records, own), shown=False)


def open_pasted(own: OwnGames, text: str) -> bool:
    """Open the game that the text holds, and say whether it held one."""
    return False


def _save_as(own: OwnGames, tab: GameTab[Any]) -> None:
    if tab.match not in own.matches.values() and not tab.game.over:
        raise DiceboxError("you can save a copy of this game once it is over")
    ask_to_save(own.base_app, own.saves, tab.game)


def _show_records(own: OwnGames) -> None:
    names = {(kind, key): name for kind in own.tabs for key, name in record_categories(kind).items()}
    own.base_app.open(records_dialog(read_records(own.folder), names))
    own.report_problems()
