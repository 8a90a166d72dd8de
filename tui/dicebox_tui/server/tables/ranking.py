"""The day's ranking of the daily Decathlon. It takes each player's word for their total."""

import asyncio

from dicebox.core.names import clean_name
from dicebox.training.daily_game import today
from dicebox_tui.server.data import is_guest
from dicebox_tui.server.protocol import DailyRanking, ReportDaily
from dicebox_tui.server.tables.audience import Audience, Viewer
from dicebox_tui.server.tables.store import DailyTotal, TableStore

SHOWN_PLACES = 100
MOST_TOTALS = 10_000


class RankingKeeper:
    def __init__(self, store: TableStore, audience: Audience) -> None:
        self._store, self._audience = store, audience
        self._totals = store.daily_totals()

    def _of_today(self) -> list[DailyTotal]:
        day = today().isoformat()
        return [entry for entry in self._totals if entry.day == day]

    async def enter(self, player: str, report: ReportDaily) -> None:
        """A player's first total of today stands. A guest could start again, so has none."""
        totals = self._of_today()
        known = any(entry.player == player for entry in totals)
        if known or is_guest(player) or report.day != today() or len(totals) >= MOST_TOTALS:
            return
        entry = DailyTotal(report.day.isoformat(), player, clean_name(report.name), report.total)
        await asyncio.to_thread(self._store.add_daily_total, entry)
        self._totals = [*totals, entry]
        self.tell(*self._audience.viewers)

    def tell(self, *viewers: Viewer) -> None:
        """Send the first places, and each player's own. Equal totals share a place."""
        ranked = sorted(self._of_today(), key=lambda entry: -entry.total)
        places: dict[int, int] = {}
        for place, entry in enumerate(ranked, 1):
            places.setdefault(entry.total, place)
        lines = [(places[entry.total], entry.name, entry.total, False) for entry in ranked]
        own = {entry.player: at for at, entry in enumerate(ranked)}
        for viewer in (viewer for viewer in viewers if not viewer.by_link):
            shown = lines[:SHOWN_PLACES]
            if (at := own.get(viewer.player)) is not None:
                shown[at : at + 1] = [(*lines[at][:3], True)]  # past the end, it is added
            viewer.send(DailyRanking(today(), tuple(shown)))
