"""The page's screens and taps, through its socket. tests/browser has them in Chromium."""

import pytest

from tests.tui.server.hosting import Hosted
from tests.tui.server.phones import Phone, page_of

HURDLES = {"events-hurdles": "on", "order": "1"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    quick = "--move-gap-ms", "0", "--bot-pause-ms", "0"
    with Hosted(tmp_path_factory.mktemp("page") / "data", "--web", "0", *quick) as server:
        yield server
    assert "Traceback" not in server.errors.read_text() + (server.data / "server.log").read_text()


@pytest.fixture
async def phone(hosted):
    phones = []

    def make(language="en"):
        phones.append(Phone(page_of(hosted), language))
        return phones[-1]

    yield make
    for each in phones:
        await each.close()


async def seated(phone, kind="decathlon", **fields):
    ada = await phone().named("Ada")
    bo = await phone("fr").open(await ada.creates(kind, "Ada", **fields))
    await bo.tap("sit", name="Bo")
    await ada.sees("Your turn|to play")
    return ada, bo


async def play_out(*phones):
    while "dx-over" not in phones[0].screen["html"]:
        for each in phones:
            await each.tap("play", each.moves[-1]) if each.moves else await each.tap("step")


async def test_two_languages_play_a_game_at_one_table_and_go_on_to_a_rematch(phone):
    ada, bo = await seated(phone, **HURDLES)
    await play_out(ada, bo)
    await ada.sees(r"wins?!")
    await bo.sees(r"gagne")
    first = ada.path
    await ada.tap("rematch")
    await bo.sees("Accepter la revanche")
    await bo.tap("rematch")
    assert first != ada.path == bo.path


async def test_a_game_master_directs_an_evening_from_a_phone(phone):
    ada = await phone().named("Ada")
    link = await ada.creates("sixes", "Ada", pools0="2d6+1d8", bot1="casual", typed_dice="on")
    bo = await phone().open(link)
    await bo.tap("sit", name="Bo")
    await ada.sees("Bo to play")
    assert "roll" not in ada.moves and "end" not in bo.moves
    assert "the game master changes a pool" in await bo.tap("plan", "roll 24")
    await ada.tap("play", "leave Robo")
    await bo.sees("Robo sits out")
    await bo.tap("play", "roll", note="listens")
    await ada.sees("Bo rolls")
    await ada.tap("correct", corrected="5 1 8")
    await bo.sees("brings the complication")
    await ada.tap("play", "end")
    await ada.tap("sequel")
    await bo.sees("Scene 2 begins")
    assert bo.home + bo.path == link
    await bo.tap("play", "pass")
    await bo.tap("go", f"{bo.path}/review")
    await bo.sees("Scene 1 · Round 1.*“listens”.*Scene 2 · Round 1")
