"""The referee's rulings, asked for as a connection's process asks for them."""

import asyncio
import shutil
import sqlite3
import threading
import time
from contextlib import closing

import pytest
from attrs import evolve

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.core.game import dice_were_typed
from dicebox.play.corrections import correction_form
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.client import TableClient
from dicebox.tables.folders import StorageUsage
from dicebox.tables.limits import Limits
from dicebox.tables.referee.keeper import DAY
from dicebox.tables.referee.store import TableStore
from dicebox.tables.views import AllowedAids
from tests.server.hosting import PATIENCE, until
from tests.server.seating import GAMES, Person, creator, finish, pair


@pytest.mark.parametrize("kind", GAMES)
async def test_everyone_sees_the_game_and_the_seed_only_at_its_end(open_referee, kind):
    referee = open_referee()
    ada, bo = await pair(referee, kind)
    watcher = await Person(referee, "cy").enters(says.Join(ada.link, "Cy"))
    seed = referee.tables[ada.code].game.seed
    assert seed != "chosen" and watcher.view.me is None and ada.view.watchers == ("Cy",)
    while not ada.game.over:
        assert all(seed.encode() not in person.heard for person in (ada, bo, watcher))
        mover = ada if ada.view.my_turn else bo
        assert await mover.plays(BUILT_IN["casual"](mover.game)) is None
    assert ada.game == bo.game == watcher.game == referee.tables[ada.code].game
    assert ada.game.players == ("Ada", "Bo") and not dice_were_typed(ada.game)
    assert open_referee().tables == referee.tables


async def test_a_seat_keeps_its_pool_under_its_new_name(open_referee):
    ada, _ = await pair(open_referee(), "sixes")
    assert ada.game.pools == {"Ada": 4, "Bo": 9}


async def test_only_the_seats_owner_moves(open_referee):
    referee = open_referee()
    ada = await creator(referee)
    assert await ada.plays() == "the game has not begun"
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    namesake = await Person(referee, "cy").enters(says.Join(ada.link, "Ada"))
    assert await bo.plays() == "it is Ada's turn"
    assert await namesake.plays() == "you are only watching this table"
    assert "not at table" in await Person(referee, "di").asks(says.PlayMove(ada.code, 0, "roll"))
    assert await ada.plays("keep") == "roll the dice first"
    assert not referee.tables[ada.code].game.history


async def test_two_connections_of_one_player_move_once(open_referee):
    referee = open_referee()
    ada, _ = await pair(referee)
    twin = await Person(referee, "ada").enters(says.Join(ada.code, "Another"))
    refusals = await asyncio.gather(ada.plays(), twin.plays())
    assert refusals == [None, "the game had already moved on, so that did not count"]
    assert len(twin.game.history) == 1


async def test_a_doubled_key_is_judged_by_when_it_came_and_not_when_it_is_handled():
    sent = []
    tables = TableClient(sent.append, print, Limits())
    move = says.PlayMove("KQ7M", 0, "roll")
    for tables.pressed in (5, 6):
        tables.move(move)
    tables.pressed = 6.05
    with pytest.raises(dicebox.IllegalMove, match="that key came twice"):
        tables.move(move)
    assert sent == [move, move]


async def test_aids_are_refused_unless_the_table_has_them(open_referee):
    ada, _ = await pair(open_referee())
    assert await ada.plays("roll", (5, 5, 5, 5)) == "this table allows no typed dice"
    for mark in ("mark 20", " MARK  20", "order 2 1"):
        assert await ada.plays(mark) == "this table allows no typed dice"
    await ada.plays()
    assert await ada.asks(says.Undo(ada.code, 1)) == "this table allows no undo"
    assert await ada.asks(says.NoteAid(ada.code, "hints")) == "this table allows no hints"


