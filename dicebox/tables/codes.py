"""The codes of tables, devices and guests: short, and hard to misread or to turn into a word."""

import hashlib
import re
import secrets
from textwrap import wrap

# No key of the Tables tab is among these, so that a code can be typed straight in.
FIRST_LETTERS = "CDFHKPRSVYZ"
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH, LINK_LENGTH, GUEST_LENGTH = 4, 8, 12
TICKET_LENGTH = 10  # a guest's code from a server of format 4 or older
KEY_LETTERS = 18  # 90 bits: with any more, a link on a home network needs a larger QR code

_LETTER = f"[{ALPHABET}]"
_ANY_CODE = re.compile(
    rf"\b[{FIRST_LETTERS}]{_LETTER}{{3}}"
    rf"(-[A-Z2-7]{{{KEY_LETTERS}}}|-?{_LETTER}{{6}}|(-?{_LETTER}{{4}}){{1,2}})?\W*$"
)


def new_code(length: int = CODE_LENGTH) -> str:
    """In groups of four."""
    rest = (secrets.choice(ALPHABET) for _ in range(length - 1))
    return grouped(secrets.choice(FIRST_LETTERS) + "".join(rest))


def grouped(code: str) -> str:
    return "-".join(wrap(bare(code), CODE_LENGTH))


def bare(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()


def pasted_code(text: str) -> str | None:
    """A code, alone or at the end of an invitation or a link."""
    found = _ANY_CODE.search(text.strip()[-100:].upper())
    return bare(found[0]) if found else None


def read_code(text: str) -> tuple[str, str]:
    """A table's code, and the key that follows it in a link, whatever their case and spacing."""
    letters = bare(text)
    return letters[:CODE_LENGTH], letters[CODE_LENGTH:]


def is_a_persons(text: str) -> bool:
    return len(bare(text)) in (LINK_LENGTH, TICKET_LENGTH, GUEST_LENGTH)


def guest_device(code: str) -> str:
    """A digest, which is all that the server keeps of a guest's code."""
    return hashlib.sha256(f"guest {bare(code)}".encode(errors="replace")).hexdigest()[:32]
