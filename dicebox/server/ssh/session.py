"""What a connection asked for: the app, `turns`, `export`, `import` or `history`, and no more."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh
from attrs import evolve

from dicebox.core.errors import DiceboxError, Message, quote
from dicebox.core.language import explained, locale_language, speaking
from dicebox.pages.glyphs import drawable
from dicebox.profile.folder import Folder
from dicebox.server.processes.fork_client import ChildProcess
from dicebox.server.processes.jobs import AppJob, TransferJob, Visitor
from dicebox.server.services import CRASHED, Services
from dicebox.server.ssh.environment import client_glyphs
from dicebox.server.ssh.login import Streams
from dicebox.server.ssh.terminal import RESET, PseudoTerminal
from dicebox.tables.belongings import name_in
from dicebox.tables.codes import GUEST_LENGTH, guest_device, new_code
from dicebox.tables.limits import KB
from dicebox.tables.protocol import Became, Dismissed, WindowTooLarge
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.views import GUEST, KEY
from dicebox.tables.wording import call_line

log = logging.getLogger(__name__)

STOPPING = Message("the server is stopping; your games are saved")
TRANSFERS = ("export", "export --all", "import", "history", "history --excel")
TURNS = ("turns", "turns --json")


class SshSession:
    def __init__(
        self,
        services: Services,
        visitor: Visitor,
        key: str,
        origin: str,
        label: str,
        streams: Streams,
    ) -> None:
        """`key` is the id of their SSH key, if any. The visitor's `player` is yet to be found."""
        self._key = key
        self._services, self._visitor, self._origin, self._label = services, visitor, origin, label
        self._input = streams[0]
        channel = streams[1].channel
        assert isinstance(channel, asyncssh.SSHServerChannel)
        self._channel = channel
        self._has_terminal = channel.get_terminal_type() is not None
        self._dismissal: asyncio.Future[Message] = asyncio.get_running_loop().create_future()

    def dismiss(self, reason: Message) -> None:
        """End the visit, and tell the client why."""
        if not self._dismissal.done():
            self._dismissal.set_result(reason)

    @property
    def player(self) -> str:
        return self._visitor.player

    def _viewer(self, send: Callable[[object], None] = lambda message: None) -> Viewer:
        visitor = self._visitor
        device, sort = (self._key, KEY) if self._key else (guest_device(visitor.guest_code), GUEST)
        return Viewer(
            self._services.referee.people.person_of(device),
            visitor.name,
            self._origin,
            send,
            device=device,
            sort=sort,
            label=visitor.fingerprint,
        )

    def _recognise(self) -> None:
        self._visitor = evolve(self._visitor, player=self._viewer().player)
        log.info("%s is player %s", self._label, self.player)

    async def _admit_guest(self) -> None:
        """A new one gets a code. One who is back has given theirs as the user name."""
        referee, code = self._services.referee, self._visitor.guest_code
        if not code:
            self._visitor = evolve(self._visitor, guest_code=new_code(GUEST_LENGTH))
            self._check_welcome()
            await referee.people.welcome_guest(self._visitor.guest_code)
            return
        guesses = referee.entrance.guesses_at(self._origin)
        if not referee.people.knows_guest(code):
            guesses.take()
            raise DiceboxError("no guest has this code")

    def _check_welcome(self) -> None:
        self._services.referee.door.check(*self._viewer().identities)
        if self._dismissal.done():
            raise DiceboxError(self._dismissal.result())

    async def run(self) -> None:
        try:
            status = await self._dispatch()
        except DiceboxError as error:
            log.warning("%s ended: %s", self._label, error)
            self._remark(error.message)
            status = 1
        self._channel.exit(status)

    async def _dispatch(self) -> int:
        is_a_new_guest = not (self._key or self._visitor.guest_code)
        if not self._key:
            await self._admit_guest()
        self._recognise()
        self._check_welcome()
        command = self._channel.get_subsystem() or self._channel.get_command()
        if command is None and self._has_terminal:
            while await self._play():
                self._recognise()
            return 0
        if command is None:
            raise DiceboxError("the app needs a terminal (over SSH, use ssh -t)")
        if self._channel.get_subsystem() or command not in (*TURNS, *TRANSFERS):
            raise DiceboxError(
                "{command} is not a command here: there are only turns, export, import and "
                "history; give none to play",
                command=quote(command),
            )
        if is_a_new_guest:
            raise DiceboxError(
                "connect with an SSH key, or with your guest's code as the user name"
            )
        log.info("%s: %s", self._label, command)
        if command in TURNS:
            self._list_turns(as_json=command != "turns")
            return 0
        content = await self._upload() if command == "import" else b""
        self._check_welcome()
        return await self._transfer(command, content)

    def _list_turns(self, *, as_json: bool) -> None:
        """With no process of its own, since a prompt may ask every minute."""
        environment = self._visitor.environment
        calls = self._services.referee.calls_for(self._visitor.player)
        if as_json:
            lines = [json.dumps([call.facts() for call in calls])]
        else:
            with speaking(locale_language(environment)):
                lines = [drawable(call_line(call), client_glyphs(environment)) for call in calls]
        end = "\r\n" if self._has_terminal else "\n"
        self._write("".join(line + end for line in lines).encode())

    def _remark(self, remark: Message | str) -> None:
        """A line on the client's standard error, in its language."""
        environment = self._visitor.environment
        with speaking(locale_language(environment)):
            text = remark if isinstance(remark, str) else explained(remark)
        line = drawable(text, client_glyphs(environment)) + ("\r\n" if self._has_terminal else "\n")
        with suppress(OSError):
            self._channel.write_stderr(line.encode(errors="replace"))

    def _write(self, data: bytes) -> None:
        with suppress(OSError):
            self._channel.write(data)

    # Transfers.

    async def _upload(self) -> bytes:
        limits, content = self._visitor.limits, bytearray()
        try:
            async with asyncio.timeout(limits.login_seconds):
                while len(content) <= limits.import_kb * KB:
                    self._check_welcome()
                    with suppress(asyncssh.TerminalSizeChanged, TimeoutError):
                        if not (more := await asyncio.wait_for(self._input.read(1 << 16), 1)):
                            return bytes(content)
                        content += more
        except (OSError, asyncssh.Error, asyncssh.BreakReceived, asyncssh.SignalReceived):
            raise DiceboxError("no whole file came: use import < mine.json") from None
        raise DiceboxError("an import is {most} kB at most", most=limits.import_kb)

    async def _transfer(self, command: str, content: bytes) -> int:
        outcome = await self._services.transfer(
            self._label, TransferJob(self._visitor, command, content)
        )
        self._write(outcome.output)
        if outcome.remark:
            self._remark(outcome.remark)
        return outcome.status

    # The app.

    async def _play(self) -> bool:
        """Whether to open the app again, since this device has become another person's."""
        self._visitor = evolve(self._visitor, name=await self._name())
        services, terminal = self._services, PseudoTerminal(self._channel, self._visitor.limits)
        try:
            services.referee.audience.step_aside(self._visitor.player)
            child = await services.forks.spawn(self._label, AppJob(self._visitor), terminal.theirs)
            refereeing = asyncio.create_task(self._referee(child, terminal))
            try:
                reason = await self._until_the_end(child, terminal)
            finally:
                await child.close()
                await refereeing
        finally:
            terminal.close()
        status = child.ended.result()
        if status and (reason is CRASHED or status < 0):
            log.error("%s: the app ended with status %s", self._label, status)
            self._write(RESET)
        if status and reason:
            raise DiceboxError(reason)
        return not (status or self._dismissal.done()) and self._viewer().player != self.player

    async def _name(self) -> str:
        return await asyncio.to_thread(name_in, Folder(self._visitor.folder)) or self._visitor.name

    async def _referee(self, child: ChildProcess, terminal: PseudoTerminal) -> None:
        referee = self._services.referee

        def send(message: object) -> None:
            if isinstance(message, Became) and message.guest_code:
                self._visitor = evolve(self._visitor, guest_code=message.guest_code)
            self.dismiss(message.reason) if isinstance(message, Dismissed) else child.send(message)

        viewer = evolve(self._viewer(send), player=self.player)
        try:
            referee.arrive(viewer)
        except DiceboxError as error:  # banned while the process was starting
            self.dismiss(error.message)
            return
        try:
            terminal.on_too_large = lambda: child.send(WindowTooLarge())
            terminal.resize()
            while (request := await child.receive()) is not None:
                await referee.handle(viewer, request)
        finally:
            child.end()
            referee.depart(viewer)

    async def _until_the_end(self, child: ChildProcess, terminal: PseudoTerminal) -> Message | None:
        """Wait for whatever ends the visit, and say what it was, if anyone is left to hear."""
        limits = self._visitor.limits
        typing = asyncio.create_task(terminal.forward_input(self._input))
        waits = (
            self._services.stopping.wait(),
            terminal.clogged.wait(),
            self._channel.wait_closed(),
        )
        others = [typing, *map(asyncio.create_task, waits)]
        try:
            ends: list[asyncio.Future[Any]] = [child.ended, self._dismissal, *others]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if self._dismissal.done():
                return self._dismissal.result()
            if self._services.stopping.is_set():
                return STOPPING
            if terminal.clogged.is_set():
                return Message("your terminal left over {most} kB unread", most=limits.backlog_kb)
            if typing.done() and typing.result():
                return Message(
                    "no key was pressed for {most} s; your games are saved",
                    most=limits.idle_seconds,
                )
            return CRASHED if child.ended.done() else None
        finally:
            for task in others:
                task.cancel()
