"""A widget that a function paints, and that sends the terminal only the rows that changed."""

from collections.abc import Callable
from typing import cast

from rich.segment import Segment
from textual import events
from textual.dom import DOMNode
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from dicebox.pages.glyphs import Glyphs
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.pinning import unsure
from dicebox_tui.ui.themes import Palette


def app_of(node: DOMNode) -> BaseApp:
    return cast(BaseApp, node.app)


class Panel(Widget):
    DEFAULT_CSS = "Panel { width: 1fr; height: 1fr; }"

    def __init__(self, paint: Callable[[Canvas], object], id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._canvas = Canvas(0, 0)
        self._palette: Palette | None = None
        self._strips: dict[int, Strip] = {}

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, fine=app_of(self).glyphs is Glyphs.UNICODE)
        if width and height:
            self._paint(canvas)
        return canvas

    def repaint(self) -> None:
        old, palette = self._canvas, app_of(self).palette
        new = self._canvas = self._painted(old.width, old.height)
        if palette is not self._palette:
            self._palette, self._strips = palette, {}
            self.refresh()
        elif changed := [row for y in range(new.height) if (row := _changed(old, new, y))]:
            for row in changed:
                self._strips.pop(row.y, None)
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """A panel has no CSS border or padding, so it skips Textual's costly pass for them."""
        width, height = self.size
        if (width, height) != (self._canvas.width, self._canvas.height):
            self._canvas = self._painted(width, height)
            self._palette, self._strips = app_of(self).palette, {}
        for y in set(crop.line_range) - self._strips.keys():
            self._strips[y] = self.render_line(y)
        return [self._strips[y].crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        app = app_of(self)
        strip = strip_of(self._canvas, y, app)
        for line_filter in app.get_line_filters():
            strip = strip.apply_filter(line_filter, app.palette.ground)
        return strip

    def on_click(self, event: events.Click) -> None:
        for columns, rows, action in reversed(self._canvas.targets):
            if event.x in columns and event.y in rows:
                app_of(self).click(self, event, action)
                return


def status_line(paint: Callable[[Canvas], object], id: str = "status") -> Panel:
    """A row of text, set in from the window's edges."""
    return Panel(lambda canvas: paint(canvas.part(1, 0, canvas.width - 2, 1)), id)


def strip_of(canvas: Canvas, y: int, app: BaseApp) -> Strip:
    """A row of a canvas, in the app's colours."""
    style = app.palette.style
    if y >= canvas.height:
        return Strip.blank(canvas.width, style("text"))
    runs: list[tuple[str, list[str]]] = []
    current, showy = "", True
    for cell, ink in zip(canvas.cells[y], canvas.inks[y], strict=True):
        # A plain blank joins the run before it, which saves bytes on a slow link.
        if ink != current and (showy or cell != " " or _shows_when_blank(ink)):
            current, showy = ink, _shows_when_blank(ink)
            runs.append((ink, []))
        runs[-1][1].append(cell)
    return Strip([Segment("".join(cells), style(ink)) for ink, cells in runs], canvas.width)


def _shows_when_blank(ink: str) -> bool:
    return " on " in ink or "strike" in ink


def _changed(old: Canvas, new: Canvas, y: int) -> Region | None:
    """The row, up to its last cell that differs."""
    if old.cells[y] == new.cells[y] and old.inks[y] == new.inks[y]:
        return None
    end = new.width
    if unsure("".join(old.cells[y] + new.cells[y])):
        return Region(0, y, end, 1)  # the terminal may draw past the cells that changed
    while (old.cells[y][end - 1], old.inks[y][end - 1]) == (
        new.cells[y][end - 1],
        new.inks[y][end - 1],
    ):
        end -= 1
    return Region(0, y, end, 1)


def repaint_under(node: DOMNode) -> None:
    for child in node.children:
        if child.display:
            child.repaint() if isinstance(child, Panel) else repaint_under(child)
