"""Rounds, and the game master's moves."""

import json
import pickle
import random
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

import dicebox
from dicebox import IllegalMove, SetupError, odds
from dicebox.games.sixes.rounds import rounds


def scene(*moves, **options):
    options = {"foes": {"Guard 2": 1, "Ogre": 4}, "seed": 1, **options}
    game = dicebox.new("sixes", ["Kai", "Mira", "Zed"], **options)
    for move in moves:
        game = game.play(*move) if isinstance(move, tuple) else game.play(move)
    return game


def turns(game, count):
    seen = []
    for _ in range(count):
        seen.append(f"{game.turn} {game.round}")
        game = game.play("pass")
    return ", ".join(seen)


def directed(seed, moves=40, **options):
    """The positions of a scene whose game master keeps stepping in."""
    pick = random.Random(seed)
    game = scene(pools={"Kai": 2, "Mira": 3, "Zed": 1}, seed=seed, **options)
    while len(game.history) < moves and not game.over:
        yield game
        name = pick.choice([*game.players[:3], "Liv"])
        wish = pick.choice([f"call {name}", f"leave {name}", f"join {name} 2", f"pool {name} 1"])
        try:
            game = game.play(wish if pick.random() < 0.4 else pick.choice(game.moves[:2]))
        except IllegalMove:
            continue


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ((), "Kai 1, Mira 1, Zed 1, Kai 2"),
        (("call zed",), "Zed 1, Kai 1, Mira 1, Kai 2"),
        (("pass", "call Kai"), "Kai 1, Mira 1, Zed 1, Kai 2"),
        (("leave Mira",), "Kai 1, Zed 1, Kai 2, Zed 2"),
        (("leave Kai",), "Mira 1, Zed 1, Mira 2, Zed 2"),
        (("leave Mira", "pass", "join Mira"), "Zed 1, Mira 1, Kai 2, Mira 2"),
        (("pass", "leave Kai", "join Kai"), "Mira 1, Zed 1, Kai 2, Mira 2"),
        (("pass", "join Liv"), "Mira 1, Zed 1, Liv 1, Kai 2"),
    ],
)
def test_a_round_gives_every_hero_a_turn(moves, expected):
    assert turns(scene(*moves), 4) == expected


@pytest.mark.parametrize("pool", [5, "5", "5d6", "5D6", " 5 d6 ", "5d"])
def test_a_pool_is_written_as_players_write_it(pool):
    assert scene(pools={"Kai": pool}).pools["Kai"] == 5
    assert scene().check(f"roll {pool}") == "roll 5"
    assert odds.success(pool) == odds.success(5)


def test_only_six_sided_dice():
    with pytest.raises(SetupError, match="d8 and d10 only"):
        scene(pools={"Kai": "2d20"})


def test_a_changed_pool_lasts():
    game = scene("pool kai 7d6", "pass", "pass", "pass")
    assert len(game.play("roll").dice) == game.pools["Kai"] == 7


def test_a_group_takes_the_free_numbers():
    game = scene("foes guard X3 2")
    assert game.foes == {"Guard 2": 1, "Ogre": 4, "Guard 1": 2, "Guard 3": 2, "Guard 4": 2}
    assert game.history[0].move == "foes Guard x3 2"


def test_a_single_foe_keeps_its_name_as_in_old_saves():
    assert list(scene("foe Rat x4 1", foes={"Bat x2": 1}).foes) == ["Bat x2", "Rat x4"]


def test_a_newcomer_has_a_seat_all_along_and_the_dice_stay():
    before = scene("roll", "pass", bots={"Zed": "casual"})
    game = before.play("join Hero 2 5d6")
    assert game.history[:-1] == tuple(before.history) and game.bots == before.bots
    assert game.present == (*before.players, "Hero 2") and game.pools["Hero 2"] == 5
    assert game.undo().present == before.players
    assert game.play("roll").dice == before.play("roll").dice
    assert game.play("leave hero 2").play("join hero 2").history[-1].move == "join Hero 2 5"
    assert len(dicebox.review(game)) == 4


