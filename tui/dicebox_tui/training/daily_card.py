"""Today's Decathlon at a glance, over the days before, and its ranking on a server."""

from collections.abc import Mapping, Sequence
from datetime import date

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.games.decathlon.text import whereabouts
from dicebox.training.daily_game import ONE_DAY, streak, streak_text
from dicebox_tui.ui.canvas import Canvas, shorten_names

DAY_WIDTH, DAY_HEIGHT, MOST_DAYS = 7, 4, 14

Ranking = Sequence[tuple[int, str, int, bool]]  # place, name, total, and whether it is this person


def paint_daily_card(
    canvas: Canvas, day: date, game: Decathlon, totals: Mapping[date, int]
) -> None:
    days = streak(totals, day)
    inside = canvas.frame(f"{_('Daily Decathlon')} · {day}", streak_text(days) * (days > 0), "gold")
    if day in totals:
        news = _("Finished with {total}. There are new dice tomorrow.", total=totals[day])
    elif game.history:
        news = _("Under way: {event}.", event=whereabouts(game))
    else:
        news = _("The same dice for everyone today. One try, without aids.")
    spare = max(0, inside.height - DAY_HEIGHT - 2)
    top = inside.paragraph((spare + 1) // 2, news, "bold text", centred=True) + (spare > 0)
    count = min(MOST_DAYS, inside.width // DAY_WIDTH)
    left = (inside.width - count * DAY_WIDTH) // 2
    for place in range(count):
        shown = day - (count - 1 - place) * ONE_DAY
        cell = inside.part(left + place * DAY_WIDTH, top, DAY_WIDTH, DAY_HEIGHT)
        _paint_day(cell, shown, totals.get(shown), is_today=shown == day)


def _paint_day(canvas: Canvas, day: date, total: int | None, *, is_today: bool) -> None:
    ink = "good" if total is not None else "accent" if is_today else "faint"
    canvas.part(0, 0, DAY_WIDTH, DAY_HEIGHT - 1).frame(ink=ink)
    canvas.centre(1, (("?" if is_today else "·") if total is None else str(total), f"bold {ink}"))
    weekday = _("Mo Tu We Th Fr Sa Su").split()[day.weekday()]
    canvas.centre(DAY_HEIGHT - 1, (f"{weekday} {day.day}", "bold text" if is_today else "muted"))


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
