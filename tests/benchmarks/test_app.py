"""The app in a real pty at 80×24: its first frame, a key's paint, silence when idle, memory.

Each time is set against a Textual app with one `Static`, measured in alternate rounds.
"""

import compileall
import os
import select
import shutil
import statistics
import sys
import time
from pathlib import Path

import psutil
import pytest

import dicebox
from tests.tui.driving import typed_for
from tests.tui.terminal import DICEBOX, Terminal

ROOT = Path(__file__).parents[2]
SEED = "0"  # its Galilée game lasts long enough to time
ONE_STATIC = """
from textual.app import App
from textual.widgets import Static

class OneStatic(App):
    keys = 0

    def compose(self):
        yield Static("Ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"Key {self.keys}")

OneStatic().run()
"""
BASELINE = (sys.executable, "-c", ONE_STATIC)


@pytest.fixture(scope="module", autouse=True)
def compiled_as_an_installer_would():
    for folder in ("dicebox", "tui", "kernels"):
        compileall.compile_dir(ROOT / folder, quiet=1)


def first_frame(command, sign, **environment):
    """Seconds from starting the process until it has written `sign`."""
    start, output = time.perf_counter(), b""
    with Terminal(*command, **environment) as terminal:
        while sign.encode() not in output:
            assert select.select([terminal.master], [], [], 30)[0], "no frame"
            output += os.read(terminal.master, 1 << 16)
        return time.perf_counter() - start


@pytest.mark.parametrize(
    ("language", "footer", "returning"),
    [("en", "Cancel", False), ("en", "New game", True), ("fr", "Fiche", True)],
    ids=["first launch", "a game under way", "a game under way, in French"],
)
def test_first_frame(benchmark, home, language, footer, returning):
    game = dicebox.autoplay(dicebox.new("decathlon", ["Ada", "Bo"], seed=SEED), "casual")
    ours, baseline = [], []

    def prepare():
        shutil.rmtree(home, ignore_errors=True)
        if returning:
            home.mkdir()
            dicebox.save(dicebox.Session([game.rewind(100)]), home / "session.json")
        baseline.append(first_frame(BASELINE, "Ready"))

    def launch():
        ours.append(first_frame(DICEBOX, footer, LANGUAGE=language))

    benchmark.pedantic(launch, setup=prepare, rounds=15)
    frame, floor = statistics.median(ours), statistics.median(baseline)
    benchmark.extra_info.update(
        seconds=round(frame, 3), one_static=round(floor, 3), ratio=round(frame / floor, 2)
    )
    assert frame / floor <= 1.65


def paint_time(terminal, key):
    """From a key to the last byte of the paint that answers it."""
    start = time.perf_counter()
    terminal.send(key)
    assert select.select([terminal.master], [], [], 5)[0], "the key painted nothing"
    os.read(terminal.master, 1 << 16)
    seconds = time.perf_counter() - start
    while select.select([terminal.master], [], [], 0)[0]:
        os.read(terminal.master, 1 << 16)
        seconds = time.perf_counter() - start
    return seconds


def drain(terminal, quiet):
    while select.select([terminal.master], [], [], quiet)[0]:
        os.read(terminal.master, 1 << 16)


def peak_memory(process):
    status = Path(f"/proc/{process.pid}/status")
    if status.exists():
        return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
    return psutil.Process(process.pid).memory_info().rss


@pytest.mark.parametrize(
    ("setup", "keys"),
    [
        ("decathlon --players Ada,Bo", 150),
        ("decathlon --players A,B,C,D,E,F --scoring medals", 150),
        ("galilee --players Ada,Bo", 40),
        ("sixes --players Kai,Mo", 60),
    ],
)
def test_key_to_paint(benchmark, setup, keys):
    """With the tumble and the chance-to-win bar on, as on a first launch."""
    kind, ours, baseline = setup.split()[0], [], []
    with (
        Terminal(*DICEBOX, "play", *setup.split(), "--seed", SEED) as terminal,
        Terminal(*BASELINE, TEXTUAL_FPS="240") as bare,
    ):
        terminal.expect("Rules")
        bare.expect("Ready")
        drain(terminal, 1)

        def between_keys():
            drain(terminal, 0.1)
            baseline.append(paint_time(bare, b"\r"))
            drain(bare, 0.02)

        def press():
            ours.append(paint_time(terminal, typed_for(dicebox.resume()[kind]).encode()))

        benchmark.pedantic(press, teardown=between_keys, rounds=keys)
        for key in b"hi":  # the coach and the rules, for the peak of memory
            terminal.send(bytes([key]))
            drain(terminal, 1)
        idle_bytes, peak = len(terminal.read(3)), peak_memory(terminal.process)
    slow, floor = (statistics.quantiles(times, n=20)[-1] for times in (ours, baseline))
    benchmark.extra_info.update(
        p95_ms=round(1000 * slow, 1),
        one_static_p95_ms=round(1000 * floor, 1),
        ratio=round(slow / floor, 2),
        peak_mb=round(peak / 1e6),
        idle_bytes=idle_bytes,
    )
    assert idle_bytes == 0 and slow / floor <= 5 and peak < 90e6
