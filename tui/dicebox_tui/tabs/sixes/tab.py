"""The keys of Compte tes 6, and its pool."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from dicebox import Game, Move, Sixes
from dicebox.core.language import _
from dicebox.core.move import END, ROLL
from dicebox.games.sixes.rules.game import PASS
from dicebox.games.sixes.rules.notation import MAX_NOTE_LENGTH
from dicebox.games.sixes.rules.pool import CRITICAL, ORDINARY, TWIST, WOUND, Pool, read_pool
from dicebox.games.sixes.text import pool_in_view, sort_name
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.sixes.spending import Spending
from dicebox_tui.ui.actions import KeyPlace
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice
    from dicebox.pages.forms import Form, Values

SORT_CYCLE = (ORDINARY, TWIST, CRITICAL, WOUND)  # the two commonest are one key from the first


class SixesTab(GameTab[Sixes]):
    has_rivals = False

    def compose(self) -> ComposeResult:
        yield Panel(self._paint_scene)
        yield Panel(self.paint_log, "log")

    def reset(self) -> None:
        self.planned: Move | None = None  # once the player has changed the throw
        self.sort = ORDINARY  # of the dice that the side arrows add and drop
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

    # Keys.

    def planned_roll(self) -> Move | None:
        return (self.planned or ROLL) if ROLL in self.game.moves else None

    def move_commands(self) -> Iterator[Command]:
        roll = self.planned_roll()
        if roll is not None:
            yield self.move_command("enter", roll, about=_("Roll, or spend an effect"))
        yield from self._pool_commands(due=roll is not None)
        yield hidden("r", partial(self.play, roll or ROLL))
        yield from self.spending.commands(digits=not self.match.real_dice)
        about = _("Give up the turn")
        yield self.move_command("s", PASS, about=about)

    def _pool_commands(self, *, due: bool) -> Iterator[Command]:
        when_due, mixed = partial(Command, enabled=due), self._pool_in_view().is_mixed
        label = _("Pool") if self.sort == ORDINARY else sort_name(self.sort, 2).capitalize()
        more, fewer = partial(self._resize, 1), partial(self._resize, -1)
        yield when_due(
            "right",
            label,
            more,
            "←→",
            self.match.allows_other_pools,
            about=_("How many dice; which action"),
        )
        yield when_due("left", "", fewer, shown=False)
        sort, about = partial(self._next_sort, 1), _("Twist, critical, wound dice")
        shown = (mixed or self.sort != ORDINARY) and self.match.allows_other_pools
        yield when_due("down", _("Other dice"), sort, "↑↓", shown, about)
        yield when_due("up", "", partial(self._next_sort, -1), shown=False)
        yield when_due("*", _("Add or drop a critical die"), self._toggle_critical, shown=False)
        about = _("Roll or spend, with a note")
        yield when_due(
            "space",
            _("Note"),
            lambda: self.base_app.present(self._throw_form()),
            shown=not self.match.allows_other_pools,
            about=about,
        )

    def places(self) -> Iterator[KeyPlace | Command]:
        looks_on = self.match.directs and not self.match.people  # so the footer has room
        rolling = looks_on or not self.game.effects
        yield from super().places()
        about = _("Party: call, pool, join")
        yield Command("c", _("Party"), self._open_party, "", rolling, about, self._directs)
        yield KeyPlace("foe", "+ =", rolling, _("Foe"), _("Add or change a foe"), self._foe_form)
        yield KeyPlace("note", "#", looks_on, _("Note"), _("Write a note"))
        yield KeyPlace("end", "$", self.game.closing_move is not None, work=self._end)
        yield Command("%", _("Odds"), self._open_odds, "", False, _("Odds, and rounds to win"))

    def _throw_form(self) -> "Form":
        """What one throw is for, and its dice."""
        from dicebox.games.sixes.forms import pool_field, sorts_note
        from dicebox.pages.forms import Form, FormField

        def plan(given: "Values") -> None:
            roll = self._plan(read_pool(given["pool"]) if free else pool, given["note"])
            if not self.match.real_dice:
                self.play(roll)

        pool, free = self._pool_in_view(), self.match.allows_other_pools
        hint = _("what is the throw for?")
        note = FormField("note", _("Note"), hint=hint, longest=MAX_NOTE_LENGTH)
        fields, notes = ([note, pool_field(pool)], [sorts_note()]) if free else ([note], [])
        return Form(str(self.game.turn), _("Roll"), fields, plan, notes)

    def _foe_form(self) -> "Form":
        from dicebox.games.sixes.forms import foe_form

        form = foe_form(self.game, self.spending.aimed_at or "")
        return form._replace(work=lambda given: self.play(form.work(given)))

    def _end(self) -> "Form | None":
        from dicebox.pages.forms import question

        if self.match.allows_changes:  # nobody else is playing, and it can be undone
            self.play(END)
            return None
        label = _("End the scene")
        return question(label, _("End this scene for everyone?"), label, partial(self.play, END))

    def _open_party(self) -> None:
        from dicebox_tui.tabs.sixes.party import PartyList

        self.base_app.open(PartyList(self.game, self.play))

    def _open_odds(self) -> None:
        from dicebox_tui.tabs.sixes.odds import OddsDialog

        self.base_app.open(OddsDialog(self.game, self._pool_in_view()))

    @property
    def _directs(self) -> bool:
        return self.match.directs and not self.game.over

    def _pool_in_view(self) -> Pool:
        return pool_in_view(self.game, self.planned)

    def show_hint(self, game: Game, advice: "Advice") -> None:
        if game.history is self.game.history:
            self.spending.point_at(advice[0].move)
        super().show_hint(game, advice)

    def _plan(self, pool: Pool, note: str = "") -> Move:
        roll, before = self.game.rolling(pool, note), self._pool_in_view().sorts
        self.match.check_pool(roll)
        self.planned = roll
        # A typed face stays only with a die of its own sort.
        pairs = enumerate(zip(before, pool.sorts, strict=False))
        del self.typed[next((at for at, (old, new) in pairs if old != new), sum(pool)) :]
        return roll

    def _resize(self, by: int) -> None:
        note = self.planned and self.planned.note
        self._plan(self._pool_in_view().changed(self.sort, by), note or "")

    def _next_sort(self, by: int) -> None:
        self.sort = SORT_CYCLE[(SORT_CYCLE.index(self.sort) + by) % len(SORT_CYCLE)]
        said = _("← and → drop and add {dice}.", dice=sort_name(self.sort, 2))
        self.base_app.notice(said, "accent")

    def _toggle_critical(self) -> None:
        self.sort = CRITICAL
        self._resize(-1 if self._pool_in_view().critical else 1)

    # Painting.

    def _paint_scene(self, canvas: Canvas) -> None:
        from dicebox_tui.tabs.sixes.pool import of_their_sorts
        from dicebox_tui.tabs.sixes.scene import SceneView, paint_scene

        game, pool = self.game, self._pool_in_view()
        awaited = self.typed or self.planned or not game.dice
        note = self.planned and self.planned.note
        view = SceneView(
            game=game,
            pool=pool,
            unthrown=of_their_sorts(self.unthrown_dice(sum(pool)), pool) if awaited else None,
            purpose=_("“{note}”", note=note) if note else "",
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


TAB = SixesTab
