"""Names match as people mean them, and a stored game keeps the names that it had."""

import pickle

import pytest

import dicebox
from dicebox import IllegalMove, SetupError
from dicebox.core.names import name_key
from dicebox.profile.renaming import with_player_renamed

ALIKE = [
    ("Ogre's dog", "Ogre’s dog"),
    ("Ogre’s dog", "OGRE´S\u00a0DOG"),
    ('Bob "Axe"', "Bob « Axe »"),
    ("Jean-Luc", "Jean – Luc"),
    ("Zoé ❤", "Zoe\u0301 ❤\ufe0f"),
]
# Release 1.2 made it: alike names in its set-up, and more from `foe`, `foes` and `join`.
CODE = (
    "dbx1n245x0haywF99pB9f3hBIPLK1EhIWktlULHmoz1HCw5H73hYy3hCBhzXvEyhOFPkDml04h1EhIWktlULHig4hY"
    "z2hCIlFLghXZACknV3hpMpuvuLN0QBqzaKe7b452zb2EhIWktlULHmowFFwiZOKwMiEXw6ZHRwbnSHRwB2jMV23miV"
    "DinE3uEMz27ZcQsVpesxQq7LAcebVgNwNeJEmrLpeQVN0QvdwjE92fmmVHiiEhIWktlULH1KwQ2LLVkfx"
)
FOES = {"Ogre's dog": 3, "Ogre’s dog": 1, "Al's 1": 1, "Al’s 1": 2, "Jo-Jo": 1, "Jo–Jo": 4}


@pytest.mark.parametrize(("name", "typed"), ALIKE)
def test_another_spelling_is_the_same_foe_hero_or_player(name, typed):
    fight = dicebox.new("sixes", ["Kai"], foes={name: 1}).play(f"foe {typed} 3")
    assert fight.play("roll 1", [6]).play(f"hit {typed}: ouch").foes == {name: 2}
    groups = fight.play(f"foes {name} x1 1").play(f"foes {typed} x1 1")
    assert list(groups.foes) == [name, f"{name} 1", f"{name} 2"]
    assert dicebox.loads(dicebox.dumps(groups)).foes == groups.foes
    party = dicebox.new("sixes", ["Kai", name], late=[typed], bots={typed: "casual"})
    assert party.play(f"join {typed}").present == ("Kai", name) and party.bots == {name: "casual"}
    with pytest.raises(SetupError, match="used twice"):
        dicebox.new("galilee", [name, typed])
    with pytest.raises(SetupError, match="used twice"):
        fight.next_scene({typed: 1})


def test_accents_and_words_still_tell_names_apart():
    scene = dicebox.new("sixes", ["Zoé", "Zoe"], foes={"Ogre's": 1, "Ogres": 1})
    with pytest.raises(IllegalMove, match="unknown foe"):
        scene.play("roll 1", [6]).play("hit Ogre")


def test_a_stored_game_with_both_spellings_replays_as_it_was_played():
    game = dicebox.loads(CODE)
    replayed = game.rewind(0)
    for record in game.history:
        replayed = replayed.play(str(record.move), record.dice)
    for copy in (
        game,
        replayed,
        dicebox.loads(dicebox.dumps(game)),
        pickle.loads(pickle.dumps(game)),
        game.correct(0, [6, 2]),
        game.play("join Liv"),
        game.next_scene(),
        with_player_renamed(game, "Kai", "Cy"),
    ):
        assert copy.foes == FOES and copy.present[1:3] == ("O'Neil", "O’Neil")
    assert dicebox.share(game) == CODE
    assert game.play("foe OGRE’S DOG 9").foes == FOES | {"Ogre’s dog": 9}


def test_the_key_that_a_history_stores_is_as_released():
    assert name_key("O’Neil – Zoé") == "o’neil – zoe\u0301"
