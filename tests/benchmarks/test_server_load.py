"""Fifty players over SSH on loopback, each making a move every two seconds; and 1,000 in browsers.

The clients share the machine with the server. A time runs from sending Enter to the last byte of
the frame that shows the move; the clients say that they support synchronised output, so that each
frame's end is marked.

Times are judged in baselines: the CPU that a Textual app with one `Static` needs to draw a new
screenful, measured in the same run. A machine that is slower than the pace allows for gets its
moves that much further apart, or it would only measure a queue. DICEBOX_PLAYERS makes a small run.
"""

import asyncio
import gc
import html
import json
import os
import random
import re
import socket
import statistics
import struct
from collections import defaultdict
from contextlib import suppress
from time import perf_counter, process_time

import aiohttp
import psutil
import pytest
from textual.app import App
from textual.widgets import Static

import dicebox
from dicebox_tui.internals import screen_rows

pytest.importorskip("fcntl")

from tests.server.hosting import (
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
from tests.server.phones import page_of

PLAYERS = int(os.environ.get("DICEBOX_PLAYERS", "50"))
SECONDS_PER_MOVE, BASELINES_PER_MOVE = 2, 400  # whichever is longer
RUNS = f"{DOWN * 5}* {RIGHT * 4} {RIGHT} {RIGHT * 4} "  # in which no move plays itself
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
        await other.does(code + ENTER, rb"To join|Score sheet")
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


# Browsers. Each is a socket that taps as the page's script does; no browser's drawing is timed, as
# no terminal's is above.

BROWSERS, TABLE = 20 * PLAYERS, 4
MANY = "100000"
PAGE_OPTIONS = (
    *("--web", "0", "--new-browsers-per-hour", MANY, "--connections", "1000"),
    *("--tables-per-address", MANY, "--browsers", MANY),
    *("--browsers-per-address", MANY, "--browsers-per-minute", MANY),
    *("--connections-per-address", MANY, "--connections-per-minute", MANY),
)
EVENTS = {f"events-{event}": "on" for event in dicebox.new("decathlon", ["A"]).options.events}
BYTES_RECEIVED = struct.Struct("128xQ")  # in Linux's tcp_info


class Browser:
    @classmethod
    async def arrive(cls, home, path):
        self = cls()
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        (await self.http.get(home + path)).close()
        self.socket = await self.http.ws_connect(f"{home}/socket", origin=home, compress=15)
        self.screen, self.heard = {"taps": 0, "revision": 0}, asyncio.Event()
        self.address, self.reading = None, asyncio.create_task(self._read())
        await self.tap("open", path)
        return self

    async def _read(self):
        async for message in self.socket:
            self.screen, self.drawn = json.loads(message.data), perf_counter()
            self.address = self.screen["address"] or self.address
            self.heard.set()

    async def shows(self, key, least):
        async with asyncio.timeout(60):
            while self.screen[key] < least:
                self.heard.clear()
                await self.heard.wait()
        return self.drawn

    async def tap(self, do, value="", **fields):
        tap = {"do": do, "value": value, "revision": self.screen["revision"], "fields": fields}
        taps = self.screen["taps"]
        await self.socket.send_json(tap)
        return await self.shows("taps", taps + 1)

    def offers(self, do):
        buttons = re.findall(f'<[^<>]* data-do="{do}"[^>]*>', self.screen["html"])
        enabled = (button for button in buttons if "disabled" not in button)
        return [html.unescape(re.search('data-value="([^"]*)', button)[1]) for button in enabled]

    @property
    def received(self):
        line = self.socket.get_extra_info("socket")
        info = line.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, BYTES_RECEIVED.size)
        return BYTES_RECEIVED.unpack(info)[0]

    async def close(self):
        await self.socket.close()
        await self.http.close()


async def seated_in_browsers(home):
    """At a whole Decathlon."""
    creator = await Browser.arrive(home, "/new/decathlon")
    await creator.tap("name", name="Ada")
    for _ in range(TABLE - 2):
        await creator.tap("more", "players")
    await creator.tap("send", name0="Ada", **EVENTS)
    path, table = creator.address["path"], [creator]
    for seat in range(1, TABLE):
        table.append(await Browser.arrive(home, path))
        await table[-1].tap("sit", name=f"Player {seat}")
    await until(lambda: any(browser.offers("play") for browser in table))
    return table


