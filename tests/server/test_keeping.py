"""No game leaves a table without reaching its players, and no limit costs another person one."""

import asyncio
import json
import time
from datetime import date

import pytest
from attrs import evolve

import dicebox
from dicebox import SaveError
from dicebox.play.desk import Desk
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.spec.registry import KINDS
from dicebox.tables import protocol as says
from dicebox.tables.folders import DataFolder
from dicebox.tables.referee.keeper import DAY
from dicebox.tables.referee.ranking import today
from dicebox.tables.views import AllowedAids
from tests.server.hosting import until
from tests.server.seating import Person, creator, finish, pair
from tests.server.test_hosting import install

GALILEE = says.Create(dicebox.new("galilee", ["A", "B"]), AllowedAids())


@pytest.fixture
def profile(tmp_path):
    return lambda player: Profile(Folder(tmp_path / "players" / player))


async def history(referee, profile):
    await referee.keeper.courier.go_round()
    return [kept.load() for kept in profile.finished_games()]


async def saves(referee, profile):
    await referee.keeper.courier.go_round()
    return [dicebox.load(profile.saves.path / save.file) for save in profile.saves.entries()]


async def next_scene(ada):
    like = dicebox.new("sixes", ["Ada", "Bo"])
    assert await ada.again(like) is None


async def test_a_finished_game_reaches_those_who_are_away_or_have_left(open_referee, profile):
    referee = open_referee()
    ada = await creator(referee, players=("Ada", "Bo", "Cy"))
    bo, cy = [await Person(referee, n).enters(says.Join(ada.code, n.title())) for n in ("bo", "cy")]
    await Person(referee, "di").enters(says.Join(ada.link, "Di"))
    await ada.plays()
    await bo.asks(says.Leave(ada.code))
    await cy.asks(says.HandOver(ada.code, 2, "casual"))
    referee.depart(cy.viewer)
    await finish(ada)
    for player in ("ada", "bo", "cy"):
        assert await history(referee, profile(player)) == [ada.game]
    assert await history(referee, profile("di")) == []  # who only watched
    assert {best.player for best in profile("ada").bests()} == {"Ada"}
    assert profile("bo").bests() == profile("cy").bests() == []


async def test_a_game_that_ends_just_before_a_crash_is_kept_once(open_referee, profile):
    referee = open_referee()
    await referee.keeper.courier.stop()
    ada, bo = await pair(referee, "galilee")
    await finish(ada, bo)
    await ada.asks(says.Leave(ada.code)), await bo.asks(says.Leave(ada.code))
    assert not referee.tables and not profile("bo").finished_games()
    for _restart in range(2):
        assert len(await history(open_referee(), profile("bo"))) == 1


async def test_a_game_on_its_way_waits_for_a_start_with_its_rules(open_referee, profile, with_pig):
    referee = open_referee()
    await referee.keeper.courier.stop()
    ada = await Person(referee, "ada").enters(
        says.Create(dicebox.new("pig", ["Ada", "Bo"], goal=1), AllowedAids())
    )
    await finish(ada, await Person(referee, "bo").enters(says.Join(ada.code, "Bo")))
    pig = KINDS.pop("pig")
    without = open_referee()
    assert await history(without, profile("bo")) == []
    code = without.people.link("cy", "Cy").code
    assert "cannot follow while its game is missing" in await Person(without, "bo").asks(
        says.Become(code)
    )
    KINDS["pig"] = pig
    assert await history(open_referee(), profile("bo")) == [ada.game]


async def test_an_offer_of_a_missing_game_keeps_nobody_out(open_referee, with_pig):
    ada, bo = await pair(open_referee(), "galilee")
    await finish(ada, bo), await ada.again(dicebox.new("pig", ["Ada", "Bo"]))
    pig = KINDS.pop("pig")
    assert "lacks the game 'pig'" in await Person(open_referee(), "bo").asks(
        says.Join(ada.code, "Bo")
    )
    KINDS["pig"] = pig
    assert open_referee().tables[ada.code].offer.kind == "pig"


