"""What a move changes in a person's records and history, which are imported on first use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.profile.folder import HISTORY_FILE, Folder
from dicebox.profile.save_store import size_of
from dicebox.spec.registry import best_scores

if TYPE_CHECKING:
    from dicebox.profile.bests import Best


def people_in(game: Game) -> list[str]:
    return [name for name in game.players if name not in game.bots]


class Keeper:
    """What cannot be written waits here, and is tried again at each change."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.error: SaveError | None = None  # why something is waiting
        self._finished: list[tuple[Game, list[str]]] = []
        self._scored: list[tuple[Game, Game, list[str]]] = []

    def adopt(self, on_tabs: Iterable[Game]) -> None:
        """Keep the games that ended before there was a history."""
        if not size_of(self.folder.path / HISTORY_FILE):
            self._finished += [(game, people_in(game)) for game in on_tabs if game.over]

    def note_change(self, before: Game, game: Game) -> list["Best"]:
        """Follow a game played at this keyboard. Returns the personal bests that it sets."""
        moved = before.history is not game.history
        if moved and before.over:
            self._reopen(before)
        if moved and game.over:
            self._finished.append((game, people_in(game)))
        if best_scores(before) != best_scores(game):
            self._scored.append((before, game, people_in(game)))
        return self.catch_up()

    def keep_for(self, player: str, game: Game, *, bests: bool) -> list["Best"]:
        """Keep a game that ended elsewhere. It counts for one player, and once however often."""
        people = [player] if bests else []
        with suppress(SaveError):
            if not self._keep(game, people):
                return []
        self._finished.append((game, people))
        self._scored.append((game.rewind(0), game, people))
        return self.catch_up()

    def catch_up(self) -> list["Best"]:
        """Write what waits, and return the personal bests in it."""
        bests: list[Best] = []
        self.error = None
        with self._noting_failure():
            while self._finished:
                self._keep(*self._finished[0])
                del self._finished[0]
        with self._noting_failure():
            while self._scored:
                bests += self._score(*self._scored[0])
                del self._scored[0]
        return bests

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except SaveError as error:
            self.error = error

    def _score(self, before: Game, game: Game, people: list[str]) -> list["Best"]:
        from dicebox.profile.bests import update_bests

        return update_bests(self.folder, before, game, people)

    def _keep(self, game: Game, people: list[str]) -> bool:
        from dicebox.profile.database import UnreadableHistory, set_aside_if_unreadable
        from dicebox.profile.finished import keep

        with suppress(UnreadableHistory), set_aside_if_unreadable(self.folder):
            return keep(self.folder, game, people)
        return keep(self.folder, game, people)

    def _reopen(self, game: Game) -> None:
        from dicebox.profile.finished import reopen

        self._finished = [entry for entry in self._finished if entry[0] != game]
        with suppress(SaveError):  # at worst, both of its ends are kept
            reopen(self.folder, game)
