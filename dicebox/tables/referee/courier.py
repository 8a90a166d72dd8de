"""Taking what the tables owe to each player's own folder, whether they are connected or not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime

from dicebox.core.errors import DiceboxError, Message, SaveError
from dicebox.play.desk import Desk
from dicebox.profile import Profile
from dicebox.profile.bests import Best
from dicebox.profile.finished import rename_in_league
from dicebox.profile.folder import Renaming
from dicebox.profile.save_store import MAX_NAME_LENGTH
from dicebox.saves.format import loads
from dicebox.saves.saved_game import UnknownGame
from dicebox.saves.strict import holds_json
from dicebox.spec.registry import title_of
from dicebox.tables.belongings import move_into
from dicebox.tables.protocol import Delivered
from dicebox.tables.referee.audience import Audience
from dicebox.tables.referee.dues import FINISHED, FOLDER, RENAMED, WITHDRAWN, Due
from dicebox.tables.referee.store import TableStore

log = logging.getLogger(__name__)

RETRY_SECONDS = 60

ProfileOf = Callable[[str], Profile]


class Courier:
    """A due is stored with the change that makes it, and stays stored until a folder has it."""

    def __init__(
        self, store: TableStore, audience: Audience, profile_of: ProfileOf, storing: asyncio.Lock
    ) -> None:
        self._store, self._audience, self._profile_of = store, audience, profile_of
        self._storing, self._on_the_way = storing, asyncio.Lock()
        self.lacking_games: set[int] = set()  # the dues that wait for a start with their game
        self.refusals: dict[str, Message] = {}  # why each player's folder takes nothing
        self.on_delivery: Callable[[str], object] = lambda player: None
        self.before_merger: Callable[[str, str], Awaitable[None]]
        self._called, self._stopping = asyncio.Event(), False
        self._task = asyncio.create_task(self._run())

    def call(self) -> None:
        if self._store.dues:
            self._called.set()

    async def stop(self) -> None:
        self._stopping = True
        self._called.set()
        await self._task

    async def _run(self) -> None:
        while not self._stopping:
            self._called.clear()
            await self.go_round()
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    await self._called.wait()

    async def go_round(self, only: str | None = None) -> None:
        """Each player gets their dues in order, so one that is refused holds up their others."""
        async with self._on_the_way:
            refused = set()
            for number in self._store.dues:
                due = self._store.dues[number]  # its player may have become another meanwhile
                if self._stopping or due.player in refused or only not in (None, due.player):
                    continue
                if number in self.lacking_games:
                    continue
                if due.sort == FOLDER and due.game in self._audience.present:
                    continue  # it is still being written to
                try:
                    await self._deliver(due)
                    async with self._storing:
                        await asyncio.to_thread(self._store.settle, number)
                    self.refusals.pop(due.player, None)
                except UnknownGame:
                    self.lacking_games.add(number)
                except DiceboxError as error:
                    if due.player not in self.refusals:
                        log.warning("a game waits for the folder of %s: %s", due.player, error)
                    self.refusals[due.player] = error.message
                    refused.add(due.player)
                except Exception:  # one folder's fault must not hold up everyone's games
                    log.exception("a game could not be taken to %s", due.player)
                    refused.add(due.player)
                self.on_delivery(due.player)

    async def _deliver(self, due: Due) -> None:
        if due.sort == FOLDER:
            async with self._storing:  # a crash may have come before it was done
                await self.before_merger(due.game, due.player)
        news = await asyncio.to_thread(self._put, due)
        for viewer in self._audience.of(due.player):
            viewer.send(news)

    def _put(self, due: Due) -> Delivered:
        profile, bests = self._profile_of(due.player), list[Best]()
        if due.sort == FOLDER:
            move_into(profile.folder, self._profile_of(due.game).folder)
        elif due.sort == RENAMED:
            rename_in_league(profile.folder, due.game, Renaming(*due.people))
        else:
            bests = _put_game(Desk(profile), due)
        return Delivered(tuple(bests), tuple(profile.folder.problems))


def _put_game(desk: Desk, due: Due) -> list[Best]:
    try:
        game = loads(due.game)
    except UnknownGame:
        raise
    except SaveError as error:
        log.error("a game for %s is unreadable (%s): %s", due.player, error, due.game)
        return []
    if due.sort == WITHDRAWN:
        desk.forget(game, due.people)
    elif due.sort == FINISHED and not holds_json(due.game):
        return desk.take_in(game, due.people, datetime.fromtimestamp(due.since))
    else:
        name = f"{title_of(game.kind)} · {', '.join(game.players)}"  # in no language
        desk.profile.saves.keep(game, name[:MAX_NAME_LENGTH])
    return []
