import re
import threading

import pytest

import dicebox
from dicebox.core.work import announce
from dicebox.profile.settings import Settings
from dicebox_tui.tabs import bot_player, chances
from tests.tui.driving import decathlon, playing


def thrown(event, *faces, **options):
    return decathlon(event, **options).play("roll", faces)


@pytest.mark.parametrize(
    "keys",
    [
        ("2", "4"),
        ("space", "right", "right", "space"),
        ("é", "'"),
        ("É", "apostrophe"),
        ("up", "5"),
    ],
    ids=["digits", "arrows", "azerty", "azerty caps lock", "all but one"],
)
async def test_choosing_dice(keys):
    async with playing(thrown("discus", 1, 2, 3, 4, 6)) as player:
        await player.press(*keys)
        assert "Enter Keep 2 4" in player.rows[-1]
        await player.press("enter")
        assert player.game.history[-1].move == "keep 2 4"


async def test_the_mouse_picks_dice_and_presses_the_footer():
    async with playing(thrown("discus", 1, 2, 3, 4, 6)) as player:
        await player.click("[4]")
        await player.click("Keep 4")
        assert player.game.history[-1].move == "keep 4"


async def test_kept_selected_and_forbidden_dice_differ_without_colour():
    game = thrown("discus", 2, 1, 1, 1, 1).play("keep 2").play("roll", [4, 6, 1, 2])
    async with playing(game) as player:
        await player.press("1")
        assert all(sign in player.text for sign in ("╔", "kept", "┏", "[1]✓", "╌", "[3]✕"))


@pytest.mark.parametrize(
    ("key", "why"),
    [
        ("1", "Only these faces can be kept: 2 4 6."),
        ("s", "Keep at least one die first."),
        ("8", "There is no die number 8."),
        ("f", "No bot is to move."),
        ("z", "The key z does nothing here."),
    ],
)
async def test_a_refused_key_says_why(key, why):
    game = thrown("discus", 1, 2, 3, 4, 6)
    async with playing(game) as player:
        await player.press(key)
        assert why in player.rows[-2] and player.game == game


async def test_a_foul_stays_on_screen_with_its_dice():
    game = thrown("shot-put", 5, players=["Ada", "Bo"]).play("roll", [1])
    async with playing(game) as player:
        assert "Ada rolls 1. Foul!" in player.text and "▶ Bo" in player.text
        assert "".join(player.rows[3:10]).count("●") == 6


async def test_a_full_run_up_says_that_another_roll_must_foul():
    async with playing(thrown("long-jump", 4, 4, 6, 6, 6).play("keep 4 4")) as player:
        assert "Roll 3 dice: 100% to foul" in player.text and "Run-up 8/8" in player.text


async def test_the_bar_and_the_mark_to_beat():
    game = thrown("high-jump", 6, 6, 1, 1, 1, players=["Ada", "Bo"]).play("roll", [1] * 5)
    async with playing(game) as player:
        assert all(text in player.text for text in ("Bar at 10, try 2 of 3", "To beat 10", "10x"))


@pytest.mark.parametrize(("players", "shown"), [(["Ada"], []), (["Ada", "Bo"], ["To beat 2"])])
async def test_ones_own_mark_is_never_the_one_to_beat(players, shown):
    game = thrown("shot-put", 6, players=players).play("stop")
    if len(players) > 1:
        game = game.play("roll", [2]).play("stop")
    async with playing(game) as player:
        assert re.findall(r"To beat \d+", player.text) == shown


async def test_undo_takes_back_the_bots_replies_too():
    game = thrown("shot-put", 5, players=["Ada", "Bo"], bots={"Bo": "casual"})
    async with playing(game) as player:
        await player.press("s", "f", "u")
        assert player.game == game and player.game.tags == {"undo"}


async def test_bots_play_by_themselves(monkeypatch):
    monkeypatch.setattr(bot_player, "PAUSE", 0.01)
    async with playing(decathlon("hurdles", bots="casual")) as player:
        await player.until(lambda: player.game.over)
        assert f"Ada scores {player.game.scores['Ada']} points!" in player.text


async def test_whose_turn_it_was_is_not_left_on_the_screen():
    async with playing(decathlon("hurdles", ["Bo", "Ada"], bots={"Bo": "casual"})) as player:
        await player.press("h")
        assert "It is Bo's turn." in player.text
        match = player.app.main.front.match
        match.publish(dicebox.autoplay(match.game))
        await player.settle()
        assert player.game.turn == "Ada" and "Bo's turn" not in player.text


async def test_the_tumble_never_delays_input():
    async with playing(decathlon("hurdles"), defaults=Settings()) as player:
        player.app.main.press("enter")
        assert player.app.main.front.tumble
        player.app.main.press("k")
        assert player.game.over


