"""People and their devices: browsers, keys and guests' codes.

A device that has never joined another is a person by itself, with the same id.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from dicebox.core.errors import DiceboxError, Message
from dicebox.tables import protocol as says
from dicebox.tables.belongings import name_in
from dicebox.tables.codes import LINK_LENGTH, bare, grouped, guest_device, new_code
from dicebox.tables.folders import space_of
from dicebox.tables.limits import KB, Limits
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.courier import ProfileOf
from dicebox.tables.referee.door import Door
from dicebox.tables.referee.dues import FOLDER, Due
from dicebox.tables.referee.entrance import Entrance
from dicebox.tables.referee.keeper import TableKeeper
from dicebox.tables.referee.store import Device, TableStore
from dicebox.tables.referee.succession import succeeded
from dicebox.tables.views import GUEST, DeviceLink, DeviceView

log = logging.getLogger(__name__)

LINK_SECONDS = 600
MOST_DEVICES = 20
AFRESH = "x-"  # begins the id of the person whom a removed device becomes
REMOVED = Message("this device was removed from its person, and begins afresh")


class _Link(NamedTuple):
    person: str
    name: str
    until: float
    issuer: Device | None


class People:
    """Whoever changes a device holds the keeper's `one_at_a_time`."""

    def __init__(
        self,
        store: TableStore,
        keeper: TableKeeper,
        door: Door,
        limits: Limits,
        profile_of: ProfileOf,
    ) -> None:
        self._store, self._keeper, self._door = store, keeper, door
        self._audience, self._limits, self._profile_of = keeper.audience, limits, profile_of
        self._devices = {device.id: device for device in store.devices()}
        self._links: dict[str, _Link] = {}  # by code
        self.on_merger: Callable[[], object] = lambda: None
        keeper.courier.before_merger = self._pass_on_tables

    def person_of(self, device: str) -> str:
        return self._devices[device].person if device in self._devices else device

    def knows_guest(self, code: str) -> bool:
        """Not by a code that its person has removed."""
        return (
            device := self._devices.get(guest_device(code))
        ) is not None and device.sort == GUEST

    def has_joined(self, device: str) -> bool:
        return device in self._devices

    def devices_of(self, person: str) -> list[Device]:
        """The first is known only by its id, until it has made a link."""
        own = [device for device in self._devices.values() if device.person == person]
        is_a_device = person not in self._devices and not person.startswith((AFRESH, f"{GUEST}-"))
        return [Device(person, person, "", "", 0)] * is_a_device + own

    async def _save(self, *devices: Device, dropped: str = "", merger: Due | None = None) -> None:
        await asyncio.to_thread(self._store.save_devices, devices, dropped, merger)
        self._devices |= {device.id: device for device in devices}
        self._devices.pop(dropped, None)

    # Guests.

    async def welcome_guest(self, code: str) -> None:
        async with self._keeper.one_at_a_time:
            device = guest_device(code)
            await self._save(Device(device, device, GUEST, "", int(time.time())))

    async def forget_guest(self, device: str) -> None:
        """For one who has kept nothing."""
        async with self._keeper.one_at_a_time:
            owed = any(due.player == device for due in self._store.dues.values())
            is_alone = [one.id for one in self.devices_of(device)] == [device]
            if is_alone and not (owed or self._keeper.tables.knows(device)):
                with suppress(DiceboxError):  # the store has logged why
                    await self._save(dropped=device)

    # Requests.

    async def grant(self, viewer: Viewer, request: says.AboutDevices, entrance: Entrance) -> object:
        match request:
            case says.OfferLink():
                return self.link(viewer.player, viewer.name, self._device_of(viewer))
            case says.WhoseCode(code):
                return (await self._owner_of(viewer, code, entrance)).name
            case says.Become(code):
                await self._join(viewer, code, await self._owner_of(viewer, code, entrance))
            case says.ListDevices():
                return tuple(self._view(viewer, one) for one in self.devices_of(viewer.player))
            case says.RemoveDevice(handle):
                await self._remove(viewer, handle)
        return ""

    def link(self, person: str, name: str, issuer: Device | None = None) -> DeviceLink:
        """It takes the place of the person's last."""
        self._void_links(person)
        code = new_code(LINK_LENGTH)
        self._links[bare(code)] = _Link(person, name, time.monotonic() + LINK_SECONDS, issuer)
        return DeviceLink(code, self._audience.links.to_person(code))

    def _void_links(self, *people: str) -> None:
        now = time.monotonic()
        self._links = {
            code: link
            for code, link in self._links.items()
            if link.until > now and link.person not in people
        }

    def _device_of(self, viewer: Viewer) -> Device:
        known = self._devices.get(viewer.device)
        since = known.since if known else 0
        return Device(viewer.device, viewer.player, viewer.sort, viewer.label, since)

    def _view(self, viewer: Viewer, device: Device) -> DeviceView:
        if is_this_one := device.id == viewer.device:
            device = self._device_of(viewer)
        handle = self._audience.handle(f"device {device.id}")
        return DeviceView(handle, device.sort, device.label, device.since, is_this_one)

    async def _owner_of(self, viewer: Viewer, code: str, entrance: Entrance) -> _Link:
        guesses = entrance.guesses_at(viewer.address)
        self._void_links()
        link = self._links.get(bare(code))
        if self.knows_guest(code):
            person = self.person_of(guest_device(code))
            name = await asyncio.to_thread(lambda: name_in(self._profile_of(person).folder))
            link = _Link(person, name or self._door.known().get(person, ""), 0, None)
        if link is None:
            guesses.take()
            raise DiceboxError("this code is wrong, used or too old: ask for a new one")
        self._door.check(link.person)
        if link.person == viewer.player:
            raise DiceboxError("this device is that person's already: use the code on another")
        return link

    async def _join(self, viewer: Viewer, code: str, link: _Link) -> None:
        """All the devices of the one person become the other's, since their games do."""
        old, new, now = viewer.player, link.person, int(time.time())
        await self._check_merger(old, new)
        comes_back = viewer.sort == GUEST and bare(code) not in self._links
        own = {one.id: one for one in [*self.devices_of(old), self._device_of(viewer)]}
        moved = [evolve(one, person=new, since=now) for one in own.values()]
        await self._save(
            *[link.issuer] if link.issuer and self.person_of(link.issuer.id) == new else [],
            *moved,
            dropped=viewer.device if comes_back else "",  # one code is enough to remember
            merger=Due(new, FOLDER, old, (), now),
        )
        self._links.pop(bare(code), None)
        self._void_links(old)
        log.info("player %s is now player %s", old, new)
        for other in self._audience.of(old):
            other.dismissed = Message("this device is another person's now: connect again")
        with suppress(DiceboxError):  # the courier tries again
            await self._pass_on_tables(old, new)
        self.on_merger()
        for other in self._audience.of(new):
            other.send(says.Linked())
        for other in self._audience.of(old):
            other.send(says.Became(grouped(code) if comes_back and other.sort == GUEST else ""))

    async def _check_merger(self, old: str, new: str) -> None:
        if len(self.devices_of(old)) + len(self.devices_of(new)) > MOST_DEVICES:
            raise DiceboxError("a person has {most} devices at most: remove one", most=MOST_DEVICES)
        for table in self._keeper.tables.of(old):
            if {old, new} <= set(table.seated) and not table.game.over:
                raise DiceboxError(
                    "you both have a seat at table {code}: finish or leave that game first",
                    code=table.code,
                )
        for code in self._keeper.tables.lacking_games(old):
            raise DiceboxError(
                "your seat at table {code} cannot follow while its game is missing:"
                " tell the host, or link the other device to this one",
                code=code,
            )
        folders = [self._profile_of(person).folder.path for person in (old, new)]
        spaces = await asyncio.to_thread(lambda: [*map(space_of, folders)])
        if spaces[0] and sum(spaces) > self._limits.player_kb * KB:
            raise DiceboxError(
                "together you would have more than your {most} kB here: delete some games first",
                most=self._limits.player_kb,
            )

    async def _pass_on_tables(self, old: str, new: str) -> None:
        for code in await asyncio.to_thread(self._store.mentioning, old):
            if table := self._keeper.tables.get(code):
                await self._keeper.commit(succeeded(table, old, new), gone=old)

    async def _remove(self, viewer: Viewer, handle: str) -> None:
        devices = self.devices_of(viewer.player)
        found = next((one for one in devices if self._view(viewer, one).handle == handle), None)
        if found is None or found.id == viewer.device:
            raise DiceboxError("you can only remove another of your devices")
        # Its own id may be the person's, so it cannot go back to being a person under that.
        await self._save(Device(found.id, AFRESH + secrets.token_hex(15), "", "", 0))
        self._void_links(viewer.player)
        for other in self._audience.of(viewer.player):
            if other.device == found.id:
                other.dismiss(REMOVED)
