"""What is said at tables. Each keeps its last lines on disk."""

import asyncio

from dicebox.core.errors import DiceboxError, Message
from dicebox.core.names import clean_text
from dicebox.tables.limits import Limits, Rates
from dicebox.tables.protocol import ChatLines
from dicebox.tables.referee.audience import Audience, Viewer
from dicebox.tables.referee.store import Said, TableStore
from dicebox.tables.referee.table import SharedTable
from dicebox.tables.views import KEPT_CHAT_LINES, MASTER, ChatLine


class ChatRooms:
    def __init__(self, store: TableStore, audience: Audience, limits: Limits) -> None:
        self._store, self._audience, self._limits = store, audience, limits
        self._lines: dict[str, list[Said]] = {}  # of the tables in use
        self._rates = Rates(limits.chats_per_minute)

    async def say(self, viewer: Viewer, table: SharedTable, text: str) -> None:
        text = clean_text(Message("a message"), text, self._limits.chat_length)
        if not self._rates[viewer.player].take():
            raise DiceboxError(
                "the chat takes {most} messages a minute from each person: wait a little",
                most=self._limits.chats_per_minute,
            )
        seat = table.seat_of(viewer.player)
        name = table.name_of(viewer.player) if viewer.player in table.owners else viewer.name
        is_aside = seat == MASTER and not table.game.anytime_verbs
        said = Said(viewer.player, name, None if is_aside else seat, text)
        lines = [*self._said_at(table.code), said][-KEPT_CHAT_LINES:]
        await asyncio.to_thread(self._store.save_chat, table.code, lines)
        self._lines[table.code] = lines
        for listener in self._audience.at(table):
            self._send(listener, table.code, [said], fresh=True)

    def catch_up(self, viewer: Viewer, code: str) -> None:
        if lines := self._said_at(code):
            self._send(viewer, code, lines, fresh=False)

    def _said_at(self, code: str) -> list[Said]:
        if code not in self._lines:
            self._lines[code] = self._store.chat(code)
        return self._lines[code]

    def close(self, code: str) -> None:
        self._lines.pop(code, None)

    def _send(self, viewer: Viewer, code: str, lines: list[Said], *, fresh: bool) -> None:
        handle = self._audience.handle
        shown = tuple(ChatLine(handle(s.player), s.name, s.seat, s.text) for s in lines)
        viewer.send(ChatLines(code, handle(viewer.player), shown, fresh))
