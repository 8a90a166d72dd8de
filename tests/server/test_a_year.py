"""Several people come and go at random, on browsers and terminals, while a model keeps count.

No finished game is missing from a player's history, no table is stuck, and nobody sees a table
that they were not let into.
"""

import asyncio
import html
import pickle
import random
import re
from collections import Counter, defaultdict

import pytest

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.lines.tables import ServedPlay
from dicebox.profile import Folder, Profile
from dicebox.server.http.gate import House, ServerGate
from dicebox.tables import protocol as says
from dicebox.tables.codes import read_code
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.views import NEVER, NO, AllowedAids
from dicebox.web.screens.place import Tap
from dicebox.web.visit import Visit
from tests.server.hosting import HOST, until
from tests.server.seating import Person

STEPS = 250
LIMITS = {"move_gap_ms": 0, "wrong_codes_per_minute": 10**6, "tables_per_player": 99}
NAMES = ["Ada", "Bo", "Cy", "Di"]
WORDS = "rematch rematch rematch answer answer ask decline begin take-back sit fill remove leave"


class Device:
    """A connection with a face, which hears all that the referee says."""

    def __init__(self, world, id, name):
        self.world, self.id, self.name, self.tasks = world, id, name, []
        player = world.referee.people.person_of(id)
        self.viewer = Viewer(player, name, HOST, self._hear, device=id, sort=self.sort)

    def _hear(self, message):
        if isinstance(message, says.TableUpdate | says.ChatLines):
            code = message.code if isinstance(message, says.ChatLines) else message.view.code
            if self.viewer.player not in self.world.let_in[code]:
                self.world.leaks.append((self.id, code))
        self.hear(pickle.loads(pickle.dumps(message)))

    async def asks(self, request):
        answers = []
        self.tables.ask(request, answers.append)
        await self.settle()
        return answers[0] if answers else None


class Browser(Device):
    sort = "browser"

    async def connect(self):
        world = self.world
        house = House(
            world.referee, world.data, Limits(**LIMITS), world.referee.audience.links, None
        )
        self.visit = Visit(ServerGate(house, self.viewer))
        self.hear, self.tables = self.visit.hear, self.visit._browser.tables
        world.referee.arrive(self.viewer)
        await self.visit.begin()
        await self.tap("open", "/")

    async def tap(self, do, value=""):
        self.screen = self.visit.screen() or {"revision": 0}
        await self.visit.tap(Tap(do, value, self.screen["revision"], {"name": self.name}))
        self.screen = self.visit.screen()

    async def settle(self):
        await self.tap("close")

    async def goes_to(self, way_in):
        await self.tap("go", f"/t/{way_in}")
        await self.picks("sit|sit|watch|ask")

    async def picks(self, verbs):
        found = re.findall(f'data-do="({verbs})"(?: data-value="([^"]*)")?', self.screen["html"])
        if found:
            do, value = self.world.draws.choice(found)
            await self.tap(do, html.unescape(value))

    async def does(self, code, word):
        await self.tap("go", f"/t/{code}/{word}")
        await self.picks(
            "reply" if word == "answer" else "send" if "dx-form" in self.screen["html"] else word
        )
        await self.picks("send")

    def hang_up(self):
        self.visit.end()


class Terminal(Device):
    sort = "key"

    async def connect(self):
        world, loop = self.world, asyncio.get_running_loop()

        def send(request):
            self.tasks.append(asyncio.create_task(world.referee.handle(self.viewer, request)))

        profile = Profile(Folder(world.data.folder_of(self.viewer.player)))
        self.play = ServedPlay(profile, lambda line: None, self.name, send, Limits())
        self.tables, self.hear = self.play.tables, lambda m: loop.call_soon(self.play.hear, m)
        world.referee.arrive(self.viewer)
        await self.settle()

    async def settle(self):
        await asyncio.sleep(0)
        while self.tasks:
            await self.tasks.pop(0)
            await asyncio.sleep(0)

    async def types(self, line):
        self.play.obey(line)
        await self.settle()

    async def goes_to(self, way_in):
        await self.types(f"http://dice/t/{way_in}")

    async def does(self, code, word):
        await self.types(code), await self.types(word)
        for _question in range(2):
            if asker := self.play._asker:
                choices = (
                    [str(n) for n, _ in enumerate(asker.form.fields[0].choices, 1)]
                    if asker.form.fields
                    else ["yes"]
                )
                await self.types(self.world.draws.choice(choices))
        if self.play._asker:
            await self.types("cancel")

    def hang_up(self):
        self.hear = lambda message: None
        self.play.desk.profile.autosave.close()


