import json
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import NormalDist

import numpy as np
import psutil
import pytest

import dicebox
from dicebox.core.work import listening
from dicebox.play.tournaments import _rate
from dicebox_tui.cli import run_command

LIKE = dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles"], order="seats")
AMPLE = 60  # seconds, so that a busy machine makes no bot late


def by_bot(result):
    return {placing.bot: placing for placing in result.ranking}


def test_equal_bots_split_every_deal_and_the_better_bot_leads():
    like = dicebox.new("decathlon", ["Solo"], events=["discus", "400m"])
    progress = []
    with listening(lambda done, total: progress.append((done, total))):
        result = dicebox.tournament(like, ["random", "expert", "expert"], 40, seed=1)
    first, second, last = result.ranking
    assert (first.bot, second.bot, last.bot) == ("expert", "expert (2)", "random")
    assert first.against["expert (2)"] == 20 and first.against["random"] > 30
    assert first.wins + second.wins + last.wins == 120 and not result.forfeits
    assert last.rate.high < first.rate.low < first.wins / 80 < first.rate.high
    assert progress == [(done, 120) for done in range(121)]
    assert list(result.to_frame().index) == ["expert", "expert (2)", "random"]
    assert "Wins against each rival" in str(result) and "dx-card" in result._repr_html_()


