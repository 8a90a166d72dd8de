"""The new-game dialog."""

from collections.abc import Callable, Iterable

from attrs import evolve
from textual.widget import Widget

from dicebox import Game
from dicebox.analysis.bots import refuse_endless
from dicebox.core.language import _
from dicebox.play.match import SCORE_PAD
from dicebox.saves.aids import REAL_DICE
from dicebox.spec.registry import title_of
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.ui.dialogs import Form
from dicebox_tui.ui.fields import Choice, Row

THROWN, TYPED, ON_PAD = frozenset[str](), frozenset({REAL_DICE}), frozenset({REAL_DICE, SCORE_PAD})


class NewGame(Form):
    def __init__(
        self, setup: SetupFields, real_dice: bool, start: Callable[[Game], object]
    ) -> None:
        super().__init__(f"{setup.heading()} · {title_of(setup.kind)}", _("Play"))
        self.setup, self.start = setup, start
        ways = {THROWN: _("dicebox throws them"), TYPED: _("real dice: we type the faces")}
        if setup.has_score_pad:
            ways[ON_PAD] = _("real dice: we type only the marks")
        typed = ON_PAD if ON_PAD in ways and setup.like.tags >= ON_PAD else TYPED
        self.dice = Choice(list(ways.items()), typed if real_dice else THROWN)
        setup.dice_are_real = lambda: self.dice.value != THROWN

    def rows(self) -> Iterable[Widget]:
        yield self.setup.roster
        yield Row(_("Dice"), self.dice)
        yield from self.setup.option_rows()
        yield self.setup.seed_row()

    def first_field(self) -> Widget:
        return self.setup.first_field()

    def submit(self) -> None:
        game = self.setup.game()
        refuse_endless(game, game.bots)
        self.close()
        self.start(evolve(game, tags=game.tags | self.dice.value))
