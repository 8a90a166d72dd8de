"""The keys of Compte tes 6, and its pool."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from dicebox import Game, Move, Sixes, new
from dicebox.analysis.results import Advice
from dicebox.core.move import ROLL
from dicebox.language import _
from dicebox.sixes.rules.game import PASS
from dicebox.sixes.rules.notation import ACTIONS, MAX_NOTE_LENGTH
from dicebox.text import verdict
from dicebox_tui.tabs.coaching import paint_hint
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.sixes.panels import forecast, paint_foes, paint_heroes, paint_odds
from dicebox_tui.tabs.sixes.pool import action_name, outcome_span, paint_actions, thrown_dice
from dicebox_tui.tabs.sixes.setup import FoeForm, SixesFields
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.dialogs import ListScreen, Prompt
from dicebox_tui.ui.dice import draw_dice, tumbling_dice
from dicebox_tui.ui.fields import TextField
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, status_line


class SixesTab(GameTab[Sixes]):
    key = "sixes"
    setup = SixesFields
    has_rivals = False
    aimed_at: str | None = None

    @classmethod
    def first_game(cls, player: str) -> Game:
        foes = {_("Guard {number}", number=1): 1, _("Guard {number}", number=2): 1, _("Captain"): 3}
        return new(cls.key, [player], pools={player: 6}, foes=foes)

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Panel(self._paint_pool, "pool")
            with Horizontal(id="lower"):
                yield Panel(self._paint_cast, "cast")
                yield Panel(self._paint_odds, "odds")
            yield status_line(self._paint_earlier, "earlier")
        yield Panel(self.paint_log, "log")

    def reset(self) -> None:
        game = self.game
        self.pool: int | None = None  # once the player has changed it
        self.action = "hit" if any(move.verb == "hit" for move in game.moves) else "narrate"
        standing = [name for name, hits in game.foes.items() if hits]
        if self.aimed_at not in standing:
            self.aimed_at = standing[0] if standing else None

    def topic(self) -> str:
        return self.key

    def deserves_a_look(self) -> bool:
        return bool(self.game.history and self.game.history[-1].dice)

    # Keys.

    def planned_roll(self) -> Move | None:
        if ROLL not in self.game.moves:
            return None
        return (
            ROLL
            if self.pool in (None, self.game.dice_due(ROLL))
            else Move("roll", number=self.pool)
        )

    def move_commands(self) -> Iterator[Command]:
        if (roll := self.planned_roll()) is not None:
            size = self.game.dice_due(roll)
            yield self.move_command("enter", roll)
            yield Command("right", _("Pool"), partial(self._resize, size + 1), "←→")
            yield hidden("left", partial(self._resize, size - 1))
        else:
            yield Command("enter", action_name(self.action), partial(self._spend, self.action))
            yield Command("right", _("Action"), partial(self._next_action, 1), "←→")
            yield hidden("left", partial(self._next_action, -1))
            yield Command("space", _("With a note"), partial(self._spend, self.action, noted=True))
        several = sum(hits > 0 for hits in self.game.foes.values()) > 1
        yield Command(
            "down", _("Target"), partial(self._next_foe, 1), "↑↓", several and roll is None
        )
        yield hidden("up", partial(self._next_foe, -1))
        for number, action in enumerate(ACTIONS, 1):
            yield hidden(str(number), partial(self._spend, action))
        yield hidden("r", partial(self.play, roll or ROLL))
        yield self.move_command("p", PASS)
        yield Command(
            "+ =",
            _("Foe"),
            lambda: self.base_app.open(FoeForm(self.game, self.aimed_at, self.play)),
        )

    def help_lines(self) -> Sequence[tuple[str, str]]:
        return [
            ("r", _("Roll")),
            ("←→", _("Change the pool, or choose an action")),
            ("1-5", _("Spend an effect on an action")),
            (_("Space"), _("Spend an effect, with a note for the log")),
            ("↑↓", _("Choose the foe to hit")),
            ("p", _("Give up the turn, or the effects left")),
            ("+", _("Add or change a foe")),
        ]

    def show_hint(self, game: Game, advice: Advice) -> None:
        best = advice[0].move
        if game.history is self.game.history and best.verb in ACTIONS:
            self.action = best.verb
            self.aimed_at = best.name if best.verb == "hit" else self.aimed_at
        super().show_hint(game, advice)

    def _resize(self, pool: int) -> None:
        self.pool = self.game.check(f"roll {max(0, pool)}").number
        del self.typed[pool:]

    def _options(self, action: str) -> list[Move]:
        return [move for move in self.game.moves if move.verb == action]

    def _next_action(self, by: int) -> None:
        actions = [action for action in ACTIONS if self._options(action)]
        self.action = actions[(actions.index(self.action) + by) % len(actions)]

    def _next_foe(self, by: int) -> None:
        standing = [name for name, hits in self.game.foes.items() if hits]
        if self.aimed_at is None:
            self.base_app.refuse(_("No foe is standing."))
        else:
            self._aim(standing[(standing.index(self.aimed_at) + by) % len(standing)])

    def _aim(self, foe: str) -> None:
        self.aimed_at = foe

    def _spend(self, action: str, *, noted: bool = False) -> None:
        self.game.check("tactic")  # says why, if there is nothing to spend
        moves = [m for m in self._options(action) if action != "hit" or m.name == self.aimed_at]
        finish = self._ask_note if noted else self.play
        if not moves:
            self.base_app.refuse(
                _("No foe is standing.")
                if action == "hit"
                else _("There is no other hero to help.")
            )
        elif len(moves) == 1:
            finish(moves[0])
        else:
            lines = [[(self.label(move), "text")] for move in moves]
            self.base_app.open(
                ListScreen(
                    action_name(action),
                    len(moves),
                    lines.__getitem__,
                    lambda at: finish(moves[at]),
                )
            )

    def _ask_note(self, move: Move) -> None:
        field = TextField("", _("what happens?"), MAX_NOTE_LENGTH)
        self.base_app.open(
            Prompt(
                self.label(move),
                _("Confirm"),
                _("Note"),
                field,
                lambda note: self.play(f"{move}: {note}"),
            )
        )

    # Painting.

    def _paint_pool(self, canvas: Canvas) -> None:
        game, roll = self.game, self.planned_roll()
        inside = canvas.frame(self.title(), _("base rule") if game.options.rule == "base" else "")
        end = inside.width
        if self.typed or self.pool or not game.dice:
            dice = self.unthrown_dice(game.dice_due(roll or ROLL))
        elif self.tumble:
            dice = tumbling_dice(game.dice, self.tumble.frames_left)
        else:
            dice, end = thrown_dice(game), inside.right(0, outcome_span(game))
        won = [(f"★ {verdict(game)} ★", "bold gold")]
        inside.part(0, 0, end - 1, 1).write(0, 0, *(self.turn_spans() or won))
        draw_dice(inside.part(0, 1, inside.width, inside.height - 2), dice)
        last_row = inside.below(inside.height - 1)
        if roll is not None:
            last_row.centre(0, (forecast(game, game.dice_due(roll)), "muted"))
        elif game.effects:
            paint_actions(last_row, game, self.action, self._spend if self.my_turn else None)

    def _paint_cast(self, canvas: Canvas) -> None:
        rows = canvas.height - 4  # less two borders
        heroes = 2 + min(len(self.game.players), max(rows // 3, rows - max(2, len(self.game.foes))))
        paint_heroes(canvas.part(0, 0, canvas.width, heroes), self.game)
        paint_foes(canvas.below(heroes), self.game, self.aimed_at, self._aim)

    def _paint_odds(self, canvas: Canvas) -> None:
        if self.coaching.hint:
            paint_hint(canvas, self.game, self.coaching.hint)
        else:
            roll = self.planned_roll()
            paint_odds(canvas, self.game.dice_due(roll) if roll else len(self.game.dice))

    def _recent_lines(self, width: int) -> list[Span]:
        """The end of the log in two rows, for a window too narrow for the log's own panel."""
        return [("", "text"), ("", "text"), *self.log_lines(width, 2)][-2:]

    def _paint_earlier(self, canvas: Canvas) -> None:
        canvas.write(0, 0, self._recent_lines(canvas.width)[0])

    def paint_status(self, canvas: Canvas) -> None:
        if not self.screen.has_class("-wide"):
            canvas.write(0, 0, self._recent_lines(canvas.width)[1])
