"""A tab for any game, made from its narrator alone. A subclass has only to set `key`."""

from collections.abc import Iterator

from textual.app import ComposeResult

from dicebox.core.game import G
from dicebox.spec.registry import narrator, title_of
from dicebox_tui.tabs.coaching import HINT_ROWS, paint_hint
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.dice import SMALL_HEIGHT, Die, Look, draw_dice
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel


class PlainTab(GameTab[G]):
    """Each move's initial makes it. Enter makes the only move, or the hinted one."""

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)
        yield Panel(self.paint_log, "log")

    def move_commands(self) -> Iterator[Command]:
        hint, moves = self.match.hint, self.game.moves
        if hint or len(moves) == 1:
            yield self.move_command("enter", hint[0].move if hint else moves[0])
        yield self.ask_to_choose((move.verb[0], self.label(move)) for move in moves)
        for move in self.game.moves:
            yield self.move_command(move.verb[0], move)

    def _paint(self, canvas: Canvas) -> None:
        game, hint = self.game, self.match.hint
        height = canvas.height - HINT_ROWS * bool(hint)
        inside = canvas.part(0, 0, canvas.width, height).frame(title_of(self.key))
        inside.centre(0, (self.news(), "text"))
        dice = self.unthrown_dice(0) or [Die(face, Look.LOOSE) for face in game.dice]
        draw_dice(inside.part(0, 1, inside.width, SMALL_HEIGHT), dice)
        inside.centre(1 + SMALL_HEIGHT, *self.turn_spans())
        for y, line in enumerate(narrator(game.kind).sheet(game).splitlines(), 3 + SMALL_HEIGHT):
            inside.write(0, y, (line, "text"))
        if hint:
            paint_hint(canvas.below(height), game, hint)
