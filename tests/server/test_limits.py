"""Each limit, and the words that it is refused with."""

import asyncio
import socket

import asyncssh
import pytest

import dicebox
from dicebox.profile.finished import keep
from dicebox.server.acceptor import listen, origin_of
from dicebox.server.processes.jobs import Visitor
from dicebox.server.processes.priority import BACKGROUND_NICENESS, PLAYER_NICENESS
from dicebox.tables import limits
from dicebox.tables.folders import DataFolder, PlayerFolder, space_of
from tests.server.hosting import ENTER, HOST, TAB, Player, apps, connect, new_key, until

SAVE = dicebox.dumps(dicebox.new("galilee", ["Ada", "Bo"]))


@pytest.mark.parametrize(
    ("limit", "refusal"),
    [
        ("connections", r"The server is full \(the limit is 2\)"),
        ("connections_per_address", r"from your address \(the limit is 2\)"),
    ],
)
async def test_connections(serve, limit, refusal):
    server = await serve(**{limit: 2})
    async with connect(server.port) as first, connect(server.port):
        with pytest.raises(asyncssh.DisconnectError, match=refusal):
            await connect(server.port)
        first.close()
        await until(lambda: len(server.acceptor.tasks) == 1)
        async with connect(server.port):
            pass


async def test_connection_rate(serve):
    server = await serve(connections_per_minute=1)
    async with connect(server.port):
        pass
    with pytest.raises(asyncssh.DisconnectError, match=r"in a minute \(the limit is 1\)"):
        await connect(server.port)


def test_an_allowance_comes_back_with_time(monkeypatch):
    per_minute, now = limits.Rates(2), limits.monotonic() + 600
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    assert [per_minute["a"].take() for _ in range(3)] == [True, True, False]
    assert per_minute["b"].take()
    now += 31
    assert [per_minute["a"].take() for _ in range(2)] == [True, False]


def test_an_ipv6_subscriber_counts_as_one_address():
    assert origin_of("2001:db8::1") == origin_of("2001:db8::2") != origin_of("2001:db8:0:1::1")
    assert origin_of(f"::ffff:{HOST}") == origin_of(HOST) == HOST


async def test_login_time(serve):
    server = await serve(login_seconds=1)
    reader, writer = await asyncio.open_connection(HOST, server.port)
    async with asyncio.timeout(60):
        assert b"No login within 1 s" in await reader.read()
    writer.close()


async def test_idle_time(serve):
    server = await serve(idle_seconds=1)
    async with connect(server.port) as connection:
        done = await connection.run(term_type="xterm", timeout=60)
    assert done.stderr.startswith("No key was pressed for 1 s")


async def test_window_size(serve):
    server = await serve(columns=90, rows=30)
    player = await Player.arrive(server.port, size=(100_000, 100_000))
    await player.sees("This server draws 90×30 at most")
    await player.sees("\n╭─ Tables ─{79}╮ ")
    await player.does("\x1b[48;24;70;0;0t", "\n╭─ Tables ─{59}╮")  # as kitty reports a size
    await player.does("\x1b[48;200;400;0;0t", "\n╭─ Tables ─{79}╮ ")


async def test_import_size(serve):
    server = await serve(import_kb=1)
    async with connect(server.port, new_key()) as connection:
        done = await connection.run("import", input=SAVE + " " * 1_000_000)
    assert (done.exit_status, done.stderr) == (1, "An import is 1 kB at most.\n")


async def test_moves_in_a_code(serve):
    server, game = await serve(code_moves=1), dicebox.new("sixes", ["Kai"]).play("pass")
    code, refusal = dicebox.share(game.play("pass")), "2, and the limit is 1"
    async with connect(server.port, new_key()) as connection:
        assert refusal in (await connection.run("import", input=code)).stderr
    player = await Player.arrive(server.port, new_key())
    await player.sees("Welcome")
    await player.moves_alone()
    await player.does(f"\x1b[200~{code}\x1b[201~", refusal)


async def test_import_time(serve):
    server = await serve(login_seconds=2)
    async with connect(server.port, new_key()) as connection:
        done = await connection.run("import", timeout=60)
    assert done.stderr.startswith("No whole file came")


async def test_stored_data_for_one_player(serve):
    server = await serve(player_kb=9)  # two blocks: the session and the settings
    player = await Player.arrive(server.port, new_key())
    await player.sees("Welcome")
    await player.moves_alone()
    await player.does("w" + ENTER, "You have used your 9 kB here")


def test_every_file_counts_and_the_session_keeps_some_room(tmp_path):
    quota = limits.Limits(player_kb=50)
    visitor = Visitor("ada", "Ada", "", {}, DataFolder(tmp_path), quota, "")
    (usage := visitor.data.usage(10**9)).reset(0)
    folder = PlayerFolder(visitor.data, visitor.limits, visitor.player)
    with pytest.raises(dicebox.SaveError, match="you have used your 50 kB"):
        for seed in range(100):
            game = dicebox.new("decathlon", ["Ada", "Bo"], seed=seed)
            keep(folder, dicebox.autoplay(game, "casual"), ["Ada"])
    folder.write(folder.path / "session.json", SAVE.encode())
    assert 0 < space_of(folder.path) == int(usage.path.read_bytes()) <= 50_000


async def test_stored_data_in_all(serve, data):
    async def imports(key):
        async with connect(server.port, key) as connection:
            return (await connection.run("import", input=SAVE)).stderr

    first = new_key()
    for _ in range(2):  # a restart counts what is there
        server = await serve(total_kb=5)
        assert (await imports(first)).startswith("Imported: Galilée.")
        assert await imports(new_key()) == "The server's storage is full.\n"
    await until(lambda: len(list((data / "players").iterdir())) == 1)


async def test_a_flood_of_keys_is_held_back_while_others_play(serve):
    server = await serve()
    flooder, other = [await Player.arrive(server.port) for _ in range(2)]
    flooder.press("9" * 2_000_000)
    await flooder.sees("Too many keys at once")
    await other.moves_alone()
    assert flooder.process.channel.get_write_buffer_size() > 1_000_000
    await until(lambda: {app.nice() for app in apps()} == {PLAYER_NICENESS, BACKGROUND_NICENESS})


async def test_a_client_that_stops_reading_is_dropped_while_others_play(serve, data):
    server = await serve(backlog_kb=1)
    other = await Player.arrive(server.port)
    async with connect(server.port) as connection:
        channel, _ = await connection.create_session(
            asyncssh.SSHClientSession, term_type="xterm", window=1000, encoding=None
        )
        channel.pause_reading()

        def dropped():
            channel.write(TAB.encode())
            return "left over 1 kB unread" in (data / "server.log").read_text()

        await until(dropped)
        await other.moves_alone()


def test_a_taken_port_is_named():
    with socket.create_server((HOST, 0)) as taken, pytest.raises(dicebox.DiceboxError) as refusal:
        listen(*taken.getsockname())
    assert "Address already in use" in str(refusal.value)
