"""Solve the tables that ship with the Decathlon's coach: python scripts/decathlon_tables.py"""

from functools import cache

import numpy as np

from dicebox.core.lineup import ORDERS
from dicebox.decathlon.coach import store, tables
from dicebox.decathlon.coach.models import solo_of
from dicebox_kernels.decathlon.duel import FINISH


@cache
def curve(events, order):
    if not events:
        return FINISH
    return tables.solve_curve(events[0], curve(events[1:], order), order)


def main():
    store.SHIPPED.unlink(missing_ok=True)  # so that nothing old is read
    solved = {}
    for key in tables.ALL:
        solo = solo_of(key)
        solved[tables.results_name(key)] = np.array([solo.event.points, solo.distribution])
    for order in ORDERS:
        for first in range(1, len(tables.ALL)):
            events = tables.ALL[first:]
            solved[tables.curve_name(events, order)] = curve(events, order)
    store.write(store.SHIPPED, solved)
    print(f"{len(solved)} tables, {store.SHIPPED.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
