"""Reading a mark as it is written on a paper sheet."""

import re

from dicebox import IllegalMove, Move
from dicebox.core.errors import quote
from dicebox_tui.tabs.real_dice import in_digits

FOUL = Move("foul")


def typed_mark(text: str) -> Move:
    """No mark is 60 or more, so a `-` that comes first is a minus, and not AZERTY's 6.

    >>> [str(typed_mark(text)) for text in ("18", "-3", "é-", "X")]
    ['mark 18', 'mark -3', 'mark 26', 'foul']
    """
    text = text.strip().replace("−", "-")
    if text.lower() == "x":
        return FOUL
    if text == "-":
        raise IllegalMove("“-” alone is unclear: type 6 with Shift, or x for a foul")
    sign = "-" * text.startswith("-")
    digits = in_digits(text.removeprefix("-"))
    if not re.fullmatch("[0-9]{1,3}", digits):
        raise IllegalMove("expected a whole number, not {value}", value=quote(text))
    return Move("mark", number=int(sign + digits))
