"""The finished games, for scripts."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import overload

from attrs import field, frozen

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.core.language import _, plural
from dicebox.core.names import name_key
from dicebox.core.setup import check_league, check_player
from dicebox.disk.files import home
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.profile.finished import KeptGame, kept_games
from dicebox.profile.folder import Folder
from dicebox.profile.personal_progress import PersonalProgress, people, progress_of
from dicebox.saves.codes import players_in

SHOWN = 20
MOST_SCORE_COLUMNS = 200
_SCORE = re.compile(r"(.+?) (-?[0-9]+)(?:, |$)")


@frozen(repr=False)
class Archive(Report, Sequence[Game]):
    """Finished games, oldest first. Each is replayed when it is asked for.

    >>> [game.winners for game in archive()[-3:]]
    []
    """

    indexed = False

    folder: Folder = field(eq=False)
    _kept: tuple[KeptGame, ...]
    league: str | None = None

    @property
    def codes(self) -> list[str]:
        """Each game as a share code."""
        return [str(kept.code) for kept in self._kept]

    def progress(self, name: str) -> PersonalProgress:
        """A person's games played, totals, grade and rivals, over all that is kept.

        >>> import dicebox
        >>> dicebox.archive().progress("Ada").weakest  # doctest: +SKIP
        'javelin'
        """
        return progress_of(self.folder, check_player(name, people(self.folder)))

    def __len__(self) -> int:
        return len(self._kept)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> "Archive": ...
    def __getitem__(self, index: int | slice) -> "Game | Archive":
        if isinstance(index, slice):
            return Archive(self.folder, self._kept[index], self.league)
        return self._kept[index].load()

    def page(self) -> Page:
        title = plural("{count} finished game", "{count} finished games", len(self))
        rows = [["", "", ""], *map(KeptGame.described, self._kept[-SHOWN:])]
        note = _("These are the latest {count}.", count=SHOWN) if len(self) > SHOWN else ""
        return Page(title, [TextTable(rows, left=3)] if self._kept else [], note)

    def columns(self) -> Columns:
        """After each game's own, a column of scores for each name, the most frequent first."""
        results = list(map(_scores, self._kept))
        names = {name_key(name): name for result in results for name in result}
        keyed = [{name_key(name): score for name, score in result.items()} for result in results]
        played = Counter(key for result in keyed for key in result)
        scores = {
            f"score {names[key]}": [result.get(key) for result in keyed]
            for key, _games in played.most_common(MOST_SCORE_COLUMNS)
        }
        return {**by_column(KeptGame._fields[1:], [kept[1:] for kept in self._kept]), **scores}

    def __repr__(self) -> str:
        return f"<Archive of {len(self)} games>"


def _scores(kept: KeptGame) -> Mapping[str, int]:
    """The result reads far quicker than a replay, but a name such as "Team 1, Ada" fools it."""
    with suppress(SaveError):  # a damaged game has only its result
        if any(", " in name for name in players_in(str(kept.code))):
            return kept.load().scores
    return {name: int(score) for name, score in _SCORE.findall(str(kept.result))}


def archive(league: str | None = None) -> Archive:
    """The finished games that the app has kept, as a sequence, oldest first.

    With a name, they are that league's games alone.

    >>> len(archive()), len(archive("Sundays"))
    (0, 0)
    """
    return read_archive(Folder(home()), check_league(league))


def read_archive(folder: Folder, league: str | None = None) -> Archive:
    return Archive(folder, tuple(kept_games(folder, league)), league)
