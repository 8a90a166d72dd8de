"""What every face says around the moves, and the moves that play themselves."""

import pytest

import dicebox
from dicebox.core.language import speaking
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.text import event_rule
from dicebox.notebook.screen import screen
from dicebox.play import commentary
from dicebox.play.actions import actions_of
from dicebox.play.evening import stronger_bot
from dicebox.play.match import Match
from dicebox.play.race import Race
from dicebox.play.taps import Taps
from tests.dicebox.lines.typist import Typist


def duel(event, *moves, **options):
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=[event], order="seats", **options)
    for move in moves:
        game = game.play(move)
    return game


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (duel("hurdles"), ""),
        (duel("hurdles", "mark 25"), "26 to win"),
        (duel("hurdles", "mark 30"), "30 to draw"),
        (duel("hurdles", "mark 30", scores={"Ada": 1}), ""),
        (duel("hurdles", scores={"Ada": 9}), "Ahead by 9, 22 to be sure"),
        (duel("shot-put", "mark 12"), "13 to lead"),
        (duel("1500m", "mark -9", scores={"Ada": 1}), "-7 to win"),
        (duel("high-jump", scores={"Ada": 1}), "Ahead by 1, 30 to be sure"),
        (duel("discus", "mark 12", "mark 10", "foul", "foul", "foul"), "14 to win"),
        (duel("discus", "mark 12", "mark 10"), "Ahead by 2"),
        (duel("hurdles", "mark 20", scoring="medals"), "21 to win"),
    ],
)
def test_what_the_mover_needs_in_the_last_event(game, said):
    assert commentary.stakes(game) == said


@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_a_decided_game_keeps_its_winner(scoring):
    decided = 0
    for seed in range(8):
        game = dicebox.new("decathlon", ["Ada", "Bo"], seed=seed, scoring=scoring)
        final = dicebox.autoplay(game, {"Ada": "casual", "Bo": "random"})
        moments = map(final.rewind, range(len(final.history)))
        if first := next(filter(commentary.is_decided, moments), None):
            decided += 1
            assert dicebox.autoplay(first.reseed(1), {"Ada": "random", "Bo": "casual"}).winners == (
                final.winners
            )
    assert decided


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_rule_fits_one_line_of_80_columns(language):
    with speaking(language):
        rules = [event_rule(key, jumping=jumping) for key in EVENTS for jumping in (False, True)]
    assert max(map(len, rules)) <= 76


def test_a_page_marks_a_button_only_where_there_is_no_choice():
    house_rule = dicebox.new("galilee", ["Ada", "Bo"], seed=1, choose_left=True)
    for game in (dicebox.new("decathlon", ["Ada"], seed=1), house_rule):
        final = dicebox.autoplay(game, "casual")
        for moment in map(final.rewind, range(len(final.history))):
            marked = "dx-primary" in screen(Taps(Match(moment), dict), [], None)["html"]
            assert marked == (len(moment.moves) == 1)


def test_a_page_steps_through_a_forced_keep_and_undo_goes_back_past_it():
    game = duel("discus")
    taps = Taps(match := Match(game.play("roll", [1, 1, 3, 3, 6])), lambda: actions_of(match))
    assert taps.steps_by_itself
    taps.tap("step", "", {}, taps.revision)
    assert taps.match.game.kept == (6,) and not taps.steps_by_itself
    taps.tap("undo", "", {}, taps.revision)
    assert not taps.match.game.history


def test_no_bot_is_above_the_champion_or_stronger_in_a_game_of_luck():
    assert stronger_bot(duel("hurdles", "mark 30", "mark 5", bots={"Bo": "champion"})) is None
    luck = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], seed=15), "casual")
    assert luck.winners == ("B",) and stronger_bot(luck.with_bots({"A": "casual"})) is None


def test_the_loser_of_a_race_is_never_told_that_they_win():
    start = dicebox.new("decathlon", ["Ada"], events=["hurdles"], duplicate=True, seed=1)
    race = Race(start.play("roll", [1, 1, 1, 1, 2]), start.play("mark 25"))
    said = Typist(race).types("keep")
    assert race.lane.lead == -19 and "Ada finishes with a total of 6." in said
    for shown in (
        said,
        str(race.game),
        race.game._repr_html_(),
        screen(Taps(race, dict), [], None)["html"],
    ):
        assert "wins" not in shown


def test_a_vault_says_what_it_needs_and_favours_no_number_of_dice():
    game = dicebox.new("decathlon", ["Ada"], events=["pole-vault"]).play("skip")
    offers = [commentary.offer(game, move).partition(": ")[2] for move in game.moves[:-1]]
    assert offers == ["cannot reach 12", *["needs 12, and no 1"] * 7]
