"""What one connection has heard said at its tables, and whom it has muted."""

from collections import Counter, defaultdict, deque

from dicebox_tui.server.protocol import ChatLines
from dicebox_tui.server.views import KEPT_CHAT_LINES, ChatLine

EVERYONE = "*"


class ChatLog:
    def __init__(self) -> None:
        self._lines: defaultdict[str, deque[ChatLine]] = defaultdict(
            lambda: deque(maxlen=KEPT_CHAT_LINES)
        )
        self._me = ""
        self.muted: set[str] = set()  # speakers, or `EVERYONE`
        self.unread: Counter[str] = Counter()
        self.drafts: dict[str, str] = {}

    def hear(self, heard: ChatLines) -> None:
        self._me = heard.me
        if not heard.fresh:
            self.forget(heard.code)
        self._lines[heard.code].extend(heard.lines)
        self.unread[heard.code] += sum(map(self.is_news, heard.lines))

    def forget(self, code: str) -> None:
        self._lines.pop(code, None)
        del self.unread[code]

    def is_news(self, line: ChatLine) -> bool:
        return line.speaker != self._me and self.muted.isdisjoint((EVERYONE, line.speaker))

    def shown(self, code: str) -> list[ChatLine]:
        return [
            line for line in self._lines[code] if line.speaker == self._me or self.is_news(line)
        ]

    def others(self, code: str) -> list[ChatLine]:
        """The latest line of each other person who has spoken."""
        latest = {line.speaker: line for line in self._lines[code] if line.speaker != self._me}
        return list(latest.values())
