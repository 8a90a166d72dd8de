import pytest

from scripts.headless_lab import headless_chromium
from tests.browser.handsets import QUICK, House


@pytest.fixture(scope="module")
def chromium():
    with headless_chromium() as browser:
        yield browser


@pytest.fixture
def house(chromium, tmp_path):
    with House(chromium, tmp_path / "data", *QUICK) as house:
        yield house
