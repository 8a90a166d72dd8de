"""The fields that set up a game, made from the declarations of its options."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual.widget import Widget

from dicebox import Game, new
from dicebox.core.language import _, translated
from dicebox.core.options import GameOption
from dicebox.core.setup import BOT_NAMES, MAX_SEED_LENGTH
from dicebox.pages.words import bot_name
from dicebox.saves.aids import CHOSEN_SEED, OWN_BOT, tagged
from dicebox.spec.forms import expanded, form_options, number_label
from dicebox.spec.registry import spec_of
from dicebox_tui.ui.fields import Checklist, Choice, Counter, Row
from dicebox_tui.ui.roster import Line, Roster
from dicebox_tui.ui.text_field import TextField


def bot_label(bot: str) -> str:
    return _("{level} bot", level=bot_name(bot))


def bot_choice(kind: str, bot: str | None) -> Choice[str | None]:
    levels = BOT_NAMES if spec_of(kind).coach else BOT_NAMES[:2]  # the strong ones ask the coach
    bots = [(level, bot_label(level)) for level in BOT_NAMES if level in (*levels, bot)]
    own = [(bot, _("your own bot"))] * (bot == OWN_BOT)
    return Choice([(None, _("person")), *own, *bots], bot)


def _counter(option: GameOption, value: int) -> Counter:
    """It goes below 0 only for a game that was set up so."""
    numbers = range(max(option.numbers.start, min(0, value)), option.numbers.stop)
    return Counter(numbers, value, partial(number_label, option))


class Asked(NamedTuple):
    """An option's rows in the form, and how to read its value from them."""

    rows: Sequence[Widget]
    read: Callable[[], object]


class SetupFields:
    """Starts from the game on the tab, so that Enter alone plays the same again."""

    has_score_pad: ClassVar[bool] = False

    def __init__(self, like: Game) -> None:
        self.like, self.kind = like, like.kind
        self.dice_are_real: Callable[[], bool] = lambda: False  # a form that asks sets it
        options = form_options(like.kind)
        self._per_player = [option for option in options if option.shape == "per-player"]
        lines = [self._seat_line(name) for name in like.players]
        blank, most = self._seat_line(""), like.seats[-1]
        self.roster = Roster(
            self.players_label(), lines, blank, self._seat_choices, _("add a name…"), most
        )
        self.asked = {o.name: self.ask(o, getattr(like.options, o.name)) for o in options}
        self.seed = TextField(
            "", _("fresh dice; or any text, to get the same dice again"), MAX_SEED_LENGTH
        )

    def heading(self) -> str:
        return _("New game")

    def first_field(self) -> Widget:
        return self.roster.first_name

    def players_label(self) -> str:
        return _("Players")

    def _seat_line(self, name: str) -> Line:
        """A player's row; with no name, the row of one who is added."""
        given = self.like.options
        numbers = (dict(getattr(given, o.name)).get(name, o.usual) for o in self._per_player)
        return name or _("Player"), self.like.bots.get(name), *numbers

    def _seat_choices(self, bot: str | None, *numbers: int) -> Sequence[Choice[Any]]:
        return [bot_choice(self.kind, bot), *map(self.number_field, self._per_player, numbers)]

    def number_field(self, option: GameOption, value: Any) -> Choice[Any]:
        """A player's own number."""
        return _counter(option, value)

    def ask(self, option: GameOption, value: Any) -> Asked:
        label = translated(option.label)
        choices = [(key, translated(words)) for key, words in option.choices.items()]
        match option.shape:
            case "per-player":
                column = 2 + self._per_player.index(option)
                return Asked([], lambda: [(line[0], line[column]) for line in self.roster.lines])
            case "named":
                return _ask_names(option, value)
            case "players":  # seldom set, so it has a row only in a game that sets it
                ticks = Checklist([(name, name) for name in value], value)
                rows = [Row(label, ticks)] if value else []
                return Asked(rows, lambda: ticks.chosen & {line[0] for line in self.roster.lines})
            case "some":
                ticks = Checklist(choices, value)
                return Asked([Row(label, ticks)], lambda: ticks.chosen)
            case "number":
                field: Choice[Any] = _counter(option, value)
            case "switch" | "one" | "lines":
                unlisted = [] if value in option.choices else [(value, " ".join(value))]
                field = Choice([*choices, *unlisted], value)
        return Asked([Row(label, field)], lambda: field.value)

    def option_rows(self) -> list[Widget]:
        return [row for asked in self.asked.values() for row in asked.rows]

    def seed_row(self) -> Row:
        return Row(_("Seed"), self.seed)

    def game(self) -> Game:
        lines, seed = self.roster.lines, self.seed.value.strip()
        options: dict[str, Any] = {name: asked.read() for name, asked in self.asked.items()}
        bots = {line[0]: line[1] for line in lines if line[1]}
        game = new(self.kind, [line[0] for line in lines], seed=seed or None, bots=bots, **options)
        return tagged(game, CHOSEN_SEED) if seed else game


def _ask_names(option: GameOption, lines: Sequence[Line]) -> Asked:
    roster = Roster(
        translated(option.label),
        lines,
        (translated(option.item or option.label), option.usual),
        lambda number: [_counter(option, number)],
        translated(option.invitation) if option.invitation else _("add a name…"),
        option.most,
    )
    return Asked([roster], lambda: expanded(option, roster.lines, dict(lines)))
