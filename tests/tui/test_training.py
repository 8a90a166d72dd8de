"""The training tab, the review, the replay and puzzles, as a person uses them."""

import datetime

import pytest

import dicebox
from dicebox.disk.files import home
from dicebox.profile.daily_log import DailyLog
from dicebox.profile.folder import Folder
from dicebox.profile.settings import Settings
from dicebox.spec.registry import tell_last
from dicebox.training.daily_game import ONE_DAY, daily, today
from dicebox_tui.screens.reviewing.replay import Replay
from tests.tui.driving import decathlon, playing

POOR_THROW = decathlon("hurdles").play("roll", dice=[1, 1, 2, 2, 3])


def training(*games, **options):
    defaults = Settings(animation=False, name="Ada", **options.pop("settings", {}))
    return playing(*games, tab="training", defaults=defaults, **options)


def log():
    return DailyLog(Folder(home()), "Ada")


def saved_daily(day, moves_left=0):
    game = dicebox.autoplay(daily("Ada", day), "casual")
    log().save(day, game.rewind(len(game.history) - moves_left))
    return game


async def test_the_daily_is_saved_at_each_move_and_leaves_the_decathlon_tab_alone():
    async with training() as player:
        own = player.app.own_games.session["decathlon"]
        await player.burst("enter", "enter", "r")
        assert log().game(today()) == daily("Ada").play("roll").play("roll")
        for key in "hudv":
            await player.press(key)
            assert "without aids" in player.text
        assert player.app.own_games.session["decathlon"] == own
    async with training() as player:
        assert "Under way: 100 metres" in player.text
        await player.press("enter")
        assert "4 rethrows left" in player.text


async def test_a_second_window_is_no_second_try():
    async with training() as player:
        await player.press("enter", "enter")
        elsewhere = log().game(today()).play("roll")
        log().save(today(), elsewhere)
        await player.press("k")
        assert "another window" in player.text and log().game(today()) == elsewhere
        assert player.app.training.page.game == elsewhere


async def test_a_move_that_cannot_be_saved_is_not_shown(monkeypatch):
    def full(*_args):
        raise dicebox.SaveError("the disk is full")

    async with training() as player:
        monkeypatch.setattr(DailyLog, "save", full)
        await player.press("enter", "enter")
        assert "The disk is full" in player.text and not player.app.training.page.game.history


async def test_the_daily_ends_beside_the_perfect_player_with_a_result_to_paste():
    saved_daily(today() - ONE_DAY)
    total = saved_daily(today(), moves_left=1).scores["Ada"]
    perfect = dicebox.autoplay(daily("Ada"), "expert").scores["Ada"]
    async with training() as player:
        told = []
        player.app.training.on_daily = lambda *result: told.append(result)
        player.app.training.ranking = lambda: [(n, f"P{n}", 300 - n, n == 30) for n in range(1, 41)]
        await player.press("enter", "k")
        shown = (f"{total} – {perfect}", "the perfect player", "Streak: 2 days", "P30")
        assert all(text in player.text for text in shown)
        assert set(told) == {(today(), "Ada", total)}
        await player.press("x")
        assert player.app.clipboard.startswith(f"dicebox {today()}\n")
        await player.press("escape", "escape")
        assert f"Finished with {total}" in player.text
    assert [game.scores for game in dicebox.archive()] == [{"Ada": total}]


async def test_yesterdays_game_can_be_finished_and_a_guest_has_their_own():
    saved_daily(today() - ONE_DAY, moves_left=1)
    async with training() as player:
        await player.press("down", "enter", "k", "escape")
        assert "Streak: 1 day" in player.text and "Yesterday's" not in player.text
        await player.burst("n", "B", "o", "enter")
        assert "▶ Bo" in player.text and "Streak" not in player.text


