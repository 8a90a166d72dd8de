"""The one list screen: for saves, the history, the log, the help and menus."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from dicebox.core.language import _
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Dialog
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.line_list import LineList
from dicebox_tui.ui.text_field import TextField

LIST_MARGIN = 4  # rows: the box's borders, the notice and the footer


class ListScreen(Dialog):
    """Lines that scroll, made only as they come into view. With `choose`, a menu.

    `search` gives the numbers of the lines that match a query, and `commands` what else can be
    done with a line.
    """

    DEFAULT_CSS = """
    ListScreen #box { padding-top: 0; }
    ListScreen #notice { height: 1; }
    ListScreen LineList { overflow-x: hidden; }
    """

    def __init__(
        self,
        heading: str,
        count: int,
        line: Callable[[int], Sequence[Span]],
        choose: Callable[[int], object] | None = None,
        *,
        start: int = 0,
        closers: str = "",
        search: Callable[[str], Sequence[int]] | None = None,
        commands: Callable[[int], Iterable[Command]] | None = None,
        empty: str = "",
        verb: str = "",
    ) -> None:
        super().__init__(heading)
        self.count, self.choose = count, choose
        self._start, self._closers, self._search, self._on_line = start, closers, search, commands
        self._empty, self._verb = empty, verb
        self.lines = LineList(line, self.pick if choose or commands else None)
        self.field = TextField(placeholder=_("search…"), longest=60)
        self.field.display = False
        self.field.on_change = partial(self._list, 0)

    def body(self) -> Iterable[Widget]:
        yield self.lines
        if self._search:
            yield self.field

    def on_mount(self) -> None:
        self._list(self._start)
        if self.lines.chosen is None:
            self.lines.move(self._start)

    def on_resize(self) -> None:
        self._fit()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.lines.refresh()

    def reload(self, count: int) -> None:
        """The lines have changed."""
        self.count = count
        self._list(self.lines.cursor)

    def _fit(self) -> None:
        room = self.app.size.height - LIST_MARGIN - self.field.display
        self.lines.fit(min(self.count, room))

    def _list(self, cursor: int) -> None:
        query = self.field.value.strip()
        self._fit()
        self.lines.empty = _("Nothing found.") if query else self._empty
        self.lines.show(
            self._search(query) if self._search and query else range(self.count), cursor
        )

    def _set_searching(self, searching: bool) -> None:
        self.field.display = searching
        self.set_focus(self.field if searching else None)
        if not searching:
            self.field.value = ""
        self._list(self.lines.cursor if searching else self.lines.chosen or 0)

    def paste(self, text: str) -> bool:
        if self._search:
            self._set_searching(True)
            self.field.paste(text)
            self._list(0)
        return self._search is not None

    def pick(self, index: int) -> None:
        if self.choose:
            self.close_then(partial(self.choose, index))

    def commands(self) -> Sequence[Command]:
        chosen, typing = self.lines.chosen, self.focused is self.field
        move, page = self.lines.move, self.lines.page
        own = list(self._on_line(chosen)) if self._on_line and chosen is not None else []
        commands = [] if typing else own
        if typing and (own or not self.choose):  # their letters are text while the field has them
            commands = [Command("enter", _("Done"), partial(self.set_focus, None))]
        if self.choose and chosen is not None:
            commands.append(Command("enter", self._verb or _("Choose"), partial(self.pick, chosen)))
        moving = _("Scroll") if chosen is None else _("Cursor")
        return [
            *commands,
            Command(
                "down", moving, partial(move, 1), "↑↓", chosen is not None or self.count > page
            ),
            hidden("up", partial(move, -1)),
            hidden("pagedown space", partial(move, page)),
            hidden("pageup", partial(move, -page)),
            hidden("end", partial(move, self.count)),
            hidden("home", partial(move, -self.count)),
            Command(
                "/ : ctrl+f",
                _("Search"),
                partial(self._set_searching, True),
                enabled=self._search is not None and not typing,
            ),
            Command(
                "escape",
                _("End the search"),
                partial(self._set_searching, False),
                enabled=self.field.display,
            ),
            Command(f"escape q {self._closers}", _("Close"), self.cancel),
            *([] if self._on_line or typing else [hidden("enter", self.close)]),
        ]


def pager(heading: str, lines: Sequence[Sequence[Span]], closers: str = "") -> ListScreen:
    return ListScreen(heading, len(lines), lines.__getitem__, closers=closers)
