"""The finished games, for scripts."""

from collections.abc import Sequence
from typing import overload

from attrs import field, frozen

from dicebox.core.game import Game
from dicebox.core.language import _, plural
from dicebox.core.setup import check_player
from dicebox.disk.files import home
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.profile.finished import KeptGame, kept_games
from dicebox.profile.folder import Folder
from dicebox.profile.personal_progress import PersonalProgress, people, progress_of

SHOWN = 20


@frozen(repr=False)
class Archive(Report, Sequence[Game]):
    """Finished games, oldest first. Each is replayed when it is asked for.

    >>> [game.winners for game in archive()[-3:]]
    []
    """

    indexed = False

    _folder: Folder = field(eq=False)
    _kept: tuple[KeptGame, ...]

    def progress(self, name: str) -> PersonalProgress:
        """A person's games played, totals, grade and rivals, over all that is kept.

        >>> import dicebox
        >>> dicebox.archive().progress("Ada").weakest  # doctest: +SKIP
        'javelin'
        """
        return progress_of(self._folder, check_player(name, people(self._folder)))

    def __len__(self) -> int:
        return len(self._kept)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> "Archive": ...
    def __getitem__(self, index: int | slice) -> "Game | Archive":
        if isinstance(index, slice):
            return Archive(self._folder, self._kept[index])
        return self._kept[index].load()

    def page(self) -> Page:
        title = plural("{count} finished game", "{count} finished games", len(self))
        rows = [["", "", ""], *map(KeptGame.described, self._kept[-SHOWN:])]
        note = _("These are the latest {count}.", count=SHOWN) if len(self) > SHOWN else ""
        return Page(title, [TextTable(rows, left=3)] if self._kept else [], note)

    def columns(self) -> Columns:
        return by_column(KeptGame._fields[1:], [kept[1:] for kept in self._kept])

    def __repr__(self) -> str:
        return f"<Archive of {len(self)} games>"


def archive() -> Archive:
    """The finished games that the app has kept, as a sequence, oldest first.

    >>> len(archive())
    0
    """
    return read_archive(Folder(home()))


def read_archive(folder: Folder) -> Archive:
    return Archive(folder, tuple(kept_games(folder)))
