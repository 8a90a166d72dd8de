"""The day's ranking of the daily Decathlon. It takes each player's word for their total."""

import asyncio
from collections import Counter

from dicebox.core.names import clean_name, name_key
from dicebox.tables.protocol import DailyRanking, ReportDaily
from dicebox.tables.referee.audience import Audience, Viewer
from dicebox.tables.referee.door import Door
from dicebox.tables.referee.store import DailyTotal, TableStore
from dicebox.training.daily_game import today

SHOWN_PLACES = 100
MOST_TOTALS = 10_000
ID_LETTERS = 4


class RankingKeeper:
    def __init__(self, store: TableStore, audience: Audience, door: Door) -> None:
        self._store, self._audience, self._door = store, audience, door
        door.on_bans_change = lambda: self.tell(*audience.viewers)
        self._totals = store.daily_totals()

    def _of_today(self) -> list[DailyTotal]:
        day = today().isoformat()
        first = {e.player: e for e in reversed(self._totals) if e.day == day}  # if two became one
        return [*reversed(first.values())]

    def reread(self) -> None:
        self._totals = self._store.daily_totals()
        self.tell(*self._audience.viewers)

    async def enter(self, player: str, report: ReportDaily) -> None:
        """A player's first total of today stands."""
        totals = self._of_today()
        known = any(entry.player == player for entry in totals)
        if known or report.day != today() or len(totals) >= MOST_TOTALS:
            return
        entry = DailyTotal(report.day.isoformat(), player, clean_name(report.name), report.total)
        await asyncio.to_thread(self._store.add_daily_total, entry)
        self._totals = [*totals, entry]
        self.tell(*self._audience.viewers)

    def tell(self, *viewers: Viewer) -> None:
        """Send the first places, and each player's own. Equal totals share a place."""
        admitted = (entry for entry in self._of_today() if entry.player not in self._door.bans)
        ranked = sorted(admitted, key=lambda entry: -entry.total)
        places: dict[int, int] = {}
        for place, entry in enumerate(ranked, 1):
            places.setdefault(entry.total, place)
        named = zip(ranked, _told_apart(ranked), strict=True)
        lines = [(places[entry.total], name, entry.total, False) for entry, name in named]
        own = {entry.player: at for at, entry in enumerate(ranked)}
        for viewer in (viewer for viewer in viewers if not viewer.by_link):
            shown = lines[:SHOWN_PLACES]
            if (at := own.get(viewer.player)) is not None:
                shown[at : at + 1] = [(*lines[at][:3], True)]  # past the end, it is added
            viewer.send(DailyRanking(today(), tuple(shown)))


def _told_apart(entries: list[DailyTotal]) -> list[str]:
    """Namesakes get the start of their id, which is the same each day. So does a name with a #."""
    keys = [name_key(entry.name) for entry in entries]
    counts = Counter(keys)
    return [
        f"{entry.name} #{entry.player[:ID_LETTERS]}"
        if counts[key] > 1 or "#" in key
        else entry.name
        for entry, key in zip(entries, keys, strict=True)
    ]
