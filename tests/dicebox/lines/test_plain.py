"""`dicebox play --plain`."""

import io
import re
import subprocess
import sys

import pytest

import dicebox
from dicebox.core.language import _
from dicebox.games.own.coach.store import forget
from dicebox.play.match import Match
from dicebox_tui.cli import run_command
from tests.dicebox.lines.typist import DRAWING, Typist
from tests.own_games import Golf
from tests.tui.terminal import DICEBOX

HURDLES = "decathlon --players Zoé --events hurdles,discus --seed 3"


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
    end, zoe = dicebox.autoplay(start, "casual"), Typist(Match(start))
    own = [str(record.move) for record in end.history if record.player == "Zoé"]
    zoe.types(*own[:3], "hint", "score", "help", *own[3:], "log", "review", "setup", *[""] * 20)
    told = [dicebox.tell(end.rewind(count + 1)) for count in range(len(end.history))]
    heard = zoe.heard[: zoe.heard.index(f"{_('Log')}.")]
    assert [line for line in heard if line in told] == told
    assert [line for line in zoe.heard if DRAWING.search(line)] == []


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
    lines = "roll 1d6 1d10 = 510: leaps", "next", "foe Rat 1", "roll 1 = 6", "hit", "review"
    said = play("sixes --players Kai", *lines)
    assert re.search(r"(?s)Scene 1, Round 1\n.*“leaps” Failure.*Scene 2, .*Kai wins!", said)


def at(*events, players=("Ada", "Bo"), **options):
    game = dicebox.new("decathlon", players, events=events, order="seats", seed=1, **options)
    return Typist(Match(game))


def test_the_risks_and_the_stakes_are_said_and_a_decided_game_is_finished_unasked():
    said = at("hurdles").types("mark 25", "roll = 6 6 4 4 4")
    assert "26 to win. Bo to play. Moves: keep (24 points), roll (Rethrow: 5 left)." in said
    ada = at("hurdles", scores={"Ada": 40}, bots={"Bo": "casual"})
    assert "Type finish" in ada.heard[-1] and ada.types("finish").endswith("Ada wins!")


def test_an_event_is_announced_once_and_the_vault_in_one_phrase():
    ada = at("100m", "pole-vault", players=["Ada"])
    said = ada.types("mark 20", "skip")
    assert "Moves: roll 2 to roll 8, for that many dice (needs 12, and no 1), skip to 14." in said
    assert sum(line.startswith("Event 2 of 2") for line in ada.heard) == 1


def test_going_back_gives_the_dice_and_tells_no_move_again():
    said = at("hurdles").types("roll = 6 5 4 3 2", "roll", "undo")
    assert said.startswith("Undone.\nLast throw: 6 5 4 3 2.") and "rolls" not in said


def test_a_scenes_notation_is_a_move_and_a_bare_word_asks():
    kai = Typist(Match(dicebox.new("sixes", ["Kai", "Mo"])))
    notation = ["foe Ogre 3", "call Mo", "note: it rains", "pool Mo 5", "leave Kai", "join Liv 2"]
    kai.types(*notation, "foe", "Rat", "2", "hero Di, 3", "end")
    played = [str(record.move) for record in kai.game.history]
    assert played == [*notation, "foe Rat 2", "join Di 3", "end"]


def test_real_dice_are_asked_for_and_a_throw_is_corrected():
    ada = at("hurdles")
    assert ada.types("dice faces").endswith("Type the faces: 5 in all.")
    ada.types("11111", "roll", "66665", "keep")
    assert "back.\nAda rolls 6 6 6 6 6.\n" in ada.types("correct 1, 6 6 6 6 6")
    ada.types("dice marks", "12")
    assert ada.game.scores == {"Ada": 30, "Bo": 12}


@pytest.mark.parametrize("in_person", [True, False])
def test_only_a_newcomer_who_is_typing_is_asked_their_name(play, monkeypatch, in_person):
    monkeypatch.setattr(
        io, "StringIO", type("Keys", (io.StringIO,), {"isatty": lambda _: in_person})
    )
    assert ("You play as Zoé." in play("", "Zoé", "roll")) == in_person
    assert "Your name" not in play("") and ("Zoé to play" in play("", "sixes")) == in_person


def test_a_new_name_takes_over_the_records_and_the_history_is_read(play):
    play("decathlon --players Zoé --events hurdles", "name Zoé", "roll = 6 6 6 6 6", "keep")
    said = play("", "name Robo", "name Mo", "yes", "progress", "sixes", "history 1", "log")
    assert "Robo is the bot's name." in said and "Mo, 1 game." in said
    assert said.endswith("Mo keeps 6 6 6 6 6. Mark: 30.\n")


def test_a_mistake_comes_back_as_a_puzzle_until_it_is_solved(play):
    play("decathlon --players Zoé --events hurdles", "name Zoé", "roll = 1 1 1 2 2", "keep")
    said = play("", "puzzles mistakes", "", "roll", "puzzles mistakes", "puzzles discus", "1")
    assert "Choose one" in said and "Right: “Rethrow”" in said and "Puzzle 2, Discus" in said
    assert said.count("No puzzle of this kind is left.") == 2


@pytest.mark.parametrize("in_person", [True, False])
def test_a_person_is_told_of_a_long_solve_once(play, door, monkeypatch, in_person):
    dicebox.register(Golf)
    monkeypatch.setattr("dicebox.lines.match.PATIENCE", 0)
    monkeypatch.setattr(
        io, "StringIO", type("Keys", (io.StringIO,), {"isatty": lambda _: in_person})
    )
    forget()
    assert play("golf --players Zoé", "hint", "hint").count("Working out the odds") == in_person