async def test_a_puzzle_hides_its_answer_until_a_move_is_chosen():
    async with training(settings={"repeat_puzzles": True}) as player:
        await player.burst("down", "enter", *["down"] * 5, "enter")
        game = player.app.screen.puzzle.game
        await player.press("enter", "h")
        assert game.event == "hurdles" and "★" not in player.text
        assert "rule of thumb" not in player.text and "Choose a move first" in player.text
        advice = dicebox.advise(game)
        await player.press(advice[1].move.verb[0])
        assert "No: " in player.text and advice.why in player.words
        assert all(f"{option.value:.2f}" in player.text for option in advice)
        await player.press("x")
        assert dicebox.loads(player.app.clipboard) == game
        await player.press("escape", "enter")
        assert "Puzzle 2" in player.text and "0 right out of 1" in player.text
    assert str(today() + datetime.timedelta(1)) in (home() / "puzzles.json").read_text()


async def test_a_mistake_from_any_game_is_a_puzzle_until_it_is_put_right():
    async with training(POOR_THROW) as player:
        await player.press("k")
    async with training() as player:
        await player.burst("down", "down", "enter", "r")
        assert "Right: “Rethrow”" in player.text
        await player.press("enter")
        assert "That was the last one: 1 right out of 1." in player.text
        await player.press("enter")
        assert "No mistake is left" in player.text


async def test_a_review_shows_where_each_mistake_was_and_offers_it_again():
    game = decathlon("discus").play("mark 10").play("mark 10").play("roll", dice=[6, 1, 1, 1, 1])
    game = game.play("keep 6").play("roll", dice=[6, 6, 2, 1]).play("keep 2").play("stop")
    async with playing(game) as player:
        await player.press("v")
        assert "Discus 6 6 2 1 6 Keep 2 ★ Keep 2 6 6" in player.words
        await player.burst("r", "1", "2", "3", "enter")
        assert "Right: “Keep 2 6 6”" in player.text


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_no_mistake_is_cut_short(language):
    game = dicebox.new("decathlon", ["Maximilienne", "Bo"], seed=2, order="seats")
    async with playing(dicebox.autoplay(game, "random"), language=language) as player:
        await player.press("v", "p")
        for _page in range(25):
            assert not any(row.rstrip(" │▁▂▃▄▅▆▇█").endswith("…") for row in player.rows)
            await player.burst("pagedown")


async def test_a_crowd_is_reviewed_one_player_at_a_time():
    crowd = dicebox.autoplay(decathlon("400m", [f"P{n}" for n in range(64)]), "random")
    async with playing(crowd) as player:
        await player.burst("v", "end", "enter")
        (name,) = player.app.screen.review
        assert crowd.scores[name] == min(crowd.standing) and name in player.text


@pytest.mark.parametrize(
    "game",
    [
        dicebox.new("decathlon", ["Ada", "Bo"], seed=1),
        dicebox.new("galilee", ["Ada", "Bo"], seed=1),
        dicebox.new("sixes", ["Kai", "Mira"], foes={"Guard": 3}, seed=1),
    ],
)
async def test_the_replays_caption_is_the_move_just_made(game):
    game = dicebox.autoplay(game, "casual")
    async with playing() as player:
        player.app.open(Replay(game))
        for moves in range(1, 6):
            await player.burst("right")
            assert f"after move {moves} " in player.rows[0]
            assert player.rows[-2].strip() == tell_last(game.rewind(moves))
        await player.press("x")
        assert dicebox.loads(player.app.clipboard) == game.rewind(5)


@pytest.mark.parametrize("keys", [(), ("enter",)], ids=["menu", "result"])
async def test_the_tab_turns_to_the_new_day_by_itself(monkeypatch, keys):
    monkeypatch.setattr("dicebox_tui.training.menu.DATE_SECONDS", 0.05)
    saved_daily(today())
    async with training() as player:
        await player.press(*keys)
        tomorrow = today() + ONE_DAY
        monkeypatch.setattr("dicebox_tui.training.menu.today", lambda: tomorrow)
        await player.until(lambda: f"Daily Decathlon · {tomorrow}" in player.text)
        assert "One try" in player.text
