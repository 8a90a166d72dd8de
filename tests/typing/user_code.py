"""What users write. `mypy --strict` must accept it, and need every `ignore` in it."""

from fractions import Fraction
from typing import assert_type

import dicebox
from dicebox import Decathlon, Galilee, Game, Move, Sixes


def cautious(game: Decathlon) -> Move | str:
    return "stop" if game.total > (game.to_beat or 15) and "stop" in game.moves else game.moves[0]


def first(game: Game) -> Move:
    return game.moves[0]


def the_readme() -> None:
    game = dicebox.new("decathlon", ["Ada", "Bo"], seed=7, events=["discus"], scores={"Bo": 12})
    assert_type(game, Decathlon)
    game = game.play("roll", dice=[6, 6, 2, 3, 1]).undo().reseed().correct(0, [1, 2, 3, 4, 5])
    assert_type(dicebox.advise(game, "win")[0].move, Move)
    assert_type(dicebox.autoplay(game, "expert").results["discus"]["Ada"], int | None)
    assert_type(dicebox.autoplay(game, {"Ada": cautious, "Bo": first}), Decathlon)
    assert_type(dicebox.autoplay(game, lambda game: f"keep {game.rethrows}"), Decathlon)
    assert_type(dicebox.simulate(game, 100, cautious).means["Ada"].value, float)
    assert_type(next(game.outcomes("roll")), tuple[tuple[int, ...], Fraction])
    assert_type(dicebox.share(game) + dicebox.__version__, str)
    dicebox.widget(game, {"Bo": cautious})
    dicebox.save(dicebox.Session([game]), "evening.json")


def the_other_games(kind: str) -> None:
    assert_type(dicebox.new("galilee", ["Ada", "Bo"], choose_left=True).play("roll"), Galilee)
    assert_type(dicebox.new("sixes", ["Kai"], pools={"Kai": 6}).with_bots({}), Sixes)
    assert_type(dicebox.new(kind, ["Ada", "Bo"], order="seats"), Game)


def mistakes(race: Galilee) -> None:
    dicebox.new("decathlon", ["Ada"], evnts=["discus"])  # type: ignore[call-overload]
    dicebox.new("decathlon", ["Ada"], duplicate="yes")  # type: ignore[call-overload]
    dicebox.simulat(race, 100)  # type: ignore[attr-defined]
    dicebox.autoplay(race, cautious)  # type: ignore[arg-type]
    print(race.rethrows)  # type: ignore[attr-defined]
