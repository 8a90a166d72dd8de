"""The page lets no one in where they do not belong, and the host's limits hold there."""

import asyncio
import datetime
import json
import re
import shutil
import socket
import ssl
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import aiohttp
import ifaddr
import psutil
import pytest
import segno
from aiohttp.web import WebSocketResponse
from attrs import evolve
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import dicebox
from dicebox.server.http.links import PageConfig
from dicebox.tables import protocol as says
from dicebox.tables.limits import Limits, TokenBucket
from dicebox.tables.referee.audience import CROWD
from dicebox.tables.views import AllowedAids
from dicebox.web.visit import Visit
from dicebox_tui.cli import run_command
from tests.server.hosting import ENTER, HOST, Hosted, Player, new_key, until
from tests.server.phones import PING, Phone, page_of
from tests.server.seating import Person, creator, finish

DOCS = Path(__file__).parents[2] / "docs/hosting.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
ONLY_BY_LINK = "only by a table's link"


async def last_word(line):
    heard = [message.json() async for message in line]
    return heard[-1].get("ended")


async def shown_out(phone):
    return (await until(lambda: [m for m in phone.heard if "ended" in m]))[0]["ended"]


def secret_of(phone):
    [cookie] = phone.http.cookie_jar
    return cookie.value


async def play_to_the_end(person, phone):
    while not person.game.over:
        if person.view.my_turn:
            await person.plays(person.game.moves[-1])
        else:
            await phone.tap("step")  # which also brings its screen up to date
            if phone.moves and not person.view.my_turn:
                await phone.tap("play", phone.moves[-1])


async def hurdles(referee, turn_limit=0, **aids):
    like = dicebox.new("decathlon", ["Ada", "Friend"], events=["hurdles"], order="seats")
    create = says.Create(like, AllowedAids(**aids), turn_limit=turn_limit)
    return await Person(referee, "ada").enters(create)


# Identities and secrets.


async def test_the_cookie_is_private_and_the_policy_strict(site):
    phone = (await site.start()).phone()
    async with phone.http.get(site.home) as response:
        cookie = response.cookies["dicebox"]
        assert cookie["httponly"] and cookie["samesite"] == "Lax" and len(cookie.value) == 43
        assert cookie.value not in await response.text()
    for path in ("/", "/page.js", "/nowhere"):
        async with phone.http.get(site.home + path) as response:
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "unsafe" not in policy
            assert response.headers["Referrer-Policy"] == "no-referrer"
    assert secret_of(phone) == cookie.value
    async with site.phone().http.ws_connect(f"{site.home}/socket", origin=site.home) as line:
        assert "needs its cookie" in await last_word(line)