async def test_aids_mark_the_game_for_everyone(open_referee):
    ada, bo = await pair(open_referee(), hints=True, undo=True, typed_dice=True)
    await ada.plays("roll", (5, 4, 5, 5))
    await ada.plays("keep")
    assert "of your own" in await bo.asks(says.Undo(ada.code, 2))
    assert await ada.asks(says.Undo(ada.code, 2)) is None
    await ada.asks(says.NoteAid(ada.code, "hints"))
    for game in (bo.game, open_referee().tables[ada.code].game):
        assert (len(game.history), game.dice, game.tags) == (
            1,
            (5, 4, 5, 5),
            {"undo", "undo:1", "hints", "hints:1"},
        )
    await finish(ada, bo)
    assert await bo.asks(says.Undo(ada.code, bo.view.version)) == "the game is over"


async def test_names_and_notes_hold_no_escape_codes(open_referee):
    referee = open_referee()
    ada = await creator(referee, "sixes", typed_dice=True)
    bo = Person(referee, "bo")
    assert "control character" in await bo.asks(says.Join(ada.code, "\x1b[2J"))
    assert "choose another name" in await bo.asks(says.Join(ada.code, "ADA"))
    await bo.enters(says.Join(ada.code, "Bo"))
    await ada.plays("roll", (6, 6, 6, 6))
    assert "control character" in await ada.plays("narrate: \x1b]0;title\x07")
    assert "control character" in await ada.plays("foe \x9b2J 1")
    assert len(bo.game.history) == 1


async def test_a_friend_takes_the_seat_with_their_name(open_referee):
    referee = open_referee()
    ada = await creator(referee, players=["Ada", "Bo", "Cy"])
    cy = await Person(referee, "cy").enters(says.Join(ada.code, "cy"))
    assert cy.view.mine == 2 and not cy.view.started


async def test_only_the_creator_fills_seats_with_bots(open_referee):
    referee = open_referee()
    ada = await creator(referee, players=["Ada", "B", "C", "D"])
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Robo"))
    assert "only the table's creator" in await bo.asks(says.Fill(ada.code, "random"))
    assert "unknown bot" in await ada.asks(says.Fill(ada.code, "genius"))
    await ada.asks(says.Fill(ada.code, "random"))
    assert bo.game.bots == {"Robo 2": "random", "Robo 3": "random"}
    await finish(ada, bo)


async def test_a_dropped_seat_waits_until_the_creator_hands_it_to_a_bot(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee)
    assert "only the table's creator" in await bo.asks(says.HandOver(ada.code, 0, "casual"))
    referee.depart(bo.viewer)
    while ada.view.my_turn:
        await ada.plays(BUILT_IN["casual"](ada.game))
    assert ada.game.turn == "Bo" and not ada.view.seats[1].present
    await ada.asks(says.HandOver(ada.code, 1, "casual"))
    await until(lambda: ada.view.my_turn)
    bo = await Person(referee, "bo").enters(says.Follow(ada.code))
    assert bo.view.bot_played and bo.game == ada.game
    assert await bo.asks(says.HandOver(ada.code, 1, None)) is None
    assert not ada.game.bots


async def test_bots_wait_unless_hurried_and_resume_after_a_restart(open_referee):
    referee = open_referee(bot_pause_ms=3_600_000)
    ada, bo = await pair(referee)
    await ada.asks(says.HandOver(ada.code, 0, "casual"))
    assert await ada.plays() == "a bot is playing your seat"
    await bo.asks(says.Hurry(ada.code))
    await until(lambda: bo.view.my_turn)
    await bo.asks(says.HandOver(ada.code, 1, "casual"))
    await referee.keeper.close()
    later = open_referee()
    keeping = asyncio.create_task(later.keeper.maintain())
    await until(lambda: later.tables[ada.code].game.over)
    keeping.cancel()


async def test_bots_alone_leave_an_endless_scene_alone(open_referee):
    referee = open_referee()
    ada = await Person(referee, "ada").enters(
        says.Create(dicebox.new("sixes", ["Ada"]), AllowedAids())
    )
    await ada.asks(says.HandOver(ada.code, 0, "casual"))
    assert referee.tables[ada.code].bot_to_move is None


