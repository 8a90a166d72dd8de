"""The pieces that the page's screens are made of."""

from functools import cache, lru_cache

import segno

from dicebox.core.language import _
from dicebox.core.names import MAX_NAME_LENGTH
from dicebox.pages.controls import Click
from dicebox.pages.markup import Attribute, Content, Html, tag
from dicebox.pages.parts import die, name
from dicebox.tables.wording import Toned

QR_MARGIN = 4  # modules, as the standard asks
_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "on": "M9 5l7 7-7 7",
    "rules": "M12 21a9 9 0 100-18 9 9 0 000 18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17h0",
    "chat": "M4 5h16v11H10l-4 4v-4H4z",
    "table": "M9 11a3 3 0 100-6 3 3 0 000 6M3 20a6 6 0 0112 0M16 5a3 3 0 010 6M18 15a6 6 0 013 5",
    "day": "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4M9 15l2 2 4-4",
    "past": "M4 12a8 8 0 102.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 2",
    "pad": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
    "undo": "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
    "hurry": "M4 6l7 6-7 6zM13 6l7 6-7 6z",
    "done": "M5 13l5 5 9-11",
    "ranking": "M3 20v-7h6v7M9 20V5h6v15M15 20V10h6v10z M3 20h18",
    "erase": "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
    "send": "M12 20V5M5 12l7-7 7 7",
}


@cache
def icon(key: str) -> Html:
    return tag("svg.icon", tag("path", d=_ICONS[key]), viewBox="0 0 24 24", aria_hidden="true")


def emblem(*faces: int) -> Html:
    return tag("div.emblem-dice", map(die, faces), aria_hidden="true")


def link(path: str, look: str, *content: Content, **attributes: Attribute) -> Html:
    return tag(f"a{look}", content, href=path, **attributes)


def button(do: str, label: Content, value: str = "", look: str = "") -> Html:
    return Click(do, value).button(f".button{look}", label)


@lru_cache(2048)
def icon_link(path: str, key: str, label: str, badge: int = 0) -> Html:
    count = tag("span.count", badge) if badge else None
    label = f"{label} ({badge})" if badge else label
    return link(path, ".tool", icon(key), count, aria_label=label, title=label, data_action=key)


def top(title: Content, back: str = "/", *tools: Content, aside: Content = None) -> Html:
    """With no path to go `back` to, the arrow leads to the form before this one."""
    heading = tag("div.heading", tag("h1", title), aside and tag("span.aside", aside))
    arrow = link(back, ".tool.back", icon("back"), aria_label=_("Back"))
    step = Click("back", label=_("Back")).button(".tool.back", icon("back"))
    return tag("nav.roof", arrow if back else step, heading, tools)


def section(heading: str, *content: Content) -> Html:
    return tag("section", tag("h2", heading), content)


def toned(span: Toned) -> Html:
    text, ink = span
    return tag(f"span.ink-{ink.split()[-1]}", name(text))


def row(
    path: str, lead: Content, title: Content, aside: Content, look: str = "", **more: Attribute
) -> Html:
    words = tag("span.words", tag("b", title), " ", tag("span.aside", aside))
    return link(path, f".row{look}", lead, words, icon("on"), **more)


def labelled(label: str, control: Content) -> Html:
    return tag("label.field", tag("span", label), control)


def name_field(value: str, enter: str) -> Html:
    field = tag(
        "input",
        name="name",
        value=value,
        maxlength=MAX_NAME_LENGTH,
        autocomplete="given-name",
        enterkeyhint="go",
        data_submit=enter,
        data_draft="name",
    )
    return labelled(_("Your name"), field)


def copyable(text: str, label: str) -> Html:
    """The text stays on show, since a page on plain HTTP may be refused the clipboard."""
    copy = tag("button.button", label, type="button", data_copy=True)
    return tag("div.copyable", tag("code.code", text, tabindex=0), copy)


@lru_cache(64)
def qr_code(url: str) -> Html:
    code = segno.make(url, error="l", micro=False)
    drawn = code.svg_inline(
        border=QR_MARGIN, omitsize=True, dark="#000", svgclass=None, lineclass=None
    )
    return tag("div.qr", Html(drawn), role="img", aria_label=_("The link, as a QR code"))


def file_opener(label: str) -> Content:
    """It takes an export, or the JSON of a game."""
    waits, failed = _("Importing…"), _("The file did not get through. Try again.")
    file = tag("input", type="file", data_working=waits, data_failed=failed)
    return tag("label.button.file", label, file), tag("output.form-note", data_keep=True)


def confirm(question: str, do: str, label: str, value: str = "") -> Html:
    """A button that asks before it acts."""
    asked = tag("div.asked", tag("p", question), button(do, label, value, ".danger"))
    return tag("details.confirm", tag("summary.button", label), asked, id=f"{do}-{value}")
