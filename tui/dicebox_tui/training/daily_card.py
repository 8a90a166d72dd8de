"""Today's Decathlon at a glance, over the days before, and its ranking on a server."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.games.decathlon.text import whereabouts
from dicebox.training.daily_game import ONE_DAY, streak_text
from dicebox_tui.ui.canvas import Canvas, shorten_names

DAY_WIDTH, DAY_HEIGHT, MOST_DAYS = 7, 4, 14

Ranking = Sequence[tuple[int, str, int, bool]]  # place, name, total, and whether it is this person


class Calendar(NamedTuple):
    today: date
    chosen: date
    totals: Mapping[date, int]
    streak: int


def paint_daily_card(
    canvas: Canvas, calendar: Calendar, game: Decathlon, choose: Callable[[date], object]
) -> None:
    """`game` is that of the chosen day."""
    today, chosen, totals, days = calendar
    title = f"{_('Daily Decathlon')} · {chosen}"
    inside = canvas.frame(title, streak_text(days) * (days > 0), "gold")
    spare = max(0, inside.height - DAY_HEIGHT - 2)
    top = inside.paragraph((spare + 1) // 2, _news(calendar, game), "bold text", centred=True)
    count = max(1, min(MOST_DAYS, inside.width // DAY_WIDTH))
    left, back = (inside.width - count * DAY_WIDTH) // 2, (today - chosen).days // count * count
    for place in range(min(count, (today - date.min).days - back + 1)):
        day = today - (back + place) * ONE_DAY
        x = left + (count - 1 - place) * DAY_WIDTH
        cell = inside.part(x, top + (spare > 0), DAY_WIDTH, DAY_HEIGHT)
        _paint_day(cell, day, totals.get(day), is_chosen=day == chosen)
        cell.target(0, 0, cell.width, cell.height, partial(choose, day))


def _news(calendar: Calendar, game: Decathlon) -> str:
    total, age = calendar.totals.get(calendar.chosen), (calendar.today - calendar.chosen).days
    if total is not None and age:
        return _("Finished with {total}.", total=total)
    if total is not None:
        return _("Finished with {total}. There are new dice tomorrow.", total=total)
    if game.history:
        return _("Under way: {event}.", event=whereabouts(game))
    if age > 1:
        return _("A past day: it is kept and graded, but makes no streak.")
    if age:
        return _("Yesterday's game still counts for your streak.")
    return _("Race the perfect player, on the same dice. One try, without aids.")


def _paint_day(canvas: Canvas, day: date, total: int | None, *, is_chosen: bool) -> None:
    ink = "good" if total is not None else "accent" if is_chosen else "faint"
    canvas.part(0, 0, DAY_WIDTH, DAY_HEIGHT - 1).frame(ink="accent" if is_chosen else ink)
    canvas.centre(1, (("?" if is_chosen else "·") if total is None else str(total), f"bold {ink}"))
    label = f"{_('Mo Tu We Th Fr Sa Su').split()[day.weekday()]} {day.day}"
    canvas.centre(DAY_HEIGHT - 1, (label, "bold ground on accent" if is_chosen else "muted"))


def paint_ranking(canvas: Canvas, ranking: Ranking) -> None:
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
