"""Solve the tables that ship with the Decathlon's coach. It takes about ten minutes.

python scripts/decathlon_tables.py
"""

from functools import cache
from itertools import combinations, product

from rich.progress import track

from dicebox.core.lineup import ORDERS
from dicebox.decathlon.coach import store, tables
from dicebox_kernels.decathlon.duel import FINISH


def subsets(keys):
    return [events for size in range(len(keys)) for events in combinations(keys, size + 1)]


def wanted():
    """The events still to come, and the order. Nothing comes before the first event."""
    return list(product(subsets(tables.ALL[1:]), ORDERS))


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
