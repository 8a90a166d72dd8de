"""A list that scrolls as Textual's do, and makes only the lines in view.

Textual's `OptionList` measures every line before it shows one, which takes seconds for a long log.
"""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.panel import app_of, strip_of


class LineList(ScrollView, can_focus=False):
    """`listed` holds the numbers of the lines on show. With `clicked`, there is a cursor."""

    def __init__(
        self, line: Callable[[int], Sequence[Span]], clicked: Callable[[int], object] | None
    ) -> None:
        super().__init__()
        self._line, self._clicked = line, clicked
        self.listed: Sequence[int] = ()
        self.empty = ""
        self.cursor, self.page = 0, 1

    @property
    def chosen(self) -> int | None:
        return self.listed[self.cursor] if self._clicked and self.listed else None

    def show(self, listed: Sequence[int], cursor: int) -> None:
        self.listed, self.cursor = listed, cursor
        self.virtual_size = Size(0, len(listed))
        self.move(0)

    def fit(self, page: int) -> None:
        self.styles.height = self.page = max(1, page)

    def move(self, by: int) -> None:
        top, last = self.scroll_offset.y, len(self.listed) - 1
        if self._clicked:
            self.cursor = max(0, min(last, self.cursor + by))
            top = max(min(top, self.cursor), self.cursor - self.page + 1)
        else:
            top += by
        self.scroll_to(y=max(0, min(top, last + 1 - self.page)), animate=False, force=True)
        self.refresh()

    def on_resize(self) -> None:
        self.vertical_scrollbar.position = self.scroll_y  # it may have scrolled before it had one

    def on_click(self, event: events.Click) -> None:
        place = self.scroll_offset.y + event.y
        if self._clicked and place < len(self.listed):
            app_of(self).click(self, event, partial(self._take_click, self._clicked, place))

    def _take_click(self, clicked: Callable[[int], object], place: int) -> None:
        self.cursor = place
        self.refresh()
        clicked(self.listed[place])

    def render_line(self, y: int) -> Strip:
        canvas, place = Canvas(self.scrollable_content_region.width, 1), self.scroll_offset.y + y
        if place < len(self.listed):
            spans = self._line(self.listed[place])
            if self._clicked and place == self.cursor:
                canvas.put(0, 0, "▶".ljust(canvas.width), "accent on bar")
                spans = [(text, ink if " on " in ink else f"{ink} on bar") for text, ink in spans]
            canvas.write(2 if self._clicked else 0, 0, *spans)
        elif not place:
            canvas.write(0, 0, (self.empty, "muted"))
        return strip_of(canvas, 0, app_of(self))
