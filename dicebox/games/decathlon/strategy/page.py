"""A strategy, and the words in which it is told."""

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import frozen

from dicebox.core.language import _, decimal
from dicebox.games.decathlon.rules.events import shape_of
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Run
from dicebox.games.decathlon.text import event_name
from dicebox.pages.markdown import as_markdown
from dicebox.pages.report import Columns, Page, Report, TextTable

Name = Literal["keep_set", "jump", "stop_put", "keep_dice", "stop_throw", "run_up", "take_off"]
Blocks = Iterator[str | TextTable]

COLUMNS: dict[Name, tuple[str, ...]] = {
    "keep_set": ("set", "rethrows_left", "keep_from"),
    "jump": ("cleared", "next_bar", "dice"),
    "stop_put": ("attempt", "stop_ahead_by"),
    "keep_dice": ("dice_left", "keep_from"),
    "stop_throw": ("dice_left", "stop_ahead_by"),
    "run_up": ("dice", "keep_up_to"),
    "take_off": ("dice_kept", "total_up_to"),
}


@frozen
class Guideline:
    """One rule of a strategy: its table, and the points that it costs on top of those before it.

    >>> from dicebox.games.decathlon.strategy import strategy
    >>> rule = strategy("hurdles").guidelines[0]
    >>> dict(zip(rule.columns, rule.rows[0])), rule.cost
    ({'set': 1, 'rethrows_left': 5, 'keep_from': 22}, 0.0)
    """

    name: Name
    rows: tuple[tuple[int, ...], ...]
    cost: float = 0.0

    @property
    def columns(self) -> tuple[str, ...]:
        """What the numbers of a row are."""
        return COLUMNS[self.name]


@frozen
class Strategy(Report):
    """How to play one event for points. `best` is the mean result of perfect play.

    >>> from dicebox.games.decathlon.strategy import strategy
    >>> list(strategy("shot-put").to_frame()["stop_ahead_by"])
    [22, 22, 21]
    """

    event: str
    best: float
    guidelines: tuple[Guideline, ...]

    @property
    def cost(self) -> float:
        """The points that following this page gives away, on average."""
        return sum(guideline.cost for guideline in self.guidelines)

    @property
    def mean(self) -> float:
        """The mean result of a player who follows this page."""
        return self.best - self.cost

    @property
    def markdown(self) -> str:
        """The page in the current language, under a heading that fits below the event's rules."""
        return as_markdown(self.page(), level=3)

    def page(self, brief: bool = False) -> Page:
        """If `brief`, it leaves out what each rule costs, and the word on rivals."""
        blocks: list[str | TextTable] = []
        shape = shape_of(self.event)
        has_no_choice = not isinstance(shape, Run | Bar) and shape.dice == 1
        blocks += [_("With one die, there is nothing to choose.")] * has_no_choice
        for guideline in () if has_no_choice else self.guidelines:
            blocks += _told(self.event, guideline) if guideline.rows else _no_table(guideline)
            if round(guideline.cost, 3) and not brief:
                blocks.append(
                    _("Cost of this rule, in points: {cost}.", cost=decimal(guideline.cost, 3))
                )
        places = 2 if brief else 3
        figures = {"mean": decimal(self.mean, places), "best": decimal(self.best, places)}
        if round(self.cost, 3):
            note = _("Playing by this page averages {mean}, and perfect play {best}.", **figures)
        else:
            note = _("Playing by this page averages {mean}, as perfect play does.", **figures)
        title = _("{event}: how to score the most", event=event_name(self.event))
        if brief:
            return Page(title, blocks, note)
        aside = _("To catch a rival or keep a lead, ask for a hint instead.")
        return Page(title, [*blocks, note], aside)

    def columns(self) -> Columns:
        rows: list[dict[str, str | float]] = [
            {"rule": rule.name, "cost": rule.cost, **dict(zip(rule.columns, row, strict=True))}
            for rule in self.guidelines
            for row in rule.rows
        ]
        keys = dict.fromkeys(key for row in rows for key in row)
        return {key: [row.get(key) for row in rows] for key in keys}


