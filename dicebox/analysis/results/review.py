"""Where each player's result came from."""

from collections.abc import Sequence
from functools import partial
from itertools import compress

from attrs import frozen

from dicebox.analysis.results.accounts import PARTS, Account, Accounts, Decision
from dicebox.analysis.results.lesson import lesson, pupil
from dicebox.analysis.results.wording import accuracy, figure, move_name
from dicebox.core.bot_moves import was_by_bot
from dicebox.core.dice import spell
from dicebox.core.game import Game
from dicebox.core.language import _, decimal, percent
from dicebox.core.setup import check_player
from dicebox.pages.blocks import Curves, round_levels
from dicebox.pages.report import Block, Columns, Page, Report, TextTable, by_column
from dicebox.spec.coach import Goal

SHOWN_MISTAKES = 5
MOST_CURVES = 8


@frozen(eq=False, repr=False)
class Review(Report, Accounts):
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

    def summary(self, name: str | None = None) -> str:
        """What decided the game, when it turned, a player's costliest habit, and any grade.

        Without a `name`, it speaks of the person who made the costliest mistake.

        >>> import dicebox
        >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
        >>> dicebox.review(game.play("roll", dice=[1, 1, 2, 2, 3]).play("keep")).summary()
        "The choices counted most. ... low throws (110 metre hurdles). With 1..."
        """
        return " ".join(self._lesson(name))

    def _lesson(self, name: str | None) -> list[str]:
        return lesson(self, pupil(self) if name is None else check_player(name, tuple(self)))

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        estimated = "" if self.exact else ", estimated"
        counts = f"players {len(self)}, mistakes {len(self.mistakes)}"
        return f"<Review for {self.goal}: {counts}{estimated}>"

    def page(
        self, mistakes: int = SHOWN_MISTAKES, name: str | None = None, *, as_typed: bool = False
    ) -> Page:
        """It speaks of `name`, and lists so many `mistakes`: in words, or else `as_typed`."""
        own = (slip for slip in self.visible_mistakes if not was_by_bot(self.game, slip.index))
        slips, course = tuple(own)[:mistakes], curves(self)
        drawn = any(min(values) < max(values) for values in course.series.values())
        blocks: list[Block] = [*self._lesson(name), *[course] * drawn]
        if slips:
            blocks.append(mistakes_table(slips, self.goal, None if as_typed else self.game))
        accounts = Page(_("The accounts"), [accounts_table(self)], accounts_note(self))
        return Page(_("Review"), blocks, accuracy(self.error, self.goal), further=accounts)

    def columns(self) -> Columns:
        rows = [
            (name, *(getattr(a, part) for part in PARTS), a.percentile, len(a.mistakes), self.error)
            for name, a in self.items()
        ]
        return by_column(("player", *PARTS, "percentile", "mistakes", "error"), rows)


def rounded_parts(account: Account, goal: Goal) -> tuple[float, ...]:
    """Start, luck, decisions, rivals and result, rounded so that they still add up when shown."""
    scale = 1000 if goal == "win" else 100
    parts = (account.start, account.decisions, account.rivals, account.result)
    start, decisions, rivals, result = (round(part * scale) for part in parts)
    luck = result - start - decisions - rivals
    return tuple(part / scale for part in (start, luck, decisions, rivals, result))


def curves(review: Review) -> Curves:
    """How the game went for its leaders: in chance to win if there are rivals, else in points."""
    series = review.chances or {name: account.values for name, account in review.items()}
    leaders = sorted(series, key=lambda name: -series[name][-1])[:MOST_CURVES]
    shown = {name: values for name, values in series.items() if name in leaders}
    slips = review.visible_mistakes[:SHOWN_MISTAKES]
    dots = [(slip.player, slip.index + 1) for slip in slips if slip.player in shown]
    cut = _("Only the {count} leaders are drawn.", count=len(shown)) * (len(shown) < len(series))
    if not review.chances:
        levels = round_levels(min(map(min, shown.values())), max(map(max, shown.values())))
        title = _("Expected score, move by move")
        return Curves(title, shown, levels, partial(decimal, places=0), dots, cut)
    first, title = next(iter(shown)), _("Chance to win, move by move")
    totals = map(sum, zip(*shown.values(), strict=True))
    if len(shown) == 2 and all(abs(total - 1) < 1e-3 for total in totals):
        # In a duel one curve says it all.
        shown, dots = {first: shown[first]}, [(first, move) for _name, move in dots]
    if len(shown) == 1:
        title = _("Chance that {name} wins", name=first)
    # A page's note speaks of the accounts, which may be exact when the chances are not.
    doubt = accuracy(review.chances_error, "win") * bool(review.chances_error and review.exact)
    note = f"{cut} {doubt}".strip()
    return Curves(title, shown, (0, 0.5, 1), partial(percent, places=0), dots, note)


def accounts_table(review: Review) -> TextTable:
    """A row for each player, without the columns that would be empty."""
    others = review.circumstances.heading
    heads = [_("Start"), _("Luck"), _("Decisions"), others, _("Result"), _("Percentile")]
    in_wins = review.goal == "win"  # as a percentage, the sum of a game's luck can pass 100
    rows = [[_("In wins") if in_wins else _("In points"), *heads]]
    for name, account in review.items():
        parts = enumerate(rounded_parts(account, review.goal))
        cells = [decimal(part, 2 + in_wins, signed=0 < place < 4) for place, part in parts]
        rank = "" if account.percentile is None else decimal(account.percentile)
        rows.append([name, *cells, rank])
    has_rivals = any(rounded_parts(account, review.goal)[3] for account in review.values())
    shown = [True, True, True, True, has_rivals, True, any(row[-1] for row in rows[1:])]
    return TextTable([list(compress(row, shown)) for row in rows], signed=True)


def accounts_note(review: Review) -> str:
    said = _("Luck and decisions add up every move, and lead from the start to the result.")
    if any(account.percentile is not None for account in review.values()):
        rank = _("A percentile of 30 means that 30 perfect games in 100 score less.")
        return f"{said} {rank}"
    return said


def mistakes_table(mistakes: Sequence[Decision], goal: Goal, game: Game | None = None) -> TextTable:
    """One mistake or more, without the columns that say nothing."""
    columns = [each for each in mistake_columns(mistakes, goal, game).values() if any(each[1:])]
    return TextTable(list(zip(*columns, strict=True)), len(columns) - 1, _("Costliest mistakes"))


def mistake_columns(
    mistakes: Sequence[Decision], goal: Goal, game: Game | None
) -> dict[str, list[str]]:
    """Each column's heading, then its cells. People count moves from 1."""
    faced = [(slip, None if game is None else game.rewind(slip.index)) for slip in mistakes]
    return {
        "number": [_("Move"), *(str(slip.index + 1) for slip in mistakes)],
        "player": [_("Player"), *(slip.player for slip in mistakes)],
        "event": [_("Event"), *(slip.where for slip in mistakes)],
        "dice": [_("Dice"), *(spell(slip.dice) for slip in mistakes)],
        "total": [_("So far"), *("" if m.total is None else str(m.total) for m in mistakes)],
        "move": [_("Played"), *(move_name(slip.move, position) for slip, position in faced)],
        "best": [_("Best"), *(move_name(slip.best, position) for slip, position in faced)],
        "cost": [_("Cost"), *(figure(slip.cost, goal) for slip in mistakes)],
    }
