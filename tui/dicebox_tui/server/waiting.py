"""Waits and limits in words, for any face of the server."""

import time

from dicebox.core.language import _, plural
from dicebox.spec.registry import title_of
from dicebox_tui.server.tables.calls import INVITATION, Call

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
OFFERED_LIMITS = (
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    HOUR,
    8 * HOUR,
    DAY,
    3 * DAY,
    7 * DAY,
)


def duration(seconds: float) -> str:
    """In one unit, rounded down.

    >>> [duration(seconds) for seconds in (59, 60, 90, 150, 3600, 86_399, 7 * 86_400)]
    ['59 s', '1 min', '90 s', '2 min', '1 h', '23 h', '7 days']
    """
    whole = max(0, int(seconds))
    if whole == DAY or whole >= 2 * DAY:
        return plural("{count} day", "{count} days", whole // DAY)
    if whole == HOUR or whole >= 2 * HOUR:
        return _("{count} h", count=whole // HOUR)
    if whole == MINUTE or whole >= 2 * MINUTE:
        return _("{count} min", count=whole // MINUTE)
    return _("{count} s", count=whole)


def time_left(deadline: float) -> str:
    return _("{time} left", time=duration(deadline - time.time()))


def call_line(call: Call) -> str:
    waited = duration(time.time() - call.since)
    if call.reason == INVITATION:
        state = _("invited {time} ago", time=waited)
    else:
        state = _("your turn for {time}", time=waited)
    left = "" if call.deadline is None else f", {time_left(call.deadline)}"
    return f"{call.code}  {title_of(call.kind)}  {state}{left}"
