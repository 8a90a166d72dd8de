"""The first launch, and the person's name."""

import json

import pytest

import dicebox
from dicebox.disk.files import home
from dicebox.profile.bests import read_bests
from dicebox.profile.folder import Folder
from dicebox.profile.puzzle_log import PuzzleLog
from dicebox.training.puzzle import Puzzle
from tests.tui.driving import decathlon, playing


@pytest.mark.parametrize(("language", "title"), [("en", "Welcome"), ("fr", "Bienvenue")])
async def test_the_first_launch_asks_the_name_once(language, title):
    async with playing(welcome=True, player="Pi", language=language) as player:
        box = [row for row in player.rows if any(game in row for game in ("athlon  ", "Galilée  "))]
        assert title in player.text and box and "…" not in "".join(box)
        await player.burst(*"robo", "enter")
        assert title in player.text
        await player.burst("ctrl+u", *"Léa", "enter", "enter")
        assert player.game.history[0].player == "Léa"
    assert all("Léa" in game.players for game in dicebox.resume().values())
    async with playing(welcome=True) as player:
        assert title not in player.text and player.app.settings.name == "Léa"


async def test_enter_alone_goes_to_the_game():
    async with playing(welcome=True) as player:
        await player.burst("enter", "enter")
        assert player.game.history[0].player == "Player"


@pytest.mark.parametrize(("keys", "kind"), [(["down"], "galilee"), (["up"], "sixes")])
async def test_the_welcome_chooses_the_game_and_loads_none_before(keys, kind):
    async with playing(welcome=True) as player:
        assert not player.app.own_games.tabs
        await player.burst(*"Ada", *keys, "enter", "enter")
        assert (player.game.kind, player.game.history[0].player) == (kind, "Ada")


async def test_a_click_chooses_a_game_and_escape_gives_no_name():
    async with playing(welcome=True) as player:
        await player.click("Galilée")
        await player.press("escape")
        assert "First to 100" in player.text and player.game.players[0] == "Player"


async def test_someone_with_data_is_not_asked_and_can_take_over_the_records_of_player():
    async with playing(decathlon("hurdles", ["Player"])) as player:
        await player.burst("r", "k")
    solved = Puzzle(player.game.undo())
    PuzzleLog(Folder(home()), "Player").note(solved, True, repeat=True)
    async with playing(welcome=True) as player:
        assert "Welcome" not in player.text
        await player.burst(".", *"your name", "enter", *"Ada", "enter")
        assert "of “Player” belong to Ada?" in player.words
        await player.burst("y")
    assert {best.player for best in read_bests(Folder(home()))} == {"Ada"}
    assert list(PuzzleLog(Folder(home()), "Ada").unsolved([solved])) == []


@pytest.mark.parametrize("name", ["\x1b[31m", "W" * 33])
async def test_a_name_spoilt_in_the_settings_is_passed_over(name):
    home().mkdir()
    (home() / "settings.json").write_text(json.dumps({"format": 1, "name": name, "theme": "felt"}))
    async with playing() as player:
        assert (player.game.players[0], player.app.theme) == ("Player", "felt")


async def test_any_players_name_can_be_corrected_once_the_game_has_begun():
    async with playing(decathlon("hurdles", ["Ada", "Ob", "Cy"])) as player:
        await player.burst("r", "k", "r", "k")
        before = player.game
        await player.burst(
            ".", *"correct a name", "enter", "down", "enter", "ctrl+u", *"cy", "enter"
        )
        assert "plays in this game already" in player.words
        await player.burst("ctrl+u", *"Bo", "enter")
        assert (player.game.players, player.game.standing) == (("Ada", "Bo", "Cy"), before.standing)
        await player.burst("r", "k")
    assert dicebox.resume()["decathlon"] == dicebox.archive()[0]
    assert {best.player for best in read_bests(Folder(home()))} == {"Ada", "Bo", "Cy"}


async def test_what_an_older_dicebox_set_aside_is_offered_back():
    async with playing(decathlon("hurdles", ["Léa", "Bo"]), welcome=True) as player:
        await player.burst(*"Léa", "enter", *"rkrkt")
        game, theme = player.game, player.app.theme
    for name in ("settings", "session", "records"):
        (home() / f"{name}.json").rename(home() / f"{name}-unreadable-20260101-000000.json")
    async with playing(welcome=True) as player:
        await player.until(lambda: "Take them back?" in player.words)
        await player.burst("escape", "r")
    async with playing() as player:
        assert "Take them back?" not in player.words
        await player.burst(".", *"files set aside", "enter", "y")
        assert (player.game, player.app.theme, player.app.settings.name) == (game, theme, "Léa")
    assert {best.player for best in read_bests(Folder(home()))} == {"Léa", "Bo"}
    assert dicebox.load(home() / "saves" / "Unfinished Decathlon.json").history


async def test_a_code_pasted_into_the_welcome_is_opened():
    run = dicebox.autoplay(dicebox.new("decathlon", ["Bo"], duplicate=True), "casual")
    async with playing(welcome=True) as player:
        await player.paste(dicebox.share(run))
        await player.until(lambda: "Bo has finished a Decathlon" in player.words)
        await player.burst("enter", *"Ada", "enter")
        assert (player.game.players, player.game.seed) == (("Ada",), run.seed)