class World:
    def __init__(self, open_referee, folder, seed):
        self._open, self.data, self.draws = open_referee, DataFolder(folder), random.Random(seed)
        self.let_in, self.played = defaultdict(set), defaultdict(set)  # by code; by person
        self.begun, self.leaks, self.granted = set(), [], Counter()
        self.here, self.links, self.movers = {}, [], defaultdict(set)
        self.devices = {f"d{n}": ([Browser, Terminal][n % 2], NAMES[n % 4]) for n in range(7)}
        self.start()

    def start(self):
        referee = self.referee = self._open(**LIMITS)
        grant, commit = referee._grant, referee.keeper.commit

        async def granting(viewer, request):
            self.expect(viewer.player, request)
            answer = await grant(viewer, request)
            self.note(viewer.player, request)
            return answer

        async def committing(table, *more, **how):
            self.let_in[table.code] = self.let_in[table.code] or {table.creator}
            await commit(table, *more, **how)
            self.observe(referee.tables[table.code])

        referee._grant, referee.keeper.commit = granting, committing
        for code in referee.tables.in_use:
            referee.keeper.bots.follow(code)

    # The model.

    def by_handle(self, handle):
        people = map(self.referee.people.person_of, self.devices)
        return {person for person in people if self.referee.audience.handle(person) == handle}

    def expect(self, player, request):
        match request:
            case says.Join(typed) if table := self.referee.tables.get(read_code(typed)[0]):
                has_link = read_code(
                    self.referee.audience.links.to(table).split("/t/")[1]
                ) == read_code(typed)
                is_open = table.code not in self.begun and not read_code(typed)[1]
                if player not in table.removed and (has_link or is_open or player in table.invited):
                    self.let_in[table.code].add(player)
            case says.AnswerAsk(code, handle, grant) if grant not in (NO, NEVER):
                self.let_in[code] |= self.by_handle(handle)
            case says.Become():
                for people in self.let_in.values():
                    people |= {self.heir} if player in people else set()

    def note(self, player, request):
        self.granted[type(request).__name__] += 1
        match request:
            case says.Leave(code):
                self.let_in[code].discard(player)
            case says.Remove(code, handle):
                self.let_in[code] -= self.by_handle(handle)
                self.begun.add(code)
            case says.Become():
                self.played[self.heir] |= self.played.pop(player, set())
                for people in self.movers.values():
                    people |= {self.heir} if player in people else set()
                    people.discard(player)

    def observe(self, table):
        game = table.game
        if table.started:
            self.begun.add(table.code)
        if game.history and not game.over:
            self.movers[table.code, table.number] |= set(table.seated)
        if game.over:
            for person in self.movers.pop((table.code, table.number), ()):
                self.played[person].add(game.seed)

    # What people do.

    async def connect(self, id):
        face, name = self.devices[id]
        self.here[id] = face(self, id, name)
        await self.here[id].connect()

    async def disconnect(self, id):
        await (device := self.here.pop(id)).settle()
        self.referee.depart(device.viewer)
        device.hang_up()

    async def restart(self):
        for id in list(self.here):
            await self.disconnect(id)
        await self.referee.keeper.close()
        await self.referee.keeper.courier.stop()
        self.start()
        for id in self.draws.sample(list(self.devices), 5):
            await self.connect(id)

    async def step(self):
        draws, id = self.draws, self.draws.choice(list(self.devices))
        if id not in self.here:
            return await self.connect(id)
        device, luck = self.here[id], draws.random()
        views = list(device.tables.views.values())
        view = next((v for v in views if v.asks or v.is_invited), views and draws.choice(views))
        self.links += [
            v.link.split("/t/")[1] for v in views if v.link.split("/t/")[1] not in self.links
        ]
        if not self.referee.tables.outlines or luck < 0.01:
            kind, seats = draws.choice([("galilee", 1), ("decathlon", 1), ("decathlon", 2)])
            options = {"events": ["hurdles"]} if kind == "decathlon" else {}
            players = [device.name, *(f"Friend {n}" for n in range(seats))]
            like = dicebox.new(kind, players, league=draws.choice([None, "Sundays"]), **options)
            await device.asks(says.Create(like, AllowedAids()))
        elif luck < 0.02:
            await self.restart()
        elif luck < 0.035:
            await self.change_device(device, draws.choice(list(self.here.values())))
        elif luck < 0.12:
            await self.disconnect(id)
        elif (not view or luck < 0.2) and self.links:
            link = draws.choice(self.links[-3:])
            await device.goes_to(draws.choice([link, link[:4]]))
        elif view and view.started and not view.over and not view.asks and luck < 0.7:
            await self.play_on(view.code, draws.choice([3, 99]))
        elif view:
            await device.does(view.code, "answer" if view.asks else draws.choice(WORDS.split()))
        return None

    async def change_device(self, device, other):
        self.heir, link = other.viewer.player, await other.asks(says.OfferLink())
        await device.asks(says.Become(link.code))
        for id in [id for id, one in self.here.items() if one.viewer.dismissed]:
            await self.disconnect(id), await self.connect(id)

    async def play_on(self, code, moves):
        for _ in range(moves):
            await until(lambda: not self.referee.tables[code].bot_to_move)
            table = self.referee.tables[code]
            if not (
                mover := next(
                    (d for d in self.here.values() if d.viewer.player == table.awaited), None
                )
            ):
                return
            await mover.asks(
                says.PlayMove(code, table.version, str(BUILT_IN["casual"](table.game)))
            )

    async def carry_on_alone(self, code):
        """With all the others gone, one person who has a seat gets to the end of the next game."""
        table = self.referee.tables[code]
        player = self.draws.choice(table.seated or [table.creator])
        id = next(id for id in self.devices if self.referee.people.person_of(id) == player)
        person = await Person(self.referee, id).enters(says.Follow(code))
        for _ in range(2000):
            await until(lambda: not self.referee.tables[code].bot_to_move)
            if (view := person.view).over and view.number > table.number:
                return self.referee.depart(person.viewer)
            if view.over:
                request = (
                    says.StopWaiting(code)
                    if view.offer and (view.me or view.benched).name in view.offer.accepted
                    else says.NextGame(code, view.number)
                )
            elif not view.started:
                request = says.Fill(code, "casual")
            elif view.my_turn:
                request = says.PlayMove(code, view.version, str(BUILT_IN["casual"](person.game)))
            else:
                request = says.HandOver(code, view.turn, "casual")
            assert await person.asks(request) is None, request
        raise AssertionError(f"table {code} is stuck")


@pytest.mark.parametrize("seed", range(3))
async def test_people_come_and_go(open_referee, tmp_path, seed, caplog, monkeypatch):
    dice = random.Random(seed)
    dice.token_hex = lambda count: dice.randbytes(count).hex()
    for module in ("core.setup", "tables.codes"):
        monkeypatch.setattr(f"dicebox.{module}.secrets", dice)
    world = World(open_referee, tmp_path, seed)
    for _ in range(STEPS):
        await world.step()
        for device in list(world.here.values()):
            await device.settle()
        assert not world.leaks
    for id in list(world.here):
        await world.disconnect(id)
    for code in list(world.referee.tables):
        await world.carry_on_alone(code)
    await world.referee.keeper.courier.go_round()
    for person, seeds in world.played.items():
        kept = Profile(Folder(world.data.folder_of(person))).finished_games()
        assert seeds <= {game.load().seed for game in kept}
    assert {"NextGame", "AnswerAsk", "Become", "Leave"} <= world.granted.keys() and world.played
    assert not [record.message for record in caplog.records if record.levelname == "ERROR"]