async def test_leaving(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee)
    await ada.plays()
    await ada.asks(says.Leave(ada.code))
    assert not ada.tables.views and bo.view.i_created and bo.game.bots == {"Ada": "casual"}
    assert "nobody's" in await bo.asks(says.HandOver(bo.code, 0, None))
    await bo.asks(says.Leave(bo.code))
    assert not referee.tables and not open_referee().tables


async def test_leaving_before_the_first_move_opens_the_seat(open_referee):
    ada, bo = await pair(open_referee())
    await bo.asks(says.Leave(ada.code))
    assert not ada.view.started and ada.view.seats[1].open


async def test_codes_cannot_be_guessed_quickly(open_referee):
    referee = open_referee(wrong_codes_per_minute=2)
    ada = await creator(referee)
    for player in ("bo", "cy"):
        assert (
            await Person(referee, player).asks(says.Join("aaaa", "A"))
            == "no table has the code 'AAAA'"
        )
    assert "wait a minute" in await Person(referee, "di").asks(says.Join(ada.code, "Di"))


async def test_the_limits_on_tables(open_referee):
    referee = open_referee(tables=2, tables_per_address=9, tables_per_player=1, table_seats=2)
    create = says.Create(dicebox.new("galilee", ["A", "B"]), AllowedAids())
    ada, bo = await pair(referee)
    cy, di = Person(referee, "cy"), Person(referee, "di")
    assert "2 seats at most" in await cy.asks(
        says.Create(dicebox.new("sixes", [*"ABC"]), AllowedAids())
    )
    all_bots = says.Create(dicebox.new("galilee", ["A", "B"], bots="casual"), AllowedAids())
    assert "a seat for you" in await cy.asks(all_bots)
    await cy.enters(create)
    assert "1 tables at most: leave one" in await ada.asks(create)
    assert "1 tables at most: leave one" in await ada.asks(says.Join(cy.code, "Ada"))
    assert await di.asks(create) == "this server holds 2 tables at most"
    await finish(ada, bo)
    assert await di.asks(create) == "this server holds 2 tables at most"  # they may want a rematch
    referee.tables[ada.code] = evolve(referee.tables[ada.code], touched=int(time.time()) - DAY)
    await di.enters(create)
    assert referee.tables.keys() == {cy.code, di.code}


async def test_a_players_oldest_finished_table_gives_way_to_a_new_one(open_referee):
    ada, bo = await pair(open_referee(tables_per_player=1), "galilee")
    await finish(ada, bo)
    await ada.enters(says.Create(ada.game, AllowedAids()))
    await bo.enters(says.Join(ada.code, "Bo"))
    assert bo.view.started and list(bo.referee.tables) == [ada.code]


async def test_the_limits_on_moves_and_on_space(open_referee, tmp_path):
    ada, _ = await pair(open_referee(table_moves=1))
    await ada.plays()
    assert await ada.plays() == "a table holds 1 moves at most"
    full = open_referee(space=int((tmp_path / "usage").read_bytes()))
    ada = await Person(full, "ada").enters(says.Follow(ada.code))
    assert await ada.plays() == "the server's storage is full"
    assert len(ada.game.history) == 1


async def test_abandoned_tables_are_cleared_away(open_referee):
    referee = open_referee(table_days=3)
    ages = {"ada": 4, "bo": 2, "league": 9, "connected": 4}
    for player, days in ages.items():
        person = await creator(referee, player=player)
        await person.asks(says.NameTable(person.code, "Sundays" if player == "league" else None))
        table = referee.tables[person.code]
        referee.tables[person.code] = evolve(table, touched=int(time.time()) - days * DAY)
        if player != "connected":
            referee.depart(person.viewer)
    keeping = asyncio.create_task(referee.keeper.maintain())
    await until(lambda: len(referee.tables) == 3)
    keeping.cancel()
    assert {table.creator for table in referee.tables.values()} == {"bo", "league", "connected"}


