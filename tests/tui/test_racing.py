"""Beat my score, and the daily calendar, as a person uses them."""

import pytest

import dicebox
from dicebox.disk.files import home
from dicebox.lines.session import PlainPlay
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.profile.settings import Settings
from dicebox.training.daily_game import ONE_DAY, daily, today
from dicebox_tui.cli import run_command
from tests.tui.driving import playing

START = dicebox.new("decathlon", ["Bo"], events=["hurdles", "100m"], duplicate=True, seed="b" * 24)
RUN = dicebox.autoplay(START, "expert")


def as_(name, *games, **options):
    return playing(*games, defaults=Settings(animation=False, name=name), **options)


def row_of(player, name):
    return next(row for row in player.rows[::-1] if row.startswith(f"│ {name} ")).split()[2:-1]


async def test_a_pasted_run_is_raced_across_a_restart_and_sent_back():
    first, second = (by_name["Bo"] for by_name in RUN.results.values())
    async with as_("Ada") as player:
        await player.paste(f"Beat that! {dicebox.share(RUN)}")
        assert "Bo has finished" in player.words and str(RUN.standing[0]) not in player.text
        await player.press("enter")
        assert row_of(player, "Bo") == ["?", "·", "0"]
        while not player.game.results:
            await player.choose()
    async with as_("Ada") as player:
        assert row_of(player, "Bo") == [str(first), "?", str(first)]
        await player.paste(dicebox.share(RUN))
        assert player.game.results
        while not player.game.over:
            await player.choose()
        assert f"{player.game.standing[0]} – {first + second}" in player.text
        assert "Given away" in player.text
        await player.press("x")
        assert dicebox.loads(player.app.clipboard) == player.game
    assert Profile(Folder(home())).finished_games()[0].described()[1] == "Race"


@pytest.mark.parametrize(("typed", "name"), [("Ada", "Ada"), ("", "Player")])
async def test_a_newcomer_who_takes_up_a_race_is_asked_for_a_name(typed, name):
    async with playing(RUN) as player:
        await player.press("enter")
        assert "Your name" in player.text
        await player.burst(*typed, "enter")
        assert player.game.players == (name,) and row_of(player, "Bo") == ["?", "·", "0"]


async def test_a_run_that_comes_back_is_set_beside_ones_own():
    Profile(Folder(home())).keeper.keep_for(["Bo"], RUN)
    reply = dicebox.autoplay(dicebox.challenge(RUN, "Ada"), "random")
    async with as_("Bo") as player:
        await player.press("o")
        assert "paste a share code" in player.text
        await player.paste(dicebox.share(reply))
        assert f"You beat Ada by {RUN.standing[0] - reply.standing[0]} points" in player.text
    assert len(dicebox.archive()) == 1


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_run_can_be_looked_at_without_racing_it(language):
    async with as_("Ada", RUN, language=language) as player:
        assert len(player.advertised()) == 4
        await player.press("v")
        assert player.game == RUN


async def test_a_solo_game_has_duplicate_dice_unless_they_are_turned_off():
    async with as_("Ada", dicebox.new("decathlon", ["Ada"])) as player:
        await player.press("n", "enter")
        assert player.game.options.duplicate
        await player.press("n")
        await player.click("duplicate")
        await player.press("enter")
        assert not player.game.options.duplicate
    async with as_("Ada", dicebox.new("decathlon", ["Ada", "Bo"])) as player:
        await player.press("n", "enter")
        assert not player.game.options.duplicate


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_share_is_in_every_games_footer(language):
    async with as_("Ada", language=language) as player:
        for _tab in range(3):
            await player.press("enter")
            assert "x" in [command.key for command in player.advertised()]
            await player.press("x")
            assert dicebox.loads(player.app.clipboard).kind == player.game.kind
            await player.press("escape", "tab")


async def test_a_past_day_is_played_from_the_calendar_and_is_not_ranked():
    day = today() - 3 * ONE_DAY
    game = dicebox.autoplay(daily("Ada", day), "casual")
    Profile(Folder(home())).dailies("Ada").save(day, game.undo())
    async with as_("Ada", tab="training", day=day + ONE_DAY) as player:
        told = []
        player.app.training.on_daily = lambda *result: told.append(result)
        await player.press("left", "enter", "k")
        assert f"dicebox {day}" in player.text and "Streak" not in player.text
        await player.press("escape")
        assert f"Finished with {game.standing[0]}." in player.text and not told


@pytest.mark.parametrize(("date", "cause"), [("9999-01-01", "not come yet"), ("soon", "a date")])
def test_a_day_that_cannot_be_played_is_refused(date, cause, capsys):
    assert run_command(["daily", "--date", date]) and cause in capsys.readouterr().err


def in_lines(typed, incoming=None, day=None):
    said = []
    PlainPlay(Profile(Folder(home())), said.append, "Ada", {}).run(typed, incoming, "en", day)
    return said


def test_a_race_in_lines_tells_each_mark_after_its_event():
    moves = [str(record.move) for record in RUN.history]
    said = in_lines(["what?", dicebox.share(RUN), "race", *moves])
    mark = RUN.results["hurdles"]["Bo"]
    assert f"110 metre hurdles: you {mark}, Bo {mark}." in said
    assert sum("You tie with Bo." in line for line in said) == 1


def test_the_daily_in_lines_is_the_apps_own():
    day = today() - ONE_DAY
    said = in_lines(["roll", "hint", "undo"], day=day)
    assert "This game allows no hints." in said and "This game allows no undo." in said
    assert Profile(Folder(home())).dailies("Ada").game(day) == daily("Ada", day).play("roll")
