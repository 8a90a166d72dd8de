"""The keys of Compte tes 6, and its pool."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from dicebox import Game, Move, Sixes, new
from dicebox.core.move import ROLL
from dicebox.language import _
from dicebox.sixes.rules.game import PASS
from dicebox.sixes.rules.notation import ACTIONS, MAX_NOTE_LENGTH
from dicebox.sixes.text import round_name
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.sixes.pool import action_name
from dicebox_tui.tabs.sixes.setup import NextSceneFields, SixesFields
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.dialogs import ListScreen, Prompt
from dicebox_tui.ui.fields import TextField
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice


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
        yield Panel(self._paint_scene)
        yield Panel(self.paint_log, "log")

    def reset(self) -> None:
        game = self.game
        self.pool: int | None = None  # once the player has changed it
        self.action = "hit" if game.position.foes.total else "narrate"
        standing = [name for name, hits in game.foes.items() if hits]
        if self.aimed_at not in standing or not game.history:
            self.aimed_at = standing[0] if standing else None

    def topic(self) -> str:
        return self.key

    def deserves_a_look(self) -> bool:
        return bool(self.game.history and self.game.history[-1].dice)

    def chapter(self, game: Sixes) -> str:
        return round_name(game.round)

    def review_label(self) -> str:
        return _("Recap")

    def review(self, open_review: Callable[[Game], object]) -> None:
        """A recap gives no advice, so it is no hint."""
        open_review(self.game) if self.game.history else super().review(open_review)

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
        roll = self.planned_roll()
        spending, size = roll is None, self._pool_in_view()
        if roll is not None:
            yield self.move_command("enter r", roll)
        spend = partial(self._spend, self.action)
        yield Command(
            "enter", action_name(self.action), spend, "", True, _("Spend an effect"), spending
        )
        about = _("Throw more or fewer dice, this once")
        yield Command(
            "right", _("Pool"), partial(self._resize, size + 1), "←→", True, about, not spending
        )
        about = _("Choose an action")
        yield Command(
            "right", _("Action"), partial(self._next_action, 1), "←→", True, about, spending
        )
        yield hidden(
            "left", partial(self._next_action, -1) if spending else partial(self._resize, size - 1)
        )
        several = sum(map(bool, self.game.position.foes.hits)) > 1
        about = _("Choose the foe to hit")
        yield Command(
            "down", _("Target"), partial(self._next_foe, 1), "↑↓", several and spending, about
        )
        yield hidden("up", partial(self._next_foe, -1))
        about = _("Spend an effect, with a note for the log")
        yield Command("space", _("Note"), partial(spend, noted=True), "", True, about, spending)
        for number, action in enumerate(ACTIONS, 1):
            yield Command(
                str(number), action_name(action), partial(self._spend, action), shown=False
            )
        yield hidden("r", partial(self.play, ROLL))
        about = _("Give up the turn, or the effects left")
        yield Command("p", self.label(PASS), partial(self.play, PASS), about=about)

    def commands(self) -> Sequence[Command]:
        rolling = not self.game.effects
        return [
            *super().commands(),
            Command(
                "c",
                _("Party"),
                self._open_party,
                shown=rolling,
                about=_("Party: call on a hero, change a pool, join, sit out"),
                enabled=self._directs,
            ),
            Command(
                "+ =",
                _("Foe"),
                self._open_foe,
                shown=rolling,
                about=_("Add or change a foe"),
                enabled=self._directs or self.my_turn,
            ),
            Command(
                "k",
                _("Odds"),
                self._open_odds,
                shown=False,
                about=_("Table of odds, and how many rounds the fight will take"),
            ),
        ]

    def start_commands(self, start: Callable[[Game], object]) -> Iterator[Command]:
        def ask() -> None:
            from dicebox_tui.tabs.new_game import NewGame

            fields = NextSceneFields(self.game.next_scene())
            self.base_app.open(NewGame(fields, self.match.real_dice, start))

        yield Command("s", _("Next scene"), ask, shown=self.game.over)

    def _open_party(self) -> None:
        from dicebox_tui.tabs.sixes.directing import PartyList

        self.base_app.open(PartyList(self.game, self.play))

    def _open_foe(self) -> None:
        from dicebox_tui.tabs.sixes.directing import FoeForm

        self.base_app.open(FoeForm(self.game, self.aimed_at, self.play))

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
            hint=self.coaching.hint,
            action=self.action,
            digits=not self.match.real_dice,
            aimed_at=self.aimed_at,
            aim=self._aim,
            spend=self._spend if self.my_turn else None,
            call=(lambda hero: self.play(f"call {hero}")) if self._directs else None,
        )
        paint_scene(canvas, view)

    def paint_status(self, canvas: Canvas) -> None:
        if not (self.screen.has_class("-wide") and self.game.history):
            canvas.write(0, 0, (self.news(), "text" if self.game.history else "accent"))
