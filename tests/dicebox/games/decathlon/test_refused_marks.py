import pytest

import dicebox


@pytest.mark.parametrize(
    ("event", "move", "why"),
    [
        ("high-jump", "mark 15", r"the bar rises by 2 \(the nearest are 14 and 16"),
        ("discus", "mark 13", r"a mark is even \(the nearest are 12 and 14"),
        ("javelin", "mark 29", r"cannot add up to it \(the nearest are 28 and 30"),
        ("100m", "mark -45", r"a six counts -6 \(the nearest are -48 and -41"),
    ],
)
def test_a_refused_mark_says_why(event, move, why):
    game = dicebox.new("decathlon", ["Ada"], events=[event])
    with pytest.raises(dicebox.IllegalMove, match=why):
        game.play(move)
