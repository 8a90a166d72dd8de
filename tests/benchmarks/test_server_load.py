"""Fifty players on loopback, each making a move every two seconds.

The clients share the machine with the server. A time runs from sending Enter to the last byte of
the frame that shows the move; the clients say that they support synchronised output, so that each
frame's end is marked.

Times are judged in baselines: the CPU that a Textual app with one `Static` needs to draw a new
screenful, measured in the same run. A machine that is slower than the pace allows for gets its
moves that much further apart, or it would only measure a queue. DICEBOX_PLAYERS makes a small run.
"""

import asyncio
import os
import re
import statistics
from collections import defaultdict
from contextlib import suppress
from time import perf_counter, process_time

import psutil
import pytest
from textual.app import App
from textual.widgets import Static

from dicebox_tui.internals import screen_rows

pytest.importorskip("fcntl")

from tests.tui.server.hosting import (
    DOWN,
    ENTER,
    RIGHT,
    Hosted,
    bells_in,
    connect,
    new_key,
    stored_moves,
    until,
)

PLAYERS = int(os.environ.get("DICEBOX_PLAYERS", "50"))
SECONDS_PER_MOVE, BASELINES_PER_MOVE = 2, 400  # whichever is longer
RUNS = f"{DOWN * 4}a {RIGHT * 4} {RIGHT} {RIGHT * 4} "  # in which no move plays itself
MOVES_EACH = 8  # in a phase
TARGETS = {"key to paint, p95": 10, "whole table, p95": 20}  # in baselines
FRAME_END = b"\x1b[?2026l"
STATUS_ROW = 23  # a frame that draws nothing above it shows a refusal or the chances, not a move
OPTIONS = ("--connections-per-address", "100", "--connections-per-minute", "1000")


class OneStatic(App):
    def compose(self):
        yield Static()


async def baseline():
    app, times = OneStatic(), []
    async with app.run_test() as pilot:
        for turn in range(41):
            rows = (f"[red]{turn:>4}[/] [b]{row:>4}[/] {'dice ' * 13}" for row in range(24))
            start = process_time()
            app.query_one(Static).update("\n".join(rows))
            screen_rows(app)
            times.append(process_time() - start)
            await pilot.pause()
    return statistics.median(times)


class Client:
    """It keeps no screen, which would cost more than the server does."""

    @classmethod
    async def arrive(cls, port, name):
        self = cls()
        self.output, self.unended, self.frames, self.rung = b"", b"", [], 0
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
                *frames, self.unended = (self.unended + data).split(FRAME_END)
                if any(map(shows_a_move, frames)):
                    self.frames.append(now)

    async def does(self, keys, pattern):
        self.process.stdin.write(keys.encode())
        found = await until(lambda: re.search(pattern, self.output), lambda: self.output[-2000:])
        self.output = b""
        return found


def shows_a_move(frame):
    rows = re.finditer(rb"\x1b\[(\d+);\d+H\x1b\[[\d;]+m", frame)
    return any(int(row[1]) < STATUS_ROW for row in rows)


async def seated(port, count):
    """A Decathlon table of the four runs, with the chance-to-win bar on, as it is by default."""
    creator, *others = [await Client.arrive(port, f"p{seat}") for seat in range(count)]
    await creator.does("n" + ENTER, b"first person")
    names = "".join(f"{DOWN}Z{seat}" for seat in range(2, count))
    code = (await creator.does(DOWN + names + RUNS + ENTER, rb"type the code \S*m(\w{4})"))[
        1
    ].decode()
    for other in others:
        await other.does(code + ENTER, rb"Your tables|Score sheet")
    await until(lambda: creator.rung)
    return [creator, *others]


async def play(table, delay, pace, samples):
    """The player whose bell rang last is to move, once every screen has drawn the move before."""
    gap, start = pace / len(table), perf_counter() + delay
    await asyncio.sleep(delay)
    for move in range(1, MOVES_EACH * len(table) + 1):
        mover = max(table, key=lambda client: client.rung)
        key = "k" if b"Rethrow:" in mover.output else ENTER
        for client in table:
            client.frames, client.output = [], b""
        sent = perf_counter()
        mover.process.stdin.write(key.encode())
        samples["keys"].append(sent)
        await asyncio.sleep(start + move * gap - sent)
        with suppress(TimeoutError):  # a key that makes no move is counted, and judged at the end
            async with asyncio.timeout(10 * pace):
                await until(lambda: all(client.frames for client in table))
            samples["key to paint"].append(mover.frames[0] - sent)
            others = (client.frames[0] for client in table if client is not mover)
            samples["whole table"].append(max(others) - sent)
            samples["bytes"].append(len(mover.output))
        await asyncio.sleep(sent + gap / 2 - perf_counter())  # catching up is no doubled key


