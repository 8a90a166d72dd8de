"""Why the best move is best, in a sentence."""

from dicebox.core.language import _, percent
from dicebox.core.lineup import Lineup
from dicebox.games.decathlon.coach import points, winning
from dicebox.games.decathlon.coach.attempt_reasons import in_attempt
from dicebox.games.decathlon.coach.choosing import choose
from dicebox.games.decathlon.coach.facts import Facts, odds
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Heights
from dicebox.games.decathlon.text import label
from dicebox.spec.coach import Goal
from dicebox_kernels.decathlon.choice import TIE

VISIBLE = 0.001  # the least difference that shows in a percentage with one decimal


def why(game: Decathlon, goal: Goal) -> str:
    contest = game.position.current
    if contest is None:
        return _("The game is over.")
    if isinstance(contest, Lineup):
        return _("Roll for the order of play: the higher die goes first.")
    facts = Facts(game, contest, goal)
    for_points = int(choose(facts.moment, facts.options, "points"))
    if for_points != facts.number:
        return _against_points(facts, for_points)
    if tie := _tie(facts):
        return tie
    if isinstance(contest, Heights):
        return _at_bar(facts, contest)
    return in_attempt(facts, contest.shape, contest.attempt)


def _against_points(facts: Facts, for_points: int) -> str:
    """The move that wins most is not the one that scores most."""
    chances = winning.move_values(facts.game, facts.contest)
    high, low = chances[facts.number], chances[for_points]
    moves = {"move": facts.label, "other": label(facts.game, facts.contest.moves[for_points])}
    if high - low < VISIBLE:
        return _(
            "{move}: by a hair, it wins more often than “{other}”, the play for points.", **moves
        )
    figures = {**moves, "high": percent(high), "low": percent(low)}
    if facts.needed is not None and facts.move.verb == "roll":
        return _(
            "{move}: you need {needed} {to_lead}. That wins {high}, and “{other}” {low}.",
            needed=facts.needed,
            to_lead=facts.to_lead,
            **figures,
        )
    return _("{move}: it wins {high}; “{other}”, the play for points, wins {low}.", **figures)


def _tie(facts: Facts) -> str | None:
    """Another move is as good, so no reason may call this one better."""
    game, contest = facts.game, facts.contest
    scores = points.move_values(game, contest)
    values = winning.move_values(game, contest) if facts.goal == "win" else scores
    others = [n for n in range(len(values)) if n != facts.number]
    equals = [n for n in others if values[n] >= values[facts.number] - TIE]
    if not equals:
        return None
    if facts.best is not None and facts.plan.highest[facts.options].max() <= facts.best:
        return _("{move}: nothing here can beat your {best}.", move=facts.label, best=facts.best)
    other = max(equals, key=scores.__getitem__)
    moves = {"move": facts.label, "peer": label(game, contest.moves[other])}
    if scores[other] >= scores[facts.number] - TIE:
        return _("“{move}” and “{peer}” are equal: they are worth the same.", **moves)
    return _("“{move}” and “{peer}” win equally often, and the first scores more.", **moves)


def _at_bar(facts: Facts, contest: Heights) -> str:
    def clears(node: int) -> float:
        return float(facts.layer(node).chances[0])

    jumps = [n for n, move in zip(facts.options, contest.moves, strict=True) if move != SKIP]
    chance, tries = max(map(clears, jumps)), contest.shape.tries - contest.misses
    out = (1 - chance) ** tries
    if facts.move == SKIP:
        return _(
            "Skip {height}: it is not worth the {risk} risk of going out before the higher bars.",
            height=contest.height,
            risk=odds(out),
        )
    figures = {"move": facts.label, "height": contest.height, "chance": odds(clears(facts.node))}
    if facts.move.number is not None:
        return _(
            "{move}: {chance} to clear {height}, the best balance of reach and risk of a {foul}.",
            foul=contest.shape.foul,
            **figures,
        )
    if tries == 1:
        return _("{move}: on this last try, the chance to clear {height} is {chance}.", **figures)
    return _(
        "{move}: the chance to clear {height} is {chance} a try, and {overall} in {tries} tries.",
        overall=odds(1 - out),
        tries=tries,
        **figures,
    )
