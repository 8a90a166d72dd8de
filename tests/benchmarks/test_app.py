"""The app in a real pty at 80×24: its first frame, a key's paint, silence when idle, memory."""

import compileall
import os
import select
import statistics
import time
from pathlib import Path

import psutil
import pytest

from tests.tui.terminal import DICEBOX, Terminal

ROOT = Path(__file__).parents[2]
SEED = "0"  # its Galilée game lasts long enough to time


@pytest.fixture(scope="module", autouse=True)
def compiled_as_an_installer_would():
    for folder in ("dicebox", "tui", "kernels"):
        compileall.compile_dir(ROOT / folder, quiet=1)


def test_first_frame(benchmark):
    terminals = []

    def launch():
        terminal = Terminal()
        terminals.append(terminal)
        output = b""
        while b"Next tab" not in output:  # the footer, which is painted last
            assert select.select([terminal.master], [], [], 10)[0], "no frame"
            output += os.read(terminal.master, 1 << 16)

    benchmark.pedantic(launch, teardown=lambda: terminals.pop().__exit__(), rounds=10)
    assert benchmark.stats["median"] < 0.6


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
    times = []
    with Terminal(*DICEBOX, "play", *setup.split(), "--seed", SEED) as terminal:
        terminal.expect("Next tab")
        drain(terminal, 1)
        benchmark.pedantic(
            lambda: times.append(paint_time(terminal, b"\r")),
            teardown=lambda: drain(terminal, 0.1),
            rounds=keys,
        )
        for key in b"hi":  # the coach and the rules, for the peak of memory
            terminal.send(bytes([key]))
            drain(terminal, 1)
        idle_bytes = len(terminal.read(3))
        status = Path(f"/proc/{terminal.process.pid}/status")
        peak = psutil.Process(terminal.process.pid).memory_info().rss
        if status.exists():
            peak = 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
    slow = statistics.quantiles(times, n=20)[-1]
    benchmark.extra_info.update(
        p95_ms=round(1000 * slow, 1), peak_mb=round(peak / 1e6), idle_bytes=idle_bytes
    )
    assert idle_bytes == 0 and slow < 0.03 and peak < 80e6
