"""Setting up a Decathlon."""

from collections.abc import Callable, Sequence
from typing import Any

from dicebox.core.language import translated
from dicebox.core.options import GameOption
from dicebox_tui.tabs.setup import Asked, SetupFields
from dicebox_tui.ui.fields import Choice, Row


class DecathlonFields(SetupFields):
    has_score_pad = True

    def ask(self, option: GameOption, value: Any) -> Asked:
        """Until someone sets it, a solo game has duplicate dice, so that a friend can race it."""
        if option.name != "duplicate":
            return super().ask(option, value)
        in_company = value and len(self.like.players) > 1

        def usual() -> bool:
            return not self.dice_are_real() if len(self.roster.lines) == 1 else bool(in_company)

        field = Following([(key, translated(said)) for key, said in option.choices.items()], usual)
        return Asked([Row(translated(option.label), field)], lambda: field.value)


class Following(Choice[bool]):
    """A switch that follows the rest of the form, until it is set by hand."""

    def __init__(self, options: Sequence[tuple[bool, str]], usual: Callable[[], bool]) -> None:
        super().__init__(options, False)
        self._usual = usual
        self._set: int | None = None

    @property
    def index(self) -> int:
        return int(self._usual()) if self._set is None else self._set

    @index.setter
    def index(self, index: int) -> None:
        self._set = index
