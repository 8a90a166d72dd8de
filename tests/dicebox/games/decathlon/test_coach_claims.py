"""Every sentence of the coach, read back and checked against the engine and the values."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from dicebox.games.decathlon import coach
from dicebox.games.decathlon.coach.choosing import criteria
from dicebox.games.decathlon.coach.places import moment_of
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.shapes import FRESH, Attempt
from dicebox.games.decathlon.text import label
from scripts.messages import messages_in
from tests.dicebox.games.decathlon.coaching import new, played, positions, standing_at, throws

ALL = list(EVENTS)
FORMS = {
    form: one
    for module in sorted(Path(coach.__file__).parent.glob("*reasons.py"))
    for one, many in messages_in(module)
    for form in (one, many or one)
}
BLANKS = {"move": "[^:]+", "other": "[^”]+", "to_lead": "to lead(?: this event)?"}


@cache
def pattern(form):
    def blank(found):
        return f"(?P<{found[1]}>{BLANKS.get(found[1], '[-0-9.%]+')})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", blank, re.escape(form)))


def read(sentence):
    """The one template that a sentence comes from, and what fills its blanks."""
    ((form, found),) = [(f, found) for f in FORMS if (found := pattern(f).fullmatch(sentence))]
    said = {
        name: int(text) if re.fullmatch(r"-?\d+", text) else text
        for name, text in found.groupdict().items()
    }
    return FORMS[form], said


def sentences(reason):
    """A reason is one template, or two."""
    whole = any(pattern(form).fullmatch(reason) for form in FORMS)
    return map(read, [reason] if whole else re.split(r"(?<=\.) ", reason))


def shows(text, value):
    """Whether a printed figure is the value, to the decimals that it has."""
    text = str(text)
    figure, scale = text.rstrip("%"), 100 if text.endswith("%") else 1
    return abs(float(figure) - scale * value) <= 0.5001 * 10 ** -len(figure.partition(".")[2])


@cache
def prospects(shape, attempt, gather):
    """Over an attempt by the rules alone: the best move, and `gather` over throws."""
    return max(after_move(shape, attempt, move, gather) for move in shape.moves(attempt))


def after_move(shape, attempt, move, gather):
    def worth(dice):
        after = shape.step(attempt, move, dice)
        if not isinstance(after, Attempt):
            return after.mark or 0
        alike = Attempt(tuple(sorted(after.kept)), after.loose, 0, (1,) * len(after.run_up))
        return prospects(shape, alike, gather)

    count = shape.dice_due(attempt) if move.verb == "roll" else 0
    return gather([(worth(dice), chance) for dice, chance in throws(count)])


def mean(marks):
    return sum(mark * chance for mark, chance in marks)


def highest(marks):
    return max(marks)[0]


def alike(shape, attempt):
    """One attempt that stands for all those with as many dice kept, of the same total."""
    count, total = len(attempt.kept), sum(attempt.kept)
    kept = (total, *[0] * (count - 1)) if count else ()
    return Attempt(kept, (), 0, (1,) * len(attempt.run_up))


@cache
def leads_to(shape, attempt, move):
    """By the rules alone: the chance of each set of places that a move leaves to choose from."""

    def place(after):
        return alike(shape, after) if isinstance(after, Attempt) else after.mark or 0

    ways = Counter()
    for dice, chance in throws(shape.dice_due(attempt) if move.verb == "roll" else 0):
        after = shape.step(attempt, move, dice)
        if getattr(after, "loose", ()) and isinstance(after, Attempt):
            ways[tuple(place(shape.step(after, keep, ())) for keep in shape.moves(after))] += chance
        else:
            ways[(place(after),)] += chance
    return ways


@cache
def marks_under_best_play(shape, payoffs):
    """A function from an attempt and a move to the chance of each mark, a foul being 0."""
    worth = np.array(payoffs)  # by criterion and mark

    def best_of(outlooks):
        for values in worth:
            top = max(values @ outlook for outlook in outlooks)
            outlooks = [outlook for outlook in outlooks if values @ outlook >= top - 1e-9]
        return outlooks[0]

    @cache
    def at(place):
        if not isinstance(place, Attempt):
            return np.eye(worth.shape[1])[place]
        return best_of([after(place, move) for move in shape.moves(place)])

    def after(attempt, move):
        ways = leads_to(shape, attempt, move).items()
        return sum(chance * best_of(list(map(at, places))) for places, chance in ways)

    return after


def favours(said, first, second):
    shown = shows(said.first, first) and shows(said.second, second)
    return shown and first > second and said.first != said.second


class Truth:
    """What is so in a position, from the engine and the values alone."""

    def __init__(self, game, goal, played):
        self.game, self.goal, self.contest = game, goal, game.position.current
        self.chosen = coach.best_move(game, goal)
        self.values, self.points = (
            dict(zip(game.moves, coach.move_values(game, aim).values, strict=True))
            for aim in (goal, "points")
        )
        self.shape = getattr(self.contest, "shape", None)
        self.attempt = getattr(self.contest, "attempt", FRESH)
        self.best = game.marks[game.turn]
        self.total = game.total + sum(self.chosen.faces)
        others = [move for move in game.moves if move != self.chosen]
        others.sort(key=lambda move: (-round(self.values[move], 9), -round(self.points[move], 9)))
        named = [move for move in (played, coach.best_move(game, "points")) if move in others]
        self.challengers = named[:1] or [m for m in others if self.equal(m, others[0])]
        self.other = (*self.challengers, self.chosen)[0]

    def equal(self, move, other):
        return all(abs(by[move] - by[other]) < 1e-9 for by in (self.values, self.points))

    def is_challenger(self, name):
        """Of several that are equally good, the one named stands from here on."""
        named = [move for move in self.challengers if label(self.game, move) == name]
        self.other = (*named, self.other)[0]
        return bool(named)

    def edge(self):
        return self.values[self.chosen] - self.values[self.other]

    def margin(self):
        return self.points[self.chosen] - self.points[self.other]

    def mark_chances(self):
        """After the chosen move, and after the other."""
        moment = moment_of(self.game)
        outcomes = np.arange(len(moment.plan.marks))
        payoffs = np.zeros((3, moment.plan.marks.max() + 1))
        for row, values in zip(payoffs, criteria(moment, outcomes, self.goal), strict=False):
            row[moment.plan.marks] = values
        after = marks_under_best_play(self.shape, tuple(map(tuple, payoffs)))
        return [after(self.attempt, move) for move in (self.chosen, self.other)]

    def adds(self, said):
        means = [c @ (np.arange(len(c)) - (self.best or 0)).clip(0) for c in self.mark_chances()]
        return favours(said, *means)

    def reaches(self, said, mark):
        return favours(said, *(chances[mark:].sum() for chances in self.mark_chances()))

    def gamble(self):
        """The risk, the loss and the gain of throwing, against stopping or skipping."""
        game, seat = self.game, self.game.seat
        throw, safe = sorted((self.chosen, self.other), key=lambda move: move.verb != "roll")
        if game.bar:
            risk = (1 - self.clears(throw)) * (1 - self.surest()) ** (self.shape.tries - 1)
            failed = game.play("foul")
        else:
            risk, count = self.foul_risk(), game.dice_due(throw)
            ends = (d for d, _ in throws(count) if not self.goes_on(throw, d))
            failed = game.play(throw, next(ends)) if risk else game
        floor = coach.seat_values(failed, "points").values[seat]
        succeeded = (self.points[throw] - risk * floor) / (1 - risk)
        return risk, self.points[safe] - floor, succeeded - self.points[safe]

    def goes_on(self, move, dice):
        return getattr(self.shape.step(self.attempt, move, dice), "mark", 0) is not None

    def gamble_pays(self):
        risk, loss, gain = self.gamble()
        return (1 - risk) * gain > risk * loss

    def stop_makes_at_most(self):
        (stop,) = [move for move in self.game.moves if move.verb == "stop"]
        return after_move(self.shape, self.attempt, stop, highest)

    def does(self, verb):
        return self.chosen.verb == verb

    def after(self):
        return self.shape.step(self.attempt, self.chosen, ())

    def foul_risk(self):
        """Of the next throw, once the chosen dice are kept."""
        attempt = self.after() if self.does("keep") else self.attempt
        (roll,) = [move for move in self.shape.moves(attempt) if move.verb == "roll"]
        results = (
            (self.shape.step(attempt, roll, dice), chance)
            for dice, chance in throws(self.shape.dice_due(attempt))
        )
        return sum(chance for end, chance in results if getattr(end, "mark", 0) is None)

    def clears(self, move):
        count, bar = self.game.dice_due(move), self.game.bar
        sums = Counter([0])
        for _ in range(count):
            faces = [face for face in range(1, 7) if face != self.shape.foul]
            sums = sum(
                (Counter({t + face: n for t, n in sums.items()}) for face in faces), Counter()
            )
        return sum(ways for total, ways in sums.items() if total >= bar) / 6**count

    def surest(self):
        return max(self.clears(move) for move in self.game.moves if move.verb == "roll")

    def keeps(self):
        """By the worth of each throw of this set, whether the coach would keep it."""
        before = self.game
        if self.attempt.loose:
            before = before.undo()
        examples = {self.shape.worth(dice): dice for dice, _ in throws(self.shape.size)}
        return {
            worth: coach.best_move(before.play("roll", dice), self.goal) == "keep"
            for worth, dice in examples.items()
        }

    def keeps_from(self, enough):
        keeps = self.keeps()
        return enough in keeps and all(kept == (w >= enough) for w, kept in keeps.items())

    def leads_with(self, mark):
        game = self.game
        rivals = [name for name in game.players if name != game.turn]
        if game.options.scoring == "medals":
            return mark > game.to_beat
        totals = [game.scores[name] + (game.marks[name] or 0) for name in rivals]
        return game.event == game.options.events[-1] and game.scores[game.turn] + mark > max(totals)

    def needs(self, mark):
        marks = coach.tables.results(self.game.event)[0].tolist()
        return mark == min(other for other in marks if self.leads_with(other))

    def average(self):
        return after_move(self.shape, self.attempt, self.chosen, mean)

    def tries(self):
        return self.shape.tries - self.contest.misses


# What each blank must hold, in whichever sentence it stands.
FIGURES = {
    "move": lambda t, said: said == label(t.game, t.chosen),
    "other": lambda t, said: t.is_challenger(said),
    "high": lambda t, said: shows(said, t.values[t.chosen]),
    "low": lambda t, said: shows(said, t.values[t.other]),
    "margin": lambda t, said: shows(said, t.margin()) and float(said) > 0,
    "needed": lambda t, said: t.needs(said),
    "to_lead": lambda t, said: ("event" in said) == (t.game.options.scoring == "medals"),
    "best": lambda t, said: said == t.best,
    "total": lambda t, said: said == t.total,
    "loss": lambda t, said: shows(said, t.gamble()[1]),
    "gain": lambda t, said: shows(said, t.gamble()[2]),
    "risk": lambda t, said: shows(said, t.gamble()[0] if t.game.bar else t.foul_risk()),
    "success": lambda t, said: shows(said, 1 - t.gamble()[0]),
    "lower": lambda t, said: shows(said, t.clears(t.other)),
    "worth": lambda t, said: said == t.shape.worth(t.attempt.loose),
    "enough": lambda t, said: t.keeps_from(said),
    "mark": lambda t, said: shows(said, t.average()),
    "room": lambda t, said: said == t.shape.limit - t.total,
    "height": lambda t, said: said == t.game.bar,
    "chance": lambda t, said: shows(said, t.clears(t.chosen)),
    "overall": lambda t, said: shows(said, 1 - (1 - t.clears(t.chosen)) ** t.tries()),
    "tries": lambda t, said: said == t.tries(),
    "foul": lambda t, said: said == t.shape.foul,
    "count": lambda t, said: t.game.rethrows in (None, said),
}
BY_THE_CLAIM = {"first", "second", "target"}
VERBS = {"Roll": "roll", "Rethrow": "roll", "Keep": "keep", "Stop": "stop", "Take": "stop"}

# What each sentence claims beyond its figures and its opening verb, by a phrase that only it has.
CLAIMS = {
    "order of play": lambda t, s: t.shape is None,
    "are equal": lambda t, s: t.equal(t.chosen, t.other),
    "equally often": lambda t, s: t.goal == "win" and abs(t.edge()) < 1e-9 < t.margin(),
    "a hair more": lambda t, s: 0 < t.edge() < 0.001 and t.margin() < 1e-9,
    "That wins {high}": lambda t, s: t.goal == "win" and t.does("roll"),
    "but wins {high}": lambda t, s: t.goal == "win" and t.margin() < 1e-9 < t.edge(),
    "Skip: with": lambda t, s: t.does("skip") and not t.gamble_pays(),
    "on a skip": lambda t, s: t.other.verb == "skip" and t.gamble_pays(),
    "falls short": lambda t, s: (
        t.other.number < t.chosen.number and t.clears(t.other) < t.clears(t.chosen)
    ),
    "shows a {foul}": lambda t, s: (
        t.other.number > t.chosen.number and t.clears(t.other) < t.clears(t.chosen)
    ),
    "this last try": lambda t, s: t.tries() == 1,
    "a try, and": lambda t, s: t.tries() > 1,
    "Keep: no rethrow": lambda t, s: t.game.rethrows == 0,
    "will stand": lambda t, s: t.game.rethrows == 0,
    "a higher throw": lambda t, s: not any(map(t.keeps_from, t.keeps())),
    "left, keep from": lambda t, s: not t.attempt.loose,
    "you keep from": lambda t, s: (s.worth >= s.enough) == t.does("keep"),
    "A rethrow loses": lambda t, s: t.does("keep"),
    "A rethrow gains": lambda t, s: t.does("roll"),
    "Roll: you need": lambda t, s: prospects(t.shape, t.attempt, highest) >= s.needed,
    "only a better mark": lambda t, s: t.best is not None,
    "an attempt can average": lambda t, s: t.best is None,
    "nothing here can beat": lambda t, s: prospects(t.shape, t.attempt, highest) <= t.best,
    "no other keep": lambda t, s: len(t.game.moves) == 1,
    "more dice to the jump": lambda t, s: (
        t.game.event == "long-jump"
        and not t.attempt.run_up
        and len(t.chosen.faces) > len(t.other.faces)
    ),
    "more room": lambda t, s: sum(t.chosen.faces) < sum(t.other.faces),
    "then stop on": lambda t, s: coach.best_move(t.game.play(t.chosen), t.goal) == "stop",
    "get another throw": lambda t, s: (
        len(t.chosen.faces) < len(t.other.faces)
        and coach.best_move(t.game.play(t.chosen), t.goal) == "roll"
    ),
    "left to chance": lambda t, s: len(t.chosen.faces) > len(t.other.faces),
    "better ones": lambda t, s: (
        len(t.chosen.faces) == len(t.other.faces) and sum(t.chosen.faces) > sum(t.other.faces)
    ),
    "you need {first}": lambda t, s: t.reaches(s, s.needed),
    "The attempt averages": lambda t, s: t.best is None and t.adds(s),
    "You add": lambda t, s: t.adds(s),
    "or more {first}": lambda t, s: s.target > (t.best or 0) and t.reaches(s, s.target),
    "That gains": lambda t, s: t.margin() > 0,
    "sure to foul": lambda t, s: t.does("stop") and t.foul_risk() == pytest.approx(1),
    "cannot foul": lambda t, s: t.foul_risk() == 0,
    "a foul costs nothing": lambda t, s: t.stop_makes_at_most() <= t.best,
    "Roll on: you need": lambda t, s: (
        t.stop_makes_at_most() < s.needed <= prospects(t.shape, t.attempt, highest)
    ),
    "{move}: on average": lambda t, s: t.does("stop") and not t.gamble_pays(),
    "Roll on: on average": lambda t, s: t.gamble_pays(),
    "Your {best} is safe": lambda t, s: t.best is not None,
    "more attempt": lambda t, s: s.count == t.shape.attempts - t.game.attempt,
}
# These alone may be said of a move that is no better than the other.
EVEN = ("are equal", "equally often", "nothing here can beat")


def check(game, goal, played):
    reason, truth = coach.why(game, goal, played), Truth(game, goal, played)
    where = f"{reason} ({goal}, {played})\n{game}"
    assert truth.values[truth.chosen] == pytest.approx(max(truth.values.values()), abs=1e-8), where
    told = list(sentences(reason))
    assert all(truth.is_challenger(said["other"]) for _, said in told if "other" in said), where
    for sentence, said in told:
        (claim,) = [claim for phrase, claim in CLAIMS.items() if phrase in sentence]
        assert truth.does(VERBS.get(re.split(r"\W", sentence)[0], truth.chosen.verb)), where
        assert [n for n in said.keys() - BY_THE_CLAIM if not FIGURES[n](truth, said[n])] == [], (
            where
        )
        assert claim(truth, SimpleNamespace(**said)), where
    if len(game.moves) > 1:
        assert (truth.edge() < 1e-9) == any(phrase in reason for phrase in EVEN), where
    return [sentence for sentence, _ in told]


def sample():
    for seed in range(2):
        yield from ((game, "points") for game in positions(new(1, seed=seed), marks=0.1))
    for seed, key in enumerate(ALL):
        for players, scoring in ((2, "points"), (3, "medals")):
            start = standing_at((seed % 3,) + (0,) * (players - 1), events=[key], scoring=scoring)
            yield from ((game, "win") for game in positions(start.reseed(seed), marks=0.1))
    yield from ((game, "win") for game in positions(new(2, events=ALL[:3], seed=7)))
    yield played(new(1, events=["shot-put"]), *[[6]] * 5), "points"
    yield from ((game, "win") for game in RARE)
    yield played(new(1, events=["long-jump"]), "mark 29", [4, 5, 6, 6, 6]), "points"


def duel(keys, *moves):
    return played(new(2, events=keys, order="seats"), *moves)


RARE = [
    new(
        2,
        events=["high-jump"],
        order="seats",
        house_rules={"events": {"high-jump": {"tries": 1, "rise": 48}}},
    ),
    duel(["shot-put"], "mark 20", *[[6]] * 5),
    duel(["shot-put"], "mark 20", [6], [6]),
    duel(["shot-put", "1500m"], "mark 26", "foul", *[[6]] * 6),
    played(new(1, events=["shot-put"]), *[[6]] * 5),
    played(new(1, events=["shot-put"]), "foul", "foul", [6], [6], [6], [2]),
    # To lead by one is to put the shot first, so a throw that ties or trails by one is better.
    duel(["100m", "shot-put"], "mark 24", [4, 3, 3, 3], "keep"),
    duel(["long-jump"], [1, 1, 1, 2, 2]),
]


def test_every_sentence_is_true_and_every_sentence_is_met():
    whim, met = Random(1), set()
    for game, goal in sample():
        for move in {None, whim.choice(game.moves)}:
            met.update(check(game, goal, move))
    assert set(FORMS.values()) - met == {"The game is over."}


def test_a_foul_loses_only_what_the_attempt_has_gained():
    game = played(new(1, events=["shot-put"]), "foul", "mark 24", *[[5]] * 5)
    assert coach.why(game, "points") == (
        "Roll on: on average you gain 8.0 after a good throw (83%), and lose 1.0 by a foul (17%). "
        "Your 24 is safe."
    )
