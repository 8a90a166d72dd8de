"""The server as its host meets it: starting, stopping, being killed, and its data."""

import re
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import tarfile
from contextlib import closing
from datetime import date
from pathlib import Path

import asyncssh
import psutil
import pytest
from attrs import asdict

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.server.processes.bot_pool import BotPool
from dicebox.server.processes.jobs import BotJob
from dicebox.server.ssh.keys import host_key
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import Limits
from dicebox_tui.cli import run_command
from tests.server.hosting import (
    ENTER,
    ESCAPE,
    HOST,
    Hosted,
    Player,
    command,
    is_gone,
    new_key,
    stored_moves,
    until,
)
from tests.server.seating import Person

DOCS = Path(__file__).parents[2] / "docs" / "hosting.md"


async def test_it_starts_privately_and_sigterm_stops_it_cleanly(data):
    with Hosted(data) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert [s.laddr for s in sockets if s.status == "LISTEN"] == [(HOST, server.port)]
        assert f"ssh -p {server.port} {HOST}\n" in server.announcement
        fingerprint = (
            await asyncssh.get_server_host_key(HOST, server.port, config=None)
        ).get_fingerprint()
        assert fingerprint in server.announcement
        player = await Player.arrive(server.port, new_key(), LANG="fr_FR.UTF-8")
        await player.sees("Bienvenue")
        family = server.family
        for path in (data, *(data / name for name in ("host_key", "tables.sqlite", "server.log"))):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
        server.process.send_signal(signal.SIGTERM)
        assert "Le serveur s'arrête" in (await player.ended())[1]
        await until(lambda: server.process.poll() is not None)
    assert server.process.returncode == 0 and all(map(is_gone, family))
    assert host_key(data / "host_key").get_fingerprint() == fingerprint
    assert not re.search("Traceback|ERROR|Warning", server.errors.read_text())


@pytest.mark.parametrize("victims", ["the server", "every process"])
async def test_after_kill_9_every_move_seen_is_there(data, serve, victims):
    with Hosted(data) as server:
        ada, bo, cy = [await Player.arrive(server.port, new_key(), n) for n in ("ada", "bo", "cy")]
        await bo.joins(await ada.creates("galilee"))
        await ada.sees("Your turn!")
        await cy.sees("Welcome")
        family = server.family
        ada.press(ENTER)
        own = await cy.moves_alone()
        shared = (await bo.sees(r"Ada rolls \d"))[0]
        server.process.kill()
        for process in family if victims == "every process" else ():
            process.kill()
        await until(lambda: all(map(is_gone, family)))
    server = await serve()
    await (await Player.arrive(server.port, cy.key)).sees(own)
    bo = await Player.arrive(server.port, bo.key)
    await bo.sees(shared)
    await bo.does(ENTER, "Bo rolls")
    assert stored_moves(data) == 2