async def test_no_secret_and_no_seed_gets_out_before_the_end(site, data):
    ada = await hurdles((await site.start()).referee, hints=True, undo=True, typed_dice=True)
    bo, watcher = await site.guest(ada.view.link), await site.phone().open(ada.view.link)
    await watcher.tap("watch", name="Cy")
    await ada.plays()
    table, path = site.referee.tables[ada.code], bo.path
    files = {}
    for phone in (bo, watcher):
        for panel in ("share", "review", "replay", "seats", "rules", "chat", ""):
            await phone.tap("go", f"{path}/{panel}")
            for do in ("download", "share", "review"):
                await phone.tap(do)
                if offered := {screen["download"] for screen in phone.heard} - {None, "", *files}:
                    files[offered.pop()] = await phone.fetched()
    reader, writer = await asyncio.open_connection(HOST, site.home.rpartition(":")[2])
    writer.write(f"GET {path} HTTP/1.1\r\nCookie: dicebox={secret_of(bo)}\0\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()

    heard = json.dumps([bo.heard, watcher.heard, files])
    logged = (data / "server.log").read_text()
    stored = b"".join(path.read_bytes() for path in data.rglob("*") if path.is_file())
    assert all(name.endswith(".md") for name in files)  # what was on the screen, and no save
    assert "/g#" not in heard and table.game.seed not in heard + logged
    assert path.partition("-")[2] not in logged and table.seats[1].owner not in heard
    for secret in map(secret_of, (bo, watcher)):
        assert secret not in heard and secret.encode() not in stored

    await play_to_the_end(ada, bo)
    await bo.tap("go", f"{path}/share"), await bo.tap("download")
    assert dicebox.loads(await bo.fetched()).seed == site.referee.tables[ada.code].game.seed


async def test_opening_a_link_changes_nothing(site, data):
    ada = await creator((await site.start()).referee)
    table, view = site.referee.tables[ada.code], ada.view
    preview = await site.phone().open(view.link)
    assert "Sit down" in preview.text
    assert site.referee.tables[ada.code] is table and ada.view == view
    assert not list(data.glob("players/*"))


@pytest.mark.parametrize("text", ["<img src=x>", '"><b a="', "a style=", "&lt; {name} %s"])
async def test_names_and_chat_stay_text(site, text):
    ada = await creator((await site.start()).referee)
    bo = await site.guest(ada.view.link, text)
    await bo.tap("say", text=f"{text}\ud83d")
    for path in (f"{bo.path}/chat", f"{bo.path}/seats", bo.path, "/"):
        assert text in await bo.tap("go", path)
        assert not re.search("<img|<b a=", bo.screen["html"])
    await bo.tap("go", "/name")
    assert "data-style" not in re.search("<input[^>]*>", bo.screen["html"])[0]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "rebound.example"}, 421),
        ({"Host": "127.0.0.1.example"}, 421),
        ({"Host": "[:"}, 421),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_host_and_origin_are_checked(site, headers, status):
    phone = (await site.start()).phone()
    async with phone.http.get(site.home, headers=headers) as response:
        assert response.status == status and bool(response.cookies) == (status == 200)
    (await phone.http.get(site.home)).close()
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await phone.http.ws_connect(f"{site.home}/socket", headers=headers)
    assert refused.value.status == max(status, 403)  # a socket must name its origin


# Links.


async def test_a_link_needs_its_key_and_guesses_are_limited(site):
    ada = await creator((await site.start(wrong_codes_per_minute=2)).referee)
    link, phone = ada.view.link, site.phone()
    assert "Sit down" in (await phone.open(f"/t/{ada.code.lower()}")).text
    wrong_key = (await phone.open(link[:-1] + "ab"[link.endswith("a")])).text
    assert "leads to no table" in wrong_key
    assert (await phone.open(link.replace(ada.code, "BBBB"))).text == wrong_key
    assert "Too many wrong codes" in (await phone.open(link)).text


async def test_a_link_outlasts_a_restart_but_not_its_table(site, monkeypatch):
    monkeypatch.setattr("dicebox.tables.referee.referee.new_code", lambda: "KQ7M")
    path = (await creator((await site.start()).referee)).view.link.removeprefix(site.home)
    await site.start(by_link=True)
    waiting = await site.phone().open(path)
    assert "Sit down" in waiting.text
    await Person(site.referee, "ada").asks(says.Leave("KQ7M"))
    later = await creator(site.referee)
    assert "leads to no table" in await waiting.tap("sit", name="Bo") and not later.view.started
    assert "leads to no table" in (await waiting.open(path)).text


async def test_with_keys_a_stranger_sees_nothing_and_keeps_nothing(site, data):
    ada = await creator((await site.start(by_link=True)).referee)
    await ada.asks(says.SetListed(ada.code, True))
    stranger, game = await site.phone().open(), dicebox.new("galilee", ["A", "B"])
    paths = "/new/decathlon /daily /score /pad/sixes /own/1", f"/g#{dicebox.share(game)}"
    for path in [*" ".join(paths).split(), f"/t/{ada.code}"]:
        assert ONLY_BY_LINK in await stranger.tap("go", path)
        for do in ("send", "sit", "watch", "race"):
            await stranger.tap(do, name="Eve", name0="Eve")
    await stranger.tap("go", "/")
    assert ONLY_BY_LINK in await stranger.tap("code", code=ada.code)
    await stranger.tap("go", "/name")
    assert ONLY_BY_LINK in await stranger.tap("name", name="Eve")
    assert await site.admin("say", "for my friends") == 1
    await stranger.tap("go", "/")
    assert not re.search("Ada|my friends", json.dumps(stranger.heard))
    assert list(site.referee.tables) == [ada.code] and not ada.view.started
    assert not ada.tables.lobby.others and not list(data.glob("players/*"))


