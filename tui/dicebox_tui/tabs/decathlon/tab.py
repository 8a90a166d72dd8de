"""The Decathlon's tab: what goes where, and the dice on its table."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult

from dicebox import Decathlon
from dicebox.core.history import History
from dicebox.core.language import _
from dicebox.games.decathlon.rules.shapes import KEEP
from dicebox.games.decathlon.text import dice_of, event_name, event_verdict
from dicebox.games.decathlon.tray import Tray, ended_an_event, event_starts, live_tray, tray
from dicebox.play.commentary import new_leader
from dicebox.play.match import Exhibit, Match
from dicebox_tui.tabs import bot_player
from dicebox_tui.tabs.coaching import HINT_ROWS, paint_hint
from dicebox_tui.tabs.decathlon.arena import FEWEST_ROWS, paint_arena
from dicebox_tui.tabs.decathlon.card import full_card
from dicebox_tui.tabs.decathlon.dice import dice_to_pick, kept_dice, set_dice, settled_dice
from dicebox_tui.tabs.decathlon.keys import DecathlonKeys
from dicebox_tui.tabs.decathlon.pad import paint_mark
from dicebox_tui.tabs.decathlon.sheet import ScoreSheet, sheet_height
from dicebox_tui.tabs.decathlon.turn import TurnLine
from dicebox_tui.tabs.log import in_colour
from dicebox_tui.tabs.real_dice import typing_prompt
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.dice import Die, draw_dice, tumbling_dice
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.themes import seat_ink

if TYPE_CHECKING:
    from dicebox.play.race import Race

SIDE_WIDTHS = range(38, 57)  # of the column for the chart, the log and the coach
NARROWEST_MAIN = 80
CHART_ROWS = 11
COACH_ROWS = 14
PAUSES_AFTER_AN_EVENT = 3


class DecathlonTab(DecathlonKeys):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.sheet = ScoreSheet()
        self._swept: History | None = None  # where a rival's last dice have been cleared away

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)

    def commands(self) -> Sequence[Command]:
        about = _("Card of every attempt")
        card = Command("c", _("Card"), self._show_card, "", not self.match.real_dice, about)
        return [*super().commands(), *self.sheet.commands(), card]

    def _show_card(self) -> None:
        from dicebox_tui.ui.list_screen import pager

        self.base_app.open(pager(_("Card"), full_card(self.game), closers="c"))

    def topic(self) -> str:
        return self.game.event or self.key

    def long_pauses(self) -> int:
        if ended_an_event(self.game):
            return PAUSES_AFTER_AN_EVENT
        return int(self.game.position.finish is not None)

    def wake(self) -> None:
        super().wake()
        game = self.game
        theirs = game.history and not self.match.controls(game.history[-1].player)
        if theirs and self.my_turn and not ended_an_event(game):
            self.base_app.set_timer(bot_player.LONG_PAUSE, partial(self._sweep, game.history))

    def _sweep(self, history: History) -> None:
        if history is self.game.history:
            self._swept = history
            self.base_app.redraw()

    def skipped_from(self, before: Decathlon) -> None:
        game, done = self.game, len(self.game.position.done)
        if done > len(before.position.done) and not ended_an_event(game):
            event = event_name(game.options.events[done - 1])
            told = f"{event_verdict(game, game.players)} {new_leader(before, game)}"
            self.base_app.notice(f"★ {event} · {told}".strip(), "bold gold")

    # What goes where.

    def _paint(self, canvas: Canvas) -> None:
        game, players, hint = self.game, len(self.game.players), self.match.hint
        if game.over and self.match.lane:
            from dicebox_tui.tabs.decathlon.race_ending import paint_race_ending

            paint_race_ending(canvas, cast("Race", self.match))
            return
        side = min(max(SIDE_WIDTHS[0], canvas.width // 4), SIDE_WIDTHS[-1])
        side *= canvas.width - side >= NARROWEST_MAIN
        main = canvas.part(0, 0, canvas.width - side, canvas.height)
        room = max(main.height - FEWEST_ROWS - players - 3, main.height // 3)
        low = max(sheet_height(players, main.width, room), HINT_ROWS)
        top = max(main.height - low, FEWEST_ROWS + (main.height > 2 * FEWEST_ROWS + 2) * 4)
        self._paint_stage(main.part(0, 0, main.width, top))
        if hint and not side:
            paint_hint(main.below(top), game, hint, self.picking.move)
        elif lane := self.match.lane:
            from dicebox_tui.tabs.decathlon.race_sheet import paint_race_sheet

            paint_race_sheet(main.below(top), game, lane)
        else:
            self.sheet.paint(main.below(top), game)
        if side:
            self._paint_side(canvas.part(main.width, 0, side, canvas.height))

    def _paint_side(self, canvas: Canvas) -> None:
        game, hint = self.game, self.match.hint
        bottom = canvas.height - COACH_ROWS * bool(hint)
        top = CHART_ROWS * (self.has_chances and bottom >= 2 * CHART_ROWS)
        if top:
            chart = canvas.part(0, 0, canvas.width, top)
            self.chances.paint_chart(chart, game, event_starts(game))
        self.paint_log(canvas.part(0, top, canvas.width, bottom - top))
        if hint:
            paint_hint(canvas.below(bottom), game, hint, self.picking.move)

    def _paint_stage(self, canvas: Canvas) -> None:
        game, picking = self.game, self.picking
        if game.seat is None:
            from dicebox_tui.tabs.decathlon.podium import paint_podium
            from dicebox_tui.tabs.decathlon.solo_finish import paint_solo_finish

            if len(game.players) > 1:
                paint_podium(canvas, game, festive=not self.match.lost)
            else:
                paint_solo_finish(canvas, game)
            return
        counting = picking.count or (self.match.hint and picking.counts)
        asked = self.my_turn and isinstance(self.match, Exhibit)  # a puzzle
        begun = self.typed or self.pad.text or counting or asked or self._swept is game.history
        table, turn = live_tray(game) if begun else tray(game), self._turn(game.seat)
        paint_dice = partial(self._paint_dice, table)
        if ended_an_event(game) and not begun:
            from dicebox_tui.tabs.decathlon.event_end import paint_event_end

            paint_event_end(canvas, game, paint_dice, turn, self.match.lane)
        else:
            paint_arena(canvas, game, self._news(table), paint_dice, turn)

    # The table.

    def _news(self, table: Tray) -> list[Span]:
        """What the dice under it are: the last move's, or those that the mover is preparing."""
        game, finish = self.game, self.game.position.finish
        if not game.history:
            return [(self.news() if len(game.moves) == 1 else "", "accent")]
        own = self.typed or self.pad.text or (finish and self._swept is not game.history)
        if table.unthrown and not table.kept and own:
            return [self.name_span(table.seat)]
        ink = "text" if finish is None else "bold bad" if finish.mark is None else "bold good"
        return in_colour(game, -1, self.news(), ink)

    def _turn(self, seat: int) -> TurnLine:
        game, roll = self.game, self.typing_for
        if self.pad.is_open:
            return TurnLine(game.players, seat, self.pad.prompt())
        if self.pad_is_held:
            return TurnLine(game.players, seat, _("A tie: settle the order of play first."))
        if roll is not None and (self.typed or len(game.moves) == 1):
            return TurnLine(game.players, seat, typing_prompt(game.dice_due(roll)))
        return TurnLine(game.players, seat, buttons=self.buttons if self.my_turn else [])

    def _paint_dice(self, table: Tray, canvas: Canvas) -> None:
        finish = table.finish
        is_typed = finish is not None and not (finish.kept or finish.loose)
        if finish is not None and is_typed:
            fouled = finish.mark is None
            paint_mark(canvas, "x" if fouled else str(finish.mark), "bad" if fouled else "good")
        elif self.pad.is_open and table.unthrown:
            paint_mark(canvas, self.pad.text or "__", "accent" if self.pad.text else "faint")
        else:
            draw_dice(canvas, kept_dice(table) + self._loose_dice(table))
        if table.seat != self.game.seat:  # the next player's name stands under them
            name = self.game.players[table.seat]
            owner = f"▲ {name if is_typed else dice_of(name)} ▲"
            canvas.put(0, canvas.height - 1, " " * canvas.width)
            canvas.centre(canvas.height - 1, (owner, seat_ink(table.seat)))

    def _loose_dice(self, table: Tray) -> list[Die]:
        roll, hint = self.planned_roll(), self.match.hint
        if roll is not None and (self.typed or table.unthrown):
            return self.unthrown_dice(self.game.dice_due(roll))
        if self.tumble:
            return tumbling_dice(table.loose, self.tumble.frames_left)
        best = hint[0].move if hint else None
        if self.picking.chooses_dice:
            numbered = not self.match.real_dice
            return dice_to_pick(table, self.picking, best, mine=self.my_turn, numbered=numbered)
        return set_dice(table, best) if KEEP in self.game.moves else settled_dice(table)


TAB = DecathlonTab
