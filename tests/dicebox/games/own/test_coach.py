"""The coach that anyone's game is given: true figures, honest estimates, or a reason."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from functools import cached_property
from itertools import count
from pathlib import Path

import pytest
from attrs import evolve

import dicebox
from dicebox import SetupError
from dicebox.core import work
from dicebox.core.language import speaking
from dicebox.games.own import coach
from dicebox.games.own.coach import estimates, limits, solving, store
from dicebox.games.own.coach.edition import Edition
from tests.conftest import PIG
from tests.own_games import Golf, LittleFarkle

pytestmark = pytest.mark.usefixtures("door")

TWO, TICKS = ["Ada", "Bo"], count()


@pytest.fixture(autouse=True)
def solves(monkeypatch):
    """The goal of each solving."""
    goals = []

    def solved(rules, goal, *rest):
        goals.append(goal)
        return solving.solved(rules, goal, *rest)

    store.forget()
    monkeypatch.setattr(store, "solved", solved)
    monkeypatch.setattr(coach, "HINT_EFFORT", 30_000)
    return goals


class Race(dicebox.Game):
    """A position is the seat to move, or `None`, and the scores. By default, one throw each."""

    kind, seats, throws = "race", range(1, 4), 1
    seat = property(lambda self: self.position[0])
    standing = property(lambda self: self.position[1])

    @classmethod
    def opening(cls, players, options):
        return 0, (0,) * len(players)

    def dice_due(self, move):
        return self.throws * (move == "roll")

    def advance(self, move, dice):
        return self.scoring(self.worth(dice) if dice else 3)

    def worth(self, dice):
        return dice[0]

    def scoring(self, points):
        seat, scores = self.position
        scores = (*scores[:seat], points, *scores[seat + 1 :])
        return seat + 1 if seat + 1 < len(scores) else None, scores


def race(players=("Ada",), moves=("roll", "take 3"), **members):
    listing = property(moves if callable(moves) else lambda self: moves)
    dicebox.register(type("Variant", (Race,), {"moves": listing, **members}))
    return dicebox.new("race", players, seed=1)


def values(game, goal=None):
    return {str(option.move): option.value for option in dicebox.advise(game, goal)}


@pytest.mark.parametrize(("goal", "chance"), [(10, 0.7094243), (20, 0.6155585)])
def test_pig_has_its_known_value(with_pig, goal, chance):
    chances = dicebox.chances(dicebox.new("pig", TWO, goal=goal))
    assert chances.exact and [*chances.values()] == pytest.approx([chance, 1 - chance], abs=5e-8)


def expectimax(game, goal, sign, known):
    """Each move's values, by seat. Moves that tie are followed as the coach follows them."""

    def worth(game):
        if game.over:
            shares = [(name in game.winners) / len(game.winners) for name in game.players]
            return shares if goal == "win" else game.standing
        found, best = expectimax(game, goal, sign, known), coach.best_move(game, goal)
        own = [each[game.seat] for each in found.values()]
        assert sign * found[best][game.seat] == pytest.approx(max(sign * value for value in own))
        return found[best]

    def after(move):
        ends = [(worth(game.play(move, dice)), chance) for dice, chance in game.outcomes(move)]
        return [sum(float(p) * end[seat] for end, p in ends) for seat in range(len(game.players))]

    if game.position not in known:
        known[game.position] = found = {move: after(move) for move in game.moves}
        own = [each[game.seat] for each in found.values()]
        assert coach.move_values(game, goal).values == pytest.approx(own)
    return known[game.position]


@pytest.mark.parametrize("goal", ["win", "points"])
@pytest.mark.parametrize(
    ("written", "players", "options"),
    [
        (LittleFarkle, TWO, {"turns": 1, "dice": 2}),
        (LittleFarkle, ["Ada"], {"turns": 1, "dice": 4}),
        (Golf, ["Ada"], {}),
        (Golf, TWO, {}),
    ],
)
def test_every_position_agrees_with_a_plain_expectimax(written, players, options, goal):
    dicebox.register(written)
    game = dicebox.new(written.kind, players, **options)
    found = expectimax(game, goal, -1 if written is Golf and goal == "points" else 1, {})
    assert coach.seat_values(game, goal).values == pytest.approx(found[coach.best_move(game, goal)])