async def play_by_taps(table, samples):
    """Any of the moves on offer, with a second's thought after picking a die for it."""
    start = perf_counter() + random.uniform(0, SECONDS_PER_MOVE)
    for move in range(MOVES_EACH * TABLE):
        due = start + move * SECONDS_PER_MOVE + random.uniform(0, SECONDS_PER_MOVE / 4)
        await asyncio.sleep(due - SECONDS_PER_MOVE / 2 - perf_counter())
        [mover] = [browser for browser in table if "dx-mine" in browser.screen["html"][:100]]
        if (dice := mover.offers("pick")) and 'aria-pressed="true"' not in mover.screen["html"]:
            await mover.tap("pick", dice[0])
        chosen = random.choice(mover.offers("play"))
        await asyncio.sleep(due - perf_counter())
        before = [(browser, browser.screen["revision"], browser.received) for browser in table]
        sent = perf_counter()
        samples["keys"].append(sent)
        samples["key to paint"].append(await mover.tap("play", chosen) - sent)
        assert "dx-refused" not in mover.screen["html"], mover.screen["html"][-200:]
        drawn = [await browser.shows("revision", revision + 1) for browser, revision, _ in before]
        samples["whole table"].append(max(drawn) - sent)
        samples["bytes"].append(max(browser.received - had for browser, _, had in before))


async def first_page_bytes(home):
    """Uncompressed: the page, all that it names, and its first screen."""
    browser = await Browser.arrive(home, "/")
    page = await (await browser.http.get(home)).text()
    files = [
        await browser.http.get(home + path) for path in re.findall('(?:href|src)="(.*?)"', page)
    ]
    sizes = [len(await file.read()) for file in files]
    await browser.close()
    return len(page.encode()) + sum(sizes) + len(json.dumps(browser.screen))


async def load_with_browsers(server, figures):
    """Every table moves every two seconds: the terminals' alone, the browsers' alone, then all."""
    home, referee = page_of(server), psutil.Process(server.process.pid)
    figures["first page, bytes"] = await first_page_bytes(home)
    sizes = [min(TABLE, PLAYERS - seat) for seat in range(0, PLAYERS - 1, TABLE)]
    terminals = [await seated(server.port, size) for size in sizes]
    memory, processes = referee.memory_info().rss, len(server.family)
    browsers = [await seated_in_browsers(home) for _ in range(BROWSERS // TABLE)]
    await asyncio.sleep(2)
    gc.freeze()  # or the clients' own collections would be timed
    for phase, faces in {"SSH": "t", "browsers": "b", "together": "tb"}.items():
        typed, tapped = defaultdict(list), defaultdict(list)
        playing = [
            play(table, random.uniform(0, SECONDS_PER_MOVE), SECONDS_PER_MOVE * len(table), typed)
            for table in terminals * ("t" in faces)
        ] + [play_by_taps(table, tapped) for table in browsers * ("b" in faces)]
        stored, used = stored_moves(server.data), cpu_seconds([referee])
        psutil.cpu_percent()
        await asyncio.gather(*playing)
        count = len(typed["keys"]) + len(tapped["keys"])
        figures[f"{phase}: moves lost"] = count - stored_moves(server.data) + stored
        figures[f"{phase}: machine's CPU, %"] = psutil.cpu_percent()
        figures[f"{phase}: server's CPU a move, ms"] = round(
            1000 * (cpu_seconds([referee]) - used) / count, 1
        )
        for face, samples in {"key": typed, "tap": tapped}.items():
            if own := samples["key to paint"]:
                times = {
                    "median": statistics.median(own),
                    "p95": percentile_95(own),
                    "whole table, p95": percentile_95(samples["whole table"]),
                }
                figures |= {
                    f"{phase}: {face}, {n}, ms": round(1000 * t, 1) for n, t in times.items()
                }
        if tapped["bytes"]:
            figures[f"{phase}: bytes a move to a page, most"] = max(tapped["bytes"])
            figures[f"{phase}: bytes a move to a page, median"] = statistics.median(tapped["bytes"])
    figures["memory a browser, bytes"] = round((referee.memory_info().rss - memory) / BROWSERS)
    figures["processes for browsers"] = len(server.family) - processes
    await asyncio.gather(*(browser.close() for table in browsers for browser in table))


def test_a_thousand_browsers(benchmark, tmp_path):
    figures = benchmark.extra_info
    random.seed(1)
    try:
        with Hosted(tmp_path / "data", *PAGE_OPTIONS) as server:
            benchmark.pedantic(lambda: asyncio.run(load_with_browsers(server, figures)), rounds=1)
    finally:
        gc.unfreeze()
        print(*(f"{name}: {value}" for name, value in figures.items()), sep="\n")
    limits = {
        "browsers: tap, p95, ms": figures["SSH: key, p95, ms"],
        "together: tap, p95, ms": figures["together: key, p95, ms"],
        "browsers: tap, whole table, p95, ms": figures["SSH: key, whole table, p95, ms"],
        "together: tap, whole table, p95, ms": figures["together: key, whole table, p95, ms"],
        "browsers: moves lost": 0,
        "together: moves lost": 0,
        "browsers: bytes a move to a page, most": 4000,
        "together: bytes a move to a page, most": 4000,
        "memory a browser, bytes": 1_000_000,
        "processes for browsers": 0,
        "first page, bytes": 100_000,
    }
    assert not {name: figures[name] for name, most in limits.items() if figures[name] > most}