async def test_nobody_sees_a_move_before_it_is_on_disk(open_referee, monkeypatch):
    ada, bo = await pair(open_referee())
    writing, written, save = threading.Event(), threading.Event(), TableStore.save

    def slowly(*arguments):
        writing.set()
        written.wait(60)
        save(*arguments)

    monkeypatch.setattr(TableStore, "save", slowly)
    move = asyncio.create_task(ada.plays())
    await until(writing.is_set)
    assert not ada.game.history and not bo.game.history
    written.set()
    await move
    assert len(bo.game.history) == 1


async def test_a_move_that_cannot_be_saved_does_not_count(open_referee, tmp_path):
    ada, bo = await pair(open_referee())
    used = shutil.copy(tmp_path / "usage", tmp_path / "before").read_bytes()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        database.execute(
            "CREATE TRIGGER t BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, ''); END"
        )
        assert await ada.plays() == "the server could not save that, so it does not count"
        assert not bo.game.history and (tmp_path / "usage").read_bytes() == used
        assert open_referee().tables[ada.code].version == 0
        database.execute("DROP TRIGGER t")
    assert await ada.plays() is None


async def test_an_unreadable_table_is_reported_and_left(open_referee, tmp_path, caplog):
    referee = open_referee()
    (ada, _), other = await pair(referee), await creator(referee, player="cy")
    await ada.plays()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database, database:
        database.execute("UPDATE moves SET dice = '7'")
        database.commit()
        assert open_referee().tables.keys() == {other.code}
        assert database.execute("SELECT count(*) FROM tables").fetchone() == (2,)
    assert f"table {ada.code} is unreadable" in caplog.text


@pytest.mark.parametrize("cause", ["a failed write", "a full server"])
async def test_bots_say_why_they_are_held_up_and_carry_on(open_referee, monkeypatch, cause):
    monkeypatch.setattr("dicebox.tables.referee.bots.RETRY_SECONDS", 0.01)
    ada, bo = await pair(open_referee())
    await ada.asks(says.HandOver(ada.code, 1, "casual"))
    failures, claim = [], StorageUsage.claim

    def failing(usage, growth):
        if ada.game.turn == "Bo":
            failures.append(growth)
            raise OSError if cause == "a failed write" else dicebox.SaveError("it is full")
        claim(usage, growth)

    with monkeypatch.context() as patch:
        patch.setattr(StorageUsage, "claim", failing)
        while ada.view.my_turn:
            await ada.plays(BUILT_IN["casual"](ada.game))
        await until(lambda: len(failures) > 2)
        assert str(bo.view.stalled) == str(ada.view.stalled) != "None"
    await until(lambda: ada.view.my_turn)
    assert ada.view.stalled is None


async def test_a_bot_stops_thinking_when_its_table_goes(open_referee):
    thinking = []

    async def for_ever(bot, game, player):
        thinking.append(asyncio.current_task())
        await asyncio.Event().wait()

    ada = await creator(open_referee(choose=for_ever), players=["Ada"])
    await ada.asks(says.HandOver(ada.code, 0, "champion"))
    await until(lambda: thinking)
    await ada.asks(says.Leave(ada.code))
    await until(thinking[0].cancelled)


async def test_a_table_is_told_while_its_bot_takes_long(open_referee, monkeypatch):
    monkeypatch.setattr("dicebox.tables.referee.bots.THINKING_SECONDS", 0)
    solved = asyncio.Event()

    async def slow(bot, game, player):
        await solved.wait()
        solved.clear()
        monkeypatch.setattr("dicebox.tables.referee.bots.THINKING_SECONDS", PATIENCE)
        return str(game.moves[0])

    ada = await creator(open_referee(choose=slow), players=["Ada"])
    await ada.asks(says.HandOver(ada.code, 0, "champion"))
    await until(lambda: ada.view.thinking)
    assert wording.status(ada.view)[0].startswith("Ada is working out the odds")
    version = ada.view.version
    solved.set()
    await until(lambda: ada.view.version > version and not ada.view.thinking)


