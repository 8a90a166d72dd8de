"""Building HTML so that text stays text: whatever is not `Html` already is escaped."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias


class Html(str):
    """Markup. Any string operation on it gives back plain text, which will be escaped."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"
Attribute: TypeAlias = str | float | bool | None


def join(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str | int):
        return Html(escape(str(content), quote=False))
    return Html("".join(map(join, content or ())))


def tag(selector: str, /, *content: Content, **attributes: Attribute) -> Html:
    """An element. Its classes follow its name, and take the prefix `dx-`.

    >>> print(tag("b.name.lit", "<Ada>", aria_label='"', hidden=False))
    <b class="dx-name dx-lit" aria-label="&quot;">&lt;Ada&gt;</b>
    """
    name, *classes = selector.split(".")
    own = " ".join(f"dx-{word}" for word in classes if word)
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"'
        for key, value in {"class": own or None, **attributes}.items()
        if value is not None and value is not False
    )
    closing = "" if name == "input" else f"{join(content)}</{name}>"
    return Html(f"<{name}{written}>{closing}")


def _value(value: str | float) -> str:
    if isinstance(value, bool):
        return ""
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"


def flags(**classes: object) -> str:
    """The classes whose condition holds, to append to a selector."""
    return "".join(f".{name}" for name, holds in classes.items() if holds)
