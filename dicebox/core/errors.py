"""Errors that name their cause, in words that a front end can translate."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches

QUOTE_LENGTH = 40
LIKENESS = 0.7  # the share of letters that a misspelling has in common with its word


class Message:
    """An English template and its values. `language.translated` puts it in the user's language."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return repr(str(self))


def verbatim(text: str) -> Message:
    """A user's own words, which are neither translated nor filled in."""
    return Message("{text}", text=text)


class DiceboxError(ValueError):
    """The base of every error that dicebox raises on purpose.

    >>> import dicebox
    >>> try:
    ...     dicebox.new("decatlon", ["Ada"])
    ... except dicebox.DiceboxError as error:
    ...     print(error)
    unknown game 'decatlon': did you mean 'decathlon'? (choose from decathlon, galilee, sixes)
    """

    def __init__(self, template: str | Message, /, **values: object) -> None:
        self.message = template if isinstance(template, Message) else Message(template, **values)
        super().__init__(self.message)

    @property
    def reason(self) -> Message:
        """The cause alone, without any list of the legal moves."""
        reason = self.message.values.get("reason")
        return reason if isinstance(reason, Message) else self.message


class IllegalMove(DiceboxError):
    """A move, or typed dice, that the rules refuse. `reason` is the cause without the legal moves.

    >>> import dicebox
    >>> dicebox.new("decathlon", ["Ada"]).play("keep")
    Traceback (most recent call last):
    dicebox.core.errors.IllegalMove: roll the dice first; legal moves: roll
    """


class SetupError(DiceboxError):
    """Players, options or arguments that make no game.

    >>> import dicebox
    >>> dicebox.new("galilee", ["Ada"])
    Traceback (most recent call last):
    dicebox.core.errors.SetupError: this game takes exactly 2 players, not 1
    """


class SaveError(DiceboxError):
    """A save that cannot be read or written.

    >>> import dicebox
    >>> dicebox.loads('{"format": 99}')
    Traceback (most recent call last):
    dicebox.core.errors.SaveError: this save has format 99, newer than format 4: upgrade dicebox...
    """


def quote(value: object) -> str:
    """Show a user's value inside an error: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * QUOTE_LENGTH:
        return "10**48+"  # repr() refuses huge integers
    try:
        if isinstance(value, list | dict):
            text = reprlib.repr(value)  # of only its first items, however large it is
        else:
            text = repr(value[: QUOTE_LENGTH + 1] if isinstance(value, str) else value)
    except (RecursionError, ValueError):
        text = type(value).__name__
    return text if len(text) <= QUOTE_LENGTH + 2 else text[:QUOTE_LENGTH] + "..."


def nearest(given: str, valid: Iterable[str]) -> str | None:
    """The valid name that `given` misspells or abbreviates, if there is one."""
    names, wanted = {name.casefold(): name for name in valid}, given[:QUOTE_LENGTH].casefold()
    near = get_close_matches(wanted, names, n=1, cutoff=LIKENESS)
    if not near and len(wanted.strip("-")) > 2:
        near = [name for name in names if name.startswith(wanted) or name.endswith(wanted)]
    return names[near[0]] if near else None


def unknown(what: Message, given: object, valid: Iterable[str]) -> Message:
    """Say that `given` is not a valid name, and offer one that is near it."""
    names = list(valid)
    values = {"what": what, "given": quote(given), "valid": ", ".join(names)}
    if not names:
        return Message("unknown {what} {given}: there is none", **values)
    if isinstance(given, str) and (near := nearest(given, names)):
        return Message(
            "unknown {what} {given}: did you mean {nearest}? (choose from {valid})",
            nearest=quote(near),
            **values,
        )
    return Message("unknown {what} {given} (choose from {valid})", **values)
