"""Many games at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dicebox_kernels.galilee.chain import Chain, Ending, Floats


def play_out(
    chain: Chain,
    row: int,
    levels: Sequence[int],
    seat: int,
    thrown: int | None,
    tastes: Sequence[Floats | None],
    count: int,
    rng: np.random.Generator,
) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
    """The final scores by seat, and which games stalled. `seat` is to move, from `row`.

    `levels` and `tastes` go by seat. A taste is the table that a player chooses by; with none, they
    choose at random. `thrown` is a throw that has been made already.
    """
    scores, stalled = np.empty((count, 2), np.int16), np.zeros(count, bool)
    live, rows = np.arange(count), np.full(count, row)
    mine, theirs = np.full(count, levels[seat]), np.full(count, levels[1 - seat])
    while len(live):
        size = len(live)
        fresh = thrown is None
        throw = rng.integers(len(chain.throws), size=size) if fresh else np.full(size, thrown)
        first, second = chain.throws.take(throw, axis=0).T
        lines = chain.leads_to[rows, first, mine].astype(np.intp)
        if chain.has_choices:
            others, taste = chain.leads_to[rows, second, mine].astype(np.intp), tastes[seat]
            if taste is None:
                switch = rng.random(size) < 0.5
            else:
                switch = taste[others, theirs] > taste[lines, theirs]
            lines = np.where(switch, others, lines)
        over = lines >= chain.live_lines
        ended, final = live[over], lines[over] - chain.live_lines
        scores[ended, seat] = chain.finals[final]
        scores[ended, 1 - seat] = chain.levels[theirs[over]]
        stalled[ended] = chain.endings[final] == Ending.STALL
        live, mine = live[~over], theirs[~over]
        rows, theirs = np.divmod(lines[~over], len(chain.levels))
        seat, thrown = 1 - seat, None
    return scores, stalled
