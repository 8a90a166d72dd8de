"""The final scores of many playouts."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import Factory, frozen

from dicebox.analysis.results.distribution import Distribution
from dicebox.core.language import _, decimal, percent, plural
from dicebox.core.setup import BOT_NAMES, check_player
from dicebox.pages.blocks import Histogram, Meter
from dicebox.pages.report import Columns, Page, Report, TextTable
from dicebox.pages.words import bot_name

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Z_95 = 1.959963984540054
SLICE = 250_000
MOST_HISTOGRAMS = 4


@frozen(repr=False)
class Estimate:
    """A sampled figure, with its standard error and its 95% confidence interval.

    >>> rate = Estimate.of_rate(0.25, 400)
    >>> f"{rate:.1%}, from {rate.low:.1%}"
    '25.0%, from 21.0%'
    """

    value: float
    error: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, mean: float, variance: float, count: int) -> "Estimate":
        """From the mean and the (population) variance of `count` samples."""
        error = math.sqrt(variance / (count - 1)) if count > 1 else math.inf
        return cls(mean, error, mean - Z_95 * error, mean + Z_95 * error)

    @classmethod
    def of_rate(cls, rate: float, count: int) -> "Estimate":
        """Wilson's interval, which stays honest near 0 and 1."""
        pull, variance = Z_95**2 / count, rate * (1 - rate) / count
        centre = (rate + pull / 2) / (1 + pull)
        reach = Z_95 * math.sqrt(variance + pull / (4 * count)) / (1 + pull)
        low, high = max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))
        return cls(rate, math.sqrt(variance), low, high)

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        return f"<Estimate {self.value:.4f}, 95% within {self.low:.4f} to {self.high:.4f}>"


@frozen(eq=False, repr=False)
class Simulation(Report):
    """`scores` has a row for each game and a column for each of `players`.

    `means` and `wins` give each player's `Estimate`. A shared win is split evenly, and `wins` is
    empty for a game with no rivals. `stalled` counts the games that locked up and that nobody won.
    In a Decathlon, `by_event[event]` is what that event added to each of `scores`.
    Give `seed` to `simulate` to get the same games again.

    >>> import dicebox
    >>> result = dicebox.simulate(dicebox.new("galilee", ["Ada", "Bo"]), 10_000, seed=1)
    >>> result.scores.shape, round(result.wins["Ada"].value, 1)
    ((10000, 2), 0.5)
    """

    indexed = prints_title = False

    players: tuple[str, ...]
    bots: dict[str, str]
    seed: str
    scores: "NDArray[np.signedinteger]"
    means: dict[str, Estimate]
    wins: dict[str, Estimate]
    stalled: int = 0
    by_event: "Mapping[str, NDArray[np.int64]]" = Factory(dict)

    @property
    def n(self) -> int:
        """How many games were played."""
        return len(self.scores)

    @property
    def exact(self) -> bool:
        """Never: these figures are sampled."""
        return False

    def distribution(self, name: str) -> Distribution[float]:
        """How often a player ended on each score."""
        player = check_player(name, self.players)
        counts = count_scores(self.scores[:, self.players.index(player)])
        shares = {score: count / self.n for score, count in counts.items()}
        widest = max(share * (1 - share) for share in shares.values())
        return Distribution(shares, player, max(math.sqrt(widest / self.n), 1 / self.n))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Simulation):
            return NotImplemented
        alike = (self.players, self.bots, self.n) == (other.players, other.bots, other.n)
        return alike and bool((self.scores == other.scores).all())

    def __hash__(self) -> int:
        return hash((self.players, self.n))

    def __repr__(self) -> str:
        means = [f"{name} {mean.value:.2f}" for name, mean in self.means.items()]
        means[3:] = ["..."] * (len(means) > 3)
        return f"<Simulation of {self.n} games, estimated means: {', '.join(means)}>"

    def page(self) -> Page:
        meters = [Meter(rate.value, seat) for seat, rate in enumerate(self.wins.values())]
        scores = {
            _("Scores of {name}", name=name): self.distribution(name)
            for name in self.players[:MOST_HISTOGRAMS]
        }
        table = TextTable(_rows(self), 2, meters=meters)
        return Page(_("Simulation"), [table, Histogram(_("Score"), scores)], _caption(self))

    def columns(self) -> Columns:
        return dict(zip(self.players, self.scores.T.tolist(), strict=True))


def count_scores(column: "NDArray[np.signedinteger]") -> Counter[int]:
    """How often each score occurs. It works in slices, so as to copy no whole column."""
    import numpy as np

    counts: Counter[int] = Counter()
    for start in range(0, len(column), SLICE):
        scores = column[start : start + SLICE]
        lowest = int(scores.min())
        if scores.max() - lowest > SLICE:  # a tally of every number between would not fit
            counts.update(scores.tolist())
            continue
        tally = np.bincount(scores - lowest).tolist()
        counts.update({score: times for score, times in enumerate(tally, lowest) if times})
    return counts


def _rows(simulation: Simulation) -> list[list[str]]:
    """The means and win rates as text, headings first."""
    wins, interval = simulation.wins, _("95% interval")
    rows = [[_("Player"), _("Bot"), _("Mean"), interval] + [_("Wins"), interval] * bool(wins)]
    for name, mean in simulation.means.items():
        span = _("{low} to {high}", low=decimal(mean.low, 2), high=decimal(mean.high, 2))
        bot = simulation.bots[name]
        bot = bot_name(bot) if bot in BOT_NAMES else bot
        row = [name, bot, decimal(mean.value, 2), span if simulation.n > 1 else "-"]
        if rate := wins.get(name):
            span = _("{low} to {high}", low=percent(rate.low), high=percent(rate.high))
            row += [percent(rate.value), span]
        rows.append(row)
    return rows


def _caption(simulation: Simulation) -> str:
    line = plural(
        "Estimated from {count} game, seed {seed}.",
        "Estimated from {count} games, seed {seed}.",
        simulation.n,
        seed=simulation.seed,
    )
    if not simulation.stalled:
        return line
    locked = plural(
        "{count} game locked up, and nobody won it.",
        "{count} games locked up, and nobody won them.",
        simulation.stalled,
    )
    return f"{line} {locked}"
