import pytest

import dicebox
from dicebox.games.decathlon.text import event_verdict, table
from dicebox.games.decathlon.tray import event_starts, sensible_keeps, tray
from dicebox.spec.registry import tell_last


def played(event, *moves, players=("Ada", "Bo"), **options):
    game = dicebox.new("decathlon", players, events=[event], **{"order": "seats", **options})
    for move in moves:
        game = game.play(move)
    return game


@pytest.mark.parametrize(
    ("event", "move", "told"),
    [
        ("100m", "mark -3", "Ada makes a mark of -3."),
        ("long-jump", "foul", "Ada fouls the jump."),
        ("discus", "foul", "Ada fouls."),
        ("high-jump", "mark 18", "Ada clears 18, and no more."),
        ("high-jump", "foul", "Ada clears no further bar."),
        ("discus", "order 2 1", "The order of play is Bo and Ada."),
    ],
)
def test_moves_without_dice_are_told(event, move, told):
    assert tell_last(played(event, move)) == told


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        (["mark 12", "mark 14", "foul"], "B wins the event with 14!"),
        (["mark 14", "foul", "mark 14"], "A and C share the event with 14!"),
        (["mark 14"] * 3, "3 players share the event with 14!"),
        (["foul"] * 3, "No mark in this event."),
    ],
)
def test_who_won_an_event(moves, verdict):
    game = played("high-jump", *moves, players=["A", "B", "C"])
    assert event_verdict(game, game.players) == verdict


def test_a_head_start_has_a_row_so_that_the_sheet_adds_up():
    game = played("hurdles", "mark 20", "mark 21", scores={"Ada": 5})
    assert table(game).rows == (("head-start", 5, 0), ("hurdles", 20, 21), ("total", 25, 21))
    assert ["Head", "start", "5", "0"] in map(str.split, str(game).splitlines())


def test_a_run_up_keeps_the_lowest_dice():
    game = played("long-jump").play("roll", [6, 5, 1, 2, 1])
    assert sensible_keeps(game) == ["keep 1", "keep 1 1", "keep 1 1 2"]


def test_a_stated_order_leaves_no_roll_off_die_on_the_table():
    game = played("discus", order="roll").play("roll", [3]).play("order 2 1")
    assert (tray(game).loose, tray(game).unthrown) == ((), 5)


def test_where_the_events_start():
    game = dicebox.new("decathlon", ["Ada"]).play("mark 20").play("foul").play("foul").play("foul")
    assert event_starts(game) == [0, 1, 4]
