"""What a move changes in a person's records and history, which are imported on first use."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from dicebox.core.errors import Message, SaveError
from dicebox.core.game import Game
from dicebox.profile.folder import HISTORY_FILE, WAITING_FILE, Folder
from dicebox.profile.save_store import size_of
from dicebox.saves.aids import DAILY, key_before, own_bot_seats
from dicebox.saves.codes import share
from dicebox.spec.registry import best_scores

if TYPE_CHECKING:
    from dicebox.profile.bests import Best


def people_in(game: Game) -> list[str]:
    bots = {*game.bots, *own_bot_seats(game)}
    return [name for name in game.players if name not in bots]


class _End(NamedTuple):
    game: Game
    people: Sequence[str]
    taken_back: bool = False
    finished: datetime | None = None  # if not just now


class Keeper:
    """No move waits for the history. What cannot be written is tried again at each change."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.error: SaveError | None = None  # why something is nowhere on disk
        self._ended: list[_End] = []
        self._said_late = False
        self._scored: list[tuple[Game, Game, Sequence[str]]] = []

    def adopt(self, on_tabs: Iterable[Game]) -> None:
        """Keep the games that ended before there was a history."""
        if not size_of(self.folder.path / HISTORY_FILE):
            self._ended += [_End(game, people_in(game)) for game in on_tabs if game.over]

    def note_change(
        self, before: Game, game: Game, people: list[str] | None = None
    ) -> list["Best"]:
        """Follow a game played at this keyboard. Returns the personal bests that it sets."""
        people = people_in(game) if people is None else people
        moved = before.history is not game.history
        if moved and before.over:  # its end is taken back, unless this is the next scene
            taken_back = key_before(before.tags) == key_before(game.tags)
            self._ended.append(_End(before, [] if taken_back else people, taken_back))
        if moved and game.over:
            self._ended.append(_End(game, people))
        if best_scores(before) != best_scores(game):
            self._scored.append((before, game, people))
        bests = self.catch_up()
        if moved and game.seed.startswith(f"{DAILY}:"):
            from dicebox.profile.daily_log import DailyLog

            with self._noting_failure():
                DailyLog(self.folder, game.players[0]).follow(before, game)
        return bests

    def close(self, left: Iterable[Game]) -> list[Game]:
        """End and keep the games that have no end of their own. The others are returned."""
        games = list(left)
        for game in games:
            if game.closing_move:
                self.note_change(game, game.play(game.closing_move))
        return [game for game in games if not game.closing_move]

    def keep_for(
        self, people: Sequence[str], game: Game, finished: datetime | None = None
    ) -> list["Best"]:
        """Keep a game that ended elsewhere. It counts for these people, and once however often.

        No move waits for this, so it does wait for the history.
        """
        from dicebox.profile.finished import is_kept, move_to_league

        is_known = False
        with suppress(SaveError):
            is_known = is_kept(self.folder, game)
        if is_known:
            with self._noting_failure():
                move_to_league(self.folder, game)
            return []
        self._ended.append(_End(game, people, finished=finished))
        self._scored.append((game.rewind(0), game, people))
        return self.catch_up(wait=True)

    def unscore(self, game: Game, people: Sequence[str]) -> None:
        """Take a game's scores out of the records, at the next change."""
        self._scored.append((game, game.rewind(0), people))

    def catch_up(self, *, wait: bool = False) -> list["Best"]:
        """Write what waits, and return the personal bests in it."""
        bests: list[Best] = []
        self.error = None
        with self._noting_failure():
            if self._ended or size_of(self.folder.path / WAITING_FILE):
                self._deliver(wait)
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

    def _score(self, before: Game, game: Game, people: Sequence[str]) -> list["Best"]:
        from dicebox.profile.bests import update_bests

        return update_bests(self.folder, before, game, people)

    def _deliver(self, wait: bool) -> None:
        from dicebox.profile.finished import to_the_minute
        from dicebox.profile.waiting import GameEnd, deliver

        ended = [
            GameEnd(share(game), to_the_minute(when), tuple(who), back)
            for game, who, back, when in self._ended
        ]
        delay = deliver(self.folder, ended, wait)
        self._ended.clear()
        if delay and not self._said_late:
            self.folder.problems.append(
                Message(
                    "{cause}. Finished games are safe, and will join the history later.",
                    cause=delay.message,
                )
            )
        self._said_late = delay is not None
