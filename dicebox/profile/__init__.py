"""All that dicebox keeps for one person, behind one `Profile`.

The first frame needs only the settings and the session, so every other store is imported on
first use.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dicebox.profile.autosave import Autosave
from dicebox.profile.folder import HISTORY_FILE, Folder
from dicebox.profile.keeper import Keeper
from dicebox.profile.save_store import SaveStore, size_of

if TYPE_CHECKING:
    from dicebox.games.decathlon.rules.game import Decathlon
    from dicebox.profile.archive import Archive
    from dicebox.profile.bests import Best
    from dicebox.profile.boards import BoardShelf
    from dicebox.profile.daily_log import DailyLog
    from dicebox.profile.finished import KeptGame
    from dicebox.profile.personal_progress import PersonalProgress
    from dicebox.profile.puzzle_log import PuzzleLog

_SIGNS_OF_USE = ("session.json", "settings.json", "records.json", "saves", HISTORY_FILE)


class Profile:
    """One person's folder, and all that is in it. Making one reads nothing."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.autosave = Autosave(folder)  # the games on the tabs
        self.saves = SaveStore(folder)  # those saved by name
        self.keeper = Keeper(folder)  # takes scores to the records, and games to the history

    @property
    def is_used(self) -> bool:
        return any(size_of(self.folder.path / name) is not None for name in _SIGNS_OF_USE)

    def bests(self) -> list["Best"]:
        from dicebox.profile.bests import read_bests

        return read_bests(self.folder)

    def boards(self) -> "BoardShelf":
        from dicebox.profile.boards import BoardShelf

        return BoardShelf(self.folder)

    def dailies(self, name: str) -> "DailyLog":
        from dicebox.profile.daily_log import DailyLog

        return DailyLog(self.folder, name)

    def puzzles(self, name: str) -> "PuzzleLog":
        from dicebox.profile.puzzle_log import PuzzleLog

        return PuzzleLog(self.folder, name)

    # The history.

    def finished_games(self) -> list["KeptGame"]:
        from dicebox.profile.database import set_aside_if_unreadable
        from dicebox.profile.finished import kept_games

        with set_aside_if_unreadable(self.folder):
            return kept_games(self.folder)

    def delete(self, kept: "KeptGame") -> None:
        from dicebox.profile.finished import delete

        delete(self.folder, kept)

    def archive(self) -> "Archive":
        from dicebox.profile.archive import read_archive

        return read_archive(self.folder)

    def people(self) -> list[str]:
        from dicebox.profile.database import set_aside_if_unreadable
        from dicebox.profile.personal_progress import people

        with set_aside_if_unreadable(self.folder):
            return people(self.folder)

    def progress(self, name: str, *, solve: bool = True) -> "PersonalProgress":
        from dicebox.profile.database import set_aside_if_unreadable
        from dicebox.profile.personal_progress import progress_of

        with set_aside_if_unreadable(self.folder):
            return progress_of(self.folder, name, solve=solve)

    def mistakes(self, name: str) -> Iterator[tuple["Decathlon", int, float]]:
        from dicebox.profile.grades import mistakes_of

        return mistakes_of(self.folder, name)

    # Every store at once.

    def rename(self, old: str, name: str) -> None:
        """Give `name` the bests, games, daily totals and puzzles of `old`."""
        from dicebox.profile.bests import rename_in_bests
        from dicebox.profile.finished import rename_in_history

        rename_in_bests(self.folder, old, name)
        rename_in_history(self.folder, old, name)
        self.dailies(old).hand_over(name)
        self.puzzles(old).hand_over(name)
