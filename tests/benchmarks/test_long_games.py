"""What a page does must not take longer in a long game, or else must not hold up the others."""

import asyncio
import statistics
from time import perf_counter

import pytest

import dicebox

pytest.importorskip("fcntl")

from tests.server.hosting import Hosted
from tests.server.phones import PING, Phone, page_of

QUICK = "--web", "0", "--move-gap-ms", "0", "--taps-per-second", "100000"
SHORT, LONG, PAGES = 500, 4900, 40


def scene(moves):
    game = dicebox.new("sixes", ["Ada"], seed=1)
    for number in range(moves):
        game = game.play("pass" if game.effects or number % 2 else "roll")
    return game


async def timed(work):
    start = perf_counter()
    await work
    return perf_counter() - start


async def longest_wait(home, work):
    """That of another page, which pings all the while."""
    other, waits = await Phone(home).open(), []
    other.reading.cancel()
    await asyncio.wait([other.reading])
    task = asyncio.create_task(work)
    while not task.done():
        await other.socket.send_json(PING)
        waits.append(await timed(other.socket.receive()))
    await other.http.close()
    return max(waits)


async def on_a_sheet(home, moves):
    ada = await Phone(home).named("Ada")
    await ada.tap("go", f"/g#{dicebox.share(scene(moves))}"), await ada.tap("carry-on")
    times = []
    for _ in range(100):
        taps, start = ada.screen["taps"], perf_counter()
        await ada.socket.send_json(
            PING | {"do": "play", "value": "pass"} | {"revision": ada.screen["revision"]}
        )
        while ada.screen["taps"] == taps:
            await asyncio.sleep(0)
        times.append(perf_counter() - start)
    stall = await longest_wait(home, ada.tap("download"))
    await ada.close()
    return {"a sheet's move": statistics.mean(times), "the wait during a download": stall}


async def at_a_table(home, moves):
    ada = await Phone(home).named("Ada")
    await ada.tap("go", "/new/sixes"), await ada.tap("fewer", "players")
    await ada.tap("send", bot0="me")
    note = PING | {"do": "note", "fields": {"note.note": "on"}}
    for sent in range(ada.screen["taps"], ada.screen["taps"] + moves, 50):
        for _ in range(50):
            await ada.socket.send_json(note)
        while ada.screen["taps"] < sent + 50:
            await asyncio.sleep(0.001)
        ada.heard.clear()
    pages = [await Phone(home).open(ada.path) for _ in range(PAGES)]
    for page in pages:
        await page.tap("watch")
    await asyncio.sleep(1)
    stall = await longest_wait(home, ada.tap("hero", **{"hero.name": "Mo"}))
    await pages[-1].sees("Mo joins")
    await asyncio.gather(*(page.close() for page in (ada, *pages)))
    return {"the wait while a hero is added": stall}


@pytest.mark.parametrize("measure", [on_a_sheet, at_a_table])
def test_a_long_game_against_a_short(benchmark, tmp_path, measure):
    def both():
        with Hosted(tmp_path / "data", *QUICK, "--new-browsers-per-hour", "999") as server:
            return [asyncio.run(measure(page_of(server), moves)) for moves in (SHORT, LONG)]

    short, long = benchmark.pedantic(both, rounds=1)
    for name in short:
        benchmark.extra_info[f"{name}, ms"] = [round(1000 * one[name], 1) for one in (short, long)]
    assert all(long[name] < 3 * short[name] for name in short)