def install(sample, data, monkeypatch):
    """A sample's data, whose one player any key logs in as. Returns their folder."""
    shutil.copytree(Path(__file__).with_name(sample) / "data", data)
    script = (Path(__file__).with_name(sample) / "tables.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(data / "tables.sqlite")) as database:
        database.executescript(script)
    [folder] = [*data.glob("players/*")] or [None]
    monkeypatch.setattr("dicebox.server.ssh.login.player_of", lambda _: folder.name)
    return folder


async def test_data_of_format_1_is_served_whole(data, serve, monkeypatch, caplog):
    folder, key = install("format_1", data, monkeypatch), new_key()
    session, final = (dicebox.load(folder / name) for name in ("session.json", "saves/final.json"))
    server = await serve(table_days=10**6)
    finished, scene = sorted(server.services.referee.tables.values(), key=lambda t: t.game.kind)
    assert finished.game == final and not (finished.listed or scene.listed)
    assert scene.game.players == ("Ada", "Zoé") and scene.game.dice == (6, 6, 3, 1, 5, 2)
    assert scene.aids.typed_dice
    assert dicebox.loads((await command(server, key, "export")).stdout) == session
    ada = await Player.arrive(server.port, key)
    await ada.sees(f"(?s){scene.code} Your turn!.*1 effect")
    await ada.does("e", rf"100 metres.*{final.scores['Ada']}")
    await ada.does(ESCAPE + "o", "final")
    await until(lambda: (folder / "history.sqlite").exists())
    assert dicebox.share(final) in (await command(server, key, "history")).stdout
    assert "ERROR" not in caplog.text and not list(data.rglob("*unreadable*"))


async def test_data_of_format_2_is_served(data, serve, monkeypatch):
    install("format_2", data, monkeypatch)
    monkeypatch.setattr("dicebox.tables.referee.ranking.today", lambda: date(2026, 12, 25))
    referee = (await serve(table_days=10**6)).services.referee
    assert referee.tables["RM97"].game.over and referee.tables["RSHG"].listed
    assert b"Ada" in Person(referee, "bo").heard  # in the day's ranking


async def test_data_of_format_3_is_served(data, serve, monkeypatch):
    install("format_3", data, monkeypatch)
    referee = (await serve(table_days=10**6)).services.referee
    assert referee.keeper.clock.running() == {"KQ7M": pytest.approx(3000, abs=60)}
    assert [call.reason for call in referee.calls_for("b" * 32)] == ["turn", "invitation"]
    assert referee.tables["RSHG"].removed == ("c" * 32,) and referee.door.bans == {"d" * 32: "Di"}
    assert "À demain".encode() in Person(referee, "a" * 32).heard
    evening = referee.tables["VZ3B"]
    assert evening.name_of("e" * 32) == "Inès" and evening.fixed_pools
    assert [dicebox.loads(code).dice for code in evening.earlier] == [(5, 10)]


def test_the_documented_backup_follows_systemds_link(tmp_path):
    (private := tmp_path / "private/dicebox").mkdir(parents=True)
    (private / "host_key").write_text("key")
    (tmp_path / "dicebox").symlink_to(private)  # as DynamicUser lays it out
    [line] = re.findall("^tar -c.*", DOCS.read_text(encoding="utf-8"), re.MULTILINE)
    subprocess.run(line.replace("/var/lib", str(tmp_path)).split(), check=True)
    with tarfile.open(*tmp_path.glob("*.tar.gz")) as backup:
        assert backup.extractfile("./host_key").read() == b"key"


def test_without_asyncssh_the_server_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "asyncssh", None)
    assert run_command(["serve", "--port", "0"]) != 0
    assert "pip install asyncssh" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "content", "refusal"),
    [
        ("format.json", '{"format": 6}', "upgrade dicebox to serve it"),
        ("format.json", "{", "format.json: cut short"),
        ("host_key", "damaged", "it is not a private key"),
    ],
    ids=["newer", "version", "key"],
)
async def test_data_that_it_cannot_use_is_refused_and_left(data, serve, file, content, refusal):
    data.mkdir()
    (data / file).write_text(content)
    with pytest.raises(dicebox.SaveError, match=refusal):
        await serve()
    assert (data / file).read_text() == content


async def test_a_second_server_or_a_bad_list_of_keys_is_refused(data, serve, tmp_path):
    await serve()
    with pytest.raises(dicebox.SaveError, match="another server is using"), DataFolder(data).held():
        pass
    (tmp_path / "keys").write_text("# nobody\n")
    with pytest.raises(dicebox.SaveError, match="it lists no public key"):
        await serve(authorized_keys=tmp_path / "keys")


def test_every_limit_is_an_option_and_is_documented(capsys):
    assert run_command(["serve", "--help"]) == 0
    shown, documented = capsys.readouterr().out, DOCS.read_text(encoding="utf-8")
    for name, default in asdict(Limits()).items():
        option = f"--{name.replace('_', '-')}"
        assert f"{option} N" in shown and f"| `{option}` | {default:,} |" in documented


@pytest.mark.parametrize("bot", ["expert", "champion"])
async def test_a_bot_in_its_own_process_makes_the_move_it_would_make_here(forks, data, bot, caplog):
    bot_pool = BotPool(forks, BotJob(DataFolder(data), Limits()))
    games = [
        dicebox.new("decathlon", ["A", "B", "C"], seed=1, events=["discus", "high-jump"]),
        dicebox.new("galilee", ["A", "B"], seed=1, choose_left=True),
        dicebox.new("sixes", ["A"], seed=1, foes={"Guard": 2, "Captain": 3}),
    ]
    for game in games:
        while not game.over and len(game.history) < 25:
            move = await bot_pool.choose(bot, game, "ada")
            assert move == BUILT_IN[bot](game)
            game = game.play(move)
    await bot_pool.close()
    assert not caplog.text


async def test_the_fork_server_is_started_again_if_it_dies(serve):
    server = await serve()
    first = await Player.arrive(server.port)
    alive = (child for child in psutil.Process().children() if not is_gone(child))
    [fork_server] = [child for child in alive if "dicebox_tui.ssh" in child.cmdline()]
    orphans = fork_server.children()
    fork_server.kill()
    assert "crashed" in (await first.ended())[1]
    await until(lambda: all(map(is_gone, orphans)))
    await (await Player.arrive(server.port)).sees("Welcome")