async def test_with_keys_a_link_reaches_its_table_and_its_rematches_alone(site):
    ada = await hurdles((await site.start(by_link=True)).referee)
    other = await creator(site.referee, players=("Di", "Bo"), player="di")
    await other.asks(says.SetListed(other.code, True))
    bo = await site.guest(first := ada.view.link)
    assert ONLY_BY_LINK in await bo.tap("go", f"/t/{other.code}")
    key = first.partition("-")[2]
    assert "leads to no table" in await bo.tap("go", f"/t/{other.code}-{key}")
    assert "Di" not in (await bo.tap("go", "/")).split()

    await bo.open(first)
    await play_to_the_end(ada, bo)
    await bo.tap("rematch"), await ada.again()
    assert ada.view.number == 1 and site.home + bo.path == ada.view.link == first

    await ada.asks(says.Leave(ada.code))  # so Bo has the creator's role
    await bo.tap("list"), await bo.tap("send")
    assert not site.referee.tables[ada.code].listed


async def test_a_removed_browser_is_not_shown_the_table_again(site):
    ada = await creator((await site.start()).referee)
    bo = await site.guest(ada.view.link)
    await ada.asks(says.Remove(ada.code, ada.view.seats[1].handle))
    await bo.sees("You were removed")
    await bo.open(ada.view.link)
    assert "You were removed" in bo.text and "Ada" not in bo.text


# Limits.


async def test_a_family_of_twelve_fits_the_defaults(site):
    await site.start(taps_per_second=Limits().taps_per_second)
    like = dicebox.new("decathlon", [f"P{seat}" for seat in range(12)])
    ada = await Person(site.referee, "ada").enters(says.Create(like, AllowedAids()))
    family = await asyncio.gather(*(site.guest(ada.view.link, f"P{n}") for n in range(1, 12)))
    family.append(await site.phone().open(ada.view.link))
    for _reload in range(3):
        await asyncio.gather(*(phone.open(phone.path) for phone in family))
        for phone in family:
            for path in ("/page.js", "/page.css", "/icon.svg"):
                async with phone.http.get(site.home + path) as response:
                    assert response.status == 200
    assert [await site.first_word(phone) for phone in family] == [None] * 12  # a second tab each
    assert ada.view.started and all(seat.present for seat in ada.view.seats)


@pytest.mark.parametrize(
    ("limit", "refusal"),
    [
        ("browsers", "Le serveur est complet"),
        ("browsers_per_address", "Trop de connexions depuis votre adresse"),
        ("browsers_per_minute", "en une minute"),
        ("new_browsers_per_hour", "Trop de nouveaux navigateurs"),
    ],
)
async def test_one_browser_too_many_is_told_why(site, limit, refusal):
    await site.start(**{limit: 2})
    assert [await site.first_word() for _ in range(2)] == [None, None]
    assert refusal in await site.first_word(site.phone("fr"))


async def test_a_known_browser_is_not_new_even_after_a_restart(site):
    ada = await (await site.start(new_browsers_per_hour=1)).phone().named("Ada")
    assert await site.first_word(ada) is None
    await site.start(new_browsers_per_hour=1)
    assert await site.first_word() is None and await site.first_word(ada) is None
    assert "Too many new browsers" in await site.first_word()


async def test_a_limit_given_for_connections_holds_for_browsers(monkeypatch):
    served = []
    monkeypatch.setattr("dicebox.server.foreground.serve", lambda config, _: served.append(config))
    run_command(
        ["serve", "--connections", "5", "--connections-per-address", "3", "--browsers", "7"]
    )
    wanted = {"connections_per_address": 3, "browsers_per_address": 3}
    assert served[0].limits == Limits(connections=5, browsers=7, **wanted)


