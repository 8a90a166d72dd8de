"""The keys of Compte tes 6, and its pool."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from dicebox import Game, Move, Sixes
from dicebox.core.language import _
from dicebox.core.move import ROLL
from dicebox.games.sixes.rules.game import PASS
from dicebox.games.sixes.text import round_name
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.sixes.spending import Spending
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice
    from dicebox_tui.tabs.setup import SetupFields


class SixesTab(GameTab[Sixes]):
    key = "sixes"
    has_rivals = False

    @staticmethod
    def setup(like: Game) -> "SetupFields":
        from dicebox_tui.tabs.sixes.setup import SixesFields

        return SixesFields(like)

    def compose(self) -> ComposeResult:
        yield Panel(self._paint_scene)
        yield Panel(self.paint_log, "log")

    def reset(self) -> None:
        self.pool: int | None = None  # once the player has changed it
        self.spending = Spending(self.base_app, self.game, self.play)

    def start_afresh(self) -> None:
        aimed_at = self.spending.aimed_at
        super().start_afresh()
        if self.game.history:
            self.spending.aim(aimed_at)

    def topic(self) -> str:
        return self.key

    def deserves_a_look(self) -> bool:
        return bool(self.game.history and self.game.history[-1].dice)

    def chapter(self, game: Sixes) -> str:
        return round_name(game.round)

    @property
    def sequel(self) -> Callable[[], Game]:
        return self.game.next_scene

    def review_label(self) -> str:
        return _("Recap")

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
        roll, size = self.planned_roll(), self._pool_in_view()
        if roll is not None:
            yield self.move_command("enter", roll)
            yield hidden("left", partial(self._resize, size - 1))
        more, about = partial(self._resize, size + 1), _("More or fewer dice")
        yield Command("right", _("Pool"), more, "←→", about=about, enabled=roll is not None)
        yield hidden("r", partial(self.play, roll or ROLL))
        yield from self.spending.commands(digits=not self.match.real_dice)
        about = _("Give up the turn")
        yield self.move_command("s", PASS, about=about)

    def commands(self) -> Sequence[Command]:
        rolling = not self.game.effects
        return [
            *super().commands(),
            Command(
                "c",
                _("Party"),
                self._open_party,
                shown=rolling,
                about=_("Party: call, pool, join"),
                enabled=self._directs,
            ),
            Command(
                "+ =",
                _("Foe"),
                self._open_foe,
                shown=rolling,
                about=_("Add or change a foe"),
                enabled=self._directs,
            ),
            Command(
                "%",
                _("Odds"),
                self._open_odds,
                shown=False,
                about=_("Odds, and rounds to win"),
            ),
        ]

    def start_commands(self, start: Callable[[Game], object]) -> Iterator[Command]:
        def ask() -> None:
            from dicebox_tui.tabs.new_game import NewGame
            from dicebox_tui.tabs.sixes.setup import NextSceneFields

            fields = NextSceneFields(self.game.next_scene())
            self.base_app.open(NewGame(fields, self.match.real_dice, start))

        yield Command(">", _("Next scene"), ask, shown=self.game.over)

    def _open_party(self) -> None:
        from dicebox_tui.tabs.sixes.directing import PartyList

        self.base_app.open(PartyList(self.game, self.play))

    def _open_foe(self) -> None:
        from dicebox_tui.tabs.sixes.directing import FoeForm

        self.base_app.open(FoeForm(self.game, self.spending.aimed_at, self.play))

    def _open_odds(self) -> None:
        from dicebox_tui.tabs.sixes.odds import OddsDialog

        self.base_app.open(OddsDialog(self.game, self._pool_in_view()))

    @property
    def _directs(self) -> bool:
        return self.match.directs and not self.game.over

    def _pool_in_view(self) -> int:
        """The pool about to be thrown, or the one whose effects are being spent."""
        game = self.game
        if game.effects or game.over:
            return len(game.dice) or game.pools[game.players[0]]
        return self.pool or game.dice_due(ROLL)

    def show_hint(self, game: Game, advice: "Advice") -> None:
        if game.history is self.game.history:
            self.spending.point_at(advice[0].move)
        super().show_hint(game, advice)

    def _resize(self, pool: int) -> None:
        self.pool = self.game.check(f"roll {max(0, pool)}").number
        del self.typed[pool:]

    # Painting.

    def _paint_scene(self, canvas: Canvas) -> None:
        from dicebox_tui.tabs.sixes.scene import SceneView, paint_scene

        game, pool = self.game, self._pool_in_view()
        awaited = self.typed or self.pool or not game.dice
        view = SceneView(
            game=game,
            pool=pool,
            unthrown=self.unthrown_dice(pool) if awaited else None,
            frames_left=self.tumble.frames_left,
            turn=self.turn_spans(),
            hint=self.match.hint,
            spending=self.spending,
            digits=not self.match.real_dice,
            my_turn=self.my_turn,
            call=(lambda hero: self.play(f"call {hero}")) if self._directs else None,
        )
        paint_scene(canvas, view)

    def paint_status(self, canvas: Canvas) -> None:
        if self.match.why_bot_waits:
            super().paint_status(canvas)
        elif not (self.screen.has_class("-wide") and self.game.history):
            canvas.write(0, 0, (self.news(), "text" if self.game.history else "accent"))
