"""What all the connections share, over SSH and HTTP alike."""

import asyncio

from attrs import frozen

from dicebox.core.errors import DiceboxError, Message
from dicebox.server.processes.fork_client import ForkClient
from dicebox.server.processes.jobs import TransferJob, TransferResult
from dicebox.tables.protocol import Delivered
from dicebox.tables.referee.referee import Referee

CRASHED = Message("sorry, dicebox has crashed; your games are saved, so connect again to carry on")


@frozen
class Services:
    forks: ForkClient
    referee: Referee
    stopping: asyncio.Event

    async def transfer(self, label: str, job: TransferJob) -> TransferResult:
        """In a process of its own, since it may replay thousands of games."""
        player, audience = job.visitor.player, self.referee.audience
        child = await self.forks.spawn(label, job)
        try:
            while not isinstance(outcome := await child.receive(), TransferResult):
                if outcome is None:
                    raise DiceboxError(CRASHED)
                audience.step_aside(player)
        finally:
            await child.close()
        if job.content:
            self.referee.keeper.scores.follow_history(player)
            for viewer in audience.of(player):
                viewer.send(Delivered((), ()))
        return outcome
