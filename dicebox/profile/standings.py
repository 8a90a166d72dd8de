"""Who has won how many of some finished games: those of a league, or of an evening."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple, overload

from attrs import frozen

from dicebox.core.language import _, decimal, plural
from dicebox.core.names import likeness
from dicebox.core.setup import MAX_PLAYERS
from dicebox.pages.report import Block, Columns, Page, Report, TextTable, by_column
from dicebox.pages.words import joined
from dicebox.profile.results import BOT, PERSON, Result, house_key
from dicebox.spec.registry import KINDS, event_title, programme_of, title_of

PARTS = lcm(*range(1, MAX_PLAYERS + 1))  # of a win, so that a shared one adds up exactly
NO_MARK = -(10**9)


class Standing(NamedTuple):
    """One line of the standings. `run` counts the latest games that were all won.

    `best` is the best total, and `with_bot` counts the games in which a bot moved for the person.

    >>> Standing("Ada", played=3, wins=1.5, best=212, run=1, with_bot=0).wins
    1.5
    """

    name: str
    played: int
    wins: float
    best: int | None
    run: int
    with_bot: int


class EventRecord(NamedTuple):
    """The best mark in an event, and those who made it in the first game that had it.

    `house` says how house rules have the event, as their file would. Each way has its own record.

    >>> EventRecord("discus", 30, ("Ada",)).holders
    ('Ada',)
    """

    event: str
    mark: int
    holders: tuple[str, ...]
    house: Mapping[str, Any] = {}


@frozen(repr=False)
class Standings(Report, Sequence[Standing]):
    """The people of some finished games, best first. The `bots` are ranked apart.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada", "Bo"], events=["discus"], order="seats")
    >>> table = dicebox.standings([dicebox.autoplay(game.play("mark 30").play("foul"), "casual")])
    >>> table[0].name, table[0].wins, table.records[0].mark
    ('Ada', 1.0, 30)
    """

    indexed = False

    league: str | None
    games: int
    people: tuple[Standing, ...]
    bots: tuple[Standing, ...]
    records: tuple[EventRecord, ...]
    best_of: str = ""  # if the games had several set-ups: the kind of the one that `best` is from
    best_is_like_last: bool = False  # whether that is the last game's set-up

    def __len__(self) -> int:
        return len(self.people)

    @overload
    def __getitem__(self, index: int) -> Standing: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Standing]: ...
    def __getitem__(self, index: int | slice) -> Standing | Sequence[Standing]:
        return self.people[index]

    def _everyone(self) -> list[Standing]:
        return sorted([*self.people, *self.bots], key=_rank)

    def line(self) -> str:
        """The wins alone, in a line."""
        wins = ", ".join(f"{one.name} {_wins(one.wins)}" for one in self._everyone())
        return _("{label}: {value}", label=self.league or _("Games won"), value=wins)

    def page(self) -> Page:
        head = ["", _("Games"), _("Wins"), _("Best"), _("In a row")]
        rows = [
            [
                _("{name} (bot)", name=one.name) if one in self.bots else one.name,
                str(one.played),
                _wins(one.wins),
                "" if one.best is None else str(one.best),
                str(one.run or ""),
            ]
            for one in self._everyone()
        ]
        blocks: list[Block] = [TextTable([head, *rows])] if rows else []
        if self.records:
            held = [
                [event_title(r.event, r.house), joined(r.holders), str(r.mark)]
                for r in self.records
            ]
            blocks.append(TextTable([["", _("Held by"), _("Record")], *held], left=2))
        count = plural("{count} game", "{count} games", self.games)
        return Page(f"{self.league or _('Standings')} · {count}", blocks, " ".join(self._notes()))

    def _notes(self) -> Iterator[str]:
        for one in (one for one in self.people if one.with_bot):
            yield plural(
                "A bot played for {name} in {count} game.",
                "A bot played for {name} in {count} games.",
                one.with_bot,
                name=one.name,
            )
        if self.best_of and self.best_is_like_last:
            yield _("The best totals are from the games that were set up like the last one.")
        elif self.best_of:
            yield _(
                "The best totals are from {game} as it was set up most often, not as it was last.",
                game=title_of(self.best_of),
            )

    def columns(self) -> Columns:
        return by_column(Standing._fields, self.people)

    def __repr__(self) -> str:
        return f"<Standings of {self.games} games: {', '.join(one.name for one in self)}>"


def _wins(wins: float) -> str:
    return decimal(wins, 0 if wins.is_integer() else 1)


def _rank(one: Standing) -> tuple[float, int, float, str]:
    return -one.wins, one.played, -(NO_MARK if one.best is None else one.best), likeness(one.name)


class _Count:
    """One name's games so far."""

    __slots__ = ("best", "by_bot", "name", "parts", "played", "run", "was_a_person")

    def __init__(self) -> None:
        self.name, self.best, self.was_a_person = "", NO_MARK, False
        self.played = self.parts = self.run = self.by_bot = 0

    def standing(self) -> Standing:
        best, wins = None if self.best == NO_MARK else self.best, self.parts / PARTS
        with_bot = self.by_bot * self.was_a_person
        return Standing(self.name, self.played, wins, best, self.run, with_bot)


