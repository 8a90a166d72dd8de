"""What a move changes in a person's records and history."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.storage.folder import HISTORY_FILE, Folder
from dicebox.storage.records import Best, update_records
from dicebox.storage.save_store import size_of


def people_in(game: Game) -> list[str]:
    return [name for name in game.players if name not in game.bots]


class Keeper:
    """A finished game that cannot be written waits here, and is tried again at each change."""

    def __init__(self, folder: Folder, on_tabs: Iterable[Game] = ()) -> None:
        self.folder = folder
        self.error: SaveError | None = None  # why a game is waiting
        first = not size_of(folder.path / HISTORY_FILE)  # they ended before there was a history
        self._waiting: list[tuple[Game, Collection[str]]] = [
            (game, people_in(game)) for game in on_tabs if first and game.over
        ]

    def note_change(self, before: Game, game: Game) -> list[Best]:
        """Follow a game played at this keyboard. Returns the personal bests that it sets."""
        moved = before.history is not game.history
        if moved and before.over:
            self._reopen(before)
        if moved and game.over:
            self._waiting.append((game, people_in(game)))
        self.catch_up()
        return self._enter_records(before, game, people_in(game))

    def keep_for(self, player: str, game: Game, *, records: bool) -> list[Best]:
        """Keep a game that ended elsewhere. It counts for one player, and once however often."""
        people = [player] if records else []
        self._waiting.append((game, people))
        if not self.catch_up() and self.error is None:
            return []
        return self._enter_records(game.rewind(0), game, people)

    def catch_up(self) -> bool:
        """Write the games that wait, and say whether the last of them was new."""
        is_new, self.error = False, None
        try:
            while self._waiting:
                is_new = self._keep(*self._waiting[0])
                del self._waiting[0]
        except SaveError as error:
            self.error = error
        return is_new

    def _keep(self, game: Game, people: Collection[str]) -> bool:
        from dicebox.storage.database import UnreadableHistory, set_aside_if_unreadable
        from dicebox.storage.finished import keep

        with suppress(UnreadableHistory), set_aside_if_unreadable(self.folder):
            return keep(self.folder, game, people)
        return keep(self.folder, game, people)

    def _reopen(self, game: Game) -> None:
        from dicebox.storage.finished import reopen

        self._waiting = [entry for entry in self._waiting if entry[0] != game]
        with suppress(SaveError):  # at worst, both of its ends are kept
            reopen(self.folder, game)

    def _enter_records(self, before: Game, game: Game, people: Collection[str]) -> list[Best]:
        try:
            return update_records(self.folder, before, game, people)
        except SaveError as error:
            self.folder.problems.append(error.message)
            return []
