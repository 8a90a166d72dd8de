import json
import sys
from types import SimpleNamespace

import pytest

import dicebox
import dicebox_tui
from dicebox_tui.cli import COMMANDS, run_command
from dicebox_tui.cli.options import games_from

GAME = dicebox.new("decathlon", ["Zoé"], events=["hurdles"]).play("roll", [6] * 5).play("keep")


@pytest.fixture
def run(capsys):
    dicebox.save(GAME, "game.json")
    dicebox.save(dicebox.Session([GAME, dicebox.new("sixes", ["Kai"])]), "session.json")
    return lambda line: (run_command(line.split()), *capsys.readouterr())


def test_show(run):
    assert run("show game.json") == (0, f"{GAME}\n", "")
    assert "Compte tes 6" in run("show session.json")[1]
    assert "110 mètres haies" in run("show game.json --lang fr")[1]


def test_show_for_scripts(run):
    shown = json.loads(run("show --json game.json")[1])
    assert shown["winners"] == ["Zoé"] and shown["sheet"]["rows"] == [
        ["hurdles", 30],
        ["total", 30],
    ]
    assert json.loads(run("show --json session.json")[1])["decathlon"] == shown
    assert "hurdles,30" in run("show --csv session.json")[1]


def test_rules(run):
    assert "Knizia" in run("rules")[1]
    assert run("rules pole vault")[1].startswith("## Pole vault")
    assert run("--lang=fr rules discus")[1].startswith("## Disque")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0 and "--lang" in out


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("shwo", "did you mean 'show'"),
        ("show", "FILE"),
        ("--lang fr show", "il manque FILE"),
        ("play decathlon --player Ada", "did you mean '--players'"),
        ("show none.json", "no such file"),
        ("rules diskus", "did you mean 'discus'"),
        ("play decatlon", "did you mean 'decathlon'"),
        ("play galilee --players Ada", "exactly 2 players"),
        ("play sixes --foes Rat", "NAME=VALUE"),
        ("play game.json --seed 3", "cannot change a save"),
        ("play decathlon", "needs a terminal"),
        ("--lang de", "'de'"),
    ],
)
def test_an_error_is_one_line(run, line, why):
    status, out, error = run(line)
    assert status and not out and why in error and error.count("\n") == 1


def test_flags_set_up_a_game():
    flags = {"players": ("Kai, Mo",), "bots": ("Mo=casual",), "seed": "1", "rule": "base"}
    assert games_from(
        "sixes", pools=("Kai=6",), foes=("Guard 1=2", "Rat=1"), **flags
    ) == dicebox.new(
        "sixes",
        ["Kai", "Mo"],
        seed=1,
        bots={"Mo": "casual"},
        pools={"Kai": 6},
        foes={"Guard 1": 2, "Rat": 1},
        rule="base",
    )


def test_in_a_notebook_run_points_to_the_widget(monkeypatch, capsys):
    notebook = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=object()))
    run = dicebox_tui.run
    monkeypatch.setitem(sys.modules, "IPython", notebook)
    assert run(GAME)["decathlon"] == GAME
    assert "dicebox.widget" in capsys.readouterr().out
