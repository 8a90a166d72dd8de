"""The odds, simulate and review commands."""

import json
import os
import select
import signal
import subprocess
import sys

import psutil
import pytest
from rich.cells import cell_len

import dicebox
from dicebox_tui.cli import run_command

NAMES = ["[/]Ada", "[red]:smile:", "Zoé"]


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(line, status=0):
        assert run_command(line.split()) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line else err if status else out

    return run


@pytest.fixture
def saves():
    games = {
        "solo": dicebox.new("decathlon", NAMES[:1], events=["discus"], seed=1),
        "three": dicebox.new("decathlon", NAMES, events=["discus"], seed=1),
        "house": dicebox.new("galilee", NAMES[:2], choose_left=True, seed=1),
        "scene": dicebox.new("sixes", NAMES, foes={"[b]": 2}, seed=1),
    }
    for name, game in games.items():
        games[name] = end = dicebox.autoplay(game, "random")
        dicebox.save(end, f"{name}.json")
        dicebox.save(end.undo(), f"{name}-late.json")
        dicebox.save(game, f"{name}-new.json")
    return games


def test_odds_for_scripts(run):
    assert run("odds --json")["decathlon"]["mean"] == pytest.approx(219.708826)
    two = run("odds decathlon --events discus,hurdles --json")
    assert two["mean"] == pytest.approx(22.317089285 + 21.375403087)
    assert run("odds discus --at-least 0 --json")["at_least"] == {"0": pytest.approx(1)}
    assert run("odds sixes 4 --json")["fractions"]["2"] == "25/216"
    assert run("odds sixes --json")["5"]["critical"] == pytest.approx(0.196, abs=5e-4)
    assert run("odds galilee --json")["starter"] == pytest.approx(0.4901534)
    assert run("odds galilee --board O.......,O....... --json")["never"] == 1


def test_odds_for_people(run):
    assert "219.71" in run("odds")
    assert "3 or more: 22.48%" in run("odds sixes 10 --at-least 3")
    assert "69,40" in run("odds galilee --lang fr")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_command_shows_every_save_within_80_columns(run, saves, language):
    files = [f"{name}{stage}.json" for name in saves for stage in ("", "-late", "-new")]
    for command in ("odds", "review", "simulate -n 20"):
        for file in files:
            out = run(f"{command} {file} --lang {language}")
            assert max(map(cell_len, out.splitlines())) <= 80
            assert "\x1b" not in out
            assert command == "odds" or NAMES[0] in out


def test_json_holds_what_the_api_returns(run, saves):
    game = saves["house"]
    review, data = dicebox.review(game), run("review house.json --json")
    assert data["players"][NAMES[0]]["luck"] == review[NAMES[0]].luck
    assert data["chances"][NAMES[1]] == list(review.chances[NAMES[1]])
    assert run("review house.json --goal points --json")["goal"] == "points"
    best = dicebox.advise(game.undo(), "win")[0]
    assert run("odds house-late.json --json")["moves"][0] == {
        "move": best.move,
        "value": best.value,
    }
    result = dicebox.simulate(game.rewind(0), 500, "casual", seed=3)
    data = run("simulate house-new.json -n 500 --bots casual --seed 3 --json")
    assert data["players"][NAMES[0]]["wins"]["low"] == result.wins[NAMES[0]].low
    assert run("simulate galilee -n 1 --json")["players"]["Player 1"]["mean"]["error"] is None


def test_named_bots_are_the_players_and_jobs_change_nothing(run):
    line = "simulate galilee --choose-left --bots A=champion,B=random -n 60000 --seed 1 --json"
    alone = run(line)
    assert alone["players"]["A"]["wins"]["low"] > 0.6
    assert run(f"{line} --jobs 2") == alone


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds discuss", "did you mean 'discus'"),
        ("odds sixes 1001", "1 to 1000"),
        ("odds discus 3", "POOL does not go with discus"),
        ("odds sixes --choose-left", "--choose-left does not go"),
        ("odds sixes --at-least 2", "needs a pool"),
        ("simulate sixes", "never end"),
        ("simulate galilee -n 0", "number of games"),
        ("simulate galilee --jobs 0", "number of jobs"),
        ("review nothing.json", "no such file"),
    ],
)
def test_an_error_is_one_line(run, line, words):
    (error,) = run(line, status=1).splitlines()
    assert words in error


def test_an_ascii_locale_gets_ascii_charts(saves):
    environment = os.environ | {"LANG": "C", "LC_ALL": "C"}
    command = [sys.executable, "-m", "dicebox_tui", "review", "house.json", "--lang", "fr"]
    out = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert out.isascii()
    assert b"####" in out
    assert b"?" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_long_work_shows_progress_and_ctrl_c_stops_it():
    screen, terminal = os.openpty()
    line = "-m dicebox_tui simulate galilee --choose-left -n 10000000 --jobs 2"
    with subprocess.Popen(
        [sys.executable, *line.split()], stdout=subprocess.PIPE, stderr=terminal, process_group=0
    ) as process:
        shown = b""
        # Past the first batches, so that both workers have started.
        while shown.count(b"ctrl+c stops") < 6 and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 4096)
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 130)
    shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert shown.rstrip().endswith(b"dicebox: stopped")
    assert b"Traceback" not in shown
    psutil.wait_procs(workers, timeout=5)
    assert not [w for w in workers if w.is_running() and w.status() != psutil.STATUS_ZOMBIE]
