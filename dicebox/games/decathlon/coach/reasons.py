"""Why the best move beats another, in a line."""

from dicebox.core.language import _, percent
from dicebox.core.lineup import Lineup
from dicebox.core.move import Move
from dicebox.games.decathlon.coach import winning
from dicebox.games.decathlon.coach.attempt_reasons import in_attempt
from dicebox.games.decathlon.coach.facts import Facts, amount, odds
from dicebox.games.decathlon.coach.keep_reasons import in_keeping
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Heights
from dicebox.spec.coach import Goal
from dicebox_kernels.decathlon.choice import TIE

VISIBLE = 0.001  # the least difference that shows in a percentage with one decimal


def why(game: Decathlon, goal: Goal, played: Move | None = None) -> str:
    contest = game.position.current
    if contest is None:
        return _("The game is over.")
    if isinstance(contest, Lineup):
        return _("Roll for the order of play: the higher die goes first.")
    facts = Facts(game, contest, goal, played)
    if facts.other != facts.move and (reason := _beyond_points(facts)):
        return reason
    if isinstance(contest, Heights):
        return _at_bar(facts, contest)
    if facts.move.faces:
        return in_keeping(facts, contest.shape, contest.attempt)
    return in_attempt(facts, contest.shape, contest.attempt)


def _beyond_points(facts: Facts) -> str | None:
    """Where the moves are equal, or the better one scores no more."""
    high, low = facts.result(facts.node), facts.result(facts.other_node)
    if facts.goal == "win":
        high, low = winning.node_chances(facts.moment)[[facts.node, facts.other_node]].tolist()
    if high - low <= TIE:
        return _tie(facts)
    return _for_the_win(facts, high, low) if facts.margin <= TIE else None


def _for_the_win(facts: Facts, high: float, low: float) -> str:
    moves = {"move": facts.label, "other": facts.other_label}
    if high - low < VISIBLE:
        return _("{move}: it scores no more than “{other}”, but wins a hair more often.", **moves)
    figures = {**moves, "high": percent(high), "low": percent(low)}
    if facts.needed is not None and facts.move.verb == "roll":
        return _(
            "{move}: you need {needed} {to_lead}. That wins {high}, and “{other}” {low}.",
            needed=facts.needed,
            to_lead=facts.to_lead,
            **figures,
        )
    return _("{move}: it scores no more than “{other}”, but wins {high} against {low}.", **figures)


def _tie(facts: Facts) -> str:
    """The other move is as good, so no reason may call this one better."""
    if facts.best is not None and facts.plan.highest[facts.options].max() <= facts.best:
        return _("{move}: nothing here can beat your {best}.", move=facts.label, best=facts.best)
    moves = {"move": facts.label, "other": facts.other_label}
    if facts.margin <= TIE:
        return _("“{move}” and “{other}” are equal: they are worth the same.", **moves)
    return _("“{move}” and “{other}” win equally often, and the first scores more.", **moves)


def _at_bar(facts: Facts, contest: Heights) -> str:
    def clears(move: Move) -> float:
        return float(facts.layer(facts.nodes[move]).chances[0])

    surest = max(clears(move) for move in contest.moves if move != SKIP)
    jump = facts.other if facts.move == SKIP else facts.move
    chance, tries = clears(jump), contest.shape.tries - contest.misses
    out = (1 - chance) * (1 - surest) ** (tries - 1)
    figures = {"move": facts.label, "height": contest.height, "chance": odds(chance)}
    if SKIP in (facts.move, facts.other):
        return _jump_or_skip(facts, jump, out, contest.height)
    if facts.other != facts.move:
        figures |= {"other": facts.other_label, "lower": odds(clears(facts.other))}
        if (facts.other.number or 0) < (facts.move.number or 0):
            return _(
                "{move}: {chance} to clear {height}, against {lower} for “{other}”, "
                "which falls short more often.",
                **figures,
            )
        return _(
            "{move}: {chance} to clear {height}, against {lower} for “{other}”, "
            "which shows a {foul} more often.",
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


def _jump_or_skip(facts: Facts, jump: Move, out: float, height: int) -> str:
    risk, loss, gain = facts.gamble(facts.nodes[jump], facts.nodes[SKIP], out)
    figures = {"move": facts.label, "height": height, "risk": odds(risk), "loss": amount(loss)}
    figures |= {"other": facts.other_label, "success": odds(1 - risk), "gain": amount(gain)}
    if facts.move == SKIP:
        return _(
            "Skip: with “{other}”, going out ({risk}) costs {loss} on average, "
            "and clearing {height} gains only {gain}.",
            **figures,
        )
    if isinstance(facts.contest, Heights) and facts.contest.shape.tries == 1:
        return _(
            "{move}: clearing {height} ({success}) gains {gain} on a skip, "
            "and going out costs {loss}.",
            **figures,
        )
    return _(
        "{move}: clearing {height} ({success} over all tries) gains {gain} on a skip, "
        "and going out costs {loss}.",
        **figures,
    )
