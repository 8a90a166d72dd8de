"""How a tournament came out."""

from collections.abc import Mapping

from attrs import field, frozen

from dicebox.analysis.results.simulation import Estimate
from dicebox.core.errors import Message
from dicebox.core.language import _, percent, plural, translated
from dicebox.core.names import printable
from dicebox.pages.blocks import Bullets, Meter
from dicebox.pages.report import Block, Columns, Page, Report, TextTable

RIVALS_ACROSS = 10  # in one table of who beat whom


@frozen
class Placing:
    """One bot's result. `wins` counts a shared win as a half, and `rate` is the share won.

    `against` holds its wins over each rival. A bot that is `retired` keeps no wins.

    >>> import dicebox
    >>> like = dicebox.new("decathlon", ["A", "B"], events=["hurdles"])
    >>> dicebox.tournament(like, ["expert", "expert"], 10).ranking[0].against
    {'expert (2)': 5.0}
    """

    bot: str
    wins: float
    rate: Estimate
    forfeits: int
    retired: bool
    against: dict[str, float]


@frozen
class Forfeit:
    """A game that `bot` lost by failing, with the `code` of the position, for `dicebox.loads`.

    >>> import dicebox
    >>> like = dicebox.new("decathlon", ["A", "B"], order="seats")
    >>> [forfeit] = dicebox.tournament(like, [lambda game: "keep", "casual"], 1).forfeits
    >>> forfeit.reason, dicebox.loads(forfeit.code).moves
    ('its move was illegal: roll the dice first', (<Move roll>,))
    """

    bot: str
    rival: str
    code: str
    why: Message = field(eq=str)

    @property
    def reason(self) -> str:
        """In the current language."""
        return translated(self.why)


@frozen(repr=False)
class Tournament(Report):
    """`ranking` holds a `Placing` for each bot, best first, and `forfeits` every `Forfeit`.

    A bot that did not load is in neither, but in `not_loaded`.
    Each pair played `n` games. Give `seed` to `tournament` to get the same games again.

    >>> import dicebox
    >>> like = dicebox.new("decathlon", ["A", "B"], events=["hurdles"])
    >>> dicebox.tournament(like, ["random", "expert"], 50, seed=1)
    <Tournament of 2 bots, 50 games a pair: expert first>
    """

    ranking: tuple[Placing, ...]
    forfeits: tuple[Forfeit, ...]
    n: int
    seed: str
    _all_forced: bool = False
    _not_loaded: Mapping[str, Message] = field(factory=dict, eq=False)

    @property
    def not_loaded(self) -> dict[str, str]:
        """Why each bot that is left out did not load, in the current language."""
        return {bot: translated(why) for bot, why in self._not_loaded.items()}

    @property
    def exact(self) -> bool:
        """Never: these figures are sampled."""
        return False

    def __repr__(self) -> str:
        count, first = len(self.ranking), self.ranking[0].bot
        return f"<Tournament of {count} bots, {self.n} games a pair: {first} first>"

    def page(self) -> Page:
        blocks: list[Block] = [self._ranking_table()]
        blocks += map(self._head_to_head, range(0, len(self.ranking), RIVALS_ACROSS))
        if apart := self.not_loaded.items():
            items = [_("{bot}: {reason}", bot=printable(bot), reason=why) for bot, why in apart]
            blocks.append(Bullets(items=items, title=_("Not ranked")))
        if self.forfeits:
            blocks.append(Bullets(items=self._first_forfeits(), title=_("First forfeits")))
        note = plural(
            "{count} game for each pair, seed {seed}.",
            "{count} games for each pair, on the same dice from both seats, seed {seed}.",
            self.n,
            seed=self.seed,
        )
        if self._all_forced:
            note += " " + _("No bot had a choice to make, so these games tell none from another.")
        return Page(_("Tournament"), blocks, note)

    def _name(self, number: int) -> str:
        return f"{number + 1}. {printable(self.ranking[number].bot)}"

    def _ranking_table(self) -> TextTable:
        rows = [[_("Bot"), _("Wins"), _("95% interval"), _("Forfeits")]]
        for number, placing in enumerate(self.ranking):
            rate, retired = placing.rate, f" ({_('retired')})" * placing.retired
            span = _("{low} to {high}", low=percent(rate.low), high=percent(rate.high))
            name = self._name(number) + retired
            rows.append([name, percent(rate.value), span, str(placing.forfeits)])
        return TextTable(rows, meters=[Meter(placing.rate.value, 0) for placing in self.ranking])

    def _head_to_head(self, first: int) -> TextTable:
        rivals = self.ranking[first : first + RIVALS_ACROSS]
        rows = [[_("Bot"), *(f"{first + number + 1}." for number in range(len(rivals)))]]
        for number, placing in enumerate(self.ranking):
            wins = [placing.against.get(rival.bot) for rival in rivals]
            cells = ["-" if won is None else percent(won / self.n, 0) for won in wins]
            rows.append([self._name(number), *cells])
        return TextTable(rows, title=_("Wins against each rival"))

    def _first_forfeits(self) -> list[str]:
        firsts = {forfeit.bot: forfeit for forfeit in reversed(self.forfeits)}
        return [
            _(
                "{bot}: {reason}. Position: {code}",
                bot=printable(f.bot),
                reason=f.reason,
                code=f.code,
            )
            for placing in self.ranking
            if (f := firsts.get(placing.bot))
        ]

    def columns(self) -> Columns:
        ranking = self.ranking
        return {
            "bot": [placing.bot for placing in ranking],
            "wins": [placing.wins for placing in ranking],
            "rate": [placing.rate.value for placing in ranking],
            "low": [placing.rate.low for placing in ranking],
            "high": [placing.rate.high for placing in ranking],
            "forfeits": [placing.forfeits for placing in ranking],
            **{f"against {r.bot}": [own.against.get(r.bot) for own in ranking] for r in ranking},
        }
