"""What is done to every store of a profile: renaming a person, and taking back a file."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from attrs import define, field

from dicebox.core.errors import SaveError
from dicebox.profile.bests import BESTS
from dicebox.profile.boards import BOARDS
from dicebox.profile.daily_log import DAILIES, PAST_DAYS
from dicebox.profile.finished import HISTORY
from dicebox.profile.folder import RENAMING_FILE, Folder, Renaming, Stored, dated
from dicebox.profile.house_rules import HOUSE_RULES
from dicebox.profile.puzzle_log import PUZZLES
from dicebox.profile.rivals import RIVALS
from dicebox.profile.save_store import SAVES_FOLDER
from dicebox.profile.settings import SETTINGS
from dicebox.profile.waiting import WAITING
from dicebox.saves.files import SESSION_FILE, journal_of, read_stored
from dicebox.saves.session import Session


class Store(Protocol):
    @property
    def file(self) -> str: ...

    def rename_in(self, folder: Folder, renaming: Renaming) -> None:
        """To do it twice does no harm."""

    def check(self, folder: Folder, copy: Path) -> None:
        """Raise a `SaveError` if a copy of the file cannot be read."""

    def take_back(self, folder: Folder, copy: Path) -> None:
        """Add what a copy of the file holds to the file itself."""


# An export carries these.
MERGED: tuple[Stored[Any], ...] = (BESTS, DAILIES, PAST_DAYS, RIVALS, PUZZLES, BOARDS, HOUSE_RULES)
STORES: tuple[Store, ...] = (SETTINGS, *MERGED, WAITING, HISTORY)


# Renaming.


@define
class _Begun:
    old: str
    new: str
    game: str
    left: list[str]  # the files that still have the old name


@define
class _RenamingFile:
    format: int = 1
    renamings: list[_Begun] = field(factory=list)


RENAMINGS = Stored(RENAMING_FILE, _RenamingFile)


def begin_renaming(folder: Folder, renaming: Renaming) -> None:
    """Write it down first, so that it is finished whatever happens next."""
    with folder.editing(RENAMINGS) as file:
        file.renamings.append(_Begun(*renaming, [store.file for store in STORES]))


def carry_on_renaming(folder: Folder) -> SaveError | None:
    """Rename in each store that allows it, and return why one did not."""
    failure = None
    with folder.editing(RENAMINGS) as file:
        for store in STORES:
            try:
                for begun in file.renamings:
                    if store.file in begun.left:
                        store.rename_in(folder, Renaming(begun.old, begun.new, begun.game))
                        begun.left.remove(store.file)
            except SaveError as error:
                failure = error
        file.renamings = [begun for begun in file.renamings if begun.left]
    return failure


# Files that were set aside.


@define
class _OfferedFile:
    format: int = 1
    files: list[str] = field(factory=list)


OFFERED = Stored("offered.json", _OfferedFile)


def readable_copies(folder: Folder) -> dict[Path, str]:
    """The files that were set aside though this dicebox reads them, each with its own name."""
    found = {}
    for store in STORES:
        for copy in folder.set_aside_as(store.file):
            with suppress(SaveError):
                store.check(folder, copy)
                found[copy] = store.file
    for copy in folder.set_aside_as(SESSION_FILE):
        with suppress(SaveError):
            read_stored(copy, folder.shown)
            found[copy] = SESSION_FILE
    return found


def is_first_offer(folder: Folder, copies: list[Path]) -> bool:
    """Whether any of them has never been offered back. From here on, all of them have."""
    names, offered = [copy.name for copy in copies], []
    with suppress(SaveError), folder.editing(OFFERED) as file:
        offered, file.files = file.files, names
    return not set(names) <= set(offered)


def take_back(folder: Folder) -> Session:
    """Take back every readable copy, and return the games that were under way on the tabs."""
    stores, games = {store.file: store for store in STORES}, Session()
    for copy, file in readable_copies(folder).items():
        retired = copy.with_stem(f"{Path(file).stem}-taken-back")
        if file == SESSION_FILE:
            found = read_stored(copy, folder.shown).session
            games = Session({**games, **{k: game for k, game in found.items() if game.history}})
            retired = folder.path / SAVES_FOLDER / retired.name
        else:
            stores[file].take_back(folder, copy)
        with folder.changing(retired := dated(retired)):
            copy.rename(retired)
            if file == SESSION_FILE and journal_of(copy).exists():
                journal_of(copy).rename(journal_of(retired))
    return games
