"""What is said at tables. It is kept in memory only."""

import hashlib
import secrets
from collections import deque

from dicebox import DiceboxError
from dicebox.core.errors import Message
from dicebox.core.names import clean_text
from dicebox_tui.server.limits import Limits, PerMinute
from dicebox_tui.server.protocol import ChatLines
from dicebox_tui.server.tables.audience import Audience, Viewer
from dicebox_tui.server.tables.table import SharedTable
from dicebox_tui.server.views import KEPT_CHAT_LINES, ChatLine


class ChatRooms:
    def __init__(self, audience: Audience, limits: Limits) -> None:
        self._audience, self._limits = audience, limits
        self._lines: dict[str, deque[ChatLine]] = {}
        self._rates = PerMinute(limits.chats_per_minute)
        self._salt = secrets.token_bytes(16)

    def say(self, viewer: Viewer, table: SharedTable, text: str) -> None:
        text = clean_text(Message("a message"), text, self._limits.chat_length)
        if not self._rates[viewer.player].take():
            raise DiceboxError(
                "the chat takes {most} messages a minute from each person: wait a little",
                most=self._limits.chats_per_minute,
            )
        seat = table.seat_of(viewer.player)
        name = viewer.name if seat is None else table.game.players[seat]
        line = ChatLine(self._speaker(viewer), name, seat, text)
        self._lines.setdefault(table.code, deque(maxlen=KEPT_CHAT_LINES)).append(line)
        for listener in self._audience.at(table):
            listener.send(ChatLines(table.code, self._speaker(listener), (line,), fresh=True))

    def catch_up(self, viewer: Viewer, code: str) -> None:
        if lines := self._lines.get(code):
            viewer.send(ChatLines(code, self._speaker(viewer), tuple(lines), fresh=False))

    def close(self, code: str) -> None:
        self._lines.pop(code, None)

    def _speaker(self, viewer: Viewer) -> str:
        """It outlasts a change of name, so that a mute does too, and tells nothing of the key."""
        return hashlib.blake2s(viewer.player.encode(), key=self._salt, digest_size=8).hexdigest()
