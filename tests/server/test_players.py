"""The app over SSH, as players meet it."""

import asyncio
import json
from itertools import cycle, islice

import pytest

import dicebox
from dicebox.pages.glyphs import Glyphs
from dicebox.server.ssh.environment import client_glyphs
from dicebox.server.ssh.keys import player_of
from tests.server.hosting import (
    DELETE,
    DOWN,
    ENTER,
    ESCAPE,
    PATIENCE,
    RIGHT,
    TAB,
    Player,
    command,
    connect,
    new_key,
    until,
)

ALLOW_ALL = f"{DOWN * 3} {RIGHT} {RIGHT} "


async def own_moves(server, key):
    return len(dicebox.loads((await command(server, key, "export")).stdout)["sixes"].history)


async def two_at_a_table(server, kind="galilee", fields="", bo_name="bo"):
    ada = await Player.arrive(server.port, new_key(), "ada")
    bo = await Player.arrive(server.port, new_key(), bo_name)
    code = await ada.creates(kind, fields)
    await bo.joins(code)
    await ada.sees("Your turn!")
    return ada, bo, code


async def test_each_client_has_its_own_language_size_and_colours(serve):
    server = await serve()
    french = await Player.arrive(server.port, LANG="fr_CA.UTF-8", COLORTERM="truecolor")
    plain = await Player.arrive(server.port, term="xterm", size=(100, 30), LC_ALL="C")
    await french.sees(r"Décathlon  Galilée  Compte tes 6 .* Règles  Tables +\? Aide")
    await plain.sees(r"\n\+- Tables -{89}\+\n")
    assert plain.output.isascii() and b"38;2;" not in plain.output and b"38;5;" not in plain.output
    assert b"38;2;" in french.output
    plain.screen.resize(24, 70)
    plain.process.change_terminal_size(70, 24)
    await plain.sees(r"\n\+- Tables -{59}\+\n")


@pytest.mark.parametrize(
    ("environment", "glyphs"),
    [
        ({}, Glyphs.UNICODE),
        ({"LANG": "fr_FR", "LC_CTYPE": "UTF-8"}, Glyphs.UNICODE),
        ({"LANG": "fr_FR.ISO-8859-1"}, Glyphs.ASCII),
        ({"LANG": "de_DE.utf8", "TERM": "linux"}, Glyphs.CONSOLE),
        ({"TERM": "vt100"}, Glyphs.ASCII),
    ],
)
def test_glyphs_follow_the_clients_locale(environment, glyphs):
    assert client_glyphs(environment) is glyphs


async def test_a_player_is_their_key_and_resumes_after_a_restart(serve, data):
    server, key = await serve(), new_key()
    ada = await Player.arrive(server.port, key, "ada")
    await ada.sees("Welcome, Ada!")
    settings = data / "players" / player_of(key) / "settings.json"
    rolled = await ada.moves_alone()
    assert json.loads(settings.read_text())["animation"] is False
    server = await serve()
    assert (await ada.ended())[1] == "The server is stopping; your games are saved."
    await (await Player.arrive(server.port, key, "other")).sees(rolled)
    await (await Player.arrive(server.port, new_key(), "ada")).sees("Welcome, Ada!")


async def test_a_guest_comes_back_by_their_code_to_their_own_games_and_seats(serve, data):
    server = await serve()
    guest = await Player.arrive(server.port)
    own = (await guest.sees(r"To come back as yourself, type (\S+)\."))[1]
    rolled = await guest.moves_alone()
    await guest.does(TAB * 3, "Welcome")
    await guest.creates("galilee")
    guest.press("q")
    status, parting = await guest.ended()
    assert status == 0 and own in parting
    server = await serve()
    back = await Player.arrive(server.port, user="zoe")
    await back.does(f"\x1b[200~{own}\x1b[201~", "Your name")  # pasted
    await back.does(ENTER, "Are you Ada")
    await back.does("y", f"(?s)Ada .*● you.*{own}")
    await back.does(TAB * 3, rolled)
    async with connect(server.port, None, own.lower()) as connection:
        assert dicebox.loads((await connection.run("export")).stdout)["sixes"].history
    async with connect(server.port, None, "KQ7M-X4TP-9BCD") as connection:
        assert "No guest has this code" in (await connection.run("export")).stderr
    assert len(list(data.glob("players/*"))) == 1
    stored = b"".join(path.read_bytes() for path in data.rglob("*") if path.is_file()).upper()
    assert own.encode() not in stored and own.replace("-", "").encode() not in stored


async def test_a_newer_connection_takes_over_the_players_own_games(serve):
    server, key = await serve(), new_key()
    older = await Player.arrive(server.port, key)
    await older.sees("Welcome")
    await older.does(TAB * 3 + "s", "Ada passes")
    newer = await Player.arrive(server.port, key)
    await older.sees("Your own games carry on in your newer connection")
    await newer.sees("Ada passes")
    await older.does("ss" + ENTER, "Ada rolls")
    await newer.does(ENTER, "Ada rolls")
    assert await own_moves(server, key) == 2
    assert "open elsewhere" not in newer.text


async def test_each_import_keeps_the_games_that_it_replaces(serve, data):
    server, key = await serve(), new_key()
    for name in ("Ada", "Cy", "Di"):
        game = dicebox.new("galilee", [name, "Bo"]).play("roll")
        await command(server, key, "import", dicebox.dumps(game))
    kept = [dicebox.load(path)["galilee"] for path in data.glob("players/*/saves/*.json")]
    assert sorted(game.players[0] for game in kept) == ["Ada", "Cy"]


