"""What `simulate` and `grade` do about a bot that draws lots, or that never answers."""

import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

import dicebox
from dicebox_tui.cli import run_command

SOLO = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
each_study = pytest.mark.parametrize(
    "study",
    [
        lambda bot, **more: dicebox.simulate(SOLO, 50, bot, **more),
        lambda bot, **more: dicebox.grade(bot, 30, events=["hurdles"], **more),
    ],
    ids=["simulate", "grade"],
)


def lots(game):
    time.sleep(0)  # lets another thread in
    return game.moves[(random.randrange(9) + np.random.randint(9)) % len(game.moves)]


def loops(game):
    while True:
        with suppress(Exception):
            time.sleep(0.001)


@each_study
def test_a_seed_repeats_a_bot_that_draws_lots_with_any_executor(study):
    alone = study(lots, seed=1)
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, get_context("spawn"))):
        with pool:
            assert study(lots, seed=1, executor=pool) == alone


@each_study
@pytest.mark.parametrize("bot", [lots, lambda game: lots(game) and 1 / 0])
def test_the_callers_generators_stay_as_they_were(study, bot):
    random.seed(5)
    np.random.seed(5)
    with suppress(ZeroDivisionError):
        study(bot, seed=1)
    assert random.random() == random.Random(5).random()
    assert np.random.rand() == np.random.RandomState(5).rand()


@each_study
def test_lots_differ_by_batch_and_by_seed(study):
    drawn = []
    for seed in (1, 2):
        study(lambda game: drawn.append(random.random()) or game.moves[0], seed=seed)
    assert len(set(drawn)) == len(drawn) > 100


def test_a_bot_may_simulate_in_threads_of_its_own():
    def planner(game):
        with ThreadPoolExecutor(1) as pool:
            dicebox.simulate(game, 1, lots, executor=pool)
        return game.moves[0]

    assert dicebox.simulate(SOLO, 2, planner, seed=1).n == 2


def test_lots_drawn_while_a_file_loads_repeat_with_any_jobs(capsys):
    Path("bot.py").write_text(
        "import random\nBOLD = random.random()\n"
        "choose = lambda game: game.moves[-(random.random() < BOLD)]"
    )
    printed = []
    for jobs in "12":
        line = f"grade bot.py -n 40 --events hurdles --seed 1 --jobs {jobs}"
        assert run_command(line.split()) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]


@each_study
def test_a_bot_that_loops_is_named_and_stopped(study, monkeypatch, caplog):
    monkeypatch.setattr("dicebox.analysis.time_limit.QUIET_SECONDS", 0)
    with pytest.raises(dicebox.DiceboxError, match=r"'loops' was stopped after 0\.05 s"):
        study(loops, seconds=0.05)
    assert caplog.messages == ["Still waiting for the bot 'loops' (ctrl+c stops)."]
    with pytest.raises(dicebox.SetupError, match="the time for a move"):
        study(loops, seconds=0)


def test_a_bot_that_never_ends_its_game_is_named_and_stopped(monkeypatch, caplog):
    monkeypatch.setattr("dicebox.analysis.time_limit.QUIET_MOVES", 10)
    monkeypatch.setattr("dicebox.analysis.batches.MAX_AUTOPLAY_MOVES", 20)
    with pytest.raises(dicebox.SetupError, match="20 moves without ending"):
        dicebox.simulate(dicebox.new("sixes", ["Kai"], foes={"Imp": 3}), 1, lambda game: "note hm")
    assert caplog.messages == ["Still waiting for the bot '<lambda>' (ctrl+c stops)."]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("grade", "def choose(game):\n    while True: game.moves"),
        ("simulate decathlon --jobs 2 --bots", "def choose(game):\n    while True: game.moves"),
        ("grade", "import time\nwhile True: time.sleep(0)"),
    ],
)
def test_the_command_line_stops_a_bot_that_loops(capsys, command, code):
    Path("bot.py").write_text(code)
    assert run_command([*command.split(), "bot.py", "--seconds", "0.5"]) == 1
    said = capsys.readouterr().err
    assert "was stopped after 0.5 s" in said and ("choose" not in code or 'bot.py", line' in said)
