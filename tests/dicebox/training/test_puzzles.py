import datetime
import shutil
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import fmean

import pytest

import dicebox
from dicebox.games.decathlon.coach.slips import temptation
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.profile import Profile, puzzle_log
from dicebox.profile.folder import Folder
from dicebox.profile.puzzle_log import PUZZLES, PuzzleLog
from dicebox.training.puzzle import Puzzle
from dicebox.training.supply import from_mistakes, puzzles
from tests.dicebox.games.decathlon.coaching import new, played

DAY = datetime.date(2026, 3, 14)
HURDLES = dicebox.new("decathlon", ["Ada"], events=["hurdles"], seed=1)
PUZZLE = Puzzle(HURDLES.play("roll", dice=[6, 5, 4, 3, 2]))


@pytest.mark.parametrize("event", EVENTS)
def test_every_event_has_varied_puzzles_with_one_clearly_best_move(event):
    found = list(islice(puzzles([event], seed=1), 12))
    for puzzle in found:
        best, second = dicebox.advise(puzzle.game)[:2]
        assert puzzle.game.event == event and best.value - second.value >= 0.25
        assert puzzle.answer(best.move).right and not puzzle.answer(second.move).right
    assert len({puzzle.game.key for puzzle in found}) > 4


def test_the_supply_goes_round_the_events_and_repeats_with_its_seed():
    first, again = (list(islice(puzzles(seed=5), 10)) for _ in range(2))
    assert first == again and {puzzle.game.event for puzzle in first} == set(EVENTS) - {"high-jump"}
    with pytest.raises(dicebox.SetupError, match="discus"):
        puzzles(["discuss"])


@pytest.mark.parametrize("event", EVENTS)
def test_puzzles_get_harder_as_they_are_solved_and_easier_as_they_are_missed(event):
    supply, gaps = puzzles([event], seed=2, climbing=True), defaultdict(list)
    found = [supply.send(solved) for solved in [None, *([True] * 5 + [False] * 5) * 2]]
    assert [puzzle.difficulty for puzzle in found[:11]] == [1, 2, 3, 4, 5, 5, 4, 3, 2, 1, 1]
    for puzzle in found:
        gaps[puzzle.difficulty].append(temptation(puzzle.game))
    assert 1.5 >= fmean(gaps[1]) > fmean(gaps[5]) >= 0.25


@pytest.mark.parametrize(
    ("event", "moves"),
    [
        ("shot-put", ["mark 22", "foul", [6]]),
        ("shot-put", [[2]]),
        ("1500m", [[5]]),
        ("1500m", [[6]]),
        ("discus", [[6, 6, 1, 1, 1]]),
        ("long-jump", [[1, 6, 6, 6, 6], "keep 1"]),
    ],
)
def test_an_obvious_choice_is_no_puzzle(event, moves):
    assert temptation(played(new(1, events=[event]), *moves)) is None


@pytest.mark.parametrize("climbing", [False, True])
def test_no_puzzle_offers_to_stop_below_the_mark_in_hand(climbing):
    for puzzle in islice(puzzles(["shot-put", "discus", "javelin"], seed=3, climbing=climbing), 60):
        game = puzzle.game
        assert "stop" not in game.moves or game.total > (game.marks["Ada"] or 0)


def test_a_puzzle_hides_what_its_solution_shows():
    solution = PUZZLE.answer("keep")
    assert "21.01" not in str(PUZZLE) + PUZZLE._repr_html_() + PUZZLE.to_csv()
    assert all(text in str(solution) for text in ("1.01 points", "21.01", solution.advice.why))
    assert list(solution.to_frame()["chosen"]) == [0, 1]


def test_an_answer_is_a_listed_move():
    puzzle = Puzzle(dicebox.new("decathlon", ["Ada"], events=["pole-vault"]))
    for move in ("keep", "mark 12"):
        with pytest.raises(dicebox.IllegalMove):
            puzzle.answer(move)


def test_the_move_for_the_win_is_a_right_answer():
    game = dicebox.new("decathlon", ["Bo", "Ada"], events=["hurdles"], order="seats")
    game = game.play("mark 26").play("roll", dice=[6, 5, 5, 4, 4])
    assert [Puzzle(game).answer(move).right for move in ("keep", "roll")] == [True, True]
    assert [Puzzle(game, "win").answer(move).right for move in ("keep", "roll")] == [False, True]


def test_mistakes_come_from_the_decathlons_that_the_player_was_in():
    games = [dicebox.new("sixes", ["Ada"]), dicebox.new("decathlon", ["Bo"])]
    assert list(from_mistakes([*games, PUZZLE.game.play("keep")], "ada")) == [PUZZLE]


def test_a_missed_puzzle_comes_back_after_1_3_and_7_days(tmp_path, monkeypatch):
    log, came_back = PuzzleLog(Folder(tmp_path), "Ada"), []
    for days in range(30):
        monkeypatch.setattr(puzzle_log, "today", lambda n=days: DAY + datetime.timedelta(n))
        if days == 0:
            log.note(PUZZLE, False, repeat=True)
            log.note(PUZZLE, True, repeat=True)
        for puzzle in log.due():
            came_back.append((days, puzzle))
            log.note(puzzle, True, repeat=True)
    assert came_back == [(1, PUZZLE), (4, PUZZLE), (11, PUZZLE)]


def test_without_repetition_only_the_solved_ones_are_remembered(tmp_path, monkeypatch):
    log = PuzzleLog(Folder(tmp_path), "Ada")
    log.note(PUZZLE, False, repeat=False)
    monkeypatch.setattr(puzzle_log, "today", lambda: datetime.date.max)
    assert log.count_due() == 0 and list(log.unsolved([PUZZLE])) == [PUZZLE]
    log.note(PUZZLE, True, repeat=False)
    assert list(log.unsolved([PUZZLE])) == []


def test_a_new_name_takes_over_the_puzzles_and_keeps_its_own(tmp_path, monkeypatch):
    old, new = PuzzleLog(Folder(tmp_path), "Player"), PuzzleLog(Folder(tmp_path), "Ada")
    solved = [Puzzle(HURDLES.play("roll", dice=[face] * 5)) for face in (1, 2)]
    old.note(PUZZLE, False, repeat=True)
    old.note(solved[0], True, repeat=True)
    new.note(solved[1], True, repeat=True)
    Profile(old.folder).rename("Player", "Ada")
    monkeypatch.setattr(puzzle_log, "today", lambda: datetime.date.max)
    assert list(new.due()) == list(new.unsolved([*solved, PUZZLE])) == [PUZZLE]
    assert old.count_due() == 0 and list(old.unsolved(solved)) == solved


def test_format_1_opens(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("samples") / PUZZLES.file, tmp_path)
    monkeypatch.setattr(puzzle_log, "today", lambda: DAY)
    log, solved = PuzzleLog(Folder(tmp_path), "Ada"), Puzzle(HURDLES.play("roll"))
    assert list(log.due()) == list(log.unsolved([solved, PUZZLE])) == [PUZZLE]
