"""Whole games at 80×24, pressing every key that the footer advertises."""

import pytest

import dicebox
from tests.tui.driving import playing

GAMES = {
    "decathlon": dicebox.new("decathlon", ["Ada", "Bo"], seed=5, bots={"Bo": "expert"}),
    "galilee": dicebox.new(
        "galilee", ["Ada", "Bo"], seed=5, bots={"Bo": "champion"}, choose_left=True
    ),
    "sixes": dicebox.new(
        "sixes", ["Kai", "Mo"], seed=5, pools={"Kai": 9}, foes={"Rat": 2, "Ogre": 6}
    ),
}
EXPECTED = {
    "decathlon": {"enter", "r", "s", "1", "right", "k", "h", "u", "c", "f", "n", "."},
    "galilee": {"enter", "1", "left", "h", "u", "f", "n", "."},
    "sixes": {"enter", "right", "space", "down", "s", "c", "h", "u"},
}
LOOKING_BACK = {
    "decathlon": "Costliest mistakes",
    "galilee": "Erreurs les plus coûteuses",
    "sixes": "Récit",
}


async def try_out(player, command):
    """Press an advertised key: it must be accepted, and change the screen or the game."""
    key, front, game = command.key, player.app.main.front, player.game
    before = player.text
    await player.press(key)
    assert player.text != before or player.game != game, command
    refusal = player.app.message
    picks = command.label in ("Pick", "Choisir")  # a forbidden die is refused, with the reason
    assert refusal is None or refusal[1] != "warn" or picks, (command, refusal)
    if player.app.screen is not player.app.main:
        await player.press("escape")
    player.app.main.bring_forward(front.key)
    await player.settle()


@pytest.mark.parametrize(
    ("kind", "language"), [("decathlon", "en"), ("galilee", "fr"), ("sixes", "fr")]
)
async def test_a_whole_game(kind, language):
    tried = set()
    async with playing(GAMES[kind], language=language) as player:
        while not player.game.over:
            assert not any("…" in row for row in player.rows), player.text
            fresh = [c for c in player.advertised() if (c.key, c.label.split()[0]) not in tried]
            if fresh:
                tried.add((fresh[-1].key, fresh[-1].label.split()[0]))
                await try_out(player, fresh[-1])
            else:
                await player.choose()
        final = player.game
        assert player.game.winners[0] in player.text and "★" in player.text
        await player.press("enter")
        assert LOOKING_BACK[kind] in player.text
        await player.press("escape", "q")
    assert {key for key, _ in tried} >= EXPECTED[kind]
    assert dicebox.resume()[kind] == final


async def test_the_first_launch_is_playable_and_the_next_resumes():
    async with playing(player="Ada") as player:
        await player.press("enter", "tab", "enter", "tab", "enter")
        left = player.app.own_games.session
        assert [len(game.history) for game in left.values()] == [1, 1, 1]
        screen = player.text
    assert dicebox.resume() == left and left["galilee"].players == ("Ada", "Robo")
    async with playing() as player:
        assert player.text == screen
