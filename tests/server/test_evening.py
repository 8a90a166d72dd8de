"""An evening among friends, and a player's own day, on their screens."""

import csv
import io
import os
import signal

import pytest

import dicebox
from dicebox.profile.daily_log import DailyLog
from dicebox.profile.folder import Folder
from dicebox.server.ssh.keys import player_of
from dicebox.tables import protocol as says
from dicebox.tables.views import AllowedAids
from dicebox.training.daily_game import today
from tests.server.hosting import (
    BACK_TAB,
    DOWN,
    ENTER,
    ESCAPE,
    RIGHT,
    TAB,
    UP,
    Player,
    apps,
    at_the_app,
    command,
    connect,
    new_key,
    until,
)
from tests.server.seating import Person, pair
from tests.tui.driving import decathlon, typed_for

HURDLES_ONLY = f"{DOWN * 6}a{RIGHT * 5} "
MY_TURN = "Your turn!|À vous"


async def play_out(table, *players):
    """Whoever is to move makes a move."""
    while not table().game.over:
        mover, version = players[table().game.seat], table().version
        await mover.sees(MY_TURN)
        mover.press(typed_for(table().game))
        await until(lambda version=version: table().version > version, lambda p=mover: p.text)
        if table().game.over or players[table().game.seat] is not mover:
            await mover.loses(MY_TURN)  # or this turn's badge could pass for the next one's


async def test_friends_meet_chat_play_and_play_again(serve):
    server = await serve()
    ada = await Player.arrive(server.port, new_key(), "ada")
    bo = await Player.arrive(server.port, new_key(), "bo", LANG="fr_FR.UTF-8")
    cy = await Player.arrive(server.port, user="cy")
    await ada.sees(f"(?s)Here now: Bo, Cy.*{ada.key.get_fingerprint().replace('+', '.')}")
    code = await ada.creates("decathlon", HURDLES_ONLY)
    await cy.does("u", "(?s)Who is here.*Ada")
    await cy.does(ESCAPE, "Watch a table")
    assert code not in cy.text + bo.text
    await ada.does("l", r"\* lists it")
    await ada.does("*", "Anyone on this server")
    assert not server.services.referee.tables[code].listed
    ada.press("y")
    await bo.sees(f"(?s)Tables publiques.*{code}.*1 place libre")
    await cy.does("w" + code + ENTER, "Watching: Cy")
    await bo.does(DOWN + ENTER + ENTER, rf"\A.*{code}")

    await cy.does("/[b]go[/] Bo" + ENTER, r"Cy \(watching\)  \[b\]go\[/\] Bo")
    await ada.sees(r"(?s)Cy \(watching\): “\[b\]go\[/\] Bo”.*Chat \(1\)")
    await ada.does("/" + TAB + DOWN + ENTER, "The chat is muted")
    await cy.does("again" + ENTER, r"\(watching\)  again")
    await bo.does("/bonsoir" + ENTER + ESCAPE, "Tchat  Échap")
    await ada.sees("Bo  bonsoir")
    assert "again" not in ada.text
    for player in (ada, cy):
        player.press(ESCAPE)

    tables = server.services.referee.tables
    await play_out(lambda: tables[code], ada, bo)
    await ada.sees("Rematch")
    first = tables[code].game
    await ada.does("a", "Waiting for Bo")
    await bo.sees("Ada propose une revanche")
    await cy.sees("Ada offers a rematch")
    await bo.does("a", "Partie suivante")
    await cy.sees("Next game: Decathlon")
    assert list(tables) == [code] and tables[code].game.options == first.options
    for player in (ada, bo):
        [row] = csv.DictReader(io.StringIO((await command(server, player.key, "history")).stdout))
        assert dicebox.loads(row["code"]) == first
    async with connect(server.port, ada.key) as german:
        sent = await german.run("history --excel", env={"LC_NUMERIC": "de_DE"}, encoding=None)
    assert sent.stdout.startswith(b"\xef\xbb\xbffinished;kind;result;code;score ")


