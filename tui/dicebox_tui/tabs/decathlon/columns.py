"""The score sheet's columns: their headings, as full as there is room for, and their widths."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from attrs import frozen
from rich.cells import cell_len, set_cell_size

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import EVENTS, HouseEvent
from dicebox.games.decathlon.text import event_name, total_name
from dicebox_tui.ui.canvas import shorten

NARROWEST = 5
LIVE_WIDTHS = range(10, 37)  # of the event under way, which shows its attempts
TITLE_WIDTHS = (16, 12, 10, 8)  # tried first for a family's titles, which have no short form
SHORTEST_NAMES = 9

Heading = tuple[str, ...]  # its lines


@frozen
class Columns:
    """The head starts if there are any, then the events, then the total."""

    name_width: int
    headings: list[Heading]
    ends: list[int]
    live: int | None  # the column of the event under way
    crowded: bool  # headings of several words are only one blank apart
    hidden: int  # how many columns are left off at the start


def _has_own_title(event: str) -> bool:
    return isinstance(event, HouseEvent) and bool(event.own_title)


def heading(event: str, width: int, among: Sequence[str]) -> str:
    """The event's name if it fits, and else four cells of it."""
    if cell_len(name := event_name(event)) < width:
        return name
    if _has_own_title(event):
        begins_alike = sum(event_name(other)[:4] == name[:4] for other in among) > 1
        words = name.rpartition(" ")[2] if begins_alike else name
        cut = shorten if width > NARROWEST else set_cell_size
        return cut(words, max(NARROWEST, width) - 1).rstrip()
    short = {
        "long-jump": _("Long"),
        "shot-put": _("Shot"),
        "high-jump": _("High"),
        "hurdles": _("110h"),
        "discus": _("Disc"),
        "pole-vault": _("Pole"),
        "javelin": _("Jav"),
    }
    return short.get(event, event[:4])


def _in_two_lines(text: str) -> Heading:
    words = text.split(" ")
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words))]
    return min(splits, key=lambda lines: max(map(cell_len, lines)))


def _headings(game: Decathlon, lines: int) -> Iterator[list[Heading]]:
    """The fullest first."""
    starts, total = bool(game.options.scores), total_name(game)
    full = [_("Head start")] * starts + [*map(event_name, game.options.events), total]
    yield [(name,) for name in full]
    if lines > 1:
        yield [_in_two_lines(name) for name in full]
    events = game.options.events
    for width in (*TITLE_WIDTHS * any(map(_has_own_title, events)), NARROWEST):
        short = ["+"] * starts + [heading(event, width, events) for event in events]
        yield [(name,) for name in (*short, total if len(total) <= NARROWEST else f"{total[:3]}.")]


def lay_out(game: Decathlon, width: int, lines: int) -> Columns:
    live = None if game.over else bool(game.options.scores) + len(game.position.done)
    name_width = max(SHORTEST_NAMES, max(map(cell_len, game.players)) + 3)
    for headings in _headings(game, lines):
        widths = [max(NARROWEST, *(cell_len(line) + 1 for line in each)) for each in headings]
        widths[-1] += 1
        if live is not None:
            widths[live] = max(widths[live], LIVE_WIDTHS[0])
        if name_width + sum(widths) <= width:
            break
    while live is not None and len(widths) > live + 2 and SHORTEST_NAMES + sum(widths) > width:
        del widths[-2], headings[-2]  # in a small window, the events to come give way
    hidden, last = 0, len(widths) - 2 if live is None else live
    while (
        len(widths) > len(EVENTS) + 2
        and hidden < last
        and SHORTEST_NAMES + sum(widths[hidden:]) > width
    ):
        hidden += 1  # and so do the first events of a long programme
    headings, widths, live = headings[hidden:], widths[hidden:], live and live - hidden
    name_width = min(name_width, max(SHORTEST_NAMES, width - sum(widths)))
    each = min(4, (width - name_width - sum(widths)) // len(widths))  # negative in a small window
    widths = [column + each for column in widths]
    if live is not None:
        widths[live] = min(LIVE_WIDTHS[-1], widths[live] + width - name_width - sum(widths))
        if len(headings[live]) == 1:
            headings[live] = (heading(str(game.event), widths[live], game.options.events),)
    ends = list(accumulate(widths, initial=name_width))[1:]
    crowded = not each and len(headings[0]) > 1
    return Columns(name_width, headings, [*ends[:-1], width], live, crowded, hidden)