def test_where_the_lowest_wins_a_low_score_is_best_and_lucky():
    dicebox.register(Golf)
    game = dicebox.new("golf", ["Ada"])
    advice = dicebox.advise(game)
    assert [option.value for option in advice] == pytest.approx([8.3, 8.65])
    assert list(advice.columns()["cost"]) == pytest.approx([0, 0.35])
    assert dicebox.autoplay(game, "expert").history[0].move == "drive" == advice[0].move
    review = dicebox.review(game.play("drive", [1]).play(game.moves[1], [1, 3]))
    assert review["Ada"].luck > 0 and review["Ada"].decisions == pytest.approx(-0.35)
    assert "Luck gave Ada" in review.summary() and "below zero" in review.summary()


def test_a_solo_game_that_can_be_lost_is_played_to_win():
    winners = property(lambda self: self.players if self.standing[0] >= 3 else ())
    assert values(race(winners=winners)) == pytest.approx({"take 3": 1, "roll": 2 / 3})
    assert values(race()) == pytest.approx({"roll": 3.5, "take 3": 3})


@pytest.mark.parametrize("throws", [2, 5])
@pytest.mark.parametrize("spare", [0, 10**6])
def test_a_game_may_tell_its_dice_apart_without_saying_so(throws, spare, monkeypatch):
    monkeypatch.setattr(solving, "SPARE_THROWS", spare)
    assert values(race(throws=throws))["roll"] == pytest.approx(3.5)


def test_one_order_in_thousands_is_noticed():
    game = race(throws=5, worth=lambda self, dice: 7776 * (dice == (2, 1, 5, 3, 4)))
    assert values(game)["roll"] == pytest.approx(1)


def test_large_throws_are_sorted_if_that_makes_no_difference():
    advice = dicebox.advise(race(throws=10, worth=lambda self, dice: sum(dice)))
    assert advice.exact and advice[0].value == pytest.approx(35)
    lowest = race(throws=2, tells_dice_apart=lambda self, move: False)  # it is taken at its word
    assert values(lowest)["roll"] == pytest.approx(91 / 36)


def test_a_cached_property_belongs_to_its_position():
    game = race(TWO, seat=cached_property(lambda self: self.position[0]))
    assert dicebox.chances(game)["Ada"] == pytest.approx(4 / 9)


def waiting(self, move, dice):
    return self.position if move == "wait" else Race.advance(self, move, dice)


@pytest.mark.parametrize("bot", ["casual", "expert", "champion"])
def test_waiting_ties_with_the_best_move_and_is_never_chosen(bot):
    game = race(TWO, ("wait", "roll", "take 3"), advance=waiting)
    assert values(game) == pytest.approx({"roll": 4 / 9, "wait": 4 / 9, "take 3": 5 / 12})
    assert dicebox.advise(game)[0].move == "roll" and dicebox.autoplay(game, bot).over


def stuck(self, move, dice):
    """A one, or "sulk", leads to a position that cannot be left."""
    is_stuck = move == "sulk" or dice == (1,) or self.standing == (-1,)
    return (0, (-1,)) if is_stuck else Race.advance(self, move, dice)


def test_a_game_that_never_ends_has_no_winner_and_no_score():
    game = race(moves=("sulk", "roll", "take 3"), advance=stuck)
    assert values(game, "win") == pytest.approx({"take 3": 1, "roll": 5 / 6, "sulk": 0}, abs=1e-8)
    assert coach.best_move(game, "points") == "take 3"
    assert coach.seat_values(game, "points").values == (3,)
    assert dict(dicebox.chances(game.play("sulk"))) == {"Ada": 0}
    with pytest.raises(SetupError, match="no expected score"):
        dicebox.advise(game)
    with pytest.raises(SetupError, match="never ends"):
        dicebox.autoplay(game.play("sulk"), "champion")