def _no_table(guideline: Guideline) -> Blocks:
    """House rules can leave a rule no case to list."""
    if guideline.name == "keep_set":
        yield _("With no rethrow, there is nothing to choose.")
    elif guideline.name in ("stop_put", "stop_throw"):
        yield _("Never stop while you have a die to throw.")
    elif guideline.name == "take_off":
        yield _("Take off as soon as you may.")
    elif guideline.name == "keep_dice":
        yield _("From each throw, keep the highest die that you may.")


def _told(event: str, guideline: Guideline) -> Blocks:
    rows = guideline.rows
    match guideline.name:
        case "keep_set":
            yield from _in_run(event, rows)
        case "jump":
            yield from _at_bar(event, rows)
        case "stop_put":
            yield _(
                "Stop as soon as your total is this far above your best mark, or above 0 if you "
                "have none. In any other case, throw again."
            )
            yield _across(rows, _("Attempt"), _("Stop when ahead by"))
        case "stop_throw":
            yield _(
                "Stop if your total is this far above your best mark, or above 0 if you have none. "
                "In any other case, throw again."
            )
            yield _across(rows, _("Dice left to throw"), _("Stop when ahead by"))
        case "keep_dice":
            if isinstance(shape_of(event), Leap):
                first = _("In the jump, keep the highest die of each throw.")
            else:
                first = _("From each throw, keep the highest die that you may.")
            yield f"{first} " + _(
                "Then take the next highest, one at a time, as long as it shows at least the face "
                "below. But leave it if, once it is kept, you could no longer beat your best mark."
            )
            yield _across(rows[::-1], _("Dice not yet kept"), _("Keep from"))
        case "run_up":
            yield _(
                "In the run-up, keep the whole throw if the rules allow it. If not, keep its "
                "lowest die, and then, as long as they fit, the next ones up to a {face}.",
                face=rows[0][1],
            )
        case "take_off":
            yield _("Throw again if the run-up totals no more than this. If not, take off.")
            yield _across(rows, _("Dice in the run-up"), _("Total at most"))


def _in_run(event: str, rows: Sequence[tuple[int, ...]]) -> Blocks:
    shape = shape_of(event)
    assert isinstance(shape, Run)
    yield _(
        "Keep a throw that is worth at least this much, counting {six} for each six. Rethrow "
        "anything less.",
        six=shape.six,
    )
    by_set: dict[int, dict[int, int]] = {}
    for number, rethrows, enough in rows:
        by_set.setdefault(number, {})[rethrows] = enough
    table = [[_("Rethrows left"), *map(str, by_set[1])]]
    for number, enoughs in by_set.items():
        name = _("Set {n}", n=number) if shape.size > 1 else _("Die {n}", n=number)
        table.append([name if shape.sets > 1 else _("Keep from"), *map(str, enoughs.values())])
    yield TextTable(table)


def _at_bar(event: str, rows: Sequence[tuple[int, ...]]) -> Blocks:
    shape = shape_of(event)
    assert isinstance(shape, Bar)
    if shape.fewest == shape.dice and [row[1] for row in rows] == list(shape.heights):
        yield _("Jump at every height, starting at {height}. Never skip.", height=shape.first)
        return
    yield _(
        "Find the highest bar that you have cleared. Skip to the next bar that the table gives, "
        "and jump it with that many dice."
    )
    lines = [[str(cleared or _("none yet")), str(bar), str(dice)] for cleared, bar, dice in rows]
    yield TextTable([[_("Bar cleared"), _("Next bar"), _("Dice")], *lines])


def _across(rows: Sequence[tuple[int, ...]], case: str, answer: str) -> TextTable:
    cases, answers = zip(*rows, strict=True)
    return TextTable([[case, *map(str, cases)], [answer, *map(str, answers)]])
