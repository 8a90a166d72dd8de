"""Putting an earlier throw or mark right. The game changes only when all is settled."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic

from textual.app import ComposeResult
from textual.widget import Widget

from dicebox import Game, IllegalMove
from dicebox.core.corrections import Correction, LaterMove
from dicebox.core.dice import spell
from dicebox.core.game import G
from dicebox.core.language import _, plural
from dicebox.play.corrections import CorrectionDraft
from dicebox.play.match import Match
from dicebox.play.typed import typed_correction
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.canvas import Action, Canvas
from dicebox_tui.ui.dialogs import Confirm, Form
from dicebox_tui.ui.fields import Row
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen
from dicebox_tui.ui.text_field import TextField


class CorrectionForm(Form, Generic[G]):
    """It opens over the log, which it closes too once the correction goes ahead."""

    def __init__(self, tab: GameTab[G], index: int) -> None:
        super().__init__(" · ".join(filter(None, [_("Correction"), tab.heading_of(index)])), "")
        self.verb, self._tab, self._game, self._index = _("Correct"), tab, tab.game, index
        record = tab.game.history[index]
        mark = "x" if record.move.number is None else str(record.move.number)
        self._label = _("Dice") if record.dice else _("Mark")
        hint = "" if record.dice else _("a number, or x for a foul")
        self._field = TextField(spell(record.dice) or mark, hint, 400)

    def rows(self) -> Iterable[Widget]:
        told = tell_last(self._game.rewind(self._index + 1))
        panel = Panel(lambda canvas: canvas.paragraph(0, told, "muted"))
        panel.styles.height = 2
        yield panel
        yield Row(self._label, self._field)

    def submit(self) -> None:
        now, through = self._tab.game, self._index + 1
        if now.history[:through] != self._game.history[:through]:  # at a table, others play on
            raise IllegalMove("the game had already moved on: that key did not count")
        self._game, correction = now, typed_correction(now, self._index, self._field.value)
        if self._tab.match.allows_changes:
            self._ask(correction.fallen, partial(self._go_ahead, correction))
        else:  # the players themselves play again what is lost
            self._ask(correction.lost, partial(self._send, len(correction.lost)))

    def _send(self, dropping: int) -> None:
        self._tab.match.correct_throw(self._index, self._field.value, dropping)
        self._tab.base_app.pop_screen()
        self._tab.base_app.pop_screen()

    def _ask(self, fallen: Sequence[LaterMove], go_ahead: Action) -> None:
        if not fallen:
            go_ahead()
            return
        first = fallen[0].index
        told = tell_last(self._game.rewind(first + 1))
        where = self._tab.heading_of(first)
        question = plural(
            "A later move can no longer stand: “{move}” Go on without it?",
            "{count} later moves can no longer stand, starting with: “{move}” Go on without them?",
            len(fallen),
            move=f"{where} · {told}" if where else told,
        )
        self._tab.base_app.open(Confirm(_("Correction"), question, _("Go on"), go_ahead))

    def _go_ahead(self, correction: Correction[Game]) -> None:
        app = self._tab.base_app
        app.pop_screen()
        app.pop_screen()
        finish = partial(self._finish, correction.fallen)
        if correction.waiting:
            app.open(CorrectionScreen(type(self._tab), correction, self._ask, finish))
        else:
            finish(correction.game, ())

    def _finish(self, fallen: Sequence[LaterMove], game: Game, more: Sequence[LaterMove]) -> None:
        self._tab.match.correct(game, [*fallen, *more])
        self._tab.base_app.notice(_("Corrected. Press u to take the correction back."), "good")


class CorrectionScreen(KeyScreen):
    def __init__(
        self,
        tab: Callable[[Match], GameTab[G]],
        correction: Correction[Game],
        ask: Callable[[Sequence[LaterMove], Action], object],
        finish: Callable[[Game, Sequence[LaterMove]], object],
    ) -> None:
        super().__init__()
        self._draft, self._ask, self._finish = CorrectionDraft(correction), ask, finish
        self._tab = tab(self._draft)
        self._draft.watchers.append(self._moved)

    def compose(self) -> ComposeResult:
        yield status_line(self._paint_heading, "tabs")
        yield self._tab
        yield status_line(self.paint_notice)
        yield Panel(self.paint_keys, "keys")

    def commands(self) -> Sequence[Command]:
        cancel = Command("escape q", _("Cancel"), self.close)
        if not self._draft.waiting:
            return [Command("enter", _("Correct"), self._end), cancel]
        return [
            *self._tab.commands(),
            cancel,
            Command("delete", _("Drop the later moves"), self._end),
        ]

    def paste(self, text: str) -> bool:
        return bool(self._draft.waiting) and self._tab.paste(text)

    def _moved(self, _game: Game) -> None:
        if not self._draft.waiting:
            self._end()

    def _end(self) -> None:
        dropped = self._draft.dropped
        finish = partial(self._finish, self._draft.game, dropped)
        self._ask(dropped, partial(self.close_then, finish))

    def _paint_heading(self, canvas: Canvas) -> None:
        count = len(self._draft.waiting)
        text = plural(
            "Correction: play this again, and {count} later move follows.",
            "Correction: play this again, and {count} later moves follow.",
            count,
        )
        canvas.write(0, 0, (text if count else _("Correction"), "bold accent"))
