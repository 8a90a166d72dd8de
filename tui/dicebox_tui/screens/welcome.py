"""The first launch, and the person's name."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from dicebox import SetupError
from dicebox.core.language import LANGUAGES, _, speaking
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, name_key
from dicebox.spec.registry import FIRST_BOT, title_of
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Action, Canvas
from dicebox_tui.ui.dialogs import Confirm, Prompt
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.text_field import TextField

TITLE_WIDTH = 14


class NamePrompt(Prompt):
    """Asks for the name, then does `then`, or offers the records that were set without one."""

    def __init__(self, own: OwnGames, heading: str, verb: str, then: Action | None = None) -> None:
        name = "" if own.player == _("Player") else own.player
        field = TextField(name, _("for the score sheet and your records"), MAX_NAME_LENGTH)
        super().__init__(heading, verb, _("Your name"), field, self._accept)
        self._own, self._then = own, then

    def _accept(self, typed: str) -> Action | None:
        if not typed.strip():
            return self._then
        own, name = self._own, clean_name(typed)
        if name_key(name) == name_key(FIRST_BOT):
            raise SetupError("{name} is the bot's name", name=FIRST_BOT)
        earlier = dict.fromkeys([*_placeholders(), own.player])
        self.base_app.change(name=name)
        own.set_player(name)
        olds = [old for old in earlier if name_key(old) != name_key(name) and own.has_bests(old)]
        return self._then or partial(_offer_bests, own, olds, name)


def _placeholders() -> list[str]:
    """What a person with no name is called, in each language."""
    names = []
    for language in LANGUAGES:
        with speaking(language):
            names.append(_("Player"))
    return names


def _offer_bests(own: OwnGames, olds: list[str], name: str) -> None:
    def rename() -> None:
        own.rename(olds[0], name)
        _offer_bests(own, olds[1:], name)

    if olds:
        question = _(
            "Do the records and games of “{old}” belong to {name}?", old=olds[0], name=name
        )
        own.base_app.open(Confirm(_("Personal records"), question, _("Take them over"), rename))


class Welcome(NamePrompt):
    """It hides the main screen, so that the first frame of all waits for no game's tab."""

    DEFAULT_CSS = "Welcome { background: $background; } Welcome #games { height: 4; }"

    def __init__(self, own: OwnGames, kind: str, play: Callable[[str], object]) -> None:
        super().__init__(own, _("Welcome to dicebox"), _("Play"))
        self._kinds, self._play = list(_pitches()), play
        self._kind = kind if kind in self._kinds else self._kinds[0]

    def body(self) -> Iterable[Widget]:
        yield Panel(self._paint_games, "games")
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
                canvas.write(0, y, (f"▶ {title_of(kind)} ", "bold ground on accent"))


def _pitches() -> dict[str, str]:
    return {
        "decathlon": _("Ten events with dice: push your luck, or stop in time."),
        "galilee": _("A race for two round two rings, fair to the youngest."),
        "sixes": _("A role-playing fight, in which each six is a feat."),
    }


def paint_games(canvas: Canvas) -> None:
    """What the games are, in three lines."""
    for y, (kind, pitch) in enumerate(_pitches().items()):
        canvas.write(0, y, (title_of(kind).ljust(TITLE_WIDTH), "bold accent"), (pitch, "text"))
