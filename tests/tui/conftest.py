import pytest

from dicebox_tui.tabs import bot_player


@pytest.fixture(autouse=True)
def patient_bots(monkeypatch):
    """Bots and forced moves go when a test tells them to, and never behind its back."""
    monkeypatch.setattr(bot_player, "PAUSE", 3600)
    monkeypatch.setattr(bot_player, "LONG_PAUSE", 3600)
    monkeypatch.setattr(bot_player, "BEAT", 3600)
