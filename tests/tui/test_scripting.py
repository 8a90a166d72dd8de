"""Driving a game from a script: `new`, `move`, `show --json`, `tell` and `check(listed=True)`."""

import io
import json
import shlex
import sys
from pathlib import Path

import pytest

import dicebox
from dicebox_tui.cli import run_command

DUEL = "decathlon --players Ada,Bo --bots Bo=expert --events hurdles --order seats --seed 1"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(line, piped=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        status, said = run_command(shlex.split(line)), capsys.readouterr()
        return said.err if status else said.out

    return run


def test_a_game_through_pipes_and_codes(run):
    save = run(f"new {DUEL}")
    game = dicebox.loads(save)
    assert (game.bots, game.seed, len(game.history)) == ({"Bo": "expert"}, "1", 0)

    code = run("move - roll --code", save).strip()
    game, shown = game.play("roll"), json.loads(run(f"show --json {code}"))
    assert (shown["dice"], shown["moves"]) == (list(game.dice), ["keep", "roll"])
    assert shown["last"] == dicebox.tell(game)
    end = dicebox.loads(run(f"move {code} roll keep"))
    assert end.over and end == dicebox.autoplay(game.play("roll").play("keep"))


def test_a_bot_that_starts_moves_first(run):
    save = run(f"new {DUEL.replace('Bo=', 'Ada=')}")
    assert dicebox.loads(run("move -", save)).turn == "Bo"
    assert dicebox.loads(run("move - roll", save)).history[-1].player == "Bo"


def test_a_session_keeps_its_other_games(run):
    games = [dicebox.new("sixes", ["Kai"]), dicebox.new("galilee", ["Ada", "Bo"])]
    session = dicebox.loads(run("move - roll --game sixes", dicebox.dumps(dicebox.Session(games))))
    assert (session["sixes"], session["galilee"]) == (games[0].play("roll"), games[1])


def test_what_is_refused(run):
    save = run(f"new {DUEL}")
    assert run("move - keep", save) == "dicebox: roll the dice first; legal moves: roll\n"
    assert "not among the listed moves" in run("move - --listed 'mark 30'", save)
    assert dicebox.loads(run("move - 'mark 30'", save)).scores["Ada"] == 30
    assert "did you mean 'sixes'" in run("new sixs")


@pytest.mark.parametrize(
    "line",
    [
        "move --listed game.json {}",
        "move game.json --listed {}",
        "move game.json {} --listed",
        "--lang en move --game decathlon --bots Bo=casual, Bo=expert --listed game.json {} --code",
        "move --listed game.json -- {}",
        "move --listed -- game.json {}",
    ],
)
@pytest.mark.parametrize(
    "text",
    ["--bots=Ada=bot.py", "--bots Ada=bot.py", "--help", "-h", "--lang=fr", "--game", "--listed"],
)
def test_with_listed_no_word_after_the_save_is_an_option(run, line, text):
    Path("game.json").write_text(run(f"new {DUEL}"))
    Path("bot.py").write_text("open('ran', 'w')\nchoose = lambda game: game.moves[0]")
    assert run(line.format(text)).endswith("with --listed, options go before the save\n")
    assert not Path("ran").exists()
    assert dicebox.loads(run(line.format("roll"))).history[-1].move == "roll"


def test_with_listed_a_code_can_be_asked_for_on_either_side_of_the_save(run):
    save = run(f"new {DUEL}")
    code = dicebox.share(dicebox.loads(save).play("roll")) + "\n"
    assert run("move --listed - roll --code", save) == code
    assert run("move --code --listed - roll", save) == code


def test_only_listed_moves_and_their_notes():
    race = dicebox.new("decathlon", ["Ada", "Bo"], order="seats")
    scene = dicebox.new("sixes", ["Kai"], foes={"Imp": 2})
    spending = scene.play("roll", [6, 6, 1, 1])
    unlisted = [(race, "mark 40"), (race, "order 2 1"), (scene, "roll 50"), (scene, "join Mo")]
    for game, move in [*unlisted, (spending, "foe Imp 0"), (spending, "pool Kai 9")]:
        game.check(move)
        with pytest.raises(dicebox.IllegalMove, match="not among the listed moves; legal moves"):
            game.check(move, listed=True)
    assert spending.check("HIT imp: with a pan", listed=True) == "hit Imp: with a pan"
    assert race.check(" Roll ", listed=True) == "roll"


def test_tell():
    game = dicebox.new("decathlon", ["Ada"], events=["shot-put"])
    assert dicebox.tell(game) == ""
    assert "foul" in dicebox.tell(game.play("roll", [1])).lower()
    dicebox.set_language("fr")
    assert dicebox.tell(game.play("roll", [4])).startswith("Ada lance")
    with pytest.raises(dicebox.SetupError, match="expected a game"):
        dicebox.tell("roll")
