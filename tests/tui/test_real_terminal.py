import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import dicebox
from tests.tui.terminal import DICEBOX, PATIENCE, Terminal

SOLO = (*DICEBOX, "play", "decathlon", "--players", "Zoé", "--events", "400m", "--seed", "1")


def moves_saved():
    session = dicebox.resume()
    return len(session["decathlon"].history) if session else 0


def test_play_quit_resume_and_carry_on_from_python():
    with Terminal(*SOLO) as terminal:
        terminal.expect("Set 1 of 4")
        terminal.send(b"\r\xe9zk")  # with a Latin-1 byte among the keys
        terminal.expect("Set 2 of 4")
        terminal.send(b"q")
        assert terminal.finish() == 0 and terminal.restored
    with Terminal() as terminal:
        terminal.expect("Set 2 of 4")
        terminal.send(b"\r")
        terminal.until(lambda: moves_saved() == 3)
        terminal.process.kill()
    assert dicebox.autoplay(dicebox.resume()["decathlon"], "casual").over


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(number):
    with Terminal(*SOLO) as terminal:
        terminal.expect("Set 1 of 4")
        terminal.send(b"\r")
        terminal.expect("Zoé rolls")
        terminal.process.send_signal(number)
        assert terminal.finish() == 128 + number and terminal.restored
    assert moves_saved() == 1


def test_closing_the_terminal_ends_the_app():
    with Terminal(*SOLO) as terminal:
        terminal.expect("Set 1 of 4")
        terminal.hang_up()
        assert terminal.process.wait(30) != 0


def test_a_terminal_that_goes_without_a_signal_ends_the_app():
    with Terminal(*SOLO, controlling=False) as terminal:
        terminal.expect("Set 1 of 4")
        terminal.hang_up()
        assert terminal.process.wait(30) == 129


def test_the_screen_comes_back_after_a_stop_and_on_ctrl_l():
    with Terminal(*SOLO) as terminal:
        terminal.expect("Score sheet")
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.until(lambda: psutil.Process(terminal.process.pid).status() == "stopped")
        for redraw in (
            lambda: terminal.process.send_signal(signal.SIGCONT),
            lambda: terminal.send(b"\x0c"),
        ):
            while terminal.read(0):
                pass
            terminal.screen.reset()
            redraw()
            terminal.expect("Score sheet")


def test_run_leaves_every_signal_handler_as_it_was():
    script = """
import gc, signal, dicebox, dicebox_tui
for name in ("SIGWINCH", "SIGTTOU", "SIGTERM"):
    signal.signal(getattr(signal, name), lambda *_: None)
before = list(map(signal.getsignal, signal.valid_signals()))
dicebox_tui.run(dicebox.new("galilee", ["Ada", "Bo"]))
after = list(map(signal.getsignal, signal.valid_signals()))
print("same:", before == after and gc.isenabled() and not gc.get_freeze_count())
"""
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("Ada")
        terminal.send(b"iq")  # the rules are still being mounted as the app ends
        assert terminal.finish() == 0 and b"same: True" in terminal.output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_tmux_no_name_moves_a_figure(tmp_path):
    def tmux(*arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path).stdout

    def totals():
        rows = tmux("capture-pane", "-p").splitlines()
        return [row for row in rows if row.endswith(" 77 │")]

    names = ["Ed👍🏽", "किशोर", "👩\u200d🚀", "Bo"]
    game = dicebox.new("decathlon", names, order="seats", scores=dict.fromkeys(names, 77))
    dicebox.save(game, tmp_path / "game.json")
    play = shlex.join(["env", "LC_ALL=C.UTF-8", *DICEBOX, "play", "game.json"])
    tmux("new-session", "-d", "-x", "80", "-y", "30", play)
    try:
        deadline = time.monotonic() + PATIENCE
        while len(rows := totals()) < len(names):
            assert time.monotonic() < deadline, tmux("capture-pane", "-p")
            time.sleep(0.05)
    finally:
        tmux("kill-server")
    assert "Ed👍🏽" in rows[0] and "किशोर" in rows[1]


