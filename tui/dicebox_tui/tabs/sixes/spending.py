"""Choosing what an effect buys: the action, its target and a note."""

from collections.abc import Callable, Iterator
from functools import partial

from dicebox import Move, Sixes
from dicebox.core.language import _
from dicebox.games.sixes.rules.notation import ACTIONS, MAX_NOTE_LENGTH
from dicebox.games.sixes.text import label
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.dialogs import Prompt
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.text_field import TextField


def action_name(action: str) -> str:
    names = (_("Hit"), _("Tactic"), _("Reposition"), _("Help a hero"), _("Narrate"))
    return dict(zip(ACTIONS, names, strict=True))[action]


class Spending:
    def __init__(self, app: BaseApp, game: Sixes, play: Callable[[Move | str], None]) -> None:
        self._app, self._game, self._play = app, game, play
        self._standing = [name for name, hits in game.position.foes if hits]
        self.action = "hit" if self._standing else "narrate"
        self.aimed_at = next(iter(self._standing), None)

    def commands(self, *, digits: bool) -> Iterator[Command]:
        due, spend = bool(self._game.effects), partial(self.spend, self.action)
        when_due = partial(Command, enabled=due)
        yield when_due(
            "enter", action_name(self.action), spend, about=_("Roll, or spend an effect")
        )
        next_action, next_foe = partial(self._next_action, 1), partial(self._next_foe, 1)
        yield when_due(
            "right", _("Action"), next_action, "←→", about=_("How many dice; which action")
        )
        yield when_due("left", "", partial(self._next_action, -1), shown=False)
        several = due and len(self._standing) > 1
        yield Command("down", _("Target"), next_foe, "↑↓", several, _("Choose the foe to hit"))
        yield hidden("up", partial(self._next_foe, -1))
        noted = _("Roll or spend, with a note")
        yield when_due("space", _("Note"), partial(spend, noted=True), about=noted)
        by_number = _("Spend on that action")
        for number, action in enumerate(ACTIONS if digits else (), 1):
            yield Command(str(number), by_number, partial(self.spend, action), "1-5", shown=False)

    def aim(self, foe: str | None) -> None:
        if foe in self._standing:
            self.aimed_at = foe

    def point_at(self, move: Move) -> None:
        if move.verb in ACTIONS:
            self.action = move.verb
        if move.verb == "hit":
            self.aim(move.name)

    def spend(self, action: str, *, noted: bool = False) -> None:
        self._game.check("tactic")  # says why, if there is nothing to spend
        moves = [m for m in self._moves(action) if action != "hit" or m.name == self.aimed_at]
        finish = self._ask_note if noted else self._play
        if len(moves) == 1:
            finish(moves[0])
        elif moves:
            line = [[(label(self._game, move), "text")] for move in moves].__getitem__
            from dicebox_tui.ui.list_screen import ListScreen

            self._app.open(
                ListScreen(action_name(action), len(moves), line, lambda at: finish(moves[at]))
            )
        elif action == "hit":
            self._app.refuse(_("No foe is standing."))
        else:
            self._app.refuse(_("There is no other hero to help."))

    def _moves(self, action: str) -> list[Move]:
        return [move for move in self._game.moves if move.verb == action]

    def _next_action(self, by: int) -> None:
        actions = [action for action in ACTIONS if self._moves(action)]
        self.action = actions[(actions.index(self.action) + by) % len(actions)]

    def _next_foe(self, by: int) -> None:
        if self.aimed_at is None:
            self._app.refuse(_("No foe is standing."))
        else:
            self.aim(
                self._standing[(self._standing.index(self.aimed_at) + by) % len(self._standing)]
            )

    def _ask_note(self, move: Move) -> None:
        def accept(note: str) -> None:
            self._play(f"{move}: {note}")

        field = TextField("", _("what happens?"), MAX_NOTE_LENGTH)
        self._app.open(Prompt(label(self._game, move), _("Confirm"), _("Note"), field, accept))