async def test_an_evening_is_kept_scene_by_scene_and_its_last_is_saved(open_referee, profile):
    referee = open_referee(table_days=3)
    ada, bo = await pair(referee, "sixes")
    await ada.plays("note: the gate creaks")
    await next_scene(ada)
    await ada.plays("note: it rains")
    code, under_way = ada.code, referee.tables[ada.code].game
    referee.depart(ada.viewer), referee.depart(bo.viewer)
    referee.tables[code] = evolve(referee.tables[code], touched=int(time.time()) - 4 * DAY)
    clearing = asyncio.create_task(referee.keeper.maintain())
    await until(lambda: not referee.tables)
    clearing.cancel()
    for player in ("ada", "bo"):
        [saved] = await saves(referee, profile(player))
        story = str(profile(player).recap(saved))
        assert saved == under_way and "the gate creaks" in story and "it rains" in story


async def test_the_last_to_leave_takes_the_game_along_as_do_the_others(open_referee, profile):
    referee = open_referee()
    ada, bo = await pair(referee, "galilee")
    await ada.plays()
    await ada.asks(says.Leave(ada.code)), await bo.asks(says.Leave(ada.code))
    for player in ("ada", "bo"):
        [game] = await saves(referee, profile(player))
        assert game.history and not game.bots


async def test_an_end_that_is_taken_back_gives_way_to_the_next(open_referee, profile):
    referee = open_referee()
    ada, _bo = await pair(referee, "sixes")
    await ada.plays("note: one"), await ada.plays("end")
    assert len(await history(referee, profile("bo"))) == 1
    await ada.asks(says.Undo(ada.code, ada.view.version))
    await ada.plays("note: two"), await ada.plays("end")
    last = ada.game
    await next_scene(ada)
    assert await history(referee, profile("bo")) == [last]


async def test_a_full_folder_stops_its_owner_alone_and_loses_nothing(serve, data):
    referee = (await serve(player_kb=100)).services.referee
    hoard = data / "players/bo/saves/hoard.json"
    hoard.parent.mkdir(parents=True)
    hoard.write_bytes(bytes(90_000))
    ada, bo = await pair(referee, "galilee")
    await finish(ada, bo)
    ended, own = bo.game, Profile(Folder(data / "players/bo"))
    assert await history(referee, own) == []
    assert await ada.asks(GALILEE) is None
    assert "not kept yet: you have used your 100 kB" in await bo.asks(GALILEE)
    hoard.unlink()
    assert await bo.asks(GALILEE) is None
    assert await history(referee, own) == [ended]


async def test_a_fault_in_one_folder_holds_up_no_other(open_referee, profile, monkeypatch):
    def failing(desk, game, people, finished, take_in=Desk.take_in):
        return 1 / 0 if "Ada" in people else take_in(desk, game, people, finished)

    referee = open_referee()
    with monkeypatch.context() as patch:
        patch.setattr(Desk, "take_in", failing)
        await finish(*await pair(referee, "galilee"))
        assert len(await history(referee, profile("bo"))) == 1
        assert profile("ada").finished_games() == []
    assert len(await history(referee, profile("ada"))) == 1


async def test_one_address_takes_a_quarter_of_the_tables_and_nobodys_evening(open_referee):
    referee = open_referee(tables=8)
    ada, _bo = await pair(referee, "sixes")
    await ada.plays("end")
    referee.tables[ada.code] = evolve(referee.tables[ada.code], touched=int(time.time()) - DAY)
    refusals = [await Person(referee, f"x{n}", "192.0.2.1").asks(GALILEE) for n in range(3)]
    assert refusals == [None, None, "the limit on tables from one address is 2: leave one first"]
    assert await ada.asks(GALILEE) is None
    again = open_referee(tables=8)
    assert "one address" in await Person(again, "x9", "192.0.2.1").asks(GALILEE)
    refusals = [await Person(again, f"y{n}", f"198.51.100.{n}").asks(GALILEE) for n in range(5)]
    assert refusals == [None] * 4 + ["this server holds 8 tables at most"]
    assert len(again.tables) == 8 and next(iter(referee.tables)) in again.tables


async def test_a_persons_evening_never_gives_way_to_their_next_table(open_referee):
    ada, _bo = await pair(open_referee(tables_per_player=1), "sixes")
    await ada.plays("end")
    assert await ada.asks(GALILEE) == "you can be at 1 tables at most: leave one first"


# What released servers hold.


