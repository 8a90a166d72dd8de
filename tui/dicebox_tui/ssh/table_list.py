"""The lobby's list of tables."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from dicebox_tui.ui.canvas import Span, shorten, span_width
from dicebox_tui.ui.panel import app_of

WIDTH = 27
TEXT_WIDTH = WIDTH - 3  # less the borders and the scrollbar

Entry = tuple[str, Sequence[Sequence[Span]]]  # a table's code, or none for a heading; and its rows


class TableList(OptionList, can_focus=False):
    DEFAULT_CSS = f"""
    TableList {{
        width: {WIDTH};
        height: 1fr;
        max-height: 100%;
        padding: 0;
        background: $background;
        border: round $foreground 34%;
        border-title-color: $primary;
        border-title-style: bold;
        text-wrap: nowrap;
    }}
    TableList > .option-list--option-highlighted {{ background: $panel; text-style: none; }}
    """

    def __init__(self, clicked: Callable[[str], object]) -> None:
        super().__init__()
        self._clicked = clicked
        self._drawn: object = None

    def show(self, entries: Sequence[Entry], chosen: str) -> None:
        if (state := (entries, chosen, app_of(self).palette)) == self._drawn:
            return
        self._drawn = state
        self.set_options(
            Option(self._prompt(rows, code == chosen != ""), code or None, disabled=not code)
            for code, rows in entries
        )
        self.highlighted = self.get_option_index(chosen) if chosen else None

    def _prompt(self, rows: Sequence[Sequence[Span]], chosen: bool) -> Text:
        style, lines = app_of(self).palette.style, []
        for y, spans in enumerate(rows):
            row = [("▶ " if chosen and not y else "  ", "accent")]
            for text, ink in spans:
                row.append((shorten(text, TEXT_WIDTH - span_width(row)), ink))
            ground = " on bar" if chosen else ""
            lines.append(Text.assemble(*((text, style(ink + ground)) for text, ink in row)))
        return Text("\n").join(lines)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        app_of(self).perform(partial(self._clicked, event.option.id or ""))
