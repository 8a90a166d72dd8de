"""Every sentence of the coach, read back and checked against the engine and the values."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from dicebox.games.decathlon import coach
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
BLANKS = {"peer": "[^”]+", "move": "[^:]+", "other": "[^”]+", "to_lead": "to lead(?: this event)?"}


@cache
def pattern(form):
    def blank(found):
        return f"(?P<{found[1]}>{BLANKS.get(found[1], '[-0-9.%]+')})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", blank, re.escape(form)))


def read(reason):
    """The one template that a reason comes from, and what fills its blanks."""
    ((form, found),) = [(f, found) for f in FORMS if (found := pattern(f).fullmatch(reason))]
    said = {
        name: int(text) if re.fullmatch(r"-?\d+", text) else text
        for name, text in found.groupdict().items()
    }
    return FORMS[form], {"count": 1, **said} if " other die " in form else said


def shows(text, value):
    """Whether a printed figure is the value, to the decimals that it has."""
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


class Truth:
    """What is so in a position, from the engine and the values alone."""

    def __init__(self, game, goal):
        self.game, self.goal, self.contest = game, goal, game.position.current
        self.chosen = coach.best_move(game, goal)
        self.values = dict(zip(game.moves, coach.move_values(game, goal).values, strict=True))
        self.shape = getattr(self.contest, "shape", None)
        self.attempt = getattr(self.contest, "attempt", FRESH)
        self.best = game.marks[game.turn]
        self.total = game.total + sum(self.chosen.faces)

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

    def for_points(self):
        return coach.best_move(self.game, "points")

    def peers(self):
        """The other moves that are as good, by their labels, with the points that each gives up."""
        scores = coach.move_values(self.game, "points").values
        points = dict(zip(self.game.moves, scores, strict=True))
        return {
            label(self.game, move): points[self.chosen] - points[move]
            for move, value in self.values.items()
            if move != self.chosen and value >= self.values[self.chosen] - 1e-9
        }

    def tries(self):
        return self.shape.tries - self.contest.misses


# What each blank must hold, in whichever sentence it stands.
FIGURES = {
    "move": lambda t, said: said == label(t.game, t.chosen),
    "other": lambda t, said: said == label(t.game, t.for_points()) != label(t.game, t.chosen),
    "peer": lambda t, said: said in t.peers(),
    "high": lambda t, said: shows(said, t.values[t.chosen]),
    "low": lambda t, said: shows(said, t.values[t.for_points()]),
    "needed": lambda t, said: t.needs(said),
    "to_lead": lambda t, said: ("event" in said) == (t.game.options.scoring == "medals"),
    "best": lambda t, said: said == t.best,
    "total": lambda t, said: said == t.total,
    "loss": lambda t, said: said == t.total - (t.best or 0) > 0,
    "risk": lambda t, said: shows(said, (1 - t.surest()) ** 3 if t.game.bar else t.foul_risk()),
    "worth": lambda t, said: said == t.shape.worth(t.attempt.loose),
    "enough": lambda t, said: t.keeps_from(said),
    "mark": lambda t, said: shows(said, t.average()),
    "room": lambda t, said: said == t.shape.limit - t.total,
    "n": lambda t, said: said == len(t.after().run_up),
    "height": lambda t, said: said == t.game.bar,
    "chance": lambda t, said: shows(said, t.clears(t.chosen)),
    "overall": lambda t, said: shows(said, 1 - (1 - t.clears(t.chosen)) ** t.tries()),
    "tries": lambda t, said: said == t.tries(),
    "foul": lambda t, said: said == t.shape.foul,
    "count": lambda t, said: t.game.rethrows in (None, said),
}
VERBS = {"Roll": "roll", "Rethrow": "roll", "Keep": "keep", "Stop": "stop", "Take": "stop"}

# What each sentence claims beyond its figures and its opening verb, by a phrase that only it has.
CLAIMS = {
    "order of play": lambda t, s: t.shape is None,
    "are equal": lambda t, s: abs(t.peers()[s.peer]) < 1e-9,
    "equally often": lambda t, s: t.goal == "win" and min(t.peers().values()) > 1e-9,
    "by a hair": lambda t, s: 0 < t.values[t.chosen] - t.values[t.for_points()] < 0.001,
    "That wins {high}": lambda t, s: t.goal == "win" and t.does("roll"),
    "it wins {high}": lambda t, s: t.goal == "win",
    "Skip {height}": lambda t, s: t.does("skip") and t.game.bar < t.shape.heights[-1],
    "best balance": lambda t, s: t.clears(t.chosen) == t.surest(),
    "this last try": lambda t, s: t.tries() == 1,
    "a try, and": lambda t, s: t.tries() > 1,
    "Keep: no rethrow": lambda t, s: t.game.rethrows == 0,
    "will stand": lambda t, s: t.game.rethrows == 0,
    "a higher throw": lambda t, s: not any(map(t.keeps_from, t.keeps())),
    "plan to keep": lambda t, s: not t.attempt.loose,
    "you keep from": lambda t, s: s.worth >= s.enough,
    "you can aim for": lambda t, s: s.worth < s.enough,
    "Roll: you need": lambda t, s: prospects(t.shape, t.attempt, highest) >= s.needed,
    "only a better mark": lambda t, s: t.best is not None,
    "an attempt can average": lambda t, s: t.best is None,
    "a full run-up": lambda t, s: s.n == t.shape.dice,
    "that makes {count} die": lambda t, s: s.count == len(t.after().kept),
    "Take off": lambda t, s: t.game.event == "long-jump",
    "one more die": lambda t, s: t.foul_risk() < 1,
    "nothing here can beat": lambda t, s: prospects(t.shape, t.attempt, highest) <= t.best,
    "ends the attempt": lambda t, s: t.after().mark == s.total,
    "the jump can average": lambda t, s: s.count == t.shape.dice_due(t.after()),
    "then stop on": lambda t, s: coach.best_move(t.game.play(t.chosen), t.goal) == "stop",
    "and no more": lambda t, s: (
        max(Counter(t.shape.keepable(t.attempt.loose)) - Counter(t.chosen.faces))
        < max(t.shape.faces)
    ),
    "the next throw fouls": lambda t, s: coach.best_move(t.game.play(t.chosen), t.goal) == "roll",
    "is enough {to_lead}": lambda t, s: t.leads_with(t.total) and not t.leads_with(t.best or 0),
    "too little for the {risk} risk of losing {loss}.": lambda t, s: t.best is None,
    "back to {best}": lambda t, s: s.best + s.loss == t.total,
    "a foul costs nothing": lambda t, s: t.total <= t.best,
    "Roll on: you need": lambda t, s: t.total < s.needed <= prospects(t.shape, t.attempt, highest),
    "what another throw adds": lambda t, s: t.best is None,
    "so another throw is worth": lambda t, s: s.best + s.loss == t.total,
}


def check(game, goal):
    reason, truth = coach.why(game, goal), Truth(game, goal)
    sentence, said = read(reason)
    (claim,) = [claim for phrase, claim in CLAIMS.items() if phrase in sentence]
    where = f"{reason} ({goal})\n{game}"
    assert truth.values[truth.chosen] == pytest.approx(max(truth.values.values()), abs=1e-8), where
    assert truth.does(VERBS.get(re.split(r"\W", sentence)[0], truth.chosen.verb)), where
    assert [name for name in said if not FIGURES[name](truth, said[name])] == [], where
    assert claim(truth, SimpleNamespace(**said)), where
    assert "risk" not in said or not truth.peers(), where
    return sentence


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


def duel(keys, *moves):
    return played(new(2, events=keys, order="seats"), *moves)


RARE = [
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
    met = {check(game, goal) for game, goal in sample()}
    assert set(FORMS.values()) - met == {"The game is over."}


def test_a_foul_loses_only_what_the_attempt_has_gained():
    game = played(new(1, events=["shot-put"]), "mark 24", *[[5]] * 5)
    assert coach.why(game, "points") == (
        "Roll on: your 24 is safe, so another throw is worth the 17% risk of losing 1."
    )
