"""The Decathlon's score sheet as an HTML table."""

from functools import lru_cache

from dicebox.core.language import _, current_language
from dicebox.games.decathlon import text
from dicebox.games.decathlon.rules.events import HONOURS, awards
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.tray import running_totals
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import grid, player

PLAYERS_ACROSS = 6
ROOMY = 3  # with more players, the attempts go under the mark
CARD_WIDTH = 12  # characters


def medal(honours: int) -> Html:
    place = HONOURS.index(honours) + 1
    # The stylesheet draws a disc with the place on it; without one, the word shows.
    word = text.medal_name(honours)
    return tag(f"span.medal.metal{place}", tag("small", word), title=word, data_label=str(place))


def score_sheet(game: Decathlon) -> Html:
    """A column for each player; in a crowd, a row for each, the leader first."""
    seats = range(len(game.players))
    language, now = current_language(), game.event
    events = [_heading(text.event_name(key), key == now) for key in game.options.events]
    names = [tag(f"th{flags(turn=who == game.turn)}", player(game, who)) for who in game.players]
    cells = [_event_cells(game, number, language) for number in range(len(events))]
    if game.options.scores:
        events.insert(0, tag("th.left", _("Head start")))
        cells.insert(0, tuple(tag("td", score) for score in game.rewind(0).standing))
    total = tag("th.left.total", text.total_name(game))
    totals = [tag("td.total", score) for score in running_totals(game)]
    if len(seats) <= PLAYERS_ACROSS:
        rows = [tag("tr", event, row) for event, row in zip(events, cells, strict=True)]
        look = flags(sheet=True, stacked=len(seats) > ROOMY)
        return grid([tag("th"), names], [*rows, tag("tr", total, totals)], look)
    rows = [
        tag("tr", names[seat], totals[seat], (row[seat] for row in cells))
        for seat in sorted(seats, key=lambda seat: -running_totals(game)[seat])
    ]
    return grid([tag("th"), total, events], rows, ".crowd")


@lru_cache(64)
def _heading(title: str, now: bool) -> Html:
    return tag(f"th.left{flags(now=now)}", title)


def _event_cells(game: Decathlon, number: int, language: str) -> tuple[Html, ...]:
    done = game.position.done
    live = number == len(done)
    contest = done[number] if number < len(done) else game.position.current if live else None
    if not isinstance(contest, Contest):
        return (tag("td.now" if live else "td"),) * len(game.players)
    return _contest_cells(contest, live, game.options.scoring, language)


@lru_cache(4096)
def _contest_cells(contest: Contest, live: bool, scoring: str, _language: str) -> tuple[Html, ...]:
    """A move changes one event at most, and every screen at a table draws the same sheet."""
    results = contest.results
    cells = []
    for seat, honours in enumerate(awards(results, "medals")):
        result = results[seat]
        mark: Content = ("" if live else text.NO_MARK) if result is None else result
        won = honours and not live and scoring == "medals"
        prize = [medal(honours), " "] if won else None
        top = honours == HONOURS[0] and len(results) > 1
        outcome = tag("span", prize, tag(f"span.mark{flags(top=top)}", mark))
        cells.append(
            tag(f"td{flags(now=live)}", tag("div.cell", _attempts(contest, seat), outcome))
        )
    return tuple(cells)


def _attempts(contest: Contest, seat: int) -> Content:
    attempts = text.card(contest, seat)
    if attempts in ([], [str(contest.results[seat])]):
        return None
    whole = " ".join(attempts)
    if len(whole) <= CARD_WIDTH:
        return tag("small.tries", whole), " "
    return tag("small.tries", "…", whole[whole.index(" ", -CARD_WIDTH - 1) :], title=whole), " "
