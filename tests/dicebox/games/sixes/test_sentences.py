"""Whatever the coach says of a position is true of it."""

import pytest

import dicebox
from dicebox.core.language import percent
from tests.dicebox.games.sixes.test_directing import directed


def true_sentences(game):
    hits = sum(game.foes.values())
    if game.effects:
        standing = {name: left for name, left in game.foes.items() if left}
        if not standing:
            yield "No foe is standing: spend the effects as the story asks."
        elif game.effects >= hits:
            yield "You have enough effects to down every foe left."
        for name in (name for name, left in standing.items() if left == min(standing.values())):
            yield f"Any action is sound. For damage, hit {name}: no foe is nearer to falling."
        return
    throws = [(game.play("roll", dice), chance) for dice, chance in game.outcomes("roll")]

    def share(test):
        return percent(float(sum(chance for after, chance in throws if test(after))))

    success = share(lambda after: after.outcome != "failure")
    critical = share(lambda after: after.outcome == "critical")
    yield f"Roll: {success} to succeed, {critical} for a critical."
    if hits:
        yield f"Roll: {share(lambda after: after.effects > 0)} to land a hit or more."
        downed = share(lambda after: after.effects >= hits)
        yield f"Roll: {downed} to down every foe left with this throw."


@pytest.mark.parametrize(
    ("options", "kinds"),
    [({"foes": {"Ogre": 2, "Rat": 1}}, 4), ({"foes": {}}, 2), ({"rule": "base"}, 1)],
)
def test_every_sentence_is_true(options, kinds):
    heard = set()
    for game in (game for seed in range(8) for game in directed(seed, **options)):
        why = dicebox.advise(game).why
        assert why in true_sentences(game)
        heard.add(why[-9:])
    assert len(heard) >= kinds
