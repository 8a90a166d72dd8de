import signal
import sys

import pytest

import dicebox
from tests.tui.terminal import DICEBOX, Terminal

SOLO = (*DICEBOX, "play", "decathlon", "--players", "Zoé", "--events", "400m", "--seed", "1")


def moves_saved():
    session = dicebox.resume()
    return len(session["decathlon"].history) if session else 0


def test_play_quit_resume_and_carry_on_from_python():
    with Terminal(*SOLO) as terminal:
        terminal.expect("Set 1 of 4")
        terminal.send(b"\r\xe9z\r")  # with a Latin-1 byte among the keys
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


def test_a_crash_restores_the_terminal_and_is_one_line(home):
    script = """
from dicebox_tui import cli
from dicebox_tui.tabs.match import Match
Match.play = lambda *_: 1 / 0
cli.main()
"""
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("Roll-off")
        terminal.send(b"\r")
        assert terminal.finish() != 0 and terminal.restored
    assert b"Traceback" not in terminal.output and b"ZeroDivisionError" in terminal.output
    assert "Traceback" in (home / "crash.log").read_text()


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"LANG": "C", "NO_COLOR": "1"}])
def test_an_ascii_locale_gets_ascii(locale):
    with Terminal(*DICEBOX, "--lang", "fr", **locale) as terminal:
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
    with Terminal() as terminal:
        terminal.expect("Roll-off")
        terminal.send(b"nAda" + down + b"Bo" + down + b"Cy" + down + b"Dee\r\r")
        terminal.until(lambda: moves_saved() == 1)
    assert dicebox.resume()["decathlon"].players == ("Ada", "Bo", "Cy", "Dee")


def test_keys_typed_after_quitting_are_dropped():
    with Terminal() as terminal:
        terminal.expect("Roll-off")
        terminal.send(b"\rq" + b"\r?n" * 50)
        assert terminal.finish() == 0 and moves_saved() == 1


def test_quitting_in_the_middle_of_long_work_prints_no_traceback():
    board = f"O{'#.~..' * 9}O#,{'.#~' * 15}..#"
    with Terminal(*DICEBOX, "play", "galilee", "--board", board, "--choose-left") as terminal:
        terminal.expect("Working out the odds")
        terminal.send(b"q")
        assert terminal.finish() == 0 and b"Traceback" not in terminal.output
