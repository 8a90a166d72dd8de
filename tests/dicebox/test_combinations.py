"""Every kind of set-up and move, against every way of reading a game, on a seeded random walk."""

import json
import pickle
from contextlib import suppress
from pathlib import Path
from random import Random

import jsonschema
import pytest

import dicebox
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
from dicebox.spec.registry import log
from dicebox_tui.cli import run_command

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/save.schema.json").read_text())
NAMES = ["Ada", "Bo", "Zoé 2"]


def decathlon(rng):
    names = NAMES[: rng.randint(1, 3)]
    options = {
        "events": rng.sample(list(EVENTS), rng.randint(1, 2)),
        "scoring": rng.choice(["points", "medals"]),
        "scores": {name: rng.choice([0, 0, 2, -7, 31, 999, -999]) for name in names},
        "duplicate": rng.random() < 0.5,
        "order": rng.choice(["roll", "seats"]),
    }
    return names, options


def galilee(rng):
    scores = {name: rng.choice([0, 0, 3, 45, 72, 99]) for name in NAMES[:2]}
    return NAMES[:2], {"scores": scores, "choose_left": rng.random() < 0.5}


def sixes(rng):
    names = NAMES[: rng.randint(1, 3)]
    return names, {"pools": {"Ada": "9d6"}, "foes": {"Ogre": rng.randint(1, 5), "Rat": 1}}


def unlisted_move(game, rng):
    name, number = rng.choice([*NAMES, "Mo"]), rng.randint(1, 4)
    seats = " ".join(map(str, rng.sample(range(1, len(game.players) + 1), len(game.players))))
    if game.kind != "sixes":
        return rng.choice([f"mark {rng.randint(-5, 30)}", "mark 18", "foul", f"order {seats}"])
    directing = [f"{verb} {name}" for verb in ("join", "call", "leave")]
    return rng.choice(
        [*directing, f"pool {name} {number}", f"foe Rat {number - 1}", "foes Bat x2 1"]
    )


def faces(count, rng):
    return [rng.randint(1, 6) for _ in range(count)]


def step(game, rng):
    move, chance = rng.choice(game.moves), rng.random()
    with suppress(dicebox.IllegalMove):
        if chance < 0.25:
            return game.play(unlisted_move(game, rng))
        if chance < 0.35 and game.history:
            index = rng.randrange(len(game.history))
            return game.correct(index, faces(len(game.history[index].dice), rng) or "mark 14")
    if chance < 0.4:
        return game.reseed(rng.randrange(99))
    return game.play(move, faces(game.dice_due(move), rng) if chance < 0.6 else None)


def shown(value):
    return str(value) and value._repr_html_() and value.to_frame() is not None and value.to_csv()


def check_copies(game):
    text = dicebox.dumps(game)
    jsonschema.validate(json.loads(text), SCHEMA)
    for copy in (
        dicebox.loads(text),
        dicebox.loads(dicebox.share(game)),
        pickle.loads(pickle.dumps(game)),
    ):
        assert (copy, copy.key, hash(copy), str(copy)) == (game, game.key, hash(game), str(game))


def check_analysis(game):
    goal = "points" if game.kind == "sixes" else "win"
    advice, review = dicebox.advise(game, goal), dicebox.review(game)
    assert sorted(str(option.move) for option in advice) == sorted(map(str, game.moves))
    assert shown(advice) and shown(review) and shown(dicebox.advise(game))
    for part in review.values():
        assert part.start + part.luck + part.decisions + part.rivals == part.result
    if game.endless:
        return
    played = dicebox.simulate(game, 400, "champion", seed=1)
    assert shown(played)
    if goal == "points":
        assert all(
            abs(mean.value - review[name].result) <= 5 * mean.error + 0.05
            for name, mean in played.means.items()
        )
    elif len(game.players) > 1:
        chances = dicebox.chances(game)
        assert shown(chances) and sum(chances.values()) == pytest.approx(1, abs=1e-4)
        assert all(abs(played.wins[name].value - chances[name]) < 0.15 for name in chances)


@pytest.mark.parametrize("seed", range(2, 6))
@pytest.mark.parametrize("set_up", [decathlon, galilee, sixes])
def test_whatever_can_be_played_can_be_shown_saved_and_studied(set_up, seed, home, capsys):
    rng, language = Random(seed), ["en", "fr"][seed % 2]
    dicebox.set_language(language)
    names, options = set_up(rng)
    game = dicebox.new(set_up.__name__, names, seed=seed, **options)
    for _ in range(rng.randint(2, 40)):
        game = game if game.over else step(game, rng)
    end = dicebox.autoplay(
        game, lambda game: game.moves[0] if game.kind == "sixes" else rng.choice(game.moves)
    )
    for at in game, end:
        assert shown(at) and at.history._repr_html_() and len(list(log(at))) == len(at.history)
        assert dicebox.widget(at)._screen["html"]
        check_copies(at)
        check_analysis(at)
    for command in ["show", "--csv"], ["odds"], ["review", "--json"], ["simulate", "-n", "5"]:
        assert run_command([*command, dicebox.share(game), "--lang", language]) == 0, (
            capsys.readouterr().err
        )
    keep(Folder(home), end, end.players)
    assert dicebox.archive()[0] == end and shown(dicebox.archive().progress("Ada"))
