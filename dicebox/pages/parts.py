"""The pieces that the views are made of.

A notebook that is not trusted loses its stylesheets and its SVG. So whatever carries a figure is
styled inline, and each SVG holds words that show when its shapes are gone.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from dicebox.core.game import G, Game
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.words import bot_name, told

# Told apart with the common kinds of colour blindness, on white and on black.
COLOURS = ("#3d8fe0", "#e8892b", "#21a884", "#d1629f", "#8f77e0", "#b59b1b", "#e0584e", "#7d8b99")
LOGGED_MOVES = 3

_CORNERS, _OTHER_CORNERS = ((6, 14), (14, 6)), ((6, 6), (14, 14))
_SIDES, _CENTRE = ((6, 10), (14, 10)), ((10, 10),)
_PIPS = {
    1: _CENTRE,
    2: _CORNERS,
    3: _CORNERS + _CENTRE,
    4: _CORNERS + _OTHER_CORNERS,
    5: _CORNERS + _OTHER_CORNERS + _CENTRE,
    6: _CORNERS + _OTHER_CORNERS + _SIDES,
}
_OUTLINES = {8: "10,1 19.5,18.5 .5,18.5", 10: "10,.5 19.5,9 10,19.5 .5,9"}
_HEXAGON = "10,.5 19,5 19,15 10,19.5 1,15 1,5"
_BARE_DIE = "display:inline-block;min-width:1.6em;text-align:center;border:1px solid;margin:2px"


@lru_cache(256)
def die(face: int | None, look: str = "") -> Html:
    """A die with its pips, or the place of one not yet thrown. `look` is extra classes."""
    if face is None:
        return tag(f"span.die.unthrown{look}")
    pips = tag("path", d="".join(f"M{x} {y}h0" for x, y in _PIPS[face]))
    drawing = tag("svg", tag("title", face), pips, viewBox="1 1 18 18", role="img")
    return tag(f"span.die{look}", drawing, style=_BARE_DIE)


def pointed_die(face: int | None, sides: int, look: str = "") -> Html:
    """A die of other sides than six, with its face as a number."""
    outline = tag("polygon", points=_OUTLINES.get(sides, _HEXAGON))
    figure = tag("text", face or "", x=10, y=15 if sides == 8 else 13)
    drawing = tag(
        "svg",
        outline,
        figure,
        viewBox="0 0 20 20",
        role="img",
        aria_label=f"d{sides} {face or ''}".strip(),
    )
    return tag(
        f"span.die.pointed.d{sides}{look}{'' if face else '.unthrown'}", drawing, style=_BARE_DIE
    )


def name(text: str) -> Html:
    """A user's text, kept from reordering its neighbours if it reads from right to left."""
    return tag("bdi", text)


def player(game: Game, who: str) -> Html:
    bot = game.bots.get(who)
    return tag("span", name(who), bot and [" ", tag("small.bot", bot_name(bot))])


def card(title: Content, aside: Content, *body: Content) -> Html:
    head = tag("div.head", tag("b.title", title), " ", tag("span.aside", aside))
    return tag("div.card", head, body)


def note(*content: Content) -> Html:
    return tag("div.note", content)


def grid(head: Content, rows: Iterable[Html], look: str = "") -> Html:
    """A table that scrolls when it is too big."""
    table = tag(f"table{look}", tag("thead", tag("tr", head)), tag("tbody", rows))
    return tag("div.scroll", table)


def table(rows: Sequence[Sequence[Content]], left: int = 1) -> Html:
    """Rows under their headings, the first `left` columns flush left."""

    def cells(kind: str, row: Sequence[Content]) -> Iterable[Html]:
        return (tag(kind + ".left" * (place < left), cell) for place, cell in enumerate(row))

    return grid(cells("th", rows[0]), (tag("tr", cells("td", row)) for row in rows[1:]))


def meter(share: float, colour: str = COLOURS[0]) -> Html:
    """A level bar, `share` of it filled."""
    width = 100 * max(0.0, min(1.0, share))
    fill = tag("div", style=f"width:{width:.1f}%;height:10px;background-color:{colour}")
    return tag("div.meter", fill, style="min-width:120px")


def last_move(game: G, tell: Callable[[G, G], str]) -> str:
    return "".join(told(game, tell, 1))


def recent_moves(game: G, tell: Callable[[G, G], str]) -> Html:
    """The moves before the last one, newest first."""
    lines = list(told(game, tell, LOGGED_MOVES + 1))[-2::-1]
    return tag("div.log", (tag("div", line) for line in lines))
