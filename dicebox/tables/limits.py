"""What the host allows, and the means of holding a client to a rate."""

from collections import Counter
from time import monotonic

from attrs import Factory, define, field, frozen

from dicebox.core.errors import Message

KB = 1000
MB = 1000 * KB
CONNECTIONS_PER_PAGE = 6  # the page, its style, script and icon, a probe, and its socket


@frozen(kw_only=True)
class Limits:
    """Each is an option of `dicebox serve`, whose help says what it means."""

    connections: int = 100
    connections_per_address: int = 10
    connections_per_minute: int = 30
    browsers: int = 1000
    browsers_per_address: int = 60
    browsers_per_minute: int = 240
    new_browsers_per_hour: int = 60
    taps_per_second: int = 20
    tap_kb: int = 64
    login_seconds: int = 60
    idle_seconds: int = 7200
    columns: int = 300
    rows: int = 100
    keys_per_second: int = 40
    backlog_kb: int = 1000
    process_mb: int = 2000
    import_kb: int = 5000
    code_moves: int = 20_000
    player_kb: int = 5000
    total_kb: int = 1_000_000
    tables: int = 500
    tables_per_address: int = field(default=Factory(lambda self: -(-self.tables // 4), True))
    tables_per_player: int = 12
    table_seats: int = 12
    table_moves: int = 5000
    table_days: int = 30
    league_days: int = 400
    wrong_codes_per_minute: int = 10
    chat_length: int = 200
    chats_per_minute: int = 20
    notifications_per_minute: int = 6
    notify_seconds: int = 10
    move_gap_ms: int = 100
    bot_pause_ms: int = 800

    def window(self, columns: int, rows: int) -> tuple[int, int]:
        """The part of a window that is drawn. A client that knows no size says 0."""
        return min(columns or 80, self.columns), min(rows or 24, self.rows)


@define
class TokenBucket:
    """A token bucket: `burst` at once, and `rate` a second in the long run."""

    rate: float
    burst: float
    _spent: float = 0
    _since: float = field(factory=monotonic)

    def _left_at(self, now: float) -> float:
        if now > self._since:
            self._spent, self._since = max(0, self._spent - (now - self._since) * self.rate), now
        return self.burst - self._spent

    @property
    def left(self) -> float:
        return self._left_at(monotonic())

    def take(self, at: float | None = None) -> bool:
        """`at` is when the thing arrived, if it may have waited since."""
        allowed = self._left_at(monotonic() if at is None else at) >= 1
        self._spent += allowed
        return allowed

    def borrow(self, amount: float) -> float:
        """Spend at once, and return the seconds to wait until the debt is paid."""
        debt = amount - self.left
        self._spent += amount
        return max(0, debt / self.rate)


class Rates:
    """A bucket for each address or player. Those that have filled up again are forgotten."""

    def __init__(self, most: int, seconds: int = 60) -> None:
        self._most, self._seconds = most, seconds
        self._buckets: dict[str, TokenBucket] = {}

    def __getitem__(self, address: str) -> TokenBucket:
        known = self._buckets
        wanted = known.pop(address, None) or TokenBucket(self._most / self._seconds, self._most)
        while known and known[oldest := next(iter(known))].left >= self._most:
            del known[oldest]
        known[address] = wanted
        return wanted


class Turnstile:
    """It counts connections: in all, from each address, and from each address in a minute."""

    def __init__(self, in_all: int, per_address: int, per_minute: int) -> None:
        self._in_all, self._per_address, self._per_minute = in_all, per_address, per_minute
        self._inside: Counter[str] = Counter()
        self._arrivals = Rates(per_minute)

    def enter(self, origin: str, *, alone: bool = True) -> Message | None:
        """The refusal. With none, the caller must `leave`."""
        if alone and not self._arrivals[origin].take():
            return Message(
                "too many connections from your address in a minute (the limit is {most})",
                most=self._per_minute,
            )
        if alone and self._inside[origin] >= self._per_address:
            return Message(
                "too many connections from your address (the limit is {most})",
                most=self._per_address,
            )
        if self._inside.total() >= self._in_all:
            return Message("the server is full (the limit is {most})", most=self._in_all)
        self._inside[origin] += 1
        return None

    def leave(self, origin: str) -> None:
        self._inside -= Counter([origin])
