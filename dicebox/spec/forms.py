"""What every new-game form asks, whether it is drawn in a terminal or on a page."""

from collections.abc import Iterable

from dicebox.core.language import plural, translated
from dicebox.core.options import GameOption, options_of
from dicebox.spec.registry import spec_of


def form_options(kind: str) -> list[GameOption]:
    """A game's options, in the order of its form.

    >>> [option.name for option in form_options("galilee")]
    ['choose_left', 'board', 'order', 'scores']
    """
    return sorted(options_of(spec_of(kind).game.options_type), key=lambda option: not option.leads)


def number_label(option: GameOption, number: int | str) -> str:
    if option.counted is None or isinstance(number, str):
        return str(number)
    one, many, zero = option.counted
    return translated(zero) if zero and not number else plural(one, many, number)


def expanded(
    option: GameOption, lines: Iterable[tuple[str, int]], kept: Iterable[str] = ()
) -> list[tuple[str, int]]:
    """The typed lines of a "named" option, with a line for each member of a group.

    The names in `kept` come from a game, and so are no groups, whatever they look like.

    >>> expanded(form_options("sixes")[1], [("Rat x2", 1), ("Rat 1", 3)])
    [('Rat 2', 1), ('Rat 3', 1), ('Rat 1', 3)]
    """
    lines, kept = list(lines), set(kept)
    taken, named = [name for name, _number in lines], []
    for typed, number in lines:
        names = [typed] if typed in kept else list(option.expand(typed, taken))
        taken += names
        named += [(name, number) for name in names]
    return named
