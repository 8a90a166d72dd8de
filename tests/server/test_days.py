"""Games over days: what waits for whom, notifications, and the limit on a turn."""

import asyncio
import json
import re
import sys
import time
from pathlib import Path

import psutil
import pytest

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.server.ssh.keys import player_of
from dicebox.tables import protocol as says
from dicebox.tables.views import AllowedAids
from dicebox_tui.cli import run_command
from tests.server.hosting import HOST, command, is_gone, new_key, until
from tests.server.seating import GAMES, Person, creator, finish, pair

DOCS = Path(__file__).parents[2] / "docs/hosting.md"


@pytest.fixture
def passes(monkeypatch):
    """Call it to let seconds go by, for the clock of the turns."""
    now = [1000.0]
    monkeypatch.setattr("dicebox.tables.referee.clock.monotonic", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


async def limited(referee, kind="decathlon", players=("Ada", "Bo"), seconds=60):
    like = dicebox.new(kind, players, **({} if kind == "sixes" else GAMES[kind]))
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids(), turn_limit=seconds))
    if len(players) > 1:
        await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    return ada


async def play_turn(person):
    while person.view.my_turn:
        assert await person.plays(BUILT_IN["casual"](person.game)) is None


async def test_a_bot_plays_the_one_turn_whose_limit_has_run_out(open_referee, passes):
    referee = open_referee(bot_pause_ms=3_600_000)
    ada = await limited(referee)
    passes(59)
    await ada.plays()  # which wins no time
    await referee.keeper.call_time()
    assert ada.view.my_turn and ada.view.deadline == pytest.approx(time.time() + 1, abs=5)
    passes(1)
    await referee.keeper.call_time()
    assert await ada.plays("keep") == "your time ran out: a bot plays this turn"
    assert open_referee().tables[ada.code].bot_to_move == "casual"
    await ada.asks(says.Hurry(ada.code))
    await until(lambda: ada.game.turn == "Bo")
    assert ada.view.bot_played and not (ada.view.overdue or ada.game.bots)
    assert dicebox.tell(ada.game).endswith("(A bot played this.)")
    assert referee.keeper.clock.running() == {ada.code: 60}


@pytest.mark.parametrize("kind", GAMES)
async def test_a_lone_player_gets_the_next_turn_back(open_referee, passes, kind):
    referee = open_referee()
    ada = await limited(referee, kind, ["Ada", "Bo"][: 1 + (kind == "galilee")])
    passes(60)
    timing = asyncio.create_task(referee.keeper.maintain())
    await until(lambda: ada.game.history and ada.view.deadline)
    timing.cancel()
    assert not ada.game.over and referee.keeper.clock.running() == {ada.code: 60}


@pytest.mark.parametrize("stop", ["call_time", "close"], ids=["killed", "stopped"])
async def test_the_limit_survives_a_restart_and_skips_the_time_down(open_referee, passes, stop):
    referee = open_referee()
    ada = await limited(referee, seconds=3600)
    for left in (2600, 1600):
        passes(1000)
        await getattr(referee.keeper, stop)()
        passes(10**6)
        referee = open_referee()
        assert referee.keeper.clock.running() == {ada.code: left}


@pytest.mark.parametrize("seconds", [-1, 59, 7 * 24 * 3600 + 1])
async def test_a_limit_is_from_a_minute_to_a_week(open_referee, seconds):
    request = says.Create(dicebox.new("sixes", ["Ada"]), AllowedAids(), turn_limit=seconds)
    assert "a minute to a week" in await Person(open_referee(), "ada").asks(request)


async def test_the_absent_are_called_once_for_a_turn_and_for_an_invitation(open_referee):
    referee, calls = open_referee(), []
    referee.keeper.call_absent = calls.append
    ada, bo = await pair(referee)
    referee.depart(bo.viewer)
    await play_turn(ada)
    await ada.asks(says.SetListed(ada.code, True))
    assert [(call.reason, call.player, call.code) for call in calls] == [("turn", "bo", ada.code)]
    assert open_referee().calls_for("bo") == calls and not referee.calls_for("ada")
    await finish(ada, bo := await Person(referee, "bo").enters(says.Follow(ada.code)))
    referee.depart(bo.viewer)
    await ada.again()
    assert [(call.reason, call.code) for call in calls[1:]] == [("invitation", ada.code)]


async def test_turns_lists_what_waits_and_since_when(serve):
    server, key = await serve(), new_key()
    assert (await command(server, key, "turns")).stdout == ""
    assert (await command(server, key, "turns --json")).stdout == "[]\n"
    began = time.time()
    ada = await creator(server.services.referee, players=["Ada"], player=player_of(key))
    line = (await command(server, key, "turns")).stdout
    assert re.fullmatch(rf"{ada.code}  Decathlon  your turn for \d+ s\n", line)
    [turn] = json.loads((await command(server, key, "turns --json")).stdout)
    assert (turn["code"], turn["reason"], turn["deadline"]) == (ada.code, "turn", None)
    since = time.mktime(time.strptime(turn["since"], "%Y-%m-%dT%H:%M:%S+00:00")) - time.timezone
    assert since == pytest.approx(began, abs=30)
    assert (await command(server, None, "turns")).exit_status == 1


async def absent_turn(referee, name="Bo"):
    ada = await creator(referee)
    referee.depart((await Person(referee, "bo").enters(says.Join(ada.code, name))).viewer)
    await play_turn(ada)
    return ada


async def test_the_manuals_notifier_reaches_a_stand_in(serve, tmp_path):
    heard = []

    async def stand_in(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        heard.append((head.split()[:2], body.decode()))
        writer.write(b"HTTP/1.0 200 OK\r\n\r\n")
        writer.close()

    [script] = re.findall(r"```python\n(# notify\.py.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    (tmp_path / "notify.py").write_text(script, encoding="utf-8")
    async with await asyncio.start_server(stand_in, HOST, 0) as listener:
        address = f"http://{HOST}:{listener.sockets[0].getsockname()[1]}"
        (tmp_path / "hooks.json").write_text(json.dumps({"bo": f"{address}/bo"}))
        server = await serve(notify=(sys.executable, str(tmp_path / "notify.py")))
        ada = await absent_turn(server.services.referee, "Zoé $(id)")
        await until(lambda: heard)
    text = f"Zoé $(id), your turn at table {ada.code}: {server.invitation}"
    assert heard == [(["POST", "/bo"], text)]


async def test_a_slow_notifier_delays_no_move_and_is_limited(serve, tmp_path, caplog):
    program = ("sh", "-c", 'sleep 600 & echo $! > "$0"; wait', str(pid := tmp_path / "pid"))
    server = await serve(notify=program, notifications_per_minute=1, notify_seconds=2)
    await absent_turn(server.services.referee)
    sleeper = psutil.Process(int(await until(lambda: pid.exists() and pid.read_text())))
    await absent_turn(server.services.referee)
    assert "one for bo is dropped" in caplog.text
    await until(lambda: is_gone(sleeper) and "stopped after 2 s" in caplog.text)


async def test_a_failing_or_missing_notifier_is_named(serve, caplog, capsys):
    await absent_turn((await serve(notify=("false",))).services.referee)
    await until(lambda: "--notify ended with status 1" in caplog.text)
    assert run_command(["serve", "--port", "0", "--notify", "./not-there now"]) == 1
    assert "there is no program './not-there'" in capsys.readouterr().err