def test_a_sure_loser_still_ends_the_game():
    game = race(moves=("sulk", "take 3"), advance=stuck, winners=property(lambda self: ()))
    assert coach.best_move(game, "win") == "take 3"


def test_a_war_of_attrition_gets_a_reason(solves):
    def advance(self, move, dice):
        return (1 - self.seat, (0, 0)) if move == "pass" else (None, (self.seat, 1 - self.seat))

    game = race(TWO, ("pass", "give up"), advance=advance)
    for _ in range(2):
        with pytest.raises(SetupError, match="rather wait for the other"):
            dicebox.advise(game)
    assert solves == ["win"] and dicebox.autoplay(game, "casual").over


def test_pig_for_points_has_an_expert(with_pig):
    assert dicebox.simulate(dicebox.new("pig", TWO, goal=20), 20, seed=1).bots["Bo"] == "expert"


@pytest.mark.parametrize("limit", ["POSITIONS", "EDGES", "CALLS"])
def test_past_a_limit_it_estimates_and_remembers_that(with_pig, limit, solves, monkeypatch):
    game = dicebox.new("pig", TWO, goal=10)
    monkeypatch.setattr(limits, limit, 300)
    chances = dicebox.chances(game)
    assert 0.01 < chances.error < 0.05 and abs(chances["Ada"] - 0.7094) < 3 * chances.error
    store.forget()
    assert dicebox.simulate(game, 5).bots["Ada"] == "casual" and solves == ["win"]


def test_a_huge_throw_and_a_lack_of_memory_are_limits_too(monkeypatch):
    advice = dicebox.advise(race(throws=40, worth=lambda self, dice: sum(dice)))
    assert 0 < advice.error < 1 and abs(advice[0].value - 140) < 3 * advice.error
    monkeypatch.setattr(solving, "solve", lambda *_details: bytearray(2**60))
    assert not dicebox.advise(race()).exact


def test_three_players_get_estimates_that_repeat_whatever_the_seed(with_pig):
    game = dicebox.new("pig", [*TWO, "Cy"], goal=15).play("roll", [3])
    advice = dicebox.advise(game)
    assert advice[0].move == "roll" and advice.error > 0 and "Estimate" in str(advice)
    estimates.estimated.cache_clear()
    assert dicebox.advise(game.reseed(5)) == advice
    assert sum(dicebox.chances(game).values()) == pytest.approx(1)
    (slip,) = dicebox.review(game.play("hold")).mistakes
    assert slip.best == "roll" and dicebox.autoplay(game, "champion").over


def test_a_review_takes_no_noise_for_a_mistake_or_a_turn(with_pig):
    found = dicebox.review(dicebox.new("pig", [*TWO, "Cy"], goal=15).play("roll", [3]).play("hold"))
    assert found.visible_mistakes and "It turned" in str(evolve(found, error=0.001))
    coarse = evolve(found, error=0.5)
    assert not coarse.visible_mistakes and "It turned" not in str(coarse)


def test_estimates_overrule_a_poor_rule_of_thumb():
    game = race([*TWO, "Cy"], rule_of_thumb=lambda self: "TAKE 3")
    assert dicebox.autoplay(game, "casual").standing == (3, 3, 3)
    assert coach.best_move(game, "win") == "roll"
    assert abs(values(game)["roll"] - 10 / 18) < 3 * dicebox.advise(game).error


def test_playouts_that_never_end_get_a_reason():
    with pytest.raises(SetupError, match="had not ended after"):
        dicebox.advise(race([*TWO, "Cy"], advance=lambda self, move, dice: self.position))


def test_casual_holds_at_twenty_in_pig_and_beats_chance_in_others(with_pig):
    game = dicebox.new("pig", [*TWO, "Cy"]).play("roll", [6]).play("roll", [6]).play("roll", [5])
    choose = dicebox.analysis.bots.casual
    assert [choose(game.play("roll", [die])) for die in (2, 4)] == ["roll", "hold"]
    dicebox.register(LittleFarkle)
    bots = {"Ada": "random", "Bo": "casual"}
    assert dicebox.simulate(dicebox.new("farkle", TWO), 200, bots, 1).wins["Bo"].value > 0.57


