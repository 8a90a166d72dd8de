"""All that is in a person's folder on a server: for an export, and for the one they become."""

import logging
import shutil
from contextlib import suppress
from typing import Any

from attrs import evolve

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.profile.autosave import SESSION_LOCK
from dicebox.profile.bundle import CarriedSave, UnderWay, gather, leave_out, merge
from dicebox.profile.daily_log import IMPORTED_DAYS
from dicebox.profile.folder import Folder, Stored
from dicebox.profile.settings import SETTINGS
from dicebox.saves.saved_game import UnknownGame
from dicebox.tables.folders import HANDOVER_SECONDS
from dicebox.tables.notes import BROWSER_NOTES

log = logging.getLogger(__name__)


def name_in(folder: Folder) -> str:
    """The one that the person gave, in a terminal or else in a browser. It changes no file."""
    files: list[Stored[Any]] = [SETTINGS, BROWSER_NOTES]
    for stored in files:
        with suppress(SaveError):
            if name := folder.read(folder.path / stored.file, stored.parse).name:
                return str(name)
    return ""


def sheets_in(folder: Folder) -> UnderWay:
    games: list[Game | CarriedSave] = []
    for entry in folder.get(BROWSER_NOTES).games.values():
        try:
            games.append(entry.game())
        except SaveError as error:
            if entry.later or not isinstance(error, UnknownGame):
                leave_out(folder, error)
            elif not entry.over:
                games.append(CarriedSave(_("Unfinished {game}", game=entry.kind), entry.code))
    return games


def move_into(folder: Folder, old: Folder) -> None:
    """To do it twice does no harm. What cannot be read stays where it is, for the host."""
    try:
        with (
            old.lock(SESSION_LOCK, HANDOVER_SECONDS),
            folder.lock("browser.lock", HANDOVER_SECONDS),
        ):
            with folder.editing(IMPORTED_DAYS) as imported:
                imported.days = sorted({*imported.days, *old.get(IMPORTED_DAYS).days})
            carried = merge(folder, gather(old), is_trusted=True)
            _move_sheets(folder, old)
    except TimeoutError:
        raise SaveError("your games are open in another connection") from None
    if carried.unreadable or old.problems or old.set_aside_as("*.*"):
        log.warning("the folder of %s is merged, and stays for its unreadable files", old.path.name)
        return
    for path in [path for path in old.path.rglob("*") if path.is_file()]:
        if path.suffix != ".lock":
            old.remove(path)  # which gives its room back
    shutil.rmtree(old.path, ignore_errors=True)


def _move_sheets(folder: Folder, old: Folder) -> None:
    notes = before = folder.get(BROWSER_NOTES)
    for entry in old.get(BROWSER_NOTES).games.values():
        if not entry.over and entry not in notes.games.values():
            notes = notes.with_game(entry)
    if not name_in(folder):
        notes = evolve(notes, name=name_in(old))
    if notes != before:
        folder.put(BROWSER_NOTES, notes)
