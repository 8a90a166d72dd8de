"""Playing against a bot of one's own: in the app, in lines and from a script."""

import io
import sys
import threading
from pathlib import Path

import psutil
import pytest

import dicebox
from dicebox.core.work import listening
from dicebox.play.own_seats import seated
from dicebox.saves.aids import own_bot_seats, with_own_bots
from dicebox_tui.cli import run_command
from tests.tui.driving import decathlon, playing

DUEL = "decathlon --players Bo,Ada --events hurdles --order seats --seed 1"


def against(bot):
    games, bots = seated(dicebox.Session([decathlon("hurdles", ["Bo", "Ada"])]), {"bo": bot})
    return playing(games["decathlon"], bots=bots)


def first(game):
    return game.moves[0]


async def test_a_whole_game_and_a_rematch():
    async with against(first) as player:
        await player.press("f", "enter", "k")
        assert player.game.over
        assert {best.player for best in player.app.profile.bests()} == {"Ada"}
        await player.press("a", "f")
        assert [record.player for record in player.game.history] == ["Bo", "Bo"]


async def test_a_failure_shows_and_the_bot_can_be_asked_again():
    answers = iter([lambda: 1 / 0, lambda: "stop", lambda: sys.exit(3), lambda: "roll"])
    async with against(lambda game: next(answers)()) as player:
        for why in (
            "it raised Zero",
            "its move was illegal: roll the dice",
            "it raised SystemExit",
        ):
            await player.press("enter")
            assert f"Bo's bot failed: {why}" in player.words and not player.game.history
        assert "Try again" in player.rows[-1]
        await player.press("enter")
        assert len(player.game.history) == 1 and "failed" not in player.rows[-2]


async def test_a_bot_that_loops_is_said_to_think_and_can_be_stopped():
    ended = threading.Event()

    def loops(game):
        try:
            while True:
                ended.wait(0.01)
        finally:
            ended.set()

    async with against(loops) as player:
        await player.pilot.press("enter")
        await player.until(lambda: "Bo is thinking…" in player.words)
        await player.press("ctrl+c")
        assert "Bo's bot was stopped" in player.words and ended.wait(30)


async def test_after_a_resume_the_seat_waits_until_it_is_handed_over():
    async with against(first) as player:
        await player.press("enter")
    async with playing() as player:
        assert "Bo waits for its bot" in player.words
        await player.press("k", "f")
        assert len(player.game.history) == 1
        await player.press("enter")
        assert "your own bot" in player.words
        await player.press("right", "enter", "f")
        assert (player.game.bots, player.game.turn) == ({"Bo": "random"}, "Ada")
        assert player.game.tags == {"stand-in", "stand-in:1"}


@pytest.fixture
def run(monkeypatch, capsys):
    Path("mine.py").write_text(
        "import time\n"
        "def choose(game): return game.moves[0]\n"
        "def broken(game): return game.moves[5]\n"
        "def slow(game): time.sleep(0.2); return choose(game)\n"
    )

    def run(line, *typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        run_command(line.split())
        return "".join(capsys.readouterr())

    return run


def test_in_lines_a_failure_loses_no_game(run):
    said = run(f"play --plain {DUEL} --bots Bo=mine.py:broken", "roll")
    assert said.count("failed: it raised IndexError: tuple index out of range (mine.py:3)") == 2
    assert "mine" not in dicebox.dumps(dicebox.resume())
    assert "Bo waits for its bot" in run("play --plain")
    assert "no seat named 'Ada' waits" in run("play --plain --bots Ada=mine.py:choose")
    run("play --plain --bots Bo=mine.py:choose", "roll", "keep")
    assert dicebox.resume()["decathlon"].over


def test_in_lines_a_seat_is_handed_over_and_slowness_is_said(run, monkeypatch):
    monkeypatch.setattr("dicebox.lines.match.PATIENCE", 0)
    assert "Bo is thinking" in run(f"play --plain {DUEL} --bots Bo=mine.py:slow")
    run(f"play --plain {DUEL} --bots Bo=mine.py:broken --lang fr", "expert")
    game = dicebox.resume()["decathlon"]
    assert (game.bots, game.turn) == ({"Bo": "expert"}, "Ada")


def seat(code):
    Path("bot.py").write_text(f"import os, time\ndef choose(game):\n    {code}\n")
    games, bots = seated(dicebox.Session([decathlon("hurdles", ["Bo", "Ada"])]), {"Bo": "bot.py"})
    return lambda: bots["Bo"](games["decathlon"])


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("input()", r"EOFError: .* \(bot.py:3\)"),
        ("exit()", r"sys.exit\(None\) \(bot.py:3\)"),
        ("os.fork() or time.sleep(600); os._exit(4)", "ended, with status 4"),
        ("return 'mark 30'", "not among the listed moves"),
    ],
)
def test_a_bot_that_failed_is_loaded_anew(code, why):
    move = seat(code)
    with pytest.raises(dicebox.DiceboxError, match=why):
        move()
    Path("bot.py").write_text("def choose(game): return 'roll'")
    assert move() == "roll"


def test_a_bot_that_waits_for_ever_is_stopped_and_can_be_asked_again():
    def stop_once_asked(_done, _total):
        if Path("asked").exists():
            raise KeyboardInterrupt

    before = psutil.Process().children()
    move = seat(
        "return 'roll' if os.path.exists('asked') else (os.mkdir('asked'), time.sleep(600))"
    )
    with pytest.raises(KeyboardInterrupt), listening(stop_once_asked):
        move()
    assert set(psutil.Process().children()) <= set(before) and move() == "roll"


def test_a_note_is_no_move_for_a_bot():
    games, bots = seated(dicebox.Session([dicebox.new("sixes", ["Bo"])]), lambda game: "note: hi")
    with pytest.raises(dicebox.DiceboxError, match="not among the listed moves"):
        bots["Bo"](games["sixes"])


def test_a_bot_that_does_not_load_opens_no_game(run):
    Path("typo.py").write_text("import os\nimport not_installed\n")
    said = run(f"play --plain {DUEL} --bots Bo=typo.py")
    assert "No module named 'not_installed' (typo.py:2)" in said and not dicebox.resume()
    assert "cannot find the module 'gone.py'" in run(f"play --plain {DUEL} --bots Bo=gone.py")


def test_from_a_script(run):
    code = run(f"new {DUEL} --bots Bo=mine.py:choose --code").strip()
    assert "Bo waits for its bot" in run(f"move {code} roll")
    assert dicebox.loads(run(f"move {code} roll keep --bots Bo=mine.py:choose")).over
    assert "unknown player 'Cy'" in run(f"move {code} --bots Cy=mine.py:choose")


def test_any_number_of_seats_fit_in_a_save_of_the_first_format():
    names = [f"P{seat}" for seat in range(64)]
    save = dicebox.dumps(with_own_bots(dicebox.new("decathlon", names), names[1:]))
    assert '"format": 1' in save and own_bot_seats(dicebox.loads(save)) == tuple(names[1:])
