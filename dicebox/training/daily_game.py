"""The daily Decathlon: one solo game a day, on the same dice for everyone."""

import datetime
from collections.abc import Collection
from contextlib import suppress
from itertools import count

from dicebox.core.errors import SetupError, quote
from dicebox.core.language import plural
from dicebox.games import new
from dicebox.games.decathlon.rules.game import Decathlon

ONE_DAY = datetime.timedelta(days=1)


def today() -> datetime.date:
    return datetime.date.today()


def until_tomorrow_ms() -> int:
    now = datetime.datetime.now()
    left = datetime.datetime.combine(now.date() + ONE_DAY, datetime.time()) - now
    return 1000 * (int(left.total_seconds()) + 2)


def daily(name: str, date: datetime.date | str | None = None) -> Decathlon:
    """That day's solo duplicate Decathlon, the same for everyone; today's by default.

    >>> daily("Ada", "2026-03-14").play("roll").dice == daily("Bo", "2026-03-14").play("roll").dice
    True
    """
    return new("decathlon", [name], seed=f"daily:{check_date(date)}", duplicate=True)


def check_date(date: object) -> datetime.date:
    if date is None:
        return today()
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)  # without a datetime's hour
    if isinstance(date, str):
        with suppress(ValueError):
            return datetime.date.fromisoformat(date.strip())
    raise SetupError("expected a date such as 2026-03-14, not {value}", value=quote(date))


def check_playable(date: object) -> datetime.date:
    if (day := check_date(date)) > today():
        raise SetupError(
            "{day} has not come yet: today is {today}", day=str(day), today=str(today())
        )
    return day


def streak(finished: Collection[datetime.date], day: datetime.date) -> int:
    """How many days in a row are finished, up to `day`, or up to its eve while it is still open.

    >>> streak({datetime.date(2026, 3, day) for day in (1, 3, 4)}, datetime.date(2026, 3, 5))
    2
    """
    last = day if day in finished else day - ONE_DAY
    return next(days for days in count() if last - days * ONE_DAY not in finished)


def streak_text(days: int) -> str:
    return plural("Streak: {count} day", "Streak: {count} days", days)
