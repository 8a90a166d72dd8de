import pytest

import dicebox
from dicebox.games.sixes.recap import recap
from tests.tui.driving import playing

FOES = {"Gobelin archer 1": 1, "Gobelin archer 2": 1, "Rat": 1, "Wolf": 2, "Ogre": 12}


def scene(heroes=("Kai", "Mira", "Zed"), foes=FOES, **options):
    return dicebox.new("sixes", heroes, foes=foes, seed=1, **options)


def played(player):
    return [str(record.move) for record in player.game.history]


async def test_spending_effects():
    async with playing(scene(foes={"Rat": 1, "Ogre": 3})) as player:
        await player.press("d", "right", "%")
        assert "▼5d" in player.text and "40.2" in player.text
        await player.burst("escape", *"66662", "enter", "d")
        assert "Critical, 4 effects" in player.text
        await player.burst("down", "enter", "right", "space", *"[b]trips[/]", "enter")
        await player.burst("4", "down", "enter", "+", *"Wolf", "tab", "2", "enter", "s")
        moves = ["roll 5", "hit Ogre", "tactic: [b]trips[/]", "help Zed", "foe Wolf 2", "pass"]
        assert played(player) == moves
        assert "help from Kai" in player.text and "tactic" in player.rows[2]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_the_whole_fight_shows_with_the_odds(size):
    async with playing(scene(), size=size) as player:
        assert all(name in player.text for name in ("Kai", "Mira", "Zed", *FOES))
        assert "Round 1" in player.text and "success or better 80%" in player.text
        assert "every effect hits" in player.text


async def test_the_odds_and_then_the_dice_make_room_for_more_foes():
    foes = {f"Gobelin archer {number}": 6 for number in range(1, 14)}
    async with playing(scene(foes=foes).play("foe Gobelin archer 1 0")) as player:
        assert all(name in player.text for name in foes) and "success or better 80%" in player.text


async def test_a_full_party_and_a_horde_fit_the_smallest_window():
    game = scene([f"Hero {n}" for n in range(12)], {f"Foe {n}": 999 for n in range(100)})
    async with playing(game.play("call Hero 11"), size=(60, 20)) as player:
        assert "▶ Hero 11" in player.text and "success or better 80%" in player.text


async def test_a_throw_stays_under_the_name_of_its_thrower():
    game = scene().play("roll", [6, 6, 1, 1]).play("hit Rat").play("reposition")
    async with playing(game) as player:
        assert "Kai Critical, 2 effects" in player.words and "▶ Mira is next" in player.words


async def test_the_game_master_directs_even_on_a_bots_turn():
    async with playing(scene(bots={"Kai": "casual"})) as player:
        await player.burst("c", "down", "p", *"6d6", "enter", "c", "down", "down", "s")
        await player.burst("c", "end", "enter", *"Liv", "tab", *"3d6", "enter")
        await player.burst("+", *"Guard x4", "enter", "c", "down", "enter", "c", "down", "enter")
        moves = ["pool Mira 6", "leave Zed", "join Liv 3", "foes Guard x4 1", "call Mira"]
        assert played(player) == [*moves, "join Zed 4"]
        assert "Guard 4" in player.text and "Liv 3d6" in player.words
        assert dicebox.resume()["sixes"] == player.game


async def test_the_next_scene_keeps_the_party():
    game = scene(foes={"Rat": 1}).play("pool Kai 7").play("leave Zed").play("foe Rat 0")
    async with playing(game.play("pass")) as player:
        await player.press(">")
        assert player.app.screen.entries["foes"].value == []
        await player.burst(*"Orc x2", "enter")
        game = player.game
        assert (game.foes, game.pools["Kai"]) == ({"Orc 1": 1, "Orc 2": 1}, 7)
        assert game.present == ("Kai", "Mira")


async def test_a_scene_has_a_recap_that_exports(tmp_path):
    game = scene().play("roll", [6, 1, 1, 1]).play("help Mira: [b]lifts[/] her")
    async with playing(game) as player:
        await player.press("v")
        assert "“[b]lifts[/] her”" in player.words and "+0.3" in player.text
        assert "mistake" not in player.text and "hints" not in player.game.tags
        await player.press("w")
        await player.paste(str(tmp_path / "story.md"))
        await player.press("enter", "x")
        markdown = recap(game).to_markdown()
        assert (tmp_path / "story.md").read_text("utf-8") == markdown
        assert player.app.clipboard == markdown.strip() and "## Round 1" in player.text


async def test_the_evening_so_far_can_be_read_before_the_next_scene_begins():
    async with playing(scene().play("note: the gate falls")) as player:
        await player.press(">", "enter")
        assert not player.game.history and "v for the evening so far" in player.text
        await player.press("v")
        assert "the gate falls" in player.words


async def test_an_evening_is_kept_scene_by_scene_and_has_one_recap():
    async with playing(scene(foes={"Rat": 1}).play("roll", [6, 1, 1, 1]).play("hit Rat")) as player:
        await player.burst(">", "enter", "space", *"listens", "enter")
        await player.burst(">", *"Wolf", "enter", "s")
        assert player.game.foes == {"Wolf": 1} and played(player) == ["pass"]
        await player.press("v")
        assert "Recap of the evening" in player.text and "“listens”" in player.words
        first, check = (kept.load() for kept in player.app.profile.finished_games())
        assert (first.winners, check.history[-1].move) == (("Kai", "Mira", "Zed"), "end")
        assert player.app.profile.recap(player.game) == recap([first, check, player.game])


@pytest.mark.parametrize(("foes", "kept"), [({}, 1), ({"Rat": 1}, 0)])
async def test_only_a_fight_asks_before_it_is_left(foes, kept):
    async with playing(scene(foes=foes).play("roll", [1, 1, 1, 1])) as player:
        await player.burst("n", "enter")
        assert ("is not finished" in player.words) == (not kept)
        assert len(player.app.profile.finished_games()) == kept
