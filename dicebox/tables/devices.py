"""What a person can do about their devices, whichever one they are on."""

from datetime import date
from functools import partial

from dicebox.core.language import _
from dicebox.pages.forms import Form, FormField, Values, question
from dicebox.pages.report import Page
from dicebox.play.outcomes import Action, Outcome
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient
from dicebox.tables.views import BROWSER, GUEST, KEY, DeviceLink, DeviceView


def device_actions(tables: TableClient) -> dict[str, Action]:
    link = partial(tables.asking, says.OfferLink(), _link_page)
    devices = partial(tables.asking, says.ListDevices(), partial(_devices_form, tables))
    return {
        "link": Action("link", _("Use another device"), "person", link),
        "devices": Action("devices", _("Your devices"), "person", devices),
    }


def how_to_link(link: DeviceLink) -> list[str]:
    return [
        _("On the other device, type this where a table's code goes: {code}", code=link.code),
        _("It works once, for ten minutes. Whoever has it becomes you, so give it to nobody."),
    ]


def _link_page(link: DeviceLink) -> Page:
    url = [_("In a browser: {link}", link=link.url)] * bool(link.url)
    return Page(_("Use another device"), [*how_to_link(link), *url])


def use_code(tables: TableClient, code: str) -> Outcome:
    """A link's code, or a guest's."""
    return tables.asking(says.WhoseCode(code), partial(becoming_question, tables, code))


def becoming_question(tables: TableClient, code: str, name: str) -> Form:
    text = _(
        "This device will be {name}, with their seats, streak and history. What it has now is "
        "added to theirs, for good. Go on only if that is you.",
        name=name or _("the owner of this code"),
    )
    title = _("Are you {name}?", name=name) if name else _("Is this code yours?")
    return question(title, text, _("Yes, that is me"), partial(tables.later, says.Become(code)))


def device_name(device: DeviceView) -> str:
    sorts = {BROWSER: _("A browser"), KEY: _("An SSH key"), GUEST: _("A guest's code")}
    return sorts.get(device.sort, _("Your first device"))


def device_details(device: DeviceView) -> str:
    since = _("since {date}", date=str(date.fromtimestamp(device.since))) if device.since else ""
    return " · ".join(filter(None, [_("this one") if device.is_this_one else since, device.label]))


def removal_warning() -> str:
    return _("That device will no longer be you. Your games and seats stay with you.")


def _devices_form(tables: TableClient, devices: tuple[DeviceView, ...]) -> Outcome:
    def confirm(given: Values) -> Outcome:
        if any(one.is_this_one and one.handle == given["device"] for one in devices):
            return _("This is the device that you are using.")
        request = says.RemoveDevice(given["device"])
        remove = partial(tables.asking, request, lambda _answer: _("The device is removed."))
        return question(names[given["device"]], removal_warning(), _("Remove it"), remove)

    names = {d.handle: f"{device_name(d)} · {device_details(d)}".strip(" ·") for d in devices}
    field = FormField("device", _("Your devices"), "one", devices[0].handle, choices=names)
    return Form(_("Your devices"), _("Remove it"), [field], confirm)
