"""Choices, the end of an event, seats, the tutor, and screens of every size."""

import re

import pytest

import dicebox
from dicebox.analysis.bots import casual
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.text import event_name
from dicebox.profile.settings import Settings
from dicebox.saves.aids import REAL_DICE, aids_of, tagged
from dicebox_tui.tabs.chance_chart import ChanceChart
from tests.tui.driving import decathlon, playing

FAMILY = ["Marie-Antoinette", "Jean-Pierre", "Jean-Paul", "Zoé"]
TUTORED = Settings(animation=False, tutor=True)


def until(game, condition):
    while not condition(game):
        game = game.play(casual(game))
    return game


async def from_palette(player, words):
    await player.press(".")
    await player.type(words)
    await player.until(lambda: player.words.count(words) > 1)
    await player.press("enter")


async def test_the_end_of_an_event_shows_the_winner_the_medals_and_the_standings():
    game = dicebox.new("decathlon", ["Ada", "Bo"], order="seats", scores={"Ada": 10})
    async with playing(game.play("mark 20").play("mark 25")) as player:
        for text in (
            "100 metres: the results",
            "Bo wins the event with 25!",
            "★ gold Bo 25 1. Ada 30 ◆ silver Ada 20 2. Bo 25",
            "Next: Long jump",
        ):
            assert text in player.words


async def test_an_event_that_ends_during_a_fast_forward_is_announced():
    game = dicebox.new("decathlon", ["Ada", "Bo"], order="seats", bots={"Bo": "casual"}, seed=1)
    async with playing(game.play("mark -6")) as player:
        await player.burst("f")
        assert "100 metres · Bo wins the event" in player.rows[-2]


async def test_a_seed_typed_in_the_dialog_is_marked_however_it_looks():
    async with playing(decathlon("hurdles")) as player:
        await player.burst("n", "up", *"a" * 24, "enter")
        assert aids_of(player.game) == ("chosen-seed",)


async def test_a_seat_goes_to_a_bot_and_comes_back():
    async with playing(decathlon("discus", ["Ada", "Bo"])) as player:
        await from_palette(player, "seat")
        await player.burst("right", "right", "enter", "f")
        assert player.game.bots == {"Ada": "casual"} and player.game.turn == "Bo"
        await from_palette(player, "seat")
        await player.burst("left", "left", "enter")
        assert not player.game.bots and "stand-in" in aids_of(player.game)


async def test_the_tutor_is_off_until_chosen():
    async with playing(decathlon("hurdles").play("roll", [1, 1, 2, 2, 3])) as player:
        await player.burst("k")
        assert player.game.over and "tutor" not in aids_of(player.game)
        await from_palette(player, "tutor")
        assert player.app.settings.tutor


@pytest.mark.parametrize("insisting", [["y"], ["enter", "r"]])
async def test_the_tutor_speaks_before_the_dice_are_thrown(insisting):
    game = decathlon("hurdles", ["Ada", "Bo"]).play("roll", [6, 6, 6, 6, 5])
    async with playing(game, defaults=TUTORED) as player:
        await player.burst("r")
        assert "“Rethrow” gives away" in player.words and player.game == game
        await player.burst(*insisting)
        assert len(player.game.history) == 2 and "tutor" in aids_of(player.game)


async def test_the_tutor_lets_a_good_move_and_real_dice_already_thrown_go():
    game = tagged(decathlon("hurdles"), REAL_DICE).play("roll", [6, 6, 6, 6, 5])
    async with playing(game, defaults=TUTORED) as player:
        await player.burst(*"66666", "enter", "k")
        assert player.game.scores == {"Ada": 30}


async def test_every_total_of_47_players_can_be_reached_under_a_name_of_its_own():
    names = [f"Gobelin archer {number}" for number in range(1, 48)]
    scores = {name: 100 + place for place, name in enumerate(names)}
    async with playing(dicebox.new("decathlon", names, scores=scores)) as player:
        seen = {}
        for _page in range(9):
            seen |= re.findall(r"│ [▶ ] (\S+) +\+\d+ .* (\d+) │", player.text)
            await player.burst("pagedown")
        assert sorted(map(int, seen.values())) == list(scores.values())


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_large_window_has_room_for_everything(language):
    game = dicebox.new("decathlon", FAMILY, seed=4, scoring="medals")
    game = until(game, lambda game: game.event == "shot-put" and len(game.moves) > 1)
    async with playing(game, size=(160, 48), language=language) as player:
        await player.burst("h")
        await player.until(lambda: 0 in player.app.main.front.chances.chart)
        await player.settle()
        assert "…" not in player.text and player.app.main.front.match.hint.why[:9] in player.text
        assert all(word in player.text for key in EVENTS for word in event_name(key).split())
        assert len(re.findall("[\u2801-\u28ff]", player.text)) > 30
        totals = [y for y, row in enumerate(player.rows) if re.match("│ +(so far|cumul)", row)]
        assert len(totals) == 4 and all("────" in player.rows[y + 1][:9] for y in totals)


@pytest.mark.parametrize("event", EVENTS)
async def test_only_names_are_cut_in_french(event):
    names = ["Marie-Antoinette de Habsbourg", "Jean-Pierre"]
    game = tagged(dicebox.new("decathlon", names, events=[event], order="seats", seed=2), REAL_DICE)
    settings = Settings(animation=False, win_bar=False)
    async with playing(game, language="fr", defaults=settings) as player:
        match = player.app.main.front.match
        for _move in range(8):
            for _pad in range(2):
                await player.burst("p", "escape")
                player.app.perform(lambda: None)
                assert "…" not in re.sub(r"Marie[-\w ]*…", "", player.text), player.text
            if not match.game.over:
                match.play(casual(match.game))


def test_the_chart_joins_the_known_chances_and_forgets_undone_moves():
    game = dicebox.autoplay(decathlon("discus", ["Ada", "Bo"]), "casual")
    chart = ChanceChart()
    for moves, chance in ((0, 0.5), (4, 1.0), (6, 0.0)):
        chart.note(game.rewind(moves), [chance, 1 - chance])
    assert chart.curve(0, 7) == [0.5, 0.625, 0.75, 0.875, 1.0, 0.5, 0.0]
    chart.cut_back_to(game.rewind(5))
    assert chart.curve(1, 3) == [0.5, 0.25, 0.0]
