"""A game's options. Each is declared once, as a field of the game's `Options`.

Its check, its flag, its field in a form, its schema and its type in `new` follow from that.

>>> from attrs import frozen
>>> @frozen
... class Options:
...     goal: int = number(50, range(1, 1001), label=Message("Goal"))
>>> [(option.name, option.shape, option.default) for option in options_of(Options)]
[('goal', 'number', 50)]
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from attrs import field, fields

from dicebox.core.checks import one_of, paired, true_or_false, whole_number
from dicebox.core.errors import Message
from dicebox.core.lineup import ORDERS
from dicebox.core.setup import MAX_PLAYERS, check_player

Players = tuple[str, ...]
Counts = tuple[tuple[str, int], ...]  # names, each with a number
Shape = Literal[
    "switch",  # true or false
    "one",  # one of `choices`
    "some",  # some of `choices`
    "number",  # one of `numbers`
    "per-player",  # one of `numbers` for each player
    "named",  # up to `most` names, each with one of `numbers`
    "players",  # some of the players
    "lines",  # `most` lines of text, of which `choices` are ready-made
    "rules",  # up to `most` lines of TOML, or what they hold; `new` takes a file's path too
]


class Counted(NamedTuple):
    """The words for a number: templates of `{count}`, and what 0 is called if it has a name."""

    one: str
    many: str
    zero: Message | None = None


class GameOption(NamedTuple):
    """One option, as plain data. Its `shape` says which of the later fields it uses."""

    shape: Shape
    default: Any
    check: Callable[[Any, Players], Any]  # what was given, as the game keeps it; or a `SetupError`
    label: Message  # in a form
    help: Message | None = None  # of its flag, if the label does not say enough
    example: str = "N"  # of its flag's value
    leads: bool = False  # whether it comes first in a form
    races: bool = False  # a switch that a form turns on for a solo game, so that it can be raced
    format: int = 1  # of a save that sets it; from 2, it is left out at its default
    pinned: bool = False  # whether a code holds it even at its default, which may change
    choices: Mapping[Any, Message] = {}
    numbers: range = range(0)
    usual: int = 0  # the number of a name that is given none
    counted: Counted | None = None
    dice: bool = False  # whether the number can be written as 4d6, or be text such as 4d6 + 2d8
    most: int = MAX_PLAYERS
    item: Message | None = None  # what one of the names is
    invitation: Message | None = None  # to add a name
    expand: Callable[[str, Iterable[str]], Iterable[str]] = lambda name, taken: (name,)
    pattern: str = ""  # of a line, as a save holds it
    name: str = ""  # the field's


def declare(shape: Shape, default: Any, check: Callable[[Any, Players], Any], **rest: Any) -> Any:
    """An attrs field that is an option. The functions below make the check as well."""
    return field(default=default, metadata={GameOption: GameOption(shape, default, check, **rest)})


def switch(name: str, off: Message, on: Message, default: bool = False, **rest: Any) -> Any:
    choices = {False: off, True: on}
    return declare("switch", default, lambda v, _: true_or_false(name, v), choices=choices, **rest)


def choice(what: Message, choices: Mapping[str, Message], **rest: Any) -> Any:
    """The first is the default."""
    rest |= {"choices": choices, "example": "|".join(choices)}
    return declare("one", next(iter(choices)), lambda v, _: one_of(what, v, choices), **rest)


def number(default: int, numbers: range, *, label: Message, **rest: Any) -> Any:
    def check(value: object, _players: Players) -> int:
        return whole_number(label, value, numbers[0], numbers[-1])

    return declare("number", default, check, numbers=numbers, label=label, **rest)


def per_player(what: Message, read: Callable[[Any], int | str], usual: int, **rest: Any) -> Any:
    """It is kept in seat order, without the zeros."""

    def check(value: object, players: Players) -> object:
        given: dict[str, int | str] = dict.fromkeys(players, usual)
        for name, count in paired(what, value, MAX_PLAYERS):
            given[check_player(name, players)] = read(count)
        return tuple((name, count) for name, count in given.items() if count)

    return declare("per-player", (), check, usual=usual, **rest)


_declared: dict[type, tuple[GameOption, ...]] = {}  # every save and every new game asks


def options_of(options_type: type[Any]) -> tuple[GameOption, ...]:
    """The declarations of a game's `options_type`, in the order of its saves."""
    if options_type not in _declared:
        named = (
            each.metadata[GameOption]._replace(name=each.name) for each in fields(options_type)
        )
        _declared[options_type] = tuple(named)
    return _declared[options_type]


# The options that several games have.


def order_of_play() -> Any:
    return choice(
        Message("order"),
        dict(zip(ORDERS, [Message("roll off for ties"), Message("ties go by seat")], strict=True)),
        label=Message("Order"),
        help=Message("How ties for the order of play are settled."),
    )


def head_starts(numbers: range) -> Any:
    return per_player(
        Message("scores"),
        lambda score: whole_number(Message("a starting score"), score, numbers[0], numbers[-1]),
        usual=0,
        numbers=numbers,
        label=Message("Head start"),
        counted=Counted("head start {count}", "head start {count}", Message("no head start")),
        help=Message("The standing to start from."),
        example="A=180,B=168",
        format=2,
    )


def starting_standing(scores: Counts, players: Players) -> tuple[int, ...]:
    return tuple((dict.fromkeys(players, 0) | dict(scores)).values())
