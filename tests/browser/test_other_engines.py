"""A game in WebKit and in Firefox, each driven by the protocol that it has built in."""

import asyncio
import json
import os
import re
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp
import psutil
import pytest

from tests.browser.handsets import QUICK, free_ports
from tests.server.hosting import HOST, PATIENCE, Hosted, stored_moves

# It reaches nothing but the game's server.
FIREFOX_SETTINGS = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    **{f"network.proxy.{scheme}": HOST for scheme in ("http", "ssl")},
    "network.dns.disabled": True,
}


async def patiently(attempt):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(aiohttp.ClientConnectionError):
                if found := await attempt():
                    return found
            await asyncio.sleep(0.05)


@asynccontextmanager
async def started(folder, *command, **environment):
    with (folder / "browser.log").open("w") as log:
        environment |= {"HOME": str(folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        process = psutil.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        async with aiohttp.ClientSession() as http:
            yield http
    finally:
        family = [*process.children(recursive=True), process]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait(PATIENCE)


@asynccontextmanager
async def webkit(folder, port, _closed):
    async def call(path, **body):
        async with http.post(f"http://{HOST}:{port}/session{path}", json=body) as reply:
            return (await reply.json())["value"]

    async def evaluate(script):
        return await call(f"/{session}/execute/sync", script=f"return {script}", args=[])

    command = "xvfb-run", "-a", "WebKitWebDriver", f"--host={HOST}", f"--port={port}"
    async with started(folder, *command, WEBKIT_DISABLE_COMPOSITING_MODE="1") as http:
        session = (await patiently(lambda: call("", capabilities={})))["sessionId"]
        yield lambda url: call(f"/{session}/url", url=url), evaluate


@asynccontextmanager
async def firefox(folder, port, closed):
    async def call(method, **params):
        await line.send_json({"id": next(numbers), "method": method, "params": params})
        return (await line.receive_json()).get("result", {})

    async def evaluate(script):
        done = await call("script.evaluate", expression=script, target=tab, awaitPromise=False)
        return done.get("result", {}).get("value")

    settings = FIREFOX_SETTINGS | {f"network.proxy.{s}_port": int(closed) for s in ("http", "ssl")}
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(v)});" for key, v in settings.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = "firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", port
    async with started(folder, *command) as http:
        line, numbers = (
            await patiently(lambda: http.ws_connect(f"ws://{HOST}:{port}/session")),
            count(),
        )
        await call("session.new", capabilities={})
        tab = {"context": (await call("browsingContext.create", type="tab"))["context"]}
        yield (
            lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab),
            evaluate,
        )


@pytest.mark.parametrize("engine", [webkit, firefox])
async def test_a_game_through_a_reload_and_a_restart(engine, tmp_path):
    async def holds(script):
        return await evaluate(f"Boolean({script})") is True

    def shows(selector):
        return patiently(lambda: holds(f"document.querySelector({json.dumps(selector)})"))

    async def tap(selector):
        ready = json.dumps(f"body:not(.offline) [aria-busy=false] {selector}")
        await patiently(
            lambda: holds(f"[document.querySelector({ready})].map(e => e && !e.click())[0]")
        )

    async def fill(name, text):
        await shows(f"[name={name}]")
        await evaluate(
            f"""[document.querySelector('[name={name}]')].map(field => (field.value = '{text}',
                field.dispatchEvent(new Event('input', {{ bubbles: true }}))))[0]"""
        )

    async def play(moves):
        while stored_moves(data) < moves and not await holds("document.querySelector('.dx-over')"):
            await tap(":is(.dx-mine .dx-dock [data-do=play], .dx-over .dx-verdict)")

    ssh, web, driver, closed = free_ports(4)
    data, options = tmp_path / "data", ("--port", ssh, "--web", web, *QUICK)
    async with engine(tmp_path, driver, closed) as (go, evaluate):
        with Hosted(data, *options):
            await go(f"http://{HOST}:{web}/new/galilee")
            await fill("name", "Ada"), await tap("[data-do=name]")
            await fill("bot1", "casual"), await tap("[data-do=send]")
            await play(4)
            await tap("[href$=chat]"), await fill("text", "half")
            await go(await evaluate("location.href"))
            await shows("[name=text]")
            assert await evaluate("document.querySelector('[name=text]').value") == "half"
            await tap(".dx-back"), await play(8)
        await shows("body.offline")
        with Hosted(data, *options):
            await play(10_000)
            assert re.search("wins?!", await evaluate("document.body.innerText"))
            assert not await holds("document.getElementById('too-old').offsetHeight")
    assert "Traceback" not in (data / "server.log").read_text()
