"""How games go on a board."""

from attrs import asdict, frozen

from dicebox.analysis.results.wording import accuracy
from dicebox.core.language import _, decimal, percent
from dicebox.games.galilee.rules.game import Options
from dicebox.games.galilee.text import title
from dicebox.pages.report import Columns, Page, Report, TextTable


@frozen
class BoardOdds(Report):
    """Figures for whole games on a board; under the house rule, both play to win.

    `starter` and `follower` are the chances that whoever moves first, or second, wins alone. With
    `shared` and `never` (the pawns lock up, and the game cannot end) they make 1. `capture` is the
    chance of an end by capture, and `turns` the mean number of turns until the end or a lock-up.
    `error` is 0, except on some boards that can lock up under the house rule.

    >>> import dicebox
    >>> dicebox.odds.galilee().to_csv().splitlines()[0]
    'starter,follower,shared,never,capture,turns,error'
    """

    indexed = False
    prints_title = False

    starter: float
    follower: float
    shared: float
    never: float
    capture: float
    turns: float
    error: float = 0.0

    @property
    def exact(self) -> bool:
        """Whether the figures are computed for best play, and not for play that is nearly so."""
        return not self.error

    def page(self) -> Page:
        return Page(title(), [TextTable([["", ""], *_rows(self)])], accuracy(self.error, "win"))

    def columns(self) -> Columns:
        return {name: [value] for name, value in asdict(self).items()}


def _rows(odds: BoardOdds) -> list[list[str]]:
    never = [[_("The pawns lock up for ever"), percent(odds.never, 2)]] if odds.never else []
    return [
        [_("Whoever starts wins"), percent(odds.starter, 2)],
        [_("The other player wins"), percent(odds.follower, 2)],
        [_("The win is shared"), percent(odds.shared, 2)],
        *never,
        [_("The game ends by capture"), percent(odds.capture, 2)],
        [_("Turns, on average"), decimal(odds.turns, 2)],
    ]


def board_odds(options: Options) -> BoardOdds:
    from dicebox.games.galilee.coach.whole_games import figures

    return BoardOdds(**figures(options.board, options.choose_left))
