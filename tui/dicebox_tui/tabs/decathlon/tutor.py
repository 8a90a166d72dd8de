"""The tutor in play, who holds a costly move back until the player has had the chance to think."""

from functools import partial

from dicebox import Game, Move
from dicebox.core.language import _
from dicebox.core.work import if_ready
from dicebox.play.match import Match
from dicebox.saves.aids import TUTOR
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.keys import Command


def _objection(game: Game, move: Move) -> str:
    from dicebox.training.tutor import objection  # not needed for the first frame

    return objection(game, move) or ""


class Tutor:
    """It lasts for one position."""

    def __init__(self, app: BaseApp, match: Match) -> None:
        self._app, self._match = app, match
        self._objected_to: set[Move] = set()  # to play one again is to insist

    @property
    def _allowed(self) -> bool:
        return self._match.runs_bots and self._match.allows_hints

    def command(self) -> Command:
        label = _("Turn the tutor off") if self._app.settings.tutor else _("Turn the tutor on")
        return Command("", label, self._toggle, enabled=self._allowed)

    def _toggle(self) -> None:
        self._app.change(tutor=not self._app.settings.tutor)
        self._app.notice(
            _("The tutor will stop you at a costly choice. It counts as an aid.")
            if self._app.settings.tutor
            else _("The tutor is off.")
        )

    def vet(self, move: Move, play: Action) -> None:
        """Call `play`, unless the tutor objects to the move and the player thinks again."""
        game, insists = self._match.game, move in self._objected_to
        if insists or len(game.moves) < 2 or not (self._app.settings.tutor and self._allowed):
            play()
            return
        work, answer = partial(_objection, game, move), partial(self._answer, game, move, play)
        if (objection := if_ready(work)) is not None:
            answer(objection)
            return
        self._app.background.start(
            "tutor",
            work,
            lambda objection: self._app.perform(partial(answer, objection)),
            self._app.refuse,
            awaited=True,
        )

    def _answer(self, game: Game, move: Move, play: Action, objection: str) -> None:
        if game.history is not self._match.game.history:
            return
        self._match.note_aid(TUTOR)  # its silence is advice too
        if objection:
            from dicebox_tui.ui.dialogs import Confirm

            self._objected_to.add(move)
            self._app.open(
                Confirm(_("Tutor"), objection, _("Play it anyway"), play, _("Think again"))
            )
        else:
            play()
