"""The page as it is first sent, the same for everyone, and the files that it loads."""

from functools import cache
from importlib.resources import files

from dicebox.core.language import _, current_language
from dicebox.pages.html import asset
from dicebox.pages.markup import tag


def _own(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


@cache
def assets() -> dict[str, tuple[str, str]]:
    """Each file's type and text, by its path."""
    styles = asset("pages/views.css") + asset("play/taps.css") + _own("page.css")
    return {
        "/page.css": ("text/css", styles),
        "/page.js": ("text/javascript", asset("play/taps.js") + _own("page.js")),
        "/icon.svg": ("image/svg+xml", _own("icon.svg")),
    }


def shell() -> str:
    line = tag(
        "div",
        id="line",
        role="status",
        data_offline=_("Not connected. Trying again…"),
        data_too_big=_("This link is too long for the server."),
        data_copied=_("Copied."),
        data_uncopied=_("Select the text, and copy it."),
    )
    said = tag("div", id="said", aria_live="polite")
    no_script = tag("noscript", _("This page needs JavaScript."))
    return f"""<!doctype html>
<html lang="{current_language()}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, \
interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="#f7f3ea" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#14161d" media="(prefers-color-scheme: dark)">
<meta name="robots" content="noindex">
<title>dicebox</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>
<body>{line}{said}{no_script}</body>
</html>
"""
