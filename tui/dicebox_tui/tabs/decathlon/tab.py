"""The Decathlon's keys, and the dice on its table."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult

from dicebox import Decathlon, Game, Move
from dicebox.analysis.results import Advice
from dicebox.core.dice import FACES
from dicebox.core.move import ROLL
from dicebox.decathlon import casual
from dicebox.decathlon.rules.rounds import Rounds
from dicebox.decathlon.rules.shapes import KEEP
from dicebox.decathlon.tray import Tray, live_tray, tray
from dicebox.language import _
from dicebox_tui.tabs.coaching import HINT_ROWS, paint_hint
from dicebox_tui.tabs.decathlon.arena import FEWEST_ROWS, paint_arena
from dicebox_tui.tabs.decathlon.dice import dice_to_pick, kept_dice, set_dice, settled_dice
from dicebox_tui.tabs.decathlon.picking import Picking
from dicebox_tui.tabs.decathlon.podium import paint_podium
from dicebox_tui.tabs.decathlon.setup import DecathlonFields
from dicebox_tui.tabs.decathlon.sheet import HEADING_ROWS, full_card, paint_sheet, rows_each
from dicebox_tui.tabs.decathlon.solo_finish import paint_solo_finish
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.dialogs import pager
from dicebox_tui.ui.dice import Die, tumbling_dice
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel


def _must_foul(game: Decathlon) -> bool:
    """Whether a roll would foul whatever it showed, as after a full run-up."""
    ends = (game.play(ROLL, [face] * game.dice_due(ROLL)).position.finish for face in FACES)
    return all(end is not None and end.mark is None for end in ends)


class DecathlonTab(GameTab[Decathlon]):
    key = "decathlon"
    setup = DecathlonFields

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)
        yield Panel(self.paint_log, "log")

    def reset(self) -> None:
        self.picking = Picking(self.game)

    def topic(self) -> str:
        return self.game.event or self.key

    def deserves_a_look(self) -> bool:
        return self.game.position.finish is not None

    # Keys.

    def _obvious(self) -> Move:
        """What Enter does: the player's choice, or the hint, or else a roll or a sensible keep."""
        game, hint, contest = self.game, self.coaching.hint, self.game.position.current
        if chosen := self.picking.move or (hint and hint[0].move):
            return chosen
        if KEEP in game.moves:
            return KEEP
        if isinstance(contest, Rounds) and ROLL in game.moves:
            return game.moves[-1] if _must_foul(game) else ROLL
        return casual.choose(game)

    def planned_roll(self) -> Move | None:
        if not self.picking.counts:
            return super().planned_roll()
        obvious = self._obvious()
        count = self.picking.count or len(self.typed) or obvious.number
        return Move("roll", number=count or casual.choose(self.game).number)

    def most_typed(self, roll: Move) -> int:
        return self.picking.count or max(self.picking.counts, default=super().most_typed(roll))

    def move_commands(self) -> Iterator[Command]:
        picking, obvious, roll = self.picking, self._obvious(), self.planned_roll()
        yield self.move_command("enter", obvious)
        if picking.chooses_dice:
            yield from self._picking_commands(picking)
        elif roll is not None and roll.number is not None:
            yield from self._counting_commands(picking, roll.number)
        keys = {"roll": "r", "keep": "k", "stop": "s", "skip": "s"}
        for move in self.game.moves:
            if move != obvious and not move.faces and move.number is None:
                yield self.move_command(keys[move.verb], move)
        # The rest say why they are refused.
        yield hidden("r", partial(self.play, roll or ROLL))
        yield hidden("k", partial(self.play, obvious if obvious.verb == "keep" else KEEP))
        at_bar = not isinstance(self.game.position.current, Rounds)
        yield hidden("s", partial(self.play, "skip" if at_bar else "stop"))

    def _picking_commands(self, picking: Picking) -> Iterator[Command]:
        count = len(picking.loose)
        for place in range(count):
            yield Command(
                str(place + 1), _("Pick"), partial(picking.toggle, place), f"1-{count}", count > 1
            )
        yield Command("right", _("Cursor"), partial(picking.step, 1), "←→", count > 1)
        yield hidden("left", partial(picking.step, -1))
        yield Command("space", _("Pick"), partial(picking.toggle, picking.cursor), shown=count > 1)
        yield Command("a", _("All"), picking.select_all, shown=len(picking.keepable) > 1)

    def _counting_commands(self, picking: Picking, count: int) -> Iterator[Command]:
        cap = "←→" if self.match.real_dice else f"←→ 1-{picking.counts[-1]}"
        yield Command("right up", _("Dice"), partial(picking.set_count, count + 1), cap)
        yield hidden("left down", partial(picking.set_count, count - 1))
        for digit in range(10):
            yield hidden(str(digit), partial(picking.set_count, digit))

    def commands(self) -> Sequence[Command]:
        return [*super().commands(), Command("c", _("Card"), self._show_card)]

    def refusal(self, key: str) -> str | None:
        if self.my_turn and (key.isdigit() or key in ("space", "left", "right", "a")):
            if self.picking.chooses_dice:
                return _("There is no die number {number}.", number=key)
            whole = KEEP in self.game.moves
            return (
                _("A set is kept or rethrown whole.")
                if whole
                else _("There are no dice to pick just now.")
            )
        return super().refusal(key)

    def help_lines(self) -> Sequence[tuple[str, str]]:
        return [
            ("r", _("Roll, or rethrow")),
            ("k", _("Keep the set, or the dice picked")),
            ("s", _("Stop the attempt, or skip the height")),
            ("1-8", _("Pick a die; in the pole vault, choose how many")),
            (f"←→ {_('Space')}", _("Move among the dice, and pick one")),
            ("a", _("Pick all the dice that can be kept")),
            ("c", _("The full card, with every attempt")),
        ]

    def show_hint(self, game: Game, advice: Advice) -> None:
        if game.history is self.game.history:
            self.picking.count = None
        super().show_hint(game, advice)

    def _show_card(self) -> None:
        self.base_app.open(pager(_("Card"), full_card(self.game), closers="c"))

    # Painting.

    def _paint(self, canvas: Canvas) -> None:
        game, players, hint = self.game, len(self.game.players), self.coaching.hint
        room = max(canvas.height - FEWEST_ROWS - players - 3, canvas.height // 3)
        wanted = HEADING_ROWS + players * rows_each(players, room)
        low = min(max(wanted, HINT_ROWS), canvas.height - FEWEST_ROWS)
        upper, lower = (
            canvas.part(0, 0, canvas.width, canvas.height - low),
            canvas.below(canvas.height - low),
        )
        if game.over:
            (paint_podium if players > 1 else paint_solo_finish)(upper, game)
        else:
            preparing = self.typed or self.picking.count or (hint and self.picking.counts)
            table = live_tray(game) if preparing else tray(game)
            paint_arena(upper, game, table, self._dice(table), self.turn_spans(), self.news())
        paint_hint(lower, game, hint, self.picking.move) if hint else paint_sheet(lower, game)

    def _dice(self, table: Tray) -> list[Die]:
        roll, hint = self.planned_roll(), self.coaching.hint
        dice = kept_dice(table)
        if roll is not None and (self.typed or table.unthrown):
            return dice + self.unthrown_dice(self.game.dice_due(roll))
        if self.tumble:
            return dice + tumbling_dice(table.loose, self.tumble.frames_left)
        best = hint[0].move if hint else None
        if self.picking.chooses_dice:
            return dice + dice_to_pick(
                table, self.picking, best, self.picking.toggle if self.my_turn else None
            )
        return dice + (set_dice(table, best) if KEEP in self.game.moves else settled_dice(table))