def test_who_never_joined_does_not_win():
    assert scene("foe Ogre 0", "foe Guard 2 0", "pass", late=["Zed"]).winners == ("Kai", "Mira")


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (["call Kai"], "already Kai's turn"),
        ([("roll 1", [6]), "call Zed"], "spend the effects"),
        (["call Mirra"], "did you mean 'Mira'"),
        (["leave Zed", "call Zed"], "not in the scene"),
        (["leave Zed", ("roll 1", [6]), "help Zed"], "not in the scene"),
        (["leave Zed", "leave Kai", "leave Mira"], "at least one hero"),
        (["join mira"], "in the scene already"),
        (["join"], "empty"),
        (["join Kai: the bold"], "with a note"),
        ([f"join H{n}" for n in range(10)], "12 heroes at most"),
        (["pool Kai"], "pool Kai 4d6"),
        (["pool Kai 0"], "1 to 100"),
        (["foes Rat 3"], "foes Guard x4 2"),
        (["foes Rat x99 1"], "100 foes at most"),
        (["foes Rat x0 1"], "1 to 100"),
    ],
)
def test_refusals(moves, why):
    with pytest.raises(IllegalMove, match=why):
        scene(*moves)


def test_boons_last_until_the_hero_next_acts():
    def held(game):
        return [(boon.hero, boon.verb) for boon in game.boons]

    game = scene(("roll", [6] * 4), "help Zed", "reposition", "help Zed", "pass", "pass")
    assert held(game) == [("Kai", "reposition"), ("Zed", "help")] and game.turn == "Zed"
    assert "help from Kai" in str(game)
    assert held(game := game.play("roll", [1] * 4)) == [("Kai", "reposition")]
    assert held(game.play("pass")) == []


def test_the_next_scene_keeps_the_party_and_drops_the_fallen():
    game = scene("foe Guard 2 0", "join Liv 6", "leave Kai", "roll").next_scene({"Wolf": 2})
    assert (game.present, game.pools["Liv"]) == (("Mira", "Zed", "Liv"), 6)
    assert (game.foes, game.round, game.turn) == ({"Ogre": 4, "Wolf": 2}, 1, "Mira")


def test_the_key_ignores_the_round_but_not_who_is_still_to_act():
    assert scene("pass", "pass", "pass").key == scene().key
    assert scene("call Mira").key != scene("pass").key


@pytest.mark.parametrize("move", ["call Zed", "pool Kai 5", "leave Zed", "join Liv", "foes A x2 1"])
def test_only_the_new_moves_need_format_2(move):
    assert json.loads(dicebox.dumps(scene("foe Rat 1", "roll 2d6")))["format"] == 1
    assert json.loads(dicebox.dumps(scene(move)))["format"] == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_directed_scene_is_saved_copied_and_replayed(seed):
    *_, game = directed(seed)
    assert dicebox.loads(dicebox.dumps(game)).position == game.position
    assert pickle.loads(pickle.dumps(game)).key == game.key
    again = next(directed(seed))
    for record in game.history:
        again = again.play(str(record.move))
    assert again == game


def test_the_sample_of_format_2_opens():
    game = dicebox.load(Path(__file__).with_name("format-2-scene.json"))
    assert (game.round, game.present, game.pools["Kai"]) == (2, ("Kai", "Zed", "Liv"), 6)
    assert game.foes == {"Guard 2": 1, "Ogre": 4, "Rat 1": 0, "Rat 2": 1}


def test_a_correction_keeps_the_game_masters_moves():
    game = scene(("roll", [1, 1, 1, 1]), "join Liv 2", "call Liv", ("roll", [6, 1]), "hit Ogre")
    assert game.correct(0, [5, 1, 1, 1]).position == game.position


def rounds_by_the_engine(game, last):
    ends, live = defaultdict(Fraction), {None: (game, Fraction(1))}
    while live:
        game, chance = live.pop(next(iter(live)))
        move = game.moves[0]
        for dice, share in game.outcomes(move):
            after = game.play(move, dice)
            if after.over:
                ends[after.round] += chance * share
            elif after.round <= last:
                key = after.key, after.round
                live[key] = after, live.get(key, (None, 0))[1] + chance * share
    return ends


@pytest.mark.parametrize("seed", range(3))
def test_the_rounds_are_those_that_the_engine_plays(seed):
    for game in list(directed(seed, 16, foes={"Ogre": 3}))[::4]:
        exact, played = rounds(game), rounds_by_the_engine(game, game.round + 1)
        for number in range(game.round + 2):
            assert exact.get(number, 0) == pytest.approx(float(played[number]), abs=1e-14)


def test_the_rounds_of_the_longest_fight():
    game = dicebox.new("sixes", ["Kai"], pools={"Kai": 1}, foes={f"F{n}": 999 for n in range(100)})
    assert rounds(game).mean == pytest.approx(6 * 99_900, rel=1e-12)


def test_the_rounds_of_a_scene_that_is_over_or_endless():
    assert rounds(scene("pass", "foe Ogre 0", "foe Guard 2 0", "pass")) == {1: 1}
    with pytest.raises(SetupError, match="no foes"):
        rounds(scene(foes={}))
