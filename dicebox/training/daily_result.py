"""How a daily Decathlon went, beside the perfect player on the same dice."""

import datetime
from bisect import bisect

from attrs import frozen

from dicebox.analysis.bots import autoplay
from dicebox.core.errors import SetupError
from dicebox.core.language import _, decimal, plural
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.text import event_name
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.training.measure import Losses, losses

SQUARES = "🟩🟨🟥"
BANDS = (0.5, 2.0)  # the points given away in an event at which its square changes


def band(lost: float) -> int:
    return bisect(BANDS, lost)


@frozen(repr=False)
class DailyResult(Report):
    """A finished daily `game`, and the game that `expert` plays on the same dice."""

    day: datetime.date
    game: Decathlon
    perfect: Decathlon
    lost: Losses
    streak: int

    def rows(self) -> list[tuple[str, int, int, float]]:
        """Each event, with the player's result, the perfect player's, and the points given away."""
        (name,), mine, best = self.game.players, self.game.results, self.perfect.results
        return [
            (event, mine[event][name] or 0, best[event][name] or 0, lost)
            for event, lost in self.lost.by_event.items()
        ]

    def message(self, squares: str = SQUARES) -> list[str]:
        """Lines to paste in a chat. They show no dice, no move and no event's result."""
        total = plural("{count} point", "{count} points", self.game.standing[0])
        lost = _("{points} given away", points=decimal(self.lost.total))
        row = "".join(squares[band(points)] for points in self.lost.by_event.values())
        return [f"dicebox {self.day}", row, f"{total}, {lost}", streak_text(self.streak)]

    def table(self) -> TextTable:
        total = (_("Total"), self.game.standing[0], self.perfect.standing[0], self.lost.total)
        figures = [*((event_name(row[0]), *row[1:]) for row in self.rows()), total]
        rows = [[name, str(mine), str(best), decimal(lost)] for name, mine, best, lost in figures]
        return TextTable([["", _("You"), _("Perfect"), _("Given away")], *rows])

    def page(self) -> Page:
        return Page(_("Daily Decathlon"), [self.table(), "\n".join(self.message())])

    def columns(self) -> Columns:
        return by_column(("event", "result", "perfect", "loss"), self.rows())

    def __repr__(self) -> str:
        totals = f"{self.game.standing[0]}, perfect {self.perfect.standing[0]}"
        return f"<DailyResult of {self.day}: {totals}, {self.lost.total:.1f} given away>"


def daily_result(day: datetime.date, game: Decathlon, streak: int = 1) -> DailyResult:
    """The result of that day's finished game.

    >>> import dicebox
    >>> from dicebox.training.daily_game import daily
    >>> day = datetime.date(2026, 3, 14)
    >>> daily_result(day, dicebox.autoplay(daily("Ada", day), "expert")).message()[1]
    '🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩'
    """
    if not game.over:
        raise SetupError("this daily Decathlon is not finished")
    perfect = autoplay(game.rewind(0), "expert")
    return DailyResult(day, game, perfect, losses(game, game.players[0]), streak)


def streak_text(days: int) -> str:
    return plural("Streak: {count} day", "Streak: {count} days", days)