async def test_a_hint_marks_the_dice_and_values_the_options():
    game = thrown("discus", 1, 2, 3, 6, 6)
    best = dicebox.advise(game)[0]
    async with playing(game) as player:
        await player.press("h")
        assert player.text.count("]★") == len(best.move.faces)
        assert f"{best.value:.2f}" in player.text and dicebox.advise(game).why in player.words
        await player.press("h", "end", "enter")
        assert player.game.history[-1].move == dicebox.advise(game)[-1].move
        assert "hints" in player.game.tags


async def test_the_win_bar_is_live_and_can_be_hidden():
    game = decathlon("hurdles", ["Ada", "Bo"])
    async with playing(game) as player:
        await player.press("enter")
        assert f"Ada {dicebox.chances(player.game)['Ada']:.0%}" in player.rows[-2]
        await player.press("b")
        assert not player.rows[-2].strip()


async def test_the_win_bar_changes_with_the_move_when_nothing_needs_solving():
    async with playing(thrown("hurdles", 1, 1, 1, 1, 2, players=["Ada", "Bo"])) as player:
        player.app.main.press("r")
        assert player.app.main.front.chances.now == dicebox.chances(player.game)


async def test_stopped_chances_wait_until_they_are_at_hand(monkeypatch):
    solved, tries = threading.Event(), []

    def slow(position):
        while not solved.is_set():
            announce()
            tries.append(position)
            solved.wait(0.01)
        return dicebox.chances(position)

    async with playing(decathlon("hurdles", ["Ada", "Bo"])) as player:
        monkeypatch.setattr(chances, "_chances_of", slow)
        player.app.main.press("enter")
        await player.until(lambda: "ctrl+c stops it" in player.words)
        await player.press("ctrl+c")
        assert "Stopped for this game" in player.words
        tries.clear()
        await player.press("r")
        assert not tries and "To win" not in player.words
        solved.set()
        await player.press("r")
        assert "To win" in player.words


async def test_late_chances_for_an_undone_move_are_dropped(monkeypatch):
    game = thrown("hurdles", 1, 1, 1, 1, 3, players=["Ada", "Bo"])
    solving, undone = threading.Event(), threading.Event()

    def late_after_the_keep(position):
        if position.turn == "Bo":
            announce()  # so that it goes to the background
            solving.set()
            assert undone.wait(60)
        return dicebox.chances(position)

    monkeypatch.setattr(chances, "_chances_of", late_after_the_keep)
    async with playing(game) as player:
        player.app.main.press("k")
        await player.until(solving.is_set)
        player.app.main.press("u")
        undone.set()
        await player.settle()
        assert dicebox.chances(game.play("keep")) != dicebox.chances(game)
        assert player.app.main.front.chances.now == dicebox.chances(game)


async def test_a_family_too_large_for_lanes_still_sees_the_order_of_play():
    game = dicebox.new("decathlon", ["Ada", "Bo", "Cy", "Dee", "Eve", "Flo"])
    async with playing(game) as player:
        await player.press("d", "1", "enter", "2", "enter")
        assert "Ada 1 Bo 2 ▶Cy ? Dee ?" in player.words
        await player.press(*(key for face in "6345" for key in (face, "enter")))
        assert "Order of play: ▶Cy Flo Eve Dee Bo Ada" in player.words


async def test_the_review_opens_a_mistake_in_a_replay_that_steps_both_ways():
    async with playing(thrown("hurdles", 1, 1, 2, 2, 3).play("keep")) as player:
        await player.press("enter")
        assert all(text in player.words for text in ("With 1 1 2 2 3", "-12.0", "★ Rethrow"))
        assert "Percentile" not in player.text
        await player.press("a")
        assert "Percentile" in player.text and "games in 100 score less" in player.words
        await player.press("enter")
        assert "after move 1 of 2" in player.text and "Ada chooses “Keep”" in player.text
        await player.press("right")
        assert "Ada scores 9 points!" in player.text
        await player.press("left", "left")
        assert "after move 0 of 2" in player.text


async def test_records_are_kept_across_games_and_aids_are_marked():
    async with playing(decathlon("hurdles").reseed("0" * 24)) as player:
        await player.press("enter", "k")
        plain = player.game.scores["Ada"]
    async with playing(thrown("hurdles", 6, 6, 6, 6, 6)) as player:
        await player.press("h", "enter", "e")
        assert "personal best for Ada" in player.toasts
        [aided, unaided] = [row for row in player.rows if " 20" in row and "-" in row]
        assert " 30 " in aided and "hints, typed dice" in aided
        assert f" {plain} " in unaided and "hints" not in unaided
