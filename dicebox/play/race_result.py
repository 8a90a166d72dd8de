"""The end of a race: two runs on the same dice, in points and in points given away."""

import datetime
from bisect import bisect

from attrs import frozen

from dicebox.core.language import _, decimal, plural
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.text import event_name
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.play.lane import Lane, mark_text
from dicebox.saves.aids import CHOSEN_SEED, aids_of
from dicebox.saves.codes import share
from dicebox.training.daily_game import streak_text
from dicebox.training.levels import level
from dicebox.training.measure import Losses

SHAPES, PLAIN_SHAPES = "🟩🟡🔻", "+~x"
BANDS = (0.5, 2.0)  # the points given away in an event at which its shape changes


def band(lost: float) -> int:
    return bisect(BANDS, lost)


@frozen(repr=False)
class RaceResult(Report):
    """A finished `game` beside a rival's `run`, with what each gave away.

    >>> import dicebox
    >>> run = dicebox.autoplay(dicebox.new("decathlon", ["Bo"], duplicate=True), "casual")
    >>> list(dicebox.race(run, run).to_frame().columns)
    ['result', 'rival', 'loss', 'rival_loss']
    """

    game: Decathlon
    run: Decathlon
    lane: Lane
    lost: Losses
    rival_lost: Losses

    @property
    def title(self) -> str:
        return _("Race")

    @property
    def rival(self) -> str:
        """As a sentence speaks of them."""
        return self.lane.rival

    def verdict(self) -> str:
        gap, rival = abs(self.lane.lead), self.rival
        if self.lane.lead > 0:
            return plural(
                "You beat {rival} by {count} point!",
                "You beat {rival} by {count} points!",
                gap,
                rival=rival,
            )
        if self.lane.lead < 0:
            return plural(
                "You lose to {rival} by {count} point.",
                "You lose to {rival} by {count} points.",
                gap,
                rival=rival,
            )
        return _("You tie with {rival}.", rival=rival)

    def remarks(self) -> list[str]:
        """Who chose better, and who was helped."""
        mine, theirs = self.lost.total, self.rival_lost.total
        if round(mine, 1) == round(theirs, 1):
            said = _("You both gave away {mine} points.", mine=decimal(mine))
        else:
            figures = {"mine": decimal(mine), "theirs": decimal(theirs), "rival": self.rival}
            said = (
                _("You chose better: {mine} points given away, against {theirs}.", **figures)
                if mine < theirs
                else _(
                    "{rival} chose better: {theirs} points given away, against {mine}.", **figures
                )
            )
        helped = [g.players[0] for g in (self.game, self.run) if set(aids_of(g)) - {CHOSEN_SEED}]
        return [said, *(_("{name} played with aids.", name=name) for name in helped)]

    def message(self, shapes: str = SHAPES) -> list[str]:
        """Lines to paste in a chat."""
        mine, theirs = self.lane.totals
        score = f"dicebox: {self.game.players[0]} {mine}, {self.lane.rival} {theirs}"
        return [score, share(self.game)]

    def rows(self) -> list[tuple[str, int, int, float, float]]:
        """Each event, with both results, and then the points that each gave away."""
        mine, theirs = self.lost.by_event, self.rival_lost.by_event
        return [
            (event, own or 0, other or 0, mine.get(event, 0.0), theirs.get(event, 0.0))
            for event, own, other, _lead in self.lane.legs
        ]

    def table(self) -> TextTable:
        rows = [
            [event_name(leg.event), mark_text(leg.mine), mark_text(leg.theirs), *map(decimal, lost)]
            for leg, lost in zip(self.lane.legs, (row[3:] for row in self.rows()), strict=True)
        ]
        lost = decimal(self.lost.total), decimal(self.rival_lost.total)
        rows.append([_("Total"), *map(str, self.lane.totals), *lost])
        rival = self.lane.rival
        given = _("You gave away"), _("{rival} gave away", rival=rival)
        return TextTable([["", _("You"), rival, *given], *rows])

    def page(self) -> Page:
        said = "\n".join([self.verdict(), *self.remarks()])
        code = _("To send back: {code}", code=share(self.game))
        return Page(self.title, [said, self.table(), code])

    def columns(self) -> Columns:
        return by_column(("event", "result", "rival", "loss", "rival_loss"), self.rows())

    def __repr__(self) -> str:
        mine, theirs = self.lane.totals
        return f"<{type(self).__name__}: {mine} to {theirs}, {self.lost.total:.1f} given away>"


@frozen(repr=False)
class DailyResult(RaceResult):
    """The rival is the perfect player, who gives nothing away."""

    day: datetime.date
    streak: int  # 0 for a day that was played too late to count

    @property
    def title(self) -> str:
        return f"{_('Daily Decathlon')} · {self.day}"

    @property
    def rival(self) -> str:
        return _("the perfect player")

    def remarks(self) -> list[str]:
        points, grade = decimal(self.lost.total), level(self.lost.total)
        said = _(
            "Points given away by your choices: {points} ({level}).", points=points, level=grade
        )
        return [said, *self._caveat()]

    def _caveat(self) -> list[str]:
        return [_("With aids, or on dice already seen: not ranked.")] * bool(aids_of(self.game))

    def message(self, shapes: str = SHAPES) -> list[str]:
        """They show no dice, no move and no event's result."""
        total = plural("{count} point", "{count} points", self.game.standing[0])
        lost = _("{points} given away", points=decimal(self.lost.total))
        row = "".join(shapes[band(points)] for points in self.lost.by_event.values())
        days = [streak_text(self.streak)] if self.streak else []
        return [f"dicebox {self.day}", row, f"{total}, {lost}", *self._caveat(), *days]

    def table(self) -> TextTable:
        _head, *rows = super().table().rows
        head = ["", _("You"), self.lane.rival, _("Given away")]
        return TextTable([head, *(row[:-1] for row in rows)])

    def page(self) -> Page:
        said = "\n".join([self.verdict(), *self.remarks()])
        return Page(self.title, [said, self.table(), "\n".join(self.message())])
