"""TOML as people type it."""

import re
from typing import Any

from dicebox.core.errors import SetupError
from dicebox.core.names import printable

MAX_LENGTH = 64 * 1024
MOST_DOTS = 2000  # a dotted key takes time and memory in the square of its parts


def parse_toml(text: str) -> dict[str, Any]:
    """
    >>> parse_toml("events.hurdles = { rethrows = 3 }")
    {'events': {'hurdles': {'rethrows': 3}}}
    """
    import tomllib

    if len(text) > MAX_LENGTH or text.count(".") > MOST_DOTS:
        raise SetupError(
            "rules can have {most} characters and {dots} dots at most",
            most=MAX_LENGTH,
            dots=MOST_DOTS,
        )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise SetupError("nested too deeply") from None
    except ValueError as error:
        if bare := re.search(r"(?m)^ *\[events\.([\w-]{0,32}[^\x00-\x7f][\w-]{0,32})]", text):
            raise SetupError(
                'a key with an accent needs quotation marks: [events."{key}"]',
                key=printable(bare[1]),
            ) from None
        raise SetupError("not valid TOML: {cause}", cause=str(error)[-200:]) from None
