"""Servers and clients for the tests, all on 127.0.0.1."""

import asyncio
import codecs
import re
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, suppress

import asyncssh
import psutil
import pyte

from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.server.processes.jobs import Visitor
from dicebox.server.processes.link import Link, next_message, pack
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Viewer
from dicebox_tui.ssh.app import ServedApp
from tests.tui import driving

HOST = "127.0.0.1"
PATIENCE = 60
ENTER, ESCAPE, TAB, UP, DOWN, RIGHT = "\r", "\x1b[27u", "\t", "\x1b[A", "\x1b[B", "\x1b[C"
BACK_TAB, DELETE = "\x1b[Z", "\x1b[3~"
KINDS = ("decathlon", "galilee", "sixes")


async def until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        await asyncio.sleep(0.01)
    return result


def bells_in(output):
    """Less those that end Textual's requests for a mouse pointer."""
    return output.count(b"\x07") - output.count(b"\x1b]22;")


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(port, key=None, user="ada", **options):
    """With no key, a guest. Nothing of the account's own SSH set-up is read."""
    settings = {
        "config": None,
        "known_hosts": None,
        "agent_path": None,
        "gss_host": None,
        "x509_trusted_certs": None,
        "client_keys": [key] if key else None,
        "password": None if key else "",  # or asyncssh would not try keyboard-interactive
    }
    return asyncssh.connect(HOST, port, username=user, **settings | options)


async def command(server, key, word, content=None):
    async with connect(server.port, key) as connection:
        return await connection.run(word, input=content)


def apps():
    """The processes that the tests' fork server has forked."""
    return {app for child in psutil.Process().children() for app in child.children()}


class Player:
    """The app, as an SSH client with a screen shows it."""

    @classmethod
    async def arrive(cls, port, key=None, user="ada", term="xterm-256color", size=(80, 24), **env):
        self = cls()
        self.key, self.output, self.screen = key, b"", pyte.Screen(*map(min, size, (400, 200)))
        self.connection = await connect(port, key, user)
        self.process = await self.connection.create_process(
            term_type=term, term_size=size, env=env, encoding=None, stderr=asyncssh.STDOUT
        )
        self.reading = asyncio.create_task(self._read())
        await self.sees("Compte tes 6")
        return self

    async def _read(self):
        stream, decode = pyte.Stream(self.screen), codecs.getincrementaldecoder("utf-8")("replace")
        with suppress(asyncssh.Error, OSError):
            while data := await self.process.stdout.read(1 << 16):
                self.output += data
                stream.feed(decode.decode(data))
            await self.process.wait_closed()
        self.connection.close()

    @property
    def text(self):
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)

    @property
    def bells(self):
        return bells_in(self.output)

    def press(self, *keys):
        self.process.stdin.write("".join(keys).encode())

    async def sees(self, pattern):
        return await until(lambda: re.search(pattern, self.text), lambda: f"{pattern}\n{self.text}")

    async def loses(self, pattern):
        await until(lambda: not re.search(pattern, self.text), lambda: f"{pattern}\n{self.text}")

    async def does(self, keys, pattern):
        self.press(keys)
        return await self.sees(pattern)

    async def moves_alone(self):
        """From the Tables tab, roll in the player's own scene, where no bot moves after them."""
        return (await self.does(TAB * 3 + ENTER, r"\w+ rolls( \d){6}"))[0]

    async def creates(self, kind, fields=""):
        """From the Tables tab, make a table with one open seat, and return its code."""
        await self.does(
            "n" + DOWN * KINDS.index(kind) + ENTER,
            "The first person is you|You are the game master",
        )
        if kind == "sixes":  # its game master plays the first hero
            self.press((await self.sees(r"Run by +(\S+)"))[1])
        return (await self.does(fields + ENTER, r"type the code (\w{4})"))[1]

    async def joins(self, code):
        await self.does(code.lower(), rf"Code +{code}")
        await self.does(ENTER, rf"\A.*{code[:4]}")

    async def ended(self):
        """The exit status, and what was written after the app's screen."""
        async with asyncio.timeout(PATIENCE):
            await self.reading
        parting = self.output.rpartition(b"\x1b[?1049l")[2].decode()
        return self.process.exit_status, re.sub(r"\x1b\[\?\d+[hl]", "", parting).strip()

    def drop(self):
        self.connection.abort()


@asynccontextmanager
async def at_the_app(referee, data, player):
    """A player's app in this process, linked straight to a referee, with no SSH."""
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=ours)
    viewer = Viewer(player, player.title(), HOST, lambda message: writer.write(pack(message)))

    async def relay():
        while request := await next_message(reader):
            await referee.handle(viewer, request)

    referee.arrive(viewer)
    relaying = asyncio.create_task(relay())
    visitor = Visitor(player, viewer.name, "", {}, DataFolder(data), Limits(move_gap_ms=0), "")
    visitor.data.turns.parent.mkdir(parents=True, exist_ok=True)
    profile = Profile(Folder(visitor.folder))
    app = await asyncio.to_thread(ServedApp, visitor, profile, Link(theirs))  # it waits for replies
    try:
        async with app.run_test() as pilot:
            yield driving.Player(app, pilot)
    finally:
        asyncio.get_running_loop().remove_reader(theirs)
        theirs.close()
        await relaying
        writer.close()


class Hosted:
    """`dicebox serve` in a process of its own."""

    def __init__(self, data, *options, first=()):
        self.data = data
        command = [
            sys.executable,
            "-m",
            "dicebox_tui",
            *first,
            "serve",
            "--port",
            "0",
            "--data",
            data,
        ]
        self.errors = data.with_name("stderr.txt")
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*command, *options], stdout=subprocess.PIPE, stderr=errors, text=True
            )
        self.announcement = ""
        while "ctrl+c" not in self.announcement:
            line = self.process.stdout.readline()
            assert line, self.errors.read_text()
            self.announcement += line
        self.port = int(re.search(r"ssh -p (\d+)", self.announcement)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    @property
    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)


def stored_moves(data):
    with closing(sqlite3.connect(data / "tables.sqlite")) as database:
        return database.execute("SELECT count(*) FROM moves").fetchone()[0]


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