async def test_export_and_import(serve):
    server, key = await serve(), new_key()
    assert dicebox.loads((await command(server, key, "export")).stdout) == dicebox.Session()
    first = dicebox.Session(
        [dicebox.new(k, ["Zoé", "Bo"]).play("roll") for k in ("galilee", "sixes")]
    )
    done = await command(server, key, "import", dicebox.dumps(first))
    assert (done.exit_status, done.stderr) == (
        0,
        f"Imported: Galilée and Compte tes 6. Your SSH key: {key.get_fingerprint()}\n",
    )
    player = await Player.arrive(server.port, key)
    second = dicebox.new("galilee", ["Cy", "Di"])
    done = await command(server, key, "import", dicebox.dumps(second))
    assert "saved as “Before import”" in done.stderr
    await player.does("o", "Before import +All tabs +Zoé")
    refused = await command(server, key, "import", dicebox.dumps(first)[:-30])
    assert refused.exit_status == 1 and refused.stderr.startswith("Cut short at line")
    exported = dicebox.loads((await command(server, key, "export")).stdout)
    assert (exported["galilee"], exported["sixes"]) == (second, first["sixes"])


async def test_a_table_from_its_creation_to_a_bot_taking_over(serve):
    server = await serve()
    ada, bo, code = await two_at_a_table(server)
    cy = await Player.arrive(server.port, user="cy")
    await cy.does("w" + code + ENTER, "You have asked")
    await ada.sees("Cy asks to come in. Press a.")
    await ada.does("a", "Let them in")
    await ada.does(ENTER, "Cy is watching")
    await cy.sees(rf"\A.*{code}")
    await bo.does(ENTER, "It is Ada's turn")
    assert (ada.bells, bo.bells) == (2, 0)
    rolled = (await ada.does(ENTER, r"Ada rolls \d"))[0]
    await bo.sees(rolled)
    await cy.sees(rolled)
    assert (ada.bells, bo.bells, cy.bells) == (2, 1, 1)
    bo.drop()
    await ada.sees("Bo is away; the seat waits")
    await ada.does("=", "Which seat")
    await ada.does(ENTER, "Who plays for Bo")
    await ada.does(ENTER, "Your turn!")
    await ada.does(ESCAPE, "(?s)Bo +casual bot.*Watching: Cy")
    bo = await Player.arrive(server.port, bo.key)
    await bo.does("=", "Who plays for Bo")
    bo.press(ENTER)
    await ada.sees("Bo +● here")
    await bo.does("z", "Robo")  # his own game
    await ada.does(DELETE, "Give up your seat")
    await ada.does("y", "Welcome")


async def test_a_table_without_aids_refuses_their_keys(serve):
    ada, bo, _ = await two_at_a_table(await serve(), "decathlon")
    await ada.does("h", "allows no hints")
    await ada.does("d", "allows no typed dice")
    await ada.does("w", "save a copy of this game once it is over")
    await ada.does(ENTER + "u", "Ada rolls")
    await ada.does("u", "allows no undo")
    await bo.does("v", "allows no hints")


async def test_a_table_with_aids(serve):
    server = await serve()
    ada, bo, code = await two_at_a_table(server, "decathlon", ALLOW_ALL)
    await ada.does("d6" + ENTER, "Ada rolls 6")
    await bo.sees("Ada rolls 6")
    ada.press("u")
    await bo.loses("Ada rolls 6")
    await ada.sees("Your turn!")
    await ada.does("5" + ENTER, "Ada rolls 5")
    ada.press("v")  # a review in mid-game is a hint
    await until(lambda: {"hints", "undo"} <= server.services.referee.tables[code].game.tags)


async def test_bots_that_solve_play_from_another_process_and_records_are_kept(serve, data, caplog):
    server, key = await serve(), new_key()
    ada = await Player.arrive(server.port, key)
    only_first_event = DOWN * 6 + "* "
    code = await ada.creates("decathlon", only_first_event)
    await ada.does(ENTER + DOWN + DOWN + ENTER, "Your turn!")
    tables = server.services.referee.tables
    for key_pressed in islice(cycle("rk"), 20 * PATIENCE):  # out of turn, they are refused
        if (table := tables[code]).game.over:
            break
        ada.press(key_pressed)
        await asyncio.sleep(0.05)
    assert table.game.bots == {"Robo": "champion"} and "gave no move" not in caplog.text
    records = data / "players" / player_of(key) / "records.json"
    await until(records.exists)
    [best] = json.loads(records.read_text())["bests"]
    assert (best["player"], best["score"], best["aids"]) == ("Ada", table.game.scores["Ada"], [])
    await ada.does("w" + ENTER, "Saved as")
    assert dicebox.load(*records.parent.glob("saves/*.json")) == table.game
    await ada.does("n" + ENTER, "(?s)Next game.*Robo +‹ champion bot")
    again = await Player.arrive(server.port, key)
    await again.sees(rf"(?s)Your tables.*{code} Decathlon.*wins?!")
    await again.does(f"{code}{DOWN}Bo{ENTER}", "You already sit here as Ada")


async def test_markup_in_names_and_notes_stays_text(serve):
    server = await serve()
    name = "[/][link=x]b"
    ada, bo, _ = await two_at_a_table(server, "sixes", f"{DOWN * 4}{RIGHT * 2} ", name)
    await until(lambda: f"{name} has joined" in ada.text, lambda: ada.text)
    await ada.does("d666666" + ENTER, "6 effects")
    await ada.does(" ", "what happens")
    ada.press("\x1b[200~\x1b]0;x\x07\x9b2J\x1b[201~")
    await ada.does("\x15[/]@click [red]x" + ENTER, "5 effects")
    await bo.does("l", r"\[/\]@click \[red\]x")
    assert b"\x1b]0" not in bo.output + ada.output