def test_a_crash_restores_the_terminal_and_is_one_line(home):
    script = """
from dicebox_tui import cli
from dicebox.play.match import Match
Match.play = lambda *_: 1 / 0
cli.main()
"""
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("Welcome")
        terminal.send(b"\r\r")
        assert terminal.finish() != 0 and terminal.restored
    assert b"Traceback" not in terminal.output and b"ZeroDivisionError" in terminal.output
    assert "Traceback" in (home / "crash.log").read_text()


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"LANG": "C", "NO_COLOR": "1"}])
def test_an_ascii_locale_gets_ascii(locale):
    with Terminal(*DICEBOX, "--lang", "fr", **locale) as terminal:
        terminal.expect("Entree Jouer")
        terminal.send(b"\r")
        terminal.expect("Entree Lancer")
        terminal.send(b"q")
        terminal.finish()
    assert terminal.output.isascii() and b"\\u" not in terminal.output


@pytest.mark.parametrize("call", ["play()", "asyncio.run(inside_a_loop())"])
def test_run_returns_the_session_as_it_was_left(call):
    script = f"""
import asyncio, dicebox, dicebox_tui
def play():
    session = dicebox_tui.run(dicebox.new("galilee", ["Ada", "Bo"]))
    print("moves:", len(session["galilee"].history))
async def inside_a_loop():
    play()
    await asyncio.sleep(0)
{call}
"""
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("First to 100")
        terminal.send(b"\rq")
        assert terminal.finish() == 0 and b"moves: 1" in terminal.output


def test_keys_typed_ahead_in_one_burst_all_land_in_order():
    down = b"\x1b[B"
    with Terminal(*DICEBOX, "play", "decathlon", "--players", "Kai,Mo") as terminal:
        terminal.expect("Roll-off")
        terminal.send(b"nAdx\x7fa" + down + b"Bo" + down + b"Cy" + down + b"Dee\r\r")
        terminal.until(lambda: moves_saved() == 1)
    assert dicebox.resume()["decathlon"].players == ("Ada", "Bo", "Cy", "Dee")


@pytest.mark.parametrize("writes", [[b"nX\x1b\r"], [b"nX\x1b", b"\r"]])
def test_esc_is_not_lost_before_the_next_key(writes):
    with Terminal(*SOLO) as terminal:
        terminal.expect("Set 1 of 4")
        for keys in writes:
            terminal.send(keys)
            terminal.read(0.02)
        terminal.until(lambda: moves_saved() == 1)
    assert dicebox.resume()["decathlon"].players == ("Zoé",)


def test_keys_typed_before_the_first_frame_go_to_the_game_asked_for():
    with Terminal(*SOLO) as terminal:
        terminal.send(b"rq")
        assert terminal.finish() == 0
    assert dicebox.resume()["decathlon"].history[0].player == "Zoé"


def test_the_collector_is_back_at_work_after_the_first_frame():
    script = """
import gc, dicebox, dicebox_tui
from dicebox_tui.screens.main import MainScreen
MainScreen.unknown_key = lambda *_: f"Collecting: {gc.isenabled()}"
dicebox_tui.run(dicebox.new("galilee", ["Ada", "Bo"]))
"""
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.until(lambda: terminal.send(b"z") or "Collecting: True" in terminal.text)


def test_keys_typed_after_quitting_are_dropped():
    with Terminal(*DICEBOX, "play", "decathlon", "--players", "Kai,Mo") as terminal:
        terminal.expect("Roll-off")
        terminal.send(b"\rq" + b"\r?n" * 50)
        assert terminal.finish() == 0 and moves_saved() == 1


def test_quitting_in_the_middle_of_long_work_prints_no_traceback():
    board = f"O{'#.~..' * 9}O#,{'.#~' * 15}..#"
    with Terminal(*DICEBOX, "play", "galilee", "--board", board, "--choose-left") as terminal:
        terminal.expect("Working out the odds")
        terminal.send(b"q")
        assert terminal.finish() == 0 and b"Traceback" not in terminal.output


def test_the_first_frame_loads_no_other_tab_and_no_dialog(home):
    home.mkdir()
    dicebox.save(dicebox.new("galilee", ["Ada", "Bo"]), home / "session.json")
    script = """
import sys, dicebox_tui.app as app
app.OwnGames.start = lambda own: own.base_app.exit(open("loaded", "w").write(" ".join(sys.modules)))
from dicebox_tui.cli import main
main()
"""
    with Terminal(sys.executable, "-c", script) as terminal:
        assert terminal.finish() == 0
    loaded = Path("loaded").read_text().split()
    others = ("tabs.galilee", "tabs.sixes", "tabs.rules", "tui.training", "dialog", ".forms")
    assert "dicebox_tui.tabs.decathlon.tab" in loaded
    assert [module for module in loaded if any(other in module for other in others)] == []
