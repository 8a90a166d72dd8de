import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import dicebox
from dicebox import IllegalMove, SetupError, odds
from dicebox.play.typed import typed_correction, typed_faces
from dicebox.saves.journal import lines_between
from dicebox.spec.registry import tell_last

WHOLE = "2d6 + 1d6* + 2d8 + 1d10"


def scene(heroes=("Kai",), **options):
    return dicebox.new("sixes", heroes, seed=1, **options)


def by_the_book(ordinary, critical, twist, wound):
    """The outcome, the effects and the spark, written apart from the rules under test."""
    sixes, twists = (ordinary + critical).count(6), sum(face > 6 for face in twist)
    if sixes > 1 or 6 in critical:
        return "critical", sixes, twists > 1
    succeeds = max(ordinary + critical) > 4 and 10 not in wound
    names = ("success", "complication") if succeeds else ("failure", "opportunity")
    return (*names, "disaster")[min(twists, 2)], sixes * (succeeds and twists < 2), twists > 1


def every_throw(counts):
    sorts = [product(range(1, s + 1), repeat=n) for n, s in zip(counts, (6, 6, 8, 10), strict=True)]
    return list(product(*sorts))


def written(counts):
    return "{}d6 {}d6* {}d8 {}d10".format(*counts)


@pytest.mark.parametrize("counts", [(1, 1, 2, 1), (2, 0, 3, 0), (0, 2, 0, 2), (3, 0, 1, 1)])
def test_the_odds_and_the_rules_agree_with_a_plain_enumeration(counts):
    throws, pool = every_throw(counts), written(counts)
    read = [by_the_book(*throw) for throw in throws]
    wanted = {o: Fraction(n, len(read)) for o, n in Counter(r[0] for r in read).items()}
    assert odds.throw(pool) == wanted
    assert odds.throw(pool).spark == Fraction(sum(r[2] for r in read), len(read))
    assert odds.critical(pool) == wanted["critical"]
    good = ("critical", "success", "complication")
    assert odds.success(pool) == sum(wanted.get(outcome, 0) for outcome in good)
    for k in range(4):
        assert odds.effects(pool, k) == Fraction(sum(r[1] >= k for r in read), len(read))
    game, found = scene(pools={"Kai": pool}), Counter()
    for throw, expected in list(zip(throws, read, strict=True))[::11]:
        after = game.play("roll", sum(throw, ()))
        assert (after.outcome, after.effects, after.spark) == expected
    for dice, chance in game.outcomes("roll"):
        found[game.play("roll", dice).outcome] += chance
    assert found == wanted


def test_a_fights_length_and_damage_agree_with_a_plain_recursion():
    pools = {"Kai": (2, 0, 2, 1), "Mo": (1, 1, 0, 1)}
    gives = [Counter(by_the_book(*throw)[1] for throw in every_throw(c)) for c in pools.values()]
    gives = [{k: n / counts.total() for k, n in counts.items()} for counts in gives]

    @cache
    def ahead(hits, seat, turns):
        """Within so many turns: the chance that it ends, and Kai's mean damage."""
        if hits <= 0 or not turns:
            return float(hits <= 0), 0.0
        after = [(p, k, ahead(hits - k, 1 - seat, turns - 1)) for k, p in gives[seat].items()]
        damage = sum(p * (later[1] + min(k, hits) * (not seat)) for p, k, later in after)
        return sum(p * later[0] for p, _k, later in after), damage

    game = scene(list(pools), pools={n: written(c) for n, c in pools.items()}, foes={"Ogre": 5})
    for seat, position in enumerate([game, game.play("pass")]):
        length = odds.rounds(position)
        for last in range(1, 40):
            assert length.at_most(last) == pytest.approx(ahead(5, seat, 2 * last - seat)[0], 1e-9)
    damage = ahead(5, 0, 200)[1]
    assert dicebox.advise(game)[0].value == pytest.approx(damage)
    assert dicebox.simulate(game, 20_000, bots="casual", seed=1).scores[
        :, 0
    ].mean() == pytest.approx(damage, abs=0.04)


