"""A damaged `tables.sqlite` stops nothing, and loses only the tables that it touches."""

import random
import sqlite3
from contextlib import closing

import pytest

import dicebox
from dicebox import SaveError
from dicebox.tables.folders import StorageUsage
from dicebox.tables.referee.shelf import Shelf
from dicebox.tables.referee.store import TableStore
from dicebox.tables.referee.table import SharedTable, TableSeat
from dicebox.tables.views import AllowedAids

PAGE = 4096


def opened(folder):
    usage = StorageUsage(folder / "usage", 10**9)
    store = TableStore(folder / "tables.sqlite", usage)
    usage.reset(store.space())
    return store


@pytest.fixture
def stored(tmp_path):
    """The bytes of a file of several pages, and its tables."""
    store, tables = opened(tmp_path), {}
    for seed, kind in enumerate(["decathlon", "galilee"] * 3):
        game = dicebox.autoplay(dicebox.new(kind, ["Ada", "Bo"], seed=seed), "random")
        seats, code = (TableSeat("ada"), TableSeat("bo")), f"KQ{seed}M"
        tables[code] = SharedTable(code, game, seats, "ada", AllowedAids(), len(game.history))
        store.save(tables[code], 0)
    store.close()
    return (tmp_path / "tables.sqlite").read_bytes(), tables


def reopened(folder, content, spare):
    """The tables that are served, once the store has shown that it can save one more."""
    folder.mkdir()
    (folder / "tables.sqlite").write_bytes(content)
    store = opened(folder)
    tables = dict(Shelf(store))
    store.daily_totals()
    store.save(spare, 0)
    store.close()
    for aside in folder.glob("tables-damaged-*.sqlite"):
        assert aside.read_bytes() == content
    return tables


def test_the_people_of_an_unreadable_table_are_still_known_and_are_told(stored, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database, database:
        database.execute("DELETE FROM moves WHERE number = 1")
    with closing(opened(tmp_path)) as store:
        shelf = Shelf(store)
        assert not dict(shelf) and shelf.knows("bo") and shelf.why_shut("KQ0M", "cy") is None
        assert "is kept, but the server cannot read it" in str(shelf.why_shut("KQ0M", "bo"))


def test_each_page_in_turn_is_wiped(stored, tmp_path, caplog):
    content, tables = stored
    spare, served = next(iter(tables.values())), []
    for start in range(0, len(content), PAGE):
        caplog.clear()
        damaged = content[:start] + bytes(PAGE) + content[start + PAGE :]
        found = reopened(tmp_path / str(start), damaged, spare)
        assert found.items() <= tables.items() and "is damaged" in caplog.text
        served.append(len(found))
    assert max(served) == len(tables) and any(0 < count < len(tables) for count in served)


def test_single_bytes_are_changed(stored, tmp_path):
    content, tables = stored
    spare, draws = next(iter(tables.values())), random.Random(0)
    used = [place for place, byte in enumerate(content) if byte]
    schema = content.index(b"seating TEXT")
    for place in [0, 16, 18, 19, 20, 31, 47, 59, schema, schema - 25, *draws.sample(used, 40)]:
        damaged = bytearray(content)
        damaged[place] ^= draws.choice([1, 0x80, 0xFF])
        found = reopened(tmp_path / f"{place}-{draws.random()}", bytes(damaged), spare)
        assert found == tables or place > 20


def test_a_file_that_cannot_be_opened_is_named_and_left(tmp_path):
    (tmp_path / "tables.sqlite").mkdir()
    with pytest.raises(SaveError, match=r"cannot read .*tables\.sqlite"):
        opened(tmp_path)
    assert not list(tmp_path.glob("tables-damaged*"))