async def test_a_game_master_runs_an_evening_at_one_table(serve):
    server = await serve()
    ada, bo, cy = [await Player.arrive(server.port, new_key(), n) for n in ("ada", "bo", "cy")]
    await ada.does("n" + DOWN * 2 + ENTER, "Run by +Ada")
    code = (await ada.does(ENTER, r"(?s)type the code (\w{4}).*Ada \(game master\)"))[1]
    await bo.does(code.lower() + ENTER, r"Bo +● you")
    await cy.joins(code)
    await bo.sees("Your turn!")
    await bo.does(RIGHT, "only the game master changes a pool")
    await bo.does(">", "The game master sets up")
    await bo.does(ENTER, "Bo rolls")
    await ada.sees("Bo rolls")
    await ada.does("l" + ENTER + "6 6 1 1 1 1" + ENTER, "2 effects")
    await bo.sees("(?s)2 effects.*has corrected a throw")
    await cy.does("#a bell rings" + ENTER, "“a bell rings”")
    await ada.sees("a bell rings")
    await ada.does(">Ogre" + ENTER, "(?s)Ogre.*Scene 2 begins")
    await bo.sees(rf"(?s)\A.*{code}.*Ogre")
    await bo.does("s", "Bo passes")
    await cy.sees("Bo passes")
    await cy.does("v", "(?s)Recap of the evening.*Scene 1 · Round 1.*a bell rings")
    [row] = csv.DictReader(io.StringIO((await command(server, cy.key, "history")).stdout))
    assert dicebox.loads(row["code"]).dice == (6, 6, 1, 1, 1, 1)
    assert list(server.services.referee.tables) == [code]


async def test_with_real_dice_a_player_corrects_only_their_own_throws(open_referee, data):
    referee = open_referee()
    ada, bo = await pair(referee, "galilee", typed_dice=True)
    for person in (ada, bo):
        await person.plays("roll", (2, 2))
        await person.plays(person.game.moves[0])
    async with at_the_app(referee, data, "bo") as player:
        await player.burst("enter")
        await player.until(player.app.table_tabs.shown)
        await player.burst("l", "home", "enter")
        assert "Only the table's creator corrects" in player.words
        await player.burst("escape", "l", "enter", *"44", "enter")
        await player.until(lambda: "no longer stand" in player.words)
        await player.burst("y")
        await player.until(lambda: player.app.screen is player.app.main)
    assert [record.dice for record in ada.game.history if record.dice] == [(2, 2), (4, 4)]


async def test_a_lone_player_finishes_a_decided_game_at_a_table(open_referee, data):
    referee = open_referee()
    like = decathlon("hurdles", ["Ada", "Hal"], scores={"Ada": 50}, bots={"Hal": "casual"})
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids()))
    async with at_the_app(referee, data, "ada") as player:
        await player.burst("enter")
        await player.until(lambda: "The game is decided" in player.text)
        await player.burst("f", "y")
        await player.until(lambda: ada.game.over)
    assert ada.game.winners == ("Ada",)


async def test_keys_typed_ahead_at_a_table_are_all_played(serve):
    server = await serve(move_gap_ms=0)
    ada = await Player.arrive(server.port, new_key())
    code = await ada.creates("decathlon", HURDLES_ONLY + DOWN + RIGHT)
    await ada.does(ENTER + ENTER, "Your turn!")
    ada.press("rrrr")
    await until(lambda: len(server.services.referee.tables[code].game.history) == 4)


async def test_a_key_that_came_just_before_the_turn_is_refused_visibly(serve):
    server, before = await serve(), apps()
    bo = await Player.arrive(server.port, new_key(), "bo")
    [process] = apps() - before
    ada = await Player.arrive(server.port, new_key(), "ada")
    await bo.joins(code := await ada.creates("galilee"))
    await ada.sees("Your turn!")
    os.kill(process.pid, signal.SIGSTOP)  # so that the key and Ada's move reach it together
    bo.press(ENTER)
    await ada.does(ENTER, "Ada rolls")
    os.kill(process.pid, signal.SIGCONT)
    table = server.services.referee.tables
    await until(lambda: table[code].version == 2 or "did not count" in bo.text, lambda: bo.text)


