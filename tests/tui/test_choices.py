"""The player makes every real choice, and none other."""

import pytest

import dicebox
from dicebox_tui.tabs import bot_player
from tests.tui.driving import decathlon, playing

HOUSE_RULE = dicebox.new("galilee", ["Ada", "Bo"], order="seats", choose_left=True)
CHOICES = {  # a position, what the screen offers, and one key with the move that it makes
    "run": (
        decathlon("100m").play("roll", [5, 5, 4, 6]),
        "k Keep: 8 points r Rethrow: 5 left",
        ("k", "keep"),
    ),
    "shot put": (
        decathlon("shot-put").play("roll", [5]),
        "r Roll: a 1 fouls s Stop on 5",
        ("s", "stop"),
    ),
    "dice to pick": (
        decathlon("discus").play("roll", [1, 2, 3, 4, 6]),
        "1-5 Pick dice to keep k Keep 2 4 6: 2 dice left",
        ("k", "keep 2 4 6"),
    ),
    "discus": (
        decathlon("discus").play("roll", [1, 2, 3, 4, 6]).play("keep 2 4 6"),
        "r Roll 2 dice: 25% to foul s Stop on 12",
        ("r", "roll"),
    ),
    "high jump": (
        decathlon("high-jump"),
        "r Jump: 3 misses and out s Skip to 12",
        ("s", "skip"),
    ),
    "pole vault": (
        decathlon("pole-vault"),
        "1-8 Jump with that many dice s Skip to 12",
        ("3", "roll 3"),
    ),
    "house rule": (HOUSE_RULE.play("roll", [3, 2]), "1 Go 2 anticlockwise.", ("2", "left 2")),
}


@pytest.mark.parametrize("name", CHOICES)
async def test_enter_only_points_at_the_options_and_one_key_chooses(name):
    game, offered, (key, move) = CHOICES[name]
    async with playing(game) as player:
        assert offered in player.words and "Enter" not in player.text
        await player.burst(*["enter"] * 5)
        assert player.game == game and "Your choice:" in player.rows[-2]
        await player.burst(key)
        assert player.game == game.play(move)


async def test_an_arrow_marks_a_move_for_enter_and_says_what_it_needs():
    async with playing(decathlon("pole-vault")) as player:
        await player.burst("right", "right")
        assert "Enter Jump with 3 dice: needs 10, and no 1" in player.words
        await player.burst("enter")
        assert player.game.history[-1].move == "roll 3"


async def test_a_forced_keep_plays_itself_and_the_next_throw_waits(monkeypatch):
    monkeypatch.setattr(bot_player, "BEAT", 0.01)
    game = decathlon("100m")
    for _ in range(6):
        game = game.play("roll")
    async with playing(game) as player:
        await player.until(lambda: player.game == game.play("keep"))
        assert player.app.main.front.match.forced_move is None
        await player.press("u")
        assert player.game == game.undo()
