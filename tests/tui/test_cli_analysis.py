"""The odds, simulate and review commands."""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from rich.cells import cell_len

import dicebox
from dicebox.core.language import speaking
from dicebox.games.sixes.recap import recap
from dicebox.profile.boards import BoardShelf
from dicebox.profile.folder import Folder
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
        ("odds sixes 20-1", "goes up"),
        ("odds sixes 1-101", "100 at most"),
        ("odds discus --threw 123", "throws 5, not 3"),
        ("odds discus --threw 22222 --at-least 3", "does not go with --"),
        ("odds discus --to-beat 13", "no dice give a mark of 13"),
        ("odds discus --behind 1 --events 100m", "those that follow"),
        ("odds rounds", "needs a save"),
        ("grade nowhere:bot", "cannot find the module 'nowhere'"),
        ("grade json:bot", "has no function 'bot'"),
        ("grade mine.py", "file.py:function"),
        ("simulate sixes", "never end"),
        ("simulate galilee -n 0", "number of games"),
        ("simulate galilee --jobs 0", "number of jobs"),
        ("review nothing.json", "no such file"),
    ],
)
def test_an_error_is_one_line(run, line, words):
    (error,) = run(line, status=1).splitlines()
    assert words in error


def on_a_terminal(line, **environment):
    screen, terminal = os.openpty()
    command, shown = [sys.executable, "-m", "dicebox", *line.split()], b""
    with subprocess.Popen(command, env=os.environ | environment, stdout=terminal):
        os.close(terminal)
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_an_ascii_terminal_gets_ascii_charts_and_a_pipe_gets_the_names_whole(saves):
    line, ascii_only = "review three.json --lang fr", {"LANG": "C", "LC_ALL": "C"}
    shown = on_a_terminal(line, **ascii_only)
    assert shown.isascii() and b"####" in shown and b"?" not in shown
    command = [sys.executable, "-m", "dicebox", *line.split()]
    assert "Zoé".encode() in subprocess.check_output(command, env=os.environ | ascii_only)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
@pytest.mark.parametrize(("value", "coloured"), [("", True), ("1", False)])
def test_only_a_no_color_with_a_value_turns_colour_off(value, coloured):
    assert (b"\x1b[36m" in on_a_terminal("odds 4d6", NO_COLOR=value, TERM="xterm")) == coloured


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


def test_a_question_is_the_position_that_it_describes(run):
    def values(game, goal="win"):
        return [{"move": o.move, "value": o.value} for o in dicebox.advise(game, goal)]

    options = {"events": ["javelin", "1500m"], "scores": {"Bo": 12}}
    start, throw = dicebox.new("decathlon", ["Ada", "Bo"], **options), [5, 5, 3, 1, 2, 4]
    first, second = start.play("order 1 2").play("roll", throw), start.play("mark 22")
    ask = "odds javelin --json --threw 5 5 3 1 2 4"
    assert run(f"{ask} --behind 12")["moves"] == values(first)
    assert run(f"{ask} --scores Ada=0,Bo=12")["moves"] == values(first)
    later = second.play("roll", throw).play("keep 5 5").play("roll", [1, 3, 2, 2])
    assert run(f"{ask} --behind 12 --to-beat 22 --then keep55 --then 1322")["moves"] == values(
        later
    )
    again = run(f"{ask} --scores Ada=−2,Bo=+10 --to-beat 22 --then keep55 --threw 1 3 2 2")
    assert again["moves"] == values(later)
    shot = dicebox.new("decathlon", ["Ada"], events=["shot-put"]).play("roll", [6])
    assert run("odds shot-put --threw 65 --json")["moves"] == values(
        shot.play("roll", [5]), "points"
    )
    assert "Bar 12" in run("odds pole-vault --threw 664")


def test_pools_as_people_write_them_and_as_csv(run):
    assert run("odds 4d6") == run("odds sixes 4d6") == run("odds sixes 4")
    assert list(run("odds sixes 1-20 --json")) == [str(pool) for pool in range(1, 21)]
    head, one, two = run("odds sixes 1d6-2d6 --at-least 1 --csv").splitlines()
    assert head == "pool,0,1,2,3,4,5,6+,1+,success,critical"
    assert (one.split(",")[2], two.split(",")[8]) == (str(1 / 6), str(11 / 36))
    assert run("odds discus --csv") == dicebox.odds.event("discus").to_csv()
    assert run("odds --csv").splitlines()[-1].startswith("decathlon,219.7088")
    assert run("odds galilee --csv") == dicebox.odds.galilee().to_csv()


def test_strategy(run):
    page = dicebox.odds.strategy("shot-put")
    assert run("odds shot-put --strategy --json")["cost"] == page.cost
    assert run("odds shot-put --strategy --csv") == page.to_csv()
    assert page.page().title in run("odds decathlon --events hurdles,shot-put --strategy")
    assert max(map(len, str(page).splitlines())) <= 80


