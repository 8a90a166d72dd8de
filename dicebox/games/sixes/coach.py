"""Advice for a scene. A hero's worth is the damage that they will have dealt by its end."""

import cmath
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from attrs import evolve

from dicebox.core.errors import Message, SetupError
from dicebox.core.history import History
from dicebox.core.language import _, percent
from dicebox.core.lineup import Seats
from dicebox.core.move import Move
from dicebox.games.sixes import casual, odds, text
from dicebox.games.sixes.rounds import NEGLIGIBLE
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import ACTIONS
from dicebox.spec.coach import Figures, Goal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DIGITS = 9  # beyond these the sums are noise, which would part moves of equal worth


def natural_goal(game: Sixes) -> Goal:
    return "points"


def best_play(game: Sixes) -> None:
    return None


def seat_values(game: Sixes, goal: Goal) -> Figures:
    _refuse_rivalry(goal)
    if game.seat is None:
        return Figures(tuple(map(float, game.standing)))
    if game.effects:
        return Figures(_after_hitting(game, game.effects))
    order = (game.seat, *game.position.still_to_act)
    return Figures(_final_damage(game, game.standing, odds.hits_to_go(game), order))


def move_values(game: Sixes, goal: Goal) -> Figures:
    best, seat = seat_values(game, goal).values, game.seat
    if seat is None:
        return Figures(())
    values = {"roll": best[seat], "hit": best[seat], "pass": _after_hitting(game, 0)[seat]}
    one_spent_otherwise = _after_hitting(game, max(game.effects - 1, 0))[seat]
    return Figures(tuple(values.get(move.verb, one_spent_otherwise) for move in game.moves))


def best_move(game: Sixes, goal: Goal) -> Move:
    """Rolling and hitting are never worse than anything else, whichever foe is hit."""
    return casual.choose(game)


def weighs(game: Sixes, move: Move) -> bool:
    """Effects are the players' to spend: help, cover or a story is worth as much as a hit."""
    return move.verb not in ACTIONS


def habit(game: Sixes, move: Move, best: Move) -> Message:
    return Message("passing with a foe still standing")


def why(game: Sixes, goal: Goal, played: Move | None = None) -> str:
    hits, pool = odds.hits_to_go(game), text.pool_in_view(game)
    if not game.effects and not hits:
        return _(
            "Roll: {success} to succeed, {critical} for a critical.",
            success=percent(float(odds.success(pool))),
            critical=percent(float(odds.critical(pool))),
        )
    if not game.effects and hits > pool.six_sided:
        return _(
            "Roll: {chance} to land a hit or more.", chance=percent(float(odds.at_least(pool, 1)))
        )
    if not game.effects:
        return _(
            "Roll: {chance} to down every foe left with this throw.",
            chance=percent(float(odds.down(game))),
        )
    if not hits:
        return _("No foe is standing: spend the effects as the story asks.")
    if game.effects >= hits:
        return _("You have enough effects to down every foe left.")
    return _(
        "Any action is sound. For damage, hit {name}: no foe is nearer to falling.",
        name=best_move(game, goal).name,
    )


