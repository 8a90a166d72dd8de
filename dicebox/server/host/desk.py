"""The server's answers to `dicebox admin`."""

import asyncio
import json
import logging
import sqlite3
import tempfile
from contextlib import closing, suppress
from typing import IO

from attrs import asdict

from dicebox.core.errors import DiceboxError, Message, quote, unknown
from dicebox.core.language import speaking, translated
from dicebox.profile.folder import Folder
from dicebox.server.host.backup import write_backup
from dicebox.tables.belongings import name_in
from dicebox.tables.folders import DataFolder
from dicebox.tables.referee.door import pick
from dicebox.tables.referee.referee import Referee

log = logging.getLogger(__name__)

COMMANDS = ("who", "kick", "ban", "unban", "link", "say", "backup")


class AdminDesk:
    def __init__(self, referee: Referee, data: DataFolder) -> None:
        self._referee, self._data = referee, data

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(ConnectionError):
            try:
                request = json.loads(await reader.readline())
                command, argument, language = (
                    str(request[key]) for key in ("command", "argument", "language")
                )
            except (ValueError, LookupError, TypeError):
                _answer(writer, refusal="the request is too long, or is not one of dicebox admin")
                return
            try:
                if command == "backup":
                    await self._send_backup(writer)
                else:
                    _answer(writer, result=await self._do(command, argument))
            except DiceboxError as error:
                with speaking(language):
                    _answer(writer, refusal=translated(error))
            await writer.drain()

    async def _do(self, command: str, argument: str) -> object:
        door = self._referee.door
        match command:
            case "who":
                return self._who()
            case "kick":
                return door.kick(argument)
            case "ban":
                return await door.ban(argument)
            case "unban":
                return await door.unban(argument)
            case "link":
                return await self._link(argument)
            case "say":
                self._referee.announce(argument)
                return len({v.player for v in self._referee.audience.viewers if not v.is_outside})
        raise DiceboxError(unknown(Message("command"), command, COMMANDS))

    async def _link(self, who: str) -> dict[str, str]:
        """Someone who has lost their phone may have no seat, so their folder names them."""

        def with_folders() -> dict[str, str]:
            return {path.name: name_in(Folder(path)) for path in self._data.path.glob("players/*")}

        door = self._referee.door
        known = await asyncio.to_thread(with_folders)
        known |= {player: known.get(player) or name for player, name in door.known().items()}
        player = pick(who, known, Message("no player is called {who}", who=quote(who)))
        if player in door.bans:
            raise DiceboxError("{who} is banned", who=quote(who))
        log.info("the host has made a link for %s", player)
        return {
            "name": known[player] or player,
            **asdict(self._referee.people.link(player, known[player])),
        }

    def _who(self) -> list[dict[str, object]]:
        audience, door = self._referee.audience, self._referee.door
        seated: dict[str, set[str]] = {}
        for code, table in self._referee.tables.outlines.items():
            for owner in table.names:
                seated.setdefault(owner, set()).add(code)
        people: list[dict[str, object]] = []
        for player, name in (door.known() | door.bans).items():
            viewers = audience.of(player)
            codes = seated.get(player, set()).union(*(viewer.known for viewer in viewers))
            people.append(
                {
                    "player": player,
                    "name": name,
                    "state": "banned" if player in door.bans else "here" if viewers else "away",
                    "addresses": sorted({viewer.address for viewer in viewers}),
                    "tables": sorted(codes),
                }
            )
        return sorted(people, key=lambda person: ("here", "away", "banned").index(person["state"]))

    async def _send_backup(self, writer: asyncio.StreamWriter) -> None:
        """The command writes the file, since the server's account may have nowhere to put it."""
        with await asyncio.to_thread(self._backup) as archive:
            _answer(writer, result=archive.tell())
            archive.seek(0)
            while part := archive.read(1 << 16):
                writer.write(part)
                await writer.drain()
                await asyncio.sleep(0)  # a quick reader would otherwise hold up the tables
        log.info("a backup was taken")

    def _backup(self) -> IO[bytes]:
        try:
            archive = tempfile.TemporaryFile(dir=self._data.path)  # noqa: SIM115
            try:
                write_backup(self._data, archive)
            except BaseException:
                archive.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise DiceboxError("the backup failed: {cause}", cause=str(error)) from error
        return archive


def _answer(writer: asyncio.StreamWriter, **answer: object) -> None:
    writer.write(json.dumps(answer).encode() + b"\n")
