"""`dicebox play --plain`."""

import io
import re
import subprocess
import sys

import pytest

import dicebox
from dicebox.lines.match import Lines
from dicebox.play.match import Match
from dicebox_tui.cli import run_command
from tests.tui.terminal import DICEBOX

HURDLES = "decathlon --players Zoé --events hurdles,discus --seed 3"
DRAWING = re.compile(r"[\x00-\x09\x0b-\x1f#~*|\u2190-\U0010ffff]| {2}")


@pytest.fixture
def play(monkeypatch, capsys):
    def play(set_up, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert run_command(["play", "--plain", *set_up.split()]) == 0
        return capsys.readouterr().out

    return play


def moves(kind="decathlon"):
    return [str(record.move) for record in dicebox.resume()[kind].history]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [("decathlon", {}), ("galilee", {"choose_left": True}), ("sixes", {"foes": {"Orc": 4}})],
)
def test_a_whole_game_in_words_alone(kind, options, language):
    dicebox.set_language(language)
    start = dicebox.new(kind, ["Zoé", "Bo"], seed=2, bots={"Bo": "casual"}, **options)
    end, said = dicebox.autoplay(start, "casual"), []
    lines = Lines(Match(start), said.append)
    lines.go_on()
    own = [str(record.move) for record in end.history if record.player == "Zoé"]
    for line in (*own[:3], "hint", "score", *own[3:], "review"):
        lines.obey(line)
    assert lines.match.game == end and end.winners[0] in "".join(said)
    assert [line for line in said if DRAWING.search(line)] == []


def test_it_saves_each_move_resumes_and_keeps_the_finished_game(play):
    play(HURDLES, "roll = 6 6 6 6 6", "k")
    assert moves() == ["roll", "keep"]
    said = play("", "score", "rules", "mark 10", "foul", "foul")
    assert "110 metre hurdles: Zoé 30." in said and "Total: Zoé 40." in said
    assert "Only even faces may be kept" in said
    assert [game.scores for game in dicebox.archive()] == [{"Zoé": 40}]


def test_a_wrong_line_gets_the_reason_and_the_legal_moves(play):
    said = play(HURDLES, "", "", "stop", "banana", "roll = 1 2").splitlines()
    assert moves() == ["roll"] and said[-8::2] == [
        "Choose a move first.",
        "A run goes on until every set is kept.",
        "'banana' is not a move here.",
        "Wrong number of dice: this move throws 5, not 2.",
    ]
    assert all(line.startswith("Moves: keep") for line in said[-7::2])


def test_a_forced_keep_plays_itself_and_undo_goes_back_past_it(play):
    play("decathlon --players Zoé --events discus", "roll = 6 1 1 1 1")
    assert moves() == ["roll", "keep 6"]
    play("", "undo")
    assert moves() == [] and "undo" in dicebox.resume()["decathlon"].tags


def test_a_hint_counts_as_an_aid_and_french_words_work(play):
    said = play(f"{HURDLES} --lang fr", "lancer", "conseil", "Relancer", "reprendre")
    assert "Meilleur coup" in said and moves() == ["roll"]
    assert {"hints", "undo"} <= dicebox.resume()["decathlon"].tags


def test_a_new_game_loses_no_unfinished_one_and_no_other_tab(play, home):
    play(HURDLES, "roll", "sixes", "pass")
    said = play(HURDLES.replace("3", "4"), "quit", "roll")
    assert (moves(), moves("sixes")) == ([], ["pass"]) and "is kept as" in said
    assert len(dicebox.load(home / "saves" / "Unfinished Decathlon.json").history) == 1


def test_every_game_that_is_replaced_unasked_is_kept(play, home):
    for names in ("Ada,Bo", "Cy,Di", "Ed,Flo"):
        play(f"galilee --players {names}", "roll")
    play("galilee --players Gus,Hal", "roll", "new")
    kept = [dicebox.load(path) for path in (home / "saves").iterdir()]
    assert sorted(game.players[0] for game in kept) == ["Ada", "Cy", "Ed", "Gus"]
    assert [len(game.history) for game in kept] == [1] * 4


def test_a_game_that_cannot_be_kept_is_not_replaced(play, home):
    play("galilee --players Ada,Bo", "roll")
    (home / "saves").touch()
    assert run_command(["play", "--plain", "galilee", "--players", "Cy,Di"]) == 1
    assert dicebox.resume()["galilee"].players == ("Ada", "Bo")


def test_a_game_that_ended_before_there_was_a_history_enters_it(play, home):
    ended = dicebox.autoplay(dicebox.new("galilee", ["Ada", "Bo"], seed=1), "casual")
    home.mkdir()
    dicebox.save(dicebox.Session([ended]), home / "session.json")
    play("galilee --players Cy,Di")
    assert list(dicebox.archive()) == [ended]


def test_a_dumb_terminal_gets_it_by_itself_and_a_pipe_is_utf_8(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("LC_ALL", "C")
    typed = "\ufeffroll = 6 1 1 1\r\nhelp Zoé\r\n".encode()
    dicebox.save(dicebox.new("sixes", ["Kai", "Zoé"]), "scene.json")
    done = subprocess.run([*DICEBOX, "play", "scene.json"], input=typed, capture_output=True)
    assert (done.returncode, moves("sixes")) == (0, ["roll", "help Zoé"])
    assert "Kai helps Zoé." in done.stdout.decode()


def test_an_evening_in_lines(play):
    lines = "roll 1d6 1d10 = 510: leaps", "next", "foe Rat 1", "roll 1 = 6", "hit rat", "review"
    said = play("sixes --players Kai", *lines)
    assert re.search(r"(?s)Scene 1 · Round 1\n.*“leaps” Failure.*Scene 2 .*Kai wins!", said)
