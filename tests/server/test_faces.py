"""Every action against every face: each offers all that can be done, or says here why not."""

import json
import re

import pytest

import dicebox
from dicebox.core.game import in_league
from dicebox.play.actions import actions_of
from dicebox.play.desk import Desk
from dicebox.play.match import Match
from dicebox.play.personal import personal_actions
from dicebox.profile import Folder, Profile
from dicebox.server.http.links import PageConfig
from dicebox.tables import protocol as says
from dicebox.tables.actions import table_actions
from dicebox.tables.views import AllowedAids
from tests.dicebox.lines.typist import Typist
from tests.server.hosting import HOST, at_the_app, until
from tests.server.phones import Phone
from tests.server.seating import Person, finish
from tests.server.test_lines import arrive  # noqa: F401
from tests.tui.driving import playing

OF_A_MATCH = """hint undo redo hurry finish log review share rules correct dice seats next rematch
    stronger standings new note foe call die pool sit-out come-back hero end"""
OF_A_TABLE = (
    "chat list pools remove leave fill take-back answer ask sit terms decline begin change league"
)
OF_A_PERSON = "name daily history leagues progress puzzles"

IN_PYTHON = "a cell has dicebox.daily, archive and puzzles, and the game has its players' names"
LACKS = {
    "app": {},
    "lines": {},
    "page": dict.fromkeys(
        ["progress", "puzzles"], "they solve over a history, in the server's loop"
    ),
    "widget": dict.fromkeys(OF_A_PERSON.split(), IN_PYTHON)
    | dict.fromkeys(OF_A_TABLE.split(), "a notebook is connected to no server"),
}

DUEL = dicebox.new(
    "decathlon", ["Ada", "Bo"], events=["hurdles", "discus"], order="seats", bots={"Bo": "casual"}
)
AHEAD = dicebox.new(
    "decathlon", ["Ada", "Bo"], events=["hurdles"], scores={"Ada": 90}, bots={"Bo": "casual"}
)
SCENE = dicebox.new("sixes", ["Ada", "Bo", "Cy"], late=["Cy"])
AT_HOME = {
    "decided": AHEAD.play("roll").play("roll"),
    "a bot's turn": DUEL.with_bots({"Ada": "casual"}).play("roll"),
    "won": dicebox.autoplay(AHEAD.play("roll").play("keep")),
    "a scene": SCENE.play("pass").play("pass"),
}
UNDONE = ("decided", "a scene")  # so that there is a move to redo


def usable(actions):
    return {action.id for action in actions.values() if action.refusal is None}


def drawn(html):
    return set(re.findall('data-action="([^"]*)"', html))


def wanted_at_home(situation, home):
    match = Match(AT_HOME[situation])
    if situation in UNDONE:
        match.undo()
    return usable(actions_of(match, Desk(Profile(Folder(home))))) | set(OF_A_PERSON.split())


@pytest.fixture
async def server(serve):
    return await serve(page=PageConfig(host=HOST, port=0), bot_pause_ms=3_600_000)


@pytest.fixture
async def phone(server, data):
    phone = await Phone(server.page).named("Ada")
    [phone.folder] = data.glob("players/*")
    yield phone
    await phone.close()


@pytest.mark.parametrize("situation", AT_HOME)
async def test_at_home(situation, phone, home):
    game, undone, offered = AT_HOME[situation], situation in UNDONE, {}

    async with playing(game) as player:
        await player.press(*"u" * undone)
        offered["app"] = {command.id for command in player.app.main.commands()}

    typist = Typist(Match(game))
    typist.play.front.match.show(game)  # the line mode plays the bots' moves at once
    if undone:
        typist.play.front.match.undo()
    offered["lines"] = set(typist.play.offered())

    widget = dicebox.widget(game)
    widget._receive(widget, {"do": "undo" if undone else "", "revision": 0}, [])
    offered["widget"] = drawn(widget._screen["html"])

    entry = {"kind": game.kind, "players": [], "over": game.over, "code": dicebox.share(game)}
    (phone.folder / "browser.json").write_text(
        json.dumps({"name": "Ada", "games": {"1": entry}, "format": 1})
    )
    Desk(Profile(Folder(phone.folder))).open(in_league(AHEAD, "X").play("mark 9")).play("mark 9")
    offered["page"] = drawn((await phone.open("/")).screen["html"])
    await phone.tap("go", "/past")
    offered["page"] |= drawn(phone.screen["html"])
    await phone.tap("go", "/own/1"), await phone.tap("undo" if undone else "")
    offered["page"] |= drawn(phone.screen["html"])

    wanted = wanted_at_home(situation, home)
    assert {face: wanted - ids for face, ids in offered.items()} == {
        face: wanted & lacks.keys() for face, lacks in LACKS.items()
    }


async def sit(referee, player, situation):
    """The player creates a table, at which they have all the aids."""
    like = dicebox.new("sixes", ["Ada", "Bo"]) if situation == "a scene" else DUEL.with_bots({})
    ada = await Person(referee, player).enters(says.Create(like, AllowedAids(True, True, True)))
    if situation == "benched":
        await Person(referee, "bo").asks(says.Join(ada.code, "Bo"))
        await ada.again(dicebox.new("decathlon", ["Bo", "Hal", "Friend"], bots={"Hal": "casual"}))
    elif situation != "waiting":
        bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
        await (finish(ada, bo) if situation == "over" else ada.plays())
    if situation in ("offered", "asked"):
        await ada.asks(says.NameTable(ada.code, "Sundays"))
        await finish(ada, bo), await ada.again()
        await until(lambda: ada.view.standings)
    if situation == "asked":
        await Person(referee, "cy").asks(says.Join(ada.code, "Cy"))
    if situation == "handed over":
        await ada.asks(says.HandOver(ada.code, 0, "casual"))
    return ada


def wanted_at_a_table(ada):
    of_the_game = actions_of(ada.tables.matches[ada.code]) if ada.view.started else {}
    return usable(of_the_game | table_actions(ada.tables, ada.view))


AT_A_TABLE = ["waiting", "a scene", "handed over", "over", "offered", "asked", "benched"]


@pytest.mark.parametrize("situation", AT_A_TABLE)
async def test_at_a_table(situation, server, phone, data, arrive):  # noqa: F811
    referee, player, offered = server.services.referee, phone.folder.name, {}
    ada = await sit(referee, player, situation)

    async with at_the_app(referee, data, player) as app:
        offered["app"] = {command.id for command in app.app.main.commands()}  # the Tables tab's
        if ada.view.started:
            await app.burst("enter"), await app.until(app.app.table_tabs.shown)
            offered["app"] |= {command.id for command in app.app.main.commands()}

    await (reader := arrive(referee, player)).types(f"watch {ada.code}, Ada")
    offered["lines"] = set(reader.play.offered())

    offered["page"] = drawn((await phone.open(ada.view.link)).screen["html"])
    await phone.tap("go", f"{phone.path}/table")
    offered["page"] |= drawn(phone.screen["html"])

    assert {face: wanted_at_a_table(ada) - ids for face, ids in offered.items()} == {
        face: set() for face in offered
    }


async def test_those_situations_hold_every_action(open_referee, home):
    referee = open_referee(bot_pause_ms=3_600_000)
    met = [wanted_at_home(situation, home) for situation in AT_HOME]
    met += [wanted_at_a_table(await sit(referee, "ada", situation)) for situation in AT_A_TABLE]
    assert set().union(*met) == set(f"{OF_A_MATCH} {OF_A_TABLE} {OF_A_PERSON}".split())
    assert list(personal_actions(None, print)) == OF_A_PERSON.split()
