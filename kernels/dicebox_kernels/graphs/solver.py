"""Policy iteration, a level at a time.

It starts from moves that lead out of the level, and changes one only for a strictly better one.
One player alone cannot close a loop that way, so no value is ever sustained by stalling.

Where one player's gain is not the other's loss, each one's best reply can undo the other's for
ever, since only drawing lots would balance them. So after `FREE_CHANGES`, a position asks for a
larger gain each time. The values are true of the moves given, but another may be worth a bit more.
"""

import numpy as np

from dicebox_kernels.graphs.chain import LeakyChain, Spend, Unsettled
from dicebox_kernels.graphs.graph import Floats, Graph, Indices, Mask, Progress, components, runs

TIE = 1e-11
HASTY_ROUNDS, MOST_ROUNDS = 12, 1000  # both players change their moves at once in the first
FREE_CHANGES, RELUCTANCE = 8, 1e-5
MOST_WORK, STEP_WORK = 2 * 10**10, 2000  # in visits to an edge; a step costs some, however small


class Standoff(Unsettled):
    """Each player would rather wait for the other, and the values depend on who gives way."""


def solve(
    graph: Graph, payoffs: Floats, never: Floats, progress: Progress
) -> tuple[Floats, Indices]:
    """The values, by row and position, and each position's best move, counted from its first.

    `payoffs` has a column for each end, in order. Seat `n` makes the most of row `n`, and further
    rows are carried along. `never` is the column for play that cannot end: make it the worst.
    """
    count, work, done = len(graph.seat), 0, 0

    def spend(visits: int) -> None:
        nonlocal work
        progress(count + done, 2 * count)
        if (work := work + visits + STEP_WORK) > MOST_WORK:
            raise Unsettled

    seats = graph.seat.max() + 1
    is_pure_rivalry = seats < 2 or not payoffs.size or not np.ptp(payoffs[:seats].sum(axis=0))
    changes, never = MOST_ROUNDS if is_pure_rivalry else FREE_CHANGES, np.append(never, 1)
    level, component = components(graph, lambda walked, _: progress(walked, 2 * count))
    values, best = np.ones((len(never), count)), np.zeros(count, np.int16)
    values[:-1, graph.seat < 0] = payoffs
    order = np.lexsort((component, level))
    order = order[graph.seat[order] >= 0]
    place = np.full(count, -1)
    place[order] = np.arange(len(order))
    for here in filter(len, np.split(order, np.flatnonzero(np.diff(level[order])) + 1)):
        part = _Level(graph, here, place, component[here], values, never, spend, changes)
        values[:, here], best[here] = part.solved()
        values[-1, here] = 1
        done += len(here)
    return values[:-1], best


class _Level:
    """Its positions and moves are numbered afresh, and whatever leaves it is already `paid`."""

    def __init__(
        self,
        graph: Graph,
        here: Indices,
        place: Indices,
        component: Indices,
        known: Floats,
        never: Floats,
        spend: Spend,
        free_changes: int,
    ) -> None:
        moves, self.owner = runs(graph.first_move, here)
        edges, move = runs(graph.first_edge, moves)
        ways, target = graph.ways[edges], graph.target[edges]
        chance: Floats = ways / np.bincount(move, ways)[move]
        stays = place[target] >= place[here[0]]
        self.paid = np.array([np.bincount(move, chance * ~stays * row[target]) for row in known])
        self.move, self.chance = move[stays], chance[stays]
        self.target = place[target[stays]] - place[here[0]]
        self.first = self.owner.searchsorted(np.arange(len(here)))
        self.seat, self.component, self.spend = graph.seat[here], component, spend
        self.free_changes = free_changes
        # A component with no way out is an end of its own.
        is_shut = ~np.isin(component, component[self.owner[self.paid[-1] > 0]])[self.owner]
        self.paid[:, is_shut] = never[:, None]
        self.chance[is_shut[self.move]] = 0

    def solved(self) -> tuple[Floats, Indices]:
        values, policy, has_clashed = self._improved(0)
        if has_clashed and self._has_ties(values, policy):  # to whoever gave way, waiting ties
            stubborn = np.where(self.seat == 0, policy, self._improved(1)[1])
            if not self._ends(stubborn):
                raise Standoff
        return values, policy - self.first

    def _improved(self, leader: int) -> tuple[Floats, Indices, bool]:
        """The values, the moves, and whether the two players' changes ever closed a loop."""
        policy = self._ways_out(np.ones(len(self.owner), bool))
        values = np.zeros((len(self.paid), len(policy)))
        has_clashed, changes, stale = False, np.zeros(len(policy)), np.ones(len(policy), bool)
        for round_ in range(MOST_ROUNDS):
            values = self._chain(policy, stale, values).values(values, self.spend)
            worth = self._worth(values)
            top = np.maximum.reduceat(worth, self.first)
            extra = changes - self.free_changes
            least = np.where(extra < 0, TIE, RELUCTANCE * 2**extra)
            gains = top - worth[policy] > least * (1 + abs(top))
            if not gains.any():
                return values, policy, has_clashed
            if (has_clashed or round_ >= HASTY_ROUNDS) and gains[self.seat == leader].any():
                gains &= self.seat == leader
            changed = np.where(gains, self._first_of(worth == top[self.owner]), policy)
            if self._ends(changed):
                policy, changes = changed, changes + gains
                stale = np.isin(self.component, self.component[gains])
            else:
                has_clashed = True
        raise Unsettled

    def _has_ties(self, values: Floats, policy: Indices) -> bool:
        worth = self._worth(values)
        return bool(np.isclose(worth, worth[policy][self.owner], TIE, TIE).sum() > len(policy))

    def _worth(self, values: Floats) -> Floats:
        """Of each move, to its mover."""
        mover, count = self.seat[self.owner], len(self.owner)
        ahead = np.bincount(self.move, self.chance * values[mover[self.move], self.target], count)
        return np.asarray(self.paid[mover, np.arange(count)] + ahead)

    def _chain(self, policy: Indices, stale: Mask, values: Floats) -> LeakyChain:
        """Only the `stale` components need solving again."""
        taken = self._marked(policy[stale])[self.move]
        paid = np.where(stale, self.paid[:, policy], values)
        source = self.owner[self.move[taken]]
        return LeakyChain(source, self.target[taken], self.chance[taken], paid, self.component)

    def _ends(self, policy: Indices) -> bool:
        return bool((self._ways_out(self._marked(policy)) < len(self.owner)).all())

    def _ways_out(self, allowed: Mask) -> Indices:
        """For each position, the first allowed move on a shortest way out, as `_first_of` says."""
        taken = allowed[self.move]
        move, target = self.move[taken], self.target[taken]
        found = np.full(len(self.first), len(self.owner))
        leads_out = allowed & (self.paid[-1] > 0)
        while leads_out.any():
            self.spend(len(move) + len(self.owner))
            found = np.minimum(found, self._first_of(leads_out))
            is_lost = found == len(self.owner)
            leads_out = self._marked(move[~is_lost[target]]) & is_lost[self.owner]
        return found

    def _first_of(self, marked: Mask) -> Indices:
        """Each position's first marked move, or the number of moves if it has none."""
        count = len(marked)
        return np.minimum.reduceat(np.where(marked, np.arange(count), count), self.first)

    def _marked(self, moves: Indices) -> Mask:
        marked = np.zeros(len(self.owner), bool)
        marked[moves] = True
        return marked
