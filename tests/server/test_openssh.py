"""The real OpenSSH programs, with keys and settings of their own in a temporary folder."""

import getpass
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import asyncssh
import pytest

import dicebox
from tests.server.hosting import (
    DOWN,
    HOST,
    PATIENCE,
    Hosted,
    bells_in,
    connect,
    new_key,
    stored_moves,
)
from tests.server.key_lines import ADMITTED, NOT_ENFORCED, REFUSED
from tests.tui.driving import typed_for
from tests.tui.terminal import Terminal


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    if found is None and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert found, f"{name} is not installed"
    return found


def key_file(path):
    if not path.exists():
        path.touch(mode=0o600)
        path.write_bytes((key := new_key()).export_private_key())
        key.write_public_key(path.with_suffix(".pub"))
    return path


@pytest.fixture
def ssh(tmp_path):
    """The command line of a client. The user "guest" has no key."""
    client = program("ssh")

    def ssh(port, user, *words):
        options = {
            "IdentityFile": "none" if user == "guest" else key_file(tmp_path / f"{user}_key"),
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": tmp_path / "known_hosts",
            "GlobalKnownHostsFile": "none",
            "StrictHostKeyChecking": "accept-new",
            "SendEnv": "LANG",
            "LogLevel": "ERROR",
        }
        settings = [f"-o{name}={value}" for name, value in options.items()]
        return [client, "-F", "none", *settings, "-p", str(port), f"{user}@{HOST}", *words]

    return ssh


def shows_the_turn(terminal, name, game):
    return ("Your turn!" in terminal.text) == (game.turn == name) and (
        ("Rematch" in terminal.text) == game.over
    )


def stored_game(data):
    with closing(sqlite3.connect(data / "tables.sqlite")) as database:
        game = dicebox.loads(database.execute("SELECT opening FROM tables").fetchone()[0])
        for [move] in database.execute("SELECT move FROM moves ORDER BY number"):
            game = game.play(move)
    return game


def test_two_friends_finish_a_game_and_one_drops_midway(ssh, data):
    def move():
        """Whoever is to move makes a move, and both see the result. False once the game ends."""
        if "Review" in ada.text:
            return False
        [mover] = [terminal for terminal in (ada, bo) if "Your turn!" in terminal.text]
        count = stored_moves(data) + 1
        mover.send(typed_for(stored_game(data)).encode())
        mover.until(lambda: stored_moves(data) == count)
        for terminal, name in ((ada, "Ada"), (bo, "Bo")):
            terminal.until(partial(shows_the_turn, terminal, name, stored_game(data)))
        return True

    with Hosted(data, "--move-gap-ms", "0") as server, ExitStack() as stack:
        ada, bo = (stack.enter_context(Terminal(*ssh(server.port, name))) for name in ("ada", "bo"))
        ada.expect("Welcome, Ada!")
        ada.send(f"n\r{DOWN * 6}* \r".encode())  # the 100 metres alone
        ada.expect("type the code")
        code = re.search(r"type the code (\w+)", ada.text)[1]
        bo.expect("Were you given a code?")
        bo.send(f"{code}\r".encode())
        bo.expect("Score sheet")
        ada.expect("Your turn!")
        assert move() and move() and move()

        bo.process.kill()
        ada.expect("Bo is away; the seat waits")
        bo = stack.enter_context(Terminal(*ssh(server.port, "bo")))
        bo.expect("Score sheet")
        ada.expect("Bo is back")
        assert sum(move() for _ in range(40)) >= 7
        assert bells_in(ada.output) and bells_in(bo.output)

        for terminal in (ada, bo):
            terminal.send(b"wfinal\r")
            terminal.expect("Saved as")
            terminal.send(b"q")
            assert terminal.finish() == 0 and terminal.restored
        his, hers = map(dicebox.load, data.glob("players/*/saves/final.json"))
        assert his == hers and his.over and his.players == ("Ada", "Bo")


def test_a_guest_export_import_and_a_refusal(ssh, data):
    def run(user, word, content=""):
        line = ssh(server.port, user, word)
        return subprocess.run(line, input=content, capture_output=True, text=True, timeout=PATIENCE)

    game = dicebox.autoplay(dicebox.new("decathlon", ["Zoé", "Bo"]), "casual")
    with Hosted(data, "--connections-per-minute", "4") as server:
        with Terminal(*ssh(server.port, "guest"), LANG="fr_FR.UTF-8") as guest:
            guest.expect("Vous jouez sans clé")
        assert run("ada", "import", dicebox.dumps(game)).returncode == 0
        assert dicebox.loads(run("ada", "export").stdout)["decathlon"] == game
        refusals = (run("ada", "export") for _ in range(10))
        refusal = next(done.stderr for done in refusals if done.returncode)
        assert "Too many connections from your address in a minute" in refusal


@pytest.fixture
def sshd(tmp_path, home):
    """sshd's command line for serving one connection, to the account that runs the test."""
    sshd, user = [program("sshd")], getpass.getuser()
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        # As root it needs the empty folder that its service makes: give it a /run of its own.
        prepare = 'mount -t tmpfs tmpfs /run && mkdir -m 755 /run/sshd && exec "$@"'
        sshd = [program("unshare"), "--mount", "sh", "-c", prepare, "sh", *sshd]
    settings = {
        "HostKey": key_file(tmp_path / "host_key"),
        "AuthorizedKeysFile": key_file(tmp_path / f"{user}_key").with_suffix(".pub"),
        "StrictModes": "no",
        "UsePAM": "no",
        "PermitUserRC": "no",
        "PidFile": "none",
        "AcceptEnv": "LANG",
        "SetEnv": f"DICEBOX_HOME={home} HOME={tmp_path} PATH={Path(sys.executable).parent}",
    }
    config = tmp_path / "sshd_config"
    config.write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    checked = subprocess.run([*sshd, "-t", "-f", config], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr

    return [*sshd, "-i", "-f", config, "-E", tmp_path / "sshd.log"]


async def test_sshd_agrees_on_which_lines_admit_a_key(sshd, tmp_path):
    user = getpass.getuser()
    key = asyncssh.read_private_key(tmp_path / f"{user}_key")
    public = key.export_public_key().decode().strip()

    async def admitted(line):
        (tmp_path / f"{user}_key.pub").write_text(line.format(key=public) + "\n", encoding="utf-8")
        with socket.create_server((HOST, 0)) as listener:
            client = socket.create_connection(listener.getsockname())
            with listener.accept()[0] as link, subprocess.Popen(sshd, stdin=link, stdout=link) as d:
                try:
                    async with connect(listener.getsockname()[1], key, user, sock=client):
                        return True
                except asyncssh.PermissionDenied:
                    return False
                finally:
                    d.kill()

    lines = ADMITTED + NOT_ENFORCED + REFUSED
    assert [line for line in lines if await admitted(line)] == ADMITTED + NOT_ENFORCED


def test_ssh_t_host_dicebox_on_an_ordinary_account(ssh, sshd):
    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(PATIENCE)
        line = ssh(listener.getsockname()[1], getpass.getuser(), "-t", "dicebox")
        with (
            Terminal(*line) as terminal,
            listener.accept()[0] as link,
            subprocess.Popen(sshd, stdin=link, stdout=link) as daemon,
        ):
            try:
                terminal.expect("Your name")
                terminal.send(b"Ada\r")
                terminal.expect("Score sheet")
                terminal.send(b"\r")
                terminal.expect("for the order of play")
                terminal.send(b"q")
                assert terminal.finish() == 0 and terminal.restored
            finally:
                daemon.kill()
    assert dicebox.resume()["decathlon"].history