def test_why_gives_the_figures_and_the_risk(with_pig):
    game = dicebox.new("pig", TWO, goal=10)
    assert dicebox.advise(game).why == (
        "“Roll” wins 70.9% of the time, against 29.1% for “Hold”."
        " “Roll” ends the turn with no points 17% of the time."
    )
    with speaking("fr"):
        assert "gagne dans 70,9" in dicebox.advise(game).why
    assert "not throwing" in dicebox.review(game.play("hold")).summary()


def late(answer):
    """An `advance` that goes wrong only for the second player's six."""

    def advance(self, move, dice):
        return answer(self) if self.seat and dice == (6,) else Race.advance(self, move, dice)

    return {"advance": advance}


@pytest.mark.parametrize(
    ("members", "words"),
    [
        (late(lambda self: 1 / 0), r"advance\('roll', \(6,\)\)` raised Zero.*position \(1, \(1, 0"),
        (late(lambda self: (None, [1, 2])), "cannot be hashed"),
        (late(lambda self: None), "gave no position"),
        (late(lambda self: (2, (0, 0))), r"`seat` must be .* not 2"),
        (late(lambda self: (None, (0.5, 0))), "`standing` must be"),
        (late(lambda self: self.dice), r"read `self\.dice`"),
        (late(lambda self: self.seed), r"read `self\.seed`"),
        (late(lambda self: self.setup.seed), r"read `self\.setup`"),
        (late(lambda self: len(self.history)), r"read `self\.history`"),
        ({"moves": lambda self: ["roll"] * (self.standing != (6, 0))}, "there is no move"),
        ({"dice_due": lambda self, move: 1 - 2 * self.seat}, "`dice_due` must be"),
        ({"worth": lambda self, dice: next(TICKS)}, "do not always lead to the same"),
    ],
)
def test_a_mistake_found_by_exploring_names_itself(members, words):
    with pytest.raises(SetupError, match=f"a mistake in the game Variant: .*{words}"):
        dicebox.advise(race(TWO, **members))


@pytest.mark.parametrize(
    ("rule", "words"), [(lambda self: "jump", "gave 'jump'"), (lambda self: {}[0], "raised KeyE")]
)
def test_a_mistake_in_a_rule_of_thumb_names_itself(rule, words):
    with pytest.raises(SetupError, match=f"`rule_of_thumb` {words}"):
        dicebox.autoplay(race(rule_of_thumb=rule), "casual")


def test_a_game_that_reads_its_past_can_still_be_simulated():
    game = race(TWO, worth=lambda self, dice: len(self.history))
    assert dicebox.simulate(game, 5).bots["Ada"] == "casual"


def test_one_table_serves_any_names_unless_the_rules_use_them(solves):
    race()
    assert values(dicebox.new("race", TWO)) == values(dicebox.new("race", ["Cy", "Di"]))
    assert len(solves) == 1
    race(worth=lambda self, dice: len(self.turn))
    assert [values(dicebox.new("race", [name]))["roll"] for name in TWO] == [3, 2]


class Suit(Enum):
    RED = 1


@pytest.mark.parametrize(
    ("extra", "solvings"),
    [((Suit.RED, frozenset("abc"), True, b"x"), 1), (1j, 2)],
)
def test_a_position_may_be_any_hashable_value(extra, solvings, solves):
    def scoring(self, points):
        return None, (points,), extra

    game = race(scoring=scoring)
    for _ in range(2):
        store.forget()
        assert values(game) == pytest.approx({"roll": 3.5, "take 3": 3})
    assert len(solves) == solvings


def test_equal_positions_that_are_spelt_apart_are_still_found():
    game = race(advance=lambda self, move, dice: (None, (3,), 1.0 if dice else 1))
    assert values(game) == {"roll": 3, "take 3": 3}


