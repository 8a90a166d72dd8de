"""Building HTML so that text stays text: whatever is not `Html` already is escaped."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import TypeAlias


class Html(str):
    """Markup. Any string operation on it gives back plain text, which will be escaped."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"
Attribute: TypeAlias = str | float | bool | None


def join(content: Content) -> Html:
    return content if isinstance(content, Html) else Html(_written([content]))


def _written(parts: Iterable[Content]) -> str:
    """A server draws hundreds of screens a second, so the usual parts take no call."""
    texts: list[str] = []
    for part in parts:
        if isinstance(part, Html):
            texts.append(part)
        elif isinstance(part, (str, int)):
            texts.append(escape(str(part), quote=False))
        elif part:
            texts.append(_written(part))
    return "".join(texts)


def tag(selector: str, /, *content: Content, **attributes: Attribute) -> Html:
    """An element. Its classes follow its name, and take the prefix `dx-`.

    >>> print(tag("b.name.lit", "<Ada>", aria_label='"', hidden=False))
    <b class="dx-name dx-lit" aria-label="&quot;">&lt;Ada&gt;</b>
    """
    name, opening = _opening(selector)
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += f' {key.replace("_", "-")}="{_value(value)}"'
    return Html(f"{opening}>" if name == "input" else f"{opening}>{_written(content)}</{name}>")


@lru_cache(1024)
def _opening(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    own = " ".join(f"dx-{word}" for word in classes if word)
    return name, f'<{name} class="{escape(own)}"' if own else f"<{name}"


def _value(value: str | float) -> str:
    if isinstance(value, bool):
        return ""
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"


def flags(**classes: object) -> str:
    """The classes whose condition holds, to append to a selector."""
    return "".join([f".{name}" for name, holds in classes.items() if holds])