@pytest.mark.parametrize("n", [10, 100])
@pytest.mark.parametrize(("rivals", "alike"), [(1, 0.0), (1, 0.8), (10, 0.5)])
def test_the_interval_holds_the_true_rate_when_the_games_of_a_deal_go_alike(n, rivals, alike):
    draw = np.random.default_rng(1).normal
    of_deal, of_game = draw(size=(1000, n // 2, 1)), draw(size=(1000, n // 2, 2 * rivals))
    won = alike**0.5 * of_deal + (1 - alike) ** 0.5 * of_game < NormalDist().inv_cdf(0.7)
    rates = [_rate(by_deal, n, rivals) for by_deal in won.sum(axis=2)]
    assert 0.92 < np.mean([rate.low <= 0.7 <= rate.high for rate in rates]) < 0.995


def test_a_seed_repeats_bots_that_draw_lots():
    bots = {"lots": lambda game: random.choice(game.moves), "rules": "casual"}
    one, same, other = (dicebox.tournament(LIKE, bots, 60, seed=s, seconds=AMPLE) for s in "aab")
    assert one == same and one.ranking != other.ranking


def test_a_bot_sees_the_position_and_not_the_dice_to_come():
    def tell_tale(game):
        if game.dice and game.rethrows < 5:
            raise ValueError(f"{game.seed} {game.dice} ")
        return "roll"

    [forfeit] = dicebox.tournament(LIKE, [tell_tale, "casual"], 1, seconds=AMPLE).forfeits
    game = dicebox.loads(forfeit.code)
    assert game.options.duplicate and len(game.history) == 2
    assert str(game.dice) in forfeit.reason and game.seed not in forfeit.reason


def test_each_accident_forfeits_and_the_rest_go_on():
    Path("broken.py").write_text("def choose(game)\n")
    Path("chatty.py").write_text("def choose(game):\n    print('{'); return game.moves[0]\n")
    bots = {
        "raises": lambda game: game.moves[9],
        "exits": lambda game: sys.exit(2),
        "dies": lambda game: os._exit(3),
        "marks": lambda game: "mark 30",
        "silent": lambda game: None,
        "broken": "broken.py",
        "chatty": "chatty.py:choose",
    }
    before = psutil.Process().children()
    result = dicebox.tournament(LIKE, bots, 2, seconds=AMPLE)
    assert psutil.Process().children() == before
    assert (result.ranking[0].bot, result.ranking[0].wins) == ("chatty", 10)
    reasons = {forfeit.bot: forfeit.reason for forfeit in reversed(result.forfeits)}
    assert reasons.pop("raises").startswith("it raised IndexError: tuple index out of range (")
    assert reasons.pop("exits").startswith("it raised SystemExit: 2")
    assert result.not_loaded["broken"].startswith("it did not load: it raised SyntaxError")
    assert reasons == {
        "dies": "its process ended, with status 3",
        "marks": "its move was illegal: 'mark 30' is not among the listed moves",
        "silent": "its move was illegal: None is not a move here",
    }
    assert {placing.bot for placing in result.ranking if placing.retired} == {"dies"}


def test_a_bot_that_does_not_load_is_listed_apart_and_gives_nobody_a_win(capsys):
    Path("silent.py").write_text("def choose(game): pass")
    Path("typo.py").write_text("def choose(game)")
    Path("once.py").write_text("open('loaded', 'x').close()\nchoose = lambda game: 'keep'")
    bots = ["once.py", "silent.py", "typo.py", "casual"]
    result = dicebox.tournament(LIKE, bots, 4, seconds=AMPLE)
    assert [(p.bot, p.rate.value, p.against) for p in result.ranking] == [
        ("casual", 1, {"silent.py": 4}),
        ("silent.py", 0, {"casual": 0}),
    ]
    assert list(result.not_loaded) == ["once.py", "typo.py"] and len(result.forfeits) == 4
    assert "typo.py: it did not load: it raised SyntaxError" in str(result)
    with pytest.raises(dicebox.SetupError, match=r"two bots that load. typo.py: .*SyntaxError"):
        dicebox.tournament(LIKE, ["typo.py", "casual"], 4)
    line = "tournament decathlon typo.py casual expert -n 2 --events hurdles --json"
    assert run_command(line.split()) == 0
    assert list(json.loads(capsys.readouterr().out)["not_loaded"]) == ["typo.py"]


@pytest.mark.parametrize("forks", [True, False])
def test_no_process_meets_a_deal_twice(monkeypatch, forks):
    monkeypatch.setattr("dicebox.play.bot_process.CAN_FORK", forks and sys.platform == "linux")
    Path("notes.py").write_text("import mmap\nshared = mmap.mmap(-1, 10_000)")  # even by forks
    Path("memory.py").write_text(
        "from notes import shared\n"
        "def choose(game):\n"
        "    if game.dice and game.moves[0] == 'keep':\n"
        "        deal = f'<{game.history[0].dice}>'.encode()\n"
        "        assert shared.find(deal, 0) < 0\n"
        "        shared.write(deal)\n"
        "        print(deal, file=open('met', 'a'), flush=True)\n"
        "    return game.moves[0]\n"
    )
    bots = ["memory.py", "memory.py", "casual"] if forks else ["memory.py", "casual"]
    assert not dicebox.tournament(LIKE, bots, 6, seed=1, seconds=AMPLE).forfeits
    met = Path("met").read_text().splitlines()
    assert (len(met), len(set(met))) == (24 if forks else 6, 3)


def test_a_retired_bot_has_met_all_its_rivals_alike():
    def tires(game):
        with Path("moves").open("a") as moves:
            if moves.tell() > 20:
                os._exit(1)
            moves.write(".")
        return game.moves[0]

    result = by_bot(
        dicebox.tournament(LIKE, [tires, "random", "random"], 20, seed=1, seconds=AMPLE)
    )
    assert result["tires"].retired and result["tires"].against == {"random": 0, "random (2)": 0}
    assert result["random"].against["tires"] == result["random (2)"].against["tires"] == 20


def test_a_bot_that_keeps_running_out_of_time_is_retired():
    bots = {"stuck": lambda game: threading.Event().wait(), "rules": "casual"}
    result = dicebox.tournament(LIKE, bots, 50, seconds=0.01)
    assert [forfeit.reason for forfeit in result.forfeits] == [
        *["it took more than 0.01 s"] * 3,
        *["it was retired, since too often it took more than 0.01 s"] * 47,
    ]
    assert by_bot(result)["rules"].wins == 50 and "stuck (retired)" in str(result)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_bot_that_forks_answers_once_and_leaves_nothing_behind():
    def forks(game):
        if not game.history:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            Path("child").write_text(str(child.pid))
            os.fork()
        return game.moves[0]

    assert not dicebox.tournament(LIKE, [forks, "casual"], 1, seconds=AMPLE).forfeits
    with suppress(psutil.NoSuchProcess):
        child, deadline = psutil.Process(int(Path("child").read_text())), time.monotonic() + AMPLE
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_a_game_with_no_choices_is_said_to_rank_nobody():
    for choose_left in (False, True):
        like = dicebox.new("galilee", ["A", "B"], choose_left=choose_left)
        result = dicebox.tournament(like, ["random", "casual"], 2, seed=1)
        assert ("No bot had a choice" in str(result)) is not choose_left


def test_a_script_needs_no_main_guard():
    Path("contest.py").write_text(
        "import dicebox\n"
        "def first(game): return game.moves[0]\n"
        "like = dicebox.new('galilee', ['A', 'B'], choose_left=True)\n"
        "result = dicebox.tournament(like, [first, 'casual'], 2, seconds=60)\n"
        "print(len(result.forfeits), sum(placing.wins for placing in result.ranking))\n"
    )
    assert subprocess.check_output([sys.executable, "contest.py"], text=True) == "0 2.0\n"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"bots": ["expert"]}, "at least two"),
        ({"bots": "expert"}, "must be a list"),
        ({"bots": ["expert", "expret"]}, "did you mean 'expert'"),
        ({"bots": ["expert", "nowhere.py"]}, "cannot find the module 'nowhere.py'"),
        ({"bots": ["expert", threading.Lock().acquire]}, "cannot go to another process"),
        ({"n": 0}, "from 1 to 10000"),
        ({"seconds": float("nan")}, "the time for a move"),
        ({"like": dicebox.new("sixes", ["Kai"])}, "no rivals"),
        ({"like": dicebox.new("decathlon", ["Ada"], scores={"Ada": 3})}, "scores for two"),
    ],
)
def test_what_is_refused(change, why):
    with pytest.raises(dicebox.SetupError, match=why):
        dicebox.tournament(**{"like": LIKE, "bots": ["expert", "casual"], "n": 2} | change)


def test_on_the_command_line(capsys):
    Path("zoé.py").write_text("def choose(game):\n    return 1 / 0\n")
    line = "tournament decathlon zoé.py:choose casual -n 4 --events hurdles --seconds 60"
    assert run_command([*line.split(), "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    ranking = [(each["bot"], each["wins"], each["forfeits"]) for each in data["ranking"]]
    assert ranking == [("casual", 4, 0), ("zoé.py:choose", 0, 4)]
    assert data["forfeits"][0]["reason"].endswith("division by zero (zoé.py:2)")

    assert run_command([*line.split(), "--lang", "fr"]) == 0
    said = capsys.readouterr().out
    assert "il a levé ZeroDivisionError" in said
    assert dicebox.loads(said.split()[-1]).event == "hurdles"
