"""Anyone's game in the app and in lines."""

import time

import pytest

import dicebox
from dicebox.core.work import announce
from dicebox.games.own.checked import own_move
from dicebox.play.match import Match
from dicebox.profile.settings import Settings
from dicebox_tui.tabs.plain import LETTERS, keys_of
from tests.dicebox.lines.typist import Typist
from tests.own_games import Golf, LittleFarkle
from tests.tui.driving import playing


@pytest.fixture(autouse=True)
def games(with_pig):
    dicebox.register(Golf), dicebox.register(LittleFarkle)


async def test_pig_has_a_tab_with_keys_a_hint_and_an_end():
    game = dicebox.new("pig", ["Ada", "Bo"], seed=1, goal=10, bots={"Bo": "champion"})
    async with playing(game) as player:
        assert "Pig" in player.rows[0] and "r Roll" in player.text and "2 Hold" in player.text
        await player.press("enter")
        assert not player.game.history and "Your choice" in player.text
        await player.until(lambda: not player.app.background.busy)
        await player.press("h")
        assert "★ Roll 70.9%" in player.text
        while not player.game.over:
            await player.burst(*(["r"] if player.game.turn == "Ada" else ["f"]))
        assert f"{player.game.winners[0]} wins!" in player.text
        await player.press("v")
        await player.until(lambda: "Review" in player.text)
    assert dicebox.archive()[-1].kind == "pig" and dicebox.resume()["pig"].over


async def test_every_move_is_reached_by_a_key_and_none_takes_one_of_the_apps():
    game = dicebox.new("farkle", ["Ada"], dice=6).play("roll", [1, 1, 1, 5, 5, 5])
    async with playing(game) as player:
        moves = len(player.app.main.front.commands())
        others = [*player.app.front_commands()[moves:], *player.app.commands()]
        assert not {key for command in others for key in command.keys.split()} & {*LETTERS}
        assert len(game.moves) == 15
        for place, move in enumerate(game.moves):
            await player.burst(*["right"] * (place + 1), "enter")
            assert player.game.history[-1].move == move
            await player.burst("u")
        await player.burst("3")
        assert player.game.history[-1].move == game.moves[2]


async def test_real_dice_of_other_sorts_are_typed_and_corrected():
    async with playing(dicebox.new("golf", ["Ada", "Bo"])) as player:
        await player.burst("d", "right", "1", "7", "enter", "left", "4", "1", "enter")
        assert [made.dice for made in player.game.history] == [(17,), (4, 1)]
        assert "Mark [/] <i>safe" in player.text and "Hole 2 ?[2J<b>" in player.text
        player.app.main.front.match.correct_throw(0, "20")
        assert player.game.standing == (7, 9)


async def test_its_options_are_in_the_new_game_form_whatever_their_names():
    async with playing(dicebox.new("farkle", ["Ada"])) as player:
        await player.press("n")
        await player.click("‹ 3")
        await player.burst("5", "down", "right", "enter")
        options = player.game.options
        assert (options.dice, options.hot_dice) == (5, True) and not player.app.badges()


async def test_a_fault_refuses_the_move_and_the_app_goes_on():
    broken = type("Broken", (Golf,), {"kind": "broken", "advance": lambda *_: 1 / 0})
    async with playing(dicebox.new(dicebox.register(broken).kind, ["Ada"])) as player:
        await player.press("1")
        assert "mistake in the game Broken" in player.words + player.toasts
        assert not player.game.history


def test_the_line_mode_says_the_dice_the_position_and_the_moves():
    ada = Typist(Match(dicebox.new("farkle", ["Ada", "Bo"])))
    said = ada.types("roll = 1 5 2")
    assert "Ada rolls 1 5 2." in said and "Moves: keep 1, keep 1 5, keep 5." in said
    assert "Set aside: 15" in ada.types("Keep 1 5")
    assert "Ada: bank. Ada has 15." in ada.types("b")
    assert "Keep ones for 10" in ada.types("rules") and "Golf." in ada.types("golf")


def test_a_spare_key_never_looks_like_another_move():
    moves = tuple(map(own_move, ["3", "1 2", "1 4", "stop"]))
    assert [*keys_of(moves, digits=True).values()] == ["3", "p", "", "s"]


async def test_a_champion_that_is_stopped_says_so_and_can_be_replaced(monkeypatch):
    def for_ever(*_problem):
        while True:
            announce()
            time.sleep(0.01)

    monkeypatch.setattr("dicebox.games.own.coach.store.solved", for_ever)
    game = dicebox.new("pig", ["Ada", "Bo"], goal=77, bots={"Ada": "champion"})
    async with playing(game, defaults=Settings(win_bar=False)) as player:
        player.app.main.press("enter")
        await player.until(lambda: "ctrl+c stops it" in player.words)
        await player.press("ctrl+c")
        assert "Ada needs the odds to move" in player.words and "> Hand over" in player.words
        (match := player.app.main.front.match).seat_bots({})
        assert match.why_bot_waits is None and match.my_turn
