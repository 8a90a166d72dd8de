"""Galilée's keys and panels."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult

from dicebox import Galilee, Game, Move, new
from dicebox.analysis.results import Advice
from dicebox.galilee import casual
from dicebox.galilee.rules.board import CIRCLE, SQUARE, SWAMP
from dicebox.galilee.rules.trip import CAPTURE_POINTS, GOAL, SQUARE_POINTS, SWAMP_COST, Trip
from dicebox.galilee.text import remarks
from dicebox.language import _
from dicebox.narration import tell_last
from dicebox.text import verdict
from dicebox_tui.tabs.coaching import paint_hint
from dicebox_tui.tabs.galilee.board import SIGNS, paint_board, pawn_letters
from dicebox_tui.tabs.galilee.setup import GalileeFields
from dicebox_tui.tabs.game_tab import RIVAL, GameTab
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.dice import SMALL_HEIGHT, Die, Look, draw_dice, tumbling_dice
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.themes import seat_ink

SCORE_ROWS = 6
THROW_ROWS = 8


class GalileeTab(GameTab[Galilee]):
    key = "galilee"
    setup = GalileeFields

    @classmethod
    def first_game(cls, player: str) -> Game:
        return new(cls.key, [player, RIVAL], bots={RIVAL: "casual"})

    def compose(self) -> ComposeResult:
        yield Panel(self._paint_board, "board")
        yield Panel(self._paint_side, "side")

    def reset(self) -> None:
        self.choice = casual.choose(self.game) if self.game.position.loose else None

    def topic(self) -> str:
        return self.key

    def move_commands(self) -> Iterator[Command]:
        moves = self.game.moves
        yield self.move_command("enter", self.choice or moves[0])
        if self.choice is not None:
            other = moves[moves.index(self.choice) - 1]
            yield Command(
                "space left right",
                _("Swap the dice"),
                partial(self._choose, other),
                "←→",
                len(moves) > 1,
            )
        yield hidden("r", partial(self.play, "roll"))

    def _choose(self, move: Move) -> None:
        self.choice = move

    def show_hint(self, game: Game, advice: Advice) -> None:
        if game.history is self.game.history and self.choice is not None:
            self.choice = advice[0].move
        super().show_hint(game, advice)

    def help_lines(self) -> Sequence[tuple[str, str]]:
        return [
            ("r", _("Roll")),
            (f"←→ {_('Space')}", _("Under the house rule, swap the two dice")),
        ]

    def _shown_trip(self) -> tuple[Galilee, Trip | None, int]:
        """The last trip, or the one that the choice under the house rule would make."""
        game = self.game
        if self.choice is not None and self.my_turn and not self.tumble:
            game = game.play(self.choice)
        mover = game.players.index(game.history[-1].player) if game.history else 0
        return game, game.position.trip, mover

    def _paint_board(self, canvas: Canvas) -> None:
        inside = canvas.frame(self.title())
        canvas.centre(
            canvas.height - 1, *((f" {remark} ", "muted") for remark in remarks(self.game)[:1])
        )
        _game, trip, mover = self._shown_trip()
        paint_board(inside, self.game, trip, mover, self.tumble.share_done)
        middle = (inside.height - 1) // 2
        if self.game.over:
            centre = inside.part((inside.width - 21) // 2, middle - 1, 21, 3)
            centre.centre(0, ("★ ★ ★", "bold gold"))
            centre.paragraph(1, verdict(self.game), "bold gold", centred=True)
            return
        legend = (
            (SIGNS[SQUARE], _("square"), f"+{SQUARE_POINTS}"),
            (SIGNS[SWAMP], _("swamp"), f"-{SWAMP_COST}"),
            (("✕", "bad"), _("capture"), f"+{CAPTURE_POINTS}"),
            (SIGNS[CIRCLE], _("start"), ""),
        )
        for y, (sign, name, worth) in enumerate(legend, middle - 1):
            inside.write(inside.width // 2 - 7, y, sign, (f" {name:<8}{worth:>3}", "muted"))

    def _paint_side(self, canvas: Canvas) -> None:
        scores = SCORE_ROWS - 2 * (self.coaching.hint is not None and canvas.height < 24)
        self._paint_scores(canvas.part(0, 0, canvas.width, scores))
        throw = canvas.part(0, scores, canvas.width, THROW_ROWS)
        house_rule = _("house rule") if self.game.options.choose_left else ""
        inside = throw.frame(_("Dice"), house_rule)
        draw_dice(inside.part(0, 0, inside.width, SMALL_HEIGHT), self._dice())
        rest = canvas.below(scores + THROW_ROWS)
        if self.coaching.hint:
            paint_hint(rest, self.game, self.coaching.hint)
        elif rest.height > 9 and self.game.history and self.choice is None and not self.typing_for:
            self.paint_log(rest)
        else:
            self._paint_news(rest.frame())

    def _paint_news(self, canvas: Canvas) -> None:
        game, _trip, _mover = self._shown_trip()
        told = self.news() if game is self.game else tell_last(game)
        y = canvas.paragraph(0, told, "text" if game is self.game and game.history else "accent")
        if prompt := self.turn_spans()[2:]:
            canvas.paragraph(y, prompt[0][0].strip(), "accent")

    def _paint_scores(self, canvas: Canvas) -> None:
        game = self.game
        inside = canvas.frame(_("First to {goal}", goal=GOAL))
        rows = inside.height // 2
        for seat, letter in enumerate(pawn_letters(game.players)):
            block, score = inside.part(0, seat * rows, inside.width, rows), game.standing[seat]
            end = block.right(0, (f" {score}", "bold text"))
            turn = (" ◀", "bold accent") if seat == game.seat else ("", "text")
            pawn = (f" {letter} ", f"bold ground on {seat_ink(seat)}")
            block.part(0, 0, end, 1).write(0, 0, pawn, (" ", "text"), self.name_span(seat), turn)
            block.gauge(0, 1, block.width, score / GOAL, seat_ink(seat))

    def _dice(self) -> list[Die]:
        game, trip, _mover = self._shown_trip()
        if self.typed or not game.dice:
            return self.unthrown_dice(self.game.dice_due(self.game.moves[0]))
        if self.tumble:
            return tumbling_dice(game.dice, self.tumble.frames_left)
        if trip is None:
            return [Die(face, Look.LOOSE) for face in game.dice]
        hint = self.coaching.hint
        way = _("even ↻") if trip.clockwise else _("odd ↺")
        starred = hint is not None and hint[0].move == self.choice
        left = Die(
            sum(game.dice) - trip.steps,
            Look.LOOSE,
            "★" * starred + way,
            "accent" if starred else "muted",
        )
        return [left, Die(trip.steps, Look.LOOSE, _("steps"))]
