"""Rebuild the tables that ship for Galilée's default board: python scripts/galilee_tables.py"""

from dicebox.disk.cache import SOLE, seal
from dicebox.games.galilee.coach import store
from dicebox.games.galilee.coach.layout import layout_of
from dicebox.games.galilee.rules.board import DEFAULT_BOARD

if __name__ == "__main__":
    store.SHIPPED.mkdir(exist_ok=True)
    for choose_left in (False, True):
        for goal in ("win", "points"):  # the second is solved from the first
            case = (layout_of(DEFAULT_BOARD), choose_left, goal)
            path = store.shipped_path(choose_left, goal)
            size = path.write_bytes(seal(store.fingerprint(*case), {SOLE: store.solved(*case)}))
            print(f"{path.name}: {size:,} bytes")
