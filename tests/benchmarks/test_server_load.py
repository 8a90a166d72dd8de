"""Fifty players on loopback, each making a move every two seconds.

The clients share the machine with the server. A time runs from sending Enter to the last byte of
the frame that shows the move; the clients say that they support synchronised output, so that each
frame's end is marked.
"""

import asyncio
import re
import statistics
from contextlib import suppress
from time import perf_counter

import psutil
import pytest

from tests.tui.server.hosting import (
    DOWN,
    ENTER,
    Hosted,
    bells_in,
    connect,
    new_key,
    stored_moves,
    until,
)

PLAYERS = 50
SECONDS_PER_MOVE = 2
PHASE_SECONDS = 16
FRAME_END = b"\x1b[?2026l"
OPTIONS = ("--connections-per-address", "100", "--connections-per-minute", "1000")


class Client:
    """It keeps no screen, which would cost more than the server does."""

    @classmethod
    async def arrive(cls, port, name):
        self = cls()
        self.output, self.frames, self.rung = b"", [], 0
        self.connection = await connect(port, new_key(), name)
        self.process = await self.connection.create_process(
            term_type="xterm-256color",
            term_size=(80, 24),
            env={"COLORTERM": "truecolor"},
            encoding=None,
        )
        self.reading = asyncio.create_task(self._read())
        await self.does("\x1b[?2026;2$y", b"Welcome")
        return self

    async def _read(self):
        with suppress(Exception):
            while data := await self.process.stdout.read(1 << 16):
                now, self.output = perf_counter(), self.output + data
                if bells_in(data) > 0:
                    self.rung = now
                if FRAME_END in self.output[-len(data) - len(FRAME_END) + 1 :]:
                    self.frames.append(now)

    async def does(self, keys, pattern):
        self.process.stdin.write(keys.encode())
        found = await until(lambda: re.search(pattern, self.output), lambda: self.output[-2000:])
        self.output = b""
        return found


async def seated(port, count):
    """A full Decathlon table, with the chance-to-win bar on, as it is by default."""
    creator, *others = [await Client.arrive(port, f"p{seat}") for seat in range(count)]
    await creator.does("n" + ENTER, b"first person")
    await creator.does(DOWN, b"")
    for seat in range(2, count):
        await creator.does(DOWN + f"Z{seat}", rb"(?s)Z.*add a name")
    code = (await creator.does(ENTER, rb"type the code \S*m(\w{4})"))[1].decode()
    for other in others:
        await other.does(code + ENTER, rb"Your tables|Score sheet")
    await until(lambda: creator.rung)
    return [creator, *others]


async def play(table, delay, figures):
    """The player whose bell rang last is to move."""
    gap, start = SECONDS_PER_MOVE / len(table), perf_counter() + delay
    await asyncio.sleep(delay)
    for move in range(1, round(PHASE_SECONDS / gap) + 1):
        mover = max(table, key=lambda client: client.rung)
        for client in table:
            client.frames, client.output = [], b""
        sent = perf_counter()
        mover.process.stdin.write(ENTER.encode())
        await asyncio.sleep(start + move * gap - sent)
        await until(lambda: all(client.frames for client in table))
        figures["paint"].append(1000 * (mover.frames[0] - sent))
        figures["table"].append(1000 * (max(c.frames[0] for c in table if c is not mover) - sent))
        figures["bytes"].append(len(mover.output))


async def nothing_else(port, figures):
    pass


async def joining(port, figures):
    for _ in range(PHASE_SECONDS):
        start = perf_counter()
        client = await Client.arrive(port, "late")
        figures["join"].append(1000 * (perf_counter() - start))
        await asyncio.sleep(start + 1 - perf_counter())
        client.connection.close()


async def misbehaving(port, figures):
    """One client floods keys, and another does so without reading what comes back."""
    clients = [await Client.arrive(port, name) for name in ("flood", "deaf")]
    clients[1].reading.cancel()
    for _ in range(10 * PHASE_SECONDS):
        for client in clients:
            with suppress(OSError):
                client.process.stdin.write(b"\t" * 10_000)
        await asyncio.sleep(0.1)
    for client in clients:
        client.connection.abort()


def percentile_95(values):
    return statistics.quantiles(values, n=20)[-1]


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def load(server, seats):
    tables = [await seated(server.port, seats) for _ in range(PLAYERS // seats)]
    await asyncio.sleep(2)
    results, moves = {}, 0
    apps, referee = server.family, psutil.Process(server.process.pid)
    for meanwhile in (nothing_else, joining, misbehaving):
        figures = {"paint": [], "table": [], "bytes": [], "join": []}
        step = SECONDS_PER_MOVE / PLAYERS
        playing = [play(table, place * step, figures) for place, table in enumerate(tables)]
        psutil.cpu_percent()
        before = [cpu_seconds(group) for group in (apps, [referee])]
        await asyncio.gather(*playing, meanwhile(server.port, figures))
        moves += (count := len(figures["paint"]))
        results[meanwhile.__name__] = {
            "key to paint, median ms": statistics.median(figures["paint"]),
            "key to paint, p95 ms": percentile_95(figures["paint"]),
            "whole table, p95 ms": percentile_95(figures["table"]),
            "bytes a move, median": statistics.median(figures["bytes"]),
            "bytes a move, p95": percentile_95(figures["bytes"]),
            "apps' CPU a move, ms": 1000 * (cpu_seconds(apps) - before[0]) / count,
            "server's CPU a move, ms": 1000 * (cpu_seconds([referee]) - before[1]) / count,
            "machine's CPU, %": psutil.cpu_percent(),
        } | ({"join, median ms": statistics.median(figures["join"])} if figures["join"] else {})
    assert stored_moves(server.data) == moves  # every frame timed was a real move
    await until(lambda: len(server.family) == PLAYERS + 1)
    memory = [p.memory_full_info() for p in (referee, *apps)]
    results["memory"] = {
        "all processes' PSS over the players, MB": sum(m.pss for m in memory) / PLAYERS / 1e6,
        "a player's private memory, MB": statistics.median(m.uss for m in memory) / 1e6,
        "a player's RSS, shared pages included, MB": statistics.median(m.rss for m in memory) / 1e6,
    }
    return results


@pytest.mark.parametrize("seats", [2, 5])
def test_fifty_players(benchmark, tmp_path, seats):
    with Hosted(tmp_path / "data", *OPTIONS) as server:
        results = benchmark.pedantic(lambda: asyncio.run(load(server, seats)), rounds=1)
    for phase, figures in results.items():
        benchmark.extra_info.update({f"{phase}: {k}": round(v) for k, v in figures.items()})
    assert results.pop("memory")["all processes' PSS over the players, MB"] <= 60
    for figures in results.values():
        assert figures["key to paint, p95 ms"] <= 50
        assert figures["whole table, p95 ms"] <= 100
        assert figures["bytes a move, median"] <= 4000