def test_rounds_of_a_fight(run, saves):
    assert run("odds rounds --pools K=1 --foes Rat=2 --json")["mean"] == pytest.approx(12)
    rounds = dicebox.odds.rounds(saves["scene"].rewind(0))
    assert run("odds rounds scene-new.json --json")["mean"] == rounds.mean


def test_a_scenes_recap_as_markdown(run, saves):
    assert run("review scene.json --markdown") == recap(saves["scene"]).to_markdown()


def test_a_kept_board_goes_by_its_name(run, home):
    BoardShelf(Folder(home)).keep("Ours", ["O.......", "O......."])
    assert run("odds galilee --board ours --json")["never"] == 1
    assert "did you mean 'Ours'" in run("odds galilee --board our", status=1)


def test_a_review_of_one_player(run, saves):
    assert list(run("review three.json --player zoé --json")["players"]) == ["Zoé"]
    assert "Chance that Zoé wins" in run("review three.json --player zoé")


@pytest.fixture
def own_bots():
    Path("own_bots.py").write_text(
        "first = lambda game: game.moves[0]\ndef broken(game):\n    return 1 / 0\n"
    )
    Path("bad_bots.py").write_text("import not_installed\n")


def test_bots_of_ones_own(run, own_bots):
    graded = dicebox.grade(lambda game: game.moves[0], 12, events=["discus"], seed=1)
    data = run("grade own_bots:first -n 12 --events discus --seed 1 --jobs 2 --json")
    assert (data["bot"], data["loss"]["value"]) == ("own_bots:first", graded.loss.value)
    assert data["mistakes"][0]["code"] in run(
        "grade own_bots.py:first -n 12 --events discus --seed 1"
    )
    line = (
        "simulate decathlon --events discus --bots A=own_bots:first,B=casual -n 30 --seed 1 --json"
    )
    assert run(line) == run(f"{line} --jobs 2")


@pytest.mark.parametrize("command", ["grade", "simulate decathlon --jobs 2 --bots"])
def test_a_bot_that_fails_shows_its_traceback(run, own_bots, command):
    error = run(f"{command} own_bots:broken", status=1)
    assert "line 3, in broken" in error and "own_bots:broken was choosing move 1" in error
    assert "import not_installed" in run(f"{command} bad_bots:any", status=1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_talkative_bots_of_one_name_each_play_their_own_game(run, jobs):
    for folder, place in {"c": 0, "d": -1}.items():
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text(f"choose = lambda game: print(1) or game.moves[{place}]")
    game = dicebox.new("decathlon", ["A", "B"], events=["shot-put"])
    bots = {"A": lambda game: game.moves[0], "B": lambda game: game.moves[-1]}
    means = dicebox.simulate(game, 20, bots, seed=1).means
    line = "simulate decathlon --events shot-put --bots A=c/bot.py:choose,B=d/bot.py:choose"
    players = run(f"{line} -n 20 --seed 1 --jobs {jobs} --json")["players"]
    assert [players[name]["mean"]["value"] for name in bots] == [means[name].value for name in bots]


@pytest.mark.parametrize(
    "line",
    [
        "show three.json",
        "review three.json",
        "odds discus",
        "simulate three-new.json -n 5 --seed 1",
        "grade casual -n 2 --events discus --seed 1",
    ],
)
def test_output_writes_the_csv_for_a_spreadsheet(run, saves, line):
    printed = run(f"{line} --csv")
    assert run(f"{line} --csv --output a.csv") == run(f"{line} --output b.csv") == ""
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes() == printed.encode("utf-8-sig")
    assert run_command([*line.split(), "--json", "--output", "c.csv"]) == 1
    assert not Path("c.csv").exists()


@pytest.mark.parametrize(
    ("environment", "language", "row"),
    [
        ({"LANG": "de_DE.UTF-8"}, "en", "0;0,25;1,0"),
        ({"LANG": "de_AT@euro"}, "en", "0;0,25;1,0"),
        ({"LANG": "de_CH.UTF-8"}, "en", "0,0.25,1.0"),
        ({"LANG": "en_US.UTF-8", "LC_NUMERIC": "pt_BR"}, "en", "0;0,25;1,0"),
        ({"LC_ALL": "es_MX", "LC_NUMERIC": "es_ES"}, "fr", "0,0.25,1.0"),
        ({"LANG": "C.UTF-8"}, "fr", "0;0,25;1,0"),
        ({"LANG": "no such locale"}, "en", "0,0.25,1.0"),
    ],
)
def test_a_file_follows_the_locale_and_printed_csv_the_language(
    monkeypatch, environment, language, row
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    coin = dicebox.Distribution({0: 0.25, 1: 0.75})
    with speaking(language):
        assert coin.to_csv("coin.csv").splitlines()[1] == row
        assert (";" in coin.to_csv()) == (language == "fr")
    assert row in Path("coin.csv").read_text(encoding="utf-8-sig")
