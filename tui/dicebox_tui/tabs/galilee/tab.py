"""Galilée's keys and panels."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from textual.app import ComposeResult

from dicebox import Galilee, Game, Move, new
from dicebox.analysis.bots import refuse_endless
from dicebox.core.language import _
from dicebox.games.galilee.rules.board import DEFAULT_BOARD, Board
from dicebox.games.galilee.rules.trip import GOAL, Trip
from dicebox.games.galilee.text import remarks
from dicebox.pages.words import verdict
from dicebox.play.commentary import ending, new_leader, offer
from dicebox.play.match import forced_in
from dicebox.saves.aids import REAL_DICE
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.coaching import paint_hint
from dicebox_tui.tabs.galilee.board import paint_game, pawn_letters
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.canvas import Canvas, wrap
from dicebox_tui.ui.dice import SMALL_HEIGHT, Die, Look, draw_dice, tumbling_dice
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.themes import seat_ink

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice

SCORE_ROWS = 6
THROW_ROWS = 8
NEWS_ROWS = 7


class GalileeTab(GameTab[Galilee]):
    def compose(self) -> ComposeResult:
        yield Panel(self._paint_board, "board")
        yield Panel(self._paint_side, "side")

    def reset(self) -> None:
        self.choice = forced_in(self.game)  # under the house rule, the move on show

    @property
    def _options(self) -> list[tuple[str, Move]]:
        """Under the house rule, the key of each die, and the move in which it gives the way."""
        keys = ("←", "→") if self.match.real_dice else ("1", "2")
        moves = [Move("left", (face,)) for face in self.game.position.loose]
        return list(zip(keys, moves, strict=True)) if len(set(moves)) > 1 else []

    def topic(self) -> str:
        return self.key

    def move_commands(self) -> Iterator[Command]:
        game, options = self.game, self._options
        if self.choice or not options:
            yield self.move_command("enter", self.choice or game.moves[0])
        yield self.ask_to_choose((key, self.label(move)) for key, move in options)
        if options:
            for key, move in options if not self.match.real_dice else ():
                about = _("Choose the die that gives the direction")
                yield Command(key, _("Choose"), partial(self.play, move), "1-2", about=about)
            (_key, left), (_key, right) = options
            about = _("Show where each die leads")
            back = partial(self._choose, right if self.choice == left else left)
            forth = partial(self._choose, left if self.choice == right else right)
            yield Command("left", _("Preview"), back, "←→", about=about)
            yield hidden("right", forth)
            yield hidden("space", back)
        yield hidden("r", partial(self.play, "roll"))

    def start_commands(self, start: Callable[[Game], object]) -> Iterator[Command]:
        game = self.game

        def start_with(board: Board, choose_left: bool) -> None:
            old = game.options
            fresh = new(
                "galilee",
                game.players,
                bots=game.bots,
                league=game.league,
                board=board,
                order=old.order,
                choose_left=choose_left,
                scores=old.scores,
            )
            refuse_endless(fresh, fresh.bots)
            start(evolve(fresh, tags=game.tags & {REAL_DICE}))

        def edit_board() -> None:
            from dicebox_tui.tabs.galilee.editor import BoardEditor

            self.base_app.open(
                BoardEditor(game.options.board, partial(start_with, choose_left=chooses))
            )

        chooses, between_games = game.options.choose_left, game.over or not self._under_way
        yield Command(
            "+ =",
            _("Published rule") if chooses else _("House rule"),
            partial(start_with, game.options.board, not chooses),
            shown=between_games and not chooses,
            about=_("House rule on or off"),
        )
        yield Command("#", _("Board"), edit_board, shown=between_games, about=_("Board editor"))

    @property
    def _under_way(self) -> bool:
        """Whether anything has happened since the roll-off."""
        return bool(self.game.position.trip or self.game.position.loose)

    def _choose(self, move: Move) -> None:
        self.choice = move

    def show_hint(self, game: Game, advice: "Advice") -> None:
        if game.history is self.game.history and self.game.position.loose:
            self.choice = advice[0].move
        super().show_hint(game, advice)

    def _shown_trip(self) -> tuple[Galilee, Trip | None, int]:
        """The last trip, or the one that the choice under the house rule would make."""
        game = self.game
        if self.choice is not None and self.my_turn and not self.tumble:
            game = game.play(self.choice)
        mover = game.players.index(game.history[-1].player) if game.history else 0
        return game, game.position.trip, mover

    def _paint_board(self, canvas: Canvas) -> None:
        game, (_game, trip, mover) = self.game, self._shown_trip()
        picture = paint_game(canvas, game, trip, mover, self.tumble.share_done)
        middle = picture.middle
        if game.over:
            lines = ["★" if self.match.lost else "★ ★ ★", *wrap(verdict(game), middle.width)]
            lines = lines if len(lines) <= middle.height else lines[:1]
            for y, line in enumerate(lines, (middle.height - len(lines)) // 2):
                middle.centre(y, (line, "bold gold"))
        else:
            picture.legend()
        if game.options.board == DEFAULT_BOARD:
            below = picture.canvas.top - canvas.top + picture.canvas.height
            canvas.centre(min(below, canvas.height - 1), (f" {remarks(game)[0]} ", "muted"))

    def _paint_side(self, canvas: Canvas) -> None:
        wordy = self.match.hint is not None or self.game.options.choose_left
        scores = SCORE_ROWS - 2 * (wordy and canvas.height < 24)
        self._paint_scores(canvas.part(0, 0, canvas.width, scores))
        throw = canvas.part(0, scores, canvas.width, THROW_ROWS)
        house_rule = _("house rule") if self.game.options.choose_left else ""
        inside = throw.frame(_("Dice"), house_rule)
        draw_dice(inside.part(0, 0, inside.width, SMALL_HEIGHT), self._dice())
        rest = canvas.below(scores + THROW_ROWS)
        news = rest.part(0, 0, rest.width, NEWS_ROWS) if rest.height >= 2 * NEWS_ROWS else rest
        if self.match.hint:
            paint_hint(news, self.game, self.match.hint)
        else:
            self._paint_news(news.frame())
        if news is not rest:
            self.paint_log(rest.below(NEWS_ROWS))

    def _paint_news(self, canvas: Canvas) -> None:
        game, _trip, _mover = self._shown_trip()
        if self.my_turn and self._options and not self.tumble:
            self._paint_options(canvas)
            return
        if self.game.over:
            canvas = canvas.below(canvas.paragraph(0, verdict(game), "bold gold"))
            canvas = canvas.below(canvas.paragraph(0, ending(game), "gold"))
        at_rest = game.over or not game.history
        offers = at_rest and self.match.allows_changes and not game.options.choose_left
        if game.history or not offers:
            told = self.news() if game is self.game else tell_last(game)
            y = canvas.paragraph(
                0, told, "text" if game is self.game and game.history else "accent"
            )
        else:
            y = 0 if self.typing_for else canvas.paragraph(0, _("Press Enter to roll."), "accent")
        if game.history and (leader := new_leader(game.undo(), game)):
            y = canvas.paragraph(y, leader, "bold gold")
        if prompt := self.turn_spans()[2:]:
            y = canvas.paragraph(y, prompt[0][0].strip(), "accent")
        if offers:
            house_rule = _(
                "This game is all luck. Press + for a house rule with a choice at each throw."
            )
            if y + len(wrap(house_rule, canvas.width)) <= canvas.height:
                canvas.paragraph(y, house_rule, "muted")

    def _paint_options(self, canvas: Canvas) -> None:
        y = 0
        for key, move in self._options:
            canvas.write(0, y, (f" {key} ", "bold accent on bar"))
            ink = "bold accent" if move == self.choice else "text"
            words = canvas.part(4, y, canvas.width - 4, canvas.height - y)
            rows = words.paragraph(0, offer(self.game, move), ink)
            canvas.target(0, y, canvas.width, rows, partial(self.play, move))
            y += rows

    def _paint_scores(self, canvas: Canvas) -> None:
        game = self.game
        inside = canvas.frame(_("First to {goal}", goal=GOAL))
        canvas.right(canvas.height - 1, (f" {_('or a capture')} ", "muted"), end=canvas.width - 2)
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
        hint = self.match.hint
        way = _("even ↻") if trip.clockwise else _("odd ↺")
        starred = hint is not None and hint[0].move == self.choice
        left = Die(
            sum(game.dice) - trip.steps,
            Look.LOOSE,
            "★" * starred + way,
            "accent" if starred else "muted",
        )
        return [left, Die(trip.steps, Look.LOOSE, _("steps"))]


TAB = GalileeTab
