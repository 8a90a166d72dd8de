"""The commands for what a person keeps, and what to do with pasted text.

Each screen is imported on first use, so that the first frame does not wait for it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from dicebox import Session
from dicebox.core.language import _
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.actions import KeyPlace
from dicebox_tui.ui.keys import Command


def saved_commands(own: OwnGames) -> Iterator[Command]:
    yield Command(
        "o ctrl+o",
        _("Open"),
        partial(_open, own),
        shown=False,
        about=_("Open a save or a share code"),
    )
    yield Command("e", _("Personal records"), partial(_show_bests, own), shown=False)
    if own.set_aside:
        yield Command("", _("Take back the files set aside"), partial(offer_back, own))


def personal_places(own: OwnGames) -> Iterator[KeyPlace]:
    yield KeyPlace(
        "history", about=_("History of finished games"), work=partial(_show_history, own)
    )
    yield KeyPlace("progress", about=_("Progress and grade"), work=partial(_show_progress, own))
    yield KeyPlace("name", about=_("Your name, and the records of “Player”"))


def offer_back(own: OwnGames) -> None:
    from dicebox_tui.screens.saved import mending

    mending.offer_back(own)


def open_pasted(own: OwnGames, text: str) -> bool:
    """Open a share code, the text of a save or a dropped file, and say whether it was one."""
    from dicebox_tui.screens.saved.files import open_text

    return open_text(own, text)


def open_incoming(own: OwnGames, games: Session) -> None:
    """Those that the app was started on."""
    if any(game.over for game in games.values()):  # it may be a run to race
        from dicebox_tui.screens.saved.racing import receive

        receive(own, games)
    else:
        own.bring_in(games)


def _open(own: OwnGames) -> None:
    from dicebox_tui.screens.saved.files import ask_to_open

    ask_to_open(own)


def _show_bests(own: OwnGames) -> None:
    from dicebox_tui.screens.saved.bests import open_bests

    open_bests(own)


def _show_history(own: OwnGames) -> None:
    from dicebox_tui.screens.saved.history import open_history

    open_history(own)


def _show_progress(own: OwnGames) -> None:
    from dicebox_tui.screens.saved.progress import open_progress

    open_progress(own)