@pytest.mark.parametrize(
    ("messages", "refusal"),
    [
        ([json.dumps(PING | {"value": "é" * 600})], "A page may send 1 kB at once"),
        ([json.dumps(PING)] * 400, "Too many taps"),
        ([json.dumps(PING | {"do": "go", "value": "/"})] * 400, "Too many taps"),
        (["[" * 990], "cannot read"),
        ([json.dumps(PING | {"fields": {"name": 1}})], "cannot read"),
    ],
)
async def test_a_page_that_sends_too_much_is_shown_out_alone(site, messages, refusal):
    other = await (await site.start(tap_kb=1, taps_per_second=1)).phone().open()
    line = await site.socket()
    with suppress(ConnectionError):
        for message in messages:
            await line.send_str(message)
    assert refusal in await last_word(line)
    assert "Ada" in await other.tap("name", name="Ada")


async def test_a_tap_on_a_very_long_game_counts_for_many(site, monkeypatch):
    counted, game = [], dicebox.new("sixes", ["A"], seed=1)
    while len(game.history) < 3000:
        game = game.play("pass")
    monkeypatch.setattr(TokenBucket, "borrow", lambda _self, taps: counted.append(taps) or 0)
    phone = await (await site.start()).phone().open(f"/g#{dicebox.share(game)}")
    await phone.tap("download")
    assert counted == [1, 6]


