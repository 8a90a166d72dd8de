from pathlib import Path

import pytest

import dicebox
from dicebox.pages.report import Page
from tests.tui.driving import decathlon, playing


async def test_setting_up_a_championship():
    async with playing() as player:
        await player.burst("n", *"Léa", "down", "down", *"[/]")
        await player.burst("tab", "left", "down", "down", "right", "down", "right")
        await player.burst(
            "down", "down", "*", "space", "left", "space", "down", "right", "down", "down"
        )
        await player.burst(*"Family", "down", *"noël", "enter")
        assert player.game == dicebox.new(
            "decathlon",
            ["Léa", "Robo", "[/]"],
            seed="noël",
            league="Family",
            bots={"Robo": "casual", "[/]": "champion"},
            events=["100m", "1500m"],
            scoring="medals",
            order="seats",
        )
        assert "[/]" in player.text and "real dice" in player.rows[0]


async def test_a_bad_form_is_refused_and_nothing_typed_is_lost():
    async with playing() as player:
        await player.burst("n", *"Ada", "down", *"ada", "enter")
        assert "'ada' is used twice" in player.words
        await player.burst("m", "enter")
        assert player.game.players == ("Ada", "adam")


async def test_setting_up_a_scene():
    async with playing(dicebox.new("sixes", ["Kai"])) as player:
        await player.burst("n", "tab", "tab", "1", "2", "down", "down", "down")
        await player.burst(*"Ogre", "tab", "right", "enter")
        assert (player.game.pools, player.game.foes) == ({"Kai": 12}, {"Ogre": 2})


async def test_a_field_follows_the_others_until_it_is_set():
    async with playing(decathlon("100m")) as player:
        await player.burst("n")
        duplicate = player.app.screen.entries["duplicate"]
        assert duplicate.value
        await player.burst("down", *"Bo")
        assert not duplicate.value
        duplicate.take_focus()
        await player.burst("right", "enter")
        assert player.game.options.duplicate and player.game.players == ("Ada", "Bo")


async def test_an_action_with_no_key_is_in_the_palette_and_its_forms_follow_one_another():
    async with playing(decathlon("hurdles").play("roll", [1, 1, 1, 1, 1])) as player:
        await player.burst(".", *"correct a throw", "enter")
        assert "Ada rolls 1 1 1 1 1" in player.words
        await player.burst("enter", *"22222", "enter")
        assert player.game.dice == (2,) * 5 and "Corrected." in player.rows[-2]


async def test_a_page_is_shown_as_text():
    async with playing() as player:
        player.app.present(Page("[/] Title", ["[b]Prose[/]"], "A note."))
        await player.burst()
        assert all(said in player.text for said in ("[/] Title", "[b]Prose[/]", "A note."))


async def test_a_race_gives_way_to_a_new_game():
    run = dicebox.autoplay(decathlon("100m", ["Bo"], duplicate=True), "casual")
    async with playing(run, player="Ada") as player:
        await player.burst("enter")
        assert player.app.main.front.match.lane
        await player.burst("n", "enter")
        assert player.app.main.front.match.lane is None


async def test_the_palette_leads_to_the_daily_game_and_to_puzzles():
    async with playing() as player:
        await player.burst(".", *"puzzles", "enter")
        assert "All events" in player.text
        await player.burst("escape", ".", *"daily", "enter")
        assert "Every move is saved." in player.text


async def test_a_new_game_over_an_unfinished_one_asks_first():
    game = decathlon("100m").play("roll")
    async with playing(game) as player:
        await player.press("n", "enter")
        assert "is not finished" in player.text
        await player.press("enter")
        assert player.game == game
        await player.press("enter", "y")  # the form has stayed
        assert not player.game.history
        await player.press("o", "enter")
        assert player.game == game


async def test_opening_the_app_on_another_game_asks_too():
    game = decathlon("100m").play("roll")
    async with playing(game):
        pass
    async with playing(decathlon("discus")) as player:
        await player.press("escape")
    assert dicebox.resume()["decathlon"] == game


@pytest.mark.parametrize("name", ["Sunday", "../up: a/b", "con", ".hidden"])
async def test_save_as_and_open(home, name):
    game = decathlon("100m", ["Ada", "Bo"])
    async with playing(game) as player:
        await player.press("w")
        await player.type(name)
        await player.press("enter")
        [path] = (home / "saves").iterdir()
        assert dicebox.load(path) == game and path.name[0] != "."
        await player.press("n", "enter", "o")
        assert any(name in row and "Ada, Bo" in row and " 20" in row for row in player.rows)
        await player.press("enter")
        assert player.game == game


async def test_saving_over_a_file_asks_first_and_python_files_open():
    theirs = dicebox.new("galilee", ["Ada", "Bo"]).play("roll")
    dicebox.save(theirs, "match.json")
    async with playing() as player:
        await player.press("w")
        await player.type("match.json")
        await player.press("enter")
        assert "exists already" in player.text
        await player.press("escape", "o", "enter")
        await player.type("match.json")
        await player.press("enter")
        assert player.game == theirs == dicebox.load(Path("match.json"))


async def test_every_key_in_the_help_works_and_settings_are_kept():
    async with playing(decathlon("100m").play("roll")) as player:
        await player.press("?")
        commands = [c for c in player.app.commands() if len(c.written) == 1]
        assert all(command.described in player.text for command in commands)
        await player.press("escape")
        for key in sorted({command.written for command in commands if command.enabled} - {"q"}):
            before = player.text, player.app.settings
            await player.press(key)
            assert (player.text, player.app.settings) != before, key
            if player.app.screen is not player.app.main or key == "i":
                await player.press("escape")
    async with playing() as player:
        assert "Règles" in player.rows[0] and player.app.theme == "felt"


async def test_a_form_that_opens_as_the_app_ends_is_no_crash():
    async with playing() as player:
        player.app.main.press("n")
        player.app.exit()
    assert player.app.crash is None
