"""The fields that set up a game. Each game's tab adds its own."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from textual.widget import Widget

from dicebox import Game, new
from dicebox.core.language import _
from dicebox.core.setup import BOT_NAMES, MAX_SEED_LENGTH
from dicebox.pages.words import bot_name
from dicebox.saves.aids import CHOSEN_SEED, tagged
from dicebox.spec.registry import spec_of
from dicebox_tui.ui.fields import Choice, Counter, Row
from dicebox_tui.ui.roster import Line, Roster
from dicebox_tui.ui.text_field import TextField


def bot_label(bot: str) -> str:
    return _("{level} bot", level=bot_name(bot))


def bot_choice(kind: str, bot: str | None) -> Choice[str | None]:
    levels = BOT_NAMES if spec_of(kind).coach else BOT_NAMES[:2]  # the strong ones ask the coach
    bots = [(level, bot_label(level)) for level in BOT_NAMES if level in (*levels, bot)]
    return Choice([(None, _("person")), *bots], bot)


def _head_start_label(points: int) -> str:
    return _("head start {points}", points=points) if points else _("no head start")


def order_choice(order: str) -> Choice[str]:
    return Choice([("roll", _("roll off for ties")), ("seats", _("ties go by seat"))], order)


class SetupFields:
    """Starts from the game on the tab, so that Enter alone plays the same again."""

    head_starts: ClassVar[range] = range(0)  # for a game that takes `scores`
    has_score_pad: ClassVar[bool] = False

    def __init__(self, like: Game) -> None:
        self.like, self.kind = like, like.kind
        lines = [self.seat_line(like, name) for name in like.players]
        blank = self.seat_line(like, None)
        self.roster = Roster(
            self.players_label(), lines, blank, self.seat_choices, _("add a name…"), like.seats[-1]
        )
        self.seed = TextField(
            "", _("fresh dice; or any text, to get the same dice again"), MAX_SEED_LENGTH
        )

    def heading(self) -> str:
        return _("New game")

    def first_field(self) -> Widget:
        return self.roster.first_name

    def players_label(self) -> str:
        return _("Players")

    def seat_line(self, like: Game, name: str | None) -> Line:
        """A player's row; for `None`, the row of one added without a name."""
        line = name or _("Player"), like.bots.get(name or "")
        if not self.head_starts:
            return line
        points = like.rewind(0).scores.get(name or "", 0)
        return *line, points if points in self.head_starts else 0

    def seat_choices(self, bot: str | None, *others: Any) -> Sequence[Choice[Any]]:
        choices: list[Choice[Any]] = [bot_choice(self.kind, bot)]
        if self.head_starts:
            choices.append(Counter(self.head_starts, others[0], _head_start_label))
        return choices

    def option_rows(self) -> Iterable[Widget]:
        return ()

    def options(self) -> dict[str, Any]:
        return {}

    def seed_row(self) -> Row:
        return Row(_("Seed"), self.seed)

    def game(self) -> Game:
        lines, seed, options = self.roster.lines, self.seed.value.strip(), self.options()
        if self.head_starts:
            options["scores"] = [(line[0], line[2]) for line in lines]
        bots = {line[0]: line[1] for line in lines if line[1]}
        game = new(self.kind, [line[0] for line in lines], seed=seed or None, bots=bots, **options)
        return tagged(game, CHOSEN_SEED) if seed else game
