import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace

import polib

import dicebox
import dicebox_tui
from dicebox.core import language


def test_catalogs_are_read_as_polib_reads_them():
    roots = [Path(module.__file__).parent for module in (dicebox, dicebox_tui)]
    expected = {
        entry.msgid: tuple(entry.msgstr_plural.values()) or (entry.msgstr,)
        for root in roots
        for path in sorted(root.rglob("fr.po"))
        for entry in polib.pofile(str(path)).translated_entries()
    }
    assert len(expected) > 500 and language.catalog("fr") == expected


def test_on_windows_the_language_is_that_of_its_menus_unless_a_variable_says(monkeypatch):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0C0C)  # French, in Canada
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert language.locale_language({}) == "fr"
    assert language.locale_language({"LANG": "en_GB"}) == "en"
