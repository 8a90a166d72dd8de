import ast
import asyncio
import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Barrier
from types import SimpleNamespace

import pytest

import dicebox
from dicebox.core import language
from dicebox.core.catalogs import load_catalog
from dicebox.core.language import _, current_language, in_context, plural, speaking
from scripts import messages
from tests.tui.driving import playing

PO = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"

msgid "Roll"
msgstr "Lancer"

msgctxt "bread"
msgid "Roll"
msgstr "Petit pain"

#, fuzzy
msgid "Keep"
msgstr "Donjon"
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "fr.po").write_text(PO, encoding="utf-8")
    monkeypatch.setattr(language, "_roots", [tmp_path])
    language.catalog.cache_clear()
    yield tmp_path
    language.catalog.cache_clear()


def test_every_entry_of_every_catalog_is_spoken():
    entries = [entry for catalog in messages.read_catalogs().values() for entry in catalog]
    french = language.catalog("fr")
    for entry in entries:
        if entry.msgid_plural:
            said = tuple(french.ngettext(entry.msgid, "", count) for count in (0, 2))
        else:
            said = (french.gettext(messages.key(entry)),)
        assert said == messages.forms(entry)
    assert len(entries) > 500


def test_a_context_has_its_own_translation_and_a_fuzzy_entry_is_ignored(package):
    assert in_context("bread", "Roll") == "Roll"
    with speaking("fr"):
        assert (_("Roll"), in_context("bread", "Roll")) == ("Lancer", "Petit pain")
        assert (_("Keep"), _("")) == ("Keep", "")
        assert plural("{count} elf", "{count} elves", -1) == "-1 elf"


def test_a_catalog_is_compiled_once_and_again_when_a_source_changes(package, monkeypatch):
    load_catalog(package, "fr")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "polib", None)
        assert load_catalog(package, "fr").gettext("Roll") == "Lancer"
    (package / "fr.po").write_text(PO.replace("Lancer", "Rouler"), encoding="utf-8")
    assert load_catalog(package, "fr").gettext("Roll") == "Rouler"


@pytest.mark.parametrize("kept", [0, 10, 100])
def test_a_compiled_catalog_that_is_cut_short_is_made_again(package, kept):
    load_catalog(package, "fr")
    (package / "fr.mo").write_bytes((package / "fr.mo").read_bytes()[:kept])
    assert load_catalog(package, "fr").gettext("Roll") == "Lancer"


def test_french_needs_no_right_to_write(package):
    (package / "fr.mo").mkdir()  # which even root cannot replace with a file
    assert load_catalog(package, "fr").gettext("Roll") == "Lancer"
    assert sorted(path.name for path in package.iterdir()) == ["fr.mo", "fr.po"]


async def test_tasks_and_their_threads_speak_two_languages_at_once():
    game, both_inside = dicebox.new("decathlon", ["Ada"]), Barrier(2, timeout=30)

    async def page(code):
        with speaking(code):
            await asyncio.to_thread(both_inside.wait)
            return str(game), await asyncio.to_thread(str, game)

    french, english = await asyncio.gather(page("fr"), page("en"))
    assert all("Disque" in text for text in french) and all("Discus" in text for text in english)
    assert current_language() == "en"


def test_set_language_reaches_other_cells_and_threads():
    copy_context().run(dicebox.set_language, "fr")  # as a notebook runs a cell
    with ThreadPoolExecutor() as pool:
        assert current_language() == pool.submit(current_language).result() == "fr"


async def test_g_switches_the_app_and_its_threads_but_not_the_process():
    heard = []
    with speaking("en"):
        async with playing(dicebox.new("decathlon", ["Ada"])) as player:
            await player.press("g")
            player.app.background.start("test", current_language, heard.append, heard.append)
            await player.until(lambda: heard)
            assert "Nouvelle partie" in player.text
    assert (heard, current_language()) == (["fr"], "en")


def _run_on_import(node):
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield child
            yield from _run_on_import(child)


def test_only_the_command_line_translates_on_import():
    """It alone has one language for the life of its process."""
    folders = {
        path.relative_to(package).parts[0]
        for package in (messages.LIBRARY, messages.APP)
        for path in package.rglob("*.py")
        for node in _run_on_import(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "translated")
    }
    assert folders == {"cli"}


def test_on_windows_the_language_is_that_of_its_menus_unless_a_variable_says(monkeypatch):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0C0C)  # French, in Canada
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert language.locale_language({}) == "fr"
    assert language.locale_language({"LANG": "en_GB"}) == "en"
