"""All that dicebox keeps for one person, behind one `Profile`.

The first frame needs only the settings and the session, so every other store is imported on
first use.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from dicebox.core.errors import Message, SaveError
from dicebox.core.game import Game
from dicebox.profile.autosave import Autosave
from dicebox.profile.folder import HISTORY_FILE, RENAMING_FILE, Folder, Renaming
from dicebox.profile.keeper import Keeper
from dicebox.profile.save_store import SaveStore, size_of
from dicebox.saves.codes import share
from dicebox.saves.session import Session

if TYPE_CHECKING:
    from dicebox.analysis.results import Review
    from dicebox.games.decathlon.rules.game import Decathlon
    from dicebox.games.sixes.recap import Recap
    from dicebox.profile.archive import Archive
    from dicebox.profile.bests import Best
    from dicebox.profile.boards import BoardShelf
    from dicebox.profile.daily_log import DailyLog
    from dicebox.profile.finished import KeptGame
    from dicebox.profile.house_rules import RuleShelf
    from dicebox.profile.personal_progress import PersonalProgress
    from dicebox.profile.puzzle_log import PuzzleLog
    from dicebox.profile.rivals import Rivals
    from dicebox.profile.standings import Standings
    from dicebox.spec.coach import Goal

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
        sizes = (size_of(self.folder.path / name) for name in _SIGNS_OF_USE)
        return any(size is not None for size in sizes) or self._has_set_aside

    def bests(self) -> list["Best"]:
        from dicebox.profile.bests import read_bests

        return read_bests(self.folder)

    def boards(self) -> "BoardShelf":
        from dicebox.profile.boards import BoardShelf

        return BoardShelf(self.folder)

    def house_rules(self) -> "RuleShelf":
        from dicebox.profile.house_rules import RuleShelf

        return RuleShelf(self.folder)

    def dailies(self, name: str) -> "DailyLog":
        from dicebox.profile.daily_log import DailyLog

        return DailyLog(self.folder, name)

    def puzzles(self, name: str) -> "PuzzleLog":
        from dicebox.profile.puzzle_log import PuzzleLog

        return PuzzleLog(self.folder, name)

    def rivals(self) -> "Rivals":
        from dicebox.profile.rivals import Rivals

        return Rivals(self.folder)

    # The history.

    def run_on(self, like: Game, name: str) -> Game | None:
        from dicebox.profile.finished import run_on

        return run_on(self.folder, like, name)

    def finished_games(self) -> list["KeptGame"]:
        from dicebox.profile.database import set_aside_if_unreadable
        from dicebox.profile.finished import kept_games

        with set_aside_if_unreadable(self.folder):
            return kept_games(self.folder)

    def count_finished(self) -> int:
        """It is 0 while the history cannot be read."""
        from dicebox.profile.finished import count

        with suppress(SaveError):
            return count(self.folder)
        return 0

    def forget(self, game: Game) -> None:
        from dicebox.profile.finished import forget

        self.keeper.catch_up()
        forget(self.folder, game)

    def leagues(self) -> dict[str, int]:
        """The number of games in each, the last played first; none if the history is unreadable."""
        from dicebox.profile.results import leagues

        with suppress(SaveError):
            return leagues(self.folder)
        return {}

    def standings(self, league: str) -> "Standings":
        from dicebox.profile.leagues import league_standings

        return league_standings(self.folder, league)

    def standings_around(self, game: Game) -> "Standings | None":
        """Those of its league or its evening. There are none while the history cannot be read."""
        if size_of(self.folder.path / HISTORY_FILE):
            from dicebox.profile.leagues import standings_around

            with suppress(SaveError):
                return standings_around(self.folder, game)
        return None

    def recap(self, scene: Game) -> "Recap":
        """That of the scene's evening so far."""
        from dicebox.games.sixes.recap import recap
        from dicebox.profile.finished import scenes_before

        return recap([*scenes_before(self.folder, scene), scene])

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

    def review(
        self, game: Game, goal: "Goal | None" = None, players: Iterable[str] | None = None
    ) -> "Review":
        """The game's review, which also says how it moved its players' grades."""
        from dicebox.analysis.reviews import review
        from dicebox.profile.grades import with_grades

        return with_grades(self.folder, review(game, goal, players=players), game)

    # Every store at once.

    def catch_up(self) -> list["Best"]:
        """Finish what could not be written before, and return the personal bests in it."""
        if size_of(self.folder.path / RENAMING_FILE):
            from dicebox.profile.upkeep import carry_on_renaming

            with suppress(SaveError):
                carry_on_renaming(self.folder)
        return self.keeper.catch_up()

    def rename(self, old: str, name: str, only_in: Game | None = None) -> None:
        """Give `name` all that is kept of `old`, or what comes from one game.

        If this raises, nothing has changed. What a store refuses is left to `catch_up`.
        """
        from dicebox.profile.upkeep import begin_renaming, carry_on_renaming

        begin_renaming(self.folder, Renaming(old, name, share(only_in) if only_in else ""))
        try:
            delay = carry_on_renaming(self.folder)
        except SaveError as error:
            delay = error
        if delay:
            self.folder.problems.append(
                Message("{cause}. The name will change there later.", cause=delay.message)
            )

    def set_aside(self) -> tuple[set[str], bool]:
        """The files with a readable copy that was set aside, and whether that is news."""
        if not self._has_set_aside:
            return set(), False
        from dicebox.profile.upkeep import is_first_offer, readable_copies

        copies = readable_copies(self.folder)
        return set(copies.values()), bool(copies) and is_first_offer(self.folder, list(copies))

    def take_back(self) -> Session:
        """Add those copies to what is kept. Their games under way are returned, for the tabs."""
        from dicebox.profile.upkeep import take_back

        return take_back(self.folder)

    @property
    def _has_set_aside(self) -> bool:
        return bool(self.folder.set_aside_as("*.*"))