def batch_size(game: Sixes, bots: Sequence[str]) -> int:
    if "random" not in bots:
        return 50_000
    return max(100, 100_000 // (max(1, odds.hits_to_go(game)) * len(bots)))


def playouts(
    game: Sixes, bots: Sequence[str], count: int, rng: "np.random.Generator"
) -> "NDArray[np.int32]":
    from dicebox_kernels.sixes import Scene, play_out

    assert game.seat is not None
    pools = game.position.party.pools
    spending = evolve(game, history=History(evolve(game.position, effects=1)))
    scene = Scene(
        pools=tuple(pool.six_sided for pool in pools),
        six=float(odds.SIX),
        hits=tuple(game.foes.values()),
        other_actions=sum(move.verb not in ("hit", "pass") for move in spending.moves),
        damage=game.standing,
        seat=game.seat,
        effects=game.effects,
        this_round=game.position.still_to_act,
        each_round=game.position.party.present,
        uneven={s: odds.effect_chances(pool) for s, pool in enumerate(pools) if odds.spoilt(pool)},
    )
    return play_out(scene, [bot == "random" for bot in bots], count, rng)


def _refuse_rivalry(goal: Goal) -> None:
    if goal == "win":
        raise SetupError("heroes win a scene together, so none has a chance to win of their own")


def _after_hitting(game: Sixes, effects: int) -> tuple[float, ...]:
    """Everyone's final damage, if the mover ends the turn by hitting with so many effects."""
    seat, hits, damage = game.seat, odds.hits_to_go(game), list(game.standing)
    assert seat is not None
    dealt = min(effects, hits)
    damage[seat] += dealt
    return _final_damage(game, damage, hits - dealt, game.position.still_to_act)


def _final_damage(game: Sixes, damage: Sequence[int], hits: int, order: Seats) -> tuple[float, ...]:
    """Everyone's, if the heroes in `order` finish this round, and whole rounds follow."""
    party, totals = game.position.party, list(map(float, damage))
    pools, present = [pool.six_sided for pool in party.pools], party.present
    if hits and any(odds.spoilt(party.pools[seat]) for seat in present):
        from dicebox_kernels.fights import mean_damage

        turns = (tuple(odds.effect_chances(party.pools[s]) for s in o) for o in (order, present))
        for seat, mean in zip((*order, *present), mean_damage(hits, *turns), strict=True):
            totals[seat] += mean
        return tuple(round(total, DIGITS) for total in totals)
    cut = len(present) - len(order)
    left = {hits: 1.0}
    if order == present[cut:]:
        cycle = order + present[:cut]
    else:  # a hero was called on out of turn
        cycle = present
        for seat, dice in zip(order, accumulate(pools[seat] for seat in order), strict=True):
            before, left = left, _hits_left(hits, dice)
            totals[seat] += _mean(before) - _mean(left)
    shares = _shares(tuple(pools[seat] for seat in cycle), tuple(left.items()))
    for seat, share in zip(cycle, shares, strict=True):
        totals[seat] += share
    return tuple(round(total, DIGITS) for total in totals)


def _hits_left(hits: int, dice: int) -> dict[int, float]:
    """The chance of each number of hits above 0 being left after so many dice."""
    throws = odds.SIDES**dice
    chances = {hits - k: odds.throws_with(dice, k) / throws for k in range(min(hits, dice + 1))}
    return {left: chance for left, chance in chances.items() if chance > NEGLIGIBLE}


def _mean(chances: Mapping[int, float]) -> float:
    return sum(hits * chance for hits, chance in chances.items())


@lru_cache(maxsize=256)
def _shares(pools: tuple[int, ...], left: tuple[tuple[int, float], ...]) -> tuple[float, ...]:
    """How many of the sixes still wanted each pool throws on average, the pools taking turns.

    `left` gives each number of sixes that may be wanted, with its chance.
    The dice of a round form a circle, and the gap from one six to the next is geometric. A discrete
    Fourier transform turns the sum over all those sixes into a geometric series.
    """
    dice, six, hits = sum(pools), float(odds.SIX), _mean(dict(left))
    edges = list(accumulate(pools, initial=0))
    before = [complex(hits * edge) for edge in edges]  # sixes on the dice before each edge
    for wave in range(1, dice if hits else 0):
        turn = cmath.exp(2j * cmath.pi * wave / dice)
        gap = six * turn / (1 - (1 - six) * turn)
        series = sum(chance * (1 - gap**wanted) for wanted, chance in left)
        weight = gap * series / (1 - gap) / (turn - 1)
        before = [total - weight * turn**-edge for total, edge in zip(before, edges, strict=True)]
    return tuple((before[n + 1] - before[n]).real / dice for n in range(len(pools)))
