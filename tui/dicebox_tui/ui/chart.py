"""A line chart in braille, and the column of a bar chart."""

from collections.abc import Callable, Sequence

from dicebox_tui.ui.canvas import BRAILLE_DOTS, Canvas

AXIS_WIDTH = 6
EIGHTHS = " ▁▂▃▄▅▆▇█"

Series = tuple[Sequence[float], str]  # values and their ink


def paint_chart(
    canvas: Canvas,
    series: Sequence[Series],
    span: tuple[float, float],
    label: Callable[[float], str],
    marker: int | None,
) -> None:
    """Draw each series from left to right, the last on top, and a line at step `marker`."""
    low, high = span
    plot = canvas.part(AXIS_WIDTH, 0, canvas.width, canvas.height)
    middle = (canvas.height - 1) // 2
    for y in {0, canvas.height - 1, middle}:
        share = 0.5 if 0 < y == middle else 1 - y / max(1, canvas.height - 1)
        canvas.right(y, (label(low + (high - low) * share), "muted"), end=AXIS_WIDTH - 1)
    plot.put(0, middle, "┄" * plot.width, "faint")
    steps = max(1, len(series[0][0]) - 1)
    if marker is not None:
        for y in range(plot.height):
            plot.put(min(plot.width - 1, marker * plot.width // steps), y, "┆", "accent")
    across, down = 2 * plot.width, 4 * plot.height
    for values, ink in series:
        dots: dict[tuple[int, int], int] = {}
        previous = None
        for x in range(across):
            value = values[round(x * (len(values) - 1) / max(1, across - 1))]
            y = round((down - 1) * (high - value) / ((high - low) or 1))
            previous = y if previous is None else previous
            for joined in range(min(y, previous), max(y, previous) + 1):
                cell = x // 2, joined // 4
                dots[cell] = dots.get(cell, 0) | BRAILLE_DOTS[joined % 4][x % 2]
            previous = y
        for (column, row), bits in dots.items():
            plot.put(column, row, chr(0x2800 + bits) if canvas.fine else "*", ink)


def paint_column(canvas: Canvas, share: float, ink: str) -> int:
    """Fill that share of the canvas from below, and return the rows that it takes."""
    whole, eighths = divmod(round(8 * canvas.height * min(1, max(0, share))), 8)
    blocks = [EIGHTHS[-1]] * whole + [EIGHTHS[eighths]] * (eighths > 0 and canvas.fine)
    for row, block in enumerate(blocks, 1):
        canvas.put(0, canvas.height - row, block * canvas.width, ink)
    return len(blocks)
