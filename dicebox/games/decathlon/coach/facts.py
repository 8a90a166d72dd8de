"""The figures that explain a best move."""

from functools import cached_property
from math import ceil, log10

from dicebox.core.language import _, percent
from dicebox.games.decathlon.coach.choosing import choose
from dicebox.games.decathlon.coach.models import event_of, solo_of
from dicebox.games.decathlon.coach.places import moment_of, options_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.text import label
from dicebox.spec.coach import Goal
from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.plan import Layer


class Facts:
    def __init__(self, game: Decathlon, contest: Contest, goal: Goal) -> None:
        self.game, self.contest, self.goal = game, contest, goal
        self.moment = moment_of(game)
        self.plan = self.moment.plan
        self.options = options_of(contest, self.plan)
        self.number = int(self.choose(self.options))
        self.move = contest.moves[self.number]
        self.label = label(game, self.move)
        self.node = int(self.options[self.number])  # where the best move leads
        self.best = contest.results[contest.seat]

    def choose(self, options: Ints) -> Ints:
        return choose(self.moment, options, self.goal)

    def layer(self, node: int) -> Layer:
        return self.plan.layers[self.plan.stage(node)[0]]

    def foul_risk(self, node: int) -> float:
        """The chance that the throw at a node is a foul."""
        return float(self.layer(node).chances[self.plan.options(node)[:, 0] == 0].sum())

    def expected_mark(self, node: int) -> float:
        return float(solo_of(self.moment.events[0]).expert(self.moment.turn).mark[node])

    @cached_property
    def needed(self) -> int | None:
        """The mark that would take the lead, where the player is after it and can still make it."""
        game, results, mover = self.game, self.contest.results, self.contest.seat
        rivals = [seat for seat in self.contest.order if seat != mover]
        if self.goal != "win" or all(results[seat] is None for seat in rivals):
            return None
        if game.options.scoring == "medals":
            needed = 1 + max(mark for seat in rivals if (mark := results[seat]) is not None)
        elif len(self.moment.events) == 1:
            leading = max(game.standing[seat] + (results[seat] or 0) for seat in rivals)
            needed = 1 + leading - game.standing[mover]
        else:
            return None
        if needed <= (self.best or 0):
            return None
        marks, highest = (
            event_of(self.moment.events[0]).points.tolist(),
            self.plan.highest[self.node],
        )
        return min((mark for mark in marks if needed <= mark <= highest), default=None)

    @property
    def to_lead(self) -> str:
        """What the needed mark is for: in a Championship, it leads the event and no more."""
        return _("to lead this event") if self.game.options.scoring == "medals" else _("to lead")


def odds(chance: float) -> str:
    """A chance as a percentage, with enough decimals not to pass for a certainty."""
    doubt = min(chance, 1 - chance)
    return percent(chance, max(0, ceil(-log10(doubt)) - 2) if doubt > 1e-9 else 0)
