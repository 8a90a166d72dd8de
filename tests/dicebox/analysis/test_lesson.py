"""The sentences that open a review, read back and checked against the game and its figures."""

import re
from collections import Counter

import pytest

import dicebox
from dicebox.analysis import bots
from dicebox.analysis.results.lesson import lesson
from dicebox.core.language import speaking
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.spec.registry import coach_of, event_title
from tests.dicebox.games.decathlon.coaching import new, played, positions

FINDING = re.compile(
    r"(?:for (?P<who>\w+), )?(?P<far>so far, )?"
    r"(?P<cause>the [a-z' ]+?) (?P<verb>decided it|(?:have )?counted most)"
    r"\. ?(?P<rest>.*)",
    re.IGNORECASE,
)
TURN = re.compile(
    r"(?:It turned|The biggest swing came) at move (?P<move>\d+)(?: \(.+?\))?\. (?P<told>.+) "
    r"\w+'s (?:chance to win|expected score) went from (?P<before>\S+) to (?P<after>\S+)\."
)
HABIT = re.compile(
    r"One thing for (?P<name>\w+) to change: (?P<habit>[a-z ]+?)"
    r"(?: \((?P<event>.+?)??(?:, )?(?:(?P<count>twice|\d+)(?: times)?)?\))?\. "
    r"(?:With (?P<dice>.+), )?“.+” beats “.+” by (?P<cost>[\d.]+%?)"
    r"(?: points| in the chance to win)\."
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
    own = review[name]
    parts = {"the dice": own.luck, "the choices": own.decisions}
    if said.startswith("Neither dice nor choices"):
        assert abs(own.result - own.start) < 0.016
        return "neither"
    found = FINDING.fullmatch(said)
    if duel := re.findall(r"([A-Z]\w+) (had the better luck|chose better)", found["rest"]):
        (rival,) = (review[other] for other in game.players if other != name)
        parts = {"the dice": own.luck - rival.luck, "the choices": own.decisions - rival.decisions}
    for who, what in duel:
        assert (parts["the dice" if "luck" in what else "the choices"] > 0) == (who == name)
    assert found["who"] in (None, name) and (found["who"] or len(game.players) < 3)
    if won := re.search(r"(\w+) won(, with| without having) the best luck", said):
        assert game.winners == (won[1],) != (name,)
        assert (max(review, key=lambda who: review[who].luck) == won[1]) == ("," in won[2])
    if "chose better too" in said:
        assert parts["the dice"] * parts["the choices"] > 0
    if luck := re.search(r"Luck (gave \w+|took) ([\d.]+) points", said):
        assert float(luck[2]) * (-1 if luck[1] == "took" else 1) == pytest.approx(
            own.luck, abs=0.051
        )
    assert ("was unlucky" in said) <= (own.luck < 0) and ("was lucky" in said) <= (own.luck > 0)
    cause, rest = found["cause"].lower(), own.result - own.start - sum(parts.values())
    assert bool(found["far"]) != game.over and "%" not in said
    assert "marks" not in said or any(r.move.verb in ("mark", "foul") for r in game.history)
    assert "rivals" not in said or (len(game.players) > 1 and game.kind != "sixes")
    if found["verb"] == "decided it" and duel:
        side = 1 if name in game.winners else -1
        assert len(game.winners) == 1
        assert side * parts.get(cause, rest) == max(side * p for p in (*parts.values(), rest))
    return f"{cause} {found['verb']}"


def check_turn(said, game, review, name):
    found, values = TURN.fullmatch(said), review[name].values
    move, side = int(found["move"]), 1 if values[-1] >= values[0] else -1
    assert found["told"] == dicebox.tell(game.rewind(move))
    assert value(found["before"]) == pytest.approx(values[move - 1], abs=0.051)
    assert value(found["after"]) == pytest.approx(values[move], abs=0.051)
    swings = [
        side * (values[at + 1] - values[at])
        for at, r in enumerate(game.history)
        if r.player in review
    ]
    assert side * (values[move] - values[move - 1]) == max(swings)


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
    costs, counts, worst = Counter(), Counter(), {}
    for slip in own.mistakes:
        habit = str(coach.habit(game.rewind(slip.index), slip.move, slip.best))
        costs[habit, slip.event and event_title(slip.event)] += slip.cost
        counts[habit, slip.event and event_title(slip.event)] += 1
        worst.setdefault((habit, slip.event and event_title(slip.event)), slip)
    sort = found["habit"], found["event"]
    assert found["name"] == name and counts[sort] == int(
        (found["count"] or "1").replace("twice", "2")
    )
    assert costs[sort] == max(costs.values()) and close(found["cost"], worst[sort].cost)
    assert not worst[sort].dice or found["dice"].split() == [*map(str, worst[sort].dice)]
    return "habit" if found["count"] else "mistake"


def test_the_opening_sentences_are_true_of_every_sort_of_game():
    met = set()
    for game in games():
        reviews = [dicebox.review(game), dicebox.review(game, "points")]
        for review in (*reviews, dicebox.review(game, players=game.players[:1])):
            for name in review:
                finding, *turn, habit = lesson(review, name)
                for said in turn:
                    check_turn(said, game, review, name)
                met.add(check_finding(finding, game, review, name))
                met.add(check_habit(habit, game, review, name))
            shown = str(review)
            assert max(map(float, re.findall(r"([\d.]+)%", shown)), default=0) <= 100
            listed = shown.partition("Costliest mistakes")[2].partition("\n\n")[0]
            assert not re.search(r" 0\.0+%?$", listed, re.MULTILINE)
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
    assert (
        f" to change: {habit} (" in dicebox.review(played(new(1, events=[event]), *moves)).summary()
    )


def test_the_page_opens_with_the_person_and_not_with_the_bot():
    start = new(2, events=["hurdles"], order="seats").with_bots({"P0": "random"})
    review = dicebox.review(played(start, [1] * 5, "keep", [6] * 5, "keep"))
    assert (
        " ".join(b for b in review.page().blocks if isinstance(b, str))
        == review.summary()
        == review.summary("P1")
    )
    assert "P1 made no mistake." in review.summary() and "P0 to change" in review.summary("P0")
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
