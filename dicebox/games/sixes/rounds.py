"""How long a fight will take."""

from collections import defaultdict
from functools import lru_cache

from dicebox.analysis.results import Distribution
from dicebox.core.errors import SetupError
from dicebox.core.game import Game, check_kind
from dicebox.core.language import _
from dicebox.games.sixes.odds import SIX, effect_chances, spoilt
from dicebox.games.sixes.rules.game import Sixes

NEGLIGIBLE = 1e-18  # beside the likeliest case; a float cannot tell the sum without such terms


def rounds(game: Game) -> Distribution[float]:
    """How many rounds a scene will have lasted when it ends, if every effect from now is a hit.

    The heroes throw their own pools, in turn. A fight has no longest length, so rounds whose
    chance is too small to change the sum of floats are left off.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai", "Mo"], pools={"Kai": 6}, foes={"Rat": 1, "Ogre": 4})
    >>> round(rounds(game).mean, 2), round(rounds(game).at_most(3), 4)
    (3.45, 0.5757)
    """
    scene = check_kind(game, Sixes)
    if scene.endless:
        raise SetupError("this scene has no end: {why}", why=scene.why_endless)
    at, title = scene.position, _("Rounds in this fight")
    sixes, pools = at.foes.total - at.effects, at.party.pools
    if at.seat is None or sixes <= 0:
        return Distribution({at.round: 1.0}, title)
    now = [pools[seat] for seat in (*[at.seat] * (not at.effects), *at.still_to_act)]
    each_round = [pools[seat] for seat in at.party.present]
    if any(map(spoilt, each_round)):
        from dicebox_kernels.fights import rounds_after_this

        turns = (tuple(map(effect_chances, order)) for order in (now, each_round))
        later = rounds_after_this(sixes, *turns)
    else:
        dice = (sum(pool.six_sided for pool in order) for order in (now, each_round))
        later = _rounds_after_this(sixes, *dice)
    return Distribution({at.round + more: chance for more, chance in later.items()}, title)


@lru_cache(maxsize=16)
def _rounds_after_this(sixes: int, dice_now: int, dice_a_round: int) -> dict[int, float]:
    """The die that shows the last six is negative binomial: go out both ways from its peak."""
    miss, peak = float(1 - SIX), int((sixes - 1) / SIX) + 1
    weights: dict[int, float] = defaultdict(float)

    def count(die: int, weight: float) -> None:
        weights[max(0, -((dice_now - die) // dice_a_round))] += weight

    die, weight = peak, 1.0
    while weight > NEGLIGIBLE:
        count(die, weight)
        die, weight = die + 1, weight * miss * die / (die - sixes + 1)
    die, weight = peak, 1.0
    while weight > NEGLIGIBLE and die > sixes:
        die, weight = die - 1, weight * (die - sixes) / (miss * (die - 1))
        count(die, weight)
    total = sum(weights.values())
    return {more: weight / total for more, weight in weights.items()}