CELL = """
import dataclasses, enum, functools, attrs, helpers

BONUS, PRICES = 1, {"a": 2}
Mood = enum.Enum("Mood", {"GLAD": 3})

@dataclasses.dataclass(frozen=True)
class Purse:
    coins: int = 4

@attrs.frozen
class Bag:
    gems: int = 5

@functools.cache
def helper():
    return 6 * ("x" in {"x", "y", "z"})

def made(enclosed):
    class Mine(Race):
        moves, extra = property(lambda self: ["roll"]), 7

        def worth(self, dice, default=8):
            parts = BONUS, PRICES["a"], Mood.GLAD.value, Purse().coins, Bag().gems, helper()
            return sum(parts) + self.extra + default + enclosed + helpers.far()

    return Mine

Mine = made(9)
"""


@pytest.fixture
def cell(monkeypatch):
    def run(source=CELL, far=10):
        helpers, space = type(sys)("helpers"), {"__name__": "__main__", "Race": Race}
        exec(f"FAR = {far}\ndef far(): return FAR", vars(helpers))
        monkeypatch.setitem(sys.modules, "helpers", helpers)
        exec(source, space)
        return space

    return run


def test_every_edit_makes_another_edition(cell):
    edited = [cell(CELL.replace(str(n), "0")) for n in range(1, 10)] + [cell(far=0), cell()]
    digests = [Edition(space["Mine"]).digest for space in edited]
    assert len({*digests}) == len(edited) and None not in digests
    assert Edition(cell("\n\n" + CELL)["Mine"]).digest == digests[-1]
    assert (
        Edition(cell(CELL.replace("helpers.far()", "len(open('f').read())"))["Mine"]).digest is None
    )


def test_a_cell_that_is_run_again_gets_new_answers(cell, solves):
    space = cell()
    dicebox.register(space["Mine"])
    game = dicebox.new("race", ["Ada"])
    assert values(game) == values(game) == {"roll": 55} and len(solves) == 1
    space["BONUS"] += 1
    assert values(game) == {"roll": 56}
    space["PRICES"]["a"] += 1
    assert values(game) == {"roll": 57}


def test_an_edition_is_the_same_in_any_process():
    Path("helpers.py").write_text("def far(): return 10")
    code = f"from dicebox import Game as Race{CELL}"
    code += "from dicebox.games.own.coach.edition import *; print(Edition(Mine).digest.hex())"
    assert len({subprocess.check_output([sys.executable, "-c", code]) for _ in range(2)}) == 1


def test_another_process_finds_the_table_unless_the_options_differ(with_pig):
    dicebox.chances(dicebox.new("pig", TWO, goal=10))
    code = f"""
import dicebox
from pathlib import Path
from dicebox.games.own import door
from dicebox.games.own.coach import store
door.run_file(Path({str(PIG)!r}))
store.solved = lambda *details: exit("solving")
for goal in 10, 11:
    print(round(dicebox.chances(dicebox.new("pig", ["Cy", "Di"], goal=goal))["Cy"], 7))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("0.7094243\n", "solving\n")


def test_solving_can_be_stopped_at_any_report_and_a_look_up_makes_none(with_pig):
    game, reports = dicebox.new("pig", TWO, goal=12), []

    def stop_at(last):
        def listener(done, total):
            reports.append((done, total))
            if len(reports) == last:
                raise KeyboardInterrupt

        reports.clear()
        return work.listening(listener)

    assert work.if_ready(lambda: dicebox.chances(game)) is None
    for last in (1, 2, 3, 5, 30):
        with pytest.raises(KeyboardInterrupt), stop_at(last):
            dicebox.chances(game)
    assert 0 < reports[-1][0] < reports[-1][1]
    dicebox.chances(game)
    assert work.if_ready(lambda: dicebox.advise(game.play("roll", [4]))).exact


def test_threads_share_one_solving(with_pig, solves, monkeypatch):
    monkeypatch.setattr(store.cache, "fetch", lambda mark: None)
    with ThreadPoolExecutor(3) as pool:
        found = set(pool.map(dicebox.chances, [dicebox.new("pig", TWO, goal=15)] * 3))
    assert len(found) == len(solves) == 1
