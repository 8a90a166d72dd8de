"""Every test and doctest runs in English, in a folder and a data home of its own."""

import gc
import os
import sys

import pytest
from hypothesis import settings

from dicebox.core.language import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

if "PYTEST_XDIST_WORKER" in os.environ:  # each core has a worker already
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

if sys.platform == "win32":  # the server needs Unix, and importing it fails elsewhere
    collect_ignore_glob = [
        "dicebox/server/*",
        "dicebox/tables/*",
        "dicebox/web/*",
        "tui/dicebox_tui/ssh/*",
        "tests/server/*",
        "*/test_server_load.py",
    ]


def pytest_addoption(parser):
    parser.addoption("--redraw", action="store_true", help="Rewrite the pictures of the screens.")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would search every library that the tests import


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEBOX_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LC_NUMERIC", "LANGUAGE", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    set_language(None)
    yield tmp_path / "home"
    set_language(None)
