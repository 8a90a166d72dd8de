"""Setting up a game of Galilée."""

from collections.abc import Iterable
from typing import Any

from textual.widget import Widget

from dicebox import Game
from dicebox.galilee.rules.board import DEFAULT_BOARD
from dicebox.language import _
from dicebox_tui.tabs.setup import SetupFields, order_choice
from dicebox_tui.ui.fields import Choice, Row, TextField, note


class GalileeFields(SetupFields):
    def __init__(self, like: Game) -> None:
        super().__init__(like)
        self.rings = [
            TextField(*pair) for pair in zip(like.options.board, DEFAULT_BOARD, strict=True)
        ]
        rules = [
            (False, _("published: the dice fall as they fall")),
            (True, _("dicebox's house rule: choose the left die")),
        ]
        self.choose_left = Choice(rules, like.options.choose_left)
        self.order = order_choice(like.options.order)

    def option_rows(self) -> Iterable[Widget]:
        yield Row(_("Rule"), self.choose_left)
        yield Row(_("Outer"), self.rings[0])
        yield Row(_("Inner"), self.rings[1])
        yield note(_("Clockwise from the top: O circle, # square, ~ swamp, . plain."))
        yield note(_("Clear both rings for dicebox's own board."))
        yield Row(_("Order"), self.order)

    def options(self) -> dict[str, Any]:
        board = [ring.value for ring in self.rings]
        return {
            "board": board if any(ring.strip() for ring in board) else None,
            "choose_left": self.choose_left.value,
            "order": self.order.value,
        }
