import pytest

from dicebox_tui.tabs import pace


@pytest.fixture(autouse=True)
def patient_bots(monkeypatch):
    """Bots move when a test tells them to, and never behind its back."""
    monkeypatch.setattr(pace, "PAUSE", 3600)
    monkeypatch.setattr(pace, "LONG_PAUSE", 3600)
