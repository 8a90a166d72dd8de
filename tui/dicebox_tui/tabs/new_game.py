"""The new-game dialog."""

from collections.abc import Callable, Iterable

from attrs import evolve
from textual.widget import Widget

from dicebox import Game
from dicebox.aids import REAL_DICE
from dicebox.bots import refuse_endless
from dicebox.language import _
from dicebox.narration import narrator
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.ui.dialogs import Form
from dicebox_tui.ui.fields import Choice, Row


class NewGame(Form):
    def __init__(
        self, setup: SetupFields, real_dice: bool, start: Callable[[Game], object]
    ) -> None:
        super().__init__(f"{_('New game')} · {narrator(setup.kind).title()}", _("Play"))
        self.setup, self.start = setup, start
        dice = [(False, _("dicebox throws them")), (True, _("real dice: we type the faces"))]
        self.real_dice = Choice(dice, real_dice)

    def rows(self) -> Iterable[Widget]:
        yield self.setup.roster
        yield Row(_("Dice"), self.real_dice)
        yield from self.setup.option_rows()
        yield self.setup.seed_row()

    def submit(self) -> None:
        game = self.setup.game()
        refuse_endless(game, game.bots)
        self.close()
        self.start(evolve(game, tags=frozenset([REAL_DICE] if self.real_dice.value else [])))
