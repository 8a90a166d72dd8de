"""What a connection asked for: the app, `turns`, `export`, `import` or `history`, and no more."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

import asyncssh
from attrs import frozen

from dicebox.core.errors import DiceboxError, Message, quote
from dicebox.core.language import locale_language, sentence, speaking, translated
from dicebox.pages.glyphs import drawable
from dicebox.server.processes.fork_client import ChildProcess, ForkClient
from dicebox.server.processes.jobs import AppJob, TransferJob, TransferResult, Visitor
from dicebox.server.ssh.environment import client_glyphs
from dicebox.server.ssh.login import Streams
from dicebox.server.ssh.terminal import RESET, PseudoTerminal
from dicebox.tables.folders import is_guest
from dicebox.tables.limits import KB
from dicebox.tables.protocol import Dismissed, WindowTooLarge
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.referee import Referee
from dicebox.tables.wording import call_line

log = logging.getLogger(__name__)

CRASHED = Message("sorry, dicebox has crashed; your games are saved, so connect again to carry on")
STOPPING = Message("the server is stopping; your games are saved")
TRANSFERS = ("export", "import", "history", "history --excel")
TURNS = ("turns", "turns --json")


@frozen
class Services:
    """What all sessions share."""

    forks: ForkClient
    referee: Referee
    stopping: asyncio.Event


class SshSession:
    def __init__(
        self, services: Services, visitor: Visitor, origin: str, label: str, streams: Streams
    ) -> None:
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

    def _check_welcome(self) -> None:
        self._services.referee.door.check(self._visitor.player, self._origin)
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
        self._check_welcome()
        command = self._channel.get_subsystem() or self._channel.get_command()
        if command is None and self._has_terminal:
            return await self._play()
        if command is None:
            raise DiceboxError("the app needs a terminal (over SSH, use ssh -t)")
        if self._channel.get_subsystem() or command not in (*TURNS, *TRANSFERS):
            raise DiceboxError(
                "{command} is not a command here: there are only turns, export, import and "
                "history; give none to play",
                command=quote(command),
            )
        if is_guest(self._visitor.player):
            raise DiceboxError("a guest has no games on the server: connect with an SSH key")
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
            text = remark if isinstance(remark, str) else sentence(translated(remark))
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
        child = await self._services.forks.spawn(
            self._label, TransferJob(self._visitor, command, content)
        )
        try:
            while not isinstance(outcome := await child.receive(), TransferResult):
                if outcome is None:
                    raise DiceboxError(CRASHED)
                self._services.referee.audience.step_aside(self._visitor.player)
        finally:
            await child.close()
        self._write(outcome.output)
        if outcome.remark:
            self._remark(outcome.remark)
        return outcome.status

    # The app.

    async def _play(self) -> int:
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
        return 0

    async def _referee(self, child: ChildProcess, terminal: PseudoTerminal) -> None:
        referee, visitor = self._services.referee, self._visitor

        def send(message: object) -> None:
            self.dismiss(message.reason) if isinstance(message, Dismissed) else child.send(message)

        viewer = Viewer(visitor.player, visitor.name, self._origin, send)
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
