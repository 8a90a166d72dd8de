"""The board editor: a live picture, with the board's faults and odds beside it."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import copy_context
from functools import partial

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer

from dicebox import DiceboxError
from dicebox.core.language import _, decimal, percent
from dicebox.core.move import read_number
from dicebox.core.work import listening, report
from dicebox.games.galilee.draft import Draft
from dicebox.games.galilee.odds import BoardOdds, board_odds
from dicebox.games.galilee.rules.board import CIRCLE, PLAIN, SQUARE, SWAMP, Board, Cell, read_board
from dicebox.games.galilee.rules.game import Options
from dicebox.games.galilee.text import ring_name
from dicebox_tui.tabs.galilee.board import SIGNS, BoardPicture
from dicebox_tui.tabs.galilee.saved_boards import ask_to_keep, list_boards
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.canvas import Action, Canvas
from dicebox_tui.ui.dialogs import Confirm, Prompt
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen
from dicebox_tui.ui.text_field import TextField

PAUSE = 0.6  # seconds without a change, before the odds are worked out
# The digits are for keyboards on which # and ~ are awkward.
SIGN_KEYS = {PLAIN: "1 . space", SQUARE: "2 #", SWAMP: "3 ~", CIRCLE: "4 o"}


def _sign_names() -> dict[str, str]:
    return {PLAIN: _("plain"), SQUARE: _("square"), SWAMP: _("swamp"), CIRCLE: _("start")}


class BoardEditor(KeyScreen):
    def __init__(self, board: Board, play_on: Callable[[Board], object]) -> None:
        super().__init__()
        self.play_on = play_on
        self.draft, self.opened, self.board_name = Draft(board), board, ""
        self.odds: BoardOdds | None = None
        self.earlier: list[Draft] = []
        self._pause: Timer | None = None

    def compose(self) -> ComposeResult:
        yield status_line(self._paint_heading, "tabs")
        with Horizontal():
            yield Panel(self._paint_board)
            yield Panel(self._paint_side, "side")
        yield status_line(self._paint_status)
        yield Panel(self.paint_keys, "keys")

    def on_mount(self) -> None:
        self._pause = self.set_timer(PAUSE, self.work_out_odds)

    # Keys.

    def commands(self) -> Sequence[Command]:
        return [
            Command("enter", _("Play"), partial(self._keep, self._play)),
            Command("n", _("New"), self._ask_length),
            Command("l", _("Boards"), lambda: list_boards(self.base_app, self._open)),
            Command("w ctrl+s", _("Save"), partial(self._keep, lambda: None)),
            Command("escape q", _("Close"), self.interrupt),
            Command("u ctrl+z", _("Undo"), self._undo, enabled=bool(self.earlier)),
            *self._editing_keys(),
        ]

    def _editing_keys(self) -> Iterator[Command]:
        edits: dict[str, Callable[[Draft], Draft]] = {
            "right": partial(Draft.turned, by=1),
            "left": partial(Draft.turned, by=-1),
            "up down tab": Draft.crossed,
            "backspace": Draft.erased,
            "+ = insert": Draft.longer,
            "- delete": Draft.shorter,
            **{keys: partial(Draft.typed, sign=sign) for sign, keys in SIGN_KEYS.items()},
        }
        return (hidden(keys, partial(self._edit, edit)) for keys, edit in edits.items())

    def paste(self, text: str) -> bool:
        self._change(Draft(read_board(text)))
        return True

    def interrupt(self) -> None:
        if self.draft.board == self.opened:
            self.close()
        else:
            question = _("This board is not saved. Leave it?")
            self.base_app.open(Confirm(_("Board editor"), question, _("Close"), self.close))

    def _edit(self, edit: Callable[[Draft], Draft]) -> None:
        self._change(edit(self.draft))

    def _point_at(self, cell: Cell) -> None:
        self.draft = evolve(self.draft, cursor=cell)

    def _change(self, draft: Draft) -> None:
        if draft.board != self.draft.board:
            self.earlier.append(self.draft)
        self._show(draft)

    def _undo(self) -> None:
        self._show(self.earlier.pop())

    def _show(self, draft: Draft) -> None:
        before, self.draft = self.draft, draft
        if draft.board != before.board:
            self.odds = None
            if self._pause is not None:
                self._pause.stop()
            self._pause = self.set_timer(PAUSE, self.work_out_odds)

    def _ask_length(self) -> None:
        def accept(length: str) -> None:
            self._open("", Draft.blank(read_number(length.strip())).board)

        field = TextField(str(self.draft.length), _("in each ring, 8 to 48"), 2)
        self.base_app.open(Prompt(_("A blank board"), _("Confirm"), _("Cells"), field, accept))

    def _open(self, name: str, board: Board) -> None:
        self.board_name, self.opened = name, board
        self._change(Draft(board))

    def _keep(self, then: Action) -> None:
        def kept(name: str) -> None:
            self.board_name, self.opened = name, self.draft.board
            then()

        if self.draft.fault:
            self.base_app.refuse(self.draft.fault)
        else:
            ask_to_keep(self.base_app, self.draft.board, self.board_name, kept)

    def _play(self) -> None:
        self.close_then(partial(self.play_on, self.draft.board))

    # The odds.

    def work_out_odds(self) -> None:
        if self.draft.fault is None:
            board, app = self.draft.board, self.base_app
            show, failed = partial(self._show_odds, board), partial(self._failed, board)
            app.background.start("board", partial(self._odds_of, board), show, failed)

    def _odds_of(self, board: Board) -> BoardOdds:
        """Gives up as soon as the board has changed, or the editor has closed."""
        outer = copy_context()

        def listen(done: int, total: int) -> None:
            if not self._shows(board):
                raise Stopped
            outer.run(report, done, total)

        with listening(listen):
            return board_odds(Options(board))

    def _shows(self, board: Board) -> bool:
        return self.is_running and board == self.draft.board

    def _show_odds(self, board: Board, odds: BoardOdds) -> None:
        if self._shows(board):
            self.odds = odds
            self.redraw()

    def _failed(self, board: Board, error: DiceboxError | Stopped) -> None:
        if self._shows(board):
            self.base_app.refuse(error)

    # Painting.

    def _paint_heading(self, canvas: Canvas) -> None:
        name = f" · {self.board_name}" if self.board_name else ""
        canvas.write(0, 0, (_("Board editor"), "bold primary"), (name, "text"))

    def _paint_board(self, canvas: Canvas) -> None:
        draft = self.draft
        picture = BoardPicture(canvas, draft.board)
        for cell in picture.rings.tiles:
            picture.canvas.target(*picture.rings.inside(cell), partial(self._point_at, cell))
            if cell[1] in draft.traps:
                picture.mark(cell, "bad", "!!")
        picture.mark(draft.cursor, "primary", "><")
        middle, (ring, place) = picture.middle, draft.cursor
        top = max(0, (middle.height - 2) // 2)
        middle.centre(top, (f"{place + 1} / {draft.length}", "bold text"))
        middle.centre(top + 1, (ring_name(ring), "muted"))

    def _paint_side(self, canvas: Canvas) -> None:
        keys = canvas.part(0, 0, canvas.width, 9).frame(_("Type each cell"))
        for y, (sign, name) in enumerate(_sign_names().items()):
            caps = " ".join(SIGN_KEYS[sign].split()[:2])
            keys.write(0, y, (f"{caps}  ", "bold accent"), SIGNS[sign], (f" {name}", "text"))
        moves = {"← →": _("round the ring"), "↑ ↓": _("other ring"), "+ -": _("longer, shorter")}
        for y, (caps, name) in enumerate(moves.items(), len(SIGN_KEYS)):
            keys.write(0, y, (f"{caps}  ", "bold accent"), (name, "text"))
        self._paint_odds(canvas.below(9).frame(_("Odds"), _("published rule")))

    def _paint_odds(self, canvas: Canvas) -> None:
        if fault := self.draft.fault:
            canvas.paragraph(0, fault, "accent")
            return
        y, odds = 0, self.odds
        if self.draft.traps:
            y = canvas.paragraph(0, _("! Pawns on facing squares lock the game up."), "bad")
        if odds is None:
            canvas.write(0, y, ("…", "muted"))
            return
        rows = [
            *([(_("Locks up"), percent(odds.never))] if odds.never else []),
            (_("First to move wins"), percent(odds.starter)),
            (_("The other wins"), percent(odds.follower)),
            (_("Shared win"), percent(odds.shared)),
            (_("Ends by capture"), percent(odds.capture)),
            (_("Turns, on average"), decimal(odds.turns)),
        ]
        for row, (name, figure) in enumerate(rows, y):
            canvas.write(0, row, (name, "muted"))
            canvas.right(row, (" " + "≈" * (not odds.exact) + figure, "bold text"))

    def _paint_status(self, canvas: Canvas) -> None:
        if not self.paint_notice(canvas):
            text = _("Clockwise from the top: the outer ring, then the inner. Or paste both.")
            canvas.write(0, 0, (text, "muted"))
