"""The sentences that open a review, read back and checked against the game and its figures."""

import re
from collections import Counter

import pytest

import dicebox
from dicebox.analysis import bots
from dicebox.core.language import speaking
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.spec.registry import coach_of, event_title
from tests.dicebox.games.decathlon.coaching import new, played, positions

CAUSE = r"the [a-z' ]+?"
FINDING = re.compile(
    rf"(?P<far>so far, )?(?P<cause>{CAUSE}) (?P<verb>decided it|(?:have )?counted most): "
    r"(?P<net>on balance )?they moved (?P<name>\w+)'s (?P<stake>chance to win|expected score) "
    r"by (?P<shift>[-+][\d.]+%?)(?P<rest>.*)\.",
    re.IGNORECASE,
)
HABIT = re.compile(
    r"(?P<name>\w+)'s costliest (?:mistake|habit) was (?P<habit>[a-z ]+?)(?: \((?P<event>.+)\))?"
    r"(?:: (?P<count>twice|\d+)(?: times)?, for|, which cost) "
    r"(?P<cost>[\d.]+%?)(?: points)?(?: in all)?\."
)
SHORT = ["100m", "long-jump", "shot-put", "discus", "pole-vault"]


def games():
    for seed in range(12):
        events, bot = SHORT[seed % 4 :][:2], ("casual", "random", "expert")[seed % 3]
        starts = [
            new(1, events=events),
            new(2, events=events[1:]).with_bots({"P0": "casual"}),
            new(2, events=events[1:], scores={"P1": 3 * seed}),
            new(3, events=["hurdles"], scoring=("points", "medals")[seed % 2]),
            dicebox.new("galilee", ["Ada", "Bo"], choose_left=seed % 2 == 0),
            dicebox.new("sixes", ["Ada", "Bo"], foes={"Guard": 3}),
        ]
        for start in starts:
            end = dicebox.autoplay(start.reseed(seed), dict.fromkeys(start.players, bot))
            yield end if seed % 4 else end.rewind(len(end.history) * seed // 12)
        *_, typed = positions(new(1 + seed % 2, events=events[1:], seed=seed), marks=0.5)
        yield typed.play(bots.casual(typed))
    yield played(new(2, events=["hurdles"], order="seats"), "mark 20", "mark 25")
    yield played(new(2, events=["hurdles"], order="seats"), *[[4] * 5, "keep"] * 2)
    yield dicebox.autoplay(new(2, events=["hurdles"], scores={"P0": 99}), "random")


def value(text):
    return float(text.rstrip("%")) / (100 if text.endswith("%") else 1)


def close(text, number):
    return abs(value(text) - number) <= (0.000501 if text.endswith("%") else 0.00501)


def check_finding(said, game, review, name):
    own, unit = review[name], 0.0005 if review.goal == "win" else 0.005
    parts = {"the dice": own.luck, "the choices": own.decisions}
    if said.startswith("Neither dice nor choices"):
        assert abs(own.result - own.start) < 3 * unit
        return "neither"
    found = FINDING.fullmatch(said)
    if found["net"]:
        (rival,) = (review[other] for other in game.players if other != name)
        parts = {"the dice": own.luck - rival.luck, "the choices": own.decisions - rival.decisions}
    rest = own.result - own.start - sum(parts.values())
    told = [(found["cause"].lower(), found["shift"])]
    told += re.findall(rf"({CAUSE}) by ([-+][\d.]+%?)", found["rest"])
    assert all(close(shift, parts.get(cause, rest)) for cause, shift in told)
    assert len(told) == sum(abs(part) >= unit for part in (*parts.values(), rest))
    assert abs(parts.get(told[0][0], rest)) == pytest.approx(max(map(abs, (*parts.values(), rest))))
    assert found["name"] == name and (found["stake"] == "chance to win") == (review.goal == "win")
    assert bool(found["far"]) != game.over
    assert "marks" not in said or any(r.move.verb in ("mark", "foul") for r in game.history)
    assert "rivals" not in said or (len(game.players) > 1 and game.kind != "sixes")
    if found["verb"] == "decided it":
        assert len(game.winners) == 1 and (value(found["shift"]) > 0) == (name in game.winners)
    return f"{told[0][0]} {found['verb']}"


def check_habit(said, game, review, name):
    own, coach = review[name], coach_of(game)
    if not (found := HABIT.fullmatch(said)):
        truths = {
            f"{name} had no choice to make.": not own.choices,
            f"{name} made no mistake.": own.choices and not own.decisions,
            f"{name}'s mistakes were too small to show.": -0.005 < own.decisions < 0,
        }
        assert truths[said]
        return said.removeprefix(name)
    costs, counts = Counter(), Counter()
    for slip in own.mistakes:
        habit = str(coach.habit(game.rewind(slip.index), slip.move, slip.best))
        costs[habit, slip.event and event_title(slip.event)] += slip.cost
        counts[habit, slip.event and event_title(slip.event)] += 1
    sort = found["habit"], found["event"]
    assert found["name"] == name and counts[sort] == int(
        (found["count"] or "1").replace("twice", "2")
    )
    assert costs[sort] == max(costs.values()) and close(found["cost"], costs[sort])
    return "habit" if found["count"] else "mistake"


def test_the_opening_sentences_are_true_of_every_sort_of_game():
    met = set()
    for game in games():
        reviews = [dicebox.review(game), dicebox.review(game, "points")]
        for review in (*reviews, dicebox.review(game, players=game.players[:1])):
            for name in review:
                finding, habit = re.split(r"(?<=\.) ", review.summary(name))
                met.add(check_finding(finding, game, review, name))
                met.add(check_habit(habit, game, review, name))
            with speaking("fr"):
                assert not re.search(r"\bthe\b|\{", review.summary())
    decided = {f"the {cause} decided it" for cause in ("dice", "choices", "typed marks")}
    counted = {f"the {cause} counted most" for cause in ("dice", "choices", "rivals' turns")}
    habits = {"habit", "mistake", " had no choice to make.", " made no mistake."}
    assert met >= decided | counted | habits | {"neither", "the dice have counted most"}


@pytest.mark.parametrize(
    ("event", "moves", "habit"),
    [
        ("hurdles", [[1] * 5, "keep"], "keeping low throws"),
        ("hurdles", [[6] * 5, [6] * 5], "rethrowing good throws"),
        ("shot-put", [[2], "stop"], "stopping too soon"),
        ("shot-put", [[6]] * 6, "throwing once too often"),
        ("discus", [[6, 2, 1, 1, 1], "keep 2"], "keeping the wrong dice"),
        ("discus", [[6, 6, 1, 1, 1], "keep 6"], "keeping too few dice"),
        ("discus", [[6, 2, 1, 1, 1], "keep 2 6"], "keeping too many dice"),
        ("high-jump", ["skip"] * 4, "skipping bars"),
        ("pole-vault", ["roll 3"], "jumping instead of skipping"),
        ("pole-vault", ["skip", "roll 1", "roll 1"], "jumping with too few dice"),
        ("pole-vault", ["skip", "roll 8"], "jumping with too many dice"),
    ],
)
def test_a_habit_is_called_by_its_name(event, moves, habit):
    assert f" was {habit} (" in dicebox.review(played(new(1, events=[event]), *moves)).summary()


def test_the_page_opens_with_the_person_and_not_with_the_bot():
    start = new(2, events=["hurdles"], order="seats").with_bots({"P0": "random"})
    review = dicebox.review(played(start, [1] * 5, "keep", [6] * 5, "keep"))
    assert review.page().blocks[0] == review.summary() == review.summary("P1")
    assert "P1 made no mistake." in review.summary() and "P0's costliest" in review.summary("P0")
    with pytest.raises(dicebox.DiceboxError, match="P2"):
        review.summary("P2")


def test_a_kept_game_says_how_it_moved_the_grade(tmp_path):
    profile, grades = Profile(Folder(tmp_path)), []
    throws = [[6, 5, 4, 3, 2], [1, 1, 2, 2, 3], [6] * 5]
    ends = [played(new(1, events=["hurdles"], seed=n), t, "keep") for n, t in enumerate(throws)]
    typed = played(new(1, events=["hurdles"], seed=9), "mark 20")

    def said(game):
        return profile.review(game).summary()

    assert "grade" not in said(ends[0])
    for end in (*ends, typed):
        profile.keeper.keep_for(["P0"], end)
        grades.append(f"{profile.progress('P0').grade:.1f}")
    assert f"a first grade: {grades[0]} points" in said(ends[0])
    assert f"slips, from {grades[0]} to {grades[1]} points" in said(ends[1])
    assert f"improves, from {grades[1]} to {grades[2]} points" in said(ends[2])
    assert "grade" not in said(typed)
