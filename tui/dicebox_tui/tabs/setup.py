"""The fields that set up a game. Each game's tab adds its own."""

from collections.abc import Iterable, Sequence
from typing import Any

from textual.widget import Widget

from dicebox import Game, new
from dicebox.core.setup import BOT_NAMES, MAX_SEED_LENGTH
from dicebox.kinds import spec_of
from dicebox.language import _
from dicebox.text import bot_name
from dicebox_tui.ui.fields import Choice, Row, TextField
from dicebox_tui.ui.roster import Line, Roster


def bot_label(bot: str) -> str:
    return _("{level} bot", level=bot_name(bot))


def order_choice(order: str) -> Choice[str]:
    return Choice([("roll", _("roll off for ties")), ("seats", _("ties go by seat"))], order)


class SetupFields:
    """Starts from the game on the tab, so that Enter alone plays the same again."""

    def __init__(self, like: Game) -> None:
        self.kind = like.kind
        coached = spec_of(like.kind).coach is not None
        self._bots = BOT_NAMES if coached else BOT_NAMES[:2]  # the strong ones ask the coach
        lines = [self.seat_line(like, name) for name in like.players]
        blank = self.seat_line(like, None)
        self.roster = Roster(
            self.players_label(), lines, blank, self.seat_choices, _("add a name…"), like.seats[-1]
        )
        self.seed = TextField("", _("fresh dice; or any text, to replay a game"), MAX_SEED_LENGTH)

    def players_label(self) -> str:
        return _("Players")

    def seat_line(self, like: Game, name: str | None) -> Line:
        """A player's row; for `None`, the row of one added without a name."""
        return name or _("Player"), like.bots.get(name or "")

    def seat_choices(self, bot: str | None, *others: Any) -> Sequence[Choice[Any]]:
        bots = [(name, bot_label(name)) for name in BOT_NAMES if name in (*self._bots, bot)]
        return [Choice([(None, _("person")), *bots], bot)]

    def option_rows(self) -> Iterable[Widget]:
        return ()

    def options(self) -> dict[str, Any]:
        return {}

    def seed_row(self) -> Row:
        return Row(_("Seed"), self.seed)

    def game(self) -> Game:
        lines = self.roster.lines
        return new(
            self.kind,
            [line[0] for line in lines],
            seed=self.seed.value.strip() or None,
            bots={line[0]: line[1] for line in lines if line[1]},
            **self.options(),
        )
