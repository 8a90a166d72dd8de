"""What a form would do, under its fields: charts side by side on one scale."""

from copy import deepcopy
from functools import partial

from dicebox.core.language import _
from dicebox.pages.blocks import Histogram
from dicebox.pages.forms import Form, Values, preview_of
from dicebox.pages.report import Page
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.chart import paint_column
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.themes import seat_ink

TOPIC = "preview"
ROWS, GAP = 9, 4


class Preview(Panel):
    def __init__(self, form: Form) -> None:
        super().__init__(self._paint_page)
        self.styles.height = ROWS
        self._form, self._given = form, dict[str, object]()
        self.seen: Page | str = _("Thinking…")

    def follow(self, app: BaseApp, given: Values) -> None:
        def show(seen: Page | str) -> None:
            self.seen = seen
            app.redraw()

        if given != self._given:
            self._given, work = deepcopy(dict(given)), partial(preview_of, self._form.peek(given))
            app.background.stop(TOPIC)
            app.background.start(TOPIC, work, show, lambda _why: None)

    def _paint_page(self, canvas: Canvas) -> None:
        if isinstance(page := self.seen, str):
            canvas.paragraph(1, page, "warn")
            return
        top = canvas.paragraph(
            1, f"{page.title} {page.note}".strip(), "warn" if page.note else "muted"
        )
        for block in page.blocks:
            if isinstance(block, Histogram):
                _paint_histogram(canvas.below(top), block)


def _paint_histogram(canvas: Canvas, block: Histogram) -> None:
    width = (canvas.width + GAP) // len(block.series) - GAP
    spans = block.spans(max(1, width))
    series, each = block.bars(spans), max(1, width // len(spans))
    tallest = max(map(max, series.values()))
    for place, (title, chances) in enumerate(series.items()):
        part, ink = canvas.part(place * (width + GAP), 0, width, canvas.height), seat_ink(place)
        part.write(0, 0, (title, f"bold {ink}"))
        for at, chance in enumerate(chances):
            paint_column(part.part(at * each, 1, each, part.height - 2), chance / tallest, ink)
        axis = part.part(0, part.height - 1, each * len(spans), 1)
        axis.put(0, 0, str(spans[0][0]), "muted")
        axis.put(len(spans) // 2 * each, 0, str(spans[len(spans) // 2][0]), "muted")
        axis.right(0, (str(spans[-1][-1]), "muted"))
