"""Setting up a game of Galilée."""

from collections.abc import Iterable
from typing import Any

from textual.widget import Widget

from dicebox import Game
from dicebox.core.language import _
from dicebox.games.galilee.rules.board import DEFAULT_BOARD, Board
from dicebox.games.galilee.rules.trip import GOAL
from dicebox_tui.tabs.setup import SetupFields, order_choice
from dicebox_tui.ui.fields import Choice, Row, note
from dicebox_tui.ui.panel import app_of


class BoardChoice(Choice[Board]):
    """dicebox's board, the board in play, and those kept, which are read when the form opens."""

    def __init__(self, board: Board) -> None:
        names = {board: _("the board in play"), DEFAULT_BOARD: _("dicebox's own board")}
        super().__init__(list(names.items()), board)

    def on_mount(self) -> None:
        from dicebox_tui.tabs.galilee.saved_boards import boards_of

        kept = {board: name for name, board in boards_of(app_of(self)).items()}
        self.options = list((dict(self.options) | kept).items())


class GalileeFields(SetupFields):
    head_starts = range(GOAL)

    def __init__(self, like: Game) -> None:
        super().__init__(like)
        self.board = BoardChoice(like.options.board)
        rules = [
            (False, _("published: the dice fall as they fall")),
            (True, _("dicebox's house rule: choose the left die")),
        ]
        self.choose_left = Choice(rules, like.options.choose_left)
        self.order = order_choice(like.options.order)

    def option_rows(self) -> Iterable[Widget]:
        yield Row(_("Rule"), self.choose_left)
        yield Row(_("Board"), self.board)
        yield note(_("To enter another board, press p on the Galilée tab."))
        yield Row(_("Order"), self.order)

    def options(self) -> dict[str, Any]:
        return {
            "board": self.board.value,
            "choose_left": self.choose_left.value,
            "order": self.order.value,
        }
