"""The score pad: only the mark of each attempt is typed, as on the paper sheet."""

from collections.abc import Iterator
from functools import partial

from dicebox import Decathlon, Move
from dicebox.core.language import _
from dicebox.games.decathlon.rules.heights import Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.play.match import Match
from dicebox.play.typed import FOUL, as_digit, typed_mark
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, hidden

LONGEST = 4  # one more than any mark, so that a doubled key is refused and not dropped

# Five rows of three cells, a row to an octal digit.
_ROWS = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 00700 55255 00007"
_FIGURES = dict(zip("0123456789-x_", _ROWS.split(), strict=True))


class ScorePad:
    def __init__(self, app: BaseApp, match: Match, game: Decathlon) -> None:
        self._app, self._match = app, match
        self._contest = game.position.current
        self._keys = ""

    @property
    def _marks(self) -> frozenset[int | None]:
        return self._contest.possible_marks if isinstance(self._contest, Contest) else frozenset()

    @property
    def is_open(self) -> bool:
        """An attempt that was begun with dice still takes faces."""
        return self._match.score_pad and self._match.my_turn and bool(self._marks)

    @property
    def text(self) -> str:
        first, rest = self._keys[:1], self._keys[1:]
        return (first if first == "-" else as_digit(first)) + "".join(map(as_digit, rest))

    def prompt(self) -> str:
        if isinstance(self._contest, Heights):
            return _("Type the highest bar cleared, or 0 for none.")
        return _("Type the mark, or 0 for a foul.") if None in self._marks else _("Type the mark.")

    def commands(self) -> Iterator[Command]:
        yield Command("enter", _("Confirm"), self._confirm, shown=bool(self._keys))
        if self._keys:
            yield Command("backspace delete", _("Erase"), partial(self._keep, -1))
            yield hidden("escape", partial(self._keep, 0))
        for digit in map(str, range(10)):
            yield Command(digit, _("Mark"), partial(self._type, digit), "0-9")

    def paste(self, text: str) -> None:
        self._keys = str(self._read(text).number or 0)

    def _read(self, text: str) -> Move:
        """Where there are fouls no mark is 0, so 0 can stand for one."""
        mark = typed_mark(text)
        return self._match.game.check(FOUL if mark.number == 0 and None in self._marks else mark)

    def _type(self, digit: str) -> None:
        self._keys = (self._keys + (self._app.character.lower() or digit))[:LONGEST]

    def _keep(self, end: int) -> None:
        self._keys = self._keys[:end]

    def _confirm(self) -> None:
        from dicebox.play.real_dice import due_form

        keys, self._keys = self._keys, ""
        if not keys:
            self._app.refuse(self.prompt())
        elif form := due_form(self._match):
            mark = self._read(keys)
            form.send({"mark": "x" if mark == FOUL else str(mark.number)})


def paint_mark(canvas: Canvas, text: str, ink: str) -> None:
    """A mark in large figures, where the dice would be."""
    left, top = (canvas.width - 8 * len(text) + 2) // 2, max(0, (canvas.height - 5) // 2)
    for place, figure in enumerate(text):
        for y, row in enumerate(_FIGURES[figure]):
            cells = f"{int(row):03b}".replace("0", "  ").replace("1", "██")
            canvas.put(left + 8 * place, top + y, cells, ink)
