"""Shared tables in lines: against the referee, and then over SSH."""

import asyncio
import pickle

import pytest

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.lines.tables import ServedPlay
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.tables import protocol as says
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Viewer
from tests.dicebox.lines.typist import DRAWING
from tests.server.hosting import HOST, connect, new_key, until
from tests.server.seating import creator


class Reader:
    """A connection in lines. Messages wait their turn, as they do on a link."""

    def __init__(self, referee, player, folder):
        self.referee, self.heard, self._tasks = referee, [], []
        loop = asyncio.get_running_loop()
        self.play = ServedPlay(Profile(folder), self.heard.append, "Bo", self._send, Limits())
        self.viewer = Viewer(
            player,
            "Bo",
            HOST,
            lambda m: loop.call_soon(self.play.hear, pickle.loads(pickle.dumps(m))),
        )
        referee.arrive(self.viewer)

    def _send(self, request):
        self._tasks.append(asyncio.create_task(self.referee.handle(self.viewer, request)))

    async def types(self, *lines):
        """All that was said since the last time."""
        for line in (*lines, None):
            await asyncio.sleep(0)
            await until(lambda: self.play.is_settled)
            if line is not None:
                self.play.obey(line)
        said, self.heard[:] = "\n".join(self.heard), []
        assert not any(map(DRAWING.search, said.splitlines())), said
        return said

    def hangs_up(self):
        self.play.desk.profile.autosave.close()
        self.referee.depart(self.viewer)


@pytest.fixture
def arrive(tmp_path):
    readers = []

    def arrive(referee, player="bo"):
        readers.append(Reader(referee, player, Folder(tmp_path / "players" / player)))
        return readers[-1]

    yield arrive
    for reader in readers:
        reader.play.desk.profile.autosave.close()


async def test_a_whole_seat_from_the_list_to_the_rematch(open_referee, arrive):
    ada = await creator(referee := open_referee())
    await ada.asks(says.SetListed(code := ada.code, True))
    bo = arrive(referee)
    poor = dicebox.new("decathlon", ["Bo"], events=["100m"]).play("mark -48")
    bo.play.desk.profile.keeper.keep_for(["Bo"], poor)
    assert f"Table {code}, Decathlon, with Ada. 1 open seat." in await bo.types("tables")
    said = await bo.types(code.lower(), "roll")
    assert "Ada (here, creator), Bo (you)" in said and said.endswith(
        "Ada to play.\nIt is Ada's turn."
    )
    await ada.asks(says.Say(code, "hello"))
    assert await bo.types("chat cancel, ok") == "Ada: “hello”\nBo: “cancel, ok”"
    await bo.types("mute ada")
    await ada.asks(says.Say(code, "boo"))
    said = ""
    while not ada.game.over:
        move = str(BUILT_IN["casual"](ada.game))
        if ada.view.my_turn:
            await ada.plays(move)
            said += await bo.types()
        else:
            said += await bo.types(move)
    await until(lambda: any("personal best" in line.lower() for line in [said, *bo.heard]))
    assert "boo" not in said and said.count(dicebox.tell(ada.game.rewind(1))) == 1
    assert "Bo offers a rematch. Waiting for Ada." in await bo.types("rematch")
    await ada.asks(says.Decline(code))
    assert "Ada declines. There is no next game for now." in await bo.types()
    await ada.again(dicebox.new("galilee", ["Bo", "Ada"], order="seats"))
    offered = "offers a game of Galilée. Order: ties go by seat.\nType rematch, or decline."
    assert offered in await bo.types()
    assert "Bo goes" in await bo.types("rematch", "roll")
    assert "Games 1, Wins " in await bo.types("standings")
    assert "Bo to play" in await bo.types("decathlon") and not bo.play.view


async def test_a_table_is_created_filled_and_found_again_after_a_restart(open_referee, arrive):
    bo = arrive(open_referee())
    said = await bo.types("create galilee", "", "", "", "Bo", "ok")
    assert "used twice" in said and said.endswith("Name 1: Bo.")
    assert "type fill" in await bo.types("", "", "", "Cy", "ok")
    assert "Bo rolls" in await bo.types("fill casual", "roll")
    await until(lambda: bo.play.view.my_turn)
    code, played = bo.play.view.code, bo.play.front.match.game.history
    bo.hangs_up()
    bo = arrive(open_referee())
    assert "Bo to play." in await bo.types() and bo.play.front.match.game.history == played
    assert f"no longer at table {code}" in await bo.types("leave yes") and not bo.play.view


async def test_one_asks_for_a_seat_in_lines_and_another_answers(open_referee, arrive):
    referee = open_referee()
    ada = await creator(referee, "galilee")
    bo = arrive(referee)
    await bo.types(ada.code)
    referee.depart(ada.viewer)
    back = arrive(referee, "cy")
    assert "You have asked" in await back.types(f"join {ada.code}, Ada")
    assert "Ada asks for the seat of Ada. Type answer." in await bo.types()
    assert "has changed hands" in await bo.types("answer", "give")
    assert "says yes" in await back.types() and "Ada rolls" in await back.types("roll")


async def test_the_daily_total_is_ranked(open_referee, arrive):
    bo = arrive(open_referee())
    await bo.types("daily")
    while not (game := bo.play.front.match.game).over:
        bo.play.obey(str(game.moves[-1]))
    assert (await bo.types("ranking")).endswith(f"1. You, {game.standing[0]}.")


async def test_a_dumb_terminal_echoes_and_is_told_of_a_newer_connection(serve):
    server, key = await serve(), new_key()
    async with await connect(server.port, key, "ada") as connection, asyncio.timeout(60):
        process = await connection.create_process(term_type="dumb")
        await process.stdout.readuntil("Your name: Ada.")
        process.stdin.write("Zoéé\x7f\rsixes\rroll = 5 1 1 1 1 1\r")
        said = await process.stdout.readuntil("Round 2.")
        assert "sixes\r\n" in said and "Zoé rolls 5 1 1 1 1 1." in said and "\x1b" not in said
        async with await connect(server.port, key, "ada") as newer:
            second = await newer.create_process(term_type="dumb")
            await process.stdout.readuntil("carry on in your newer connection")
            second.stdin.write("sixes\rquit\r")
            said = await second.stdout.read()
        assert "Round 2." in said and "open elsewhere" not in said
