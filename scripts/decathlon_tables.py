"""Solve the tables that ship with the Decathlon's coach. It takes about five minutes.

python scripts/decathlon_tables.py
"""

from functools import cache
from itertools import combinations

from rich.progress import track

from dicebox.decathlon.coach import store, tables
from dicebox_kernels.decathlon.duel import FINISH


def subsets(keys):
    return [events for size in range(len(keys)) for events in combinations(keys, size + 1)]


def wanted():
    """The events still to come, and the order. Nothing comes before the first event."""
    later = tables.ALL[1:]
    by_seat = {later[first:] for first in range(len(later))} | set(subsets(later[-4:]))
    return [(events, "roll") for events in subsets(later)] + [(e, "seats") for e in by_seat]


@cache
def curve(events, order):
    return tables.solve_curve(events[0], curve(events[1:], order), order) if events else FINISH


def main():
    store.write(store.SOLO, {key: tables.solve_solo(key) for key in tables.ALL})
    duels = {
        tables.curve_name(events, order): tables.pack(curve(events, order), order)
        for events, order in track(wanted(), "Solving")
    }
    store.write(store.DUELS, duels)
    print(f"{len(duels)} curves, {store.DUELS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
