"""Setting up a scene of Compte tes 6."""

from contextlib import suppress
from functools import partial
from typing import Any

from textual.widget import Widget

from dicebox import SetupError
from dicebox.core.language import _
from dicebox.core.options import GameOption
from dicebox.games.sixes.rules.pool import MAX_POOL_LENGTH, ORDINARY, Pool, read_pool
from dicebox.spec.forms import number_label
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.ui.fields import Choice
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.roster import Roster


class PoolField(Choice[int | str]):
    """The side arrows add and drop ordinary dice, and any pool can be typed: 4, or 4d6+2d8."""

    def __init__(self, option: GameOption, value: int | str) -> None:
        super().__init__([(value, number_label(option, value))], value)
        self._option, self._typed = option, ""

    def arrive(self) -> None:
        self._typed = ""

    def step(self, by: int) -> None:
        self.take_focus()
        self._show(read_pool(self.value).changed(ORDINARY, by))
        self.arrive()

    def paste(self, text: str) -> bool:
        self._show(read_pool(text))
        self.arrive()
        return True

    def _show(self, pool: Pool) -> None:
        self.options = [(pool.plain, number_label(self._option, pool.plain))]
        self.on_step()

    def _retype(self, typed: str) -> None:
        """What is not yet a pool stays as it is typed, for the game to refuse."""
        self._typed = typed[:MAX_POOL_LENGTH]
        self.options = [(self._typed, f"{self._typed}…")]
        with suppress(SetupError):
            self._show(read_pool(self._typed))

    def commands(self) -> list[Command]:
        keys = (hidden(key, partial(self._retype, self._typed + key)) for key in "0123456789d+*t")
        erase = hidden("backspace", partial(self._retype, self._typed[:-1]))
        space = [hidden("space", partial(self._retype, f"{self._typed} "))] * bool(self._typed)
        return [*space, *super().commands(), *keys, erase]


class SixesFields(SetupFields):
    def number_field(self, option: GameOption, value: Any) -> Choice[Any]:
        return PoolField(option, value)

    def players_label(self) -> str:
        return _("Heroes")


class NextSceneFields(SixesFields):
    """The party is known, so the foes come first."""

    def heading(self) -> str:
        return _("Next scene")

    def first_field(self) -> Widget:
        return next(row.first_name for row in self.option_rows() if isinstance(row, Roster))
