"""People at tables, asking the referee as their connections' processes do."""

import asyncio
import pickle

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient, same_terms
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.views import AllowedAids
from tests.server.hosting import HOST, until

GAMES = {
    "decathlon": {"events": ["100m", "pole-vault"], "order": "seats"},
    "galilee": {"choose_left": True, "order": "seats"},
    "sixes": {"pools": {"Friend": 9}, "foes": {"Guard": 2}},
}


class Person:
    """A connection's copy of the tables, and every byte that it was sent."""

    def __init__(self, referee, player, address=HOST, **device):
        self.referee, self.heard, self.refusal = referee, b"", None
        self.tables = TableClient(
            self.send, lambda why: setattr(self, "refusal", str(why)), Limits(move_gap_ms=0)
        )
        person = referee.people.person_of(player)
        self.viewer = Viewer(person, player.title(), address, self._hear, device=player, **device)
        referee.arrive(self.viewer)

    def send(self, request):
        self.pending = asyncio.create_task(self.referee.handle(self.viewer, request))

    def _hear(self, message):
        self.heard += (sent := pickle.dumps(message))
        self.tables.hear(pickle.loads(sent))

    async def asks(self, request):
        """The refusal, or None."""
        self.refusal = None
        self.tables.ask(request, lambda answer: setattr(self, "answer", answer))
        await self.pending
        if not self.refusal and isinstance(request, says.Create | says.Join | says.AtTable):
            self.code = self.answer
        return self.refusal

    async def enters(self, request):
        assert await self.asks(request) is None
        assert await self.asks(says.Follow(self.code)) is None
        return self

    @property
    def view(self):
        return self.tables.views[self.code]

    @property
    def link(self):
        """Its end, which lets one in without asking."""
        return self.view.link.rpartition("/")[2]

    async def again(self, like=None):
        terms = like and same_terms(self.view, like)
        return await self.asks(says.NextGame(self.code, self.view.number, terms))

    async def answers(self, grant):
        return await self.asks(says.AnswerAsk(self.code, self.view.asks[0].handle, grant))

    @property
    def game(self):
        return self.tables.matches[self.code].game

    async def plays(self, move="roll", dice=None):
        return await self.asks(says.PlayMove(self.code, self.view.version, str(move), dice))


async def creator(referee, kind="decathlon", players=("Ada", "Friend"), player="ada", **aids):
    like = dicebox.new(kind, players, seed="chosen", **GAMES[kind])
    return await Person(referee, player).enters(says.Create(like, AllowedAids(**aids)))


async def pair(referee, kind="decathlon", **aids):
    ada = await creator(referee, kind, **aids)
    return ada, await Person(referee, "bo").enters(says.Join(ada.code.lower(), "Bo"))


async def finish(*people):
    while not people[0].game.over:
        mover = await until(
            lambda: next((p for p in people if p.view.my_turn or p.view.over), None)
        )
        if not mover.view.over:
            assert await mover.plays(BUILT_IN["casual"](mover.game)) is None