async def test_head_starts_and_duplicate_dice_follow_the_seats(open_referee):
    referee = open_referee()
    options = {"events": ["100m"], "scores": {"Friend": 12}, "duplicate": True}
    like = dicebox.new("decathlon", ["Ada", "Friend"], **options)
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids()))
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    assert ada.game.scores == bo.game.scores == {"Ada": 0, "Bo": 12}
    await finish(ada, bo)
    assert ada.game.options.duplicate and not dice_were_typed(ada.game)
    assert ada.game == open_referee().tables[ada.code].game


async def test_marks_are_taken_at_a_table_with_real_dice(open_referee):
    ada, bo = await pair(open_referee(), typed_dice=True)
    assert await ada.plays("mark 20") is None and await bo.plays("mark -3") is None
    assert open_referee().tables[ada.code].game.scores == ada.game.scores == {"Ada": 20, "Bo": -3}


async def test_a_share_code_holds_the_seed_only_once_the_game_is_over(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee)
    await ada.plays()
    shared, seed = dicebox.loads(dicebox.share(ada.game)), referee.tables[ada.code].game.seed
    assert shared.seed != seed and shared.dice == ada.game.dice
    await finish(ada, bo)
    assert dicebox.loads(dicebox.share(ada.game)).seed == seed


async def test_the_creator_directs_a_scene_and_a_newcomer_gets_a_seat(open_referee):
    referee = open_referee(table_seats=3, bot_pause_ms=3_600_000)
    ada, bo = await pair(referee, "sixes", undo=True)
    assert await ada.plays("call Bo") is None
    assert "only the game master" in await bo.plays("pool Bo 100")
    assert await ada.plays("pool Bo 2") is None
    assert "of your own" in await bo.asks(says.Undo(bo.code, bo.view.version))
    assert await ada.asks(says.Undo(ada.code, ada.view.version)) is None
    assert await ada.plays("join Mo 5") is None and bo.game.bots == {"Mo": "casual"}
    assert await ada.plays("join Di") == "a table has 3 seats at most"
    assert await ada.plays("leave Bo") is None
    stranger = await Person(referee, "cy").enters(says.Join(ada.link, "Cy"))
    mo = await Person(referee, "mo").enters(says.Join(ada.link, "mo"))
    assert (stranger.view.mine, mo.view.mine, mo.game.bots) == (None, 2, {})
    assert bo.game == mo.game and mo.game.pools == {"Ada": 4, "Bo": 9, "Mo": 5}
    assert open_referee().tables == referee.tables


async def test_a_correction_keeps_the_others_turns_though_they_play_on_meanwhile(open_referee):
    like = dicebox.new("decathlon", ["Ada", "Bo"], events=["discus"], order="seats")
    ada = await Person(referee := open_referee(), "ada").enters(
        says.Create(like, AllowedAids(typed_dice=True))
    )
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    await ada.plays("mark 10")
    await bo.plays("roll", (6, 6, 1, 1, 1)), await bo.plays("keep 6 6"), await bo.plays("stop")
    asked = correction_form(bo.tables.matches[bo.code], 1).send({"faces": "64111"})
    asked = asked.send({})  # the keep cannot stand
    await ada.plays("mark 20")
    [keep] = [move for move in asked.fields[0].choices if move == "keep 4 6"]
    asked.send({"move": keep}).send(lambda _outcome: None)
    await bo.pending
    assert [str(record.move) for record in ada.game.history][2:] == ["keep 4 6", "stop", "mark 20"]
    theirs = says.Correct(bo.code, bo.view.version, 0, "12")
    assert await bo.asks(theirs) == "only the table's creator can do that"
