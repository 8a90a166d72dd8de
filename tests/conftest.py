import pytest


@pytest.fixture
def with_pig(monkeypatch):
    """A fourth game, and its tab."""
    from dicebox.spec.registry import KINDS
    from dicebox_tui.tabs.plain import PlainTab
    from dicebox_tui.tabs.registry import GAME_TABS
    from tests import pig

    class PigTab(PlainTab[pig.Pig]):
        key = "pig"

    monkeypatch.setitem(KINDS, "pig", pig.SPEC)
    monkeypatch.setitem(GAME_TABS, "pig", lambda: PigTab)