class _Counts(dict[str, _Count]):
    """By each spelling of a name."""

    def __init__(self) -> None:
        self.by_person: dict[str, _Count] = {}

    def __missing__(self, name: str) -> _Count:
        return self.setdefault(name, self.by_person.setdefault(likeness(name), _Count()))


def standings_of(results: Iterable[Result], league: str | None = None) -> Standings:
    """The results come oldest first."""
    known = [result for result in results if result.kind in KINDS]
    set_ups = Counter(map(itemgetter(0, 1), reversed(known)))  # so that the latest wins a tie
    counts = _Counts()
    kind, usual = max(set_ups, key=set_ups.__getitem__, default=("", ""))
    sign = -1 if kind and KINDS[kind].lowest_wins() else 1
    for _kind, terms, _seed, seats, _marks, _makers, _house in known:
        winners = sum([seat[1] for seat in seats])
        for name, won, total, holder in seats:
            count = counts[name]
            count.name = name
            count.played += 1
            if won:
                count.parts += PARTS // winners
                count.run += 1
            elif winners:  # so neither a solo game nor a scene that is cut short ends a run
                count.run = 0
            if holder != PERSON:
                count.by_bot += 1
            elif terms == usual and (count.best == NO_MARK or sign * total > sign * count.best):
                count.best = total
            if holder != BOT:
                count.was_a_person = True
    everyone = counts.by_person.values()
    people, bots = (
        tuple(sorted((c.standing() for c in everyone if c.was_a_person == wanted), key=_rank))
        for wanted in (True, False)
    )
    records = tuple(_records(known, counts))
    best_of = kind * (len(set_ups) > 1), (kind, usual) == next(iter(set_ups), None)
    return Standings(league, len(known), people, bots, records, *best_of)


def _records(results: list[Result], counts: _Counts) -> Iterator[EventRecord]:
    for kind in dict.fromkeys(result.kind for result in results):
        games, programme = [one for one in results if one.kind == kind], programme_of(kind)
        columns = zip(*(game.marks for game in games), strict=False)
        events = programme.names() if programme else ()
        for at, (event, marks) in enumerate(zip(events, columns, strict=False)):
            if (best := max(set(marks) - {None}, default=None)) is not None:
                first = games[marks.index(best)]
                yield EventRecord(event, best, _holders(first, first.makers[at], counts))
    own: dict[str, EventRecord] = {}
    for game in results:
        for event, table, mark, makers in game.house:
            held = own.get(key := house_key(event, table))
            if mark is not None and (held is None or mark > held.mark):
                own[key] = EventRecord(event, mark, _holders(game, makers, counts), table)
    yield from own.values()


def _holders(game: Result, makers: int, counts: _Counts) -> tuple[str, ...]:
    return tuple(counts[seat[0]].name for at, seat in enumerate(game.seats) if makers >> at & 1)
