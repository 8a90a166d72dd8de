"""How a person is getting on: games played, totals, grade and rivals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import frozen

from dicebox.core.errors import SaveError
from dicebox.core.language import _, decimal, plural
from dicebox.core.names import name_key, printable
from dicebox.games.decathlon.text import event_name
from dicebox.pages.report import Columns, Page, Report, TextTable
from dicebox.profile.database import reading
from dicebox.profile.folder import Folder
from dicebox.profile.grades import recent_losses
from dicebox.saves.strict import parse_json, structure
from dicebox.spec.registry import KINDS, title_of
from dicebox.training.levels import level
from dicebox.training.measure import mean_by_event, whole_decathlon

MOST_TOTALS = 100


class RivalTally(NamedTuple):
    """The games in which a person finished ahead of a rival, level with them, and behind.

    >>> import dicebox
    >>> name, won, drawn, lost = dicebox.RivalTally("Bo", won=3, drawn=0, lost=1)
    >>> won - lost
    2
    """

    name: str
    won: int
    drawn: int
    lost: int


@frozen(repr=False)
class PersonalProgress(Report):
    """One person's `games` by kind, latest `totals` in all ten events, grade and `rivals`.

    `by_event` is the points that their choices give away in each event, over their latest games.

    >>> progress = PersonalProgress("Ada", {"decathlon": 1}, (), {"100m": 0.5, "discus": 1.5}, ())
    >>> progress.grade, progress.weakest
    (10.0, 'discus')
    """

    name: str
    games: Mapping[str, int]
    totals: Sequence[int]
    by_event: Mapping[str, float]
    rivals: Sequence[RivalTally]
    pending: bool = False  # some games are still to be graded

    @property
    def grade(self) -> float | None:
        """The points given away in a whole Decathlon; `None` before any was played with dice."""
        return whole_decathlon(self.by_event)

    @property
    def weakest(self) -> str | None:
        """The event in which the most is given away, if anything is."""
        costly = [event for event, lost in self.by_event.items() if lost]
        return max(costly, key=self.by_event.__getitem__, default=None)

    def games_line(self) -> str:
        """How many games of each kind, in words."""
        return ", ".join(f"{title_of(kind)} ×{n}" for kind, n in self.games.items())

    def heading(self) -> str:
        """The name, and the number of games."""
        return f"{self.name} · {plural('{count} game', '{count} games', sum(self.games.values()))}"

    def grade_line(self) -> str:
        """The grade and its level, in words."""
        if self.grade is None:
            return _("No grade yet")
        return _("Grade {grade} · {level}", grade=decimal(self.grade), level=level(self.grade))

    def weakest_line(self) -> str:
        """The weakest event in words, if there is one."""
        return _("Weakest: {event}", event=event_name(self.weakest)) if self.weakest else ""

    def rival_rows(self) -> list[list[str]]:
        """The tallies against each rival as text, headings first."""
        head = ["", _("Won"), _("Tied"), _("Lost")]
        return [head, *([str(cell) for cell in tally] for tally in self.rivals)]

    def page(self) -> Page:
        blocks: list[str | TextTable] = [self.games_line(), self.grade_line()]
        if self.by_event:
            rows = [[event_name(event), decimal(lost)] for event, lost in self.by_event.items()]
            blocks.append(TextTable([["", _("Given away")], *rows]))
        if self.totals:
            blocks.append(
                _("Latest totals: {totals}", totals=" ".join(map(str, self.totals[-10:])))
            )
        if self.rivals:
            blocks.append(TextTable(self.rival_rows()))
        return Page(self.heading(), blocks, self.weakest_line())

    def columns(self) -> Columns:
        return {"event": list(self.by_event), "loss": list(self.by_event.values())}

    def __repr__(self) -> str:
        return f"<PersonalProgress of {self.name}: {sum(self.games.values())} games>"


def people(folder: Folder) -> list[str]:
    """Those who have finished a game, the latest first."""
    with reading(folder) as database:
        rows = database.execute("SELECT name, MAX(game) FROM seats GROUP BY person ORDER BY 2 DESC")
        return [printable(name) for name, _latest in rows]


def progress_of(folder: Folder, name: str, *, solve: bool = True) -> PersonalProgress:
    """Without `solve` it returns at once, and leaves the grade `pending` if it is not yet known."""
    with reading(folder) as database:
        groups = database.execute(
            "SELECT kind, rivals, COUNT(*) FROM seats WHERE person = ? GROUP BY rivals, kind",
            [name_key(name)],
        ).fetchall()
        totals = database.execute(
            "SELECT total FROM seats WHERE person = ? AND total NOT NULL "
            "ORDER BY game DESC LIMIT ?",
            (name_key(name), MOST_TOTALS),
        ).fetchall()
    games = {kind: sum(count for k, _rivals, count in groups if k == kind) for kind in KINDS}
    lost = recent_losses(folder, name, solve=solve)
    return PersonalProgress(
        name,
        {kind: count for kind, count in games.items() if count},
        tuple(total for (total,) in reversed(totals)),
        mean_by_event(lost or ()),
        _tallies((rivals, count) for _kind, rivals, count in groups),
        pending=lost is None,
    )


def _tallies(groups: Iterable[tuple[str, int]]) -> list[RivalTally]:
    """The most frequent rivals first."""
    names: dict[str, str] = {}
    counts: Counter[tuple[str, int]] = Counter()
    for rivals, count in groups:
        with suppress(SaveError):
            for name, outcome in structure(parse_json(rivals), dict[str, int], "").items():
                counts[names.setdefault(name_key(name), printable(name)), outcome] += count
    tallies = (RivalTally(n, counts[n, 1], counts[n, 0], counts[n, -1]) for n in names.values())
    return sorted(tallies, key=lambda tally: -(tally.won + tally.drawn + tally.lost))
