"""Who may be on the server: the host's bans, and showing someone out."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from dicebox.core.errors import DiceboxError, Message, quote
from dicebox.core.names import name_key
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.keeper import TableKeeper
from dicebox.tables.referee.store import TableStore

log = logging.getLogger(__name__)

KICKED = Message("the host has disconnected you")
BANNED = Message("the host has banned you from this server")
SHORTEST_ID = 6


class Door:
    def __init__(self, store: TableStore, keeper: TableKeeper) -> None:
        self._store, self._keeper, self._audience = store, keeper, keeper.audience
        self.bans = store.bans()  # an identity, and the name that it had
        self.on_bans_change: Callable[[], object] = lambda: None
        if self.bans:
            with suppress(DiceboxError):  # the store has logged why
                store.save_bans(self.bans)  # one of its copies may have been lost

    def check(self, *identities: str) -> None:
        if not self.bans.keys().isdisjoint(identities):
            raise DiceboxError(BANNED)

    def known(self) -> dict[str, str]:
        """The id and name of everyone who is connected or has a seat."""
        outlines = self._keeper.tables.outlines.values()
        seated = {player: name for table in outlines for player, name in table.names.items()}
        return seated | {
            v.player: v.name or seated.get(v.player, "") for v in self._audience.viewers
        }

    def kick(self, who: str) -> str:
        """`who` is a name, an id or the start of one. Each of these returns the name."""
        here = {viewer.player: viewer.name for viewer in self._audience.viewers}
        player = pick(who, here, Message("nobody here is called {who}", who=quote(who)))
        self._show_out(self._audience.of(player), KICKED)
        return here[player] or player

    async def ban(self, who: str) -> str:
        """Bots take their seats where others are playing. Their own games and tables are kept."""
        async with self._keeper.one_at_a_time:
            known = self.known()
            player = pick(who, known, Message("no player is called {who}", who=quote(who)))
            banned = {player}.union(*(viewer.identities for viewer in self._audience.of(player)))
            await self._set(self.bans | dict.fromkeys(banned, known[player]))
            self._show_out([v for v in self._audience.viewers if v.identities & banned], BANNED)
            for table in self._keeper.tables.of(player):
                if table.owners == [player]:
                    await self._keeper.commit(table.withdrawn())
                else:
                    await self._keeper.commit(table.without(player))
        return known[player] or player

    async def unban(self, who: str) -> str:
        async with self._keeper.one_at_a_time:
            people = {one: name for one, name in self.bans.items() if "@" not in one}
            places = {one: name for one, name in self.bans.items() if one not in people}
            listed = people | {
                a: n for a, n in places.items() if a == who or n not in people.values()
            }
            banned = pick(who, listed, Message("{who} is not banned", who=quote(who)))
            name = self.bans[banned]
            lifted = {banned, *(a for a in places if banned in people and places[a] == name)}
            await self._set({one: kept for one, kept in self.bans.items() if one not in lifted})
            log.info("the host has lifted the ban on %s", banned)
            return name or banned

    async def _set(self, bans: dict[str, str]) -> None:
        await asyncio.to_thread(self._store.save_bans, bans)
        self.bans = bans
        self.on_bans_change()

    def _show_out(self, viewers: list[Viewer], reason: Message) -> None:
        for viewer in viewers:
            log.info("%s is shown out: %s", viewer.player, reason)
            viewer.dismiss(reason)


def pick(who: str, people: dict[str, str], nobody: Message) -> str:
    """An id comes before a name, since anyone can take an id for their name."""
    found = [who] if who in people else []
    found = found or [one for one in people if len(who) >= SHORTEST_ID and one.startswith(who)]
    found = found or [one for one, name in people.items() if name_key(name) == name_key(who)]
    if len(found) > 1:
        raise DiceboxError(
            "{who} could be several players: give one of these ids: {ids}",
            who=quote(who),
            ids=", ".join(found),
        )
    if not found:
        raise DiceboxError(nobody)
    return found[0]
