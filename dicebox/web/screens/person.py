"""The person behind a browser: their name, their devices, and taking their games along."""

from functools import partial

from dicebox.core.language import _
from dicebox.pages.markup import Content, Html, tag
from dicebox.play.taps import Panels
from dicebox.tables import protocol as says
from dicebox.tables.devices import device_details, device_name, removal_warning, use_code
from dicebox.tables.views import DeviceLink, DeviceView
from dicebox.web.screens.asking import Asking
from dicebox.web.screens.parts import (
    button,
    confirm,
    copyable,
    emblem,
    file_opener,
    link,
    name_field,
    qr_code,
    section,
    top,
)
from dicebox.web.screens.place import Place, Screen, Tap


class Person(Place):
    _devices: tuple[DeviceView, ...] = ()
    _link: DeviceLink | None = None

    async def open(self, panel: str) -> None:
        self._devices = await self.browser.ask(says.ListDevices())

    async def obey(self, tap: Tap) -> None:
        browser = self.browser
        if tap.do == "name":
            await browser.take_name(tap.fields.get("name", ""))
            browser.go("/", push=False)
        elif tap.do == "link":
            self._link = await browser.ask(says.OfferLink())
        elif tap.do == "remove":
            await browser.ask(says.RemoveDevice(tap.value))
            self._link = None  # which is void now
            await self.open("")
            browser.tell(_("The device is removed."))

    def hear(self, message: object) -> bool:
        if isinstance(message, says.Linked):
            self._link = None
            self.browser.think("devices", lambda: self.open(""))
            self.browser.tell(_("The other device is now you."))
        return False

    def draw(self) -> Screen:
        known = self.browser.notes.name
        naming = name_field(known, "name"), button("name", _("Save"))
        another = button("link", _("Use another device"), look=".primary")
        devices = tag("ul.people", map(_device, self._devices), data_action="devices")
        body = [
            tag("div.stack-part", naming),
            section(
                _("Your devices"),
                self._offer() or tag("div.actions", another, data_action="link"),
                devices,
            ),
            self._carrying(),
        ]
        title = known or _("Your name")
        return Screen(title, [top(title), tag("div.stack", body)])

    def _offer(self) -> Content:
        if not (offer := self._link):
            return None
        code = tag("p.link-code", offer.code, translate="no")
        how = _("Scan this with the other device, or type the code on its first screen.")
        care = _(
            "It works once, for ten minutes. Whoever has it becomes you, so give it to nobody."
        )
        scan = tag("div.scan", qr_code(offer.url), code, tag("p", how), tag("p.aside", care))
        return tag("section.way-in", scan, copyable(offer.url, _("Copy the link")))

    def _carrying(self) -> Html:
        about = _("Your history, records, streak, puzzles, rules, boards and saves, in one file.")
        return section(
            _("Take it all with you"),
            tag("p.aside", about),
            link("/export", ".button", _("Export"), download=True),
            file_opener(_("Import")) if self.browser.gate.may_create else None,
        )


def _device(device: DeviceView) -> Html:
    words = tag(
        "span.words", tag("b", device_name(device)), " ", tag("span.aside", device_details(device))
    )
    remove = confirm(removal_warning(), "remove", _("Remove it"), device.handle)
    return tag("li.device", words, None if device.is_this_one else remove)


class Becoming(Asking):
    """`which` is a link's code, or a guest's."""

    async def open(self, panel: str) -> None:
        self.panels = Panels()
        await self.do(partial(use_code, self.browser.tables, self.which))

    async def obey(self, tap: Tap) -> None:
        await self.do(lambda: self.panels.tap_form(tap.do, tap.value, tap.fields))

    def draw(self) -> Screen:
        if (asked := self.panels.form) is None:
            return Screen("", tag("div.stack.welcome", emblem(6, 6)))
        title = asked.form.title
        choice = asked.button(), link("/", ".button", _("Cancel"))
        body = emblem(2, 5), tag("h2.lead-title", title), tag("p.lead", asked.form.notes), choice
        return Screen(title, [top("dicebox"), tag("div.stack.welcome", body)])