async def nothing_else(port, pace, samples):
    pass


async def joining(port, pace, samples):
    for _ in range(2 * MOVES_EACH):
        start = perf_counter()
        client = await Client.arrive(port, "late")
        samples["join"].append(perf_counter() - start)
        await asyncio.sleep(start + pace / 2 - perf_counter())
        client.connection.close()


async def misbehaving(port, pace, samples):
    """One client floods keys, and another does so without reading what comes back."""
    clients = [await Client.arrive(port, name) for name in ("flood", "deaf")]
    clients[1].reading.cancel()
    for _ in range(20 * MOVES_EACH):
        for client in clients:
            with suppress(OSError):
                client.process.stdin.write(b"\t" * 10_000)
        await asyncio.sleep(pace / 20)
    for client in clients:
        client.connection.abort()


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def load(server, seats, figures):
    """Each figure goes into `figures` as soon as it is known."""
    tables = [await seated(server.port, seats) for _ in range(PLAYERS // seats)]
    await asyncio.sleep(2)
    unit = await baseline()
    pace = max(SECONDS_PER_MOVE, BASELINES_PER_MOVE * unit)
    figures.update({"baseline, ms": round(1000 * unit, 2), "seconds a move": round(pace, 2)})
    apps, referee = server.family, psutil.Process(server.process.pid)
    for meanwhile in (nothing_else, joining, misbehaving):
        samples, phase = defaultdict(list), meanwhile.__name__
        step, stored = pace / PLAYERS, stored_moves(server.data)
        playing = [play(table, place * step, pace, samples) for place, table in enumerate(tables)]
        psutil.cpu_percent()
        before = [cpu_seconds(group) for group in (apps, [referee])]
        await asyncio.gather(*playing, meanwhile(server.port, pace, samples))
        count = len(samples["keys"])
        figures[f"{phase}: keys that made no move"] = count - stored_moves(server.data) + stored
        times = {
            "key to paint, median": statistics.median(samples["key to paint"]),
            "key to paint, p95": percentile_95(samples["key to paint"]),
            "whole table, p95": percentile_95(samples["whole table"]),
            "apps' CPU a move": (cpu_seconds(apps) - before[0]) / count,
            "server's CPU a move": (cpu_seconds([referee]) - before[1]) / count,
        } | ({"join, median": statistics.median(samples["join"])} if samples["join"] else {})
        for name, seconds in times.items():
            figures[f"{phase}: {name}, ms"] = round(1000 * seconds)
            figures[f"{phase}: {name}, baselines"] = round(seconds / unit, 1)
        figures[f"{phase}: bytes a move, median"] = statistics.median(samples["bytes"])
        figures[f"{phase}: bytes a move, p95"] = round(percentile_95(samples["bytes"]))
        figures[f"{phase}: machine's CPU, %"] = psutil.cpu_percent()
    await until(lambda: len(server.family) == len(apps))
    memory = [process.memory_full_info() for process in (referee, *apps)]
    sizes = {
        "all processes' PSS over the players": sum(m.pss for m in memory) / PLAYERS,
        "a player's private memory": statistics.median(m.uss for m in memory),
        "a player's RSS, shared pages included": statistics.median(m.rss for m in memory),
    }
    figures.update({f"{name}, MB": round(size / 1e6) for name, size in sizes.items()})


@pytest.mark.parametrize("seats", [2, 5])
def test_fifty_players(benchmark, tmp_path, seats):
    figures = benchmark.extra_info
    try:
        with Hosted(tmp_path / "data", *OPTIONS) as server:
            benchmark.pedantic(lambda: asyncio.run(load(server, seats, figures)), rounds=1)
    finally:
        print(*(f"{name}: {value}" for name, value in figures.items()), sep="\n")
    limits = {f"{name}, baselines": most for name, most in TARGETS.items()} | {
        "keys that made no move": 0,
        "bytes a move, median": 4000,
        "all processes' PSS over the players, MB": 60,
    }
    missed = {
        name: value
        for name, value in figures.items()
        if value > limits.get(name.rpartition(": ")[2], value)
    }
    assert not missed
