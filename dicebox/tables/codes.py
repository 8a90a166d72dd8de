"""Tables' codes and guests' tickets: short, and hard to misread or to turn into a word."""

import re
import secrets

# No key of the Tables tab is among these, so that a code can be typed straight in.
FIRST_LETTERS = "CDFHKPRSVYZ"
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 4
TICKET_LENGTH = 6


def _letters(count: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(count))


def new_code() -> str:
    return secrets.choice(FIRST_LETTERS) + _letters(CODE_LENGTH - 1)


def new_ticket() -> str:
    return _letters(TICKET_LENGTH)


def pasted_code(text: str) -> str | None:
    """A code with its ticket, alone or as the last word of an invitation."""
    pattern = rf"\b[{FIRST_LETTERS}][{ALPHABET}]{{3}}(-?[{ALPHABET}]{{{TICKET_LENGTH}}})?\W*$"
    found = re.search(pattern, text.strip()[-100:].upper())
    return "".join(read_code(found[0])) if found else None


def read_code(text: str) -> tuple[str, str]:
    """The code, and the ticket that may follow it, whatever their case and spacing."""
    letters = "".join(filter(str.isalnum, text)).upper()
    return letters[:CODE_LENGTH], letters[CODE_LENGTH:]
