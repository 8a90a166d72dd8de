import pytest

import dicebox
from dicebox.analysis.results.review import rounded_parts
from dicebox.core.work import listening

EVENTS = ["hurdles", "discus"]
GAMES = {
    "solo": ("decathlon", ["Ada"], {}),
    "duel": ("decathlon", ["Ada", "Bo"], {"events": EVENTS}),
    "three": ("decathlon", ["Ada", "Bo", "Cy"], {"events": EVENTS}),
    "medals": ("decathlon", ["Ada", "Bo", "Cy"], {"events": EVENTS, "scoring": "medals"}),
    "galilee": ("galilee", ["Ada", "Bo"], {}),
    "house": ("galilee", ["Ada", "Bo"], {"choose_left": True}),
    "sixes": ("sixes", ["Ada", "Bo"], {"foes": {"Imp": 2}}),
}


def played(case, bots, seed=1):
    kind, players, options = GAMES[case]
    return dicebox.autoplay(dicebox.new(kind, players, seed=seed, **options), bots)


@pytest.mark.parametrize("goal", [None, "points"])
@pytest.mark.parametrize("case", GAMES)
def test_the_parts_add_up_exactly_finished_or_not(case, goal):
    end = played(case, "random")
    for game in (end, end.rewind(len(end.history) // 2), end.rewind(0)):
        review = dicebox.review(game, goal)
        assert tuple(review) == game.players
        for part in review.values():
            assert part.start + part.luck + part.decisions + part.rivals == part.result
            assert part.decisions == -sum(choice.cost for choice in part.choices) <= 0
            assert len(part.values) == len(game.history) + 1
            *shown, result = rounded_parts(part, review.goal)
            assert sum(shown) == pytest.approx(result)
        assert bool(review.chances) == (case not in ("solo", "sixes"))
        for name, track in review.chances.items():
            assert track[-1] == pytest.approx(dicebox.chances(game)[name])
        assert "Ada" in str(review)


@pytest.mark.parametrize("case", [case for case in GAMES if case != "medals"])
def test_the_expert_gives_no_point_away(case):
    game = played(case, "expert")
    review = dicebox.review(game, "points")
    assert not review.mistakes
    assert {name: part.result for name, part in review.items()} == game.scores


@pytest.mark.parametrize("case", ["duel", "three", "medals", "house"])
def test_the_champion_gives_no_chance_away(case):
    game = played(case, "champion")
    review = dicebox.review(game)
    assert (review.goal, review.mistakes) == ("win", ())
    assert review.exact == (case in ("duel", "house"))
    assert ("Estimate" in str(review)) != review.exact
    assert tuple(name for name, part in review.items() if part.result) == game.winners


def test_a_mistake_is_found_where_it_was_made():
    game = played("house", "random")
    mistakes = dicebox.review(game).mistakes
    assert [slip.cost for slip in mistakes] == sorted((s.cost for s in mistakes), reverse=True)
    assert len(mistakes) > 1
    for slip in mistakes:
        best, other = dicebox.advise(game.rewind(slip.index), "win")
        assert (best.move, other.move) == (slip.best, game.history[slip.index].move)
        assert slip.cost == pytest.approx(best.value - other.value)


def test_luck_and_cost_of_one_bad_keep():
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles"]).play("roll", [1, 1, 2, 2, 3])
    rethrow = dicebox.advise(game)[0].value
    ada = dicebox.review(game.play("keep"))["Ada"]
    assert (ada.start, ada.result, ada.rivals) == (pytest.approx(21.375403087), 9, 0)
    assert (ada.luck, ada.decisions) == pytest.approx((rethrow - ada.start, 9 - rethrow))
    assert ada.percentile == dicebox.odds.event("hurdles").percentile(9)
    assert dicebox.review(game)["Ada"].percentile is None


def test_a_championship_ranks_points_against_best_play_and_not_honours():
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles"], scoring="medals")
    game = game.play("roll", [6]).play("roll", [1]).play("roll", [5] * 5).play("keep")
    review = dicebox.review(game.play("roll", [4] * 5).play("keep"))
    ranks = [dicebox.odds.event("hurdles").percentile(points) for points in (25, 20)]
    assert [account.percentile for account in review.values()] == ranks


def test_rivals_take_no_points_in_a_decathlon():
    review = dicebox.review(played("three", "random"), "points")
    assert [part.rivals for part in review.values()] == [0, 0, 0]


def test_no_way_of_spending_an_effect_is_a_mistake_and_allies_are_no_rivals():
    game = dicebox.new("sixes", ["Kai", "Mo"], foes={"Imp": 1}).play("foe Ogre 2")
    game = game.play("roll 3", [6, 6, 6]).play("hit Ogre: a jab").play("tactic").play("help Mo")
    review = dicebox.review(game)
    assert (review.mistakes, review["Kai"].decisions) == ((), 0)
    assert "Story and party" in str(review) and "Rivals" not in str(review)


def test_a_review_reports_its_progress():
    game, seen = played("galilee", "casual"), []
    with listening(lambda done, total: seen.append(done / total)):
        dicebox.review(game)
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)


def test_a_mistake_shows_its_event_its_dice_and_the_total_so_far():
    game = dicebox.new("decathlon", ["Ada"], events=["100m", "high-jump"])
    game = game.play("roll", [5, 5, 5, 6]).play("keep").play("roll", [1, 1, 1, 6]).play("keep")
    review = dicebox.review(game.play("roll", [6] * 5).play("skip").play("skip"))
    worst, skipped = review.mistakes[0], review["Ada"].choices[-1]
    assert (worst.event, worst.dice, worst.total) == ("100m", (1, 1, 1, 6), 9)
    assert (skipped.where, skipped.dice, skipped.total) == ("High jump (14)", (), None)
    assert "Ada 100 metres 1 1 1 6 9 Keep Rethrow" in " ".join(str(review).split())
    assert "1 1 1 6" in review._repr_html_()


def test_marks_are_neither_luck_nor_decisions():
    game = dicebox.new("decathlon", ["Ada"], events=["shot-put", "high-jump"])
    review = dicebox.review(game.play("foul").play("mark 30").play("mark 12").play("mark 20"))
    ada = review["Ada"]
    assert (ada.luck, ada.decisions, ada.choices, ada.start + ada.rivals) == (0, 0, (), 50)
    assert "Marks" in str(review) and "Rivals" not in str(review)


@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_a_head_start_is_no_luck_and_earns_no_percentile(scoring):
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles"], scoring=scoring, scores={"Ada": 9})
    ada = dicebox.review(game.play("roll", [5] * 5).play("keep"))["Ada"]
    assert ada.luck == pytest.approx(25 - 21.375403087)
    assert ada.percentile == dicebox.odds.event("hurdles").percentile(25)


def test_a_review_of_some_players_agrees_with_the_whole():
    game = played("three", "random")
    whole, part = dicebox.review(game)["Bo"], dicebox.review(game, players=["bo"])
    assert (list(part), list(part.chances), part["Bo"].choices) == (["Bo"], ["Bo"], whole.choices)
    assert rounded_parts(part["Bo"], "win") == rounded_parts(whole, "win")
    for players, words in ((["Boo"], "did you mean 'Bo'"), ([], "at least one"), ("Bo", "list")):
        with pytest.raises(dicebox.SetupError, match=words):
            dicebox.review(game, players=players)


def test_a_crowd_is_reviewed_in_points_unless_asked():
    game = dicebox.new("decathlon", map(str, range(17)), events=["hurdles"], order="seats", seed=1)
    game = dicebox.autoplay(game, "casual")
    crowd = dicebox.review(game)
    assert (len(crowd), crowd.goal, crowd.chances) == (17, "points", {})
    assert dicebox.review(game, players=["3"]).goal == "win"
    assert len(dicebox.review(game, "win").chances) == 17


def test_spent_effects_are_choices_that_cost_nothing():
    game = dicebox.new("sixes", ["Kai", "Mo"], foes={"Ogre": 3}).play("roll 2", [6, 6])
    helped = dicebox.review(game.play("hit Ogre: a jab").play("help Mo"))["Kai"]
    assert [(str(c.move), c.cost) for c in helped.choices] == [("hit Ogre", 0), ("help Mo", 0)]
    assert helped.luck == dicebox.review(game)["Kai"].luck and helped.rivals < 0


@pytest.mark.parametrize(
    ("kind", "players", "goal"),
    [
        ("decathlon", 1, "points"),
        ("decathlon", 2, "win"),
        ("decathlon", 17, "points"),
        ("galilee", 2, "win"),
        ("sixes", 2, "points"),
    ],
)
def test_advice_and_reviews_have_one_default_goal(kind, players, goal):
    options = {"decathlon": {"events": ["hurdles"]}, "sixes": {"foes": {"Imp": 2}}}.get(kind, {})
    game = dicebox.new(kind, [f"P{seat}" for seat in range(players)], **options)
    assert dicebox.advise(game).goal == dicebox.review(game).goal == goal


def test_by_default_advice_in_a_duel_takes_the_only_move_that_can_win():
    game = dicebox.new("decathlon", ["Bo", "Ada"], events=["hurdles"], order="seats")
    game = game.play("mark 26").play("roll", dice=[6, 5, 5, 4, 4])
    assert (dicebox.advise(game)[0].move, dicebox.advise(game, "points")[0].move) == (
        "roll",
        "keep",
    )
