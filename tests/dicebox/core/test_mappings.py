"""A mapping where a list is meant would be read as its keys, and lose what it says."""

import pytest

import dicebox
from dicebox import new, odds

RULES = {"hurdles": {"rethrows": 3}}
BOARD = {"O#.~..#.": "outer", "..#O~#..": "inner"}
THROWN = new("sixes", ["Kai"]).play("roll 2")


@pytest.mark.parametrize(
    "call",
    [
        lambda: new("decathlon", ["Ada"], events=RULES),
        lambda: new("decathlon", {"Ada": "expert"}),
        lambda: new("galilee", ["Ada", "Bo"], board=BOARD),
        lambda: new("sixes", ["Kai", "Mo"], late={"Mo": False}),
        lambda: new("sixes", ["Kai"]).play("roll 2", dice={6: 3, 1: 2}),
        lambda: THROWN.correct(0, {6: 3, 1: 2}),
        lambda: odds.decathlon(RULES),
        lambda: odds.galilee(BOARD),
        lambda: dicebox.grade("casual", 1, events=RULES),
        lambda: dicebox.puzzles(RULES),
        lambda: dicebox.review(THROWN, players={"Kai": False}),
        lambda: dicebox.envs.aec("decathlon", 2, events=RULES),
        lambda: dicebox.loads(
            dicebox.dumps(new("decathlon", ["Ada"], events=["hurdles"])).replace(
                '["hurdles"]', '{"hurdles": 3}'
            )
        ),
    ],
)
def test_it_is_refused(call):
    with pytest.raises(dicebox.DiceboxError, match="a list"):
        call()
