"""What the lists of saves and of finished games share."""

from collections.abc import Iterable

from rich.cells import set_cell_size

from dicebox.core.names import folded
from dicebox_tui.ui.canvas import Span, shorten


def column(text: str, width: int, ink: str = "text") -> Span:
    return set_cell_size(shorten(text, width), width + 1), ink


def matching(query: str, texts: Iterable[str]) -> list[int]:
    """The places of the folded texts that hold every word of the query."""
    words = folded(query).split()
    return [place for place, text in enumerate(texts) if all(word in text for word in words)]
