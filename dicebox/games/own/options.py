"""A game's `defaults`, as declared options."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from dicebox.core.errors import Message, quote, verbatim
from dicebox.core.names import printable
from dicebox.core.options import choice, number, options_of, switch
from dicebox.games.own.checked import fault
from dicebox.spec.registry import KINDS

USUAL_NUMBERS = range(1001)
MOST_NUMBERS, MOST_OPTIONS = 100_001, 20
# The flags of the commands that set up a game. A test holds this to them.
TAKEN = """players bots seed league lang help with plain json csv output game games jobs seconds
    code kind kind_or_file form csv_file"""
_NAME = re.compile("[a-z][a-z0-9_]{0,23}")


def options_type_of(written: type, kind: str) -> type[Any]:
    defaults = getattr(written, "defaults", {})
    if not isinstance(defaults, Mapping) or len(defaults) > MOST_OPTIONS:
        cause = Message("`defaults` must map {most} options at most to values", most=MOST_OPTIONS)
        raise fault(written, cause)
    for name in defaults:
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            cause = Message(
                "an option's name is a word in lower case, unlike {name}", name=quote(name)
            )
            raise fault(written, cause)
    declared = {name: _declared(written, name, value) for name, value in defaults.items()}
    members = {name: field for name, (_type, field) in declared.items()}
    types = {name: its_type for name, (its_type, _field) in declared.items()}
    made: type[Any] = frozen(type("Options", (), {**members, "__annotations__": types}))
    _check_flags(written, kind, made)
    return made


def _declared(written: type, name: str, value: object) -> tuple[type, Any]:
    label = _text(name.replace("_", " ").capitalize())
    rest: dict[str, Any] = {"label": label, "leads": True, "pinned": True}
    match value:
        case bool():
            return bool, switch(name, Message("no"), Message("yes"), default=value, **rest)
        case int():
            numbers = range(
                min(0, value), max(USUAL_NUMBERS.stop, min(10 * value + 1, MOST_NUMBERS))
            )
            return _declared(written, name, (value, numbers))
        case (int(default), range(step=1) as numbers) if (
            default in numbers[:MOST_NUMBERS] and not numbers[MOST_NUMBERS:]
        ):
            return int, number(default, numbers, **rest)
        case [str(), *others] if all(isinstance(other, str) for other in others):
            assert isinstance(value, list | tuple)
            return str, choice(_text(name), {each: _text(each) for each in value}, **rest)
    cause = Message(
        "the option {name} must be true or false, a number, a number with its range, or a list of"
        " words, not {value}",
        name=quote(name),
        value=quote(value),
    )
    raise fault(written, cause)


def _text(words: str) -> Message:
    return verbatim(printable(words))


def _check_flags(written: type, kind: str, made: type[Any]) -> None:
    """Two games share a flag only if both are someone's own, and it is the same sort of thing."""
    for option in options_of(made):
        others = (spec.game.options_type for key, spec in KINDS.known.items() if key != kind)
        rivals = [o for other in others for o in options_of(other) if o.name == option.name]
        if option.name in TAKEN.split() or any(
            not o.pinned or o.shape != option.shape for o in rivals
        ):
            cause = Message(
                "the flag --{name} is taken: rename that option", name=option.name.replace("_", "-")
            )
            raise fault(written, cause)
