import sys
from pathlib import Path

import pytest

PIG = Path(__file__).parent.parent / "examples" / "pig" / "pig.py"


@pytest.fixture
def door(monkeypatch):
    """The games that a test lets in are gone after it."""
    from dicebox.games.own import door
    from dicebox.spec.registry import KINDS

    monkeypatch.setattr(KINDS, "known", dict(KINDS.known))
    monkeypatch.setattr(door, "files", {})
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield door
    for name in door.files:
        del sys.modules[name]


@pytest.fixture
def with_pig(door):
    door.run_file(PIG)