async def test_finished_games_of_older_formats_are_taken_in_once(serve, data, monkeypatch):
    install("format_3", data, monkeypatch)
    sheet = dicebox.autoplay(dicebox.new("galilee", ["Ada", "Bo"], seed=1), "casual")
    entry = {
        "kind": "galilee",
        "players": ["Ada", "Bo"],
        "over": True,
        "code": dicebox.share(sheet),
    }
    (folder := data / "players" / ("f" * 32)).mkdir(parents=True)
    (folder / "browser.json").write_text(json.dumps({"format": 1, "games": {"1": entry}}))
    own, referee = Profile(Folder(folder)), (await serve(table_days=10**6)).services.referee
    scene = dicebox.loads(referee.tables["VZ3B"].earlier[0])
    assert await history(referee, own) == [scene, sheet]
    assert own.finished_games()[0].finished.startswith(str(date.fromtimestamp(1798277263)))
    own.forget(sheet)
    assert await history((await serve(table_days=10**6)).services.referee, own) == [scene]


async def test_a_game_that_was_deleted_from_a_history_is_not_taken_in(serve, data, monkeypatch):
    own = Profile(Folder(install("format_2", data, monkeypatch)))
    referee = (await serve(table_days=10**6)).services.referee
    assert own.folder.path.name in referee.tables["RM97"].owners
    assert referee.tables["RM97"].game.over and await history(referee, own) == []


async def test_data_of_format_4_is_served(serve, data, monkeypatch):
    install("format_4", data, monkeypatch)
    referee = (await serve(table_days=10**6)).services.referee
    assert (referee.tables["KQ7M"].former, referee.tables["KQ7M"].origin) == (("bo",), "192.0.2.1")
    assert referee.door.bans == {"di": "Di"}
    [game] = await history(referee, Profile(Folder(data / "players/cy")))
    assert game.scores == {"Cy": 22}


# Damage.


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
async def test_a_server_does_not_start_afresh_unasked_nor_without_its_bans(serve, data, lose):
    referee = (await serve()).services.referee
    Person(referee, "bo")
    await referee.door.ban("Bo")
    await serve(folder=data.with_name("elsewhere"))
    lose(DataFolder(data).tables)
    with pytest.raises(SaveError, match=r"tables\.sqlite is empty or missing: restore a backup"):
        await serve()
    (data / "format.json").unlink()
    assert (await serve()).services.referee.door.bans == {"bo": "Bo"}


# The day's ranking.


async def test_the_ranking_tells_namesakes_apart_and_drops_the_banned(open_referee):
    referee = open_referee()
    people = {player: Person(referee, player) for player in ("aaaa1", "bbbb2", "cccc3")}
    for person, name, total in zip(people.values(), ["Ada", "ada", "Cy"], [3, 2, 1], strict=True):
        await person.asks(says.ReportDaily(today(), name, total))

    def shown():
        return [line[:2] for line in people["cccc3"].tables.ranking()]

    assert shown() == [(1, "Ada #aaaa"), (2, "ada #bbbb"), (3, "Cy")]
    await referee.door.ban("aaaa1")
    assert shown() == [(1, "ada"), (2, "Cy")]
    await referee.door.unban("aaaa1")
    assert len(shown()) == 3


async def test_data_of_format_5_is_served(serve, data, monkeypatch):
    install("format_5", data, monkeypatch)
    referee = (await serve(table_days=10**6, league_days=10**6)).services.referee
    [view] = (bo := Person(referee, "tablet")).tables.views.values()
    assert (view.number, view.opening.league, view.me.name) == (1, "Sundays", "Bo")
    assert view.is_invited and [seat.name for seat in view.bench] == ["Cy"]
    assert await bo.asks(says.NextGame(view.code, 1)) is None
    assert referee.tables[view.code].game.players == ("Ada", "Bo", "Cy")


async def test_a_released_chain_of_rematches_keeps_its_seats_and_its_company(
    serve, data, monkeypatch
):
    install("format_3", data, monkeypatch)
    referee = (await serve(table_days=10**6)).services.referee
    stranger, zoe = Person(referee, "stranger"), Person(referee, "b" * 32)
    assert await stranger.asks(says.Join("RSHG", "Zoé")) is None and not stranger.tables.views
    assert [(table.code, table.invited_by) for table in zoe.tables.lobby.listed] == [
        ("RSHG", "Ada")
    ]
    assert (await zoe.enters(says.Join("RSHG", "Zoé"))).view.started