def test_the_length_of_a_long_fight_adds_up():
    game = scene(pools={"Kai": "4d6+2d8"}, foes={"Ogre": 999})
    length, each = odds.rounds(game), sum(odds.effects("4d6+2d8", k) for k in range(1, 5))
    assert sum(length.values()) == pytest.approx(1)
    assert length.mean == pytest.approx(999 / each, abs=1)


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ([1, 2, 6, 1, 1, 1], "Critical, 1 effect. The critical die's 6 is a critical by itself."),
        ([6, 2, 1, 1, 6, 10], "Failure. The wound die's 10 cancels the success."),
        ([6, 2, 1, 7, 6, 6], "1 effect. The twist die's 7 brings the complication."),
        ([1, 2, 1, 6, 8, 6], "opportunity. The twist die's 8 brings the opportunity."),
        ([6, 2, 1, 7, 8, 1], "Disaster, a spark. The twist dice's 7 and 8 bring the disaster."),
        ([6, 6, 1, 8, 8, 1], "2 effects, a spark. The twist dice's 8 and 8 bring the spark."),
    ],
)
def test_the_words_name_the_die_that_decided(dice, said):
    assert tell_last(scene().play(f"roll {WHOLE}", dice)).endswith(said)


def test_only_six_sided_dice_count_as_luck():
    (kai,) = dicebox.recap(scene().play(f"roll {WHOLE}", [6, 1, 1, 6, 6, 6])).heroes
    assert (kai.dice, kai.sixes, kai.luck) == (3, 1, 0.5)


def test_other_dice_leave_the_seeds_six_sided_ones_as_they_were():
    assert scene().play("roll 4d6 2d8").dice[:4] == scene().play("roll").dice
    thrown = [scene().reseed(seed).play("roll 1d6 1d8 1d10").dice for seed in range(200)]
    assert [len(set(faces)) for faces in zip(*thrown, strict=True)] == [6, 8, 10]


@pytest.mark.parametrize(
    ("move", "recorded"),
    [
        ("roll 1d10 2D8+1d6*2d6", f"roll {WHOLE}"),
        ("roll 3: picks: the lock", "roll 3: picks: the lock"),
        ("roll 1d6* ", "roll 1d6*"),
        ("roll 4d6+d8", "roll 4d6 + 1d8"),
        ("roll d6*", "roll 1d6*"),
        ("roll D6 d6 + d10 2 d8", "roll 2d6 + 2d8 + 1d10"),
        ("join Mo d6 + d8", "join Mo 1d6 + 1d8"),
        ("join Big D", "join Big D 4"),
        ("pool kai 3d6 1d10", "pool Kai 3d6 + 1d10"),
        ("join R2 D2", "join R2 D2 4"),
        ("join Mo 2 2d6 + 1d8", "join Mo 2 2d6 + 1d8"),
        ("join Agent 2d8 4", "join Agent 2d8 4"),
        ("note the guards close in", "note: the guards close in"),
    ],
)
def test_the_notation(move, recorded):
    game = scene().play(move)
    assert game.history[-1].move == recorded
    assert dicebox.loads(dicebox.dumps(game)) == game


@pytest.mark.parametrize("pool", ["4d6+2", "4d6+2+1d8", "4d6 + 2 + d8", "2+4d6", "4d6 - 1"])
def test_a_modifier_is_refused_wherever_a_pool_is_read(pool):
    for move in (f"roll {pool}", f"pool Kai {pool}", f"join Liv {pool}"):
        with pytest.raises(IllegalMove, match="no modifier"):
            scene().play(move)
    for read in (odds.throw, lambda pool: scene(pools={"Kai": pool})):
        with pytest.raises(SetupError, match="no modifier"):
            read(pool)


