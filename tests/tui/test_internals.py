"""The private names of Textual and asyncio that the app leans on."""

import ast
import asyncio
import codecs
import inspect
import io
import re
import sys
from pathlib import Path

import pytest
from textual.app import App
from textual.command import CommandPalette
from textual.scroll_view import ScrollView
from textual.widgets import Input

import dicebox_tui
from dicebox_tui import internals
from tests.tui.driving import playing


def test_no_other_module_uses_a_private_name_or_overrides_one_by_chance():
    bases = {base for cls in (App, CommandPalette, ScrollView, Input) for base in cls.__mro__[:-1]}
    source = "".join(inspect.getsource(base) for base in bases if "textual" in base.__module__)
    private = set(re.findall(r"(?:self\.|def )(_[a-z]\w*)", source))
    assert {"_compositor", "_fatal_error"} <= private
    found = []
    for path in Path(dicebox_tui.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        found += [
            (path.name, name) for name in re.findall(r"\b(?:asyncio|textual)[\w.]*\._\w+", text)
        ]
        for node in ast.walk(ast.parse(text)):
            derived = isinstance(node, ast.ClassDef) and node.bases and "textual" in text
            names = re.findall(r"(?:\.|def )(_\w+)", ast.unparse(node)) if derived else []
            found += [(path.name, name) for name in names if name in private]
    assert {(file, name) for file, name in found if file != "internals.py"} == set()


async def test_a_crash_is_kept_and_not_printed(capsys):
    app = internals.QuietApp()
    with pytest.raises(ZeroDivisionError):
        async with app.run_test() as pilot:
            app.call_later(lambda: 1 / 0)
            await pilot.pause()
    assert isinstance(app.crash, ZeroDivisionError) and "Traceback" not in capsys.readouterr().err


def test_the_driver_asks_for_its_decoder_by_the_name_that_is_replaced():
    driver = pytest.importorskip("textual.drivers.linux_driver")
    assert "getincrementaldecoder" in driver.LinuxDriver.run_input_thread.__code__.co_names
    with internals.decoding_keys_with(codecs.IncrementalDecoder):
        assert driver.getincrementaldecoder("utf-8") is codecs.IncrementalDecoder
    assert driver.getincrementaldecoder is codecs.getincrementaldecoder


async def test_the_driver_draws_where_it_is_told(monkeypatch):
    driver = pytest.importorskip("textual.drivers.linux_driver")
    monkeypatch.setattr(driver.signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "__stderr__", None)
    internals.draw_on(terminal := io.StringIO())
    assert terminal in vars(driver.LinuxDriver(App())).values()


async def test_a_loop_can_run_inside_a_paused_one():
    task = asyncio.current_task()
    with internals.outer_loop_paused():
        assert asyncio.run(asyncio.sleep(0, "inner")) == "inner"
    assert asyncio.current_task() is task


async def test_the_screen_and_its_toasts_can_be_read():
    async with playing() as player:
        player.app.toast("[/]")
        await player.settle()
        assert internals.toasts(player.app) == ["[/]"]
        assert internals.screen_rows(player.app)[0].text.startswith(" dicebox")
