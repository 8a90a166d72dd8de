"""Setting up a game of Galilée."""

from typing import Any

from dicebox.core.language import _, translated
from dicebox.core.options import GameOption
from dicebox.games.galilee.rules.board import Board
from dicebox_tui.tabs.setup import Asked, SetupFields
from dicebox_tui.ui.fields import Choice, Row, note
from dicebox_tui.ui.panel import app_of


class BoardChoice(Choice[Board]):
    """dicebox's board, the board in play, and those kept, which are read when the form opens."""

    def __init__(self, option: GameOption, board: Board) -> None:
        own = {ready: translated(name) for ready, name in option.choices.items()}
        names = {board: _("the board in play")} | own
        super().__init__(list(names.items()), board)

    def on_mount(self) -> None:
        from dicebox_tui.tabs.galilee.saved_boards import boards_of

        kept = {board: name for name, board in boards_of(app_of(self)).items()}
        self.options = list((dict(self.options) | kept).items())


class GalileeFields(SetupFields):
    def ask(self, option: GameOption, value: Any) -> Asked:
        if option.name != "board":
            return super().ask(option, value)
        board = BoardChoice(option, value)
        how = note(_("To enter another board, press # on the Galilée tab."))
        return Asked([Row(translated(option.label), board), how], lambda: board.value)