@pytest.mark.parametrize("name", ["Agent d8", "Liv 4d6+2", "Liv 4d6 +"])
def test_a_stored_hero_whose_name_ends_like_a_pool_still_joins(name):
    saved = dicebox.dumps(scene().play("join X 2d6 + 1d8")).replace("X", name)
    assert dicebox.loads(saved).pools == {"Kai": 4, name: "2d6 + 1d8"}


@pytest.mark.parametrize("pool", ["d8", "1d6+11d8", "1d6 11d6*", "4d6+", "4d62d8", "1d6+1d8*"])
def test_a_wrong_pool_is_refused(pool):
    with pytest.raises(SetupError):
        odds.throw(pool)
    with pytest.raises(IllegalMove):
        scene().play(f"roll {pool}")


def test_each_typed_face_must_fit_its_die():
    with pytest.raises(IllegalMove, match="die 2 shows 1 to 8, not 9"):
        scene().play("roll 1d6 1d8 1d10", [1, 9, 9])
    assert typed_faces("5 10", (6, 10, 10)) == (5, 10)
    assert typed_faces("5110", (6, 10, 10)) == (5, 1, 10)
    with pytest.raises(IllegalMove, match="not 10"):
        typed_faces("510", (6, 6, 10))


def test_a_correction_keeps_the_pool_the_purpose_and_the_notes():
    game = scene(["Kai", "Mo"]).play("roll 1d6 1d10: climbs", [5, 1]).play("note: it rains")
    corrected = typed_correction(game, 0, "6 9").whole()
    assert (corrected.turn, corrected.effects, len(corrected.history)) == ("Kai", 1, 2)
    assert game.correct(0, [5, 10]).outcome == "failure"
    with pytest.raises(IllegalMove, match="wrong number"):
        typed_correction(game, 0, "5")


def test_a_note_uses_no_turn_and_no_effect():
    game = scene(["Kai", "Mo"]).play("roll", [6, 6, 1, 1]).play("note: a bell rings")
    assert (game.turn, game.effects, tell_last(game)) == ("Kai", 2, "“a bell rings”")


@pytest.mark.parametrize(("foes", "winners"), [({}, ()), ({"Rat": 2}, ()), ({"Rat": 1}, ("Kai",))])
def test_any_scene_can_be_ended(foes, winners):
    game = scene(foes=foes).play("roll", [6, 6, 1, 1])
    game = game.play("hit Rat" if foes else "narrate").play("end")
    assert (game.over, game.winners, game.moves) == (True, winners, ())
    assert str(game).endswith("Kai wins!" if winners else "The scene is over.")


def sample():
    game = scene(["Kai", "Mo"], pools={"Mo": WHOLE}).play("roll 3: picks the lock", [5, 2, 1])
    return (
        game.play("note: steps").play("roll", [6, 2, 1, 8, 3, 10]).play("roll 2d6 1d8").play("end")
    )


def test_format_3_holds_still():
    save, code = (Path(__file__).parent / "format_3.txt").read_text("utf-8").rsplit("\n", 2)[:2]
    assert (dicebox.dumps(sample()), dicebox.share(sample())) == (f"{save}\n", code)
    assert dicebox.loads(save) == dicebox.loads(code) == sample()


@pytest.mark.parametrize(
    ("move", "needed"),
    [("roll 5d6", 1), ("pool Kai 5", 2), ("roll: why", 3), ("note: x", 3), ("roll 1d6*", 3)],
)
def test_only_the_new_things_need_the_new_format(move, needed):
    before = scene()
    game = before.play(move)
    assert json.loads(dicebox.dumps(game))["format"] == needed
    assert dicebox.share(game).startswith("dbx2" if needed == 3 else "dbx1")
    journal = lines_between(dicebox.Session([before]), dicebox.Session([game]))
    assert (journal is None) == (needed == 3)
