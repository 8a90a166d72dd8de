"""What every tab and dialog has in common: the footer, the help, the palette and pasted codes."""

import pytest

import dicebox
from dicebox.saves.aids import REAL_DICE, tagged
from tests.tui.driving import decathlon, playing

SCENE = dicebox.new("sixes", ["Kai", "Mira"], foes={"Rat": 1, "Ogre": 9}, seed=1)
GAMES = [decathlon("discus"), dicebox.new("galilee", ["Ada", "Bo"], seed=1), SCENE]


async def test_a_pasted_code_is_painted_without_another_key():
    game = dicebox.new("galilee", ["Ada", "Bo"], seed=1)
    async with playing(game) as player:
        await player.press("shift+tab", "tab")  # the Decathlon has been on show
        await player.paste(dicebox.share(decathlon("discus", ["Zoé"]).play("roll", [2] * 5)))
        assert "Zoé rolls 2 2 2 2 2" in player.text and "Keep" in player.rows[-1]


async def test_the_palette_pages_as_soon_as_it_opens():
    async with playing(*GAMES) as player:
        await player.burst(".", "pageup", "pagedown", "pagedown", "pagedown", "up", "pageup")
        await player.burst("pageup", "pageup", "enter")
        assert player.app.settings.tutor


async def test_a_crowded_footer_keeps_the_way_on_and_the_way_out():
    async with playing(tagged(SCENE, REAL_DICE), language="fr") as player:
        assert "Lancer" not in player.rows[-1]  # it would only ask for the faces
        await player.press("6")
        assert "Entrée Valider  Ret. arr. Effacer" in player.rows[-1]
        await player.press(*"111", "enter", "left", "left")
        assert "Entrée Aider" in player.rows[-1] and ". Plus" in player.rows[-1]
        await player.press("v")
        assert "Échap Fermer" in player.rows[-1]


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_each_games_help_fits_and_keeps_its_keys_apart(language):
    async with playing(*GAMES, language=language) as player:
        for _game in GAMES:
            await player.press("?")
            own, _everywhere = player.text.split("Partout" if language == "fr" else "Everywhere")
            assert ("Nouvelle partie" if language == "fr" else "New game") in own
            assert "↑↓" not in player.rows[-1] and "…" not in player.text
            await player.press("escape", "tab")


@pytest.mark.parametrize("real_dice", [False, True])
async def test_the_help_offers_the_actions_digits_only_where_they_work(real_dice):
    game = SCENE.play("roll", [6, 1, 1, 1])
    async with playing(tagged(game, REAL_DICE) if real_dice else game) as player:
        assert ("2 Tactic" in player.text) != real_dice
        await player.press("?")
        assert ("1-5" in player.text) != real_dice


async def test_the_side_log_follows_a_correction_and_the_language():
    game = decathlon("400m").play("roll", [1, 2]).play("keep").play("roll", [3, 4]).play("keep")
    async with playing(game, size=(160, 48)) as player:
        assert "Ada rolls 1 2." in player.text
        await player.burst("l", "home", "down", "enter", *"55", "enter")
        assert "Ada rolls 5 5." in player.text and "1 2" not in player.text
        await player.press("g")
        assert "Ada lance 5 5." in player.text and "rolls" not in player.text


async def test_a_file_with_no_name_is_asked_for_again():
    async with playing() as player:
        await player.burst("o", "enter", "enter")
        assert "Type the path of a file." in player.text
