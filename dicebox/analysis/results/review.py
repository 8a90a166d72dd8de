"""Where each player's result came from."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import field, frozen

from dicebox.analysis.results.wording import accuracy, figure, goal_name
from dicebox.core.dice import Dice, spell
from dicebox.core.language import _, decimal
from dicebox.core.move import Move
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.spec.coach import Goal
from dicebox.spec.registry import event_title

SHOWN_MISTAKES = 5
PARTS = ("start", "luck", "decisions", "rivals", "result")


@frozen
class Decision:
    """A choice among several moves. `game.rewind(index)` is the position that it was made in.

    `dice` is the throw that the player faced or, between throws, the dice kept. In a Decathlon,
    `total` is the worth of the dice kept so far, or `None` at a `bar`; elsewhere it is their score.
    """

    index: int
    player: str
    move: Move
    best: Move
    cost: float
    event: str | None = None
    dice: Dice = ()
    total: int | None = None
    bar: int | None = None

    @property
    def where(self) -> str:
        """The event's name in the current language, with the height of its bar."""
        name = event_title(self.event) if self.event else ""
        return name if self.bar is None else f"{name} ({self.bar})"


@frozen(repr=False)
class Account:
    """One player's part: `start + luck + decisions + rivals == result`, exactly.

    `luck` is what the player's own dice gave, `decisions` (never above 0) what their choices cost,
    and `rivals` all the rest: the others' dice and choices, typed marks, and a scene's story.
    `values[i]` is what the game was worth to them after `i` moves. `percentile` ranks a finished
    total against best play.
    """

    start: float
    luck: float
    decisions: float
    rivals: float
    result: float
    values: tuple[float, ...]
    choices: tuple[Decision, ...]
    percentile: float | None = None

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The choices that cost something, costliest first."""
        return _costliest(self.choices)

    def __repr__(self) -> str:
        return f"<Account: {', '.join(f'{p} {getattr(self, p):z.3f}' for p in PARTS)}>"


@frozen
class Causes:
    """What a game's `rivals` parts are made of. With neither of these, it is a scene's story."""

    rivals: bool = True
    marks: bool = False

    @property
    def heading(self) -> str:
        if self.marks:
            return _("Marks, rivals") if self.rivals else _("Marks")
        return _("Rivals") if self.rivals else _("Story and party")


@frozen(eq=False, repr=False)
class Review(Report, Mapping[str, Account]):
    """An `Account` for each player, in points or in chance to win, as `goal` says.

    `chances[name][i]` is the chance to win after `i` moves, whatever the goal; it is empty for a
    game with no rivals, or a crowd. `error` and `chances_error` are 0 where the figures are exact.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> review = dicebox.review(game.play("roll", dice=[1, 1, 2, 2, 3]).play("keep"))
    >>> (slip,) = review.mistakes
    >>> slip.event, slip.dice, slip.move, slip.best, round(slip.cost)
    ('hurdles', (1, 1, 2, 2, 3), <Move keep>, <Move roll>, 12)
    """

    prints_title = False

    _accounts: Mapping[str, Account]
    goal: Goal
    chances: Mapping[str, tuple[float, ...]]
    error: float = 0.0
    chances_error: float = 0.0
    causes: Causes = field(factory=Causes)

    @property
    def exact(self) -> bool:
        """Whether the accounts are computed, and not estimated."""
        return not self.error

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """Everyone's choices that cost something, costliest first."""
        return _costliest(tuple(choice for part in self.values() for choice in part.choices))

    def __getitem__(self, name: str) -> Account:
        return self._accounts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._accounts)

    def __len__(self) -> int:
        return len(self._accounts)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        estimated = "" if self.exact else ", estimated"
        counts = f"players {len(self)}, mistakes {len(self.mistakes)}"
        return f"<Review for {self.goal}: {counts}{estimated}>"

    def page(self) -> Page:
        slips = [mistakes_table(self.mistakes[:SHOWN_MISTAKES], self.goal)] * bool(self.mistakes)
        tables = [TextTable(account_rows(self)), *slips]
        return Page(_("Review"), tables, accuracy(self.error, self.goal))

    def columns(self) -> Columns:
        rows = [
            (name, *(getattr(a, part) for part in PARTS), a.percentile, len(a.mistakes), self.error)
            for name, a in self.items()
        ]
        return by_column(("player", *PARTS, "percentile", "mistakes", "error"), rows)


def _costliest(choices: tuple[Decision, ...]) -> tuple[Decision, ...]:
    costly = (choice for choice in choices if choice.cost)
    return tuple(sorted(costly, key=lambda choice: (-choice.cost, choice.index)))


def rounded_parts(account: Account, goal: Goal) -> tuple[float, ...]:
    """Start, luck, decisions, rivals and result, rounded so that they still add up when shown."""
    scale = 1000 if goal == "win" else 100
    parts = (account.start, account.decisions, account.rivals, account.result)
    start, decisions, rivals, result = (round(part * scale) for part in parts)
    luck = result - start - decisions - rivals
    return tuple(part / scale for part in (start, luck, decisions, rivals, result))


def account_rows(review: Review) -> list[list[str]]:
    """The accounts as text, headings first, without the columns that would be empty."""
    others = review.causes.heading
    heads = [_("Start"), _("Luck"), _("Decisions"), others, _("Result"), _("Percentile")]
    rows = [[goal_name(review.goal), *heads]]
    for name, account in review.items():
        parts = enumerate(rounded_parts(account, review.goal))
        cells = [figure(part, review.goal, signed=0 < place < 4) for place, part in parts]
        rank = "" if account.percentile is None else decimal(account.percentile)
        rows.append([name, *cells, rank])
    has_rivals = any(rounded_parts(account, review.goal)[3] for account in review.values())
    shown = [True, True, True, True, has_rivals, True, any(row[-1] for row in rows[1:])]
    return [[cell for cell, show in zip(row, shown, strict=True) if show] for row in rows]


def mistakes_table(mistakes: Sequence[Decision], goal: Goal) -> TextTable:
    """One mistake or more, without the columns that say nothing. People count moves from 1."""
    heads = [_("Move"), _("Player"), _("Event"), _("Dice"), _("So far"), _("Played"), _("Best")]
    rows = [[*heads, _("Cost")]]
    for slip in mistakes:
        when = [str(slip.index + 1), slip.player, slip.where]
        table = [spell(slip.dice), "" if slip.total is None else str(slip.total)]
        rows.append([*when, *table, str(slip.move), str(slip.best), figure(slip.cost, goal)])
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    return TextTable(list(zip(*columns, strict=True)), len(columns) - 1, _("Costliest mistakes"))
