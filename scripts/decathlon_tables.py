"""Solve the tables that ship with the Decathlon's coach. All of them take about 15 minutes.

python scripts/decathlon_tables.py [solo] [points] [medals]
"""

from functools import cache
from itertools import combinations, product

import click
from rich.progress import track

from dicebox.core.lineup import ORDERS
from dicebox.games.decathlon.coach import curves, sizes, store, tables
from dicebox.games.decathlon.coach.models import contents, event_of
from dicebox_kernels.decathlon import duel

ALL = contents(tables.ALL)
PARTS = ("solo", *store.CURVES)
ANY_LEAD = 1000


def subsets(shapes):
    return [events for size in range(len(shapes)) for events in combinations(shapes, size + 1)]


def reach(events, scoring):
    """Any lead in a Championship or a whole Decathlon; else those that earlier events allow."""
    if scoring == "medals" or events == ALL[-len(events) :]:
        return ANY_LEAD
    return sum(sizes.swing(shape, scoring) for shape in ALL[: ALL.index(events[0])])


@cache
def curve(events, scoring, order):
    if not events:
        return duel.FINISH
    after, terms = curve(events[1:], scoring, order), curves.terms(scoring, order)
    return duel.curve_before(event_of(events[0]), terms, after, reach(events, scoring))


def all_curves(scoring):
    """For the events still to come, and the order. Nothing comes before the first event."""
    return {
        curves.curve_name(events, order): curves.pack(curve(events, scoring, order), order)
        for events, order in track(list(product(subsets(ALL[1:]), ORDERS)), scoring)
    }


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts):
    for part in parts or PARTS:
        path = store.CURVES.get(part, store.SOLO)
        solved = tables.solo_tables() if part == "solo" else all_curves(part)
        store.write(path, solved)
        print(f"{path.name}: {len(solved)} tables, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
