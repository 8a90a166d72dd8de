"""A layer's mean of best options, as a fixed list of operations on whole arrays."""

from collections import Counter
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats
from dicebox_kernels.decathlon.plan import Layer

Operation = tuple[np.ufunc, int, int]  # on two arrays, by their numbers


class Recipe:
    """Arrays are numbered: the layer's targets, the factors, and then those that are worked out."""

    def __init__(self, layer: Layer) -> None:
        ways = _ways(layer)
        falls = ways.total()
        chances = sorted({count / falls for count in ways.values()})
        # Horner's rule, so that each chance costs one product.
        factors = [one / other for one, other in pairwise([*chances, 1.0])]
        self._factors = [np.array(factor) for factor in factors]
        given, operations = len(layer.targets) + len(factors), list[Operation]()

        def do(*operation: *Operation) -> int:
            operations.append(operation)
            return given + len(operations) - 1

        sums: dict[float, int] = {}
        best: dict[tuple[int, ...], int] = {}  # throws share the best of their first options
        for options in sorted(ways):
            held = options[0]
            for count in range(2, len(options) + 1):
                if options[:count] not in best:
                    best[options[:count]] = do(np.fmax, held, options[count - 1])
                held = best[options[:count]]
            chance = ways[options] / falls
            sums[chance] = do(np.add, sums[chance], held) if chance in sums else held
        for number, chance in enumerate(chances):
            held = do(np.add, held, sums[chance]) if number else sums[chance]
            if chance != 1 or not operations:
                held = do(np.multiply, held, len(layer.targets) + number)
        self._steps, self._spare = _in_few_arrays(operations, given)

    def follow(self, targets: list[Floats], out: Floats) -> None:
        arrays = [*targets, *self._factors, out, *np.empty((self._spare, *out.shape))]
        for operation, one, other, result in self._steps:
            operation(arrays[one], arrays[other], arrays[result])


def _ways(layer: Layer) -> Counter[tuple[int, ...]]:
    """The ways to get each list of options that are worth comparing."""
    numbers = {option: number for number, option in enumerate(layer.targets)}
    ways: Counter[tuple[int, ...]] = Counter()
    for throw in layer.throws:
        options = map(numbers.__getitem__, throw.options[throw.contenders])
        ways[tuple(dict.fromkeys(options))] += throw.ways
    return +ways


def _in_few_arrays(
    operations: list[Operation], given: int
) -> tuple[list[tuple[np.ufunc, int, int, int]], int]:
    """Give each result an array that is no longer needed, and count those beside the output."""
    homes, free, used = {given + len(operations) - 1: given}, list[int](), given
    steps = []
    for result, (operation, *operands) in reversed(list(enumerate(operations, given))):
        free.append(homes[result])  # going backwards, its array is free from here
        for operand in operands:
            if operand >= given and operand not in homes:
                homes[operand] = free.pop() if free else (used := used + 1)
        one, other = (homes.get(operand, operand) for operand in operands)
        steps.append((operation, one, other, homes[result]))
    return steps[::-1], used - given


_recipes: WeakKeyDictionary[Layer, Recipe] = WeakKeyDictionary()


def recipe_of(layer: Layer) -> Recipe:
    return _recipes.get(layer) or _recipes.setdefault(layer, Recipe(layer))
