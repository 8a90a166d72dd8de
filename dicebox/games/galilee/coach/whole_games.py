"""Games played to their end: exactly, for a board's figures, or in batches."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from dicebox.core.work import report, stage
from dicebox.games.galilee.casual import appeal
from dicebox.games.galilee.coach.layout import THROWS, UNIT, Layout, layout_for, layout_of
from dicebox.games.galilee.coach.solving import chain_of, expand, policy
from dicebox.games.galilee.coach.store import table_of
from dicebox.games.galilee.rules.board import Board, circles
from dicebox.games.galilee.rules.game import Galilee
from dicebox.spec.coach import Goal, Playouts
from dicebox_kernels.galilee.chain import Chain, Ending, Floats
from dicebox_kernels.galilee.playouts import play_out
from dicebox_kernels.galilee.solver import Solver

BOT_GOALS: Mapping[str, Goal] = {"expert": "points", "champion": "win"}
PLACES = 8  # the solver's precision


@lru_cache(maxsize=16)
def figures(board: Board, choose_left: bool) -> dict[str, float]:
    """The fields of a `BoardOdds`. Either pawn is as likely to start."""
    layout = layout_of(board)
    wins, chain = table_of(layout, choose_left, "win"), chain_of(layout, choose_left)
    solver = Solver(chain, report)
    choices = policy(solver, wins if choose_left else None)
    first, second = circles(board)
    rows = [layout.row(first, second), layout.row(second, first)]

    def at_start(table: Floats) -> float:
        return float(table[np.array(rows) * len(chain.levels), 0].mean())

    endings = chain.endings[:, None]
    stalls = endings == Ending.STALL
    payoffs = {
        "shared": ((chain.finals[:, None] == chain.levels) & ~stalls, 0),
        "capture": (endings == Ending.CAPTURE, 0),
        "turns": (np.zeros_like(stalls), 0 if chain.stalled[rows].all() else 1),
        "never": (stalls & chain.stalled.any(), 0),
    }
    found = {}
    for place, (name, (payoff, toll)) in enumerate(payoffs.items()):
        with stage(place, len(payoffs)):
            found[name] = at_start(solver.expectation(choices, payoff.astype(float), toll))
    found["follower"] = at_start(expand(chain, wins)) - found["shared"] / 2
    found["starter"] = 1 - found["follower"] - found["shared"] - found["never"]
    rounded = {name: max(0.0, round(value, PLACES)) for name, value in found.items()}
    return rounded | {"error": wins.error}


def play(
    game: Galilee,
    movers: Mapping[int, float],
    bots: Sequence[str],
    count: int,
    rng: np.random.Generator,
) -> Playouts:
    """`movers` is each seat's chance of making the next trip."""
    layout, choose_left, standing = layout_for(game), game.options.choose_left, game.standing
    chain = chain_of(layout, choose_left)
    pawns, loose = game.position.pawns, game.position.loose
    levels = list(map(layout.level, standing))
    thrown = THROWS.index((loose[0], loose[1])) if loose else None
    tables = {bot: _taste(chain, layout, bot) for bot in set(bots) if choose_left}
    tastes = [tables.get(bot) for bot in bots]
    starters = rng.choice(list(movers), size=count, p=list(movers.values()))
    scores, stalled = np.empty((count, 2), np.int16), np.empty(count, bool)
    for seat in movers:
        games = np.flatnonzero(starters == seat)
        row = layout.row(pawns[seat], pawns[1 - seat], (standing[seat], standing[1 - seat]))
        played = play_out(chain, row, levels, seat, thrown, tastes, len(games), rng)
        scores[games], stalled[games] = played
    scores += np.array(standing, np.int16) % UNIT
    return Playouts(scores, stalled)


def _taste(chain: Chain, layout: Layout, bot: str) -> Floats | None:
    if bot in BOT_GOALS:
        return expand(chain, table_of(layout, True, BOT_GOALS[bot]))
    if bot == "random":
        return None
    levels = chain.levels.tolist()
    overs = chain.endings != Ending.STALL
    ends = zip(chain.finals.tolist(), overs.tolist(), chain.edges.tolist(), strict=True)
    live = [[appeal(mine, theirs, False) for theirs in levels] for mine in levels]
    final = [[appeal(mine, rival - edge, over) for rival in levels] for mine, over, edge in ends]
    return chain.table(np.array(live), np.array(final))
