"""A hero's pool, as a field of a form."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from dicebox import SetupError
from dicebox.games.sixes.rules.pool import MAX_POOL_LENGTH, ORDINARY, Pool, read_pool
from dicebox_tui.ui.fields import Choice
from dicebox_tui.ui.keys import Command, hidden


class PoolField(Choice[int | str]):
    """The side arrows add and drop ordinary dice, and any pool can be typed: 4, or 4d6+2d8."""

    def __init__(self, value: int | str, words: Callable[[int | str], str]) -> None:
        super().__init__([(value, words(value))], value)
        self._words, self._typed = words, ""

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
        self.options = [(pool.plain, self._words(pool.plain))]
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