async def test_a_newcomer_is_welcomed_once_and_the_daily_is_ranked(serve):
    server, key = await serve(), new_key()
    ada = await Player.arrive(server.port, key, "laptop")
    other = await Player.arrive(server.port)
    await ada.does(ENTER, "(?s)Welcome to dicebox.*Your name +Laptop")
    await ada.does("Ada" + ENTER, "(?s)Score sheet.*Ada")
    await other.sees("Here now: Ada")
    ada.press("q")
    await ada.ended()
    daily = dicebox.autoplay(dicebox.daily("Ada"), "casual")
    folder = server.config.data.folder_of(player_of(key))
    DailyLog(Folder(folder), "Ada").save(today(), daily.undo())
    ada = await Player.arrive(server.port, key)
    await ada.does(TAB * 3 + ENTER, "1500 metres")
    ada.press("k")
    await other.does(BACK_TAB * 2, rf"1\D+Ada +{daily.scores['Ada']}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "ascii"])
async def test_export_and_import_as_powershell_passes_them_on(serve, encoding):
    server, key = await serve(), new_key()
    game = dicebox.new("galilee", ["Zoé", "🎲"]).play("roll")
    message = f"Look at this:\r\n> {dicebox.share(game)}\r\n"
    assert (await command(server, key, "import", message)).exit_status == 0
    exported = (await command(server, key, "export")).stdout
    assert exported.isascii()
    async with connect(server.port, other := new_key()) as connection:
        piped = exported.replace("\n", "\r\n").encode(encoding)
        assert (await connection.run("import", input=piped, encoding=None)).exit_status == 0
    assert dicebox.loads((await command(server, other, "export")).stdout)["galilee"] == game


async def test_an_export_under_an_unknown_key_names_the_key(serve):
    key = new_key()
    assert key.get_fingerprint() in (await command(await serve(), key, "export")).stderr


async def test_the_screen_shows_absences_the_limit_and_which_table_waits(serve):
    server = await serve()
    ada, bo = [await Player.arrive(server.port, new_key(), name) for name in ("ada", "bo")]
    await ada.does("n" + DOWN + ENTER, "The first person is you")
    code = (await ada.does(f"{DOWN}Bo{UP * 2}{RIGHT}{ENTER}", r"type the code (\w{4})"))[1]
    await ada.sees("(?s)Bo +invited.*over 1 min")
    await bo.sees("Ada invites you")
    await bo.does(ENTER + ENTER, rf"(?s)\A.*{code}.*1 min a turn · \d+ s left")
    await ada.does("z", f"Table {code} waits")
    ada.drop()
    await bo.sees("Ada ○ away")
    ada = await Player.arrive(server.port, ada.key)
    await bo.loses("Ada ○ away")
    await ada.does(BACK_TAB * 2 + "!" + ENTER, "Bo will never be let back")
    ada.press("y")
    await bo.sees(f"You were removed from table {code}")


@pytest.mark.parametrize("size", [(80, 24), (100, 40), (160, 48)])
async def test_the_chat_keeps_a_draft_and_in_a_large_window_covers_nothing(serve, size):
    server = await serve()
    ada = await Player.arrive(server.port, new_key(), size=size)
    await ada.creates("galilee")
    await ada.does(ENTER + ENTER, r"Robo casual bot")
    await ada.does("/hello" + ENTER, "Ada  hello")
    await ada.does("half a", "half a")
    await ada.does(ESCAPE, "My own game|Esc Table")
    assert ("Ada  hello" in ada.text) == (size != (80, 24))
    dice = ada.text.count("●")
    await ada.does("/ thought", "half a thought")
    assert size == (80, 24) or ada.text.count("●") == dice


async def test_a_forced_keep_plays_itself_at_a_table(serve):
    server = await serve(move_gap_ms=0)
    ada = await Player.arrive(server.port, new_key())
    code = await ada.creates("decathlon", HURDLES_ONLY + DOWN + RIGHT)
    await ada.does(ENTER + ENTER, "Your turn!")
    await ada.does("r" * 6, "Ada keeps")
    moves = [record.move for record in server.services.referee.tables[code].game.history]
    assert moves[:7] == ["roll"] * 6 + ["keep"]
