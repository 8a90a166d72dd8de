"""The day's ranking on a server."""

from collections.abc import Sequence

from dicebox.core.language import _
from dicebox_tui.ui.canvas import Canvas, shorten_names

Ranking = Sequence[tuple[int, str, int, bool]]  # place, name, total, and whether it is this person


def paint_ranking(canvas: Canvas, ranking: "Ranking") -> None:
    """The first few, and this person in the last row if they come later."""
    inside = canvas.frame(_("Today's ranking"), str(len(ranking)))
    shown = list(ranking[: inside.height])
    if shown and (later := [row for row in ranking[inside.height :] if row[3]]):
        shown[-1] = later[0]
    names = shorten_names([name for _place, name, _total, _mine in shown], inside.width - 11)
    for y, ((place, _name, total, mine), name) in enumerate(zip(shown, names, strict=True)):
        ink = "bold accent" if mine else "text"
        inside.write(0, y, (f"{'▶' if mine else ' '}{place:>3} ", "muted"), (name, ink))
        inside.right(y, (str(total), ink))
