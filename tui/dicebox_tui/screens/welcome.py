"""The first launch."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual import events
from textual.widget import Widget

from dicebox.core.language import _, translated
from dicebox.play.personal import name_form
from dicebox.saves.codes import holds_code
from dicebox.spec.registry import KINDS, title_of
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Canvas, shorten
from dicebox_tui.ui.dialogs import Prompt
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.text_field import TextField

TITLE_WIDTH = 14


class Welcome(Prompt):
    """It hides the main screen, so that the first frame of all waits for no game's tab."""

    DEFAULT_CSS = "Welcome { background: $background; }"

    def __init__(self, own: OwnGames, kind: str, play: Callable[[str], object]) -> None:
        self._form = name_form(own.desk, own.note_name)
        [name] = self._form.fields
        field = TextField(name.value, name.hint, name.longest)
        super().__init__(_("Welcome to dicebox"), _("Play"), name.label, field, self._accept)
        self._own, self._kinds, self._play = own, list(KINDS), play
        self._kind = kind if kind in self._kinds else self._kinds[0]

    def _accept(self, name: str) -> None:
        self._form.send({"name": name})  # a newcomer has no records to be offered

    async def take(self, event: events.Key | events.Paste) -> None:
        """A friend's code is opened. If it is a run to race, the name is asked for then."""
        if isinstance(event, events.Paste) and holds_code(event.text):
            from dicebox_tui.screens.saved.files import open_text

            self._own.has_data = False
            self.close()
            self.base_app.perform(partial(open_text, self._own, event.text))
        else:
            await super().take(event)

    def body(self) -> Iterable[Widget]:
        games = Panel(self._paint_games, "games")
        games.styles.height = len(self._kinds) + 1
        yield games
        yield from self.rows()

    def commands(self) -> Sequence[Command]:
        return [
            Command("down tab", _("Choose a game"), partial(self._step, 1), "↑↓"),
            hidden("up shift+tab", partial(self._step, -1)),
            *super().commands(),
        ]

    def _step(self, by: int) -> None:
        self._choose(self._kinds[(self._kinds.index(self._kind) + by) % len(self._kinds)])

    def _choose(self, kind: str) -> None:
        self._kind = kind

    def close(self) -> None:
        super().close()
        self._play(self._kind)

    def _paint_games(self, canvas: Canvas) -> None:
        paint_games(canvas.part(2, 0, canvas.width - 2, canvas.height))
        for y, kind in enumerate(self._kinds):
            canvas.target(0, y, canvas.width, 1, partial(self._choose, kind))
            if kind == self._kind:
                canvas.write(
                    0,
                    y,
                    (f"▶ {shorten(title_of(kind), TITLE_WIDTH - 1)} ", "bold ground on accent"),
                )


def paint_games(canvas: Canvas) -> None:
    """What the games are, in a line each."""
    for y, (kind, spec) in enumerate(KINDS.items()):
        title = shorten(title_of(kind), TITLE_WIDTH - 1)
        canvas.write(0, y, (title, "bold accent"))
        canvas.write(TITLE_WIDTH, y, (translated(spec.pitch), "text"))
