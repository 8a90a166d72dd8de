"""`dicebox admin`, and keys that the host takes back."""

import asyncio
import json
import stat
import tarfile
import threading
from pathlib import Path

import pytest

import dicebox
from dicebox.server.host.backup import _at_one_moment
from dicebox.server.ssh.keys import player_of
from dicebox.tables import protocol as says
from dicebox_tui.cli import run_command
from tests.server.hosting import Player, command, connect, new_key, until
from tests.server.seating import Person, creator, finish, pair


@pytest.fixture
def data(tmp_path):
    return tmp_path / ("a path too long for a socket " * 4) / "data"


@pytest.fixture
def admin(data, capsys):
    async def run(*words):
        capsys.readouterr()
        line = ["admin", *map(str, words), "--data", str(data)]
        status, printed = await asyncio.to_thread(run_command, line), capsys.readouterr()
        return printed.err if status else printed.out

    return run


async def test_the_host_sees_tells_kicks_and_bans(serve, admin, data):
    assert "no server is running" in await admin("who")
    server, key = await serve(), new_key()
    assert stat.S_IMODE((data / "admin.sock").stat().st_mode) == 0o600
    ada = await creator(server.services.referee)
    bo = await Player.arrive(server.port, key, "bo")
    await bo.joins(ada.code)
    await ada.plays()
    row = (await admin("who")).splitlines()[2].split()
    assert row == ["Bo", player_of(key)[:14], "here", "127.0.0.1", ada.code]
    assert await admin("say", "back", "[/] soon") == "2 players were told.\n"
    await bo.sees(r"The host says: “back \[/\] soon”")
    assert "control character" in await admin("say", "\x1b[2J")
    assert "nobody here is called 'Cy'" in await admin("kick", "Cy")
    assert "dicebox admin kick PLAYER" in await admin("kick")

    await admin("kick", "bo")
    status, parting = await bo.ended()
    assert status == 1 and "The host has disconnected you" in parting
    bo = await Player.arrive(server.port, key, "bo")
    assert await admin("ban", row[1]) == "Bo is banned.\n"
    assert "banned you" in (await bo.ended())[1] and ada.game.bots == {"Bo": "casual"}

    server = await serve()
    assert "banned you" in (await command(server, key, "export")).stderr
    assert json.loads(await admin("who", "--json"))[-1]["state"] == "banned"
    assert await admin("unban", "Bo") == "Bo may come back.\n"
    assert (await command(server, key, "export")).exit_status == 0


async def test_a_banned_guest_cannot_come_back_as_another(open_referee):
    referee = open_referee()
    guest, twin = Person(referee, "guest-1", sort="guest"), Person(referee, "bo")
    second = Person(referee, "guest-3", sort="guest")
    await twin.asks(says.Introduce("guest-1"))
    await guest.asks(says.Introduce("Pest"))
    await referee.door.ban("guest-1")
    assert "banned" in await guest.asks(says.Introduce("Saint")) and not twin.viewer.dismissed
    assert second.viewer.dismissed
    with pytest.raises(dicebox.DiceboxError, match="banned"):
        Person(referee, "guest-2", sort="guest")
    await Person(referee, "cy").asks(says.Introduce("Pest"))
    with pytest.raises(dicebox.DiceboxError, match=r"several players.*guest-1, cy"):
        referee.door.kick("pest")
    await referee.door.unban("Pest")
    assert referee.door.bans == {}


async def test_a_backup_taken_in_mid_move_restores(serve, admin, data, tmp_path):
    server, key = await serve(), new_key()
    fingerprint, referee = server.fingerprint, server.services.referee
    await (await Player.arrive(server.port, key)).moves_alone()  # so it is only in the journal
    own = (await command(server, key, "export")).stdout
    ada, bo = await pair(referee)
    await ada.plays()
    await bo.asks(says.Say(ada.code, "good luck"))
    before, writing, resume = referee.tables[ada.code], threading.Event(), threading.Event()

    def pause_half_way(statement):
        if statement.startswith("INSERT INTO moves"):
            writing.set()
            resume.wait(60)

    referee._store._database.set_trace_callback(pause_half_way)
    move = asyncio.create_task(ada.plays("keep"))
    await until(writing.is_set)
    archive = tmp_path / "all.tar.gz"
    assert "The backup is in" in await admin("backup", archive)
    resume.set()
    assert await move is None and stat.S_IMODE(archive.stat().st_mode) == 0o600
    assert "outside" in await admin("backup", data / "host_key")
    assert "cannot write" in await admin("backup", tmp_path / "nowhere/all.tar.gz")

    with tarfile.open(archive) as backup:
        backup.extractall(restored := tmp_path / "restored", filter="data")
    server = await serve(folder=restored)
    assert server.fingerprint == fingerprint and server.services.referee.tables == {
        ada.code: before
    }
    assert (await command(server, key, "export")).stdout == own
    back = [Person(server.services.referee, player) for player in ("ada", "bo")]
    await finish(*[await person.enters(says.Follow(ada.code)) for person in back])
    assert b"good luck" in back[0].heard


def test_files_that_change_as_they_are_read_are_read_again(tmp_path, monkeypatch):
    journal, session = tmp_path / "session.journal", tmp_path / "session.json"
    journal.write_text("a move")
    session.write_text("before it")
    read = Path.read_bytes

    def folding_in(path):
        content = read(path)
        if path == journal:
            session.write_text("after it")
            journal.unlink()
        return content

    monkeypatch.setattr(Path, "read_bytes", folding_in)
    found = {path: content for path, (content, _) in _at_one_moment(tmp_path).items()}
    assert found == {session: b"after it"}


@pytest.mark.parametrize("line", ["", 'expiry-time="20200101" {key}'], ids=["removed", "expired"])
async def test_a_key_that_is_no_longer_admitted_is_disconnected(serve, tmp_path, monkeypatch, line):
    monkeypatch.setattr("dicebox.server.server.KEY_CHECK_SECONDS", 0.05)
    keys = new_key(), new_key()
    hers, his = (key.export_public_key().decode() for key in keys)
    (listed := tmp_path / "keys").write_text(hers + his)
    server = await serve(listed)
    ada, bo = [await Player.arrive(server.port, key) for key in keys]
    async with connect(server.port, keys[1]) as idle, connect(server.port, keys[1]) as importing:
        upload = await importing.create_process("import")
        listed.write_text(hers + line.format(key=his))
        assert "no longer admitted" in (await bo.ended())[1]
        assert "no longer admitted" in (await idle.run("export")).stderr
        assert "no longer admitted" in await upload.stderr.read()
    await ada.moves_alone()
