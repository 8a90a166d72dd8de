"""What a remote player does not get. Every target here is one that the test itself opens."""

import asyncio
import signal
import socket

import asyncssh
import psutil
import pytest
from textual.widgets import Markdown

import dicebox
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.server.ssh.environment import client_environment
from dicebox.server.ssh.keys import player_of
from dicebox.server.ssh.session import SshSession
from dicebox.tables.protocol import TableGone
from dicebox_tui.app import DiceboxApp
from tests.server.hosting import (
    ENTER,
    ESCAPE,
    HOST,
    TAB,
    Player,
    apps,
    connect,
    is_gone,
    new_key,
    until,
)


async def arrive_with_process(server, key=None):
    before = apps()
    player = await Player.arrive(server.port, key)
    [process] = apps() - before
    await player.sees("Welcome")
    return player, process


@pytest.fixture
def target():
    with socket.create_server((HOST, 0)) as listener:
        listener.setblocking(False)
        yield listener
        with pytest.raises(BlockingIOError):
            listener.accept()


async def test_no_shell_and_no_other_command(serve, tmp_path):
    server, mark = await serve(), tmp_path / "mark"
    for line in ("sh", f"touch {mark}", f"export; touch {mark}", "export x", "scp -t .", ""):
        async with connect(server.port, new_key()) as connection:
            done = await connection.run(line)
        assert (done.exit_status, done.stdout) == (1, "")
        assert "only turns, export, import" in done.stderr or "use ssh -t" in done.stderr
    async with connect(server.port) as connection:
        done = await connection.run()
    assert done.stderr == "The app needs a terminal (over SSH, use ssh -t)\n"
    assert not mark.exists()


async def test_no_sftp_and_no_other_subsystem(serve):
    server = await serve()
    async with connect(server.port, new_key()) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
    async with connect(server.port, new_key()) as connection:
        done = await connection.run(subsystem="export")
    assert (done.exit_status, done.stdout) == (1, "")


async def test_no_port_or_socket_forwarding(serve, target, tmp_path_factory):
    server, folder = await serve(), tmp_path_factory.mktemp("s")
    with socket.create_server(str(folder / "a"), family=socket.AF_UNIX):
        async with connect(server.port, new_key()) as connection:
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection(*target.getsockname())
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_unix_connection(str(folder / "a"))
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port(HOST, 0, *target.getsockname())
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_path(str(folder / "b"), str(folder / "a"))
    assert not (folder / "b").exists()


async def test_no_x11_or_agent_forwarding(serve, target, tmp_path_factory, monkeypatch):
    server, folder, agents = await serve(), tmp_path_factory.mktemp("s"), []
    display = f"{HOST}:{target.getsockname()[1] - 6000}"
    async with connect(server.port, new_key()) as connection:
        with pytest.raises(asyncssh.ChannelOpenError, match="X11"):
            await connection.run(
                "export", x11_forwarding=True, x11_display=display, x11_auth_path=str(folder / "x")
            )

    async def note_agent(session):
        agents.append(session._channel.get_agent_path())
        return 0

    async def agent_with_no_keys(reader, writer):
        while await reader.read(1024):
            writer.write(bytes([0, 0, 0, 5, 12, 0, 0, 0, 0]))
        writer.close()

    monkeypatch.setattr(SshSession, "_dispatch", note_agent)
    agent = {"agent_forwarding": True, "agent_path": str(folder / "agent")}
    async with (
        await asyncio.start_unix_server(agent_with_no_keys, agent["agent_path"]),
        connect(server.port, new_key(), **agent) as connection,
    ):
        await connection.run("export")
    assert agents == [None]


async def test_one_session_for_each_connection(serve):
    player = await Player.arrive((await serve()).port)
    with pytest.raises(asyncssh.ChannelOpenError):
        await player.connection.create_process(term_type="xterm")


async def test_no_file_path_and_no_other_players_saves(serve, data, tmp_path):
    server, ada_key, bo_key = await serve(), new_key(), new_key()
    ada = await Player.arrive(server.port, ada_key)
    await ada.does(TAB + "w../../up.json" + ENTER, "Saved as")
    await ada.does("w~/home.json" + ENTER, "home.json.json")
    saves = data / "players" / player_of(ada_key) / "saves"
    assert {path.parent for path in tmp_path.rglob("*.json.json")} == {saves}
    assert len(list(saves.iterdir())) == 2
    await ada.does("o", r"\.\./\.\./up")
    assert "Another file" not in ada.text and str(tmp_path).encode() not in ada.output
    bo = await Player.arrive(server.port, bo_key, "ada")
    await bo.does("o", "Paste a share code")
    async with connect(server.port, new_key(), player_of(ada_key)) as connection:
        assert dicebox.loads((await connection.run("export")).stdout) == dicebox.Session()


