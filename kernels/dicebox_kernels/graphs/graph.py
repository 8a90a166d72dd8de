"""A game as flat arrays, and the order in which its positions can be solved."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.signedinteger]
Mask = NDArray[np.bool_]
Progress = Callable[[int, int], object]

REPORT_EVERY = 2**14


class Graph(NamedTuple):
    """Each position has a run of moves, and each move a run of edges. Position 0 leads to all."""

    seat: Indices  # by position: who moves, or -1 at an end
    first_move: Indices  # by position, and one more
    first_edge: Indices  # by move, and one more
    target: Indices  # by edge; no move has the same one twice
    ways: Floats  # by edge: its chance, in proportion to the others of its move


def runs(first: Indices, chosen: Indices) -> tuple[Indices, Indices]:
    """The members of the chosen runs, and for each the place of its run in `chosen`."""
    sizes = first[chosen + 1] - first[chosen]
    owner = np.repeat(np.arange(len(chosen)), sizes)
    return np.arange(len(owner)) + (first[chosen] - sizes.cumsum() + sizes)[owner], owner


def components(graph: Graph, progress: Progress) -> tuple[Indices, Indices]:
    """Each position's level and component, by Tarjan's walk.

    A component's positions all lead to each other, and otherwise only to lower levels.
    """
    count, done = len(graph.seat), 0
    first, target = graph.first_edge[graph.first_move].data, graph.target.data
    low, level = [0] * count, [-1] * count  # `low` is 0 until seen, and over `count` once placed
    low[0], waiting, path = 1, [0], [(0, 1, iter(target[: first[1]]))]
    while path:
        here, height, onward = path[-1]
        for there in onward:
            if not low[there]:
                waiting.append(there)
                low[there] = len(waiting)
                path.append((there, low[there], iter(target[first[there] : first[there + 1]])))
                break
            if low[there] < low[here]:
                low[here] = low[there]
        else:
            path.pop()
            if low[here] < height:
                parent = path[-1][0]
                low[parent] = min(low[parent], low[here])
            else:
                members, waiting[height - 1 :] = waiting[height - 1 :], []
                below = (level[t] for m in members for t in target[first[m] : first[m + 1]])
                mark, its_level = count + 1 + here, 1 + max(below, default=-1)
                for member in members:
                    low[member], level[member] = mark, its_level
            if not (done := done + 1) % REPORT_EVERY:
                progress(done, count)
    return np.array(level), np.array(low)
