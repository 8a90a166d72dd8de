"""The page as it is first sent, the same for everyone, and the files that it loads."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from dicebox import __version__
from dicebox.core.language import _, current_language
from dicebox.pages.html import asset
from dicebox.pages.markup import tag

OLDEST = "Safari 15.4+, Chrome 105+, Firefox 121+"  # the first with CSS's :has()


def _own(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


@cache
def assets() -> dict[str, tuple[str, str]]:
    """Each file's type and text, by its path."""
    styles = asset("pages/views.css") + asset("play/taps.css") + _own("page.css")
    script = asset("play/drafts.js") + asset("play/taps.js") + _own("page.js")
    return {
        "/page.css": ("text/css", styles),
        "/page.js": ("text/javascript", script),
        "/icon.svg": ("image/svg+xml", _own("icon.svg")),
    }


@cache
def edition() -> str:
    """A page that finds another on the server reloads itself."""
    return f"dicebox {sha256(repr((__version__, assets())).encode()).hexdigest()[:12]}"


def shell() -> str:
    line = tag(
        "div",
        id="line",
        role="status",
        data_offline=_("Not connected. Trying again…"),
        data_edition=edition(),
        data_blocked=_(
            "The server answers, but its live connection does not get through. "
            "Tell the host: a proxy may be dropping WebSockets."
        ),
        data_too_big=_("This link is too long for the server."),
        data_copied=_("Copied."),
        data_uncopied=_("Select the text, and copy it."),
    )
    said = tag("div", id="said", aria_live="polite")
    no_script = tag("noscript", _("This page needs JavaScript."))
    too_old = _("This browser is too old for dicebox, which needs {browsers}.", browsers=OLDEST)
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
<body>{line}{said}{no_script}{tag("p", too_old, id="too-old")}</body>
</html>
"""