async def test_a_huge_message_is_not_read(site):
    line = await (await site.start(tap_kb=1)).socket()
    await line.send_str(" " * 5000)
    assert (await line.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_connections_that_say_nothing_are_limited_and_dropped(site):
    port = (await site.start(browsers_per_address=1, login_seconds=3)).home.rpartition(":")[2]
    lines = await asyncio.gather(*(asyncio.open_connection(HOST, port) for _ in range(61)))
    *silent, refused = sorted(await asyncio.gather(*(reader.read() for reader, _ in lines)))
    assert not any(silent) and b"429" in refused and b"Too many connections" in refused
    for _, writer in lines:
        writer.close()
    assert await site.first_word() is None


async def test_a_page_that_reads_nothing_holds_up_no_move_and_is_dropped(site, monkeypatch):
    ada = await hurdles((await site.start()).referee)
    await site.guest(ada.view.link)
    monkeypatch.setattr("dicebox.server.http.connection.UNREAD_SECONDS", 1)
    monkeypatch.setattr(WebSocketResponse, "send_str", lambda *_: asyncio.Future())
    assert [await ada.plays(move) for move in ("roll", "keep")] == [None, None]
    await until(lambda: not ada.view.seats[1].present)


async def test_a_page_that_sends_but_never_reads_is_dropped_though_no_buffer_fills(
    site, monkeypatch
):
    monkeypatch.setattr("dicebox.server.http.connection.UNREAD_SECONDS", 1)
    ada = await hurdles((await site.start()).referee)
    reader, bo = await site.phone().named("Cy"), await site.guest(ada.view.link)
    bo.reading.cancel()
    while ada.view.seats[1].present:
        await bo.socket.send_json(PING)
        await asyncio.sleep(0.1)
    bo.socket = None
    assert "Cy" in await reader.tap("go", "/")


async def test_the_policy_names_the_socket_and_the_machines_own_names_are_ours(site):
    http, port = (await site.start()).phone().http, site.home.rpartition(":")[2]
    own = socket.gethostname().lower().partition(".")[0]
    for name, status in {own: 200, f"{own}.local": 200, "other.local": 421}.items():
        async with http.get(site.home, headers={"Host": f"{name}:{port}"}) as reply:
            is_named = f" ws://{name}:{port}" in reply.headers["Content-Security-Policy"]
            assert (reply.status, is_named) == (status, status == 200)


async def test_the_log_tells_of_a_dropped_upgrade_and_of_an_old_browser(site, data):
    http = (await site.start()).phone(User_Agent="iPhone Safari").http
    async with http.get(f"{site.home}/socket", headers={"Origin": site.home}) as reply:
        assert reply.status == 400
    (await http.get(f"{site.home}/too-old")).close()
    log = (data / "server.log").read_text()
    assert "without an upgrade" in log and "too old for the page: Safari, iPhone" in log


async def test_an_idle_page_is_closed(site):
    line = await (await site.start(idle_seconds=1)).socket()
    assert "Nothing has happened for 1 s" in await last_word(line)


async def test_quotas_and_the_limit_on_codes_hold(site):
    await site.start(player_kb=1, code_moves=5, chats_per_minute=1, tables_per_player=1)
    phone = await site.phone().open()
    assert "You have used your 1 kB" in await phone.tap("name", name="Ada")
    run = dicebox.autoplay(dicebox.new("decathlon", ["A"], seed=1), "casual")
    assert "the limit is 5" in await phone.tap("go", f"/g#{dicebox.share(run)}")
    ada, di = await creator(site.referee), await creator(site.referee, player="di")
    bo = await site.guest(ada.view.link)
    await bo.tap("say", text="one")
    assert "1 messages a minute" in await bo.tap("say", text="two")
    await bo.open(di.view.link)
    assert "1 tables at most" in await bo.tap("sit", name="Bo")


async def test_one_pages_fault_stops_no_other(site, monkeypatch, caplog):
    ada = await hurdles((await site.start()).referee)
    bo = await site.guest(ada.view.link)
    monkeypatch.setattr(Visit, "hear", lambda *_: 1 / 0)
    assert await ada.plays() is None and len(ada.game.history) == 1
    assert "has crashed" in await shown_out(bo) and "ZeroDivisionError" in caplog.text
    await until(lambda: not ada.view.seats[1].present)
    caplog.clear()


# The host's tools.


async def test_the_host_sees_tells_kicks_and_bans_a_browser(site):
    ada = await creator((await site.start()).referee)
    bo, sister = await site.guest(ada.view.link), await site.phone().named("Cy")
    await ada.plays()
    [row] = [person for person in await site.admin("who") if person["name"] == "Bo"]
    assert (row["state"], row["addresses"], row["tables"]) == ("here", [HOST], [ada.code])
    assert await site.admin("say", "<b>soon") == 3
    await bo.sees("The host says: “<b>soon”")
    await site.admin("kick", "Bo")
    assert "disconnected you" in await shown_out(bo)
    assert await site.first_word(bo) is None
    await site.admin("ban", "Bo")
    assert ada.game.bots == {"Bo": "casual"} and await site.first_word(sister) is None
    await site.start()
    assert "banned you" in await site.first_word(bo)
    await site.admin("unban", "Bo")
    assert await site.first_word(bo) is None


async def test_an_absent_browser_is_called_with_its_link_and_its_time_runs_out(site, tmp_path):
    program = "sh", "-c", 'cat > "$0.part"; mv "$0.part" "$0"', str(facts := tmp_path / "facts")
    ada = await hurdles((await site.start(notify=program)).referee, turn_limit=60)
    bo = await site.guest(ada.view.link)
    await bo.hang_up()
    await until(lambda: not ada.view.seats[1].present)
    for move in ("roll", "keep"):
        await ada.plays(move)
    await until(facts.exists)
    told = json.loads(facts.read_text())
    assert (told["name"], told["reason"], told["link"]) == ("Bo", "turn", ada.view.link)
    assert "data-left" in (await bo.open(told["link"])).screen["html"]
    table = site.referee.tables[ada.code]
    site.referee.tables[ada.code] = evolve(table, turn=evolve(table.turn, clock=-60))
    await site.referee.keeper.call_time()
    await finish(ada)
    await bo.sees("Review")


async def test_hints_reviews_and_the_daily_rival_load_no_solver_in_the_server(data):
    with Hosted(data, "--web", "0", "--move-gap-ms", "0", "--taps-per-second", "999") as hosted:
        ada = await Phone(page_of(hosted)).named("Ada")
        await ada.tap("go", "/new/decathlon")
        await ada.tap("fewer", "players")
        await ada.tap("send", name0="Ada", **{"events-hurdles": "on", "allow-hints": "on"})
        await ada.tap("play", "roll")
        await ada.tap("hint")
        await until(lambda: "dx-hint" in ada.screen["html"], lambda: ada.text)
        await ada.tap("play", "keep")
        await ada.tap("go", f"{ada.path}/review")
        await until(lambda: "Thinking" not in ada.text)
        assert "dx-refused" not in ada.screen["html"]
        await ada.tap("go", "/daily")
        for move in ("roll", "keep") * 2:
            await ada.tap("play", move)
        await ada.sees("Perfect")
        await ada.close()
        maps = psutil.Process(hosted.process.pid).memory_maps()
        assert not [loaded.path for loaded in maps if "numpy" in loaded.path]


# Proxies.


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        ((), "203.0.113.9", HOST),
        (("192.0.2.1",), "203.0.113.9", HOST),
        ((HOST,), "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ((HOST, "192.0.2.0/24"), "198.51.100.1, 203.0.113.9, 192.0.2.7", "203.0.113.9"),
        ((HOST,), "2001:db8::1", "2001:db8::/64"),
        ((HOST,), "203.0.113.9, unknown", HOST),
    ],
)
async def test_only_a_trusted_proxy_is_believed(site, proxies, forwarded, address):
    await (await site.start(proxies=proxies)).phone(X_Forwarded_For=forwarded).open()
    assert [viewer.address for viewer in site.referee.audience.viewers] == [address]


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def certify(folder):
    """A certificate for loopback, and a client's context that trusts it alone."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=dicebox"), datetime.timedelta(1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(HOST))])
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    signed = draft.add_extension(names, critical=False).sign(key, hashes.SHA256())
    (folder / "fullchain.pem").write_bytes(signed.public_bytes(pem))
    (folder / "privkey.pem").write_bytes(key.private_bytes(pem, form, serialization.NoEncryption()))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(folder / "fullchain.pem")
    return context


def is_listening(port):
    with socket.socket() as line:
        return line.connect_ex((HOST, port)) == 0


@pytest.mark.skipif(not NGINX or sys.platform != "linux", reason="it needs nginx, and 127.0.0.2")
async def test_the_manuals_https_works_in_nginx(site, tmp_path):
    inner, outer = free_port(), free_port()
    [block] = re.findall("```nginx\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    for old, new in {"443": f"{HOST}:{outer}", ":8080": f":{inner}"}.items():
        block = re.sub(rf"{old}\b", new, block)
    block = block.replace("/etc/ssl/dice", str(tmp_path))
    folders = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = f"daemon off; master_process off; pid pid; events {{}} http {{{folders}{block}}}"
    (tmp_path / "nginx.conf").write_text(settings)
    await site.start(port=inner, public_url=f"https://{HOST}:{outer}", proxies=[HOST])
    line = aiohttp.TCPConnector(ssl=certify(tmp_path), local_addr=("127.0.0.2", 0))
    nginx = await asyncio.create_subprocess_exec(
        NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", stderr=asyncio.subprocess.PIPE
    )
    try:
        await until(lambda: is_listening(outer))
        ada, bo = await hurdles(site.referee), site.phone()
        await bo.http.close()
        bo.http = aiohttp.ClientSession(
            connector=line,
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"X-Forwarded-For": "203.0.113.9"},
        )
        await (await bo.open(ada.view.link)).tap("sit", name="Bo")
        await play_to_the_end(ada, bo)
        [cookie] = bo.http.cookie_jar
        assert cookie.key == "__Host-dicebox" and cookie["secure"]
        assert site.referee.audience.viewers[-1].address == "127.0.0.2"
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await bo.http.ws_connect(f"{site.home}/socket", origin=f"http://{HOST}:{outer}")
        await bo.hang_up()
        await site.start()  # on another port
        async with bo.http.get(ada.view.link) as response:
            assert response.status == 502
    finally:
        nginx.terminate()
        _output, errors = await nginx.communicate()
    assert ada.code not in errors.decode()


# Addresses and QR codes.


def shows_qr_code(text, url):
    """Whether these rows of half blocks hold the code, with a light margin of two modules."""
    halves = [
        "".join("0" if cell in light else "1" for cell in row)
        for row in text.splitlines()
        for light in ("█▀", "█▄")
    ]
    code = segno.make(url, error="l", micro=False)
    wanted = ["".join(map(str, row)) for row in code.matrix_iter(border=2)]
    return any(
        [row[x : x + len(wanted)] for row in halves[y : y + len(wanted)]] == wanted
        for y, first in enumerate(halves)
        for x in range(len(first))
    )


def test_the_page_is_private_until_the_host_says_otherwise(data):
    with Hosted(data, "--web", "0") as hosted:
        sockets = psutil.Process(hosted.process.pid).net_connections()
        assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == [HOST, HOST]
        assert page_of(hosted).startswith(f"http://{HOST}:") and "█" not in hosted.announcement
    with Hosted(data, "--web", "0", "--public-url", "https://Dice.example.org/") as hosted:
        assert page_of(hosted) == "https://dice.example.org" and "Anyone" in hosted.announcement
        assert shows_qr_code(hosted.announcement, page_of(hosted))


async def test_authorized_keys_closes_the_page(data, tmp_path):
    (keys := tmp_path / "keys").write_bytes(new_key().export_public_key())
    with Hosted(data, "--web", "0", "--authorized-keys", keys) as hosted:
        phone = await Phone(page_of(hosted)).open("/new/galilee")
        await phone.close()
    assert ONLY_BY_LINK in phone.text and ONLY_BY_LINK in hosted.announcement


@pytest.mark.parametrize(
    ("cards", "address"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "169.254.1.1", "eth1": "203.0.113.9", "en0": "192.168.1.20"}, "192.168.1.20"),
        ({"eth0": "203.0.113.9", "tun0": "10.8.0.2"}, "203.0.113.9"),
        ({}, HOST),
    ],
)
def test_the_address_for_phones_is_the_home_networks(monkeypatch, cards, address):
    found = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)]
        )
        for name, ip in ({"lo": HOST} | cards).items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert PageConfig(host="::", port=0).home("::", 8080) == f"http://{address}:8080"
    assert PageConfig(host="::1", port=0).home("::1", 80) == "http://[::1]"


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ("--public-url https://a.example", "need --web"),
        ("--web 0 --public-url a.example", "such as https://dice.example.org"),
        ("--web 0 --public-url https://a.example/dice", "with no path"),
        ("--web 0 --public-url https://a.example:port", "with no path"),
        ("--web 0 --trust-proxy nginx", "an address or a network"),
    ],
)
def test_a_bad_option_is_explained(options, refusal, capsys):
    assert run_command(["serve", "--port", "0", *options.split()]) != 0
    assert refusal in capsys.readouterr().err


@pytest.mark.parametrize("home", ["http://192.168.100.120:8080", f"https://{'dice.' * 8}example"])
async def test_the_tables_tab_shows_the_link_and_its_qr_code_at_80_by_24(site, home):
    ada = await Player.arrive((await site.start(public_url=home)).server.port, new_key())
    code = await ada.creates("galilee")
    link = site.referee.audience.links.to(site.referee.tables[code])
    if home.startswith("http:"):
        await until(lambda: link in ada.text and shows_qr_code(ada.text, link), lambda: ada.text)
    ada.press("i")
    await ada.loses("Galilée")
    await until(lambda: shows_qr_code(ada.text, link), lambda: ada.text)
    assert link in "".join(ada.text.split())
    await ada.does(ENTER, "type the code")
    ada.drop()


# Crowds.


async def test_in_a_crowd_arrivals_are_told_together_and_a_newcomer_at_once(open_referee):
    referee = open_referee()
    people = [Person(referee, f"p{number}") for number in range(2 * CROWD)]
    for person in people:
        await person.asks(says.Introduce(person.viewer.name))
    first, late = people[0], Person(referee, "late")
    await late.asks(says.Introduce("Late"))
    assert len(late.tables.lobby.others) == 2 * CROWD
    await until(lambda: "Late" in first.tables.lobby.others)
    people = [Person(referee, f"q{number}") for number in range(CROWD)]
    first.heard = b""
    for person in people:
        referee.depart(person.viewer)
    referee.depart(late.viewer)
    await until(lambda: "Late" not in first.tables.lobby.others)
    assert first.heard.count(b"LobbyNews") == 1


async def test_those_who_wait_see_each_position_in_their_own_language(site):
    ada = await hurdles((await site.start()).referee, undo=True, typed_dice=True)
    bo, watcher = await site.guest(ada.view.link), await site.phone("fr").open(ada.view.link)
    await watcher.tap("watch", name="Cy")
    for dice, total in (((1, 2, 3, 4, 5), 15), ((6, 6, 6, 6, 5), 29)):
        await ada.plays("roll", dice)
        await bo.sees(f"Thrown · {total}")
        await watcher.sees(rf"Lanc\w+ · {total}")
        assert await ada.asks(says.Undo(ada.code, ada.view.version)) is None