async def test_a_key_that_was_only_offered_is_not_an_identity(serve):
    server, key = await serve(), new_key()
    [pair] = asyncssh.load_keypairs([key])
    pair.sign = lambda data: new_key().sign(data, b"ssh-ed25519")
    async with connect(server.port, pair, password="") as connection:
        assert "your guest's code as the user name" in (await connection.run("export")).stderr


async def test_no_screenshot_or_browser_and_only_listed_variables(serve, data, tmp_path):
    server, outside = await serve(), tmp_path / "outside"
    outside.mkdir()
    player = await Player.arrive(
        server.port,
        new_key(),
        TEXTUAL_SCREENSHOT="0",
        TEXTUAL_SCREENSHOT_LOCATION=str(outside),
        TEXTUAL="devtools,debug",
        DICEBOX_HOME=str(outside),
        COLUMNS="200",
    )
    await player.does("\x10screens", "Nothing found")
    await player.does(ESCAPE, "Welcome")
    await player.does("i", r"(?s)╭─ Contents .*╮\n.*Knizia")
    assert not any(outside.iterdir()) and not any(tmp_path.rglob("*.svg"))
    sent = {b"LANG": b"fr_FR.UTF-8", b"LC_ALL": b"../../x", b"BROWSER": b"sh", b"NO_COLOR": b"1"}
    assert client_environment(sent, "xterm\x1b") == {"LANG": "fr_FR.UTF-8", "NO_COLOR": "1"}


async def test_a_link_in_the_rules_opens_nothing(home):
    app, opened = DiceboxApp(Profile(Folder(home))), []
    app.open_url = opened.append
    async with app.run_test() as pilot:
        await pilot.press("i")
        await until(lambda: app.screen.query(Markdown))
        markdown = app.screen.query_one(Markdown)
        markdown.post_message(Markdown.LinkClicked(markdown, "rules.html"))
        await pilot.pause()
    assert not opened


async def test_a_crash_goes_to_the_log_and_ends_only_that_connection(serve, data):
    server = await serve()
    ada, bo = [await Player.arrive(server.port, new_key()) for _ in range(2)]
    await ada.sees("Welcome")
    [viewer] = server.services.referee.audience.of(player_of(ada.key))
    viewer.send(TableGone("NONE"))  # a table that the app never had
    status, parting = await ada.ended()
    assert status == 1 and "Sorry, dicebox has crashed" in parting
    assert b"Traceback" not in ada.output and b".py" not in ada.output
    log = (data / "server.log").read_text()
    assert "Traceback" in log and "KeyError: 'NONE'" in log
    await bo.moves_alone()


async def test_a_killed_app_leaves_the_clients_terminal_usable(serve):
    player, process = await arrive_with_process(await serve())
    process.kill()
    assert "crashed" in (await player.ended())[1]
    assert player.output.rfind(b"\x1b[?25h") > player.output.rfind(b"\x1b[?25l")


@pytest.mark.parametrize("stuck", [False, True])
async def test_a_dropped_connection_leaves_no_process(serve, stuck):
    player, process = await arrive_with_process(await serve())
    assert process.nice() > psutil.Process().nice() or process.nice() == 19
    if stuck:
        process.send_signal(signal.SIGSTOP)
    player.drop()
    await until(lambda: is_gone(process))


async def test_authorized_keys_admit_nobody_else(serve, tmp_path):
    listed, other, file = new_key(), new_key(), tmp_path / "keys"
    file.write_bytes(b"# friends\n" + listed.export_public_key())
    server, banners = await serve(authorized_keys=file), []

    class Client(asyncssh.SSHClient):
        def auth_banner_received(self, message, _):
            banners.append(message)

    for key in (other, None):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, key, client_factory=Client)
    assert "admits only the keys that its host has listed" in banners[0]
    async with connect(server.port, client_keys=[other, listed]) as connection:
        assert (await connection.run("export")).exit_status == 0
    file.write_bytes(other.export_public_key())  # no restart is needed
    async with connect(server.port, other):
        pass
    file.unlink()
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server.port, other)


async def test_the_log_has_connections_and_no_escape_codes(serve, data):
    server, key = await serve(), new_key()
    async with connect(server.port, key, "zoé") as connection:
        done = await connection.run("\x1b[2J\nforged")
    await until(lambda: "#1 disconnected" in (data / "server.log").read_text())
    log = (data / "server.log").read_text()
    assert f"#1 connected from {HOST}" in log and key.get_fingerprint() in log and "zoé" in log
    assert "\x1b" not in log + done.stderr and "\nforged" not in log
