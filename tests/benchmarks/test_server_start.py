"""A server's start, with no table and with 5,000 that are idle."""

import sqlite3
import statistics
import time
from contextlib import closing

import psutil

import dicebox
from dicebox.tables.folders import DataFolder, StorageUsage
from dicebox.tables.referee.store import TableStore
from dicebox.tables.referee.table import SharedTable, TableSeat
from dicebox.tables.views import AllowedAids
from tests.server.hosting import Hosted

MANY = 5000


def fill(data):
    """Each holds a Decathlon for two, one move from its end."""
    game = dicebox.autoplay(dicebox.new("decathlon", ["Ada", "Bo"], seed=1), "casual").undo()
    seats, now = (TableSeat("a" * 32), TableSeat("b" * 32)), int(time.time())
    with closing(TableStore(DataFolder(data).tables, StorageUsage(data / "usage", 10**9))) as store:
        store.save(SharedTable("0", game, seats, "a" * 32, AllowedAids(), touched=now), 0)
    with closing(sqlite3.connect(DataFolder(data).tables)) as database, database:
        for table, rest in [
            ("tables", "seating, opening"),
            ("outlines", "outline"),
            ("moves", "number, move, dice"),
        ]:
            query = f"INSERT INTO {table} SELECT ?, {rest} FROM {table} WHERE code = '0'"
            database.executemany(query, [[str(number)] for number in range(1, MANY)])


def start(data):
    began = time.perf_counter()
    with Hosted(data, "--tables", str(MANY)) as server:
        return time.perf_counter() - began, psutil.Process(server.process.pid).memory_info().rss


def test_a_start_does_not_grow_with_idle_tables(benchmark, tmp_path):
    empty, full, starts = tmp_path / "empty", tmp_path / "full", []
    start(empty), start(full), fill(full)
    checked, _memory = start(full)  # the file has changed, so it is read through, as after a crash
    benchmark.pedantic(lambda: starts.append((*start(empty), *start(full))), rounds=7)
    seconds, memory, full_seconds, full_memory = map(statistics.median, zip(*starts, strict=True))
    benchmark.extra_info.update(
        seconds=round(full_seconds, 2),
        ratio=round(full_seconds / seconds, 2),
        after_a_crash=round(checked / seconds, 2),
        mb=round(full_memory / 1e6),
        more_mb=round((full_memory - memory) / 1e6),
    )
    assert full_seconds < 1.15 * seconds and full_memory < 1.15 * memory
