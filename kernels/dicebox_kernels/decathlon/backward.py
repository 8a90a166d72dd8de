"""Backward induction through a plan, for many payoffs at once: one column each."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Progress
from dicebox_kernels.decathlon.event import Plans, Turn
from dicebox_kernels.decathlon.plan import Edge, Layer, Plan

NARROW = 4  # up to this many columns, the cost is in the calls and not in the arithmetic
SMALL_BLOCK, LARGE_BLOCK = 1024, 4096  # columns at once: light for a hint, quick for a long solve
VALUES_AT_ONCE = 1 << 22  # of nodes, over all the columns
LEVEL = 1e-10  # a payoff that dips by less than this is still rising


def node_values(plan: Plan, payoff: Floats) -> Floats:
    """Each node's value under best play, given each outcome's."""
    values = np.empty((plan.size, payoff.shape[1]), payoff.dtype)
    values[: len(payoff)] = payoff
    solve = _by_gathering if payoff.shape[1] <= NARROW else _by_slices
    for layer in plan.inner:
        solve(layer, values, values[layer.nodes.start : layer.nodes.stop])
    return values


def turn_values(turn: Turn, following: Floats, progress: Progress | None = None) -> Floats:
    """Each card's value before a turn, given each card's value after it."""
    playing = np.flatnonzero(turn.after[:, 0] != turn.after[:, -1])  # the others cannot change
    cards, columns = len(playing), following.shape[1]
    block = LARGE_BLOCK if cards * columns > LARGE_BLOCK else SMALL_BLOCK
    block = min(block, VALUES_AT_ONCE // turn.plans.lean.size)
    pieces = -(-columns // block)
    across = -(-columns // pieces)
    down = block // across
    values = following.take(turn.after[:, 0], axis=0)
    for left in range(0, columns, across):
        part = following[:, left : left + across]
        for top in range(0, cards, down):
            if progress:
                progress(left * cards + top * part.shape[1], columns * cards)
            rows = playing[top : top + down]
            payoff = part[turn.after[rows].T]
            start = _start_values(turn.plans, payoff.reshape(len(payoff), -1))
            values[rows, left : left + across] = start.reshape(payoff.shape[1:])
    return values


def _start_values(plans: Plans, payoff: Floats) -> Floats:
    lean = not plans.greedy or (payoff[1:] - payoff[:-1]).min() > -LEVEL
    plan = plans.lean if lean else plans.full
    start: Floats = node_values(plan, payoff)[plan.start].copy()  # frees the other nodes
    return start


def _by_gathering(layer: Layer, values: Floats, out: Floats) -> None:
    best = values.take(layer.options, axis=0).max(axis=2)
    out[:] = np.einsum("t,ntc->nc", layer.chances, best)


class _Step(NamedTuple):
    """A throw's options, of which the first `shared` are those of the step before."""

    shared: int
    others: list[slice]
    chance: float


_programs: WeakKeyDictionary[Layer, list[_Step]] = WeakKeyDictionary()


def _by_slices(layer: Layer, values: Floats, out: Floats) -> None:
    """The same result without copies, and without comparing the same options twice."""
    program = _programs.get(layer) or _programs.setdefault(layer, _compile(layer))
    best: list[Floats] = []  # of the first option, of the first two, and so on
    sums: dict[float, Floats] = {}  # by chance, to multiply once
    owned: set[float] = set()  # the sums that are no longer a view of something else
    for shared, others, chance in program:
        del best[shared:]
        for rows in others:
            best.append(np.maximum(best[-1], values[rows]) if best else values[rows])
        if chance in owned:
            sums[chance] += best[-1]
        elif chance in sums:
            sums[chance] = np.add(sums[chance], best[-1], out=np.empty_like(out))
            owned.add(chance)
        else:
            sums[chance] = best[-1]
    np.multiply(*sums.popitem(), out=out)
    for chance, total in sums.items():
        out += chance * total


def _compile(layer: Layer) -> list[_Step]:
    ways: Counter[tuple[Edge, ...]] = Counter()
    for throw in layer.throws:
        ways[tuple(dict.fromkeys(throw.options))] += throw.ways
    last = len(layer.nodes) - 1
    rows = {
        option: slice(first, first + stride * last + 1, stride or 1)
        for option, (first, stride) in layer.targets.items()
    }
    program, total = [], ways.total()
    before: tuple[Edge, ...] = ()
    for options in sorted(+ways):
        shared = 0
        while shared < len(before) and options[shared] == before[shared]:
            shared += 1
        others = [rows[option] for option in options[shared:]]
        program.append(_Step(shared, others, ways[options] / total))
        before = options
    return program
