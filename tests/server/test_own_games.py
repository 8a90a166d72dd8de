"""Anyone's game on a real server, with a phone and a terminal at one table."""

import re

from tests.conftest import PIG
from tests.server.hosting import Hosted, Player, new_key, until
from tests.server.phones import Phone, page_of

OPTIONS = "--web", "0", "--move-gap-ms", "0", "--bot-pause-ms", "0", "--taps-per-second", "1000"
GAMES = "--with", PIG, "--with", PIG.parents[2] / "tests" / "own_games.py"


async def test_a_table_is_played_and_outlasts_a_start_without_its_game(data):
    with Hosted(data, *OPTIONS, first=GAMES) as server:
        ada = await Phone(page_of(server)).named("Ada")
        assert "Little Farkle" in ada.text
        await ada.tap("go", "/pad/farkle"), await ada.tap("send")
        link = await ada.creates("golf", "Ada", **{"allow-typed_dice": "on", "allow-hints": "on"})
        path, key = ada.path, new_key()
        bo = await Player.arrive(server.port, key, "bo", size=(120, 30))
        await bo.joins(re.search(r"/t/(\w{4})", link)[1])
        await until(lambda: ada.moves == ["drive", "mark [/] <i>safe"], lambda: ada.text)
        await ada.tap("hint")
        await ada.sees("Chance to win")
        await ada.tap("way", "faces"), await ada.tap("play", "drive"), await ada.tap("key", 17)
        assert "Drive" in ada.text and "Your turn" not in ada.text
        await ada.tap("typed")
        await bo.sees("Ada: drive. The dice show 17")
        await bo.does("2", r"Bo: mark \[/] <i>safe")
        await ada.sees(r"Bo: mark \[/] <i>safe")
        assert "dx-pointed" in ada.screen["html"]
        bo.drop(), await ada.hang_up(), await bo.reading

    for first, said in (
        ((), "is kept, but the server lacks the game 'golf'"),
        (GAMES, "Ada: drive. The dice show 17"),
    ):
        with Hosted(data, *OPTIONS, first=first) as server:
            ada.home = page_of(server)
            assert "farkle" in (await ada.open("/")).text.lower()
            assert ("Set aside: 0" if first else "lacks the game 'farkle'") in await ada.tap(
                "go", "/own/1"
            )
            await ada.tap("go", path)
            await ada.sees(f"(?i){said}")
            if not first:
                stranger = await Phone(ada.home).open(path)
                assert "leads to no table" in stranger.text
                await stranger.close()
            bo = await Player.arrive(server.port, key, "bo", size=(120, 30))
            bo.drop(), await ada.hang_up(), await bo.reading
    await ada.close()
    assert "unknown game 'golf'" in (data / "server.log").read_text()


async def test_a_champion_plays_it_at_a_table_and_the_game_is_kept(data):
    with Hosted(data, *OPTIONS, first=GAMES) as server:
        ada = await Phone(page_of(server)).named("Ada")
        await ada.creates("pig", "Ada", bot1="champion", goal="10", league="Sty")
        while "wins!" not in ada.text:
            await until(lambda: ada.moves or "wins!" in ada.text, lambda: ada.text)
            await ada.tap("play", "roll")
        await ada.sees("Sty · 1 game")
        await ada.tap("go", f"{ada.path}/review")
        await ada.sees("(?i)luck")
        await ada.close()
    assert "Traceback" not in (data / "server.log").read_text()


async def test_a_move_may_be_a_number(data):
    mine = data.parent / "mine.py"
    mine.write_text(PIG.read_text().replace('"hold"', '"3"'))
    with Hosted(data, *OPTIONS, first=("--with", mine)) as server:
        ada = await Phone(page_of(server)).named("Ada")
        await ada.creates("pig", "Ada", bot1="casual")
        assert "Ada: 3." in await ada.tap("play", "3")
        await ada.close()
