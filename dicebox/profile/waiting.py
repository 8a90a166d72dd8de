"""Finished games on their way to the history, which another program may be holding."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import define, evolve, field, frozen

from dicebox.core.errors import SaveError
from dicebox.core.names import find_name
from dicebox.profile.database import UnreadableHistory, set_aside_if_unreadable
from dicebox.profile.finished import keep, reopen
from dicebox.profile.folder import WAITING_FILE, Folder, Renaming, Stored
from dicebox.profile.renaming import renamed_in
from dicebox.saves.codes import read_code, share
from dicebox.saves.saved_game import UnknownGame


@frozen
class GameEnd:
    code: str
    finished: str
    people: tuple[str, ...]
    taken_back: bool = False


@define
class _WaitingFile:
    format: int = 1
    endings: list[GameEnd] = field(factory=list)

    def rename(self, renaming: Renaming) -> None:
        for place, ending in enumerate(self.endings):
            if renaming.game in ("", ending.code) and (game := renamed_in(ending.code, renaming)):
                people = (find_name(name, game.players) or renaming.new for name in ending.people)
                self.endings[place] = evolve(ending, code=share(game), people=tuple(people))

    def merge(self, earlier: "_WaitingFile") -> None:
        self.endings[:0] = earlier.endings


WAITING = Stored(WAITING_FILE, _WaitingFile, rename=_WaitingFile.rename, merge=_WaitingFile.merge)


def deliver(folder: Folder, endings: Sequence[GameEnd], wait: bool = False) -> SaveError | None:
    """Put all that waits in the history, or else in a file, and return why it still waits.

    It raises if neither takes it. To deliver the same endings twice does no harm.
    """
    with folder.editing(WAITING) as file:
        file.endings += endings
        try:
            for ending in list(file.endings):
                with suppress(UnknownGame):  # it waits for its game to come back
                    _enter(folder, ending, wait)
                    file.endings.remove(ending)
        except SaveError as error:
            return error
    return None


def _enter(folder: Folder, ending: GameEnd, wait: bool) -> None:
    try:
        game = read_code(ending.code)
    except UnknownGame:
        raise
    except SaveError as error:
        if (folder.path / WAITING_FILE).exists():
            folder.set_aside(folder.path / WAITING_FILE, error.message)
        return

    def write() -> None:
        with set_aside_if_unreadable(folder):
            if ending.taken_back:
                reopen(folder, game)
            else:
                keep(folder, game, ending.people, ending.finished, wait=wait)

    with suppress(UnreadableHistory):
        write()
        return
    write()  # in a new history
