"""Checks on the values that set a game up."""

import operator
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeGuard

from dicebox.core.errors import Message, SetupError, quote, unknown


def as_integer(value: Any) -> int | None:
    """The value as an `int` if it is one (NumPy's count; `True` and `3.0` do not)."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def whole_number(what: Message, value: object, low: int, high: int) -> int:
    number = as_integer(value)
    if number is None or not low <= number <= high:
        raise SetupError(
            "{what} must be a whole number from {low} to {high}, not {value}",
            what=what,
            low=low,
            high=high,
            value=quote(value),
        )
    return number


def true_or_false(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise SetupError("{what} must be true or false, not {value}", what=what, value=quote(value))
    return value


def one_of(what: Message, value: object, valid: Collection[str]) -> str:
    if not isinstance(value, str) or value not in valid:
        raise SetupError(unknown(what, value, valid))
    return str(value)


def is_list_like(value: object) -> TypeGuard[Iterable[Any]]:
    """Text is not, as it would split into letters, nor a mapping, which would lose its values."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def listed(what: Message, values: object, most: int) -> tuple[Any, ...]:
    if not is_list_like(values):
        raise SetupError("{what} must be a list, not {value}", what=what, value=quote(values))
    items = tuple(item for item, _ in zip(values, range(most + 1), strict=False))
    if len(items) > most:
        raise SetupError("too many {what}: the limit is {most}", what=what, most=most)
    return items


def paired(what: Message, values: object, most: int) -> tuple[tuple[Any, Any], ...]:
    """The items of a mapping, or of a list of pairs."""
    pairs = values.items() if isinstance(values, Mapping) else values
    if is_list_like(pairs):
        items = listed(what, pairs, most)
        if all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
            return items
    raise SetupError("{what} must map names to values, not {value}", what=what, value=quote(values))
