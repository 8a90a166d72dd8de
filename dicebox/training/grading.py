"""A bot's grade: what its choices give away, over many solo Decathlons."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TypeVar

from attrs import asdict, field, frozen

from dicebox.analysis.batches import check_executor, in_order, supervised
from dicebox.analysis.bots import BotFor, autoplay, bot_label, seat_bots
from dicebox.analysis.results import Decision, Estimate
from dicebox.analysis.results.review import mistakes_table
from dicebox.analysis.time_limit import DEFAULT_SECONDS, TimeLimit, check_seconds
from dicebox.core.checks import whole_number
from dicebox.core.dice import draw
from dicebox.core.errors import Message
from dicebox.core.language import _, decimal, plural
from dicebox.core.setup import study_seed
from dicebox.core.work import listening, report
from dicebox.disk.rules_file import Rules
from dicebox.games import new
from dicebox.games.decathlon.rules.events import EVENTS, is_standard
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.text import event_name
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.saves.codes import share
from dicebox.training.interval import mean_loss
from dicebox.training.levels import level
from dicebox.training.measure import losses

D = TypeVar("D", bound=Decision)

MAX_GAMES = 100_000
BATCH = 10
WORST = 5
PLAYER = "Bot"


@frozen
class Blunder(Decision):
    """A bot's mistake, with the share `code` of the position that it was made in.

    >>> import dicebox
    >>> worst = dicebox.grade("random", 5, events=["hurdles"], seed=1).mistakes[0]
    >>> dicebox.advise(dicebox.loads(worst.code))[0].move == worst.best
    True
    """

    code: str = field(kw_only=True)


@frozen(repr=False)
class Grade(Report):
    """`loss` is the points that a bot gives away in a game, and `by_event` the same for each event.

    `mistakes` are its five costliest that differ. Give `seed` to `grade` for the same games again.

    >>> grade("expert", 2, events=["hurdles"])
    <Grade of expert: 0.00 given away, over 2 games>
    """

    bot: str
    n: int
    seed: str
    loss: Estimate
    by_event: dict[str, Estimate] = field(hash=False)
    mistakes: tuple[Blunder, ...]

    def page(self) -> Page:
        rows = [["", _("Given away"), _("95% interval")]]
        named = [(event_name(event), lost) for event, lost in self.by_event.items()]
        for name, lost in [*named, (_("Total"), self.loss)]:
            low, high = decimal(lost.low, 2), decimal(max(0.01, lost.high), 2)
            span = _("{low} to {high}", low=low, high=high)
            rows.append([name, decimal(lost.value, 2), span])
        blocks: list[str | TextTable] = [TextTable(rows)]
        if len(self.by_event) == len(EVENTS) and all(map(is_standard, self.by_event)):
            blocks.append(_("Level: {level}", level=level(self.loss.value)))
        if self.mistakes:
            blocks.append(mistakes_table(self.mistakes, "points"))
            blocks.append("\n".join([_("Their positions:"), *(m.code for m in self.mistakes)]))
        note = plural(
            "Estimated from {count} game, seed {seed}.",
            "Estimated from {count} games, seed {seed}.",
            self.n,
            seed=self.seed,
        )
        return Page(_("Grade of {name}", name=self.bot), blocks, note)

    def columns(self) -> Columns:
        figures = {**self.by_event, "total": self.loss}
        rows = [(key, e.value, e.error, e.low, e.high) for key, e in figures.items()]
        return by_column(("event", "loss", "error", "low", "high"), rows)

    def __repr__(self) -> str:
        return f"<Grade of {self.bot}: {self.loss.value:.2f} given away, over {self.n} games>"


def grade(
    bot: str | BotFor[Decathlon],
    n: int = 200,
    *,
    events: Iterable[str] | None = None,
    seed: int | str | None = None,
    executor: Executor | None = None,
    seconds: float = DEFAULT_SECONDS,
    house_rules: Rules | None = None,
) -> Grade:
    """What a bot's choices give away over `n` solo Decathlons (100,000 at most).

    Each choice is weighed against the best one, so this takes far fewer games than a mean score.
    The same `seed` gives the same games, with or without `executor`. A bot of your own is stopped
    with an error if it takes over `seconds` for a move.

    >>> import dicebox
    >>> result = grade("casual", 20, events=["shot-put"], seed=1)
    >>> result.loss.value > 1, grade("expert", 20, events=["shot-put"]).loss.value
    (True, 0.0)
    >>> dicebox.loads(result.mistakes[0].code).event
    'shot-put'
    """
    n = whole_number(Message("the number of games"), n, 1, MAX_GAMES)
    seed, limit = study_seed(seed), TimeLimit(check_seconds(seconds))
    start = new("decathlon", [PLAYER], seed=seed, events=events, house_rules=house_rules)
    check_executor(executor, seat_bots(start, {PLAYER: bot}).values())
    batches = [range(first, min(n, first + BATCH)) for first in range(0, n, BATCH)]
    rows: list[Sequence[float]] = []
    worst: list[Blunder] = []
    report(0, n)
    with closing(in_order(partial(_play, start, bot, limit), batches, executor)) as played:
        for more, blunders in played:
            rows += more
            worst = _worst([*worst, *blunders])
            report(len(rows), n)
    by_event = dict(zip(start.options.events, map(mean_loss, zip(*rows, strict=True)), strict=True))
    return Grade(bot_label(bot), n, seed, mean_loss(list(map(sum, rows))), by_event, tuple(worst))


def _play(
    start: Decathlon, bot: str | BotFor[Decathlon], limit: TimeLimit, numbers: range
) -> tuple[list[Sequence[float]], list[Blunder]]:
    rows: list[Sequence[float]] = []
    games: dict[Decision, Decathlon] = {}
    # Progress is counted in games.
    with listening(None), supervised([bot], f"{numbers[0]}:{start.seed}", limit) as (player,):
        for number in numbers:
            game = autoplay(start.reseed(draw(start.seed, "grade", number, 1)[0]), player)
            lost = losses(game, PLAYER)
            rows.append(list(lost.by_event.values()))
            games |= dict.fromkeys(lost.mistakes, game)
    return rows, [
        Blunder(**asdict(slip, recurse=False), code=share(games[slip].rewind(slip.index)))
        for slip in _worst(games)
    ]


def _worst(mistakes: Iterable[D]) -> list[D]:
    """The costliest, counting once a mistake that is made again and again."""
    distinct: dict[tuple[str | None, float], D] = {}
    for slip in sorted(mistakes, key=lambda slip: -slip.cost):
        distinct.setdefault((slip.event, round(slip.cost, 6)), slip)
    return list(distinct.values())[:WORST]
