import json
import re
import shlex
import subprocess
import sys
from datetime import date
from types import SimpleNamespace

import pytest

import dicebox
import dicebox_tui
from dicebox.training.daily_game import today
from dicebox_tui.cli import run_command
from dicebox_tui.cli.group import COMMANDS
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
        ("--lang fr show", "il manque FICHIER"),
        ("play decathlon --player Ada", "did you mean '--players'"),
        ("show none.json", "no such file"),
        ("rules diskus", "did you mean 'discus'"),
        ("play decatlon", "did you mean 'decathlon'"),
        ("play galilee --players Ada", "exactly 2 players"),
        ("play sixes --foes Rat", "NAME=VALUE"),
        ("play game.json --seed 3", "cannot change a save"),
        ("play decathlon", "needs a terminal"),
        ("--lang de", "one of these: en, fr"),
        ("play decathlon --players Ada Bo", "'Bo' is one word too many: put commas"),
        ("play decathlon --scores Ada=lots", "whole number, not 'lots'"),
        ("play sixes --pools K=4d8", "six-sided"),
        ("daily", "needs a terminal"),
        ("--lang fr show a b", "'b' est de trop"),
        ("--lang fr show a --game", "--game attend une valeur"),
        ("--lang fr show a --json=1", "--json ne prend pas de valeur"),
        ("--lang fr simulate galilee -n x", "--games attend un nombre entier"),
        ("--lang fr serve --port 70000", "--port attend un nombre entier de 0 à 65535"),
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


@pytest.fixture
def opened(monkeypatch):
    """The arguments with which a command line opens the app."""

    def opened(line):
        calls = []
        app = SimpleNamespace(return_code=0)
        monkeypatch.setattr("dicebox_tui.launch.open_app", lambda *a: calls.append(a) or app)
        assert run_command(shlex.split(line)) == 0
        return calls[0][:3]

    return opened


@pytest.mark.parametrize(
    ("line", "players", "options"),
    [
        ("decathlon --players Ada, Bo ,Cy , Di", ["Ada", "Bo", "Cy", "Di"], {}),
        ("--players=Ada, Bo, decathlon --duplicate", ["Ada", "Bo"], {"duplicate": True}),
        ("decathlon --scores Ada=180, Bo=-3", ["Ada", "Bo"], {"scores": {"Ada": 180, "Bo": -3}}),
        ("galilee --scores Ada=20", ["Ada", "Player 2"], {"scores": {"Ada": 20}}),
        ("galilee --bots 'Player 2=casual'", ["Player 1", "Player 2"], {}),
        ("sixes --pools K=5", ["K"], {"pools": {"K": 5}}),
        ("sixes --pools K=4d6 --bots Mo=casual", ["K", "Mo"], {"pools": {"K": 4}}),
        ("sixes --foes 'Rat x2=1'", ["Player 1"], {"foes": {"Rat 1": 1, "Rat 2": 1}}),
    ],
)
def test_flags_are_read_as_people_type_them(opened, line, players, options):
    (game,) = opened(f"play {line}")[0].values()
    assert list(game.players) == players
    assert game.options == dicebox.new(game.kind, players, **options).options


def test_daily_opens_on_its_tab(opened):
    assert opened("daily --lang fr") == (None, "fr", today())
    assert opened("daily --date 2026-03-14") == (None, None, date(2026, 3, 14))


def test_every_command_that_takes_a_save_takes_its_code(run, opened):
    code = run("share game.json")[1].strip()
    assert dicebox.loads(code) == GAME == opened(f"play {code}")[0]["decathlon"]
    for command in ("show", "share", "odds", "review", "simulate -n 5 --seed 1"):
        assert run(f"{command} {code}") == (0, run(f"{command} game.json")[1], "")


def test_the_help_is_wholly_french():
    script = f"from dicebox_tui.cli import *\nfor c in {['', *COMMANDS]}:\n"
    script += " run_command([*c.split(), '--lang', 'fr', '--help'])"
    shown = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert shown.count("Utilisation") == 1 + len(COMMANDS)
    english = r"\b(the|and|to|of|for|this|default|Usage|Commands|FILE|TEXT|KIND|COMMAND|ADDRESS)\b"
    assert re.findall(english, shown.replace("--to-beat", "")) == []


@pytest.mark.parametrize(("word", "said"), [("--help", "dés"), ("Zoé", "'Zoé'")])
def test_a_pipe_gets_help_and_errors_in_utf_8(word, said, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as on Windows
    command = [sys.executable, "-m", "dicebox", "--lang", "fr", word]
    done = subprocess.run(command, capture_output=True)
    assert said.encode() in done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")
@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("show game.json >&-", 1, "standard output is closed"),
        ("odds sixes --json >&-", 1, "standard output is closed"),
        ("show - <&-", 1, "standard input is closed"),
        ("odds sixes >/dev/full", 1, "disk is full"),
        ("odds sixes 2>&-", 0, ""),
        ("show none.json 2>&-", 1, ""),
    ],
)
def test_closed_streams(run, line, status, words):
    command = f"{shlex.quote(sys.executable)} -m dicebox {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (status, bool(words))
    assert words in done.stderr
